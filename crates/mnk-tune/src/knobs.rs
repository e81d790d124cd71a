//! Tunes the search's own numbers.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::Result;
use mnk::{
    Limits, Rules,
    lab::{KNOBS, Weights},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;

use crate::{files, games};

/// Moves the knobs by simultaneous perturbation: two opposite changes play a match, and the knobs
/// move toward the winner.
pub(crate) fn turn(
    mut weights: Weights,
    network: Option<&Path>,
    games: &[Rules],
    limits: &Limits,
    time: Duration,
) -> Result<Weights> {
    const PAIRS: u64 = 8;
    let (start, mut rng) = (Instant::now(), Xoshiro256PlusPlus::seed_from_u64(0));
    while start.elapsed() < time {
        let changes: [f32; KNOBS] =
            std::array::from_fn(|_| if rng.random() { 1.4 } else { 1.0 / 1.4 });
        let turned = |weights: &Weights, power: f32| {
            let knobs =
                weights.knobs.iter().zip(changes).map(|(knob, change)| knob * change.powf(power));
            Weights { knobs: knobs.collect(), ..weights.clone() }
        };
        let [more, less] = [1.0, -1.0].map(|power| files::model(&turned(&weights, power), network));
        let (models, first) = ([more?, less?], u64::from(rng.random::<u32>()) * PAIRS);
        let points = (first..first + PAIRS)
            .into_par_iter()
            .map(|seed| games::pair(models.each_ref(), games, limits, seed));
        weights = turned(&weights, 0.05 * (points.sum::<f64>() - PAIRS as f64) as f32);
    }
    Ok(weights)
}
