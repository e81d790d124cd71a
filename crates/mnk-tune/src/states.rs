//! A grid of states, of which a chunk lists each distinct one once.

use rustc_hash::FxHashMap;

/// Four rows to add up, in any order. All zeros is the blank state, whose place is 0.
pub(crate) type State = [u16; 4];

#[derive(Default)]
pub(crate) struct States {
    places: FxHashMap<State, u16>,
    size: [usize; 2],
    /// The state at each point of the grid, with its place in the list.
    grid: Vec<(State, u16)>,
}

impl States {
    /// For a new list.
    pub(crate) fn clear(&mut self) {
        self.places.clear();
        self.grid.clear();
    }

    /// Goes on to another grid, and adds its new states to the `list`. `None` if that is full.
    pub(crate) fn update(
        &mut self,
        [rows, cols]: [usize; 2],
        list: &mut [State],
        state_at: impl Fn(usize, usize) -> State,
    ) -> Option<()> {
        self.size = [rows, cols];
        self.grid.resize(rows * cols, Default::default());
        for (row, points) in self.grid.chunks_mut(cols).enumerate() {
            for (col, point) in points.iter_mut().enumerate() {
                let state = state_at(row, col);
                if state == State::default() {
                    *point = (state, 0);
                } else if state != point.0 {
                    let (mut sorted, next) = (state, self.places.len() as u16 + 1);
                    sorted.sort_unstable();
                    let place = *self.places.entry(sorted).or_insert(next);
                    *list.get_mut(usize::from(place))? = sorted;
                    *point = (state, place);
                }
            }
        }
        Some(())
    }

    /// What lies beyond the grid is blank.
    pub(crate) fn place(&self, row: usize, col: usize) -> u16 {
        let [rows, cols] = self.size;
        if row < rows && col < cols { self.grid[row * cols + col].1 } else { 0 }
    }

    /// The places in the 2x2 square that ends at this point.
    pub(crate) fn square(&self, row: usize, col: usize) -> State {
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        [self.place(up, left), self.place(up, col), self.place(row, left), self.place(row, col)]
    }

    /// Counts how often the grid has each state but the blank one.
    pub(crate) fn count(&self, counts: &mut [u8]) {
        for &(_, place) in &self.grid {
            counts[usize::from(place)] = counts[usize::from(place)].saturating_add(1);
        }
        counts[0] = 0;
    }
}
