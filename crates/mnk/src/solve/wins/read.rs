//! Turns a proof of version 2 back into lemmas.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    knowledge::Knowledge,
    lemma::{Lemma, Proved},
};
use crate::{
    Player,
    proof::{
        self,
        parts::{Answer, PartReader, Record, Replies, parts_of},
    },
    search::Clock,
    solve::{
        bits::{Bit, Bits},
        fours::with,
        grid::Stones,
    },
};

impl<const W: usize> Knowledge<'_, W> {
    /// Checks a proof and learns its lemmas, if it is about this game. One whose zone is too fine for
    /// the search is left out, and so are those that rest on it.
    pub(in crate::solve) fn read(&self, file: &[u8], clock: &Clock<'_>) -> Result<(), String> {
        let claim = proof::verify(file).map_err(|flaw| flaw.to_string())?;
        let rules = self.grid.rules;
        let Some(hero) = claim.winner.filter(|_| claim.game.rules() == rules) else {
            return Ok(());
        };
        let bits: Vec<Bit> = self.grid.cells.iter().collect();
        let mut reading = Reading {
            known: self,
            hero,
            bits,
            won: FxHashMap::default(),
            seen: FxHashMap::default(),
        };
        let mut parts = parts_of(file).take_while(|_| clock.check().is_ok());
        parts.try_for_each(|part| reading.part(PartReader::new(part, rules.area())))
    }
}

struct Reading<'a, const W: usize> {
    known: &'a Knowledge<'a, W>,
    hero: Player,
    /// For each of the proof's cells.
    bits: Vec<Bit>,
    /// What the parts so far have exported.
    won: FxHashMap<Stones<W>, Proved<W>>,
    /// Parts repeat the lemmas that they share.
    seen: FxHashMap<(Stones<W>, Bit), Arc<Lemma<W>>>,
}

impl<const W: usize> Reading<'_, W> {
    fn part(&mut self, mut reader: PartReader<'_>) -> Result<(), String> {
        let (mut stones, mut lemmas) = ([Bits::NONE; 2], Vec::new());
        while let Some((changes, record)) = reader.record()? {
            for (number, cells) in changes.iter().enumerate() {
                let cells: Bits<W> =
                    cells.iter().map(|&cell| self.bits[usize::from(cell)]).collect();
                stones = [1, 2].map(|it| {
                    if it == number { stones[it - 1] | cells } else { stones[it - 1] - cells }
                });
            }
            match record {
                Record::Lemma(cell, replies) => {
                    let lemma = self.lemma(stones, self.bits[usize::from(cell)], &replies, &lemmas);
                    lemmas.push(lemma);
                }
                Record::Won(answer) => {
                    let answer = self.answer(&answer, &lemmas);
                    self.won.extend(answer.map(|answer| (stones, answer)));
                }
                Record::Lost(_) => {}
            }
        }
        Ok(())
    }

    fn answer(
        &self,
        answer: &Answer<usize>,
        lemmas: &[Option<Arc<Lemma<W>>>],
    ) -> Option<Proved<W>> {
        match answer {
            Answer::Lemma(place) => lemmas[*place].clone().map(Answer::Lemma),
            _ => Some(answer.renamed(|it| self.bits[usize::from(it)].into(), |_| unreachable!())),
        }
    }

    fn lemma(
        &mut self,
        stones: Stones<W>,
        cell: Bit,
        replies: &Replies<usize>,
        lemmas: &[Option<Arc<Lemma<W>>>],
    ) -> Option<Arc<Lemma<W>>> {
        if let Some(lemma) = self.seen.get(&(stones, cell)) {
            return Some(lemma.clone());
        }
        let after = with(&stones, self.hero, cell);
        let listed = replies.listed.iter().map(|(reply, answer)| {
            let reply = self.bits[usize::from(*reply)];
            let answer = match answer {
                Answer::Cited => self.won.get(&with(&after, self.hero.opponent(), reply)).cloned(),
                _ => self.answer(answer, lemmas),
            };
            Some((reply.into(), answer?))
        });
        let replies = Replies {
            rest: self.answer(&replies.rest, lemmas)?,
            listed: listed.collect::<Option<_>>()?,
        };
        let lemma = self.known.learn(stones, self.hero, cell, &replies, None)?;
        self.seen.insert((stones, cell), lemma.clone());
        Some(lemma)
    }
}
