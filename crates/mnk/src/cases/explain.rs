//! What a referee has overlooked, in a sentence.

use crate::{Cell, Game, Player, rules::DIRECTIONS};

/// Why the game stands as it does, for someone who has named this winner, or none.
pub(super) fn explain(game: &Game, named: Option<Player>, shows_order: bool) -> String {
    let k = game.rules().k();
    match (game.winner(), named) {
        (Some(winner), _) => win(game, winner, shows_order),
        (None, Some(player)) => match look_alike(game, player) {
            Some(reason) => format!("{player} does not have {k} in a row: {reason}"),
            None => format!("{player} does not have {k} in a row"),
        },
        (None, None) if game.status().is_over() => {
            format!("The board is full, and nobody has {k} in a row")
        }
        (None, None) => format!("Nobody has {k} in a row, and a cell is still empty"),
    }
}

fn win(game: &Game, winner: Player, shows_order: bool) -> String {
    let (rules, line) = (game.rules(), game.winning_line());
    let (first, end, last) =
        (line[0], line[line.len() - 1], game.history()[game.history().len() - 1]);
    let direction = match (end.row() > first.row(), end.col().cmp(&first.col())) {
        (false, _) => "along a row",
        (true, std::cmp::Ordering::Equal) => "down a column",
        (true, std::cmp::Ordering::Greater) => "on a diagonal down to the right",
        (true, std::cmp::Ordering::Less) => "on a diagonal down to the left",
    };
    let lines = DIRECTIONS.into_iter().filter(|&(down, right)| {
        let holds = |n: &i32| {
            game.board().at(last.signed().0 + n * down, last.signed().1 + n * right)
                == winner.number()
        };
        (1..).take_while(holds).count() + (1..).map(|n| -n).take_while(holds).count() + 1
            >= rules.k()
    });
    let remarks = [
        (line.len() > rules.k(), "a run longer than K wins too"),
        (shows_order && last != first && last != end, "the last move is in the middle of the line"),
        (lines.count() > 1 && rules.k() > 1, "two lines are complete at once"),
        (game.history().len() == rules.area(), "a line wins even when the board is full"),
        (rules.rows() != rules.cols(), "the board is not square"),
    ];
    let remarks: String =
        remarks.iter().filter(|it| it.0).map(|it| format!("; {}", it.1)).collect();
    format!(
        "{winner} has {} in a row {direction}, from {} to {}{remarks}",
        line.len(),
        pair(first),
        pair(end)
    )
}

fn pair(cell: Cell) -> String {
    format!("[{}, {}]", cell.row(), cell.col())
}

/// What a player's stones do that could be taken for a line.
fn look_alike(game: &Game, player: Player) -> Option<&'static str> {
    let (board, rules) = (game.board(), game.rules());
    let (rows, cols, k) = (rules.rows() as i32, rules.cols() as i32, rules.k() as i32);
    // The most stones among `length` cells, from any stone in any direction, where a point lies at `place`.
    let most = |length: i32, place: &dyn Fn(i32, i32) -> (i32, i32)| {
        let stones = board.iter().filter(|it| it.1 == Some(player)).map(|it| it.0.signed());
        let counts = stones.flat_map(|(row, col)| {
            DIRECTIONS.map(|(down, right)| {
                let mut points: Vec<_> =
                    (0..length).map(|n| place(row + n * down, col + n * right)).collect();
                points.sort_unstable();
                points.dedup();
                points
                    .into_iter()
                    .filter(|&(row, col)| board.at(row, col) == player.number())
                    .count()
            })
        });
        counts.max().unwrap_or(0) as i32
    };
    let plain = |row, col| (row, col);
    let flat = |row: i32, col: i32| (row + col.div_euclid(cols), col.rem_euclid(cols));
    let torus = |row: i32, col: i32| (row.rem_euclid(rows), col.rem_euclid(cols));
    let has_gap = most(rows.max(cols), &plain) >= k;
    let wraps = most(k, &flat) == k || most(k, &torus) == k;
    match (has_gap, wraps) {
        (true, true) => {
            Some("stones with a gap between them make no line, and none wraps round the edge")
        }
        (true, false) => Some("stones with a gap between them make no line"),
        (false, true) => Some("a line does not wrap round the edge of the board"),
        (false, false) => {
            (k > 1 && most(k - 1, &plain) == k - 1).then_some("the longest run is one short")
        }
    }
}
