//! What the engine answers.

use std::time::Duration;

use crate::{Cell, solve::Value};

/// A move, and why. It serialises as the JSON of `mnk best`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The move. It is legal, and no foul unless every move is one.
    pub best: Cell,
    /// The play that is expected, starting with `best`.
    pub line: Vec<Cell>,
    /// The position's value, where the solver has proved it.
    pub value: Value,
    /// The number of moves left with best play, where the solver has proved it.
    pub plies: Option<usize>,
    /// Where the value is unknown, an estimate for the player to move: 200 times the log-odds of
    /// winning, or ±10,000 if the search sees a forced end.
    pub score: Option<i32>,
    /// How many moves ahead the estimate looks, not counting forced ones.
    pub depth: usize,
    /// How many positions were visited.
    pub nodes: u64,
    /// How long it took.
    pub elapsed: Duration,
}

#[cfg(feature = "serde")]
impl serde::Serialize for Choice {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;

        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("status", self.value.as_str())?;
        map.serialize_entry("winner", &self.value.winner())?;
        map.serialize_entry("best", &self.best)?;
        map.serialize_entry("line", &self.line)?;
        map.serialize_entry("plies", &self.plies)?;
        map.serialize_entry("score", &self.score)?;
        map.serialize_entry("depth", &self.depth)?;
        map.serialize_entry("nodes", &self.nodes)?;
        map.serialize_entry("seconds", &self.elapsed.as_secs_f64())?;
        map.end()
    }
}
