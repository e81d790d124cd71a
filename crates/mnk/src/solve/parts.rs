//! Work that outlasts a run: what a solve keeps as it goes, and takes in from earlier ones.
//!
//! There are two kinds of file. Finished wins are a proof like any other, and are checked when they are
//! read. Notes hold the costs of unfinished wins and the exact search's larger entries, for one
//! position. They are no proof, so only a checksum guards them.

use std::time::Duration;

use super::{prover::Prover, wins::Aim};
use crate::{
    Cell, Game, Player,
    proof::format::{Checksum, position_line},
};

const NOTES: &str = "mnk-notes ";

/// What `mnk solve --resume` and `mnk.distributed` need of a solve. It can change in any release.
#[doc(hidden)]
pub struct Parts<'a> {
    /// What earlier runs have kept.
    pub files: Vec<Vec<u8>>,
    /// Is told of each of those that cannot be used, by its place and the cause.
    pub refuse: &'a mut dyn FnMut(usize, String),
    /// Is given a name and a file, which replaces the last one of that name.
    pub keep: &'a mut dyn FnMut(&str, Vec<u8>),
    /// How often that happens. It also does at the end.
    pub every: Duration,
    /// If there are any, only the positions after these moves are searched, each for its mover's win.
    pub only: Vec<Vec<Cell>>,
    /// Into about how many tasks the work that is left at a limit should be split.
    pub split: usize,
    /// Those tasks: for each, what `only` should be.
    pub tasks: Vec<Vec<Vec<Cell>>>,
}

fn notes_header(game: &Game) -> String {
    format!("{NOTES}1\n{}\n", position_line(game))
}

impl<const W: usize> Prover<'_, W> {
    /// Learns from one file. One about another game, or notes on another position, are left alone.
    pub(super) fn take_in(&mut self, game: &Game, file: &[u8]) -> Result<(), String> {
        if !file.starts_with(NOTES.as_bytes()) {
            return self.known.read(file, self.clock);
        }
        if !file[NOTES.len()..].starts_with(b"1\n") {
            return Err("this mnk reads only version 1 of the notes".to_owned());
        }
        let (body, sum) = file.split_at(file.len() - 4);
        Checksum::START.with(body).ends(sum)?;
        let Some(body) = body.strip_prefix(notes_header(game).as_bytes()) else { return Ok(()) };
        let words: Vec<_> = body.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
        let split =
            |(&length, rest): (&u64, _)| <[u64]>::split_at_checked(rest, length.try_into().ok()?);
        let (costs, entries) =
            words.split_first().and_then(split).ok_or("the notes are cut short")?;
        self.known.read_costs(costs);
        self.restore(entries);
        Ok(())
    }

    /// Keeps the work so far, if that is due or `is_last`.
    pub(super) fn keep(&mut self, is_last: bool) {
        let started = self.clock.elapsed();
        let Some(mut keeper) = self.keeper.take_if(|it| is_last || started >= it.due) else {
            return;
        };
        let mut notes = notes_header(keeper.game).into_bytes();
        let name = format!("{:08x}", u32::from_le_bytes(Checksum::START.with(&notes).bytes()));
        for hero in [Player::One, Player::Two] {
            if let Some(proof) = self.known.finished(Aim::any(hero)) {
                (keeper.keep)(&format!("{name}-{}.proof", hero.number()), proof);
            }
        }
        let costs = self.known.costs();
        let words = [costs.len() as u64].into_iter().chain(costs).chain(self.large_entries());
        notes.extend(words.flat_map(u64::to_le_bytes));
        notes.extend(Checksum::START.with(&notes).bytes());
        (keeper.keep)(&format!("{name}.notes"), notes);
        // Keeping takes at most a fifth of the time.
        let now = self.clock.elapsed();
        keeper.due = now + keeper.every.max(4 * (now - started));
        self.keeper = Some(keeper);
    }
}
