//! Interval arithmetic. Every result is widened by one float at each end, which covers its rounding.

use std::ops::{Add, Mul, Neg, Sub};

use partita_geometry::Rational;

/// The real numbers from the first to the second. The callers keep both far from overflow.
#[derive(Clone, Copy, Debug, Default)]
pub struct Enclosure(pub f64, pub f64);

pub const HALF: Enclosure = Enclosure(0.5, 0.5);

impl Enclosure {
    pub fn exactly(x: f64) -> Self {
        Self(x, x)
    }

    pub fn of(x: &Rational) -> Self {
        let nearest = x.to_f64().value();
        Self::widened(nearest, nearest)
    }

    fn widened(low: f64, high: f64) -> Self {
        Self(low.next_down(), high.next_up())
    }

    pub fn sum(terms: impl IntoIterator<Item = Self>) -> Self {
        terms.into_iter().fold(Self::default(), Add::add)
    }

    /// The least size of its numbers.
    pub fn least(self) -> f64 {
        self.0.max(-self.1).max(0.0)
    }

    /// Two intervals that cover it.
    pub fn halves(self) -> [Self; 2] {
        let middle = (self.0 + self.1) / 2.0;
        [Self(self.0, middle), Self(middle, self.1)]
    }
}

impl Add for Enclosure {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::widened(self.0 + other.0, self.1 + other.1)
    }
}

impl Neg for Enclosure {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.1, -self.0)
    }
}

impl Sub for Enclosure {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Enclosure {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let [a, b, c, d] = [self.0 * other.0, self.0 * other.1, self.1 * other.0, self.1 * other.1];
        Self::widened(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)))
    }
}

/// A point or a vector of the plane.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pair(pub Enclosure, pub Enclosure);

impl Pair {
    pub fn of([x, y]: &[Rational; 2]) -> Self {
        Self(Enclosure::of(x), Enclosure::of(y))
    }

    pub fn dot(self, other: Self) -> Enclosure {
        self.0 * other.0 + self.1 * other.1
    }

    /// Turned a quarter anticlockwise.
    pub fn perp(self) -> Self {
        Self(-self.1, self.0)
    }

    pub fn cross(self, other: Self) -> Enclosure {
        self.perp().dot(other)
    }
}

impl Add for Pair {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Pair {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<Enclosure> for Pair {
    type Output = Self;
    fn mul(self, factor: Enclosure) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}
