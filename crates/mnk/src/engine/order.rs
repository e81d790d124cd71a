//! In which order a position's moves are tried: by the policy, and by how they have done lately.

use crate::{
    judgement::{Judge, Knob},
    tactics::{Field, Point},
};

/// A move with its rank in the high half, so that moves sort as numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(i64);

impl Ranked {
    #[inline]
    pub(super) fn point(self) -> Point {
        Point(self.0 as u32)
    }

    #[inline]
    pub(super) fn rank(self) -> i32 {
        (self.0 >> 32) as i32
    }
}

pub(super) struct Order {
    /// The moves of every position on the path.
    pub(super) moves: Vec<Ranked>,
    unranked: Vec<Point>,
    /// For each cell and player, how well it has done lately.
    history: Vec<[i16; 2]>,
    /// For each ply, the move that last caused a cut-off.
    pub(super) killers: Vec<Point>,
}

impl Order {
    pub(super) fn new(field: &Field, plies: usize) -> Order {
        let (history, killers) = (vec![[0; 2]; field.layout.size], vec![Point::NONE; plies]);
        Order { moves: Vec::new(), unranked: Vec::new(), history, killers }
    }

    /// Appends the position's sensible moves.
    #[inline]
    pub(super) fn list(&mut self, field: &Field, judge: &mut Judge<'_>, ply: usize) {
        let (side, killer) = (field.to_move.index(), self.killers[ply]);
        let weight = (judge.model.knob(Knob::History) * 16.0) as i32;
        self.unranked.clear();
        field.list_moves(&mut self.unranked);
        let policy = judge.policy(field, &self.unranked);
        self.moves.extend(self.unranked.iter().zip(policy).map(|(&point, policy)| {
            let history = (i32::from(self.history[point.index()][side]) * weight) >> 10;
            let rank = policy + history + 250 * i32::from(point == killer);
            Ranked(i64::from(rank) << 32 | i64::from(point.0))
        }));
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

    /// Credits a move of the field's mover with this depth, or with a negative one, blames it.
    #[inline]
    pub(super) fn remember(&mut self, field: &Field, point: Point, depth: f32) {
        let entry = &mut self.history[point.index()][field.to_move.index()];
        let bonus = (depth * 128.0).clamp(-2048.0, 2048.0) as i32;
        *entry += (bonus - i32::from(*entry) * bonus.abs() / 16_384) as i16;
    }
}
