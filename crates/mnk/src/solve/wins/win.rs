//! A win from the root of a search.

use std::sync::Arc;

use super::{aim::Aim, cache::lock, knowledge::Knowledge, lemma::Plan, search::Search};
use crate::{
    Player, Symmetry,
    proof::parts::{Answer, Replies},
    solve::{
        bits::Bit,
        fours::with,
        grid::{Grid, Stones},
        meter::Meter,
    },
};

/// How many nodes a thread searches before it looks at the root again.
const STRETCH: u64 = 2048;

#[derive(Clone)]
pub(in crate::solve) struct Win<const W: usize> {
    pub(super) stones: Stones<W>,
    pub(super) way: Way<W>,
    /// The narrowest aim that it meets.
    pub(in crate::solve) aim: Aim,
}

#[derive(Clone)]
pub(super) enum Way<const W: usize> {
    /// The hero is to move.
    First(Answer<Arc<Plan<W>>>),
    Second(Replies<Arc<Plan<W>>>),
}

/// One thread's search, until it has a win or the meter stops it. The error is the cost that is left,
/// which is infinite if there is no such win.
pub(in crate::solve) fn hunt<'a, const W: usize>(
    known: &'a Knowledge<'a, W>,
    (stones, mover): (Stones<W>, Player),
    aim: Aim,
    symmetries: &'a [Symmetry],
    meter: Meter<'a>,
) -> Result<Win<W>, f32> {
    let mut search = Search::new(known, (stones, mover), aim, symmetries, meter);
    let (hero, same) = (aim.hero, |cell| cell);
    loop {
        search.pause_at = search.meter.nodes + STRETCH;
        let outcome = if mover == hero {
            search.attack(aim, f32::MAX).map(|answer| Win {
                stones,
                aim: Aim::of_answer(hero, &answer, |lemma| lemma.aim),
                way: Way::First(answer.renamed(same, |lemma| lemma.plan.clone())),
            })
        } else {
            search.defend(aim, f32::MAX).map(|replies| Win {
                stones,
                aim: Aim::of_replies(hero, &replies, |lemma| lemma.aim),
                way: Way::Second(replies.renamed(same, |lemma| lemma.plan.clone())),
            })
        };
        if let Ok(win) = &outcome {
            lock(&known.whole).extend(win.plans().cloned());
        }
        if outcome.as_ref().err().is_none_or(|cost| cost.is_infinite()) || search.meter.is_spent {
            return outcome;
        }
    }
}

impl<const W: usize> Win<W> {
    fn plans(&self) -> impl Iterator<Item = &Arc<Plan<W>>> {
        let answers: Vec<_> = match &self.way {
            Way::First(answer) => vec![answer],
            Way::Second(replies) => replies.answers().collect(),
        };
        answers
            .into_iter()
            .filter_map(|it| if let Answer::Lemma(plan) = it { Some(plan) } else { None })
    }

    /// One way to the end of the game, in which the opponent picks the replies with the longest plans.
    pub(in crate::solve) fn line(&self, grid: &Grid<W>) -> Vec<Bit> {
        let (hero, other) = (self.aim.hero, self.aim.hero.opponent());
        let (mut stones, mut line) = (self.stones, Vec::new());
        let mut play = |stones: &mut Stones<W>, player, cell: Bit| {
            *stones = with(stones, player, cell);
            line.push(cell);
        };
        let winning_cells = |stones: &Stones<W>| grid.winning_cells(stones, hero);
        let mut answer = match &self.way {
            Way::First(answer) => answer,
            Way::Second(replies) => {
                let (reply, answer) = longest(grid, &stones, hero, replies);
                play(&mut stones, other, reply);
                answer
            }
        };
        while let Answer::Lemma(plan) = answer
            && !winning_cells(&stones).any()
        {
            play(&mut stones, hero, plan.cell);
            let reply;
            (reply, answer) = longest(grid, &stones, hero, &plan.replies);
            play(&mut stones, other, reply);
        }
        let mut fours = if let Answer::Fours(fours) = answer { fours.iter() } else { [].iter() };
        if let Answer::Foul = answer {
            return line;
        }
        loop {
            if let Some(cell) = winning_cells(&stones).first() {
                play(&mut stones, hero, cell);
                break;
            }
            let Some(&four) = fours.next() else { break };
            play(&mut stones, hero, four.into());
            let threats = winning_cells(&stones);
            let blocks = grid.saving_replies(&stones, hero, threats).iter().chain(threats.iter());
            let mut replies = blocks.chain(grid.empty(&stones).iter());
            let is_allowed = |&cell: &Bit| grid.is_forbidden(&stones, other, cell) == Ok(false);
            let Some(reply) = replies.find(is_allowed) else {
                line.extend(threats.first());
                return line;
            };
            play(&mut stones, other, reply);
        }
        line
    }
}

/// The reply that holds out longest, with its answer.
fn longest<'a, const W: usize>(
    grid: &Grid<W>,
    stones: &Stones<W>,
    hero: Player,
    replies: &'a Replies<Arc<Plan<W>>>,
) -> (Bit, &'a Answer<Arc<Plan<W>>>) {
    let answer_to = |cell: Bit| {
        let listed = replies.listed.iter().find(|(reply, _)| Bit::from(*reply) == cell);
        match listed {
            _ if grid.is_forbidden(stones, hero.opponent(), cell) != Ok(false) => {
                (cell, &Answer::Foul, true)
            }
            Some((_, answer)) => (cell, answer, true),
            None => (cell, &replies.rest, false),
        }
    };
    let choices = grid.empty(stones).iter().map(answer_to);
    let (cell, answer, _) = choices
        .filter(|(_, answer, _)| !matches!(answer, Answer::Mirror))
        .max_by_key(|&(_, answer, is_listed)| {
            (Aim::of_answer(hero, answer, |plan| plan.aim).plies, is_listed)
        })
        .expect("the hero's next move needs an empty cell");
    (cell, answer)
}
