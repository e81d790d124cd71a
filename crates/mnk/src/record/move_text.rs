//! Moves as text: `h8i9`, `1. h8 i9`, pairs of numbers, and Gomocup's opening files.

use super::{
    Options, Record, Sink, ambiguous,
    marks::{self, moves_record},
    syntax,
    text::{Span, coordinate, integer, is_numbered_heading},
};
use crate::{Error, ErrorCode, Move};

// What tables and objects call the parts of a move.
pub(super) const ROW_NAMES: &[&str] = &["row", "r", "y", "i"];
pub(super) const COLUMN_NAMES: &[&str] = &["col", "column", "c", "x", "j"];
pub(super) const PLAYER_NAMES: &[&str] = &[
    "player", "p", "side", "mark", "color", "colour", "symbol", "stone", "piece", "who", "playerid",
];
pub(super) const CELL_NAMES: &[&str] = &["cell", "square", "point", "move"];

const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];

/// The cell name at the start of `text`, if there is one.
fn leading_name(text: &str) -> Option<&str> {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let digits = text.bytes().skip(letters).take_while(u8::is_ascii_digit).count();
    ((1..=2).contains(&letters) && digits > 0).then(|| &text[..letters + digits])
}

pub(super) fn is_name(text: &str) -> bool {
    leading_name(text) == Some(text)
}

/// The move number at the start of a line, as in `12. h8`, and the rest.
fn numbered(text: &str) -> Option<(&str, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = &text[..text.len() - rest.len()];
    (!number.is_empty() && rest.starts_with(['.', ')', ':']))
        .then(|| (number, rest.trim_start_matches(['.', ')', ':'])))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|\"'".contains(c)
}

/// Whether a line begins with named moves. `X0X` and `x1o2` could, but are rather a board.
pub(super) fn is_moves(line: &str) -> bool {
    let line = without_label(line).trim_matches(is_separator);
    let rest = numbered(line).map_or_else(|| without_id(line), |(_, rest)| rest.trim_start());
    let Some(name) = leading_name(rest) else {
        // A game with no moves.
        return line.starts_with("1.") && (line == "1." || rest != "*" && RESULTS.contains(&rest));
    };
    let after = &rest[name.len()..];
    !name.trim_start_matches(char::is_alphabetic).starts_with('0')
        && (after.is_empty()
            || after.starts_with(is_separator)
            || after.starts_with('-')
            || leading_name(after).is_some())
}

/// Whether several cell names stand anywhere in a line.
pub(super) fn has_names(line: &str) -> bool {
    line.split(is_separator).filter(|word| is_name(word)).count() > 1
}

/// A line without the `moves =` or `Game 3:` in front.
fn without_label(line: &str) -> &str {
    let is_label = |label: &str| {
        let word = label.trim_matches(|c: char| !c.is_alphabetic());
        word.eq_ignore_ascii_case("moves") || word.eq_ignore_ascii_case("game")
    };
    line.split_once(['=', ':']).filter(|(label, _)| is_label(label)).map_or(line, |(_, rest)| rest)
}

/// A line without the bare number that may stand before its moves.
fn without_id(line: &str) -> &str {
    match line.split_once(is_separator) {
        Some((id, rest)) if id.bytes().all(|b| b.is_ascii_digit()) => {
            rest.trim_start_matches(is_separator)
        }
        _ => line,
    }
}

/// The groups of a line such as `0,0 1,1` or `(0, 0); (1, 1)`.
fn groups(line: &str) -> impl Iterator<Item = Vec<&str>> {
    let mut rest = line.trim();
    std::iter::from_fn(move || {
        let mut group = Vec::new();
        rest = rest.trim_start_matches(|c: char| is_separator(c) || "()[]".contains(c));
        while !rest.is_empty() {
            let (part, after) = rest.split_at(
                rest.find(|c: char| is_separator(c) || "()[]".contains(c)).unwrap_or(rest.len()),
            );
            group.push(part);
            rest = after;
            match after.strip_prefix(',') {
                // `0,0, 1,1` is two groups, and `0, 0 1, 1` is two as well.
                Some(next) if group.len() < 2 || !next.starts_with(' ') => rest = next.trim_start(),
                _ => break,
            }
        }
        group.retain(|part| !part.is_empty());
        (!group.is_empty()).then_some(group)
    })
}

/// Whether a line is two or more pairs of numbers.
pub(super) fn is_pairs(line: &str) -> bool {
    let is_pair =
        |group: Vec<&str>| group.len() == 2 && group.iter().all(|part| integer(part).is_some());
    line.contains(' ') && groups(line).nth(1).is_some() && groups(line).all(is_pair)
}

/// Whether a line has the form of an opening file's: `dx,dy, dx,dy`.
pub(super) fn is_opening(line: &str) -> bool {
    let pairs = line.trim().split(", ");
    is_pairs(line) && pairs.clone().all(|pair| !pair.contains(' ')) && pairs.count() > 1
}

/// The moves of a text, as names or as `row,column` pairs.
pub(super) fn moves(text: &str, rows: usize) -> Result<Vec<Move>, Error> {
    let mut moves = Vec::new();
    for line in text.lines() {
        add_moves(line, rows, &mut moves)?;
    }
    Ok(moves)
}

/// Reads one line, and returns the result that it ends with, if any.
fn add_moves<'a>(
    line: &'a str,
    rows: usize,
    moves: &mut Vec<Move>,
) -> Result<Option<&'a str>, Error> {
    let line = without_label(line.split('#').next().unwrap_or(line)).trim_matches(is_separator);
    if !is_moves(line) && line.contains(',') && line.starts_with(|c: char| !c.is_alphabetic()) {
        let colours = line.contains(['w', 'W']);
        for group in groups(line) {
            moves.push(
                numeric_move(&group, colours)
                    .map_err(|error| error.at_ply(moves.len() + 1, None))?,
            );
        }
        return Ok(None);
    }
    let mut rest = if is_moves(line) { without_id(line) } else { line };
    while !rest.is_empty() {
        if RESULTS.contains(&rest) {
            return Ok(Some(rest));
        } else if let Some((_, after)) = numbered(rest) {
            rest = after;
        } else {
            let word = || rest.split(is_separator).next().unwrap_or(rest);
            let name = leading_name(rest).unwrap_or_else(word);
            moves.push(
                Move::from_name(name, rows).map_err(|error| error.at_ply(moves.len() + 1, None))?,
            );
            rest = &rest[name.len()..];
        }
        rest = rest.trim_start_matches(|c| is_separator(c) || c == '-');
    }
    Ok(None)
}

/// `row, column` and perhaps the player, whose letter may also come first.
pub(super) fn numeric_move<S: AsRef<str>>(
    parts: &[S],
    black_and_white: bool,
) -> Result<Move, Error> {
    let (row, col, player) = match parts {
        [row, col] => (row, col, None),
        [player, row, col] if player.as_ref().starts_with(char::is_alphabetic) => {
            (row, col, Some(player))
        }
        [row, col, player] => (row, col, Some(player)),
        _ => return Err(syntax("a move is row,column or a name such as h8")),
    };
    let mv = Move::new(coordinate(row.as_ref())?, coordinate(col.as_ref())?);
    player.map_or(Ok(mv), |player| Ok(mv.by(marks::player(player.as_ref(), black_and_white)?)))
}

/// Whether a line goes on with the game of the line before it, as `2. j10 k11` does.
pub(super) fn continues(line: &str) -> bool {
    numbered(line.trim_start()).is_some_and(|(number, _)| number != "1")
}

/// Whether a line is one move and nothing else.
pub(super) fn is_single(line: &str) -> bool {
    is_name(line.trim_matches(is_separator))
}

/// Whether lines are numbered from 1 and hold a move each, or a move for each player.
pub(super) fn is_score_sheet(lines: &[&str]) -> bool {
    let moves_in = |(line, number): (&&str, i64)| {
        let mut words = line.split(is_separator).filter(|word| !word.is_empty());
        let is_next = integer(words.next()?) == Some(number);
        (is_next && words.clone().all(is_name)).then(|| words.count())
    };
    let mut counts = lines.iter().zip(1..).map(moves_in);
    matches!(
        (counts.next().flatten(), counts.next().flatten()),
        (Some(1), Some(1)) | (Some(2), Some(1 | 2))
    ) && lines.iter().all(|line| line.split(is_separator).filter(|word| is_name(word)).count() <= 2)
}

/// Reads one game.
pub(super) fn read(span: Span<'_>, options: &Options, sink: Sink<'_>) {
    if is_numbered_heading(span.text) {
        return;
    }
    let read = || {
        let mut record = Record::empty(options)?;
        for line in span.lines().filter(|line| !is_numbered_heading(line.text)) {
            let result = add_moves(line.text, record.rules.rows(), &mut record.main.moves);
            record
                .set_tag("result", result.map_err(|error| error.at_line(line.line))?.unwrap_or(""));
            record.move_lines.resize(record.main.moves.len(), line.line);
        }
        Ok(record)
    };
    sink(span.line, read());
}

/// Reads a line of offsets from the centre, each as `column,row`.
pub(super) fn read_opening(span: Span<'_>, options: &Options, sink: Sink<'_>) {
    let read = || {
        let game = options.game.ok_or_else(|| {
            Error::new(ErrorCode::BadGame, "an opening file does not state its board")
                .with_hint("name the game, as in --game gomoku or --game 20,20,5")
        })?;
        let numbers = span.text.split(is_separator).filter(|part| !part.is_empty());
        let numbers = numbers.map(coordinate).collect::<Result<Vec<_>, _>>()?;
        let (pairs, []) = numbers.as_chunks() else {
            return Err(syntax("the opening ends in the middle of a pair of offsets"));
        };
        let from_centre = |offset: i64, size: usize| offset.saturating_add(size as i64 / 2);
        let moves = pairs
            .iter()
            .map(|&[dx, dy]| Move::new(from_centre(dy, game.rows()), from_centre(dx, game.cols())));
        moves_record(moves.collect(), Default::default(), options)
    };
    sink(span.line, read());
}

pub(super) fn offsets_or_cells() -> Error {
    ambiguous(
        "these pairs are offsets from the centre, as in an opening file, or rows and columns",
        "choose with --from openings or --from moves",
    )
}
