//! One machine's part in a solve on a cluster. `mnk.distributed` deals out the jobs, and carries the files.
//!
//! A *job* is a position, named by the line of moves that leads to it. The job without moves is the solve itself.
//! Any other is a reply that some job has *offered*, and then *lent* to a worker who seeks the mover's win there.

use std::collections::HashMap;

use super::{questions::Questions, searches::Portfolio};
use crate::{
    Cell, Game, Limits, Player,
    search::{Clock, Runner},
    solve::{
        aim::Aim,
        case::Case,
        dfpn::ExactSearch,
        driver,
        options::Options,
        solution::Solution,
        wins::{OpenPosition, WinSearch},
    },
};

/// A job offers the replies below each position that holds more than this share of its cost.
const OFFER_GRAIN: f32 = 0.25;

/// The answers in an open position are shared once it has taken one in so many of the worker's nodes.
const NODES_PER_SHARED_WORK: u64 = 4;

/// It keeps all that it has learned from one turn to the next. It can change in any release.
#[doc(hidden)]
pub struct Worker {
    game: Game,
    options: Options,
    wins: Box<dyn WinSearch>,
    exact: Box<dyn ExactSearch>,
    jobs: HashMap<Vec<Cell>, Questions>,
    nodes: u64,
    /// Whether a draw is out of reach. Only then are there replies worth lending.
    pub is_roomy: bool,
}

/// How a job stands after a turn.
#[doc(hidden)]
pub struct Report {
    /// Of the solve itself, with its proof, once that job is done. Until then it has only the turn's nodes and halt.
    pub solution: Solution,
    pub is_done: bool,
    /// The nodes that it is still expected to take, and the share that is done.
    pub cost: f32,
    pub share: Option<f32>,
    /// With their lines from the worker's game. Those that are lent are among them.
    pub offers: Vec<OpenPosition>,
    /// Proofs of what the other workers do not know yet.
    pub files: Vec<Vec<u8>>,
}

impl Worker {
    pub(in crate::solve) fn new(game: &Game, options: Options) -> Worker {
        let clock = Clock::new(&options.limits);
        let mut quiet = |_| {};
        let runner = Runner::new(&clock, &mut quiet);
        let portfolio = Portfolio::for_solve(game, &options, &runner);
        let is_roomy = portfolio.is_roomy(&portfolio.layout().position(game));
        let (wins, exact) = (portfolio.wins, portfolio.exact.into_inner());
        Worker {
            game: game.clone(),
            options,
            wins,
            exact,
            jobs: HashMap::new(),
            nodes: 0,
            is_roomy,
        }
    }

    /// Checks another worker's file, and learns its lemmas. The error is the cause of a refusal.
    pub fn learn(&mut self, file: &[u8], limits: &Limits) -> Result<(), String> {
        self.wins.restore_lemmas(file, &Clock::new(limits))
    }

    /// Works on a job for a round of `nodes`. It keeps out of the `lent` replies while there are others, and takes
    /// their costs as given. `None` if one of those lines is no game.
    pub fn work(
        &mut self,
        line: &[Cell],
        lent: &[OpenPosition],
        nodes: u64,
        limits: &Limits,
    ) -> Option<Report> {
        let game = self.after(line)?;
        if lent.iter().any(|reply| self.after(&reply.moves).is_none()) {
            return None;
        }
        let clock = Clock::new(limits);
        let mut quiet = |_| {};
        let runner = Runner::new(&clock, &mut quiet);
        let mut portfolio = Portfolio::for_solve(&self.game, &self.options, &runner);
        self.exchange_searches(&mut portfolio);
        let report = self.turn(&portfolio, (line, &game), lent, nodes);
        self.exchange_searches(&mut portfolio);
        Some(report)
    }

    fn after(&self, line: &[Cell]) -> Option<Game> {
        let mut game = self.game.clone();
        game.play_all(line.iter().copied()).ok()?;
        Some(game)
    }

    /// A portfolio lasts no longer than its clock, so each turn has a new one, which borrows the worker's searches.
    fn exchange_searches(&mut self, portfolio: &mut Portfolio<'_>) {
        std::mem::swap(&mut self.wins, &mut portfolio.wins);
        std::mem::swap(&mut self.exact, portfolio.exact.get_mut());
    }

    fn turn(
        &mut self,
        portfolio: &Portfolio<'_>,
        (line, game): (&[Cell], &Game),
        lent: &[OpenPosition],
        nodes: u64,
    ) -> Report {
        let clock = portfolio.runner.clock;
        let is_whole_solve = line.is_empty();
        let mut case = if is_whole_solve {
            portfolio.root(game, &self.options)
        } else {
            portfolio.case(game, Some(Aim::any(game.to_move())))
        };
        if let Some(questions) = self.jobs.remove(line) {
            case.questions = questions;
        }
        portfolio.wins.lend(&portfolio.layout().position(&self.game), lent);
        let halt = case.advance(nodes).err();

        // Where a job has no win left to try, its lender finds that out again.
        let target = case.questions.favourite();
        let is_done = if is_whole_solve { case.is_settled() } else { target.is_none() };
        let is_solved = is_done && is_whole_solve;
        let solution = if is_solved {
            driver::solve(&mut case, game, &self.options, clock)
        } else {
            Solution::unknown(game, &self.options).ended(halt, clock)
        };
        self.nodes += solution.nodes;
        let mut report = Report {
            solution,
            is_done,
            cost: 0.0,
            share: None,
            offers: Vec::new(),
            files: Vec::new(),
        };
        if let Some(target) = target {
            let position = &case.questions.position;
            let frontier = portfolio.wins.frontier(position, target.aim, target.cost * OFFER_GRAIN);
            report.cost = target.cost;
            report.share = frontier.share_done();
            report.offers = frontier.open;
            report.offers.iter_mut().for_each(|offer| offer.moves = [line, &offer.moves].concat());
        }
        if !is_solved {
            let least_work = (self.nodes / NODES_PER_SHARED_WORK).try_into().unwrap_or(u32::MAX);
            let news = |attacker| portfolio.wins.new_lemmas(attacker, least_work);
            report.files = [Player::One, Player::Two].into_iter().filter_map(news).collect();
        }
        self.jobs.insert(line.to_vec(), case.questions);
        report
    }
}
