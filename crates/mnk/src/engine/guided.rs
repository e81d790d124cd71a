//! Moves from a proof.

use super::perfect;
use crate::{
    Cell, Game,
    proof::Guide,
    search::Clock,
    solve::{By, Options, Value},
};

/// The line that a proof gives for a position, and the value that it shows there. A proof leaves its
/// last fours to be found.
pub(super) fn follow(guide: &Guide, game: &Game, clock: &Clock<'_>) -> Option<(Vec<Cell>, Value)> {
    if let Some(solution) = perfect::settle(game, Options::new().by(By::Fours), 0.2, clock) {
        return Some((solution.line, solution.value));
    }
    // Against a mistake, a move that holds a draw may do more.
    Some((vec![guide.best(game)?], guide.claim().winner.map_or(Value::Unknown, Value::Win)))
}
