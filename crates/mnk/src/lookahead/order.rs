//! In which order a position's moves are tried: by the policy, and by how they have done lately.

use multiversion::multiversion;

use super::knobs::Knobs;
use crate::{
    judgement::{Judge, SCORE_UNIT},
    search::log2,
    tactics::{Field, Point},
};

/// A *ticket* is a move's rank with its place in the list below, so that the best is the largest number.
const PLACE_BITS: u32 = 16;
const LARGEST_RANK: i32 = i16::MAX as i32;
const TAKEN: i32 = i32::MIN;

/// What a position's moves are measured against.
#[derive(Clone, Copy)]
pub(super) struct Ranking {
    top: i32,
    /// About how unlikely the policy finds its own favourite, in log-odds.
    pub(super) doubt: f32,
}

impl Ranking {
    #[inline(always)]
    pub(super) fn of(policy: &[i32]) -> Ranking {
        let mut top = i32::MIN;
        for &policy in policy {
            top = top.max(policy);
        }
        // The odds halve about every 128 of policy.
        let mut odds = 0;
        for policy in policy {
            odds += 1024 >> ((top - policy) >> 7).min(11);
        }
        Ranking { top, doubt: 0.64 * (log2(odds.max(1024) as f32) - 10.0) }
    }

    /// How far a rank is below the policy's favourite.
    #[inline]
    pub(super) fn shortfall(&self, rank: i32) -> f32 {
        (self.top - rank).max(0) as f32 / SCORE_UNIT
    }
}

/// The moves of one position on the path.
#[derive(Default)]
struct List {
    moves: Vec<Point>,
    tickets: Vec<i32>,
    /// The largest of those.
    next: i32,
    /// Those that were searched, in order.
    tried: Vec<Point>,
    /// The move that last caused a cut-off at this ply.
    killer: Point,
}

pub(super) struct Order {
    /// By ply.
    lists: Vec<List>,
    /// For each player and cell, how well it has done lately.
    history: [Vec<i32>; 2],
    /// For each player after each move, the move that last caused a cut-off.
    counters: Vec<[Point; 2]>,
}

impl Order {
    pub(super) fn new(field: &Field, plies: usize) -> Order {
        Order {
            lists: (0..plies).map(|_| List::default()).collect(),
            history: [(); 2].map(|()| vec![0; field.layout.size]),
            counters: vec![[Point::NONE; 2]; field.layout.size],
        }
    }

    /// Lists the position's sensible moves.
    #[inline]
    pub(super) fn list(
        &mut self,
        field: &Field,
        judge: &mut Judge<'_>,
        knobs: &Knobs,
        ply: usize,
    ) -> Ranking {
        let (side, list) = (field.to_move.index(), &mut self.lists[ply]);
        let favoured = [
            (list.killer, (knobs.killer * SCORE_UNIT) as i32),
            (self.counters[field.recent()[0].index()][side], (knobs.counter * SCORE_UNIT) as i32),
        ];
        list.moves.clear();
        field.list_moves(&mut list.moves);
        let policy = judge.policy(field, &list.moves);
        let weight = (knobs.history * 16.0) as i32;
        list.tickets.clear();
        list.tickets.extend(list.moves.iter().map(|point| self.history[side][point.index()]));
        write_tickets(list, policy, weight, favoured)
    }

    /// Takes the best move that is left, with its rank.
    #[inline]
    pub(super) fn pick(&mut self, ply: usize) -> Option<(Point, i32)> {
        let point = self.peek(ply)?;
        let list = &mut self.lists[ply];
        let ticket = std::mem::replace(&mut list.tickets[usize::from(list.next as u16)], TAKEN);
        list.next = largest(&list.tickets);
        Some((point, ticket >> PLACE_BITS))
    }

    /// The moves that were searched, which a cut-off will blame.
    #[inline]
    pub(super) fn tried(&mut self, ply: usize) -> &mut Vec<Point> {
        &mut self.lists[ply].tried
    }

    /// The best move that is left.
    #[inline]
    pub(super) fn peek(&self, ply: usize) -> Option<Point> {
        let list = &self.lists[ply];
        (list.next != TAKEN).then(|| list.moves[usize::from(list.next as u16)])
    }

    /// Credits the move that caused a cut-off, and blames those that were tried before it.
    #[inline]
    pub(super) fn learn(&mut self, field: &Field, ply: usize, best: Point, depth: f32) {
        let (side, list) = (field.to_move.index(), &mut self.lists[ply]);
        list.killer = best;
        self.counters[field.recent()[0].index()][side] = best;
        let mut credit = |point: Point, bonus: i32| {
            let entry = &mut self.history[side][point.index()];
            *entry += bonus - *entry * bonus.abs() / 16_384;
        };
        let bonus = (depth * 128.0).clamp(0.0, 2048.0) as i32;
        credit(best, bonus);
        let failed = list.tried.iter().take_while(|&&point| point != best);
        failed.for_each(|&point| credit(point, -bonus / 2));
    }
}

/// Turns each move's history into its ticket.
#[multiversion(targets("x86_64+avx2"))]
fn write_tickets(
    list: &mut List,
    policy: &[i32],
    weight: i32,
    favoured: [(Point, i32); 2],
) -> Ranking {
    let count = policy.len();
    let (tickets, moves) = (&mut list.tickets[..count], &list.moves[..count]);
    for place in 0..count {
        let mut rank = policy[place] + ((tickets[place] * weight) >> 10);
        for (point, favour) in favoured {
            rank += if moves[place] == point { favour } else { 0 };
        }
        tickets[place] = rank.clamp(-LARGEST_RANK, LARGEST_RANK) << PLACE_BITS | place as i32;
    }
    // Whole vectors are quicker to go through.
    list.tickets.resize(count.next_multiple_of(8), TAKEN);
    list.next = largest(&list.tickets);
    Ranking::of(policy)
}

#[multiversion(targets("x86_64+avx2"))]
fn largest(tickets: &[i32]) -> i32 {
    let mut top = TAKEN;
    for &ticket in tickets {
        top = top.max(ticket);
    }
    top
}
