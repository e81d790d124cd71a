//! A game, with a count of each player's stones in every window of K cells.

use crate::{Cell, Game, MoveError, Player, rules::DIRECTIONS};

pub(super) struct Window {
    /// Row-major indices.
    pub(super) cells: Vec<usize>,
    /// The cells that touch its ends, where those are on the board.
    pub(super) ends: Vec<usize>,
    stones: [usize; 2],
}

pub(super) struct Field {
    game: Game,
    windows: Vec<Window>,
    /// The windows through each cell.
    through: Vec<Vec<usize>>,
    /// For each player, every window in which they have K - 1 stones or more.
    nearly_full: [Vec<usize>; 2],
}

impl Field {
    pub(super) fn new(game: &Game) -> Field {
        let (rules, board) = (game.rules(), game.board());
        let (rows, cols, k) = (rules.rows() as i32, rules.cols() as i32, rules.k() as i32);
        let mut field = Field {
            game: game.clone(),
            windows: Vec::new(),
            through: vec![Vec::new(); rules.area()],
            nearly_full: [Vec::new(), Vec::new()],
        };
        for (start, (dr, dc)) in
            (0..rows * cols).flat_map(|start| DIRECTIONS.map(|step| (start, step)))
        {
            let nth = |n: i32| {
                let (row, col) = (start / cols + n * dr, start % cols + n * dc);
                ((0..rows).contains(&row) && (0..cols).contains(&col))
                    .then_some((row * cols + col) as usize)
            };
            let Some(cells) = (0..k).map(nth).collect::<Option<Vec<_>>>() else { continue };
            let stones = [1, 2]
                .map(|player| cells.iter().filter(|&&cell| board.cells()[cell] == player).count());
            let number = field.windows.len();
            cells.iter().for_each(|&cell| field.through[cell].push(number));
            for side in (0..2).filter(|&side| stones[side] + 1 >= rules.k()) {
                field.nearly_full[side].push(number);
            }
            field.windows.push(Window {
                cells,
                ends: [-1, k].into_iter().filter_map(nth).collect(),
                stones,
            });
        }
        field
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn is_empty(&self, cell: usize) -> bool {
        self.game.board().cells().get(cell) == Some(&0)
    }

    pub(super) fn name(&self, cell: usize) -> String {
        let rules = self.game.rules();
        Cell::new((cell / rules.cols()) as u8, (cell % rules.cols()) as u8).name(rules.rows())
    }

    /// The referee decides whether the move is legal, and whether it ends the game.
    pub(super) fn play(&mut self, cell: usize) -> Result<(), MoveError> {
        let (side, rules) = (self.game.to_move().index(), self.game.rules());
        self.game.play((cell / rules.cols(), cell % rules.cols()))?;
        for &number in &self.through[cell] {
            self.windows[number].stones[side] += 1;
            if self.windows[number].stones[side] + 1 == rules.k() {
                self.nearly_full[side].push(number);
            }
        }
        Ok(())
    }

    pub(super) fn undo(&mut self) {
        let Some(cell) = self.game.undo() else { return };
        let side = self.game.to_move().index();
        for &number in &self.through[self.game.board().index(cell)] {
            if self.windows[number].stones[side] + 1 == self.game.rules().k() {
                self.nearly_full[side].pop();
            }
            self.windows[number].stones[side] -= 1;
        }
    }

    /// How many more stones `player` needs in a window.
    pub(super) fn need(&self, window: &Window, player: Player) -> usize {
        window.cells.len() - window.stones[player.index()]
    }

    /// Whether filling a window would win for `player`, as its ends stand. A window that is not
    /// open never opens again, and every win fills one that was open all along.
    fn is_open(&self, window: &Window, player: Player) -> bool {
        let rule = self.game.rules().rule();
        let ends_held_by = |player: Player| {
            window
                .ends
                .iter()
                .filter(|&&end| self.game.board().cells()[end] == player.number())
                .count()
        };
        window.stones[player.opponent().index()] == 0
            && (rule.overline_wins(player) || ends_held_by(player) == 0)
            && (!rule.ends_block() || ends_held_by(player.opponent()) < 2)
    }

    /// Whether a window is open, and `player` has the turns left to fill it.
    fn is_live(&self, window: &Window, player: Player) -> bool {
        let turns =
            (self.game.legal_moves().len() + usize::from(player == self.game.to_move())) / 2;
        self.is_open(window, player) && self.need(window, player) <= turns
    }

    pub(super) fn live_windows(&self, player: Player) -> impl Iterator<Item = &Window> {
        self.windows.iter().filter(move |window| self.is_live(window, player))
    }

    /// The windows through a cell that are live for either player.
    pub(super) fn live_through(&self, cell: usize) -> impl Iterator<Item = &Window> {
        let windows = self.through[cell].iter().map(|&number| &self.windows[number]);
        windows
            .filter(|window| self.is_live(window, Player::One) || self.is_live(window, Player::Two))
    }

    /// An open window in which `player` needs one stone.
    pub(super) fn threat(&self, player: Player) -> Option<&Window> {
        let mut windows =
            self.nearly_full[player.index()].iter().rev().map(|&number| &self.windows[number]);
        windows.find(|window| self.is_open(window, player))
    }

    /// Whether no cell can ever be forbidden to `player`. Every foul lies in two or more windows
    /// that the opponent has not entered.
    pub(super) fn is_free_of_fouls(&self, player: Player) -> bool {
        let unentered =
            self.windows.iter().filter(|window| window.stones[player.opponent().index()] == 0);
        !self.game.rules().rule().has_fouls(player) || unentered.count() < 2
    }
}
