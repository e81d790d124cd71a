//! The vector scan. It treats a batch as one long row of bytes and ignores where boards begin.
//!
//! A cell takes two bits, so the four quarters of a tile of boards are laid over each other in one row. The
//! players' numbers are single bits, so the AND of K cells, one step apart, is the number of the player who holds
//! them all, or 0. A mask then clears the windows that leave their board.
//! The loops work on whole [`Lanes`], which the compiler turns into vector instructions.

use std::borrow::Cow;

use multiversion::multiversion;

use super::Outcome;
use crate::{Rules, rules::DIRECTIONS};

const LANES: usize = 64;
type Lanes = [u8; LANES];

/// A quarter of a tile fills about this much, so that all buffers stay in the first-level cache.
const QUARTER_BYTES: usize = 1152;

pub(super) struct Scanner {
    area: usize,
    k: usize,
    steps: [usize; 4],
    quarter_boards: usize,
    /// For each cell of a quarter and each direction: all bits if a window starts there, else none.
    masks: Vec<[Lanes; 4]>,
}

struct Buffers {
    packed: Vec<u8>,
    /// For each cell: the players whose windows start there, and whether it is empty.
    notes: [Vec<u8>; 2],
    /// The same for each board.
    unions: [Vec<u8>; 2],
}

impl Scanner {
    pub(super) fn new(rules: Rules, boards: usize) -> Scanner {
        let (rows, cols, area) = (rules.rows(), rules.cols(), rules.area());
        let quarter_boards = (QUARTER_BYTES / area).min(boards.div_ceil(4)).max(1);
        let mut masks = vec![[[0; LANES]; 4]; (quarter_boards * area).div_ceil(LANES)];
        let reach = rules.k() as i32 - 1;
        for at in 0..quarter_boards * area {
            let (row, col) = ((at % area / cols) as i32, (at % cols) as i32);
            for (d, (dr, dc)) in DIRECTIONS.into_iter().enumerate() {
                if row + dr * reach < rows as i32 && (0..cols as i32).contains(&(col + dc * reach))
                {
                    masks[at / LANES][d][at % LANES] = u8::MAX;
                }
            }
        }
        Scanner { area, k: rules.k(), steps: [1, cols, cols + 1, cols - 1], quarter_boards, masks }
    }

    /// Judges whole boards under the free rule.
    pub(super) fn scan(&self, cells: &[u8], outcomes: &mut [Outcome]) {
        let (row, tile) = ((self.masks.len() + 2) * LANES, 4 * self.quarter_boards * self.area);
        let mut buffers = Buffers {
            packed: vec![0; row + (self.k - 1) * self.steps[2]],
            notes: [vec![0; row], vec![0; row]],
            unions: [vec![0; self.quarter_boards], vec![0; self.quarter_boards]],
        };
        for (number, outcomes) in outcomes.chunks_mut(4 * self.quarter_boards).enumerate() {
            // A tile's last vector reads past its end, so the last tiles are copied and padded.
            let mut rest = Cow::from(&cells[number * tile..]);
            if rest.len() < tile + LANES {
                rest.to_mut().resize(tile + LANES, 0);
            }
            if !scan_tile(self, &rest, &mut buffers, outcomes) {
                let boards = rest.chunks(self.area).zip(outcomes);
                let strays = boards.filter(|(board, _)| board.iter().any(|&cell| cell > 2));
                strays.for_each(|(_, outcome)| *outcome = Outcome::Invalid);
            }
        }
    }
}

/// Returns whether all cells are sure to be 0, 1 or 2.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn scan_tile(
    scanner: &Scanner,
    cells: &[u8],
    buffers: &mut Buffers,
    outcomes: &mut [Outcome],
) -> bool {
    let Buffers { packed, notes, unions } = buffers;
    let highest = pack(scanner, cells, packed);
    // The common sizes get loops that the compiler unrolls.
    match scanner.k {
        3 => note_cells(scanner, 3, packed, notes),
        4 => note_cells(scanner, 4, packed, notes),
        5 => note_cells(scanner, 5, packed, notes),
        k => note_cells(scanner, k, packed, notes),
    }
    for (notes, unions) in notes.iter_mut().zip(unions.iter_mut()) {
        match scanner.area {
            9 => gather_small(9, notes, unions),
            area @ ..LANES => gather_small(area, notes, unions),
            area => gather_large(area, notes, unions),
        }
    }
    for (quarter, outcomes) in outcomes.chunks_mut(scanner.quarter_boards).enumerate() {
        let [one, two] = [1_u8 << (2 * quarter), 2 << (2 * quarter)];
        for ((outcome, lines), empty) in outcomes.iter_mut().zip(&unions[0]).zip(&unions[1]) {
            let open = if empty & one != 0 { Outcome::Pending } else { Outcome::Draw };
            let unless_two = if lines & one != 0 { Outcome::OneWins } else { open };
            let if_two = if lines & one != 0 { Outcome::Invalid } else { Outcome::TwoWins };
            *outcome = if lines & two != 0 { if_two } else { unless_two };
        }
    }
    highest <= 2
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

/// Returns the highest cell.
#[inline(always)]
fn pack(scanner: &Scanner, cells: &[u8], packed: &mut [u8]) -> u8 {
    let (length, mut highest) = (scanner.masks.len() * LANES, [0; LANES]);
    let quarter =
        |n: usize| cells[n * scanner.quarter_boards * scanner.area..][..length].as_chunks().0;
    let pairs = quarter(0).iter().zip(quarter(1)).zip(quarter(2).iter().zip(quarter(3)));
    for (((&a, &b), (&c, &d)), out) in pairs.zip(packed.as_chunks_mut().0) {
        highest = zip(highest, zip(zip(a, b, u8::max), zip(c, d, u8::max), u8::max), u8::max);
        let (low, high) = (zip(a, b, |a, b| a & 3 | b << 2), zip(c, d, |c, d| c & 3 | d << 2));
        *out = zip(low, high, |low, high| low & 15 | high << 4);
    }
    highest.iter().fold(0, |a, &b| a.max(b))
}

#[inline(always)]
fn note_cells(scanner: &Scanner, k: usize, packed: &[u8], [winners, empties]: &mut [Vec<u8>; 2]) {
    let notes = winners.as_chunks_mut().0.iter_mut().zip(empties.as_chunks_mut().0);
    for (block, (masks, (winners, empties))) in scanner.masks.iter().zip(notes).enumerate() {
        let cells = &packed[block * LANES..];
        let first = load(cells, 0);
        let mut lines = [0; LANES];
        for (&mask, step) in masks.iter().zip(scanner.steps) {
            let mut window = mask;
            for n in 1..k {
                window = zip(window, load(cells, n * step), |a, b| a & b);
            }
            lines = zip(lines, window, |a, b| a | b);
        }
        *winners = zip(lines, first, |line, cell| line & cell);
        *empties = zip(first, first, |cell, _| !(cell | cell >> 1));
    }
}

/// Boards shorter than a vector: every cell takes in the notes of the cells after it, three times as many in each
/// pass, until each board's first cell has the union.
#[inline(always)]
fn gather_small(area: usize, notes: &mut [u8], unions: &mut [u8]) {
    let mut covered = 1;
    while covered < area {
        let (near, far) = (covered.min(area - covered), (2 * covered).min(area - covered));
        for block in 0..notes.len() / LANES - 2 {
            let notes = &mut notes[block * LANES..];
            let union = zip(load(notes, near), load(notes, far), |a, b| a | b);
            let union = zip(union, load(notes, 0), |a, b| a | b);
            notes[..LANES].copy_from_slice(&union);
        }
        covered += far;
    }
    for (union, board) in unions.iter_mut().zip(notes.chunks_exact(area)) {
        *union = board[0];
    }
}

#[inline(always)]
fn gather_large(area: usize, notes: &[u8], unions: &mut [u8]) {
    for (union, board) in unions.iter_mut().zip(notes.chunks_exact(area)) {
        let mut lanes = load(board, area - LANES);
        for &block in board.as_chunks().0 {
            lanes = zip(lanes, block, |a, b| a | b);
        }
        *union = lanes.iter().fold(0, |a, b| a | b);
    }
}
