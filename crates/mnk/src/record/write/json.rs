//! A record as a line of JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{
    Board, Move, Player, Rule,
    record::{COMMON_TAGS, Record},
    rules::RECORD_VERSION,
};

impl Record {
    pub(super) fn json(&self) -> String {
        let (common, tags) =
            self.tags.iter().partition(|(tag, _)| COMMON_TAGS.contains(&tag.as_str()));
        let line = |start, line| JsonLine {
            moves: self.short_moves(start, line),
            comments: &line.comments,
        };
        let variations = self.variations.iter().map(|variation| JsonVariation {
            parent: variation.parent,
            ply: variation.ply,
            line: line(variation.ply, &variation.line),
        });
        let first = self.first_player();
        let out_of_turn =
            self.moves().first().is_some_and(|mv| mv.player() == Some(first.opponent()));
        let record = JsonRecord {
            mnk: RECORD_VERSION,
            game: self.rules.to_string(),
            rule: self.known_rule(),
            board: self.board.as_ref(),
            to_move: (first != self.first_by_count() || out_of_turn).then_some(first),
            main: line(0, &self.main),
            common,
            tags,
            variations: variations.collect(),
        };
        serde_json::to_string(&record).expect("every key is a string or a number")
    }
}

#[derive(Serialize)]
struct JsonRecord<'a> {
    mnk: u32,
    game: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<Rule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<&'a Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_move: Option<Player>,
    #[serde(flatten)]
    main: JsonLine<'a>,
    #[serde(flatten)]
    common: BTreeMap<&'a String, &'a String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    tags: BTreeMap<&'a String, &'a String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<JsonVariation<'a>>,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    moves: Vec<Move>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    comments: &'a BTreeMap<usize, String>,
}

#[derive(Serialize)]
struct JsonVariation<'a> {
    parent: usize,
    ply: usize,
    #[serde(flatten)]
    line: JsonLine<'a>,
}
