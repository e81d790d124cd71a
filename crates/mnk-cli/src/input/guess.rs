//! Arguments that name no file: a game, or a position that is typed out.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use mnk::{
    Error, Move, Rules,
    record::{self, Options, Record},
};

use crate::words;

/// A command's arguments, by what they stand for.
#[derive(Default)]
pub(super) struct Sorted {
    pub(super) paths: Vec<PathBuf>,
    pub(super) game: Option<Rules>,
    /// The rest, which together may be a position. The shell splits one that has no quotes.
    pub(super) words: Vec<String>,
}

/// `game` is the one that `--game` gave.
pub(super) fn sort(arguments: &[PathBuf], game: Option<Rules>, command: &str) -> Result<Sorted> {
    let mut sorted = Sorted { game, ..Sorted::default() };
    for argument in arguments {
        let Some(word) = argument.to_str().filter(|_| !is_path(argument)) else {
            sorted.paths.push(argument.clone());
            continue;
        };
        match word.parse() {
            Ok(game) if sorted.game.is_some_and(|other| other != game) => {
                bail!("two games are named; give one, as in `mnk {command} {word}`")
            }
            Ok(game) => sorted.game = Some(game),
            Err(_) => sorted.words.push(word.to_owned()),
        }
    }
    Ok(sorted)
}

/// Whether an argument names a file, or is plainly meant to.
fn is_path(argument: &Path) -> bool {
    let is_missing = argument.symlink_metadata().is_err_and(|error| {
        matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename)
    });
    let text = argument.to_string_lossy();
    // A board such as `X../.O./..X` has dots too, but only marks after them.
    let is_extension = |it: &str| it.chars().all(char::is_alphanumeric) && it.contains(is_no_mark);
    let has_extension = text.rsplit_once('.').is_some_and(|(_, extension)| is_extension(extension));
    !is_missing || text == "-" || (has_extension && !text.contains(char::is_whitespace))
}

fn is_no_mark(letter: char) -> bool {
    letter.is_alphabetic() && !"xXoO".contains(letter)
}

/// The record that some words are, or the reason why it is invalid. `None` if they are likelier to be
/// mistyped names.
pub(super) fn position(text: &str, options: &Options) -> Option<Result<Record, Error>> {
    let record = record::read_one(text, options);
    if is_bracketed(text) {
        return Some(record);
    }
    let record = record.ok()?;
    // A folder's name such as `round2` can be read as a move.
    let may_be_a_name = text.chars().all(char::is_alphanumeric);
    (!may_be_a_name || record.replay().is_ok()).then_some(Ok(record))
}

/// What is wrong with words that begin as moves do, or that are the rows of a board.
pub(super) fn fault(text: &str, options: &Options) -> Option<String> {
    let first = text.split_once(' ').map(|(first, _)| first);
    let is_moves = first.is_some_and(|name| Move::from_name(name, 255).is_ok());
    let is_board = text.contains('/') && !text.contains(is_no_mark);
    let (board, moves) = (is_board.then_some(text), is_moves.then_some(text));
    board.or(moves)?;
    let error = Record::from_parts(board, moves, options).err()?;
    Some(format!("as a position, {}", words::fault(&error)))
}

/// Whether it begins as JSON or SGF does.
pub(crate) fn is_bracketed(text: &str) -> bool {
    text.trim_start().starts_with(['[', '{', '('])
}

/// The call that comes nearest to what was meant by words that are nothing.
pub(super) fn advice(text: &str, command: &str) -> String {
    let numbers = text.split([' ', ',', 'x', 'X', '×']).map(str::parse).collect();
    let numbers: Vec<usize> = Result::unwrap_or_default(numbers);
    let is_columns = text.len() > 1 && text.bytes().all(|byte| matches!(byte, b'1'..=b'7'));
    let is_move = text.len() <= 3 && text.ends_with(|last: char| last.is_ascii_digit());
    match numbers[..] {
        _ if is_columns => {
            format!("for columns of Connect Four, try `mnk {command} connect4 {text}`")
        }
        [rows, cols, ..] if numbers.len() <= 3 => {
            let [rows, cols] = [rows, cols].map(|side| side.clamp(1, 255));
            let k =
                numbers.get(2).copied().unwrap_or(rows.min(cols).min(5)).clamp(1, rows.max(cols));
            format!("a game is rows,columns,K in a row, as in `mnk {command} {rows},{cols},{k}`")
        }
        [] if is_move => format!("for a move on a larger board, try `mnk {command} gomoku {text}`"),
        _ => format!(
            "the games are tictactoe, gomoku, renju, connect4 and sizes such as 4,4,4; \
             try `mnk {command} gomoku 'h8 i9'`"
        ),
    }
}
