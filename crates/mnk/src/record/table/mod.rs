//! Text in rows and columns: pictures of boards, tables with a record in each row, and tables of
//! moves.

mod columns;
mod fields;
mod grid;
mod move_rows;
mod picture;

use super::{
    Format, Options, Sink,
    detect::{Layout, Syntax, offset_in},
    marks, move_text,
    split::Split,
    syntax,
    text::{Span, count_lines, integer, plain_name},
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
                let rows = span
                    .lines()
                    .filter(is_row)
                    .map(|row| (row.line, fields(row.text, self.delimiter)));
                columns.read(rows.collect(), options, sink);
            }
        }
    }
}

/// Whether a line is mostly cells, rather than a title, a caption or a header.
pub(super) fn is_data(line: &str, options: &Options) -> bool {
    let (mut cells, mut words) = (0, 0);
    for token in fields::tokens(line) {
        let length = token.chars().count();
        let strays = marks::characters(token).filter(|mark| options.mark(mark).is_none()).count();
        let is_word = token.contains(['a', 'e']) && token.contains(char::is_uppercase);
        if options.mark(token).is_some() || integer(token).is_some() {
            cells += 1;
        } else if strays == 0 && !move_text::is_name(token) && !is_word
            || strays == 1 && length >= 3 && !is_word
        {
            cells += length;
        } else {
            words += 1;
        }
    }
    cells > words || cells == 0 && words == 0 && line.contains('|')
}

fn names(line: &str, delimiter: Delimiter) -> Vec<String> {
    fields(line, delimiter).iter().map(|name| plain_name(name)).collect()
}

/// Whether the first line names columns: those of records or moves, or cells such as `A1;B1`.
pub(super) fn is_header(lines: &[&str], options: &Options) -> bool {
    let delimiter = fields::delimiter(&lines[..1], options);
    let names = names(lines[0], delimiter);
    let is_cells = |line: &&str| !move_text::is_moves(line) && is_data(line, options);
    MoveColumns::find(&names).is_some()
        || delimiter.is_some() && Columns::names_a_record(&names)
        || names.len() >= options.area()
            && move_text::is_moves(lines[0])
            && lines.get(1).is_some_and(is_cells)
}

/// Finds the layout of a table from its first `lines`, which are slices of `head`.
pub(super) fn detect(head: &str, lines: &[&str], options: &Options) -> Result<Layout, Error> {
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

fn pictures(delimiter: Delimiter) -> Layout {
    let table = Table { delimiter, kind: Kind::Pictures, header: String::new() };
    Layout { syntax: Syntax::Table(table), split: Split::Blocks, start: 0 }
}
