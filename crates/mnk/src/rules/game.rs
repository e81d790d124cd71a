use std::{
    fmt,
    hash::{Hash, Hasher},
};

use super::{
    Board, Cell, DIRECTIONS, Error, ErrorCode, Foul, Move, MoveError, Player, Reason, Rule, Rules,
    Status, Turn, Unreachable,
    gravity::Landings,
    lines::{self, Run},
    reachable, renju,
    runs::Runs,
};

/// A game in progress or at its end. It is always legal: a bad move is refused and changes nothing.
///
/// Playing and undoing a move take constant time, whatever the board and K. Two games are equal
/// when they have the same rules, starting position and turns.
///
/// ```
/// use mnk::{Cell, Game, Player, Rules, Status};
///
/// let mut game = Game::new(Rules::TICTACTOE);
/// for cell in [(0, 0), (1, 0), (0, 1), (1, 1)] {
///     game.play(cell)?;
/// }
/// assert_eq!(game.play((0, 2))?, Status::Win(Player::One));
/// assert_eq!(game.winning_line(), [Cell::new(0, 0), Cell::new(0, 1), Cell::new(0, 2)]);
///
/// assert_eq!(game.undo(), Some(Cell::new(0, 2)));
/// assert_eq!(game.legal_moves().len(), 5);
/// # Ok::<(), mnk::MoveError>(())
/// ```
#[derive(Clone)]
pub struct Game {
    rules: Rules,
    board: Board,
    runs: Runs,
    /// The cells that were empty at the start: the `played` moves in order, then the free cells.
    order: Vec<Cell>,
    /// Where each cell of the board stands in `order`.
    places: Vec<u16>,
    played: usize,
    /// For each pass, how many stones were played before it.
    passes: Vec<u16>,
    /// Under gravity, the legal moves.
    landings: Landings,
    to_move: Player,
    status: Status,
    /// The foul that ended the game.
    foul: Option<Foul>,
}

impl Game {
    /// An empty board, with player 1 to move.
    pub fn new(rules: Rules) -> Game {
        let mut order = Vec::with_capacity(rules.area());
        for row in 0..rules.rows() as u8 {
            order.extend((0..rules.cols() as u8).map(|col| Cell::new(row, col)));
        }
        let mut game = Game {
            rules,
            board: Board::empty(rules.rows(), rules.cols()),
            runs: Runs::new(rules.rows(), rules.cols()),
            order,
            places: (0..rules.area() as u16).collect(),
            played: 0,
            passes: Vec::new(),
            landings: Landings::default(),
            to_move: Player::One,
            status: Status::Pending,
            foul: None,
        };
        game.find_landings();
        game
    }

    #[inline]
    fn find_landings(&mut self) {
        if self.rules.has_gravity() {
            self.landings.reset(&self.board);
        }
    }

    /// A game that starts from `board`, which may be won already and need not be
    /// [reachable](Game::unreachable). Without `to_move`, it is player 2's turn if player 1 has
    /// more stones. A board of the wrong size, with a floating stone, or on which both players
    /// hold a line, is an error.
    ///
    /// ```
    /// use mnk::{Board, Game, Player, Rules};
    ///
    /// let board = Board::from_cells(3, 3, &[1, 1, 1, 0, 2, 0, 2, 0, 0])?;
    /// let game = Game::from_board(Rules::TICTACTOE, &board, None)?;
    /// assert_eq!(game.winner(), Some(Player::One));
    /// # Ok::<(), mnk::Error>(())
    /// ```
    pub fn from_board(rules: Rules, board: &Board, to_move: Option<Player>) -> Result<Game, Error> {
        rules.check_board(board)?;
        rules.has_gravity().then(|| board.refuse_floating()).transpose()?;
        let mut game = Game::new(rules);
        (game.status, game.foul) = lines::status(rules, board)?;
        game.to_move = to_move.unwrap_or_else(|| board.turn_by_count());
        game.order.clear();
        for (cell, stone) in board.iter() {
            if let Some(player) = stone {
                game.board.set(cell, stone);
                game.runs.place(cell, player);
            } else {
                game.places[board.index(cell)] = game.order.len() as u16;
                game.order.push(cell);
            }
        }
        game.find_landings();
        Ok(game)
    }

    /// An empty board, with `first` to move.
    pub(crate) fn opened_by(rules: Rules, first: Player) -> Game {
        Game { to_move: first, ..Game::new(rules) }
    }

    /// An empty board whose cells are listed in this [order](Game::cell_order). `None` unless that
    /// holds each row-major number once.
    #[cfg(feature = "unstable-env")]
    pub(crate) fn with_cell_order(rules: Rules, order: &[u16]) -> Option<Game> {
        let mut game = Game::new(rules);
        let mut unlisted: Vec<_> = game.order.drain(..).map(Some).collect();
        for index in order.iter().copied().map(usize::from) {
            let cell = unlisted.get_mut(index)?.take()?;
            game.places[index] = game.order.len() as u16;
            game.order.push(cell);
        }
        (!game.has_setup()).then_some(game)
    }

    /// The row-major numbers of the moves, and then of the free cells as they are listed now. A random
    /// choice among the legal moves depends on it, and a reset does not restore it.
    #[cfg(feature = "unstable-env")]
    pub(crate) fn cell_order(&self) -> Vec<u16> {
        self.order.iter().map(|&cell| self.board.index(cell) as u16).collect()
    }

    /// Plays one stone, or a [pass](Move::PASS), and returns the new status. Under renju a foul is played, and loses.
    ///
    /// ```
    /// use mnk::{ErrorCode, Game, Move, Player, Rules};
    ///
    /// let mut game = Game::new(Rules::TICTACTOE);
    /// game.play((1, 1))?;
    /// assert_eq!(game.play((1, 1)).unwrap_err().code(), ErrorCode::Occupied);
    /// assert_eq!(game.play((-1, 0)).unwrap_err().code(), ErrorCode::OffBoard);
    /// let again = Move::new(0, 0).by(Player::One);
    /// assert_eq!(game.play(again).unwrap_err().code(), ErrorCode::WrongTurn);
    /// # Ok::<(), mnk::MoveError>(())
    /// ```
    #[inline(always)]
    pub fn play(&mut self, mv: impl Into<Move>) -> Result<Status, MoveError> {
        let mv = self.board.land(mv.into());
        if mv.is_pass() {
            return self.pass_as(mv.player());
        }
        let cell = self.check(mv)?;
        let player = self.to_move;
        if self.rules.rule().has_fouls(player) {
            self.foul = renju::foul(&self.board, cell)?;
        } else if self.rules.has_gravity() {
            self.board
                .supports(cell)
                .then(|| self.landings.play(cell))
                .ok_or(MoveError::Floating { cell })?;
        }

        let (order, places, played) = (&mut self.order[..], &mut self.places[..], self.played);
        let (index, displaced) = (self.board.index(cell), self.board.index(order[played]));
        let place = places[index];
        self.board.set(cell, Some(player));
        order[usize::from(place)] = order[played];
        order[played] = cell;
        places[displaced] = place;
        places[index] = played as u16;
        (self.played, self.to_move) = (played + 1, player.opponent());

        let long_enough = self.runs.place(cell, player) >= self.rules.k();
        if long_enough
            && (matches!(self.rules.rule(), Rule::Free | Rule::Gravity)
                || self.completes(cell, player))
        {
            self.status = Status::Win(player);
        } else if self.foul.is_some() {
            self.status = Status::Win(player.opponent());
        } else if self.played == self.order.len() {
            self.status = Status::Draw;
        }
        Ok(self.status)
    }

    /// Gives up the turn, and returns the new status. Two passes in a row end the game in a draw. Every rule
    /// but gravity allows a pass, though it is never among the [legal moves](Game::legal_moves).
    ///
    /// ```
    /// use mnk::{Game, Player, Reason, Rules, Status};
    ///
    /// let mut game = Game::new(Rules::RENJU);
    /// game.pass_turn()?;
    /// assert_eq!(game.to_move(), Player::Two);
    /// assert_eq!(game.pass_turn()?, Status::Draw);
    /// assert_eq!(game.reason(), Some(Reason::Passes));
    /// # Ok::<(), mnk::MoveError>(())
    /// ```
    pub fn pass_turn(&mut self) -> Result<Status, MoveError> {
        self.pass_as(None)
    }

    #[cold]
    fn pass_as(&mut self, player: Option<Player>) -> Result<Status, MoveError> {
        if self.status.is_over() {
            return Err(MoveError::LatePass);
        }
        if let Some(player) = player.filter(|&player| player != self.to_move) {
            return Err(MoveError::PassOutOfTurn { player });
        }
        if self.rules.has_gravity() {
            return Err(MoveError::PassUnderGravity);
        }
        if self.has_just_passed() {
            self.status = Status::Draw;
        }
        self.passes.push(self.played as u16);
        self.to_move = self.to_move.opponent();
        Ok(self.status)
    }

    /// Whether the last turn was a pass.
    #[inline]
    pub(crate) fn has_just_passed(&self) -> bool {
        self.passes.last() == Some(&(self.played as u16))
    }

    /// Drops a stone into a column, counted from 0 at the left, and returns the new status. A game
    /// without gravity refuses it.
    ///
    /// In a record's text, columns count from 1: this call's 3 is `4` or `d` there.
    ///
    /// ```
    /// use mnk::{Cell, Game, Rules};
    ///
    /// let mut game = Game::new(Rules::CONNECT4);
    /// game.play_column(3)?;
    /// game.play_column(3)?;
    /// assert_eq!(game.history(), [Cell::new(5, 3), Cell::new(4, 3)]);
    /// # Ok::<(), mnk::Error>(())
    /// ```
    pub fn play_column(&mut self, col: impl TryInto<i64>) -> Result<Status, Error> {
        if !self.rules.has_gravity() {
            let error = Error::new(ErrorCode::BadGame, "a column is a move only under gravity");
            return Err(error.with_hint("play a cell, or give the game the rule gravity"));
        }
        let col = col.try_into().unwrap_or(i64::MAX);
        self.play(Move::in_column(col)).map_err(|fault| match fault {
            MoveError::OffBoard { cols, .. } => {
                let message = format!("the board has only the columns 0 to {}", cols - 1);
                Error::new(fault.code(), message)
            }
            MoveError::Occupied { .. } => Error::new(fault.code(), format!("column {col} is full")),
            _ => fault.into(),
        })
    }

    #[inline(always)]
    pub(super) fn check(&self, mv: Move) -> Result<Cell, MoveError> {
        let (row, col, rows, cols) = (mv.row(), mv.col(), self.rules.rows(), self.rules.cols());
        if self.status.is_over() {
            return Err(MoveError::GameOver { row, col });
        }
        if let Some(player) = mv.player().filter(|&player| player != self.to_move) {
            return Err(MoveError::WrongTurn { row, col, player });
        }
        let cell = mv.cell(rows, cols).ok_or(MoveError::OffBoard { row, col, rows, cols })?;
        match Player::from_number(self.board.cells()[self.board.index(cell)]) {
            Some(owner) => Err(MoveError::Occupied { cell, owner }),
            None => Ok(cell),
        }
    }

    /// Whether the stone just placed is part of a run that wins under this game's rule.
    #[cold]
    fn completes(&self, cell: Cell, player: Player) -> bool {
        let mut runs = DIRECTIONS.into_iter().zip(self.runs.arms(cell, player));
        runs.any(|(step, arm)| Run::around(cell, player, step, arm).wins(self.rules, &self.board))
    }

    /// Plays a list of moves. An error names the move by its place in the list, and leaves the
    /// game as it was before the first one.
    pub fn play_all(&mut self, moves: impl IntoIterator<Item: Into<Move>>) -> Result<(), Error> {
        for (done, mv) in moves.into_iter().enumerate() {
            let mv = self.board.land(mv.into());
            if let Err(fault) = self.play(mv) {
                (0..done).for_each(|_| _ = self.undo_turn());
                let mut error = Error::from(fault);
                if self.rules.has_gravity() && fault.code() == ErrorCode::Occupied && mv.row() == 0
                {
                    error = error.with_message(format!("{fault}, so its column is full"));
                }
                return Err(error.at_ply(done + 1, mv.name(self.rules.rows())));
            }
        }
        Ok(())
    }

    /// Takes back the last turn and returns it; `None` at the starting position.
    pub fn undo_turn(&mut self) -> Option<Turn> {
        if !self.has_just_passed() {
            return self.undo().map(Turn::Stone);
        }
        self.undo_pass();
        Some(Turn::Pass)
    }

    #[cold]
    fn undo_pass(&mut self) {
        self.passes.pop();
        self.to_move = self.to_move.opponent();
        self.status = Status::Pending;
    }

    /// Takes back the last stone, with any passes after it, and returns it; `None` if no stone was played.
    #[inline]
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = *self.history().last()?;
        while self.has_just_passed() {
            self.undo_pass();
        }
        self.played -= 1;
        self.to_move = self.to_move.opponent();
        self.board.set(cell, None);
        self.runs.lift(cell, self.to_move);
        if self.rules.has_gravity() {
            self.landings.undo(cell);
        }
        (self.status, self.foul) = (Status::Pending, None);
        Some(cell)
    }

    /// Takes back every move, in time proportional to their number.
    #[inline]
    pub fn reset(&mut self) {
        if self.has_setup() || self.places.len() > 64 * self.played {
            while self.undo_turn().is_some() {}
            return;
        }
        // Wiping a cell is far cheaper than lifting a stone.
        self.board.clear();
        self.runs.clear();
        self.find_landings();
        self.to_move = self.first_player();
        self.passes.clear();
        (self.played, self.status, self.foul) = (0, Status::Pending, None);
    }

    /// The sizes and the rule.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The stones as they stand.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whose turn it is, or would be if the game had not ended.
    #[inline]
    pub fn to_move(&self) -> Player {
        self.to_move
    }

    /// Whether the game is won, drawn or pending.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    /// The player who has won, if one has.
    #[inline]
    pub fn winner(&self) -> Option<Player> {
        self.status.winner()
    }

    /// How the game ended, unless that was by a full board.
    pub fn reason(&self) -> Option<Reason> {
        match self.status {
            Status::Win(_) => Some(self.foul.map_or(Reason::Line, Reason::Foul)),
            Status::Draw if self.has_just_passed() => Some(Reason::Passes),
            Status::Draw | Status::Pending => None,
        }
    }

    /// The stones played since the starting position. [`Game::turns`] has the passes too.
    #[inline]
    pub fn history(&self) -> &[Cell] {
        &self.order[..self.played]
    }

    /// Every turn since the starting position. The players take them in alternation.
    pub fn turns(&self) -> impl Iterator<Item = Turn> + Clone {
        let mut passes = self.passes.iter().peekable();
        let mut stones = 0;
        std::iter::from_fn(move || {
            if passes.next_if_eq(&&stones).is_some() {
                return Some(Turn::Pass);
            }
            let &cell = self.history().get(usize::from(stones))?;
            stones += 1;
            Some(Turn::Stone(cell))
        })
    }

    /// How many turns there have been, with the passes.
    #[inline]
    pub fn plies(&self) -> usize {
        self.played + self.passes.len()
    }

    /// Who is to move after the first `plies` turns.
    pub(crate) fn mover(&self, plies: usize) -> Player {
        self.first_player().after(plies)
    }

    /// The cells that can be played, in no set order; none once the game is over. Under renju they
    /// include the [forbidden](Game::forbidden) cells, which can be played and lose.
    #[inline]
    pub fn legal_moves(&self) -> &[Cell] {
        match self.status {
            Status::Pending if self.rules.has_gravity() => &self.landings.0,
            Status::Pending => &self.order[self.played..],
            _ => &[],
        }
    }

    /// The most moves that can still be played.
    #[inline]
    pub(crate) fn moves_left(&self) -> usize {
        if self.status.is_over() { 0 } else { self.order.len() - self.played }
    }

    /// The cells of a winning run in row-major order; none unless the game was won by a line.
    pub fn winning_line(&self) -> Vec<Cell> {
        self.line_through(self.history().last().copied())
    }

    /// Without a last move, it is the board's first winning run.
    pub(crate) fn line_through(&self, last: Option<Cell>) -> Vec<Cell> {
        let wins = |run: &Run| run.wins(self.rules, &self.board);
        let run = match (self.reason(), last) {
            (Some(Reason::Line), Some(last)) => Run::through(&self.board, last).find(wins),
            (Some(Reason::Line), None) => {
                lines::long_runs(self.rules, &self.board).into_iter().find(wins)
            }
            _ => None,
        };
        run.into_iter().flat_map(Run::cells).collect()
    }

    /// Whether the game is pending although no continuation lets anyone win. Exact under the free
    /// rule; under the others, a few dead games are not recognised.
    ///
    /// ```
    /// let mut game = mnk::Game::new(mnk::Rules::TICTACTOE);
    /// game.play_all([(0, 0), (0, 1), (0, 2), (1, 1), (1, 0), (1, 2), (2, 1), (2, 0)])?;
    /// assert!(game.is_dead());
    /// # Ok::<(), mnk::Error>(())
    /// ```
    pub fn is_dead(&self) -> bool {
        let empty = self.moves_left();
        let can_end = |player, turns| lines::can_end_game(self.rules, &self.board, player, turns);
        empty > 0
            && !can_end(self.to_move, empty.div_ceil(2))
            && !can_end(self.to_move.opponent(), empty / 2)
    }

    /// Why legal play from an empty board, player 1 first, cannot give the present stones; `None`
    /// if it can. Exact under the free rule; under the others, a few such boards are not recognised.
    pub fn unreachable(&self) -> Option<Unreachable> {
        reachable::reach(self.rules, &self.board).err()
    }

    /// The empty cells on which player 1 would commit a foul, in row-major order, whoever is to
    /// move. Only a pending renju game has any.
    ///
    /// ```
    /// use mnk::{Cell, Foul, Game, Rules};
    ///
    /// let mut game = Game::new(Rules::RENJU);
    /// game.play_all([(7, 5), (0, 0), (7, 6), (0, 2), (8, 7), (0, 4), (9, 7), (0, 6)])?;
    /// assert_eq!(game.forbidden(), [(Cell::new(7, 7), Foul::DoubleThree)]);
    /// # Ok::<(), mnk::Error>(())
    /// ```
    pub fn forbidden(&self) -> Vec<(Cell, Foul)> {
        if self.status.is_over() || !self.rules.rule().has_fouls(Player::One) {
            return Vec::new();
        }
        renju::forbidden(&self.board)
    }

    /// The game after the first `plies` of its turns.
    pub(crate) fn at(&self, plies: usize) -> Game {
        let mut game = self.clone();
        (plies..self.plies()).for_each(|_| _ = game.undo_turn());
        game
    }

    /// The same stones with the other player to move, for trying moves on. Its history is not true.
    pub(crate) fn passed(&self) -> Game {
        Game { to_move: self.to_move.opponent(), ..self.clone() }
    }

    /// Whether the starting position holds stones.
    #[inline]
    pub(crate) fn has_setup(&self) -> bool {
        self.order.len() < self.places.len()
    }

    /// Who was to move in the starting position.
    #[inline]
    pub(crate) fn first_player(&self) -> Player {
        self.to_move.after(self.plies())
    }

    /// The stones of the starting position.
    pub(crate) fn starting_board(&self) -> Board {
        let mut board = self.board.clone();
        self.history().iter().for_each(|&cell| board.set(cell, None));
        board
    }

    fn identity(&self) -> (Rules, &Board, Player, &[Cell], &[u16]) {
        (self.rules, &self.board, self.to_move, self.history(), &self.passes)
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// Prints the board.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("rules", &self.rules)
            .field("board", &self.board.on_one_line())
            .field("history", &self.history())
            .field("passes", &self.passes)
            .field("to_move", &self.to_move)
            .field("status", &self.status)
            .finish()
    }
}
