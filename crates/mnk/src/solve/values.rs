//! From yes-or-no goals to values, lengths and lines of play.

use super::{
    bits::Bit,
    fours::with,
    goal::{Goal, Style},
    grid::Stones,
    position::Position,
    prover::Prover,
};
use crate::Player;
use crate::search::Halt;

/// What is known about one position, and what is left to ask.
pub(super) struct Case<'a, const W: usize> {
    pub(super) position: Position<'a, W>,
    /// For each player: whether they can force a win, if that is known.
    pub(super) wins: [Option<bool>; 2],
    /// The goal that proved the win.
    pub(super) won_by: Option<Goal>,
    /// A move that wins, or else one that does not lose.
    pub(super) best: Option<Bit>,
    /// The goals still worth asking, each with its share of a round.
    open: Vec<(Goal, u64)>,
}

impl<'a, const W: usize> Case<'a, W> {
    pub(super) fn new(position: Position<'a, W>) -> Self {
        let (mover, other) = (position.to_move, position.to_move.opponent());
        // On a large board only a win by threats is within reach, so those searches get the most.
        // On a small one they soon run out of moves.
        let shares = [
            (mover, Style::Fours, 128),
            (other, Style::Fours, 4),
            (mover, Style::Threats, 32),
            (other, Style::Threats, 8),
            (mover, Style::Any, 2),
            (other, Style::Any, 1),
        ];
        let open = shares
            .map(|(attacker, style, share)| (Goal { attacker, style, spare_cells: 0 }, share));
        Case { position, wins: [None; 2], won_by: None, best: None, open: open.into() }
    }

    pub(super) fn rule_out(&mut self, player: Player) {
        self.wins[player.index()] = Some(false);
        self.open.retain(|(goal, _)| goal.attacker != player);
    }

    pub(super) fn set_winner(&mut self, player: Player) {
        self.rule_out(player.opponent());
        self.wins[player.index()] = Some(true);
        self.open.clear();
    }

    pub(super) fn is_settled(&self) -> bool {
        self.open.is_empty()
    }

    /// Gives each open goal its share of a round.
    fn advance(&mut self, prover: &mut Prover<'_, W>, unit: u64) -> Result<(), Halt> {
        for (goal, share) in self.open.clone() {
            if !self.open.contains(&(goal, share)) {
                continue;
            }
            let Some(answer) = prover.attempt(&self.position, goal, unit.saturating_mul(share))?
            else {
                continue;
            };
            if answer.attacker_wins {
                self.set_winner(goal.attacker);
                (self.won_by, self.best) = (Some(goal), answer.best);
            } else if goal.style == Style::Any {
                self.rule_out(goal.attacker);
                self.best = self.best.or(answer.best);
            } else {
                self.open.retain(|&(other, _)| other != goal);
            }
        }
        Ok(())
    }
}

/// Works on all cases in rounds that double in length, so that a hard one starves no other.
pub(super) fn settle_all<const W: usize>(
    prover: &mut Prover<'_, W>,
    cases: &mut [Case<'_, W>],
) -> Result<(), Halt> {
    let mut unit = 64_u64;
    while !cases.iter().all(Case::is_settled) {
        cases.iter_mut().try_for_each(|case| case.advance(prover, unit))?;
        unit = unit.saturating_mul(2);
    }
    Ok(())
}

/// For a position that `winner` wins: the goal with the tightest deadline that they can meet.
pub(super) fn tightest_goal<const W: usize>(
    prover: &mut Prover<'_, W>,
    position: &Position<'_, W>,
    winner: Player,
) -> Result<Goal, Halt> {
    // Only a foul ends a game on the loser's move.
    let step = if prover.grid.has_fouls(winner.opponent()) { 1 } else { 2 };
    let first = if winner == position.to_move || step == 1 { 1 } else { 2 };
    let goal =
        |plies, style| Goal { attacker: winner, style, spare_cells: position.empty_cells - plies };
    for plies in (first..position.empty_cells).step_by(step) {
        for style in [Style::Threats, Style::Any] {
            if prover.settle(position, goal(plies, style))?.attacker_wins {
                return Ok(goal(plies, style));
            }
        }
    }
    Ok(goal(position.empty_cells, Style::Any))
}

/// A game from a position in which `goal` is met, to its end, pushed on `line`. The loser holds
/// out longest if `is_tightest`, and otherwise picks the moves that took the most work to beat.
pub(super) fn play_out<const W: usize>(
    prover: &mut Prover<'_, W>,
    mut position: Position<'_, W>,
    goal: Goal,
    is_tightest: bool,
    line: &mut Vec<Bit>,
) -> Result<(), Halt> {
    let grid = prover.grid;
    loop {
        let (stones, mover) = (*position.stones(), position.to_move);
        let empty = grid.empty(&stones);
        let winning_cells = |stones: &Stones<W>, player| {
            grid.union(grid.scan(stones, player).need[0]) & grid.empty(stones)
        };
        if mover == goal.attacker {
            if let Some(index) = winning_cells(&stones, mover).first() {
                line.push(index);
                return Ok(());
            }
            let Some(index) = prover.winning_move(&position, goal)? else { return Ok(()) };
            line.push(index);
            position.play(index);
            continue;
        }

        let allowed =
            grid.allowed(&stones, mover, empty).map_err(|_| prover.clock.halt(Halt::Tangled))?;
        let threats = winning_cells(&stones, goal.attacker);
        let mut replies: Vec<_> = allowed.iter().collect();
        replies.sort_by_cached_key(|&index| {
            let blocks = threats.any()
                && winning_cells(&with(&stones, mover, index), goal.attacker) != threats;
            position.play(index);
            let work = prover.work(&position, goal);
            position.undo(index);
            std::cmp::Reverse((blocks, work))
        });
        let mut choice = replies.first().copied();
        if is_tightest {
            let sooner = Goal { style: Style::Any, spare_cells: goal.spare_cells + 1, ..goal };
            choice = prover.settle(&position, sooner)?.best.or(choice);
        }
        let Some(index) = choice else {
            line.extend(empty.first());
            return Ok(());
        };
        line.push(index);
        position.play(index);
    }
}

impl<const W: usize> Prover<'_, W> {
    /// The move that meets a goal which the attacker is known to meet. A search by threats may
    /// miss a win that follows from an earlier one, so a full search stands behind it.
    pub(super) fn winning_move(
        &mut self,
        position: &Position<'_, W>,
        goal: Goal,
    ) -> Result<Option<Bit>, Halt> {
        let styles = [Style::Fours, Style::Threats, Style::Any];
        for style in styles.into_iter().skip_while(|&style| style != goal.style) {
            if let Some(index) = self.settle(position, Goal { style, ..goal })?.best {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}
