//! Works out from the start of the input how all of it is to be read.

use super::{
    printed,
    split::{MAX_RECORD_BYTES, Split, value_end},
};
use crate::{
    Error, ErrorCode,
    record::{
        formats::{
            binary_pos, calls, connect_four, csv, json, move_text, openings, pgn, psq, rec, renlib,
            rif, sgf,
        },
        guess::{
            drop_lines,
            fields::{self, Delimiter},
            line::{self, Kind, Line},
            moves,
            table::{Content, Table},
            tape::{self, Tape, value_start},
        },
        model::Sink,
        options::{Format, Options},
        text::{Span, ambiguous, offset_in, syntax},
    },
};

/// Of the players, tournaments and rules in a RIF database.
const MAX_TABLE_BYTES: usize = 4 * MAX_RECORD_BYTES;

/// Which reader takes each record's text.
pub(super) enum Syntax {
    Json,
    /// Arrays of several lines each, with other lines between them.
    Printed,
    Sgf,
    Psq,
    MoveText,
    Openings,
    Table(Table),
    Pgn,
    Rec,
    Calls,
    Pons,
    Uci(Delimiter),
    Rif(rif::Tables),
    /// With the whole file.
    RenLib(Vec<u8>),
    BinaryPos(Vec<u8>),
}

impl Syntax {
    pub(super) fn read(&self, span: Span<'_>, options: &Options, sink: Sink<'_>) {
        match self {
            Syntax::Json => json::read(span, options, sink),
            Syntax::Printed => printed::read(span, options, sink),
            Syntax::Sgf => sink(span.line, sgf::read(span, options)),
            Syntax::Psq => sink(span.line, psq::read(span, options)),
            Syntax::MoveText => move_text::read(span, options, sink),
            Syntax::Openings => sink(span.line, openings::read(span, options)),
            Syntax::Table(table) => table.read(span, options, sink),
            Syntax::Pgn => sink(span.line, pgn::read(span, options)),
            Syntax::Rec => sink(span.line, rec::read(span, options)),
            Syntax::Calls => sink(span.line, calls::read(span, options)),
            Syntax::Pons => connect_four::read_pons(span, options, sink),
            Syntax::Uci(delimiter) => connect_four::read_uci(span, *delimiter, options, sink),
            Syntax::Rif(tables) => tables.read(span, options, sink),
            Syntax::RenLib(bytes) => sink(span.line, renlib::read(bytes, options)),
            Syntax::BinaryPos(bytes) => sink(span.line, binary_pos::read(bytes, options)),
        }
    }
}

pub(super) struct Layout {
    pub(super) syntax: Syntax,
    pub(super) split: Split,
    /// Where the records begin, past any title and header.
    pub(super) start: usize,
    /// Whether that is inside an array of records.
    pub(super) is_in_array: bool,
    /// The number of the leftmost column, where moves are the numbers of columns.
    pub(super) first_column: Option<u8>,
}

impl Layout {
    fn new(syntax: Syntax, split: Split, start: usize) -> Layout {
        Layout { syntax, split, start, is_in_array: false, first_column: None }
    }
}

/// How many lines are looked at: more than the tallest picture has.
const SAMPLE_LINES: usize = 600;

/// `head` is the start of the input, or with `complete` all of it.
pub(super) fn detect(head: &str, complete: bool, options: &Options) -> Result<Layout, Error> {
    let layout = |syntax, split, start| Ok(Layout::new(syntax, split, start));
    let text =
        if complete { head } else { head.rsplit_once('\n').map_or(head, |(lines, _)| lines) };
    let span = Span { text, line: 1 };
    let filled = line::uncommented(span, options)
        .map(|line| line.text)
        .filter(|text| !text.trim().is_empty());
    let Some(first) = filled.clone().next() else { return layout(Syntax::Json, Split::Lines, 0) };
    let named = |line: &str| announced(&head[offset_in(head, line)..], options);
    // A name or a comment in these may hold lines that look like anything.
    match named(first) {
        Some((Syntax::Sgf, split)) => {
            return layout(Syntax::Sgf, split, sgf::start(head).unwrap_or(0));
        }
        Some((Syntax::Psq, split)) => return layout(Syntax::Psq, split, 0),
        Some((syntax, split)) => return layout(syntax, split, offset_in(head, first)),
        None if is_rif(head, options) => {
            let (tables, start) = rif::tables(head).map_err(|error| match head.len() {
                ..MAX_TABLE_BYTES => error,
                _ => Error::new(
                    ErrorCode::TooLarge,
                    "the tables before `<games>` are longer than 32 MiB",
                ),
            })?;
            return layout(Syntax::Rif(tables), Split::RifGames, start);
        }
        None if options.format.map_or_else(
            || complete && rec::is_one(filled.clone(), options),
            |it| it == Format::Rec,
        ) =>
        {
            return layout(Syntax::Rec, Split::Whole, 0);
        }
        None if head.starts_with(csv::HEADER) => {
            let header: Vec<_> = line::lines(span, options).take(1).collect();
            return layout(
                Syntax::Table(Table::detect(&header, options)?.0),
                Split::Rows,
                csv::HEADER.len(),
            );
        }
        None => refuse_other_files(head)?,
    }

    // The first line that is not a title decides.
    let from = |start| filled.clone().skip_while(move |text| offset_in(head, text) < start);
    let (mut lines, mut titles) = (line::lines(span, options), Vec::<Line<'_>>::new());
    for line in lines.by_ref().take(SAMPLE_LINES) {
        let start = offset_in(head, line.text);
        let rest = |count| from(start).take(count).collect::<Vec<_>>();
        if let Some((syntax, split)) = named(line.text) {
            return layout(syntax, split, start);
        }
        if titles.iter().all(|it| it.kind != Kind::Axis)
            && !line.text.trim().is_empty()
            && let Some((syntax, split)) = under_gravity(line, &rest(256), options)
        {
            // A game that cannot be read must not pass for a title.
            let damaged = titles.iter().find(|title| is_damaged_game(title.text, &syntax));
            let start = damaged.map_or(start, |title| offset_in(head, title.text));
            let first_column = match syntax {
                Syntax::Pons => Some(connect_four::first_pons_column(from(start), options)),
                _ => options.falling_game().map(|it| drop_lines::first_column(from(start), it)),
            };
            return Ok(Layout { first_column, ..Layout::new(syntax, split, start) });
        }
        match (options.format, line.kind) {
            _ if line.text.trim().is_empty() => {}
            (Some(Format::Json), _) | (_, Kind::Value) => {
                return Ok(json_layout(head, &rest(SAMPLE_LINES), options));
            }
            (Some(Format::Openings), _) if !line.text.contains(char::is_alphabetic) => {
                return layout(Syntax::Openings, Split::Lines, start);
            }
            (_, Kind::Moves) => {
                // A game that cannot be read must not pass for a title.
                let above = titles.iter().rev().filter(|title| title.kind != Kind::Void);
                let first =
                    above.take_while(|title| moves::has_names(title.text)).last().unwrap_or(&line);
                let (syntax, split) = move_layout(&rest(SAMPLE_LINES), options)?;
                return layout(syntax, split, offset_in(head, first.text));
            }
            _ => {}
        }
        titles.push(line);
        if matches!(line.kind, Kind::Cells | Kind::Header) {
            break;
        }
    }
    titles.extend(lines.take(SAMPLE_LINES));
    let (table, first_line) = Table::detect(&titles, options)?;
    let split = match table.content {
        Content::Pictures => Split::Blocks,
        Content::Boards => Split::Lines,
        Content::Records(_) => Split::Rows,
        Content::SpacedPictures(_) | Content::Moves(_) => Split::Whole,
    };
    let start = head.split_inclusive('\n').take(first_line - 1).map(str::len).sum();
    let first_column = table.first_column(from(start), options);
    Ok(Layout { first_column, ..Layout::new(Syntax::Table(table), split, start) })
}

/// The format that the first line of `text` announces, or that the caller has named in its place.
fn announced(text: &str, options: &Options) -> Option<(Syntax, Split)> {
    let line = text.lines().next().unwrap_or("");
    let format = options.format.or_else(|| match line.trim_start().bytes().next()? {
        _ if psq::is_header(line) => Some(Format::Psq),
        b'(' if sgf::start(text) == line.find('(') => Some(Format::Sgf),
        _ => pgn::is_tag(line).then_some(Format::Pgn),
    });
    match format {
        Some(Format::Psq) => Some((Syntax::Psq, Split::PsqGames)),
        Some(Format::Sgf) => Some((Syntax::Sgf, Split::SgfTrees)),
        Some(Format::Pgn) => Some((Syntax::Pgn, Split::PgnGames)),
        None | Some(Format::Calls) if calls::is_start(text) => {
            Some((Syntax::Calls, Split::CallLists))
        }
        _ => None,
    }
}

/// The formats that only games with gravity have, from `first` on, which begins `lines`.
fn under_gravity(first: Line<'_>, lines: &[&str], options: &Options) -> Option<(Syntax, Split)> {
    let is_open = options.format.is_none() && connect_four::may_be(options);
    // A title stands above something, also where the caller has named the format.
    let is_title = lines.len() > 1
        && first.kind == Kind::Caption
        && line::is_heading(first.text)
        && !connect_four::is_like_pons(first.text);
    let is_named = |format| options.format == Some(format) && !is_title;
    if is_named(Format::Pons) || is_open && connect_four::is_pons(lines) {
        return Some((Syntax::Pons, Split::Lines));
    }
    if is_named(Format::Uci) || is_open && connect_four::is_uci(lines, options) {
        return Some((Syntax::Uci(fields::delimiter(lines, options)), Split::Rows));
    }
    let game =
        options.falling_game().filter(|_| matches!(options.format, None | Some(Format::Moves)))?;
    let split = if lines.first()?.trim_start().starts_with("1.") {
        Split::NumberedLines
    } else {
        Split::Lines
    };
    drop_lines::are_games(lines, game, options).then_some((Syntax::MoveText, split))
}

fn is_damaged_game(title: &str, syntax: &Syntax) -> bool {
    match syntax {
        Syntax::Pons => connect_four::is_like_pons(title),
        Syntax::MoveText => drop_lines::is_like_game(title),
        _ => false,
    }
}

fn is_rif(head: &str, options: &Options) -> bool {
    options.format.map_or_else(|| rif::is_one(head), |format| format == Format::Rif)
}

/// Whether [`detect`] needs more of the input than `head`.
pub(super) fn needs_more(head: &str, options: &Options) -> bool {
    head.len() < MAX_TABLE_BYTES && is_rif(head, options) && rif::tables(head).is_err()
}

fn refuse_other_files(head: &str) -> Result<(), Error> {
    if head.starts_with("mnk-proof ") {
        Err(syntax("this is a proof, not a record")
            .with_hint("verify checks it, and convert takes it alone and writes its first moves"))
    } else if head.bytes().take(1024).filter(|&byte| byte < 9).count() > 9 {
        Err(syntax("this is a binary file, not text").with_hint(
            "unpack an archive, and save a spreadsheet as CSV; for text, give `--encoding`",
        ))
    } else {
        Ok(())
    }
}

/// For bracketed values, from the first of `lines` on.
fn json_layout(head: &str, lines: &[&str], options: &Options) -> Layout {
    fn parse(line: &str) -> Option<Tape<'_>> {
        Tape::parse(line, value_start(line)?).ok()
    }

    let start = offset_in(head, lines[0]);
    let layout = |split| Layout::new(Syntax::Json, split, start);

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
                        || cell.kind() == tape::Kind::Bare
                })
        })
    };
    let mut values = lines.iter().filter(|line| !printed::is_aside(line));
    if values.clone().nth(1).is_some() && values.all(|&line| is_part(line)) {
        return Layout::new(Syntax::Printed, Split::Blocks, start);
    }

    // Only a value that spans lines has a line that closes more than it opens. Without one, a line
    // that is cut short stays a single bad record.
    let closes_more =
        |line: &&str| value_end(line, |depth, byte| depth == 0 && b"]})".contains(&byte)).is_some();
    let is_whole = |&line: &&str| !line.trim_end().ends_with(',') && parse(line).is_some();
    if !lines.iter().any(closes_more) && lines.iter().any(is_whole) {
        return layout(Split::Lines);
    }

    // One long array of records is read an item at a time.
    let are_records = |items: &&str| {
        Split::Items
            .length(items, false)
            .is_some_and(|length| json::holds_records(&items[..length]))
    };
    match head[start..].trim_start().strip_prefix('[').filter(are_records) {
        Some(items) => {
            Layout { start: offset_in(head, items), is_in_array: true, ..layout(Split::Values) }
        }
        None if is_printed(&head[start..]) => Layout::new(Syntax::Printed, Split::Values, start),
        None => layout(Split::Values),
    }
}

/// Whether a text begins with a whole array that holds no object.
fn is_printed(text: &str) -> bool {
    Split::Values.length(text, false).is_some_and(|length| !text[..length].contains('{'))
}

fn move_layout(lines: &[&str], options: &Options) -> Result<(Syntax, Split), Error> {
    if options.format.is_none() && moves::is_opening(lines[0]) {
        // No row or column is negative.
        let doubt = || {
            ambiguous(
                "these pairs are offsets from the centre, as in an opening file, or rows and columns",
                "choose with `--from openings` or `--from moves`",
            )
        };
        return lines
            .iter()
            .any(|line| line.contains('-'))
            .then_some((Syntax::Openings, Split::Lines))
            .ok_or_else(doubt);
    }
    let one_a_line = lines.iter().take(2).all(|line| moves::is_single(line));
    let split = if lines[0].trim_start().starts_with("1.") {
        Split::NumberedLines
    } else if one_a_line || moves::is_score_sheet(lines) {
        Split::Blocks
    } else {
        Split::Lines
    };
    Ok((Syntax::MoveText, split))
}
