//! What the commands that search have in common: limits and progress.

use std::{
    hash::{BuildHasher, RandomState},
    path::Path,
    time::Duration,
};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use mnk::{
    Error, Game, Limits,
    solve::{self, Options, Progress, Solution},
};

use crate::{interrupt, output, resume, words};

/// For a thread that searches, since searches recurse deeply.
pub(crate) const STACK_BYTES: usize = 16 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits, for each position")]
pub(crate) struct LimitArgs {
    /// Stop after this many seconds
    #[arg(short, long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) time: Option<Duration>,

    /// Stop after this many positions
    #[arg(long, value_name = "N")]
    pub(crate) nodes: Option<u64>,

    /// The most memory for the search's tables [default: 256, or 3072 to write a proof or parts]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) memory: Option<u32>,

    /// How many threads search [default: all cores, or 1 with --nodes]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub(crate) threads: Option<u16>,

    /// Search Connect Four's first moves too, and do not look them up
    #[arg(long)]
    no_book: bool,
}

pub(crate) fn seconds(text: &str) -> Result<Duration> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .context("give a number of seconds, such as 0.5")
}

/// A number, or `random` for a new one.
pub(crate) fn seed(text: &str) -> Result<u64> {
    match text {
        "random" => Ok(RandomState::new().hash_one(())),
        _ => text.parse().context("give a whole number, or `random`"),
    }
}

impl LimitArgs {
    /// `usual_time` applies when neither time nor nodes are given.
    pub(crate) fn limits(&self, usual_time: Option<Duration>) -> Limits {
        Limits::new()
            .time(self.time.or(usual_time.filter(|_| self.nodes.is_none())))
            .nodes(self.nodes)
            .memory((self.memory.unwrap_or(256) as usize).saturating_mul(1 << 20))
            .threads(self.threads.map_or(usize::from(self.nodes.is_some()), usize::from))
            .book(!self.no_book)
            .stop(interrupt::flag())
    }
}

/// How often a long search writes a line, where standard error is no terminal.
const LOG_EVERY: Duration = Duration::from_secs(10);

const MORE_MEMORY: &str =
    "note: the tables are full, so work is repeated; more --memory would help";

/// Takes a search's nodes, its time, and for a solve what else it tells.
type Report<'a> = &'a mut dyn FnMut(u64, Duration, Option<Progress>);

/// Runs a search that Ctrl-C can stop. What it reports appears on a terminal after half a second, and
/// elsewhere as a line now and then.
pub(crate) fn watch<T>(label: &str, search: impl FnOnce(Report<'_>) -> T) -> T {
    let (mut spinner, mut logged) = (None, Duration::ZERO);
    let mut has_advised = false;
    let mut report = |nodes, elapsed: Duration, progress: Option<Progress>| {
        if elapsed <= Duration::from_millis(500) {
            return;
        }
        let share = progress.and_then(|it| it.share);
        let share = words::or_blank(
            share.map(|share| format!(", about {:.0}% done", (100.0 * share).floor())),
        );
        let text =
            format!("{label}: {} nodes in {} s{share}", words::grouped(nodes), elapsed.as_secs());
        let spinner = spinner.get_or_insert_with(|| {
            ProgressBar::no_length().with_style(ProgressStyle::default_spinner())
        });
        if progress.is_some_and(|it| it.lacks_memory) && !has_advised {
            has_advised = true;
            spinner.suspend(|| output::message(MORE_MEMORY));
        }
        if !spinner.is_hidden() {
            spinner.set_message(text + "; Ctrl-C stops");
            spinner.tick();
        } else if elapsed >= logged + LOG_EVERY {
            logged = elapsed;
            output::message(&text);
        }
    };
    let result = interrupt::deferred(|| search(&mut report));
    spinner.inspect(ProgressBar::finish_and_clear);
    result
}

/// Keeps the work in a `folder`, if there is one. The outer error is about that folder.
pub(crate) fn solve(
    game: &Game,
    options: &Options,
    folder: Option<&Path>,
) -> Result<Result<Solution, Error>> {
    watch(&format!("Solving {}", game.rules()), |report| {
        let mut progress = |it: Progress| report(it.nodes, it.elapsed, Some(it));
        match folder {
            Some(folder) => resume::solve(folder, game, options, &mut progress),
            None => Ok(solve::solve_with_progress(game, options, progress)),
        }
    })
}
