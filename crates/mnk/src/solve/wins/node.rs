//! What the search remembers about a position that it has not proved yet.

use std::sync::{Arc, Mutex};

use super::{
    advice::{self, Advice, DOUBT, LOYALTY},
    aim::Aim,
    cache::{Cached, lock},
    lemma::{Lemma, Proved},
    temper::Temper,
};
use crate::{
    proof::parts::Replies,
    solve::{bits::Bit, grid::Stones},
    tactics::mix,
};

/// Threads work together on a move that costs this much, and keep apart on a cheaper one.
const SHARED_COST: f32 = 200.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key<const W: usize> {
    pub(super) stones: Stones<W>,
    pub(super) aim: Aim,
}

impl<const W: usize> Key<W> {
    /// Names one of the hero's moves in the notes of a run.
    pub(super) fn hash_after(&self, cell: Bit) -> u64 {
        let aim = u64::from(self.aim.plies) << 16
            | u64::from(self.aim.order) << 8
            | u64::from(self.aim.hero.number());
        let words = self.stones.iter().flat_map(|side| side.0).chain([aim, cell.0 as u64]);
        words.fold(0, |hash, word| mix(hash ^ word))
    }
}

/// A move that has still to be proved or answered.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) cell: u16,
    /// How many threads are at work behind it.
    pub(super) crowd: u16,
    /// How many more nodes its proof is expected to take. Infinity means that there is none.
    pub(super) cost: f32,
    /// How many it has taken.
    pub(super) work: u32,
}

impl Branch {
    /// Stands for a pass among the opponent's moves, and for the moves not yet listed among the hero's.
    pub(super) const OTHER: u16 = u16::MAX;

    pub(super) fn new(cell: u16, cost: f32) -> Branch {
        Branch { cell, crowd: 0, cost, work: 0 }
    }

    /// `None` for [`Branch::OTHER`].
    pub(super) fn bit(&self) -> Option<Bit> {
        (self.cell != Branch::OTHER).then(|| self.cell.into())
    }
}

pub(super) struct Node<T> {
    pub(super) branches: Vec<Branch>,
    pub(super) work: u32,
    pub(super) state: T,
}

pub(super) type Shared<T> = Arc<Mutex<Node<T>>>;

/// The hero is to move, and one branch must be proved.
#[derive(Default)]
pub(super) struct Attack<const W: usize> {
    /// The place of the branch that was chosen last.
    pub(super) current: usize,
    pub(super) advice: Option<Advice>,
    /// How many nodes the last advice was given.
    pub(super) advised: u32,
    pub(super) proved: Option<Proved<W>>,
}

/// The opponent is to move. First a pass is answered, and then each reply in that answer's zone.
pub(super) enum Defence<const W: usize> {
    /// With the cost of all replies, as the value foretells it.
    Passing(f32),
    Answering(Replies<Arc<Lemma<W>>>),
}

/// Which branch to work on, and up to which cost.
pub(super) struct Step {
    pub(super) place: usize,
    pub(super) limit: f32,
}

impl<const W: usize> Node<Attack<W>> {
    /// The cheapest move, until it costs clearly more than the next. Work that went into other moves
    /// is a sign that the position is harder than it looks. The error is a cost above the limit.
    #[inline]
    pub(super) fn choose(&mut self, temper: &Temper, limit: f32) -> Result<Step, f32> {
        let (mut place, mut least, mut rival) = (0, f32::INFINITY, f32::INFINITY);
        let (mut work, advice) = (0.0, self.state.advice);
        let bias = |it: &Branch| {
            if advice.is_some_and(|advice| advice.cell == it.cell) { LOYALTY } else { 1.0 }
        };
        for (at, branch) in self.branches.iter().enumerate() {
            let mut cost = branch.cost
                / bias(branch)
                / if at == self.state.current { temper.patience } else { 1.0 };
            if branch.crowd > 0 && cost < SHARED_COST {
                cost *= 4.0;
            }
            (rival, work) = (rival.min(least.max(cost)), work + branch.work as f32);
            if cost < least {
                (place, least) = (at, cost);
            }
        }
        let Some(best) = self.branches.get(place).filter(|_| least.is_finite()) else {
            return Err(f32::INFINITY);
        };
        let waste = temper.waste * (work - best.work as f32).max(0.0);
        let cost = (best.cost + waste).max(advice.map_or(0.0, |advice| advice.floor));
        if cost > limit {
            return Err(cost);
        }
        self.state.current = place;
        Ok(Step {
            place,
            limit: (limit - waste).min(rival * bias(best) * temper.patience * 1.01).max(best.cost),
        })
    }

    /// The nodes for a look ahead, if one is due before this step.
    #[inline]
    pub(super) fn wants_advice(&self, step: &Step) -> Option<u32> {
        advice::due(self.state.advised, self.work, self.branches[step.place].cost)
            .filter(|_| self.branches.len() > 1)
    }

    /// The other moves are taken to be worse than the advised one.
    pub(super) fn heed(&mut self, advice: Advice) {
        let least = self.branches.iter().map(|it| it.cost).fold(f32::INFINITY, f32::min);
        if self.branches.iter().all(|it| it.cell != advice.cell) {
            self.branches.insert(0, Branch::new(advice.cell, least));
        }
        for branch in &mut self.branches {
            match branch.cell == advice.cell {
                true if branch.cost.is_finite() => branch.cost = branch.cost.min(least),
                _ => branch.cost = branch.cost.max(advice.floor * DOUBT),
            }
        }
        self.state.advice = Some(advice);
    }
}

impl<const W: usize> Node<Defence<W>> {
    /// The dearest reply, which is the likeliest to refute the move. The error is a cost above the limit.
    #[inline]
    pub(super) fn choose(&self, temper: &Temper, limit: f32) -> Result<Step, f32> {
        let (floor, weight) = match self.state {
            Defence::Passing(floor) => (floor, temper.pass),
            Defence::Answering(_) => (0.0, 1.0),
        };
        let sum: f32 = self.branches.iter().map(|branch| branch.cost).sum();
        let cost = (sum * weight).max(floor);
        if cost > limit || cost.is_infinite() {
            return Err(cost);
        }
        let urgency = |place: &usize| {
            let branch = &self.branches[*place];
            (std::cmp::Reverse(branch.crowd), branch.cost.to_bits())
        };
        let place = (0..self.branches.len()).max_by_key(urgency).unwrap_or(0);
        let own = self.branches[place].cost;
        Ok(Step { place, limit: (limit / weight - (sum - own)).max(own) })
    }
}

impl<T> Node<T> {
    /// Notes that a thread is back from a branch, which may have been settled in the meantime.
    #[inline]
    pub(super) fn report(&mut self, cell: u16, cost: f32, work: u32) {
        self.work = self.work.saturating_add(work);
        if let Some(branch) = self.branches.iter_mut().find(|branch| branch.cell == cell) {
            (branch.crowd, branch.work) = (branch.crowd - 1, branch.work.saturating_add(work));
            branch.cost = if branch.cost.is_finite() { cost } else { branch.cost };
        }
    }
}

impl<T> Cached for Shared<T> {
    fn work(&self) -> u32 {
        lock(self).work
    }

    fn bytes(&self) -> usize {
        NODE_BYTES + lock(self).branches.capacity() * size_of::<Branch>()
    }
}

pub(super) const NODE_BYTES: usize = 300;
