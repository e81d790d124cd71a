//! How well the engine plays.

use std::{fmt, str::FromStr};

use super::glance::Glance;
use crate::{Error, ErrorCode, Rules, lookahead::deepen::ANY_DEPTH};

// `mnk-tune levels` measures the steps that these tables make.
const DEPTHS: [usize; 10] = [1, 1, 1, 1, 1, 2, 3, 4, 7, ANY_DEPTH];
const GLANCES: [u32; 10] = [100, 100, 88, 68, 42, 24, 10, 1, 0, 0];
const GRAVITY_DEPTHS: [usize; 10] = [1, 1, 1, 1, 2, 4, 6, ANY_DEPTH, ANY_DEPTH, ANY_DEPTH];
const GRAVITY_GLANCES: [u32; 10] = [100, 100, 100, 100, 90, 45, 18, 0, 0, 0];
const FOCUS: [f64; 10] = [1., 2., 3., 3., 3., 3., 3., 3., 3., 3.];
const GRAVITY_FOCUS: [f64; 10] = [0.3, 1., 1.9, 1.3, 2.5, 3., 3., 3., 3., 3.];

const FIRST_WARY: u8 = 4;

/// From 1, which a child can beat, to 10, which is full strength and the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Level 10. It uses the solver and Connect Four's book, and never errs on purpose.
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
    pub(super) fn depth(self, rules: Rules) -> usize {
        self.row_of(if rules.has_gravity() { GRAVITY_DEPTHS } else { DEPTHS })
    }

    /// Of a hundred moves, how many it makes at a glance.
    pub(super) fn glances(self, rules: Rules) -> u32 {
        self.row_of(if rules.has_gravity() { GRAVITY_GLANCES } else { GLANCES })
    }

    pub(super) fn glance(self, rules: Rules) -> Glance {
        let focus = self.row_of(if rules.has_gravity() { GRAVITY_FOCUS } else { FOCUS });
        Glance { focus, is_wary: self.0 >= FIRST_WARY }
    }

    /// Under gravity level 8 has no limit on depth, so level 9 has the solver too, without the book.
    pub(super) fn uses_solver(self, rules: Rules) -> bool {
        self == Level::FULL || (rules.has_gravity() && self.0 == 9)
    }

    fn row_of<T: Copy>(self, table: [T; 10]) -> T {
        table[usize::from(self.0) - 1]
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
