//! The engine's tuned numbers, and the tables that are built from them.
//!
//! Each empty cell has a shape for each player, and each shape has a few features. The evaluation
//! adds up a short vector for every feature on the board, and passes the sum through one hidden
//! layer. The policy adds up a number for each feature of a move, to rank the moves.

use std::sync::LazyLock;

use super::patterns::{Pattern, SHAPE_SLOTS, SHAPES};

/// One feature for each pattern, each pair of patterns, and each rough kind of the best three.
pub(super) const FEATURES: usize = 16 + 136 + 56;
pub(super) const HIDDEN: usize = 16;

/// The policy differs with the opponent's best threat: none, a fork, or a winning four.
pub(super) const SITUATIONS: usize = 3;

/// Kinds of nearness: to the last move, to the move before it, and the number of stones around.
pub(super) const NEARNESS: usize = 16;

/// Fixed-point units of the hidden layer, and of a score or policy for one unit of log-odds.
const HIDDEN_UNIT: f32 = 256.0;
pub(super) const SCORE_UNIT: f32 = 200.0;

pub(super) fn features(shape: usize) -> [usize; 11] {
    let [a, b, c, d] = SHAPES.patterns[shape].map(|pattern| pattern as usize);
    let pair = |high: usize, low: usize| 16 + high * (high + 1) / 2 + low;
    let [x, y, z] =
        [a, b, c].map(|pattern| [0, 0, 0, 0, 0, 1, 2, 2, 2, 3, 3, 4, 4, 5, 5, 5][pattern]);
    let triple = 16 + 136 + x * (x + 1) * (x + 2) / 6 + y * (y + 1) / 2 + z;
    [a, b, c, d, pair(a, b), pair(a, c), pair(a, d), pair(b, c), pair(b, d), pair(c, d), triple]
}

/// Cells with no friendly stone in line are left out of the evaluation, so that it does not
/// depend on the size of the board.
pub(super) fn is_counted(shape: usize) -> bool {
    SHAPES.patterns[shape][0] >= Pattern::ClosedTwo
}

/// The numbers that shape the search. Depths are in moves.
#[derive(Clone, Copy)]
pub(super) enum Knob {
    /// What a reply to an open three, and a four, take from the depth.
    DefenceCost,
    FourCost,
    /// Late moves are reduced by their rank, by their policy, and where a cut is expected.
    RankReduction,
    PolicyReduction,
    CutReduction,
    /// How many moves are searched, and how that grows with depth.
    Width,
    WidthGrowth,
    /// In hundreds of score: how far from the window a position must be to be cut short.
    HighMargin,
    LowMargin,
    /// What a pass takes from the depth.
    PassCost,
    /// The weight of past cut-offs beside the policy.
    History,
}

pub(super) const KNOBS: usize = Knob::History as usize + 1;

/// The sections of `weights.txt`, in order.
#[derive(Clone)]
pub(super) struct Weights {
    pub(super) knobs: Vec<f32>,
    /// By side (the mover's, then the other's), feature and hidden unit.
    pub(super) input: Vec<f32>,
    pub(super) bias: Vec<f32>,
    /// By hidden unit, and then a constant.
    pub(super) output: Vec<f32>,
    /// By situation, side and feature.
    pub(super) policy: Vec<f32>,
    /// By situation, kind of nearness and degree.
    pub(super) nearness: Vec<f32>,
}

impl Weights {
    /// Words are passed over, and so are lines that begin with `#`.
    pub(super) fn parse(text: &str) -> Option<Weights> {
        let words = text
            .lines()
            .filter(|line| !line.starts_with('#'))
            .flat_map(str::split_ascii_whitespace);
        let mut numbers = words.filter_map(|word| word.parse().ok());
        let mut take = |count| {
            Some(numbers.by_ref().take(count).collect::<Vec<f32>>())
                .filter(|taken| taken.len() == count)
        };
        let weights = Weights {
            knobs: take(KNOBS)?,
            input: take(2 * FEATURES * HIDDEN)?,
            bias: take(HIDDEN)?,
            output: take(HIDDEN + 1)?,
            policy: take(SITUATIONS * 2 * FEATURES)?,
            nearness: take(SITUATIONS * 3 * NEARNESS)?,
        };
        numbers.next().is_none().then_some(weights)
    }
}

/// A shape's or a board's input to the hidden layer, when its player is to move and when not.
pub(super) type Sums = [[i16; HIDDEN]; 2];

pub(super) struct Model {
    pub(super) knobs: [f32; KNOBS],
    pub(super) sums: Box<[Sums; SHAPE_SLOTS]>,
    bias: [i16; HIDDEN],
    output: [i16; HIDDEN],
    constant: i32,
    /// By situation, side and shape.
    pub(super) policy: Vec<[[i16; SHAPE_SLOTS]; 2]>,
    pub(super) nearness: [[[i16; NEARNESS]; 3]; SITUATIONS],
}

pub(super) static MODEL: LazyLock<Model> = LazyLock::new(|| {
    Model::new(&Weights::parse(include_str!("weights.txt")).expect("the weights are complete"))
});

impl Model {
    pub(super) fn new(weights: &Weights) -> Model {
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
            knobs: from_fn(|knob| weights.knobs[knob]),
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

    #[inline]
    pub(super) fn knob(&self, knob: Knob) -> f32 {
        self.knobs[knob as usize]
    }

    /// The log-odds that the mover wins, in [`SCORE_UNIT`]s.
    #[inline]
    pub(super) fn evaluate(&self, mover: &Sums, other: &Sums) -> i32 {
        let unit = |unit: usize| {
            let input = mover[0][unit].wrapping_add(other[1][unit]).wrapping_add(self.bias[unit]);
            i32::from(input.max(0)) * i32::from(self.output[unit])
        };
        (0..HIDDEN).map(unit).sum::<i32>() / HIDDEN_UNIT as i32 + self.constant
    }
}
