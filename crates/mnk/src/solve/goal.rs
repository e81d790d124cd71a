//! What one search asks, which shortcuts it may take, and how it counts its progress.

use crate::{Player, Rule};

/// A question with a yes or no answer: can `attacker` force a win?
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Goal {
    pub(super) attacker: Player,
    /// The win must come with at least this many cells still empty.
    pub(super) spare_cells: usize,
}

impl Goal {
    /// Tells this goal's entries in the table from those of others.
    pub(super) fn tag(self) -> u16 {
        (self.spare_cells << 1 | self.attacker.index()) as u16
    }
}

/// The shortcuts of the search. `docs/proofs.md` says why each is sound where it is on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcuts {
    pub(super) symmetry: bool,
    /// The search for wins, beside the exact one.
    pub(super) hunts: bool,
    /// Wins by fours, and the zones of cells that can stop them.
    pub(super) fours: bool,
    pub(super) potential: bool,
    pub(super) pairing: bool,
    pub(super) domination: bool,
    pub(super) stealing: bool,
}

impl Shortcuts {
    /// Two shortcuts assume that a stone never hurts its owner, which holds only under the free
    /// rule. The two bounds need a defender who may play any cell; see [`super::fouls`].
    pub(super) fn sound_for(rule: Rule) -> Shortcuts {
        let stones_never_hurt = rule == Rule::Free;
        Shortcuts {
            symmetry: true,
            hunts: true,
            fours: true,
            potential: true,
            pairing: true,
            domination: stones_never_hurt,
            stealing: stones_never_hurt,
        }
    }
}

/// Estimates of the work left to show that the player to move succeeds, or fails. Success is a win
/// for the attacker, and anything else for the defender. Zero means that it has been shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Numbers {
    pub(super) succeed: f32,
    pub(super) fail: f32,
}

impl Numbers {
    pub(super) const SUCCESS: Numbers = Numbers { succeed: 0.0, fail: f32::INFINITY };
    pub(super) const FAILURE: Numbers = Numbers { succeed: f32::INFINITY, fail: 0.0 };
    /// As limits, these let a search run until it has the answer.
    pub(super) const UNLIMITED: Numbers = Numbers { succeed: f32::INFINITY, fail: f32::INFINITY };

    #[inline]
    pub(super) fn is_solved(self) -> bool {
        self.succeed == 0.0 || self.fail == 0.0
    }

    #[inline]
    pub(super) fn to_bits(self) -> u64 {
        u64::from(self.succeed.to_bits()) << 32 | u64::from(self.fail.to_bits())
    }

    #[inline]
    pub(super) fn from_bits(bits: u64) -> Numbers {
        Numbers { succeed: f32::from_bits((bits >> 32) as u32), fail: f32::from_bits(bits as u32) }
    }
}
