//! Works out from the start of the input how all of it is to be read.

use super::{
    Format, Options, Sink, decode, json, move_text, psq, sgf,
    split::{Split, value_end},
    syntax,
    table::{self, Table},
    text::{Span, is_comment},
    tokens::{Kind, Tape, Value, value_start},
};
use crate::Error;

/// Which reader takes each record's text.
pub(super) enum Syntax {
    Json,
    Sgf,
    Psq,
    MoveText,
    Openings,
    Table(Table),
}

impl Syntax {
    pub(super) fn read(&self, span: Span<'_>, options: &Options, sink: Sink<'_>) {
        match self {
            Syntax::Json => json::read(span, options, sink),
            Syntax::Sgf => sgf::read(span, options, sink),
            Syntax::Psq => psq::read(span, options, sink),
            Syntax::MoveText => move_text::read(span, options, sink),
            Syntax::Openings => move_text::read_opening(span, options, sink),
            Syntax::Table(table) => table.read(span, options, sink),
        }
    }
}

pub(super) struct Layout {
    pub(super) syntax: Syntax,
    pub(super) split: Split,
    /// Where the records begin, past any title and header.
    pub(super) start: usize,
}

/// How many lines are looked at: more than the tallest picture has.
const SAMPLE_LINES: usize = 600;

/// The offset of `part`, which is a slice of `text`.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr() as usize - text.as_ptr() as usize
}

/// `head` is the start of the input, or with `complete` all of it.
pub(super) fn detect(head: &str, complete: bool, options: &Options) -> Result<Layout, Error> {
    let layout = |syntax, split, start| Ok(Layout { syntax, split, start });
    let whole_lines =
        if complete { head } else { head.rsplit_once('\n').map_or(head, |(lines, _)| lines) };
    let lines = whole_lines.split('\n').filter(|line| !line.trim().is_empty() && !is_comment(line));
    let Some(first) = lines.clone().next() else { return layout(Syntax::Json, Split::Lines, 0) };
    match options.format {
        Some(Format::Psq) => return layout(Syntax::Psq, Split::PsqGames, 0),
        Some(Format::Sgf) => {
            return layout(Syntax::Sgf, Split::SgfTrees, sgf::start(head).unwrap_or(0));
        }
        None if psq::is_header(first) => return layout(Syntax::Psq, Split::PsqGames, 0),
        _ => {}
    }
    if !decode::begins_as_text(head.as_bytes())
        && head.bytes().take(1024).filter(|&byte| byte < 9).count() > 9
    {
        return Err(syntax("this is a binary file, not text")
            .with_hint("unpack an archive, and save a spreadsheet as CSV"));
    }

    // The first line that is not a title decides.
    let lines: Vec<_> = lines.take(SAMPLE_LINES).collect();
    let either = matches!(options.format, None | Some(Format::Board | Format::Moves));
    for (index, &line) in lines.iter().enumerate() {
        let (start, rest) = (offset_in(head, line), &lines[index..]);
        if options.format.is_none() && psq::is_header(line) {
            return layout(Syntax::Psq, Split::PsqGames, start);
        }
        if options.format.is_none()
            && sgf::start(&head[start..]) == Some(line.len() - line.trim_start().len())
        {
            return layout(Syntax::Sgf, Split::SgfTrees, start);
        }
        if options.format == Some(Format::Json) || either && begins_value(line) {
            let (split, skipped) = json_split(&head[start..], rest, options);
            return layout(Syntax::Json, split, start + skipped);
        }
        if options.format == Some(Format::Openings) && !line.contains(char::is_alphabetic) {
            return layout(Syntax::Openings, Split::Lines, start);
        }
        let may_be_moves = matches!(options.format, None | Some(Format::Moves));
        if may_be_moves && begins_moves(line, options) && !table::is_header(rest, options) {
            // A game that cannot be read must not pass for a title.
            let games = lines[..index].iter().rev().take_while(|line| move_text::has_names(line));
            let start = games.last().map_or(start, |line| offset_in(head, line));
            return move_layout(rest, options)
                .and_then(|(syntax, split)| layout(syntax, split, start));
        }
        if table::is_data(line, options) || table::is_header(rest, options) {
            break;
        }
    }
    table::detect(head, &lines, options)
}

/// `[X][O][ ]` is a row of a picture.
fn begins_value(line: &str) -> bool {
    let cells = line.trim().as_bytes();
    value_start(line).is_some() && !matches!(cells, [b'[' | b'(', _, b']' | b')', _, ..])
}

fn begins_moves(line: &str, options: &Options) -> bool {
    move_text::is_pairs(line)
        || move_text::is_moves(line) && !table::is_board_with_id(line, options)
}

/// How to split bracketed values, and how much to skip first.
fn json_split(text: &str, lines: &[&str], options: &Options) -> (Split, usize) {
    fn parse(line: &str) -> Option<Tape<'_>> {
        Tape::parse(line, value_start(line)?).ok()
    }

    // Rows or moves printed one to a line.
    let is_part = |line: &str| {
        let Some(tape) = parse(line).filter(|_| line.trim_start().starts_with(['[', '('])) else {
            return false;
        };
        let list =
            tape.root().items().next().filter(|list| tape.root().len() == 1 && list.is_flat());
        list.is_some_and(|list| {
            let is_flat_board = list.len() == options.area()
                || options.game.is_none() && matches!(list.len(), 16 | 25);
            list.len() > 1
                && !is_flat_board
                && list.items().all(|cell| {
                    cell.raw().len() < 2
                        || options.mark(cell.raw()).is_some()
                        || cell.kind() == Kind::Bare
                })
        })
    };
    if lines.len() > 1 && lines.iter().all(|&line| is_part(line)) {
        return (Split::Blocks, 0);
    }

    // Only a value that spans lines has a line that closes more than it opens. Without one, a line
    // that is cut short stays a single bad record.
    let closes_more =
        |line: &&str| value_end(line, |depth, byte| depth == 0 && b"]})".contains(&byte)).is_some();
    let is_whole = |&line: &&str| !line.trim_end().ends_with(',') && parse(line).is_some();
    if !lines.iter().any(closes_more) && lines.iter().any(is_whole) {
        return (Split::Lines, 0);
    }

    // One long array of records is read an item at a time.
    let holds_records = |items: &str| {
        let item = &items[..Split::Items.length(items, false)?];
        let tape = Tape::parse(item, 0).ok()?;
        let first = tape.root().items().next()?;
        let is_nested = |item: Value<'_>| !item.is_scalar();
        Some(first.items().any(is_nested) && first.kind() == Kind::List || json::is_record(first))
    };
    let items =
        text.trim_start().strip_prefix('[').filter(|items| holds_records(items) == Some(true));
    items.map_or((Split::Values, 0), |items| (Split::Items, offset_in(text, items)))
}

fn move_layout(lines: &[&str], options: &Options) -> Result<(Syntax, Split), Error> {
    if options.format.is_none() && move_text::is_opening(lines[0]) {
        // No row or column is negative.
        let has_offsets = lines.iter().any(|line| line.contains('-'));
        return if has_offsets {
            Ok((Syntax::Openings, Split::Lines))
        } else {
            Err(move_text::offsets_or_cells())
        };
    }
    let one_a_line = lines.iter().take(2).all(|line| move_text::is_single(line));
    let split = if lines[0].trim_start().starts_with("1.") {
        Split::NumberedLines
    } else if one_a_line || move_text::is_score_sheet(lines) {
        Split::Blocks
    } else {
        Split::Lines
    };
    Ok((Syntax::MoveText, split))
}
