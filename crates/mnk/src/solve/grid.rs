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

use super::{
    bits::{Bit, Bits},
    windows::{Slider, Windows},
};
use crate::{Board, Cell, Player, Rules, rules::DIRECTIONS, tactics::remoteness};

pub(super) struct Grid<const W: usize> {
    pub(super) rules: Rules,
    pub(super) cells: Bits<W>,
    stride: usize,
    steps: [isize; 4],
    /// For each bit and direction: the window that starts there.
    windows: Vec<[Bits<W>; 4]>,
    /// For each bit and direction: the cells within K - 1 steps.
    reach: Vec<[Bits<W>; 4]>,
    /// For each bit: the windows that hold it.
    through: Vec<Windows<W>>,
    remoteness: Vec<f32>,
}

/// Each player's stones.
pub(super) type Stones<const W: usize> = [Bits<W>; 2];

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
        let mut grid = Grid {
            rules,
            cells: (0..size(rules))
                .filter(|index| index % stride < rules.cols())
                .map(Bit)
                .collect(),
            stride,
            steps: [1, stride, stride + 1, stride - 1].map(|step| step as isize),
            windows: lines(0),
            reach: lines(1 - k),
            through: vec![Windows::NONE; size(rules)],
            remoteness: (0..size(rules))
                .map(|index| remoteness(rules, index / stride, index % stride) as f32)
                .collect(),
        };
        for (start, windows) in grid.windows.iter().enumerate() {
            for (direction, window) in windows.iter().enumerate() {
                for cell in window.iter() {
                    grid.through[cell].0[direction].toggle(Bit(start));
                }
            }
        }
        grid
    }

    pub(super) fn index(&self, cell: Cell) -> Bit {
        Bit(cell.row() * self.stride + cell.col())
    }

    pub(super) fn cell(&self, Bit(index): Bit) -> Cell {
        Cell::new((index / self.stride) as u8, (index % self.stride) as u8)
    }

    /// A cell's row-major number.
    pub(super) fn number(&self, Bit(index): Bit) -> u16 {
        (index - index / self.stride) as u16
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
        for direction in 0..4 {
            for start in windows.0[direction].iter() {
                visit(self.windows[start][direction]);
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

    /// The cells on which `player` would win at once.
    pub(super) fn winning_cells(&self, stones: &Stones<W>, player: Player) -> Bits<W> {
        self.union(self.scan(stones, player).need[0]) & self.empty(stones)
    }

    /// The cells that share a line with `index` within K - 1 steps, by direction.
    #[inline(always)]
    pub(super) fn reach(&self, index: Bit) -> &[Bits<W>; 4] {
        &self.reach[index]
    }

    #[inline(always)]
    pub(super) fn through(&self, index: Bit) -> Windows<W> {
        self.through[index]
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

    /// The windows that lie within `cells`, and of those the ones with at least 1 to N `marked` cells.
    #[inline(always)]
    pub(super) fn tally<const N: usize>(
        &self,
        cells: Bits<W>,
        marked: Bits<W>,
    ) -> (Windows<W>, [Windows<W>; N]) {
        let (cells, marked) = (Slider::new(cells), Slider::new(marked));
        let mut windows = (Windows::NONE, [Windows::NONE; N]);
        for (direction, step) in self.steps.into_iter().enumerate() {
            let (mut within, mut counts) = (self.cells, [Bits::NONE; N]);
            for place in 0..self.rules.k() as isize {
                let marked = marked.at(place * step);
                within &= cells.at(place * step);
                for count in (1..N).rev() {
                    counts[count] |= counts[count - 1] & marked;
                }
                counts[0] |= marked;
            }
            windows.0.0[direction] = within;
            for (windows, starts) in windows.1.iter_mut().zip(counts) {
                windows.0[direction] = starts & within;
            }
        }
        windows
    }

    /// Like [`Grid::union`], and faster where the windows are many.
    #[inline(always)]
    pub(super) fn spread(&self, windows: Windows<W>) -> Bits<W> {
        let mut cells = Bits::NONE;
        for (starts, step) in windows.0.into_iter().map(Slider::new).zip(self.steps) {
            for place in 0..self.rules.k() as isize {
                cells |= starts.at(-place * step);
            }
        }
        cells
    }

    #[inline(always)]
    pub(super) fn scan(&self, stones: &Stones<W>, player: Player) -> Scan<W> {
        scan(self, stones, player)
    }
}

/// Slides over the K cells of all windows at once, counting the empty ones.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn scan<const W: usize>(grid: &Grid<W>, stones: &Stones<W>, player: Player) -> Scan<W> {
    let [own, opposing, empty] =
        [stones[player.index()], stones[player.opponent().index()], grid.empty(stones)];
    let (own, opposing, empty) = (Slider::new(own), Slider::new(opposing), Slider::new(empty));
    let (rule, k) = (grid.rules.rule(), grid.rules.k() as isize);
    let mut scan = Scan { open: Windows::NONE, need: [Windows::NONE; 3] };
    for (direction, step) in grid.steps.into_iter().enumerate() {
        let (mut open, mut full, mut need) = (grid.cells, grid.cells, [Bits::NONE; 3]);
        for place in 0..k {
            let (own, empty) = (own.at(place * step), empty.at(place * step));
            open &= own | empty;
            need[2] = need[2] & own | need[1] & empty;
            need[1] = need[1] & own | need[0] & empty;
            need[0] = need[0] & own | full & empty;
            full &= own;
        }
        if !rule.overline_wins(player) {
            open -= own.at(-step) | own.at(k * step);
        }
        if rule.ends_block() {
            open -= opposing.at(-step) & opposing.at(k * step);
        }
        scan.open.0[direction] = open;
        for (windows, starts) in scan.need.iter_mut().zip(need) {
            windows.0[direction] = starts & open;
        }
    }
    scan
}
