//! A board on which a move updates the patterns along its four lines, and with them the threats.
//!
//! The *candidates* are the empty cells within two steps of a stone, or three along a line. Every
//! threat is on one. Where the lines are [long](super::memo::span), other cells have no patterns.

use super::{
    memo::Line,
    patterns::{self, Pattern},
    point::{Layout, Point},
    shapes::{SHAPES, Threat},
    spots::Spots,
    stones::{Stones, WALL},
    threat_map::{Mark, ThreatMap},
};
use crate::{Board, Game, Player, Rules, rules};

/// The field as it was before a move. It is saved whole, so undoing needs no arithmetic.
#[derive(Clone, Copy)]
struct Past {
    threats: Mark,
    hash: u64,
    last: Point,
    candidates: u32,
}

#[derive(Clone)]
pub(crate) struct Field {
    pub(crate) rules: Rules,
    pub(crate) layout: Layout,
    /// It may be changed between moves, as by a pass that is not taken back.
    pub(crate) to_move: Player,
    pub(crate) empty_cells: usize,
    stones: Stones,
    spots: Spots,
    threats: ThreatMap,
    /// Cells that became candidates, in that order. Some hold stones by now.
    candidates: Vec<Point>,
    hash: u64,
    last: Point,
    past: Vec<Past>,
    /// The stones again, for asking the referee about fouls.
    board: Option<Board>,
}

impl Field {
    /// The position of a game, whose moves cannot be taken back. `None` if `is_late` says so first.
    pub(crate) fn of(game: &Game, is_late: impl Fn() -> bool) -> Option<Field> {
        let mut field = Field::with(game.rules(), game.board(), game.to_move(), is_late)?;
        for &cell in game.history().iter().rev().take(2).rev() {
            field.remember();
            field.last = field.layout.point(cell);
        }
        Some(field)
    }

    /// The same for stones that have no history.
    pub(crate) fn with(
        rules: Rules,
        board: &Board,
        to_move: Player,
        is_late: impl Fn() -> bool,
    ) -> Option<Field> {
        let mut field = Field::new(rules);
        let layout = field.layout;
        let stones = || board.iter().filter_map(|(cell, stone)| Some((layout.point(cell), stone?)));
        stones().for_each(|(point, player)| field.put(point, player));
        stones().try_for_each(|(point, _)| (!is_late()).then(|| field.add_candidates(point)))?;
        Some(Field { to_move, ..field })
    }

    pub(crate) fn new(rules: Rules) -> Field {
        let layout = Layout::new(rules);
        let stones = Stones::new(layout, rules);
        let has_fouls = rules.rule().has_fouls(Player::One);
        Field {
            rules,
            layout,
            to_move: Player::One,
            empty_cells: rules.area(),
            spots: Spots::new(layout, rules, &stones),
            stones,
            threats: ThreatMap::new(layout, rules),
            candidates: Vec::new(),
            hash: 0,
            last: Point::NONE,
            past: Vec::new(),
            board: has_fouls.then(|| Board::empty(rules.rows(), rules.cols())),
        }
    }

    /// Plays on an empty cell, whatever that makes.
    pub(crate) fn play(&mut self, point: Point) {
        let player = self.to_move;
        self.pass();
        self.last = point;
        self.put(point, player);
        if !self.spots.are_short() {
            self.reread_long_lines(point);
        }
        self.add_candidates(point);
    }

    /// Gives the turn away.
    #[inline]
    pub(crate) fn pass(&mut self) {
        self.remember();
        self.to_move = self.to_move.opponent();
        self.last = Point::NONE;
    }

    #[inline(always)]
    fn remember(&mut self) {
        let Field { hash, last, .. } = *self;
        let candidates = self.candidates.len() as u32;
        self.past.push(Past { threats: self.threats.mark(), hash, last, candidates });
    }

    /// Takes back a move or a pass.
    pub(crate) fn undo(&mut self) {
        let (point, past) = (self.last, self.past.pop().expect("a move was played"));
        (self.hash, self.last) = (past.hash, past.last);
        let Some(player) = self.stone(point) else {
            self.to_move = self.to_move.opponent();
            return;
        };
        self.stones.leave(self.layout, point);
        self.toggle_stone(point, player);
        self.spots.toggle::<false>(point, player);
        if !self.spots.are_short() {
            let dropped = &self.candidates[past.candidates as usize..];
            dropped.iter().for_each(|&other| self.spots.forget(other));
            self.reread_long_lines(point);
        }
        self.candidates.truncate(past.candidates as usize);
        self.threats.return_to(past.threats);
        self.to_move = player;
        self.empty_cells += 1;
    }

    #[inline(always)]
    fn put(&mut self, point: Point, player: Player) {
        self.toggle_stone(point, player);
        self.hash ^= point.hash(player);
        self.empty_cells -= 1;
        self.threats.update(point, [Line::UNKNOWN; 4]);
        let mut changed = self.spots.toggle::<true>(point, player);
        while changed != 0 {
            let other = self.spots.neighbour(point, changed.trailing_zeros());
            self.threats.update(other, self.spots.learn(other, &self.stones));
            changed &= changed - 1;
        }
    }

    #[inline(always)]
    fn toggle_stone(&mut self, point: Point, player: Player) {
        self.stones.toggle(point, player);
        if let Some(board) = &mut self.board {
            board.set(self.layout.cell(point), Player::from_number(self.stones.get(point)));
        }
    }

    #[inline(never)]
    fn reread_long_lines(&mut self, point: Point) {
        let Field { stones, spots, threats, .. } = self;
        along_lines(stones, self.layout, self.rules, point, |other, direction| {
            if stones.is_candidate(other) {
                spots.reread(other, direction, stones);
                threats.update(other, spots.lines(other));
            }
        });
    }

    #[inline(always)]
    fn add_candidates(&mut self, point: Point) {
        let known = self.candidates.len();
        self.stones.join(self.layout, point, &mut self.candidates);
        if !self.spots.are_short() {
            for &other in &self.candidates[known..] {
                (0..4).for_each(|direction| self.spots.reread(other, direction, &self.stones));
                self.threats.update(other, self.spots.lines(other));
            }
        }
    }

    /// Calls `visit` with each cell whose patterns a stone on `point` bears on.
    #[inline]
    pub(crate) fn in_line(&self, point: Point, mut visit: impl FnMut(Point)) {
        along_lines(&self.stones, self.layout, self.rules, point, |other, _| visit(other));
    }

    /// How many moves and passes lie behind.
    #[inline]
    pub(crate) fn depth(&self) -> usize {
        self.past.len()
    }

    /// The stones that were played since the field was at a lesser depth.
    #[inline]
    pub(crate) fn moves_since(&self, depth: usize) -> impl Iterator<Item = Point> {
        let later = self.past[depth + 1..].iter().map(|past| past.last).chain([self.last]);
        later.filter(|&point| point != Point::NONE)
    }

    /// The cells that have become candidates since the field was at a lesser depth.
    pub(crate) fn candidates_since(&self, depth: usize) -> &[Point] {
        &self.candidates[self.past[depth].candidates as usize..]
    }

    /// For five in a row: the four cells on either side of a cell, in each direction.
    #[inline(always)]
    pub(crate) fn line_keys(&self, point: Point) -> [u16; 4] {
        self.spots.inner_keys(point)
    }

    /// For five in a row: the empty cells whose [keys](Field::line_keys) hold this one.
    #[inline(always)]
    pub(crate) fn empty_around(&self, point: Point) -> impl Iterator<Item = Point> {
        self.spots.empty_around(point)
    }

    #[inline]
    pub(crate) fn hash(&self) -> u64 {
        self.hash ^ u64::from(self.to_move.number())
    }

    #[inline]
    pub(crate) fn hash_after(&self, point: Point) -> u64 {
        self.hash ^ point.hash(self.to_move) ^ u64::from(self.to_move.opponent().number())
    }

    /// The last move and the one before it.
    #[inline]
    pub(crate) fn recent(&self) -> [Point; 2] {
        [self.last, self.past.last().map_or(Point::NONE, |past| past.last)]
    }

    #[inline]
    pub(crate) fn stone(&self, point: Point) -> Option<Player> {
        Player::from_number(self.stones.get(point))
    }

    #[inline]
    pub(crate) fn is_empty(&self, point: Point) -> bool {
        point.index() < self.layout.size && self.stones.get(point) == 0
    }

    /// How many stones are near a cell.
    #[inline]
    pub(crate) fn company(&self, point: Point) -> usize {
        self.stones.company(point).into()
    }

    #[inline]
    pub(crate) fn candidates(&self) -> impl Iterator<Item = Point> {
        self.candidates.iter().copied().filter(|&point| self.stones.get(point) == 0)
    }

    /// Appends the candidates, without a branch for each.
    #[inline]
    pub(super) fn list_candidates(&self, moves: &mut Vec<Point>) {
        let mut end = moves.len();
        moves.resize(end + self.candidates.len(), Point::NONE);
        for &point in &self.candidates {
            moves[end] = point;
            end += usize::from(self.stones.get(point) == 0);
        }
        moves.truncate(end);
    }

    /// What a stone of `player` would make along one line.
    #[inline]
    pub(super) fn pattern(&self, point: Point, direction: usize, player: Player) -> Pattern {
        self.spots.line(point, direction).pattern(player)
    }

    /// Each player's shape on a candidate, and 0 on any other cell.
    #[inline]
    pub(crate) fn shapes(&self, point: Point) -> [u16; 2] {
        if !self.stones.is_candidate(point) {
            return [0; 2];
        }
        Line::pattern_codes(self.spots.lines(point)).map(|code| SHAPES.of_code[code])
    }

    /// What a stone of `player` would threaten. It takes [`Field::four`] to tell a `FourAndMore`.
    #[inline]
    pub(crate) fn threat(&self, point: Point, player: Player) -> Threat {
        self.threats.get(point)[player.index()]
    }

    /// The same, and whether a plain four has something on another line to build on.
    #[inline]
    pub(super) fn four(&self, point: Point, player: Player) -> Threat {
        let builds =
            |direction| usize::from(self.pattern(point, direction, player) >= Pattern::Two);
        match self.threat(point, player) {
            Threat::Four if (0..4).map(builds).sum::<usize>() > 1 => Threat::FourAndMore,
            threat => threat,
        }
    }

    /// The cells on which `player` [may make a four](Threat::may_be_four) or better.
    #[inline]
    pub(super) fn fours(&self, player: Player) -> impl Iterator<Item = Point> {
        self.threats.fours(player)
    }

    /// On how many cells `player` would make this threat, if it is one that is [counted](Threat::unit).
    #[inline]
    pub(crate) fn count(&self, player: Player, threat: Threat) -> usize {
        self.threats.count(player, threat)
    }

    /// Whether the mover would lose by a foul.
    #[inline]
    pub(crate) fn is_forbidden(&self, point: Point) -> bool {
        let Some(board) = &self.board else { return false };
        match self.threat(point, self.to_move) {
            Threat::Forbidden => true,
            Threat::Doubtful => rules::foul(board, self.layout.cell(point)) != Ok(None),
            _ => false,
        }
    }
}

/// Calls `visit` with each cell within a pattern's reach of `point`, and the direction of their line.
#[inline]
fn along_lines(
    stones: &Stones,
    layout: Layout,
    rules: Rules,
    point: Point,
    mut visit: impl FnMut(Point, usize),
) {
    let reach = patterns::reach(rules) as i32;
    for (direction, step) in layout.steps().into_iter().enumerate() {
        for step in [-step, step] {
            let line = (1..=reach).map(|distance| point.moved(distance * step));
            for other in line.take_while(|&other| stones.get(other) != WALL) {
                visit(other, direction);
            }
        }
    }
}
