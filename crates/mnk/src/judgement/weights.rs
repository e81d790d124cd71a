//! The file of tuned numbers, and what each of them means.

/// The first line of the file, with the version of its layout.
pub const HEADER: &str = "mnk-shapes 1\n";

/// One feature for each pattern, each pair of patterns, and each rough kind of the best three.
pub const FEATURES: usize = SINGLES + PAIRS + TRIPLES;
pub(super) const SINGLES: usize = 16;
pub(super) const PAIRS: usize = 136;
const TRIPLES: usize = 56;

pub const HIDDEN: usize = 16;

/// The policy differs with the opponent's best threat: none, a fork, or a winning four.
pub const SITUATIONS: usize = 3;

/// The degrees of each kind of nearness: to the last move, to the move before it, and the number of stones around.
pub const NEARNESS: usize = 16;

/// The sections of `shapes.txt`, in order.
pub struct Weights {
    /// By side (the mover's, then the other's), feature and hidden unit.
    pub input: Vec<f32>,
    pub bias: Vec<f32>,
    /// By hidden unit, and then a constant.
    pub output: Vec<f32>,
    /// By situation, side and feature.
    pub policy: Vec<f32>,
    /// By situation, kind of nearness and degree.
    pub nearness: Vec<f32>,
}

impl Weights {
    /// `None` unless the text is whole and of this version. The sections' names are passed over.
    pub fn parse(text: &str) -> Option<Weights> {
        let words = text.strip_prefix(HEADER)?.split_ascii_whitespace();
        let mut numbers = words.filter_map(|word| word.parse().ok());
        let mut take = |count| {
            Some(numbers.by_ref().take(count).collect::<Vec<f32>>())
                .filter(|taken| taken.len() == count)
        };
        let weights = Weights {
            input: take(2 * FEATURES * HIDDEN)?,
            bias: take(HIDDEN)?,
            output: take(HIDDEN + 1)?,
            policy: take(SITUATIONS * 2 * FEATURES)?,
            nearness: take(SITUATIONS * 3 * NEARNESS)?,
        };
        numbers.next().is_none().then_some(weights)
    }
}
