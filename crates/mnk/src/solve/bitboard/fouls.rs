//! All that the search knows about forbidden moves. The referee decides; this only spares it the
//! moves that are plainly allowed.

use std::{array::from_fn, sync::LazyLock};

use super::{
    bits::{Bit, Bits},
    grid::Grid,
    position::Stones,
};
use crate::{
    MoveError, Player,
    rules::{self, Effect},
};

/// By the black stones among the five cells each way, as bits.
static EFFECTS: LazyLock<[Effect; 1024]> =
    LazyLock::new(|| from_fn(|black| Effect::among(from_fn(|place| black >> place & 1 == 1))));

impl<const W: usize> Grid<W> {
    #[inline(always)]
    pub(crate) fn has_fouls(&self, player: Player) -> bool {
        self.rules().rule().has_fouls(player)
    }

    /// How many of these stones are near a cell, in each direction.
    #[inline]
    fn company(&self, stones: Bits<W>, index: Bit) -> [usize; 4] {
        self.reach(index).map(|line| (line & stones).count())
    }

    #[inline(always)]
    pub(crate) fn is_forbidden(
        &self,
        stones: &Stones<W>,
        player: Player,
        index: Bit,
    ) -> Result<bool, MoveError> {
        if self.has_fouls(player) { self.is_foul(stones, index) } else { Ok(false) }
    }

    /// Whether enough of the `black` stones are near a cell for any of them to make it a foul.
    #[inline]
    pub(crate) fn has_company(&self, black: Bits<W>, index: Bit) -> bool {
        let company = self.company(black - Bits::only(index), index);
        let may_be_long = company.iter().any(|&count| count >= 4);
        let may_be_double = company.iter().filter(|&&count| count >= 2).count() >= 2;
        may_be_long || may_be_double
    }

    #[inline]
    fn is_plainly_allowed(&self, stones: &Stones<W>, index: Bit) -> bool {
        let black = stones[Player::One.index()];
        let effect = |line: &[u16; 10]| {
            let add = |bits: usize, &cell: &u16| bits << 1 | usize::from(black.has(cell.into()));
            EFFECTS[line.iter().fold(0, add)]
        };
        !self.has_company(black, index)
            || Effect::is_plainly_allowed(self.lines[index].each_ref().map(effect))
    }

    fn is_foul(&self, stones: &Stones<W>, index: Bit) -> Result<bool, MoveError> {
        if self.is_plainly_allowed(stones, index) {
            return Ok(false);
        }
        Ok(rules::foul(&self.board(stones), self.layout.cell(index))?.is_some())
    }

    /// Whether a black stone on the empty cell is a foul, and the cells that decide that.
    pub(crate) fn foul_and_grounds(
        &self,
        stones: &Stones<W>,
        index: Bit,
    ) -> Result<(bool, Bits<W>), MoveError> {
        if self.is_plainly_allowed(stones, index) {
            return Ok((false, Bits::NONE));
        }
        let (foul, grounds) =
            rules::foul_and_grounds(&self.board(stones), self.layout.cell(index))?;
        Ok((foul.is_some(), grounds.into_iter().map(|cell| self.layout.bit(cell)).collect()))
    }

    /// Those of the `moves` that are no fouls.
    pub(crate) fn allowed(
        &self,
        stones: &Stones<W>,
        player: Player,
        moves: Bits<W>,
    ) -> Result<Bits<W>, MoveError> {
        if !self.has_fouls(player) {
            return Ok(moves);
        }
        let mut allowed = moves;
        for index in moves.iter() {
            if self.is_foul(stones, index)? {
                allowed.toggle(index);
            }
        }
        Ok(allowed)
    }

    /// Whether a four that is allowed now might become a foul through an opposing stone elsewhere.
    /// That takes two threes beside the four.
    pub(crate) fn may_turn_foul(&self, stones: &Stones<W>, player: Player, index: Bit) -> bool {
        if !self.has_fouls(player) {
            return false;
        }
        let company = self.company(stones[player.index()], index);
        company.iter().filter(|&&count| count >= 2).count() >= 3
    }

    /// Whether `player` may play any cell for the rest of the game. Every foul lies in two or more
    /// windows that the opponent has not entered.
    #[inline(always)]
    pub(crate) fn is_free_of_fouls(&self, stones: &Stones<W>, player: Player) -> bool {
        !self.has_fouls(player) || {
            let mut unentered = [Bits::NONE; 2];
            unentered[player.opponent().index()] = stones[player.opponent().index()];
            self.scan(&unentered, player).open.count() < 2
        }
    }
}
