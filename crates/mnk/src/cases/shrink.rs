//! A case for someone's referee, and the cases that are a step smaller.

use crate::{Cell, Game, Move, Rules};

/// Moves from the empty board, player 1 first.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Case {
    pub(super) rules: Rules,
    pub(super) moves: Vec<Cell>,
}

impl Case {
    pub(super) fn of(game: &Game) -> Case {
        Case { rules: game.rules(), moves: game.history().to_vec() }
    }

    /// `None` unless each move is legal.
    pub(super) fn game(&self) -> Option<Game> {
        let mut game = Game::new(self.rules);
        game.play_all(self.moves.iter().copied()).ok().map(|()| game)
    }

    /// Smaller cases sort first.
    pub(super) fn size(&self) -> impl Ord + use<> {
        (self.moves.len(), self.rules.area(), self.rules.k(), self.rules.rows(), self.moves.clone())
    }

    /// Cases with fewer moves, a smaller board or a shorter line. Not all of them are legal.
    pub(super) fn smaller(&self) -> Vec<Case> {
        let (count, mut cases) = (self.moves.len(), Vec::new());
        let without = |is_left_out: &dyn Fn(usize) -> bool| {
            // Each stone keeps its colour, unless the first move goes alone.
            let kept = |first| (first..count).step_by(2).filter(|&ply| !is_left_out(ply));
            let mut answers = kept(1);
            let plies = kept(0).flat_map(|ply| [Some(ply), answers.next()]).flatten();
            Case { rules: self.rules, moves: plies.map(|ply| self.moves[ply]).collect() }
        };
        cases.push(Case { rules: self.rules, moves: self.moves[count.min(1)..].to_vec() });
        for length in (0..usize::BITS - count.leading_zeros()).map(|power| 1 << power) {
            cases.extend(
                (0..count).step_by(length).map(|at| without(&|it| (at..at + length).contains(&it))),
            );
        }
        // Any stone of X with any of O, alone and with one fewer in a row.
        let shorter = Rules::new(self.rules.rows(), self.rules.cols(), self.rules.k() - 1).ok();
        for (x, o) in (0..count).step_by(2).flat_map(|x| (1..count).step_by(2).map(move |o| (x, o)))
        {
            if count <= 40 || x.abs_diff(o) == 1 {
                let case = without(&|ply| ply == x || ply == o);
                cases.extend(shorter.map(|rules| Case { rules, ..case.clone() }));
                cases.push(case);
            }
        }
        cases.extend(shorter.map(|rules| Case { rules, ..self.clone() }));
        for (top, left, bottom, right) in
            (1..16).map(|bits| (bits & 1, bits >> 1 & 1, bits >> 2 & 1, bits >> 3))
        {
            cases.extend(self.cropped([top, left], [top + bottom, left + right]));
        }
        cases.retain(|case| case.size() < self.size());
        cases
    }

    /// Without so many rows and columns, of which the `first` are taken at the top and the left.
    fn cropped(&self, first: [usize; 2], all: [usize; 2]) -> Option<Case> {
        let (rows, cols) =
            (self.rules.rows().checked_sub(all[0])?, self.rules.cols().checked_sub(all[1])?);
        let moved = |cell: &Cell| {
            Move::new(cell.row() as i64 - first[0] as i64, cell.col() as i64 - first[1] as i64)
                .cell(rows, cols)
        };
        let moves = self.moves.iter().map(moved).collect::<Option<_>>()?;
        Some(Case { rules: Rules::new(rows, cols, self.rules.k()).ok()?, moves })
    }
}
