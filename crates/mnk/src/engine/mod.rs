//! What to play next: an opponent for any board and rule.
//!
//! ```
//! use mnk::{Cell, Game, Limits, Rules, engine::Engine};
//!
//! let mut game = Game::new(Rules::TICTACTOE);
//! game.play((0, 0))?;
//! let choice = Engine::new().best(&game, &Limits::new().nodes(100_000))?;
//! assert_eq!(choice.best, Cell::new(1, 1)); // the only move that does not lose
//! # Ok::<(), mnk::Error>(())
//! ```

// `player` asks `perfect`, and so the solver. Where that cannot tell, `deepen` drives `alpha_beta`.
pub(crate) mod alpha_beta;
mod candidates;
mod choice;
pub(crate) mod deepen;
pub(crate) mod knobs;
mod level;
mod order;
mod perfect;
mod plain_moves;
mod player;
pub(crate) mod table;

pub use choice::{Candidate, Choice};
pub use level::Level;
pub use player::Engine;
