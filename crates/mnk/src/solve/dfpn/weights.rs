//! What each cell is worth to each player.
//!
//! A window that needs n stones weighs 2^-n. A player's potential is the weight of their open
//! windows, and a cell's weight is that of the windows through it.

use multiversion::multiversion;

use crate::solve::bitboard::{Bit, Bits, Grid, Scan};

/// The weight 1, in the fixed point that keeps the sums exact.
pub(super) const ONE: u64 = 1 << 32;

/// A window that needs so many stones is little danger, but takes a pair like any other. So it counts one and a half
/// times in a cell's weight. The potential bound is only more cautious for that.
const FAR_NEED: usize = 5;

/// One player's windows and weights.
pub(super) struct Weights<const W: usize> {
    /// The empty cells of each window that can still be filled in time, line by line.
    pub(super) windows: Vec<Bits<W>>,
    pub(super) potential: u64,
    pub(super) cells: Vec<u64>,
    /// The cells that make a four.
    pub(super) fours: Bits<W>,
}

impl<const W: usize> Weights<W> {
    pub(super) fn new() -> Self {
        Weights { windows: Vec::new(), potential: 0, cells: vec![0; 64 * W], fours: Bits::NONE }
    }

    /// Weighs the windows that need at most `turns` stones.
    #[inline(always)]
    pub(super) fn weigh(&mut self, grid: &Grid<W>, scan: &Scan<W>, empty: Bits<W>, turns: usize) {
        weigh(self, grid, scan, empty, turns);
    }

    #[inline(always)]
    pub(super) fn heaviest(&self) -> u64 {
        self.cells.iter().copied().max().unwrap_or(0)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn weigh<const W: usize>(
    weights: &mut Weights<W>,
    grid: &Grid<W>,
    scan: &Scan<W>,
    empty: Bits<W>,
    turns: usize,
) {
    weights.windows.clear();
    let cells = &mut weights.cells[..64 * W];
    cells.fill(0);
    let mut potential = 0;
    let mut fours = Bits::NONE;
    grid.each_along_lines(
        scan.open,
        #[inline(always)]
        |window| {
            let gaps = window & empty;
            let need = gaps.count();
            if need <= turns {
                weights.windows.push(gaps);
                potential += ONE >> need;
                fours |= if need == 2 { gaps } else { Bits::NONE };
                let weight = if need < FAR_NEED { ONE } else { ONE + ONE / 2 } >> need;
                for index in gaps.iter() {
                    cells[index.0] += weight;
                }
            }
        },
    );
    weights.potential = potential;
    weights.fours = fours;
}

/// The cells that need no search because another is at least as good for either player: every
/// window through them holds that other cell too. Of cells that are equal, the first is kept.
/// `common` is room for the cells that all windows through a cell have in common.
pub(super) fn dominated<const W: usize>(
    sides: &[Weights<W>; 2],
    moves: Bits<W>,
    empty: Bits<W>,
    common: &mut [Bits<W>],
) -> Bits<W> {
    empty.iter().for_each(|index| common[index.0] = empty);
    for &window in sides.iter().flat_map(|side| &side.windows) {
        window.iter().for_each(|index| common[index.0] &= window);
    }
    let is_dominated =
        |&u: &Bit| (common[u.0] - Bits::only(u)).iter().any(|v| v < u || !common[v.0].has(u));
    moves.iter().filter(is_dominated).collect()
}
