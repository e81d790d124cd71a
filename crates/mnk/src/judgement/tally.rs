//! The sums that the [shapes' evaluation](super::shapes) starts from, kept up with a field.

use multiversion::multiversion;

use super::{
    shapes::{Model, Sums},
    weights::HIDDEN,
};
use crate::tactics::{Field, SHAPE_SLOTS};

/// Each player's sums, with how many of the field's changes they take in. The last is the latest.
#[derive(Clone)]
pub(super) struct Tally(Vec<(usize, [Sums; 2])>);

impl Tally {
    pub(super) fn new() -> Tally {
        Tally(vec![(0, [[[0; HIDDEN]; 2]; 2])])
    }

    #[inline]
    pub(super) fn retreat(&mut self, field: &Field) {
        self.0.pop_if(|(changes, _)| *changes > field.changes().len());
    }

    #[inline]
    pub(super) fn evaluate(&mut self, model: &Model, field: &Field) -> i32 {
        let (known, sums) = self.0[self.0.len() - 1];
        if known < field.changes().len() {
            self.0.push((field.changes().len(), add_up(model, field, known, sums)));
        }
        let sums = &self.0[self.0.len() - 1].1;
        model.evaluate(&sums[field.to_move.index()], &sums[field.to_move.opponent().index()])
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
