//! Moves under gravity that name only their columns: `4453`, `ddec`, or either with spaces.

use crate::{Move, Rules, record::text::is_separator};

/// The columns of a word. Each sign is one, unless the board has too many columns for that.
pub(super) fn columns(word: &str, rules: Rules) -> Option<Vec<Move>> {
    let is_digits = word.bytes().all(|byte| byte.is_ascii_digit());
    let is_letters = word.bytes().all(|byte| byte.is_ascii_alphabetic());
    if word.is_empty() || !is_digits && !is_letters {
        return None;
    }
    let is_one = rules.cols() > if is_digits { 9 } else { 26 }
        && word.len() <= if is_digits { 3 } else { 2 };
    let whole = rules.move_named(word).ok().filter(|mv| is_one && mv.col() < rules.cols() as i64);
    match whole {
        Some(mv) => Some(vec![mv]),
        None => (0..word.len()).map(|at| rules.move_named(&word[at..=at]).ok()).collect(),
    }
}

/// Whether the first `lines` of an input are games, and not a board or the labels above one.
pub(crate) fn are_games(lines: &[&str], rules: Rules) -> bool {
    let is_game = |line: &&str| {
        let mut words = line.split(is_separator).filter(|word| !word.is_empty()).peekable();
        let is_numbered = words.next_if_eq(&"1.").is_some();
        let Some(moves) =
            words.take(40).map(|word| columns(word, rules)).collect::<Option<Vec<_>>>()
        else {
            return is_numbered;
        };
        let (signs, moves) = (line.chars().filter(|&c| !is_separator(c)), moves.concat());
        let is_cells = [rules.cols(), rules.area()].contains(&signs.clone().count())
            && signs.clone().all(|c| c == '1' || c == '2')
            && (lines.len() >= rules.rows() || signs.count() == rules.area());
        // A stray column is a bad move, but a row of `x`, `o` or `0` is a board's.
        let is_mark = |mv: &Move| mv.col() < 0 || mv.col() >= rules.cols().max(14) as i64;
        is_numbered || !is_cells && !moves.iter().any(is_mark) && !line.contains(',')
    };
    !lines.is_empty() && lines.iter().take(2).all(is_game)
}
