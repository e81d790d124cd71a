//! What a stone on an empty cell would make along its four lines together.

use std::sync::LazyLock;

use super::{
    memo::RANKS,
    patterns::{PATTERNS, Pattern},
};

/// What a stone would make along all four lines, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Threat {
    Forbidden,
    /// Two threes where that is forbidden, if both are real. The referee must be asked.
    Doubtful,
    None,
    Three,
    DoubleThree,
    Four,
    /// A four with something on another line to build on.
    FourAndMore,
    FourThree,
    /// An open four, or two fours.
    WinningFour,
    Five,
}

pub(crate) const THREAT_KINDS: usize = Threat::Five as usize + 1;

impl Threat {
    /// Counts of threats share one number, with 16 bits for each. The weak ones are not counted.
    #[inline(always)]
    pub(super) fn unit(self) -> u128 {
        const UNITS: [u128; THREAT_KINDS] =
            [0, 1, 0, 0, 1 << 16, 1 << 32, 0, 1 << 48, 1 << 64, 1 << 80];
        UNITS[self as usize]
    }

    #[inline(always)]
    pub(super) fn may_be_four(self) -> bool {
        (self >= Threat::Four) | (self == Threat::Doubtful)
    }
}

fn threat(patterns: [Pattern; 4], has_fouls: bool) -> Threat {
    let from = |least: Pattern| patterns.iter().filter(|&&pattern| pattern >= least).count();
    let (fours, threes) = (from(Pattern::Four), from(Pattern::Three) - from(Pattern::Four));
    match (fours, threes) {
        _ if from(Pattern::Five) > 0 => Threat::Five,
        _ if has_fouls && (fours > 1 || patterns.contains(&Pattern::Foul)) => Threat::Forbidden,
        (_, 2..) if has_fouls => Threat::Doubtful,
        _ if fours > 1 || from(Pattern::OpenFour) > 0 => Threat::WinningFour,
        (1, 1..) => Threat::FourThree,
        (1, _) => Threat::Four,
        (_, 2..) => Threat::DoubleThree,
        (_, 1) => Threat::Three,
        _ => Threat::None,
    }
}

/// The threat for each code, which has four bits for each line's [rank](RANKS).
pub(super) type ThreatTable = [Threat; 1 << 15];

/// For a player who has no fouls, and for one who has.
pub(super) static THREATS: LazyLock<Vec<ThreatTable>> = LazyLock::new(|| {
    let mut tables = vec![[Threat::None; 1 << 15]; 2];
    for number in 0..RANKS.len().pow(4) {
        let ranks = [0, 1, 2, 3].map(|place| number / RANKS.len().pow(place) % RANKS.len());
        let code = ranks.iter().fold(0, |code, rank| code << 4 | rank);
        tables[0][code] = threat(ranks.map(|rank| RANKS[rank]), false);
        tables[1][code] = threat(ranks.map(|rank| RANKS[rank]), true);
    }
    tables
});

/// A shape is a cell's four patterns in any order. Shape 0 is four dead lines.
pub(crate) struct Shapes {
    /// Each shape's patterns, strongest first.
    pub(crate) patterns: Vec<[Pattern; 4]>,
    /// The shape of each code, which has four bits for each direction's pattern.
    pub(super) of_code: Box<[u16; 1 << 16]>,
}

/// Above the number of shapes, and a power of two so that a mask proves an index safe.
pub(crate) const SHAPE_SLOTS: usize = 4096;

pub(crate) static SHAPES: LazyLock<Shapes> = LazyLock::new(|| {
    let mut shapes = Shapes { patterns: Vec::new(), of_code: Box::new([0; 1 << 16]) };
    for code in 0..=u16::MAX {
        let mut digits = [12, 8, 4, 0].map(|shift| usize::from(code >> shift & 15));
        digits.sort_unstable();
        // The rising order is the lowest code of its shape, so it is met first.
        let lowest = digits.iter().fold(0, |code, digit| code << 4 | digit);
        if lowest == usize::from(code) {
            shapes.of_code[lowest] = shapes.patterns.len() as u16;
            shapes.patterns.push([3, 2, 1, 0].map(|place| PATTERNS[digits[place]]));
        }
        shapes.of_code[usize::from(code)] = shapes.of_code[lowest];
    }
    shapes
});
