//! renju.net's database: tables of players, tournaments and rules, and then the games, in XML.

use std::collections::HashMap;

use quick_xml::{
    Reader,
    escape::unescape,
    events::{BytesStart, Event},
};

use crate::{
    Error, Rule,
    record::{
        guess::moves,
        model::{Record, Sink},
        options::Options,
        text::{LineFinder, Span, offset_in, syntax},
        tree::Node,
    },
};

/// What the games refer to by number.
#[derive(Default)]
pub(crate) struct Tables {
    players: HashMap<String, String>,
    /// The name and the first day.
    tournaments: HashMap<String, [String; 2]>,
    rules: HashMap<String, Option<Rule>>,
}

fn reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    (config.allow_dangling_amp, config.expand_empty_elements) = (true, true);
    reader
}

/// Text with an entity that XML does not define stays as it is.
fn plain(text: &str) -> String {
    unescape(text).unwrap_or(text.into()).trim().to_owned()
}

/// An attribute's value, or nothing.
fn value(element: &BytesStart<'_>, name: &str) -> String {
    let found = element.try_get_attribute(name).ok().flatten();
    found.map(|it| plain(&String::from_utf8_lossy(&it.value))).unwrap_or_default()
}

pub(crate) fn is_one(head: &str) -> bool {
    let mut reader = reader(head);
    while let (true, Ok(event)) = (head.trim_start().starts_with('<'), reader.read_event()) {
        match event {
            Event::Start(root) => return matches!(root.name().0, b"database" | b"games" | b"game"),
            Event::Eof => break,
            _ => {}
        }
    }
    false
}

/// The tables, and where they end.
pub(crate) fn tables(head: &str) -> Result<(Tables, usize), Error> {
    let (mut tables, mut reader) = (Tables::default(), reader(head));
    loop {
        let offset = reader.buffer_position() as usize;
        let line = || LineFinder::new(Span { text: head, line: 1 }).line_at(offset);
        let element = match reader.read_event() {
            Ok(Event::Start(element)) => element,
            Ok(Event::Eof) => return Err(syntax("the database has no `<games>`")),
            Ok(_) => continue,
            Err(error) => return Err(syntax(format!("bad XML: {error}")).at_line(line())),
        };
        let value = |name| value(&element, name);
        match element.name().0 {
            b"games" | b"game" => return Ok((tables, offset)),
            b"player" => {
                let name = format!("{} {}", value("name"), value("surname"));
                tables.players.insert(value("id"), name.trim().to_owned());
            }
            b"tournament" => {
                _ = tables.tournaments.insert(value("id"), ["name", "start"].map(value))
            }
            b"rule" => {
                _ = tables.rules.insert(value("id"), rule(&value("name"), &value("category")))
            }
            _ => {}
        }
    }
}

/// The table names opening protocols. Those of renju have the category 1, and gomoku's say so.
fn rule(name: &str, category: &str) -> Option<Rule> {
    let name = name.to_lowercase();
    match category {
        _ if name.contains("gomoku") && name.contains("free") => Some(Rule::Free),
        _ if name.contains("gomoku") => Some(Rule::Exact),
        "1" => Some(Rule::Renju),
        _ => None,
    }
}

/// The length of `text` up to the end of its first game, or to the start of a second.
pub(crate) fn game_end(text: &str) -> Option<usize> {
    let (mut reader, mut has_begun) = (reader(text), false);
    loop {
        let offset = reader.buffer_position() as usize;
        match reader.read_event().ok()? {
            Event::Start(it)
                if it.name().0 == b"game" && std::mem::replace(&mut has_begun, true) =>
            {
                return Some(offset);
            }
            Event::End(it) if it.name().0 == b"game" => {
                return Some(reader.buffer_position() as usize);
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

impl Tables {
    /// Reads the game in a span, if it has one.
    pub(crate) fn read(&self, span: Span<'_>, options: &Options, sink: Sink<'_>) {
        let mut reader = reader(span.text);
        loop {
            let offset = reader.buffer_position() as usize;
            let line = || LineFinder::new(span).line_at(offset);
            match reader.read_event() {
                Ok(Event::Start(game)) if game.name().0 == b"game" => {
                    return sink(line(), self.game(&game, &mut reader, span, options));
                }
                Ok(Event::Eof) => return,
                Ok(_) => {}
                Err(error) => return sink(line(), Err(syntax(format!("bad XML: {error}")))),
            }
        }
    }

    fn game(
        &self,
        game: &BytesStart<'_>,
        reader: &mut Reader<&[u8]>,
        span: Span<'_>,
        options: &Options,
    ) -> Result<Record, Error> {
        let rule = self.rules.get(&value(game, "rule")).copied().flatten();
        let mut record = Record::for_size((15, 15), None, rule, options)?;
        let (mut text, mut info) = (None, String::new());
        let cut =
            || syntax("the game has no `</game>`").with_hint("the file may have been cut short");
        loop {
            let element = match reader.read_event().map_err(|_| cut())? {
                Event::Start(element) => element,
                Event::End(end) if end.name().0 == b"game" => break,
                Event::Eof => return Err(cut()),
                _ => continue,
            };
            let inside = reader.read_to_end(element.name()).map_err(|_| cut())?;
            let inside = &span.text[inside.start as usize..inside.end as usize];
            match element.name().0 {
                b"move" if text.replace(inside).is_some() => {
                    return Err(syntax("the game has two `<move>` elements"));
                }
                b"info" => {
                    info =
                        plain(inside.trim().trim_start_matches("<![CDATA[").trim_end_matches("]]>"))
                }
                _ => {}
            }
        }
        if let Some(text) = text {
            let line = LineFinder::new(span).line_at(offset_in(span.text, text));
            moves::read(
                text.lines().zip(line..).map(|(text, line)| Span { text, line }),
                &mut record,
            )?;
        }

        let tree = &mut record.tree;
        for side in ["black", "white"] {
            self.players.get(&value(game, side)).inspect(|name| tree.set_tag(side, name));
        }
        let tournament = self.tournaments.get(&value(game, "tournament")).into_iter().flatten();
        ["event", "date"]
            .into_iter()
            .zip(tournament)
            .for_each(|(tag, text)| tree.set_tag(tag, text));
        tree.set_tag("RO", &value(game, "round"));
        let result = match value(game, "bresult").parse::<f32>() {
            Ok(1.0) => "B+",
            Ok(0.0) => "W+",
            Ok(0.5) => "0",
            _ => "",
        };
        tree.set_tag("result", result);
        if !info.is_empty() {
            tree.set_comment(Node::ROOT, &info);
        }
        let has_opening =
            ["swap", "alt"].iter().any(|name| value(game, name).contains(char::is_alphanumeric));
        record.unread.extend(has_opening.then(|| "the opening's swaps and offers".to_owned()));
        Ok(record)
    }
}
