//! The numbers that turn the network's guesses into costs. Only speed depends on them.

use crate::solve::aim::Aim;

/// A *log cost* is the logarithm to base 2 of a cost, so a term that is added to one is in doublings.
pub(super) struct CostModel {
    /// How much of the network's value counts towards the log cost of a position.
    pub(super) trust: f32,

    /// Added to the position's log cost for each move of the attacker.
    pub(super) attack: f32,
    /// Added besides for a double threat, for a four, and for a move that is not even a three.
    pub(super) fork: f32,
    pub(super) four: f32,
    pub(super) quiet: f32,
    /// Added for each doubling of the policy's odds against the move.
    pub(super) surprise: f32,
    /// Added for the move of the most similar lemma, and of any other with the same attacking stones.
    pub(super) nearest_hint: f32,
    pub(super) other_hint: f32,

    /// How far a move's log cost follows the network's value after it, where that is looked at.
    pub(super) foresight: f32,

    /// Added to the position's log cost for all replies together, before the pass is answered and after.
    pub(super) replies_before_pass: f32,
    pub(super) replies_after_pass: f32,
    /// A reply shares in that cost by this power of its probability.
    pub(super) sharpness: f32,
    /// The least that a reply costs.
    pub(super) least_reply: f32,
    /// The share of its cost that counts while a reply waits among the delays.
    pub(super) delay: f32,
    /// The replies cost at least this many times as much as the pass.
    pub(super) replies_per_pass: f32,

    /// A move is followed until it costs this many times as much as the next.
    pub(super) patience: f32,
    /// What has taken long is likely to go on so. In the choice of a move, and in that of a reply, each node that
    /// it has taken counts so much.
    pub(super) work_of_move: f32,
    pub(super) work_of_reply: f32,
    /// A move's handicap doubles so often with each doubling of the policy's odds against it. Where moves are
    /// compared it multiplies the move's work, and this share of its cost.
    pub(super) handicap: f32,
    pub(super) handicapped_cost: f32,
    /// The cost of each node that went into the attacker's other moves.
    pub(super) waste: f32,
}

/// Chosen by trials on random openings of two and four stones.
const ANY_MOVES: CostModel = CostModel {
    trust: 1.0,
    attack: -0.5,
    fork: -0.5,
    four: 0.0,
    quiet: -0.3,
    surprise: 0.38,
    nearest_hint: -3.0,
    other_hint: -0.5,
    foresight: 0.5,
    replies_before_pass: 0.0,
    replies_after_pass: 0.0,
    sharpness: 0.43,
    least_reply: 1.0,
    delay: 0.3,
    replies_per_pass: 6.0,
    patience: 1.27,
    work_of_move: 0.5,
    work_of_reply: 0.2,
    handicap: 0.25,
    handicapped_cost: 0.0,
    waste: 0.6,
};

/// Tuned on renju puzzles, most of them made from the engine's games. A threat is quickly settled either way,
/// so the work that it has taken counts for more than any guess.
const FORCING: CostModel = CostModel {
    trust: 0.2,
    attack: -5.7,
    fork: -0.5,
    four: 0.6,
    quiet: 1.1,
    surprise: 0.08,
    nearest_hint: -2.5,
    other_hint: -0.5,
    foresight: 0.0,
    replies_before_pass: 3.2,
    replies_after_pass: -11.0,
    sharpness: 1.3,
    least_reply: 0.35,
    delay: 0.3,
    replies_per_pass: 8.0,
    patience: 1.3,
    work_of_move: 1.0,
    work_of_reply: 0.0,
    handicap: 0.2,
    handicapped_cost: 1.0,
    waste: 1.5,
};

impl CostModel {
    pub(super) fn of(aim: Aim) -> &'static CostModel {
        if aim.is_forcing() { &FORCING } else { &ANY_MOVES }
    }
}
