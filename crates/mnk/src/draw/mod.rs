//! Pictures of a position, as text and as SVG.

mod svg;
mod text;

pub use svg::svg;
pub use text::Text;
