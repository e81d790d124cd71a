//! A zone: how the opponent's stones may differ from those of a position, with the hero's win intact.

use super::windows::Windows;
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

    /// Keeps the opponent two stones short in each window that the hero has not entered. One that is
    /// nearly full must be closed by its ends; false if it is not.
    pub(super) fn bar_wins(&mut self, windows: &Windows, hero: Player) -> bool {
        let (other, k) = (hero.opponent(), windows.rules.k() as u8);
        let counts = windows.counts[hero.index()].iter().zip(&windows.counts[other.index()]);
        for (slack, (&own, &opposing)) in self.slack.iter_mut().zip(counts) {
            let is_bound = own == 0 && opposing + 2 <= k;
            *slack = if is_bound { k - 2 - opposing } else { UNBOUNDED }.min(*slack);
        }
        windows.nearly_full(other).all(|window| {
            self.fix(windows.all[window].ends.iter().copied());
            !windows.is_open(window, other)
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
    pub(super) fn moved(&self, base: &Board, windows: &Windows, hero: Player) -> Option<Zone> {
        let mut zone = self.clone();
        for (cell, (&was, &is)) in base.cells().iter().zip(windows.board.cells()).enumerate() {
            let is_allowed = was == is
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
