//! The loop of the commands that answer a question about each position, in text, JSON or CSV.

use std::io;

use anyhow::Result;
use mnk::{
    Error, Game, Player, Rule, Step,
    record::{Record, csv_row},
};
use serde::Serialize;

use crate::{
    Exit,
    input::{Input, Item, PlyArg, Source},
    interrupt,
    output::{self, inert},
    words,
};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For people
    #[default]
    Text,
    /// An object on each line
    Json,
    /// A header, and a row for each result
    Csv,
}

/// What a search says about a position. Its JSON must have the key `status`.
pub(crate) trait Answer: Serialize {
    /// The CSV columns between `rule` and `error`, of which `status` is the first.
    const COLUMNS: &[&str];

    fn fields(&self, game: &Game) -> Vec<String>;

    /// For the only record of a run.
    fn in_full(&self, game: &Game) -> String;

    /// One line, for one record of many.
    fn in_brief(&self, game: &Game) -> String;
}

/// Prints one result of `ask` for each record. Its outer error ends the run.
pub(crate) fn print_each<A: Answer>(
    input: &Input,
    ply: PlyArg,
    format: Format,
    mut ask: impl FnMut(&Game, Source<'_>) -> Result<Result<A, Error>>,
) -> Result<Exit> {
    let (mut print, mut exit) = (output::results(format == Format::Text), Exit::Handled);
    if format == Format::Csv {
        print(header::<A>().as_bytes())?;
    }
    let mut has_noted = false;
    let read = input.for_each(|Item { source, record }| {
        let result =
            match record.as_ref().map_err(Error::clone).and_then(|record| ply.replay(record)) {
                Ok(game) => ask(&game, source)?.map(|answer| (game, answer)),
                Err(error) => Err(error),
            };
        if !has_noted && record.as_ref().is_ok_and(|record| is_in_opening(record, ply)) {
            has_noted = true;
            output::message(OPENING_NOTE);
        }
        if result.is_err() {
            exit = Exit::Invalid;
        }
        let rules = record.as_ref().ok().map(Record::rules);
        let text = match (format, &result) {
            (Format::Text, Ok((game, answer))) if source.is_alone => {
                let applied = record.iter().map(words::rules).collect::<String>();
                format!("{}\nGame: {applied}.\n", answer.in_full(game))
            }
            (Format::Text, Ok((game, answer))) => {
                format!("{}: {}\n", inert(&source.to_string()), answer.in_brief(game))
            }
            (Format::Text, Err(error)) => source.invalid(error),
            _ => row(
                format,
                &source.to_string(),
                rules,
                result.as_ref().map(|(game, answer)| (game, answer)),
            )?,
        };
        print(text.as_bytes())?;
        interrupt::check()
    })?;
    Ok(exit.max(read))
}

const OPENING_NOTE: &str = "note: the opening is not over, and this answer ignores its limits and swaps; \
                            the hints of `mnk play` follow them";

fn is_in_opening(record: &Record, ply: PlyArg) -> bool {
    record.opening().is_some()
        && ply.resume(record).is_ok_and(|live| !matches!(live.step(), Step::Play | Step::Over))
}

pub(crate) fn header<A: Answer>() -> String {
    csv_row(["source", "game", "rule"].iter().chain(A::COLUMNS).chain(&["error", "message"]))
}

/// A result as a line of JSON.
pub(crate) fn json_row(
    source: &str,
    rules: Option<mnk::Rules>,
    result: Result<&impl Serialize, &Error>,
) -> io::Result<String> {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Body<'a, A> {
        Answer(&'a A),
        Invalid { status: &'static str, winner: Option<Player>, error: &'a Error },
    }
    #[derive(Serialize)]
    struct Line<'a, A> {
        source: &'a str,
        game: Option<String>,
        rule: Option<Rule>,
        #[serde(flatten)]
        body: Body<'a, A>,
    }

    let (game, rule) = (rules.map(|rules| rules.to_string()), rules.map(mnk::Rules::rule));
    let invalid = |error| Body::Invalid { status: "invalid", winner: None, error };
    let body = result.map_or_else(invalid, Body::Answer);
    Ok(serde_json::to_string(&Line { source, game, rule, body })? + "\n")
}

/// A result as a line of JSON or CSV.
pub(crate) fn row<A: Answer>(
    format: Format,
    source: &str,
    rules: Option<mnk::Rules>,
    result: Result<(&Game, &A), &Error>,
) -> io::Result<String> {
    if format == Format::Json {
        return json_row(source, rules, result.map(|(_, answer)| answer));
    }
    let mut fields =
        result.map_or_else(|_| vec!["invalid".to_owned()], |(game, answer)| answer.fields(game));
    fields.resize(A::COLUMNS.len(), String::new());
    let error = [words::or_blank(result.err().map(Error::code)), words::or_blank(result.err())];
    Ok(csv_row(
        [source.to_owned(), words::or_blank(rules), words::or_blank(rules.map(mnk::Rules::rule))]
            .into_iter()
            .chain(fields)
            .chain(error),
    ))
}
