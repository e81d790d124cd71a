//! Tunes the search's own numbers.

use std::time::{Duration, Instant};

use mnk::lab::{KNOBS, Model, Weights};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;

use crate::games;

/// Moves the knobs by simultaneous perturbation: two opposite changes play a match, and the knobs
/// move toward the winner.
pub(crate) fn turn(mut weights: Weights, nodes: u64, time: Duration) -> Weights {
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
        let (models, first) = (
            [1.0, -1.0].map(|power| Model::new(&turned(&weights, power))),
            u64::from(rng.random::<u32>()) * PAIRS,
        );
        let points = (first..first + PAIRS)
            .into_par_iter()
            .map(|seed| games::pair(models.each_ref(), nodes, seed));
        weights = turned(&weights, 0.05 * (points.sum::<f64>() - PAIRS as f64) as f32);
    }
    weights
}
