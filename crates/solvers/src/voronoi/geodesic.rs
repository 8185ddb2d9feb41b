//! The solvers under the geodesic metric.

use partita_games::Result;
use partita_games::voronoi::geodesic::Geodesic;
use partita_games::voronoi::{Move, Position, Voronoi};
use partita_geometry::Rational;

use super::Best;
use crate::{Choice, Level, Limits};

/// The best further point for a seat, in a position that has room and a site of another seat.
pub(super) fn best(
    metric: &Geodesic,
    _position: &Position,
    _seat: usize,
    _gap: f64,
    _limits: &Limits,
) -> Result<Best> {
    match *metric {}
}

/// `count` further points for a seat, which are legal together. The caller scores them.
pub(super) fn reply(
    metric: &Geodesic,
    _position: &Position,
    _seat: usize,
    _count: usize,
    _limits: &Limits,
) -> Result<Vec<Vec<Rational>>> {
    match *metric {}
}

/// The engine's move.
pub(super) fn engine(
    metric: &Geodesic,
    _game: &Voronoi,
    _level: Level,
    _limits: &Limits,
) -> Result<Choice<Move>> {
    match *metric {}
}

/// What a seat would gain at a point measured from the board's low corner, for a heat map.
pub(super) fn gains<'a>(metric: &'a Geodesic, _position: &'a Position, _seat: usize) -> super::Gains<'a> {
    match *metric {}
}
