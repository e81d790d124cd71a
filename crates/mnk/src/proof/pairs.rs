//! The pairs of a lemma: empty cells, two by two, of which the hero takes one when the opponent takes the other.
//!
//! While a lemma is checked, the board holds an opposing stone on each of those cells.

use super::windows::Windows;
use crate::{Board, Player};

/// Two cells, the lower first.
pub(crate) type Pair = [u16; 2];

/// Under renju, each pair triples the questions to the referee.
pub(crate) const MOST_PAIRS: usize = 4;

pub(super) struct Pairs {
    pub(super) list: Vec<Pair>,
    /// For each window: whether it holds a whole pair, so that the opponent cannot fill it.
    pub(super) covers: Vec<bool>,
}

impl Pairs {
    pub(super) fn none(windows: &Windows) -> Pairs {
        Pairs { list: Vec::new(), covers: vec![false; windows.all.len()] }
    }

    /// Puts the opponent's stones on the pairs. The error is a cell that is not empty.
    pub(super) fn mark(
        &mut self,
        list: &[Pair],
        windows: &mut Windows,
        opponent: Player,
    ) -> Result<(), usize> {
        for cell in cells(list) {
            if !windows.is_empty(cell) {
                return Err(cell);
            }
            windows.set(cell, Some(opponent));
        }
        self.list.extend(list);
        self.set_covers(windows, true);
        Ok(())
    }

    pub(super) fn unmark(&mut self, windows: &mut Windows) {
        cells(&self.list).for_each(|cell| windows.set(cell, None));
        self.set_covers(windows, false);
        self.list.clear();
    }

    fn set_covers(&mut self, windows: &Windows, covers: bool) {
        for pair in &self.list {
            let [first, second] = pair.map(|cell| &windows.through[usize::from(cell)]);
            for &window in first.iter().filter(|window| second.contains(window)) {
                self.covers[window] = covers;
            }
        }
    }

    pub(super) fn has_any_of(&self, others: &[usize]) -> bool {
        cells(&self.list).any(|cell| others.contains(&cell))
    }

    /// How many boards the pairs stand for: each is empty, or split in one of two ways.
    pub(super) fn outcomes(&self) -> usize {
        3_usize.pow(self.list.len() as u32)
    }

    /// Makes the board that of the outcome with this number.
    pub(super) fn play_out(&self, mut outcome: usize, windows: &Windows, board: &mut Board) {
        let [one, two] = [Player::One, Player::Two].map(Some);
        for pair in &self.list {
            let stones = [[None, None], [one, two], [two, one]][outcome % 3];
            for (&cell, stone) in pair.iter().zip(stones) {
                board.set(windows.cell(cell.into()), stone);
            }
            outcome /= 3;
        }
    }
}

pub(super) fn cells(list: &[Pair]) -> impl Iterator<Item = usize> {
    list.as_flattened().iter().copied().map(usize::from)
}
