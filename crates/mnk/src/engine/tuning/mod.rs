//! Tunes the engine from its own games. This is a tool for working on the crate, and not part of
//! its stable interface. Weights go in and come out as the text of `weights.txt`.

mod fit;
mod games;

use std::{fmt::Write, time::Duration};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use web_time::Instant;

use super::model::{HIDDEN, KNOBS, Model, Weights};

fn parse(text: &str) -> Weights {
    Weights::parse(text).expect("a whole weights file")
}

fn print(weights: &Weights) -> String {
    let mut text = "# Written by `mnk-tune`. `model.rs` says what the numbers mean.\n".to_owned();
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

/// Plays games against itself for `time`, with `nodes` for each move. Each line of the result is a
/// game: its result for X, and then each move with its score.
pub fn play(weights: &str, nodes: u64, time: Duration, seed: u64) -> String {
    let (model, start) = (Model::new(&parse(weights)), Instant::now());
    let is_wanted = |_| start.elapsed() < time;
    let games = games::on_all_cores(is_wanted, |number| {
        games::play([&model; 2], nodes, seed << 32 | number)
    });
    games.iter().map(|game| format!("{game}\n")).collect()
}

/// Fits the evaluation and the policy to games from [`play`], and reports the losses.
pub fn fit(weights: &str, games: &str, epochs: usize, report: &(dyn Fn(String) + Sync)) -> String {
    let games: Vec<_> =
        games.lines().map(|line| games::Played::parse(line).expect("a game")).collect();
    print(&fit::fit(parse(weights), &games, epochs, report))
}

/// The points of `first` in each of `pairs` pairs of games, from 0 to 2. A pair has one opening
/// and both colours.
pub fn compare(first: &str, second: &str, nodes: u64, pairs: u64) -> Vec<f64> {
    let models = [first, second].map(|weights| Model::new(&parse(weights)));
    games::on_all_cores(
        |number| number < pairs,
        |number| games::pair(models.each_ref(), nodes, number),
    )
}

/// Moves the search's knobs by simultaneous perturbation: two opposite changes play a match, and
/// the knobs move toward the winner.
pub fn turn_knobs(weights: &str, nodes: u64, time: Duration) -> String {
    const PAIRS: u64 = 4;
    let (mut weights, start) = (parse(weights), Instant::now());
    let mut models = [(); 2].map(|()| Model::new(&weights));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    while start.elapsed() < time {
        let changes: [f32; KNOBS] =
            std::array::from_fn(|_| if rng.random() { 1.4 } else { 1.0 / 1.4 });
        for (knob, change) in changes.into_iter().enumerate() {
            (models[0].knobs[knob], models[1].knobs[knob]) =
                (weights.knobs[knob] * change, weights.knobs[knob] / change);
        }
        let first = u64::from(rng.random::<u32>()) * PAIRS;
        let points = games::on_all_cores(
            |number| number < PAIRS,
            |number| games::pair(models.each_ref(), nodes, first + number),
        );
        let lead = points.iter().map(|points| *points as f32 - 1.0).sum::<f32>();
        weights
            .knobs
            .iter_mut()
            .zip(changes)
            .for_each(|(knob, change)| *knob *= change.powf(0.05 * lead));
    }
    print(&weights)
}
