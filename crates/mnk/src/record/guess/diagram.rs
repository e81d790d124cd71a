//! Rows of marks that are not known. They are told from words by repeating a few signs, so that
//! such a board gets an error and is not passed over as a title.

use std::collections::HashSet;

use super::{
    fields::{self, BARS},
    marks::{MARKS, characters},
};
use crate::record::text::integer;

/// The narrowest board that is looked for.
const LEAST_CELLS: usize = 3;

/// Whether two neighbouring lines are rows of one board, whatever its marks.
pub(super) fn are_rows(line: &str, neighbour: &str) -> bool {
    let (own, other) = (cells(line), cells(neighbour));
    if own.len() < LEAST_CELLS || own.len() != other.len() {
        return false;
    }
    let has_words = |cells: &[&str]| cells.iter().any(|cell| characters(cell).count() > 1);
    let has_numbers = own.iter().any(|cell| integer(cell).is_some());
    // As with `X to move` above `X X X`, or two lines of scores.
    if has_words(&own) && (!has_words(&other) || has_numbers) {
        return false;
    }
    let width = own.len();
    let (own, other): (HashSet<_>, HashSet<_>) =
        (own.into_iter().collect(), other.into_iter().collect());
    let signs = own.union(&other).count();
    let is_banner = signs == 1 && line.chars().all(|c| c.is_ascii() && !c.is_alphanumeric());
    // A wide board may also have corners, star points and numbered stones.
    !own.is_disjoint(&other) && !is_banner && signs <= MARKS.max(2 * width / 3)
}

/// What would be the cells of a line, without a row's number at either end.
fn cells(line: &str) -> Vec<&str> {
    let inner = line.trim().trim_matches(|c: char| c.is_ascii_digit());
    if inner.matches(BARS).count() >= LEAST_CELLS - 1 && inner.trim_matches(BARS).contains(BARS) {
        return line.split(BARS).map(str::trim).filter(|it| integer(it).is_none()).collect();
    }
    match fields::tokens(inner).collect::<Vec<_>>()[..] {
        // Corners and edges are all empty cells.
        [compact] => characters(compact).map(|it| if is_drawn(it) { "┼" } else { it }).collect(),
        ref tokens => tokens.iter().map(|&it| if is_drawn(it) { "┼" } else { it }).collect(),
    }
}

fn is_drawn(cell: &str) -> bool {
    cell.chars().all(is_box_drawing)
}

pub(super) fn is_box_drawing(sign: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&sign)
}
