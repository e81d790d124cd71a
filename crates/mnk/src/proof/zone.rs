//! A zone: how the opponent's stones may differ from those of a position, with the hero's win intact.

use super::{
    pairs::{self, Pair, Pairs},
    windows::Windows,
};
use crate::{Board, Player};

/// The slack of a window that may gain any number of stones.
pub(super) const UNBOUNDED: u8 = u8::MAX;

#[derive(Clone)]
pub(super) struct Zone {
    /// For each cell: whether it must stay as it is.
    pub(super) fixed: Vec<bool>,
    /// For each window: how many opposing stones it may gain.
    pub(super) slack: Vec<u8>,
}

impl Zone {
    /// The zone that allows everything.
    pub(super) fn new(windows: &Windows) -> Zone {
        Zone { fixed: vec![false; windows.rules.area()], slack: vec![UNBOUNDED; windows.all.len()] }
    }

    pub(super) fn fix(&mut self, cells: impl IntoIterator<Item = usize>) {
        cells.into_iter().for_each(|cell| self.fixed[cell] = true);
    }

    /// Allows only what the other allows too.
    pub(super) fn meet(&mut self, other: &Zone) {
        self.fixed.iter_mut().zip(&other.fixed).for_each(|(own, other)| *own |= other);
        self.slack.iter_mut().zip(&other.slack).for_each(|(own, &other)| *own = other.min(*own));
    }

    /// Keeps the opponent two stones short in each window that the hero has not entered, and that holds
    /// no whole pair. One that is nearly full must be closed by its ends; false if it is not.
    pub(super) fn bar_wins(&mut self, windows: &Windows, pairs: &Pairs, hero: Player) -> bool {
        let (other, k) = (hero.opponent(), windows.rules.k() as u8);
        let counts = windows.counts[hero.index()].iter().zip(&windows.counts[other.index()]);
        let slacks = self.slack.iter_mut().zip(&pairs.covers);
        for ((slack, &is_covered), (&own, &opposing)) in slacks.zip(counts) {
            let is_bound = (own == 0) & !is_covered & (opposing + 2 <= k);
            *slack = if is_bound { k - 2 - opposing } else { UNBOUNDED }.min(*slack);
        }
        windows.nearly_full(other).filter(|&window| !pairs.covers[window]).all(|window| {
            let ends = &windows.all[window].ends;
            self.fix(ends.iter().copied());
            !windows.is_open(window, other) && !pairs.has_any_of(ends)
        })
    }

    /// Takes one from a window's slack; false if it has none.
    fn spend(&mut self, window: usize) -> bool {
        let slack = self.slack[window];
        self.slack[window] = slack.saturating_sub(u8::from(slack != UNBOUNDED));
        slack > 0
    }

    /// Makes room for one opposing stone on any of the cells that are `wanted`. The error is a cell
    /// for which there is none.
    pub(super) fn allow_any(&mut self, windows: &Windows, wanted: &[bool]) -> Result<(), usize> {
        if let Some(cell) = (0..wanted.len()).find(|&cell| wanted[cell] && self.fixed[cell]) {
            return Err(cell);
        }
        for (number, window) in windows.all.iter().enumerate() {
            match window.cells.iter().find(|&&cell| wanted[cell]) {
                Some(&cell) if !self.spend(number) => return Err(cell),
                _ => {}
            }
        }
        Ok(())
    }

    /// What is left of this zone of the position `base` in the present one; `None` unless it allows that.
    /// The caller has compared the cells of the base's pairs.
    pub(super) fn moved(
        &self,
        (base, base_pairs): (&Board, &[Pair]),
        windows: &Windows,
        hero: Player,
    ) -> Option<Zone> {
        let mut zone = self.clone();
        let present = windows.board.cells();
        for cell in pairs::cells(base_pairs).filter(|&cell| present[cell] == hero.number()) {
            windows.through[cell].iter().for_each(|&window| zone.slack[window] = UNBOUNDED);
        }
        for (cell, (&was, &is)) in base.cells().iter().zip(present).enumerate() {
            let is_allowed = was == is
                || pairs::cells(base_pairs).any(|paired| paired == cell)
                || !self.fixed[cell]
                    && ![was, is].contains(&hero.number())
                    && (is == 0 || windows.through[cell].iter().all(|&window| zone.spend(window)));
            if !is_allowed {
                return None;
            }
        }
        Some(zone)
    }
}

/// The hero, moving first, wins by this move.
pub(super) struct Lemma {
    /// The cells of the pairs are empty on it, and fixed in the zone.
    pub(super) board: Board,
    pub(super) pairs: Vec<Pair>,
    pub(super) cell: usize,
    pub(super) zone: Zone,
}

impl Lemma {
    /// Its zone in the present position, which has these pairs; `None` unless it holds there.
    pub(super) fn zone_in(&self, windows: &Windows, pairs: &[Pair], hero: Player) -> Option<Zone> {
        let is_empty_or_split = |pair: &Pair| {
            matches!(
                pair.map(|cell| windows.board.cells()[usize::from(cell)]),
                [0, 0] | [1, 2] | [2, 1]
            )
        };
        let keeps_all = pairs.iter().all(|pair| self.pairs.contains(pair));
        let adds_soundly = self.pairs.iter().all(|it| pairs.contains(it) || is_empty_or_split(it));
        (keeps_all && adds_soundly)
            .then(|| self.zone.moved((&self.board, &self.pairs), windows, hero))?
    }
}
