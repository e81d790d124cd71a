//! What `mnk-tune` needs of the engine: a search with other weights, and the inputs of those
//! weights. It is not part of the stable interface.

use std::sync::Arc;

use crate::{
    Cell, Game, Limits, Player, Rules,
    judgement::{self, Judge, nearness::Nearness, network::Network, shapes},
    lookahead::{
        alpha_beta::DECISIVE,
        deepen::{ANY_DEPTH, Question, deepen},
        table::Table,
    },
    search::Clock,
    tactics::{Field, Point, SHAPES, THREAT_KINDS, Threat},
};

pub use crate::lookahead::knobs::{KNOBS_HEADER, Knobs};
pub use crate::solve::wins::samples::ProofSample;
pub use judgement::{
    lines::LINES,
    network::{head_of, proving_head_of},
    weights::{HEADER, Weights},
};

/// A score of this size is one unit of log-odds.
pub const SCORE_UNIT: f32 = judgement::SCORE_UNIT;

/// Whether the search sees a forced end.
pub fn is_decisive(score: i32) -> bool {
    score.abs() > DECISIVE
}

/// Weights, made ready for a search.
pub struct Model {
    shapes: Arc<shapes::Model>,
    network: Option<Arc<Network>>,
    knobs: Knobs,
}

impl Model {
    /// Builds the tables. `None` if `network` is no whole file of this version.
    pub fn new(weights: &Weights, network: Option<&[u8]>, knobs: Knobs) -> Option<Model> {
        let network = match network {
            Some(file) => Some(Arc::new(Network::parse(file)?)),
            None => None,
        };
        Some(Model { shapes: Arc::new(shapes::Model::new(weights)), network, knobs })
    }

    /// The same weights under another search.
    pub fn with_knobs(&self, knobs: Knobs) -> Model {
        Model { shapes: Arc::clone(&self.shapes), network: self.network.clone(), knobs }
    }

    fn judge(&self, field: &Field) -> Judge<'_> {
        Judge::new(&self.shapes, self.network.as_deref(), field)
    }

    /// What a search for the mover's win finds out within the limits, with this network as the proving
    /// one. The board may have up to 15 rows and columns.
    pub fn proof_samples(&self, game: &Game, limits: &Limits) -> Vec<ProofSample> {
        crate::solve::wins::samples::proof_samples(game, self.network.as_deref(), limits)
    }
}

/// The search alone, without the solver. It keeps its table through a game.
pub struct Thinker<'a> {
    model: &'a Model,
    table: Table,
    /// The position of the last call.
    field: Option<Field>,
}

impl<'a> Thinker<'a> {
    /// One with an empty table.
    pub fn new(model: &'a Model) -> Thinker<'a> {
        Thinker { model, table: Table::default(), field: None }
    }

    /// The best move and its score; `None` if no move near the stones is allowed. Each call's game
    /// must go on from the one before.
    pub fn think(&mut self, game: &Game, limits: &Limits) -> Option<(Cell, i32)> {
        let field = self.field.get_or_insert_with(|| Field::new(game.rules()));
        if field.depth() == 0 {
            field.to_move = game.first_player();
        }
        for &cell in &game.history()[field.depth()..] {
            field.play(field.layout.point(cell));
        }
        let expected = limits.time.map_or(limits.nodes, |time| 2 * time.as_micros() as u64);
        self.table.prepare(2 * expected, limits.memory);
        let question = Question { depth: ANY_DEPTH, barred: &[], seed: 0, knobs: self.model.knobs };
        let (judge, clock) = (self.model.judge(field), Clock::new(limits));
        let opinion = deepen(field.clone(), judge, &self.table, &clock, &question, &mut |_| {})?;
        Some((opinion.line[0], opinion.score))
    }
}

/// The features of each shape, and whether the evaluation counts it.
pub fn shape_features() -> (Vec<[usize; 11]>, Vec<bool>) {
    let all = 0..SHAPES.patterns.len();
    (all.clone().map(shapes::features).collect(), all.map(shapes::is_counted).collect())
}

/// A sensible move, as the weights see it.
pub struct Prospect {
    /// Where it is.
    pub cell: Cell,
    /// What the mover would threaten there, and what the other player would, as one number.
    pub threats: u8,
    /// Its degrees of nearness.
    pub nearness: [u8; 3],
}

/// A board that tells how the weights see it.
pub struct Sight {
    field: Field,
    nearness: Nearness,
}

impl Sight {
    /// The empty board.
    pub fn new(rules: Rules) -> Sight {
        let field = Field::new(rules);
        Sight { nearness: Nearness::new(field.layout), field }
    }

    /// Puts the mover's stone on an empty cell.
    pub fn play(&mut self, cell: Cell) {
        self.field.play(self.field.layout.point(cell));
    }

    /// Replaces all stones by X's and O's. No move counts as the last.
    pub fn set_up(&mut self, stones: [&[Cell]; 2], mover: Player) {
        (0..self.field.depth()).for_each(|_| self.field.undo());
        for (player, cells) in [Player::One, Player::Two].into_iter().zip(stones) {
            for &cell in cells {
                self.field.to_move = player;
                self.play(cell);
            }
        }
        self.field.pass();
        self.field.pass();
        self.field.to_move = mover;
    }

    /// The player to move.
    pub fn mover(&self) -> Player {
        self.field.to_move
    }

    /// The opponent's best threat: none, a fork, or a winning four.
    pub fn situation(&self) -> usize {
        self.field.situation() as usize
    }

    /// Whether the threats leave no choice, so that a search would ask no weights.
    pub fn is_forced(&self) -> bool {
        self.field.forced_end().is_some() || self.field.has(self.mover().opponent(), Threat::Five)
    }

    /// For each cell, the numbers of its four [`LINES`]. `None` where there is a stone.
    pub fn lines(&self) -> impl Iterator<Item = Option<[u16; 4]>> {
        let (field, numbers) = (&self.field, &*LINES.numbers);
        let lines = |point| field.line_keys(point).map(|key| numbers[usize::from(key)]);
        field
            .layout
            .points(field.rules)
            .map(move |point| field.is_empty(point).then(|| lines(point)))
    }

    /// For each cell, X's shape and O's.
    pub fn shapes(&self) -> impl Iterator<Item = [u16; 2]> {
        self.field.layout.points(self.field.rules).map(|point| self.field.shapes(point))
    }

    fn points(&self) -> Vec<Point> {
        let mut points = Vec::new();
        self.field.list_moves(&mut points);
        points
    }

    /// The moves of a position that is not forced.
    pub fn moves(&self) -> Vec<Prospect> {
        let (field, around) = (&self.field, self.nearness.around(self.field.recent()));
        let threat = |point, player| field.threat(point, player) as u8;
        let (own, other) = (self.mover(), self.mover().opponent());
        let prospect = |point| Prospect {
            cell: field.layout.cell(point),
            threats: threat(point, own) * THREAT_KINDS as u8 + threat(point, other),
            nearness: around.degrees(field, point).map(|degree| degree as u8),
        };
        self.points().into_iter().map(prospect).collect()
    }

    /// A model's evaluation, and its policy for each of the [moves](Sight::moves).
    pub fn glance(&self, model: &Model) -> (i32, Vec<i32>) {
        let mut judge = model.judge(&self.field);
        (judge.evaluate(&self.field), judge.policy(&self.field, &self.points()).to_vec())
    }
}
