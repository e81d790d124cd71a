//! The files that a review writes: the games with their notes or an image, and the puzzles.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Result, bail};
use mnk::{
    record::{Format, Record},
    review::Review,
};

use crate::{
    Exit,
    destination::Destination,
    input::Input,
    output::{self, inert},
    words,
};

pub(super) struct Notes {
    /// Without a format, it is an image.
    games: Option<(Destination, Option<Format>)>,
    puzzles: Option<(Destination, Format)>,
    /// Whether the games replace an input, which they may only do if nothing is lost.
    is_in_place: bool,
    dropped: BTreeSet<String>,
    counts: [usize; 2],
}

fn format_of(path: &Path) -> Result<Format> {
    match Format::from_path(path) {
        Some(format @ (Format::Sgf | Format::Json)) => Ok(format),
        _ => bail!(
            "{} should end in .sgf or .json, which hold comments and variations",
            path.display()
        ),
    }
}

impl Notes {
    pub(super) fn open(
        games: Option<&Path>,
        puzzles: Option<&Path>,
        input: &Input,
    ) -> Result<Notes> {
        let is_in_place = games.is_some_and(|path| input.includes(path));
        let mut notes = Notes {
            games: None,
            puzzles: None,
            is_in_place,
            dropped: BTreeSet::new(),
            counts: [0; 2],
        };
        if let Some(path) = games {
            let is_image = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
            let format =
                if is_image { input.protect(path).map(|()| None)? } else { Some(format_of(path)?) };
            notes.games = Some((Destination::open(games)?, format));
        }
        if let Some(path) = puzzles {
            anyhow::ensure!(games != puzzles, "the games and the puzzles need a file each");
            let format = input.protect(path).and_then(|()| format_of(path))?;
            notes.puzzles = Some((Destination::open(puzzles)?, format));
        }
        Ok(notes)
    }

    pub(super) fn is_image(&self) -> bool {
        matches!(self.games, Some((_, None)))
    }

    /// A record that has no review is written as it stands.
    pub(super) fn add(&mut self, record: Option<&Record>, review: Option<&Review>) -> Result<()> {
        if let Some((file, format)) = &mut self.games {
            let text = match *format {
                None => review.map(Review::svg),
                Some(format) => {
                    let record = review.map(Review::annotated).or_else(|| record.cloned());
                    let written = record.and_then(|record| record.write(format).ok());
                    self.dropped.extend(written.iter().flat_map(|it| it.dropped.clone()));
                    written.map(|it| it.text)
                }
            };
            match text {
                Some(text) => file.write(text.as_bytes()).map(|()| self.counts[0] += 1)?,
                None => _ = self.dropped.insert("an invalid record".to_owned()),
            }
        }
        if let Some((file, format)) = &mut self.puzzles {
            for puzzle in review.into_iter().flat_map(Review::puzzles) {
                file.write(puzzle.write(*format)?.text.as_bytes())?;
                self.counts[1] += 1;
            }
        }
        Ok(())
    }

    /// Older files stay unless all input `was_read`.
    pub(super) fn finish(self, was_read: bool) -> Result<Exit> {
        let mut is_done = true;
        if let Some((file, _)) = self.games.filter(|_| self.counts[0] > 0) {
            let dropped = inert(&Vec::from_iter(self.dropped).join(", ")).into_owned();
            if !dropped.is_empty() {
                let verb = if self.is_in_place { "writing would drop" } else { "dropped" };
                output::message(&format!("note: {verb} {dropped}"));
            }
            is_done = file.finish_if(was_read && (dropped.is_empty() || !self.is_in_place))?;
        }
        if let Some((file, _)) = self.puzzles {
            if self.counts[1] == 0 {
                output::message("note: no win was missed, so there are no puzzles");
            } else if file.finish_if(was_read)? {
                output::message(&format!(
                    "note: wrote {}",
                    words::counted(self.counts[1], "puzzle")
                ));
            }
        }
        Ok(if is_done { Exit::Handled } else { Exit::Failed })
    }
}
