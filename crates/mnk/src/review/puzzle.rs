//! The wins that were missed in a game, as puzzles.

use std::{collections::BTreeSet, time::Duration};

use super::{
    report::{Review, ReviewedMove},
    shortest::{self, WinKind, is_whole_win, solve_in_share},
};
use crate::{
    Cell, Game, Limits, Turn,
    record::{Node, Record},
    search::Clock,
    solve::{By, Options, Value},
};

/// The work on each puzzle, unless the caller says otherwise.
const USUAL_NODES: u64 = 400_000;

/// The tags that a puzzle takes from its game.
const GAME_TAGS: [&str; 4] = ["black", "white", "event", "date"];

/// How far a solver must read: the winner's moves, and 2 more if some are threes or 4 more if one is quiet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Up to 4.
    Easy,
    /// Up to 8.
    Medium,
    /// More.
    Hard,
}

impl Difficulty {
    /// `easy`, `medium` or `hard`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Difficulty::Easy => "easy",
            Difficulty::Medium => "medium",
            Difficulty::Hard => "hard",
        }
    }

    fn of(kind: WinKind, line: &[Cell]) -> Difficulty {
        let for_kind = match kind {
            WinKind::Fours => 0,
            WinKind::Threats => 2,
            WinKind::Quiet => 4,
        };
        match line.len().div_ceil(2) + for_kind {
            ..=4 => Difficulty::Easy,
            5..=8 => Difficulty::Medium,
            _ => Difficulty::Hard,
        }
    }
}

/// A position in which the player to move has a forced win.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position.
    pub game: Game,
    /// The shortest win that was found, against the longest defence.
    pub line: Vec<Cell>,
    /// Each first move that is proved to win, in row-major order.
    pub first_moves: Vec<Cell>,
    /// The kind of that line.
    pub kind: WinKind,
    /// How hard it is.
    pub difficulty: Difficulty,
    /// All this as a record: the solution and the other first moves are its variations, and the kind and the
    /// difficulty are its tags `MNKK` and `MNKG`.
    pub record: Record,
}

impl Review {
    /// The [record](Puzzle::record) of each of the [puzzles](Review::puzzles_with_limits), at the usual limits.
    pub fn puzzles(&self) -> Vec<Record> {
        self.puzzles_with_limits(&Limits::new()).into_iter().map(|puzzle| puzzle.record).collect()
    }

    /// Each position in which a forced win was missed. A win that stayed open for several moves comes once.
    /// The limits are for each puzzle; with neither time nor nodes, it gets 400,000 nodes.
    pub fn puzzles_with_limits(&self, limits: &Limits) -> Vec<Puzzle> {
        Puzzle::all(&self.missed_wins(), limits)
    }

    /// Those positions before any work on them, each with the win that the review knows as its variation.
    #[doc(hidden)]
    pub fn missed_wins(&self) -> Vec<Record> {
        let missed = self.turns.iter().filter(|it| it.misses_win() && it.better.is_some());
        missed.filter_map(|entry| self.missed_win(entry)).collect()
    }

    fn missed_win(&self, entry: &ReviewedMove<Turn>) -> Option<Record> {
        let (rules, player) = (self.game.rules(), entry.player);
        let position = Game::from_board(rules, self.game.at(entry.ply - 1).board(), Some(player));
        let mut record = Record::from(&position.ok()?);
        let tree = record.tree_mut();
        for tag in GAME_TAGS {
            tree.set_tag(tag, self.record.tag(tag).unwrap_or(""));
        }
        let played = entry.cell.name(rules.rows());
        let task =
            format!("{player} to move and win. In the game, move {} was {played}.", entry.ply);
        tree.set_comment(Node::ROOT, &task);
        entry.line.iter().fold(Node::ROOT, |node, &cell| tree.add(node, cell));
        tree.end_at(Node::ROOT);
        Some(record)
    }
}

impl Puzzle {
    /// Works out the [missed wins](Review::missed_wins) of one game.
    #[doc(hidden)]
    pub fn all(missed_wins: &[Record], limits: &Limits) -> Vec<Puzzle> {
        // Neither time nor nodes are given.
        let is_unlimited = limits.time_or(Duration::MAX) == Some(Duration::MAX);
        let limits = if is_unlimited { limits.clone().nodes(USUAL_NODES) } else { limits.clone() };
        let mut puzzles: Vec<_> =
            missed_wins.iter().filter_map(|it| Puzzle::of(it, &limits)).collect();
        let mut seen = BTreeSet::new();
        puzzles.retain(|puzzle| seen.insert((puzzle.game.to_move().number(), puzzle.line[0])));
        puzzles
    }

    fn of(missed_win: &Record, limits: &Limits) -> Option<Puzzle> {
        let (game, clock) = (missed_win.replay().ok()?, Clock::new(limits));
        let half = clock.share(0.5);
        let shortening = Clock::new(&half);
        let line = shortest::win(&game, &shortening).or_else(|| known_line(missed_win, &game))?;
        clock.absorb(&shortening);
        let first_moves = winning_moves(&game, line[0], &clock);
        let kind = WinKind::of(&game, &line);
        let difficulty = Difficulty::of(kind, &line);
        let record = Record::from(&game);
        let mut puzzle = Puzzle { game, line, first_moves, kind, difficulty, record };
        puzzle.write_record(missed_win);
        Some(puzzle)
    }

    fn write_record(&mut self, missed_win: &Record) {
        let tree = self.record.tree_mut();
        for tag in GAME_TAGS {
            tree.set_tag(tag, missed_win.tag(tag).unwrap_or(""));
        }
        tree.set_tag("MNKK", self.kind.as_str());
        tree.set_tag("MNKG", self.difficulty.as_str());
        tree.set_comment(Node::ROOT, &missed_win.tree().comment(Node::ROOT).unwrap_or_default());
        self.line.iter().fold(Node::ROOT, |node, &cell| tree.add(node, cell));
        for &cell in self.first_moves.iter().filter(|&&cell| cell != self.line[0]) {
            let node = tree.add(Node::ROOT, cell);
            tree.set_comment(node, "This wins too.");
        }
        tree.end_at(Node::ROOT);
    }
}

/// The variation of a missed win, if it reaches the end of the game.
fn known_line(missed_win: &Record, game: &Game) -> Option<Vec<Cell>> {
    let tree = missed_win.tree();
    let first = tree.children(Node::ROOT).find(|&node| tree.move_at(node).is_some());
    let end = std::iter::successors(first, |&node| tree.children(node).next()).last()?;
    let line = missed_win.replay_at(end).ok()?.history().to_vec();
    is_whole_win(game, &line).then_some(line)
}

/// The search by threats goes first, since it drops most moves at once and so gets further with the rest.
fn winning_moves(game: &Game, known: Cell, clock: &Clock<'_>) -> Vec<Cell> {
    let mut wins = BTreeSet::from([known]);
    for (by, share) in [(Some(By::Threats), 0.4), (None, 1.0)] {
        let solution = solve_in_share(game, Options::new().by(by).all(true), share, clock);
        let moves = solution.and_then(|solution| solution.moves).unwrap_or_default();
        wins.extend(
            moves.iter().filter(|it| it.value == Value::Win(game.to_move())).map(|it| it.cell),
        );
    }
    wins.into_iter().collect()
}
