//! Boards as sets of bits, for the searches without gravity: windows, wins by fours, and fouls.
//!
//! Hot loops are generic over `W`, the number of words in a set, and use a [`Grid`]. Code above them is
//! compiled once: it holds a [`Position`], which has room for any board, and asks an [`AnyGrid`].

mod any_grid;
mod bits;
mod fouls;
mod fours;
mod fours_on_field;
mod grid;
mod layout;
mod position;
mod windows;

pub(crate) use any_grid::AnyGrid;
pub(crate) use bits::{Bit, Bits};
pub(crate) use fours::Fours;
pub(crate) use grid::{Grid, Scan};
pub(crate) use layout::Layout;
pub(crate) use position::{AnyBits, AnyStones, MOST_WORDS, Position, Stones, resized, with};
pub(crate) use windows::Windows;
