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

// `player` asks a proof if it is `guided` by one, and then `perfect`, and so the solver. Where those
// cannot tell, it looks ahead. A lower `level` looks less far, or only takes a `glance`. `candidates` ranks several
// moves, and `opening` acts under an opening rule.
mod candidates;
mod choice;
mod glance;
mod guided;
mod level;
mod opening;
mod perfect;
mod plain_moves;
mod player;

#[doc(hidden)]
pub use choice::chance_to_win;
pub use choice::{Candidate, Choice};
pub use level::Level;
pub use player::Engine;
pub(crate) use player::FORCED_END;
