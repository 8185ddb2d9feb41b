//! Barney's winning reply from the paper, in exact numbers, for wins too narrow for floats to see.
//!
//! A point just beside a site takes nearly the side of its cell that it faces. If any cell has a
//! heavier side, shadowing every site wins. If none has, Wilma played a grid: Barney finds one point
//! that takes more than half a cell, and shadows all sites but one from the side that it leaves alone.
//! Steps shrink until the exact score confirms the win.

use std::sync::Arc;

use itertools::Itertools;
use partita_games::voronoi::{Metric, Position};
use partita_geometry::number::{magnitude, power_of_ten, ratio, rounded};
use partita_geometry::voronoi::{HalfSpace, Space};
use partita_geometry::{Rational, Scalar};
use rayon::prelude::*;

use super::manhattan_reply::{self, Shadow};
use super::point::{Point, exact_gain};

/// Steps stop shrinking here, where their decimals would no longer fit in a file.
const MOST_DIGITS: i32 = 480;
/// The most directions tried for one cell.
const DIRECTIONS: usize = 300;

/// The rest of a winning reply for seat 1, if the paper has one and seat 1's points so far belong to it.
pub fn finish(position: &Position) -> Option<Vec<Point>> {
    let rules = &position.setting().rules;
    let is_manhattan_plane = rules.metric == Metric::Manhattan && position.space().dimension() == 2;
    if !(rules.metric == Metric::Euclidean || is_manhattan_plane)
        || !rules.min_distance.is_zero()
        || rules.points.len() != 2
    {
        return None;
    }
    let placed = position.points_of(1).collect_vec();
    let opening = match placed[..] {
        [] => position.clone(),
        _ => Position::new(Arc::clone(position.setting()), vec![position.points_of(0).cloned().collect()])
            .ok()?,
    };
    let (done, rest): (Vec<_>, _) = plan(&opening)?.into_iter().partition(|point| placed.contains(&point));
    (done.len() == placed.len()).then_some(rest)
}

/// As many points as Wilma has, which win against a position that has hers alone.
fn plan(opening: &Position) -> Option<Vec<Point>> {
    if opening.setting().rules.metric == Metric::Manhattan {
        let (first, shadows) = manhattan_reply::plan(opening)?;
        return confirmed(opening, first.as_slice(), &shadows);
    }
    let count = opening.cells().len();
    let halves: Vec<(Rational, Shadow)> =
        (0..count).into_par_iter().map(|site| heavier_side(opening, site)).collect::<Option<_>>()?;
    let (areas, shadows): (Vec<_>, Vec<_>) = halves.into_iter().unzip();
    let total = Rational::total(areas.into_iter());
    if total * ratio(2, 1) > opening.space().measure() {
        return confirmed(opening, &[], &shadows);
    }
    let (first, from) = against_grid(opening)?;
    let away = |site: usize| (site, opening.setting().frame.offset(&first, &opening.sites()[site].at));
    confirmed(
        opening,
        std::slice::from_ref(&first),
        &(0..count).filter(|&site| site != from).map(away).collect_vec(),
    )
}

/// `from` moved in a direction by about 10 to the minus `digits` of the board's shortest side.
fn step(space: &Space, from: &[Rational], direction: &[Rational], digits: i32) -> Point {
    let order = |size: Option<Rational>| size.map_or(0, |size| magnitude(&size));
    let scale = power_of_ten(
        order(space.size().iter().min().cloned()) - order(direction.iter().map(Scalar::size).max()) - digits,
    );
    let point = from.iter().zip(direction).map(|(x, by)| x + by * &scale).collect_vec();
    space.global(&space.local(&point))
}

/// Some points and some shadows, with the shadows close enough to win.
fn confirmed(opening: &Position, points: &[Point], shadows: &[Shadow]) -> Option<Vec<Point>> {
    let attempt = |digits: i32| {
        let beside =
            |(site, direction): &Shadow| step(opening.space(), &opening.sites()[*site].at, direction, digits);
        let reply = points.iter().cloned().chain(shadows.iter().map(beside)).collect_vec();
        let after = opening.with(&reply, 1).ok()?;
        (opening.setting().winners(after.score()) == [1]).then_some(reply)
    };
    // A margin or a handicap asks for more than closer steps can give, which two tries show.
    let is_even =
        opening.setting().target().is_none_or(|target| target * ratio(2, 1) <= opening.space().measure());
    [9, 16, 30, 60, 120, 240, MOST_DIGITS]
        .into_iter()
        .take(if is_even { usize::MAX } else { 2 })
        .find_map(attempt)
}

/// A legal direction from a site whose side of the cell is more than half, or else the best there is,
/// with the measure of that side.
fn heavier_side(opening: &Position, site: usize) -> Option<(Rational, Shadow)> {
    let (cells, space) = (opening.cells(), opening.space());
    let (piece, whole) = cells.pieces(site).next()?;
    let is_legal = |direction: &Point| space.contains(&step(space, &opening.sites()[site].at, direction, 60));
    let mut best: Option<(Rational, Shadow)> = None;
    for direction in directions(&cells.corners(site), space.dimension()).filter(is_legal).take(DIRECTIONS) {
        let ahead = HalfSpace::new(direction.iter().map(|x| -x), Rational::ZERO, None);
        let side = piece
            .shape
            .clone()
            .clipped(&ahead)
            .map_or(Rational::ZERO, |part| cells.frame().measure(cells.site(site), &part));
        if &side * ratio(2, 1) > *whole {
            return Some((side, (site, direction)));
        }
        best = best.filter(|best| best.0 >= side).or(Some((side, (site, direction))));
    }
    best
}

/// Directions to try, the simplest first. In the plane they include the normals of the lines through
/// each corner and of one line between each two. The area on one side of a turning line has at most one
/// turning point between corners of a convex cell, so if all of these halve it, every line does.
fn directions(corners: &[Point], dimension: usize) -> impl Iterator<Item = Point> + use<> {
    let axes = (0..dimension)
        .map(move |axis| (0..dimension).map(|k| Rational::from(u8::from(k == axis))).collect_vec());
    let opposite = |direction: &Point| direction.iter().map(|x| -x).collect_vec();
    let is_direction = |direction: &Point| direction.iter().any(|x| !x.is_zero());
    let mut spokes = corners
        .iter()
        .filter(|corner| is_direction(corner))
        .map(|corner| corner.clone().max(opposite(corner)))
        .collect_vec();
    if dimension == 2 {
        spokes.sort_by(|a, b| (&a[1] * &b[0]).cmp(&(&a[0] * &b[1])));
        spokes.extend(spokes.first().map(opposite));
    }
    spokes.truncate(if dimension == 2 { DIRECTIONS } else { 8 });
    let between = spokes
        .iter()
        .tuple_windows()
        .map(|(a, b)| a.iter().zip(b).map(|(a, b)| a + b * ratio(2, 1)).collect_vec());
    let lines = spokes.iter().cloned().chain(between).filter(is_direction).collect_vec();
    let normals = lines
        .iter()
        .filter(|_| dimension == 2)
        .map(|line| vec![-&line[1], line[0].clone()])
        .chain(lines.clone())
        .collect_vec();
    let shortened = |direction: &Point| {
        let step = direction.iter().map(Scalar::size).max().unwrap_or_default() * power_of_ten(-3);
        direction.iter().map(|x| rounded(x, &step)).collect_vec()
    };
    let short = normals.iter().take(DIRECTIONS / 6).map(shortened).collect_vec();
    axes.chain(short).chain(normals).flat_map(move |direction| [opposite(&direction), direction])
}

/// Against a grid in a box, a point that takes more than half a cell, and the site to leave unshadowed.
fn against_grid(opening: &Position) -> Option<(Point, usize)> {
    let Space::Box(size) = opening.space() else { return None };
    let corners = opening.cells().corners(0);
    let cell = (0..size.len())
        .map(|k| corners.iter().map(|corner| &corner[k] * ratio(2, 1)).max())
        .collect::<Option<Point>>()?;
    let half = opening.space().measure() / Rational::from(2 * opening.sites().len());
    let tries = (0..size.len()).permutations(2).flat_map(|axes| grid_tries(size, &cell, axes[0], axes[1]));
    let won = tries.filter_map(|(site, points)| {
        let from = opening.sites().iter().position(|other| other.at == site)?;
        { points }.find_map(|point| {
            Some((exact_gain(opening, &point, 1).filter(|gain| *gain > half)?, point, from))
        })
    });
    won.max().map(|(_, point, from)| (point, from))
}

/// Points to try, with the site that they step from, for cells in a row along axis `a`, stepping across
/// it along axis `b`. The conditions are the theorem's, so the shrinking steps end in a success.
fn grid_tries(
    size: &[Rational],
    cell: &[Rational],
    a: usize,
    b: usize,
) -> Option<(Point, impl Iterator<Item = Point> + use<>)> {
    let [along, across] = [a, b].map(|axis| &size[axis] / &cell[axis]);
    let (several, flatness) = (ratio(2, 1), (&cell[b] / &cell[a]).sqr());
    // In cells: the site, the first step from it, and how often that step may shrink.
    let (site, first, shrinks) = match () {
        () if along < several => return None,
        () if across >= several => ([3, 3], [-1, 0], 0),
        () if along > several && flatness > ratio(2, 1) => ([3, 1], [0, 1], MOST_DIGITS),
        () if flatness > ratio(3, 1) => ([3, 1], [-1, 1], MOST_DIGITS),
        () => return None,
    };
    let halves = |counts: [i64; 2], otherwise: i64| {
        let count = |k: usize| {
            if k == a {
                counts[0]
            } else if k == b {
                counts[1]
            } else {
                otherwise
            }
        };
        (0..cell.len()).map(|k| &cell[k] * ratio(count(k), 2)).collect_vec()
    };
    let (site, first) = (halves(site, 1), halves(first, 0));
    let from = site.clone();
    Some((
        site,
        (0..=shrinks).map(move |digits| {
            from.iter().zip(&first).map(|(x, by)| x + by * power_of_ten(-digits)).collect()
        }),
    ))
}
