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

// The `driver` runs a solve, and `whole_game` a review. Both see a position as a `case` of a back end, of
// which there are two:
//
// - `portfolio/` shares the time between the search for wins, in `wins/`, and the exact search, in `dfpn/`.
//   Those work on the sets of bits in `bitboard/`.
// - `gravity/` has a search of its own.
mod aim;
mod bitboard;
mod case;
mod dfpn;
mod driver;
mod gravity;
mod options;
mod parts;
mod portfolio;
mod shortcuts;
mod solution;
mod whole_game;
pub(crate) mod wins;

#[cfg(feature = "unstable-tuning")]
#[doc(hidden)]
pub use gravity::BookMaker;
pub use options::{By, Options};
pub use solution::{MoveValue, Solution, Value};
pub(crate) use whole_game::{Facts, Positions};
#[doc(hidden)]
pub use {
    parts::{PartSizes, Parts},
    portfolio::{Report, Worker},
    shortcuts::Shortcuts,
    wins::OpenPosition,
};

pub use crate::search::{Halt, Progress};
use crate::{
    Error, ErrorCode, Game, Limits, Reason, Rules,
    proof::format::LONGEST_SIDE,
    search::{Clock, Runner},
};
use gravity::Gravity;
use portfolio::Portfolio;

/// Solves a position, in the game without passes. At a limit, the solution holds what was proved until then.
/// The errors are a board with a side above 32, and a proof of a game that passes have ended.
pub fn solve(game: &Game, options: &Options) -> Result<Solution, Error> {
    solve_with_progress(game, options, |_| {})
}

/// Like [`solve`], and calls `progress` on this thread about twenty times a second.
pub fn solve_with_progress(
    game: &Game,
    options: &Options,
    mut progress: impl FnMut(Progress),
) -> Result<Solution, Error> {
    solve_whole(game, options, &mut progress)
}

/// It is not generic, so it is compiled here and not with each caller.
fn solve_whole(
    game: &Game,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Solution, Error> {
    check_question(game, options)?;
    let clock = Clock::new(&options.limits);
    let runner = Runner::new(&clock, progress);
    if game.rules().has_gravity() {
        let gravity = Gravity::for_solve(game, options, &runner);
        let mut root = gravity.case(game, options.aim(game.to_move()));
        return Ok(driver::solve(&mut root, game, options, &clock));
    }
    let portfolio = Portfolio::for_solve(game, options, &runner);
    let solution = driver::solve(&mut portfolio.root(game, options), game, options, &clock);
    portfolio.discard();
    Ok(solution)
}

/// Like [`solve_with_progress`], with work that is kept and taken in.
#[doc(hidden)]
pub fn solve_in_parts(
    game: &Game,
    options: &Options,
    parts: &mut Parts<'_>,
    progress: &mut dyn FnMut(Progress),
) -> Result<Solution, Error> {
    check_parts(game, options)?;
    Ok(portfolio::solve_in_parts(game, options, parts, progress))
}

/// A worker for the proof of a game. The memory of the `limits` holds for all its turns together.
#[doc(hidden)]
pub fn worker(game: &Game, limits: Limits) -> Result<Worker, Error> {
    let options = Options::new().proof(true).limits(limits);
    check_parts(game, &options)?;
    Ok(Worker::new(game, options))
}

/// Lets `work` prove what it wants about the positions of a game, within the limits of the clock.
pub(crate) fn solve_positions(
    game: &Game,
    clock: &Clock<'_>,
    work: &mut dyn FnMut(&mut Positions<'_>),
) -> Result<(), Error> {
    check_size(game.rules())?;
    let mut quiet = |_| {};
    let runner = Runner::new(clock, &mut quiet);
    let start = game.at(0);
    if game.rules().has_gravity() {
        let gravity = Gravity::for_review(&start, &runner);
        whole_game::solve(&|position| Box::new(gravity.case(position, None)), game, work);
    } else {
        let portfolio = Portfolio::for_review(&start, &runner);
        whole_game::solve(&|position| Box::new(portfolio.case(position, None)), game, work);
    }
    Ok(())
}

fn check_parts(game: &Game, options: &Options) -> Result<(), Error> {
    check_question(game, options)?;
    if game.rules().has_gravity() {
        let message = "a solve under gravity cannot be resumed, or shared among machines";
        return Err(Error::new(ErrorCode::BadGame, message));
    }
    Ok(())
}

fn check_question(game: &Game, options: &Options) -> Result<(), Error> {
    if options.proof && game.reason() == Some(Reason::Passes) {
        let error = Error::new(ErrorCode::GameOver, "a draw by two passes has no proof");
        return Err(error.with_hint("`--ply -2` is the position before them"));
    }
    check_size(game.rules())
}

fn check_size(rules: Rules) -> Result<(), Error> {
    if rules.rows().max(rules.cols()) <= LONGEST_SIDE {
        return Ok(());
    }
    let message = format!(
        "the solver takes boards up to {LONGEST_SIDE}x{LONGEST_SIDE}, and the game is {rules}"
    );
    Err(Error::new(ErrorCode::TooLarge, message))
}
