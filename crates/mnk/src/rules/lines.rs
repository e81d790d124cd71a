//! What a board says by itself, without the moves that led to it.

use super::{Board, Cell, DIRECTIONS, Error, ErrorCode, Foul, Player, Rules, Status, board::EDGE};

/// A maximal unbroken line of one player's stones.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) player: Player,
    first: (i32, i32),
    step: (i32, i32),
    length: usize,
}

impl Run {
    /// The run of `cell` and the given numbers of stones before and after it.
    pub(super) fn around(cell: Cell, player: Player, step: (i32, i32), arm: (usize, usize)) -> Run {
        let ((row, col), before) = (cell.signed(), arm.0 as i32);
        let first = (row - before * step.0, col - before * step.1);
        Run { player, first, step, length: arm.0 + arm.1 + 1 }
    }

    /// The four runs through the stone on `cell`.
    pub(super) fn through(board: &Board, cell: Cell) -> impl Iterator<Item = Run> {
        DIRECTIONS.into_iter().filter_map(move |(dr, dc)| {
            let player = board.get(cell)?;
            let arm =
                (reach(board, cell, player, (-dr, -dc)), reach(board, cell, player, (dr, dc)));
            Some(Run::around(cell, player, (dr, dc), arm))
        })
    }

    fn nth(self, n: i32) -> (i32, i32) {
        (self.first.0 + n * self.step.0, self.first.1 + n * self.step.1)
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        let places = (0..self.length as i32).map(move |n| self.nth(n));
        places.map(|(row, col)| Cell::new(row as u8, col as u8))
    }

    pub(super) fn wins(self, rules: Rules, board: &Board) -> bool {
        let opposed = |(row, col)| board.at(row, col) == self.player.opponent().number();
        let blocked = opposed(self.nth(-1)) && opposed(self.nth(self.length as i32));
        rules.wins(self.player, self.length, blocked)
    }

    /// Whether `cell` can have been the stone that turned this run into a win.
    pub(super) fn completed_by(self, cell: Cell, rules: Rules) -> bool {
        // Without it, a part that is left has the empty cell at one end, so it is not blocked.
        self.cells().position(|other| other == cell).is_some_and(|before| {
            [before, self.length - 1 - before]
                .iter()
                .all(|&part| !rules.wins(self.player, part, false))
        })
    }
}

/// How many of `player`'s stones follow `cell` in one direction.
fn reach(board: &Board, cell: Cell, player: Player, (dr, dc): (i32, i32)) -> usize {
    let (row, col) = cell.signed();
    (1..).take_while(|n| board.at(row + n * dr, col + n * dc) == player.number()).count()
}

/// Every run of K or more stones, in the order of their first cells.
pub(super) fn long_runs(rules: Rules, board: &Board) -> Vec<Run> {
    let mut runs = Vec::new();
    for (cell, stone) in board.iter() {
        let (Some(player), (row, col)) = (stone, cell.signed()) else { continue };
        for (dr, dc) in DIRECTIONS {
            if board.at(row - dr, col - dc) != player.number() {
                let after = reach(board, cell, player, (dr, dc));
                if after + 1 >= rules.k() {
                    runs.push(Run::around(cell, player, (dr, dc), (0, after)));
                }
            }
        }
    }
    runs
}

/// The status that a board's lines give, with the foul if one decides it. An overline is the only
/// foul that a board shows: the others depend on which stone came last.
pub(super) fn status(rules: Rules, board: &Board) -> Result<(Status, Option<Foul>), Error> {
    let runs = long_runs(rules, board);
    let line = |player| runs.iter().find(|run| run.player == player && run.wins(rules, board));
    let overline = runs.iter().find(|run| rules.rule().has_fouls(run.player));
    Ok(match (line(Player::One), line(Player::Two), overline) {
        (Some(one), Some(two), _) => {
            let [one, two] = [one, two].map(|run| {
                let names: Vec<_> = run.cells().map(|cell| cell.name(rules.rows())).collect();
                format!("{} to {}", names[0], names[names.len() - 1])
            });
            let message = format!("both players hold a line: X from {one}, and O from {two}");
            return Err(Error::new(ErrorCode::BothWon, message)
                .with_hint("a game ends at its first line; check the board and K"));
        }
        (Some(run), ..) | (_, Some(run), _) => (Status::Win(run.player), None),
        (.., Some(run)) => (Status::Win(run.player.opponent()), Some(Foul::Overline)),
        _ if board.cells().contains(&0) => (Status::Pending, None),
        _ => (Status::Draw, None),
    })
}

/// Whether `player` might end the game within `turns` moves of their own, if the opponent helps.
pub(super) fn can_end_game(rules: Rules, board: &Board, player: Player, turns: usize) -> bool {
    if turns == 0 {
        return false;
    }
    // A double three ends the game two stones short of a line.
    let stones = turns + if rules.rule().has_fouls(player) { 2 } else { 0 };
    let needed = rules.k().saturating_sub(stones);
    let (rows, cols, k) = (rules.rows() as i32, rules.cols() as i32, rules.k() as i32);
    let line_has_window = |(row, col): (i32, i32), (dr, dc): (i32, i32)| {
        let at = |n: i32| board.at(row + n * dr, col + n * dc);
        // A window slides along the line: `open` cells in a row, of which the last K hold `own`.
        let (mut open, mut own) = (0, 0);
        (0..).take_while(|&n| at(n) != EDGE).any(|n| {
            if at(n) == player.opponent().number() {
                (open, own) = (0, 0);
                return false;
            }
            open += 1;
            own += usize::from(at(n) != 0);
            own -= usize::from(open > k && at(n - k) != 0);
            open >= k && own >= needed
        })
    };
    (0..rows).any(|row| line_has_window((row, 0), (0, 1)))
        || (0..cols).any(|col| DIRECTIONS[1..].iter().any(|&step| line_has_window((0, col), step)))
        || (1..rows).any(|row| {
            line_has_window((row, 0), (1, 1)) || line_has_window((row, cols - 1), (1, -1))
        })
}
