//! Steps for boards that the caller keeps, laid out as for [`batch::judge`].

use crate::{
    Board, Error, Game, Player, Rules,
    batch::{self, Outcome},
};

/// Plays an action on each board. A mover is 1, 2, or 0 where the counts decide. The error has the first board
/// that cannot take its action.
pub fn step(
    rules: Rules,
    cells: &[u8],
    actions: &[i64],
    movers: &[u8],
) -> Result<(Vec<u8>, Vec<Outcome>), (usize, Error)> {
    let judge = |cells: &[u8]| batch::judge(rules, cells).map_err(|error| (0, error));
    let (before, mut after, mut refereed) = (judge(cells)?, cells.to_vec(), Vec::new());
    let boards = after.chunks_exact_mut(rules.area()).zip(actions).zip(movers).zip(before);
    for (index, (((board, &action), &mover), outcome)) in boards.enumerate() {
        let balance =
            || board.iter().map(|&it| i32::from(it == 1) - i32::from(it == 2)).sum::<i32>();
        let mover = Player::from_number(mover)
            .unwrap_or_else(|| Player::One.after(usize::from(balance() > 0)));
        match rules.cell_of(board, action) {
            Some(cell) if outcome == Outcome::Pending && !rules.rule().has_fouls(mover) => {
                board[cell] = mover.number();
            }
            // Only the referee can tell a foul, or name a fault.
            _ => {
                let game = played(rules, board, action, mover).map_err(|error| (index, error))?;
                board.copy_from_slice(game.board().cells());
                refereed.push((index, game.status().into()));
            }
        }
    }
    let mut outcomes = judge(&after)?;
    refereed.into_iter().for_each(|(index, outcome)| outcomes[index] = outcome);
    Ok((after, outcomes))
}

fn played(rules: Rules, cells: &[u8], action: i64, mover: Player) -> Result<Game, Error> {
    let board = Board::from_cells(rules.rows(), rules.cols(), cells)?;
    let mut game = Game::from_board(rules, &board, Some(mover))?;
    game.play(rules.move_of(action))?;
    Ok(game)
}
