//! What is asked of a collection.

use crate::{Game, Player, rules::Images};

/// A position, and which games count. A game reaches the position in any order of moves and in any mirror image,
/// if it has the same [rules](crate::Rules).
#[derive(Clone, Debug)]
pub struct Question {
    pub(super) game: Game,
    /// As [`compared_name`] gives it.
    pub(super) player: Option<String>,
    side: Option<Player>,
    pub(super) is_shifted: bool,
}

impl Question {
    /// Asks about the position at which a game stands.
    pub fn new(game: &Game) -> Question {
        Question { game: game.clone(), player: None, side: None, is_shifted: false }
    }

    /// Counts only the games of the player with this name, in any case of letters.
    #[must_use]
    pub fn player<'a>(self, name: impl Into<Option<&'a str>>) -> Question {
        Question { player: name.into().map(compared_name), ..self }
    }

    /// Counts only the games in which that [player](Question::player) had this colour.
    #[must_use]
    pub fn side(self, side: impl Into<Option<Player>>) -> Question {
        Question { side: side.into(), ..self }
    }

    /// Also counts a game in which the same stones lie elsewhere on the board.
    #[must_use]
    pub fn shift(self, shift: bool) -> Question {
        Question { is_shifted: shift, ..self }
    }

    pub(super) fn images(&self) -> Images {
        Images::of(&self.game, self.is_shifted)
    }

    pub(super) fn key(&self) -> u128 {
        self.images().least(self.game.to_move()).0
    }

    /// The colour from which a game is seen, if it counts. `is_theirs` tells whether the player had a colour.
    pub(super) fn view(&self, is_theirs: impl Fn(Player) -> bool) -> Option<Player> {
        if self.player.is_none() {
            return Some(Player::One);
        }
        let is_wanted = |&side: &Player| self.side.is_none_or(|wanted| wanted == side);
        [Player::One, Player::Two].into_iter().filter(is_wanted).find(|&side| is_theirs(side))
    }
}

/// A name as it is compared.
pub(super) fn compared_name(name: &str) -> String {
    name.trim().to_lowercase()
}
