//! Tunes the engine from its own games. `docs/engine.md` describes a round of tuning.

mod fit;
mod games;
mod knobs;

use std::{
    fmt::Write,
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use clap::Parser;
use games::Played;
use mnk::lab::{HEADER, HIDDEN, Model, Weights};
use rayon::prelude::*;

/// Each command prints its result: games, new weights or a score.
#[derive(Parser)]
struct Args {
    #[command(subcommand)]
    command: Command,

    /// The weights to start from
    #[arg(short, long, global = true, default_value = "crates/mnk/src/judgement/shapes.txt")]
    weights: PathBuf,

    /// The nodes for each move
    #[arg(short, long, global = true, default_value_t = 5000)]
    nodes: u64,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play games against itself
    Play {
        seconds: u64,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Fit the evaluation and the policy to such games
    Fit {
        #[arg(required = true)]
        games: Vec<PathBuf>,
        #[arg(long, default_value_t = 3)]
        epochs: usize,
    },
    /// Adjust the search's knobs by short matches
    Knobs { seconds: u64 },
    /// Play other weights against the starting ones
    Match {
        challenger: PathBuf,
        #[arg(long, default_value_t = 200)]
        pairs: u64,
    },
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

fn load(path: &Path) -> Result<Weights> {
    Weights::parse(&read(path)?)
        .with_context(|| format!("{} holds no weights of this version", path.display()))
}

fn print(weights: &Weights) -> String {
    let mut text = HEADER.to_owned();
    let Weights { knobs, input, bias, output, policy, nearness } = weights;
    for (name, numbers) in [
        ("knobs", knobs),
        ("input", input),
        ("bias", bias),
        ("output", output),
        ("policy", policy),
        ("nearness", nearness),
    ] {
        text += name;
        for (index, number) in numbers.iter().enumerate() {
            _ = write!(
                text,
                "{}{}",
                if index % HIDDEN == 0 { '\n' } else { ' ' },
                (number * 1e4).round() / 1e4
            );
        }
        text.push('\n');
    }
    text
}

fn main() -> Result<()> {
    let Args { command, weights, nodes } = Args::parse();
    let weights = load(&weights)?;
    let model = Model::new(&weights);
    let output = match command {
        Command::Play { seconds, seed } => {
            let end = Instant::now() + Duration::from_secs(seconds);
            let seeds = (seed << 32..).take_while(|_| Instant::now() < end).par_bridge();
            seeds
                .map(|seed| {
                    format!("{}\n", games::play([&model; 2], games::opening(&model, seed), nodes))
                })
                .collect()
        }
        Command::Fit { games, epochs } => {
            let text = games.iter().map(|path| read(path)).collect::<Result<String>>()?;
            let games: Option<Vec<_>> = text.lines().map(Played::parse).collect();
            print(&fit::fit(weights, &games.context("a line is no game")?, epochs, &|report| {
                eprintln!("{report}")
            }))
        }
        Command::Knobs { seconds } => {
            print(&knobs::turn(weights, nodes, Duration::from_secs(seconds)))
        }
        Command::Match { challenger, pairs } => {
            let challenger = Model::new(&load(&challenger)?);
            let pair = |seed| games::pair([&challenger, &model], nodes, seed);
            let points: Vec<_> = (0..pairs).into_par_iter().map(pair).collect();
            let mean = points.iter().sum::<f64>() / pairs as f64;
            let variance =
                points.iter().map(|points| (points - mean).powi(2)).sum::<f64>() / pairs as f64;
            let margin = 1.96 * (variance / pairs as f64).sqrt();
            format!(
                "{:.1}% ± {:.1} of the points in {} games\n",
                50.0 * mean,
                50.0 * margin,
                2 * pairs
            )
        }
    };
    print!("{output}");
    Ok(())
}
