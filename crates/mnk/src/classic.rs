//! The three classic tic-tac-toe calls, on top of [`Game`].

use crate::{Board, Error, ErrorCode, Game, Move, Player, Rules, Status};

/// `"A"`, `"B"`, `"Draw"` or `"Pending"` for a 3x3 move list in which A opens.
///
/// ```
/// use mnk::classic::tictactoe;
///
/// assert_eq!(tictactoe([[0, 0], [1, 0], [0, 1], [1, 1], [0, 2]])?, "A");
/// assert_eq!(tictactoe([[0, 0], [1, 1]])?, "Pending");
/// # Ok::<(), mnk::Error>(())
/// ```
pub fn tictactoe(moves: impl IntoIterator<Item: Into<Move>>) -> Result<&'static str, Error> {
    let mut game = Game::new(Rules::TICTACTOE);
    game.play_all(moves)?;
    Ok(match game.status() {
        Status::Win(Player::One) => "A",
        Status::Win(Player::Two) => "B",
        Status::Draw => "Draw",
        Status::Pending => "Pending",
    })
}

/// The winner of a flat N x N board of 0, 1 and 2, with N in a row: 1, 2, or 0 for a draw or an
/// unfinished game. It is an error if both players hold a line.
///
/// ```
/// use mnk::classic::get_winner;
///
/// assert_eq!(get_winner(&[1, 1, 1, 0, 2, 0, 2, 0, 0])?, 1);
/// assert_eq!(get_winner(&[1, 1, 1, 0, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0])?, 0);
/// # Ok::<(), mnk::Error>(())
/// ```
pub fn get_winner(board: &[u8]) -> Result<u8, Error> {
    let n = board.len().isqrt();
    if n * n != board.len() {
        let message = format!("{} cells do not make a square board", board.len());
        return Err(Error::new(ErrorCode::BadGame, message));
    }
    let game = Game::from_board(Rules::new(n, n, n)?, &Board::from_cells(n, n, board)?, None)?;
    Ok(game.winner().map_or(0, Player::number))
}

/// A game on `m` rows and `n` columns with `k` in a row, played one numbered move at a time.
/// Either player may open; after that they alternate.
///
/// ```
/// use mnk::classic::TicTacToe;
///
/// let mut game = TicTacToe::new(2, 3, 2)?;
/// assert!(!game.r#move(0, 2, 1)?);
/// assert!(!game.r#move(1, 0, 2)?);
/// assert!(game.r#move(1, 0, 1).is_err()); // taken
/// assert!(game.r#move(1, 2, 1)?);
/// assert_eq!(game.get_winner(), 1);
/// # Ok::<(), mnk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TicTacToe(Game);

impl TicTacToe {
    /// An empty board.
    pub fn new(m: usize, n: usize, k: usize) -> Result<TicTacToe, Error> {
        Ok(TicTacToe(Game::new(Rules::new(m, n, k)?)))
    }

    /// Plays for `player` (1 or 2), and tells whether that move wins. An illegal move is an error
    /// and changes nothing. (`move` is a keyword, hence the `r#`.)
    pub fn r#move<T: TryInto<i64>>(&mut self, row: T, col: T, player: u8) -> Result<bool, Error> {
        let player = Player::from_number(player).ok_or_else(|| {
            Error::new(ErrorCode::Syntax, format!("{player} is not player 1 or 2"))
        })?;
        let mv = Move::from((row, col)).by(player);
        if self.0.history().is_empty() && player != self.0.to_move() {
            let mut opened = Game::opened_by(self.0.rules(), player);
            opened.play(mv)?;
            self.0 = opened;
        } else {
            self.0.play(mv)?;
        }
        Ok(self.0.winner() == Some(player))
    }

    /// 1 or 2 once that player has won, else 0.
    pub fn get_winner(&self) -> u8 {
        self.0.winner().map_or(0, Player::number)
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.0
    }
}
