//! What the commands that search have in common: limits and progress.

use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use mnk::{
    Error, Game, Limits,
    solve::{self, Options, Solution},
};

use crate::{interrupt, words};

#[derive(clap::Args)]
#[command(next_help_heading = "Limits, for each position")]
pub(crate) struct LimitArgs {
    /// Stop after this many seconds
    #[arg(short, long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) time: Option<Duration>,

    /// Stop after this many positions
    #[arg(long, value_name = "N")]
    pub(crate) nodes: Option<u64>,

    /// The most memory for the search's tables
    #[arg(long, value_name = "MB", default_value_t = 256)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,

    /// How many threads search [default: all cores, or 1 with --nodes]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

fn seconds(text: &str) -> Result<Duration> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .context("give a number of seconds, such as 0.5")
}

impl LimitArgs {
    /// `usual_time` applies when neither time nor nodes are given.
    pub(crate) fn limits(&self, usual_time: Option<Duration>) -> Limits {
        Limits::new()
            .time(self.time.or(usual_time.filter(|_| self.nodes.is_none())))
            .nodes(self.nodes)
            .memory((self.memory as usize).saturating_mul(1 << 20))
            .threads(self.threads.map_or(usize::from(self.nodes.is_some()), usize::from))
            .stop(interrupt::flag())
    }
}

/// Runs a search that Ctrl-C can stop. It reports its nodes and time to the function that it is
/// given, and after half a second those appear on a terminal.
pub(crate) fn watch<T>(label: &str, search: impl FnOnce(&mut dyn FnMut(u64, Duration)) -> T) -> T {
    let mut spinner = None;
    let mut report = |nodes, elapsed: Duration| {
        if elapsed > Duration::from_millis(500) {
            let spinner = spinner.get_or_insert_with(|| {
                ProgressBar::no_length().with_style(ProgressStyle::default_spinner())
            });
            spinner.set_message(format!(
                "{label}: {} nodes in {} s; Ctrl-C stops",
                words::grouped(nodes),
                elapsed.as_secs()
            ));
            spinner.tick();
        }
    };
    let result = interrupt::deferred(|| search(&mut report));
    spinner.inspect(ProgressBar::finish_and_clear);
    result
}

pub(crate) fn solve(game: &Game, options: &Options) -> Result<Solution, Error> {
    watch(&format!("Solving {}", game.rules()), |report| {
        solve::solve_with_progress(game, options, |progress| {
            report(progress.nodes, progress.elapsed)
        })
    })
}
