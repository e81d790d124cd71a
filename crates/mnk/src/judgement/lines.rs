//! Numbers the lines that the network reads: the four cells on either side of an empty cell.
//!
//! ```text
//! # # . X [ ] X O . .     A key has two bits for each cell, the leftmost lowest: 0 is empty,
//! 3 3 0 1     1 2 0 0     1 and 2 are stones, and 3 is beyond the edge.
//! ```
//!
//! No five passes stones of both colours, so what lies behind those counts as beyond the edge.

use std::sync::LazyLock;

/// There are 79 half lines, and a line has the same number as its mirror image.
pub const LINE_COUNT: usize = 79 * 80 / 2;

pub struct Lines {
    /// By key.
    pub numbers: Box<[u16; 1 << 16]>,
    /// By number.
    pub keys: Vec<u16>,
    /// By number, the line with the colours exchanged.
    pub exchanged: Vec<u16>,
    /// By number, whether the line holds a stone.
    pub has_stone: Vec<bool>,
}

pub static LINES: LazyLock<Lines> = LazyLock::new(|| {
    let halves: Vec<u16> = (0..256).filter(|&half| visible(half) == half).collect();
    let mut keys = Vec::new();
    for (count, &left) in (1..).zip(&halves) {
        keys.extend(halves[..count].iter().map(|&right| left | mirrored(right)));
    }

    let place = |half| halves.partition_point(|&other| other < visible(half)) as u16;
    let lefts: Vec<u16> = (0..256).map(place).collect();
    let mut numbers = Vec::with_capacity(1 << 16);
    for right in (0..256).map(|half| place(mirrored(half << 8))) {
        let number = |high: u16, low: u16| high * (high + 1) / 2 + low;
        numbers.extend(lefts.iter().map(|&left| number(left.max(right), left.min(right))));
    }
    let exchanged = keys.iter().map(|&key| numbers[usize::from(exchange(key))]).collect();
    let has_stone = keys.iter().map(|key| (key ^ key >> 1) & 0x5555 != 0).collect();
    let numbers = numbers.try_into().expect("a slot for each key");
    Lines { numbers, keys, exchanged, has_stone }
});

/// A left half with the edge in place of all that cannot matter.
fn visible(half: u16) -> u16 {
    let mut seen = 0;
    for place in [6, 4, 2, 0] {
        seen |= half >> place & 3;
        if seen == 3 {
            return half | ((1 << place) - 1);
        }
    }
    half
}

/// The same line, read from its other end.
fn mirrored(key: u16) -> u16 {
    exchange(key.reverse_bits())
}

fn exchange(key: u16) -> u16 {
    (key & 0x5555) << 1 | key >> 1 & 0x5555
}
