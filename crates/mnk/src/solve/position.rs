//! The position under search, kept in every orientation so that symmetric positions share a key.

use super::{
    bits::{Bit, Bits},
    grid::{self, Grid, Stones},
};
use crate::{Game, Player, Symmetry, tactics::mix};

/// The symmetries that leave the starting position as it is. No other is likely to pay.
pub(super) struct Frames {
    symmetries: Vec<Symmetry>,
    /// For each frame and bit: where the bit goes, and where it came from.
    forward: Vec<Vec<Bit>>,
    backward: Vec<Vec<Bit>>,
    /// For each bit and player: the hash of that stone in each frame.
    hashes: Vec<[[u64; 8]; 2]>,
}

impl Frames {
    pub(super) fn new<const W: usize>(grid: &Grid<W>, game: &Game, symmetry: bool) -> Frames {
        let (size, board) = (grid::size(grid.rules), game.board());
        let keeps = |symmetry: &Symmetry| {
            board.iter().all(|(cell, stone)| board.get(symmetry.image(cell)) == stone)
        };
        let kept = grid.rules.symmetries().filter(keeps);
        let kept: Vec<_> = kept.take(if symmetry { 8 } else { 1 }).collect();
        let map = |symmetry: Symmetry| {
            let image = |bit| symmetry.apply(grid.cell(bit)).map_or(bit, |cell| grid.index(cell));
            (0..size).map(Bit).map(image).collect()
        };
        let forward: Vec<Vec<Bit>> = kept.iter().map(|&symmetry| map(symmetry)).collect();
        let hash = |index: usize, side: u64| {
            std::array::from_fn(|frame| mix(2 * forward[frame % kept.len()][index].0 as u64 + side))
        };
        Frames {
            hashes: (0..size).map(|index| [hash(index, 0), hash(index, 1)]).collect(),
            backward: kept.iter().map(|symmetry| map(symmetry.inverse())).collect(),
            forward,
            symmetries: kept,
        }
    }
}

/// A position in its canonical frame, which is the one with the lowest hash. The hash only finds
/// a place in the table; the stones decide whether an entry matches.
#[derive(Clone, Copy)]
pub(super) struct Key<const W: usize> {
    pub(super) stones: Stones<W>,
    pub(super) hash: u64,
    pub(super) frame: usize,
}

#[derive(Clone)]
pub(super) struct Position<'a, const W: usize> {
    frames: &'a Frames,
    images: [Stones<W>; 8],
    hashes: [u64; 8],
    pub(super) to_move: Player,
    pub(super) empty_cells: usize,
}

impl<'a, const W: usize> Position<'a, W> {
    pub(super) fn new(grid: &Grid<W>, frames: &'a Frames, game: &Game) -> Self {
        let stones = grid.stones(game.board());
        let empty_cells = grid.empty(&stones).count();
        Position {
            frames,
            images: [stones; 8],
            hashes: [0; 8],
            to_move: game.to_move(),
            empty_cells,
        }
    }

    /// Those that leave the starting position as it is, besides the identity.
    pub(super) fn symmetries(&self) -> &'a [Symmetry] {
        &self.frames.symmetries[1..]
    }

    /// The stones as the caller sees them.
    pub(super) fn stones(&self) -> &Stones<W> {
        &self.images[0]
    }

    #[inline]
    fn toggle(&mut self, index: Bit) {
        let side = self.to_move.index();
        for (image, forward) in self.images.iter_mut().zip(&self.frames.forward) {
            image[side].toggle(forward[index]);
        }
        self.hashes
            .iter_mut()
            .zip(self.frames.hashes[index][side])
            .for_each(|(hash, stone)| *hash ^= stone);
    }

    #[inline]
    pub(super) fn play(&mut self, index: Bit) {
        self.toggle(index);
        (self.to_move, self.empty_cells) = (self.to_move.opponent(), self.empty_cells - 1);
    }

    #[inline]
    pub(super) fn undo(&mut self, index: Bit) {
        (self.to_move, self.empty_cells) = (self.to_move.opponent(), self.empty_cells + 1);
        self.toggle(index);
    }

    #[inline]
    fn key_with(&self, extra: &[u64; 8]) -> Key<W> {
        // The frame rides in the low bits, so that the search for the least needs no branch.
        let tagged = |frame: usize| (self.hashes[frame] ^ extra[frame]) & !7 | frame as u64;
        let least = if self.frames.forward.len() == 1 {
            tagged(0)
        } else {
            (0..8).map(tagged).fold(u64::MAX, u64::min)
        };
        let frame = (least & 7) as usize;
        Key { stones: self.images[frame], hash: least >> 3, frame }
    }

    #[inline]
    pub(super) fn key(&self) -> Key<W> {
        self.key_with(&[0; 8])
    }

    /// The key that the position would have after a move.
    #[inline]
    pub(super) fn key_after(&self, index: Bit) -> Key<W> {
        let side = self.to_move.index();
        let mut key = self.key_with(&self.frames.hashes[index][side]);
        key.stones[side] |= Bits::only(self.frames.forward[key.frame][index]);
        key
    }

    /// The caller's bit for a bit of a key's frame.
    #[inline]
    pub(super) fn outer(&self, key: &Key<W>, index: Bit) -> Bit {
        self.frames.backward[key.frame][index]
    }
}
