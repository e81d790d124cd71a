//! What `INFO` has said.

use std::time::Duration;

use mnk::{Limits, Rule};

/// What the process needs besides its tables.
const OVERHEAD_BYTES: u64 = 10 << 20;

/// The time for a move, in milliseconds, where the manager has set no limit at all.
const USUAL_TURN: u64 = 5000;

/// The `time_left` of a game without a clock.
const ENDLESS: u64 = i32::MAX as u64;

#[derive(Clone, Default)]
pub(crate) struct Settings {
    /// In milliseconds.
    turn: Option<u64>,
    game: Option<u64>,
    /// The time left, as the manager has told it since the last move, and as counted here.
    told: Option<u64>,
    counted: Option<u64>,
    memory: Option<u64>,
    table: Option<u64>,
    nodes: Option<u64>,
    threads: Option<u64>,
    depth: Option<u64>,
    rule: u64,
    pub(crate) shows_detail: bool,
    /// Whether the manager has shown itself to be Yixin's, where rule 2 is renju.
    pub(crate) is_yixin: bool,
}

impl Settings {
    /// An unknown key or a bad value is passed over, since the manager is not listening.
    pub(crate) fn set(&mut self, info: &str) {
        let Some((key, value)) = info.trim().split_once(char::is_whitespace) else { return };
        let Ok(signed) = value.trim().parse::<i64>() else { return };
        let (number, positive) = (signed.max(0) as u64, (signed > 0).then_some(signed as u64));
        match key.to_ascii_lowercase().as_str() {
            "timeout_turn" => self.turn = Some(number),
            "timeout_match" => (self.game, self.counted) = (positive, positive),
            "time_left" => self.told = Some(number),
            "max_memory" => self.memory = positive,
            "hash_size" => self.table = positive.map(|kilobytes| kilobytes.saturating_mul(1024)),
            "max_node" => self.nodes = positive,
            "max_depth" => self.depth = positive,
            "thread_num" => self.threads = positive,
            "show_detail" => self.shows_detail = number > 0,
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
        self.counted = self.game;
    }

    fn left(&self) -> Option<u64> {
        self.told.or(self.counted).filter(|&left| left < ENDLESS)
    }

    /// Keeps the game's clock, for a manager that does not send `time_left` for each move.
    pub(crate) fn spend(&mut self, time: Duration) {
        self.counted = self.left().map(|left| left.saturating_sub(time.as_millis() as u64));
        self.told = None;
    }

    /// The time for a move, less a margin for answering.
    pub(crate) fn time(&self) -> Duration {
        let usual = if self.nodes.or(self.depth).is_some() { ENDLESS } else { USUAL_TURN };
        let given = self.turn.into_iter().chain(self.left().map(|left| left / 15)).min();
        let allowed = given.unwrap_or(usual).min(ENDLESS);
        Duration::from_millis(allowed - (allowed / 50).min(100))
    }

    pub(crate) fn limits(&self, time: Duration) -> Limits {
        let memory = self
            .memory
            .map(|bytes| bytes.saturating_sub(OVERHEAD_BYTES))
            .into_iter()
            .chain(self.table)
            .min();
        let limits = Limits::new()
            .threads(self.threads.unwrap_or(1).min(256) as usize)
            .depth(self.depth.map(|depth| depth as usize));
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds for a move after some lines of `INFO`, starts, and moves of three seconds.
    fn time(script: &str) -> u128 {
        let mut settings = Settings::default();
        for line in script.split('|') {
            match line {
                "start" => settings.new_game(),
                "move" => settings.spend(Duration::from_secs(3)),
                info => settings.set(info),
            }
        }
        settings.time().as_millis()
    }

    #[test]
    fn the_time_left_holds_whenever_it_was_told() {
        assert_eq!(time("timeout_match 60000|time_left 1500|start"), 98);
        assert_eq!(time("time_left 1500|timeout_match 60000"), 98);
        assert_eq!(time("timeout_match 60000|time_left 4500|move"), 98);
        assert_eq!(time("timeout_match 60000|time_left 4500|move|start"), 3920);
    }

    #[test]
    fn the_usual_time_gives_way_to_any_limit() {
        assert_eq!(time("timeout_match 0|time_left 2147483647|move"), 4900);
        assert_eq!(time("timeout_match 900000"), 59_900);
        assert_eq!(time("timeout_match 900000|timeout_turn 1000"), 980);
        assert!(time("max_node 1000000000").min(time("max_depth 30")) > 86_400_000);
    }
}
