//! What the engine answers.

use std::time::Duration;

use crate::{Cell, judgement::SCORE_UNIT, solve::Value};

/// A move, and why. It serialises as the JSON of `mnk best`.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Choice {
    /// The position's value, where the solver has proved it.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub value: Value,
    /// The move. It is legal, and no foul unless every move is one.
    pub best: Cell,
    /// The play that is expected, starting with `best`.
    pub line: Vec<Cell>,
    /// The number of moves left with best play, where the solver has proved it.
    pub plies: Option<usize>,
    /// Where the value is unknown, an estimate for the player to move: 200 times the log-odds of
    /// winning, or ±10,000 if the search sees a forced end.
    pub score: Option<i32>,
    /// How many moves ahead the estimate looks, not counting forced ones.
    pub depth: usize,
    /// Whether the [book](crate::Limits::book) was used.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "std::ops::Not::not"))]
    pub book: bool,
    /// How many positions were visited.
    pub nodes: u64,
    /// How long it took.
    #[cfg_attr(
        feature = "serde",
        serde(rename = "seconds", serialize_with = "crate::search::seconds")
    )]
    pub elapsed: Duration,
    /// From [`Engine::top`](super::Engine::top), the best moves in order; otherwise empty.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub candidates: Vec<Candidate>,
}

/// One of the best moves.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub cell: Cell,
    /// The value of the position after it, where the solver has proved it.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub value: Value,
    /// The length of best play, this move included, where the solver has proved it.
    pub plies: Option<usize>,
    /// Where the value is unknown, a [score](Choice::score) for the player who makes the move.
    pub score: Option<i32>,
    /// The play that is expected, starting with the move.
    pub line: Vec<Cell>,
}

impl Choice {
    pub(super) fn as_candidate(&self) -> Candidate {
        let Choice { best: cell, value, plies, score, .. } = *self;
        Candidate { cell, value, plies, score, line: self.line.clone() }
    }
}

/// A [score](Choice::score) as the chance to win, from 0 to 1, where a draw counts half. No score is a certainty,
/// so it lies between 1% and 99%.
pub fn chance_to_win(score: i32) -> f64 {
    let odds_against = (-f64::from(score) / f64::from(SCORE_UNIT)).exp();
    (1.0 / (1.0 + odds_against)).clamp(0.01, 0.99)
}
