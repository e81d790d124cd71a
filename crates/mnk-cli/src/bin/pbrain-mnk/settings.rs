//! What `INFO` has said.

use std::time::Duration;

use mnk::{Limits, Rule};

/// What the process needs besides its tables.
const OVERHEAD_BYTES: u64 = 10 << 20;

#[derive(Default)]
pub(crate) struct Settings {
    /// In milliseconds.
    turn: Option<u64>,
    game: Option<u64>,
    left: Option<u64>,
    memory: Option<u64>,
    table: Option<u64>,
    nodes: Option<u64>,
    threads: Option<u64>,
    pub(crate) depth: Option<u64>,
    rule: u64,
    /// Whether the manager has shown itself to be Yixin's, where rule 2 is renju.
    pub(crate) is_yixin: bool,
}

impl Settings {
    /// An unknown key or a bad value is passed over, since the manager is not listening.
    pub(crate) fn set(&mut self, key: &str, value: &str) {
        let Ok(signed) = value.trim().parse::<i64>() else { return };
        let (number, positive) = (signed.max(0) as u64, (signed > 0).then_some(signed as u64));
        match key.to_ascii_lowercase().as_str() {
            "timeout_turn" => self.turn = Some(number),
            "timeout_match" => (self.game, self.left) = (positive, positive),
            "time_left" => self.left = Some(number),
            "max_memory" => self.memory = positive,
            "hash_size" => self.table = positive.map(|kilobytes| kilobytes.saturating_mul(1024)),
            "max_node" => self.nodes = positive,
            "max_depth" => self.depth = positive,
            "thread_num" => self.threads = positive,
            "rule" => self.rule = number,
            _ => {}
        }
    }

    pub(crate) fn rule(&self) -> Result<Rule, String> {
        match self.rule & !2 {
            0 if self.rule == 2 && self.is_yixin => Ok(Rule::Renju),
            0 => Ok(Rule::Free),
            1 => Ok(Rule::Exact),
            4 | 5 => Ok(Rule::Renju),
            8 => Ok(Rule::Caro),
            9 => Ok(Rule::CaroExact),
            _ => Err(format!("rule {} is not supported", self.rule)),
        }
    }

    pub(crate) fn new_game(&mut self) {
        self.left = self.game;
    }

    /// Keeps the game's clock, for a manager that does not send `time_left`.
    pub(crate) fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time.as_millis() as u64));
    }

    /// The limits for one of `parts` searches that make up a move.
    pub(crate) fn limits(&self, parts: u32) -> Limits {
        let share_of_game = self.left.map(|left| left / 15);
        let allowed = self
            .turn
            .unwrap_or(share_of_game.unwrap_or(u64::MAX).min(5000))
            .min(share_of_game.unwrap_or(u64::MAX));
        let time = Duration::from_millis(allowed - (allowed / 50).min(100)) / parts;
        let memory = self
            .memory
            .map(|bytes| bytes.saturating_sub(OVERHEAD_BYTES))
            .into_iter()
            .chain(self.table)
            .min();
        let limits = Limits::new().threads(self.threads.unwrap_or(1).min(256) as usize);
        let limits =
            limits.memory(memory.map_or(256 << 20, |bytes| bytes.clamp(1 << 20, 1 << 30) as usize));
        // To move at once is still to look a little.
        if time < Duration::from_millis(5) {
            limits.nodes(500)
        } else {
            limits.time(time).nodes(self.nodes)
        }
    }
}
