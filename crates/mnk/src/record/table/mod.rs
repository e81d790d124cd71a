//! Text in rows and columns: pictures of boards, tables with a record in each row, and tables of
//! moves.

mod columns;
mod fields;
mod grid;
mod move_rows;
mod picture;

use std::collections::HashSet;

use super::{
    Format, Options, Sink, ambiguous,
    detect::{Layout, Syntax, offset_in},
    marks::{self, Mark},
    move_text,
    split::Split,
    syntax,
    text::{Span, count_lines, integer, plain_name, without_remark},
};
use crate::Error;
use columns::Columns;
use fields::{Delimiter, fields};
use move_rows::MoveColumns;

pub(super) struct Table {
    delimiter: Delimiter,
    kind: Kind,
    /// Passed over where it is repeated.
    header: String,
}

enum Kind {
    Pictures,
    Records(Columns),
    Moves(MoveColumns),
}

impl Table {
    pub(super) fn read(&self, span: Span<'_>, options: &Options, sink: Sink<'_>) {
        let is_row = |line: &Span<'_>| {
            !fields::is_void(line.text)
                && line.text.trim() != self.header
                && !picture::is_ruled(line.text)
        };
        match &self.kind {
            Kind::Pictures => picture::read(span, self.delimiter, options, sink),
            Kind::Records(columns) if is_row(&span) => {
                sink(span.line, columns.record(&fields(span.text, self.delimiter), options));
            }
            Kind::Records(_) => {}
            Kind::Moves(columns) => {
                let is_header =
                    |line: &Span<'_>| !self.header.is_empty() && line.text.trim() == self.header;
                if let Some(again) = span.lines().find(is_header).filter(|_| !columns.names_games())
                {
                    let error = ambiguous(
                        "the header comes again, within one game or before another",
                        "take it out, or tell games apart with a column named game",
                    );
                    return sink(span.line, Err(error.at_line(again.line)));
                }
                let rows = span.lines().filter(is_row).map(|row| {
                    // All rows are held at once, so none keeps room to spare.
                    let mut fields = fields(row.text, self.delimiter);
                    fields.shrink_to_fit();
                    (row.line, fields)
                });
                columns.read(rows.collect(), options, sink);
            }
        }
    }
}

/// Whether a line is mostly cells, rather than a title, a caption or a header.
pub(super) fn is_data(line: &str, options: &Options) -> bool {
    let tokens = fields::tokens(without_remark(line));
    let (mut cells, mut words) = (0, 0);
    for token in tokens.clone() {
        match cells_in(token, options) {
            0 => words += 1,
            count => cells += count,
        }
    }
    // As in `Round 1 2024`.
    let is_numbered_title = cells <= 2
        && tokens
            .clone()
            .next()
            .is_some_and(|first| first.len() > 3 && cells_in(first, options) == 0);
    let is_empty_row = cells + words == 0 && line.contains('|');
    cells > words && !is_numbered_title || is_empty_row || holds_a_board(line, options)
}

/// Whether a line has a whole board's fields in a row, however many labels stand beside them.
fn holds_a_board(line: &str, options: &Options) -> bool {
    let fields: Vec<_> =
        line.split([',', ';', '\t']).map(|field| field.trim_matches(['"', ' '])).collect();
    let has_id = integer(fields[0]).is_some();
    let is_cell = |field: &&str| options.mark(field).is_some() || field.chars().count() == 1;
    let is_board = |run: &[&str]| {
        let marks = || run.iter().filter_map(|field| options.mark(field));
        // A spreadsheet pads a title, which may hold a number, with empty fields.
        let is_padding = marks().all(|mark| mark == Mark::Blank || mark.is_number())
            && marks().filter(|mark| mark.is_number()).count() < 3;
        // A header's letters all differ.
        let distinct: HashSet<_> = run.iter().filter(|field| !field.is_empty()).collect();
        let repeats = 2 * distinct.len() < run.len();
        run.len() >= options.area().max(9) && repeats && (has_id || !is_padding)
    };
    fields.split(|field| !is_cell(field)).any(is_board)
}

/// How many cells a token stands for; none if it is a word. A compact row may have one bad mark,
/// and a whole board a few.
fn cells_in(token: &str, options: &Options) -> usize {
    if options.mark(token).is_some() || integer(token).is_some() {
        return 1;
    }
    let length = token.chars().count();
    let is_compact =
        match marks::characters(token).filter(|mark| options.mark(mark).is_none()).count() {
            0 => !move_text::is_name(token),
            1 => length >= 3,
            strays => length == options.area() && 3 * strays <= length,
        };
    // `Abe` and `Bob` are spelled with marks, but no board mixes them so.
    let is_word = token.contains(['a', 'e']) && token.contains(char::is_uppercase)
        || token.contains('o') && token.starts_with(['A', 'B', 'E', 'W']);
    if is_compact && !is_word { length } else { 0 }
}

/// Whether a whole board follows a line's first field, which is then an id even if it is like `g1`.
pub(super) fn is_board_with_id(line: &str, options: &Options) -> bool {
    let marks = line.split([',', ';', '\t']).skip(1).filter_map(|field| options.mark(field));
    marks.clone().count() >= options.area() && marks.clone().any(|mark| mark != Mark::Blank)
}

fn names(line: &str, delimiter: Delimiter) -> Vec<String> {
    fields(line, delimiter).iter().map(|name| plain_name(name)).collect()
}

/// Whether the first line names columns: those of records or moves, or cells such as `A1;B1`.
pub(super) fn is_header(lines: &[&str], options: &Options) -> bool {
    let delimiter = fields::delimiter(&lines[..1], options);
    let names = names(lines[0], delimiter);
    let is_cells = |line: &&str| !move_text::is_moves(line) && is_data(line, options);
    let next = lines[1..].iter().find(|line| !fields::is_void(line));
    MoveColumns::find(&names).is_some()
        || numbers_cells_beside_labels(&names, options)
        || delimiter.is_some() && Columns::names_a_record(&names)
        || names.len() >= options.area()
            && move_text::is_moves(lines[0])
            && next.is_some_and(is_cells)
}

/// As in `name,1,2,3,4,5,6,7,8,9`.
fn numbers_cells_beside_labels(names: &[String], options: &Options) -> bool {
    let numbers = || names.iter().filter_map(|name| integer(name));
    let counts_from = |first: i64| numbers().eq((first..).take(options.area().max(9)));
    names.iter().any(|name| name.contains(char::is_alphabetic))
        && (counts_from(0) || counts_from(1))
}

/// Finds the layout of a table from its first `lines`, which are slices of `head`.
pub(super) fn detect(head: &str, lines: &[&str], options: &Options) -> Result<Layout, Error> {
    if head.starts_with(Format::Csv.header())
        && let Some(layout) = our_csv(options)?
    {
        return Ok(layout);
    }
    let line_number = |line: &str| 1 + count_lines(&head.as_bytes()[..offset_in(head, line)]);
    let lines: Vec<_> = lines.iter().copied().filter(|line| !fields::is_void(line)).collect();
    let is_first_row = |index: usize| {
        let line = lines[index];
        is_data(line, options) && !picture::is_ruled(line) && !is_header(&lines[index..], options)
    };
    let named = (0..lines.len())
        .take_while(|&index| !is_first_row(index))
        .find(|&index| is_header(&lines[index..], options));
    let Some(mut first_row) =
        named.map(|index| index + 1).or((0..lines.len()).find(|&index| is_first_row(index)))
    else {
        return match lines.iter().find(|line| !picture::is_ruled(line)) {
            Some(line) => Err(syntax(format!(
                "{} is neither a board nor moves",
                Error::quote(line.trim())
            ))
            .with_hint("a board looks like XXX/.O./O.. and moves like a1 b2; --from names a format")
            .at_line(line_number(line))),
            None => Ok(pictures(None)),
        };
    };
    let delimiter = fields::delimiter(&lines[named.unwrap_or(first_row)..], options);
    let mut header = lines[..first_row].iter().rev().find(|line| !picture::is_ruled(line)).copied();
    if named.is_none()
        && first_row + 1 < lines.len()
        && grid::is_axis(lines[first_row], None, options)
    {
        (header, first_row) = (Some(lines[first_row]), first_row + 1);
    }
    let body =
        lines[first_row..].iter().filter(|line| !picture::is_ruled(line) && Some(**line) != header);
    let rows: Vec<_> = body.map(|line| fields(line, delimiter)).collect();
    let names = header.map(|line| names(line, delimiter)).unwrap_or_default();

    let start = lines.get(first_row).map_or(head.len(), |line| offset_in(head, line));
    let layout = |kind, split| {
        let table = Table { delimiter, kind, header: header.unwrap_or("").trim().to_owned() };
        Ok(Layout { syntax: Syntax::Table(table), split, start })
    };
    let has_axis = header.is_some_and(|line| grid::is_axis(line, None, options));
    let columns = match options.format {
        Some(Format::Moves) if named.is_none() => {
            return layout(Kind::Moves(MoveColumns::unnamed()), Split::Whole);
        }
        _ => Columns::find(names.clone(), has_axis, named.is_some(), &rows, options),
    };
    match (columns, MoveColumns::find(&names)) {
        (Ok(Some(columns)), _) => layout(Kind::Records(columns), Split::Rows),
        (_, Some(columns)) => layout(Kind::Moves(columns), Split::Whole),
        (Err(error), None) => {
            Err(error.at_line(lines.get(first_row).map_or(1, |line| line_number(line))))
        }
        (Ok(None), None) => {
            let mut layout = pictures(delimiter);
            // The title is left behind, unless it touches the board and may be a damaged row.
            layout.start = head[..start].rfind("\n\n").filter(|_| !has_axis).unwrap_or(0);
            if header.is_some() && lines[..first_row].iter().any(|line| is_data(line, options)) {
                layout.start = 0;
            }
            // No picture is this tall, so each line is a board, and they can be streamed.
            if head.split("\n\n").any(|block| count_lines(block.as_bytes()) > 520)
                && rows.first().is_some_and(|row| row.len() > 3 || row.concat().len() > 8)
            {
                (layout.split, layout.start) = (Split::Lines, start);
            }
            Ok(layout)
        }
    }
}

/// The header alone decides, since a name or a comment may hold lines that look like anything.
fn our_csv(options: &Options) -> Result<Option<Layout>, Error> {
    let (header, delimiter) = (Format::Csv.header(), Some(','));
    let columns = Columns::find(names(header, delimiter), false, true, &[], options)?;
    Ok(columns.map(|columns| {
        let kind = Kind::Records(columns);
        let table = Table { delimiter, kind, header: header.trim().to_owned() };
        Layout { syntax: Syntax::Table(table), split: Split::Rows, start: header.len() }
    }))
}

fn pictures(delimiter: Delimiter) -> Layout {
    let table = Table { delimiter, kind: Kind::Pictures, header: String::new() };
    Layout { syntax: Syntax::Table(table), split: Split::Blocks, start: 0 }
}
