//! Small pieces of reading that every format shares.

use super::syntax;
use crate::Error;

/// Part of the input, which knows the line that it starts on.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub(super) text: &'a str,
    pub(super) line: usize,
}

impl<'a> Span<'a> {
    /// Its lines, without comment lines.
    pub(super) fn lines(self) -> impl Iterator<Item = Span<'a>> + Clone {
        let lines = self.text.split('\n').zip(self.line..);
        lines.filter(|(text, _)| !is_comment(text)).map(|(text, line)| Span { text, line })
    }
}

/// `%` and `@` begin ARFF's comments and declarations.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_ascii_start();
    line.starts_with(['#', '%', '@']) && !is_row_with_sign(line)
        || line.starts_with("//")
        || line.starts_with("```")
}

/// Whether the sign that begins a line is its first cell: `#,row,col`, `#N/A,1,2` or `@.O`.
fn is_row_with_sign(line: &str) -> bool {
    let is_first_field = |(first, rest): (&str, &str)| {
        let is_error =
            first.ends_with(['!', '?']) && !first.contains(|c: char| c.is_lowercase() || c == ' ');
        let is_header =
            first == "#" && rest.contains([',', ';', '\t']) && rest.contains(char::is_alphanumeric);
        is_error || first == "#N/A" || is_header
    };
    // A wider board needs `--game`, which shows up a missing row.
    let line = line.trim_ascii_end();
    let is_small_picture = (3..=5).contains(&line.len())
        && line.chars().all(|c| "#%@xXoO.".contains(c))
        && line.contains(['x', 'X', 'o', 'O', '.']);
    is_small_picture || line.split_once([',', ';', '\t']).is_some_and(is_first_field)
}

/// A line without the `# words` at its end.
pub(super) fn without_remark(line: &str) -> &str {
    let has_word = |text: &str| text.contains(|c: char| c.is_alphabetic() && !"xXoO".contains(c));
    let remark = line.split_once(" #").or_else(|| line.split_once(" //"));
    remark.filter(|(_, remark)| has_word(remark)).map_or(line, |(row, _)| row)
}

/// Whether a line is a word and a number, such as `GAME 2` or `Round 3:`.
pub(super) fn is_numbered_heading(line: &str) -> bool {
    line.trim().trim_end_matches(':').split_once(' ').is_some_and(|(word, number)| {
        word.len() > 3 && word.chars().all(char::is_alphabetic) && number.parse::<u32>().is_ok()
    })
}

pub(super) fn count_lines(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

/// Turns offsets into line numbers, in linear time as long as the offsets mostly rise.
#[derive(Clone)]
pub(super) struct LineFinder<'a> {
    span: Span<'a>,
    offset: usize,
    line: usize,
}

impl<'a> LineFinder<'a> {
    pub(super) fn new(span: Span<'a>) -> LineFinder<'a> {
        LineFinder { span, offset: 0, line: span.line }
    }

    /// The offset last asked for.
    pub(super) fn offset(&self) -> usize {
        self.offset
    }

    pub(super) fn line_at(&mut self, offset: usize) -> usize {
        let bytes = self.span.text.as_bytes();
        if offset >= self.offset {
            self.line += count_lines(&bytes[self.offset..offset]);
        } else {
            self.line -= count_lines(&bytes[offset..self.offset]);
        }
        self.offset = offset;
        self.line
    }
}

/// A whole number, also as `1.0`, `1,0` or `1e3`. One that is too large saturates.
#[inline]
pub(super) fn integer(text: &str) -> Option<i64> {
    match *text.as_bytes() {
        [ones @ b'0'..=b'9'] => Some((ones - b'0').into()),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
            Some((10 * (tens - b'0') + (ones - b'0')).into())
        }
        _ => long_integer(text),
    }
}

fn long_integer(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| {
        text.bytes().find(u8::is_ascii_digit)?;
        let value: f64 = text.trim().replace(',', ".").replace('−', "-").parse().ok()?;
        (value == value.trunc()).then_some(value as i64)
    })
}

#[inline]
pub(super) fn coordinate(text: &str) -> Result<i64, Error> {
    integer(text).ok_or_else(|| syntax(format!("{} is not a whole number", Error::quote(text))))
}

/// A key or a column's name, as it is compared: `To Move` and `to_move` are `tomove`.
pub(super) fn plain_name(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
