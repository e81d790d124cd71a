//! Cuts a line into fields.

use std::borrow::Cow;

use crate::record::{options::Options, text::plain_name};

/// `None` stands for runs of spaces.
pub(crate) type Delimiter = Option<char>;

pub(crate) type Fields<'a> = Vec<Cow<'a, str>>;

pub(crate) const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// The delimiter that yields the most marks, and then the most fields.
pub(crate) fn delimiter(lines: &[&str], options: &Options) -> Delimiter {
    let lines = &lines[..lines.len().min(50)];
    let score = |delimiter: char| {
        let rows = lines.iter().map(|line| split(line, delimiter)).filter(|row| row.len() > 1);
        rows.fold((0, 0, 0), |(lines, marks, all), row| {
            let more = row.iter().filter(|field| options.mark(field).is_some()).count();
            (lines + 1, marks + more, all + row.len())
        })
    };
    let present =
        [',', '|', ';', '\t'].into_iter().filter(|&c| lines.iter().any(|line| line.contains(c)));
    present
        .map(|c| (score(c), c))
        .filter(|(score, _)| score.0 > 0)
        .max_by_key(|&(score, _)| score)
        .map(|(_, c)| c)
}

/// The fields of a line, trimmed and unquoted. A line without the delimiter is cut at spaces.
pub(crate) fn fields(line: &str, delimiter: Delimiter) -> Fields<'_> {
    match delimiter {
        Some(delimiter) if line.contains(delimiter) => split(line, delimiter),
        _ => line.split_whitespace().map(|word| word.trim_matches(['"', '\'']).into()).collect(),
    }
}

fn split(line: &str, delimiter: char) -> Fields<'_> {
    let (mut fields, mut rest) = (Vec::with_capacity(16), Some(line));
    while let Some(text) = rest {
        let (field, after) = quoted(text.trim_start_matches(' '), delimiter).unwrap_or_else(|| {
            let cut = text.split_once(delimiter);
            let field = cut.map_or(text, |cut| cut.0).trim();
            // ARFF and Python quote with apostrophes. Our own files put one before a formula.
            let is_quoted =
                matches!(field.as_bytes(), [b'\'', inner, b'\''] if !b"'=@".contains(inner));
            (if is_quoted { &field[1..2] } else { field }.into(), cut.map(|cut| cut.1))
        });
        fields.push(field);
        rest = after;
    }
    fields
}

/// A field in double quotes, in which `""` is a quote, and the text after its delimiter.
fn quoted(text: &str, delimiter: char) -> Option<(Cow<'_, str>, Option<&str>)> {
    let inner = text.strip_prefix('"')?;
    let mut end = inner.find('"')?;
    while inner[end + 1..].starts_with('"') {
        end += 2 + inner[end + 2..].find('"')?;
    }
    let (field, after) = (&inner[..end], inner[end + 1..].trim_start_matches(' '));
    let after = if after.is_empty() { None } else { Some(after.strip_prefix(delimiter)?) };
    Some((
        if field.contains('"') { field.replace("\"\"", "\"").into() } else { field.into() },
        after,
    ))
}

/// The pieces of a line between any delimiters, spaces and brackets.
pub(crate) fn tokens(line: &str) -> impl Iterator<Item = &str> + Clone {
    let parts =
        line.split(|c: char| c.is_whitespace() || BARS.contains(&c) || ",;/\"'[]()".contains(c));
    parts.filter(|token| !token.is_empty())
}

/// The fields of a header, as names are compared.
pub(crate) fn names(line: &str, delimiter: Delimiter) -> Vec<String> {
    fields(line, delimiter).iter().map(|name| plain_name(name)).collect()
}
