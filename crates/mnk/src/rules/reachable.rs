//! Whether some game leads to a board.

use std::fmt;

use super::{Board, Player, Rules, gravity, lines::long_runs};

/// Why legal play from an empty board, player 1 first, cannot give a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unreachable {
    /// Player 1 has neither as many stones as player 2 nor one more.
    #[non_exhaustive]
    Counts {
        /// Player 1's stones.
        one: usize,
        /// Player 2's stones.
        two: usize,
    },
    /// The counts show a move after the one that ended the game.
    PlayAfterEnd,
    /// No single stone completes all of the lines, so the game would have ended sooner.
    NoLastMove,
    /// Under gravity, the stones cannot have been dropped in turn.
    NoOrder,
}

impl fmt::Display for Unreachable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Unreachable::Counts { one, two } => {
                write!(f, "X has {one} and O has {two}, but X must have as many marks or one more")
            }
            Unreachable::PlayAfterEnd => f.write_str("play went on after the win"),
            Unreachable::NoLastMove => f.write_str("no single last move completes the lines"),
            Unreachable::NoOrder => f.write_str("no order of turns stacks the stones so"),
        }
    }
}

/// The error is why no game does. Otherwise, whether the question was settled.
pub(crate) fn reach(rules: Rules, board: &Board) -> Result<bool, Unreachable> {
    let (one, two) = (board.count(Player::One), board.count(Player::Two));
    if one != two && one != two + 1 {
        return Err(Unreachable::Counts { one, two });
    }
    let mut endings = long_runs(rules, board);
    endings.retain(|run| run.wins(rules, board) || rules.rule().has_fouls(run.player));
    let last_mover = board.turn_by_count().opponent();
    if endings.iter().any(|run| run.player != last_mover) {
        return Err(Unreachable::PlayAfterEnd);
    }
    let completes_all = |cell| endings.iter().all(|run| run.completed_by(cell, rules));
    let explained = endings.first().is_none_or(|run| run.cells().any(completes_all));
    if !explained {
        return Err(Unreachable::NoLastMove);
    }
    match if rules.has_gravity() { gravity::has_order(board, completes_all) } else { Some(true) } {
        Some(false) => Err(Unreachable::NoOrder),
        found => Ok(found.is_some()),
    }
}
