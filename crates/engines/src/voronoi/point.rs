//! Exact points, and what a seat gains by one.

use itertools::Itertools;
use partita_games::voronoi::Position;
use partita_geometry::number::{fraction, magnitude, power_of_ten, to_f64};
use partita_geometry::{Number, Rational, Scalar};
use serde::Serialize;

/// Up to this many sites, exact cells are cheap enough to compute in passing.
pub(super) const FEW: usize = 100;

/// An exact point, in the board's own coordinates.
pub(super) type Point = Vec<Rational>;

pub(super) fn written(point: &[Rational]) -> Vec<Number> {
    point.iter().cloned().map(Number).collect()
}

/// The best further point for a seat.
#[derive(Clone, Debug, PartialEq)]
pub struct Best {
    /// A legal point.
    pub at: Vec<Rational>,
    /// What the seat gains by it.
    pub area: f64,
    /// No legal point gains more, rounding included. `None` where there is no proof.
    pub bound: Option<f64>,
    /// The share by which the bound may exceed the gain, for that to count as the best.
    pub gap: f64,
    /// The site that it stands a hair from, if the best is only approached there.
    pub beside: Option<Vec<Rational>>,
    /// Whether the limits ended the search early.
    pub stopped: bool,
}

/// [`Best`] as it is printed.
#[derive(Clone, Debug, Serialize)]
pub struct BestAnswer {
    at: Vec<Number>,
    area: f64,
    bound: Option<f64>,
    proved: bool,
    beside: Option<Vec<Number>>,
    stopped: bool,
    exact: Option<Exact>,
}

#[derive(Clone, Debug, Serialize)]
struct Exact {
    area: String,
}

impl Best {
    /// Whether the gain reaches the bound, within the gap.
    pub fn is_proved(&self) -> bool {
        self.bound.is_some_and(|bound| bound - self.area <= self.gap * self.area)
    }

    /// Scores the gain exactly where that is cheap, and gives the answer as it is then printed.
    pub fn judged(&mut self, position: &Position, seat: usize) -> BestAnswer {
        let is_cheap = position.sites().len() <= FEW.min(position.setting().max_sites())
            && position.setting().geodesic.is_none();
        let exact = is_cheap.then(|| exact_gain(position, &self.at, seat)).flatten();
        self.area = exact.as_ref().map_or(self.area, to_f64);
        BestAnswer {
            at: written(&self.at),
            area: self.area,
            bound: self.bound,
            proved: self.is_proved(),
            beside: self.beside.as_deref().map(written),
            stopped: self.stopped,
            exact: exact.map(|area| Exact { area: fraction(&area) }),
        }
    }
}

/// What a seat gains by a point, if that is legal.
pub(super) fn exact_gain(position: &Position, point: &[Rational], seat: usize) -> Option<Rational> {
    let before = &position.score().areas[seat];
    Some(&position.with(&[point.to_vec()], seat).ok()?.score().areas[seat] - before)
}

/// The legal point with the shortest decimals near a point, for which `is_good` holds.
pub(super) fn decimals_near(
    position: &Position,
    point: &[Rational],
    is_good: impl Fn(&Point) -> bool,
) -> Option<Point> {
    let space = position.space();
    let coarsest = magnitude(space.size().iter().max()?) - 1;
    let with_digits = |digits: i32| {
        let unit = power_of_ten(coarsest - digits);
        let either_side = |x: &Rational| {
            let (steps, near) = (x / &unit, (x / &unit).round());
            let far = if Rational::from(near.clone()) > steps { &near - 1 } else { &near + 1 };
            [near, far].map(|steps| Rational::from(steps) * &unit)
        };
        // On a torus each spot has one name.
        let corners = point
            .iter()
            .map(either_side)
            .multi_cartesian_product()
            .take(8)
            .map(|corner| space.global(&space.local(&corner)));
        { corners }.find(|corner| is_good(corner) && position.check(corner).is_ok())
    };
    (0..45).find_map(with_digits)
}

/// The position with a seat's points at short decimals, each coordinate within `slack` of a wanted one.
pub(super) fn legal_near(
    position: &Position,
    wanted: &[Point],
    seat: usize,
    slack: &Rational,
) -> Option<Position> {
    wanted.iter().try_fold(position.clone(), |mut position, point| {
        let is_near = |near: &Point| near.iter().zip(point).all(|(a, b)| (a - b).size() <= *slack);
        position.place(decimals_near(&position, point, is_near)?, seat).ok().map(|()| position)
    })
}
