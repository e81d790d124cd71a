//! Openings for a match against another program, as `c-gomoku-cli` reads them with `type=pos`.

use std::io::{self, Write};

use anyhow::Result;
use mnk::{Game, Rules, training::Model};
use rayon::prelude::*;

use crate::games::opening;

/// The nodes of each search that an opening must pass, and how far its score may be from zero.
const SEARCHES: [(u64, i32); 3] = [(200, 120), (5000, 70), (200_000, 50)];

#[derive(clap::Args)]
pub(crate) struct Plan {
    /// Each seed gives other openings
    #[arg(long, default_value_t = 0)]
    seed: u16,
    /// How many to print
    #[arg(long, default_value_t = 100)]
    count: u32,
}

pub(crate) fn print(model: &Model, games: &[Rules], plan: &Plan) -> Result<()> {
    let line = |number| {
        // No game of a training or a tuning has such a seed.
        let seed = 1 << 62 | u64::from(plan.seed) << 32 | u64::from(number);
        format!("{}\n", names(&opening(model, games, &SEARCHES, seed)))
    };
    let lines: String = (0..plan.count).into_par_iter().map(line).collect();
    Ok(io::stdout().write_all(lines.as_bytes())?)
}

fn names(game: &Game) -> String {
    game.history().iter().map(|cell| cell.name(game.rules().rows()).to_string()).collect()
}
