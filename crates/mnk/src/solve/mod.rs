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

// From the top: `job` runs a solve, `values` turns it into yes-or-no goals, `prover` and `search`
// answer those, and `analysis` settles or narrows one position with the help of the rest.
mod analysis;
mod bits;
mod certify;
mod fouls;
mod fours;
mod fours_on_field;
mod goal;
mod grid;
mod guess;
mod job;
mod options;
mod pairing;
mod position;
mod prover;
mod question;
mod search;
mod solution;
mod table;
#[cfg(test)]
mod tests;
mod values;
mod weights;

pub use options::Options;
pub use solution::{MoveValue, Solution, Value};

pub use crate::search::{Halt, Progress};
use crate::{Error, ErrorCode, Game, proof::format::LONGEST_SIDE};
use goal::Shortcuts;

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
    solve_by(game, options, Shortcuts::sound_for(game.rules().rule()), &mut progress)
}

fn solve_by(
    game: &Game,
    options: &Options,
    shortcuts: Shortcuts,
    progress: &mut dyn FnMut(Progress),
) -> Result<Solution, Error> {
    let rules = game.rules();
    if rules.rows().max(rules.cols()) > LONGEST_SIDE {
        let message = format!(
            "the solver takes boards up to {LONGEST_SIDE}x{LONGEST_SIDE}, and the game is {rules}"
        );
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    let run = match grid::size(rules).div_ceil(64) {
        1 => job::run::<1>,
        2 => job::run::<2>,
        3..=4 => job::run::<4>,
        5..=7 => job::run::<7>,
        _ => job::run::<17>,
    };
    Ok(run(game, options, shortcuts, progress))
}
