//! Renju's forbidden moves. The rest of the crate asks one question: is this cell a foul?

use std::fmt;

use super::{Board, Cell, DIRECTIONS, MoveError};

/// A move that loses for player 1 under renju, unless it also makes exactly five. A move that is
/// several fouls at once gets the first one listed here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Foul {
    /// A run of six or more.
    Overline,
    /// Two fours, which may share a line. A four is one stone short of exactly five.
    DoubleFour,
    /// Two threes, each of which an allowed move can turn into a four that is open at both ends.
    DoubleThree,
}

impl Foul {
    /// `overline`, `double-four` or `double-three`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Foul::Overline => "overline",
            Foul::DoubleFour => "double-four",
            Foul::DoubleThree => "double-three",
        }
    }
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The foul that a black stone on the empty `cell` would be.
pub(crate) fn foul(board: &Board, cell: Cell) -> Result<Option<Foul>, MoveError> {
    Trial::new(board).verdict(cell)
}

/// The same, with the cells that the verdict rests on. A foul stays one, whatever changes on the other
/// cells. An allowed move stays allowed, whatever white stones come and go on them.
pub(crate) fn foul_and_grounds(
    board: &Board,
    cell: Cell,
) -> Result<(Option<Foul>, Vec<Cell>), MoveError> {
    let mut trial = Trial::new(board);
    let lines = DIRECTIONS.map(|step| trial.line(cell.signed(), step));
    if Effect::is_plainly_allowed(lines.map(|line| line.without_white().effect())) {
        return Ok((None, Vec::new()));
    }
    let foul = trial.verdict(cell)?;
    // A new white stone can only take fours and threes away. That allows more, unless the threes
    // had to be tested in their turn.
    let is_plain = foul.is_none() && trial.tested.is_empty();
    let lines = trial.tested.into_iter().chain([cell.signed()]).flat_map(|point| {
        DIRECTIONS.into_iter().flat_map(move |step| (0..11).map(move |at| along(point, step, at)))
    });
    let grounds = lines.filter(|&(row, col)| match board.at(row, col) {
        WHITE => true,
        EMPTY | BLACK => !is_plain,
        _ => false,
    });
    Ok((foul, grounds.map(|(row, col)| Cell::new(row as u8, col as u8)).collect()))
}

/// What a black stone makes along one line.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effect {
    length: u8,
    fours: u8,
    /// Whether it looks like a three. Only a further test tells whether it is one.
    has_three: bool,
}

impl Effect {
    /// With black stones on those of the five cells each way that are in the pattern, and nothing else near.
    pub(crate) fn among(is_black: [bool; 10]) -> Effect {
        let stone = |index: usize| index == CENTRE || is_black[index - usize::from(index > CENTRE)];
        Line(std::array::from_fn(|index| if stone(index) { BLACK } else { EMPTY })).effect()
    }

    /// Whether a move is allowed with no need to test a three. White stones and edges cannot change that,
    /// since they only take fours and threes away.
    #[inline]
    pub(crate) fn is_plainly_allowed(lines: [Effect; 4]) -> bool {
        let makes_five = lines.iter().any(|line| line.length == 5);
        let is_short = lines.iter().all(|line| line.length < 5);
        let fours: u8 = lines.iter().map(|line| line.fours).sum();
        let threes = lines.iter().filter(|line| line.has_three).count();
        makes_five || (is_short && fours < 2 && threes < 2)
    }
}

pub(super) fn forbidden(board: &Board) -> Vec<(Cell, Foul)> {
    let empty = board.iter().filter(|(_, stone)| stone.is_none());
    empty.filter_map(|(cell, _)| Some((cell, foul(board, cell).ok()??))).collect()
}

/// How many stones one test may suppose in all. Whether a three is real depends on a further test,
/// so a contrived board could take exponential time and any depth of stack.
const MAX_STONES: usize = 500;

const EMPTY: u8 = 0;
const BLACK: u8 = 1;
const WHITE: u8 = 2;

type Point = (i32, i32);

#[derive(PartialEq)]
enum Outcome {
    Five,
    Foul(Foul),
    Allowed,
}

/// A board with some black stones supposed on it.
struct Trial<'a> {
    board: &'a Board,
    supposed: Vec<Point>,
    stones_left: usize,
    /// Each cell that was tried as the next stone of a three.
    tested: Vec<Point>,
}

impl<'a> Trial<'a> {
    fn new(board: &'a Board) -> Trial<'a> {
        Trial { board, supposed: Vec::new(), stones_left: MAX_STONES, tested: Vec::new() }
    }

    fn verdict(&mut self, cell: Cell) -> Result<Option<Foul>, MoveError> {
        match self.outcome(cell.signed()) {
            Some(Outcome::Foul(foul)) => Ok(Some(foul)),
            Some(Outcome::Five | Outcome::Allowed) => Ok(None),
            None => Err(MoveError::TooTangled { cell }),
        }
    }

    /// What a black stone on `point` would be; `None` past [`MAX_STONES`].
    fn outcome(&mut self, point: Point) -> Option<Outcome> {
        self.stones_left = self.stones_left.checked_sub(1)?;
        let lines = DIRECTIONS.map(|step| self.line(point, step));
        let lengths = lines.map(Line::length);
        if lengths.contains(&5) {
            return Some(Outcome::Five);
        }
        if lengths.iter().any(|&length| length > 5) {
            return Some(Outcome::Foul(Foul::Overline));
        }
        if lines.iter().map(|line| line.fours()).sum::<usize>() >= 2 {
            return Some(Outcome::Foul(Foul::DoubleFour));
        }

        let extensions = lines.map(Line::straight_four_points);
        let mut unsettled = extensions.iter().filter(|ends| **ends != [None, None]).count();
        let mut threes = 0;
        for (step, ends) in DIRECTIONS.into_iter().zip(extensions) {
            if threes < 2 && threes + unsettled >= 2 && ends != [None, None] {
                unsettled -= 1;
                threes += usize::from(self.is_real_three(point, step, ends)?);
            }
        }
        Some(if threes >= 2 { Outcome::Foul(Foul::DoubleThree) } else { Outcome::Allowed })
    }

    /// Whether, with a stone on `point`, one of the given cells is neither a five nor a foul.
    fn is_real_three(
        &mut self,
        point: Point,
        step: Point,
        ends: [Option<usize>; 2],
    ) -> Option<bool> {
        self.supposed.push(point);
        let mut real = false;
        for index in ends.into_iter().flatten() {
            self.tested.push(along(point, step, index));
            real = real || self.outcome(along(point, step, index))? == Outcome::Allowed;
        }
        self.supposed.pop();
        Some(real)
    }

    fn line(&self, point: Point, step: Point) -> Line {
        Line(std::array::from_fn(|index| {
            let other = along(point, step, index);
            let black = index == CENTRE || self.supposed.contains(&other);
            if black { BLACK } else { self.board.at(other.0, other.1) }
        }))
    }
}

/// The new stone, with five cells to either side.
#[derive(Clone, Copy)]
struct Line([u8; 11]);

const CENTRE: usize = 5;

fn along(point: Point, step: Point, index: usize) -> Point {
    let offset = index as i32 - CENTRE as i32;
    (point.0 + offset * step.0, point.1 + offset * step.1)
}

impl Line {
    fn without_white(self) -> Line {
        Line(self.0.map(|value| if value == WHITE { EMPTY } else { value }))
    }

    fn effect(self) -> Effect {
        let has_three = self.straight_four_points() != [None, None];
        Effect { length: self.length() as u8, fours: self.fours() as u8, has_three }
    }

    /// The black stones that touch the centre on either side.
    fn arms(self) -> (usize, usize) {
        let before = self.0[..CENTRE].iter().rev().take_while(|&&value| value == BLACK).count();
        let after = self.0[CENTRE + 1..].iter().take_while(|&&value| value == BLACK).count();
        (before, after)
    }

    fn length(self) -> usize {
        let (before, after) = self.arms();
        before + after + 1
    }

    /// The line after one more stone at either end of the centre's run, where that cell is empty.
    fn grown(self) -> [Option<(usize, Line)>; 2] {
        let (before, after) = self.arms();
        [(CENTRE - before).checked_sub(1), Some(CENTRE + after + 1)].map(|index| {
            let index = index.filter(|&index| self.0.get(index) == Some(&EMPTY))?;
            let mut line = self;
            line.0[index] = BLACK;
            Some((index, line))
        })
    }

    /// How many cells make exactly five.
    fn five_points(self) -> usize {
        self.grown().into_iter().flatten().filter(|(_, line)| line.length() == 5).count()
    }

    fn is_straight_four(self) -> bool {
        self.length() == 4 && self.five_points() == 2
    }

    fn fours(self) -> usize {
        if self.is_straight_four() { 1 } else { self.five_points() }
    }

    fn straight_four_points(self) -> [Option<usize>; 2] {
        self.grown()
            .map(|grown| grown.filter(|(_, line)| line.is_straight_four()).map(|(index, _)| index))
    }
}
