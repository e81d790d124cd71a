//! Games of up to 64 cells as a bit for each, in row-major order. A batch of them stays in the cache, and a step
//! has no branch. The Python tests hold it to the referee.

use std::hint::select_unpredictable;

use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use super::batch::Keeper;
use crate::{Game, Player, Rule, Rules, Status, rules::DIRECTIONS};

/// `AREA` is 9 or 42 for tic-tac-toe and Connect Four, whose sizes the compiler then knows, and otherwise 0.
pub(super) struct Packed<const AREA: usize> {
    rules: Rules,
    /// For each direction: the cells on which a window starts.
    starts: [u64; 4],
    /// The cells that action 0 can fill, of which it takes the last empty one.
    first_action: u64,
}

#[derive(Clone)]
pub(super) struct State {
    /// Of the player to move, and of the other.
    stones: [u64; 2],
    actions: [u8; 64],
    played: u8,
    is_won: bool,
    is_full: bool,
}

/// For each byte: its bits as bytes, and the places of those that are set, followed by their number.
static BITS: [([i8; 8], [u8; 9]); 256] = {
    let (mut table, mut at) = ([([0; 8], [0; 9]); 256], 0);
    while at < 256 * 8 {
        let ((bits, places), bit) = (&mut table[at / 8], at % 8);
        if (at / 8) >> bit & 1 == 1 {
            (bits[bit], places[places[8] as usize]) = (1, bit as u8);
            places[8] += 1;
        }
        at += 1;
    }
    table
};

/// The view of four cells, by the viewer's bits and then the other player's.
static VIEWS: [[i8; 8]; 256] = {
    let (mut table, mut at) = ([[0; 8]; 256], 0);
    while at < 256 * 8 {
        table[at / 8][at % 8] = ((at / 8) >> (at % 8 / 2 + at % 2 * 4) & 1) as i8;
        at += 1;
    }
    table
};

impl<const AREA: usize> Packed<AREA> {
    pub(super) fn holds(rules: Rules) -> bool {
        rules.area() <= 64 && matches!(rules.rule(), Rule::Free | Rule::Gravity)
    }

    pub(super) fn new(rules: Rules) -> Self {
        let (rows, cols, reach) = (rules.rows() as i32, rules.cols() as i32, rules.k() as i32 - 1);
        let cells = |is_in: &dyn Fn(i32, i32) -> bool| {
            (0..rows * cols).filter(|at| is_in(at / cols, at % cols)).map(|at| 1 << at).sum()
        };
        let starts = DIRECTIONS.map(|(down, right)| {
            cells(&|row, col| {
                row + down * reach < rows && (0..cols).contains(&(col + right * reach))
            })
        });
        Packed {
            rules,
            starts,
            first_action: cells(&|row, col| col == 0 && (row == 0 || rules.has_gravity())),
        }
    }

    /// A bit for each action that is open.
    #[inline(always)]
    fn open(&self, state: &State) -> u64 {
        !(state.stones[0] | state.stones[1]) & u64::MAX >> (64 - self.rules().actions())
    }
}

impl<const AREA: usize> Keeper for Packed<AREA> {
    type State = State;

    #[inline(always)]
    fn rules(&self) -> Rules {
        match AREA {
            9 => Rules::TICTACTOE,
            42 => Rules::CONNECT4,
            _ => self.rules,
        }
    }

    fn start(&self) -> State {
        State { stones: [0; 2], actions: [0; 64], played: 0, is_won: false, is_full: false }
    }

    #[inline(always)]
    fn restart(&self, state: &mut State) {
        (state.stones, state.played, state.is_won, state.is_full) = ([0; 2], 0, false, false);
    }

    fn game(&self, state: &State) -> Game {
        let (mut game, actions) = (Game::new(self.rules), &state.actions[..state.played.into()]);
        game.play_all(actions.iter().map(|&it| self.rules.move_of(it.into())))
            .expect("they were played");
        game
    }

    #[inline(always)]
    fn standing(state: &State) -> (Status, Player) {
        let mover = Player::One.after(state.played.into());
        let unless_won = select_unpredictable(state.is_full, Status::Draw, Status::Pending);
        (select_unpredictable(state.is_won, Status::Win(mover.opponent()), unless_won), mover)
    }

    #[inline(always)]
    fn is_open(&self, state: &State, action: i64) -> bool {
        (0..64).contains(&action) & (self.open(state) >> (action & 63) & 1 == 1)
    }

    #[inline(always)]
    fn play(&self, state: &mut State, action: i64) -> bool {
        if !self.is_open(state, action) {
            return false;
        }
        let ([own, other], rules) = (state.stones, self.rules());
        let own = own | 1 << (self.first_action << action & !(own | other) | 1).ilog2();
        let mut lines = 0;
        for (start, step) in
            self.starts.iter().zip([1, rules.cols(), rules.cols() + 1, rules.cols() - 1])
        {
            // A step that is too long for a shift has no windows.
            lines |= start & (1..rules.k()).fold(own, |run, _| own & run >> (step & 63));
        }
        state.actions[usize::from(state.played) % 64] = action as u8;
        (state.stones, state.played) = ([other, own], state.played + 1);
        (state.is_won, state.is_full) = (lines != 0, usize::from(state.played) == rules.area());
        true
    }

    #[inline(always)]
    fn sample(&self, state: &State, rng: &mut Xoshiro256PlusPlus) -> i64 {
        let (open, bytes) = (self.open(state).to_le_bytes(), self.rules().actions().div_ceil(8));
        let places = || open[..bytes].iter().map(|&byte| &BITS[usize::from(byte)].1);
        let count: u32 = places().map(|it| u32::from(it[8])).sum();
        let (mut rank, mut action) =
            (((u64::from(rng.random::<u32>()) * u64::from(count)) >> 32) as i32, 0);
        for (byte, places) in places().enumerate() {
            let here = 8 * byte as i64 + i64::from(places[rank as usize & 7]);
            action = select_unpredictable(rank >= 0, here, action);
            rank -= i32::from(places[8]);
        }
        action
    }

    fn answer(&mut self, state: &mut State, rng: &mut Xoshiro256PlusPlus) {
        self.play(state, self.sample(state, rng));
    }

    #[inline(always)]
    fn write_view(&self, state: &State, viewer: Player, view: &mut [i8]) {
        let side = usize::from(viewer != Self::standing(state).1);
        let (own, other) = (state.stones[side], state.stones[1 - side]);
        fill(&mut view[..2 * self.rules().area()], |part| {
            &VIEWS[(own >> (4 * part) & 15 | (other >> (4 * part) & 15) << 4) as usize]
        });
    }

    #[inline(always)]
    fn write_mask(&self, state: &State, can_move: bool, mask: &mut [i8]) {
        let open = select_unpredictable(can_move, self.open(state), 0);
        fill(&mut mask[..self.rules().actions()], |part| {
            &BITS[(open >> (8 * part) & 255) as usize].0
        });
    }
}

/// Writes eight values at a time.
#[inline(always)]
fn fill(values: &mut [i8], part: impl Fn(usize) -> &'static [i8; 8]) {
    let (whole, rest) = values.as_chunks_mut();
    whole.iter_mut().enumerate().for_each(|(number, eight)| *eight = *part(number));
    if !rest.is_empty() {
        rest.copy_from_slice(&part(whole.len())[..rest.len()]);
    }
}
