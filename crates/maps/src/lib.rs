//! Real maps: layers in and out, and the projection between them and the solvers' plane.
//!
//! A [`Study`] joins the files to the solvers and gives the answers that every front end shows. It
//! takes bytes, never paths.

use partita_geometry::plane::Ring;

mod crs;
mod globe;
mod overlay;
mod projection;
mod read;
mod report;
mod sheet;
pub mod study;
mod survey;
pub mod words;

pub use crs::Crs;
pub use read::osm::Mode;
pub use read::{Columns, CostColumns, Source, matrix, osm};
pub use report::{Report, Scale};
pub use sheet::Format;
pub use study::Study;
pub use survey::{Role, Survey};

/// A shell and its holes.
pub type Polygon = Vec<Ring>;
