//! Ranges of floats, and with them the range of an area's slope over a box.
//!
//! The formulas are those of `docs/voronoi-proofs.md`. Nothing is rounded outwards. Instead every number is at most
//! a few units, so that what a few operations lose is below [`SLACK`], and each range that matters is widened by
//! that. The bounds only grow with their ranges, so a checker that rounds outwards finds them no worse.

use std::ops::{Add, Mul, Neg, Sub};

use partita_geometry::plane::Vector;

/// About a hundred roundings of a number near 1.
pub const SLACK: f64 = 2e-14;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub low: f64,
    pub high: f64,
}

// Unlike `f64::min` and `f64::max`, each of these is one instruction.
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

impl Span {
    pub const UNIT: Self = Self { low: 0.0, high: 1.0 };

    pub fn at(x: f64) -> Self {
        Self { low: x, high: x }
    }

    pub fn width(self) -> f64 {
        self.high - self.low
    }

    pub fn middle(self) -> f64 {
        (self.low + self.high) / 2.0
    }

    pub fn half(self, upper: bool) -> Self {
        if upper { Self { low: self.middle(), ..self } } else { Self { high: self.middle(), ..self } }
    }

    /// Its distance from 0.
    pub fn clearance(self) -> f64 {
        greater(greater(self.low, -self.high), 0.0)
    }

    fn loose(self) -> Self {
        Self { low: self.low - SLACK, high: self.high + SLACK }
    }
}

impl Add for Span {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { low: self.low + other.low, high: self.high + other.high }
    }
}

impl Neg for Span {
    type Output = Self;
    fn neg(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }
}

impl Sub for Span {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { low: self.low - other.high, high: self.high - other.low }
    }
}

impl Mul<f64> for Span {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        let (a, b) = (self.low * factor, self.high * factor);
        Self { low: lesser(a, b), high: greater(a, b) }
    }
}

impl Mul for Span {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self * other.low, self * other.high);
        Self { low: lesser(a.low, b.low), high: greater(a.high, b.high) }
    }
}

/// A range of vectors.
pub type Spans = [Span; 2];

pub fn fixed(vector: Vector) -> Spans {
    vector.0.map(Span::at)
}

pub fn sum(a: Spans, b: Spans) -> Spans {
    [a[0] + b[0], a[1] + b[1]]
}

pub fn difference(a: Spans, b: Spans) -> Spans {
    [a[0] - b[0], a[1] - b[1]]
}

pub fn dot<T: Copy>(a: Spans, b: [T; 2]) -> Span
where
    Span: Mul<T, Output = Span>,
{
    a[0] * b[0] + a[1] * b[1]
}

pub fn cross<T: Copy>(a: Spans, b: [T; 2]) -> Span
where
    Span: Mul<T, Output = Span>,
{
    a[0] * b[1] - a[1] * b[0]
}

/// The part of a moving line that is an edge, as ranges of σ: what surely is, and what may be.
#[derive(Clone, Copy)]
pub struct Chord {
    sure: Span,
    possible: Span,
}

impl Chord {
    /// The whole of a line with the normal u. `None` if that may be too short to tell.
    pub fn along(u: Spans) -> Option<Self> {
        let length = greater(u[0].clearance(), u[1].clearance());
        let whole = Span { low: -10.0 / length, high: 10.0 / length };
        (length > 100.0 * SLACK).then_some(Self { sure: whole, possible: whole })
    }

    pub fn is_gone(&self) -> bool {
        self.possible.low >= self.possible.high
    }

    /// Keeps the σ with cσ ≤ e.
    #[inline]
    pub fn limit(&mut self, c: Span, e: Span) {
        let (c, e, Self { sure, possible }) = (c.loose(), e.loose(), self);
        if c.low > 0.0 {
            sure.high = lesser(sure.high, e.low / if e.low > 0.0 { c.high } else { c.low });
            possible.high = lesser(possible.high, e.high / if e.high > 0.0 { c.low } else { c.high });
        } else if c.high < 0.0 {
            sure.low = greater(sure.low, e.low / if e.low > 0.0 { c.low } else { c.high });
            possible.low = greater(possible.low, e.high / if e.high > 0.0 { c.high } else { c.low });
        } else {
            // c may have either sign. For a negative e this makes `sure` empty.
            let (down, up) = (lesser(c.low, -SLACK), greater(c.high, SLACK));
            *sure = Span { low: greater(sure.low, e.low / down), high: lesser(sure.high, e.low / up) };
            // And then no σ between these two is possible.
            let (below, above) = (e.high / up, e.high / down);
            if e.high < 0.0 && possible.low > below {
                possible.low = greater(possible.low, above);
            }
            if e.high < 0.0 && possible.high < above {
                possible.high = lesser(possible.high, below);
            }
        }
    }

    /// The range of ∫ (α − σβ) dσ.
    #[inline]
    pub fn integral(&self, alpha: Span, beta: Span) -> Span {
        let (alpha, beta, Self { sure, possible }) = (alpha.loose(), beta.loose(), *self);
        let perhaps = |low: f64, high: f64| {
            let whole = (alpha - Span { low, high } * beta) * greater(high - low, 0.0);
            Span { low: lesser(whole.low, 0.0), high: greater(whole.high, 0.0) }
        };
        if sure.low >= sure.high {
            return perhaps(possible.low, possible.high);
        }
        (alpha - beta * sure.middle()) * sure.width()
            + perhaps(possible.low, sure.low)
            + perhaps(sure.high, possible.high)
    }
}

/// Where along a side to measure a function with this slope, and how much lower it can be elsewhere on the side.
pub fn lowest(side: Span, slope: Span) -> (f64, f64) {
    match (slope.low >= 0.0, slope.high <= 0.0) {
        (true, _) => (side.low, 0.0),
        (_, true) => (side.high, 0.0),
        _ => {
            let below = side.width() * -slope.low / slope.width();
            (side.low + below, below * slope.high)
        }
    }
}
