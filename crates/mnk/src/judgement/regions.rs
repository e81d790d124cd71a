//! Mixes the activity of neighbouring cells, so that the network sees where it is dense.
//!
//! ```text
//! a a b b     The board is tiled with *blocks* of 2x2 cells. A *region* is 2x2 blocks, so regions
//! a a b b     overlap, and each cell is in the middle of one. A region's activity is the sum of
//! c c d d     its cells', up to 255, less a threshold.
//! c c d d
//! ```

use super::{
    network::{BOTH, Vector},
    sums::ByteSums,
};
use crate::{Cell, Rules};

/// A move changes the blocks within two of its own, and so the regions with blocks within three.
const MARGIN: usize = 3;

/// The place of a block. A region has the place of its first block.
pub(super) type Place = u16;

#[derive(Clone)]
pub(super) struct Regions {
    thresholds: Vector,
    width: usize,
    /// The sum of each block's activity, which fits a byte.
    blocks: Vec<Vector>,
}

impl Regions {
    pub(super) fn new(rules: Rules, thresholds: Vector) -> Regions {
        let [height, width] =
            [rules.rows(), rules.cols()].map(|side| side.div_ceil(2) + 2 * MARGIN);
        Regions { thresholds, width, blocks: vec![Vector::ZERO; height * width] }
    }

    /// A cell's block, and the region in whose middle it is.
    pub(super) fn places_of(&self, cell: Cell) -> [Place; 2] {
        let place = |margin: usize| {
            ((cell.row() + margin) / 2 * self.width + (cell.col() + margin) / 2) as Place
        };
        [place(2 * MARGIN), place(2 * MARGIN - 1)]
    }

    /// Replaces one cell's activity in its block.
    #[inline(always)]
    pub(super) fn replace(&mut self, block: Place, old: &[u8; BOTH], new: &[u8; BOTH]) {
        let block = &mut self.blocks[usize::from(block)].0;
        for at in 0..BOTH {
            block[at] = block[at].wrapping_add(new[at].wrapping_sub(old[at]));
        }
    }

    #[inline(always)]
    pub(super) fn activity(&self, region: Place) -> [u8; BOTH] {
        let blocks = &self.blocks[usize::from(region)..][..self.width + 2];
        let upper = added(&blocks[0].0, &blocks[1].0);
        self.of_halves(&upper, &added(&blocks[self.width].0, &blocks[self.width + 1].0))
    }

    #[inline(always)]
    fn of_halves(&self, upper: &[u8; BOTH], lower: &[u8; BOTH]) -> [u8; BOTH] {
        let mut activity = added(upper, lower);
        for (channel, &threshold) in activity.iter_mut().zip(&self.thresholds.0) {
            *channel = channel.saturating_sub(threshold);
        }
        activity
    }

    /// Adds up the regions that a move in this block can change.
    #[inline(always)]
    pub(super) fn sum_around(&self, block: Place) -> ByteSums {
        const SIDE: usize = 2 * MARGIN;
        let first = usize::from(block) - MARGIN * (self.width + 1);
        let mut sums = ByteSums::ZERO;
        let mut uppers = [[0; BOTH]; SIDE];
        for row in 0..=SIDE {
            let blocks = &self.blocks[first + row * self.width..][..=SIDE];
            for col in 0..SIDE {
                let lower = added(&blocks[col].0, &blocks[col + 1].0);
                if row > 0 {
                    sums.add(&self.of_halves(&uppers[col], &lower));
                }
                uppers[col] = lower;
            }
        }
        sums
    }

    /// The places of all regions.
    pub(super) fn all(&self) -> impl Iterator<Item = Place> {
        0..(self.blocks.len() - self.width - 1) as Place
    }
}

#[inline(always)]
fn added(first: &[u8; BOTH], second: &[u8; BOTH]) -> [u8; BOTH] {
    let mut sum = [0; BOTH];
    for at in 0..BOTH {
        sum[at] = first[at].saturating_add(second[at]);
    }
    sum
}
