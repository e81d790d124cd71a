//! The engine's board. A move updates the patterns along its four lines, and with them the
//! evaluation's sums and the number of each kind of threat.
//!
//! Only candidates have patterns: the empty cells within two steps of a stone, or three along a
//! line. Cells are indices into a board that has walls around it.

use multiversion::multiversion;

use super::{
    model::{HIDDEN, Model, NEARNESS, Sums},
    patterns::{self, SHAPE_SLOTS, SHAPES, Threat, WALL},
};
use crate::{Board, Cell, Game, Player, Rules, rules, solve::mix};

/// The width of the walls, and the longest reach for which patterns are remembered by key.
const MARGIN: usize = 5;

const KNOWN: u16 = 1 << 8;

/// Stands for no move, or a pass. It is a wall.
pub(super) const NO_CELL: usize = 0;

#[derive(Clone, Copy, Default)]
struct Spot {
    /// For each direction, the cells within reach on both sides, two bits each.
    keys: [u32; 4],
    /// For each player, four bits for each direction's pattern, and the shape that those make.
    codes: [u16; 2],
    shapes: [u16; 2],
    stone: u8,
    /// How many stones make this cell a candidate.
    company: u8,
}

/// What a move changes besides the spots. It is saved whole, so undoing needs no arithmetic.
#[derive(Clone, Copy)]
struct Totals {
    sums: [Sums; 2],
    /// By player and threat. The count of `Threat::None` is never read, and may wrap.
    threats: [[u16; 16]; 2],
    hash: u64,
    last: usize,
    candidates: usize,
    changes: usize,
}

#[derive(Clone)]
pub(super) struct State<'a> {
    pub(super) model: &'a Model,
    pub(super) rules: Rules,
    pub(super) to_move: Player,
    pub(super) empty_cells: usize,
    width: usize,
    reach: usize,
    spots: Vec<Spot>,
    /// Cells that became candidates, in that order. Some hold stones by now.
    candidates: Vec<u32>,
    now: Totals,
    past: Vec<Totals>,
    /// Each cell whose patterns changed, with its old codes and shapes.
    changes: Vec<(u32, [u16; 2], [u16; 2])>,
    /// The offsets of the cells that a stone makes candidates.
    around: Vec<isize>,
    /// For each difference of two cells, plus the number of spots: their degree of nearness.
    degrees: Vec<u8>,
    /// For each key, both players' patterns and [`KNOWN`]; 0 until it is first needed.
    known: Vec<u16>,
    threat_of: [Box<[Threat; SHAPE_SLOTS]>; 2],
    shape_of: &'a [u16; 1 << 16],
    /// The stones again, for asking the referee about fouls.
    board: Option<Board>,
}

impl<'a> State<'a> {
    /// `None` if `is_late` says so before it is ready.
    pub(super) fn new(
        game: &Game,
        model: &'a Model,
        mut is_late: impl FnMut() -> bool,
    ) -> Option<State<'a>> {
        let mut state = State::empty(game.rules(), model);
        let stones: Vec<_> = game
            .board()
            .iter()
            .filter_map(|(cell, stone)| Some((state.index(cell), stone?)))
            .collect();
        for &(index, player) in &stones {
            state.put(index, player);
        }
        for &(index, _) in &stones {
            state.add_candidates(index);
            if is_late() {
                return None;
            }
        }
        add_up(&mut state, 0);
        for &cell in game.history().iter().rev().take(2).rev() {
            state.past.push(state.now);
            state.now.last = state.index(cell);
        }
        state.to_move = game.to_move();
        Some(state)
    }

    fn empty(rules: Rules, model: &'a Model) -> State<'a> {
        let (width, reach) = (rules.cols().max(4) + MARGIN, patterns::reach(rules));
        let size = (rules.rows() + 2 * MARGIN + 1) * width;
        let threats = |player| {
            let shape = |shape| {
                SHAPES.patterns.get(shape).map_or(Threat::None, |&four| {
                    patterns::threat(four, rules.rule().has_fouls(player))
                })
            };
            Box::new(std::array::from_fn(shape))
        };
        let mut state = State {
            model,
            rules,
            to_move: Player::One,
            empty_cells: rules.area(),
            width,
            reach,
            spots: vec![Spot { stone: WALL, ..Spot::default() }; size],
            candidates: Vec::new(),
            now: Totals {
                sums: [[[0; HIDDEN]; 2]; 2],
                threats: [[0; 16]; 2],
                hash: 0,
                last: NO_CELL,
                candidates: 0,
                changes: 0,
            },
            past: Vec::new(),
            changes: Vec::new(),
            around: Vec::new(),
            degrees: vec![0; 2 * size],
            known: vec![0; if reach <= MARGIN { 1 << (4 * reach) } else { 0 }],
            threat_of: [threats(Player::One), threats(Player::Two)],
            shape_of: &SHAPES.of_code,
            board: rules
                .rule()
                .has_fouls(Player::One)
                .then(|| Board::empty(rules.rows(), rules.cols())),
        };
        for (down, right) in
            (-4..=4_isize).flat_map(|down| (-4..=4_isize).map(move |right| (down, right)))
        {
            let (far, near) = (down.abs().max(right.abs()), down.abs().min(right.abs()));
            let offset = down * width as isize + right;
            state.degrees[size.wrapping_add_signed(offset)] = (far * (far + 1) / 2 + near) as u8;
            if matches!((far, near), (1 | 2, _) | (3, 0 | 3)) {
                state.around.push(offset);
            }
        }
        let cells = || {
            (0..rules.rows()).flat_map(|row| {
                (0..rules.cols()).map(move |col| (row + MARGIN) * width + MARGIN + col)
            })
        };
        cells().for_each(|index| state.spots[index].stone = 0);
        for index in cells().take_while(|_| reach <= MARGIN) {
            state.spots[index].keys = state.steps().map(|step| {
                let neighbours = (0..=2 * reach).filter(|&place| place != reach);
                neighbours.rfold(0, |key, place| {
                    key << 2 | u32::from(state.spots[index + place * step - reach * step].stone)
                })
            });
        }
        state
    }

    #[inline]
    pub(super) fn steps(&self) -> [usize; 4] {
        [1, self.width, self.width + 1, self.width - 1]
    }

    pub(super) fn size(&self) -> usize {
        self.spots.len()
    }

    pub(super) fn index(&self, cell: Cell) -> usize {
        (cell.row() + MARGIN) * self.width + MARGIN + cell.col()
    }

    pub(super) fn cell(&self, index: usize) -> Cell {
        Cell::new(
            ((index - MARGIN) / self.width - MARGIN) as u8,
            ((index - MARGIN) % self.width) as u8,
        )
    }

    pub(super) fn play(&mut self, index: usize) {
        let player = self.to_move;
        self.pass();
        self.now.last = index;
        self.set_codes(index, [0; 2]);
        self.put(index, player);
        if self.reach <= MARGIN {
            self.update_short_lines(index);
        } else {
            self.update_long_lines(index);
        }
        self.add_candidates(index);
        add_up(self, self.now.changes);
    }

    /// Which cells change is hard to predict, so this goes over all of them without a branch.
    #[inline]
    fn update_short_lines(&mut self, index: usize) {
        let (mut changed, mut count) = ([(0, [0; 2]); 8 * MARGIN + 1], 0);
        for (direction, step) in self.steps().into_iter().enumerate() {
            for distance in 1..self.reach + 1 {
                for other in [index - distance * step, index + distance * step] {
                    let Spot { keys, codes, stone, company, .. } = self.spots[other];
                    let is_candidate = (stone == 0) & (company > 0);
                    let mut known = self.known[keys[direction] as usize];
                    if is_candidate & (known == 0) {
                        known = self.classify(other, direction);
                    }
                    let new = with_patterns(codes, direction, known);
                    changed[count] = (other as u32, new);
                    count += usize::from(is_candidate & (new != codes));
                }
            }
        }
        changed[..count].iter().for_each(|&(other, codes)| self.set_codes(other as usize, codes));
    }

    fn update_long_lines(&mut self, index: usize) {
        for (direction, step) in self.steps().into_iter().enumerate() {
            for sign in [-1, 1] {
                for distance in 1..=self.reach as isize {
                    let other = index.wrapping_add_signed(sign * distance * step as isize);
                    let Spot { codes, stone, company, .. } = self.spots[other];
                    if stone == WALL {
                        break;
                    } else if stone == 0 && company > 0 {
                        let known = self.classify(other, direction);
                        self.set_codes(other, with_patterns(codes, direction, known));
                    }
                }
            }
        }
    }

    /// Gives the turn away.
    #[inline]
    pub(super) fn pass(&mut self) {
        (self.now.candidates, self.now.changes) = (self.candidates.len(), self.changes.len());
        self.past.push(self.now);
        (self.to_move, self.now.last) = (self.to_move.opponent(), NO_CELL);
    }

    /// Takes back a move or a pass.
    pub(super) fn undo(&mut self) {
        let index = self.now.last;
        self.now = self.past.pop().expect("a move was played");
        self.to_move = self.to_move.opponent();
        if index == NO_CELL {
            return;
        }
        for (cell, codes, shapes) in self.changes.drain(self.now.changes..).rev() {
            let spot = &mut self.spots[cell as usize];
            (spot.codes, spot.shapes) = (codes, shapes);
        }
        self.candidates.truncate(self.now.candidates);
        for &offset in &self.around {
            self.spots[index.wrapping_add_signed(offset)].company -= 1;
        }
        self.toggle(index, self.to_move);
        self.empty_cells += 1;
    }

    #[inline]
    fn put(&mut self, index: usize, player: Player) {
        self.toggle(index, player);
        self.now.hash ^= mix((2 * index + player.index()) as u64);
        self.empty_cells -= 1;
    }

    /// Adds or removes a stone, in its own spot and in its neighbours' keys.
    #[inline]
    fn toggle(&mut self, index: usize, player: Player) {
        self.spots[index].stone ^= player.number();
        if self.board.is_some() {
            let (cell, stone) = (self.cell(index), Player::from_number(self.spots[index].stone));
            self.board.iter_mut().for_each(|board| board.set(cell, stone));
        }
        let (reach, stone) =
            (if self.reach <= MARGIN { self.reach } else { 0 }, u32::from(player.number()));
        for (direction, step) in self.steps().into_iter().enumerate() {
            for distance in 1..reach + 1 {
                self.spots[index + distance * step].keys[direction] ^=
                    stone << (2 * (reach - distance));
                self.spots[index - distance * step].keys[direction] ^=
                    stone << (2 * (reach + distance - 1));
            }
        }
    }

    #[inline]
    fn add_candidates(&mut self, index: usize) {
        let (mut fresh, mut count) = ([0; 33], 0);
        for &offset in &self.around {
            let other = index.wrapping_add_signed(offset);
            let spot = &mut self.spots[other];
            fresh[count] = other as u32;
            count += usize::from(spot.company | spot.stone == 0);
            spot.company += 1;
        }
        self.candidates.extend_from_slice(&fresh[..count]);
        for other in fresh[..count].iter().map(|&other| other as usize) {
            let mut codes = [0; 2];
            for (direction, key) in self.spots[other].keys.into_iter().enumerate() {
                let known = match self.known.get(key as usize) {
                    Some(&known @ 1..) => known,
                    _ => self.classify(other, direction),
                };
                codes = with_patterns(codes, direction, known);
            }
            self.set_codes(other, codes);
        }
    }

    /// Both players' patterns at an empty cell, in the form of `known`.
    #[cold]
    fn classify(&mut self, index: usize, direction: usize) -> u16 {
        let (step, reach) = (self.steps()[direction], self.reach);
        let mut buffer = [WALL; 2 * 255 + 1];
        let line = &mut buffer[..=2 * reach];
        for sign in [-1, 1] {
            let stones = (0..=reach as isize).map(|distance| {
                (
                    sign * distance,
                    self.spots[index.wrapping_add_signed(sign * distance * step as isize)].stone,
                )
            });
            stones
                .take_while(|&(_, stone)| stone != WALL)
                .for_each(|(offset, stone)| line[reach.wrapping_add_signed(offset)] = stone);
        }
        let [one, two] = [Player::One, Player::Two]
            .map(|player| patterns::classify(line, self.rules, player) as u16);
        let known = KNOWN | two << 4 | one;
        if let Some(slot) = self.known.get_mut(self.spots[index].keys[direction] as usize) {
            *slot = known;
        }
        known
    }

    /// A move does this at most once for each cell.
    #[inline(always)]
    fn set_codes(&mut self, index: usize, codes: [u16; 2]) {
        let spot = &mut self.spots[index];
        self.changes.push((index as u32, spot.codes, spot.shapes));
        (spot.codes, spot.shapes) = (codes, codes.map(|code| self.shape_of[usize::from(code)]));
    }

    #[inline]
    pub(super) fn hash(&self) -> u64 {
        self.now.hash ^ u64::from(self.to_move.number())
    }

    /// The last move and the one before it.
    #[inline]
    pub(super) fn recent(&self) -> [usize; 2] {
        [self.now.last, self.past.last().map_or(NO_CELL, |totals| totals.last)]
    }

    #[inline]
    pub(super) fn evaluate(&self) -> i32 {
        self.model.evaluate(
            &self.now.sums[self.to_move.index()],
            &self.now.sums[self.to_move.opponent().index()],
        )
    }

    #[inline]
    pub(super) fn is_empty(&self, index: usize) -> bool {
        self.spots.get(index).is_some_and(|spot| spot.stone == 0)
    }

    #[inline]
    pub(super) fn candidates(&self) -> impl Iterator<Item = usize> {
        self.candidates
            .iter()
            .map(|&index| index as usize)
            .filter(|&index| self.spots[index].stone == 0)
    }

    /// Appends the candidates that are wanted, without a branch for each.
    #[inline]
    pub(super) fn list_candidates(&self, moves: &mut Vec<i64>, is_wanted: impl Fn(usize) -> bool) {
        let mut end = moves.len();
        moves.resize(end + self.candidates.len(), 0);
        for &index in &self.candidates {
            moves[end] = index.into();
            end += usize::from((self.spots[index as usize].stone == 0) & is_wanted(index as usize));
        }
        moves.truncate(end);
    }

    #[inline]
    pub(super) fn shape(&self, index: usize, player: Player) -> usize {
        usize::from(self.spots[index].shapes[player.index()]) % SHAPE_SLOTS
    }

    #[inline]
    pub(super) fn threat(&self, index: usize, player: Player) -> Threat {
        self.threat_of[player.index()][self.shape(index, player)]
    }

    /// On how many cells `player` would make this threat.
    #[inline]
    pub(super) fn count(&self, player: Player, threat: Threat) -> usize {
        self.now.threats[player.index()][threat as usize].into()
    }

    /// Whether a stone of `player` would make a four along one line.
    #[inline]
    pub(super) fn makes_four(&self, index: usize, direction: usize, player: Player) -> bool {
        let pattern = self.spots[index].codes[player.index()] >> (4 * direction) & 15;
        pattern >= patterns::Pattern::Four as u16 || pattern == patterns::Pattern::Foul as u16
    }

    /// The cells beyond both ends of a run that `player` would win by on `index`.
    pub(super) fn ends_of_win(&self, index: usize, player: Player) -> [usize; 2] {
        let code = self.spots[index].codes[player.index()];
        let wins =
            |direction: &usize| code >> (4 * direction) & 15 == patterns::Pattern::Five as u16;
        let step = self.steps()[(0..4).find(wins).unwrap_or(0)] as isize;
        [-step, step].map(|step| {
            let mut cells = (1..).map(|distance| index.wrapping_add_signed(distance * step));
            cells.find(|&cell| self.spots[cell].stone != player.number()).unwrap_or(NO_CELL)
        })
    }

    /// The degrees of a cell's nearness to the last move and the one before, and of its company.
    #[inline]
    pub(super) fn nearness(&self, index: usize, recent: [usize; 2]) -> [usize; 3] {
        let [last, before] = recent
            .map(|other| usize::from(self.degrees[self.spots.len() + index - other]) % NEARNESS);
        [last, before, usize::from(self.spots[index].company).min(NEARNESS - 1)]
    }

    /// Whether the mover would lose by a foul.
    #[inline]
    pub(super) fn is_forbidden(&self, index: usize) -> bool {
        let Some(board) = &self.board else { return false };
        match self.threat(index, self.to_move) {
            Threat::Forbidden => true,
            Threat::Doubtful => rules::foul(board, self.cell(index)) != Ok(None),
            _ => false,
        }
    }
}

#[inline(always)]
fn with_patterns(codes: [u16; 2], direction: usize, known: u16) -> [u16; 2] {
    let shift = 4 * direction;
    [
        codes[0] & !(15 << shift) | (known & 15) << shift,
        codes[1] & !(15 << shift) | (known >> 4 & 15) << shift,
    ]
}

/// Brings the totals up to date with the changes from `start` on, keeping them in vector registers.
#[multiversion(targets("x86_64+avx2"))]
fn add_up(state: &mut State<'_>, start: usize) {
    for side in 0..2 {
        let (mut sums, mut threats) = (state.now.sums[side], state.now.threats[side]);
        for &(index, _, shapes) in &state.changes[start..] {
            let [old, new] = [shapes, state.spots[index as usize].shapes]
                .map(|shapes| usize::from(shapes[side]) % SHAPE_SLOTS);
            let (before, after) =
                (state.model.sums[old].as_flattened(), state.model.sums[new].as_flattened());
            for (unit, sum) in sums.as_flattened_mut().iter_mut().enumerate() {
                *sum = sum.wrapping_add(after[unit].wrapping_sub(before[unit]));
            }
            let [old, new] = [old, new].map(|shape| state.threat_of[side][shape] as u16);
            for (threat, count) in (0..).zip(&mut threats) {
                *count = count
                    .wrapping_add(u16::from(threat == new))
                    .wrapping_sub(u16::from(threat == old));
            }
        }
        (state.now.sums[side], state.now.threats[side]) = (sums, threats);
    }
}
