//! Which moves are worth a search, and in which order.

use super::{
    patterns::Threat,
    state::{NO_CELL, State},
};
use crate::Player;

/// What the opponent would do next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Situation {
    Calm,
    Fork,
    WinningFour,
}

impl State<'_> {
    #[inline]
    pub(super) fn situation(&self) -> Situation {
        let has = |threat| self.count(self.to_move.opponent(), threat) > 0;
        if has(Threat::WinningFour) {
            Situation::WinningFour
        } else if has(Threat::FourThree) || has(Threat::DoubleThree) {
            Situation::Fork
        } else {
            Situation::Calm
        }
    }

    #[inline]
    pub(super) fn has_four(&self, player: Player) -> bool {
        [
            Threat::Four,
            Threat::FourAndMore,
            Threat::FourThree,
            Threat::WinningFour,
            Threat::Doubtful,
        ]
        .iter()
        .any(|&threat| self.count(player, threat) > 0)
    }

    /// Calls `visit` with each candidate in line with `index` on which `player` would make a four
    /// or better along that line.
    #[inline]
    pub(super) fn fours_in_line(&self, index: usize, player: Player, mut visit: impl FnMut(usize)) {
        let reach = (self.rules.k() - 1).min(4);
        for (direction, step) in self.steps().into_iter().enumerate() {
            for other in (0..=2 * reach).map(|place| index + place * step - reach * step) {
                if self.makes_four(other, direction, player) && other != index {
                    visit(other);
                }
            }
        }
    }

    /// A cell on which `player` would make this threat. Most often their last move made it.
    #[inline]
    pub(super) fn find(&self, player: Player, threat: Threat) -> usize {
        let (mut found, last) = (NO_CELL, self.recent()[usize::from(player == self.to_move)]);
        if last != NO_CELL {
            self.fours_in_line(last, player, |other| {
                if self.threat(other, player) == threat {
                    found = other;
                }
            });
        }
        if found != NO_CELL {
            found
        } else {
            self.candidates().find(|&index| self.threat(index, player) == threat).unwrap_or(NO_CELL)
        }
    }

    /// The moves that leave the opponent, who has a winning cell, with none. Where ends block, a
    /// stone at either end of the line can do that too, and can stop several cells.
    #[inline]
    pub(super) fn saving_replies(&mut self) -> impl Iterator<Item = usize> + use<> {
        let other = self.to_move.opponent();
        let (cell, mut replies) = (self.find(other, Threat::Five), [NO_CELL; 3]);
        if self.rules.rule().ends_block() {
            let [before, after] = self.ends_of_win(cell, other);
            for (reply, index) in replies.iter_mut().zip([cell, before, after]) {
                if self.is_empty(index) {
                    self.play(index);
                    *reply = if self.count(other, Threat::Five) == 0 { index } else { NO_CELL };
                    self.undo();
                }
            }
        } else if self.count(other, Threat::Five) == 1 && !self.is_forbidden(cell) {
            replies[0] = cell;
        }
        replies.into_iter().filter(|&index| index != NO_CELL)
    }

    /// Appends each sensible move. Against a winning four, those are the mover's own fours and the
    /// cells that might stop it.
    #[inline]
    pub(super) fn list_moves(&self, moves: &mut Vec<i64>) {
        // Under caro a stone at a distance can defend too, and a long line has cells beyond reach.
        if self.situation() != Situation::WinningFour
            || self.rules.rule().ends_block()
            || self.rules.k() > 5
        {
            return self.list_candidates(moves, |_| true);
        }
        let is_four = |index| {
            let threat = self.threat(index, self.to_move);
            threat >= Threat::Four || threat == Threat::Doubtful
        };
        if self.has_four(self.to_move) {
            self.list_candidates(moves, is_four);
        }
        let other = self.to_move.opponent();
        let target = self.find(other, Threat::WinningFour);
        let mut defend = |index| moves.extend((!is_four(index)).then_some(index as i64));
        defend(target);
        self.fours_in_line(target, other, defend);
    }

    /// A function that gives a move's policy: how promising it looks without a search.
    #[inline(always)]
    pub(super) fn policy(&self) -> impl Fn(usize) -> i32 {
        let (mover, situation, recent) = (self.to_move, self.situation() as usize, self.recent());
        let (policy, nearness) = (&self.model.policy[situation], &self.model.nearness[situation]);
        move |index| {
            let [last, before, company] = self.nearness(index, recent);
            let shapes = i32::from(policy[0][self.shape(index, mover)])
                + i32::from(policy[1][self.shape(index, mover.opponent())]);
            shapes
                + i32::from(nearness[0][last])
                + i32::from(nearness[1][before])
                + i32::from(nearness[2][company])
        }
    }
}
