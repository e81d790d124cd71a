//! `mnk.Game`.

use mnk::{
    Move, MoveError, Player, Reason, draw,
    record::{Options, Record},
};
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::{
    prelude::*,
    sync::PyOnceLock,
    types::{PyBytes, PyDict, PyList, PyString, PyTuple},
};

use crate::{
    convert::{self, pair},
    errors::{Raised, Result},
};

/// A game in progress or at its end. An illegal move raises an error and changes nothing.
///
/// `game` is (rows, columns, K) or a name such as "gomoku". Play starts from `board` if that is
/// given, and `moves` are played at once.
#[pyclass(module = "mnk")]
pub(crate) struct Game {
    pub(crate) game: mnk::Game,
    /// The legal moves in order, and how many there are. Copying a list that is kept up to date is
    /// several times faster than building one for each move.
    legal: Option<(Py<PyList>, usize)>,
}

impl From<mnk::Game> for Game {
    fn from(game: mnk::Game) -> Game {
        Game { game, legal: None }
    }
}

impl Game {
    /// A new list of the legal moves. The tuples of a small empty board are made only once.
    fn list_legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        static EMPTY_BOARDS: [[PyOnceLock<Py<PyList>>; 21]; 21] =
            [const { [const { PyOnceLock::new() }; 21] }; 21];
        let (rules, count) = (self.game.rules(), self.game.legal_moves().len());
        let build = || {
            let mut cells = self.game.legal_moves().to_vec();
            cells.sort_unstable();
            PyList::new(py, cells.into_iter().map(pair))
        };
        match EMPTY_BOARDS.get(rules.rows()).and_then(|row| row.get(rules.cols())) {
            Some(known) if count == rules.area() => Ok(known
                .get_or_try_init(py, || build().map(Bound::unbind))?
                .bind(py)
                .get_slice(0, count)),
            _ => build(),
        }
    }

    #[inline(always)]
    fn apply(
        &mut self,
        py: Python<'_>,
        mv: Move,
        refuse: impl FnOnce(MoveError) -> Raised,
    ) -> Result<()> {
        let mv = self.game.board().land(mv);
        self.game.play(mv).map_err(refuse)?;
        let (rules, left) = (self.game.rules(), self.game.legal_moves().len());
        // The list is kept only if the move took away itself and nothing else.
        if let Some((list, _)) = self.legal.take_if(|(_, count)| *count != left + 1) {
            list.drop_ref(py);
        } else if let Some((list, count)) = &mut self.legal {
            let before = rules
                .playable(self.game.board().cells())
                .take(mv.row() as usize * rules.cols() + mv.col() as usize);
            list.bind(py).del_item(
                before.fold(0, |place: u16, playable| place + u16::from(playable)).into(),
            )?;
            *count -= 1;
        }
        Ok(())
    }

    fn json(&self) -> String {
        serde_json::json!(self.game).to_string()
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (game=None, *, rule=None, board=None, to_move=None, moves=None))]
    fn new(
        game: Option<&Bound<'_, PyAny>>,
        rule: Option<&str>,
        board: Option<&Bound<'_, PyAny>>,
        to_move: Option<&Bound<'_, PyAny>>,
        moves: Option<&Bound<'_, PyAny>>,
    ) -> Result<Game> {
        if board.is_none() && to_move.is_none() && moves.is_none() {
            return Ok(mnk::Game::new(convert::rules(game, rule)?).into());
        }
        let options =
            Options::new().game(game.map(convert::game).transpose()?).rule(convert::rule(rule)?);
        let [board, text] = [board, moves.filter(|moves| moves.is_instance_of::<PyString>())]
            .map(|part| part.map(convert::text).transpose());
        let record = Record::from_parts(board?.as_deref(), text?.as_deref(), &options)?;
        let record = record.opened_by(to_move.map(convert::player).transpose()?);
        let Some(listed) = moves.filter(|moves| !moves.is_instance_of::<PyString>()) else {
            return Ok(record.replay()?.into());
        };
        convert::play_all(listed, record.rules(), |moves| {
            let named = moves.first().and_then(|mv| mv.player()).filter(|_| to_move.is_none());
            let mut game = record.opened_by(named).replay_to(0)?;
            game.play_all(moves).map(|()| game.into())
        })
    }

    /// Plays a move: `play(row, col)`, `play((row, col))` or `play("h8")`. One number is an action: a
    /// cell's row-major number, or under gravity a column. With `player`, it must be that player's turn.
    /// Under renju a foul is played, and loses.
    ///
    /// For a column, prefer `play_column`: here a number counts from 0, but a digit in text from 1.
    #[pyo3(signature = (cell, col=None, /, *, player=None))]
    fn play(
        &mut self,
        cell: &Bound<'_, PyAny>,
        col: Option<&Bound<'_, PyAny>>,
        player: Option<&Bound<'_, PyAny>>,
    ) -> Result<()> {
        let mv = match col {
            Some(col) => Move::new(convert::integer(cell)?, convert::integer(col)?),
            None if !cell.is_exact_instance_of::<PyTuple>()
                && cell.hasattr("__index__")?
                && cell.len().is_err() =>
            {
                self.game.rules().move_of(convert::integer(cell)?)
            }
            None => convert::one_move(cell, self.game.rules())?,
        };
        let (py, rules) = (cell.py(), self.game.rules());
        let mv = player.map(convert::player).transpose()?.map_or(mv, |player| mv.by(player));
        self.apply(py, mv, |fault| match col.map(|col| PyList::new(py, [cell, col])) {
            Some(Ok(pair)) => convert::about_move(fault, &pair, rules),
            _ => convert::about_move(fault, cell, rules),
        })
    }

    /// Drops a stone into a column, counted from 0 at the left. A game without gravity refuses it.
    #[pyo3(signature = (col, /))]
    fn play_column(&mut self, col: &Bound<'_, PyAny>) -> Result<()> {
        self.game.play_column(convert::integer(col)?)?;
        self.legal = None;
        Ok(())
    }

    /// Gives up the turn. Two passes in a row end the game in a draw. Gravity allows none.
    fn pass_turn(&mut self) -> Result<()> {
        self.game.pass_turn()?;
        self.legal = None;
        Ok(())
    }

    /// Takes back the last turn and returns it, as a cell or "pass"; None at the starting position.
    fn undo_turn<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.legal = None;
        self.game.undo_turn().map(|turn| convert::turn(py, turn)).transpose()
    }

    /// Takes back the last stone, with any passes after it, and returns it; None if no stone was played.
    fn undo(&mut self) -> Option<(usize, usize)> {
        self.legal = None;
        self.game.undo().map(pair)
    }

    /// Takes back every move.
    fn reset(&mut self) {
        self.legal = None;
        self.game.reset();
    }

    /// The cells that can be played, in row-major order; none once the game is over. Under renju they include
    /// the forbidden cells.
    fn legal_moves<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let (list, count) = match &self.legal {
            Some(legal) => legal,
            None => self
                .legal
                .insert((self.list_legal_moves(py)?.unbind(), self.game.legal_moves().len())),
        };
        Ok(list.bind(py).get_slice(0, *count))
    }

    /// The same as actions, in order.
    fn legal_actions(&self) -> Vec<usize> {
        let open = self.game.rules().open_actions(self.game.board().cells());
        open.enumerate().filter(|it| it.1 && !self.is_over()).map(|it| it.0).collect()
    }

    /// How many actions there are: a column each under gravity, and otherwise a cell.
    #[getter]
    fn num_actions(&self) -> usize {
        self.game.rules().actions()
    }

    /// Bytes that are equal for two games of the same rules exactly when the stones, the player to move and
    /// the result are.
    fn key<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        let packed = self
            .game
            .board()
            .cells()
            .chunks(4)
            .map(|four| four.iter().fold(0, |byte, cell| byte << 2 | cell));
        let has_passed_out = u8::from(self.game.reason() == Some(Reason::Passes));
        let state = has_passed_out << 4 | self.to_move() << 2 | self.winner().unwrap_or(0);
        PyBytes::new(py, &packed.chain([state]).collect::<Vec<_>>())
    }

    /// A 128-bit hash of the rules, the stones and the player to move, which is the same for each turned or
    /// mirrored image that the rule leaves unchanged. It can change between releases.
    fn canonical_key(&self) -> u128 {
        self.game.canonical_key()
    }

    /// Each cell on which player 1 would commit a foul, with the foul's name.
    fn forbidden<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        pyo3::types::IntoPyDict::into_py_dict(
            self.game.forbidden().into_iter().map(|(cell, foul)| (pair(cell), foul.as_str())),
            py,
        )
    }

    /// A cell's name on this board, such as "h8".
    #[pyo3(signature = (cell, /))]
    fn cell_name(&self, cell: &Bound<'_, PyAny>) -> Result<String> {
        let (mv, rows) =
            (self.game.board().land(convert::one_move(cell, self.game.rules())?), self.rows());
        let (row, col) = (mv.row(), mv.col());
        if !(0..rows as i64).contains(&row) || !(0..self.cols() as i64).contains(&col) {
            return Err(Raised::new(
                "off-board",
                format!("{} is off the board", convert::shown(cell)),
            ));
        }
        Ok(mnk::Cell::new(row as u8, col as u8).name(rows))
    }

    /// The number of rows, M.
    #[getter]
    fn rows(&self) -> usize {
        self.game.rules().rows()
    }

    /// The number of columns, N.
    #[getter]
    fn cols(&self) -> usize {
        self.game.rules().cols()
    }

    /// The length of a winning run.
    #[getter]
    fn k(&self) -> usize {
        self.game.rules().k()
    }

    /// The rule's name.
    #[getter]
    fn rule(&self) -> &'static str {
        self.game.rules().rule().as_str()
    }

    /// A copy of the board, as rows of 0, 1 and 2.
    #[getter]
    fn board(&self) -> Vec<Vec<u16>> {
        self.game
            .board()
            .cells()
            .chunks(self.cols())
            .map(|row| row.iter().map(|&cell| u16::from(cell)).collect())
            .collect()
    }

    /// Whose turn it is, or would be if the game had not ended: 1 or 2.
    #[getter]
    fn to_move(&self) -> u8 {
        self.game.to_move().number()
    }

    /// "pending", "win" or "draw".
    #[getter]
    fn status(&self) -> &'static str {
        self.game.status().as_str()
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.game.status().is_over()
    }

    /// Whether the game is pending although nobody can win any more.
    #[getter]
    fn is_dead(&self) -> bool {
        self.game.is_dead()
    }

    /// 1, 2 or None.
    #[getter]
    fn winner(&self) -> Option<u8> {
        self.game.winner().map(Player::number)
    }

    /// For a win: "line", or the foul that lost it. For a draw by two passes: "passes".
    #[getter]
    fn reason(&self) -> Option<&'static str> {
        self.game.reason().map(Reason::as_str)
    }

    /// The cells of a winning run, in row-major order.
    #[getter]
    fn winning_line(&self) -> Vec<(usize, usize)> {
        self.game.winning_line().into_iter().map(pair).collect()
    }

    /// Every turn since the starting position: a cell, or "pass".
    #[getter]
    fn turns<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.game.turns().map(|turn| convert::turn(py, turn)).collect()
    }

    /// Which of renju's 26 openings the first three moves make, such as "D4".
    #[getter]
    fn opening_name(&self) -> Option<String> {
        self.game.opening_name()
    }

    /// The stones played since the starting position.
    #[getter]
    fn history(&self) -> Vec<(usize, usize)> {
        self.game.history().iter().copied().map(pair).collect()
    }

    /// A game that goes its own way from here.
    fn copy(&self) -> Game {
        self.game.clone().into()
    }

    /// The position as an SVG image.
    fn svg(&self) -> String {
        draw::svg(&self.game)
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __str__(&self) -> String {
        draw::Text::new(&self.game).to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> Result<String> {
        let (rules, record) = (self.game.rules(), Record::from(&self.game));
        let first = record.replay_to(0)?.to_move();
        let mut text = format!("Game(({}, {}, {})", rules.rows(), rules.cols(), rules.k());
        if rules.rule() != mnk::Rule::Free {
            text += &format!(", rule='{}'", rules.rule());
        }
        if let Some(board) = record.board() {
            text += &format!(
                ", board={}",
                PyList::new(py, board.to_string().lines().collect::<Vec<_>>())?
            );
        }
        if record.board().is_some() || first == Player::Two {
            text += &format!(", to_move={}", first.number());
        }
        if self.game.plies() > 0 {
            text += &format!(", moves={}", PyList::new(py, self.turns(py)?)?);
        }
        Ok(text + ")")
    }

    fn __eq__(&self, other: PyRef<'_, Game>) -> bool {
        self.game == other.game
    }

    fn __copy__(&self) -> Game {
        self.copy()
    }

    /// The state is a JSON record, which carries its format's version.
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        (this.get_type(), (), this.borrow().json()).into_pyobject(this.py())
    }

    fn __setstate__(&mut self, state: &str) -> Result<()> {
        *self = serde_json::from_str::<mnk::Game>(state)
            .map_err(|error| Raised::new("syntax", error.to_string()))?
            .into();
        Ok(())
    }

    /// Plays an action, and returns the winner or 0 if that ends the game.
    fn _act(&mut self, action: &Bound<'_, PyAny>) -> Result<Option<u8>> {
        self.apply(action.py(), self.game.rules().move_of(convert::integer(action)?), |fault| {
            Raised::at(&format!("action {}", convert::shown(action)), &fault.into())
        })?;
        Ok(self.is_over().then(|| self.winner().unwrap_or(0)))
    }

    /// A player's observation for PettingZoo. Nobody can move in a game that `is_forfeited`.
    fn _observe<'py>(
        &self,
        player: &Bound<'py, PyAny>,
        is_forfeited: bool,
    ) -> Result<Bound<'py, PyDict>> {
        let (py, player) = (player.py(), convert::player(player)?);
        let view = PyArray3::<i8>::zeros(py, [self.rows(), self.cols(), 2], false);
        let mask = PyArray1::<i8>::zeros(py, self.game.rules().actions(), false);
        // SAFETY: both arrays are new, so nothing else refers to their data.
        let (view_data, mask_data) = unsafe {
            (view.as_slice_mut().map_err(PyErr::from)?, mask.as_slice_mut().map_err(PyErr::from)?)
        };
        mnk::env::write_view(&self.game, player, view_data);
        if !is_forfeited {
            mnk::env::write_mask(&self.game, player, mask_data);
        }
        let observation = PyDict::new(py);
        observation.set_item(pyo3::intern!(py, "observation"), view)?;
        observation.set_item(pyo3::intern!(py, "action_mask"), mask)?;
        Ok(observation)
    }
}
