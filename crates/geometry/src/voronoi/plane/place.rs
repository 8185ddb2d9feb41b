//! Points held to twice a float's precision, and plane vectors.
//!
//! Good moves stand a hair from another site, and the border between the two depends only on the
//! direction from one to the other. A second float keeps that direction sharp.

use super::Xy;
use crate::number::{Rational, from_f64, to_f64};

/// The point `high + low`, where `low` is what rounding to `high` lost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub high: Xy,
    pub low: Xy,
}

impl From<Xy> for Place {
    fn from(high: Xy) -> Self {
        Self { high, low: [0.0; 2] }
    }
}

impl Place {
    /// The place nearest to an exact point.
    pub fn of(point: &[Rational]) -> Self {
        let high = [0, 1].map(|k| to_f64(&point[k]));
        Self { high, low: [0, 1].map(|k| from_f64(high[k]).map_or(0.0, |high| to_f64(&(&point[k] - high)))) }
    }

    pub fn exact(&self) -> Vec<Rational> {
        (0..2)
            .map(|k| from_f64(self.high[k]).unwrap_or_default() + from_f64(self.low[k]).unwrap_or_default())
            .collect()
    }

    /// The vector to another place.
    #[inline]
    pub fn to(&self, other: &Self) -> Xy {
        plus(minus(other.high, self.high), minus(other.low, self.low))
    }

    /// The place at the end of a vector from this one.
    #[inline]
    pub fn moved(&self, by: Xy) -> Self {
        // Knuth's two-sum recovers exactly what the last addition rounds away.
        let step = plus(by, self.low);
        let high = plus(self.high, step);
        let taken = minus(high, self.high);
        Self { high, low: plus(minus(self.high, minus(high, taken)), minus(step, taken)) }
    }
}

#[inline]
pub fn plus(a: Xy, b: Xy) -> Xy {
    [a[0] + b[0], a[1] + b[1]]
}

#[inline]
pub fn minus(a: Xy, b: Xy) -> Xy {
    [a[0] - b[0], a[1] - b[1]]
}

#[inline]
pub fn scaled(a: Xy, by: f64) -> Xy {
    [a[0] * by, a[1] * by]
}

#[inline]
pub fn dot(a: Xy, b: Xy) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

#[inline]
pub fn cross(a: Xy, b: Xy) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

#[inline]
pub fn length(a: Xy) -> f64 {
    dot(a, a).sqrt()
}
