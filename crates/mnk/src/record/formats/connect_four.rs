//! Two public collections of Connect Four positions, each with one on a line.

use crate::{
    Board, Error, Rule, Rules,
    record::{
        guess::moves,
        model::{Record, Sink},
        options::{Options, Stated},
        text::{Span, syntax},
    },
};

/// Whether the options leave room for these files, which state no game.
pub(crate) fn may_be(options: &Options) -> bool {
    options.game.is_none() && options.rule.is_none() || options.falling_game().is_some()
}

/// The columns of a line of Pons's test sets, such as `4453 -2`.
fn pons_columns(line: &str) -> Option<&str> {
    let (columns, score) = line.trim().split_once([' ', '\t'])?;
    let is_score = score.trim().parse::<i8>().is_ok();
    (is_score && columns.bytes().all(|byte| matches!(byte, b'1'..=b'9'))).then_some(columns)
}

/// Two numbers could be much else, so the columns must not be a count, a move or cells.
pub(crate) fn is_pons(lines: &[&str]) -> bool {
    let is_sure = |columns: &str| columns.len() > 3 && columns.contains(['3', '4', '5', '6', '7']);
    let columns: Option<Vec<_>> = lines.iter().take(3).map(|line| pons_columns(line)).collect();
    columns.is_some_and(|columns| columns.into_iter().any(is_sure))
}

pub(crate) fn read_pons(span: Span<'_>, options: &Options) -> Result<Record, Error> {
    let game = Some(options.game.unwrap_or(Rules::CONNECT4));
    let mut record = Record::for_moves(Stated { game, rule: Some(Rule::Gravity) }, options)?;
    let text =
        span.text.split_whitespace().next().filter(|_| span.text.split_whitespace().count() <= 2);
    let text =
        text.ok_or_else(|| syntax("the line is not columns and a score, such as 4453 -2"))?;
    moves::read([Span { text, ..span }].into_iter(), &mut record)?;
    record.unread.insert("the score".to_owned());
    Ok(record)
}

/// Without the row's number, which a data frame writes first.
fn fields(line: &str) -> Vec<&str> {
    let fields = line.split([',', ';', '\t']).map(|field| field.trim_matches([' ', '"', '\'']));
    let mut fields = fields.peekable();
    fields.next_if(|field| field.bytes().all(|byte| byte.is_ascii_digit()));
    fields.collect()
}

/// The cell of a field of the UCI table.
fn uci_cell(field: &str) -> Option<u8> {
    ["b", "x", "o"].iter().position(|mark| field.eq_ignore_ascii_case(mark)).map(|it| it as u8)
}

fn is_uci_header(fields: &[&str]) -> bool {
    fields.len() > 41
        && fields[0].eq_ignore_ascii_case("a1")
        && fields[1].eq_ignore_ascii_case("a2")
}

pub(crate) fn is_uci(line: &str) -> bool {
    let fields = fields(line);
    let is_row = matches!(fields.get(42), Some(&("win" | "loss" | "draw")))
        && fields[..42].iter().all(|field| uci_cell(field).is_some());
    is_row || is_uci_header(&fields)
}

/// A row has the columns from the left, each from the bottom, and then the value for X.
pub(crate) fn read_uci(span: Span<'_>, options: &Options, sink: Sink<'_>) {
    let fields = fields(span.text);
    let read = || {
        if fields.len() < 42 || fields.get(42).is_some_and(|field| uci_cell(field).is_some()) {
            let cells = fields.iter().filter_map(|field| uci_cell(field)).count();
            return Err(syntax(format!("the row has {cells} cells, not 42")));
        }
        let cell = |index: usize| {
            let field = fields[index % 7 * 6 + 5 - index / 7];
            uci_cell(field)
                .ok_or_else(|| syntax(format!("{} is not x, o or b", Error::quote(field))))
        };
        let board = Board::from_cells(6, 7, &(0..42).map(cell).collect::<Result<Vec<_>, _>>()?)?;
        let stated = Stated { game: Some(Rules::CONNECT4), rule: None };
        let mut record = Record::for_board(board, stated, options)?;
        let has_more = fields[42..].iter().any(|field| !field.is_empty());
        record.unread.extend(has_more.then(|| "what follows the cells".to_owned()));
        Ok(record)
    };
    if fields.iter().any(|field| !field.is_empty()) && !is_uci_header(&fields) {
        sink(span.line, read());
    }
}
