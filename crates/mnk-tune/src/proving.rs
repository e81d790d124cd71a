//! The searches for wins that the proving network learns from.

use std::{cmp::Reverse, collections::HashMap, ops::Range};

use mnk::{
    Board, Game, Limits, Player, Rule, Rules,
    training::{Model, ProofSample, SCORE_UNIT, Thinker},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use rayon::prelude::*;

use crate::{games, proved::Proved};

/// The random stones of an opening. The defender has one more than the attacker, who is to move, so no proof from
/// the empty board holds such a position. Those that follow it have eight stones or more.
const OPENING_STONES: usize = 7;

/// The engine's log-odds for an attacker whose win is likely, and is not plain yet.
const WORTH_PROVING: Range<f32> = 1.2..4.0;

/// An engine that has learned little may find no opening worth proving. After so many, an ending is taken.
const MOST_OPENINGS: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Plan {
    /// Each seed gives other positions
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// How many positions to search
    #[arg(long, default_value_t = 600)]
    count: u32,
    /// The nodes for a position of the middle game; some get ten times as many, and one near the end a quarter
    #[arg(long, default_value_t = 20_000)]
    nodes: u64,
}

/// What searches with the `prover`'s network found out, a position to a line.
pub(crate) fn search(engine: &Model, prover: &Model, plan: &Plan) -> String {
    let lines = |number| {
        let seed = u64::from(plan.seed) << 32 | u64::from(number);
        let (game, nodes) = root(engine, seed, plan.nodes);
        let mut samples = prover.proof_samples(&game, &Limits::new().nodes(nodes));
        sort_by_likeness(&mut samples);
        samples
            .into_iter()
            .map(move |sample| format!("{}\n", Proved { rules: game.rules(), sample }))
    };
    (0..plan.count).into_par_iter().flat_map_iter(lines).collect()
}

/// Positions that share their commonest stones come together, and so fill fewer chunks.
fn sort_by_likeness(samples: &mut [ProofSample]) {
    let stones = |sample: &ProofSample| {
        let owners = [sample.mover, sample.mover.opponent()].into_iter().zip(&sample.stones);
        let owned =
            owners.flat_map(|(owner, cells)| cells.iter().map(move |&it| (owner.number(), it)));
        owned.collect::<Vec<_>>()
    };
    let mut counts = HashMap::<_, usize>::new();
    for stone in samples.iter().flat_map(stones) {
        *counts.entry(stone).or_default() += 1;
    }
    samples.sort_by_cached_key(|sample| {
        let mut key =
            Vec::from_iter(stones(sample).into_iter().map(|it| (Reverse(counts[&it]), it)));
        key.sort_unstable();
        key
    });
}

/// A position that its mover is to win, and the nodes to spend on it.
fn root(engine: &Model, seed: u64, nodes: u64) -> (Game, u64) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(!seed);
    let (side, rule) = match rng.random_range(0..10) {
        0..4 => (15, Rule::Renju),
        4..6 => (15, Rule::Exact),
        6..8 => (15, Rule::Free),
        _ => (rng.random_range(11..=14), Rule::Free),
    };
    let rules = Rules::new(side, side, 5).and_then(|rules| rules.with_rule(rule));
    let rules = rules.expect("five in a row takes every rule");
    let tries = if seed.is_multiple_of(3) { 0 } else { MOST_OPENINGS };
    let is_long = rng.random_ratio(1, 8);
    if let Some(game) = (0..tries).find_map(|_| middle_game(engine, rules, &mut rng)) {
        return (game, if is_long { 10 * nodes } else { nodes });
    }
    loop {
        if let Some(game) = ending(engine, rules, &mut rng) {
            return (game, nodes / 4);
        }
    }
}

/// Shortly before a quick game is decided.
fn ending(engine: &Model, rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Option<Game> {
    let start = games::opening(engine, &[rules], &[(200, 200)], rng.random());
    let played = games::play([engine; 2], start, [&Limits::new().nodes(200); 2]);
    let length = played.moves.len().checked_sub(1 + 2 * rng.random_range(1..5))?;
    let mut game = Game::new(rules);
    game.play_all(played.moves[..length].iter().map(|&(cell, _)| cell)).ok()?;
    (length > OPENING_STONES).then_some(game)
}

/// Random stones, and then a few moves by the engine.
fn middle_game(engine: &Model, rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Option<Game> {
    let mut game = opening(rules, rng)?;
    let mut thinker = Thinker::new(engine);
    let plies = *[0, 0, 2, 4, 6].choose(rng)?;
    loop {
        let (cell, score) = thinker.think(&game, &Limits::new().nodes(400))?;
        let odds = score as f32 / SCORE_UNIT;
        if game.to_move() == Player::One && !WORTH_PROVING.contains(&odds) {
            return None;
        }
        if game.history().len() == OPENING_STONES + plies {
            return Some(game);
        }
        game.play(cell).ok()?;
    }
}

/// X's stones lie close together, and O's around them. O has begun.
fn opening(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Option<Game> {
    let empty = Board::from_cells(rules.rows(), rules.cols(), &vec![0; rules.area()]).ok()?;
    let mut game = Game::from_board(rules, &empty, Some(Player::Two)).ok()?;
    let centre = [(); 2].map(|()| rng.random_range(4..rules.rows() as i32 - 4));
    while game.history().len() < OPENING_STONES {
        let farthest = if game.to_move() == Player::One { 2 } else { 4 };
        let spread = rng.random_range(1..=farthest);
        _ = game.play(centre.map(|at| at + rng.random_range(-spread..=spread)));
    }
    Some(game)
}
