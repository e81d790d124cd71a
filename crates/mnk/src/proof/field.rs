//! A game that is played through the referee, with its windows.

use super::windows::{Window, Windows};
use crate::{Game, Move, MoveError, Player};

pub(super) struct Field {
    game: Game,
    pub(super) windows: Windows,
}

impl Field {
    pub(super) fn new(game: &Game) -> Field {
        let mut windows = Windows::new(game.rules());
        windows.copy(game.board());
        Field { game: game.clone(), windows }
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// The referee decides whether the move is legal, and whether it ends the game.
    pub(super) fn play(&mut self, cell: usize) -> Result<(), MoveError> {
        let cols = self.game.rules().cols();
        self.play_move((cell / cols, cell % cols).into())
    }

    pub(super) fn play_move(&mut self, mv: Move) -> Result<(), MoveError> {
        let mover = self.game.to_move();
        self.game.play(mv)?;
        let cell = self.game.history()[self.game.history().len() - 1];
        self.windows.set(self.windows.number(cell), Some(mover));
        Ok(())
    }

    pub(super) fn undo(&mut self) {
        if let Some(cell) = self.game.undo() {
            self.windows.set(self.windows.number(cell), None);
        }
    }

    /// Whether a window is open, and `player` has the turns left to fill it.
    fn is_live(&self, window: usize, player: Player) -> bool {
        let turns =
            (self.game.legal_moves().len() + usize::from(player == self.game.to_move())) / 2;
        self.windows.is_open(window, player) && self.windows.need(window, player) <= turns
    }

    /// Each with the number of stones that it needs.
    pub(super) fn live_windows(&self, player: Player) -> impl Iterator<Item = (&Window, usize)> {
        let live = (0..self.windows.all.len()).filter(move |&window| self.is_live(window, player));
        live.map(move |window| (&self.windows.all[window], self.windows.need(window, player)))
    }

    /// The windows through a cell that are live for either player.
    pub(super) fn live_through(&self, cell: usize) -> impl Iterator<Item = &Window> {
        let is_live = |&&window: &&usize| {
            self.is_live(window, Player::One) || self.is_live(window, Player::Two)
        };
        self.windows.through[cell].iter().filter(is_live).map(|&window| &self.windows.all[window])
    }

    /// Whether no cell can ever be forbidden to `player`. Every foul lies in two or more windows
    /// that the opponent has not entered.
    pub(super) fn is_free_of_fouls(&self, player: Player) -> bool {
        let unentered = (0..self.windows.all.len())
            .filter(|&window| !self.windows.is_entered_by(window, player.opponent()));
        !self.game.rules().rule().has_fouls(player) || unentered.count() < 2
    }
}
