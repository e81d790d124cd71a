//! The bytes of a proof, and the checker, which imports the rules and nothing else.

// `verify` reads the header. Version 1 is `format`, checked by `steps` on a `field`. Versions 2 and 4
// are `parts`, checked by `lemmas` with a `zone` and `pairs`. Version 3, for gravity, is checked by `columns`. All
// count stones in `windows`. Under gravity the `follow_up` lemma ends a line early. A `guide` keeps a proof's moves.
mod columns;
mod field;
mod follow_up;
#[doc(hidden)]
pub(crate) mod format;
mod guide;
mod lemmas;
pub(crate) mod pairs;
#[doc(hidden)]
pub(crate) mod parts;
mod steps;
mod verify;
mod windows;
mod zone;

pub use guide::Guide;
pub use verify::{Claim, Flaw, verify, verify_stream};
