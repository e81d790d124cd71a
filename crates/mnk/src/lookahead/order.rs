//! In which order a position's moves are tried: by the policy, and by how they have done lately.

use std::ops::Range;

use super::knobs::Knobs;
use crate::{
    judgement::{Judge, SCORE_UNIT},
    search::log2,
    tactics::{Field, Point},
};

/// A move with its rank in the high half, so that moves sort as numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(i64);

impl Ranked {
    #[inline]
    pub(super) fn new(point: Point, rank: i32) -> Ranked {
        Ranked(i64::from(rank) << 32 | i64::from(point.0))
    }

    #[inline]
    pub(super) fn point(self) -> Point {
        Point(self.0 as u32)
    }
}

/// What a position's moves are measured against.
pub(super) struct Ranking {
    top: i32,
    /// About how unlikely the policy finds its own favourite, in log-odds.
    pub(super) doubt: f32,
}

impl Ranking {
    pub(super) fn of(policy: &[i32]) -> Ranking {
        let top = policy.iter().copied().max().unwrap_or(0);
        // The odds halve about every 128 of policy.
        let odds = policy.iter().map(|policy| 1024 >> ((top - policy) >> 7).min(11));
        Ranking { top, doubt: 0.64 * (log2(odds.sum::<i32>().max(1024) as f32) - 10.0) }
    }

    #[inline]
    pub(super) fn shortfall(&self, ranked: Ranked) -> f32 {
        (self.top - (ranked.0 >> 32) as i32).max(0) as f32 / SCORE_UNIT
    }
}

pub(super) struct Order {
    /// The moves of every position on the path.
    pub(super) moves: Vec<Ranked>,
    unranked: Vec<Point>,
    /// For each cell and player, how well it has done lately.
    history: Vec<[i16; 2]>,
    /// The move that last caused a cut-off: at each ply, and for each player after each move.
    killers: Vec<Point>,
    counters: Vec<[Point; 2]>,
}

impl Order {
    pub(super) fn new(field: &Field, plies: usize) -> Order {
        Order {
            moves: Vec::new(),
            unranked: Vec::new(),
            history: vec![[0; 2]; field.layout.size],
            killers: vec![Point::NONE; plies],
            counters: vec![[Point::NONE; 2]; field.layout.size],
        }
    }

    /// Appends the position's sensible moves. If `first` is one of them, it ranks highest.
    #[inline]
    pub(super) fn list(
        &mut self,
        field: &Field,
        judge: &mut Judge<'_>,
        knobs: &Knobs,
        ply: usize,
        first: Point,
    ) -> Ranking {
        let side = field.to_move.index();
        let favoured = [
            (first, 1 << 20),
            (self.killers[ply], (knobs.killer * SCORE_UNIT) as i32),
            (self.counters[field.recent()[0].index()][side], (knobs.counter * SCORE_UNIT) as i32),
        ];
        let weight = (knobs.history * 16.0) as i32;
        self.unranked.clear();
        field.list_moves(&mut self.unranked);
        let policy = judge.policy(field, &self.unranked);
        self.moves.extend(self.unranked.iter().zip(policy).map(|(&point, policy)| {
            let history = (i32::from(self.history[point.index()][side]) * weight) >> 10;
            let favour = favoured.map(|(other, favour)| favour * i32::from(point == other));
            Ranked::new(point, policy + history + favour.iter().sum::<i32>())
        }));
        Ranking::of(policy)
    }

    /// The move for this `place`, of a position whose moves begin at `base`. Most positions need
    /// only their first few, so those are picked out one by one.
    #[inline]
    pub(super) fn pick(&mut self, base: usize, place: usize) -> Ranked {
        let rest = &mut self.moves[place..];
        if place - base < 8 {
            let top = rest.iter().fold(i64::MIN, |top, ranked| top.max(ranked.0));
            rest.swap(0, rest.iter().position(|ranked| ranked.0 == top).unwrap_or(0));
        } else if place - base == 8 {
            rest.sort_unstable_by(|a, b| b.cmp(a));
        }
        rest[0]
    }

    /// Blames the moves that `failed`, and credits the one after them, which caused a cut-off.
    #[inline]
    pub(super) fn learn(&mut self, field: &Field, ply: usize, failed: Range<usize>, depth: f32) {
        let (side, best) = (field.to_move.index(), self.moves[failed.end].point());
        self.killers[ply] = best;
        self.counters[field.recent()[0].index()][side] = best;
        let blamed = self.moves[failed].iter().map(|ranked| (ranked.point(), -depth / 2.0));
        for (point, credit) in blamed.chain([(best, depth)]) {
            let entry = &mut self.history[point.index()][side];
            let bonus = (credit * 128.0).clamp(-2048.0, 2048.0) as i32;
            *entry += (bonus - i32::from(*entry) * bonus.abs() / 16_384) as i16;
        }
    }
}
