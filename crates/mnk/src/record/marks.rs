//! What the marks on a board mean, and how a grid of them becomes a record.

use super::{Format, Options, Record, ambiguous, options::Stated, syntax, text::integer};
use crate::{Board, Error, ErrorCode, Move, Player, Rules};

/// A cell as written. What `B` and `0` mean depends on the marks around them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    /// Nothing at all.
    Blank,
    /// `.`, `-`, `null` and the like.
    Dot,
    Zero,
    One,
    Two,
    MinusOne,
    X,
    O,
    A,
    B,
    W,
}

impl Mark {
    #[inline]
    pub(super) fn parse(text: &str) -> Option<Mark> {
        match text.as_bytes() {
            b"0" => Some(Mark::Zero),
            b"1" => Some(Mark::One),
            b"2" => Some(Mark::Two),
            _ => Mark::parse_other(text.trim()),
        }
    }

    fn parse_other(text: &str) -> Option<Mark> {
        let any = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        Some(match text {
            "" | "\0" => Mark::Blank,
            "x" | "X" | "×" | "✕" | "✖" | "❌" | "●" | "⚫" => Mark::X,
            "o" | "O" | "○" | "◯" | "⭕" | "⚪" => Mark::O,
            "a" | "A" => Mark::A,
            "b" | "B" => Mark::B,
            "w" | "W" => Mark::W,
            "." | "-" | "_" | "*" | "+" | "?" | "e" | "E" | "·" | "•" | "–" | "—" | "□" | "⬜" => {
                Mark::Dot
            }
            _ if any(&["null", "none", "nil", "nan", "na", "n/a", "empty", "blank"]) => Mark::Dot,
            _ if any(&["black"]) => Mark::X,
            _ if any(&["white"]) => Mark::O,
            // `01` and `00` are two cells of a compact row.
            _ if text.len() > 1 && text.bytes().all(|b| b.is_ascii_digit()) => return None,
            _ if text.starts_with('.') || text.len() > 2 && text.ends_with("..") => return None,
            _ => match integer(text)? {
                0 => Mark::Zero,
                1 => Mark::One,
                2 => Mark::Two,
                -1 => Mark::MinusOne,
                _ => return None,
            },
        })
    }

    pub(super) fn is_number(self) -> bool {
        matches!(self, Mark::Zero | Mark::One | Mark::Two | Mark::MinusOne)
    }
}

impl Options {
    /// The mark that `text` is. Marks that the caller has named come out as `X`, `O` and `.`.
    #[inline]
    pub(super) fn mark(&self, text: &str) -> Option<Mark> {
        let Some(named) = &self.marks else { return Mark::parse(text) };
        let text = text.trim();
        let same = |name: &String| name.eq_ignore_ascii_case(text);
        match named.iter().position(same) {
            Some(index) => Some([Mark::Dot, Mark::X, Mark::O][index]),
            None => text.is_empty().then_some(Mark::Blank),
        }
    }
}

/// The characters of a compact row such as `XO.`, each as a string.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(|(at, c)| &text[at..at + c.len_utf8()])
}

/// The player that `text` names. `B` is player 2, unless the other side is written `W`.
pub(super) fn player(text: &str, black_and_white: bool) -> Result<Player, Error> {
    match text {
        "1" => return Ok(Player::One),
        "2" => return Ok(Player::Two),
        _ => {}
    }
    let prefix = ["player", "p"].into_iter().find(|prefix| {
        text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    });
    match Mark::parse(text[prefix.map_or(0, str::len)..].trim_start_matches(['_', ' '])) {
        Some(Mark::B) if black_and_white => Ok(Player::One),
        Some(Mark::One | Mark::X | Mark::A) => Ok(Player::One),
        Some(Mark::Two | Mark::MinusOne | Mark::O | Mark::B | Mark::W) => Ok(Player::Two),
        _ => Err(syntax(format!("{} is not a player", Error::quote(text)))
            .with_hint("the players are 1 and 2, or X and O")),
    }
}

const MARKS_HINT: &str = "say what the marks are, as in --marks X,O,. (player 1, player 2, empty)";

/// The value of each cell: 0, 1 or 2.
fn values<S: AsRef<str>>(cells: &[S], cols: usize, options: &Options) -> Result<Vec<u8>, Error> {
    let mut counts = [0_usize; 11];
    let mut values = Vec::with_capacity(cells.len());
    for (at, text) in cells.iter().map(AsRef::as_ref).enumerate() {
        let mark = options.mark(text).ok_or_else(|| {
            let (text, row, col) = (Error::quote(text), at / cols, at % cols);
            syntax(format!("cell [{row}, {col}] holds {text}, which is no known mark"))
                .with_hint(MARKS_HINT)
        })?;
        counts[mark as usize] += 1;
        values.push(mark as u8);
    }
    let meanings = meanings(counts)?;
    values.iter_mut().for_each(|value| *value = meanings[usize::from(*value)]);
    Ok(values)
}

/// The value of each kind of mark, given how often each occurs.
fn meanings(counts: [usize; 11]) -> Result<[u8; 11], Error> {
    let has = |mark: Mark| counts[mark as usize] > 0;
    let crosses = has(Mark::X) || has(Mark::O);
    let numbers = has(Mark::One) || has(Mark::Two) || has(Mark::MinusOne);
    let alphabets = [crosses, numbers, has(Mark::A), has(Mark::W)];
    if alphabets.into_iter().filter(|&used| used).count() > 1
        || has(Mark::Two) && has(Mark::MinusOne)
        || has(Mark::B) && numbers
    {
        return Err(syntax("the board mixes different ways to write a stone").with_hint(MARKS_HINT));
    }

    let other_empties = has(Mark::Dot) || has(Mark::Blank);
    let second_player = [Mark::O, Mark::Two, Mark::MinusOne, Mark::B, Mark::W].into_iter().any(has);
    let (zeros, xs) = (counts[Mark::Zero as usize], counts[Mark::X as usize]);
    if zeros > 0 && !second_player && (other_empties || xs == zeros || xs == zeros + 1) {
        return Err(ambiguous("0 could be an empty cell or a stone of player 2", MARKS_HINT));
    }
    let b = match (has(Mark::A), has(Mark::W)) {
        (true, _) => 2,
        (_, true) => 1,
        _ if has(Mark::B) && (other_empties || zeros > 0) => {
            return Err(ambiguous("b could be Black, player B or a blank cell", MARKS_HINT));
        }
        _ => 0,
    };
    Ok([0, 0, 0, 1, 2, 2, 1, 2, 1, b, 2])
}

/// A record of a board from its cells, row by row. Without `cols`, the board is flat: it has the
/// game's shape, or else is square.
pub(super) fn board_record<S: AsRef<str>>(
    cells: &[S],
    cols: Option<usize>,
    stated: Stated,
    options: &Options,
) -> Result<Record, Error> {
    let (count, game) = (cells.len(), stated.game.or(options.game));
    let (rows, cols) = match (cols, game) {
        (Some(cols), _) if cols > 0 && cols < count => (count / cols, cols),
        (_, Some(game)) if game.area() == count => (game.rows(), game.cols()),
        (_, None) if count > 0 && count.isqrt().pow(2) == count => (count.isqrt(), count.isqrt()),
        (_, Some(game)) => {
            let message = format!("the board has {count} cells, but {game} has {}", game.area());
            return Err(
                Error::new(ErrorCode::BadGame, message).with_hint("check the cells and --game")
            );
        }
        (_, None) => {
            let message = format!("{count} cells do not make a square board");
            return Err(Error::new(ErrorCode::BadGame, message)
                .with_hint("check for a missing cell, or give the shape with --game M,N,K"));
        }
    };
    let board = Board::from_cells(rows, cols, &values(cells, cols, options)?)?;
    let mut record = Record::new(options.for_board(stated, rows, cols)?);
    if (rows, cols) != (record.rules.rows(), record.rules.cols()) {
        let message = format!("the board is {rows}x{cols}, but the game is {}", record.rules);
        return Err(Error::new(ErrorCode::BadGame, message)
            .with_hint("a game is rows,columns,K; set it with --game"));
    }
    record.board = Some(board);
    Ok(record)
}

/// A record of moves from an empty board.
pub(super) fn moves_record(
    moves: Vec<Move>,
    stated: Stated,
    options: &Options,
) -> Result<Record, Error> {
    let mut record = Record::new(options.for_moves(stated)?);
    record.main.moves = moves;
    Ok(record)
}

pub(super) const BOARD_OR_MOVES: &str = "choose with --from board or --from moves";

/// Settles whether rows of two or three values are moves or a board.
///
/// The board reading counts only if it has the game's shape. Then it wins over illegal moves, and
/// is ambiguous beside legal ones.
pub(super) fn moves_or_board(
    moves: Result<Record, Error>,
    board: impl FnOnce() -> Result<Record, Error>,
    shape: (usize, usize),
    options: &Options,
) -> Result<Record, Error> {
    let game = options.game.unwrap_or(Rules::TICTACTOE);
    match options.format {
        Some(Format::Moves) => return moves,
        Some(Format::Board) => return board(),
        _ if shape != (game.rows(), game.cols()) => {
            return moves
                .or_else(|error| if shape.1 == 2 { board().or(Err(error)) } else { board() });
        }
        _ => {}
    }
    let is_valid = |reading: &Result<Record, Error>| {
        reading.as_ref().is_ok_and(|record| record.replay().is_ok())
    };
    let board = board();
    match (is_valid(&moves), is_valid(&board)) {
        (true, true) => {
            let (rows, cols) = shape;
            let message = format!("this is both a {rows}x{cols} board and a list of {rows} moves");
            Err(ambiguous(message, BOARD_OR_MOVES))
        }
        (true, false) => moves,
        (false, _) if board.is_err() && moves.is_ok() => moves,
        (false, _) => board,
    }
}

pub(super) fn nine_by_nine() -> Error {
    ambiguous(
        "nine lines of nine cells are nine 3x3 boards or one 9x9 board",
        "choose with --game 3,3,3 or --game 9,9,5",
    )
}
