//! The geodesic metric: distance along the shortest path inside a polygon.
//!
//! Areas are irrational, so they carry an error bound. Which seats tie behind a corner is exact.

use std::sync::Arc;

use partita_core::{Error, Result, Rule};
use partita_geometry::geodesic::ExactDomain;
use partita_geometry::number::to_f64;
use partita_geometry::polygon::Polygon;

/// The most sites of a position under this metric.
pub const MAX_SITES: usize = 10_000;
/// The most corners of a board under this metric.
pub const MAX_CORNERS: usize = 100_000;

/// What is worked out once for a board.
#[derive(Debug)]
pub struct Geodesic {
    board: ExactDomain,
}

impl Geodesic {
    pub fn new(board: Arc<Polygon>) -> Result<Self> {
        let corners: usize = board.rings().iter().map(Vec::len).sum();
        if corners > MAX_CORNERS {
            return Err(Error::limit(format!(
                "{corners} corners are past the limit of {MAX_CORNERS} for the {} metric",
                Rule::Geodesic
            )));
        }
        Ok(Self { board: ExactDomain::new(board.rings())? })
    }

    pub fn board(&self) -> &ExactDomain {
        &self.board
    }

    /// The board's area for an area of 1 in a diagram.
    pub fn area_unit(&self) -> f64 {
        to_f64(self.board.unit()).powi(2)
    }
}
