//! The records of a part, which is what a proof of version 2 or 4 is made of. `docs/dev/proofs.md` has
//! their bytes and their meaning. Cells are row-major numbers.

use super::{
    format::{Reader, put_number},
    pairs::{MOST_PAIRS, Pair},
};

// The first byte of a record. That of a lemma with pairs is `PAIRED_LEMMA` and their number.
const LEMMA: u8 = 1;
const WON: u8 = 2;
const LOST: u8 = 3;
const PAIRED_LEMMA: u8 = 3;

// The first byte of an answer. From the last two on, it also holds the answer's number.
const FOUL: u8 = 1;
const MIRROR: u8 = 2;
const CITED: u8 = 3;
const FOURS: u8 = 4;
const FAR_LEMMA: u8 = 5;
const FARTHEST_LEMMA: u8 = 6;
const SHORT_FOURS: u8 = 32;
const NEAR_LEMMA: u8 = 64;

/// How the hero, who is to move, wins.
#[derive(Clone, Debug, Hash)]
pub enum Answer<L> {
    /// The opponent's move was a foul.
    Foul,
    /// The opponent's move is the mirror image of one that has another answer.
    Mirror,
    /// A [`Record::Won`] of some part is about this position.
    Cited,
    /// These fours lead to a winning cell. With none, the hero has one already.
    Fours(Box<[u16]>),
    /// A lemma holds here. In a part, it is named by its place among the part's lemmas.
    Lemma(L),
}

/// How the hero wins with the opponent to move.
#[derive(Clone, Debug, Hash)]
pub struct Replies<L> {
    /// The answer to a pass, whose zone must leave out every reply that is not listed.
    pub rest: Answer<L>,
    pub listed: Vec<(u16, Answer<L>)>,
}

/// What is said about one position.
pub enum Record {
    /// The hero wins by this move, here and wherever the zone allows, however the pairs have been played.
    Lemma(u16, Vec<Pair>, Replies<usize>),
    /// The hero wins, moving first.
    Won(Answer<usize>),
    /// The hero wins, moving second.
    Lost(Replies<usize>),
}

impl<L> Answer<L> {
    /// The same answer, with its cells and its lemma named in another way.
    pub(crate) fn renamed<M>(
        &self,
        cell: impl Fn(u16) -> u16,
        lemma: impl FnOnce(&L) -> M,
    ) -> Answer<M> {
        match self {
            Answer::Foul => Answer::Foul,
            Answer::Mirror => Answer::Mirror,
            Answer::Cited => Answer::Cited,
            Answer::Fours(line) => Answer::Fours(line.iter().copied().map(cell).collect()),
            Answer::Lemma(name) => Answer::Lemma(lemma(name)),
        }
    }
}

impl<L> Replies<L> {
    /// The same replies, with their cells and their lemmas named in another way.
    pub(crate) fn renamed<M>(
        &self,
        cell: impl Fn(u16) -> u16,
        mut lemma: impl FnMut(&L) -> M,
    ) -> Replies<M> {
        let rest = self.rest.renamed(&cell, &mut lemma);
        let listed = self.listed.iter().map(|(at, it)| (cell(*at), it.renamed(&cell, &mut lemma)));
        Replies { rest, listed: listed.collect() }
    }

    pub(crate) fn answers(&self) -> impl Iterator<Item = &Answer<L>> {
        [&self.rest].into_iter().chain(self.listed.iter().map(|(_, answer)| answer))
    }
}

/// For no player, X and O: the cells that are theirs now, and were not in the record before.
pub type Changes = [Vec<u16>; 3];

#[derive(Default)]
pub struct PartWriter {
    pub bytes: Vec<u8>,
    pub lemmas: usize,
}

impl PartWriter {
    pub fn record(&mut self, changes: &Changes, record: &Record) {
        changes.iter().for_each(|cells| self.cells(cells));
        match record {
            Record::Lemma(cell, pairs, replies) => {
                if pairs.is_empty() {
                    self.bytes.push(LEMMA);
                } else {
                    self.bytes.push(PAIRED_LEMMA + pairs.len() as u8);
                    self.numbers(pairs.as_flattened());
                }
                put_number(&mut self.bytes, (*cell).into());
                self.replies(replies);
                self.lemmas += 1;
            }
            Record::Won(answer) => {
                self.bytes.push(WON);
                self.answer(answer);
            }
            Record::Lost(replies) => {
                self.bytes.push(LOST);
                self.replies(replies);
            }
        }
    }

    fn cells(&mut self, cells: &[u16]) {
        put_number(&mut self.bytes, cells.len());
        self.numbers(cells);
    }

    fn numbers(&mut self, cells: &[u16]) {
        cells.iter().for_each(|&cell| put_number(&mut self.bytes, cell.into()));
    }

    fn replies(&mut self, replies: &Replies<usize>) {
        self.answer(&replies.rest);
        put_number(&mut self.bytes, replies.listed.len());
        for (cell, answer) in &replies.listed {
            put_number(&mut self.bytes, (*cell).into());
            self.answer(answer);
        }
    }

    fn answer(&mut self, answer: &Answer<usize>) {
        match answer {
            Answer::Foul => self.bytes.push(FOUL),
            Answer::Mirror => self.bytes.push(MIRROR),
            Answer::Cited => self.bytes.push(CITED),
            Answer::Fours(line) if line.len() < usize::from(NEAR_LEMMA - SHORT_FOURS) => {
                self.bytes.push(SHORT_FOURS + line.len() as u8);
                self.numbers(line);
            }
            Answer::Fours(line) => {
                self.bytes.push(FOURS);
                self.cells(line);
            }
            Answer::Lemma(place) => match self.lemmas - 1 - place {
                back @ ..0xc0 => self.bytes.push(NEAR_LEMMA + back as u8),
                back @ ..0x1_0000 => self.bytes.extend([FAR_LEMMA, back as u8, (back >> 8) as u8]),
                back => self.bytes.extend([
                    FARTHEST_LEMMA,
                    back as u8,
                    (back >> 8) as u8,
                    (back >> 16) as u8,
                ]),
            },
        }
    }
}

/// Gives only cells that are on the board, and lemmas that came before.
#[derive(Clone)]
pub struct PartReader<'a> {
    pub(super) reader: Reader<'a>,
    area: usize,
    lemmas: usize,
}

impl<'a> PartReader<'a> {
    pub fn new(bytes: &'a [u8], area: usize) -> PartReader<'a> {
        PartReader { reader: Reader::new(bytes), area, lemmas: 0 }
    }

    /// `None` at the end of the part.
    pub fn record(&mut self) -> Result<Option<(Changes, Record)>, String> {
        if self.reader.is_at_end() {
            return Ok(None);
        }
        let changes = [self.cells()?, self.cells()?, self.cells()?];
        let record = match self.reader.byte()? {
            LEMMA => Record::Lemma(self.cell()?, Vec::new(), self.replies()?),
            WON => Record::Won(self.answer()?),
            LOST => Record::Lost(self.replies()?),
            byte @ 4.. if usize::from(byte - PAIRED_LEMMA) <= MOST_PAIRS => {
                let pairs = (PAIRED_LEMMA..byte).map(|_| self.pair()).collect::<Result<_, _>>()?;
                Record::Lemma(self.cell()?, pairs, self.replies()?)
            }
            byte => return Err(format!("{byte} is not a record")),
        };
        self.lemmas += usize::from(matches!(record, Record::Lemma(..)));
        Ok(Some((changes, record)))
    }

    fn cell(&mut self) -> Result<u16, String> {
        let cell = self.reader.number()?;
        if cell < self.area { Ok(cell as u16) } else { Err(format!("there is no cell {cell}")) }
    }

    fn pair(&mut self) -> Result<Pair, String> {
        let pair = [self.cell()?, self.cell()?];
        if pair[0] < pair[1] { Ok(pair) } else { Err("a pair is out of order".to_owned()) }
    }

    fn cells(&mut self) -> Result<Vec<u16>, String> {
        (0..self.reader.number()?).map(|_| self.cell()).collect()
    }

    fn replies(&mut self) -> Result<Replies<usize>, String> {
        let rest = self.answer()?;
        let listed = (0..self.reader.number()?).map(|_| Ok((self.cell()?, self.answer()?)));
        Ok(Replies { rest, listed: listed.collect::<Result<_, String>>()? })
    }

    fn answer(&mut self) -> Result<Answer<usize>, String> {
        let (mut back, length) = match self.reader.byte()? {
            FOUL => return Ok(Answer::Foul),
            MIRROR => return Ok(Answer::Mirror),
            CITED => return Ok(Answer::Cited),
            FOURS => return Ok(Answer::Fours(self.cells()?.into())),
            FAR_LEMMA => (0, 2),
            FARTHEST_LEMMA => (0, 3),
            byte @ SHORT_FOURS..NEAR_LEMMA => {
                return (SHORT_FOURS..byte)
                    .map(|_| self.cell())
                    .collect::<Result<_, _>>()
                    .map(Answer::Fours);
            }
            byte @ NEAR_LEMMA.. => (usize::from(byte - NEAR_LEMMA), 0),
            byte => return Err(format!("{byte} is not an answer")),
        };
        for place in 0..length {
            back += usize::from(self.reader.byte()?) << (8 * place);
        }
        let place = self.lemmas.checked_sub(back + 1);
        Ok(Answer::Lemma(place.ok_or("the lemma is not in this part")?))
    }
}

/// The parts of a proof in memory, as far as they are whole. One of version 1 or 3 has none.
pub fn parts_of(proof: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut reader = Reader::new(proof);
    let has_parts = reader.header().is_ok_and(|(version, ..)| version.has_parts());
    let mut rest = if has_parts { &proof[reader.offset..] } else { &[] };
    std::iter::from_fn(move || {
        let part;
        let (length, bytes) = rest.split_first_chunk()?;
        (part, rest) = bytes.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        Some(part).filter(|part| !part.is_empty())
    })
}
