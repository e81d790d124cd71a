//! Keeps a game in a file, with all that it held when it was loaded, and without losing another.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use mnk::{
    LiveGame,
    record::{Format, Record},
};

use crate::{
    destination::{Destination, free_name, name_beside, write_whole},
    input::Input,
};

pub(super) struct Saver {
    /// The game as it was loaded, and those that were finished with `new`.
    record: Record,
    /// The file that this game may overwrite, and whether it does so after every move.
    file: Option<PathBuf>,
    pub(super) autosaves: bool,
    /// Whether the last attempt to save failed.
    pub(super) has_failed: bool,
}

impl Saver {
    pub(super) fn new(record: Record) -> Saver {
        Saver { record, file: None, autosaves: false, has_failed: false }
    }

    /// Saves to `path` after every move from now on. Returns the file that is there, if the game
    /// would not keep all of it. The game was loaded from `input`.
    pub(super) fn keep_in(&mut self, path: &Path, input: &Input) -> Result<Option<PathBuf>> {
        // A file that cannot be written should not come to light in mid-game.
        let old = Destination::open(Some(path))?.replaces().map(Path::to_owned);
        self.file = Some(path.to_owned());
        self.autosaves = true;
        let has_content = |old: &PathBuf| old.metadata().is_ok_and(|old| old.len() > 0);
        Ok(old.filter(|old| has_content(old) && !self.holds_all_of(path, input)))
    }

    fn holds_all_of(&self, path: &Path, input: &Input) -> bool {
        input.includes(path)
            && input.passed_over(path).is_ok_and(|rest| rest.is_empty())
            && text(&self.record, path).is_ok_and(|(_, is_whole)| is_whole)
    }

    /// Makes the game so far a part of all later saves.
    pub(super) fn remember(&mut self, live: &LiveGame) {
        self.record = self.record(live);
    }

    /// The game with all that it held.
    pub(super) fn record(&self, live: &LiveGame) -> Record {
        self.record.clone().following_live(live)
    }

    /// Saves under `name`, or if that is empty, where the game was last saved.
    pub(super) fn save(&mut self, live: &LiveGame, name: &str) -> Result<String> {
        let path = match name {
            "" => self
                .file
                .clone()
                .unwrap_or_else(|| free_name(|number| format!("mnk-game-{number}.json").into())),
            name => PathBuf::from(name),
        };
        ensure!(
            self.file.as_ref() == Some(&path) || !path.exists() && path != Path::new("-"),
            "{} exists already; choose another name",
            path.display()
        );
        let saved = text(&self.record(live), &path)
            .and_then(|(text, _)| write_whole(Some(&path), text.as_bytes()));
        self.has_failed = saved.is_err();
        saved?;
        let notice = format!("Saved. Resume with: mnk play {0} --save {0}", path.display());
        self.file = self.file.take().filter(|_| self.autosaves).or(Some(path));
        Ok(notice)
    }
}

/// SGF if the name says so, and else JSON, which holds every game. With it, whether that is all
/// that the record's own file held, in the format that the name promises.
fn text(record: &Record, path: &Path) -> Result<(String, bool)> {
    let named = Format::from_path(path);
    let format = named.filter(|&format| format == Format::Sgf).unwrap_or(Format::Json);
    let written = record.write(format)?;
    Ok((written.text, written.dropped.is_empty() && named.is_none_or(|named| named == format)))
}

/// Copies a file to a new name beside it, such as `game.old-1.sgf`.
pub(super) fn keep_beside(path: &Path) -> Result<PathBuf> {
    let copy = name_beside(path, "old");
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    write_whole(Some(&copy), &bytes).map(|()| copy)
}
