//! The positions that the network learns from, with their targets.

use mnk::{
    Cell, Player,
    lab::{Glance, Model, SCORE_UNIT, head_of, is_decisive},
};
use rayon::prelude::*;

use crate::games::Played;

pub(crate) struct Sample<'a> {
    /// The position is the game's first `ply` moves.
    pub(crate) game: &'a Played,
    pub(crate) ply: usize,
    pub(crate) head: usize,
    pub(crate) situation: usize,
    /// The mover's chance to win.
    pub(crate) value: f32,
    /// The sensible moves with the shapes' policy, the chosen one first. Empty where all lose.
    pub(crate) moves: Box<[(Cell, i16)]>,
}

pub(crate) fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

/// What an evaluation should say: a blend of the search's score and the game's result.
pub(crate) fn target(game: &Played, ply: usize, score: i32) -> f32 {
    const RESULT_SHARE: f32 = 0.25;
    let result = [game.result, 1.0 - game.result][ply % 2];
    RESULT_SHARE * result + (1.0 - RESULT_SHARE) * sigmoid(score as f32 / SCORE_UNIT)
}

/// Every position that was searched and had a choice. `shapes` is a model without a network.
pub(crate) fn samples<'a>(games: &'a [Played], shapes: &Model) -> Vec<Sample<'a>> {
    let of_game = |game: &'a Played| {
        let glances = shapes.glances(game.rules, game.moves.iter().map(|&(cell, _)| cell));
        glances.into_iter().enumerate().filter_map(|(ply, glance)| sample(game, ply, glance?))
    };
    games.par_iter().flat_map_iter(of_game).collect()
}

fn sample(game: &Played, ply: usize, glance: Glance) -> Option<Sample<'_>> {
    let (Glance { situation, mut moves, .. }, (chosen, score)) = (glance, game.moves[ply]);
    let score = score?;
    match moves.iter().position(|&(cell, _)| cell == chosen) {
        Some(place) if score > 0 || !is_decisive(score) => moves.swap(0, place),
        _ => moves.clear(),
    }
    let head = head_of(game.rules.rule(), [Player::One, Player::Two][ply % 2]);
    Some(Sample {
        game,
        ply,
        head,
        situation,
        value: target(game, ply, score),
        moves: moves.into(),
    })
}
