//! What a search has seen of the evaluation: how it moves along the path, and how it errs.

use crate::{
    judgement::SCORE_UNIT,
    tactics::{Field, Point},
};

/// Of a single search's difference from the evaluation, no more than this counts.
const LARGEST_ERROR: i32 = 300;

pub(super) struct Hindsight {
    /// By ply, the evaluation of each position on the path that has one.
    evaluations: Vec<Option<i32>>,
    /// For each player after each move, by how much searches have lately differed from the evaluation.
    errors: Vec<[f32; 2]>,
}

impl Hindsight {
    pub(super) fn new(field: &Field, plies: usize) -> Hindsight {
        Hindsight { evaluations: vec![None; plies], errors: vec![[0.0; 2]; field.layout.size] }
    }

    /// Notes a ply's evaluation, and returns the [trend](super::knobs::Prospect::trend).
    #[inline]
    pub(super) fn note(&mut self, ply: usize, evaluation: Option<i32>) -> f32 {
        self.evaluations[ply] = evaluation;
        let before = ply.checked_sub(2).and_then(|ply| self.evaluations[ply]);
        let rise = evaluation.zip(before).map_or(0, |(now, before)| now - before);
        (rise as f32 / SCORE_UNIT).clamp(-1.0, 1.0)
    }

    /// What searches have lately added to the evaluation after the same last move.
    #[inline]
    pub(super) fn error(&self, field: &Field) -> f32 {
        self.errors[last(field).index()][field.to_move.index()]
    }

    /// A deeper search counts for more.
    #[inline]
    pub(super) fn learn(&mut self, field: &Field, error: i32, depth: f32) {
        let mean = &mut self.errors[last(field).index()][field.to_move.index()];
        let error = error.clamp(-LARGEST_ERROR, LARGEST_ERROR) as f32;
        *mean += (error - *mean) * (depth / 32.0).min(0.5);
    }
}

#[inline]
fn last(field: &Field) -> Point {
    field.recent()[0]
}
