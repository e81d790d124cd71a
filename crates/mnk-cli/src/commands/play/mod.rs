//! `mnk play`: a game in the terminal.

mod full_screen;
mod lines;
mod sitting;
mod view;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    time::SystemTime,
};

use anyhow::{Context, Result, ensure};
use mnk::{
    Player,
    engine::{Engine, Level},
};

use crate::{
    Exit,
    input::{self, Fallback, Input, InputArgs},
    output,
    searching::LimitArgs,
};
use sitting::Sitting;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Which side the engine plays [default: the one that is not to move]
    #[arg(short, long, value_enum, ignore_case = true, value_name = "SIDE")]
    engine: Option<Sides>,

    /// From 1, which a child can beat, to full strength
    #[arg(short, long, value_name = "1-10", default_value_t, value_parser = input::parse::<Level>)]
    level: Level,

    /// Makes the engine's choices repeatable, together with --nodes [default: the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Keep the game in this file after every move; `mnk play FILE` resumes it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Plain lines, even at a terminal
    #[arg(long)]
    plain: bool,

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
    let (input, mut start) = (Input::new(&args.input, Fallback::EmptyBoard)?, None);
    let read = input.for_each(|item| {
        ensure!(item.source.is_alone, "one game can be resumed, but the input has more");
        start = Some(
            item.record
                .and_then(|record| record.replay())
                .map_err(|error| item.source.invalid(&error)),
        );
        Ok(())
    })?;
    if read != Exit::Handled {
        return Ok(read);
    }
    let game = match start.context("the input holds no game")? {
        Ok(game) => game,
        Err(message) => {
            output::message(message.trim_end());
            return Ok(Exit::Invalid);
        }
    };

    let engine_plays = match args.engine {
        Some(Sides::X) => vec![Player::One],
        Some(Sides::O) => vec![Player::Two],
        Some(Sides::Both) => vec![Player::One, Player::Two],
        Some(Sides::None) => Vec::new(),
        None => vec![game.to_move().opponent()],
    };
    let seed = args.seed.unwrap_or_else(|| {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64)
    });
    let engine = Engine::new().level(args.level).seed(seed);
    let mut sitting =
        Sitting::new(game, engine, engine_plays, args.limits.limits(None), args.save.clone())?;
    let is_capable = std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    if !args.plain && is_capable && io::stdin().is_terminal() && io::stdout().is_terminal() {
        full_screen::run(&mut sitting)?;
    } else {
        lines::run(&mut sitting)?;
    }
    Ok(Exit::Handled)
}
