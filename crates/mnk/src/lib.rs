//! The referee, solver and opponent for k-in-a-row games, from tic-tac-toe to Connect Four and gomoku:
//! M rows, N columns, K in a row.
//!
//! ```
//! use mnk::{Game, Player, Rules, Status};
//!
//! let mut game = Game::new(Rules::new(6, 7, 4)?);
//! game.play_all([(5, 0), (4, 0), (5, 1), (4, 1), (5, 2), (4, 2)])?;
//! assert!(game.play((5, 2)).is_err()); // taken, so nothing changes
//! assert_eq!(game.play((5, 3))?, Status::Win(Player::One));
//! # Ok::<(), mnk::Error>(())
//! ```
//!
//! [`Game`] and [`Rules`] are the place to start, and [`LiveGame`] adds the opening rules. The library opens no file and prints nothing.
//!
//! | feature | adds |
//! | --- | --- |
//! | `batch` | [`batch`]: verdicts for millions of boards in one call |
//! | `draw` | [`draw`]: a position as text or SVG |
//! | `explore` | [`explore`]: what was played from a position, in many games |
//! | `formats` | [`record`]: JSON, SGF, PSQ, CSV, pictures and move text |
//! | `review` | [`review`]: where a game went wrong |
//! | `search` | [`solve`]: exact values and proofs; [`engine`]: an opponent |
//! | `serde` | serialisation of games and their parts |
//! | `threads` | several threads for searches and large batches |
//!
//! All are on by default. Without them the crate is the referee, the [`classic`] calls and the proof
//! checker in [`verify`]. Features named `unstable-*` and items that this reference hides serve
//! mnk's own tools, and can change in any release.

// Without a feature, the helpers that only it needs go unused.
#![cfg_attr(not(all(feature = "explore", feature = "review")), allow(dead_code, unused_imports))]

#[cfg(feature = "batch")]
pub mod batch;
#[cfg(feature = "unstable-cases")]
#[doc(hidden)]
pub mod cases;
pub mod classic;
#[cfg(feature = "draw")]
pub mod draw;
#[cfg(feature = "search")]
pub mod engine;
#[cfg(feature = "unstable-env")]
#[doc(hidden)]
pub mod env;
#[cfg(feature = "explore")]
pub mod explore;
#[cfg(feature = "search")]
mod judgement;
#[cfg(feature = "search")]
mod lookahead;
#[cfg(feature = "formats")]
#[doc(hidden)]
pub mod outline;
mod proof;
#[cfg(feature = "formats")]
pub mod record;
#[cfg(feature = "review")]
pub mod review;
mod rules;
#[cfg(feature = "search")]
mod search;
#[cfg(feature = "search")]
pub mod solve;
#[cfg(feature = "search")]
mod tactics;
#[cfg(feature = "unstable-tuning")]
#[doc(hidden)]
pub mod training;

/// Checks proofs. The checker uses the referee and nothing of the solver, so that trusting a value
/// takes reading only `proof/`. `docs/dev/proofs.md` states the format and each lemma.
pub mod verify {
    pub use crate::proof::{Claim, Flaw, Guide, verify, verify_stream};
}

/// The bytes of a proof in parts, for the tests that forge one.
#[doc(hidden)]
pub mod proof_bytes {
    pub use crate::proof::{
        format::{Version, Writer},
        parts::{Answer, Changes, PartReader, PartWriter, Record, Replies, parts_of},
    };
}

pub use rules::{
    Action, Board, Cell, Error, ErrorCode, Foul, Game, LiveGame, Move, MoveError, Opening, Player,
    Reason, Rule, Rules, Seat, Status, Step, Symmetry, Turn, Unreachable,
};
#[cfg(feature = "search")]
pub use search::Limits;

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
