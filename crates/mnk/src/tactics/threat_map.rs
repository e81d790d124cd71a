//! What each player would threaten on each cell, with the number of each kind of threat.

use super::{
    memo::Line,
    point::{Layout, Point},
    shapes::{THREATS, Threat, ThreatTable},
};
use crate::{Player, Rules};

/// A state to which the map can return.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    counts: [u128; 2],
    changes: usize,
}

#[derive(Clone)]
pub(super) struct ThreatMap {
    tables: [&'static ThreatTable; 2],
    cells: Vec<[Threat; 2]>,
    /// For each player, the sum of the [units](Threat::unit) of their threats.
    counts: [u128; 2],
    /// For each player, a bit for each cell on which they [may make a four](Threat::may_be_four).
    fours: Vec<[u64; 2]>,
    /// What the cells held before, in order.
    changes: Vec<(Point, [Threat; 2])>,
}

impl ThreatMap {
    pub(super) fn new(layout: Layout, rules: Rules) -> ThreatMap {
        let table = |player| &THREATS[usize::from(rules.rule().has_fouls(player))];
        ThreatMap {
            tables: [Player::One, Player::Two].map(table),
            cells: vec![[Threat::None; 2]; layout.size],
            counts: [0; 2],
            fours: vec![[0; 2]; layout.size.div_ceil(64)],
            changes: Vec::new(),
        }
    }

    /// Takes note of a cell's new lines.
    #[inline(always)]
    pub(super) fn update(&mut self, point: Point, lines: [Line; 4]) {
        let [one, two] = Line::rank_codes(lines);
        let new = [self.tables[0][one], self.tables[1][two]];
        let old = self.replace(point, new);
        for side in 0..2 {
            self.counts[side] = self.counts[side] + new[side].unit() - old[side].unit();
        }
        self.changes.push((point, old));
    }

    #[inline(always)]
    fn replace(&mut self, point: Point, new: [Threat; 2]) -> [Threat; 2] {
        let (words, bit) = (&mut self.fours[point.index() / 64], point.index() % 64);
        for side in 0..2 {
            words[side] = words[side] & !(1 << bit) | u64::from(new[side].may_be_four()) << bit;
        }
        std::mem::replace(&mut self.cells[point.index()], new)
    }

    #[inline(always)]
    pub(super) fn mark(&self) -> Mark {
        Mark { counts: self.counts, changes: self.changes.len() }
    }

    #[inline(always)]
    pub(super) fn return_to(&mut self, mark: Mark) {
        for place in (mark.changes..self.changes.len()).rev() {
            let (point, old) = self.changes[place];
            self.replace(point, old);
        }
        self.changes.truncate(mark.changes);
        self.counts = mark.counts;
    }

    #[inline(always)]
    pub(super) fn get(&self, point: Point) -> [Threat; 2] {
        self.cells[point.index()]
    }

    #[inline(always)]
    pub(super) fn count(&self, player: Player, threat: Threat) -> usize {
        usize::from((self.counts[player.index()] >> threat.unit().trailing_zeros()) as u16)
    }

    /// The cells on which `player` may make a four or better, in row-major order.
    #[inline(always)]
    pub(super) fn fours(&self, player: Player) -> impl Iterator<Item = Point> {
        let (mut word, mut next) = (0_u64, 0);
        std::iter::from_fn(move || {
            while word == 0 {
                word = self.fours.get(next)?[player.index()];
                next += 1;
            }
            let bit = word.trailing_zeros();
            word &= word - 1;
            Some(Point(64 * (next as u32 - 1) + bit))
        })
    }
}
