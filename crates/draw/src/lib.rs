//! Pictures of positions and answers.
//!
//! Everything is drawn into a [`Scene`], a list of shapes in pixels with named inks. The browser
//! paints the same scenes that [`svg`] and [`png`] write.

mod any;
mod camera;
mod depict;
mod fonts;
pub mod give_take;
pub mod heat;
mod ink;

mod png;
pub mod regions;
mod scene;
mod sheet;
pub mod sites;
mod svg;
mod view;
pub mod voronoi;

pub use camera::Camera;
pub use depict::{Depict, Gesture, Pointer};
pub use ink::{Ink, palette_css};
pub use png::png;
pub use scene::{Anchor, FORMS, Key, Pixel, Scene, Shape};
pub use sheet::Sheet;
pub use svg::svg;
pub use view::{Frame, View};
