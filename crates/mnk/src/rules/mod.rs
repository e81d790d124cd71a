//! The referee: what a game is, which moves are legal, and who has won.

mod board;
mod cell;
mod error;
mod game;
mod gravity;
mod images;
#[cfg(feature = "serde")]
mod json;
mod lines;
mod move_error;
mod opening;
mod playable;
mod player;
mod reachable;
mod renju;
mod runs;
mod spec;
mod status;
mod symmetry;
#[cfg(test)]
mod tests;
mod turn;

pub use board::Board;
pub use cell::{Cell, Move};
pub use error::{Error, ErrorCode};
pub use game::Game;
pub use move_error::MoveError;
pub use opening::{Action, LiveGame, Opening, Seat, Step};
pub use player::Player;
pub use reachable::Unreachable;
pub use renju::Foul;
pub use spec::{Rule, Rules};
pub use status::{Reason, Status};
pub use symmetry::Symmetry;
pub use turn::Turn;

pub(crate) use cell::column_name;
#[cfg(feature = "explore")]
pub(crate) use images::{Images, Offset};
#[cfg(feature = "serde")]
pub(crate) use json::{TURNS_VERSION, check_version};
#[cfg(feature = "formats")]
pub(crate) use opening::Choices;
#[cfg(feature = "formats")]
pub(crate) use reachable::reach;
pub(crate) use renju::{Effect, foul, foul_and_grounds};

/// The four directions of a line as `(row step, column step)`, each going forward in row-major
/// order.
pub(crate) const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
