//! The vector scan. It treats a batch as one long row of bytes and ignores where boards begin.
//!
//! The players' numbers are single bits, so the AND of K cells, one step apart, is the number of
//! the player who holds them all, or 0. A mask then clears the windows that leave their board.
//! The loops work on whole [`Lanes`], which the compiler turns into vector instructions.

use multiversion::multiversion;

use super::Outcome;
use crate::{Rules, rules::DIRECTIONS};

const LANES: usize = 64;
type Lanes = [u8; LANES];

/// The boards of one pass fill about this much, so that the masks stay in the first-level cache.
const TILE_BYTES: usize = 2048;

// What the scan notes about a cell, beside the numbers of the players whose windows start there.
const EMPTY: u8 = 4;
const BAD: u8 = 8;

/// The verdict for each union of a board's notes.
const OUTCOMES: [Outcome; 16] = {
    use Outcome::{Draw, Invalid, OneWins, Pending, TwoWins};
    let mut outcomes = [Invalid; 16];
    (outcomes[0], outcomes[1], outcomes[2]) = (Draw, OneWins, TwoWins);
    (outcomes[4], outcomes[5], outcomes[6]) = (Pending, OneWins, TwoWins);
    outcomes
};

pub(super) struct Scanner {
    area: usize,
    k: usize,
    steps: [usize; 4],
    tile_boards: usize,
    /// For each cell of a tile and each direction: 3 if a window starts there, else 0.
    masks: Vec<[Lanes; 4]>,
}

impl Scanner {
    pub(super) fn new(rules: Rules, boards: usize) -> Scanner {
        let (rows, cols, area) = (rules.rows(), rules.cols(), rules.area());
        let tile_boards = (TILE_BYTES / area).min(boards).max(1);
        let mut masks = vec![[[0; LANES]; 4]; (tile_boards * area).div_ceil(LANES)];
        let reach = rules.k() as i32 - 1;
        for at in 0..tile_boards * area {
            let (row, col) = ((at % area / cols) as i32, (at % cols) as i32);
            for (d, (dr, dc)) in DIRECTIONS.into_iter().enumerate() {
                if row + dr * reach < rows as i32 && (0..cols as i32).contains(&(col + dc * reach))
                {
                    masks[at / LANES][d][at % LANES] = 3;
                }
            }
        }
        Scanner { area, k: rules.k(), steps: [1, cols, cols + 1, cols - 1], tile_boards, masks }
    }

    /// Judges whole boards under the free rule.
    pub(super) fn scan(&self, cells: &[u8], outcomes: &mut [Outcome]) {
        // A tile's last windows read past its end, so the last tiles are copied and padded.
        let span = self.masks.len() * LANES + (self.k - 1) * self.steps[2];
        let mut padded = Vec::new();
        let mut notes = vec![0; (self.masks.len() + 2) * LANES];
        for (tile, outcomes) in outcomes.chunks_mut(self.tile_boards).enumerate() {
            let mut rest = &cells[tile * self.tile_boards * self.area..];
            if rest.len() < span {
                padded.clear();
                padded.extend_from_slice(rest);
                padded.resize(span, 0);
                rest = &padded;
            }
            scan_tile(self, rest, &mut notes, outcomes);
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn scan_tile(scanner: &Scanner, cells: &[u8], notes: &mut [u8], outcomes: &mut [Outcome]) {
    // The common lengths get loops that the compiler unrolls.
    match scanner.k {
        3 => note_cells(scanner, 3, cells, notes),
        4 => note_cells(scanner, 4, cells, notes),
        5 => note_cells(scanner, 5, cells, notes),
        k => note_cells(scanner, k, cells, notes),
    }
    match scanner.area {
        9 => gather_small(9, notes, outcomes),
        area @ ..LANES => gather_small(area, notes, outcomes),
        area => gather_large(area, notes, outcomes),
    }
}

#[inline(always)]
fn load(bytes: &[u8], at: usize) -> Lanes {
    *bytes[at..].first_chunk().expect("the buffers are padded")
}

#[inline(always)]
fn zip(mut a: Lanes, b: Lanes, op: impl Fn(u8, u8) -> u8) -> Lanes {
    for lane in 0..LANES {
        a[lane] = op(a[lane], b[lane]);
    }
    a
}

#[inline(always)]
fn note_cells(scanner: &Scanner, k: usize, cells: &[u8], notes: &mut [u8]) {
    for (block, (masks, out)) in scanner.masks.iter().zip(notes.as_chunks_mut().0).enumerate() {
        let cells = &cells[block * LANES..];
        let first = load(cells, 0);
        let mut lines = [0; LANES];
        for (&mask, step) in masks.iter().zip(scanner.steps) {
            let mut window = mask;
            for n in 1..k {
                window = zip(window, load(cells, n * step), |a, b| a & b);
            }
            lines = zip(lines, window, |a, b| a | b);
        }
        *out = zip(lines, first, |line, cell| {
            (line & cell) | if cell == 0 { EMPTY } else { 0 } | if cell > 2 { BAD } else { 0 }
        });
    }
}

/// Boards shorter than a vector: every cell takes in the notes of the `area` cells from it on, and
/// then each board's first cell has the union.
#[inline(always)]
fn gather_small(area: usize, notes: &mut [u8], outcomes: &mut [Outcome]) {
    for block in 0..notes.len() / LANES - 2 {
        let notes = &mut notes[block * LANES..];
        let mut union = load(notes, 0);
        for n in 1..area {
            union = zip(union, load(notes, n), |a, b| a | b);
        }
        notes[..LANES].copy_from_slice(&union);
    }
    for (outcome, board) in outcomes.iter_mut().zip(notes.chunks_exact(area)) {
        *outcome = OUTCOMES[usize::from(board[0] & 15)];
    }
}

#[inline(always)]
fn gather_large(area: usize, notes: &[u8], outcomes: &mut [Outcome]) {
    for (outcome, board) in outcomes.iter_mut().zip(notes.chunks_exact(area)) {
        let mut union = load(board, area - LANES);
        for &block in board.as_chunks().0 {
            union = zip(union, block, |a, b| a | b);
        }
        *outcome = OUTCOMES[usize::from(union.iter().fold(0, |a, b| a | b) & 15)];
    }
}
