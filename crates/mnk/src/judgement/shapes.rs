//! The tables that are built from the weights.
//!
//! Each empty cell has a shape for each player, and each shape has a few features. The evaluation
//! adds up a short vector for every feature on the board, and passes the sum through one hidden
//! layer. The policy adds up a number for each feature of a move, to rank the moves.

use std::sync::LazyLock;

use super::weights::{FEATURES, HIDDEN, NEARNESS, PAIRS, SINGLES, SITUATIONS, Weights};
use crate::tactics::{Pattern, SHAPE_SLOTS, SHAPES};

/// Fixed-point units of the hidden layer, and of a score or policy for one unit of log-odds.
const HIDDEN_UNIT: f32 = 256.0;
pub(crate) const SCORE_UNIT: f32 = 200.0;

pub(crate) fn features(shape: usize) -> [usize; 11] {
    let [a, b, c, d] = SHAPES.patterns[shape].map(|pattern| pattern as usize);
    let pair = |high: usize, low: usize| SINGLES + high * (high + 1) / 2 + low;
    let [x, y, z] =
        [a, b, c].map(|pattern| [0, 0, 0, 0, 0, 1, 2, 2, 2, 3, 3, 4, 4, 5, 5, 5][pattern]);
    let triple = SINGLES + PAIRS + x * (x + 1) * (x + 2) / 6 + y * (y + 1) / 2 + z;
    [a, b, c, d, pair(a, b), pair(a, c), pair(a, d), pair(b, c), pair(b, d), pair(c, d), triple]
}

/// Cells with no friendly stone in line are left out of the evaluation, so that it does not
/// depend on the size of the board.
pub(crate) fn is_counted(shape: usize) -> bool {
    SHAPES.patterns[shape][0] >= Pattern::ClosedTwo
}

/// A shape's or a board's input to the hidden layer, when its player is to move and when not.
pub(crate) type Sums = [[i16; HIDDEN]; 2];

pub(crate) struct Model {
    pub(crate) sums: Box<[Sums; SHAPE_SLOTS]>,
    bias: [i16; HIDDEN],
    output: [i16; HIDDEN],
    constant: i32,
    /// By situation, side and shape.
    pub(crate) policy: Vec<[[i16; SHAPE_SLOTS]; 2]>,
    pub(crate) nearness: [[[i16; NEARNESS]; 3]; SITUATIONS],
}

pub(crate) static MODEL: LazyLock<Model> = LazyLock::new(|| {
    Model::new(&Weights::parse(include_str!("shapes.txt")).expect("the weights are complete"))
});

impl Model {
    pub(crate) fn new(weights: &Weights) -> Model {
        use std::array::from_fn;
        let score = |weight: f32| (weight * SCORE_UNIT).round() as i16;
        let hidden = |weight: f32| (weight * HIDDEN_UNIT).round() as i16;
        let mut sums = vec![[[0; HIDDEN]; 2]; SHAPE_SLOTS];
        let mut policy = vec![[[0; SHAPE_SLOTS]; 2]; SITUATIONS];
        for shape in 0..SHAPES.patterns.len() {
            let features = features(shape);
            for side in 0..2 {
                let input = |unit| {
                    features
                        .iter()
                        .map(|feature| weights.input[(side * FEATURES + feature) * HIDDEN + unit])
                        .sum()
                };
                if is_counted(shape) {
                    sums[shape][side] = from_fn(|unit| hidden(input(unit)));
                }
                for (situation, policy) in policy.iter_mut().enumerate() {
                    let row = &weights.policy[(situation * 2 + side) * FEATURES..];
                    policy[side][shape] = score(features.iter().map(|&feature| row[feature]).sum());
                }
            }
        }
        Model {
            sums: sums.try_into().expect("a slot for each shape"),
            bias: from_fn(|unit| hidden(weights.bias[unit])),
            output: from_fn(|unit| score(weights.output[unit])),
            constant: score(weights.output[HIDDEN]).into(),
            policy,
            nearness: from_fn(|situation| {
                from_fn(|kind| {
                    from_fn(|degree| {
                        score(weights.nearness[(situation * 3 + kind) * NEARNESS + degree])
                    })
                })
            }),
        }
    }

    /// The log-odds that the mover wins, in [`SCORE_UNIT`]s.
    #[inline]
    pub(crate) fn evaluate(&self, mover: &Sums, other: &Sums) -> i32 {
        let unit = |unit: usize| {
            let input = mover[0][unit].wrapping_add(other[1][unit]).wrapping_add(self.bias[unit]);
            i32::from(input.max(0)) * i32::from(self.output[unit])
        };
        (0..HIDDEN).map(unit).sum::<i32>() / HIDDEN_UNIT as i32 + self.constant
    }
}
