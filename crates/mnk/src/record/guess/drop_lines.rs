//! Whether the lines of a file are games written as columns, and from which number those count.

use std::collections::HashSet;

use super::{
    drops::{self, USUAL_FIRST, words},
    line,
    marks::{MARKS, characters},
    moves,
};
use crate::{
    Move, Rules,
    record::{options::Options, text::is_separator},
};

/// How many lines have a say in what a file is.
pub(crate) const VOTERS: usize = 20;

/// As in `row, column, player`.
const PARTS_OF_A_MOVE: usize = 3;

/// Whether the first `lines` of an input are games, and not a board or the labels above one.
pub(crate) fn are_games(lines: &[&str], rules: Rules, options: &Options) -> bool {
    let sample: Vec<_> = lines.iter().take(VOTERS).map(|line| moves::bare(line)).collect();
    let Some(first) = sample.first() else { return false };
    let file = File { rules, options, height: lines.len() };
    sample.iter().take(2).all(|line| file.is_plain_game(line))
        || is_like_game(first) && file.is_mostly_games(&sample)
}

/// Whether a line begins as a game does, so that it is no title, even if it cannot be read.
pub(crate) fn is_like_game(line: &str) -> bool {
    let Some(word) = words(line).next() else { return false };
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let is_date = digits < word.len() && line::is_number(word);
    2 * digits >= word.chars().count() && !is_date
}

/// The number of the leftmost column. Columns from 1 have no 0, and columns from 0 never reach the
/// board's width. Where a file has both, the fewer lines are the damaged ones.
pub(crate) fn first_column<'a>(games: impl Iterator<Item = &'a str>, rules: Rules) -> u8 {
    let (mut from_zero, mut from_one) = (0, 0);
    for game in games.map(moves::bare).filter(|game| is_like_game(game)) {
        let columns = words(game).filter_map(|word| numbers(word, rules)).flatten();
        let used: HashSet<_> = columns.collect();
        from_zero += usize::from(used.contains(&0));
        from_one += usize::from(used.contains(&(rules.cols() as i64)));
    }
    if from_zero > from_one { 0 } else { USUAL_FIRST }
}

/// Whether a field of a table can be nothing but the numbers of columns.
pub(super) fn is_numbers(field: &str) -> bool {
    let is_long_list = drops::is_list(field) && words(field).count() > PARTS_OF_A_MOVE;
    is_long_list || field.bytes().all(|byte| byte.is_ascii_digit())
}

/// The numbers of a word's columns, as they are written.
fn numbers(word: &str, rules: Rules) -> Option<Vec<i64>> {
    let columns = drops::columns(word, rules, USUAL_FIRST)?;
    let numbers = columns.iter().map(|mv| mv.col() + i64::from(USUAL_FIRST));
    word.starts_with(|c: char| c.is_ascii_digit()).then(|| numbers.collect())
}

#[derive(PartialEq)]
enum Vote {
    Game,
    /// A damaged game, or a line that has another reading too.
    Unsure,
    Other,
}

struct File<'a> {
    rules: Rules,
    options: &'a Options,
    /// How many lines are known.
    height: usize,
}

impl File<'_> {
    /// Letters, or digits from 1 with no commas, which few other lines look like.
    fn is_plain_game(&self, line: &str) -> bool {
        let rules = self.rules;
        if words(line).next() == Some("1.") {
            return true;
        }
        let columns = words(line).take(40).map(|word| drops::columns(word, rules, USUAL_FIRST));
        let Some(moves) = columns.collect::<Option<Vec<_>>>() else { return false };
        let signs = || characters(line).filter(|sign| !sign.starts_with(is_separator));
        let is_row = signs().count() == rules.cols() && self.height >= rules.rows();
        let is_cells = (is_row || signs().count() == rules.area())
            && signs().all(|sign| self.options.mark(sign).is_some());
        // A stray column is a bad move, but a row of `x`, `o` or `0` is a board's.
        let is_mark = |mv: &Move| mv.col() < 0 || mv.col() >= rules.cols().max(14) as i64;
        !line.is_empty() && !is_cells && !moves.iter().flatten().any(is_mark) && !line.contains(',')
    }

    fn is_mostly_games(&self, sample: &[&str]) -> bool {
        let filled = sample.iter().filter(|line| !line.is_empty());
        let games = filled.filter(|line| !line::is_numbered_heading(line));
        let votes: Vec<_> = games.map(|line| self.vote(line)).collect();
        let count = |wanted| votes.iter().filter(|&vote| *vote == wanted).count();
        count(Vote::Game) > count(Vote::Other) && 3 * count(Vote::Game) >= votes.len()
    }

    fn vote(&self, line: &str) -> Vote {
        let Some(numbers) = self.listed(line) else {
            let is_damaged = is_like_game(line) && line.contains(|c| matches!(c, '3'..='9'));
            return if is_damaged { Vote::Unsure } else { Vote::Other };
        };
        let (length, rules) = (numbers.len(), self.rules);
        // A row may have a label at either end.
        let inner = if length > rules.cols().max(2) { &numbers[1..length - 1] } else { &numbers };
        let is_marks = inner.iter().collect::<HashSet<_>>().len() <= MARKS;
        let is_board = is_marks && length >= rules.area().min(MARKS * rules.rows() + 1);
        let is_row = is_marks && (rules.cols()..=rules.cols() + 2).contains(&length);
        let is_axis =
            length == rules.cols() && line::counts(words(line)) && words(line).count() > 1;
        let may_be_cell = (2..=PARTS_OF_A_MOVE).contains(&words(line).count())
            && self.options.first_column.is_none();
        if is_board || length > rules.area() + 1 || is_row && self.height >= rules.rows() {
            Vote::Other
        } else if may_be_cell || (is_row || is_axis) && self.height > 1 {
            Vote::Unsure
        } else {
            Vote::Game
        }
    }

    /// The numbers of a line that is one run of digits, or has a column in each word.
    fn listed(&self, line: &str) -> Option<Vec<i64>> {
        let each: Vec<_> = words(line).map(|it| numbers(it, self.rules)).collect::<Option<_>>()?;
        let is_list = drops::is_list(line) && each.iter().all(|word| word.len() == 1);
        (is_list || each.len() == 1).then(|| each.concat())
    }
}
