//! Pictures: which lines of a block are rows, and which rows make one board.

use std::collections::BTreeMap;

use super::{
    fields::{self, BARS, Delimiter},
    grid::{self, Grid},
    is_data,
};
use crate::{
    Error,
    record::{
        Format, Options, Record, Sink, ambiguous,
        marks::{self, BOARD_OR_MOVES, Mark, board_record, moves_record},
        move_text, syntax,
        text::{Span, is_numbered_heading, without_remark},
    },
};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Row,
    /// A ruled line, or an empty one.
    Divider,
    /// The columns' letters or numbers.
    Axis,
    Caption,
}

/// Whether a line has only the characters of a frame. It may still be a row of empty cells.
fn is_lines_only(line: &str) -> bool {
    line.chars().all(|c| {
        c.is_whitespace() || "-_=+|:–—".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c)
    }) && line.chars().any(|c| !c.is_whitespace() && !BARS.contains(&c))
}

/// Whether a line is part of a frame and cannot be a row.
pub(super) fn is_ruled(line: &str) -> bool {
    let mut marks = line.chars().filter(|c| !c.is_whitespace() && !BARS.contains(c));
    let first = marks.next();
    let has_joints = line.contains(BARS) && line.contains("--");
    is_lines_only(line)
        && (has_joints
            || !matches!(first, Some('-' | '_' | '+'))
            || marks.any(|c| Some(c) != first))
}

/// The value that occurs most often; of several, the largest.
pub(super) fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(value, _)| value)
}

/// Reads the boards of a block of lines.
pub(super) fn read(span: Span<'_>, delimiter: Delimiter, options: &Options, sink: Sink<'_>) {
    if is_underlined(span) {
        return read(Span { text: &span.text.replace('_', " "), ..span }, delimiter, options, sink);
    }
    let mut lines: Vec<_> =
        span.lines().map(|line| Span { text: without_remark(line.text), ..line }).collect();
    lines.pop_if(|line| line.text.is_empty());
    let mut roles = roles(&lines, delimiter, options);
    drop_padding(&lines, &mut roles, options);
    let rows =
        || lines.iter().zip(&roles).filter(|(_, role)| **role == Role::Row).map(|(line, _)| *line);
    if rows().next().is_none() {
        // Words apart from any board are a heading, but a damaged board must not vanish.
        let mut captions = lines.iter().zip(&roles).filter(|(_, role)| **role == Role::Caption);
        if let Some((&line, _)) = captions.find(|(line, _)| !is_heading(line.text)) {
            sink(span.line, Err(not_a_row(line)));
        }
        return;
    }

    let whole =
        |line: Span<'_>| grid::line_cells(line.text, delimiter, options).len() == options.area();
    let has_axis = roles.contains(&Role::Axis);
    let (count, wholes) = (rows().count(), rows().filter(|&line| whole(line)).count());
    if options.game.is_none() && (count, wholes) == (9, 9) && !has_axis {
        return sink(span.line, Err(marks::nine_by_nine()));
    }
    if 2 * wholes >= count && !(has_axis && options.game.is_none() && count == 9) {
        let first_row = roles.iter().position(|&role| role == Role::Row).unwrap_or(0);
        for (line, role) in lines.iter().zip(&roles).skip(first_row) {
            if matches!(role, Role::Row | Role::Caption) && !fields::is_void(line.text) {
                sink(line.line, one_line(*line, *role, delimiter, options));
            }
        }
        return;
    }

    // Dividers between all the rows belong to one board; otherwise they stand between boards.
    let is_ruled_board = !roles.windows(2).any(|pair| pair == [Role::Row, Role::Row]);
    let (mut board, mut caption) = (Vec::new(), None);
    let mut finish = |board: &mut Vec<Span<'_>>, caption: Option<Span<'_>>| {
        if let Some(first) = board.first() {
            sink(first.line, record(board, has_axis, caption, delimiter, options));
        }
        board.clear();
    };
    for (&line, &role) in lines.iter().zip(&roles) {
        match role {
            Role::Row if whole(line) => {
                finish(&mut board, caption);
                finish(&mut vec![line], None);
            }
            Role::Row => board.push(line),
            Role::Divider if is_ruled_board => {}
            Role::Divider | Role::Axis => finish(&mut board, caption),
            Role::Caption => {
                caption = Some(line);
                finish(&mut board, caption);
            }
        }
    }
    finish(&mut board, caption);
}

/// Whether underscores rule a square picture within its rows, as in `_X_|___|_O_`.
fn is_underlined(span: Span<'_>) -> bool {
    let rows = span.lines().map(|line| line.text.trim()).filter(|line| line.contains('|'));
    let height = rows.clone().count();
    let cells = |row| str::split(str::trim_matches(row, '|'), '|');
    let is_padded = |cell: &str| matches!(cell.as_bytes(), [b'_', _, b'_']);
    let mut underlined = rows.filter(|row| row.contains('_'));
    underlined.clone().flat_map(cells).any(|cell| cell != "___")
        && underlined.all(|row| cells(row).count() == height && cells(row).all(is_padded))
}

/// Where cells are several lines tall, keeps one line of each band between the ruled lines.
fn drop_padding(lines: &[Span<'_>], roles: &mut [Role], options: &Options) {
    let is_marked = |at: &usize| fields::tokens(lines[*at].text).next().is_some();
    let places: Vec<_> = (0..lines.len()).collect();
    let bands = places.split(|&at| roles[at] != Role::Row).filter(|band| !band.is_empty());
    let bands: Vec<_> = bands.collect();
    let Some(first) = bands.first() else { return };
    let bars = lines[first[0]].text.matches(BARS).count();
    let is_whole_board = match options.game {
        Some(game) => bands.len() == game.rows(),
        None => bands.len().abs_diff(bars) == 1,
    };
    let is_one_row = |band: &&[usize]| band.iter().copied().filter(is_marked).count() <= 1;
    if bars == 0 || bands.len() < 2 || !is_whole_board || !bands.iter().all(is_one_row) {
        return;
    }
    for band in bands {
        band.iter().for_each(|&at| roles[at] = Role::Divider);
        roles[band.iter().copied().find(is_marked).unwrap_or(band[0])] = Role::Row;
    }
}

fn is_heading(line: &str) -> bool {
    let has_word = fields::tokens(line)
        .any(|word| word.chars().filter(|c| c.is_lowercase() && !"xob".contains(*c)).count() > 1);
    let is_phrase = line.trim().contains([' ', ':']) || line.starts_with(char::is_uppercase);
    !line.is_ascii() || has_word && is_phrase || is_numbered_heading(line)
}

fn not_a_row(line: Span<'_>) -> Error {
    syntax(format!("{} is not a row of a board", Error::quote(line.text.trim())))
        .with_hint("begin a comment with #")
        .at_line(line.line)
}

fn one_line(
    line: Span<'_>,
    role: Role,
    delimiter: Delimiter,
    options: &Options,
) -> Result<Record, Error> {
    if role == Role::Caption {
        return Err(not_a_row(line));
    }
    let cells = grid::line_cells(line.text, delimiter, options);
    if cells.len() != options.area() {
        return Err(syntax(format!(
            "the line has {} cells, but the other boards have {}",
            cells.len(),
            options.area()
        )));
    }
    board_record(&cells, None, Default::default(), options)
}

fn roles(lines: &[Span<'_>], delimiter: Delimiter, options: &Options) -> Vec<Role> {
    // `---` and `,,` can be rows or dividers. The lines that are surely rows decide.
    let is_doubtful = |line: &str| is_lines_only(line) && !is_ruled(line) || fields::is_void(line);
    let mut roles: Vec<_> = (0..lines.len())
        .map(|index| match lines[index].text {
            text if is_ruled(text) || is_doubtful(text) => Role::Divider,
            text if grid::is_axis(text, lines.get(index + 1).map(|next| next.text), options) => {
                Role::Axis
            }
            text if is_data(text, options) => Role::Row,
            _ => Role::Caption,
        })
        .collect();
    if !lines.iter().any(|line| is_doubtful(line.text)) {
        return roles;
    }
    let sure: Vec<_> = lines
        .iter()
        .zip(&roles)
        .filter(|(_, role)| **role == Role::Row)
        .map(|(line, _)| line.text)
        .collect();
    let cells = |line| grid::line_cells(line, delimiter, options);
    let width = sure.iter().map(|line| cells(line).len()).max();
    let empty_mark = sure
        .iter()
        .flat_map(|line| cells(line))
        .find(|cell| matches!(options.mark(cell), Some(Mark::Dot | Mark::Zero)));
    let alternate = !roles.windows(2).any(|pair| pair[0] == pair[1]) && roles[0] == Role::Row;
    let is_complete = Some(sure.len()) == options.game.map(|game| game.rows()).or(width);
    for (line, role) in lines.iter().zip(&mut roles).filter(|(line, _)| is_doubtful(line.text)) {
        let own = cells(line.text);
        let is_row = if fields::is_void(line.text) {
            empty_mark.is_none()
                && !is_complete
                && width.is_some_and(|width| line.text.len() + 1 >= width)
        } else {
            width.is_none_or(|width| own.len() == width)
                && empty_mark
                    .as_ref()
                    .map_or(!(alternate && is_complete), |mark| own.first() == Some(mark))
        };
        if is_row {
            *role = Role::Row;
        }
    }
    roles
}

fn record(
    rows: &[Span<'_>],
    has_axis: bool,
    caption: Option<Span<'_>>,
    delimiter: Delimiter,
    options: &Options,
) -> Result<Record, Error> {
    let Grid { cells, cols } = grid::read(rows, has_axis, delimiter, options)?;
    let board = board_record(&cells, Some(cols), Default::default(), options);
    let is_square = rows.len() == 1 || rows.len() == cols;
    if options.game.is_none() && !is_square {
        // The shape is all that says which game this is, so a doubt about a row is a doubt about that.
        let is_as_wide = |line: &Span<'_>| {
            let filled = fields::fields(line.text, delimiter)
                .iter()
                .filter(|field| !field.is_empty())
                .count();
            grid::line_cells(line.text, delimiter, options).len() == cols
                || delimiter.is_some() && filled == cols
        };
        if let Some(line) = caption.filter(is_as_wide) {
            return Err(not_a_row(line));
        }
        if rows.len() > cols && rows.iter().any(|row| fields::is_void(row.text)) {
            let hint = "give the shape with --game, and put an empty line between boards";
            return Err(ambiguous(
                "a row without marks is part of one tall board, or stands between two",
                hint,
            ));
        }
    }

    // Rows of two or three numbers, in a shape that is not the game's, may be moves.
    let game = options.game.unwrap_or(crate::Rules::TICTACTOE);
    let is_compact = fields::tokens(rows[0].text).count() < cols;
    let has_game_shape = (rows.len(), cols) == (game.rows(), game.cols());
    // Three marks alone are rather a row that an empty line has cut off.
    let is_lone_row = (rows.len(), cols) == (1, 3);
    let may_be_moves = matches!(cols, 2 | 3) && !(is_compact || has_game_shape || is_lone_row);
    if !may_be_moves || options.format == Some(Format::Board) {
        return board;
    }
    let colours = cells.iter().any(|cell| cell.eq_ignore_ascii_case("w"));
    let Ok(moves) = cells.chunks(cols).map(|row| move_text::numeric_move(row, colours)).collect()
    else {
        return board;
    };
    let mut moves = moves_record(moves, Default::default(), options)?;
    moves.move_lines = rows.iter().map(|row| row.line).collect();
    match board {
        Err(_) => Ok(moves),
        Ok(_) if moves.replay().is_err() => board,
        Ok(_) => Err(ambiguous(
            format!("this is both a {0}x{cols} board and a list of {0} moves", rows.len()),
            BOARD_OR_MOVES,
        )),
    }
}
