//! The geodesic metric: distance along the shortest path inside a polygon.

use std::sync::Arc;

use partita_geometry::polygon::Polygon;

use super::{Position, Score};
use crate::{Error, Result};

/// The most sites of a position under this metric.
pub const MAX_SITES: usize = 2000;

/// What is worked out once for a board.
#[derive(Debug)]
pub enum Geodesic {}

impl Geodesic {
    pub fn new(_board: Arc<Polygon>) -> Result<Self> {
        Err(Error::impossible("the `geodesic` metric is not available yet"))
    }

    /// Each seat's area and the neutral area, for a position with at least one site.
    pub fn score(&self, _position: &Position) -> Score {
        match *self {}
    }
}
