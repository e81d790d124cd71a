//! How many of a round's nodes each open question gets. Only speed depends on it.

use crate::{
    Player,
    solve::{aim::Aim, dfpn::Goal},
};

/// Few wins by threats take a longer round than this to find.
const LONG_ROUND: u64 = 1 << 16;

/// Where the exact search is in reach, the search for wins gains on it only in the first rounds.
const QUICK_ROUND: u64 = 1 << 10;

/// A node of the search for wins takes about as long as so many of the exact search.
const EXACT_NODES_PER_NODE: u64 = 4;

/// A win that is expected to cost more rounds than this looks far off.
const FAR_ROUNDS: f32 = 4.0;

/// The round is divided by these, for a question that is not the main hope.
const SIDE_CHANCE: u64 = 8;
const LONG_SHOT: u64 = 64;
const OUT_OF_REACH: u64 = 1024;

/// One round of work on one position.
pub(super) struct Round {
    pub(super) nodes: u64,
    pub(super) mover: Player,
    pub(super) is_roomy: bool,
    /// The rounds of a resumed run begin small again, but the side chances have had their turn.
    pub(super) is_resumed: bool,
    /// Whether the exact search takes part.
    pub(super) has_goals: bool,
}

impl Round {
    /// For a win that is expected to take `cost` nodes. The `favourite` is the player whose win by any
    /// moves looks nearest.
    pub(super) fn nodes_for_win(&self, aim: Aim, cost: f32, favourite: Option<Player>) -> u64 {
        let is_long = self.nodes > LONG_ROUND || self.is_resumed;
        let exact_is_in_reach = self.has_goals && !self.is_roomy;
        let looks_far = cost > FAR_ROUNDS * self.nodes as f32;
        let has_had_its_chance = aim.is_forcing() && is_long && favourite.is_some();
        // The exact search would find such a win too; and forcing wins that exist are mostly found early.
        let is_doubtful = (exact_is_in_reach && looks_far) || has_had_its_chance;
        if exact_is_in_reach && self.nodes > QUICK_ROUND {
            let divisor = if is_doubtful { LONG_SHOT } else { SIDE_CHANCE };
            return self.nodes / divisor / EXACT_NODES_PER_NODE;
        }
        if is_doubtful {
            return self.nodes / LONG_SHOT;
        }
        let moves_first = aim.attacker == self.mover;
        let is_favourite = favourite.is_none_or(|player| player == aim.attacker);
        // The mover's forcing wins are the quickest to find, and then the favourite's win by any moves.
        match aim.order {
            Aim::FOURS if moves_first => 2 * self.nodes,
            Aim::THREATS if moves_first => self.nodes,
            _ if is_favourite => self.nodes,
            _ if is_long => self.nodes / LONG_SHOT,
            _ => self.nodes / SIDE_CHANCE,
        }
    }

    pub(super) fn nodes_for_goal(&self, goal: Goal) -> u64 {
        let has_deadline = goal.spare_cells > 0;
        // With much room, only a deadline can bring a goal within reach.
        match self.is_roomy {
            true if has_deadline => self.nodes / SIDE_CHANCE,
            true => self.nodes / OUT_OF_REACH,
            false if goal.attacker == self.mover => self.nodes,
            false => self.nodes / 2,
        }
    }
}
