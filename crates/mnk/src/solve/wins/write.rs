//! Writes plans as a proof of version 2.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    lemma::Plan,
    win::{Way, Win},
};
use crate::{
    Game, Player,
    proof::{
        format::{Version, Writer},
        parts::{Answer, PartWriter, Record, Replies},
    },
    solve::{
        bits::{Bit, Bits},
        fours::with,
        grid::{Grid, Stones},
    },
};

/// A part ends at the first chance after this many lemmas. Each part repeats the lemmas that it shares
/// with others, so smaller ones make a longer proof.
const PART_LEMMAS: usize = if cfg!(test) { 20 } else { 100_000 };

/// A plan that took fewer nodes than this is not spread over parts.
const SMALL_WORK: u32 = if cfg!(test) { 50 } else { 50_000 };

struct Scribe<'a, const W: usize> {
    grid: &'a Grid<W>,
    hero: Player,
    out: Writer,
    part: PartWriter,
    /// The position of the part's last record.
    stones: Stones<W>,
    /// The place of each plan that the part holds.
    places: FxHashMap<*const Plan<W>, usize>,
    /// The positions that some part says are won.
    exported: FxHashSet<Stones<W>>,
}

impl<const W: usize> Win<W> {
    pub(in crate::solve) fn proof(&self, grid: &Grid<W>, game: &Game) -> Vec<u8> {
        let mut scribe = Scribe::new(grid, game, self.aim.hero);
        match &self.way {
            Way::First(answer) => scribe.export(self.stones, answer),
            Way::Second(replies) => {
                let replies = scribe.cite(self.stones, replies);
                scribe.record(self.stones, &Record::Lost(replies));
            }
        }
        scribe.finish()
    }
}

/// One proof of several plans, which claims the position of the largest. `None` if there is none.
pub(super) fn plans<const W: usize>(
    grid: &Grid<W>,
    hero: Player,
    plans: &[Arc<Plan<W>>],
) -> Option<Vec<u8>> {
    let game =
        |plan: &Plan<W>| Game::from_board(grid.rules, &grid.board(&plan.stones), Some(hero)).ok();
    let games = plans.iter().filter_map(|plan| Some((plan.work, game(plan)?)));
    let (_, game) = games.filter(|(_, game)| !game.status().is_over()).max_by_key(|it| it.0)?;
    let mut scribe = Scribe::new(grid, &game, hero);
    plans.iter().for_each(|plan| scribe.export(plan.stones, &Answer::Lemma(plan.clone())));
    Some(scribe.finish())
}

impl<'a, const W: usize> Scribe<'a, W> {
    fn new(grid: &'a Grid<W>, game: &Game, hero: Player) -> Self {
        Scribe {
            grid,
            hero,
            out: Writer::new(Version::Parts, game, Some(hero)),
            part: PartWriter::default(),
            stones: [Bits::NONE; 2],
            places: FxHashMap::default(),
            exported: FxHashSet::default(),
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.end_part();
        self.out.part(&[]);
        self.out.finish()
    }

    fn end_part(&mut self) {
        self.out.part(&std::mem::take(&mut self.part).bytes);
        self.stones = [Bits::NONE; 2];
        self.places.clear();
    }

    fn record(&mut self, stones: Stones<W>, record: &Record) {
        let ([one, two], [was_one, was_two]) = (stones, self.stones);
        let changes = [(was_one | was_two) - one - two, one - was_one, two - was_two];
        let numbers = |cells: Bits<W>| cells.iter().map(|cell| self.grid.number(cell)).collect();
        self.part.record(&changes.map(numbers), record);
        self.stones = stones;
    }

    /// Writes a plan unless the part has it, with all that it needs, and gives its place.
    fn lemma(&mut self, plan: &Arc<Plan<W>>) -> usize {
        if let Some(&place) = self.places.get(&Arc::as_ptr(plan)) {
            return place;
        }
        let grid = self.grid;
        let replies = plan.replies.renamed(|it| grid.number(it.into()), |it| self.lemma(it));
        let place = self.add_lemma(plan, replies);
        self.places.insert(Arc::as_ptr(plan), place);
        place
    }

    fn add_lemma(&mut self, plan: &Plan<W>, replies: Replies<usize>) -> usize {
        self.record(plan.stones, &Record::Lemma(self.grid.number(plan.cell), replies));
        self.part.lemmas - 1
    }

    fn answer(&mut self, answer: &Answer<Arc<Plan<W>>>) -> Answer<usize> {
        let grid = self.grid;
        answer.renamed(|it| grid.number(it.into()), |it| self.lemma(it))
    }

    /// Says, for any part to cite, that the hero wins a position by moving first.
    fn export(&mut self, stones: Stones<W>, answer: &Answer<Arc<Plan<W>>>) {
        if !self.exported.insert(stones) {
            return;
        }
        if self.part.lemmas >= PART_LEMMAS {
            self.end_part();
        }
        let answer = match answer {
            // A lemma that cites has no zone, and here it needs none.
            Answer::Lemma(plan) if plan.stones == stones && plan.work > SMALL_WORK => {
                let replies = self.cite(with(&stones, self.hero, plan.cell), &plan.replies);
                Answer::Lemma(self.add_lemma(plan, replies))
            }
            _ => self.answer(answer),
        };
        self.record(stones, &Record::Won(answer));
    }

    /// Exports the lemmas that answer the listed replies, and gives replies that cite them.
    fn cite(&mut self, stones: Stones<W>, replies: &Replies<Arc<Plan<W>>>) -> Replies<usize> {
        let mut listed = Vec::new();
        for (reply, answer) in &replies.listed {
            let (reply, mut written) = (Bit::from(*reply), Answer::Cited);
            if let Answer::Lemma(_) = answer {
                self.export(with(&stones, self.hero.opponent(), reply), answer);
            } else {
                written = self.answer(answer);
            }
            listed.push((self.grid.number(reply), written));
        }
        Replies { rest: self.answer(&replies.rest), listed }
    }
}
