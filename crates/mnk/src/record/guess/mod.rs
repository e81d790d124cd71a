//! Text as people type and print it. Each line is classified once, by `line`, and then read.
//!
//! A guess never gives a verdict to a piece of what was meant. Where two readings remain, the
//! result is an error that names the option which settles it.

pub(crate) mod arrays;
pub(crate) mod columns;
mod diagram;
pub(crate) mod drop_lines;
pub(crate) mod drops;
pub(crate) mod fields;
mod grid;
pub(crate) mod line;
pub(crate) mod marks;
mod move_rows;
pub(crate) mod moves;
mod names;
mod picture;
pub(crate) mod shown;
pub(crate) mod side;
mod spaced;
pub(crate) mod spare_json;
pub(crate) mod table;
pub(crate) mod tape;
