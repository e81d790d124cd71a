//! Looks moves up in a proof. No verdict depends on this file.

use std::{
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    io::{self, Read},
    sync::Mutex,
};

use super::{
    columns::{Columns, essence},
    follow_up::{follow_up, is_threat},
    pairs::Pair,
    verify::{Claim, Flaw, Moves, check},
    windows::Windows,
    zone::{Lemma, UNBOUNDED, Zone},
};
use crate::{Board, Cell, Game, Player};

/// Of the stops for one follow-up.
const MOST_CHOICES: usize = 256;

/// A proof that has been checked, and the moves that it gives.
pub struct Guide {
    claim: Claim,
    exact: HashMap<(Board, Player), usize>,
    /// In their order.
    lemmas: Vec<Packed>,
    /// Each lemma's place under each of its keys, in the order of those.
    places: Vec<(u64, usize)>,
    columns: Columns,
}

/// A lemma in a quarter of the room.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Packed {
    /// A hash of the hero's stones.
    key: u64,
    cell: u16,
    pairs: Box<[Pair]>,
    /// Two bits for each cell's stone, for whether it is fixed, and for each window's slack up to 3.
    bits: Box<[u8]>,
}

/// A set of cells has the exclusive or of their keys.
fn key_of(cell: usize) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(cell)
}

fn stones_of(board: &Board, hero: Player) -> impl Iterator<Item = usize> {
    (0..board.cells().len()).filter(move |&cell| board.cells()[cell] == hero.number())
}

fn key(board: &Board, hero: Player) -> u64 {
    stones_of(board, hero).fold(0, |key, cell| key ^ key_of(cell))
}

impl Packed {
    fn new(Lemma { board, pairs, cell, zone }: &Lemma, hero: Player) -> Packed {
        let mut values = board.cells().to_vec();
        values.extend(zone.fixed.iter().copied().map(u8::from));
        values.extend(zone.slack.iter().map(|&slack| slack.min(3)));
        let byte = |four: &[u8]| four.iter().rfold(0, |byte, value| byte << 2 | value);
        Packed {
            key: key(board, hero),
            cell: *cell as u16,
            pairs: pairs.as_slice().into(),
            bits: values.chunks(4).map(byte).collect(),
        }
    }

    fn bytes(&self) -> usize {
        let places = 3_usize.pow(self.pairs.len() as u32);
        2 * size_of::<Packed>() + self.bits.len() + places * size_of::<(u64, usize)>()
    }

    /// The keys of the hero's stones, however the pairs have been played.
    fn keys(&self) -> Vec<u64> {
        let mut keys = vec![self.key];
        for pair in &self.pairs {
            let [first, second] = pair.map(|cell| key_of(cell.into()));
            keys = keys.iter().flat_map(|key| [*key, key ^ first, key ^ second]).collect();
        }
        keys
    }

    fn holds(&self, windows: &Windows, hero: Player) -> bool {
        let (rules, value) = (windows.rules, |at: usize| self.bits[at / 4] >> (2 * (at % 4)) & 3);
        let (area, cells) = (rules.area(), Vec::from_iter((0..rules.area()).map(value)));
        let slack =
            |it| if windows.is_entered_by(it, hero) { UNBOUNDED } else { value(2 * area + it) };
        let zone = Zone {
            fixed: (area..2 * area).map(|at| value(at) == 1).collect(),
            slack: (0..windows.all.len()).map(slack).collect(),
        };
        let Ok(board) = Board::from_cells(rules.rows(), rules.cols(), &cells) else { return false };
        let lemma = Lemma { board, pairs: self.pairs.to_vec(), cell: self.cell.into(), zone };
        lemma.zone_in(windows, &[], hero).is_some()
    }

    /// The other cell of a pair, if the lemma's move has been played and the opponent has since taken one cell.
    fn partner(&self, windows: &Windows, hero: Player) -> Option<usize> {
        let sides = self.pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        let [taken, partner] =
            sides.map(|side| side.map(usize::from)).find(|&[taken, partner]| {
                windows.board.cells()[taken] == hero.opponent().number()
                    && windows.is_empty(partner)
            })?;
        let mut before = windows.clone();
        before.set(taken, None);
        before.set(self.cell.into(), None);
        self.holds(&before, hero).then_some(partner)
    }
}

impl Guide {
    /// Checks a proof as [`verify_stream`](super::verify_stream) does, and keeps its moves.
    pub fn read(mut proof: impl Read + Send) -> io::Result<Result<Guide, Flaw>> {
        Guide::read_from(&mut proof)
    }

    fn read_from(proof: &mut (dyn Read + Send)) -> io::Result<Result<Guide, Flaw>> {
        let mut exact = HashMap::new();
        let lemmas = Mutex::new(Vec::new());
        let mut columns = Columns::new();
        let keep = |part: &[Lemma], hero| {
            let packed: Vec<_> = part.iter().map(|lemma| Packed::new(lemma, hero)).collect();
            let bytes = packed.iter().map(Packed::bytes).sum();
            _ = lemmas.lock().map(|mut lemmas| lemmas.extend(packed));
            bytes
        };
        let claim =
            check(proof, Some(Moves { exact: &mut exact, lemmas: &keep, columns: &mut columns }))?;
        let mut lemmas = lemmas.into_inner().unwrap_or_default();
        lemmas.sort_unstable();
        let mut places = Vec::new();
        for (place, lemma) in lemmas.iter().enumerate() {
            places.extend(lemma.keys().into_iter().map(|key| (key, place)));
        }
        places.sort_unstable();
        Ok(claim.map(|claim| Guide { claim, exact, lemmas, places, columns }))
    }

    fn lemmas_under(&self, key: u64) -> impl Iterator<Item = &Packed> {
        let later = &self.places[self.places.partition_point(|it| it.0 < key)..];
        later.iter().take_while(move |it| it.0 == key).map(|it| &self.lemmas[it.1])
    }

    /// The move of a lemma that holds here, or the answer to a move in one of its pairs.
    fn move_by_lemmas(&self, windows: &Windows, hero: Player) -> Option<usize> {
        let key = key(&windows.board, hero);
        if let Some(lemma) = self.lemmas_under(key).find(|it| it.holds(windows, hero)) {
            return Some(lemma.cell.into());
        }
        stones_of(&windows.board, hero).find_map(|stone| {
            let earlier = self.lemmas_under(key ^ key_of(stone));
            let mut played = earlier.filter(|it| usize::from(it.cell) == stone);
            played.find_map(|lemma| lemma.partner(windows, hero))
        })
    }

    /// What the proof shows.
    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    /// A move by which the mover wins, or does not lose if the claim is a draw. The position may be a
    /// mirror image of one in the proof, or differ from it as a zone allows. Except under gravity,
    /// there is none for the ends that a proof leaves to a line of fours or to a bound.
    pub fn best(&self, game: &Game) -> Option<Cell> {
        let (rules, mover) = (game.rules(), game.to_move());
        let is_hero = self.claim.winner.is_none_or(|winner| winner == mover);
        if rules != self.claim.game.rules() || !is_hero || game.status().is_over() {
            return None;
        }
        let mut windows = Windows::new(rules);
        if rules.has_gravity() {
            windows.copy(game.board());
            let (essence, is_mirrored) = essence(&windows);
            let Some(column) = self.columns.get(&(mover, essence)).map(|&it| usize::from(it))
            else {
                return following_up(game, windows, self.claim.winner.is_some());
            };
            let column = if is_mirrored { rules.cols() - 1 - column } else { column };
            return game.legal_moves().iter().copied().find(|cell| cell.col() == column);
        }
        game.board().images().find_map(|(image, symmetry)| {
            windows.copy(&image);
            let exact = self.exact.get(&(image, mover)).copied();
            let cell = self.move_by_lemmas(&windows, mover).or(exact)?;
            let cell = symmetry.inverse().apply(windows.cell(cell))?;
            game.clone().play(cell).is_ok().then_some(cell)
        })
    }
}

/// A move that wins at once, or after which the follow-up lemma holds with some choice of stops.
fn following_up(game: &Game, mut windows: Windows, must_win: bool) -> Option<Cell> {
    let (hero, rules, mut moves) =
        (game.to_move(), game.rules(), game.legal_moves().iter().copied());
    let win = moves.clone().find(|&cell| is_threat(&windows, hero, windows.number(cell)));
    win.or_else(|| {
        moves.find(|&cell| {
            let mut board = game.board().clone();
            board.set(cell, Some(hero));
            windows.copy(&board);
            let mut choices = vec![Vec::new()];
            for stop in (0..rules.area()).filter(|&cell| is_threat(&windows, hero, cell)) {
                let is_open = |stops: &&Vec<usize>| {
                    stops.iter().all(|it| it % rules.cols() != stop % rules.cols())
                };
                let more: Vec<_> = choices
                    .iter()
                    .filter(is_open)
                    .map(|stops| [&stops[..], &[stop]].concat())
                    .collect();
                choices.extend(more);
                choices.truncate(MOST_CHOICES);
            }
            choices.iter().any(|stops| follow_up(&windows, hero, must_win, stops).is_ok())
        })
    })
}
