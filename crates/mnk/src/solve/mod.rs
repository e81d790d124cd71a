//! Who wins with perfect play: exact values, best moves and proofs.
//!
//! ```
//! use mnk::{Game, Player, solve::{self, Options, Value}};
//!
//! let game = Game::new("3,4,3".parse()?);
//! let solution = solve::solve(&game, &Options::new().shortest(true).proof(true))?;
//! assert_eq!((solution.value, solution.plies), (Value::Win(Player::One), Some(7)));
//!
//! let claim = mnk::verify::verify(&solution.proof.unwrap()).unwrap();
//! assert_eq!(claim.winner, Some(Player::One));
//! # Ok::<(), mnk::Error>(())
//! ```

// From the top: `job` runs a solve, a `case` shares its time between two searches, and the `prover`
// runs those. One is in `wins/`. The other is the exact `search`, for which `analysis` settles or
// narrows one position with the help of the rest. Gravity has a solver of its own, in `columns/`.
mod analysis;
mod bits;
mod case;
mod certify;
mod columns;
mod fouls;
mod fours;
mod fours_on_field;
mod goal;
mod grid;
mod guess;
mod job;
mod lengths;
mod meter;
mod options;
mod pairing;
mod parts;
mod position;
mod prover;
mod question;
mod search;
mod solution;
mod table;
#[cfg(test)]
mod tests;
mod watch;
mod weights;
mod whole_game;
mod windows;
pub(crate) mod wins;

pub use options::{By, Options};
#[doc(hidden)]
pub use parts::Parts;
pub use solution::{MoveValue, Solution, Value};
pub(crate) use whole_game::{Advance, Facts};

pub use crate::search::{Halt, Progress};
use crate::{Error, ErrorCode, Game, Rules, proof::format::LONGEST_SIDE, search::Clock};
use goal::Shortcuts;

/// Each size takes long to compile, and much room in a download.
const HAS_ALL_SIZES: bool = !cfg!(any(debug_assertions, target_family = "wasm"));

/// A module's `run`, for bit sets that are large enough.
macro_rules! sized {
    ($module:ident, $rules:expr) => {
        match words($rules)? {
            1 => $module::run::<1>,
            2 => $module::run::<{ if HAS_ALL_SIZES { 2 } else { 4 } }>,
            3..=4 => $module::run::<4>,
            5..=7 => $module::run::<{ if HAS_ALL_SIZES { 7 } else { 17 } }>,
            _ => $module::run::<17>,
        }
    };
}

/// Solves a position. The only error is a board with a side above 32; at a limit, the solution
/// holds what was proved until then.
pub fn solve(game: &Game, options: &Options) -> Result<Solution, Error> {
    solve_with_progress(game, options, |_| {})
}

/// Like [`solve`], and calls `progress` on this thread about twenty times a second.
pub fn solve_with_progress(
    game: &Game,
    options: &Options,
    mut progress: impl FnMut(Progress),
) -> Result<Solution, Error> {
    solve_by(game, options, Shortcuts::sound_for(game.rules().rule()), None, &mut progress)
}

/// The same, with work that is kept and taken in.
#[doc(hidden)]
pub fn solve_in_parts(
    game: &Game,
    options: &Options,
    parts: &mut Parts<'_>,
    progress: &mut dyn FnMut(Progress),
) -> Result<Solution, Error> {
    solve_by(game, options, Shortcuts::sound_for(game.rules().rule()), Some(parts), progress)
}

fn solve_by(
    game: &Game,
    options: &Options,
    shortcuts: Shortcuts,
    parts: Option<&mut Parts<'_>>,
    progress: &mut dyn FnMut(Progress),
) -> Result<Solution, Error> {
    let run = sized!(job, game.rules());
    match parts {
        _ if !game.rules().has_gravity() => Ok(run(game, options, shortcuts, parts, progress)),
        None => Ok(columns::run(game, options, progress)),
        Some(_) => Err(Error::new(
            ErrorCode::BadGame,
            "a solve under gravity has no parts to keep or to share",
        )),
    }
}

/// Lets `work` prove what it wants about the positions of a game, within the limits of the clock.
pub(crate) fn solve_positions(
    game: &Game,
    clock: &Clock<'_>,
    work: &mut dyn FnMut(Advance<'_>),
) -> Result<(), Error> {
    let run = sized!(whole_game, game.rules());
    (if game.rules().has_gravity() { columns::positions } else { run })(game, clock, work);
    Ok(())
}

/// How many words a bit set needs for this game.
fn words(rules: Rules) -> Result<usize, Error> {
    if rules.rows().max(rules.cols()) > LONGEST_SIDE {
        let message = format!(
            "the solver takes boards up to {LONGEST_SIDE}x{LONGEST_SIDE}, and the game is {rules}"
        );
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    Ok(grid::size(rules).div_ceil(64))
}
