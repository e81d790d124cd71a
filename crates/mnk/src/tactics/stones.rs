//! The stones of a field, and which cells are near them.

use super::point::{Layout, Point};
use crate::{Player, Rules};

/// A cell beyond the edge. The others are 0 or a player's number.
pub(super) const WALL: u8 = 3;

/// The cells that a stone in the middle is near, a row to a word and a cell to a byte.
const AROUND: [u64; 7] = {
    let (ends, inner, middle) =
        ([1, 0, 0, 1, 0, 0, 1, 0], [0, 1, 1, 1, 1, 1, 0, 0], [1, 1, 1, 0, 1, 1, 1, 0]);
    let [ends, inner, middle] =
        [u64::from_le_bytes(ends), u64::from_le_bytes(inner), u64::from_le_bytes(middle)];
    [ends, inner, inner, middle, inner, inner, ends]
};

/// A byte for each point: its stone in the top two bits, and below them how many stones are near it.
#[derive(Clone)]
pub(super) struct Stones(Vec<u8>);

impl Stones {
    pub(super) fn new(layout: Layout, rules: Rules) -> Stones {
        let mut bytes = vec![WALL << 6; layout.size];
        layout.points(rules).for_each(|point| bytes[point.index()] = 0);
        Stones(bytes)
    }

    #[inline(always)]
    pub(super) fn get(&self, point: Point) -> u8 {
        self.0[point.index()] >> 6
    }

    #[inline(always)]
    pub(super) fn company(&self, point: Point) -> u8 {
        self.0[point.index()] & 63
    }

    /// Whether a cell is empty and near a stone.
    #[inline(always)]
    pub(super) fn is_candidate(&self, point: Point) -> bool {
        (1..64).contains(&self.0[point.index()])
    }

    /// Puts a stone on an empty cell, or takes that stone off.
    #[inline(always)]
    pub(super) fn toggle(&mut self, point: Point, player: Player) {
        self.0[point.index()] ^= player.number() << 6;
    }

    /// Counts a stone as near its neighbours, and appends those that become candidates by that.
    #[inline(always)]
    pub(super) fn join(&mut self, layout: Layout, point: Point, candidates: &mut Vec<Point>) {
        self.each_row(layout, point, |first, row, near| {
            // The top bit of each byte that is 0.
            let low = 0x7f7f_7f7f_7f7f_7f7f;
            let mut fresh = !(((row & low) + low) | row) & (near << 7);
            while fresh != 0 {
                candidates.push(first.moved(fresh.trailing_zeros() as i32 / 8));
                fresh &= fresh - 1;
            }
            row + near
        });
    }

    /// Undoes [`Stones::join`].
    #[inline(always)]
    pub(super) fn leave(&mut self, layout: Layout, point: Point) {
        self.each_row(layout, point, |_, row, near| row - near);
    }

    #[inline(always)]
    fn each_row(
        &mut self,
        layout: Layout,
        point: Point,
        mut change: impl FnMut(Point, u64, u64) -> u64,
    ) {
        for (down, near) in (-3..).zip(AROUND) {
            let first = point.moved(layout.offset(down, -3));
            let row =
                self.0[first.index()..].first_chunk_mut().expect("the walls are thick enough");
            *row = change(first, u64::from_le_bytes(*row), near).to_le_bytes();
        }
    }
}
