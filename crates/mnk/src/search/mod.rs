//! What every search has: its limits, and the clock that keeps it within them.

mod clock;
mod limits;
mod memory;
mod powers;

pub(crate) use clock::Clock;
#[cfg(feature = "serde")]
pub(crate) use clock::seconds;
pub use clock::{Halt, Progress};
pub use limits::Limits;
pub(crate) use memory::{prefer_huge_pages, prefetch};
pub(crate) use powers::{exp2, log2};
