//! What a solve returns.

use std::time::Duration;

use super::Halt;
use crate::{Cell, Player};

/// The result of a position under perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// This player can force a win.
    Win(Player),
    /// Neither can.
    Draw,
    /// A limit was reached first.
    Unknown,
}

impl Value {
    /// The player who can force a win, if one is known to.
    pub const fn winner(self) -> Option<Player> {
        match self {
            Value::Win(player) => Some(player),
            Value::Draw | Value::Unknown => None,
        }
    }

    /// `win`, `draw` or `unknown`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Value::Win(_) => "win",
            Value::Draw => "draw",
            Value::Unknown => "unknown",
        }
    }

    /// The value, given whether each player is known to win or known not to.
    pub(super) fn of(wins: [Option<bool>; 2]) -> Value {
        match wins {
            [Some(true), _] => Value::Win(Player::One),
            [_, Some(true)] => Value::Win(Player::Two),
            [Some(false), Some(false)] => Value::Draw,
            _ => Value::Unknown,
        }
    }
}

/// The value of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveValue {
    /// The move.
    pub cell: Cell,
    /// The value of the position after it.
    pub value: Value,
    /// The length of best play, this move included, if that was asked for and found.
    pub plies: Option<usize>,
}

/// All that a solve found. It serialises as the JSON of `mnk solve`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The position's value.
    pub value: Value,
    /// The players who are proved unable to force a win. An unknown value can have one.
    pub cannot_win: Vec<Player>,
    /// A move that keeps the value, if the value is known and the game is not over.
    pub best: Option<Cell>,
    /// For a win, one way in which the game goes on to its end. A limit can cut it short.
    pub line: Vec<Cell>,
    /// The number of moves left when the winner hurries and the loser holds out, if that was
    /// asked for and found. A drawn game fills the board.
    pub plies: Option<usize>,
    /// Every legal move in row-major order, if that was asked for.
    pub moves: Option<Vec<MoveValue>>,
    /// A proof of the value for [`verify`](crate::verify::verify), if that was asked for and found.
    pub proof: Option<Vec<u8>>,
    /// Why something that was asked for is missing.
    pub halt: Option<Halt>,
    /// How many positions were visited.
    pub nodes: u64,
    /// How long it took.
    pub elapsed: Duration,
}

/// How far a solve has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// How many positions have been visited.
    pub nodes: u64,
    /// How long it has taken.
    pub elapsed: Duration,
}

#[cfg(feature = "serde")]
mod json {
    use serde::{Serialize, Serializer, ser::SerializeMap};

    use super::{MoveValue, Solution};

    impl Serialize for MoveValue {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut map = serializer.serialize_map(None)?;
            map.serialize_entry("move", &self.cell)?;
            map.serialize_entry("status", self.value.as_str())?;
            map.serialize_entry("winner", &self.value.winner())?;
            self.plies.map(|plies| map.serialize_entry("plies", &plies)).transpose()?;
            map.end()
        }
    }

    impl Serialize for Solution {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut map = serializer.serialize_map(None)?;
            map.serialize_entry("status", self.value.as_str())?;
            map.serialize_entry("winner", &self.value.winner())?;
            map.serialize_entry("cannot_win", &self.cannot_win)?;
            map.serialize_entry("best", &self.best)?;
            map.serialize_entry("line", &self.line)?;
            self.plies.map(|plies| map.serialize_entry("plies", &plies)).transpose()?;
            self.moves.as_ref().map(|moves| map.serialize_entry("moves", moves)).transpose()?;
            self.halt.map(|halt| map.serialize_entry("halt", halt.as_str())).transpose()?;
            map.serialize_entry("nodes", &self.nodes)?;
            map.serialize_entry("seconds", &self.elapsed.as_secs_f64())?;
            map.end()
        }
    }
}
