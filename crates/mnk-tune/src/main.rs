//! Tunes the engine from its own games. `docs/engine.md` describes a round of tuning.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result};
use clap::Parser;
use mnk::engine::tuning;

/// Each command prints its result: games, new weights or a score.
#[derive(Parser)]
struct Args {
    #[command(subcommand)]
    command: Command,

    /// The weights to start from
    #[arg(short, long, global = true, default_value = "crates/mnk/src/engine/weights.txt")]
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

fn main() -> Result<()> {
    let Args { command, weights, nodes } = Args::parse();
    let weights = read(&weights)?;
    let output = match command {
        Command::Play { seconds, seed } => {
            tuning::play(&weights, nodes, Duration::from_secs(seconds), seed)
        }
        Command::Fit { games, epochs } => {
            let games = games.iter().map(|path| read(path)).collect::<Result<String>>()?;
            tuning::fit(&weights, &games, epochs, &|report| eprintln!("{report}"))
        }
        Command::Knobs { seconds } => {
            tuning::turn_knobs(&weights, nodes, Duration::from_secs(seconds))
        }
        Command::Match { challenger, pairs } => {
            let points = tuning::compare(&read(&challenger)?, &weights, nodes, pairs);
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
