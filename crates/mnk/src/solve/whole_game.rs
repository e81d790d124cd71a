//! All positions of one game, each worked on a little at a time. What one proves, the others use.

use super::{
    case::{Case, Won},
    goal::Shortcuts,
    grid::Grid,
    lengths::play_out,
    position::{Frames, Position},
    prover::Prover,
    wins::{Aim, Knowledge},
};
use crate::{
    Cell, Game, Player,
    search::{Clock, Halt},
};

/// What has been proved about a position.
#[derive(Clone, Default)]
pub(crate) struct Facts {
    /// For each player: whether they can force a win, if that is known.
    pub(crate) wins: [Option<bool>; 2],
    /// Play that keeps the value, if any is known.
    pub(crate) line: Vec<Cell>,
}

/// Takes the number of moves before a position, what is known about it, and a number of nodes. It works
/// for about so long, and adds what it has proved.
pub(crate) type Advance<'a> = &'a mut dyn FnMut(usize, &mut Facts, u64) -> Result<(), Halt>;

pub(super) fn run<const W: usize>(
    game: &Game,
    clock: &Clock<'_>,
    work: &mut dyn FnMut(Advance<'_>),
) {
    let (mut start, shortcuts) = (game.clone(), Shortcuts::sound_for(game.rules().rule()));
    start.reset();
    let grid = Grid::<W>::new(game.rules());
    let frames = Frames::new(&grid, &start, shortcuts.symmetry);
    let mut position = Position::new(&grid, &frames, &start);
    let mut cases = vec![Case::new(position.clone())];
    for &cell in game.history() {
        position.play(grid.index(cell));
        cases.push(Case::new(position.clone()));
    }
    let (memory, mut quiet) = (clock.limits.memory, |_| {});
    let known = Knowledge::new(&grid, memory / 4 * 3, 0);
    let mut prover = Prover::new(&known, clock, shortcuts, memory / 4, &mut quiet);
    work(&mut |ply, facts, nodes| {
        let case = &mut cases[ply];
        let ruled_out = [Player::One, Player::Two].into_iter();
        ruled_out
            .filter(|it| facts.wins[it.index()] == Some(false))
            .for_each(|it| case.rule_out(it));
        let (mut outcome, mut line) = (case.advance(&mut prover, nodes), Vec::new());
        match case.won {
            Some(Won::ByPlan(ref win)) => line = win.line(&grid),
            Some(Won::Exactly(goal)) => {
                let aim = Aim::any(goal.attacker);
                outcome = play_out(&mut prover, case.position.clone(), aim, false, &mut line);
            }
            None => {}
        }
        line.extend(case.best.filter(|_| line.is_empty()));
        *facts =
            Facts { wins: case.wins, line: line.into_iter().map(|bit| grid.cell(bit)).collect() };
        outcome
    });
}
