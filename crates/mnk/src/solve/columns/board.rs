//! The bit search behind one interface, so that all above it is written once, in terms of a `Game`.

use super::{
    frame::{Frame, Position},
    search::{Search, Shared},
    table::Key,
    word::{Wide, Word},
};
use crate::{Cell, Game, Rules, solve::meter::Meter, tactics::remoteness};

/// What is plain about a position in which the game goes on.
pub(super) struct Glance {
    /// The same for positions that differ only by a mirror, or in stones that no longer matter.
    pub(super) key: Key,
    /// The moves that win at once.
    pub(super) wins: Vec<Cell>,
    /// The moves after which the other player cannot win at once, the most central first.
    pub(super) safe: Vec<Cell>,
    /// The cells on which the other player threatens to win at once.
    pub(super) blocks: Vec<Cell>,
    /// The most that the mover scores against follow-up play, and the threats at which that stops.
    pub(super) follow_up: (i32, Vec<Cell>),
}

pub(super) trait Board: Sync {
    /// One thread's [search](super::search).
    fn test<'a>(
        &self,
        game: &Game,
        target: i32,
        shared: &'a Shared<'a>,
        meter: Meter<'a>,
    ) -> Option<i32>;

    fn glance(&self, game: &Game) -> Glance;

    /// The key under which the table has the position.
    fn key(&self, game: &Game, mirrored_above: i32) -> Key;
}

pub(super) fn for_game(rules: Rules) -> Box<dyn Board> {
    let (rows, cols, k) = (rules.rows() as u32, rules.cols() as u32, rules.k());
    // Four in a row shifts by three columns at once.
    match ((rows + 1) * cols, k == 4 && rows < 20) {
        (..=64, true) => Box::new(Frame::<u64, 4>::new(rows, cols, k)),
        (..=64, false) => Box::new(Frame::<u64, 0>::new(rows, cols, k)),
        (..=128, true) => Box::new(Frame::<u128, 4>::new(rows, cols, k)),
        (..=128, false) => Box::new(Frame::<u128, 0>::new(rows, cols, k)),
        _ => Box::new(Frame::<Wide, 0>::new(rows, cols, k)),
    }
}

impl<B: Word, const K: usize> Frame<B, K> {
    fn position_of(&self, game: &Game) -> Position<B> {
        let mut sides = [B::ZERO; 2];
        for (cell, stone) in game.board().iter().filter_map(|(cell, stone)| Some((cell, stone?))) {
            let side = &mut sides[usize::from(stone != game.to_move())];
            *side = *side
                | B::bit(cell.col() as u32 * (self.rows + 1) + self.rows - 1 - cell.row() as u32);
        }
        self.position(sides[0], sides[1])
    }

    fn cells_of(&self, set: B) -> Vec<Cell> {
        let cell = |bit: B| {
            Cell::new(
                (self.rows - 1 - bit.first() % (self.rows + 1)) as u8,
                self.column_of(bit) as u8,
            )
        };
        set.each().map(cell).collect()
    }
}

impl<B: Word, const K: usize> Board for Frame<B, K> {
    fn test<'a>(
        &self,
        game: &Game,
        target: i32,
        shared: &'a Shared<'a>,
        meter: Meter<'a>,
    ) -> Option<i32> {
        Search::new(*self, shared, meter).run(self.position_of(game), target)
    }

    fn glance(&self, game: &Game) -> Glance {
        let position = self.position_of(game);
        let (playable, mut safe) =
            (self.playable(&position), self.cells_of(self.safe_moves(&position)));
        safe.sort_by_key(|cell| remoteness(game.rules(), 0, cell.col()));
        Glance {
            key: Frame::key(self, self.essence(&position), true).0,
            wins: self.cells_of(position.own_threats & playable),
            safe,
            blocks: self.cells_of(position.other_threats & playable),
            follow_up: (self.follow_up(&position), self.cells_of(self.stops(&position))),
        }
    }

    fn key(&self, game: &Game, mirrored_above: i32) -> Key {
        let essence = self.essence(&self.position_of(game));
        Frame::key(self, essence, game.moves_left() as i32 > mirrored_above).0
    }
}
