//! One whole solve: the value first, then whatever else was asked for.

use super::{
    bits::Bit,
    case::{Case, Won, settle_all},
    certify::certify,
    goal::{Goal, Shortcuts},
    grid::Grid,
    lengths::{Length, play_out},
    options::Options,
    parts::Parts,
    position::{Frames, Position},
    prover::{Keeper, Prover},
    solution::{MoveValue, Solution, Value},
    wins::{Aim, Knowledge},
};
use crate::search::{Clock, Halt, Progress};
use crate::{
    Cell, Game, Player, Status,
    proof::format::{Step, Version, Writer},
    tactics::most_central,
};

pub(super) fn run<const W: usize>(
    game: &Game,
    options: &Options,
    shortcuts: Shortcuts,
    mut parts: Option<&mut Parts<'_>>,
    progress: &mut dyn FnMut(Progress),
) -> Solution {
    let (clock, grid) = (Clock::new(&options.limits), Grid::<W>::new(game.rules()));
    let frames = Frames::new(&grid, game, shortcuts.symmetry);
    let proof_memory = if options.proof || parts.is_some() { options.limits.memory / 2 } else { 0 };
    let mut solution = Solution::unknown(game, options);
    let (position, aim) = (Position::new(&grid, &frames, game), options.aim(game.to_move()));
    let memory = options.limits.memory - proof_memory;
    let is_roomy = grid.potential(position.stones(), game.to_move()) > 5.0;
    let hunt_memory = if is_roomy || options.by.is_some() { memory / 8 * 7 } else { memory / 16 };
    let known = Knowledge::new(&grid, hunt_memory, proof_memory);
    let mut job = Job {
        game,
        options,
        aim,
        prover: Prover::new(&known, &clock, shortcuts, memory - hunt_memory, progress),
        root: ask(position, aim),
        steals: shortcuts.stealing && game.moves_left() == game.rules().area() && aim.is_none(),
        proof_memory,
        line: Vec::new(),
        plies: None,
        bounds: None,
        moves: solution.moves.take(),
        proof: None,
    };
    let (mut only, mut split) = (Vec::new(), 0);
    if let Some(Parts { files, refuse, keep, every, only: lines, split: count, .. }) = &mut parts {
        for (place, file) in std::mem::take(files).into_iter().enumerate() {
            job.prover.take_in(game, &file).unwrap_or_else(|cause| refuse(place, cause));
        }
        let due = clock.elapsed() + *every;
        job.prover.keeper = Some(Keeper { game, keep: &mut **keep, every: *every, due });
        (only, split) = (lines.clone(), *count);
    }
    let halt = if only.is_empty() { job.work().err() } else { job.work_on(&only).err() };
    job.prover.keep(true);
    let tasks = job.tasks(split);

    let Job { root: Case { wins, won, best, .. }, line, plies, bounds, moves, proof, .. } = { job };
    known.discard();
    if let Some(parts) = parts {
        parts.tasks = tasks;
    }
    solution.set_wins(wins);
    let line: Vec<_> = line.into_iter().map(|index| grid.cell(index)).collect();
    // Where no move was found, every move keeps the value.
    let best =
        line.first().copied().or(best.map(|index| grid.cell(index))).or_else(|| most_central(game));
    Solution {
        best: best.filter(|_| solution.value != Value::Unknown),
        line,
        plies,
        plies_at_least: bounds.map(|(least, _)| least),
        plies_at_most: bounds.map(|(_, most)| most),
        found: aim.map(|_| won.is_some()),
        moves,
        proof,
        halt,
        nodes: clock.nodes(),
        elapsed: clock.elapsed(),
        ..solution
    }
}

struct Job<'a, const W: usize> {
    game: &'a Game,
    options: &'a Options,
    /// The only win that is wanted, if the value is not.
    aim: Option<Aim>,
    prover: Prover<'a, W>,
    root: Case<'a, W>,
    /// Whether strategy stealing rules out a win for the second player.
    steals: bool,
    proof_memory: usize,
    line: Vec<Bit>,
    plies: Option<usize>,
    /// What is known about that, while it is not.
    bounds: Option<(usize, usize)>,
    moves: Option<Vec<MoveValue>>,
    proof: Option<Vec<u8>>,
}

fn ask<const W: usize>(position: Position<'_, W>, aim: Option<Aim>) -> Case<'_, W> {
    match aim {
        Some(aim) => Case::asking(position, &[aim]),
        None => Case::new(position),
    }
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
        match &self.root.won {
            Some(Won::ByPlan(win)) => self.line = win.line(self.prover.grid),
            Some(Won::Exactly(goal)) => {
                let aim = self.aim.unwrap_or(Aim::any(goal.attacker));
                play_out(&mut self.prover, self.root.position.clone(), aim, false, &mut self.line)?;
            }
            None if self.aim.is_some() && !self.game.status().is_over() => return Ok(()),
            None => {}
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

    /// Hunts for the mover's win after each of these lines. One that is no game is left out.
    fn work_on(&mut self, lines: &[Vec<Cell>]) -> Result<(), Halt> {
        let (grid, mut cases) = (self.prover.grid, Vec::new());
        for line in lines {
            let (mut game, mut position) = (self.game.clone(), self.root.position.clone());
            if game.play_all(line.iter().copied()).is_ok() && !game.status().is_over() {
                line.iter().for_each(|&cell| position.play(grid.index(cell)));
                cases.push(Case::asking(position, &[Aim::any(game.to_move())]));
            }
        }
        settle_all(&mut self.prover, &mut cases)
    }

    /// Splits the likeliest win into about `count` tasks of equal cost. Each is a list of lines.
    fn tasks(&self, count: usize) -> Vec<Vec<Vec<Cell>>> {
        let Some((aim, cost)) = self.root.favourite().filter(|_| count > 0) else {
            return Vec::new();
        };
        let (root, grain) = (&self.root.position, cost / count as f32);
        let (mut tasks, mut load) = (Vec::<Vec<_>>::new(), 0.0);
        // Neighbours share many lemmas, so they stay together.
        for (line, cost) in
            self.prover.known.survey((*root.stones(), root.to_move), aim, grain).open
        {
            let line = line.into_iter().map(|bit| self.prover.grid.cell(bit)).collect();
            match tasks.last_mut() {
                Some(task) if load + cost <= grain => task.push(line),
                _ => {
                    tasks.push(vec![line]);
                    load = 0.0;
                }
            }
            load += cost;
        }
        tasks
    }

    fn write_proof(&mut self) -> Result<Vec<u8>, Halt> {
        let mut out = Writer::new(Version::Steps, self.game, Value::of(self.root.wins).winner());
        let position = &self.root.position;
        match self.root.won {
            Some(Won::ByPlan(ref win)) => return Ok(win.proof(self.prover.grid, self.game)),
            Some(Won::Exactly(goal)) => certify(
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
                        let goal = Goal { attacker: hero.opponent(), spare_cells: 0 };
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
            let mut case = ask(position, self.aim.map(Aim::next));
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
        let winner = Value::of(self.root.wins).winner().filter(|_| self.root.won.is_some());
        if let Some(winner) = winner {
            let aim = self.aim.unwrap_or(Aim::any(winner));
            let mut length = Length::new(&self.prover, root, aim, self.root.won.clone());
            let mut line = Vec::new();
            let mut outcome = length.narrow(&mut self.prover, root);
            if let Some(Won::ByPlan(win)) = &length.won {
                self.line = win.line(self.prover.grid);
            }
            if outcome.is_ok() && aim.order == Aim::ANY_ORDER {
                outcome = play_out(&mut self.prover, root.clone(), length.aim(), true, &mut line);
                outcome.is_ok().then(|| self.line = line);
            }
            outcome.inspect_err(|_| self.bounds = Some((length.at_least, length.at_most)))?;
            self.plies = Some(length.at_most);
        } else {
            self.plies = Some(left);
        }

        let mut game = self.game.clone();
        for entry in self.moves.iter_mut().flatten() {
            let ends_game = game.play(entry.cell).is_ok_and(Status::is_over);
            game.undo();
            entry.plies = Some(match entry.value {
                _ if ends_game => 1,
                Value::Unknown => continue,
                Value::Win(winner) => {
                    let mut position = root.clone();
                    position.play(self.prover.grid.index(entry.cell));
                    let aim = self.aim.map_or(Aim::any(winner), Aim::next);
                    let mut length = Length::new(&self.prover, &position, aim, None);
                    length.narrow(&mut self.prover, &position)?;
                    1 + length.at_most
                }
                Value::Draw => left,
            });
        }
        Ok(())
    }
}
