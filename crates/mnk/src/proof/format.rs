//! The bytes of a proof, as `docs/proofs.md` describes them. This is all that the solver and the
//! checker have in common, besides the referee.

use crate::{Board, Cell, Game, Player, Rules};

const MAGIC: &str = "mnk-proof";
const VERSION: &str = "1";

/// The longest side of a board that is solved or proved.
pub(crate) const LONGEST_SIDE: usize = 32;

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
}

/// Added to a step whose position a later [`Step::Again`] relies on.
const KEEP: u8 = 0x80;

/// FNV-1a. It finds damage that happens to leave a valid proof; truth never rests on it.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    bytes
        .iter()
        .fold(0x811c_9dc5_u32, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
        .to_le_bytes()
}

pub(crate) struct Writer {
    bytes: Vec<u8>,
    cols: usize,
}

impl Writer {
    pub(crate) fn new(game: &Game, winner: Option<Player>) -> Writer {
        // A board does not show a double three or four, so a game that one ended is told as a move.
        let (rules, mut start) = (game.rules(), game.clone());
        let last = game.status().is_over().then(|| start.undo()).flatten();
        let (rule, board, mover) = (rules.rule(), start.board().on_one_line(), start.to_move());
        let mut header = format!("{MAGIC} {VERSION}\n{rules} {rule} {board} {mover}");
        header.extend(last.map(|cell| format!(" {}", cell.name(rules.rows()))));
        header += &winner.map_or("\ndraw\n".to_owned(), |winner| format!("\n{winner} wins\n"));
        Writer { bytes: header.into(), cols: rules.cols() }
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

    /// One byte below 240, else two.
    pub(crate) fn number(&mut self, number: usize) {
        match number.checked_sub(240) {
            None => self.bytes.push(number as u8),
            Some(rest) => self.bytes.extend([240 + (rest / 256) as u8, rest as u8]),
        }
    }

    pub(crate) fn cell(&mut self, cell: Cell) {
        self.number(cell.row() * self.cols + cell.col());
    }

    pub(crate) fn cells(&mut self, cells: impl Iterator<Item = Cell> + Clone) {
        self.number(cells.clone().count());
        cells.for_each(|cell| self.cell(cell));
    }

    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(checksum(&self.bytes));
        self.bytes
    }
}

/// Its errors are the causes of a [`Flaw`](super::Flaw).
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
        let end = rest.iter().take(2000).position(|&byte| byte == b'\n')?;
        self.offset += end + 1;
        std::str::from_utf8(&rest[..end]).ok()
    }

    /// The position, and the winner that is claimed for it.
    pub(super) fn header(&mut self) -> Result<(Game, Option<Player>), String> {
        match self.text_line().and_then(|line| line.split_once(' ')) {
            Some((MAGIC, VERSION)) => {}
            Some((MAGIC, _)) => {
                return Err(format!("this mnk reads only version {VERSION} of the proof format"));
            }
            _ => return Err("this is not an mnk proof".to_owned()),
        }
        let game = self.text_line().and_then(position).ok_or("the header has no valid position")?;
        match self.text_line() {
            Some("X wins") => Ok((game, Some(Player::One))),
            Some("O wins") => Ok((game, Some(Player::Two))),
            Some("draw") => Ok((game, None)),
            _ => Err("the header has no claim".to_owned()),
        }
    }

    fn byte(&mut self) -> Result<u8, String> {
        let byte = *self.bytes.get(self.offset).ok_or("the proof is cut short")?;
        self.offset += 1;
        Ok(byte)
    }

    /// A step, and whether its position must be kept.
    pub(super) fn step(&mut self) -> Result<(Step, bool), String> {
        use Step::{Again, Fours, Move, Pairing, Potential, Replies, Steal};
        let byte = self.byte()?;
        let step = [Move, Replies, Fours, Potential, Pairing, Steal, Again]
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
        if rest == checksum(body) {
            Ok(())
        } else {
            Err("the checksum does not match, so the file was cut or altered".to_owned())
        }
    }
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
