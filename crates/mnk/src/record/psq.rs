//! Piskvork's `.psq` files: a header, `x,y,ms` for each move counted from 1, and a trailer.

use std::fmt::Write;

use super::{Options, Record, Sink, syntax, text::Span};
use crate::{Error, Move, Status};

pub(super) fn is_header(line: &str) -> bool {
    line.trim_start().get(..9).is_some_and(|word| word.eq_ignore_ascii_case("piskvorky"))
}

pub(super) fn read(span: Span<'_>, options: &Options, sink: Sink<'_>) {
    sink(span.line, record(span, options));
}

fn record(span: Span<'_>, options: &Options) -> Result<Record, Error> {
    let header = span.text.lines().next().unwrap_or("");
    let (size, second_slot_opens) = self::header(header).ok_or_else(|| {
        syntax(format!(
            "{} is not a header such as \"Piskvorky 15x15, 11:11, 0\"",
            Error::quote(header)
        ))
    })?;
    let mut record = Record::new(options.for_size(size, None, None)?);
    record.main.moves.reserve(span.text.len() / 8);
    record.move_lines.reserve(span.text.len() / 8);

    let mut trailer = Vec::new();
    let mut timed = false;
    let mut rest = span.text.get(header.len() + 1..).unwrap_or("");
    for line in span.line + 1.. {
        if rest.is_empty() {
            break;
        }
        let end = rest.bytes().position(|byte| byte == b'\n').unwrap_or(rest.len());
        let text = rest[..end].trim_ascii();
        rest = rest.get(end + 1..).unwrap_or("");
        match numbers(text) {
            Some([x, y, time]) if trailer.is_empty() => {
                record.main.moves.push(Move::new(y.saturating_sub(1), x.saturating_sub(1)));
                record.move_lines.push(line);
                timed |= time != 0;
            }
            _ if text.is_empty() || text.starts_with('#') => {}
            _ => trailer.push(Span { text, line }),
        }
    }
    if timed {
        record.unread.insert("move times".to_owned());
    }
    read_trailer(&trailer, second_slot_opens, options, &mut record)?;
    Ok(record)
}

/// The size as `(rows, columns)`, and whether the second player slot began.
fn header(line: &str) -> Option<((usize, usize), bool)> {
    let mut fields = line.trim_start().get(9..).filter(|_| is_header(line))?.split(',');
    let (width, height) = fields.next()?.split_once(['x', 'X'])?;
    let size = (height.trim().parse().ok()?, width.trim().parse().ok()?);
    Some((size, fields.nth(1).is_some_and(|slot| slot.trim() == "1")))
}

/// `x,y` or `x,y,ms`. Nearly every line of a file comes through here.
fn numbers(line: &str) -> Option<[i64; 3]> {
    let (mut numbers, mut count) = ([0_i64; 3], 0);
    for field in line.as_bytes().split(|&byte| byte == b',') {
        let (sign, digits) = match field.trim_ascii() {
            [b'-', digits @ ..] => (-1, digits),
            digits => (1, digits),
        };
        let mut value = 0_i64;
        for digit in digits {
            value =
                value.saturating_mul(10).saturating_add(char::from(*digit).to_digit(10)?.into());
        }
        *numbers.get_mut(count).filter(|_| !digits.is_empty())? = sign * value;
        count += 1;
    }
    (count >= 2).then_some(numbers)
}

/// Reads `-1`, or two names and a code, which GomocupJudge follows with `r,Tournament`.
fn read_trailer(
    trailer: &[Span<'_>],
    swapped: bool,
    options: &Options,
    record: &mut Record,
) -> Result<(), Error> {
    let is_code = |line: &Span<'_>| line.text.parse::<i64>().is_ok();
    let code = match trailer {
        [_, _, third, ..] if is_code(third) => 2,
        _ => trailer.iter().position(is_code).unwrap_or(trailer.len()),
    };
    let (names, after) = (&trailer[..code], trailer.get(code + 1..).unwrap_or(&[]));
    // A damaged move must not pass for a name, or the game would silently end there.
    let bad_start = trailer.first().filter(|first| {
        let bare_code = code == 0 && first.text != "-1";
        bare_code
            || names.len() == 1
            || names.len() > 2
            || after.len() > 1
            || names.iter().any(|name| is_like_move(name.text))
    });
    if let Some(line) =
        bad_start.or(after.first().filter(|line| names.is_empty() && numbers(line.text).is_some()))
    {
        let error = syntax(format!(
            "{} is neither a move such as 8,8,0 nor the start of a trailer",
            Error::quote(line.text)
        ));
        return Err(error.at_ply(record.main.moves.len() + 1, None).at_line(line.line));
    }
    for (side, name) in
        if swapped { ["white", "black"] } else { ["black", "white"] }.into_iter().zip(names)
    {
        record.set_tag(side, if name.text == UNNAMED { "" } else { name.text });
    }
    if let Some((engine, event)) = after.first().and_then(|line| line.text.split_once(',')) {
        record.set_tag("event", event.trim());
        // `engine` says which engine of the pairing won, not which colour. The file's name has that.
        let colour = options.file_name.as_deref().and_then(colour_in_name);
        record.set_tag("result", if engine == "0" { "0" } else { colour.unwrap_or("") });
    }
    Ok(())
}

/// Whether a line is numbers with any separator, or begins like `x,y`.
fn is_like_move(line: &str) -> bool {
    let is_separator = |c: char| c.is_whitespace() || c == ';';
    let is_numbers =
        line.contains(is_separator) && line.chars().all(|c| c.is_ascii_digit() || is_separator(c));
    line.starts_with(|c: char| c.is_ascii_digit()) && (line.contains(',') || is_numbers)
}

/// The result in a name of the form `round_A_B_c.psq`.
fn colour_in_name(name: &str) -> Option<&'static str> {
    let parts: Vec<_> = name.rsplit_once('.')?.0.rsplitn(4, '_').collect();
    let [colour, b, a, round] = parts[..] else { return None };
    let numbered = [a, b].iter().all(|part| part.parse::<u32>().is_ok())
        && round.ends_with(|c: char| c.is_ascii_digit());
    match colour {
        "1" if numbered => Some("B+"),
        "2" if numbered => Some("W+"),
        _ => None,
    }
}

const UNNAMED: &str = "?";

/// Writes the moves and names, and a draw with its event. Returns the tags that it kept.
pub(super) fn write(record: &Record, out: &mut String) -> &'static [&'static str] {
    _ = writeln!(out, "Piskvorky {}x{}, 11:11, 0", record.rules.cols(), record.rules.rows());
    for mv in record.moves() {
        _ = writeln!(out, "{},{},0", mv.col().saturating_add(1), mv.row().saturating_add(1));
    }
    let one_line = |text: &str| text.replace(char::is_control, " ").trim().to_owned();
    // A name that would be taken for a move, a comment or another game gets a mark in front.
    let name = |side| match one_line(record.tag(side).unwrap_or("")) {
        name if name.is_empty() => UNNAMED.to_owned(),
        name if is_like_move(&name) || name.starts_with('-') && name.contains(',') => {
            format!("'{name}")
        }
        name if name.starts_with('#') || is_header(&name) => format!("'{name}"),
        name => name,
    };
    let drawn = record.stated_result() == Some(Status::Draw);
    if drawn || record.tag("black").or(record.tag("white")).is_some() {
        _ = writeln!(out, "{}\n{}", name("black"), name("white"));
    }
    out.push_str("-1\n");
    if !drawn {
        return &["black", "white"];
    }
    _ = writeln!(out, "0,{}", one_line(record.tag("event").unwrap_or("")));
    &["black", "white", "result", "event"]
}
