//! The table of the players that follows the reviews of many games.

use std::collections::BTreeMap;

use mnk::{
    Player, Status,
    record::Record,
    review::{Mistake, Review},
};

use crate::output::inert;

const COLUMNS: [&str; 6] = ["games", "won", "drawn", "lost", "missed wins", "losing moves"];

#[derive(Default)]
pub(super) struct Players(BTreeMap<String, [usize; 6]>);

impl Players {
    /// A game that stops early has the result that its record states.
    pub(super) fn add(&mut self, record: &Record, review: &Review) {
        let result =
            Some(review.game().status()).filter(|it| it.is_over()).or(record.stated_result());
        for (player, side) in [(Player::One, "black"), (Player::Two, "white")] {
            let own = || review.moves.iter().filter(|it| it.player == player);
            let counts = [
                1,
                usize::from(result == Some(Status::Win(player))),
                usize::from(result == Some(Status::Draw)),
                usize::from(result == Some(Status::Win(player.opponent()))),
                own().filter(|it| it.misses_win()).count(),
                own().filter(|it| it.mistake == Some(Mistake::Loses)).count(),
            ];
            let name = record.tag(side).map_or(format!("({player})"), |name| inert(name).into());
            self.0.entry(name).or_default().iter_mut().zip(counts).for_each(|(sum, it)| *sum += it);
        }
    }

    /// Empty if nothing was counted. The names come last, where their width does not matter.
    pub(super) fn table(&self) -> String {
        let row = |(name, counts): (&String, &[usize; 6])| {
            let fields =
                COLUMNS.iter().zip(counts).map(|(it, count)| format!("{count:>0$}  ", it.len()));
            fields.collect::<String>() + name + "\n"
        };
        let rows: String = self.0.iter().map(row).collect();
        if rows.is_empty() { rows } else { format!("\n{}  player\n{rows}", COLUMNS.join("  ")) }
    }
}
