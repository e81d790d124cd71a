//! Records from JSON and printed arrays.

use std::borrow::Cow;

use super::{
    COMMON_TAGS, Format, Line, Options, Record, Sink, Variation, ambiguous,
    marks::{self, Mark, board_record, moves_record},
    move_text,
    options::Stated,
    reader::read_part,
    syntax,
    text::{LineFinder, Span, coordinate, integer, is_numbered_heading, plain_name},
    tokens::{Kind, Tape, Value, value_start},
};
use crate::{Error, Move, rules::check_version};

pub(super) fn read(span: Span<'_>, options: &Options, sink: Sink<'_>) {
    // A CSV file with one column has each array in quotes.
    if span.text.starts_with("\"[")
        && let Some(inner) = span.text[1..].trim_end().strip_suffix('"')
    {
        return read(Span { text: &inner.replace("\"\"", "\""), ..span }, options, sink);
    }
    let mut lines = LineFinder::new(span);
    let start = value_start(span.text).unwrap_or(0);
    let tape = match Tape::parse(span.text, start) {
        Ok(tape) => tape,
        Err(_) if is_numbered_heading(span.text) => return,
        Err((offset, error)) => return sink(span.line, Err(error.at_line(lines.line_at(offset)))),
    };
    // `moves = ` in front says what the array is.
    let name = span.text[..start].to_lowercase();
    let named = match (name.contains("move"), name.contains("board")) {
        (true, false) => Some(Format::Moves),
        (false, true) => Some(Format::Board),
        _ => None,
    };
    let options =
        named.map_or(Cow::Borrowed(options), |format| Cow::Owned(options.clone().format(format)));
    let spans_lines = memchr::memchr(b'\n', span.text.as_bytes()).is_some();
    let mut reader = ValueReader { options: &options, lines, spans_lines, sink };

    // Rows or moves side by side are a list without its outer brackets.
    let root = tape.root();
    if root.len() > 1 && root.items().all(Value::is_flat) {
        reader.records(root);
    } else {
        root.items().for_each(|value| reader.records(value));
    }
}

pub(super) fn is_record(value: Value<'_>) -> bool {
    Keys::of(value).is_record()
}

/// The keys of a record that matter.
#[derive(Default)]
struct Keys<'a> {
    game: Option<Value<'a>>,
    rule: Option<Value<'a>>,
    board: Option<Value<'a>>,
    to_move: Option<Value<'a>>,
    moves: Option<Value<'a>>,
    version: Option<Value<'a>>,
    others: Vec<(Value<'a>, Value<'a>)>,
    repeated: Option<Value<'a>>,
}

impl<'a> Keys<'a> {
    fn of(object: Value<'a>) -> Keys<'a> {
        let mut keys = Keys::default();
        for (key, value) in object.entries().filter(|(_, value)| !value.is_null()) {
            let is_plain = key.raw().bytes().all(|byte| byte.is_ascii_lowercase());
            let name = if is_plain { key.text() } else { plain_name(&key.text()).into() };
            let slot = match &*name {
                "game" => &mut keys.game,
                "rule" => &mut keys.rule,
                "board" => &mut keys.board,
                "tomove" => &mut keys.to_move,
                "moves" => &mut keys.moves,
                "mnk" => &mut keys.version,
                _ => {
                    keys.others.push((key, value));
                    continue;
                }
            };
            if slot.replace(value).is_some() {
                keys.repeated = Some(key);
            }
        }
        keys
    }

    fn is_record(&self) -> bool {
        self.board.is_some() || self.moves.is_some()
    }

    fn stated(&self) -> Result<Stated, Error> {
        let game = self.game.map(|game| match game.kind() {
            Kind::List => game.items().map(Value::raw).collect::<Vec<_>>().join(",").parse(),
            _ => game.text().parse(),
        });
        let rule = self.rule.map(|rule| rule.text().parse());
        Ok(Stated { game: game.transpose()?, rule: rule.transpose()? })
    }
}

struct ValueReader<'a> {
    options: &'a Options,
    lines: LineFinder<'a>,
    spans_lines: bool,
    sink: Sink<'a>,
}

impl ValueReader<'_> {
    /// Reads a record, or each record of a collection.
    fn records(&mut self, value: Value<'_>) {
        let line = self.line_of(value);
        // Java writes an empty array as `moves = {}`.
        let is_no_moves = value.len() == 0 && self.options.format == Some(Format::Moves);
        let record = if value.kind() == Kind::Object && !is_no_moves {
            let keys = Keys::of(value);
            // A wrapper, such as `{"games": [...]}`.
            let objects = keys.others.iter().filter(|(_, value)| value.kind() == Kind::Object);
            let records = objects.clone().filter(|(_, value)| is_record(*value));
            // Among records by name, an object that is none is a damaged one.
            let is_by_name = 2 * records.count() > objects.count();
            let holds_records = |value: Value<'_>| match value.kind() {
                Kind::Object => is_by_name || is_record(value),
                _ => value.items().any(is_record),
            };
            let inner =
                keys.others.iter().map(|&(_, value)| value).filter(|&value| holds_records(value));
            if !keys.is_record() && inner.clone().next().is_some() {
                return match keys.stated() {
                    Ok(stated) => self.wrapped(inner, stated),
                    Err(error) => (self.sink)(line, Err(error)),
                };
            }
            self.object(&keys)
        } else {
            match self.is_collection(value) {
                Ok(true) => return value.items().for_each(|item| self.records(item)),
                Ok(false) => self.bare(value),
                Err(error) => Err(error),
            }
        };
        (self.sink)(line, record);
    }

    /// Reads the records in a wrapper, whose game and rule apply to them.
    fn wrapped<'v>(&mut self, values: impl Iterator<Item = Value<'v>>, stated: Stated) {
        let outer = self.options;
        let options =
            outer.clone().game(stated.game.or(outer.game)).rule(stated.rule.or(outer.rule));
        let (lines, spans_lines) = (self.lines.clone(), self.spans_lines);
        let mut reader = ValueReader { options: &options, lines, spans_lines, sink: self.sink };
        values.for_each(|value| reader.records(value));
        self.lines.line_at(reader.lines.offset());
    }

    fn line_of(&mut self, value: Value<'_>) -> usize {
        self.lines.line_at(if self.spans_lines { value.offset() } else { 0 })
    }

    /// Whether a bare list holds records, rather than being one.
    fn is_collection(&self, list: Value<'_>) -> Result<bool, Error> {
        let Some(first) = list.items().next() else { return Ok(false) };
        let width = match first.kind() {
            Kind::Object => return Ok(list.items().any(is_record)),
            Kind::List if first.len() == 0 || !first.is_flat() => return Ok(true),
            Kind::List if first.items().all(|item| item.raw().len() > 1 && is_text(item)) => {
                return Ok(true);
            }
            Kind::List => first.len(),
            _ if is_text(first) && !move_text::is_name(first.raw()) => first.raw().chars().count(),
            _ => return Ok(false),
        };
        // Each item is a row, unless it holds all of the game's cells.
        if width != self.options.area() || width < 4 {
            return Ok(false);
        }
        match (self.options.game, list.len()) {
            (None, 9) => Err(marks::nine_by_nine()),
            (None, rows @ 2..=5) => Err(ambiguous(
                format!("this is {rows} boards of 3x3, or one board of {rows}x9"),
                "choose with --game, as in --game 3,3,3",
            )),
            _ => Ok(true),
        }
    }

    /// Reads a value that has no key to say whether it is a board or moves.
    fn bare(&mut self, value: Value<'_>) -> Result<Record, Error> {
        let (options, stated) = (self.options, Stated::default());
        let mut as_moves = || {
            let mut record = moves_record(Vec::new(), stated, options)?;
            self.add_moves(value, &mut record)?;
            Ok(record)
        };
        let as_board = || board(value, stated, options);
        match value.items().next() {
            _ if options.format == Some(Format::Moves) => as_moves(),
            None if value.is_scalar() && !move_text::is_moves(value.raw()) => as_board(),
            None => as_moves(),
            Some(first) if first.kind() == Kind::Object || move_text::is_name(first.raw()) => {
                as_moves()
            }
            Some(first) if matches!(first.len(), 2 | 3) => {
                marks::moves_or_board(as_moves(), as_board, (value.len(), first.len()), options)
            }
            Some(_) => as_board(),
        }
    }

    fn object(&mut self, keys: &Keys<'_>) -> Result<Record, Error> {
        if let Some(key) = keys.repeated {
            return Err(syntax(format!("the key {} is given twice", Error::quote(key.raw()))));
        }
        if let Some(version) = keys.version {
            check_version(coordinate(version.raw())?)?;
        }
        let stated = keys.stated()?;
        let mut record = match keys.board {
            Some(value) => board(value, stated, self.options)?,
            None if keys.moves.is_some() => moves_record(Vec::new(), stated, self.options)?,
            None => return Err(syntax(r#"the record has neither "board" nor "moves""#)),
        };
        record.to_move =
            keys.to_move.map(|value| marks::player(&value.text(), false)).transpose()?;
        if let Some(value) = keys.moves {
            self.add_moves(value, &mut record)?;
        }
        for &(key, value) in &keys.others {
            // The keys of our own format mean nothing in someone else's records.
            match (&*key.text(), keys.version.is_some()) {
                ("tags", true) => value
                    .entries()
                    .for_each(|(name, tag)| record.set_tag(&name.text(), &tag.text())),
                ("comments", true) => {
                    record.main.comments = comments(value, 0, record.main.moves.len())?
                }
                ("variations", true) => {
                    value.items().try_for_each(|item| add_variation(item, &mut record))?
                }
                (name, _)
                    if COMMON_TAGS.contains(&name)
                        && matches!(value.kind(), Kind::Quoted | Kind::Escaped) =>
                {
                    record.set_tag(name, &value.text())
                }
                (name, _) => _ = record.unread.insert(["the key ", name].concat()),
            }
        }
        Ok(record)
    }

    fn add_moves(&mut self, value: Value<'_>, record: &mut Record) -> Result<(), Error> {
        if value.is_scalar() {
            record.main.moves = move_text::moves(&value.text(), record.rules.rows())?;
            return Ok(());
        }
        if self.spans_lines {
            record.move_lines = value.items().map(|item| self.line_of(item)).collect();
        }
        record.main.moves =
            moves(value, record.rules.rows()).map_err(|error| record.locate(error))?;
        Ok(())
    }
}

/// Whether this is a string that is more than one cell's mark.
fn is_text(value: Value<'_>) -> bool {
    let is_mark = || {
        value.raw().chars().count() < 2
            || !value.raw().contains(' ') && Mark::parse(value.raw()).is_some()
    };
    matches!(value.kind(), Kind::Quoted | Kind::Escaped) && !is_mark()
}

fn board(value: Value<'_>, stated: Stated, options: &Options) -> Result<Record, Error> {
    if value.is_scalar() {
        let options = options.clone().game(stated.game.or(options.game));
        let mut record = read_part(&value.text(), Format::Board, &options)?;
        (record.rules, record.rule_source) =
            options.for_board(stated, record.rules.rows(), record.rules.cols())?;
        return Ok(record);
    }
    if value.kind() == Kind::Object {
        return Err(syntax("a board is a list of cells or of rows, not an object"));
    }
    if value.is_flat()
        && !value.items().any(|item| {
            is_text(item) && options.mark(item.raw()).is_none_or(|mark| mark == Mark::Blank)
        })
    {
        let cells: Vec<_> = value.items().map(Value::text).collect();
        return board_record(&cells, None, stated, options);
    }
    let (mut cells, mut cols) = (Vec::new(), None);
    let marks_empties = value.items().any(|row| row.raw().contains(['.', '-', '_', '0']));
    for (index, row) in value.items().enumerate() {
        let before = cells.len();
        if row.is_scalar() {
            let text = row.text();
            // `X O .` has its cells apart; in `X O` the space is one.
            if text.contains([',', '|']) || marks_empties && text.contains(' ') {
                let parts = text.split([',', '|']).flat_map(|part| part.trim().split(' '));
                cells.extend(parts.map(|cell| Cow::Owned(cell.to_owned())));
            } else {
                cells.extend(marks::characters(&text).map(|cell| Cow::Owned(cell.to_owned())));
            }
        } else {
            cells.extend(row.items().map(Value::text));
        }
        let (width, cols) = (cells.len() - before, *cols.get_or_insert(cells.len()));
        if width != cols {
            return Err(syntax(format!(
                "row {index} of the board has {width} cells, but row 0 has {cols}"
            )));
        }
    }
    board_record(&cells, cols, stated, options)
}

fn moves(list: Value<'_>, rows: usize) -> Result<Vec<Move>, Error> {
    // Java and Lua write an empty list as `{}`.
    if list.is_scalar() || list.kind() == Kind::Object && list.len() > 0 {
        return Err(syntax("the moves are not a list"));
    }
    let mut moves = Vec::with_capacity(list.len());
    let mut has_white = None;
    for item in list.items() {
        let (mv, player) =
            one_move(item, rows).map_err(|error| error.at_ply(moves.len() + 1, None))?;
        let Some(player) = player else {
            moves.push(mv);
            continue;
        };
        let is_white =
            |item: Value<'_>| item.items().any(|part| part.raw().eq_ignore_ascii_case("w"));
        let colours = *has_white.get_or_insert_with(|| list.items().any(is_white));
        let player = marks::player(player.raw(), colours);
        moves.push(mv.by(player.map_err(|error| error.at_ply(moves.len() + 1, None))?));
    }
    Ok(moves)
}

/// A move, and the value that names its player.
#[inline]
fn one_move(value: Value<'_>, rows: usize) -> Result<(Move, Option<Value<'_>>), Error> {
    let (row, col, player) = match value.kind() {
        Kind::List if matches!(value.len(), 2 | 3) => {
            let mut parts = value.items();
            (parts.next(), parts.next(), parts.next())
        }
        Kind::Object => {
            let find = |names: &[&str]| {
                let mut entries = value.entries();
                entries
                    .find(|(key, _)| names.contains(&&*plain_name(key.raw())))
                    .map(|(_, value)| value)
            };
            // A number under `turn` counts the moves.
            let turn = || {
                find(&["turn"]).filter(|turn| {
                    marks::player(turn.raw(), false).is_ok() && integer(turn.raw()).is_none()
                })
            };
            let (row, player) =
                (find(move_text::ROW_NAMES), find(move_text::PLAYER_NAMES).or_else(turn));
            if row.is_none()
                && let Some(cell) = find(move_text::CELL_NAMES)
            {
                return one_move(cell, rows).map(|(mv, inner)| (mv, player.or(inner)));
            }
            (row, find(move_text::COLUMN_NAMES), player)
        }
        _ if move_text::is_name(value.raw()) => {
            return Ok((Move::from_name(value.raw(), rows)?, None));
        }
        _ => (None, None, None),
    };
    let (Some(row), Some(col)) = (row, col) else {
        return Err(syntax("a move is [row, column], [row, column, player] or a name such as h8"));
    };
    Ok((Move::new(coordinate(row.raw())?, coordinate(col.raw())?), player))
}

/// The comments of a line that runs from ply `first` to `last`.
fn comments<T: FromIterator<(usize, String)>>(
    object: Value<'_>,
    first: usize,
    last: usize,
) -> Result<T, Error> {
    let comment = |(key, text): (Value<'_>, Value<'_>)| {
        let ply = key.raw().parse().ok().filter(|ply| (first..=last).contains(ply));
        let stray =
            || syntax(format!("a comment is at ply {}, outside its line", Error::quote(key.raw())));
        Ok((ply.ok_or_else(stray)?, text.text().into_owned()))
    };
    object.entries().map(comment).collect()
}

fn add_variation(object: Value<'_>, record: &mut Record) -> Result<(), Error> {
    let find =
        |name: &str| object.entries().find(|(key, _)| key.raw() == name).map(|(_, value)| value);
    let number = |name| usize::try_from(integer(find(name)?.raw())?).ok();
    let branch = number("parent").zip(number("ply")).filter(|&(parent, ply)| {
        record
            .line(parent)
            .is_some_and(|(start, line)| (start..=start + line.moves.len()).contains(&ply))
    });
    let (Some((parent, ply)), Some(list)) = (branch, find("moves")) else {
        let number = record.variations.len() + 1;
        return Err(syntax(format!(
            "variation {number} needs moves, and a parent and ply on an earlier line"
        )));
    };
    let moves = moves(list, record.rules.rows())?;
    let comments =
        find("comments").map(|value| comments(value, ply, ply + moves.len())).transpose()?;
    let line = Line { moves, comments: comments.unwrap_or_default() };
    record.variations.push(Variation { parent, ply, line });
    Ok(())
}
