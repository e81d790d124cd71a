//! Numbers the lines that the network reads: the four cells on either side of an empty cell.
//!
//! ```text
//! # # . X [ ] X O . .     A key has two bits for each cell, the leftmost lowest: 0 is empty,
//! 3 3 0 1     1 2 0 0     1 and 2 are stones, and 3 is beyond the edge.
//! ```

use std::sync::LazyLock;

/// There are 121 half lines, and a line has the same number as its mirror image.
pub const LINE_COUNT: usize = 121 * 122 / 2;

pub struct Lines {
    /// By key.
    pub numbers: Box<[u16; 1 << 16]>,
    /// By number.
    pub keys: Vec<u16>,
    /// By number, the line with the colours exchanged.
    pub exchanged: Vec<u16>,
}

pub static LINES: LazyLock<Lines> = LazyLock::new(|| {
    let is_wall = |half: u16, place: u16| half >> (2 * place) & 3 == 3;
    let halves: Vec<u16> = (0..256)
        .filter(|&half| (1..4).all(|place| !is_wall(half, place) || is_wall(half, place - 1)))
        .collect();
    let pairs = |&left| halves.iter().take_while(move |&&right| right <= left).zip([left; 121]);
    let keys: Vec<u16> =
        halves.iter().flat_map(pairs).map(|(&right, left)| left | mirrored(right)).collect();
    let mut numbers = vec![0; 1 << 16];
    for (number, &key) in (0..).zip(&keys) {
        numbers[usize::from(key)] = number;
        numbers[usize::from(mirrored(key))] = number;
    }
    let exchanged = keys.iter().map(|&key| numbers[usize::from(exchange(key))]).collect();
    Lines { numbers: numbers.try_into().expect("a slot for each key"), keys, exchanged }
});

/// The same line, read from its other end.
pub fn mirrored(key: u16) -> u16 {
    exchange(key.reverse_bits())
}

fn exchange(key: u16) -> u16 {
    (key & 0x5555) << 1 | key >> 1 & 0x5555
}
