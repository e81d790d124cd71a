//! Where a stone may be put, and the numbers of those choices. Batches, environments and bindings ask here,
//! and never look for an empty cell themselves.

use super::{Cell, Move, Rules};

impl Rules {
    /// For each of a board's row-major `cells`: whether it can be played while the game goes on.
    #[doc(hidden)]
    #[inline(always)]
    pub fn playable(self, cells: &[u8]) -> impl Iterator<Item = bool> {
        let (falls, cols) = (self.has_gravity(), self.cols());
        let rests = move |index: usize| !falls || cells.get(index + cols) != Some(&0);
        cells.iter().enumerate().map(move |(index, &cell)| (cell == 0) & rests(index))
    }

    /// How many actions an agent has: a column under gravity, and otherwise a cell.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn actions(self) -> usize {
        if self.has_gravity() { self.cols() } else { self.area() }
    }

    /// For each action: whether it can be played while the game goes on. A column can if its top is empty.
    #[doc(hidden)]
    #[inline(always)]
    pub fn open_actions(self, cells: &[u8]) -> impl Iterator<Item = bool> {
        cells[..self.actions()].iter().map(|&cell| cell == 0)
    }

    /// The action that plays a cell.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn action_of(self, cell: Cell) -> usize {
        if self.has_gravity() { cell.col() } else { cell.row() * self.cols() + cell.col() }
    }

    /// The row-major cell that an action fills, if it can be played while the game goes on.
    #[cfg(feature = "unstable-env")]
    #[inline(always)]
    pub(crate) fn cell_of(self, cells: &[u8], action: i64) -> Option<usize> {
        let top =
            usize::try_from(action).ok().filter(|&it| it < self.actions() && cells[it] == 0)?;
        let falls = if self.has_gravity() { self.rows() - 1 } else { 0 };
        let stones = (1..=falls).map(|row| usize::from(cells[top + row * self.cols()] != 0));
        Some(top + (falls - stones.sum::<usize>()) * self.cols())
    }

    /// The move that an action stands for. One that is out of range is off the board.
    #[doc(hidden)]
    #[inline(always)]
    pub fn move_of(self, action: i64) -> Move {
        let cols = self.cols() as i64;
        match self.has_gravity() {
            true => Move::in_column(action),
            false => Move::new(action.div_euclid(cols), action.rem_euclid(cols)),
        }
    }
}
