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

    /// The degrees of a cell's nearness to the `recent` moves, and of its company.
    #[inline]
    pub(crate) fn degrees(&self, field: &Field, point: Point, recent: [Point; 2]) -> [usize; 3] {
        let to = |other: Point| {
            usize::from(self.0[field.layout.size + point.index() - other.index()]) % NEARNESS
        };
        [to(recent[0]), to(recent[1]), field.company(point).min(NEARNESS - 1)]
    }
}
