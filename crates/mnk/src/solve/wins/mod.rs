//! The search for wins, by fours, by threats or by any moves. It can show that a win is there, and
//! not that none is.
//!
//! Each win that it proves becomes a lemma, which also holds where the opponent's stones differ
//! outside its zone. The lemma for a pass answers most replies, and those for replies answer others.

// `win` drives the `search`, which keeps a `node` for each open position and adds each `lemma`, with
// its `zone`, to the `knowledge`. The `board` guesses costs, by a `temper` and with `advice`. `write`,
// `read` and `survey` take the knowledge to files and back.
mod advice;
mod aim;
mod board;
mod cache;
mod knowledge;
mod lemma;
#[cfg(feature = "unstable-tuning")]
pub(crate) mod lessons;
mod node;
mod read;
mod search;
mod survey;
mod temper;
#[cfg(test)]
mod tests;
mod win;
mod write;
mod zone;

pub(super) use aim::Aim;
pub(super) use knowledge::Knowledge;
pub(super) use win::{Win, hunt};
