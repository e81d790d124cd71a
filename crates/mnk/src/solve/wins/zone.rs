//! Where opposing stones may come and go without spoiling a win.
//!
//! The checker derives each zone again, in `proof/zone.rs`. A zone here may be stricter than that
//! one, and never laxer: it counts a window's slack only up to three.

use multiversion::multiversion;

use crate::{
    Player, rules,
    solve::{
        bits::{Bit, Bits},
        fours::with,
        grid::{Grid, Stones},
        windows::Windows,
    },
};

#[derive(Clone, Copy)]
pub(super) struct Zone<const W: usize> {
    /// The cells that must stay as they are.
    pub(super) fixed: Bits<W>,
    /// The windows that may gain no opposing stone, at most one, and at most two.
    tight: [Windows<W>; 3],
}

impl<const W: usize> Zone<W> {
    #[inline(always)]
    pub(super) fn fixing(fixed: Bits<W>) -> Self {
        Zone { fixed, tight: [Windows::NONE; 3] }
    }

    #[inline(always)]
    pub(super) fn merge(&mut self, other: &Self) {
        self.fixed |= other.fixed;
        (0..3).for_each(|slack| self.tight[slack] = self.tight[slack].or(other.tight[slack]));
    }

    /// Keeps the opponent, who is to move, from winning at once.
    #[inline(always)]
    pub(super) fn bar_wins(&mut self, grid: &Grid<W>, stones: &Stones<W>, hero: Player) {
        let (live, gaps) = grid.tally::<5>(grid.cells - stones[hero.index()], grid.empty(stones));
        (0..3).for_each(|slack| {
            self.tight[slack] = self.tight[slack].or(live.without(gaps[slack + 2]));
        });
        // Only their ends keep these from being threats.
        grid.each(live.without(gaps[1]), |window| self.fixed |= grid.with_ends(window));
    }

    /// Keeps the referee's verdict on a stone of `player` as it is.
    #[inline(always)]
    pub(super) fn keep_verdict(
        &mut self,
        grid: &Grid<W>,
        stones: &Stones<W>,
        player: Player,
        cell: Bit,
    ) {
        if grid.has_fouls(player) {
            self.fixed |= match rules::foul_and_grounds(&grid.board(stones), grid.cell(cell)) {
                Ok((_, grounds)) => grounds.into_iter().map(|cell| grid.index(cell)).collect(),
                Err(_) => grid.cells,
            };
        }
    }

    /// The zone that is left after the `extra` opposing stones, unless they overfill a window.
    #[inline(always)]
    pub(super) fn after(&self, grid: &Grid<W>, hero: Bits<W>, extra: Bits<W>) -> Option<Self> {
        let ([none, one, two], (_, got)) = (self.tight, grid.tally::<4>(grid.cells - hero, extra));
        let is_overfull = got[0].and(none).or(got[1].and(one)).or(got[2].and(two)).or(got[3]).any();
        let tight = [
            none.or(got[0].and(one)).or(got[1].and(two)).or(got[2]),
            one.or(got[0].and(two)).or(got[1]),
            two.or(got[0]),
        ];
        (!is_overfull).then_some(Zone { fixed: self.fixed, tight })
    }

    /// The zone that is left after one opposing stone on any of the `cells`, which are outside it.
    #[inline(always)]
    pub(super) fn after_any(&self, grid: &Grid<W>, hero: Bits<W>, cells: Bits<W>) -> Self {
        let ([none, one, two], (_, [got])) = (self.tight, grid.tally(grid.cells - hero, cells));
        Zone {
            fixed: self.fixed,
            tight: [none.or(got.and(one)), one.or(got.and(two)), two.or(got)],
        }
    }

    /// The cells on which one more opposing stone might matter.
    #[inline(always)]
    pub(super) fn cells(&self, grid: &Grid<W>) -> Bits<W> {
        self.fixed | grid.spread(self.tight[0])
    }
}

/// The zone of a `line` of fours that wins for the hero, who is to move.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn of_fours<const W: usize>(
    grid: &Grid<W>,
    stones: &Stones<W>,
    hero: Player,
    line: &[u16],
) -> Zone<W> {
    let (mut zone, mut stones, other) = (Zone::fixing(Bits::NONE), *stones, hero.opponent());
    let fix_threats = |zone: &mut Zone<W>, stones: &Stones<W>| {
        let threats = grid.scan(stones, hero).need[0];
        if grid.rules.rule().ends_block() {
            grid.each(threats, |window| zone.fixed |= grid.with_ends(window));
        }
        let cells = grid.union(threats) & grid.empty(stones);
        zone.fixed |= cells;
        cells
    };
    if line.is_empty() {
        fix_threats(&mut zone, &stones);
    }
    for four in line.iter().copied().map(Bit::from) {
        zone.fixed |= Bits::only(four);
        zone.keep_verdict(grid, &stones, hero, four);
        stones = with(&stones, hero, four);
        zone.bar_wins(grid, &stones, hero);
        let cells = fix_threats(&mut zone, &stones);
        if let Some(block) = grid.saving_replies(&stones, hero, cells).first() {
            if grid.is_forbidden(&stones, other, block) == Ok(true) {
                zone.keep_verdict(grid, &stones, other, block);
            }
            stones = with(&stones, other, block);
        }
    }
    zone
}
