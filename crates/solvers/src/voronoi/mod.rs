//! Strategies and solvers for the Voronoi game.
#![allow(dead_code)]

mod geodesic;

use partita_geometry::Rational;

/// What a seat would gain at a point, measured from the board's low corner. NaN where it may not go.
pub type Gains<'a> = Box<dyn Fn(&[f64]) -> f64 + Sync + 'a>;

/// The best further point for a seat.
#[derive(Clone, Debug, PartialEq)]
pub struct Best {
    /// A legal point.
    pub at: Vec<Rational>,
    /// What the seat gains by it.
    pub area: f64,
    /// No legal point gains more, rounding included. `None` where there is no proof.
    pub bound: Option<f64>,
    /// The site that it stands a hair from, if the best is only approached there.
    pub beside: Option<Vec<Rational>>,
    /// Whether the limits ended the search early.
    pub stopped: bool,
}
