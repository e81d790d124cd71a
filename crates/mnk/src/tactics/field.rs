//! A board on which a move updates the patterns along its four lines, and with them the number of
//! each kind of threat.
//!
//! Only candidates have patterns: the empty cells within two steps of a stone, or three along a line.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::{
    patterns::{self, PATTERNS, Pattern},
    point::{Layout, MARGIN, Point},
    shapes::{SHAPE_SLOTS, SHAPES, Threat},
    stones::{Stones, WALL},
};
use crate::{Board, Game, Player, Rules, rules};

/// Marks a slot of the memo as filled. Below it is a line's byte of [`Spot::patterns`].
const KNOWN: u16 = 1 << 8;

#[derive(Clone, Copy, Default)]
struct Spot {
    /// For each direction, the cells within reach on both sides, two bits each.
    keys: [u32; 4],
    /// A byte for each direction, with X's pattern in its low half and O's in its high one.
    patterns: u32,
    /// For each player, the shape that those make.
    shapes: [u16; 2],
}

/// A cell whose patterns changed.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    point: Point,
    patterns_before: u32,
    /// Each player's shape.
    pub(crate) before: [u16; 2],
    pub(crate) after: [u16; 2],
}

/// What a move changes besides the spots. It is saved whole, so undoing needs no arithmetic.
#[derive(Clone, Copy)]
struct Totals {
    /// For each player, the sum of the [units](Threat::unit) of their threats.
    threats: [u128; 2],
    hash: u64,
    last: Point,
    candidates: usize,
    changes: usize,
}

#[derive(Clone)]
pub(crate) struct Field {
    pub(crate) rules: Rules,
    pub(crate) layout: Layout,
    /// It may be changed between moves, as by a pass that is not taken back.
    pub(crate) to_move: Player,
    pub(crate) empty_cells: usize,
    reach: i32,
    stones: Stones,
    spots: Vec<Spot>,
    /// Cells that became candidates, in that order. Some hold stones by now.
    candidates: Vec<Point>,
    now: Totals,
    past: Vec<Totals>,
    changes: Vec<Change>,
    memo: &'static [AtomicU16],
    threat_of: [&'static [Threat; SHAPE_SLOTS]; 2],
    shape_of: &'static [u16; 1 << 16],
    /// The stones again, for asking the referee about fouls.
    board: Option<Board>,
}

impl Field {
    /// The position of a game, whose moves cannot be taken back. `None` if `is_late` says so first.
    pub(crate) fn of(game: &Game, is_late: impl Fn() -> bool) -> Option<Field> {
        let mut field = Field::with(game.rules(), game.board(), game.to_move(), is_late)?;
        for &cell in game.history().iter().rev().take(2).rev() {
            field.past.push(field.now);
            field.now.last = field.layout.point(cell);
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
        let (layout, reach, memo) =
            (Layout::new(rules), patterns::reach(rules) as i32, patterns::memo(rules));
        let (board, has_fouls) =
            (Board::empty(rules.rows(), rules.cols()), |player| rules.rule().has_fouls(player));
        let (stones, mut spots) = (Stones::new(layout, rules), vec![Spot::default(); layout.size]);
        for point in layout.points(rules).take_while(|_| !memo.is_empty()) {
            spots[point.index()].keys = layout.steps().map(|step| {
                let line = (-reach..0)
                    .chain(1..=reach)
                    .map(|distance| stones.get(point.moved(distance * step)));
                line.rfold(0, |key, stone| key << 2 | u32::from(stone))
            });
        }
        Field {
            rules,
            layout,
            to_move: Player::One,
            empty_cells: rules.area(),
            reach,
            stones,
            spots,
            candidates: Vec::new(),
            now: Totals { threats: [0; 2], hash: 0, last: Point::NONE, candidates: 0, changes: 0 },
            past: Vec::new(),
            changes: Vec::new(),
            memo,
            threat_of: [Player::One, Player::Two]
                .map(|player| &SHAPES.threats[usize::from(has_fouls(player))]),
            shape_of: &SHAPES.of_code,
            board: has_fouls(Player::One).then_some(board),
        }
    }

    /// Plays on an empty cell, whatever that makes.
    pub(crate) fn play(&mut self, point: Point) {
        let player = self.to_move;
        self.pass();
        self.now.last = point;
        self.set_patterns(point, 0);
        self.put(point, player);
        match self.reach {
            4 => self.update_short_lines(point, 4),
            5 => self.update_short_lines(point, 5),
            reach if !self.memo.is_empty() => self.update_short_lines(point, reach),
            _ => self.update_long_lines(point),
        }
        self.add_candidates(point);
    }

    /// Gives the turn away.
    #[inline]
    pub(crate) fn pass(&mut self) {
        (self.now.candidates, self.now.changes) = (self.candidates.len(), self.changes.len());
        self.past.push(self.now);
        (self.to_move, self.now.last) = (self.to_move.opponent(), Point::NONE);
    }

    /// Takes back a move or a pass.
    pub(crate) fn undo(&mut self) {
        let point = self.now.last;
        self.now = self.past.pop().expect("a move was played");
        let Some(player) = self.stone(point) else {
            self.to_move = self.to_move.opponent();
            return;
        };
        for change in self.changes.drain(self.now.changes..).rev() {
            let spot = &mut self.spots[change.point.index()];
            (spot.patterns, spot.shapes) = (change.patterns_before, change.before);
        }
        self.candidates.truncate(self.now.candidates);
        self.stones.leave(self.layout, point);
        self.toggle(point, player);
        (self.to_move, self.empty_cells) = (player, self.empty_cells + 1);
    }

    #[inline]
    fn put(&mut self, point: Point, player: Player) {
        self.toggle(point, player);
        self.now.hash ^= point.hash(player);
        self.empty_cells -= 1;
    }

    /// Adds or removes a stone, in its own spot and in its neighbours' keys.
    #[inline]
    fn toggle(&mut self, point: Point, player: Player) {
        self.stones.toggle(point, player);
        if let Some(board) = &mut self.board {
            board.set(self.layout.cell(point), Player::from_number(self.stones.get(point)));
        }
        match self.reach {
            4 => self.toggle_keys(point, player, 4),
            5 => self.toggle_keys(point, player, 5),
            reach => self.toggle_keys(point, player, if self.memo.is_empty() { 0 } else { reach }),
        }
    }

    /// With a constant `reach`, the loops unroll.
    #[inline(always)]
    fn toggle_keys(&mut self, point: Point, player: Player, reach: i32) {
        let (spots, stone) = (&mut self.spots[..], u32::from(player.number()));
        for (direction, step) in self.layout.steps().into_iter().enumerate() {
            for distance in 1..reach + 1 {
                spots[point.moved(distance * step).index()].keys[direction] ^=
                    stone << (2 * (reach - distance));
                spots[point.moved(-distance * step).index()].keys[direction] ^=
                    stone << (2 * (reach + distance - 1));
            }
        }
    }

    /// Which cells change is hard to predict, so this goes over all of them without a branch.
    #[inline(always)]
    fn update_short_lines(&mut self, point: Point, reach: i32) {
        let (mut changed, mut count) = ([(Point::NONE, 0, 0); 8 * MARGIN + 1], 0);
        let (spots, stones, memo) = (&self.spots[..], &self.stones, self.memo);
        for (direction, step) in self.layout.steps().into_iter().enumerate() {
            for distance in 1..reach + 1 {
                for other in [point.moved(-distance * step), point.moved(distance * step)] {
                    let spot = &spots[other.index()];
                    let old = KNOWN | u16::from((spot.patterns >> (8 * direction)) as u8);
                    let known = memo[spot.keys[direction] as usize].load(Relaxed);
                    changed[count] = (other, direction as u16, known);
                    count += usize::from(stones.is_candidate(other) & (known != old));
                }
            }
        }
        for &(other, direction, known) in &changed[..count] {
            self.update_line(other, direction.into(), known);
        }
    }

    #[inline(always)]
    fn update_line(&mut self, point: Point, direction: usize, known: u16) {
        let others = self.spots[point.index()].patterns & !(0xff << (8 * direction));
        self.set_patterns(point, others | self.line(point, direction, known));
    }

    /// One direction's part of a cell's patterns, given its slot of the memo.
    #[inline(always)]
    fn line(&self, point: Point, direction: usize, known: u16) -> u32 {
        let known = if known == 0 { self.classify(point, direction) } else { known };
        u32::from(known as u8) << (8 * direction)
    }

    fn update_long_lines(&mut self, point: Point) {
        for (direction, step) in self.layout.steps().into_iter().enumerate() {
            for step in [-step, step] {
                for other in (1..=self.reach).map(|distance| point.moved(distance * step)) {
                    if self.stones.get(other) == WALL {
                        break;
                    } else if self.stones.is_candidate(other) {
                        self.update_line(other, direction, 0);
                    }
                }
            }
        }
    }

    #[inline]
    fn add_candidates(&mut self, point: Point) {
        let known = self.candidates.len();
        self.stones.join(self.layout, point, &mut self.candidates);
        for place in known..self.candidates.len() {
            let other = self.candidates[place];
            let mut patterns = 0;
            for (direction, key) in self.spots[other.index()].keys.into_iter().enumerate() {
                let known = self.memo.get(key as usize).map_or(0, |slot| slot.load(Relaxed));
                patterns |= self.line(other, direction, known);
            }
            self.set_patterns(other, patterns);
        }
    }

    /// Both players' patterns at an empty cell, in the form of the memo.
    #[cold]
    fn classify(&self, point: Point, direction: usize) -> u16 {
        let (step, reach, mut buffer) =
            (self.layout.steps()[direction], self.reach, [WALL; 2 * 255 + 1]);
        let line = &mut buffer[..=2 * reach as usize];
        for sign in [-1, 1] {
            let stones = (0..=reach).map(|distance| {
                (sign * distance, self.stones.get(point.moved(sign * distance * step)))
            });
            stones
                .take_while(|&(_, stone)| stone != WALL)
                .for_each(|(offset, stone)| line[(reach + offset) as usize] = stone);
        }
        let [one, two] = [Player::One, Player::Two]
            .map(|player| patterns::classify(line, self.rules, player) as u16);
        let known = KNOWN | two << 4 | one;
        self.memo
            .get(self.spots[point.index()].keys[direction] as usize)
            .inspect(|slot| slot.store(known, Relaxed));
        known
    }

    /// A move does this at most once for each cell.
    #[inline(always)]
    fn set_patterns(&mut self, point: Point, patterns: u32) {
        // A shape does not depend on the order of its four patterns.
        let shape = |halves: u32| self.shape_of[usize::from((halves | halves >> 12) as u16)];
        let after = [shape(patterns & 0x0f0f_0f0f), shape(patterns >> 4 & 0x0f0f_0f0f)];
        let spot = &mut self.spots[point.index()];
        let change = Change { point, patterns_before: spot.patterns, before: spot.shapes, after };
        (spot.patterns, spot.shapes) = (patterns, after);
        for (side, threats) in self.now.threats.iter_mut().enumerate() {
            let unit = |shape: u16| self.threat_of[side][usize::from(shape) % SHAPE_SLOTS].unit();
            *threats = *threats + unit(after[side]) - unit(change.before[side]);
        }
        self.changes.push(change);
    }

    /// Every change of a shape since the board was empty, in order.
    #[inline]
    pub(crate) fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// How many moves and passes lie behind.
    #[inline]
    pub(crate) fn depth(&self) -> usize {
        self.past.len()
    }

    /// The stones that were played since the field was at a lesser depth.
    #[inline]
    pub(crate) fn moves_since(&self, depth: usize) -> impl Iterator<Item = Point> {
        let later = self.past[depth + 1..].iter().chain([&self.now]);
        later.map(|totals| totals.last).filter(|&point| point != Point::NONE)
    }

    /// For five in a row: the four cells on either side of a cell, in each direction.
    #[inline(always)]
    pub(crate) fn line_keys(&self, point: Point) -> [u16; 4] {
        self.spots[point.index()].keys.map(|key| (key >> (2 * (self.reach - 4))) as u16)
    }

    #[inline]
    pub(crate) fn hash(&self) -> u64 {
        self.now.hash ^ u64::from(self.to_move.number())
    }

    #[inline]
    pub(crate) fn hash_after(&self, point: Point) -> u64 {
        self.now.hash ^ point.hash(self.to_move) ^ u64::from(self.to_move.opponent().number())
    }

    /// The last move and the one before it.
    #[inline]
    pub(crate) fn recent(&self) -> [Point; 2] {
        [self.now.last, self.past.last().map_or(Point::NONE, |totals| totals.last)]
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

    /// Appends the candidates that are wanted, without a branch for each.
    #[inline]
    pub(super) fn list_candidates(
        &self,
        moves: &mut Vec<Point>,
        is_wanted: impl Fn(Point) -> bool,
    ) {
        let mut end = moves.len();
        moves.resize(end + self.candidates.len(), Point::NONE);
        for &point in &self.candidates {
            moves[end] = point;
            end += usize::from((self.stones.get(point) == 0) & is_wanted(point));
        }
        moves.truncate(end);
    }

    /// What a stone of `player` would make along one line.
    #[inline]
    pub(super) fn pattern(&self, point: Point, direction: usize, player: Player) -> Pattern {
        let shift = 8 * direction + 4 * player.index();
        PATTERNS[(self.spots[point.index()].patterns >> shift & 15) as usize]
    }

    #[inline]
    pub(crate) fn shape(&self, point: Point, player: Player) -> usize {
        usize::from(self.spots[point.index()].shapes[player.index()]) % SHAPE_SLOTS
    }

    #[inline]
    pub(crate) fn threat(&self, point: Point, player: Player) -> Threat {
        self.threat_of[player.index()][self.shape(point, player)]
    }

    /// On how many cells `player` would make this threat, if it is one that is [counted](Threat::unit).
    #[inline]
    pub(crate) fn count(&self, player: Player, threat: Threat) -> usize {
        usize::from((self.now.threats[player.index()] >> threat.unit().trailing_zeros()) as u16)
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
