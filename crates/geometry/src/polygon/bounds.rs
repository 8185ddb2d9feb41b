//! Axis-parallel boxes of the plane, in floats.

use super::Xy;

/// A closed box. It is empty when `low` exceeds `high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: Xy,
    pub high: Xy,
}

impl Bounds {
    pub const EMPTY: Self = Self { low: [f64::INFINITY; 2], high: [f64::NEG_INFINITY; 2] };

    /// The least box around some points.
    pub fn around(points: impl IntoIterator<Item = Xy>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(&Self { low: point, high: point }))
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        // Plain comparisons compile to one instruction; `f64::min` also has to handle NaN.
        let low = [0, 1].map(|k| if other.low[k] < self.low[k] { other.low[k] } else { self.low[k] });
        let high = [0, 1].map(|k| if other.high[k] > self.high[k] { other.high[k] } else { self.high[k] });
        Self { low, high }
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (self.low[0] <= other.high[0])
            & (other.low[0] <= self.high[0])
            & (self.low[1] <= other.high[1])
            & (other.low[1] <= self.high[1])
    }

    #[inline]
    pub fn holds(&self, point: Xy) -> bool {
        self.meets(&Self { low: point, high: point })
    }

    pub fn grown(&self, margin: f64) -> Self {
        Self { low: self.low.map(|x| x - margin), high: self.high.map(|x| x + margin) }
    }

    pub fn shifted(&self, by: Xy) -> Self {
        Self { low: [0, 1].map(|k| self.low[k] + by[k]), high: [0, 1].map(|k| self.high[k] + by[k]) }
    }

    pub fn size(&self) -> Xy {
        [0, 1].map(|k| self.high[k] - self.low[k])
    }

    /// The largest coordinate or side, which sets the size of rounding errors.
    pub fn scale(&self) -> f64 {
        [self.low, self.high, self.size()].as_flattened().iter().fold(0.0, |most, x| x.abs().max(most))
    }

    /// The corners, anticlockwise from the low one.
    pub fn corners(&self) -> [Xy; 4] {
        [self.low, [self.high[0], self.low[1]], self.high, [self.low[0], self.high[1]]]
    }

    #[inline]
    pub fn distance_squared(&self, point: Xy) -> f64 {
        let [x, y] = [0, 1].map(|k| (self.low[k] - point[k]).max(point[k] - self.high[k]).max(0.0));
        x * x + y * y
    }
}
