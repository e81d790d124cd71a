//! What every search has: its limits, and the clock that keeps it within them.

mod clock;
mod limits;
mod powers;
mod prefetch;

pub(crate) use clock::Clock;
#[cfg(feature = "serde")]
pub(crate) use clock::seconds;
pub use clock::{Halt, Progress};
pub use limits::Limits;
pub(crate) use powers::{exp2, log2};
pub(crate) use prefetch::prefetch;
