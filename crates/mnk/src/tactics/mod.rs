//! What a strong player sees without searching: the pattern of each line, kept up move by move on
//! a [`Field`] of any size, K and rule; who threatens what; and wins by fours.
//!
//! All that this room claims is exact. Where it cannot be sure, it claims nothing.

mod centre;
mod field;
mod fours;
mod memo;
mod patterns;
mod point;
mod shapes;
mod spots;
mod stones;
#[cfg(test)]
mod tests;
mod threat_map;
mod threats;

pub(crate) use centre::remoteness;
pub(crate) use field::Field;
pub(crate) use fours::Fours;
pub(crate) use patterns::Pattern;
pub(crate) use point::{Layout, Point, mix};
pub(crate) use shapes::{SHAPE_SLOTS, SHAPES, THREAT_KINDS, Threat};
pub(crate) use threats::{End, Situation};
