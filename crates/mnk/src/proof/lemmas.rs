//! Checks one part of a proof of version 2 or 4. Each method that gives a zone has shown that the hero wins
//! the present position, and every pending one that the zone allows; `docs/dev/proofs.md` has the
//! argument.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{
    format::may_hold,
    pairs::{self, Pair, Pairs},
    parts::{Answer, PartReader, Record, Replies},
    windows::{Window, Windows},
    zone::{Lemma, Zone},
};
use crate::{Board, Player, Symmetry, rules};

/// What a part shows, provided that the hero wins each cited position by moving first.
#[derive(Default)]
pub(super) struct Findings {
    /// Positions that the hero wins unless they are over, each with its mover.
    pub(super) won: Vec<(Board, Player)>,
    pub(super) cited: Vec<Board>,
    pub(super) steps: u64,
}

/// The referee's verdicts.
const FOUL: bool = true;
const ALLOWED: bool = false;

/// The error is the cause.
type Checked<T = Zone> = Result<T, String>;

/// Is given the lemmas of each part, with their hero, and tells how many bytes it keeps of them.
pub(super) type LemmaSink<'a> = &'a (dyn Fn(&[Lemma], Player) -> usize + Sync);

/// What the parts of one proof share.
pub(super) struct Examiner<'a> {
    /// The empty board.
    pub(super) windows: Windows,
    pub(super) hero: Player,
    pub(super) takes_pairs: bool,
    pub(super) sink: Option<LemmaSink<'a>>,
    /// The bytes of all positions and lemmas that are held.
    pub(super) held: AtomicU64,
}

impl Examiner<'_> {
    /// The error is the offset in the part, and the cause.
    pub(super) fn check(&self, part: &[u8]) -> Result<Findings, (usize, String)> {
        let mut checker = Checker {
            windows: self.windows.clone(),
            pairs: Pairs::none(&self.windows),
            hero: self.hero,
            takes_pairs: self.takes_pairs,
            held: &self.held,
            lemmas: Vec::new(),
            found: Findings::default(),
        };
        let mut reader = PartReader::new(part, self.windows.rules.area());
        checker.part(&mut reader).map_err(|cause| (reader.reader.offset, cause))?;
        let kept = self.sink.map_or(0, |keep| keep(&checker.lemmas, self.hero));
        self.held.fetch_add(kept as u64, Relaxed);
        self.held.fetch_sub((checker.lemmas.len() * checker.lemma_bytes()) as u64, Relaxed);
        Ok(checker.found)
    }
}

struct Checker<'a> {
    windows: Windows,
    /// Those of the lemma that is being checked.
    pairs: Pairs,
    hero: Player,
    takes_pairs: bool,
    held: &'a AtomicU64,
    lemmas: Vec<Lemma>,
    found: Findings,
}

impl Checker<'_> {
    fn part(&mut self, reader: &mut PartReader<'_>) -> Checked<()> {
        while let Some((changes, record)) = reader.record()? {
            for (stone, cells) in (0..).map(Player::from_number).zip(changes) {
                cells.into_iter().for_each(|cell| self.windows.set(cell.into(), stone));
            }
            let checked = self.record(&record);
            checked.map_err(|cause| format!("{cause}, in {}", self.windows.board.on_one_line()))?;
        }
        Ok(())
    }

    fn lemma_bytes(&self) -> usize {
        self.windows.rules.area() + self.windows.all.len() + self.board_bytes() + 100
    }

    fn board_bytes(&self) -> usize {
        self.windows.rules.area() + 100
    }

    /// A copy of the position, which with what goes with it takes so many bytes.
    fn hold(&self, bytes: usize) -> Checked<Board> {
        may_hold(self.held.fetch_add(bytes as u64, Relaxed))?;
        Ok(self.windows.board.clone())
    }

    fn record(&mut self, record: &Record) -> Checked<()> {
        let is_lemma = matches!(record, Record::Lemma(..));
        let board = self.hold(if is_lemma { self.lemma_bytes() } else { self.board_bytes() })?;
        let hero = self.hero;
        match record {
            Record::Lemma(cell, pairs, replies) => {
                let cell = usize::from(*cell);
                let zone = self.lemma(cell, pairs, replies)?;
                self.lemmas.push(Lemma { board, pairs: pairs.clone(), cell, zone });
            }
            Record::Won(answer) => {
                self.answer(answer).map(|_| self.found.won.push((board, hero)))?
            }
            Record::Lost(replies) => {
                self.replies(replies).map(|_| self.found.won.push((board, hero.opponent())))?;
            }
        }
        Ok(())
    }

    fn lemma(&mut self, cell: usize, pairs: &[Pair], replies: &Replies<usize>) -> Checked {
        if !pairs.is_empty() && !self.takes_pairs {
            return Err("only version 4 has pairs".to_owned());
        }
        self.pairs
            .mark(pairs, &mut self.windows, self.hero.opponent())
            .map_err(|cell| format!("the cell {} of a pair is taken", self.windows.name(cell)))?;
        let mut zone = Zone::new(&self.windows);
        zone.fix(pairs::cells(pairs));
        self.play(cell, &mut zone)?;
        self.partners(&mut zone)?;
        zone.meet(&self.replies(replies)?);
        self.windows.set(cell, None);
        self.pairs.unmark(&mut self.windows);
        Ok(zone)
    }

    /// Puts the hero's stone on a cell, which the zone then keeps empty and allowed.
    fn play(&mut self, cell: usize, zone: &mut Zone) -> Checked<()> {
        if !self.windows.is_empty(cell) || !self.is_judged(self.hero, cell, ALLOWED, zone)? {
            return Err(format!("the move {} is not allowed", self.windows.name(cell)));
        }
        zone.fix([cell]);
        self.windows.set(cell, Some(self.hero));
        self.found.steps += 1;
        Ok(())
    }

    /// The hero may answer each cell of a pair with the other.
    fn partners(&self, zone: &mut Zone) -> Checked<()> {
        for cell in pairs::cells(&self.pairs.list) {
            if !self.is_judged(self.hero, cell, ALLOWED, zone)? {
                return Err(format!("the cell {} of a pair is a foul", self.windows.name(cell)));
            }
        }
        Ok(())
    }

    /// Whether the referee gives this verdict however the pairs have been played. The cells that it rests on are
    /// fixed. If the move is in a pair, the opponent has taken its partner.
    fn is_judged(
        &self,
        player: Player,
        cell: usize,
        is_foul: bool,
        zone: &mut Zone,
    ) -> Checked<bool> {
        let Checker { windows, pairs, .. } = self;
        if !windows.rules.rule().has_fouls(player) {
            return Ok(!is_foul);
        }
        let is_paired = pairs.has_any_of(&[cell]);
        let cell = windows.cell(cell);
        let mut board = windows.board.clone();
        for outcome in 0..pairs.outcomes() {
            pairs.play_out(outcome, windows, &mut board);
            if is_paired && board.get(cell) != Some(player) {
                continue;
            }
            board.set(cell, None);
            let (foul, grounds) =
                rules::foul_and_grounds(&board, cell).map_err(|error| error.to_string())?;
            if foul.is_some() != is_foul {
                return Ok(false);
            }
            zone.fix(grounds.into_iter().map(|cell| windows.number(cell)));
        }
        Ok(true)
    }

    fn bar_wins(&self, zone: &mut Zone) -> Checked<()> {
        let is_safe = zone.bar_wins(&self.windows, &self.pairs, self.hero);
        is_safe.then_some(()).ok_or_else(|| "the opponent wins at once".to_owned())
    }

    /// The hero is to move.
    fn answer(&mut self, answer: &Answer<usize>) -> Checked {
        match answer {
            Answer::Fours(line) => self.fours(line),
            Answer::Lemma(place) => {
                let zone = self.lemmas[*place].zone_in(&self.windows, &self.pairs.list, self.hero);
                zone.ok_or_else(|| "the lemma does not hold".to_owned())
            }
            _ => Err("only a listed reply can have this answer".to_owned()),
        }
    }

    /// The opponent is to move. Each reply is listed, or loses as a pass does.
    fn replies(&mut self, Replies { rest, listed }: &Replies<usize>) -> Checked {
        let area = self.windows.rules.area();
        let mut is_unlisted: Vec<_> = (0..area).map(|cell| self.windows.is_empty(cell)).collect();
        let mut is_mirrored = vec![false; area];
        for (cell, answer) in listed.iter().map(|(cell, answer)| (usize::from(*cell), answer)) {
            if !std::mem::take(&mut is_unlisted[cell]) {
                return Err(format!(
                    "the reply {} is taken or listed twice",
                    self.windows.name(cell)
                ));
            }
            is_mirrored[cell] = matches!(answer, Answer::Mirror);
        }
        let mut zone = self.answer(rest)?;
        zone.allow_any(&self.windows, &is_unlisted)
            .map_err(|cell| format!("the reply {} has no answer", self.windows.name(cell)))?;
        self.bar_wins(&mut zone)?;
        if is_mirrored.contains(&true) {
            self.mirrors(&is_mirrored)?;
            zone.fix(0..area);
        }
        listed
            .iter()
            .try_for_each(|(cell, answer)| self.reply((*cell).into(), answer, &mut zone))?;
        Ok(zone)
    }

    fn reply(&mut self, cell: usize, answer: &Answer<usize>, zone: &mut Zone) -> Checked<()> {
        let other = self.hero.opponent();
        self.found.steps += 1;
        match answer {
            Answer::Mirror | Answer::Cited if !self.pairs.list.is_empty() => {
                return Err("a lemma with pairs can neither mirror nor cite".to_owned());
            }
            Answer::Mirror => return Ok(()),
            Answer::Foul if self.is_judged(other, cell, FOUL, zone)? => return Ok(()),
            Answer::Foul => {
                return Err(format!("the reply {} is no foul", self.windows.name(cell)));
            }
            _ => self.windows.set(cell, Some(other)),
        }
        if let Answer::Cited = answer {
            self.found.cited.push(self.hold(self.board_bytes())?);
            zone.fix(0..self.windows.rules.area());
        } else {
            zone.meet(&self.answer(answer)?);
        }
        self.windows.set(cell, None);
        Ok(())
    }

    /// Each of these replies is the image of one that is not among them, under a symmetry of the position.
    fn mirrors(&self, is_mirrored: &[bool]) -> Checked<()> {
        let (windows, board) = (&self.windows, &self.windows.board);
        let keeps = |symmetry: &Symmetry| {
            board.iter().all(|(cell, stone)| board.get(symmetry.image(cell)) == stone)
        };
        let symmetries: Vec<_> = windows.rules.symmetries().filter(keeps).collect();
        let has_original = |cell: usize| {
            symmetries.iter().any(|it| !is_mirrored[windows.number(it.image(windows.cell(cell)))])
        };
        match (0..is_mirrored.len()).find(|&cell| is_mirrored[cell] && !has_original(cell)) {
            Some(cell) => Err(format!("the reply {} mirrors no other", windows.name(cell))),
            None => Ok(()),
        }
    }

    /// The hero is to move, and after the `line` of fours has a winning cell, or a four whose block is a foul.
    fn fours(&mut self, line: &[u16]) -> Checked {
        let (mut zone, mut played) = (Zone::new(&self.windows), Vec::new());
        let mut line = line.iter().copied().map(usize::from);
        let mut is_won = self.has_threat(&mut zone);
        while !is_won {
            let four = line.next().ok_or("the fours do not win")?;
            self.play(four, &mut zone)?;
            self.bar_wins(&mut zone)?;
            let block = self.only_block(&mut zone)?;
            block.inspect(|&block| self.windows.set(block, Some(self.hero.opponent())));
            played.extend([four].into_iter().chain(block));
            is_won = block.is_none();
        }
        if line.next().is_some() {
            return Err("the fours go on after they have won".to_owned());
        }
        played.into_iter().rev().for_each(|cell| self.windows.set(cell, None));
        Ok(zone)
    }

    /// Whether the hero has a threat, which the zone then keeps.
    fn has_threat(&self, zone: &mut Zone) -> bool {
        self.threat().map(|window| zone.fix(self.windows.blocks(window))).is_some()
    }

    /// The hero's first threat, unless a pair may come to close it.
    fn threat(&self) -> Option<&Window> {
        let rule = self.windows.rules.rule();
        let ends_matter = rule.ends_block() || !rule.overline_wins(self.hero);
        let threat = self.windows.threat(self.hero);
        threat.filter(|window| !ends_matter || !self.pairs.has_any_of(&window.ends))
    }

    /// The one reply that is allowed and leaves the hero no threat, if there is one.
    fn only_block(&mut self, zone: &mut Zone) -> Checked<Option<usize>> {
        let window = self.threat().ok_or("a move of the line is no four")?;
        let (blocks, other) =
            (self.windows.blocks(window).collect::<Vec<_>>(), self.hero.opponent());
        zone.fix(blocks.iter().copied());
        let mut only = None;
        for block in blocks {
            self.windows.set(block, Some(other));
            let loses = self.has_threat(zone);
            self.windows.set(block, None);
            // A block that is allowed here may be a foul elsewhere in the zone, which does no harm.
            let mut with_foul = zone.clone();
            if !loses && self.is_judged(other, block, FOUL, &mut with_foul)? {
                *zone = with_foul;
            } else if !loses && only.replace(block).is_some() {
                return Err("a four has two answers".to_owned());
            }
        }
        Ok(only)
    }
}
