//! What `mnk-tune` needs of the engine: a search with other weights, and the inputs of those
//! weights. It is not part of the stable interface.

use crate::{
    Cell, Game, Limits,
    engine::{alpha_beta::DECISIVE, deepen::deepen, table::Table},
    judgement::{self, nearness::Nearness, shapes},
    search::Clock,
    tactics::{Field, SHAPES, Threat},
};

pub use judgement::weights::{FEATURES, HEADER, HIDDEN, KNOBS, NEARNESS, Weights};

/// A score of this size is one unit of log-odds.
pub const SCORE_UNIT: f32 = judgement::SCORE_UNIT;

/// Whether the search sees a forced end.
pub fn is_decisive(score: i32) -> bool {
    score.abs() > DECISIVE
}

/// Weights, made ready for a search.
pub struct Model(judgement::Model);

impl Model {
    /// Builds the tables.
    pub fn new(weights: &Weights) -> Model {
        Model(judgement::Model::new(weights))
    }
}

/// The search alone, without the solver. It keeps its table through a game.
pub struct Thinker<'a>(&'a Model, Table);

impl<'a> Thinker<'a> {
    /// One with an empty table.
    pub fn new(model: &'a Model) -> Thinker<'a> {
        Thinker(model, Table::default())
    }

    /// The best move and its score; `None` if no move near the stones is allowed.
    pub fn think(&mut self, game: &Game, nodes: u64) -> Option<(Cell, i32)> {
        let (limits, field) = (Limits::new().nodes(nodes), Field::of(game, || false)?);
        self.1.prepare(2 * nodes, limits.memory);
        let opinion = deepen(field, &self.0.0, &self.1, &Clock::new(&limits), 100, &mut |_| {})?;
        Some((opinion.line[0], opinion.score))
    }
}

/// The features of each shape.
pub fn shape_features() -> Vec<[usize; 11]> {
    (0..SHAPES.patterns.len()).map(shapes::features).collect()
}

/// A position as the weights see it. Each pair is the mover's and the other player's.
pub struct Inputs {
    /// The shapes that the evaluation counts.
    pub counted: [Vec<u16>; 2],
    /// Which policy applies.
    pub situation: usize,
    /// Each sensible move, with its shapes and its degrees of nearness.
    pub moves: Vec<(Cell, [u16; 2], [u8; 3])>,
}

impl Inputs {
    /// `None` if the threats force the move.
    pub fn of(game: &Game) -> Option<Inputs> {
        let (field, sides) =
            (Field::of(game, || false)?, [game.to_move(), game.to_move().opponent()]);
        if sides.iter().any(|&side| field.has(side, Threat::Five))
            || field.has(sides[0], Threat::WinningFour)
        {
            return None;
        }
        let (nearness, mut moves) = (Nearness::new(field.layout), Vec::new());
        field.list_moves(&mut moves);
        let counted = |side| {
            let all = field.candidates().map(|point| field.shape(point, side));
            all.filter(|&shape| shapes::is_counted(shape)).map(|shape| shape as u16).collect()
        };
        let describe = |point| {
            let degrees =
                nearness.degrees(&field, point, field.recent()).map(|degree| degree as u8);
            (field.layout.cell(point), sides.map(|side| field.shape(point, side) as u16), degrees)
        };
        Some(Inputs {
            counted: sides.map(counted),
            situation: field.situation() as usize,
            moves: moves.into_iter().map(describe).collect(),
        })
    }
}
