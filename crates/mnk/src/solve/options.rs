//! What a caller asks of a solve.

use crate::Limits;

/// What a solve should find besides the value and a best move, and within which limits.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) limits: Limits,
    pub(super) all: bool,
    pub(super) shortest: bool,
    pub(super) proof: bool,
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
}
