//! Nearest sites by shortest paths inside a polygon with holes.
//!
//! A shortest path is straight except where it bends round a reflex corner. So every point has a
//! *root*, the site or corner from which its last straight leg starts, and its distance is the root's
//! distance plus that leg. The work goes in four steps:
//!
//! 1. [`Domain`] triangulates the polygon.
//! 2. `continuous_dijkstra` carries visibility windows from the roots through the triangles, nearest
//!    first, and drops what is reached sooner from elsewhere.
//! 3. `split` cuts each triangle into convex pieces, each wholly seen by a few roots.
//! 4. `patch` divides a piece among its roots along hyperbolas, and measures the parts in closed form.
//!
//! The result is a shortest path map with many sources (Mitchell, "Shortest paths among obstacles in the
//! plane", 1996).
//!
//! ```
//! use partita_geometry::geodesic::{Diagram, Domain};
//! use partita_geometry::plane::Vector;
//! let ell = [[0., 0.], [10., 0.], [10., 5.], [5., 5.], [5., 10.], [0., 10.]].map(Vector).to_vec();
//! let diagram = Diagram::new(Domain::new(&[vec![ell]])?, &[[8., 1.], [9., 2.]].map(Vector), None)?;
//! // Both sites are 5 from the inner corner, so they tie on all that it hides from both.
//! let tied = diagram.zones().iter().find(|zone| zone.sites == [0, 1]).unwrap();
//! assert!((tied.area - 9.375).abs() <= diagram.error_bound());
//! # Ok::<(), partita_geometry::geodesic::Error>(())
//! ```

mod bisector;
mod continuous_dijkstra;
mod diagram;
mod domain;
mod envelope;
mod error;
mod exact;
mod fixed_point;
mod outline;
mod patch;
mod root;
mod split;
#[cfg(test)]
mod tests;
mod trial;
mod wedge;
mod window;

pub use diagram::{Diagram, Nearest, SiteMeasure, Zone};
pub use domain::{Domain, Place, Polygon};
pub use error::Error;
pub use exact::ExactDomain;
pub use fixed_point::ExactPoint;
pub use trial::{Trial, TrialGain};
