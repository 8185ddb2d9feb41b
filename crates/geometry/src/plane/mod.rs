//! The plane in floats: one vector, one half-plane, one clipper and one test of what is inside.
//!
//! Predicates ([`orient`], [`winding`]) are exact on the floats that they are given. Constructions
//! ([`clip`], [`signed_area`]) round, in proportion to the size of the coordinates, so put the origin
//! near the work. The ring algorithms also run on exact numbers, and the types in more dimensions.

mod bounds;
mod disc;
mod half_plane;
mod precise;
mod ring;
mod triangle;
mod vector;

pub use bounds::Bounds;
pub use disc::Disc;
pub use half_plane::HalfPlane;
pub use precise::PrecisePoint;
pub use ring::{Ring, clip, convex_hull, edges, encloses, signed_area, winding};
pub use triangle::{bisected, by_longest_side};
pub use vector::{Vector, orient};
