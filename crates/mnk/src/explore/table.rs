//! An exploration as text: the board with the usual moves, and a row for each.

use std::fmt;

use super::exploration::{Exploration, Results};
use crate::draw::Text;

/// So many moves get a row, and a digit on the board.
const MOST_ROWS: usize = 9;

const BAR_WIDTH: f64 = 24.0;

/// The shades of a bar: wins of X or of the named player, draws, and the other wins.
const SHADES: [&str; 3] = ["█", "▒", "░"];

impl fmt::Display for Exploration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(false))
    }
}

impl Exploration {
    /// What it prints as, with ANSI colours in the board if they are wanted.
    #[doc(hidden)]
    pub fn text(&self, color: bool) -> String {
        let labels = self.moves.iter().take(MOST_ROWS).zip('1'..);
        let labels = labels.filter_map(|(it, digit)| Some((it.turn.cell()?, digit)));
        let board = Text::new(&self.game).color(color).labels(labels);
        let reached = match self.results.games {
            0 => return format!("{board}\n\nNo game reaches this position."),
            1 => "1 game reaches".to_owned(),
            count => format!("{count} games reach"),
        };
        let mover = self.game.to_move();
        let [first, second] =
            if self.results.won.is_some() { ["won", "lost"] } else { ["X won", "O won"] };
        let [dark, grey, light] = SHADES;
        let mut lines = vec![
            format!("{board}\n\n{reached} this position, with {mover} to move.\n"),
            format!(
                "   move    games  share  {first:>5}  drawn  {second:>5}  \
                 {dark} {first}  {grey} drawn  {light} {second}"
            ),
        ];
        for (rank, entry) in (1..=MOST_ROWS).zip(&self.moves) {
            let name = entry.turn.name(self.game.rules().rows());
            lines.push(self.row(&format!("{rank}  {name}"), entry.results));
        }
        lines.push(self.row("   all", self.results));
        lines.extend(self.remarks());
        lines.join("\n")
    }

    fn row(&self, head: &str, results: Results) -> String {
        let share = results.games as f64 / self.results.games as f64;
        let start = format!("{head:<8} {:>7}  {:>4.0}%", results.games, 100.0 * share);
        let counts = [
            results.won.unwrap_or(results.wins[0]),
            results.draws,
            results.lost.unwrap_or(results.wins[1]),
        ];
        let known: u64 = counts.iter().sum();
        if known == 0 {
            return start;
        }
        let shares = counts.map(|count| count as f64 / known as f64);
        let percents = shares.map(|share| format!("  {:>4.0}%", 100.0 * share)).concat();
        format!("{start}{percents}  {}", bar(shares))
    }

    /// What the rows leave out.
    fn remarks(&self) -> impl Iterator<Item = String> {
        let Results { games, wins, draws, .. } = self.results;
        let rare = self.moves.get(MOST_ROWS..).unwrap_or_default();
        let went_on: u64 = self.moves.iter().map(|it| it.results.games).sum();
        let counts = [
            (rare.iter().map(|it| it.results.games).sum(), "Games with a rarer move"),
            (games - went_on, "Games with no move from here"),
            (games - wins[0] - wins[1] - draws, "Games with no known result"),
        ];
        counts.into_iter().filter(|it| it.0 > 0).map(|(count, what)| format!("{what}: {count}."))
    }
}

fn bar(shares: [f64; 3]) -> String {
    let (mut bar, mut reached, mut drawn) = (String::new(), 0.0, 0);
    for (share, shade) in shares.into_iter().zip(SHADES) {
        reached += share;
        let end = (reached * BAR_WIDTH).round() as usize;
        bar += &shade.repeat(end - drawn);
        drawn = end;
    }
    bar
}
