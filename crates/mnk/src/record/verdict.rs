//! The referee's answer for one record.

use serde::{Serialize, Serializer, ser::SerializeMap};

use super::Record;
use crate::{Error, ErrorCode, Game, Status, Unreachable};

/// Who has won a record, or why it is invalid. It serialises as the JSON of `mnk judge`.
///
/// ```
/// use mnk::record::{self, Options, Verdict};
///
/// let record = record::read_one("XXX/OO./O..", &Options::new());
/// let verdict = Verdict::new(record);
/// assert_eq!(verdict.game().unwrap().winner(), Some(mnk::Player::One));
/// assert_eq!(verdict.unreachable(), Some(mnk::Unreachable::PlayAfterEnd));
/// assert!(verdict.strict().game().is_err());
/// ```
#[derive(Clone, Debug)]
pub struct Verdict {
    record: Option<Record>,
    game: Result<Game, Error>,
}

impl Verdict {
    /// Judges what a reader gave.
    #[inline]
    pub fn new(record: Result<Record, Error>) -> Verdict {
        match record {
            Ok(record) => Verdict { game: record.replay(), record: Some(record) },
            Err(error) => Verdict { record: None, game: Err(error) },
        }
    }

    /// Makes an [unreachable](Verdict::unreachable) board invalid.
    #[must_use]
    pub fn strict(mut self) -> Verdict {
        if let Some(why) = self.unreachable() {
            self.game = Err(Error::new(
                ErrorCode::Unreachable,
                format!("no game leads to this board: {why}"),
            )
            .with_hint("without --strict it gets the verdict that its lines give"));
        }
        self
    }

    /// The record, if it could be read.
    pub fn record(&self) -> Option<&Record> {
        self.record.as_ref()
    }

    /// The game at the end of the record, or why there is none.
    #[inline]
    pub fn game(&self) -> Result<&Game, &Error> {
        self.game.as_ref()
    }

    /// Why no game leads to the board of a valid record; `None` if one does, or it has no board.
    pub fn unreachable(&self) -> Option<Unreachable> {
        let record = self.record().filter(|_| self.game.is_ok())?;
        crate::rules::unreachable(record.rules(), record.board()?)
    }

    /// Whether the game ended on the board with another result than the file states. A game that
    /// stops early may have been resigned, so it contradicts nothing.
    pub fn contradiction(&self) -> bool {
        let status = self.game().map_or(Status::Pending, Game::status);
        status.is_over()
            && self.record().and_then(Record::stated_result).is_some_and(|stated| stated != status)
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Stated<'a> {
            text: &'a str,
            status: &'static str,
            winner: Option<crate::Player>,
        }

        let mut map = serializer.serialize_map(None)?;
        let record = self.record();
        map.serialize_entry("game", &record.map(|record| record.rules().to_string()))?;
        map.serialize_entry("rule", &record.map(|record| record.rules().rule()))?;
        map.serialize_entry("rule_source", &record.map(|record| record.rule_source().as_str()))?;
        map.serialize_entry(
            "status",
            self.game().map_or("invalid", |game| game.status().as_str()),
        )?;
        map.serialize_entry("winner", &self.game().ok().and_then(Game::winner))?;
        match self.game() {
            Err(error) => map.serialize_entry("error", error)?,
            Ok(game) => {
                if let Some(reason) = game.reason() {
                    map.serialize_entry("reason", reason.as_str())?;
                    map.serialize_entry(
                        "line",
                        &Some(game.winning_line()).filter(|line| !line.is_empty()),
                    )?;
                } else if !game.status().is_over() {
                    map.serialize_entry("to_move", &game.to_move())?;
                    map.serialize_entry("dead", &game.is_dead())?;
                }
                if record.is_some_and(|record| record.board().is_some()) {
                    let why = self.unreachable();
                    map.serialize_entry("reachable", &why.is_none())?;
                    if let Some(why) = why {
                        map.serialize_entry("why_unreachable", &why.to_string())?;
                    }
                }
            }
        }
        if let Some(text) = record.and_then(|record| record.tag("result")) {
            let result = record.and_then(Record::stated_result);
            let status = result.map_or("unknown", Status::as_str);
            map.serialize_entry(
                "stated",
                &Stated { text, status, winner: result.and_then(Status::winner) },
            )?;
            map.serialize_entry("contradiction", &self.contradiction())?;
        }
        map.end()
    }
}
