//! Barney's winning reply under the Manhattan metric, in exact numbers.
//!
//! It follows Byrne, Fekete, Kalcsics and Kleist ("Competitive location problems: balanced facility location and the
//! one-round Manhattan Voronoi game", 2023). A point just beside a site, along an axis, takes that half of its cell.
//! Unless all half cells are equal, the n largest win. If they are equal, he needs a *winning point*, which takes more
//! than a half cell. It leaves one half of every cell alone, and he takes n − 1 of those. Only a single row of cells
//! that are at least as long as the board is wide has no such point.

use itertools::Itertools;
use partita_core::Budget;
use partita_games::voronoi::Position;
use partita_geometry::number::{power_of_ten, ratio};
use partita_geometry::plane::signed_area;
use partita_geometry::voronoi::Tiling;
use partita_geometry::{Rational, Scalar};

use super::best::{DEFAULT_GAP, best};
use super::point::{Point, exact_gain};

/// A site to stand beside, and the direction to stand in.
pub(super) type Shadow = (usize, Point);

fn towards(axis: usize, is_positive: bool) -> Point {
    (0..2).map(|k| Rational::from(i64::from(k == axis) * if is_positive { 1 } else { -1 })).collect()
}

/// A first point, if one is needed, and the shadows, against a position in the plane that has Wilma's points alone.
pub(super) fn plan(opening: &Position) -> Option<(Option<Point>, Vec<Shadow>)> {
    let (tiling, count) = (Tiling::of(opening.cells()), opening.sites().len());
    let halves = tiling.tiles.chunk_by(|a, b| a.site == b.site).flat_map(|tiles| {
        let half = |axis: usize, is_positive: bool| {
            let inside = tiles
                .iter()
                .filter(|tile| tile.corners.iter().any(|at| at[axis] > Rational::ZERO) == is_positive);
            (
                Rational::total(inside.map(|tile| signed_area(&tile.corners))),
                (tiles[0].site, towards(axis, is_positive)),
            )
        };
        // The two halves along one axis do not overlap.
        let pairs = (0..2).map(|axis| [true, false].map(|is_positive| half(axis, is_positive)));
        pairs.max_by_key(|[a, b]| (&a.0).max(&b.0).clone()).expect("there are two axes")
    });
    let (areas, shadows): (Vec<_>, Vec<_>) = halves.k_largest_by(count, |a, b| a.0.cmp(&b.0)).unzip();
    if Rational::total(areas.into_iter()) * tiling.unit.sqr() * ratio(2, 1) > opening.space().measure() {
        return Some((None, shadows));
    }
    let first = winning_point(opening)?;
    let offsets = opening.sites().iter().map(|site| opening.setting().frame.offset(&first, &site.at));
    let away = offsets.enumerate().skip(1).map(|(site, offset)| {
        let axis = usize::from(offset[1].size() > offset[0].size());
        (site, towards(axis, offset[axis] > Rational::ZERO))
    });
    let shadows = away.collect();
    Some((Some(first), shadows))
}

/// In a row of cells w long and h wide, a step of d along a diagonal and a hair more across the row gains about
/// d(h − w)/2 beyond a half cell. That can be too little for floats, so such steps shrink until the judge sees it.
fn winning_point(opening: &Position) -> Option<Point> {
    let (size, count) = (opening.space().size(), opening.sites().len());
    let half = opening.space().measure() / Rational::from(2 * count);
    let across = usize::from(size[0] > size[1]);
    let excess = &size[across] - &size[1 - across] / Rational::from(count);
    let site = opening.points_of(0).min()?;
    let steps = [1, 2, 3].into_iter().filter(|_| excess > Rational::ZERO).map(|digits| {
        let step = &excess * power_of_ten(-digits);
        let hair = step.sqr() / &size[across] * power_of_ten(-digits);
        (0..2)
            .map(|k| &site[k] + &step + if k == across { hair.clone() } else { Rational::ZERO })
            .collect_vec()
    });
    let searched = best(opening, 1, DEFAULT_GAP, &Budget::new(0)).ok().map(|found| found.at);
    searched
        .into_iter()
        .chain(steps)
        .find(|point| exact_gain(opening, point, 1).is_some_and(|gain| gain > half))
}
