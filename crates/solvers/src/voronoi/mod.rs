//! Strategies and solvers for the Voronoi game.
//!
//! Floats search, on a `Ground`. What they find is rounded to short decimals, and the judge in
//! `partita_games` has the last word on whether it is legal and whether it wins.

mod best;
pub mod branch;
mod engine;
mod geodesic;
mod ground;
mod joint;
mod key_points;
mod line;
mod lookahead;
mod open;
mod reply;
mod sure;
mod theorem;
mod verify;
mod wedges;

pub use best::{Best, BestAnswer, DEFAULT_GAP, Gains, best, gains};
pub use open::{Opening, open};
pub use reply::{Reply, reply};
pub use theorem::{Verdict, Winner, winner};
pub use verify::verify;

use partita_geometry::{Number, Rational};

/// An exact point, in the board's own coordinates.
type Point = Vec<Rational>;

fn written(point: &[Rational]) -> Vec<Number> {
    point.iter().cloned().map(Number).collect()
}

#[cfg(test)]
mod tests;
