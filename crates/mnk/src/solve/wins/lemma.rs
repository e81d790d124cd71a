//! A win that has been proved, and the other positions in which it holds.

use std::sync::Arc;

use multiversion::multiversion;

use super::{
    aim::Aim,
    zone::{self, Zone},
};
use crate::{
    Player,
    proof::parts::{Answer, Replies},
    solve::{
        bits::{Bit, Bits},
        fours::with,
        grid::{Grid, Stones},
    },
};

/// The hero's move in one position, and the answers to all replies. It is all that a proof needs.
pub(in crate::solve) struct Plan<const W: usize> {
    pub(super) stones: Stones<W>,
    pub(super) cell: Bit,
    pub(super) replies: Replies<Arc<Plan<W>>>,
    /// The narrowest aim that it meets.
    pub(super) aim: Aim,
    /// How many nodes it has, counting a plan each time that another names it.
    pub(super) size: f32,
    /// How many nodes it took to find.
    pub(super) work: u32,
    /// Lets the plans that are alive be counted.
    pub(super) _token: Arc<()>,
}

/// A plan with its zone, which takes more room and is kept only while it may be of use.
pub(in crate::solve) struct Lemma<const W: usize> {
    pub(super) zone: Zone<W>,
    /// The zone's [cells](Zone::cells), which settle most questions quickly.
    pub(super) cells: Bits<W>,
    /// The opponent's stones in the plan's position.
    pub(super) opposing: Bits<W>,
    pub(super) aim: Aim,
    pub(super) plan: Arc<Plan<W>>,
}

pub(super) type Proved<const W: usize> = Answer<Arc<Lemma<W>>>;

impl<const W: usize> Lemma<W> {
    /// The opposing stones that a position has besides the plan's, unless the zone plainly forbids
    /// them; and those that it lacks.
    #[inline(always)]
    fn compare(&self, opposing: Bits<W>) -> Option<(Bits<W>, Bits<W>)> {
        let extra = opposing - self.opposing;
        (!(extra & self.cells).any()).then_some((extra, self.opposing - opposing))
    }

    /// The zone in a position that has the same stones of the hero, if the lemma holds there.
    #[inline(always)]
    pub(super) fn zone_in(&self, grid: &Grid<W>, stones: &Stones<W>) -> Option<Zone<W>> {
        let [own, opposing] = self.aim.sides(stones);
        match self.compare(opposing)? {
            (_, missing) if (missing & self.zone.fixed).any() => None,
            (extra, _) if extra.any() => zone_after(&self.zone, grid, own, extra),
            _ => Some(self.zone),
        }
    }

    /// Those of the opponent's `replies` after which the lemma holds.
    #[inline(always)]
    pub(super) fn covers(&self, grid: &Grid<W>, stones: &Stones<W>, replies: Bits<W>) -> Bits<W> {
        let [own, opposing] = self.aim.sides(stones);
        let Some((extra, missing)) = self.compare(opposing) else { return Bits::NONE };
        let needed = missing & self.zone.fixed;
        let hopeful = replies
            & match needed.count() {
                0 => grid.cells - (self.cells - missing),
                1 => needed,
                _ => Bits::NONE,
            };
        if !hopeful.any() || !extra.any() {
            return hopeful;
        }
        zone_after(&self.zone, grid, own, extra)
            .map_or(Bits::NONE, |zone| hopeful - (zone.cells(grid) - missing))
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn zone_after<const W: usize>(
    zone: &Zone<W>,
    grid: &Grid<W>,
    own: Bits<W>,
    extra: Bits<W>,
) -> Option<Zone<W>> {
    zone.after(grid, own, extra)
}

/// The zone of an answer, in a position where the hero is to move; `None` if it does not hold there.
#[inline(always)]
pub(super) fn zone_of<const W: usize>(
    grid: &Grid<W>,
    stones: &Stones<W>,
    hero: Player,
    answer: &Proved<W>,
) -> Option<Zone<W>> {
    match answer {
        Answer::Fours(line) => Some(zone::of_fours(grid, stones, hero, line)),
        Answer::Lemma(lemma) => lemma.zone_in(grid, stones),
        Answer::Mirror => Some(Zone::fixing(grid.cells)),
        Answer::Foul | Answer::Cited => None,
    }
}

/// The zone of a move with its replies; `None` unless they answer every reply.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn zone_of_move<const W: usize>(
    grid: &Grid<W>,
    before: &Stones<W>,
    hero: Player,
    cell: Bit,
    replies: &Replies<Arc<Lemma<W>>>,
) -> Option<Zone<W>> {
    let (stones, other) = (with(before, hero, cell), hero.opponent());
    let listed: Bits<W> = replies.listed.iter().map(|&(reply, _)| Bit::from(reply)).collect();
    let (rest, unlisted) =
        (zone_of(grid, &stones, hero, &replies.rest)?, grid.empty(&stones) - listed);
    if (rest.cells(grid) & unlisted).any() {
        return None;
    }
    let mut zone = rest.after_any(grid, stones[hero.index()], unlisted);
    zone.fixed |= Bits::only(cell);
    zone.keep_verdict(grid, before, hero, cell);
    zone.bar_wins(grid, &stones, hero);
    for (reply, answer) in &replies.listed {
        match answer {
            Answer::Foul => zone.keep_verdict(grid, &stones, other, Bit::from(*reply)),
            _ => {
                zone.merge(&zone_of(grid, &with(&stones, other, Bit::from(*reply)), hero, answer)?)
            }
        }
    }
    Some(zone)
}

/// A lemma that answers several replies in a row counts once.
pub(super) fn size_of_replies<const W: usize>(replies: &Replies<Arc<Lemma<W>>>) -> f32 {
    let mut last = None;
    let size = |answer: &Proved<W>| match answer {
        Answer::Lemma(it) if last.replace(Arc::as_ptr(it)) != Some(Arc::as_ptr(it)) => {
            1.0 + it.plan.size
        }
        Answer::Fours(_) => 1.0,
        _ => 0.0,
    };
    replies.answers().map(size).sum()
}
