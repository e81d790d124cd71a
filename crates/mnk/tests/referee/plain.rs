//! The rules as their definitions read, with no thought for speed.

use mnk::{Foul, Rule, Rules};

const STEPS: [(i64, i64); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Plain {
    pub(crate) rules: Rules,
    pub(crate) cells: Vec<u8>,
}

impl Plain {
    pub(crate) fn new(rules: Rules) -> Plain {
        Plain { rules, cells: vec![0; rules.area()] }
    }

    fn index(&self, from: usize, step: (i64, i64), n: i64) -> Option<usize> {
        let (rows, cols) = (self.rules.rows() as i64, self.rules.cols() as i64);
        let (row, col) = (from as i64 / cols + n * step.0, from as i64 % cols + n * step.1);
        ((0..rows).contains(&row) && (0..cols).contains(&col)).then(|| (row * cols + col) as usize)
    }

    fn get(&self, from: usize, step: (i64, i64), n: i64) -> Option<u8> {
        self.index(from, step, n).map(|index| self.cells[index])
    }

    /// The offsets of the cells just outside the run through `at`.
    fn ends(&self, at: usize, step: (i64, i64)) -> (i64, i64) {
        let differs = |&n: &i64| self.get(at, step, n) != Some(self.cells[at]);
        ((1..).map(|n| -n).find(differs).unwrap(), (1..).find(differs).unwrap())
    }

    fn length(&self, at: usize, step: (i64, i64)) -> usize {
        let (low, high) = self.ends(at, step);
        (high - low - 1) as usize
    }

    /// Whether the stone on `at` is in a winning run.
    pub(crate) fn wins_at(&self, at: usize) -> bool {
        let (player, k) = (self.cells[at], self.rules.k());
        STEPS.into_iter().any(|step| {
            let ((low, high), length) = (self.ends(at, step), self.length(at, step));
            let shut = [low, high].iter().all(|&n| self.get(at, step, n) == Some(3 - player));
            match self.rules.rule() {
                Rule::Free | Rule::Gravity => length >= k,
                Rule::Exact => length == k,
                Rule::Renju => length == 5 || player == 2 && length > 5,
                Rule::Caro => length > k || length == k && !shut,
                Rule::CaroExact => length == k && !shut,
                rule => panic!("no definition of {rule}"),
            }
        })
    }

    pub(crate) fn is_playable(&self, at: usize) -> bool {
        self.cells[at] == 0 && !self.floats(at)
    }

    pub(crate) fn floats(&self, at: usize) -> bool {
        self.rules.rule() == Rule::Gravity && self.get(at, (1, 0), 1) == Some(0)
    }

    pub(crate) fn holds_line(&self, player: u8) -> bool {
        (0..self.cells.len()).any(|at| self.cells[at] == player && self.wins_at(at))
    }

    pub(crate) fn with(&self, at: usize, player: u8) -> Plain {
        let mut next = self.clone();
        next.cells[at] = player;
        next
    }

    /// The winner once the stone on `at` has been played, or 0.
    pub(crate) fn winner_after(&self, at: usize) -> u8 {
        match self.cells[at] {
            player if self.wins_at(at) => player,
            1 if self.rules.rule() == Rule::Renju && self.foul(at).is_some() => 2,
            _ => 0,
        }
    }

    /// Each set of four black stones with `at` among them that a fifth turns into exactly five, as
    /// offsets, once for each such fifth.
    fn fours(&self, at: usize, step: (i64, i64)) -> Vec<Vec<i64>> {
        let window = |start: i64| {
            let of = |value| {
                (start..start + 5)
                    .filter(|&n| self.get(at, step, n) == Some(value))
                    .collect::<Vec<_>>()
            };
            let is_exact = [start - 1, start + 5].iter().all(|&n| self.get(at, step, n) != Some(1));
            (of(1).len() == 4 && of(0).len() == 1 && is_exact).then(|| of(1))
        };
        (-4..=0).filter_map(window).collect()
    }

    /// The foul that the black stone on `at` is.
    pub(crate) fn foul(&self, at: usize) -> Option<Foul> {
        let makes_five = |board: &Plain, at| STEPS.iter().any(|&step| board.length(at, step) == 5);
        let distinct_fours = |&step| {
            let mut fours = self.fours(at, step);
            fours.dedup();
            fours.len()
        };
        let is_three = |&&step: &&(i64, i64)| {
            (-3..=3).filter_map(|n| Some((n, self.index(at, step, n)?))).any(|(n, q)| {
                if self.cells[q] != 0 {
                    return false;
                }
                let next = self.with(q, 1);
                let fours = next.fours(at, step);
                let is_straight = fours.len() == 2 && fours[0] == fours[1] && fours[0].contains(&n);
                is_straight && !makes_five(&next, q) && next.foul(q).is_none()
            })
        };
        if makes_five(self, at) {
            None
        } else if STEPS.iter().any(|&step| self.length(at, step) > 5) {
            Some(Foul::Overline)
        } else if STEPS.iter().map(distinct_fours).sum::<usize>() >= 2 {
            Some(Foul::DoubleFour)
        } else {
            (STEPS.iter().filter(is_three).count() >= 2).then_some(Foul::DoubleThree)
        }
    }
}
