//! The roomiest legal spot of a region.
//!
//! The centre of the largest ball inside is a linear program, solved in exact arithmetic so that a sliver
//! is no harder than a field. Floats then step aside from played points, measuring from that centre in
//! units of that radius.
//!
//! That point is the Chebyshev centre (Boyd and Vandenberghe, "Convex Optimization", 2004). Bland's rule
//! ("New finite pivoting rules for the simplex method", 1977) keeps the pivots from cycling. With m walls
//! in d dimensions, each takes O((m + d)·d) operations.

use dashu_base::Abs;
use itertools::Itertools;
use partita_core::{Error, Result, Rng, Rule};
use partita_games::regions::{Move, Regions, Surroundings};
use partita_geometry::number::{exactly, power_of_ten, ratio, root, rounded, to_f64};
use partita_geometry::plane::{HalfPlane, Vector};
use partita_geometry::predicates::Filtered;
use partita_geometry::{Hyperplane, Rational, Scalar};
use rand::{RngExt, SeedableRng};

use super::MAX_DIMENSION;
use super::rounding::{ATTEMPTS, blurred, first_legal, scaled};
use crate::random::{FastRng, random_vector};

/// How many times the surroundings are doubled in search of room under `min_gap`.
const WIDENINGS: usize = 12;
/// The most played points that a step aside looks at.
const NEIGHBOURS: usize = 200;

type FloatPoint = Vector<MAX_DIMENSION>;

/// A wall of the region, seen from the given spot.
#[derive(Clone)]
struct Wall {
    inward: Vec<Rational>,
    /// The length of `inward`, to six places.
    length: Rational,
    /// The spot's distance, times `length`.
    height: Rational,
}

impl Wall {
    fn new(boundary: &Hyperplane, spot: &[Rational]) -> Self {
        let (normal, size) = scaled(boundary.normal());
        let height = boundary.value(spot) / size;
        let inward = normal.into_iter().map(|a| a * height.sign()).collect_vec();
        let length = exactly(root(&Rational::dot(&inward, &inward)));
        Self { inward, length: rounded(&length, &power_of_ten(-6)), height: height.abs() }
    }
}

/// A legal point in the region of a spot that is on no boundary.
pub fn enter(game: &Regions, spot: &[Rational], rng: &mut Rng) -> Result<Move> {
    let walls = game.boundaries().iter().map(|boundary| Wall::new(boundary, spot)).collect_vec();
    let found = match Ball::largest(&walls, spot.len()) {
        Some(ball) => ball.point(game, spot, &walls, rng)?,
        None => in_the_open(game, spot, &walls, rng)?,
    };
    found.ok_or_else(|| {
        let rule = if game.rules().min_gap.is_zero() {
            String::new()
        } else {
            format!(" that keeps {}", Rule::MinGap)
        };
        Error::impossible(format!("no legal spot{rule} was found in this region; choose another"))
    })
}

/// A point in an unbounded region, which is cut by a cube that holds the pieces and the spot.
fn in_the_open(game: &Regions, spot: &[Rational], walls: &[Wall], rng: &mut Rng) -> Result<Option<Move>> {
    let Surroundings { centre, reach } = Surroundings::of(game);
    let offsets = spot.iter().zip(&centre).map(|(x, middle)| x - middle).collect_vec();
    let mut reach = offsets.iter().map(|x| x.clone().abs() * ratio(5, 4)).fold(reach, Ord::max);
    for _ in 0..WIDENINGS {
        let faces = (0..spot.len()).cartesian_product([1, -1]).map(|(axis, sign)| Wall {
            inward: (0..spot.len()).map(|other| ratio(if other == axis { sign } else { 0 }, 1)).collect(),
            length: Rational::ONE,
            height: &reach + &offsets[axis] * ratio(sign, 1),
        });
        let walls = walls.iter().cloned().chain(faces).collect_vec();
        let ball = Ball::largest(&walls, spot.len()).expect("a cube is bounded");
        if let Some(play) = ball.point(game, spot, &walls, rng)? {
            return Ok(Some(play));
        }
        reach *= ratio(2, 1);
    }
    Ok(None)
}

struct Ball {
    /// From the spot to the centre.
    shift: Vec<Rational>,
    radius: Rational,
}

impl Ball {
    /// The largest ball within some walls, or `None` if there is no largest. This is the simplex method
    /// under Bland's rule, from a ball of radius 0 at the spot.
    fn largest(walls: &[Wall], dimension: usize) -> Option<Self> {
        // A row gives a wall's slack, a coordinate or the radius in terms of the columns, then a constant.
        let slack = |wall: &Wall| [&wall.inward[..], &[-&wall.length, wall.height.clone()]].concat();
        let constant = dimension + 1;
        let unknown = |axis| (0..=constant).map(|column| Rational::from(u8::from(column == axis))).collect();
        let mut rows = walls.iter().map(slack).chain((0..constant).map(unknown)).collect_vec();
        // The wall whose slack each column stands for. Until it has one, a column may also fall.
        let mut touching = vec![None; constant];
        loop {
            let gains = &rows[walls.len() + dimension];
            let helps = |&column: &usize| match touching[column] {
                Some(_) => gains[column] > Rational::ZERO,
                None => !gains[column].is_zero(),
            };
            let Some(column) = (0..constant).filter(helps).min_by_key(|&column| touching[column]) else {
                let mut shift = rows.drain(walls.len()..).filter_map(|mut row| row.pop()).collect_vec();
                return shift.pop().map(|radius| Self { shift, radius });
            };
            let closing = |&wall: &usize| {
                !rows[wall][column].is_zero() && rows[wall][column].sign() != gains[column].sign()
            };
            let room = |&wall: &usize| (&rows[wall][constant] / &rows[wall][column]).abs();
            let wall = (0..walls.len()).filter(closing).min_by_key(room)?;
            let pivot = rows[wall].clone();
            for row in rows.iter_mut().filter(|row| !row[column].is_zero()) {
                let factor = &row[column] / &pivot[column];
                row.iter_mut().zip(&pivot).for_each(|(entry, by)| *entry -= &factor * by);
                row[column] = factor;
            }
            touching[column] = Some(wall);
        }
    }

    /// A legal point at the centre, or as near it as the played points allow.
    fn point(
        &self,
        game: &Regions,
        spot: &[Rational],
        walls: &[Wall],
        rng: &mut Rng,
    ) -> Result<Option<Move>> {
        let centre = spot.iter().zip(&self.shift).map(|(x, shift)| x + shift).collect_vec();
        let (aside, slack) =
            self.room(game, &centre, walls).roomiest(&mut FastRng::seed_from_u64(rng.random()));
        let exact = |x: f64| exactly(x) * &self.radius;
        if slack <= 0.0 {
            return Ok(None);
        }
        // `step` below is slack/12 shared among the coordinates, so rounding uses little of the room.
        let at = centre.iter().zip(aside.0).map(|(x, aside)| x + exact(aside)).collect_vec();
        let (step, signs) =
            (exact(slack / 12.0 / (spot.len() as f64).sqrt()), game.signs(&Filtered::new(spot.into())));
        let spots =
            (0..ATTEMPTS).map(|attempt| at.iter().map(|x| blurred(x, &step, attempt, rng)).collect_vec());
        first_legal(game, spots.filter(|at| game.signs(&Filtered::new(at.clone())) == signs).map(Move::Point))
    }

    fn room(&self, game: &Regions, centre: &[Rational], walls: &[Wall]) -> UnitRegion {
        let measure = |length: Rational| to_f64(&(length / &self.radius)).clamp(-1e100, 1e100);
        let plane = |wall: &Wall| HalfPlane {
            normal: Vector::padded(wall.inward.iter().map(to_f64)).unit(),
            offset: -measure((Rational::dot(&wall.inward, &self.shift) + &wall.height) / &wall.length),
        };
        let points = game.points().iter().map(|point| point.at.exact().iter().zip(centre));
        let points = points.map(|pairs| FloatPoint::padded(pairs.map(|(x, middle)| measure(x - middle))));
        UnitRegion {
            dimension: centre.len(),
            gap: measure(game.rules().min_gap.0.clone()),
            walls: walls.iter().map(plane).collect(),
            points: points.k_smallest_by(NEIGHBOURS, |a, b| a.length().total_cmp(&b.length())).collect(),
        }
    }
}

/// A region whose largest ball is the unit ball.
struct UnitRegion {
    dimension: usize,
    gap: f64,
    walls: Vec<HalfPlane<MAX_DIMENSION>>,
    points: Vec<FloatPoint>,
}

impl UnitRegion {
    /// The room beyond what `min_gap` asks. A point may be half as far as a wall before it counts.
    fn slack(&self, at: FloatPoint) -> f64 {
        let walls = self.walls.iter().map(|wall| wall.depth(at) - self.gap);
        walls
            .chain(self.points.iter().map(|&point| 2.0 * ((point - at).length() - 4.0 * self.gap)))
            .fold(f64::MAX, f64::min)
    }

    /// The centre if it is free, and otherwise the end of a climb by random steps of all sizes.
    fn roomiest(&self, rng: &mut FastRng) -> (FloatPoint, f64) {
        let mut best = (FloatPoint::ZERO, self.slack(FloatPoint::ZERO));
        for _ in 0..2000 {
            if best.1 >= 0.99 * (1.0 - self.gap) {
                break;
            }
            let size = 2f64.powi(rng.random_range(-7..4));
            let at = best.0 + random_vector(self.dimension, rng).unit() * size;
            best = std::cmp::max_by((at, self.slack(at)), best, |a, b| a.1.total_cmp(&b.1));
        }
        best
    }
}
