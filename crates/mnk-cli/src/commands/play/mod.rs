//! `mnk play`: a game in the terminal.

mod controller;
mod full_screen;
mod lines;
mod review_screen;
mod saving;
mod terminal;
mod view;
mod wording;

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use mnk::{
    Player, Seat,
    engine::{Engine, Level},
};

use crate::{
    Exit,
    guide::GuideArg,
    input::{self, InputArgs, PlyArg},
    output,
    searching::LimitArgs,
};
use controller::Controller;
use saving::Saver;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Which side the engine plays, before any swap [default: the proof's winner, or the one that is not to move]
    #[arg(short, long, value_enum, ignore_case = true, value_name = "SIDE")]
    engine: Option<Sides>,

    /// From 1, which a child can beat, to full strength
    #[arg(short, long, value_name = "1-10", default_value_t, value_parser = input::parse::<Level>)]
    level: Level,

    /// Makes the engine's choices repeatable, together with --nodes
    #[arg(long, value_name = "N", default_value = "random", value_parser = crate::searching::seed)]
    seed: u64,

    /// Keep the game in this file after every move; `mnk play FILE --save FILE` goes on with it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Plain lines, even at a terminal
    #[arg(long)]
    plain: bool,

    #[command(flatten)]
    guide: GuideArg,

    #[command(flatten)]
    ply: PlyArg,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sides {
    X,
    O,
    Both,
    None,
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let (guide, input) = args.guide.open("play", &args.input)?;
    let mut start = None;
    let read = input.for_each(|item| {
        ensure!(item.source.is_alone, "one game can be resumed, but the input has more");
        start = Some(
            item.record
                .and_then(|record| Ok((args.ply.resume(&record)?, record)))
                .map_err(|error| item.source.invalid(&error)),
        );
        Ok(())
    })?;
    if read != Exit::Handled {
        return Ok(read);
    }
    let (mut live, record) = match start.context("the input holds no game")? {
        Ok(start) => start,
        Err(message) => {
            output::message(message.trim_end());
            return Ok(Exit::Invalid);
        }
    };

    // A game that was given up can be played on.
    controller::undo_ending(&mut live);
    let engine_seats = match args.engine {
        Some(Sides::X) => vec![live.holder(Player::One)],
        Some(Sides::O) => vec![live.holder(Player::Two)],
        Some(Sides::Both) => vec![Seat::First, Seat::Second],
        Some(Sides::None) => Vec::new(),
        None => {
            let winner = guide.as_ref().and_then(|guide| guide.claim().winner);
            vec![winner.map_or(live.to_act().other(), |winner| live.holder(winner))]
        }
    };
    let engine = Engine::new().level(args.level).seed(args.seed).guide(guide);
    let mut saver = Saver::new(record);
    if let Some(path) = &args.save
        && let Some(old) = saver.keep_in(path, &input)?
    {
        make_room(path, &old)?;
    }
    let mut play = Controller::new(live, engine, engine_seats, args.limits.limits(None), saver);
    let is_capable = std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    if !args.plain && is_capable && io::stdin().is_terminal() && io::stdout().is_terminal() {
        if args.save.is_none() && play.game().plies() > 0 {
            play.notice = "New moves are kept only if you type save, or give --save.".to_owned();
        }
        full_screen::run(&mut play)?;
    } else {
        lines::run(&mut play)?;
    }
    ensure!(!play.saver.has_failed, "the game was not saved");
    Ok(Exit::Handled)
}

/// Deals with the `old` file at `path`, of which saving would lose something.
fn make_room(path: &Path, old: &Path) -> Result<()> {
    let name = path.to_string_lossy();
    let name = output::inert(&name);
    if io::stdin().is_terminal() && io::stderr().is_terminal() {
        output::message(&format!(
            "{name} holds something that saving this game would lose.\n\
             Keep it beside the new one (k), overwrite it (o), or quit (Enter)?"
        ));
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        match answer.trim().to_lowercase().as_str() {
            "k" | "keep" => {}
            "o" | "overwrite" => return Ok(()),
            _ => bail!("{name} was left as it was"),
        }
    }
    let copy = saving::keep_beside(old)?;
    let copy = copy.file_name().unwrap_or_default().to_string_lossy();
    output::message(&format!("note: the old {name} is kept as {}", output::inert(&copy)));
    Ok(())
}
