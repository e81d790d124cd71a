//! One whole solve: the value first, then whatever else was asked for.

use super::{
    bits::Bit,
    certify::certify,
    goal::{Goal, Shortcuts, Style},
    grid::Grid,
    options::Options,
    position::{Frames, Position},
    prover::Prover,
    solution::{MoveValue, Solution, Value},
    values::{Case, play_out, settle_all, tightest_goal},
};
use crate::search::{Clock, Halt, Progress};
use crate::{
    Game, Player, Status,
    proof::format::{Step, Writer},
    tactics::most_central,
};

pub(super) fn run<const W: usize>(
    game: &Game,
    options: &Options,
    shortcuts: Shortcuts,
    progress: &mut dyn FnMut(Progress),
) -> Solution {
    let (clock, grid) = (Clock::new(&options.limits), Grid::<W>::new(game.rules()));
    let frames = Frames::new(&grid, game, shortcuts.symmetry);
    let proof_memory = if options.proof { options.limits.memory / 2 } else { 0 };
    let mut cells = game.legal_moves().to_vec();
    cells.sort_unstable();
    let unknown = |&cell| MoveValue { cell, value: Value::Unknown, plies: None };
    let mut job = Job {
        game,
        options,
        prover: Prover::new(
            &grid,
            &clock,
            shortcuts,
            options.limits.memory - proof_memory,
            progress,
        ),
        root: Case::new(Position::new(&grid, &frames, game)),
        steals: shortcuts.stealing && cells.len() == game.rules().area(),
        proof_memory,
        line: Vec::new(),
        plies: None,
        moves: options.all.then(|| cells.iter().map(unknown).collect()),
        proof: None,
    };
    let halt = job.work().err();

    let Job { root, line, plies, moves, proof, .. } = job;
    let value = Value::of(root.wins);
    let line: Vec<_> = line.into_iter().map(|index| grid.cell(index)).collect();
    // Where no move was found, every move keeps the value.
    let best = line
        .first()
        .copied()
        .or(root.best.map(|index| grid.cell(index)))
        .or_else(|| most_central(game));
    Solution {
        value,
        cannot_win: [Player::One, Player::Two]
            .into_iter()
            .filter(|player| root.wins[player.index()] == Some(false))
            .collect(),
        best: best.filter(|_| value != Value::Unknown),
        line,
        plies,
        moves,
        proof,
        halt,
        nodes: clock.nodes(),
        elapsed: clock.elapsed(),
    }
}

struct Job<'a, const W: usize> {
    game: &'a Game,
    options: &'a Options,
    prover: Prover<'a, W>,
    root: Case<'a, W>,
    /// Whether strategy stealing rules out a win for the second player.
    steals: bool,
    proof_memory: usize,
    line: Vec<Bit>,
    plies: Option<usize>,
    moves: Option<Vec<MoveValue>>,
    proof: Option<Vec<u8>>,
}

/// Closes a case whose game is over.
fn close<const W: usize>(case: &mut Case<'_, W>, status: Status) {
    match status {
        Status::Win(player) => case.set_winner(player),
        Status::Draw => {
            [Player::One, Player::Two].into_iter().for_each(|player| case.rule_out(player))
        }
        Status::Pending => {}
    }
}

impl<const W: usize> Job<'_, W> {
    fn work(&mut self) -> Result<(), Halt> {
        close(&mut self.root, self.game.status());
        if self.steals {
            self.root.rule_out(self.game.to_move().opponent());
        }
        settle_all(&mut self.prover, std::slice::from_mut(&mut self.root))?;
        if let Some(goal) = self.root.won_by {
            play_out(&mut self.prover, self.root.position.clone(), goal, false, &mut self.line)?;
        }
        if self.options.proof {
            self.proof = Some(self.write_proof()?);
        }
        if self.options.all {
            self.value_moves()?;
        }
        if self.options.shortest {
            self.find_lengths()?;
        }
        Ok(())
    }

    fn write_proof(&mut self) -> Result<Vec<u8>, Halt> {
        let mut out = Writer::new(self.game, Value::of(self.root.wins).winner());
        let position = &self.root.position;
        match self.root.won_by {
            Some(goal) => certify(
                &mut self.prover,
                position.clone(),
                goal,
                goal.attacker,
                self.proof_memory,
                &mut out,
            )?,
            None if self.game.status().is_over() => {}
            None => {
                for hero in [Player::One, Player::Two] {
                    if self.steals && hero == position.to_move {
                        out.step(Step::Steal);
                    } else {
                        let goal =
                            Goal { attacker: hero.opponent(), style: Style::Any, spare_cells: 0 };
                        certify(
                            &mut self.prover,
                            position.clone(),
                            goal,
                            hero,
                            self.proof_memory,
                            &mut out,
                        )?;
                    }
                }
            }
        }
        Ok(out.finish())
    }

    fn value_moves(&mut self) -> Result<(), Halt> {
        let (mover, value, mut game) =
            (self.game.to_move(), Value::of(self.root.wins), self.game.clone());
        let moves = self.moves.as_mut().map_or(&mut [][..], |moves| moves);
        let mut cases = Vec::new();
        for &MoveValue { cell, .. } in &*moves {
            let mut position = self.root.position.clone();
            position.play(self.prover.grid.index(cell));
            let mut case = Case::new(position);
            close(&mut case, game.play(cell).map_err(|_| self.prover.clock.halt(Halt::Tangled))?);
            game.undo();
            // No move is better than the position. On a drawn empty board none is worse either,
            // or the second player could win it by moving first.
            match value {
                _ if case.is_settled() => {}
                Value::Win(winner)
                    if winner != mover || self.root.best == Some(self.prover.grid.index(cell)) =>
                {
                    case.set_winner(winner)
                }
                Value::Draw if self.steals => close(&mut case, Status::Draw),
                Value::Draw => case.rule_out(mover),
                _ => {}
            }
            cases.push(case);
        }
        let result = settle_all(&mut self.prover, &mut cases);
        moves.iter_mut().zip(cases).for_each(|(entry, case)| entry.value = Value::of(case.wins));
        result
    }

    fn find_lengths(&mut self) -> Result<(), Halt> {
        let (root, left) = (&self.root.position, self.game.legal_moves().len());
        if let Some(Goal { attacker, .. }) = self.root.won_by {
            let (goal, mut line) = (tightest_goal(&mut self.prover, root, attacker)?, Vec::new());
            play_out(&mut self.prover, root.clone(), goal, true, &mut line)?;
            (self.plies, self.line) = (Some(left - goal.spare_cells), line);
        } else {
            self.plies = Some(left);
        }

        let mut game = self.game.clone();
        for entry in self.moves.iter_mut().flatten() {
            let ends_game = game.play(entry.cell).is_ok_and(Status::is_over);
            game.undo();
            entry.plies = Some(match entry.value.winner() {
                _ if ends_game => 1,
                Some(winner) => {
                    let mut position = root.clone();
                    position.play(self.prover.grid.index(entry.cell));
                    left - tightest_goal(&mut self.prover, &position, winner)?.spare_cells
                }
                None => left,
            });
        }
        Ok(())
    }
}
