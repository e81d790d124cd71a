//! Records as text, with an account of what each format could not hold.

mod csv;
mod json;

use std::collections::BTreeSet;

pub use csv::csv_row;

use super::{COMMON_TAGS, Format, Line, Record, RuleSource, psq, sgf};
use crate::{Error, ErrorCode, Move, Player, Rule, Rules};

/// A record in some format.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The text, which ends with a line end. Texts of one format can be joined, after its
    /// [header](Format::header).
    pub text: String,
    /// What the original held that the text does not, such as `comments`.
    pub dropped: Vec<String>,
}

impl Format {
    /// What a file of this format has before its first record.
    pub const fn header(self) -> &'static str {
        match self {
            Format::Csv => csv::HEADER,
            _ => "",
        }
    }
}

pub(super) fn cannot_hold(format: &str, what: &str) -> Error {
    Error::new(ErrorCode::BadGame, format!("{format} cannot hold {what}"))
        .with_hint("JSON holds every record")
}

impl Record {
    /// Writes the record as it stands, legal or not. It is an error if the format cannot hold the
    /// position itself; anything else that it cannot hold is listed as dropped.
    pub fn write(&self, format: Format) -> Result<Written, Error> {
        let (mut text, mut dropped) = (String::new(), self.unread.clone());
        match format {
            Format::Json => text = self.json() + "\n",
            Format::Sgf => sgf::write(self, &mut text, &mut dropped)?,
            Format::Csv => {
                text = self.csv()?;
                self.note_losses(&COMMON_TAGS, 1, &mut dropped);
            }
            Format::Psq => {
                self.require_plain_game("PSQ")?;
                self.note_losses(psq::write(self, &mut text), 0, &mut dropped);
                self.note_rules(self.rules.k() == 5, &mut dropped);
            }
            Format::Moves => {
                self.require_plain_game("move text")?;
                let names = self.move_names("move text")?;
                // A line with one bare move would run on into the next.
                let number = if self.moves().len() < 2 { "1." } else { "" };
                let result = self.stated_result().map(|status| {
                    status.winner().map_or("1/2-1/2", |winner| ["1-0", "0-1"][winner.index()])
                });
                let mut parts = vec![number, &*names, result.unwrap_or("")];
                parts.retain(|part| !part.is_empty());
                text = parts.join(" ") + "\n";
                self.note_losses(if result.is_some() { &["result"] } else { &[] }, 0, &mut dropped);
                self.note_rules(
                    self.rules.to_string() == Rules::TICTACTOE.to_string(),
                    &mut dropped,
                );
            }
            Format::Board | Format::Openings => {
                let message = format!("the {format} format can be read, but not written");
                return Err(Error::new(ErrorCode::BadGame, message));
            }
        }
        Ok(Written { text, dropped: dropped.into_iter().collect() })
    }

    /// Notes the variations, the tags that were not kept, and the comments from this ply on.
    fn note_losses(
        &self,
        kept_tags: &[&str],
        first_lost_ply: usize,
        dropped: &mut BTreeSet<String>,
    ) {
        for tag in self.tags.keys().filter(|tag| !kept_tags.contains(&tag.as_str())) {
            dropped.insert(match tag.as_str() {
                "black" | "white" => "names".to_owned(),
                tag if COMMON_TAGS.contains(&tag) => format!("the {tag}"),
                tag => format!("the tag {tag}"),
            });
        }
        dropped.extend(
            self.main.comments.range(first_lost_ply..).next().map(|_| "comments".to_owned()),
        );
        dropped.extend(self.variations.first().map(|_| "variations".to_owned()));
    }

    /// Notes the flags that will be needed to read the text back.
    fn note_rules(&self, game_is_implied: bool, dropped: &mut BTreeSet<String>) {
        if !game_is_implied {
            dropped.insert(format!("the game (read it with --game {})", self.rules));
        }
        if self.rules.rule() != Rule::Free {
            dropped.insert(format!("the rule (read it with --rule {})", self.rules.rule()));
        }
    }

    fn require_plain_game(&self, format: &str) -> Result<(), Error> {
        if self.board.as_ref().is_some_and(|board| board.cells().iter().any(|&cell| cell != 0)) {
            return Err(cannot_hold(format, "a starting position"));
        }
        if self.first_player() == Player::Two {
            return Err(cannot_hold(format, "a game that player 2 opens"));
        }
        self.require_turns(format)
    }

    fn require_turns(&self, format: &str) -> Result<(), Error> {
        let in_turn = self.short_moves(0, &self.main).iter().all(|mv| mv.player().is_none());
        if in_turn { Ok(()) } else { Err(cannot_hold(format, "a move out of turn")) }
    }

    /// A line's moves, naming the player only where it is not that player's turn.
    fn short_moves(&self, start: usize, line: &Line) -> Vec<Move> {
        let first = self.first_player();
        let short = |(ply, &mv): (usize, &Move)| {
            if mv.player() == Some(first.after(start + ply)) {
                Move::new(mv.row(), mv.col())
            } else {
                mv
            }
        };
        line.moves.iter().enumerate().map(short).collect()
    }

    fn move_names(&self, format: &str) -> Result<String, Error> {
        let (rows, cols) = (self.rules.rows(), self.rules.cols());
        let names: Option<Vec<_>> =
            self.moves().iter().map(|mv| Some(mv.cell(rows, cols)?.name(rows))).collect();
        Ok(names.ok_or_else(|| cannot_hold(format, "a move off the board"))?.join(" "))
    }

    /// The rule, unless it is only the default: a guess must not become a fact.
    fn known_rule(&self) -> Option<Rule> {
        (self.rule_source != RuleSource::Default).then_some(self.rules.rule())
    }
}
