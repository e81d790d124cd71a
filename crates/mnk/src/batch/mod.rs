//! Verdicts for many boards at once.

mod outcome;
mod scan;

use crate::{Board, Error, ErrorCode, Game, Rule, Rules};
pub use outcome::Outcome;
use scan::Scanner;

/// Judges boards that lie end to end in `cells`, each row-major with 0, 1 or 2 in a cell.
///
/// It uses the widest vector instructions that the processor has. With the `threads` feature, a
/// batch above 1 MiB is spread over the current [rayon](https://docs.rs/rayon) thread pool.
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
    let area = whole_boards(rules, cells)?;
    let scanner = Scanner::new(rules, cells.len() / area);
    let mut outcomes = vec![Outcome::Pending; cells.len() / area];
    let judge_part = |(cells, outcomes): (&[u8], &mut [Outcome])| {
        scanner.scan(cells, outcomes);
        match rules.rule() {
            Rule::Free => {}
            Rule::Gravity => refuse_floating(rules, cells, outcomes),
            _ => review(rules, cells, outcomes),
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

/// For each cell of boards laid out as for [`judge`]: whether it can be played.
pub fn legal_moves(rules: Rules, cells: &[u8]) -> Result<Vec<bool>, Error> {
    let (outcomes, mut legal) = (judge(rules, cells)?, Vec::with_capacity(cells.len()));
    for (board, outcome) in cells.chunks(rules.area()).zip(outcomes) {
        legal
            .extend(rules.playable(board).map(|playable| playable & (outcome == Outcome::Pending)));
    }
    Ok(legal)
}

/// The [canonical form](Board::canonical) of each board, laid out as for [`judge`]. Under gravity
/// only the mirror counts.
pub fn canonical(rules: Rules, cells: &[u8]) -> Result<Vec<u8>, Error> {
    let area = whole_boards(rules, cells)?;
    if let Some(at) = cells.iter().position(|&cell| cell > 2) {
        let message = format!("board {} holds something other than 0, 1 and 2", at / area);
        return Err(Error::new(ErrorCode::Syntax, message));
    }
    let orders = rules.cell_orders();
    let mut forms = Vec::with_capacity(cells.len());
    for board in cells.chunks(area) {
        let images = orders.iter().map(|order| order.iter().map(|&index| board[index]));
        forms.extend(images.min_by(|a, b| a.clone().cmp(b.clone())).into_iter().flatten());
    }
    Ok(forms)
}

/// The number of cells in a board.
fn whole_boards(rules: Rules, cells: &[u8]) -> Result<usize, Error> {
    let area = rules.area();
    if cells.len().is_multiple_of(area) {
        return Ok(area);
    }
    let message = format!("{} cells are not a whole number of boards of {area}", cells.len());
    Err(Error::new(ErrorCode::BadGame, message))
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

fn refuse_floating(rules: Rules, cells: &[u8], outcomes: &mut [Outcome]) {
    for (cells, outcome) in cells.chunks_exact(rules.area()).zip(outcomes) {
        let pairs = cells.iter().zip(&cells[rules.cols()..]);
        if pairs.fold(false, |found, (&cell, &below)| found | (cell != 0) & (below == 0)) {
            *outcome = Outcome::Invalid;
        }
    }
}
