//! Voronoi cells, twice over.
//!
//! [`Partition`] cuts any [`Space`] under either [`Norm`], in exact numbers or in floats. The
//! [`planar`] module is the fast float path for Euclidean regions of the plane.
//!
//! Every cell is measured from its own site, so that floats keep their precision near it.

mod cell;
mod partition;
pub mod planar;
mod polytope;
mod space;
mod tiling;
mod volume;

pub use cell::{Norm, Piece, VoronoiCell};
pub use partition::Partition;
pub use polytope::{Clip, HalfSpace, MAX_DIMENSION, Polytope};
pub use space::{Frame, Space};
pub use tiling::{Sector, Tile, Tiling};

#[cfg(test)]
mod tests;
