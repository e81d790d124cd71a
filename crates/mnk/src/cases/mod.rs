//! Positions with their right answers, for the front ends' `cases` and `check`.

// `every` position of a small game and `aimed` games on a larger one are the material. The `stream` writes them
// as records. A `check` puts them to someone's referee, and has the first failure `shrink` and `explain` itself.
mod aimed;
mod check;
mod every;
mod explain;
mod shrink;
mod stream;

pub use check::{Call, Check, Report};
pub use stream::Cases;
