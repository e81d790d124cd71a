use super::{Board, Cell, Rules};

/// A rotation or reflection that maps a board onto itself.
///
/// ```
/// use mnk::{Board, Cell};
///
/// let board = Board::from_cells(3, 3, &[1, 0, 0, 0, 0, 0, 0, 0, 0])?;
/// assert_eq!(board.symmetries().count(), 8);
///
/// let (canonical, symmetry) = board.canonical();
/// assert_eq!(canonical.to_string(), "...\n...\n..X");
/// assert_eq!(symmetry.inverse().apply(Cell::new(2, 2)), Some(Cell::new(0, 0)));
/// # Ok::<(), mnk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    rows: u8,
    cols: u8,
    // Applied in this order.
    flip_rows: bool,
    flip_cols: bool,
    transpose: bool,
}

impl Symmetry {
    /// Where `cell` goes; `None` if it is off the board.
    pub fn apply(self, cell: Cell) -> Option<Cell> {
        (cell.row() < self.rows.into() && cell.col() < self.cols.into()).then(|| self.image(cell))
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Symmetry {
        if self.transpose {
            Symmetry { flip_rows: self.flip_cols, flip_cols: self.flip_rows, ..self }
        } else {
            self
        }
    }

    /// Where a cell of the board goes.
    pub(crate) fn image(self, cell: Cell) -> Cell {
        let flip = |on: bool, size: u8, at: usize| if on { size - 1 - at as u8 } else { at as u8 };
        let row = flip(self.flip_rows, self.rows, cell.row());
        let col = flip(self.flip_cols, self.cols, cell.col());
        if self.transpose { Cell::new(col, row) } else { Cell::new(row, col) }
    }
}

fn all(rows: usize, cols: usize) -> impl Iterator<Item = Symmetry> {
    (0..if rows == cols { 8 } else { 4 }).map(move |bits| Symmetry {
        rows: rows as u8,
        cols: cols as u8,
        flip_rows: bits & 1 != 0,
        flip_cols: bits & 2 != 0,
        transpose: bits & 4 != 0,
    })
}

impl Rules {
    /// The symmetries of the board that change nothing in this game. The identity is first.
    pub(crate) fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        let keeps_floor = |it: &Symmetry| !it.flip_rows && !it.transpose;
        all(self.rows(), self.cols()).filter(move |it| !self.has_gravity() || keeps_floor(it))
    }

    /// For each of those: the row-major cell from which each cell of the image is read.
    #[doc(hidden)]
    pub fn cell_orders(self) -> Vec<Vec<usize>> {
        let empty = Board::empty(self.rows(), self.cols());
        let order =
            |it: Symmetry| empty.iter().map(|(cell, _)| empty.index(it.image(cell))).collect();
        self.symmetries().map(order).collect()
    }

    /// The symmetries that leave this board as it is. The first is the identity.
    pub(crate) fn symmetries_keeping(self, board: &Board) -> impl Iterator<Item = Symmetry> {
        self.symmetries().filter(|symmetry| {
            let mut stones = board.iter().filter(|(_, stone)| stone.is_some());
            stones.all(|(cell, stone)| board.get(symmetry.image(cell)) == stone)
        })
    }
}

impl Board {
    /// The eight symmetries of a square board, or the four of any other. The identity is first. A board
    /// knows no rule: under gravity, only the left-right mirror keeps a position's value.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> + use<> {
        all(self.rows(), self.cols())
    }

    /// This board under each of its [symmetries](Board::symmetries), in their order.
    pub fn images(&self) -> impl Iterator<Item = (Board, Symmetry)> + '_ {
        self.symmetries().map(|symmetry| {
            let mut image = self.clone();
            for (cell, stone) in self.iter() {
                image.set(symmetry.image(cell), stone);
            }
            (image, symmetry)
        })
    }

    /// The image whose [cells](Board::cells) sort first, and the symmetry that leads to it.
    /// Two boards are symmetric exactly when their canonical forms are equal. It uses all
    /// [symmetries](Board::symmetries), so it is no key for a position under gravity.
    /// [`Game::canonical_key`](crate::Game::canonical_key) is, and it is quicker.
    pub fn canonical(&self) -> (Board, Symmetry) {
        let least = self.images().min_by(|a, b| a.0.cells().cmp(b.0.cells()));
        least.expect("every board has the identity")
    }
}
