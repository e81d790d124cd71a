//! Games that are kept for many questions, with an index of their positions.

use std::{collections::HashMap, sync::OnceLock};

use super::{
    course::{self, Course, Next},
    exploration::{Count, Exploration},
    question::{Question, compared_name},
};
use crate::{Player, Status, record::Record};

/// Games to [explore](Collection::explore), which are collected from records. An invalid record never counts.
///
/// The first question makes an index, of 24 bytes for each move, and the first with a [shift](Question::shift) makes
/// another. After that a question takes time only for the games that reach its position.
#[derive(Default)]
pub struct Collection {
    /// `None` for an invalid record.
    courses: Vec<Option<Course>>,
    endings: Vec<Ending>,
    /// A number for each player's name.
    names: HashMap<String, u32>,
    /// Without and with shifts.
    indexes: [OnceLock<Vec<Visit>>; 2],
}

/// Who played a game, and how it ended.
#[derive(Clone, Copy)]
struct Ending {
    players: [Option<u32>; 2],
    result: Status,
}

/// A game at one of its positions. An index is sorted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    /// The low half of the position's key.
    key: u64,
    next: Next,
    game: u32,
}

impl Collection {
    /// What was played from a position, and how it went.
    pub fn explore(&self, question: &Question) -> Exploration {
        let view = self.viewer(question);
        let count = |visits: &[Visit]| {
            let mut count = Count::default();
            for visit in visits {
                let ending = &self.endings[visit.game as usize];
                view(ending).inspect(|&view| count.add(view, ending.result));
            }
            (visits[0].next, count)
        };
        let by_move = self.visits(question).chunk_by(|one, other| one.next == other.next);
        Exploration::new(question, by_move.map(count))
    }

    /// The games that count, as the places of their records in the order in which those were collected.
    pub fn games(&self, question: &Question) -> Vec<usize> {
        let view = self.viewer(question);
        let places = self.visits(question).iter().map(|visit| visit.game as usize);
        let mut places: Vec<_> = places.filter(|&it| view(&self.endings[it]).is_some()).collect();
        places.sort();
        places
    }

    fn viewer(&self, question: &Question) -> impl Fn(&Ending) -> Option<Player> {
        let number = question.player.as_ref().and_then(|name| self.names.get(name)).copied();
        move |ending| {
            question.view(|side| number.is_some() && ending.players[side.index()] == number)
        }
    }

    fn visits(&self, question: &Question) -> &[Visit] {
        let is_shifted = question.is_shifted;
        let index = self.indexes[usize::from(is_shifted)].get_or_init(|| self.index(is_shifted));
        let key = question.key() as u64;
        let start = index.partition_point(|visit| visit.key < key);
        let end = index.partition_point(|visit| visit.key <= key);
        &index[start..end]
    }

    fn index(&self, is_shifted: bool) -> Vec<Visit> {
        let mut index = Vec::new();
        for (game, course) in (0..).zip(&self.courses) {
            let Some(course) = course else { continue };
            course.walk(is_shifted, None, |key, next| {
                index.push(Visit { key: key as u64, next, game });
            });
        }
        index.sort_unstable();
        index.shrink_to_fit();
        index
    }

    fn number_of(&mut self, name: &str) -> u32 {
        let unused = self.names.len() as u32;
        *self.names.entry(compared_name(name)).or_insert(unused)
    }
}

impl<R: std::borrow::Borrow<Record>> FromIterator<R> for Collection {
    fn from_iter<I: IntoIterator<Item = R>>(records: I) -> Collection {
        let mut collection = Collection::default();
        for record in records {
            let record = record.borrow();
            let game = record.replay().ok();
            let sides = [Player::One, Player::Two];
            let players = sides.map(|side| Some(collection.number_of(record.name(side)?)));
            let result = game.as_ref().map_or(Status::Pending, |it| course::result(record, it));
            collection.endings.push(Ending { players, result });
            collection.courses.push(game.as_ref().map(Course::of));
        }
        collection
    }
}
