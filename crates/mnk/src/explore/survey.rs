//! One question about any number of games, which are seen once and not kept.

use std::collections::BTreeMap;

use super::{
    course::{self, Course, Next},
    exploration::{Count, Exploration},
    question::{Question, compared_name},
};
use crate::{Game, record::Record};

/// The games that have reached a position so far.
pub struct Survey {
    question: Question,
    key: u128,
    stones: usize,
    counts: BTreeMap<Next, Count>,
}

impl Survey {
    /// Before any game.
    pub fn new(question: Question) -> Survey {
        let (key, stones) = (question.key(), question.game.board().stones().count());
        Survey { question, key, stones, counts: BTreeMap::new() }
    }

    /// Takes a record with its game, and tells whether that counts.
    pub fn add(&mut self, record: &Record, game: &Game) -> bool {
        let question = &self.question;
        let is_theirs = |side| record.name(side).map(compared_name) == question.player;
        let Some(view) = question.view(is_theirs) else { return false };
        let mut counts = false;
        Course::of(game).walk(question.is_shifted, Some(self.stones), |key, next| {
            if key == self.key {
                self.counts.entry(next).or_default().add(view, course::result(record, game));
                counts = true;
            }
        });
        counts
    }

    /// Takes the games of another survey of the same question.
    pub fn merge(&mut self, other: Survey) {
        for (next, count) in other.counts {
            self.counts.entry(next).or_default().merge(count);
        }
    }

    /// The answer.
    pub fn finish(self) -> Exploration {
        Exploration::new(&self.question, self.counts)
    }
}
