//! Tunes the search's own numbers by simultaneous perturbation (SPSA): two opposite changes of every
//! knob play a pair of games, and the knobs move toward the winner.
//!
//! The folder gets `knobs.txt`, from which another run goes on, and the games, which a fit can use.

use std::{path::Path, sync::Mutex};

use anyhow::Result;
use mnk::{Limits, Rules};
use rayon::prelude::*;

use crate::{
    files::{self, Sources},
    games,
};

#[derive(clap::Args)]
pub(crate) struct Plan {
    /// The files of games, with those that are there already
    #[arg(long, default_value_t = 100)]
    batches: u64,
    /// The pairs of games in each file
    #[arg(long, default_value_t = 100)]
    batch: u64,
    /// The share of its step by which a knob moves when one side wins both games
    #[arg(long, default_value_t = 0.01)]
    rate: f32,
}

pub(crate) fn tune(
    folder: &Path,
    plan: &Plan,
    sources: &Sources,
    games: &[Rules],
    limits: &Limits,
) -> Result<()> {
    files::make_folder(folder)?;
    let (path, model) = (folder.join("knobs.txt"), sources.model()?);
    let settings = Mutex::new(files::knobs(if path.exists() { &path } else { &sources.knobs })?);
    let lock = || settings.lock().expect("no game has panicked");
    let pair = |seed| {
        let models = [1.0, -1.0].map(|steps| model.with_knobs(lock().turned(seed, steps).knobs()));
        let pair = games::pair(models.each_ref(), games, [limits; 2], seed);
        let mut settings = lock();
        *settings = settings.turned(seed, plan.rate * (2.0 * games::share(&pair) - 1.0));
        format!("{}\n{}\n", pair[0], pair[1])
    };
    for batch in 0..plan.batches {
        files::once(&folder.join(format!("games-{batch:03}.txt")), || {
            let seeds = (0..plan.batch).map(|place| 1 << 48 | (batch * plan.batch + place));
            let played: String = seeds.par_bridge().map(pair).collect();
            files::write(&path, lock().to_string().as_bytes())?;
            Ok(played.into())
        })?;
    }
    Ok(())
}
