//! Looks moves up in a proof. No verdict depends on this file.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, Read},
    sync::Mutex,
};

use super::{
    columns::{Columns, essence},
    lemmas::Lemma,
    verify::{Claim, Flaw, Moves, check},
    windows::Windows,
    zone::{UNBOUNDED, Zone},
};
use crate::{Board, Cell, Game, Player};

/// A proof that has been checked, and the moves that it gives.
pub struct Guide {
    claim: Claim,
    exact: HashMap<(Board, Player), usize>,
    /// In their order.
    lemmas: Vec<Packed>,
    columns: Columns,
}

/// A lemma in a quarter of the room.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Packed {
    /// A hash of the hero's stones.
    key: u64,
    cell: u16,
    /// Two bits for each cell's stone, for whether it is fixed, and for each window's slack up to 3.
    bits: Box<[u8]>,
}

fn key(board: &Board, hero: Player) -> u64 {
    let mut hasher = DefaultHasher::new();
    board
        .cells()
        .iter()
        .map(|&it| u8::from(it == hero.number()))
        .collect::<Vec<_>>()
        .hash(&mut hasher);
    hasher.finish()
}

impl Packed {
    fn new(Lemma { board, cell, zone }: &Lemma, hero: Player) -> Packed {
        let mut values = board.cells().to_vec();
        values.extend(zone.fixed.iter().copied().map(u8::from));
        values.extend(zone.slack.iter().map(|&slack| slack.min(3)));
        let byte = |four: &[u8]| four.iter().rfold(0, |byte, value| byte << 2 | value);
        Packed {
            key: key(board, hero),
            cell: *cell as u16,
            bits: values.chunks(4).map(byte).collect(),
        }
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
        let base = Board::from_cells(rules.rows(), rules.cols(), &cells);
        base.is_ok_and(|base| zone.moved(&base, windows, hero).is_some())
    }
}

impl Guide {
    /// Checks a proof as [`verify_stream`](super::verify_stream) does, and keeps its moves.
    pub fn read(proof: impl Read + Send) -> io::Result<Result<Guide, Flaw>> {
        let (mut exact, lemmas) = (HashMap::new(), Mutex::new(Vec::new()));
        let mut columns = Columns::new();
        let keep = |part: &[Lemma], hero| {
            let packed: Vec<_> = part.iter().map(|lemma| Packed::new(lemma, hero)).collect();
            let bytes = packed.iter().map(|it| 2 * size_of::<Packed>() + it.bits.len()).sum();
            _ = lemmas.lock().map(|mut lemmas| lemmas.extend(packed));
            bytes
        };
        let claim =
            check(proof, Some(Moves { exact: &mut exact, lemmas: &keep, columns: &mut columns }))?;
        let mut lemmas = lemmas.into_inner().unwrap_or_default();
        lemmas.sort_unstable();
        Ok(claim.map(|claim| Guide { claim, exact, lemmas, columns }))
    }

    /// What the proof shows.
    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    /// A move by which the mover wins, or does not lose if the claim is a draw. The position may be a
    /// mirror image of one in the proof, or differ from it as a zone allows. There is none for the
    /// ends that a proof leaves to a line of fours or to a bound.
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
            let column = usize::from(*self.columns.get(&(mover, essence))?);
            let column = if is_mirrored { rules.cols() - 1 - column } else { column };
            return game.legal_moves().iter().copied().find(|cell| cell.col() == column);
        }
        game.board().images().find_map(|(image, symmetry)| {
            windows.copy(&image);
            let key = key(&image, mover);
            let later = self.lemmas[self.lemmas.partition_point(|it| it.key < key)..].iter();
            let lemma = later.take_while(|it| it.key == key).find(|it| it.holds(&windows, mover));
            let cell =
                lemma.map(|it| it.cell.into()).or(self.exact.get(&(image, mover)).copied())?;
            let cell = symmetry.inverse().apply(windows.cell(cell))?;
            game.clone().play(cell).is_ok().then_some(cell)
        })
    }
}
