//! The three classic calls.

use mnk::{Rules, classic};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyList, PyString, PyTuple},
};

use crate::{
    convert::{self, integer, size},
    errors::{Raised, Result},
    game::Game,
};

/// "A", "B", "Draw" or "Pending" for a 3x3 move list in which A opens.
#[pyfunction]
pub(crate) fn tictactoe(moves: &Bound<'_, PyAny>) -> Result<&'static str> {
    convert::play_all(moves, Rules::TICTACTOE, classic::tictactoe)
}

/// The winner of an N x N board of 0, 1 and 2, flat or nested, with N in a row: 1, 2, or 0 for a
/// draw or an unfinished game. `n`, if it is given, must be N.
#[pyfunction]
#[pyo3(signature = (board, n=None))]
pub(crate) fn get_winner(board: &Bound<'_, PyAny>, n: Option<&Bound<'_, PyAny>>) -> Result<u8> {
    let mut values = convert::items(board, 256 * 256, "a board")?;
    let is_row = |item: &Bound<'_, PyAny>| item.len().is_ok() && !item.is_instance_of::<PyString>();
    if values.first().is_some_and(is_row) && values.len() <= 256 {
        let rows = values
            .iter()
            .map(|row| convert::items(row, 257, "a row"))
            .collect::<Result<Vec<_>>>()?;
        if rows.iter().any(|row| row.len() != rows.len()) {
            return Err(Raised::new("bad-game", "the board is not square"));
        }
        values = rows.concat();
    }
    if let Some(n) = n.map(size).transpose()?.filter(|n| n.checked_mul(*n) != Some(values.len())) {
        return Err(Raised::new("bad-game", format!("{} cells are not {n}x{n}", values.len())));
    }
    let cell = |(index, value): (usize, &Bound<'_, PyAny>)| {
        integer(value).ok().and_then(|number| u8::try_from(number).ok()).ok_or_else(|| {
            Raised::new(
                "syntax",
                format!("cell {index} holds {}, not 0, 1 or 2", convert::shown(value)),
            )
        })
    };
    Ok(classic::get_winner(&values.iter().enumerate().map(cell).collect::<Result<Vec<_>>>()?)?)
}

/// A game on m rows and n columns with k in a row, played one numbered move at a time. Either
/// player may open; after that they alternate. One number stands for all three.
#[pyclass(module = "mnk", eq, subclass)]
#[derive(PartialEq)]
pub(crate) struct TicTacToe(classic::TicTacToe);

#[pymethods]
impl TicTacToe {
    #[new]
    #[pyo3(signature = (m=None, n=None, k=None))]
    fn new(
        m: Option<&Bound<'_, PyAny>>,
        n: Option<&Bound<'_, PyAny>>,
        k: Option<&Bound<'_, PyAny>>,
    ) -> Result<TicTacToe> {
        let (m, n, k) = match (m, n, k) {
            (Some(m), Some(n), Some(k)) => (m, n, k),
            (Some(n), None, None) | (None, Some(n), None) => (n, n, n),
            _ => return Err(PyTypeError::new_err("TicTacToe takes n, or m, n and k").into()),
        };
        Ok(TicTacToe(classic::TicTacToe::new(size(m)?, size(n)?, size(k)?)?))
    }

    /// Plays for player 1 or 2, and tells whether that move wins. An illegal move raises an error
    /// and changes nothing.
    #[pyo3(name = "move")]
    fn play(
        &mut self,
        row: &Bound<'_, PyAny>,
        col: &Bound<'_, PyAny>,
        player: &Bound<'_, PyAny>,
    ) -> Result<bool> {
        match self.0.r#move(integer(row)?, integer(col)?, convert::player(player)?.number()) {
            Ok(wins) => Ok(wins),
            Err(error) => Err(convert::about_move(
                error,
                &*PyList::new(row.py(), [row, col])?,
                self.0.game().rules(),
            )),
        }
    }

    /// 1 or 2 once that player has won, else 0.
    fn get_winner(&self) -> u8 {
        self.0.get_winner()
    }

    /// The same as `get_winner`.
    #[pyo3(name = "getWinner")]
    fn get_winner_in_camel_case(&self) -> u8 {
        self.0.get_winner()
    }

    /// A copy of the game so far.
    #[getter]
    fn game(&self) -> Game {
        self.0.game().clone().into()
    }

    fn __repr__(&self) -> String {
        let (game, rules) = (self.0.game(), self.0.game().rules());
        format!(
            "<TicTacToe({}, {}, {}) after {} moves: {}>",
            rules.rows(),
            rules.cols(),
            rules.k(),
            game.history().len(),
            game.status().as_str()
        )
    }

    fn __str__(&self) -> String {
        self.0.game().to_string()
    }

    /// The state is a `Game`, whose own pickle has the version.
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let rules = this.borrow().0.game().rules();
        (this.get_type(), (rules.rows(), rules.cols(), rules.k()), this.borrow().game())
            .into_pyobject(this.py())
    }

    fn __setstate__(&mut self, state: PyRef<'_, Game>) -> Result<()> {
        let (game, rules) = (&state.game, state.game.rules());
        let mut restored = classic::TicTacToe::new(rules.rows(), rules.cols(), rules.k())?;
        for &cell in game.history() {
            restored.r#move(
                cell.row(),
                cell.col(),
                game.board().get(cell).map_or(0, mnk::Player::number),
            )?;
        }
        self.0 = restored;
        Ok(())
    }
}
