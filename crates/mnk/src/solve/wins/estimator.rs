//! Which moves are tried, and what their proofs are expected to cost before any work has gone into them. A bad
//! guess can only slow a win down or miss it. One thing here must be right: no foul is listed.
//!
//! The proving network has a value, which tells the size of a proof, and a policy, which tells the
//! attacker's cheapest move or the defender's costliest reply. The [`CostModel`] turns them into costs.

use super::{advice::Advice, children::Child, cost_model::CostModel};
use crate::{
    Cell, Limits, Player,
    judgement::{Judge, MODEL, NETWORK, Network, PROVING, SCORE_UNIT},
    lookahead::{
        deepen::{ANY_DEPTH, Opinion, Question, deepen},
        knobs::KNOBS,
        table::Table,
    },
    search::{Clock, exp2, log2},
    solve::{
        aim::Aim,
        bitboard::{AnyBits, Bit, Layout, Position},
    },
    tactics::{Field, Point, Threat},
};

/// The network's value is log-odds. At zero, a proof has two to this power of nodes.
pub(super) const EVEN_LOG_COST: f32 = 10.0;
/// How often the cost doubles with each unit of log-odds against the attacker.
pub(super) const DOUBLINGS_PER_ODDS: f32 = 4.0;
const LEAST_LOG_COST: f32 = 1.5;

/// Without a network the value comes from the shapes, which tell only who is ahead.
const TRUST_IN_SHAPES: f32 = 0.12;

/// Turns a natural logarithm into one to base 2.
const DOUBLINGS_PER_UNIT: f32 = 1.44;

/// A move's handicap grows no further than at so many doublings of the odds against it.
const MOST_SURPRISE: f32 = 12.0;

/// How many of the attacker's moves are listed at first.
const FIRST_MOVES: usize = 6;

/// From this log cost on, the network is also asked about the position after each move that costs at most so many
/// times as much as the cheapest.
const FORESIGHT_FROM: f32 = 4.0;
const FORESIGHT_WIDTH: f32 = 5.5;

/// The moves that won in positions like this one.
pub(super) struct Hints {
    pub(super) nearest: Option<Bit>,
    pub(super) all: AnyBits,
}

pub(super) struct Estimator<'a> {
    layout: Layout,
    root: &'a Position,
    attacker: Player,
    model: &'static CostModel,
    network: Option<&'a Network>,
    /// The moves and passes since the root.
    path: Vec<Option<Bit>>,
    /// Most positions are proved without a guess, so this is made and brought up to date only on demand.
    view: Option<View<'a>>,
}

/// A position as the network sees it.
struct View<'a> {
    field: Field,
    judge: Judge<'a>,
    /// How much of the path the field has played.
    played: usize,
    /// The field's point for each bit, and the other way round.
    point_of: Vec<Point>,
    bit_of: Vec<u16>,
    /// The moves that are being ranked, and for each the logarithm of the odds against its being the best.
    points: Vec<Point>,
    surprises: Vec<f32>,
    /// Room for the attacker's moves while they are chosen.
    attacks: Vec<Child>,
}

impl<'a> Estimator<'a> {
    pub(super) fn new(
        layout: Layout,
        root: &'a Position,
        aim: Aim,
        network: Option<&'a Network>,
    ) -> Self {
        let model = CostModel::of(aim);
        let attacker = aim.attacker;
        Estimator { layout, root, attacker, model, network, path: Vec::new(), view: None }
    }

    #[inline]
    pub(super) fn play(&mut self, cell: Option<Bit>) {
        self.path.push(cell);
    }

    #[inline]
    pub(super) fn undo(&mut self) {
        self.path.pop();
        if let Some(view) = &mut self.view
            && view.played > self.path.len()
        {
            view.field.undo();
            view.judge.retreat(&view.field);
            view.played -= 1;
        }
    }

    /// Adds the cheapest of the attacker's sensible moves among `cells` that are not `children` yet: as many
    /// as there are children, or the first few. If moves are left, a last child stands for them.
    pub(super) fn add_attacks(
        &mut self,
        cells: &AnyBits,
        hints: &Hints,
        children: &mut Vec<Child>,
    ) {
        let Estimator { layout, model, .. } = *self;
        let log_cost = self.log_cost() + model.attack;
        let view = self.view();
        view.rank_attacks(layout, cells);
        view.price_attacks(log_cost, hints, model);

        let View { attacks, field, point_of, .. } = view;
        attacks.retain(|new| children.iter().all(|old| old.cell() != new.cell()));
        attacks
            .retain(|child| child.cell().is_some_and(|cell| !field.is_forbidden(point_of[cell])));
        let count = children.len().max(FIRST_MOVES);
        let compared = |child: &Child| child.cost * child.cost_factor(model);
        let order = |child: &Child| (compared(child).to_bits(), child.cell());
        let mut unlisted = None;
        if attacks.len() > count {
            let (_, next, _) = attacks.select_nth_unstable_by_key(count, order);
            unlisted = Some(Child::unlisted(compared(next)));
            attacks.truncate(count);
        }
        attacks.sort_unstable_by_key(order);
        children.reserve_exact(count + 1);
        let listed = children.len();
        children.extend(attacks.iter().chain(&unlisted));
        if log_cost > FORESIGHT_FROM && model.foresight > 0.0 {
            self.look_ahead(&mut children[listed..], log_cost - model.attack);
        }
    }

    /// Corrects the costs of the cheapest `moves` by how far each changes the position's log cost.
    fn look_ahead(&mut self, moves: &mut [Child], log_cost: f32) {
        let limit = moves.first().map_or(0.0, |cheapest| cheapest.cost * FORESIGHT_WIDTH);
        for child in moves.iter_mut().filter(|child| child.cost < limit) {
            if let Some(after) = child.cell().and_then(|cell| self.log_cost_after(cell)) {
                child.cost *= exp2(self.model.foresight * (after - log_cost));
            }
        }
    }

    /// After a move, and if that is a four, after its block. The network knows no position with a forced move.
    fn log_cost_after(&mut self, cell: Bit) -> Option<f32> {
        let is_forced = |field: &Field| field.has(field.to_move.opponent(), Threat::Five);
        let depth = self.path.len();
        self.play(Some(cell));
        let View { field, bit_of, .. } = self.view();
        if is_forced(field)
            && let Some(block) = field.saving_replies().next()
        {
            let block = Bit::from(bit_of[block.index()]);
            self.play(Some(block));
        }
        let log_cost = (!is_forced(&self.view().field)).then(|| self.log_cost());
        (depth..self.path.len()).for_each(|_| self.undo());
        log_cost
    }

    /// With the defender to move, before the pass is answered.
    pub(super) fn cost_of_all_replies(&mut self) -> f32 {
        exp2(self.log_cost() + self.model.replies_before_pass)
    }

    /// A child for each of the `open` replies. All those in the `zone` share the position's cost.
    pub(super) fn replies(&mut self, zone: &AnyBits, open: &AnyBits) -> Vec<Child> {
        if open.iter().nth(1).is_none() {
            // An only reply is looked into at once.
            return open.iter().map(|cell| Child::new(cell, 0.0)).collect();
        }
        let model = self.model;
        let log_cost = self.log_cost() + model.replies_after_pass;
        let view = self.view();
        view.points.clear();
        view.points.extend(zone.iter().map(|cell| view.point_of[cell]));
        view.rank();

        let weight_of = |surprise: &f32| exp2(-model.sharpness * surprise);
        let weights = view.surprises.iter().map(weight_of);
        let cost_per_weight = exp2(log_cost) / weights.clone().sum::<f32>();
        let open_replies = zone.iter().zip(weights).filter(|&(cell, _)| open.has(cell));
        let child = |(cell, weight)| Child::new(cell, cost_per_weight * weight + model.least_reply);
        open_replies.map(child).collect()
    }

    /// What the engine would play, within the limits, if it may not play a cell that is `barred`.
    pub(super) fn advice(
        &mut self,
        table: &Table,
        limits: &Limits,
        barred: &[Cell],
    ) -> Option<Advice> {
        let field = self.view().field.clone();
        let judge = Judge::new(&MODEL, Some(&NETWORK), &field);
        let question = Question { depth: ANY_DEPTH, barred, seed: 0, knobs: *KNOBS };
        let clock = Clock::new(limits);
        let Opinion { line, score, .. } =
            deepen(field, judge, table, &clock, &question, &mut |_| {})?;
        Some(Advice::new(self.layout.bit(line[0]), score as f32 / SCORE_UNIT))
    }

    /// The logarithm to base 2 of the position's expected cost.
    fn log_cost(&mut self) -> f32 {
        let Estimator { attacker, model, .. } = *self;
        let View { field, judge, .. } = self.view();
        let trust = if judge.has_network() { model.trust } else { model.trust * TRUST_IN_SHAPES };
        let movers_score = judge.evaluate(field) as f32;
        let attackers_score = if field.to_move == attacker { movers_score } else { -movers_score };
        (EVEN_LOG_COST - DOUBLINGS_PER_ODDS * trust * attackers_score / SCORE_UNIT)
            .max(LEAST_LOG_COST)
    }

    /// The view of the position at the end of the path.
    fn view(&mut self) -> &mut View<'a> {
        let Estimator { layout, root, attacker, network, .. } = *self;
        let view = self.view.get_or_insert_with(|| View::new(layout, root, attacker, network));
        for cell in &self.path[view.played..] {
            match *cell {
                Some(cell) => view.field.play(view.point_of[cell]),
                None => view.field.pass(),
            }
        }
        view.played = self.path.len();
        view
    }
}

impl<'a> View<'a> {
    #[cold]
    fn new(
        layout: Layout,
        root: &Position,
        attacker: Player,
        network: Option<&'a Network>,
    ) -> Self {
        let field = Field::with(layout.rules, &layout.board(&root.stones), root.to_move, || false);
        let field = field.expect("it is never late");
        let network = network.or_else(|| (layout.rules.k() == 5).then(|| &*PROVING));
        let judge = Judge::proving(&MODEL, network, &field, attacker);
        let mut point_of = vec![Point::NONE; layout.size()];
        let mut bit_of = vec![0; field.layout.size];
        for bit in layout.bits() {
            let point = field.layout.point(layout.cell(bit));
            point_of[bit] = point;
            bit_of[point.index()] = bit.into();
        }
        View {
            field,
            judge,
            played: 0,
            point_of,
            bit_of,
            points: Vec::new(),
            surprises: Vec::new(),
            attacks: Default::default(),
        }
    }

    /// Fills `surprises` for the `points`, by a softmax of the policy.
    fn rank(&mut self) {
        let policy = self.judge.policy(&self.field, &self.points);
        let top = policy.iter().copied().max().unwrap_or(0);
        let below_top = |score: &i32| (top - score) as f32 * (DOUBLINGS_PER_UNIT / SCORE_UNIT);
        self.surprises.clear();
        self.surprises.extend(policy.iter().map(below_top));
        let surprise_of_top = log2(self.surprises.iter().map(|&surprise| exp2(-surprise)).sum());
        for surprise in &mut self.surprises {
            *surprise += surprise_of_top;
        }
    }

    /// Ranks the mover's sensible moves among `cells`. On an empty board that is the centre.
    fn rank_attacks(&mut self, layout: Layout, cells: &AnyBits) {
        self.points.clear();
        self.field.list_moves(&mut self.points);
        if self.field.empty_cells == layout.rules.area() {
            let centre = cells.iter().min_by_key(|&cell| layout.remoteness(cell));
            self.points.extend(centre.map(|cell| self.point_of[cell]));
        }
        self.points.retain(|point| cells.has(self.bit_of[point.index()].into()));
        self.rank();
    }

    /// Fills `attacks` with the ranked moves, of which a usual one has this `log_cost`.
    fn price_attacks(&mut self, log_cost: f32, hints: &Hints, model: &CostModel) {
        self.attacks.clear();
        for (&point, surprise) in self.points.iter().zip(&self.surprises) {
            let cell = Bit::from(self.bit_of[point.index()]);
            let threat = match self.field.threat(point, self.field.to_move) {
                Threat::WinningFour | Threat::FourThree | Threat::DoubleThree => model.fork,
                Threat::Four => model.four,
                Threat::Three => 0.0,
                _ => model.quiet,
            };
            let hint = if hints.nearest == Some(cell) {
                model.nearest_hint
            } else if hints.all.has(cell) {
                model.other_hint
            } else {
                0.0
            };
            let cost = exp2(log_cost + model.surprise * surprise + threat + hint);
            let handicap = exp2(model.handicap * surprise.min(MOST_SURPRISE));
            self.attacks.push(Child::new(cell, cost).with_handicap(handicap));
        }
    }
}
