//! What a caller asks of a solve.

use super::wins::Aim;
use crate::{Limits, Player};

/// What a solve should find besides the value and a best move, and within which limits.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) limits: Limits,
    pub(super) all: bool,
    pub(super) shortest: bool,
    pub(super) proof: bool,
    pub(super) by: Option<By>,
    pub(super) within: Option<usize>,
}

/// The kinds of forcing move that a win can be limited to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum By {
    /// Each move threatens to win at once. Gomoku players call such a win a VCF.
    Fours,
    /// Each move threatens to win at once or by fours, as a three does: a VCT.
    Threats,
}

impl Options {
    /// Only the value and a best move, within the default limits.
    pub fn new() -> Options {
        Options::default()
    }

    /// The limits for the whole solve.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Options {
        Options { limits, ..self }
    }

    /// Values every legal move.
    #[must_use]
    pub fn all(self, all: bool) -> Options {
        Options { all, ..self }
    }

    /// Finds the length of best play, and makes the best move and the line follow it. This can
    /// take far longer than the value.
    #[must_use]
    pub fn shortest(self, shortest: bool) -> Options {
        Options { shortest, ..self }
    }

    /// Writes a proof of the value. Half of the memory limit is set aside for it.
    #[must_use]
    pub fn proof(self, proof: bool) -> Options {
        Options { proof, ..self }
    }

    /// Looks only for a win of the player to move, by moves of this kind. Without one the value is
    /// unknown, and [`Solution::found`](super::Solution::found) is false.
    #[must_use]
    pub fn by(self, by: impl Into<Option<By>>) -> Options {
        Options { by: by.into(), ..self }
    }

    /// Looks only for a win of the player to move, in at most so many moves of both players. It is
    /// reported as with [`Options::by`].
    #[must_use]
    pub fn within(self, plies: impl Into<Option<usize>>) -> Options {
        Options { within: plies.into(), ..self }
    }

    /// The only win that is wanted, if the value is not.
    pub(super) fn aim(&self, hero: Player) -> Option<Aim> {
        let order = match self.by {
            Some(By::Fours) => Aim::FOURS,
            Some(By::Threats) => Aim::THREATS,
            None => Aim::ANY_ORDER,
        };
        let plies = self.within.and_then(|plies| plies.try_into().ok()).unwrap_or(Aim::ANY_LENGTH);
        (self.by.is_some() || self.within.is_some()).then_some(Aim { hero, order, plies })
    }
}
