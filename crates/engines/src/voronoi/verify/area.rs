//! Lower bounds on the area of convex polygons whose edges move with some parameters.
//!
//! The area is Lipschitz in the parameters, so by the mean value theorem it is at least its value at one point of
//! a box, plus the least that its slopes can add from there (Moore, "Interval Analysis", 1966).

use itertools::Itertools;

use super::interval::{Enclosure, HALF, Pair};

/// A polygon inside the part of a convex one where an affine function is negative.
///
/// Each corner encloses a true point of the old boundary, in order, so the true polygon is convex too.
pub fn clip(polygon: &[Pair], height: impl Fn(Pair) -> Enclosure) -> Vec<Pair> {
    // With f(a) ≤ p < 0 ≤ q and f(b) ≤ q, f is at most 0 up to the share p / (p − q) of the way to b.
    let towards = |(a, p): (Pair, f64), (b, q): (Pair, f64)| {
        let share = Enclosure::exactly((-p / (q - p).next_up()).next_down().max(0.0));
        a * (Enclosure::exactly(1.0) - share) + b * share
    };
    let corners = polygon.iter().map(|&corner| (corner, height(corner).1)).collect_vec();
    let mut kept = Vec::new();
    for (a, b) in corners.into_iter().circular_tuple_windows() {
        match (a.1 < 0.0, b.1 < 0.0) {
            (true, true) => kept.push(a.0),
            (true, false) => kept.extend([a.0, towards(a, b)]),
            (false, true) => kept.push(towards(b, a)),
            (false, false) => {}
        }
    }
    kept
}

/// Of an anticlockwise polygon.
pub fn area(polygon: &[Pair]) -> Enclosure {
    Enclosure::sum(polygon.iter().circular_tuple_windows().map(|(a, b)| a.cross(*b))) * HALF
}

/// An edge on the line m + σu⊥, as a range of σ. Throughout the box it holds `inner`, and lies in `outer`.
pub struct Edge {
    inner: [f64; 2],
    outer: [f64; 2],
}

impl Edge {
    /// Where cσ ≤ e for each (c, e) of `limits`. `None` if u may be too short to bound σ: the edge must be within
    /// 8 of m.
    pub fn new(u: Pair, limits: impl Iterator<Item = (Enclosure, Enclosure)>) -> Option<Self> {
        let length = Some(u.0.least().max(u.1.least())).filter(|&length| length > 1e-30)?;
        let all = [-9.0 / length, 9.0 / length];
        let (mut inner, mut outer) = (all, all);
        for (c, e) in limits {
            let (up, down) = (f64::next_up, f64::next_down);
            inner = solve(solve(inner, c.0, e.0, [up, down]), c.1, e.0, [up, down]);
            let either = [c.0, c.1].map(|c| solve(outer, c, e.1, [down, up]));
            outer = [either[0][0].min(either[1][0]), either[0][1].max(either[1][1])];
        }
        Some(Self { inner, outer })
    }

    /// The integral of α − σβ along it. If the polygon is where (x − m)·u ≤ 0, this is the rate at which the edge
    /// adds to its area, for α = u·m′ and β = u × u′.
    pub fn integral(&self, alpha: Enclosure, beta: Enclosure) -> Enclosure {
        let perhaps = |from: f64, to: f64| {
            let length = Enclosure(0.0, (to - from).next_up());
            if from < to { length * (alpha - Enclosure(from, to) * beta) } else { Enclosure::default() }
        };
        let ([first, last], [from, to]) = (self.outer, self.inner);
        if from >= to {
            return perhaps(first, last);
        }
        let [low, high] = self.inner.map(Enclosure::exactly);
        (high - low) * (alpha - (low + high) * HALF * beta) + perhaps(first, from) + perhaps(to, last)
    }
}

/// The part of a range where cσ ≤ e, with a rounding for each end. An empty one runs from ∞ to −∞.
fn solve([low, high]: [f64; 2], c: f64, e: f64, round: [fn(f64) -> f64; 2]) -> [f64; 2] {
    let low = if c < 0.0 { low.max(round[0](e / c)) } else { low };
    let high = if c > 0.0 { high.min(round[1](e / c)) } else { high };
    if low > high || (c == 0.0 && e < 0.0) { [f64::INFINITY, f64::NEG_INFINITY] } else { [low, high] }
}

/// A lower bound throughout a box on a function with these slopes, given lower bounds at single points.
///
/// Any point of the box would do. This one gives the best bound (Baumann, "Optimal centered forms", 1988).
pub fn least(sides: &[Enclosure], slopes: &[Enclosure], at: impl Fn(&[Enclosure]) -> Enclosure) -> f64 {
    let centre = |(side, slope): (&Enclosure, &Enclosure)| {
        let share = if slope.0 >= 0.0 { 0.0 } else { -slope.0 / (slope.1.max(0.0) - slope.0) };
        Enclosure::exactly((side.0 + share * (side.1 - side.0)).clamp(side.0, side.1))
    };
    let centre = sides.iter().zip(slopes).map(centre).collect_vec();
    let change = Enclosure::sum((0..sides.len()).map(|k| slopes[k] * (sides[k] - centre[k])));
    (at(&centre) + change).0.max(0.0)
}
