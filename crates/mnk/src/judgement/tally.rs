//! The sums that the [shapes' evaluation](super::shapes) starts from, kept up with a field.

use multiversion::multiversion;

use super::{
    nearness::Around,
    shapes::{Model, Sums},
    weights::HIDDEN,
};
use crate::tactics::{Field, Point, SHAPE_SLOTS};

#[derive(Clone, Copy)]
struct Frame {
    /// The field's [depth](Field::depth), and the length of `replaced` before this frame.
    depth: usize,
    replaced: usize,
    /// For each player.
    sums: [Sums; 2],
}

#[derive(Clone)]
pub(super) struct Tally<'a> {
    model: &'a Model,
    /// Each player's shape on each cell.
    shapes: Vec<[u16; 2]>,
    /// What later frames have overwritten, in order.
    replaced: Vec<(Point, [u16; 2])>,
    /// One for each position on the path that was judged. The last is the latest.
    frames: Vec<Frame>,
}

impl<'a> Tally<'a> {
    pub(super) fn new(model: &'a Model, field: &Field) -> Tally<'a> {
        let shapes = vec![[0; 2]; field.layout.size];
        let mut tally = Tally { model, shapes, replaced: Vec::new(), frames: Vec::new() };
        field.candidates().for_each(|point| tally.look_at(field, point));
        let sums = add_up(&tally, 0, [[[0; HIDDEN]; 2]; 2]);
        tally.frames.push(Frame { depth: field.depth(), replaced: 0, sums });
        tally
    }

    #[inline]
    pub(super) fn retreat(&mut self, field: &Field) {
        if let Some(frame) = self.frames.pop_if(|frame| frame.depth > field.depth()) {
            for (point, old) in self.replaced.drain(frame.replaced..) {
                self.shapes[point.index()] = old;
            }
        }
    }

    #[inline]
    pub(super) fn evaluate(&mut self, field: &Field) -> i32 {
        self.catch_up(field);
        let sums = &self.frames[self.frames.len() - 1].sums;
        self.model.evaluate(&sums[field.to_move.index()], &sums[field.to_move.opponent().index()])
    }

    pub(super) fn policy(
        &mut self,
        field: &Field,
        around: Around<'_>,
        moves: &[Point],
        policy: &mut [i32],
    ) {
        self.catch_up(field);
        let (mover, situation) = (field.to_move.index(), field.situation() as usize);
        let (by_shape, nearness) = (&self.model.policy[situation], &self.model.nearness[situation]);
        for (&point, policy) in moves.iter().zip(policy) {
            let shapes = self.shapes[point.index()].map(|shape| usize::from(shape) % SHAPE_SLOTS);
            *policy = i32::from(by_shape[0][shapes[mover]])
                + i32::from(by_shape[1][shapes[1 - mover]])
                + around.weigh(field, point, nearness);
        }
    }

    fn catch_up(&mut self, field: &Field) {
        let Frame { depth, sums, .. } = self.frames[self.frames.len() - 1];
        if depth == field.depth() {
            return;
        }
        let replaced = self.replaced.len();
        for point in field.moves_since(depth) {
            self.look_at(field, point);
            field.in_line(point, |other| self.look_at(field, other));
        }
        field.candidates_since(depth).iter().for_each(|&point| self.look_at(field, point));
        let sums = add_up(self, replaced, sums);
        self.frames.push(Frame { depth: field.depth(), replaced, sums });
    }

    /// A cell is replaced at most once in a frame, since it is up to date after that.
    #[inline(always)]
    fn look_at(&mut self, field: &Field, point: Point) {
        let new = field.shapes(point);
        let old = std::mem::replace(&mut self.shapes[point.index()], new);
        if new != old {
            self.replaced.push((point, old));
        }
    }
}

/// The sums after the replacements from `start` on.
#[multiversion(targets("x86_64+avx2"))]
fn add_up(tally: &Tally<'_>, start: usize, mut sums: [Sums; 2]) -> [Sums; 2] {
    let row = |shape: u16| tally.model.sums[usize::from(shape) % SHAPE_SLOTS].as_flattened();
    for (side, total) in sums.iter_mut().enumerate() {
        // A copy stays in vector registers.
        let mut own = *total;
        for (point, before) in &tally.replaced[start..] {
            let (old, new) = (row(before[side]), row(tally.shapes[point.index()][side]));
            for (unit, sum) in own.as_flattened_mut().iter_mut().enumerate() {
                *sum = sum.wrapping_add(new[unit].wrapping_sub(old[unit]));
            }
        }
        *total = own;
    }
    sums
}
