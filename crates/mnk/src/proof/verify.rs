//! Checks a whole proof.

use std::collections::HashSet;

use super::{checker::Checker, format::Reader, windows::Field};
use crate::{Game, Player};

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
    /// The names of the moves from the proof's position to the one where it fails.
    pub moves: Vec<String>,
    /// What is wrong there.
    pub cause: String,
}

/// Checks a proof, in time and memory proportional to its length.
///
/// ```
/// let cut = b"mnk-proof 1\n3,3,3 free .../.../... X\nX wins\n\x01\x04";
/// let flaw = mnk::verify::verify(cut).unwrap_err();
/// assert_eq!(flaw.to_string(), "at byte 46, after b2: the proof is cut short");
/// ```
pub fn verify(proof: &[u8]) -> Result<Claim, Flaw> {
    let mut reader = Reader::new(proof);
    let flaw = |reader: &Reader<'_>, moves, cause| Flaw { offset: reader.offset, moves, cause };
    let (game, winner) = reader.header().map_err(|cause| flaw(&reader, Vec::new(), cause))?;
    let (mut field, mut steps) = (Field::new(&game), 0);
    // A win is one strategy. A draw is a strategy for each player that does not lose.
    for hero in [Player::One, Player::Two]
        .into_iter()
        .filter(|&hero| winner.is_none_or(|winner| winner == hero))
    {
        let mut checker = Checker {
            field: &mut field,
            reader: &mut reader,
            hero,
            must_win: winner.is_some(),
            proved: HashSet::new(),
            steps,
        };
        let result = checker.position();
        steps = checker.steps;
        if let Err(cause) = result {
            let moves = field.game().history()[game.history().len()..]
                .iter()
                .map(|cell| cell.name(game.rules().rows()));
            return Err(flaw(&reader, moves.collect(), cause));
        }
    }
    reader.finish().map_err(|cause| flaw(&reader, Vec::new(), cause))?;
    Ok(Claim { game, winner, steps })
}
