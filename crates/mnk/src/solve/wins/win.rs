//! A win from the root of a search, and one game that it leads to.

use std::sync::Arc;

use super::{
    pairs::Pairs,
    strategy::{Strategy, aim_of_answer, aim_of_replies},
};
use crate::{
    Cell,
    proof::parts::{Answer, Replies},
    solve::{
        aim::Aim,
        bitboard::{AnyGrid, AnyStones, Bit, Position},
    },
};

#[derive(Clone)]
pub(crate) struct Win {
    pub(super) stones: AnyStones,
    pub(super) root: Root,
    /// The narrowest aim that it meets.
    pub(crate) aim: Aim,
}

#[derive(Clone)]
pub(super) enum Root {
    AttackerToMove(Answer<Arc<Strategy>>),
    DefenderToMove(Replies<Arc<Strategy>>),
}

impl Win {
    pub(super) fn moving_first(position: &Position, answer: Answer<Arc<Strategy>>) -> Win {
        let aim = aim_of_answer(position.to_move, &answer);
        Win { stones: position.stones, root: Root::AttackerToMove(answer), aim }
    }

    pub(super) fn moving_second(position: &Position, replies: Replies<Arc<Strategy>>) -> Win {
        let aim = aim_of_replies(position.to_move.opponent(), &replies, Pairs::default());
        Win { stones: position.stones, root: Root::DefenderToMove(replies), aim }
    }

    /// The strategies that it begins with.
    pub(super) fn strategies(&self) -> Vec<Arc<Strategy>> {
        let answers = match &self.root {
            Root::AttackerToMove(answer) => vec![answer],
            Root::DefenderToMove(replies) => replies.answers().collect(),
        };
        let if_any = |answer: &Answer<_>| match answer {
            Answer::Lemma(strategy) => Some(Arc::clone(strategy)),
            _ => None,
        };
        answers.into_iter().filter_map(if_any).collect()
    }

    /// The first move of the [line](Win::line).
    pub(crate) fn first_move(&self, grid: &dyn AnyGrid) -> Bit {
        let playout = Playout::new(self, grid);
        match &self.root {
            Root::DefenderToMove(replies) => playout.longest_reply(replies, Pairs::default()).0,
            Root::AttackerToMove(answer) => playout.next_attack(answer),
        }
    }

    /// One way to the end of the game, in which the defender picks the replies that hold out longest.
    pub(crate) fn line(&self, grid: &dyn AnyGrid) -> Vec<Cell> {
        let mut playout = Playout::new(self, grid);
        let mut answer = match &self.root {
            Root::AttackerToMove(answer) => answer,
            Root::DefenderToMove(replies) => playout.defend(replies, Pairs::default()),
        };
        while let Answer::Lemma(strategy) = answer
            && playout.winning_cell().is_none()
        {
            playout.attack(strategy.cell);
            answer = playout.defend(&strategy.replies, strategy.pairs);
        }
        match answer {
            Answer::Foul => {}
            Answer::Fours(fours) => playout.finish(fours),
            _ => playout.finish(&[]),
        }
        playout.line
    }
}

/// A game that follows a win.
struct Playout<'a> {
    grid: &'a dyn AnyGrid,
    aim: Aim,
    stones: AnyStones,
    line: Vec<Cell>,
}

impl<'a> Playout<'a> {
    fn new(win: &Win, grid: &'a dyn AnyGrid) -> Self {
        Playout { grid, aim: win.aim, stones: win.stones, line: Vec::new() }
    }

    fn winning_cell(&self) -> Option<Bit> {
        self.grid.threats(&self.stones, self.aim.attacker).first()
    }

    fn next_attack(&self, answer: &Answer<Arc<Strategy>>) -> Bit {
        let planned = match answer {
            Answer::Lemma(strategy) => Some(strategy.cell),
            Answer::Fours(fours) => fours.first().map(|&four| four.into()),
            _ => None,
        };
        self.winning_cell().or(planned).expect("a win has a move")
    }

    fn attack(&mut self, cell: Bit) {
        self.stones[self.aim.attacker.index()].insert(cell);
        self.line.push(self.grid.layout().cell(cell));
    }

    fn reply(&mut self, cell: Bit) {
        self.stones[self.aim.defender().index()].insert(cell);
        self.line.push(self.grid.layout().cell(cell));
    }

    fn may_reply(&self, cell: Bit) -> bool {
        self.grid.is_allowed(&self.stones, self.aim.defender(), cell) == Ok(true)
    }

    /// Plays the reply that holds out longest, and returns its answer.
    fn defend<'r>(
        &mut self,
        replies: &'r Replies<Arc<Strategy>>,
        pairs: Pairs,
    ) -> &'r Answer<Arc<Strategy>> {
        let (cell, answer) = self.longest_reply(replies, pairs);
        self.reply(cell);
        answer
    }

    /// Of equal replies it takes a listed one, which is nearer to the fight. It plays in no pair.
    fn longest_reply<'r>(
        &self,
        replies: &'r Replies<Arc<Strategy>>,
        pairs: Pairs,
    ) -> (Bit, &'r Answer<Arc<Strategy>>) {
        let with_answer = |cell: Bit| {
            let listed = replies.listed.iter().find(|(reply, _)| Bit::from(*reply) == cell);
            match listed {
                _ if !self.may_reply(cell) => (cell, &Answer::Foul, true),
                Some((_, answer)) => (cell, answer, true),
                None => (cell, &replies.rest, false),
            }
        };
        let choices = (self.grid.empty_cells(&self.stones) - pairs.cells()).iter().map(with_answer);
        let (cell, answer, _) = choices
            .filter(|(_, answer, _)| !matches!(answer, Answer::Mirror))
            .max_by_key(|&(_, answer, is_listed)| {
                (aim_of_answer(self.aim.attacker, answer).plies, is_listed)
            })
            .expect("the attacker's next move needs an empty cell");
        (cell, answer)
    }

    /// Plays the fours with their blocks, and the winning move.
    fn finish(&mut self, fours: &[u16]) {
        for &four in fours {
            if self.winning_cell().is_some() {
                break;
            }
            self.attack(four.into());
            let Some(block) = self.best_block() else {
                // Every reply is a foul, and ends the game.
                return self.winning_cell().into_iter().for_each(|foul| self.reply(foul));
            };
            self.reply(block);
        }
        if let Some(cell) = self.winning_cell() {
            self.attack(cell);
        }
    }

    /// A reply to a four that saves, or else blocks one of the threats, or else is allowed at all.
    fn best_block(&self) -> Option<Bit> {
        let Playout { grid, stones, aim, .. } = self;
        let choices = [
            grid.blocks(stones, aim.attacker),
            grid.threats(stones, aim.attacker),
            grid.empty_cells(stones),
        ];
        choices.into_iter().flat_map(|cells| cells.iter()).find(|&cell| self.may_reply(cell))
    }
}
