//! How well the engine plays.

use std::{fmt, str::FromStr};

use crate::{Error, ErrorCode};

/// From 1, which a child can beat, to 10, which is full strength and the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Level 10. It is the only one that uses the solver and never errs on purpose.
    pub const FULL: Level = Level(10);

    /// The level with this number.
    pub fn new(number: u8) -> Result<Level, Error> {
        (1..=Level::FULL.0)
            .contains(&number)
            .then_some(Level(number))
            .ok_or_else(Level::out_of_range)
    }

    /// From 1 to 10.
    pub const fn number(self) -> u8 {
        self.0
    }

    fn out_of_range() -> Error {
        Error::new(ErrorCode::Syntax, "a level is a number from 1 to 10")
    }

    /// How far ahead it looks.
    pub(super) fn depth(self) -> usize {
        [1, 1, 1, 1, 2, 3, 5, 8, 12, 100][usize::from(self.0) - 1]
    }

    /// Of a hundred moves, how many it plays on a whim.
    pub(super) fn whims(self) -> u32 {
        [80, 55, 35, 20, 12, 6, 2, 0, 0, 0][usize::from(self.0) - 1]
    }
}

impl Default for Level {
    fn default() -> Level {
        Level::FULL
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Level, Error> {
        Level::new(text.trim().parse().map_err(|_| Level::out_of_range())?)
    }
}
