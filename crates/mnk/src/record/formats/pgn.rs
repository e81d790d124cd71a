//! PGN's tags above move text, as PlayOK and others write a game.

use std::collections::BTreeMap;

use crate::{
    Error, Rule,
    record::{
        formats::sgf::named_rule,
        guess::moves::{self, MoveText},
        model::{COMMON_TAGS, Record},
        options::{Options, Stated},
        properties::COMMENT,
        text::{Span, count, offset_in, syntax},
    },
};

/// The name and the value of the tag that `text` begins with, such as `[Black "a"]`, and the rest.
fn tag(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = text.trim_start().strip_prefix('[')?.split_once(' ')?;
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let rest = rest.trim_start().strip_prefix('"').filter(|_| is_name)?;
    let (value, rest) = rest.split_once("\"]").filter(|(value, _)| !value.contains('\n'))?;
    Some((name, value, rest))
}

pub(crate) fn is_tag(line: &str) -> bool {
    tag(line).is_some()
}

/// The length of the game at the start of `text`, if another one follows.
pub(crate) fn game_end(text: &str) -> Option<usize> {
    let (mut has_moves, mut first) = (false, None);
    let next = text.split('\n').find(|line| match tag(line) {
        Some((name, _, rest)) => {
            let is_next = has_moves || first == Some(name);
            first.get_or_insert(name);
            has_moves = !rest.trim().is_empty() && !is_tag(rest);
            is_next
        }
        None => {
            has_moves |= !line.trim().is_empty();
            false
        }
    });
    next.map(|line| offset_in(text, line))
}

pub(crate) fn read(span: Span<'_>, options: &Options) -> Result<Record, Error> {
    let (mut tags, mut body) = (BTreeMap::new(), span.text);
    while let Some((name, value, rest)) = tag(body) {
        // PGN writes what is unknown as question marks.
        if !value.chars().all(|c| "?.* ".contains(c)) {
            tags.insert(name.to_lowercase(), value.replace("\\\"", "\"").replace("\\\\", "\\"));
        }
        body = rest;
    }
    let mut record = empty_record(&mut tags, options)?;
    let line = span.line + span.text[..offset_in(span.text, body)].matches('\n').count();
    let is_swapped = read_moves(Span { text: body, line }, &mut record)?;
    for (name, value) in tags {
        let name = match &*name {
            "black" if is_swapped => "white".to_owned(),
            "white" if is_swapped => "black".to_owned(),
            common if COMMON_TAGS.contains(&common) => name,
            _ => name.to_uppercase(),
        };
        record.tree.set_tag(&name, &value);
    }
    // Nobody has confirmed whether such a result goes by seat or by colour.
    if let Some(result @ ("1-0" | "0-1")) = record.tag("result").filter(|_| is_swapped) {
        let result = format!("? ({result}, with colours swapped)");
        record.tree.set_tag("result", &result);
    }
    Ok(record)
}

/// Takes out the tags that state the game.
fn empty_record(tags: &mut BTreeMap<String, String>, options: &Options) -> Result<Record, Error> {
    let rule_in = |name| Some((name, named_rule(tags.get(name)?)?));
    let rule: Option<(_, Rule)> = ["rule", "rules", "variant"].into_iter().find_map(rule_in);
    let rule = rule.and_then(|(name, rule)| tags.remove(name).map(|_| rule));
    // PlayOK writes `61,15`: its number for the game, and the size.
    let playok = tags.get("gametype").and_then(|it| Some(it.split(',').nth(1)?.to_owned()));
    match tags.remove("boardsize").or_else(|| tags.remove("size")).or(playok) {
        Some(size) => {
            let (cols, rows) = size.split_once(['x', ':']).unwrap_or((&size, &size));
            Record::for_size((count(rows)?, count(cols)?), None, rule, options)
        }
        None => {
            let game = tags.get("game").and_then(|game| game.parse().ok());
            game.inspect(|_| _ = tags.remove("game"));
            Record::for_moves(Stated { game, rule }, options)
        }
    }
}

/// On PlayOK these take a turn and place no stone.
fn is_choice(word: &str) -> bool {
    ["white", "black", "--"].iter().any(|it| word.eq_ignore_ascii_case(it))
}

/// Reads moves with PGN's comments. Returns whether the seats have ended up with each other's colours.
fn read_moves(
    Span { text: mut rest, mut line }: Span<'_>,
    record: &mut Record,
) -> Result<bool, Error> {
    let (mut text, mut comments) = (MoveText::default(), Vec::new());
    let (mut choices, mut is_swapped, mut depth) = (0, false, 0);
    while !rest.is_empty() {
        let end = rest.find(['\n', '{', '(', ')']).unwrap_or(rest.len());
        // Brackets around numbers are a move, and no variation.
        let has_pairs = rest[end..].starts_with('(')
            && moves::is_pairs(
                &rest[end..].chars().take_while(|&c| c != '\n').take(40).collect::<String>(),
            );
        let end = if has_pairs { rest.find('\n').unwrap_or(rest.len()) } else { end };
        let words = rest[..end].split_whitespace().filter(|it| depth == 0 && !it.starts_with('$'));
        let words: Vec<_> = words.map(|word| word.trim_end_matches(['!', '?'])).collect();
        for (place, run) in words.split(|word| is_choice(word)).enumerate() {
            if place > 0 {
                choices += 1;
                text.ignore_numbers();
            }
            let before = text.len();
            text.add(Span { text: &run.join(" "), line }, record)?;
            is_swapped = if text.len() > before { choices % 2 == 1 } else { is_swapped };
        }
        let (sign, after) = rest[end..].split_at(usize::from(end < rest.len()));
        rest = after;
        match sign {
            "{" => {
                let open = || syntax("a comment has no closing `}`").at_line(line);
                let (comment, after) = rest.split_once('}').ok_or_else(open)?;
                comments.extend((depth == 0).then_some((text.len(), comment.trim())));
                (line, rest) = (line + comment.matches('\n').count(), after);
            }
            "(" => {
                depth += 1;
                record.unread.insert("variations".to_owned());
            }
            ")" if depth > 0 => depth -= 1,
            ")" => return Err(syntax("a `)` closes no variation").at_line(line)),
            _ => line += 1,
        }
    }
    if depth > 0 {
        return Err(syntax("a variation has no closing `)`"));
    }
    text.finish(record)?;
    for (ply, comment) in comments {
        let node = record.tree.node(ply).expect("a single line has its nodes in order");
        record.tree.properties_mut(node).push(COMMENT, comment);
    }
    Ok(is_swapped)
}
