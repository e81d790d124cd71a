//! A board's geometry in bits, and the scan that finds each player's open windows.
//!
//! ```text
//!  0  1  2  .      Each row is followed by a bit that is no cell, so that no line
//!  4  5  6  .      wraps round the edge. The four directions are then steps of
//!  8  9 10         1, 4, 5 and 3.
//! ```
//!
//! A window is K cells in a line, and is named by its direction and its lowest bit. It is open for a
//! player if filling its empty cells would win for them.

use multiversion::multiversion;

use super::bits::{Bit, Bits};
use crate::{Board, Cell, Player, Rules, rules::DIRECTIONS, tactics::remoteness};

pub(super) struct Grid<const W: usize> {
    pub(super) rules: Rules,
    pub(super) cells: Bits<W>,
    stride: usize,
    steps: [u64; 4],
    /// For each bit and direction: the window that starts there.
    windows: Vec<[Bits<W>; 4]>,
    /// For each bit and direction: the cells within K - 1 steps.
    reach: Vec<[Bits<W>; 4]>,
    remoteness: Vec<f32>,
}

/// Each player's stones.
pub(super) type Stones<const W: usize> = [Bits<W>; 2];

/// A set of windows. The four directions lie side by side, to be handled as one vector.
#[derive(Clone, Copy)]
pub(super) struct Windows<const W: usize>([[u64; 4]; W]);

/// One player's open windows.
pub(super) struct Scan<const W: usize> {
    pub(super) open: Windows<W>,
    /// Those that need exactly one, two and three more stones.
    pub(super) need: [Windows<W>; 3],
}

/// How many bits a board takes.
pub(super) fn size(rules: Rules) -> usize {
    rules.rows() * (rules.cols() + 1) - 1
}

impl<const W: usize> Grid<W> {
    pub(super) fn new(rules: Rules) -> Grid<W> {
        let (stride, k) = (rules.cols() + 1, rules.k() as i32);
        let line = |index: usize, (dr, dc): (i32, i32), from: i32| {
            let places = (from..k)
                .map(|n| ((index / stride) as i32 + n * dr, (index % stride) as i32 + n * dc));
            let inside = |&(row, col): &(i32, i32)| {
                (row as usize) < rules.rows() && (col as usize) < rules.cols()
            };
            places
                .filter(inside)
                .map(|(row, col)| Bit(row as usize * stride + col as usize))
                .collect()
        };
        let lines = |from| {
            (0..size(rules)).map(|index| DIRECTIONS.map(|step| line(index, step, from))).collect()
        };
        Grid {
            rules,
            cells: (0..size(rules))
                .filter(|index| index % stride < rules.cols())
                .map(Bit)
                .collect(),
            stride,
            steps: [1, stride, stride + 1, stride - 1].map(|step| step as u64),
            windows: lines(0),
            reach: lines(1 - k),
            remoteness: (0..size(rules))
                .map(|index| remoteness(rules, index / stride, index % stride) as f32)
                .collect(),
        }
    }

    pub(super) fn index(&self, cell: Cell) -> Bit {
        Bit(cell.row() * self.stride + cell.col())
    }

    pub(super) fn cell(&self, Bit(index): Bit) -> Cell {
        Cell::new((index / self.stride) as u8, (index % self.stride) as u8)
    }

    pub(super) fn stones(&self, board: &Board) -> Stones<W> {
        let of = |player| {
            board
                .iter()
                .filter(|&(_, stone)| stone == Some(player))
                .map(|(cell, _)| self.index(cell))
                .collect()
        };
        [of(Player::One), of(Player::Two)]
    }

    pub(super) fn board(&self, stones: &Stones<W>) -> Board {
        let mut board = Board::empty(self.rules.rows(), self.rules.cols());
        for player in [Player::One, Player::Two] {
            stones[player.index()]
                .iter()
                .for_each(|index| board.set(self.cell(index), Some(player)));
        }
        board
    }

    #[inline(always)]
    pub(super) fn empty(&self, stones: &Stones<W>) -> Bits<W> {
        self.cells - stones[0] - stones[1]
    }

    /// Calls `visit` with the cells of each window.
    #[inline(always)]
    pub(super) fn each(&self, windows: Windows<W>, mut visit: impl FnMut(Bits<W>)) {
        for (word, lanes) in windows.0.into_iter().enumerate() {
            if lanes == [0; 4] {
                continue;
            }
            for (direction, lane) in lanes.into_iter().enumerate() {
                for Bit(bit) in Bits([lane]).iter() {
                    visit(self.windows[word * 64 + bit][direction]);
                }
            }
        }
    }

    /// All the cells of some windows.
    #[inline(always)]
    pub(super) fn union(&self, windows: Windows<W>) -> Bits<W> {
        let mut cells = Bits::NONE;
        self.each(windows, |window| cells |= window);
        cells
    }

    /// The cells that share a line with `index` within K - 1 steps, by direction.
    #[inline(always)]
    pub(super) fn reach(&self, index: Bit) -> &[Bits<W>; 4] {
        &self.reach[index]
    }

    #[inline(always)]
    pub(super) fn remoteness(&self, index: Bit) -> f32 {
        self.remoteness[index]
    }

    /// A window with the cells that touch its ends.
    pub(super) fn with_ends(&self, window: Bits<W>) -> Bits<W> {
        let mut members = window.iter().map(|bit| bit.0);
        let (Some(first), Some(second)) = (members.next(), members.next()) else { return window };
        let (step, last) = (second - first, members.last().unwrap_or(second));
        let ends = first
            .checked_sub(step)
            .into_iter()
            .chain(Some(last + step).filter(|&end| end < size(self.rules)));
        window | (ends.map(Bit).collect::<Bits<W>>() & self.cells)
    }

    #[inline(always)]
    pub(super) fn scan(&self, stones: &Stones<W>, player: Player) -> Scan<W> {
        scan(self, stones, player)
    }
}

impl<const W: usize> Windows<W> {
    #[inline(always)]
    fn all(bits: Bits<W>) -> Self {
        Windows(bits.0.map(|word| [word; 4]))
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        self.0.as_flattened().iter().fold(0, |all, lane| all | lane) != 0
    }

    #[inline(always)]
    pub(super) fn count(self) -> usize {
        self.0.as_flattened().iter().map(|lane| lane.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(super) fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn zip(mut self, other: Self, op: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..W {
            for lane in 0..4 {
                self.0[word][lane] = op(self.0[word][lane], other.0[word][lane]);
            }
        }
        self
    }

    /// Each bit takes the value of the next one in its direction.
    #[inline(always)]
    fn advance(mut self, steps: [u64; 4]) -> Self {
        for word in 0..W {
            for (lane, step) in steps.into_iter().enumerate() {
                let carry =
                    if word + 1 < W { self.0[word + 1][lane] << ((64 - step) & 63) } else { 0 };
                self.0[word][lane] = self.0[word][lane] >> (step & 63) | carry;
            }
        }
        self
    }

    /// Each bit takes the value of the one before it.
    #[inline(always)]
    fn retreat(mut self, steps: [u64; 4]) -> Self {
        for word in (0..W).rev() {
            for (lane, step) in steps.into_iter().enumerate() {
                let carry = if word > 0 { self.0[word - 1][lane] >> ((64 - step) & 63) } else { 0 };
                self.0[word][lane] = self.0[word][lane] << (step & 63) | carry;
            }
        }
        self
    }
}

/// Slides over the K cells of all windows at once, counting the empty ones.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn scan<const W: usize>(grid: &Grid<W>, stones: &Stones<W>, player: Player) -> Scan<W> {
    let (mut own, mut empty) =
        (Windows::all(stones[player.index()]), Windows::all(grid.empty(stones)));
    let none = Windows::all(Bits::NONE);
    let (mut open, mut full, mut need) = (own.or(empty), own, [empty, none, none]);
    for _ in 1..grid.rules.k() {
        (own, empty) = (own.advance(grid.steps), empty.advance(grid.steps));
        open = open.and(own.or(empty));
        need[2] = need[2].and(own).or(need[1].and(empty));
        need[1] = need[1].and(own).or(need[0].and(empty));
        need[0] = need[0].and(own).or(full.and(empty));
        full = full.and(own);
    }

    let rule = grid.rules.rule();
    if !rule.overline_wins(player) {
        let touched =
            Windows::all(stones[player.index()]).retreat(grid.steps).or(own.advance(grid.steps));
        open = open.zip(touched, |open, touched| open & !touched);
    }
    if rule.ends_block() {
        let opposing = Windows::all(stones[player.opponent().index()]);
        let after = (0..grid.rules.k()).fold(opposing, |after, _| after.advance(grid.steps));
        open = open.zip(opposing.retreat(grid.steps).and(after), |open, shut| open & !shut);
    }
    Scan { open, need: [need[0].and(open), need[1].and(open), need[2].and(open)] }
}
