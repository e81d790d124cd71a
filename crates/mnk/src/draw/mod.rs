//! Pictures of a position, as text and as SVG.

mod svg;
mod text;

pub(crate) use svg::Image;
pub use svg::svg;
pub use text::Text;
