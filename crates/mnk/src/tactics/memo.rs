//! Remembers the patterns of each line that a search has met, for all searches under a rule and K.

use std::sync::{LazyLock, OnceLock, atomic::AtomicU16};

use super::{
    patterns::{self, PATTERNS, Pattern},
    point::MARGIN,
};
use crate::{Player, Rule, Rules};

/// What a stone of each player would make along one line.
///
/// Its bits, from the highest, are `known | O's rank: 3 | 0 | X's rank: 3 | O's pattern: 4 | X's pattern: 4`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Line(pub(super) u16);

/// A pattern of each *rank*. Patterns of one rank make the same threats.
pub(super) const RANKS: [Pattern; 6] = {
    use Pattern::*;
    [Dead, Foul, Three, Four, OpenFour, Five]
};

impl Line {
    pub(super) const UNKNOWN: Line = Line(0);

    pub(super) fn new([one, two]: [Pattern; 2]) -> Line {
        let rank = |pattern| match pattern {
            Pattern::OpenThree => 2,
            _ => RANKS.iter().position(|&it| it == pattern).unwrap_or(0) as u16,
        };
        Line(1 << 15 | rank(two) << 12 | rank(one) << 8 | (two as u16) << 4 | one as u16)
    }

    #[inline(always)]
    pub(super) fn pattern(self, player: Player) -> Pattern {
        PATTERNS[usize::from(self.0 >> (4 * player.index()) & 15)]
    }

    #[inline(always)]
    pub(super) fn patterns(self) -> u8 {
        self.0 as u8
    }

    /// Of the bits in which two lines differ: whether their threats may differ.
    #[inline(always)]
    pub(super) fn matters(self) -> bool {
        self.0 > 0xff
    }

    /// For each player, four bits for each line's pattern.
    #[inline(always)]
    pub(super) fn pattern_codes(lines: [Line; 4]) -> [usize; 2] {
        codes(lines, 0, 0x0f0f_0f0f)
    }

    /// The same with each line's rank.
    #[inline(always)]
    pub(super) fn rank_codes(lines: [Line; 4]) -> [usize; 2] {
        codes(lines, 8, 0x0707_0707)
    }
}

#[inline(always)]
fn codes([a, b, c, d]: [Line; 4], shift: u32, mask: u32) -> [usize; 2] {
    let byte = |line: Line| (line.0 >> shift) as u8;
    let bytes = u32::from_le_bytes([byte(a), byte(b), byte(c), byte(d)]);
    let code = |halves: u32| usize::from((halves | halves >> 12) as u16);
    [code(bytes & mask), code(bytes >> 4 & mask)]
}

/// How many cells to either side a line's key holds, or 0 if the lines are *long*.
///
/// With K below 4, a lone stone makes threats. Those lines count as long too, since a long line
/// has patterns only near the stones.
pub(super) fn span(rules: Rules) -> usize {
    let reach = patterns::reach(rules);
    if rules.k() < 4 || reach > MARGIN { 0 } else { reach.max(4) }
}

/// A [`Line`] for each key. A short line is unknown until someone fills it in.
pub(super) fn of(rules: Rules) -> &'static [AtomicU16] {
    static SHORT: [[OnceLock<Vec<AtomicU16>>; MARGIN + 2]; Rule::ALL.len()] =
        [const { [const { OnceLock::new() }; MARGIN + 2] }; Rule::ALL.len()];
    static LONG: LazyLock<Vec<AtomicU16>> = LazyLock::new(|| {
        let line = |key: usize| Line::new([PATTERNS[key & 15], PATTERNS[key >> 4]]);
        (0..256).map(|key| AtomicU16::new(line(key).0)).collect()
    });
    let blank = || (0..1 << (4 * span(rules))).map(|_| AtomicU16::new(Line::UNKNOWN.0)).collect();
    match span(rules) {
        0 => &LONG,
        _ => SHORT[rules.rule() as usize][rules.k()].get_or_init(blank),
    }
}
