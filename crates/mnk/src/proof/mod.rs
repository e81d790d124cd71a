//! The bytes of a proof, and the checker, which imports the rules and nothing else.

mod checker;
pub(crate) mod format;
mod verify;
mod windows;

pub use verify::{Claim, Flaw, verify};
