//! Python's values as the library's.

use mnk::{Cell, Move, Player, Rule, Rules};
use pyo3::{
    exceptions::PyOverflowError,
    prelude::*,
    types::{PyString, PyTuple},
};

use crate::errors::{Raised, Result};

fn not_a(what: &str, value: &Bound<'_, PyAny>) -> Raised {
    let text = value.repr().map(|text| text.to_string()).unwrap_or_default();
    Raised::new("syntax", format!("{} is not {what}", text.chars().take(60).collect::<String>()))
}

/// A whole number, also as a float. One that is too large saturates.
#[inline(always)]
pub(crate) fn integer(value: &Bound<'_, PyAny>) -> Result<i64> {
    value.extract::<i64>().or_else(|error| unusual_integer(value, error))
}

#[cold]
fn unusual_integer(value: &Bound<'_, PyAny>, error: PyErr) -> Result<i64> {
    match value.extract::<f64>() {
        _ if error.is_instance_of::<PyOverflowError>(value.py()) => {
            Ok(if value.lt(0)? { i64::MIN } else { i64::MAX })
        }
        Ok(real) if real.fract() == 0.0 => Ok(real as i64),
        _ => Err(not_a("a whole number", value)),
    }
}

pub(crate) fn player(value: &Bound<'_, PyAny>) -> Result<Player> {
    u8::try_from(integer(value)?)
        .ok()
        .and_then(Player::from_number)
        .ok_or_else(|| not_a("player 1 or 2", value))
}

/// At most `most` items, so that an endless iterator is no trap.
pub(crate) fn items<'py>(
    value: &Bound<'py, PyAny>,
    most: usize,
    what: &str,
) -> Result<Vec<Bound<'py, PyAny>>> {
    Ok(value.try_iter().map_err(|_| not_a(what, value))?.take(most).collect::<PyResult<_>>()?)
}

pub(crate) fn size(value: &Bound<'_, PyAny>) -> Result<usize> {
    usize::try_from(integer(value)?)
        .map_err(|_| Raised::new("bad-game", format!("{value} is not a size")))
}

/// A name such as `"3,3,3"`, or `(m, n, k)`.
pub(crate) fn game(value: &Bound<'_, PyAny>) -> Result<Rules> {
    if let Ok(name) = value.cast::<PyString>() {
        return Ok(name.to_cow()?.parse()?);
    }
    match &items(value, 4, "a game such as (3, 3, 3)")?[..] {
        [rows, cols, k] => Ok(Rules::new(size(rows)?, size(cols)?, size(k)?)?),
        _ => Err(not_a("a game such as (3, 3, 3)", value)),
    }
}

pub(crate) fn rule(name: Option<&str>) -> Result<Option<Rule>> {
    Ok(name.map(str::parse).transpose()?)
}

pub(crate) fn rules(value: Option<&Bound<'_, PyAny>>, name: Option<&str>) -> Result<Rules> {
    let rules = value.map_or(Ok(Rules::TICTACTOE), game)?;
    Ok(rules.with_rule(rule(name)?.unwrap_or(rules.rule()))?)
}

/// `(row, col)`, `(row, col, player)` or a name such as `"h8"`.
#[inline]
pub(crate) fn one_move(value: &Bound<'_, PyAny>, rows: usize) -> Result<Move> {
    if let Some(pair) = value.cast_exact::<PyTuple>().ok().filter(|pair| pair.len() == 2) {
        return Ok(Move::new(
            integer(&*pair.get_borrowed_item(0)?)?,
            integer(&*pair.get_borrowed_item(1)?)?,
        ));
    }
    if let Ok(name) = value.cast::<PyString>() {
        return Ok(Move::from_name(&name.to_cow()?, rows)?);
    }
    const MOVE: &str = "a move such as (0, 2) or 'c3'";
    match &items(value, 4, MOVE)?[..] {
        [row, col] => Ok(Move::new(integer(row)?, integer(col)?)),
        [row, col, who] => Ok(Move::new(integer(row)?, integer(col)?).by(player(who)?)),
        _ => Err(not_a(MOVE, value)),
    }
}

/// Moves, up to one more than any game can have.
pub(crate) fn moves(value: &Bound<'_, PyAny>, rules: Rules) -> Result<Vec<Move>> {
    items(value, rules.area() + 1, "a list of moves")?
        .iter()
        .map(|item| one_move(item, rules.rows()))
        .collect()
}

pub(crate) fn pair(cell: Cell) -> (usize, usize) {
    (cell.row(), cell.col())
}

/// A list, tuple or array as the text that the record reader takes.
pub(crate) fn text(value: &Bound<'_, PyAny>) -> Result<String> {
    Ok(value.py().import("mnk._text")?.call_method1("as_text", (value,))?.extract()?)
}
