//! The searches for wins that the proving network learns from.

use std::{cmp::Reverse, collections::HashMap};

use mnk::{
    Cell, Game, Limits, Player, Rule, Rules,
    training::{Model, ProofSample},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;

use crate::{games, proved::Proved};

#[derive(clap::Args)]
pub(crate) struct Plan {
    /// Each seed gives other positions
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// How many positions to search
    #[arg(long, default_value_t = 600)]
    count: u32,
    /// The nodes for the end of a game; an opening gets four times as many
    #[arg(long, default_value_t = 3000)]
    nodes: u64,
}

/// What searches with the `prover`'s network found out, a position to a line.
pub(crate) fn search(engine: &Model, prover: &Model, plan: &Plan) -> String {
    let lines = |number| {
        let seed = u64::from(plan.seed) << 32 | u64::from(number);
        let (game, attacker, nodes) = root(engine, seed, plan.nodes);
        let mut samples = prover.proof_samples(&game, attacker, &Limits::new().nodes(nodes));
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

/// A position, who is to win it, and the nodes to spend on it.
fn root(engine: &Model, seed: u64, nodes: u64) -> (Game, Player, u64) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(!seed);
    let is_opening = seed.is_multiple_of(4);
    let rule = match (is_opening, rng.random_range(0..10)) {
        (true, 0) | (false, 0..6) => Rule::Renju,
        (true, 1) | (false, 6) => Rule::Exact,
        _ => Rule::Free,
    };
    let rules = Rules::GOMOKU.with_rule(rule).expect("gomoku takes every rule");
    if is_opening {
        return (opening(rules, &mut rng), Player::One, 4 * nodes);
    }
    // Shortly before a quick game is decided.
    let start = games::opening(engine, &[rules], &[(200, 200)], seed);
    let played = games::play([engine; 2], start, [&Limits::new().nodes(200); 2]);
    let mut game = Game::new(rules);
    let length = played.moves.len().saturating_sub(1 + 2 * rng.random_range(1..5));
    played.moves[..length].iter().for_each(|&(cell, _)| _ = game.play(cell));
    let attacker = game.to_move();
    (game, attacker, nodes)
}

/// A few random stones. None of X's is in the centre, where the proof of the empty board begins.
fn opening(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Game {
    loop {
        let mut game = Game::new(rules);
        let centre = [(); 2].map(|()| rng.random_range(4..=10));
        for ply in 0..rng.random_range(2..=7) {
            let spread = if ply % 2 == 0 { 1 } else { rng.random_range(1..=5) };
            _ = game.play(centre.map(|at| at + rng.random_range(-spread..=spread)));
        }
        if game.board().get(Cell::new(7, 7)) != Some(Player::One) {
            return game;
        }
    }
}
