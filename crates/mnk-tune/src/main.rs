//! Trains the engine from its own games. `docs/engine.md` describes the method.

mod adam;
mod contest;
mod files;
mod fit_network;
mod fit_shapes;
mod games;
mod gradient;
mod knobs;
mod samples;
#[cfg(test)]
mod tests;
mod train;

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use clap::Parser;
use contest::Contest;
use mnk::{Limits, Rules};

/// Trains mnk's engine from its own games, on all cores.
#[derive(Parser)]
struct Args {
    #[command(subcommand)]
    command: Command,

    /// The shapes' weights and the search's knobs
    #[arg(long, global = true, default_value = "crates/mnk/src/judgement/shapes.txt")]
    shapes: PathBuf,

    /// The network that `match` and `knobs` play with, or `none`
    #[arg(long, global = true, default_value = "crates/mnk/src/judgement/network.bin")]
    network: PathBuf,

    /// A game to play; several take turns
    #[arg(long, global = true, default_values = GAMES, value_parser = games::rules)]
    game: Vec<Rules>,

    /// The nodes for each move of `train` and `knobs`
    #[arg(long, global = true, default_value_t = 3000)]
    nodes: u64,
}

const GAMES: [&str; 5] = ["15,15,5", "15,15,5/exact", "15,15,5/renju", "15,15,5/caro", "20,20,5"];

#[derive(clap::Subcommand)]
enum Command {
    /// Make FOLDER/best.bin, a network, from nothing; run it again to resume
    Train {
        folder: PathBuf,
        #[command(flatten)]
        plan: train::Plan,
    },
    /// Fit a network to files of games; or the shapes' weights, if OUTPUT ends in .txt
    Fit {
        output: PathBuf,
        #[arg(required = true)]
        games: Vec<PathBuf>,
        #[arg(long, default_value_t = 6)]
        epochs: usize,
    },
    /// Adjust the search's knobs by short matches, and write the shapes' weights with them
    Knobs { output: PathBuf, seconds: u64 },
    /// Play another network, or other shapes' weights (.txt), against the present ones
    Match {
        challenger: PathBuf,
        /// The time for each move
        #[arg(long, default_value_t = 5)]
        milliseconds: u64,
        /// Play this many pairs of games, and not until the test decides
        #[arg(long)]
        pairs: Option<usize>,
    },
}

fn main() -> Result<()> {
    let Args { command, shapes, network, game: games, nodes } = Args::parse();
    let (shapes, limits) = (files::shapes(&shapes)?, Limits::new().nodes(nodes));
    let network = Some(network.as_path()).filter(|&path| path != "none");
    let is_shapes = |path: &PathBuf| path.extension().is_some_and(|it| it == "txt");
    match command {
        Command::Train { folder, plan } => train::train(&folder, &plan, &shapes, &games, &limits),
        Command::Fit { output, games, epochs } => {
            let games = files::games(&games)?;
            let file = if is_shapes(&output) {
                let fitted = fit_shapes::fit(shapes, &games, epochs, &|line| eprintln!("{line}"));
                files::shapes_text(&fitted).into()
            } else {
                train::fit(&games, &files::model(&shapes, None)?, epochs)?
            };
            files::write(&output, &file)
        }
        Command::Knobs { output, seconds } => {
            let turned =
                knobs::turn(shapes, network, &games, &limits, Duration::from_secs(seconds))?;
            files::write(&output, files::shapes_text(&turned).as_bytes())
        }
        Command::Match { challenger, milliseconds, pairs } => {
            let challenger = if is_shapes(&challenger) {
                files::model(&files::shapes(&challenger)?, network)?
            } else {
                files::model(&shapes, Some(&challenger))?
            };
            let (models, time) = (
                [&challenger, &files::model(&shapes, network)?],
                Duration::from_millis(milliseconds),
            );
            let pairs = pairs.map_or([100, 5000], |pairs| [pairs.max(1); 2]);
            println!("{}", Contest::play(models, &games, &Limits::new().time(time), pairs));
            Ok(())
        }
    }
}
