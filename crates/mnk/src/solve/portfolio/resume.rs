//! A solve that goes on from earlier ones.

use std::cell::RefCell;

use super::{
    checkpoint::{Checkpoints, take_in},
    searches::Portfolio,
};
use crate::{
    Game,
    search::{Clock, Progress, Runner},
    solve::{driver, options::Options, parts::Parts, solution::Solution},
};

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

    let solution = driver::solve(&mut portfolio.root(game, options), game, options, &clock);
    if let Some(checkpoints) = portfolio.checkpoints.take() {
        checkpoints.into_inner().save(&*portfolio.wins, &**portfolio.exact.borrow());
    }
    portfolio.discard();
    // The time of the last save counts too.
    let halt = solution.halt;
    solution.ended(halt, &clock)
}
