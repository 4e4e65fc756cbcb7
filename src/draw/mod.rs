//! Adventure to scene: shapes in named layers. It decides no content.

mod hatch;
mod lettering;
pub mod level;
mod path;
mod props;
mod scene;
mod sheet;
mod style;

#[cfg(feature = "pdf")]
pub use lettering::FONT_FILES;
pub use scene::{Colour, Mark, Scene};
pub use style::Style;

/// Who a map is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Dm,
    Players,
}
