//! What a file claims about one game, and how that is replayed.

use std::collections::BTreeSet;

use super::{
    options::{Options, RuleSource, Stated},
    tree::{Node, Tree},
};
use crate::{Board, Error, ErrorCode, Game, Move, Opening, Player, Rules, Status, rules::Choices};

/// A starting position and moves, with what the file says about them.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) rules: Rules,
    pub(super) rule_source: RuleSource,
    /// Whether neither the record nor the caller has named the game.
    is_game_assumed: bool,
    is_size_assumed: bool,
    pub(super) opening: Option<Opening>,
    pub(super) choices: Choices,
    pub(super) board: Option<Board>,
    pub(super) to_move: Option<Player>,
    pub(super) tree: Tree,
    /// What the file held that a record has no place for.
    pub(super) unread: BTreeSet<String>,
    pub(super) origin: Origin,
}

/// Where and how the input gave the main line, for messages about its moves.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin {
    /// The line of each move, where a record spans several.
    pub(super) lines: Vec<usize>,
    /// The number of the leftmost column, if the caller or the file has settled it.
    pub(super) first_column: Option<u8>,
    /// The first move that is off the board, as it was written.
    stray: Option<Box<(Move, String)>>,
    stops_at_junk: bool,
}

impl Origin {
    /// Passes a move through, and keeps its text if an error will have to quote it.
    #[inline]
    pub(super) fn note(&mut self, mv: Move, rules: Rules, text: impl FnOnce() -> String) -> Move {
        if mv.cell(rules.rows(), rules.cols()).is_none() && !mv.is_pass() && self.stray.is_none() {
            self.stray = Some(Box::new((mv, text())));
        }
        mv
    }

    /// The error for what follows some good moves and is no move, unless the game is to end there.
    #[cold]
    pub(super) fn junk(&self, error: Error, good_moves: usize) -> Result<(), Error> {
        match self.stops_at_junk && good_moves > 0 {
            true => Ok(()),
            false => Err(error.at_ply(good_moves + 1, None)),
        }
    }

    pub(super) fn locate(&self, mut error: Error) -> Error {
        if let Some((mv, text)) = self.stray.as_deref() {
            error = error.as_written(*mv, text);
        }
        match error.ply().and_then(|ply| self.lines.get(ply - 1)) {
            Some(&line) => error.at_line(line),
            None => error,
        }
    }
}

/// The tags that have a place in more formats than one.
pub(super) const COMMON_TAGS: [&str; 5] = ["black", "white", "result", "event", "date"];

/// The tag with the number of first moves that were set before the players took over.
pub(super) const PRESET_TAG: &str = "MNKP";

/// Takes each record that a reader finds, with its first line.
pub(super) type Sink<'a> = &'a mut dyn FnMut(usize, Result<Record, Error>);

impl Record {
    /// A record with no stones. What it states wins over the options, and those over `usual`.
    #[inline]
    fn new(
        stated: Stated,
        options: &Options,
        usual: impl FnOnce() -> Result<Rules, Error>,
    ) -> Result<Record, Error> {
        let (game, (rule, rule_source)) = (stated.game.or(options.game), options.rule_for(stated));
        let rules = game.map_or_else(usual, Ok)?.with_rule(rule)?;
        let opening = stated.opening.or(options.opening);
        opening.map(|opening| opening.check(rules)).transpose()?;
        Ok(Record {
            rules,
            opening,
            choices: Choices::default(),
            rule_source,
            is_game_assumed: game.is_none(),
            is_size_assumed: false,
            board: None,
            to_move: None,
            tree: Tree::default(),
            unread: BTreeSet::new(),
            origin: Origin {
                first_column: options.first_column,
                stops_at_junk: options.stops_at_junk,
                ..Origin::default()
            },
        })
    }

    #[inline]
    pub(super) fn for_moves(stated: Stated, options: &Options) -> Result<Record, Error> {
        let has_opening = stated.opening.or(options.opening).is_some();
        Record::new(stated, options, || {
            Ok(if has_opening { Rules::GOMOKU } else { Rules::TICTACTOE })
        })
    }

    pub(super) fn for_board(
        board: Board,
        stated: Stated,
        options: &Options,
    ) -> Result<Record, Error> {
        let (rows, cols) = (board.rows(), board.cols());
        let record = Record::new(stated, options, || match rows.min(cols) {
            k @ ..=5 => Rules::new(rows, cols, k),
            _ => {
                let message = format!("a {rows}x{cols} board does not say how many in a row win");
                let likely = match (rows, cols) {
                    (6, 7) => "connect4".to_owned(),
                    _ => format!("{rows},{cols},5"),
                };
                Err(Error::new(ErrorCode::BadGame, message)
                    .with_hint(format!("name the game, as in `--game {likely}`")))
            }
        })?;
        record.rules.check_board(&board)?;
        Ok(Record { board: Some(board), ..record })
    }

    /// For a file that states its size and perhaps K, in place of a game.
    pub(super) fn for_size(
        (rows, cols): (usize, usize),
        k: Option<usize>,
        stated: Stated,
        options: &Options,
    ) -> Result<Record, Error> {
        let game = Rules::new(rows, cols, k.or(options.game.map(Rules::k)).unwrap_or(5)).map_err(
            |error| error.with_hint("K is 5 in this format unless `--game` gives another"),
        )?;
        Record::for_moves(Stated { game: Some(game), ..stated }, options)
    }

    /// For a file that states no size, though its format has several. Unless the options name the
    /// game, the board is taken to be a square of `likely_side`.
    pub(super) fn for_unstated_size(
        likely_side: usize,
        k: Option<usize>,
        stated: Stated,
        options: &Options,
    ) -> Result<Record, Error> {
        if let Some(game) = options.game {
            return Record::for_size((game.rows(), game.cols()), k, stated, options);
        }
        let record = Record::for_size((likely_side, likely_side), k, stated, options)?;
        Ok(Record { is_game_assumed: true, is_size_assumed: true, ..record })
    }

    /// Gives the record its main line. A move that names only a column gets its row.
    #[inline]
    pub(super) fn set_moves(&mut self, mut moves: Vec<Move>) {
        if self.rules.has_gravity() {
            let (rows, cols) = (self.rules.rows(), self.rules.cols());
            let mut board = self.board.clone().unwrap_or_else(|| Board::empty(rows, cols));
            for mv in &mut moves {
                *mv = board.land(*mv);
                mv.cell(rows, cols).inspect(|&cell| board.set(cell, Some(Player::One)));
            }
        }
        self.tree.set_moves(moves);
    }

    /// The record of an empty board with no moves, in the game that `options` give.
    pub fn empty(options: &Options) -> Result<Record, Error> {
        Record::for_moves(Stated::default(), options)
    }

    /// The same record, with `player` to move in the starting position. `None` changes nothing.
    #[must_use]
    pub fn opened_by(self, player: impl Into<Option<Player>>) -> Record {
        Record { to_move: player.into().or(self.to_move), ..self }
    }

    /// The game and rule that apply.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Who chose the rule.
    pub fn rule_source(&self) -> RuleSource {
        self.rule_source
    }

    /// Whether the board's size is a guess, as for a `.rec` file or SGF without `SZ` when the
    /// options name no game.
    #[doc(hidden)]
    pub fn is_size_assumed(&self) -> bool {
        self.is_size_assumed
    }

    /// The starting position, if the record gives one.
    pub fn board(&self) -> Option<&Board> {
        self.board.as_ref()
    }

    /// The stones of the main line. [`Record::turns`] has the passes too.
    pub fn moves(&self) -> &[Move] {
        self.tree.main_stones()
    }

    /// The stones and [passes](Move::is_pass) of the main line.
    #[inline]
    pub fn turns(&self) -> &[Move] {
        self.tree.main_turns()
    }

    /// The moves with their comments and variations, and the tags.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The same, for editing.
    pub fn tree_mut(&mut self) -> &mut Tree {
        self.origin = Origin::default();
        &mut self.tree
    }

    /// The same record with the moves of `game` as its main line. Those that it had become
    /// variations. The game must have the record's starting position.
    #[doc(hidden)]
    #[must_use]
    pub fn following(mut self, game: &Game) -> Record {
        let tree = self.tree_mut();
        let last = game.turns().fold(Node::ROOT, |node, turn| tree.add(node, turn));
        tree.end_at(last);
        self.opened_by(game.first_player())
    }

    /// A fact that the file states: `black`, `white`, `result`, `event`, `date`, or another
    /// property of an SGF root node under its own name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tree.tags().get(name).map(String::as_str)
    }

    /// The name of whoever had a colour.
    #[doc(hidden)]
    pub fn name(&self, player: Player) -> Option<&str> {
        self.tag(["black", "white"][player.index()])
    }

    /// The win or draw that the file states, if it does so in a known form.
    pub fn stated_result(&self) -> Option<Status> {
        let result = self.tag("result")?.trim().to_lowercase();
        let starts = |words: &[&str]| words.iter().any(|word| result.starts_with(word));
        if result == "x" || starts(&["b+", "1-0", "x win", "black win", "黑胜", "黑勝"]) {
            Some(Status::Win(Player::One))
        } else if result == "o" || starts(&["w+", "0-1", "o win", "white win", "白胜", "白勝"])
        {
            Some(Status::Win(Player::Two))
        } else {
            (result == "0" || starts(&["draw", "jigo", "1/2", "½", "和"])).then_some(Status::Draw)
        }
    }

    /// The game at the end of the main line, or the first thing that is illegal.
    pub fn replay(&self) -> Result<Game, Error> {
        self.replay_to(self.turns().len())
    }

    /// The game after the first `plies` turns.
    pub fn replay_to(&self, plies: usize) -> Result<Game, Error> {
        let moves = &self.turns()[..self.plies(plies.try_into().unwrap_or(i64::MAX))?];
        self.play(moves).map_err(|error| self.origin.locate(error))
    }

    /// The number of moves that `ply` stands for: itself, or if negative, so many before the end.
    #[doc(hidden)]
    pub fn plies(&self, ply: i64) -> Result<usize, Error> {
        let (length, count) = (self.turns().len(), ply.unsigned_abs());
        let message = match usize::try_from(count) {
            Ok(count) if count <= length => {
                return Ok(if ply < 0 { length - count } else { count });
            }
            _ if ply < 0 => {
                format!("the game ends at move {length}, so {count} cannot be taken back")
            }
            _ => format!("the game ends at move {length}, before move {ply}"),
        };
        Err(Error::new(ErrorCode::BadGame, message))
    }

    /// A move from a node, with its row if it gave only its [column](Move::in_column). That is the
    /// form for [`Tree::add`], since a tree knows no rules.
    pub fn landed(&self, node: Node, mv: Move) -> Move {
        let game = self.rules.has_gravity().then(|| self.replay_at(node).ok()).flatten();
        game.map_or(mv, |game| game.board().land(mv))
    }

    /// The game at a node of the [tree](Record::tree).
    pub fn replay_at(&self, node: Node) -> Result<Game, Error> {
        self.play(&self.tree.turns_to(node))
    }

    #[inline]
    fn play(&self, moves: &[Move]) -> Result<Game, Error> {
        let play = || {
            let mut game = match &self.board {
                Some(board) => Game::from_board(self.rules, board, Some(self.first_player()))?,
                None => Game::opened_by(self.rules, self.first_player()),
            };
            game.play_all(moves.iter().copied()).map(|()| game)
        };
        play().map_err(|error| self.with_offer(error))
    }

    /// Where a fault may come from a wrong assumption, says how to correct that.
    #[cold]
    fn with_offer(&self, error: Error) -> Error {
        use ErrorCode::{BothWon, GameOver, OffBoard};
        let is_beside_board = |mv: &Move| [-1, self.rules.cols() as i64].contains(&mv.col());
        let offer = match error.code() {
            OffBoard | GameOver | BothWon if self.is_game_assumed => "`--game` sets the game",
            OffBoard if self.rules.has_gravity() && self.moves().iter().any(is_beside_board) => {
                "`--first-column` says whether columns count from 0 or from 1"
            }
            GameOver | BothWon if self.rule_source == RuleSource::Default => {
                "`--rule` sets the rule"
            }
            _ => return error,
        };
        let hint = format!("{}; {offer}", error.hint().unwrap_or_default());
        error.with_hint(hint)
    }

    #[inline]
    pub(super) fn first_player(&self) -> Player {
        let named = self.turns().first().and_then(|mv| mv.player());
        self.to_move.or(named).unwrap_or_else(|| self.first_by_count())
    }

    /// Who moves first when nothing says so.
    pub(super) fn first_by_count(&self) -> Player {
        self.board.as_ref().map_or(Player::One, Board::turn_by_count)
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Record {
        let stated = Stated::new(Some(game.rules()), Some(game.rules().rule()));
        let mut record =
            Record::for_moves(stated, &Options::new()).expect("a game has valid rules");
        record.board = game.has_setup().then(|| game.starting_board());
        record.to_move = Some(game.first_player());
        record.tree.set_moves(game.turns().map(Move::from).collect());
        record
    }
}
