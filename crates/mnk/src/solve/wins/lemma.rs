//! A proved win, with the other positions in which it holds.
//!
//! In those positions each of its [pairs](super::pairs) is empty or split, and the attacker's other stones are the
//! same. Of the defender's other stones, the *extra* ones are in the
//! other position alone, and the *missing* ones in the lemma's alone. The lemma holds there if no fixed cell of its
//! [zone](super::zone) differs, and the extra stones exceed no window's slack. Then:
//!
//! - each of the attacker's moves is still possible, and each threat is still one, since their cells are fixed;
//! - no reply wins in between, since the slack keeps the defender two stones short in every window;
//! - a reply on the cell of a missing stone only restores the lemma's own position, as if after a pass, so
//!   the answer to the pass serves.

use std::sync::Arc;

use super::{pairs::Pairs, strategy::Strategy, zone::Zone};
use crate::{
    proof::parts::{Answer, Replies},
    solve::{
        aim::Aim,
        bitboard::{Bits, Grid, Stones},
    },
};

/// A strategy with its zone, which takes more room and is kept only while it may be of use.
pub(super) struct Lemma<const W: usize> {
    /// The strategy's position.
    stones: Stones<W>,
    /// The zone's [cells](Zone::cells), and those of the pairs.
    zone_cells: Bits<W>,
    paired: Bits<W>,
    pub(super) pairs: Pairs,
    pub(super) aim: Aim,
    pub(super) strategy: Arc<Strategy>,
    zone: Zone<W>,
}

/// How the defender's stones in another position differ from a lemma's.
struct Difference<const W: usize> {
    extra: Bits<W>,
    missing: Bits<W>,
}

/// How the attacker, who is to move, wins.
pub(super) type Winning<const W: usize> = Answer<Arc<Lemma<W>>>;

/// How the attacker wins after a pass, and after each reply in the zone of that answer.
pub(super) type Refutations<const W: usize> = Replies<Arc<Lemma<W>>>;

/// The same answer, with its lemma's strategy in place of the lemma.
pub(super) fn strategy_of<const W: usize>(answer: &Winning<W>) -> Answer<Arc<Strategy>> {
    answer.renamed(|cell| cell, |lemma| Arc::clone(&lemma.strategy))
}

pub(super) fn strategies_of<const W: usize>(replies: &Refutations<W>) -> Replies<Arc<Strategy>> {
    replies.renamed(|cell| cell, |lemma| Arc::clone(&lemma.strategy))
}

impl<const W: usize> Lemma<W> {
    pub(super) fn new(
        grid: &Grid<W>,
        stones: &Stones<W>,
        zone: Zone<W>,
        strategy: Strategy,
    ) -> Self {
        Lemma {
            stones: *stones,
            zone_cells: zone.cells(grid),
            paired: strategy.pairs.cells(),
            pairs: strategy.pairs,
            aim: strategy.aim,
            strategy: Arc::new(strategy),
            zone,
        }
    }

    /// `None` if the lemma can hold neither there nor after a reply.
    #[inline]
    fn difference(&self, stones: &Stones<W>) -> Option<Difference<W>> {
        let attacker = self.aim.attacker.index();
        let defending = stones[1 - attacker] - self.paired;
        let extra = defending - self.stones[1 - attacker];
        let may_hold = !(extra & self.zone_cells).any()
            && stones[attacker] - self.paired == self.stones[attacker]
            && self.pairs.are_empty_or_split(stones);
        may_hold.then(|| Difference { extra, missing: self.stones[1 - attacker] - defending })
    }

    /// The zone in another position, if the lemma holds there.
    #[inline]
    pub(super) fn zone_in(&self, grid: &Grid<W>, stones: &Stones<W>) -> Option<Zone<W>> {
        let Difference { extra, missing } = self.difference(stones)?;
        if (missing & self.zone.fixed).any() {
            return None;
        }
        let attacking = stones[self.aim.attacker.index()];
        let mut zone =
            if extra.any() { self.zone.after(grid, attacking, extra)? } else { self.zone };
        for block in (attacking & self.paired).iter() {
            zone.free(grid.through(block));
        }
        Some(zone)
    }

    /// Those of the defender's `replies` in another position after which the lemma holds.
    #[inline]
    pub(super) fn replies_answered(
        &self,
        grid: &Grid<W>,
        stones: &Stones<W>,
        replies: Bits<W>,
    ) -> Bits<W> {
        let Some(Difference { extra, missing }) = self.difference(stones) else {
            return Bits::NONE;
        };
        // A reply on the cell of a missing stone is no extra stone. If that cell is fixed, the lemma holds
        // only after this reply.
        let needed = missing & self.zone.fixed;
        let candidates = match needed.count() {
            0 => replies - (self.zone_cells - missing),
            1 => replies & needed,
            _ => Bits::NONE,
        };
        if !candidates.any() || !extra.any() {
            return candidates;
        }
        // The extra stones have used up some slack, so the zone has more cells.
        match self.zone.after(grid, stones[self.aim.attacker.index()], extra) {
            Some(zone) => candidates - (zone.cells(grid) - missing),
            None => Bits::NONE,
        }
    }

    /// Where it holds, the defender has no stone on the first of these cells, and one on each of the second.
    pub(super) fn barred_and_needed(&self) -> [Bits<W>; 2] {
        let defending = self.stones[self.aim.defender().index()];
        [self.zone_cells - defending - self.paired, self.zone.fixed & defending]
    }
}
