//! Verdicts for many boards at once.

mod scan;

use crate::{Board, Error, ErrorCode, Game, Player, Rule, Rules, Status};
use scan::Scanner;

/// The verdict on one board of a batch. It is one byte, with the value given here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Outcome {
    /// Nobody has won, and a cell is empty.
    Pending = 0,
    /// Player 1 has won.
    OneWins = 1,
    /// Player 2 has won.
    TwoWins = 2,
    /// The board is full, and nobody has won.
    Draw = 3,
    /// Both players hold a line, or a cell is not 0, 1 or 2.
    Invalid = 4,
}

impl From<Status> for Outcome {
    fn from(status: Status) -> Outcome {
        match status {
            Status::Pending => Outcome::Pending,
            Status::Win(Player::One) => Outcome::OneWins,
            Status::Win(Player::Two) => Outcome::TwoWins,
            Status::Draw => Outcome::Draw,
        }
    }
}

/// Judges boards that lie end to end in `cells`, each row-major with 0, 1 or 2 in a cell.
///
/// It uses the widest vector instructions that the processor has. With the `threads` feature, a
/// large batch is spread over the current [rayon](https://docs.rs/rayon) thread pool.
///
/// ```
/// use mnk::{Rules, batch::{self, Outcome}};
///
/// let cells = [
///     1, 1, 1, 0, 2, 0, 2, 0, 0,
///     1, 2, 0, 0, 0, 0, 0, 0, 0,
/// ];
/// assert_eq!(batch::judge(Rules::TICTACTOE, &cells)?, [Outcome::OneWins, Outcome::Pending]);
/// # Ok::<(), mnk::Error>(())
/// ```
pub fn judge(rules: Rules, cells: &[u8]) -> Result<Vec<Outcome>, Error> {
    let area = rules.area();
    if !cells.len().is_multiple_of(area) {
        let message = format!("{} cells are not a whole number of boards of {area}", cells.len());
        return Err(Error::new(ErrorCode::BadGame, message));
    }
    let scanner = Scanner::new(rules, cells.len() / area);
    let mut outcomes = vec![Outcome::Pending; cells.len() / area];
    let judge_part = |(cells, outcomes): (&[u8], &mut [Outcome])| {
        scanner.scan(cells, outcomes);
        if rules.rule() != Rule::Free {
            review(rules, cells, outcomes);
        }
    };

    #[cfg(feature = "threads")]
    if cells.len() > 2 * TASK_BYTES {
        use rayon::prelude::*;
        let boards = TASK_BYTES / area;
        cells.par_chunks(boards * area).zip(outcomes.par_chunks_mut(boards)).for_each(judge_part);
        return Ok(outcomes);
    }
    judge_part((cells, &mut outcomes));
    Ok(outcomes)
}

/// The share of a batch that one thread takes at a time.
#[cfg(feature = "threads")]
const TASK_BYTES: usize = 1 << 19;

/// The scan knows only the free rule. No rule ends a game without K in a row, so the referee has to
/// look again only at the boards that hold such a run.
fn review(rules: Rules, cells: &[u8], outcomes: &mut [Outcome]) {
    for (cells, outcome) in cells.chunks(rules.area()).zip(outcomes) {
        if !matches!(outcome, Outcome::Pending | Outcome::Draw) {
            *outcome = Board::from_cells(rules.rows(), rules.cols(), cells)
                .and_then(|board| Game::from_board(rules, &board, None))
                .map_or(Outcome::Invalid, |game| game.status().into());
        }
    }
}
