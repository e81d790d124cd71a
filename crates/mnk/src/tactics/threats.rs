//! Who threatens what, and which moves answer it.

use super::{field::Field, patterns::Pattern, point::Point, shapes::Threat};
use crate::Player;

/// What the opponent would do next.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Situation {
    Calm,
    Fork,
    WinningFour,
}

/// How a game ends for the player to move, and within how many moves of both players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum End {
    Wins(usize),
    Loses(usize),
    Drawn,
}

impl Field {
    #[inline]
    pub(crate) fn has(&self, player: Player, threat: Threat) -> bool {
        self.count(player, threat) > 0
    }

    #[inline]
    pub(crate) fn situation(&self) -> Situation {
        let has = |threat| self.has(self.to_move.opponent(), threat);
        if has(Threat::WinningFour) {
            Situation::WinningFour
        } else if has(Threat::FourThree) || has(Threat::DoubleThree) {
            Situation::Fork
        } else {
            Situation::Calm
        }
    }

    /// The end of a game whose threats leave no doubt.
    #[inline]
    pub(crate) fn forced_end(&self) -> Option<End> {
        let (mover, other, rule) = (self.to_move, self.to_move.opponent(), self.rules.rule());
        match self.count(other, Threat::Five) {
            _ if self.has(mover, Threat::Five) => Some(End::Wins(1)),
            _ if self.empty_cells == 0 => Some(End::Drawn),
            2.. if !rule.ends_block() => Some(End::Loses(2)),
            1.. => None,
            _ if self.has(mover, Threat::WinningFour) => Some(End::Wins(3)),
            _ if !self.has(mover, Threat::FourThree) && !self.has(mover, Threat::DoubleThree) => {
                None
            }
            // A fork wins if the opponent has no four to answer with, and the rule has no catches.
            _ if self.may_make_four(other) || rule.ends_block() || rule.has_fouls(mover) => None,
            _ => Some(End::Wins(5)),
        }
    }

    #[inline]
    fn may_make_four(&self, player: Player) -> bool {
        use Threat::{Doubtful, Four, FourThree, WinningFour};
        [Four, FourThree, WinningFour, Doubtful].iter().any(|&threat| self.has(player, threat))
    }

    /// Whether a stone of `player` would make a four or better along one line, allowed or not.
    #[inline]
    pub(crate) fn makes_four(&self, point: Point, direction: usize, player: Player) -> bool {
        let pattern = self.pattern(point, direction, player);
        pattern >= Pattern::Four || pattern == Pattern::Foul
    }

    /// Calls `visit` with each candidate near `point` that [makes a four](Field::makes_four) along
    /// the line that they share.
    #[inline]
    pub(super) fn fours_in_line(&self, point: Point, player: Player, mut visit: impl FnMut(Point)) {
        let reach = (self.rules.k() as i32 - 1).min(4);
        for (direction, step) in self.layout.steps().into_iter().enumerate() {
            for other in (-reach..reach + 1).map(|distance| point.moved(distance * step)) {
                if self.makes_four(other, direction, player) && other != point {
                    visit(other);
                }
            }
        }
    }

    /// A cell on which `player` would make this threat, which is a four or better.
    #[inline]
    pub(crate) fn find(&self, player: Player, threat: Threat) -> Point {
        self.fours(player)
            .find(|&point| self.threat(point, player) == threat)
            .unwrap_or(Point::NONE)
    }

    /// The cells beyond both ends of a run by which `player` would win on `point`.
    pub(crate) fn ends_of_win(&self, point: Point, player: Player) -> [Point; 2] {
        let direction =
            (0..4).find(|&direction| self.pattern(point, direction, player) == Pattern::Five);
        let step = self.layout.steps()[direction.unwrap_or(0)];
        [-step, step].map(|step| {
            let mut line = (1..).map(|distance| point.moved(distance * step));
            line.find(|&other| self.stone(other) != Some(player)).unwrap_or(Point::NONE)
        })
    }

    /// The allowed moves that leave the opponent, who has a winning cell, with none. Where ends
    /// block, a stone at either end of the line can do that too, and can stop several cells.
    #[inline]
    pub(crate) fn saving_replies(&mut self) -> impl Iterator<Item = Point> + use<> {
        let other = self.to_move.opponent();
        let (cell, mut replies) = (self.find(other, Threat::Five), [None; 3]);
        if self.rules.rule().ends_block() {
            let [before, after] = self.ends_of_win(cell, other);
            for (reply, point) in replies.iter_mut().zip([cell, before, after]) {
                if self.is_empty(point) {
                    self.play(point);
                    *reply = (!self.has(other, Threat::Five)).then_some(point);
                    self.undo();
                }
            }
        } else if self.count(other, Threat::Five) == 1 && !self.is_forbidden(cell) {
            replies[0] = Some(cell);
        }
        replies.into_iter().flatten()
    }

    /// Appends each sensible move, forbidden or not, where nobody has a winning cell. Against a
    /// winning four, those are the mover's own fours and the cells that might stop it.
    #[inline]
    pub(crate) fn list_moves(&self, moves: &mut Vec<Point>) {
        // Under caro a stone at a distance can defend too, and a long line has cells beyond reach.
        if self.situation() != Situation::WinningFour
            || self.rules.rule().ends_block()
            || self.rules.k() > 5
        {
            return self.list_candidates(moves);
        }
        let is_four = |point| self.threat(point, self.to_move).may_be_four();
        if self.may_make_four(self.to_move) {
            moves.extend(self.fours(self.to_move));
        }
        let other = self.to_move.opponent();
        let target = self.find(other, Threat::WinningFour);
        let mut defend = |point| moves.extend((!is_four(point)).then_some(point));
        defend(target);
        self.fours_in_line(target, other, defend);
    }
}
