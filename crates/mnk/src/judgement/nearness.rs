//! How near a move is to the last two, and to other stones.

use super::weights::NEARNESS;
use crate::tactics::{Field, Layout, Point};

/// For each difference of two points, plus the number of points: their degree of nearness.
#[derive(Clone)]
pub(crate) struct Nearness(Vec<u8>);

impl Nearness {
    pub(crate) fn new(layout: Layout) -> Nearness {
        let mut degrees = vec![0; 2 * layout.size];
        for (down, right) in
            (-4..=4_i32).flat_map(|down| (-4..=4_i32).map(move |right| (down, right)))
        {
            let (far, near) = (down.abs().max(right.abs()), down.abs().min(right.abs()));
            degrees[(layout.size as i32 + layout.offset(down, right)) as usize] =
                (far * (far + 1) / 2 + near) as u8;
        }
        Nearness(degrees)
    }

    #[inline]
    pub(crate) fn around(&self, recent: [Point; 2]) -> Around<'_> {
        let size = self.0.len() / 2;
        Around(recent.map(|point| &self.0[size - point.index()..][..size]))
    }
}

/// For each point, its degree of nearness to the last move and to the one before.
#[derive(Clone, Copy)]
pub(crate) struct Around<'a>([&'a [u8]; 2]);

impl Around<'_> {
    /// Those two degrees, and that of the cell's company.
    #[inline(always)]
    pub(crate) fn degrees(self, field: &Field, point: Point) -> [usize; 3] {
        let to = |recent: usize| usize::from(self.0[recent][point.index()]) % NEARNESS;
        [to(0), to(1), field.company(point).min(NEARNESS - 1)]
    }

    /// What they add to a move's policy, with a weight for each degree of each.
    #[inline(always)]
    pub(crate) fn weigh(self, field: &Field, point: Point, weights: &[[i16; NEARNESS]; 3]) -> i32 {
        let [last, before, company] = self.degrees(field, point);
        i32::from(weights[0][last]) + i32::from(weights[1][before]) + i32::from(weights[2][company])
    }
}
