//! Follows a field through a search, and catches up with it only when it is asked.

use multiversion::multiversion;

use super::{
    nearness::Nearness,
    shapes::{Model, Sums},
    weights::HIDDEN,
};
use crate::tactics::{Field, Point, SHAPE_SLOTS};

#[derive(Clone)]
pub(crate) struct Judge<'a> {
    pub(crate) model: &'a Model,
    nearness: Nearness,
    /// Each player's sums, with how many of the field's changes they take in. The last is the latest.
    frames: Vec<(usize, [Sums; 2])>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(model: &'a Model, field: &Field) -> Judge<'a> {
        Judge {
            model,
            nearness: Nearness::new(field.layout),
            frames: vec![(0, [[[0; HIDDEN]; 2]; 2])],
        }
    }

    /// To be called when the field has taken back a move that was judged.
    #[inline]
    pub(crate) fn retreat(&mut self, field: &Field) {
        self.frames.pop_if(|(changes, _)| *changes > field.changes().len());
    }

    /// The log-odds that the mover wins, in [`SCORE_UNIT`](super::SCORE_UNIT)s.
    #[inline]
    pub(crate) fn evaluate(&mut self, field: &Field) -> i32 {
        let (known, sums) = self.frames[self.frames.len() - 1];
        if known < field.changes().len() {
            self.frames.push((field.changes().len(), add_up(self.model, field, known, sums)));
        }
        let sums = &self.frames[self.frames.len() - 1].1;
        self.model.evaluate(&sums[field.to_move.index()], &sums[field.to_move.opponent().index()])
    }

    /// A function that gives a move's policy: how promising it looks without a search.
    #[inline(always)]
    pub(crate) fn policy(&self, field: &Field) -> impl Fn(Point) -> i32 {
        let (mover, situation, recent) =
            (field.to_move, field.situation() as usize, field.recent());
        let (policy, nearness) = (&self.model.policy[situation], &self.model.nearness[situation]);
        move |point| {
            let [last, before, company] = self.nearness.degrees(field, point, recent);
            let (own, other) = (field.shape(point, mover), field.shape(point, mover.opponent()));
            let terms = [
                policy[0][own],
                policy[1][other],
                nearness[0][last],
                nearness[1][before],
                nearness[2][company],
            ];
            terms.into_iter().map(i32::from).sum()
        }
    }
}

/// The sums after the changes from `start` on.
#[multiversion(targets("x86_64+avx2"))]
fn add_up(model: &Model, field: &Field, start: usize, mut sums: [Sums; 2]) -> [Sums; 2] {
    for (side, total) in sums.iter_mut().enumerate() {
        // A copy stays in vector registers.
        let mut own = *total;
        for change in &field.changes()[start..] {
            let old = model.sums[usize::from(change.before[side]) % SHAPE_SLOTS].as_flattened();
            let new = model.sums[usize::from(change.after[side]) % SHAPE_SLOTS].as_flattened();
            for (unit, sum) in own.as_flattened_mut().iter_mut().enumerate() {
                *sum = sum.wrapping_add(new[unit].wrapping_sub(old[unit]));
            }
        }
        *total = own;
    }
    sums
}
