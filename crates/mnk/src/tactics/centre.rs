//! Nearness to the centre, which decides among moves that are otherwise equal.

use crate::{Cell, Game, Rules};

/// Four times the squared distance of a cell from the centre.
pub(crate) fn remoteness(rules: Rules, row: usize, col: usize) -> usize {
    (2 * row + 1).abs_diff(rules.rows()).pow(2) + (2 * col + 1).abs_diff(rules.cols()).pow(2)
}

/// The legal move nearest to the centre.
pub(crate) fn most_central(game: &Game) -> Option<Cell> {
    let key = |&cell: &Cell| (remoteness(game.rules(), cell.row(), cell.col()), cell);
    game.legal_moves().iter().copied().min_by_key(key)
}
