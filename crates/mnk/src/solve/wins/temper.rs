//! The numbers that turn the network's guesses into costs. Only speed depends on them.

use super::aim::Aim;

/// Costs are in nodes, and terms that are added to their logarithm are in doublings.
pub(super) struct Temper {
    /// How much of the network's value counts.
    pub(super) trust: f32,
    /// Added for each move of the hero; and for a fork, a four and a quiet move besides.
    pub(super) attack: f32,
    pub(super) force: [f32; 3],
    /// What each doubling of the odds against a move adds.
    pub(super) surprise: f32,
    /// Added for the move of the most similar lemma, and of any with the same stones of the hero.
    pub(super) hints: [f32; 2],
    /// Added for all replies together, before a pass has been answered and after.
    pub(super) quiet: f32,
    pub(super) defence: f32,
    /// The power of a reply's odds by which it shares in that cost, and the least that it costs.
    pub(super) sharpness: f32,
    pub(super) reply: f32,
    /// The replies cost at least this many times as much as the pass.
    pub(super) pass: f32,
    /// A move is followed until it costs this many times as much as the next.
    pub(super) patience: f32,
    /// The cost of each node that went into the hero's other moves.
    pub(super) waste: f32,
}

/// Set by hand, on random openings.
const ANY_MOVES: Temper = Temper {
    trust: 1.0,
    attack: -0.5,
    force: [-0.5, 0.0, 0.5],
    surprise: 0.5,
    hints: [-1.0, -0.5],
    quiet: 0.0,
    defence: 0.0,
    sharpness: 0.5,
    reply: 1.0,
    pass: 8.0,
    patience: 1.3,
    waste: 0.7,
};

/// Tuned on renju puzzles. A threat is quickly settled either way, so the work that it has taken counts
/// for more than any guess.
const THREATS: Temper = Temper {
    trust: 0.2,
    attack: -5.7,
    force: [-0.5, 0.6, 1.1],
    surprise: 0.08,
    hints: [-2.5, -0.5],
    quiet: 3.2,
    defence: -11.0,
    sharpness: 1.3,
    reply: 0.35,
    pass: 8.0,
    patience: 1.05,
    waste: 4.0,
};

impl Temper {
    pub(super) fn of(aim: Aim) -> &'static Temper {
        if aim.order <= Aim::THREATS { &THREATS } else { &ANY_MOVES }
    }
}
