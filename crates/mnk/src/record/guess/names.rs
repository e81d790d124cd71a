//! What tables and objects call the parts of a move and of a record.

use crate::record::text::integer;

pub(super) const ROW: &[&str] = &["row", "r", "y", "i"];
pub(super) const COLUMN: &[&str] = &["col", "column", "c", "x", "j"];
pub(super) const CELL: &[&str] = &["cell", "square", "point", "move"];
pub(super) const PLAYER: &[&str] = &[
    "player", "p", "side", "mark", "color", "colour", "symbol", "stone", "piece", "who", "playerid",
];
pub(super) const PLY: &[&str] = &["ply", "movenumber", "moveno", "step"];
pub(super) const GAME_ID: &[&str] =
    &["gameid", "gameno", "gamenumber", "match", "matchid", "episode", "board", "id"];

/// The place of the first of `wanted` that is among `names`.
pub(super) fn find(names: &[String], wanted: &[&str]) -> Option<usize> {
    wanted.iter().find_map(|wanted| names.iter().position(|name| name == wanted))
}

/// The columns of a move's row and column. The letters above a picture also hold `c` and `i`.
pub(super) fn pair(names: &[String]) -> Option<(usize, usize)> {
    let is_alphabet = find(names, &["a"]).and(find(names, &["b"])).is_some();
    find(names, ROW).zip(find(names, COLUMN)).filter(|_| !is_alphabet)
}

/// Whether these head a table with a move in each row.
pub(super) fn are_of_moves(names: &[String]) -> bool {
    let has = |wanted| find(names, wanted).is_some();
    let has_company = [PLAYER, PLY, GAME_ID, &["game"]].into_iter().any(has);
    (pair(names).is_some() || has(CELL) && has_company)
        && names.iter().all(|name| integer(name).is_none())
}

/// Whether these head a table with a record in each row.
pub(super) fn are_of_records(names: &[String]) -> bool {
    names.iter().filter(|name| !name.is_empty()).count() > 1
        && find(names, &["moves", "board"]).is_some()
}

/// Whether these number a board's cells beside labels, as in `name,1,2,3,4,5,6,7,8,9`.
pub(super) fn are_of_cells(names: &[String], area: usize) -> bool {
    let counts_from =
        |first: i64| names.iter().filter_map(|name| integer(name)).eq((first..).take(area.max(9)));
    names.iter().any(|name| name.contains(char::is_alphabetic))
        && (counts_from(0) || counts_from(1))
}
