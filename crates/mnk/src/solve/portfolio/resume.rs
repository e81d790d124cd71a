//! A solve that goes on from earlier ones, or that shares its work with others.

use std::cell::RefCell;

use super::{
    checkpoint::{Checkpoints, take_in},
    questions::{Questions, Target},
    searches::Portfolio,
};
use crate::{
    Cell, Game,
    search::{Clock, Halt, Progress, Runner},
    solve::{
        aim::Aim,
        case::{Case, settle_all},
        driver,
        options::Options,
        parts::Parts,
        solution::Solution,
    },
};

/// The moves to each of the positions that one worker is to win.
type Task = Vec<Vec<Cell>>;

pub(crate) fn solve_in_parts(
    game: &Game,
    options: &Options,
    parts: &mut Parts<'_>,
    progress: &mut dyn FnMut(Progress),
) -> Solution {
    let clock = Clock::new(&options.limits);
    let runner = Runner::new(&clock, progress);
    // The parts are proofs, and need the memory of one.
    let mut portfolio = Portfolio::for_solve(game, &options.clone().proof(true), &runner);
    for (place, file) in std::mem::take(&mut parts.files).into_iter().enumerate() {
        let exact = portfolio.exact.get_mut();
        match take_in(&file, game, &clock, &*portfolio.wins, &mut **exact) {
            Ok(is_own_notes) => portfolio.is_resumed |= is_own_notes,
            Err(cause) => (parts.refuse)(place, cause),
        }
    }
    // A run that was stopped while it read the files has only a part of them, and must not replace them.
    if clock.check().is_ok() {
        let kept_work = options.part_sizes.kept_work;
        let checkpoints = Checkpoints::new(game, &clock, parts.keep, parts.every, kept_work);
        portfolio.checkpoints = Some(RefCell::new(checkpoints));
    }

    let mut root = portfolio.root(game, options);
    let solution = if parts.only.is_empty() {
        driver::solve(&mut root, game, options, &clock)
    } else {
        let halt = work_on(&portfolio, game, &parts.only).err();
        Solution::unknown(game, options).ended(halt, &clock)
    };
    parts.tasks = split(&portfolio, &root.questions, parts.split);
    drop(root);

    if let Some(checkpoints) = portfolio.checkpoints.take() {
        checkpoints.into_inner().save(&*portfolio.wins, &**portfolio.exact.borrow());
    }
    portfolio.discard();
    // The time of the last save counts too.
    let halt = solution.halt;
    solution.ended(halt, &clock)
}

/// Seeks the mover's win after each of the task's lines. One that is no game is left out.
fn work_on(portfolio: &Portfolio<'_>, start: &Game, task: &Task) -> Result<(), Halt> {
    let mut cases: Vec<Box<dyn Case<'_>>> = Vec::new();
    for line in task {
        let mut game = start.clone();
        if game.play_all(line.iter().copied()).is_ok() {
            cases.push(Box::new(portfolio.case(&game, Some(Aim::any(game.to_move())))));
        }
    }
    settle_all(&mut cases)
}

/// Splits what is left of the likeliest win into about `count` tasks of equal cost.
fn split(portfolio: &Portfolio<'_>, root: &Questions, count: usize) -> Vec<Task> {
    let Some(Target { aim, cost, .. }) = root.favourite().filter(|_| count > 0) else {
        return Vec::new();
    };
    let task_cost = cost / count as f32;
    let mut tasks: Vec<Task> = Vec::new();
    let mut load = 0.0;
    // Neighbours share many lemmas, so they stay together.
    for open in portfolio.wins.frontier(&root.position, aim, task_cost).open {
        match tasks.last_mut() {
            Some(task) if load + open.cost <= task_cost => task.push(open.moves),
            _ => {
                tasks.push(vec![open.moves]);
                load = 0.0;
            }
        }
        load += open.cost;
    }
    tasks
}
