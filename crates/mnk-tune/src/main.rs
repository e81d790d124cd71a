//! Plays the games that `training/` learns from, and tunes and rates the engine.
//! `docs/dev/training.md` describes the method.

mod book;
mod chunk;
mod contest;
mod files;
mod games;
mod knobs;
mod levels;
mod openings;
mod played;
mod proved;
mod proving;
mod samples;
mod self_play;
mod settings;
mod states;

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use clap::Parser;
use contest::Contest;
use files::Sources;
use mnk::{Limits, Rules};

/// Plays and tunes mnk's engine, on all cores.
#[derive(Parser)]
struct Args {
    #[command(subcommand)]
    command: Command,

    /// The shapes' weights
    #[arg(long, global = true, default_value = "crates/mnk/src/judgement/shapes.txt")]
    shapes: PathBuf,

    /// The search's own numbers
    #[arg(long, global = true, default_value = "crates/mnk/src/lookahead/knobs.txt")]
    knobs: PathBuf,

    /// The network to play with, or `none`
    #[arg(long, global = true, default_value = "crates/mnk/src/judgement/network.bin")]
    network: PathBuf,

    /// A game to play; several take turns
    #[arg(long, global = true, default_values = GAMES, value_parser = played::rules)]
    game: Vec<Rules>,

    /// The time for each move of `match` and `knobs`
    #[arg(long, global = true, default_value_t = 5)]
    milliseconds: u64,
}

const GAMES: [&str; 9] = [
    "15,15,5",
    "15,15,5/exact",
    "15,15,5/renju",
    "15,15,5/caro",
    "20,20,5",
    "15,15,5",
    "15,15,5/renju",
    "15,15,5/caro-exact",
    "20,20,5/exact",
];

#[derive(clap::Subcommand)]
enum Command {
    /// Let the engine play itself, and write the games to FILE
    Play {
        file: PathBuf,
        #[command(flatten)]
        plan: self_play::Plan,
    },
    /// Search for wins with the network PROVING, and write what was found to FILE
    Prove {
        file: PathBuf,
        proving: PathBuf,
        #[command(flatten)]
        plan: proving::Plan,
    },
    /// Write the samples in such files to the standard output, for a fit
    Samples {
        #[command(flatten)]
        plan: samples::Plan,
    },
    /// Tune the search's numbers into FOLDER/knobs.txt; run it again to resume
    Knobs {
        folder: PathBuf,
        #[command(flatten)]
        plan: knobs::Plan,
    },
    /// Make Connect Four's book in FILE; run it again to resume
    Book {
        file: PathBuf,
        /// The megabytes for the table
        #[arg(long, default_value_t = 4096)]
        memory: usize,
    },
    /// Print openings that the engine finds even, for a match against another program
    Openings {
        #[command(flatten)]
        plan: openings::Plan,
    },
    /// Rate the engine's levels
    Levels {
        /// The game, such as connect4
        rules: Rules,
        #[command(flatten)]
        plan: levels::Plan,
    },
    /// Play other files against the present ones: a network, shapes' weights or knobs
    Match {
        challengers: Vec<PathBuf>,
        /// Play this many pairs of games, and not until the test decides
        #[arg(long)]
        pairs: Option<usize>,
        /// Give up on the test after this many pairs
        #[arg(long, default_value_t = 5000)]
        most_pairs: usize,
        /// Give the challenger this many times the time
        #[arg(long, default_value_t = 1)]
        odds: u32,
        /// Give the challenger this many threads, and play one game at a time
        #[arg(long)]
        threads: Option<usize>,
    },
}

fn main() -> Result<()> {
    let Args { command, shapes, knobs, network, game: games, milliseconds } = Args::parse();
    let sources = Sources { shapes, knobs, network: Some(network).filter(|path| path != "none") };
    let time = Duration::from_millis(milliseconds);
    let limits = Limits::new().time(time);
    match command {
        Command::Play { file, plan } => {
            files::write(&file, self_play::play(&sources.model()?, &games, &plan).as_bytes())
        }
        Command::Prove { file, proving, plan } => {
            let prover = sources.model_with(Some(&proving))?;
            files::write(&file, proving::search(&sources.model()?, &prover, &plan).as_bytes())
        }
        Command::Samples { plan } => samples::stream(&plan, &sources.model()?),
        Command::Knobs { folder, plan } => knobs::tune(&folder, &plan, &sources, &games, &limits),
        Command::Book { file, memory } => book::make(&file, memory),
        Command::Openings { plan } => openings::print(&sources.model()?, &games, &plan),
        Command::Levels { rules, plan } => levels::rate(rules, &plan),
        Command::Match { challengers, pairs, most_pairs, odds, threads } => {
            let challenger = challengers.into_iter().try_fold(sources.clone(), Sources::with)?;
            let pairs = pairs
                .map_or([most_pairs.clamp(1, 100), most_pairs.max(1)], |pairs| [pairs.max(1); 2]);
            let models = [&challenger.model()?, &sources.model()?];
            let mut own = Limits::new().time(time * odds);
            if let Some(threads) = threads {
                own = own.threads(threads);
                rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
            }
            println!("{}", Contest::play(models, &games, [&own, &limits], pairs));
            Ok(())
        }
    }
}
