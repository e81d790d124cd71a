//! An opinion under gravity, on a board of any size: alpha-beta over the worth of the open windows.

use super::{
    alpha_beta::{DECISIVE, WIN},
    deepen::{Opinion, Question},
};
use crate::{
    Cell, Game, Player, Rules,
    rules::DIRECTIONS,
    search::Clock,
    tactics::{mix, remoteness},
};

/// What an open window is worth, by the stones that it lacks. A threat on a row that follow-up play gives to its
/// owner counts double, and an upright one, which is blocked at once, as little as a window that lacks two.
const WORTH: [i32; 5] = [0, 70, 14, 4, 1];

struct Search<'a> {
    rules: Rules,
    cells: Vec<u8>,
    /// How many empty cells each column has, and the board.
    room: Vec<usize>,
    left: usize,
    /// Each player's stones in the windows that begin at a cell.
    counts: Vec<[[u8; 2]; 4]>,
    /// For each cell and player: how many windows a stone there would fill.
    threats: Vec<[u16; 2]>,
    /// For player 1.
    balance: i32,
    /// Who gets the top row if the board fills up.
    last_mover: Player,
    /// The columns from the middle outwards.
    order: Vec<usize>,
    /// The best line from each depth.
    lines: Vec<Vec<usize>>,
    clock: &'a Clock<'a>,
    credit: u64,
}

/// Searches until the clock or the depth ends it. `None` if there was no time to begin.
pub(crate) fn deepen(
    game: &Game,
    clock: &Clock<'_>,
    question: &Question<'_>,
    report: &mut dyn FnMut(&Opinion),
) -> Option<Opinion> {
    let (mut search, mover) = (Search::new(game, clock, question.seed)?, game.to_move());
    let is_allowed = |col: &usize| {
        game.legal_moves().iter().any(|it| it.col() == *col && !question.barred.contains(it))
    };
    let (mut moves, mut opinion) =
        (Vec::from_iter(search.order.iter().copied().filter(is_allowed)), None);
    for depth in 1..=question.depth.min(search.left) {
        let Some(score) = search.best_of(&moves, mover, (depth, 0), [-WIN, WIN]) else { break };
        let (mut game, best) = (game.clone(), search.lines[0][0]);
        moves.sort_by_key(|&col| col != best);
        let played = |&col: &usize| {
            let cell = game.legal_moves().iter().copied().find(|it| it.col() == col)?;
            game.play(cell).ok().map(|_| cell)
        };
        let line: Vec<Cell> = search.lines[0].iter().map_while(played).collect();
        report(opinion.insert(Opinion { line, score, depth }));
        if score.abs() > DECISIVE {
            break;
        }
    }
    clock.refund(search.credit);
    opinion
}

impl<'a> Search<'a> {
    fn new(game: &Game, clock: &'a Clock<'a>, seed: u64) -> Option<Self> {
        let (rules, area) = (game.rules(), game.rules().area());
        let mut order: Vec<_> = (0..rules.cols()).collect();
        order.sort_by_key(|&col| (remoteness(rules, 0, col), mix(seed ^ col as u64)));
        let mut search = Search {
            rules,
            cells: vec![0; area],
            room: vec![rules.rows(); rules.cols()],
            left: area,
            counts: vec![[[0; 2]; 4]; area],
            threats: vec![[u16::from(rules.k() == 1); 2]; area],
            balance: 0,
            last_mover: game.to_move().after(game.moves_left() + 1),
            order,
            lines: Vec::new(),
            clock,
            credit: 0,
        };
        for (index, &number) in game.board().cells().iter().enumerate().rev() {
            if let Some(player) = Player::from_number(number) {
                search.set(index % rules.cols(), player, true);
                index.is_multiple_of(64).then(|| clock.check()).transpose().ok()?;
            }
        }
        Some(search)
    }

    /// Drops a stone into a column, or lifts it out.
    fn set(&mut self, col: usize, player: Player, is_placed: bool) {
        let (rows, cols, reach) =
            (self.rules.rows() as i32, self.rules.cols() as i32, self.rules.k() as i32 - 1);
        let row = self.room[col] - usize::from(is_placed);
        let (cell, change) = (row * cols as usize + col, if is_placed { 1 } else { -1 });
        (self.room[col], self.left) =
            (row + usize::from(!is_placed), self.left.wrapping_add_signed(-change as isize));
        for (direction, (dr, dc)) in DIRECTIONS.into_iter().enumerate() {
            for back in 0..=reach {
                let (first_row, first_col) = (row as i32 - back * dr, col as i32 - back * dc);
                let is_inside = first_row >= 0
                    && first_row + reach * dr < rows
                    && (0..cols).contains(&first_col)
                    && (0..cols).contains(&(first_col + reach * dc));
                if is_inside {
                    let window = (
                        (first_row * cols + first_col) as usize,
                        direction,
                        (dr * cols + dc) as usize,
                    );
                    self.cells[cell] = if is_placed { 0 } else { player.number() };
                    self.weigh(window, -1);
                    self.cells[cell] = if is_placed { player.number() } else { 0 };
                    let count = &mut self.counts[window.0][direction][player.index()];
                    *count = count.wrapping_add_signed(change as i8);
                    self.weigh(window, 1);
                }
            }
        }
        self.cells[cell] = if is_placed { player.number() } else { 0 };
    }

    /// Adds a window's worth and its threat, or takes them away.
    #[inline]
    fn weigh(&mut self, (first, direction, step): (usize, usize, usize), sign: i32) {
        let (player, count) = match self.counts[first][direction] {
            [count @ 1..=255, 0] => (Player::One, count),
            [0, count @ 1..=255] => (Player::Two, count),
            _ => return,
        };
        let lacking = self.rules.k() - usize::from(count);
        let mut worth = WORTH[lacking.min(4)];
        if lacking == 1
            && let Some(gap) =
                (0..self.rules.k()).map(|n| first + n * step).find(|&it| self.cells[it] == 0)
        {
            let threats = &mut self.threats[gap][player.index()];
            *threats = threats.wrapping_add_signed(sign as i16);
            let is_own_row =
                (gap / self.rules.cols()).is_multiple_of(2) == (player == self.last_mover);
            worth = if direction == 1 { WORTH[2] } else { worth << usize::from(is_own_row) };
        }
        self.balance += sign * if player == Player::One { worth } else { -worth };
    }

    fn wins_in(&self, col: usize, player: Player) -> bool {
        self.room[col]
            .checked_sub(1)
            .is_some_and(|row| self.threats[row * self.rules.cols() + col][player.index()] > 0)
    }

    /// The score for the mover; `None` if the clock stops the search. A forced move takes no depth.
    fn score(
        &mut self,
        mover: Player,
        (depth, ply): (usize, usize),
        window: [i32; 2],
    ) -> Option<i32> {
        if self.credit == 0 {
            self.credit = Some(self.clock.grant(4096 / self.rules.k().max(16) as u64))
                .filter(|&nodes| nodes > 0)?;
        }
        self.credit -= 1;
        self.lines.resize_with(self.lines.len().max(ply + 1), Vec::new);
        self.lines[ply].clear();
        let threat = |player| self.order.iter().copied().find(|&col| self.wins_in(col, player));
        match (threat(mover).or_else(|| threat(mover.opponent())), depth) {
            _ if self.left == 0 => Some(0),
            (Some(col), _) if ply < 200 => self.best_of(&[col], mover, (depth + 1, ply), window),
            (_, 0) => Some(
                if mover == Player::One { self.balance } else { -self.balance }.clamp(-5000, 5000),
            ),
            _ => self.best_of(&self.order.clone(), mover, (depth, ply), window),
        }
    }

    fn best_of(
        &mut self,
        moves: &[usize],
        mover: Player,
        (depth, ply): (usize, usize),
        [mut alpha, beta]: [i32; 2],
    ) -> Option<i32> {
        self.lines.resize_with(self.lines.len().max(ply + 2), Vec::new);
        for &col in moves {
            let score = match self.room[col] {
                0 => continue,
                _ if self.wins_in(col, mover) => {
                    self.lines[ply + 1].clear();
                    WIN - 1 - ply as i32
                }
                _ => {
                    self.set(col, mover, true);
                    let score = self.score(mover.opponent(), (depth - 1, ply + 1), [-beta, -alpha]);
                    self.set(col, mover, false);
                    -score?
                }
            };
            if score > alpha {
                let [line, rest] = self.lines.get_disjoint_mut([ply, ply + 1]).ok()?;
                line.clear();
                line.extend([col].iter().chain(&*rest));
                alpha = score;
            }
            if alpha >= beta {
                break;
            }
        }
        Some(alpha)
    }
}
