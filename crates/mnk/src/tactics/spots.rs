//! The four lines through each cell, as keys into the [memo](super::memo) of their patterns.
//!
//! ```text
//! cell:  -5 -4 -3 -2 -1 [ ] 1  2  3  4  5     A short line's key has two bits for each cell: 0 is
//! bit:   16  0  2  4  6     8 10 12 14 18     empty, 1 and 2 are stones, and 3 is beyond the edge.
//! ```
//!
//! A long line has too many cells for that, so its key is its pair of patterns.

use std::{
    array::from_fn,
    num::NonZero,
    sync::atomic::{AtomicU16, Ordering::Relaxed},
};

use super::{
    memo::{self, Line},
    patterns,
    point::{Layout, MARGIN, Point},
    stones::{Stones, WALL},
};
use crate::{Player, Rules};

#[derive(Clone, Copy, Default)]
struct Spot {
    keys: [u32; 4],
    /// All ones while the cell is empty. Without them, its lines are dead.
    open: u16,
}

#[derive(Clone)]
pub(super) struct Spots {
    rules: Rules,
    steps: [i32; 4],
    /// How far a short line's key looks: 4 or 5. It is 0 for long lines.
    span: i32,
    spots: Vec<Spot>,
    memo: &'static [AtomicU16],
    /// The way to each cell of the short lines, by its bit in what [`Spots::toggle`] returns.
    offsets: [i32; 8 * MARGIN],
    /// The way to each cell of the [inner keys](Spots::inner_keys).
    inner_offsets: [i32; 32],
}

const fn shift(distance: i32) -> i32 {
    match distance {
        -5 => 16,
        5 => 18,
        ..0 => 2 * distance + 8,
        _ => 2 * distance + 6,
    }
}

impl Spots {
    pub(super) fn new(layout: Layout, rules: Rules, stones: &Stones) -> Spots {
        let (steps, span) = (layout.steps(), memo::span(rules) as i32);
        let distances = || (1..=span).flat_map(|distance| [-distance, distance]);
        let mut offsets = [0; 8 * MARGIN];
        let ways = steps.iter().flat_map(|step| distances().map(move |distance| distance * step));
        for (offset, way) in offsets.iter_mut().zip(ways.rev()) {
            *offset = way;
        }
        let mut spots = vec![Spot::default(); layout.size];
        for point in layout.points(rules) {
            spots[point.index()].open = u16::MAX;
        }
        let inner_offsets = from_fn(|at| [-4, -3, -2, -1, 1, 2, 3, 4][at % 8] * steps[at / 8]);
        let memo = memo::of(rules);
        let mut new = Spots { rules, steps, span, spots, memo, offsets, inner_offsets };
        for point in layout.points(rules).take_while(|_| span > 0) {
            for (key, step) in new.spots[point.index()].keys.iter_mut().zip(steps) {
                for distance in 1..=span {
                    *key |= u32::from(stones.get(point.moved(distance * step))) << shift(distance);
                    *key |=
                        u32::from(stones.get(point.moved(-distance * step))) << shift(-distance);
                }
            }
            new.learn(point, stones);
        }
        new
    }

    #[inline(always)]
    pub(super) fn are_short(&self) -> bool {
        self.span > 0
    }

    /// Puts a stone on an empty cell, or takes it off. If it `WATCHES`, it returns a bit for each
    /// [neighbour](Spots::neighbour) in a short line whose threats may have changed.
    #[inline(always)]
    pub(super) fn toggle<const WATCHES: bool>(&mut self, point: Point, player: Player) -> u64 {
        self.spots[point.index()].open ^= u16::MAX;
        match self.span {
            4 => self.toggle_keys::<4, WATCHES>(point, player),
            5 => self.toggle_keys::<5, WATCHES>(point, player),
            _ => 0,
        }
    }

    /// Which cells change is hard to predict, so this goes over all of them without a branch.
    #[inline(always)]
    fn toggle_keys<const SPAN: i32, const WATCHES: bool>(
        &mut self,
        point: Point,
        player: Player,
    ) -> u64 {
        let (spots, memo) = (&mut self.spots[..], self.memo);
        let farthest = self.steps.map(|step| (SPAN * step).unsigned_abs() as usize);
        let farthest = farthest.into_iter().fold(0, usize::max);
        assert!(point.index() >= farthest && point.index() + farthest < spots.len());
        assert!(memo.len() == 1 << (4 * SPAN));
        let mut changed = 0;
        for (direction, step) in self.steps.into_iter().enumerate() {
            for distance in 1..SPAN + 1 {
                for distance in [-distance, distance] {
                    let index =
                        point.index().wrapping_add_signed(distance as isize * step as isize);
                    // SAFETY: the first assertion covers the farthest cell in every direction.
                    let spot = unsafe { spots.get_unchecked_mut(index) };
                    let old = spot.keys[direction];
                    let new = old ^ u32::from(player.number()) << shift(-distance);
                    spot.keys[direction] = new;
                    if WATCHES {
                        // SAFETY: a key has 4 * SPAN bits, and the memo has a slot for each.
                        let slot = |key| unsafe { memo.get_unchecked(key as usize) };
                        let difference = slot(old).load(Relaxed) ^ slot(new).load(Relaxed);
                        changed = 2 * changed + u64::from(Line(difference & spot.open).matters());
                    }
                }
            }
        }
        changed
    }

    #[inline(always)]
    pub(super) fn neighbour(&self, point: Point, bit: u32) -> Point {
        point.moved(self.offsets[bit as usize])
    }

    /// An empty cell's short lines. Those that the memo does not know yet are classified.
    #[inline(always)]
    pub(super) fn learn(&self, point: Point, stones: &Stones) -> [Line; 4] {
        let keys = self.spots[point.index()].keys;
        let mut lines = [Line::UNKNOWN; 4];
        for direction in 0..4 {
            let slot = &self.memo[keys[direction] as usize];
            lines[direction] = Line(slot.load(Relaxed));
            if lines[direction] == Line::UNKNOWN {
                lines[direction] = self.classify(point, direction, stones);
                slot.store(lines[direction].0, Relaxed);
            }
        }
        lines
    }

    /// Reads a long line again.
    pub(super) fn reread(&mut self, point: Point, direction: usize, stones: &Stones) {
        let line = self.classify(point, direction, stones);
        self.spots[point.index()].keys[direction] = line.patterns().into();
    }

    /// Makes a cell's long lines dead.
    pub(super) fn forget(&mut self, point: Point) {
        self.spots[point.index()].keys = [0; 4];
    }

    #[cold]
    fn classify(&self, point: Point, direction: usize, stones: &Stones) -> Line {
        let (step, reach) = (self.steps[direction], patterns::reach(self.rules) as i32);
        let mut buffer = [WALL; 2 * 255 + 1];
        let cells = &mut buffer[..=2 * reach as usize];
        for sign in [-1, 1] {
            for offset in (0..=reach).map(|distance| sign * distance) {
                match stones.get(point.moved(offset * step)) {
                    WALL => break,
                    stone => cells[(reach + offset) as usize] = stone,
                }
            }
        }
        let players = [Player::One, Player::Two];
        Line::new(players.map(|player| patterns::classify(cells, self.rules, player)))
    }

    #[inline(always)]
    pub(super) fn line(&self, point: Point, direction: usize) -> Line {
        let spot = &self.spots[point.index()];
        Line(self.memo[spot.keys[direction] as usize].load(Relaxed) & spot.open)
    }

    #[inline(always)]
    pub(super) fn lines(&self, point: Point) -> [Line; 4] {
        [self.line(point, 0), self.line(point, 1), self.line(point, 2), self.line(point, 3)]
    }

    /// The empty cells among the four on either side of a cell, in all its short lines.
    #[inline(always)]
    pub(super) fn empty_around(&self, point: Point) -> impl Iterator<Item = Point> {
        let keys = self.inner_keys(point).iter().rfold(0, |all, &key| all << 16 | u64::from(key));
        let mut empty = !(keys | keys >> 1) & 0x5555_5555_5555_5555;
        std::iter::from_fn(move || {
            let bit = NonZero::new(empty)?.trailing_zeros();
            empty &= empty - 1;
            Some(point.moved(self.inner_offsets[bit as usize / 2]))
        })
    }

    /// The four cells on either side of a cell, in each short line.
    #[inline(always)]
    pub(super) fn inner_keys(&self, point: Point) -> [u16; 4] {
        let [a, b, c, d] = self.spots[point.index()].keys;
        [a as u16, b as u16, c as u16, d as u16]
    }
}
