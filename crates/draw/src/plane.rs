//! Cutting convex shapes by lines, in pixels. A line is `[a, b, c]` as [`crate::View::trace`] gives it.

use itertools::Itertools;

use crate::Pixel;

/// How far a pixel is into the `+` side of a line.
pub fn depth([a, b, c]: [f64; 3], [x, y]: Pixel) -> f64 {
    a * x + b * y - c
}

fn crossing<const N: usize>(
    depth: impl Fn([f64; N]) -> f64,
    from: [f64; N],
    to: [f64; N],
) -> Option<[f64; N]> {
    let (here, there) = (depth(from), depth(to));
    ((here > 0.0) != (there > 0.0))
        .then(|| std::array::from_fn(|i| from[i] + (to[i] - from[i]) * here / (here - there)))
}

/// The part of a convex ring on the `+` side of a line, or on the other.
pub fn cut(ring: &[Pixel], line: [f64; 3], plus: bool) -> Vec<Pixel> {
    cut_by(ring, |at| depth(line, at), plus)
}

/// The part of a convex ring, in any dimension, where an affine function is positive, or the rest.
pub fn cut_by<const N: usize>(
    ring: &[[f64; N]],
    depth: impl Fn([f64; N]) -> f64,
    plus: bool,
) -> Vec<[f64; N]> {
    let kept = |corner: [f64; N]| ((depth(corner) > 0.0) == plus).then_some(corner);
    let edges = ring.iter().copied().circular_tuple_windows();
    edges.flat_map(|(from, to)| [kept(from), crossing(&depth, from, to)]).flatten().collect()
}

/// The piece of a line inside a convex ring.
pub fn chord(ring: &[Pixel], line: [f64; 3]) -> Option<[Pixel; 2]> {
    ring.iter()
        .copied()
        .circular_tuple_windows()
        .filter_map(|(from, to)| crossing(|at| depth(line, at), from, to))
        .next_array()
}

/// A ring that looks like a circle.
pub fn circle([x, y]: Pixel, radius: f64) -> Vec<Pixel> {
    let corner = |step: u8| (f64::from(step) * std::f64::consts::TAU / 72.0).sin_cos();
    (0..72).map(corner).map(|(sin, cos)| [x + radius * cos, y + radius * sin]).collect()
}
