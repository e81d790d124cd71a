//! The position under search, and what the network and the policy expect a proof there to cost.
//! Only speed depends on those guesses.

use super::{
    advice::{self, Advice},
    aim::Aim,
    knowledge::Knowledge,
    node::Branch,
    temper::Temper,
};
use crate::{
    Limits, Player,
    judgement::{Judge, MODEL, NETWORK, Network, PROVING, SCORE_UNIT},
    lookahead::{
        deepen::{Opinion, Question, deepen},
        knobs::KNOBS,
        table::Table,
    },
    search::{Clock, exp2, log2},
    solve::{
        bits::{Bit, Bits},
        grid::{Grid, Stones},
    },
    tactics::{Field, Point, Threat},
};

/// The network's value is log-odds. At zero, a proof has two to this power of nodes.
pub(super) const EVEN_SIZE: f32 = 10.0;
/// How often the size doubles with each unit of log-odds against the hero.
pub(super) const SIZE_UNIT: f32 = 4.0;

pub(super) struct Board<'a, const W: usize> {
    grid: &'a Grid<W>,
    pub(super) stones: Stones<W>,
    mover: Player,
    hero: Player,
    pub(super) temper: &'static Temper,
    network: Option<&'a Network>,
    /// The moves and passes since the root.
    path: Vec<Option<Bit>>,
    /// Most positions are proved without a guess, so the field follows only when one is needed.
    /// This is how much of the path it has played.
    followed: usize,
    root: (Stones<W>, Player),
    view: Option<(Field, Judge<'a>)>,
    /// The field's point for each bit, and the other way round.
    point_of: Vec<Point>,
    bit_of: Vec<u16>,
    points: Vec<Point>,
    surprises: Vec<f32>,
}

impl<'a, const W: usize> Board<'a, W> {
    pub(super) fn new(known: &Knowledge<'a, W>, root: (Stones<W>, Player), aim: Aim) -> Self {
        Board {
            grid: known.grid,
            stones: root.0,
            mover: root.1,
            hero: aim.hero,
            temper: Temper::of(aim),
            network: known.network,
            path: Vec::new(),
            followed: 0,
            root,
            view: None,
            point_of: Vec::new(),
            bit_of: Vec::new(),
            points: Vec::new(),
            surprises: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn play(&mut self, cell: Option<Bit>) {
        cell.inspect(|&cell| self.stones[self.mover.index()].toggle(cell));
        self.mover = self.mover.opponent();
        self.path.push(cell);
    }

    #[inline]
    pub(super) fn undo(&mut self) {
        self.mover = self.mover.opponent();
        self.path.pop().flatten().inspect(|&cell| self.stones[self.mover.index()].toggle(cell));
        if let Some((field, judge)) = self.view.as_mut().filter(|_| self.followed > self.path.len())
        {
            field.undo();
            judge.retreat(field);
            self.followed -= 1;
        }
    }

    pub(super) fn has_passed(&self) -> bool {
        self.path.contains(&None)
    }

    #[inline]
    fn view(&mut self) -> (&Field, &mut Judge<'a>, &mut Vec<Point>) {
        let (grid, (stones, mover)) = (self.grid, self.root);
        let (field, judge) = self.view.get_or_insert_with(|| {
            let field = Field::with(grid.rules, &grid.board(&stones), mover, || false);
            let field = field.expect("it is never late");
            let network = self.network.or_else(|| (grid.rules.k() == 5).then(|| &*PROVING));
            let judge = Judge::proving(&MODEL, network, &field, self.hero);
            self.point_of.resize(64 * W, Point::NONE);
            self.bit_of.resize(field.layout.size, 0);
            for cell in grid.cells.iter() {
                self.point_of[cell] = field.layout.point(grid.cell(cell));
                self.bit_of[self.point_of[cell].index()] = cell.into();
            }
            (field, judge)
        });
        for cell in &self.path[self.followed..] {
            match cell {
                Some(cell) => field.play(self.point_of[*cell]),
                None => field.pass(),
            }
        }
        self.followed = self.path.len();
        (field, judge, &mut self.points)
    }

    /// The logarithm of the expected size of a proof.
    #[inline]
    fn size(&mut self) -> f32 {
        let trust = self.temper.trust * if self.mover == self.hero { 1.0 } else { -1.0 };
        let (field, judge, _) = self.view();
        // The shapes tell only who is ahead.
        let trust = trust * if judge.has_network() { 1.0 } else { 0.12 };
        (EVEN_SIZE - SIZE_UNIT * trust * judge.evaluate(field) as f32 / SCORE_UNIT).max(1.5)
    }

    /// For each of the points: the logarithm of the odds against its being the best move.
    #[inline]
    fn rank(&mut self) {
        let mut surprises = std::mem::take(&mut self.surprises);
        let (field, judge, points) = self.view();
        let policy = judge.policy(field, points);
        let top = policy.iter().copied().max().unwrap_or(0);
        surprises.clear();
        surprises.extend(policy.iter().map(|policy| (top - policy) as f32 * (1.44 / SCORE_UNIT)));
        let doubt = log2(surprises.iter().map(|&surprise| exp2(-surprise)).sum());
        surprises.iter_mut().for_each(|surprise| *surprise += doubt);
        self.surprises = surprises;
    }

    /// The hero's sensible moves among `cells`. The `hints` won in positions like this one.
    pub(super) fn attacks(
        &mut self,
        cells: Bits<W>,
        hints: [Bits<W>; 2],
        branches: &mut Vec<Branch>,
    ) {
        let (grid, usual) = (self.grid, self.size() + self.temper.attack);
        let (field, _, points) = self.view();
        points.clear();
        field.list_moves(points);
        if field.empty_cells == grid.rules.area() {
            let centre = cells.iter().min_by_key(|&cell| grid.remoteness(cell) as u32);
            self.points.extend(centre.map(|cell| self.point_of[cell]));
        }
        self.points.retain(|&point| cells.has(self.bit_of[point.index()].into()));
        self.rank();
        let Some((field, _)) = &self.view else { return };
        for (&point, surprise) in self.points.iter().zip(&self.surprises) {
            let cell = Bit::from(self.bit_of[point.index()]);
            let force = match field.threat(point, self.mover) {
                Threat::WinningFour | Threat::FourThree | Threat::DoubleThree => {
                    self.temper.force[0]
                }
                Threat::Four | Threat::FourAndMore => self.temper.force[1],
                Threat::Three => 0.0,
                _ => self.temper.force[2],
            };
            let hint = if hints[0].has(cell) {
                self.temper.hints[0]
            } else if hints[1].has(cell) {
                self.temper.hints[1]
            } else {
                0.0
            };
            branches.push(Branch::new(
                cell.into(),
                exp2(usual + self.temper.surprise * surprise + force + hint),
            ));
        }
    }

    pub(super) fn advice(&mut self, table: &Table, limits: &Limits) -> Option<Advice> {
        let (field, clock) = (self.view().0.clone(), Clock::new(limits));
        let judge = Judge::new(&MODEL, Some(&NETWORK), &field);
        let question = Question { depth: 100, barred: &[], seed: 0, knobs: *KNOBS };
        let Opinion { line, score, .. } =
            deepen(field, judge, table, &clock, &question, &mut |_| {})?;
        let floor = advice::floor(score as f32 / SCORE_UNIT);
        Some(Advice { cell: self.grid.index(line[0]).into(), floor })
    }

    /// Whether the mover may play a cell, in a position that has been judged.
    pub(super) fn allows(&self, cell: Bit) -> bool {
        self.view.as_ref().is_some_and(|(field, _)| !field.is_forbidden(self.point_of[cell]))
    }

    /// The cost of answering every reply to a quiet move.
    pub(super) fn quiet_cost(&mut self) -> f32 {
        exp2(self.size() + self.temper.quiet)
    }

    /// The cost of answering each of the `open` replies, of all those in a zone.
    pub(super) fn defences(&mut self, zone: Bits<W>, open: Bits<W>) -> Vec<Branch> {
        if open.count() < 2 {
            return open.iter().map(|cell| Branch::new(cell.into(), 0.0)).collect();
        }
        let size = self.size() + self.temper.defence;
        self.points.clear();
        self.points.extend(zone.iter().map(|cell| self.point_of[cell]));
        self.rank();
        self.surprises
            .iter_mut()
            .for_each(|surprise| *surprise = exp2(-self.temper.sharpness * *surprise));
        let unit = exp2(size) / self.surprises.iter().sum::<f32>();
        let shares = zone.iter().zip(&self.surprises).filter(|&(cell, _)| open.has(cell));
        shares
            .map(|(cell, share)| Branch::new(cell.into(), unit * share + self.temper.reply))
            .collect()
    }
}
