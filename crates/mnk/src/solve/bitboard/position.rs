//! The stones on a board.

use super::bits::{Bit, Bits};
use crate::Player;

/// Enough for 32x32.
pub(crate) const MOST_WORDS: usize = 17;

/// Each player's stones.
pub(crate) type Stones<const W: usize> = [Bits<W>; 2];

/// Cells and stones on a board of any size.
pub(crate) type AnyBits = Bits<MOST_WORDS>;
pub(crate) type AnyStones = Stones<MOST_WORDS>;

/// The stones with one more.
#[inline(always)]
pub(crate) fn with<const W: usize>(stones: &Stones<W>, player: Player, cell: Bit) -> Stones<W> {
    let mut stones = *stones;
    stones[player.index()] |= Bits::only(cell);
    stones
}

/// The same stones in sets of another size.
#[inline]
pub(crate) fn resized<const FROM: usize, const TO: usize>(stones: &Stones<FROM>) -> Stones<TO> {
    [stones[0].resized(), stones[1].resized()]
}

/// A position on a board of any size.
#[derive(Clone)]
pub(crate) struct Position {
    pub(crate) stones: AnyStones,
    pub(crate) to_move: Player,
    pub(crate) empty_cells: usize,
}

impl Position {
    pub(super) fn empty(area: usize, to_move: Player) -> Position {
        Position { stones: [Bits::NONE; 2], to_move, empty_cells: area }
    }

    pub(super) fn place(&mut self, player: Player, cell: Bit) {
        debug_assert!(self.stones.iter().all(|side| !side.has(cell)), "the cell is taken");
        self.stones[player.index()].insert(cell);
        self.empty_cells -= 1;
    }

    pub(crate) fn play(&mut self, cell: Bit) {
        self.place(self.to_move, cell);
        self.to_move = self.to_move.opponent();
    }
}
