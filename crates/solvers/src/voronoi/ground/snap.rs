//! From a point found in floats to a legal one with short decimals.

use itertools::Itertools;
use partita_games::voronoi::Position;
use partita_geometry::Rational;
use partita_geometry::number::{from_f64, magnitude, power_of_ten, to_f64};

use super::{Ground, Spot, Weights, vector};
use crate::voronoi::Point;

/// The shortest legal decimals near a point for which `good` holds. The point, and what `good` is given,
/// are measured from the low corner. The result is in the board's own coordinates.
pub fn snap(position: &Position, local: &[Rational], good: impl Fn(&[Rational]) -> bool) -> Option<Point> {
    let space = position.space();
    let (point, coarsest) = (space.global(local), magnitude(space.size().iter().max()?) - 1);
    let at_step = |digits: i32| {
        let unit = power_of_ten(coarsest - digits);
        let either_side = |x: &Rational| {
            let (steps, near) = (x / &unit, (x / &unit).round());
            let far = if Rational::from(near.clone()) > steps { &near - 1 } else { &near + 1 };
            [near, far].map(|steps| Rational::from(steps) * &unit)
        };
        let corners = point.iter().map(either_side).multi_cartesian_product().take(8);
        let fit = corners.map(|corner| space.local(&corner)).filter(|local| good(local));
        fit.map(|local| space.global(&local)).find(|corner| position.check(corner).is_ok())
    };
    (0..45).find_map(at_step)
}

impl Spot {
    /// An exact point, measured from the low corner, in floats.
    pub fn of(local: &[Rational]) -> Self {
        Self { at: vector(&local.iter().map(to_f64).collect_vec()), near: 0 }
    }
}

impl Ground {
    fn exact(&self, spot: &Spot) -> Option<Point> {
        spot.at[..self.dimension()].iter().map(|&x| from_f64(x)).collect()
    }

    /// A spot as a legal point of a position, at most `slack` away.
    pub fn rounded(&self, position: &Position, spot: &Spot, slack: f64) -> Option<Point> {
        snap(position, &self.exact(spot)?, |local| self.distance(&Spot::of(local), spot) <= slack)
    }

    /// A spot as a legal point of a position, giving up at most the share `loss` of its gain.
    pub fn snap(&self, position: &Position, spot: &Spot, weights: &Weights, loss: f64) -> Option<Point> {
        let enough = self.gain(spot, weights) * (1.0 - loss) - 1e-14 * self.terms.measure;
        snap(position, &self.exact(spot)?, |local| {
            let near = Spot { near: spot.near, ..Spot::of(local) };
            self.distance(&near, spot) < 0.002 * self.spacing() && self.gain(&near, weights) >= enough
        })
    }
}
