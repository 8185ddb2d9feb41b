//! Signs of expressions: a float filter with a proven error bound first, exact arithmetic when it
//! cannot tell.
//!
//! An [`Interval`] always contains the true value. Overflow makes its radius infinite or NaN, and
//! then it decides nothing.
//!
//! This is a dynamic filter (Brönnimann, Burnikel and Pion, "Interval arithmetic yields efficient dynamic
//! filters for computational geometry", 2001), with intervals held as a midpoint and a radius, so that
//! the rounding mode never changes. An operation costs about ten float operations.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

use crate::number::{Rational, to_f64};
use crate::scalar::Scalar;

/// A real number known to lie within `radius` of `value`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Interval {
    pub value: f64,
    pub radius: f64,
}

impl Interval {
    /// A float that is itself the true value.
    #[inline]
    pub fn exactly(value: f64) -> Self {
        Self { value, radius: 0.0 }
    }

    /// The float nearest to an exact number.
    pub fn of(value: &Rational) -> Self {
        Self::rounded(to_f64(value), 0.0)
    }

    /// The result of one rounding, whose inputs were off by enough to move it by `inherited`.
    ///
    /// A rounding loses at most ε/2 of the value, or less than `MIN_POSITIVE` on underflow. The
    /// last factor covers the few roundings made in computing the radius itself.
    #[inline]
    fn rounded(value: f64, inherited: f64) -> Self {
        // The longest chain, in a product, is six roundings of ε/2: less than the 8ε allowed.
        let radius = inherited + value.abs() * (f64::EPSILON / 2.0) + f64::MIN_POSITIVE;
        Self { value, radius: radius * (1.0 + 8.0 * f64::EPSILON) }
    }

    /// The sign, where the estimate proves it.
    #[inline]
    pub fn sign(self) -> Option<Ordering> {
        (self.value.abs() > self.radius).then(|| self.value.total_cmp(&0.0))
    }

    /// The sign, from `exact` where the estimate cannot tell.
    #[inline]
    pub(crate) fn sign_or(self, exact: impl FnOnce() -> Rational) -> Ordering {
        self.sign().unwrap_or_else(|| exact().cmp(&Rational::ZERO))
    }
}

impl Add for Interval {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::rounded(self.value + other.value, self.radius + other.radius)
    }
}

impl Sub for Interval {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::rounded(self.value - other.value, self.radius + other.radius)
    }
}

impl Neg for Interval {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { value: -self.value, ..self }
    }
}

impl Mul for Interval {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        // For true values a + α and b + β, the product is off by |aβ + (b + β)α|.
        let spread = self.value.abs() * other.radius + (other.value.abs() + other.radius) * self.radius;
        Self::rounded(self.value * other.value, spread)
    }
}

/// Exact coordinates with their estimates kept beside them, for repeated predicates.
#[derive(Clone, Debug)]
pub struct Filtered {
    exact: Vec<Rational>,
    near: Vec<Interval>,
}

impl Filtered {
    pub fn new(exact: Vec<Rational>) -> Self {
        Self { near: exact.iter().map(Interval::of).collect(), exact }
    }

    pub fn exact(&self) -> &[Rational] {
        &self.exact
    }

    pub fn near(&self) -> &[Interval] {
        &self.near
    }
}

impl PartialEq for Filtered {
    fn eq(&self, other: &Self) -> bool {
        self.exact == other.exact
    }
}

impl Eq for Filtered {}

/// The sign of a·x − b, for a row `[a1, …, ad, b]` and a point x.
pub fn side(row: &Filtered, point: &Filtered) -> Ordering {
    let d = point.near.len();
    let estimate = row.near.iter().zip(&point.near).fold(-row.near[d], |sum, (&a, &x)| sum + a * x);
    estimate.sign_or(|| Rational::dot(&row.exact[..d], &point.exact) - &row.exact[d])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::{from_f64, power_of_ten, ratio};
    use dashu_base::Abs;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn an_estimate_contains_the_exact_value() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(2);
        for _ in 0..3000 {
            let scale = power_of_ten([0, -160, 100, -310][rng.random_range(0..4)]);
            let [a, b, c, d] =
                [(); 4].map(|()| ratio(rng.random_range(-9..9), rng.random_range(1..9)) * &scale);
            let [p, q, r, s] = [&a, &b, &c, &d].map(Interval::of);
            let (estimate, exact) = ((p + q) * (r - s) - p * r, (&a + &b) * (&c - &d) - &a * &c);
            assert_eq!(estimate.sign_or(|| exact.clone()), exact.cmp(&Rational::ZERO));
            assert!((from_f64(estimate.value).unwrap() - exact).abs() <= from_f64(estimate.radius).unwrap());
        }
    }

    #[test]
    fn overflow_decides_nothing() {
        let huge = Interval::of(&power_of_ten(300));
        assert_eq!((huge * huge).sign(), None);
        assert_eq!((huge * huge - huge * huge).sign(), None);
    }
}
