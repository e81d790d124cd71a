//! When the search asks the engine's look ahead, and what it makes of the answer. The proving network
//! knows little of positions that are nearly even, and those decide how large a proof becomes.

use crate::search::exp2;

/// The nodes of the first look ahead at a position, and of the last. Each has four times as many as the
/// one before.
const FIRST_NODES: u32 = 2000;
const LAST_NODES: u32 = 32_000;

/// The advised move is followed until it costs this many times as much as another.
pub(super) const LOYALTY: f32 = 10.0;

/// The other moves are taken to cost at least this many times the floor.
pub(super) const DOUBT: f32 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Advice {
    pub(super) cell: u16,
    /// The least that a proof will cost.
    pub(super) floor: f32,
}

/// The floor, from the log-odds that the hero wins.
pub(super) fn floor(odds: f32) -> f32 {
    exp2(21.5 - 5.0 * odds.max(-3.0))
}

/// The nodes for the next look ahead, if the `work` so far and the `cost` to come are worth it.
pub(super) fn due(last_nodes: u32, work: u32, cost: f32) -> Option<u32> {
    let nodes = (4 * last_nodes).max(FIRST_NODES);
    (nodes <= LAST_NODES && 0.5 * work as f32 + 0.02 * cost > nodes as f32).then_some(nodes)
}
