//! The open questions about one position, and what their answers have shown.

use super::{searches::Portfolio, shares::Round};
use crate::{
    Player,
    search::Halt,
    solve::{
        aim::Aim,
        bitboard::{Bit, Position},
        case::{Wins, rounds},
        dfpn::Goal,
        wins::{Outcome, Win},
    },
};

/// From rounds this long on, the progress tells the share that is done.
const ESTIMATED_ROUND: u64 = 4096;

/// The engine's advice must fit in a round, so where there is room for a hard win the rounds grow to this.
const LONGEST_ROOMY_ROUND: u64 = 1 << 21;

/// For that share, the proof is followed down to positions that are this part of its cost.
const ESTIMATE_GRAIN: f32 = 0.001;

/// Less work than this on a win says nothing for it.
const LITTLE_WORK: u64 = 1 << 15;

/// Which search proved a win.
#[derive(Clone)]
pub(super) enum Won {
    ByLemmas(Box<Win>),
    Exactly(Goal),
}

/// A win that the search for wins is after.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) aim: Aim,
    /// How many more nodes its proof is expected to take.
    pub(super) cost: f32,
    /// How many it has been given.
    nodes: u64,
}

impl Target {
    fn new(aim: Aim) -> Target {
        Target { aim, cost: 0.0, nodes: 0 }
    }

    /// A cost grows with the work that has gone into it, so only their ratio tells how a search is going.
    fn cost_per_work(&self) -> f32 {
        self.cost / (self.nodes + LITTLE_WORK) as f32
    }
}

pub(super) struct Questions {
    pub(super) position: Position,
    pub(super) can_win: Wins,
    pub(super) won: Option<Won>,
    /// A move that wins, or else one that does not lose.
    pub(super) best: Option<Bit>,
    /// The open questions of the search for wins, and of the exact search.
    targets: Vec<Target>,
    goals: Vec<Goal>,
}

impl Questions {
    /// Asks who wins.
    pub(super) fn about_value(position: Position) -> Questions {
        let aims = [position.to_move, position.to_move.opponent()].map(Aim::any);
        Questions::about_wins(position, &aims)
    }

    /// Asks only for these wins.
    pub(super) fn about_wins(position: Position, aims: &[Aim]) -> Questions {
        // Narrower searches go less by the network, and so find the long or unlikely wins that surprise it.
        let mut targets = Vec::new();
        for order in [Aim::FOURS, Aim::THREATS] {
            let wider = aims.iter().filter(|aim| aim.order > order);
            targets.extend(wider.map(|&aim| Target::new(Aim { order, ..aim })));
        }
        targets.extend(aims.iter().copied().map(Target::new));

        // The exact search knows nothing of threats, so it takes part only where any moves will do.
        let goal_of = |aim: &Aim| Goal {
            attacker: aim.attacker,
            spare_cells: position.empty_cells.saturating_sub(aim.plies.into()),
        };
        let goals = aims.iter().filter(|aim| !aim.is_forcing()).map(goal_of).collect();
        Questions { position, can_win: [None; 2], won: None, best: None, targets, goals }
    }

    pub(super) fn rule_out(&mut self, player: Player) {
        self.can_win[player.index()] = Some(false);
        self.close(player);
    }

    pub(super) fn set_winner(&mut self, player: Player) {
        self.rule_out(player.opponent());
        self.can_win[player.index()] = Some(true);
        self.close(player);
    }

    /// Drops the questions about a player's win.
    fn close(&mut self, attacker: Player) {
        self.targets.retain(|target| target.aim.attacker != attacker);
        self.goals.retain(|goal| goal.attacker != attacker);
    }

    pub(super) fn is_settled(&self) -> bool {
        self.targets.is_empty() && self.goals.is_empty()
    }

    /// The win by any moves that looks nearest.
    pub(super) fn favourite(&self) -> Option<Target> {
        let by_any_moves = self.targets.iter().filter(|target| !target.aim.is_forcing());
        by_any_moves.min_by(|a, b| a.cost_per_work().total_cmp(&b.cost_per_work())).copied()
    }

    /// Works until no question is open.
    pub(super) fn settle(&mut self, portfolio: &Portfolio<'_>) -> Result<(), Halt> {
        let is_roomy = portfolio.is_roomy(&self.position);
        for mut round in rounds() {
            if is_roomy {
                round = round.max(LONGEST_ROOMY_ROUND.min(portfolio.runner.clock.nodes() / 8));
            }
            self.advance(portfolio, round)?;
            if self.is_settled() {
                break;
            }
            if round >= ESTIMATED_ROUND {
                self.estimate_share_done(portfolio);
            }
        }
        Ok(())
    }

    /// Gives each open question its [share](super::shares) of a round.
    pub(super) fn advance(&mut self, portfolio: &Portfolio<'_>, nodes: u64) -> Result<(), Halt> {
        if self.is_settled() {
            return Ok(());
        }
        let round = Round {
            nodes,
            mover: self.position.to_move,
            is_roomy: portfolio.is_roomy(&self.position),
            is_resumed: portfolio.is_resumed,
            has_goals: !self.goals.is_empty(),
        };
        if round.has_goals && !portfolio.shortcuts.wins {
            self.targets.clear();
        }
        for target in self.targets.clone() {
            self.work_on_target(portfolio, target, &round)?;
            if self.won.is_some() {
                return Ok(());
            }
        }
        for goal in self.goals.clone() {
            self.work_on_goal(portfolio, goal, &round)?;
            if self.won.is_some() {
                return Ok(());
            }
        }
        Ok(())
    }

    fn work_on_target(
        &mut self,
        portfolio: &Portfolio<'_>,
        Target { aim, cost, .. }: Target,
        round: &Round,
    ) -> Result<(), Halt> {
        let favourite = self.favourite().map(|target| target.aim.attacker);
        let nodes = round.nodes_for_win(aim, cost, favourite);
        match portfolio.seek_win(&self.position, aim, nodes)? {
            Outcome::Proved(win) => {
                self.set_winner(aim.attacker);
                self.best = Some(win.first_move(&*portfolio.grid));
                self.won = Some(Won::ByLemmas(Box::new(win)));
            }
            Outcome::Open { cost } => {
                let same = self.targets.iter_mut().filter(|target| target.aim == aim);
                same.for_each(|it| *it = Target { aim, cost, nodes: it.nodes + nodes });
            }
            // That search tries only sensible moves, so this shows nothing about the value.
            Outcome::Failed => self.targets.retain(|target| target.aim != aim),
        }
        Ok(())
    }

    fn work_on_goal(
        &mut self,
        portfolio: &Portfolio<'_>,
        goal: Goal,
        round: &Round,
    ) -> Result<(), Halt> {
        let nodes = round.nodes_for_goal(goal);
        let Some(answer) = portfolio.attempt(&self.position, goal, nodes)? else { return Ok(()) };
        if answer.attacker_wins {
            self.set_winner(goal.attacker);
            self.best = answer.best;
            self.won = Some(Won::Exactly(goal));
            return Ok(());
        }
        self.best = self.best.or(answer.best);
        if goal == Goal::any(goal.attacker) {
            self.rule_out(goal.attacker);
        } else {
            // A slower win may still be there.
            self.close(goal.attacker);
        }
        Ok(())
    }

    fn estimate_share_done(&self, portfolio: &Portfolio<'_>) {
        let Some(Target { aim, cost, .. }) = self.favourite() else { return };
        let frontier = portfolio.wins.frontier(&self.position, aim, cost * ESTIMATE_GRAIN);
        portfolio.runner.set_share_done(frontier.share_done());
    }
}
