//! The size and the rule, which must be known before any point is read.

use std::borrow::Cow;

use super::tokens::{Token, Tokens, property_name};
use crate::{
    Error, Rule,
    record::{Options, Record, text::coordinate},
    rules::check_version,
};

/// An empty record of the game that the main line describes.
pub(super) fn empty_record(text: &str, options: &Options) -> Result<Record, Error> {
    let (mut size, mut k, mut rule, mut name) = (None, None, None, Cow::from(""));
    let mut usual_side = 15;
    let count = |text: &str| Ok::<_, Error>(usize::try_from(coordinate(text.trim())?).unwrap_or(0));
    for (_, token) in Tokens::new(text) {
        match (token, &*name) {
            (Token::Close, _) => break,
            (Token::Name(text), _) => name = property_name(text),
            // A file that says it is Go has Go's default size.
            (Token::Value("1"), "GM") => usual_side = 19,
            (Token::Value(value), "SZ") => {
                let (cols, rows) = value.split_once([':', 'x']).unwrap_or((value, value));
                size = Some((count(rows)?, count(cols)?));
            }
            (Token::Value(value), "KROW") => k = Some(count(value)?),
            (Token::Value(value), "MNK") => check_version(coordinate(value)?)?,
            (Token::Value(value), "RU") => rule = rule.or(named_rule(value)),
            _ => {}
        }
    }
    let size = size
        .or(options.game.map(|game| (game.rows(), game.cols())))
        .unwrap_or((usual_side, usual_side));
    options.for_size(size, k, rule).map(Record::new)
}

/// `RU` is free text. The numbers are the Gomocup protocol's, which c-gomoku-cli writes.
pub(super) fn named_rule(text: &str) -> Option<Rule> {
    match text.trim().to_lowercase().as_str() {
        "0" => Some(Rule::Free),
        "1" => Some(Rule::Exact),
        "4" | "rif" => Some(Rule::Renju),
        "8" => Some(Rule::Caro),
        "9" => Some(Rule::CaroExact),
        text if text.contains("renju") => Some(Rule::Renju),
        text => text.parse().ok(),
    }
}
