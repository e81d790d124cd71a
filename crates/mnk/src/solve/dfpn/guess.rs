//! First guesses at the numbers of a position's children. Only speed depends on them.

use multiversion::multiversion;

use super::{
    goal::Numbers,
    question::Question,
    weights::{ONE, Weights},
};
use crate::{
    search::{exp2, log2},
    solve::bitboard::{Bit, Bits, Grid},
};

/// The logarithm of a number is guessed as a weighted sum of these:
///
/// 0. one;
/// 1. the logarithm of the mover's potential;
/// 2. the same for the other player;
/// 3. the cell's share of the mover's potential;
/// 4. the same for the other player;
/// 5. how far the cell's weight falls short of the best one's;
/// 6. whether the move is a four;
/// 7. the logarithm of the number of empty cells, over 32;
/// 8. the logarithm of the move's rank by weight, times the number of empty cells over 32, up to 2.
type Coefficients = [f32; 9];

/// For the attacker's moves and then the defender's: the work to show that the move succeeds, and
/// that it fails. An evolution strategy fitted them to keep node counts low, on positions of 4,N,4
/// and of boards from 6,9,5 to 9,9,5.
const COEFFICIENTS: [[Coefficients; 2]; 2] = [
    [
        [14.0, -2.3, -0.7, -0.3, 4.8, 4.7, -0.4, 0.7, 0.5],
        [1.0, 3.8, -1.3, 10.6, -0.1, -7.4, -0.5, -0.4, 0.4],
    ],
    [
        [-2.3, -2.3, 3.6, -1.7, -15.3, 5.5, 1.8, 0.1, 4.2],
        [4.4, -0.9, -2.3, 3.4, 6.5, -0.7, 0.0, -1.1, 0.3],
    ],
];

/// More potential than this only means a large board.
const LARGE_POTENTIAL: f32 = 5.0;

#[derive(Default)]
pub(super) struct Guesser {
    /// For each move: both players' weights blended, with the more central cell a hair ahead.
    blended: Vec<f32>,
    pub(super) numbers: Vec<Numbers>,
}

/// Fills `guesser.numbers` for each of the moves. `sides` are the mover's weights and the other's.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn guess<const W: usize>(
    guesser: &mut Guesser,
    grid: &Grid<W>,
    sides: &[Weights<W>; 2],
    moves: Bits<W>,
    question: Question<'_, W>,
) {
    let is_attacker = question.mover == question.goal.attacker;
    let coefficients = COEFFICIENTS[usize::from(!is_attacker)];
    let blend = if is_attacker { 0.78 } else { 1.6 };
    let weights = |index: Bit| [real(sides[0].cells[index]), real(sides[1].cells[index])];
    guesser.blended.clear();
    let mut best = 1e-9;
    for index in moves.iter() {
        let [own, other] = weights(index);
        let blended = (own + blend * other) * (1.0 - 1e-6 * grid.remoteness(index));
        guesser.blended.push(blended);
        best = if blended > best { blended } else { best };
    }

    let potentials = [0, 1].map(|side| real(sides[side].potential).min(LARGE_POTENTIAL) + 0.125);
    let shares = potentials.map(|potential| 1.0 / potential);
    let size = log2(question.plies as f32) - 5.0;
    let rank_scale = (question.plies as f32 / 32.0).min(2.0);
    let shared = coefficients
        .map(|c| c[0] + c[1] * log2(potentials[0]) + c[2] * log2(potentials[1]) + c[7] * size);
    guesser.numbers.clear();
    for (index, &blended) in moves.iter().zip(&guesser.blended) {
        let [own, other] = weights(index);
        let shortfall = 1.0 - blended / best;
        let four = f32::from(sides[0].fours.has(index));
        let better_moves: u32 =
            guesser.blended.iter().map(|&rival| u32::from(rival > blended)).sum();
        let rank = log2(better_moves as f32 + 1.0);
        let number = |number: usize| {
            let c = &coefficients[number];
            exp2(
                shared[number]
                    + c[3] * own * shares[0]
                    + c[4] * other * shares[1]
                    + c[5] * shortfall
                    + c[6] * four
                    + c[8] * rank * rank_scale,
            )
        };
        // A move succeeds when the next player fails.
        guesser.numbers.push(Numbers { fail: number(0), succeed: number(1) });
    }
}

#[inline(always)]
fn real(weight: u64) -> f32 {
    weight as i64 as f32 / ONE as f32
}
