//! A few positions that are alike, in the record that `training/samples.py` reads.
//!
//! A cell's *state* is all that the weights see of it: its four lines, or its two shapes. A block's is
//! four cells' states, and a region's is four blocks'. A move changes few states, so the positions of
//! a chunk share a list of each kind. A fit then works out each state once, and not for each position.

use bytemuck::{Pod, Zeroable};
use mnk::{
    Cell,
    training::{LINES, Model, Sight},
};

use crate::states::{State, States};

pub(crate) const POSITIONS: usize = 16;

/// How many states a chunk has of each kind.
pub(crate) const CELLS: usize = 448;
pub(crate) const BLOCKS: usize = 288;
pub(crate) const REGIONS: usize = 512;

/// Further moves are left out.
pub(crate) const MOVES: usize = 128;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Position {
    value: f32,
    engine_score: f32,
    is_used: u8,
    head: u8,
    mover: u8,
    situation: u8,
    /// How many are in each state.
    cell_counts: [u8; CELLS],
    region_counts: [u8; REGIONS],
    /// The best move is first. There are none if no move is known to be the best.
    move_is_used: [u8; MOVES],
    move_cell: [u16; MOVES],
    move_region: [u16; MOVES],
    move_threats: [u8; MOVES],
    move_nearness: [[u8; MOVES]; 3],
    engine_policy: [i16; MOVES],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Chunk {
    cells: [State; CELLS],
    blocks: [State; BLOCKS],
    regions: [State; REGIONS],
    positions: [Position; POSITIONS],
}

/// What the weights should say of a position.
pub(crate) struct Label {
    pub(crate) head: usize,
    /// The mover's chance.
    pub(crate) value: f32,
    pub(crate) best: Option<Cell>,
}

/// Fills one chunk after another.
pub(crate) struct Packer<'a> {
    /// How many shapes there are, if the states are shapes. O's rows come after X's.
    shapes: Option<u16>,
    /// Its evaluation and policy go into each record, to compare a fit with.
    witness: Option<&'a Model>,
    chunks: Vec<Chunk>,
    /// Of the last chunk.
    positions: usize,
    cells: States,
    blocks: States,
    regions: States,
}

impl<'a> Packer<'a> {
    pub(crate) fn new(shapes: Option<u16>, witness: Option<&'a Model>) -> Packer<'a> {
        Packer {
            shapes,
            witness,
            chunks: Vec::new(),
            positions: POSITIONS,
            cells: States::default(),
            blocks: States::default(),
            regions: States::default(),
        }
    }

    pub(crate) fn finish(mut self) -> Vec<Chunk> {
        self.chunks.retain(|chunk| chunk.positions[0].is_used == 1);
        self.chunks
    }

    /// Adds a position, unless it is forced or has more states than a chunk.
    pub(crate) fn add(&mut self, sight: &Sight, cols: usize, label: &Label) {
        if sight.is_forced() {
            return;
        }
        let cells = self.cell_states(sight);
        if self.positions == POSITIONS || self.place(&cells, cols).is_none() {
            self.begin_chunk();
            let Some(()) = self.place(&cells, cols) else { return };
        }

        let chunk = self.chunks.last_mut().expect("a chunk was begun");
        let position = &mut chunk.positions[self.positions];
        self.positions += 1;
        position.is_used = 1;
        position.value = label.value;
        position.head = label.head as u8;
        position.mover = sight.mover().number() - 1;
        position.situation = sight.situation() as u8;
        self.cells.count(&mut position.cell_counts);
        self.regions.count(&mut position.region_counts);

        let (score, policy) = self.witness.map(|model| sight.glance(model)).unwrap_or_default();
        position.engine_score = score as f32;
        let mut moves: Vec<_> = sight.moves().into_iter().enumerate().collect();
        let Some(best) = moves.iter().position(|(_, it)| Some(it.cell) == label.best) else {
            return;
        };
        moves.swap(0, best);
        for (slot, (number, prospect)) in moves.into_iter().take(MOVES).enumerate() {
            position.move_is_used[slot] = 1;
            let (row, col) = (prospect.cell.row(), prospect.cell.col());
            position.move_cell[slot] = self.cells.place(row, col);
            position.move_region[slot] = self.regions.place(row.div_ceil(2), col.div_ceil(2));
            position.move_threats[slot] = prospect.threats;
            for (degrees, degree) in position.move_nearness.iter_mut().zip(prospect.nearness) {
                degrees[slot] = degree;
            }
            position.engine_policy[slot] = policy.get(number).map_or(0, |&policy| policy as i16);
        }
    }

    /// A stone has the blank state, and so has a cell that sees none.
    fn cell_states(&self, sight: &Sight) -> Vec<State> {
        let sees_stone = |lines: &State| lines.iter().any(|&it| LINES.has_stone[usize::from(it)]);
        match self.shapes {
            Some(count) => sight.shapes().map(|[x, o]| [x, count + o, 0, 0]).collect(),
            None => {
                sight.lines().map(|lines| lines.filter(sees_stone).unwrap_or_default()).collect()
            }
        }
    }

    fn begin_chunk(&mut self) {
        self.chunks.push(Chunk::zeroed());
        self.positions = 0;
        for states in [&mut self.cells, &mut self.blocks, &mut self.regions] {
            states.clear();
        }
    }

    /// Finds each state a place in the last chunk. `None` if there is no room.
    fn place(&mut self, states: &[State], cols: usize) -> Option<()> {
        let Packer { chunks, cells, blocks, regions, .. } = self;
        let chunk = chunks.last_mut()?;
        let size = [states.len() / cols, cols];
        cells.update(size, &mut chunk.cells, |row, col| states[row * cols + col])?;
        let size = size.map(|side| side.div_ceil(2));
        blocks
            .update(size, &mut chunk.blocks, |row, col| cells.square(2 * row + 1, 2 * col + 1))?;
        let size = size.map(|side| side + 1);
        regions.update(size, &mut chunk.regions, |row, col| blocks.square(row, col))
    }
}
