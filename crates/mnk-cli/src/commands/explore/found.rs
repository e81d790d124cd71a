//! What has been found in some games of one kind.

use std::collections::BTreeSet;

use mnk::{
    Player,
    explore::Survey,
    record::{Format, Record},
};

/// So many names are offered in place of one that no game has.
const MOST_LIKE_NAMES: usize = 8;

pub(super) struct Found {
    pub(super) survey: Survey,
    /// The output of `--list` and of `-o` that has not been handed on yet.
    pub(super) listed: Vec<u8>,
    pub(super) written: String,
    /// What that file's format could not hold, how many games it could not hold at all, and why not the first.
    pub(super) dropped: BTreeSet<String>,
    pub(super) unwritten: u64,
    pub(super) refusal: Option<String>,
    /// Until the player's name has turned up: the names that contain it.
    pub(super) like_names: Option<BTreeSet<String>>,
}

impl Found {
    pub(super) fn new(survey: Survey) -> Found {
        Found {
            survey,
            listed: Vec::new(),
            written: String::new(),
            dropped: BTreeSet::new(),
            unwritten: 0,
            refusal: None,
            like_names: Some(BTreeSet::new()),
        }
    }

    pub(super) fn look_for(&mut self, player: &str, record: &Record) {
        let Some(like) = &mut self.like_names else { return };
        let wanted = player.trim().to_lowercase();
        for name in [Player::One, Player::Two].into_iter().filter_map(|side| record.name(side)) {
            let plain = name.trim().to_lowercase();
            if plain == wanted {
                self.like_names = None;
                return;
            }
            let has_each_word = wanted.split_whitespace().all(|word| plain.contains(word));
            if has_each_word && like.len() < MOST_LIKE_NAMES {
                like.insert(name.to_owned());
            }
        }
    }

    pub(super) fn write(&mut self, record: &Record, format: Format) {
        match record.write(format) {
            Ok(written) => {
                self.written += &written.text;
                self.dropped.extend(written.dropped);
            }
            Err(error) => {
                self.unwritten += 1;
                self.refusal.get_or_insert_with(|| error.to_string());
            }
        }
    }

    pub(super) fn merge(&mut self, later: Found) {
        self.survey.merge(later.survey);
        self.listed.extend(later.listed);
        self.written += &later.written;
        self.dropped.extend(later.dropped);
        self.unwritten += later.unwritten;
        self.refusal = self.refusal.take().or(later.refusal);
        let both = self.like_names.take().zip(later.like_names);
        self.like_names =
            both.map(|(own, more)| own.into_iter().chain(more).take(MOST_LIKE_NAMES).collect());
    }
}
