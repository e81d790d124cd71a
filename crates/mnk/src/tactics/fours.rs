//! Wins by continuous fours. A four is a move that threatens to win at once, whatever K is.
//!
//! A win that [`Fours::find`] reports is exact under every rule, and depends on the stones alone.
//! Finding nothing proves nothing: each four must be in line with the one before, add to another
//! line, and have only one answer, and the search gives up after a few positions.

use super::{field::Field, point::Point, shapes::Threat, threats::End};

#[derive(Clone)]
pub(crate) struct Fours {
    /// How many fours one search may try.
    most: usize,
    /// Whether a line may end in a fork of threes, in place of a last four.
    takes_forks: bool,
    /// How many the last search tried.
    pub(crate) tried: usize,
    /// The fours of every position on the path.
    moves: Vec<(Threat, Point)>,
}

/// Is shown each four of a win, last first, with the field just after it.
pub(crate) type Witness<'a> = &'a mut dyn FnMut(&Field, Point);

impl Fours {
    pub(crate) fn new(most: usize, takes_forks: bool) -> Fours {
        Fours { most, takes_forks, tried: 0, moves: Vec::new() }
    }

    /// In how many moves of both players the mover, who has no winning cell yet, wins with at most
    /// `depth` fours.
    #[inline]
    pub(crate) fn find(
        &mut self,
        field: &mut Field,
        depth: usize,
        witness: Witness<'_>,
    ) -> Option<usize> {
        self.tried = 0;
        self.search(field, Point::NONE, depth, witness)
    }

    fn search(
        &mut self,
        field: &mut Field,
        last: Point,
        depth: usize,
        witness: Witness<'_>,
    ) -> Option<usize> {
        let (mover, base, depth) = (field.to_move, self.moves.len(), depth.checked_sub(1)?);
        let has = |threat| field.has(mover, threat);
        let has_last_four = has(Threat::WinningFour);
        let has_four = has_last_four || has(Threat::FourThree) || has(Threat::Four);
        let mut add = |field: &Field, point: Point, least: Threat| {
            let threat = field.four(point, mover);
            self.moves.extend((threat >= least).then_some((threat, point)));
        };
        match field.forced_end() {
            Some(End::Wins(plies)) if self.takes_forks => return Some(plies),
            _ if field.has(mover.opponent(), Threat::Five) => {
                field.saving_replies().for_each(|reply| add(field, reply, Threat::Four));
            }
            _ if !has_four => return None,
            _ if last == Point::NONE || has_last_four => {
                field.fours(mover).for_each(|point| add(field, point, Threat::FourAndMore));
            }
            _ => field.fours_in_line(last, mover, |point| add(field, point, Threat::FourAndMore)),
        }
        self.moves[base..].sort_unstable_by(|a, b| b.cmp(a));
        let win = (base..self.moves.len())
            .find_map(|place| self.wins_by(field, self.moves[place], depth, witness));
        self.moves.truncate(base);
        win
    }

    fn wins_by(
        &mut self,
        field: &mut Field,
        (threat, four): (Threat, Point),
        depth: usize,
        witness: Witness<'_>,
    ) -> Option<usize> {
        if self.tried >= self.most && threat != Threat::WinningFour {
            return None;
        }
        self.tried += 1;
        field.play(four);
        let mut replies = field.saving_replies();
        let win = match (replies.next(), replies.next()) {
            (None, _) => Some(3),
            (Some(reply), None) => {
                field.play(reply);
                let win = self.search(field, four, depth, witness);
                field.undo();
                win.map(|plies| plies + 2)
            }
            _ => None,
        };
        win.inspect(|_| witness(field, four));
        field.undo();
        win
    }
}
