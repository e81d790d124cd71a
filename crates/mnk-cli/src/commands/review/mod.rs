//! `mnk review`: where did I go wrong?

mod files;
mod players;
mod puzzles;

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use mnk::{
    Error, Limits, Player,
    record::{Record, csv_row},
    review::{self, Mistake, Puzzle, Review},
};

use crate::{
    Exit, answers,
    input::{Fallback, Input, InputArgs, Item, ordered},
    interrupt,
    output::{self, inert},
    searching::{LimitArgs, STACK_BYTES},
    words::{self, or_blank},
};
use files::Notes;
use players::Players;
use puzzles::PuzzleArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How to print the reviews
    #[arg(short, long, value_enum, default_value = "text")]
    format: Format,

    /// Also write the games with comments, marks and better lines to a .sgf or .json file, or draw a .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    puzzles: PuzzleArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten, next_help_heading = "Limits, for each game")]
    limits: LimitArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A coach's note; for many games, a line each and a table of the players
    Text,
    /// An object on each line
    Json,
    /// A header, and a row for each move
    Csv,
    /// The deciding position and the graph of the chance to win
    Svg,
}

const CSV_HEADER: &str = "source,ply,player,move,status,winner,score,mistake,proved,better,line,error,message,\
    chance,comment\n";

/// So many records are read ahead, which gives the progress bar its length.
const BATCH: usize = 4096;

/// A record, with the names of its source and of the place of its fault.
struct Task {
    source: String,
    is_alone: bool,
    /// The line of text that says why it is invalid.
    fault: Option<String>,
    record: Result<Record, Error>,
}

/// A task after its review.
struct Outcome {
    task: Task,
    review: Result<Review, Error>,
    puzzles: Vec<Puzzle>,
    /// Whether it had all of its limits, and was not cut short by Ctrl-C.
    is_finished: bool,
}

struct Run<'a> {
    args: &'a Args,
    notes: Notes,
    players: Players,
    exit: Exit,
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let input = Input::new("review", &args.input, Fallback::Stdin)?;
    let notes = Notes::open(args.output.as_deref(), args.puzzles.file.as_deref(), &input)?;
    let mut run = Run { args, notes, players: Players::default(), exit: Exit::Handled };
    let mut tasks = Vec::new();
    rayon::ThreadPoolBuilder::new()
        .num_threads(args.limits.threads.map_or(0, usize::from))
        .stack_size(STACK_BYTES)
        .build_global()?;
    if args.format == Format::Csv {
        output::results(false)(CSV_HEADER.as_bytes())?;
    }
    let read = input.for_each(|Item { source, record }| {
        ensure!(
            source.is_alone || args.format != Format::Svg && !run.notes.is_image,
            "an SVG holds one game, but the input has more; `mnk convert -o FOLDER/` splits it"
        );
        let error = record.as_ref().map_or_else(|it| Some(it.clone()), |it| it.replay().err());
        let fault = error.map(|error| source.invalid(&error));
        tasks.push(Task { source: source.to_string(), is_alone: source.is_alone, fault, record });
        if tasks.len() == BATCH { run.review(std::mem::take(&mut tasks)) } else { Ok(()) }
    })?;
    run.review(tasks)?;
    // The files come first, since the reader of the table may have gone.
    let written = run.notes.finish(read == Exit::Handled);
    let printed = output::results(true)(run.players.table().as_bytes());
    let exit = written?.max(run.exit).max(read);
    printed?;
    Ok(exit)
}

/// A bar on a terminal, for work that takes a while.
fn bar(games: usize) -> Result<ProgressBar> {
    let template =
        format!("Reviewing {} {{bar:30}} {{percent}}%, {{elapsed}}", words::counted(games, "game"));
    Ok(ProgressBar::new(1000 * games as u64).with_style(ProgressStyle::with_template(&template)?))
}

/// Reviews a game, and moves the bar on by a thousand.
fn watched(record: &Record, limits: &Limits, bar: &ProgressBar) -> Result<Review, Error> {
    let mut shown = 0;
    let mut show = |share: f64| {
        let reached = ((1000.0 * share) as u64).max(shown);
        if bar.elapsed() > Duration::from_millis(300) {
            bar.inc(reached - std::mem::replace(&mut shown, reached));
        }
    };
    let review = review::review_with_progress(record, limits, &mut show);
    show(1.0);
    review
}

/// The note on a single game.
pub(crate) fn note(record: &Record, limits: &Limits) -> Result<String> {
    let bar = bar(1)?;
    let review = watched(record, limits, &bar);
    bar.finish_and_clear();
    Ok(review?.text(output::has_color()))
}

impl Run<'_> {
    /// One game gets all threads, and several get one each. After Ctrl-C no game is begun, and those
    /// that were are still reported.
    fn review(&mut self, tasks: Vec<Task>) -> Result<()> {
        let bar = bar(tasks.len())?;
        let args = self.args;
        let limits = args.limits.limits(None);
        let limits = if tasks.len() > 1 { limits.threads(1) } else { limits };
        let work = |task: Task| {
            if interrupt::has_come() {
                return None;
            }
            let record = task.record.as_ref().map_err(Error::clone);
            let review = record.and_then(|record| watched(record, &limits, &bar));
            let puzzles = review.iter().flat_map(|it| args.puzzles.of(it, &limits)).collect();
            Some(Outcome { task, review, puzzles, is_finished: !interrupt::has_come() })
        };
        let emit = |outcome: Option<Outcome>| match outcome {
            Some(outcome) => bar.suspend(|| self.report(&outcome)),
            None => Ok(()),
        };
        let result = interrupt::deferred(|| ordered::map(tasks.into_iter(), work, emit));
        bar.finish_and_clear();
        result.and(interrupt::check())
    }

    fn report(&mut self, outcome: &Outcome) -> Result<()> {
        let Outcome { task, review, puzzles, is_finished } = outcome;
        let format = self.args.format;
        let source = &task.source;
        let record = task.record.as_ref().ok();
        let review = review.as_ref();
        let error = review.map_or_else(Some, |review| review.error.as_ref());
        self.exit = self.exit.max(if error.is_some() { Exit::Invalid } else { Exit::Handled });
        if *is_finished {
            self.notes.add(record, review.ok(), puzzles)?;
        }
        let text = match (format, review) {
            (Format::Json, _) => answers::json_row(source, record.map(Record::rules), review)?,
            (Format::Csv, _) => rows(source, review.ok(), error),
            (Format::Svg, Ok(review)) => review.svg(),
            (Format::Text, Ok(review)) if task.is_alone => {
                let (rules, effort) = (
                    or_blank(record.map(words::rules)),
                    words::effort(review.nodes, review.elapsed),
                );
                format!("{}\n\n{effort}\nGame: {rules}.\n", review.text(output::has_color()))
            }
            (Format::Text, Ok(review)) => {
                record.inspect(|record| self.players.add(record, review));
                format!("{}: {review:#}\n", inert(source))
            }
            (_, Err(error)) => {
                let plain = || format!("{}: Invalid: {}\n", inert(source), words::fault(error));
                let text = task.fault.clone().unwrap_or_else(plain);
                if format == Format::Svg {
                    output::message(text.trim_end());
                    return Ok(());
                }
                text
            }
        };
        Ok(output::results(format == Format::Text)(text.as_bytes())?)
    }
}

/// A row for each move, and one for an error.
fn rows(source: &str, review: Option<&Review>, error: Option<&Error>) -> String {
    let mut text = String::new();
    for (review, entry) in
        review.iter().flat_map(|it| it.turns.iter().map(move |entry| (it, entry)))
    {
        let rules = review.game().rules();
        // A number is no formula, so its minus sign needs no guard.
        let head = csv_row([
            source.to_owned(),
            entry.ply.to_string(),
            entry.player.number().to_string(),
            entry.cell.name(rules.rows()),
            entry.value.as_str().to_owned(),
            or_blank(entry.value.winner().map(Player::number)),
        ]);
        let (mistake, line) =
            (entry.mistake.map(Mistake::as_str), words::cell_names(&entry.line, rules));
        let (score, better) =
            (or_blank(entry.score), or_blank(entry.better.map(|it| it.name(rules.rows()))));
        let chance = or_blank(entry.chance.map(|share| format!("{share:.3}")));
        text += &format!(
            "{},{score},{},{},{better},{line},,,{}",
            head.trim_end(),
            or_blank(mistake),
            entry.proved,
            csv_row([chance, or_blank(entry.comment.as_ref())]),
        );
    }
    if let Some(error) = error {
        let (ply, code, message) =
            (or_blank(error.ply()), error.code().as_str(), error.to_string());
        text += &csv_row([
            source, &ply, "", "", "invalid", "", "", "", "", "", "", code, &message, "", "",
        ]);
    }
    text
}
