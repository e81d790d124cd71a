//! What the marks on a board mean, and how a grid of them becomes a record.

use crate::{
    Board, Error, ErrorCode, Player,
    record::{
        model::Record,
        options::{Options, Stated},
        text::{ambiguous, integer, is_styling, plain_mark, syntax},
    },
};

/// How many a board has: two stones and an empty cell.
pub(super) const MARKS: usize = 3;

/// A cell as written. What `B` and `0` mean depends on the marks around them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mark {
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
    pub(crate) fn parse(text: &str) -> Option<Mark> {
        match text.as_bytes() {
            b"0" => Some(Mark::Zero),
            b"1" => Some(Mark::One),
            b"2" => Some(Mark::Two),
            _ => Mark::parse_other(plain_mark(text)),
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

    pub(crate) fn is_number(self) -> bool {
        matches!(self, Mark::Zero | Mark::One | Mark::Two | Mark::MinusOne)
    }
}

impl Options {
    /// The mark that `text` is. Marks that the caller has named come out as `X`, `O` and `.`.
    #[inline]
    pub(crate) fn mark(&self, text: &str) -> Option<Mark> {
        let Some(named) = &self.marks else { return Mark::parse(text) };
        let text = plain_mark(text);
        let letters = || text.chars().flat_map(char::to_lowercase);
        let same = |name: &String| name.chars().flat_map(char::to_lowercase).eq(letters());
        match named.iter().position(same) {
            Some(index) => Some([Mark::Dot, Mark::X, Mark::O][index]),
            None => text.is_empty().then_some(Mark::Blank),
        }
    }
}

/// The characters of a compact row such as `XO.`, each as a string.
pub(crate) fn characters(text: &str) -> impl Iterator<Item = &str> {
    let signs = text.char_indices().filter(|&(_, c)| !is_styling(c));
    signs.map(|(at, c)| &text[at..at + c.len_utf8()])
}

/// The player that `text` names. `B` is player 2, unless the other side is written `W`.
pub(crate) fn player(text: &str, black_and_white: bool) -> Result<Player, Error> {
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

const MARKS_HINT: &str =
    "say what the marks are, as in `--marks X,O,.` (player 1, player 2, empty)";

/// Whether each cell is a cross, a ring, or its own number, as programs prompt for a move.
pub(crate) fn show_their_numbers<S: AsRef<str>>(cells: &[S]) -> bool {
    let is_stone = |cell: &S| matches!(Mark::parse(cell.as_ref()), Some(Mark::X | Mark::O));
    let shows = |numbers: &mut dyn Iterator<Item = i64>| {
        cells
            .iter()
            .zip(numbers)
            .all(|(cell, number)| integer(cell.as_ref()) == Some(number) || is_stone(cell))
    };
    // A lone 0 in the first cell may be a stone.
    let is_keypad = || cells.len() == 9 && shows(&mut [7, 8, 9, 4, 5, 6, 1, 2, 3].into_iter());
    cells.len() >= 9
        && (shows(&mut (1..))
            || shows(&mut (0..)) && !cells[1..].iter().all(is_stone)
            || is_keypad())
}

/// The value of each cell: 0, 1 or 2.
fn values<S: AsRef<str>>(cells: &[S], cols: usize, options: &Options) -> Result<Vec<u8>, Error> {
    let is_numbered = options.marks.is_none() && show_their_numbers(cells);
    let mut counts = [0_usize; 11];
    let mut values = Vec::with_capacity(cells.len());
    for (at, text) in cells.iter().map(AsRef::as_ref).enumerate() {
        let mark = if is_numbered && integer(text).is_some() {
            Some(Mark::Dot)
        } else {
            options.mark(text)
        };
        let mark = mark.ok_or_else(|| {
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
pub(crate) fn board_record<S: AsRef<str>>(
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
                Error::new(ErrorCode::BadGame, message).with_hint("check for a missing cell")
            );
        }
        (_, None) => {
            let message = format!("{count} cells do not make a square board");
            return Err(Error::new(ErrorCode::BadGame, message)
                .with_hint("check for a missing cell; give another shape with `--game`"));
        }
    };
    let board = Board::from_cells(rows, cols, &values(cells, cols, options)?)?;
    Record::for_board(board, stated, options)
}

pub(crate) fn board_or_moves((rows, cols): (usize, usize)) -> Error {
    ambiguous(
        format!("this is both a {rows}x{cols} board and a list of {rows} moves"),
        "choose with `--from board` or `--from moves`",
    )
}

pub(crate) fn nine_by_nine() -> Error {
    ambiguous(
        "nine lines of nine cells are nine 3x3 boards or one 9x9 board",
        "choose with `--game 3,3,3` or `--game 9,9,5`",
    )
}
