//! The relevance zone of a win: where defending stones may come and go without spoiling it.
//!
//! A zone has *fixed* cells, which must stay as they are, and a *slack* for each window: how many extra
//! defending stones it may gain before the defender could make a threat there that the win has not answered.
//! `docs/dev/proofs.md` has the argument.
//!
//! The checker derives each zone again, in `proof/zone.rs`. A zone here may be stricter than that one, and
//! never laxer: no window has a slack above three.

use multiversion::multiversion;

use crate::solve::bitboard::{Bits, Grid, Windows};

#[derive(Clone, Copy)]
pub(super) struct Zone<const W: usize> {
    pub(super) fixed: Bits<W>,
    /// The windows whose slack is at most 0, at most 1, and at most 2.
    slack_at_most: [Windows<W>; 3],
}

impl<const W: usize> Zone<W> {
    #[inline]
    pub(super) fn fixing(fixed: Bits<W>) -> Self {
        Zone { fixed, slack_at_most: [Windows::NONE; 3] }
    }

    /// The cells on which one more defending stone might matter.
    #[inline]
    pub(super) fn cells(&self, grid: &Grid<W>) -> Bits<W> {
        self.fixed | grid.spread(&self.slack_at_most[0])
    }

    /// Makes it allow only what the other allows too.
    #[inline]
    pub(super) fn meet(&mut self, other: &Self) {
        self.fixed |= other.fixed;
        for (own, other) in self.slack_at_most.iter_mut().zip(&other.slack_at_most) {
            *own = own.or(*other);
        }
    }

    /// Keeps the defender, who is to move, two `gaps` short in each window that is not `covered`. One that has
    /// fewer is no threat only because its ends close it, by an overline or under caro. So it is fixed with its
    /// ends, and those cells are returned.
    #[inline]
    pub(super) fn bar_wins(
        &mut self,
        grid: &Grid<W>,
        attacking: Bits<W>,
        gaps: Bits<W>,
        covered: &Windows<W>,
    ) -> Bits<W> {
        bar_wins(self, grid, attacking, gaps, covered)
    }

    /// Lets these windows gain any stones.
    #[inline]
    pub(super) fn free(&mut self, windows: Windows<W>) {
        self.slack_at_most = self.slack_at_most.map(|bound| bound.without(windows));
    }

    /// The zone that is left after the `extra` defending stones, unless they overfill a window.
    #[inline]
    pub(super) fn after(&self, grid: &Grid<W>, attacking: Bits<W>, extra: Bits<W>) -> Option<Self> {
        after(self, grid, attacking, extra)
    }

    /// The zone that is left after one defending stone on any of the `cells`, which are outside it.
    #[inline]
    pub(super) fn after_one_of(&self, grid: &Grid<W>, attacking: Bits<W>, cells: Bits<W>) -> Self {
        after_one_of(self, grid, attacking, cells)
    }
}

// These three are functions of their own so that each is compiled once more with vector instructions. A
// window that holds an attacking stone is of no use to the defender, so they leave those out.

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn bar_wins<const W: usize>(
    zone: &mut Zone<W>,
    grid: &Grid<W>,
    attacking: Bits<W>,
    gaps: Bits<W>,
    covered: &Windows<W>,
) -> Bits<W> {
    let gaps = grid.tally::<5>(grid.cells - attacking, gaps);
    let bound = gaps.all.without(*covered);
    // A window must keep two gaps, so one with n gaps has a slack of n - 2.
    for (slack, windows) in zone.slack_at_most.iter_mut().enumerate() {
        *windows = windows.or(bound.without(gaps.more_than[slack + 2]));
    }
    let mut closed = Bits::NONE;
    grid.each(bound.without(gaps.more_than[1]), |window| closed |= grid.with_ends(window));
    zone.fixed |= closed;
    closed
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn after<const W: usize>(
    zone: &Zone<W>,
    grid: &Grid<W>,
    attacking: Bits<W>,
    extra: Bits<W>,
) -> Option<Zone<W>> {
    let [slack_0, slack_1, slack_2] = zone.slack_at_most;
    // The windows that gain at least one stone, two, three and four.
    let [gain_1, gain_2, gain_3, gain_4] = grid.tally(grid.cells - attacking, extra).more_than;
    let overfull = gain_1.and(slack_0).or(gain_2.and(slack_1)).or(gain_3.and(slack_2)).or(gain_4);
    if overfull.any() {
        return None;
    }
    // Each window's slack falls by what it gains.
    let slack_at_most = [
        slack_0.or(gain_1.and(slack_1)).or(gain_2.and(slack_2)).or(gain_3),
        slack_1.or(gain_1.and(slack_2)).or(gain_2),
        slack_2.or(gain_1),
    ];
    Some(Zone { fixed: zone.fixed, slack_at_most })
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn after_one_of<const W: usize>(
    zone: &Zone<W>,
    grid: &Grid<W>,
    attacking: Bits<W>,
    cells: Bits<W>,
) -> Zone<W> {
    let [slack_0, slack_1, slack_2] = zone.slack_at_most;
    let [may_gain] = grid.tally(grid.cells - attacking, cells).more_than;
    let slack_at_most = [
        slack_0.or(may_gain.and(slack_1)),
        slack_1.or(may_gain.and(slack_2)),
        slack_2.or(may_gain),
    ];
    Zone { fixed: zone.fixed, slack_at_most }
}
