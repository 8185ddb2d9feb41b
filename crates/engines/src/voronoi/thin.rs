//! Good points on a board that is too thin for floats, by a direct search in exact arithmetic.
//!
//! On such a board the best point is beside a site. A step along the board takes all that lies that way. A
//! border that runs *along* the board comes from a step across it, and tilts by the step's tiny part along it.
//! So directions are tried in the basis that is dual to the board's sides, where every tilt counts alike. It
//! proves nothing, and costs a few hundred exact scores.

use itertools::Itertools;
use partita_core::Budget;
use partita_games::voronoi::Position;
use partita_geometry::number::{magnitude, power_of_ten, ratio, root, to_f64};
use partita_geometry::plane::edges;
use partita_geometry::voronoi::Space;
use partita_geometry::{Rational, Scalar};
use rand::RngExt;
use rayon::prelude::*;

use super::point::{Point, exact_gain};

/// Below this width for a length of 1, a search in floats misses good points.
pub(super) const THIN: f64 = 1e-6;
/// Below this, floats cannot measure a cell at all.
pub(super) const TOO_THIN: f64 = 1e-10;
/// The sites with the largest cells, beside which points are tried.
const TARGETS: usize = 6;
/// A step, as a power of ten of the board's side.
const STEP: i32 = -7;

/// Vectors at right angles that about span the board.
fn sides(space: &Space) -> Vec<Point> {
    let Space::Polygon(polygon) = space else {
        let along = |axis: usize| {
            let part = |(k, side): (usize, &Rational)| if k == axis { side.clone() } else { Rational::ZERO };
            space.size().iter().enumerate().map(part).collect()
        };
        return (0..space.dimension()).map(along).collect();
    };
    let walls = edges(&polygon.rings()[0]).map(|(a, b)| vec![&b[0] - &a[0], &b[1] - &a[1]]);
    let longest = walls.max_by_key(|wall| Rational::dot(wall, wall)).expect("a polygon has walls");
    let width = power_of_ten(magnitude(&(polygon.area() / Rational::dot(&longest, &longest))));
    vec![vec![-&longest[1] * &width, &longest[0] * &width], longest]
}

/// About the board's width over its length. Geodesic boards have thin corridors, and no exact score, so they
/// count as wide.
pub(super) fn aspect(position: &Position) -> f64 {
    let space = position.space();
    let (shortest, longest) = space.size().iter().minmax().into_option().expect("a board has sides");
    match space {
        _ if position.setting().geodesic.is_some() => 1.0,
        Space::Polygon(polygon) => to_f64(&(polygon.area() / longest.sqr())),
        _ => to_f64(&(shortest / longest)),
    }
}

/// The best point found for a seat, with its gain.
pub(super) fn best_point(position: &Position, seat: usize, budget: &Budget) -> Option<(Rational, Point)> {
    let (space, cells, sides) = (position.space(), position.cells(), sides(position.space()));
    let held = |&site: &usize| Rational::total(cells.pieces(site).map(|(_, measure)| measure.clone()));
    let rivals = position.sites().iter().positions(|site| site.seat != seat);
    let targets = rivals.k_largest_by_key(TARGETS, held).collect_vec();
    let squares = sides.iter().map(|side| Rational::dot(side, side)).collect_vec();
    let least = squares.iter().min()?;
    // A point is its site, and how much of each side is added to that.
    let valued = |(site, parts): (usize, Vec<Rational>)| {
        let mut point = space.local(&position.sites()[site].at);
        for (side, part) in sides.iter().zip(&parts) {
            point.iter_mut().zip(side).for_each(|(x, step)| *x += step * part);
        }
        let point = space.global(&point);
        Some((exact_gain(position, &point, seat)?, point, site, parts))
    };
    let tilts = squares.iter().map(|square| power_of_ten(STEP + magnitude(&(least / square)))).collect_vec();
    let apart = &position.setting().rules.min_distance.0;
    let step = |(site, (axis, sign)): (usize, (usize, i64))| {
        // The square root is rounded up, so that the step keeps its distance.
        let enough = root(&(apart.sqr() / &squares[axis])) * 1.000_001e9;
        let length =
            power_of_ten(STEP).max(ratio(enough.ceil() as i64, 1_000_000_000)) * Rational::from(sign);
        (site, (0..sides.len()).map(|k| if k == axis { length.clone() } else { Rational::ZERO }).collect())
    };
    let steps = targets.iter().copied().cartesian_product((0..sides.len()).cartesian_product([1, -1]));
    let in_time = |(index, start)| (index < 2 * sides.len() || !budget.is_interrupted()).then_some(start);
    let starts = steps.map(step).collect_vec().into_par_iter().enumerate().filter_map(in_time);
    let mut found: Vec<_> = starts.filter_map(valued).collect();
    // Each of the best steps across the board is then tilted, by less and less.
    found.sort_by(|a, b| b.0.cmp(&a.0));
    let is_across =
        |parts: &[Rational]| parts.iter().zip(&squares).any(|(part, side)| !part.is_zero() && side == least);
    let mut rng = budget.rng(0);
    for best in found.iter_mut().filter(|start| is_across(&start.3)).take(3) {
        for round in (0..40).take_while(|_| !budget.is_interrupted()) {
            let most = 20_000 >> (round / 4);
            let nudge = |(part, tilt)| part + tilt * ratio(rng.random_range(-most..=most), 10_000);
            let tried = valued((best.2, best.3.iter().zip(&tilts).map(nudge).collect()));
            tried.filter(|tried| tried.0 > best.0).into_iter().for_each(|better| *best = better);
        }
    }
    found.into_iter().map(|(gain, point, ..)| (gain, point)).max()
}
