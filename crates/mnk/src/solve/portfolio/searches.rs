//! The two searches, at the size that a board needs, and what all cases of a solve share.

use std::{cell::RefCell, sync::Arc, thread};

use super::{checkpoint::Checkpoints, memory::Memory};
use crate::{
    Game, Symmetry,
    search::{Halt, Runner},
    solve::{
        aim::Aim,
        bitboard::{AnyGrid, Grid, Layout, MOST_WORDS, Position},
        dfpn::{Answer, Dfpn, ExactSearch, Goal},
        options::Options,
        parts::PartSizes,
        shortcuts::Shortcuts,
        wins::{BestFirst, Outcome, Win, WinSearch},
    },
};

/// Above this potential a position is *roomy*: a draw is out of reach, and only a win can be proved.
const ROOMY_POTENTIAL: f32 = 5.0;

pub(crate) struct Portfolio<'a> {
    pub(super) runner: &'a Runner<'a>,
    pub(super) grid: Arc<dyn AnyGrid>,
    pub(super) wins: Box<dyn WinSearch>,
    pub(super) exact: RefCell<Box<dyn ExactSearch>>,
    pub(super) shortcuts: Shortcuts,
    pub(super) part_sizes: PartSizes,
    pub(super) proof_memory: usize,
    pub(super) checkpoints: Option<RefCell<Checkpoints<'a>>>,
    /// Whether it goes on from the notes of an earlier run.
    pub(super) is_resumed: bool,
}

/// What a portfolio is made from.
struct Setup<'s> {
    layout: Layout,
    start: Position,
    /// Those that leave the start as it is. The first is the identity.
    symmetries: Vec<Symmetry>,
    shortcuts: Shortcuts,
    part_sizes: PartSizes,
    /// Given whether the start is roomy.
    memory: &'s dyn Fn(bool) -> Memory,
}

impl<'a> Portfolio<'a> {
    pub(crate) fn for_solve(start: &Game, options: &Options, runner: &'a Runner<'a>) -> Self {
        let memory = |is_roomy| {
            let favours_wins = is_roomy || options.by.is_some();
            Memory::for_solve(options.limits.memory, options.proof, favours_wins)
        };
        Portfolio::new(start, options, &memory, runner)
    }

    pub(crate) fn for_review(start: &Game, runner: &'a Runner<'a>) -> Self {
        let memory = Memory::for_review(runner.clock.limits.memory);
        Portfolio::new(start, &Options::new(), &|_| memory, runner)
    }

    fn new(
        start: &Game,
        options: &Options,
        memory: &dyn Fn(bool) -> Memory,
        runner: &'a Runner<'a>,
    ) -> Self {
        let layout = Layout::new(start.rules());
        let shortcuts = options.shortcuts.unwrap_or(Shortcuts::sound_for(start.rules().rule()));
        let mut symmetries = Vec::from_iter(start.rules().symmetries_keeping(start.board()));
        if !shortcuts.symmetry {
            symmetries.truncate(1);
        }
        let start = layout.position(start);
        let part_sizes = options.part_sizes;
        let setup = Setup { layout, start, symmetries, shortcuts, part_sizes, memory };
        match layout.words() {
            1 => Portfolio::sized::<1>(setup, runner),
            2 => Portfolio::sized::<2>(setup, runner),
            3..=4 => Portfolio::sized::<4>(setup, runner),
            5..=7 => Portfolio::sized::<7>(setup, runner),
            _ => Portfolio::sized::<MOST_WORDS>(setup, runner),
        }
    }

    fn sized<const W: usize>(setup: Setup<'_>, runner: &'a Runner<'a>) -> Self {
        let Setup { layout, start, symmetries, shortcuts, part_sizes, memory } = setup;
        let grid = Arc::new(Grid::<W>::new(layout));
        let memory = memory(is_roomy(&*grid, &start));
        let exact = Dfpn::new(grid.clone(), &start, &symmetries, shortcuts, memory.exact);
        let wins = BestFirst::new(grid.clone(), symmetries, memory.wins, memory.proof, part_sizes);
        Portfolio {
            runner,
            grid,
            wins: Box::new(wins),
            exact: RefCell::new(Box::new(exact)),
            shortcuts,
            part_sizes,
            proof_memory: memory.proof,
            checkpoints: None,
            is_resumed: false,
        }
    }

    /// Freeing the lemmas takes about a twentieth of the time that the search took, so after a long one
    /// nobody waits for it.
    pub(crate) fn discard(self) {
        let wins = self.wins;
        if wins.is_slow_to_free() {
            // Where no thread can start, they are freed here.
            _ = thread::Builder::new().spawn(move || drop(wins));
        }
    }

    pub(super) fn layout(&self) -> Layout {
        self.grid.layout()
    }

    pub(super) fn is_roomy(&self, position: &Position) -> bool {
        is_roomy(&*self.grid, position)
    }

    /// Gives the search for wins about so many nodes.
    pub(super) fn seek_win(
        &self,
        position: &Position,
        aim: Aim,
        nodes: u64,
    ) -> Result<Outcome<Win>, Halt> {
        self.between_rounds();
        self.runner.clock.check_nodes()?;
        if self.wins.lacks_memory() && self.is_roomy(position) {
            self.runner.note_lack_of_memory();
        }
        Ok(self.wins.search(self.runner, position, aim, nodes))
    }

    /// Gives the exact search about so many nodes; `None` if that was not enough.
    pub(super) fn attempt(
        &self,
        position: &Position,
        goal: Goal,
        nodes: u64,
    ) -> Result<Option<Answer>, Halt> {
        self.between_rounds();
        self.exact.borrow_mut().attempt(self.runner, position, goal, nodes)
    }

    fn between_rounds(&self) {
        if let Some(checkpoints) = &self.checkpoints {
            checkpoints.borrow_mut().save_if_due(&*self.wins, &**self.exact.borrow());
        }
        if self.wins.proof_is_too_large() {
            self.runner.clock.halt(Halt::Memory);
        }
    }
}

fn is_roomy(grid: &dyn AnyGrid, position: &Position) -> bool {
    grid.potential(position) > ROOMY_POTENTIAL
}
