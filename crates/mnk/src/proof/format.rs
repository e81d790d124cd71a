//! The bytes of a proof, as `docs/dev/proofs.md` describes them. With `parts` and the most pairs in a lemma,
//! this is all that the solver and the checker have in common, besides the referee.

use crate::{Board, Cell, Game, Player, Rules};

const MAGIC: &str = "mnk-proof";

/// The longest side of a board that is solved or proved.
pub(crate) const LONGEST_SIDE: usize = 32;

/// The most memory for the positions that the checker holds at one time, over all its threads.
const MOST_BYTES: u64 = 3 << 30;

pub(super) fn may_hold(bytes: u64) -> Result<(), String> {
    let excess = || format!("checking would take more than {} GiB", MOST_BYTES >> 30);
    if bytes > MOST_BYTES { Err(excess()) } else { Ok(()) }
}

/// Of the header, with its line end.
pub(super) const LONGEST_LINE: usize = 2000;

/// The first byte of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    Move = 1,
    Replies,
    Fours,
    Potential,
    Pairing,
    Steal,
    Again,
    FollowUp,
}

/// Added to a step whose position a later [`Step::Again`] relies on.
const KEEP: u8 = 0x80;

/// What follows the header. A proof is written in the lowest version that can hold it.
#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    Steps = 1,
    Parts,
    /// The only one for gravity.
    Columns,
    /// Parts whose lemmas may have pairs.
    Pairs,
}

impl Version {
    pub(super) fn has_parts(self) -> bool {
        matches!(self, Version::Parts | Version::Pairs)
    }
}

/// FNV-1a. It finds damage that happens to leave a valid proof; truth never rests on it.
#[derive(Clone, Copy)]
pub(crate) struct Checksum(u32);

impl Checksum {
    pub(crate) const START: Checksum = Checksum(0x811c_9dc5);

    pub(crate) fn with(self, bytes: &[u8]) -> Checksum {
        let add = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        Checksum(bytes.iter().fold(self.0, add))
    }

    pub(crate) fn bytes(self) -> [u8; 4] {
        self.0.to_le_bytes()
    }

    /// Whether `rest` is this checksum and no more.
    pub(crate) fn ends(self, rest: &[u8]) -> Result<(), String> {
        if rest == self.bytes() {
            Ok(())
        } else {
            Err("the checksum does not match, so the file was cut or altered".to_owned())
        }
    }
}

/// One byte below 240, else two.
pub(super) fn put_number(bytes: &mut Vec<u8>, number: usize) {
    match number.checked_sub(240) {
        None => bytes.push(number as u8),
        Some(rest) => bytes.extend([240 + (rest / 256) as u8, rest as u8]),
    }
}

pub struct Writer {
    bytes: Vec<u8>,
    cols: usize,
}

impl Writer {
    pub fn new(version: Version, game: &Game, winner: Option<Player>) -> Writer {
        let mut header = format!("{MAGIC} {}\n{}", version as u8, position_line(game));
        header += &winner.map_or("\ndraw\n".to_owned(), |winner| format!("\n{winner} wins\n"));
        Writer { bytes: header.into(), cols: game.rules().cols() }
    }

    /// An empty part is the last.
    pub fn part(&mut self, bytes: &[u8]) {
        self.bytes.extend((bytes.len() as u32).to_le_bytes());
        self.bytes.extend(bytes);
    }

    pub(crate) fn len(&self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn step(&mut self, step: Step) {
        self.bytes.push(step as u8);
    }

    /// Says that the position is the one whose step begins at `offset`, or an image of it.
    pub(crate) fn refer_to(&mut self, offset: usize) {
        self.bytes[offset] |= KEEP;
        self.step(Step::Again);
    }

    pub(crate) fn number(&mut self, number: usize) {
        put_number(&mut self.bytes, number);
    }

    pub(crate) fn cell(&mut self, cell: Cell) {
        self.number(cell.row() * self.cols + cell.col());
    }

    pub(crate) fn cells(&mut self, cells: impl Iterator<Item = Cell> + Clone) {
        self.number(cells.clone().count());
        cells.for_each(|cell| self.cell(cell));
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(Checksum::START.with(&self.bytes).bytes());
        self.bytes
    }
}

/// Its errors are the causes of a [`Flaw`](super::Flaw).
#[derive(Clone)]
pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    pub(super) offset: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Reader<'a> {
        Reader { bytes, offset: 0 }
    }

    fn text_line(&mut self) -> Option<&'a str> {
        let rest = &self.bytes[self.offset..];
        let end = rest.iter().take(LONGEST_LINE).position(|&byte| byte == b'\n')?;
        self.offset += end + 1;
        std::str::from_utf8(&rest[..end]).ok()
    }

    /// The version, the position, and the winner that is claimed for it.
    pub(super) fn header(&mut self) -> Result<(Version, Game, Option<Player>), String> {
        let version = match self.text_line().and_then(|line| line.split_once(' ')) {
            Some((MAGIC, "1")) => Version::Steps,
            Some((MAGIC, "2")) => Version::Parts,
            Some((MAGIC, "3")) => Version::Columns,
            Some((MAGIC, "4")) => Version::Pairs,
            Some((MAGIC, _)) => {
                return Err("this mnk reads only versions 1 to 4 of the proof format".to_owned());
            }
            _ => return Err("this is not an mnk proof".to_owned()),
        };
        let game = self
            .text_line()
            .and_then(position)
            .ok_or("the header has no valid position with sides up to 32")?;
        if game.rules().has_gravity() != (version == Version::Columns) {
            return Err(
                "version 3 is for gravity, under which the other versions' lemmas are false"
                    .to_owned(),
            );
        }
        match self.text_line() {
            Some("X wins") => Ok((version, game, Some(Player::One))),
            Some("O wins") => Ok((version, game, Some(Player::Two))),
            Some("draw") => Ok((version, game, None)),
            _ => Err("the header has no claim".to_owned()),
        }
    }

    /// For a checker that holds so many positions. A proof that is large itself has room for more.
    pub(super) fn may_keep(&self, positions: usize, bytes_each: usize) -> Result<(), String> {
        let bytes = positions as u64 * (bytes_each as u64 + 64);
        may_hold(bytes.saturating_sub(32 * self.offset as u64))
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.offset == self.bytes.len()
    }

    pub(super) fn byte(&mut self) -> Result<u8, String> {
        let byte = *self.bytes.get(self.offset).ok_or("the proof is cut short")?;
        self.offset += 1;
        Ok(byte)
    }

    /// A step, and whether its position must be kept.
    pub(super) fn step(&mut self) -> Result<(Step, bool), String> {
        use Step::{Again, FollowUp, Fours, Move, Pairing, Potential, Replies, Steal};
        let byte = self.byte()?;
        let step = [Move, Replies, Fours, Potential, Pairing, Steal, Again, FollowUp]
            .into_iter()
            .find(|&step| step as u8 == byte & !KEEP);
        Ok((step.ok_or_else(|| format!("{byte} is not a step"))?, byte & KEEP != 0))
    }

    pub(super) fn number(&mut self) -> Result<usize, String> {
        match usize::from(self.byte()?) {
            small @ ..240 => Ok(small),
            high => Ok(240 + (high - 240) * 256 + usize::from(self.byte()?)),
        }
    }

    pub(super) fn numbers(&mut self) -> Result<Vec<usize>, String> {
        (0..self.number()?).map(|_| self.number()).collect()
    }

    pub(super) fn finish(&self) -> Result<(), String> {
        let (body, rest) = self.bytes.split_at(self.offset);
        Checksum::START.with(body).ends(rest)
    }
}

/// A board does not show a double three or four, so a game that one ended is told as a move.
pub(crate) fn position_line(game: &Game) -> String {
    let (rules, mut start) = (game.rules(), game.clone());
    let last = game.status().is_over().then(|| start.undo()).flatten();
    let (rule, board, mover) = (rules.rule(), start.board().on_one_line(), start.to_move());
    let last = last.map(|cell| format!(" {}", cell.name(rules.rows()))).unwrap_or_default();
    format!("{rules} {rule} {board} {mover}{last}")
}

/// Reads `M,N,K rule board mover`, and perhaps the move that ended the game.
fn position(line: &str) -> Option<Game> {
    let words: Vec<_> = line.split(' ').collect();
    let ([rules, rule, board, mover], last) =
        words.split_first_chunk().filter(|(_, last)| last.len() < 2)?;
    let rules = rules.parse::<Rules>().ok()?.with_rule(rule.parse().ok()?).ok()?;
    let board = Board::from_marks(&board.split('/').collect::<Vec<_>>()).ok()?;
    let mover =
        [Player::One, Player::Two].into_iter().find(|player| player.to_string() == *mover)?;
    let mut game = Game::from_board(rules, &board, Some(mover)).ok()?;
    for name in last {
        game.play(crate::Move::from_name(name, rules.rows()).ok()?).ok()?;
    }
    (rules.rows().max(rules.cols()) <= LONGEST_SIDE).then_some(game)
}
