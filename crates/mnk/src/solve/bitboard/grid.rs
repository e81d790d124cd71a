//! A board's geometry in bits, and the scan that finds each player's open windows.
//!
//! A window is K cells in a line, and is named by its direction and its lowest bit. It is open for a
//! player if filling its empty cells would win for them.

use multiversion::multiversion;

use super::{
    bits::{Bit, Bits},
    layout::Layout,
    position::{Stones, resized},
    windows::{Slider, Windows},
};
use crate::{Board, Player, Rules, rules::DIRECTIONS};

pub(crate) struct Grid<const W: usize> {
    pub(crate) layout: Layout,
    pub(crate) cells: Bits<W>,
    steps: [isize; 4],
    /// For each bit and direction: the window that starts there.
    windows: Vec<[Bits<W>; 4]>,
    /// For each bit and direction: the cells within K - 1 steps.
    reach: Vec<[Bits<W>; 4]>,
    /// For each bit: the windows that hold it.
    through: Vec<Windows<W>>,
    remoteness: Vec<f32>,
    /// For each bit and direction, where there are fouls: the five cells each way, or the bit itself for one
    /// that is off the board.
    pub(super) lines: Vec<[[u16; 10]; 4]>,
}

/// One player's open windows.
pub(crate) struct Scan<const W: usize> {
    pub(crate) open: Windows<W>,
    /// Those that need exactly one more stone, two, and three.
    pub(crate) need_one: Windows<W>,
    pub(crate) need_two: Windows<W>,
    pub(crate) need_three: Windows<W>,
}

/// Some windows, and for each n below N those of them that have more than n marked cells.
pub(crate) struct Tally<const W: usize, const N: usize> {
    pub(crate) all: Windows<W>,
    pub(crate) more_than: [Windows<W>; N],
}

impl<const W: usize> Grid<W> {
    pub(crate) fn new(layout: Layout) -> Grid<W> {
        assert!(layout.words() <= W, "the board needs more words");
        let size = layout.size();
        let mut grid = Grid {
            layout,
            cells: layout.bits().collect(),
            steps: layout.steps(),
            windows: vec![[Bits::NONE; 4]; size],
            reach: vec![[Bits::NONE; 4]; size],
            through: vec![Windows::NONE; size],
            remoteness: vec![0.0; size],
            lines: lines_for_fouls(layout),
        };
        for start in grid.cells.iter() {
            let from = layout.cell(start);
            grid.remoteness[start] = layout.remoteness(start) as f32;
            for (direction, (down, right)) in DIRECTIONS.into_iter().enumerate() {
                for steps in 0..layout.rules.k() as i32 {
                    let Some(cell) = layout.moved(from, steps * down, steps * right) else { break };
                    grid.windows[start][direction].insert(cell);
                    grid.through[cell].0[direction].insert(start);
                    grid.reach[start][direction].insert(cell);
                    grid.reach[cell][direction].insert(start);
                }
            }
        }
        grid
    }

    #[inline(always)]
    pub(crate) fn rules(&self) -> Rules {
        self.layout.rules
    }

    pub(crate) fn board(&self, stones: &Stones<W>) -> Board {
        self.layout.board(&resized(stones))
    }

    #[inline(always)]
    pub(crate) fn empty(&self, stones: &Stones<W>) -> Bits<W> {
        self.cells - stones[0] - stones[1]
    }

    /// Calls `visit` with the cells of each window.
    #[inline(always)]
    pub(crate) fn each(&self, windows: Windows<W>, mut visit: impl FnMut(Bits<W>)) {
        for direction in 0..4 {
            for start in windows.0[direction].iter() {
                visit(self.windows[start][direction]);
            }
        }
    }

    /// The same, with the neighbours on a line one after the other.
    #[inline(always)]
    pub(crate) fn each_along_lines(&self, windows: Windows<W>, mut visit: impl FnMut(Bits<W>)) {
        for (direction, step) in self.steps.into_iter().enumerate() {
            let starts = windows.0[direction];
            let followers = starts & Slider::new(starts).at(-step);
            for mut start in (starts - followers).iter() {
                loop {
                    visit(self.windows[start][direction]);
                    start.0 += step as usize;
                    if start.0 >= self.windows.len() || !followers.has(start) {
                        break;
                    }
                }
            }
        }
    }

    /// The cells of the first of some windows.
    #[inline]
    pub(crate) fn first(&self, windows: Windows<W>) -> Option<Bits<W>> {
        (0..4).find_map(|direction| Some(self.windows[windows.0[direction].first()?][direction]))
    }

    /// All the cells of some windows.
    #[inline(always)]
    pub(crate) fn union(&self, windows: Windows<W>) -> Bits<W> {
        let mut cells = Bits::NONE;
        self.each(windows, |window| cells |= window);
        cells
    }

    /// The cells on which `player` would win at once.
    pub(crate) fn winning_cells(&self, stones: &Stones<W>, player: Player) -> Bits<W> {
        self.union(self.scan(stones, player).need_one) & self.empty(stones)
    }

    /// The cells that share a line with `index` within K - 1 steps, by direction.
    #[inline(always)]
    pub(crate) fn reach(&self, index: Bit) -> &[Bits<W>; 4] {
        &self.reach[index]
    }

    #[inline(always)]
    pub(crate) fn through(&self, index: Bit) -> Windows<W> {
        self.through[index]
    }

    #[inline(always)]
    pub(crate) fn remoteness(&self, index: Bit) -> f32 {
        self.remoteness[index]
    }

    /// A window with the cells that touch its ends.
    pub(crate) fn with_ends(&self, window: Bits<W>) -> Bits<W> {
        let mut members = window.iter();
        let (Some(Bit(first)), Some(Bit(second))) = (members.next(), members.next()) else {
            return window;
        };
        let step = second - first;
        let last = members.last().map_or(second, |Bit(last)| last);
        let mut ends = Bits::NONE;
        if first >= step {
            ends.insert(Bit(first - step));
        }
        if last + step < self.layout.size() {
            ends.insert(Bit(last + step));
        }
        window | (ends & self.cells)
    }

    /// Counts the `marked` cells of the windows that lie within `cells`, up to N.
    #[inline(always)]
    pub(crate) fn tally<const N: usize>(&self, cells: Bits<W>, marked: Bits<W>) -> Tally<W, N> {
        let cells = Slider::new(cells);
        let marked = Slider::new(marked);
        let mut tally = Tally { all: Windows::NONE, more_than: [Windows::NONE; N] };
        for (direction, step) in self.steps.into_iter().enumerate() {
            let mut within = self.cells;
            let mut more_than = [Bits::NONE; N];
            for place in 0..self.rules().k() as isize {
                let marked = marked.at(place * step);
                within &= cells.at(place * step);
                for count in (1..N).rev() {
                    more_than[count] |= more_than[count - 1] & marked;
                }
                more_than[0] |= marked;
            }
            tally.all.0[direction] = within;
            for (windows, starts) in tally.more_than.iter_mut().zip(more_than) {
                windows.0[direction] = starts & within;
            }
        }
        tally
    }

    /// Of the windows within `cells`: those with fewer than two of the `gaps`, and those with two.
    #[inline(always)]
    pub(crate) fn nearly_full(&self, cells: Bits<W>, gaps: Bits<W>) -> [Windows<W>; 2] {
        nearly_full(self, cells, gaps)
    }

    /// Like [`Grid::union`], and faster where the windows are many.
    #[inline(always)]
    pub(crate) fn spread(&self, windows: &Windows<W>) -> Bits<W> {
        spread(self, windows)
    }

    #[inline(always)]
    pub(crate) fn scan(&self, stones: &Stones<W>, player: Player) -> Scan<W> {
        scan(self, stones, player)
    }
}

fn lines_for_fouls(layout: Layout) -> Vec<[[u16; 10]; 4]> {
    if !layout.rules.rule().has_fouls(Player::One) {
        return Vec::new();
    }
    let mut lines = vec![[[0; 10]; 4]; layout.size()];
    for bit in layout.bits() {
        lines[bit] = DIRECTIONS.map(|(down, right)| {
            let along = |steps: i32| layout.moved(layout.cell(bit), steps * down, steps * right);
            [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5].map(|steps| along(steps).unwrap_or(bit).into())
        });
    }
    lines
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn nearly_full<const W: usize>(grid: &Grid<W>, cells: Bits<W>, gaps: Bits<W>) -> [Windows<W>; 2] {
    let Tally { all, more_than: [_, one, two] } = grid.tally(cells, gaps);
    [all.without(one), one.without(two)]
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn spread<const W: usize>(grid: &Grid<W>, windows: &Windows<W>) -> Bits<W> {
    let mut cells = Bits::NONE;
    for (&starts, step) in windows.0.iter().zip(grid.steps) {
        let starts = Slider::new(starts);
        for place in 0..grid.rules().k() as isize {
            cells |= starts.at(-place * step);
        }
    }
    cells
}

/// Slides over the K cells of all windows at once, counting the empty ones.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn scan<const W: usize>(grid: &Grid<W>, stones: &Stones<W>, player: Player) -> Scan<W> {
    let own = Slider::new(stones[player.index()]);
    let opposing = Slider::new(stones[player.opponent().index()]);
    let empty = Slider::new(grid.empty(stones));
    let rule = grid.rules().rule();
    let k = grid.rules().k() as isize;
    let none = Windows::NONE;
    let mut scan = Scan { open: none, need_one: none, need_two: none, need_three: none };
    for (direction, step) in grid.steps.into_iter().enumerate() {
        let mut open = grid.cells;
        // The windows that have no gap in the places so far, and those with one, two and three.
        let mut full = grid.cells;
        let [mut one, mut two, mut three] = [Bits::NONE; 3];
        for place in 0..k {
            let own = own.at(place * step);
            let empty = empty.at(place * step);
            open &= own | empty;
            three = three & own | two & empty;
            two = two & own | one & empty;
            one = one & own | full & empty;
            full &= own;
        }
        if !rule.overline_wins(player) {
            open -= own.at(-step) | own.at(k * step);
        }
        if rule.ends_block() {
            open -= opposing.at(-step) & opposing.at(k * step);
        }
        scan.open.0[direction] = open;
        scan.need_one.0[direction] = one & open;
        scan.need_two.0[direction] = two & open;
        scan.need_three.0[direction] = three & open;
    }
    scan
}
