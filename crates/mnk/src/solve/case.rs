//! Shares the time between the two searches, for each position whose value is wanted.

use super::{
    bits::Bit,
    goal::Goal,
    position::Position,
    prover::Prover,
    wins::{Aim, Win},
};
use crate::{Player, search::Halt};

/// Which search proved a win.
#[derive(Clone)]
pub(super) enum Won<const W: usize> {
    ByPlan(Win<W>),
    Exactly(Goal),
}

/// What is known about one position, and what is left to ask.
pub(super) struct Case<'a, const W: usize> {
    pub(super) position: Position<'a, W>,
    /// For each player: whether they can force a win, if that is known.
    pub(super) wins: [Option<bool>; 2],
    pub(super) won: Option<Won<W>>,
    /// A move that wins, or else one that does not lose.
    pub(super) best: Option<Bit>,
    /// The wins still worth hunting for, each with the cost that it is expected to have.
    hunts: Vec<(Aim, f32)>,
    /// The exact questions that are still open.
    goals: Vec<Goal>,
}

impl<'a, const W: usize> Case<'a, W> {
    /// Asks who wins.
    pub(super) fn new(position: Position<'a, W>) -> Self {
        let mover = position.to_move;
        Case::asking(position, &[mover, mover.opponent()].map(Aim::any))
    }

    /// Asks only for these wins. The exact search knows of no order, so it takes no part in those that
    /// have one.
    pub(super) fn asking(position: Position<'a, W>, aims: &[Aim]) -> Self {
        let goal = |aim: &Aim| Goal {
            attacker: aim.hero,
            spare_cells: position.empty_cells.saturating_sub(aim.plies.into()),
        };
        let goals = aims.iter().filter(|aim| aim.order == Aim::ANY_ORDER).map(goal).collect();
        // Narrower hunts go less by the network, and so find the long or unlikely wins that surprise it.
        let narrowed = |order: u8| {
            let wider = aims.iter().filter(move |aim| aim.order > order);
            wider.map(move |&aim| Aim { order, ..aim })
        };
        let hunts = narrowed(Aim::FOURS).chain(narrowed(Aim::THREATS)).chain(aims.iter().copied());
        let hunts = hunts.map(|aim| (aim, 0.0)).collect();
        Case { position, wins: [None; 2], won: None, best: None, hunts, goals }
    }

    fn give_up(&mut self, player: Player) {
        self.hunts.retain(|(aim, _)| aim.hero != player);
        self.goals.retain(|goal| goal.attacker != player);
    }

    pub(super) fn rule_out(&mut self, player: Player) {
        self.wins[player.index()] = Some(false);
        self.give_up(player);
    }

    pub(super) fn set_winner(&mut self, player: Player) {
        self.rule_out(player.opponent());
        self.wins[player.index()] = Some(true);
        self.give_up(player);
    }

    pub(super) fn is_settled(&self) -> bool {
        self.hunts.is_empty() && self.goals.is_empty()
    }

    /// The hunt by any moves that looks likeliest to succeed, with its cost.
    pub(super) fn favourite(&self) -> Option<(Aim, f32)> {
        let wide = self.hunts.iter().filter(|(aim, _)| aim.order > Aim::THREATS);
        wide.min_by(|a, b| a.1.total_cmp(&b.1)).copied()
    }

    /// The nodes for one hunt in a round.
    fn share(&self, aim: Aim, cost: f32, unit: u64, is_roomy: bool) -> u64 {
        let (favourite, mover) = (self.favourite(), self.position.to_move);
        let is_favourite = favourite.is_none_or(|(it, _)| it.hero == aim.hero);
        match aim.order {
            _ if !is_roomy && !self.goals.is_empty() && cost > 4.0 * unit as f32 => unit / 64,
            // Few wins by threats take longer than this to find.
            Aim::FOURS | Aim::THREATS if unit > 1 << 15 && favourite.is_some() => unit / 64,
            Aim::FOURS if aim.hero == mover => 2 * unit,
            Aim::THREATS if aim.hero == mover => unit,
            _ if is_favourite => unit,
            _ => unit / if unit > 1 << 15 { 64 } else { 8 },
        }
    }

    /// Gives each open question its share of a round of about `unit` nodes.
    pub(super) fn advance(&mut self, prover: &mut Prover<'_, W>, unit: u64) -> Result<(), Halt> {
        // Where there is much room, only a win is within reach. Elsewhere it must look near.
        let is_roomy = prover.grid.potential(self.position.stones(), self.position.to_move) > 5.0;
        self.hunts.retain(|_| prover.shortcuts.hunts || self.goals.is_empty());
        for (aim, cost) in self.hunts.clone() {
            let nodes = self.share(aim, cost, unit, is_roomy);
            match prover.hunt(&self.position, aim, nodes)? {
                Ok(win) => {
                    self.set_winner(aim.hero);
                    (self.best, self.won) =
                        (win.line(prover.grid).first().copied(), Some(Won::ByPlan(win)));
                    return Ok(());
                }
                Err(cost) => self.hunts.retain_mut(|hunt| {
                    hunt.1 = if hunt.0 == aim { cost } else { hunt.1 };
                    hunt.1.is_finite()
                }),
            }
        }
        for goal in self.goals.clone() {
            let share = match goal {
                _ if !is_roomy => 1 + u64::from(goal.attacker != self.position.to_move),
                Goal { spare_cells: 0, .. } => 1024,
                _ => 8,
            };
            let Some(answer) = prover.attempt(&self.position, goal, unit / share)? else {
                continue;
            };
            if answer.attacker_wins {
                self.set_winner(goal.attacker);
                (self.best, self.won) = (answer.best, Some(Won::Exactly(goal)));
                return Ok(());
            }
            self.best = self.best.or(answer.best);
            self.give_up(goal.attacker);
            self.wins[goal.attacker.index()] = (goal.spare_cells == 0).then_some(false);
        }
        Ok(())
    }
}

/// The number of nodes in each round.
pub(super) fn rounds() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(64_u64), |unit| Some((2 * unit).min(1 << 18)))
}

/// Works on all cases in rounds that double in length, so that a hard one starves no other.
pub(super) fn settle_all<const W: usize>(
    prover: &mut Prover<'_, W>,
    cases: &mut [Case<'_, W>],
) -> Result<(), Halt> {
    for unit in rounds() {
        cases.iter_mut().try_for_each(|case| case.advance(prover, unit))?;
        if let ([case], 4096..) = (&*cases, unit)
            && let Some((aim, cost)) = case.favourite()
        {
            prover.set_share(&case.position, aim, cost);
        }
        if cases.iter().all(Case::is_settled) {
            break;
        }
    }
    Ok(())
}
