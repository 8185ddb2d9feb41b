//! The Voronoi game: players place sites and own what is nearest.
//!
//! A [`Setting`] is the rules, checked. A [`Position`] is sites on its board, which solvers read and
//! extend. [`Voronoi`] adds whose turn it is.

mod bulk;
mod file;
mod game;
pub mod geodesic;
mod position;
mod room;
mod rules;
mod score;
mod setting;

pub use bulk::score_text;
pub use file::PositionFile;
pub use game::{Move, Voronoi, seat_name};
pub use position::{Position, Site};
pub use rules::{Board, Metric, Order, Rules};
pub use score::Score;
pub use setting::Setting;

#[cfg(test)]
mod tests;
