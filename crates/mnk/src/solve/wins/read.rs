//! Turns a proof of version 2 or 4 back into lemmas.

use std::{hash::BuildHasher, sync::Arc};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    and_node::Conclusion,
    cache::lock,
    derivation::Derivation,
    knowledge::Knowledge,
    lemma::{Lemma, Winning, strategies_of},
    pairs::Pairs,
};
use crate::{
    Player,
    proof::{
        self,
        pairs::Pair,
        parts::{Answer, Changes, PartReader, Record, Replies, parts_of},
    },
    search::Clock,
    solve::bitboard::{Bit, Bits, Stones, with},
};

/// Checks a proof and learns its lemmas, if it is about this game. A lemma whose zone is too fine for the
/// search is left out, and so are those that rest on it.
pub(super) fn lemmas<const W: usize>(
    known: &Knowledge<W>,
    file: &[u8],
    clock: &Clock<'_>,
) -> Result<(), String> {
    let claim = proof::verify(file).map_err(|flaw| flaw.to_string())?;
    let rules = known.grid.rules();
    let Some(attacker) = claim.winner.filter(|_| claim.game.rules() == rules) else {
        return Ok(());
    };
    let mut reader = ProofReader {
        known,
        attacker,
        bits: known.grid.layout.bits().collect(),
        lemmas: Vec::new(),
        exported: FxHashMap::default(),
        seen: FxHashMap::default(),
    };
    for part in parts_of(file).take_while(|_| clock.check().is_ok()) {
        reader.read_part(PartReader::new(part, rules.area()))?;
    }
    Ok(())
}

struct ProofReader<'a, const W: usize> {
    known: &'a Knowledge<W>,
    attacker: Player,
    /// The bit of each of the proof's cells.
    bits: Vec<Bit>,
    /// The present part's lemmas; `None` for those that were left out.
    lemmas: Vec<Option<Arc<Lemma<W>>>>,
    /// The positions that the parts so far have shown to be won.
    exported: FxHashMap<Stones<W>, Winning<W>>,
    /// Parts repeat the lemmas that they share. The key has a hash of the answers too: two proofs of one move can
    /// have different zones, and a lemma above needs the one that it was made with.
    seen: FxHashMap<(Stones<W>, Bit, u64), Arc<Lemma<W>>>,
}

impl<const W: usize> ProofReader<'_, W> {
    fn read_part(&mut self, mut part: PartReader<'_>) -> Result<(), String> {
        let mut stones = [Bits::NONE; 2];
        self.lemmas.clear();
        while let Some((changes, record)) = part.record()? {
            self.apply(&changes, &mut stones);
            match record {
                Record::Lemma(cell, pairs, replies) => {
                    let lemma = self.lemma(stones, self.bit(cell), &pairs, &replies);
                    self.lemmas.push(lemma);
                }
                Record::Won(answer) => {
                    if let Some(winning) = self.answer(&answer) {
                        self.exported.insert(stones, winning);
                    }
                }
                Record::Lost(_) => {}
            }
        }
        Ok(())
    }

    fn bit(&self, cell: u16) -> Bit {
        self.bits[usize::from(cell)]
    }

    fn apply(&self, changes: &Changes, stones: &mut Stones<W>) {
        for (owner, cells) in [None, Some(Player::One), Some(Player::Two)].into_iter().zip(changes)
        {
            let cells: Bits<W> = cells.iter().map(|&cell| self.bit(cell)).collect();
            stones[0] -= cells;
            stones[1] -= cells;
            if let Some(owner) = owner {
                stones[owner.index()] |= cells;
            }
        }
    }

    fn answer(&self, answer: &Answer<usize>) -> Option<Winning<W>> {
        match answer {
            Answer::Lemma(place) => self.lemmas[*place].clone().map(Answer::Lemma),
            _ => Some(answer.renamed(|cell| self.bit(cell).into(), |_| unreachable!("no lemma"))),
        }
    }

    fn lemma(
        &mut self,
        stones: Stones<W>,
        cell: Bit,
        pairs: &[Pair],
        replies: &Replies<usize>,
    ) -> Option<Arc<Lemma<W>>> {
        let after_move = with(&stones, self.attacker, cell);
        let mut listed = Vec::with_capacity(replies.listed.len());
        for (reply, answer) in &replies.listed {
            let reply = self.bit(*reply);
            let winning = if let Answer::Cited = answer {
                self.exported.get(&with(&after_move, self.attacker.opponent(), reply))?.clone()
            } else {
                self.answer(answer)?
            };
            listed.push((reply.into(), winning));
        }
        let refutations = Replies { rest: self.answer(&replies.rest)?, listed };
        let as_bits = |pair: &Pair| pair.map(|cell| self.bit(cell).into());
        let pairs = Pairs::default().with(&Vec::from_iter(pairs.iter().map(as_bits)))?;
        let answers = refutations.renamed(|it| it, Arc::as_ptr);
        let key = (stones, cell, FxBuildHasher.hash_one((pairs, answers)));
        if let Some(lemma) = self.seen.get(&key) {
            return Some(lemma.clone());
        }
        let derivation = Derivation::new(&self.known.grid, self.attacker, pairs);
        let zone = derivation.attack(&stones, cell, &refutations)?;
        let conclusion = Conclusion { replies: strategies_of(&refutations), pairs, zone };
        let lemma = self.known.learn(&stones, self.attacker, cell, conclusion, None);
        self.seen.insert(key, lemma.clone());
        lock(&self.known.kept).push(lemma.strategy.clone());
        Some(lemma)
    }
}
