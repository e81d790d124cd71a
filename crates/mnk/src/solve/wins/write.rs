//! Writes strategies as a proof of version 2 or 4, which `docs/dev/proofs.md` describes.
//!
//! Such a proof has parts that are checked apart. Within a part, an answer names a lemma by its place. Across
//! parts, a position is *exported* by a record that says it is won, and another part *cites* that.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    strategy::Strategy,
    win::{Root, Win},
};
use crate::{
    Game, Player,
    proof::{
        format::{Version, Writer},
        parts::{Answer, PartWriter, Record, Replies},
    },
    solve::{
        bitboard::{AnyBits, AnyStones, Bit, Bits, Layout, with},
        parts::PartSizes,
    },
};

impl Win {
    /// The proof that the attacker wins `game`, which is the position of this win.
    pub(crate) fn proof(&self, game: &Game, sizes: PartSizes) -> Vec<u8> {
        let mut writer = ProofWriter::new(Layout::new(game.rules()), self.aim.attacker, sizes);
        match &self.root {
            Root::AttackerToMove(answer) => writer.export(self.stones, answer),
            Root::DefenderToMove(replies) => {
                let replies = writer.cite(&self.stones, replies);
                writer.record(&self.stones, &Record::Lost(replies));
            }
        }
        writer.finish(game)
    }
}

/// One proof of the attacker's `strategies`, which claims the position of the one that took most work. `None`
/// if there is none.
pub(super) fn strategies(
    layout: Layout,
    attacker: Player,
    mut strategies: Vec<Arc<Strategy>>,
    sizes: PartSizes,
) -> Option<Vec<u8>> {
    strategies.retain(|strategy| strategy.aim.attacker == attacker);
    // Positions that are alike then share a part, and with it their lemmas.
    strategies.sort_by(|a, b| likeness(a).cmp(&likeness(b)));

    let pending_game = |strategy: &Strategy| {
        let board = layout.board(&strategy.stones.get());
        let game = Game::from_board(layout.rules, &board, Some(attacker)).ok()?;
        (!game.status().is_over()).then_some(game)
    };
    let claims = strategies.iter().filter_map(|it| Some((it.work, pending_game(it)?)));
    let (_, claimed) = claims.max_by_key(|&(work, _)| work)?;

    let mut writer = ProofWriter::new(layout, attacker, sizes);
    for strategy in &strategies {
        writer.export(strategy.stones.get(), &Answer::Lemma(strategy.clone()));
    }
    Some(writer.finish(&claimed))
}

fn likeness(Strategy { stones, aim, cell, .. }: &Strategy) -> (&[u64], &[u64], Bit) {
    (stones.words_of(aim.attacker), stones.words_of(aim.defender()), *cell)
}

struct ProofWriter {
    layout: Layout,
    attacker: Player,
    sizes: PartSizes,
    /// The lowest that can hold the records so far.
    version: Version,
    parts: Vec<Vec<u8>>,
    part: PartWriter,
    /// The position of the part's last record.
    stones: AnyStones,
    /// The place of each strategy that the part holds.
    places: FxHashMap<*const Strategy, usize>,
    exported: FxHashSet<AnyStones>,
}

impl ProofWriter {
    fn new(layout: Layout, attacker: Player, sizes: PartSizes) -> Self {
        // In version 2, the zone of Black's move under renju fixes more cells.
        let has_fouls = layout.rules.rule().has_fouls(attacker);
        ProofWriter {
            layout,
            attacker,
            sizes,
            version: if has_fouls { Version::Pairs } else { Version::Parts },
            parts: Vec::new(),
            part: PartWriter::default(),
            stones: [Bits::NONE; 2],
            places: FxHashMap::default(),
            exported: FxHashSet::default(),
        }
    }

    fn finish(mut self, claimed: &Game) -> Vec<u8> {
        self.end_part();
        let mut out = Writer::new(self.version, claimed, Some(self.attacker));
        self.parts.into_iter().for_each(|part| out.part(&part));
        out.part(&[]);
        out.finish()
    }

    fn end_part(&mut self) {
        self.parts.push(std::mem::take(&mut self.part).bytes);
        self.stones = [Bits::NONE; 2];
        self.places.clear();
    }

    /// Says, for any part to cite, that the attacker wins a position by moving first.
    fn export(&mut self, stones: AnyStones, answer: &Answer<Arc<Strategy>>) {
        if !self.exported.insert(stones) {
            return;
        }
        if self.part.lemmas >= self.sizes.lemmas {
            self.end_part();
        }
        // A lemma that cites has no zone, so it must be about this very position.
        let is_spread = |it: &Strategy| {
            it.work > self.sizes.spread_work && it.stones.get() == stones && it.pairs.is_empty()
        };
        let answer = match answer {
            Answer::Lemma(strategy) if is_spread(strategy) => {
                let after_move = with(&stones, self.attacker, strategy.cell);
                let replies = self.cite(&after_move, &strategy.replies);
                Answer::Lemma(self.add_lemma(strategy, replies))
            }
            _ => self.write_answer(answer),
        };
        self.record(&stones, &Record::Won(answer));
    }

    /// Exports the lemmas that answer the listed replies, and gives replies that cite them.
    fn cite(&mut self, stones: &AnyStones, replies: &Replies<Arc<Strategy>>) -> Replies<usize> {
        let mut listed = Vec::new();
        for (reply, answer) in &replies.listed {
            let reply = Bit::from(*reply);
            let written = if let Answer::Lemma(_) = answer {
                self.export(with(stones, self.attacker.opponent(), reply), answer);
                Answer::Cited
            } else {
                self.write_answer(answer)
            };
            listed.push((self.layout.number(reply), written));
        }
        Replies { rest: self.write_answer(&replies.rest), listed }
    }

    /// Writes all that an answer needs into this part.
    fn write_answer(&mut self, answer: &Answer<Arc<Strategy>>) -> Answer<usize> {
        let layout = self.layout;
        answer.renamed(|cell| layout.number(cell.into()), |strategy| self.write_lemma(strategy))
    }

    /// Writes a strategy with all that it needs, unless the part has it, and gives its place.
    fn write_lemma(&mut self, strategy: &Arc<Strategy>) -> usize {
        if let Some(&place) = self.places.get(&Arc::as_ptr(strategy)) {
            return place;
        }
        let layout = self.layout;
        let number = |cell: u16| layout.number(cell.into());
        let replies = strategy.replies.renamed(number, |below| self.write_lemma(below));
        let place = self.add_lemma(strategy, replies);
        self.places.insert(Arc::as_ptr(strategy), place);
        place
    }

    fn add_lemma(&mut self, strategy: &Strategy, replies: Replies<usize>) -> usize {
        if !strategy.pairs.is_empty() {
            self.version = Version::Pairs;
        }
        let number = |cell: u16| self.layout.number(cell.into());
        let pairs = strategy.pairs.iter().map(|pair| pair.map(number)).collect();
        let lemma = Record::Lemma(self.layout.number(strategy.cell), pairs, replies);
        self.record(&strategy.stones.get(), &lemma);
        self.part.lemmas - 1
    }

    /// A record gives its position by what has changed since the one before.
    fn record(&mut self, stones: &AnyStones, record: &Record) {
        let [one, two] = *stones;
        let [was_one, was_two] = self.stones;
        let emptied = (was_one | was_two) - one - two;
        let numbers = |cells: AnyBits| cells.iter().map(|cell| self.layout.number(cell)).collect();
        let changes = [emptied, one - was_one, two - was_two].map(numbers);
        self.part.record(&changes, record);
        self.stones = *stones;
    }
}
