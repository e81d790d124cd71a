//! Checks a whole proof.

use std::{
    collections::{HashMap, HashSet},
    io::{self, BufRead, BufReader, Read},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::{
    columns::{self, Columns},
    field::Field,
    format::{Checksum, LONGEST_LINE, Reader, Version},
    lemmas::{Examiner, Findings, LemmaSink},
    steps::Checker,
    windows::Windows,
};
use crate::{Board, Game, Player};

/// What a valid proof shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Claim {
    /// The position that the proof is about.
    pub game: Game,
    /// The player who can force a win; `None` if neither can.
    pub winner: Option<Player>,
    /// How many steps were checked.
    pub steps: u64,
}

/// Where and why a proof fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at byte {offset}{}{}: {cause}", if moves.is_empty() { "" } else { ", after " }, moves.join(" "))]
#[non_exhaustive]
pub struct Flaw {
    /// How many bytes had been read.
    pub offset: usize,
    /// The names of the moves from the proof's position to the one where it fails. A proof that is
    /// made of parts has no such path, and its cause shows the position.
    pub moves: Vec<String>,
    /// What is wrong there.
    pub cause: String,
}

fn flaw(offset: usize, cause: impl Into<String>) -> Flaw {
    Flaw { offset, moves: Vec::new(), cause: cause.into() }
}

/// The hero's moves, for a caller who wants them besides the verdict.
pub(super) struct Moves<'a> {
    /// From a proof of version 1: by position and mover.
    pub(super) exact: &'a mut HashMap<(Board, Player), usize>,
    pub(super) lemmas: LemmaSink<'a>,
    pub(super) columns: &'a mut Columns,
}

/// Checks a proof, in time and memory proportional to its length.
///
/// ```
/// let cut = b"mnk-proof 1\n3,3,3 free .../.../... X\nX wins\n\x01\x04";
/// let flaw = mnk::verify::verify(cut).unwrap_err();
/// assert_eq!(flaw.to_string(), "at byte 46, after b2: the proof is cut short");
/// ```
pub fn verify(proof: &[u8]) -> Result<Claim, Flaw> {
    verify_stream(proof).expect("bytes in memory can be read")
}

/// Like [`verify`], from a reader. Of a proof in parts (version 2 or 4) it holds only those that it is
/// checking, with the positions that link them. The outer error is one of reading.
pub fn verify_stream(mut proof: impl Read + Send) -> io::Result<Result<Claim, Flaw>> {
    check(&mut proof, None)
}

pub(super) fn check(
    proof: &mut (dyn Read + Send),
    moves: Option<Moves<'_>>,
) -> io::Result<Result<Claim, Flaw>> {
    let (mut input, mut bytes) = (BufReader::new(proof), Vec::new());
    for _ in 0..3 {
        input.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes)?;
    }
    let mut reader = Reader::new(&bytes);
    let (header, offset) = (reader.header(), reader.offset);
    let (game, winner, steps) = match header {
        Err(cause) => return Ok(Err(flaw(offset, cause))),
        Ok((Version::Steps | Version::Columns, game, winner)) => {
            input.read_to_end(&mut bytes)?;
            let mut reader = Reader::new(&bytes);
            reader.offset = offset;
            let steps = strategies(reader, &game, winner, moves);
            (game, winner, steps)
        }
        Ok((version, game, Some(hero))) if !game.status().is_over() => {
            let parts = Parts { version, input, offset, checksum: Checksum::START.with(&bytes) };
            let steps = parts.check(&game, hero, moves.map(|moves| moves.lemmas))?;
            (game, Some(hero), steps)
        }
        Ok(_) => {
            let cause = "versions 2 and 4 prove only a win in a game that goes on";
            return Ok(Err(flaw(offset, cause)));
        }
    };
    Ok(steps.map(|steps| Claim { game, winner, steps }))
}

/// A win is one strategy. A draw is a strategy for each player that does not lose.
fn strategies(
    mut reader: Reader<'_>,
    game: &Game,
    winner: Option<Player>,
    mut moves: Option<Moves<'_>>,
) -> Result<u64, Flaw> {
    let (mut field, mut steps) = (Field::new(game), 0);
    for hero in [Player::One, Player::Two]
        .into_iter()
        .filter(|&hero| winner.is_none_or(|winner| winner == hero))
    {
        let (field, reader, must_win) = (&mut field, &mut reader, winner.is_some());
        let result;
        (result, steps) = if game.rules().has_gravity() {
            let (proved, moves) = (HashSet::new(), moves.as_mut().map(|moves| &mut *moves.columns));
            let mut checker =
                columns::Checker { field, reader, hero, must_win, proved, moves, steps };
            (checker.position(), checker.steps)
        } else {
            let (proved, moves) = (HashSet::new(), moves.as_mut().map(|moves| &mut *moves.exact));
            let mut checker = Checker { field, reader, hero, must_win, proved, moves, steps };
            (checker.position(), checker.steps)
        };
        if let Err(cause) = result {
            let path = field.game().history()[game.history().len()..].iter();
            let moves = path.map(|cell| cell.name(game.rules().rows())).collect();
            return Err(Flaw { moves, ..flaw(reader.offset, cause) });
        }
    }
    reader.finish().map_err(|cause| flaw(reader.offset, cause))?;
    Ok(steps)
}

/// What follows the header of version 2 or 4.
struct Parts<R> {
    version: Version,
    input: R,
    offset: usize,
    checksum: Checksum,
}

impl<R: Read + Send> Parts<R> {
    /// `None` if the input ends first.
    fn take(&mut self, length: u32) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        self.offset += self.input.by_ref().take(length.into()).read_to_end(&mut bytes)?;
        self.checksum = self.checksum.with(&bytes);
        Ok((bytes.len() == length as usize).then_some(bytes))
    }

    fn next(&mut self) -> io::Result<Option<Vec<u8>>> {
        let length = self.take(4)?.and_then(|bytes| bytes.try_into().ok());
        length.map_or(Ok(None), |length| self.take(u32::from_le_bytes(length)))
    }

    fn check(
        mut self,
        game: &Game,
        hero: Player,
        sink: Option<LemmaSink<'_>>,
    ) -> io::Result<Result<u64, Flaw>> {
        let has_failed = AtomicBool::new(false);
        let windows = Windows::new(game.rules());
        let takes_pairs = self.version == Version::Pairs;
        let examiner = Examiner { windows, hero, takes_pairs, sink, held: 0.into() };
        let mut last = Ok(None);
        let parts = std::iter::from_fn(|| {
            (!has_failed.load(Relaxed)).then(|| last = self.next())?;
            let part = last.as_mut().ok()?.take_if(|part| !part.is_empty())?;
            Some((self.offset - part.len(), part))
        });
        let check = |(start, part): (usize, Vec<u8>)| {
            let found = examiner.check(&part);
            has_failed.fetch_or(found.is_err(), Relaxed);
            (start, found.map_err(|(offset, cause)| flaw(start + offset, cause)))
        };
        #[cfg(feature = "threads")]
        let mut results: Vec<_> = parts.fuse().par_bridge().map(check).collect();
        #[cfg(not(feature = "threads"))]
        let mut results: Vec<_> = parts.map(check).collect();
        results.sort_by_key(|(start, _)| *start);

        let (is_whole, mut rest) = (last?.is_some(), Vec::new());
        self.input.take(5).read_to_end(&mut rest)?;
        let found: Result<Vec<_>, _> = results.into_iter().map(|(_, found)| found).collect();
        Ok(found.and_then(|found| {
            let ends = if is_whole {
                self.checksum.ends(&rest)
            } else {
                Err("the proof is cut short".to_owned())
            };
            ends.and_then(|()| join(&found, game, hero))
                .map_err(|cause| flaw(self.offset, cause))?;
            Ok(found.iter().map(|part| part.steps).sum())
        }))
    }
}

/// Whether the parts prove the claim, and all that they cite. A cited position has more stones of the
/// hero than any that rests on it with the hero to move, so nothing rests on itself.
fn join(parts: &[Findings], game: &Game, hero: Player) -> Result<(), String> {
    let won: HashSet<_> =
        parts.iter().flat_map(|part| &part.won).map(|(it, mover)| (it, *mover)).collect();
    let cited = parts.iter().flat_map(|part| &part.cited).map(|board| (board, hero));
    match cited.chain([(game.board(), game.to_move())]).find(|position| !won.contains(position)) {
        Some((board, mover)) => {
            Err(format!("no part proves {} with {mover} to move", board.on_one_line()))
        }
        None => Ok(()),
    }
}
