//! What kind of line this is. Nothing else in the crate decides that.

use std::collections::HashSet;

use super::{
    diagram,
    fields::{self, BARS},
    marks::{Mark, characters},
    moves, names,
    tape::value_start,
};
use crate::{
    Move,
    record::{
        options::{Format, Options},
        text::{Span, integer, plain_mark},
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// Nothing but spaces and a spreadsheet's delimiters: a gap, or a row of empty cells.
    Void,
    /// One sign repeated, as in `---` or `-,-,-`: a ruled line, or a row of empty cells.
    Dashes,
    /// Part of a frame.
    Ruled,
    /// The letters or numbers of a picture's columns.
    Axis,
    /// The names of a table's columns.
    Header,
    /// JSON, or a printed array.
    Value,
    Moves,
    Cells,
    /// Anything else: a title, a count, a remark, or a row too damaged to know.
    Caption,
}

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) text: &'a str,
    pub(crate) number: usize,
    pub(crate) kind: Kind,
}

/// The lines of a span that are no comments, each classified when it is asked for.
pub(crate) fn lines<'a>(span: Span<'a>, options: &Options) -> impl Iterator<Item = Line<'a>> {
    let mut rest = uncommented(span, options);
    let (mut above, mut drawn_above) = ("", "");
    std::iter::from_fn(move || {
        let Span { text, line: number } = rest.next()?;
        let below = |is_wanted: fn(Option<Kind>) -> bool| {
            rest.clone().map(|it| it.text).find(|it| is_wanted(without_cells(it))).unwrap_or("")
        };
        let row = without_remark(text);
        let kind = without_cells(row).unwrap_or_else(|| {
            let kind = classify(row, [above, below(|kind| kind != Some(Kind::Void))], options);
            let is_unknown_row = kind == Kind::Caption
                && (diagram::are_rows(row, drawn_above)
                    || diagram::are_rows(row, below(|kind| kind.is_none())));
            drawn_above = row;
            if is_unknown_row { Kind::Cells } else { kind }
        });
        if !text.is_empty() {
            above = text;
        }
        Some(Line { text, number, kind })
    })
}

pub(crate) fn uncommented<'a>(
    span: Span<'a>,
    options: &Options,
) -> impl Iterator<Item = Span<'a>> + Clone {
    let lines = span.text.split('\n').zip(span.line..);
    lines.filter(|(text, _)| !is_comment(text, options)).map(|(text, line)| Span { text, line })
}

fn classify(text: &str, [above, below]: [&str; 2], options: &Options) -> Kind {
    let may_be = |format| options.format.is_none_or(|given| given == format);
    // `[X][O][ ]` is a row of a picture.
    let is_bracketed_cell = matches!(text.trim().as_bytes(), [b'[' | b'(', _, b']' | b')', _, ..]);
    let is_moves =
        || moves::is_pairs(text) || moves::is_moves(text) && !is_board_with_id(text, options);
    if (may_be(Format::Board) || may_be(Format::Moves))
        && value_start(text).is_some()
        && !is_bracketed_cell
    {
        Kind::Value
    } else if is_header(text, below, options) {
        Kind::Header
    } else if may_be(Format::Moves) && is_moves() {
        Kind::Moves
    } else if is_axis(text, below, options) {
        Kind::Axis
    } else if is_cells(text, options) && !is_stray_number(text, [above, below], options) {
        Kind::Cells
    } else {
        Kind::Caption
    }
}

/// The kind of a line that holds no stone, which is quick to tell.
pub(super) fn without_cells(text: &str) -> Option<Kind> {
    let is_gap = |c: char| c.is_whitespace() || ",;\"".contains(c);
    let is_frame = |c: char| "-_=+:–—".contains(c) || diagram::is_box_drawing(c);
    let mut signs = text.chars().filter(|&c| !is_gap(c) && !BARS.contains(&c));
    let Some(first) = signs.next() else { return text.chars().all(is_gap).then_some(Kind::Void) };
    let is_one_sign = "-_+".contains(first) && signs.clone().all(|c| c == first);
    let has_joints = || text.contains(BARS) && text.contains("--");
    (is_frame(first) && signs.all(is_frame))
        .then(|| if is_one_sign && !has_joints() { Kind::Dashes } else { Kind::Ruled })
}

/// Whether a line only frames the boards around it: a rule, an empty row, or labels of columns.
pub(crate) fn is_frame(text: &str) -> bool {
    let is_banner = text.chars().all(|c| c.is_whitespace() || "*~=-".contains(c));
    let is_labels = !text.contains(['[', ']', ',']) && is_axis(text, "", &Options::new());
    is_banner || is_labels || without_cells(text).is_some()
}

/// `%` and `@` begin ARFF's comments and declarations. No sign begins one where it is a cell.
pub(crate) fn is_comment(line: &str, options: &Options) -> bool {
    let line = line.trim_ascii();
    if !line.starts_with(['#', '%', '@']) {
        return line.starts_with("//") || line.starts_with("```");
    }
    let is_named = |cell: &str| options.marks.is_some() && options.mark(cell).is_some();
    let is_row = is_named(&line[..1])
        && fields::tokens(line).all(|token| is_named(token) || characters(token).all(is_named));
    // As in `#,row,col` and `#N/A,1,2`.
    let is_first_field = |(first, rest): (&str, &str)| {
        let is_error =
            first.ends_with(['!', '?']) && !first.contains(|c: char| c.is_lowercase() || c == ' ');
        let is_name =
            first == "#" && rest.contains([',', ';', '\t']) && rest.contains(char::is_alphanumeric);
        is_error || first == "#N/A" || is_name
    };
    // As in `@.O`. A wider board needs its game named, which shows up a missing row.
    let is_damaged_row = (3..=5).contains(&line.len())
        && line.chars().all(|c| "#%@xXoO.".contains(c))
        && line.contains(['x', 'X', 'o', 'O', '.']);
    // As in `@ O .` and `# @ .`, where those signs are the stones.
    let is_unknown_row = line.contains('@')
        && line.contains(['x', 'X', 'o', 'O', '.', '+'])
        && line.chars().all(|c| "#@xXoO.+ ".contains(c));
    !(is_row
        || is_damaged_row
        || is_unknown_row
        || line.split_once([',', ';', '\t']).is_some_and(is_first_field))
}

/// A line without the `# words` at its end.
pub(super) fn without_remark(line: &str) -> &str {
    let has_word = |text: &str| text.contains(|c: char| c.is_alphabetic() && !"xXoO".contains(c));
    let remark = line.split_once(" #").or_else(|| line.split_once(" //"));
    remark.filter(|(_, remark)| has_word(remark)).map_or(line, |(row, _)| row)
}

fn is_header(text: &str, below: &str, options: &Options) -> bool {
    if fields::tokens(text).all(|token| options.mark(token).is_some()) {
        return false;
    }
    let delimiter = fields::delimiter(&[text], options);
    let found = fields::names(text, delimiter);
    // As in `A1;B1;C1`.
    let names_cells =
        || moves::is_moves(text) && !moves::is_moves(below) && is_cells(below, options);
    names::are_of_moves(&found)
        || names::are_of_cells(&found, options.area())
        || delimiter.is_some() && names::are_of_records(&found)
        || found.len() >= options.area() && names_cells()
}

/// Whether a whole board follows the first field, which is then an id even if it is like `g1`.
fn is_board_with_id(text: &str, options: &Options) -> bool {
    let marks = text.split([',', ';', '\t']).skip(1).filter_map(|field| options.mark(field));
    marks.clone().count() >= options.area() && marks.clone().any(|mark| mark != Mark::Blank)
}

/// `0 1 2` and `a b` could be cells as well: they are an axis only above a longer row, or one with
/// other marks.
fn is_axis(text: &str, below: &str, options: &Options) -> bool {
    let mut labels: Vec<_> = fields::tokens(text).collect();
    if let [compact] = labels[..] {
        labels = characters(compact).collect();
    }
    if labels.len() < 2 || ordinal(labels[0]) > Some(1) || !counts(labels.iter().copied()) {
        return false;
    }
    let is_other = |cell| matches!(Mark::parse(cell), Some(Mark::X | Mark::O)) || cell == ".";
    labels.iter().any(|label| options.mark(label).is_none())
        || fields::tokens(below).count() > labels.len()
        || integer(labels[0]).is_some() && fields::tokens(below).any(is_other)
        || without_cells(below) == Some(Kind::Ruled) && text.starts_with("  ")
}

/// A label's place in its sequence: `7` and `7:` are 7, `c` is 3 and `aa` is 27.
fn ordinal(label: &str) -> Option<i64> {
    let label = plain_mark(label).trim_end_matches([':', '.']);
    let letters = || Move::from_name(&format!("{label}1"), 1).ok().map(|mv| mv.col() + 1);
    let number = label.parse::<u16>().ok().map(i64::from);
    number.or_else(|| label.bytes().all(|b| b.is_ascii_alphabetic()).then(letters)?)
}

/// Whether labels count up or down by one. Letters may skip `i`, as they do in Go.
pub(super) fn counts<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_letters = labels.clone().all(|label| label.starts_with(char::is_alphabetic));
    let is_numbers = labels.clone().all(|label| !label.starts_with(char::is_alphabetic));
    let Some(places) = labels.map(ordinal).collect::<Option<Vec<_>>>() else { return false };
    let steps_by = |step| {
        places.windows(2).all(|pair| pair[1] - pair[0] == step || is_letters && pair == [8, 10])
    };
    (is_letters || is_numbers) && places.iter().min() <= Some(&1) && (steps_by(1) || steps_by(-1))
}

/// Whether a line is mostly cells. One that begins with a word must hold a whole board.
fn is_cells(text: &str, options: &Options) -> bool {
    let (mut cells, mut words, mut longest, mut is_labelled) = (0, 0, 0, false);
    for token in fields::tokens(text) {
        let count = cells_in(token, options);
        is_labelled |= cells + words == 0 && count == 0 && token.len() > 3;
        (cells, words, longest) =
            (cells + count, words + usize::from(count == 0), longest.max(count));
    }
    let is_whole = if longest > 1 {
        longest == options.area() || cells == options.area()
    } else {
        cells >= options.area()
    };
    cells > words && (is_whole || !is_labelled) && !is_sentence(text, options)
        || cells + words == 0 && (text.contains('|') || text.contains("]["))
        || has_board_of_fields(text, options)
}

/// Whether a line only begins with a mark, as `X wins with 4 in a row, a4 to a1.` does.
fn is_sentence(text: &str, options: &Options) -> bool {
    let ends_in_word =
        text.trim_end().strip_suffix('.').is_some_and(|it| it.ends_with(char::is_alphanumeric));
    let is_word = |token: &&str| token.len() > 3 && cells_in(token, options) == 0;
    let has_board = || fields::tokens(text).any(|token| cells_in(token, options) == options.area());
    ends_in_word
        && fields::tokens(text).take(3).any(|token| cells_in(token, options) == 0)
        && fields::tokens(text).filter(is_word).count() > 1
        && !has_board()
}

/// How many cells a token stands for; none if it is a word. A compact row may have one bad mark,
/// and a whole board a few.
fn cells_in(token: &str, options: &Options) -> usize {
    if options.mark(token).is_some() || integer(token).is_some() {
        return 1;
    }
    let length = characters(token).count();
    let strays = characters(token).filter(|mark| options.mark(mark).is_none()).count();
    let is_compact = match strays {
        0 => !moves::is_name(token),
        1 => length >= 3,
        _ => length == options.area() && 3 * strays <= length,
    };
    // `Abe` and `Bob` are spelled with marks, but no board mixes them so.
    let is_word = token.contains(['a', 'e']) && token.contains(char::is_uppercase)
        || token.contains('o') && token.starts_with(['A', 'B', 'E', 'W']);
    let is_one_alphabet =
        strays == 0 && (options.marks.is_some() || token.chars().all(|c| "XOe".contains(c)));
    if is_compact && (is_one_alphabet || !is_word) { length } else { 0 }
}

/// Whether a line has a whole board's fields in a row, however many labels stand beside them.
fn has_board_of_fields(text: &str, options: &Options) -> bool {
    let fields: Vec<_> =
        text.split([',', ';', '\t']).map(|field| field.trim_matches(['"', ' '])).collect();
    let is_cell = |field: &&str| options.mark(field).is_some() || field.chars().count() == 1;
    let is_board = |run: &[&str]| {
        let marks = || run.iter().filter_map(|field| options.mark(field));
        // A spreadsheet pads a title, which may hold a number, with empty fields.
        let is_padding = marks().all(|mark| mark == Mark::Blank || mark.is_number())
            && marks().filter(|mark| mark.is_number()).count() < 3;
        // A header's letters all differ.
        let distinct: HashSet<_> = run.iter().filter(|field| !field.is_empty()).collect();
        2 * distinct.len() < run.len() && (integer(fields[0]).is_some() || !is_padding)
    };
    fields
        .split(|field| !is_cell(field))
        .any(|run| run.len() >= options.area().max(9) && is_board(run))
}

/// Whether a line is a count, a time or a date: not a row like those beside it, nor a whole board.
fn is_stray_number(text: &str, beside: [&str; 2], options: &Options) -> bool {
    let length = text.trim().len();
    let is_as_long = |other: &str| other.trim().len() == length || other.len() == text.len();
    is_number(text)
        && length != options.area()
        && !beside.into_iter().any(is_as_long)
        && (beside != ["", ""] || length != 4)
}

pub(super) fn is_number(text: &str) -> bool {
    let is_digits =
        |part: &str| (1..=4).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_digit());
    let is_date = |word: &str| {
        let parts: Vec<_> = word.split(['.', '/']).collect();
        matches!(parts[..], [day, month, year] if day.len() <= 2 && month.len() <= 2 && year.len() == 4)
            && parts.into_iter().all(is_digits)
    };
    let is_one = |word: &str| word.split([':', '-']).all(is_digits) || is_date(word);
    match text.trim().split_once([' ', 'T']) {
        Some((date, time)) => time.contains(':') && is_one(date) && is_one(time),
        None => is_one(text.trim()),
    }
}

/// Whether a line is a word and a number, such as `GAME 2` or `Round 3:`.
pub(crate) fn is_numbered_heading(text: &str) -> bool {
    text.trim().trim_end_matches(':').split_once(' ').is_some_and(|(word, number)| {
        word.len() > 3 && word.chars().all(char::is_alphabetic) && number.parse::<u32>().is_ok()
    })
}

/// Whether a caption is surely words, and no damaged row.
pub(crate) fn is_heading(text: &str) -> bool {
    let is_word =
        |word: &str| word.chars().filter(|c| c.is_lowercase() && !"xob".contains(*c)).count() > 1;
    let is_phrase = text.trim().contains([' ', ':']) || text.starts_with(char::is_uppercase);
    !text.is_ascii() || fields::tokens(text).any(is_word) && is_phrase || is_numbered_heading(text)
}
