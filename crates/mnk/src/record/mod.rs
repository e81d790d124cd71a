//! Game records: reading them as people save them, judging them, and writing them.
//!
//! A [`Record`] is what a file claims, illegal moves included. Readers know syntax only;
//! [`Record::replay`] and [`Verdict`] bring in the referee.
//!
//! ```
//! use mnk::record::{self, Format, Options};
//!
//! let text = "moves = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]";
//! let record = record::read_one(text, &Options::new())?;
//! assert_eq!(record.replay()?.winner(), Some(mnk::Player::One));
//! assert_eq!(record.write(Format::Moves)?.text, "a3 a2 b3 b2 c3\n");
//! # Ok::<(), mnk::Error>(())
//! ```
//!
//! Input passes through `decode` (bytes to text), `detect` (which layout), `split` (the text of
//! each record) and then the reader of its format. Only the last step is costly, and a [`Chunk`]
//! lets any thread take it.

mod decode;
mod detect;
mod json;
mod marks;
mod move_text;
mod options;
mod psq;
mod reader;
mod sgf;
mod split;
mod table;
mod text;
mod tokens;
mod verdict;
mod write;

use std::collections::{BTreeMap, BTreeSet};

pub use options::{Format, Options, RuleSource};
pub use reader::{Chunk, Entry, Reader, read, read_one};
pub use verdict::Verdict;
pub use write::Written;
#[doc(hidden)]
pub use write::csv_row;

use crate::{Board, Error, ErrorCode, Game, Move, Player, Rules, Status};

/// A starting position and moves, with what the file says about them.
#[derive(Clone, Debug)]
pub struct Record {
    rules: Rules,
    rule_source: RuleSource,
    board: Option<Board>,
    to_move: Option<Player>,
    main: Line,
    variations: Vec<Variation>,
    tags: BTreeMap<String, String>,
    /// What the file held that a record has no place for.
    unread: BTreeSet<String>,
    /// The line of input of each move, where a record spans several.
    move_lines: Vec<usize>,
}

/// Moves in sequence. A comment's key is the number of moves, from the start of the game, before it.
#[derive(Clone, Debug, Default)]
struct Line {
    moves: Vec<Move>,
    comments: BTreeMap<usize, String>,
}

/// A line that leaves an earlier one after `ply` moves of the game. Variations are kept flat, so
/// that no depth of nesting needs recursion.
#[derive(Clone, Debug)]
struct Variation {
    /// 0 for the main line, else 1 + an index into the variations.
    parent: usize,
    ply: usize,
    line: Line,
}

/// The tags that have a place in more formats than one.
const COMMON_TAGS: [&str; 5] = ["black", "white", "result", "event", "date"];

impl Record {
    fn new((rules, rule_source): (Rules, RuleSource)) -> Record {
        Record {
            rules,
            rule_source,
            board: None,
            to_move: None,
            main: Line::default(),
            variations: Vec::new(),
            tags: BTreeMap::new(),
            unread: BTreeSet::new(),
            move_lines: Vec::new(),
        }
    }

    /// The record of an empty board with no moves, in the game that `options` give.
    pub fn empty(options: &Options) -> Result<Record, Error> {
        options.for_moves(Default::default()).map(Record::new)
    }

    /// Reads a board, moves, or moves played from a board, as typed on a command line.
    pub fn from_parts(
        board: Option<&str>,
        moves: Option<&str>,
        options: &Options,
    ) -> Result<Record, Error> {
        let mut record = match board {
            Some(text) => reader::read_part(text, Format::Board, options)?,
            None => Record::empty(options)?,
        };
        if let Some(text) = moves.filter(|text| !text.trim().is_empty()) {
            let options = Options { game: Some(record.rules), ..options.clone() };
            let played = reader::read_part(text, Format::Moves, &options)?;
            if board.is_none() && played.rules != record.rules {
                return Ok(played);
            }
            record.main = played.main;
            record.to_move = record.to_move.or(played.to_move);
            record.board = record.board.or(played.board);
        }
        Ok(record)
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

    /// The starting position, if the record gives one.
    pub fn board(&self) -> Option<&Board> {
        self.board.as_ref()
    }

    /// The moves of the main line.
    pub fn moves(&self) -> &[Move] {
        &self.main.moves
    }

    /// A fact that the file states: `black`, `white`, `result`, `event`, `date`, or another
    /// property of an SGF root node under its own name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name).map(String::as_str)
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
        self.replay_to(self.main.moves.len())
    }

    /// The game after the first `plies` moves.
    pub fn replay_to(&self, plies: usize) -> Result<Game, Error> {
        let moves = self.main.moves.get(..plies).ok_or_else(|| {
            let message =
                format!("the game ends at move {}, before move {plies}", self.main.moves.len());
            Error::new(ErrorCode::BadGame, message)
        })?;
        let mut game = match &self.board {
            Some(board) => Game::from_board(self.rules, board, Some(self.first_player()))?,
            None => Game::opened_by(self.rules, self.first_player()),
        };
        game.play_all(moves.iter().copied()).map_err(|error| self.locate(error))?;
        Ok(game)
    }

    /// Adds the line of input to an error about a move.
    fn locate(&self, error: Error) -> Error {
        match error.ply().and_then(|ply| self.move_lines.get(ply - 1)) {
            Some(&line) => error.at_line(line),
            None => error,
        }
    }

    /// The line with this [number](Variation::parent), and the ply at which it starts.
    fn line(&self, number: usize) -> Option<(usize, &Line)> {
        let Some(index) = number.checked_sub(1) else { return Some((0, &self.main)) };
        self.variations.get(index).map(|variation| (variation.ply, &variation.line))
    }

    fn first_player(&self) -> Player {
        let named = self.main.moves.first().and_then(|mv| mv.player());
        self.to_move.or(named).unwrap_or_else(|| self.first_by_count())
    }

    /// Who moves first when nothing says so.
    fn first_by_count(&self) -> Player {
        self.board.as_ref().map_or(Player::One, Board::turn_by_count)
    }

    fn set_tag(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            self.tags.insert(name.to_owned(), value.to_owned());
        }
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Record {
        let mut record = Record::new((game.rules(), RuleSource::Record));
        record.board = game.has_setup().then(|| game.starting_board());
        record.to_move = Some(game.first_player());
        record.main.moves = game.history().iter().map(|&cell| cell.into()).collect();
        record
    }
}

fn syntax(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::Syntax, message)
}

fn ambiguous(message: impl Into<String>, hint: &str) -> Error {
    Error::new(ErrorCode::Ambiguous, message).with_hint(hint)
}

/// Takes each record that a reader finds, with its first line.
type Sink<'a> = &'a mut dyn FnMut(usize, Result<Record, Error>);
