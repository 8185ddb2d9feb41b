//! Cells under the geodesic metric.

use std::ops::Range;

use partita_games::voronoi::Position;
use partita_games::voronoi::geodesic::Geodesic;

use super::Patch;
use crate::View;

/// The cells of some sites of a position, with the neutral zones beside them.
pub(super) fn patches(
    geodesic: &Geodesic,
    _position: &Position,
    _sites: Range<usize>,
    _view: &View,
) -> Vec<Patch> {
    match *geodesic {}
}
