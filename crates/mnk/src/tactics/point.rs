//! Cells as places on a board that has walls around it, so that a step needs no test for the edge.
//!
//! ```text
//! # # # # #     One wall stands between two rows. The four directions are steps of
//! # 0 1 2 #     1, the width, and the width plus and less 1.
//! # 3 4 5 #
//! ```

use crate::{Cell, Player, Rules};

/// The thickness of the walls.
pub(super) const MARGIN: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Point(pub(crate) u32);

impl Point {
    /// Stands for no move, or a pass. It is a wall.
    pub(crate) const NONE: Point = Point(0);

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(super) fn hash(self, player: Player) -> u64 {
        mix((2 * self.index() + player.index()) as u64)
    }

    #[inline(always)]
    pub(crate) fn moved(self, offset: i32) -> Point {
        Point(self.0.wrapping_add_signed(offset))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Layout {
    width: usize,
    /// How many points there are, walls included.
    pub(crate) size: usize,
}

impl Layout {
    pub(super) fn new(rules: Rules) -> Layout {
        let width = rules.cols().max(4) + MARGIN;
        Layout { width, size: (rules.rows() + 2 * MARGIN + 1) * width }
    }

    #[inline(always)]
    pub(crate) fn offset(self, down: i32, right: i32) -> i32 {
        down * self.width as i32 + right
    }

    #[inline(always)]
    pub(crate) fn steps(self) -> [i32; 4] {
        crate::rules::DIRECTIONS.map(|(down, right)| self.offset(down, right))
    }

    pub(crate) fn point(self, cell: Cell) -> Point {
        Point(((cell.row() + MARGIN) * self.width + MARGIN + cell.col()) as u32)
    }

    /// Those of the board, in row-major order.
    pub(crate) fn points(self, rules: Rules) -> impl Iterator<Item = Point> {
        let row = move |row| {
            (0..rules.cols()).map(move |col| self.point(Cell::new(row as u8, col as u8)))
        };
        (0..rules.rows()).flat_map(row)
    }

    pub(crate) fn cell(self, point: Point) -> Cell {
        let at = point.index() - MARGIN;
        Cell::new((at / self.width - MARGIN) as u8, (at % self.width) as u8)
    }
}

/// SplitMix64's finaliser: a fixed, well-spread hash of a number.
pub(crate) const fn mix(number: u64) -> u64 {
    let mut z = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}
