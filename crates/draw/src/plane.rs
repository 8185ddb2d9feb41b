//! Cutting convex shapes by lines, in pixels. A line is `[a, b, c]` as [`crate::View::trace`] gives it.

use itertools::Itertools;

use crate::Pixel;

/// How far a pixel is into the `+` side of a line.
pub fn depth([a, b, c]: [f64; 3], [x, y]: Pixel) -> f64 {
    a * x + b * y - c
}

fn crossing(line: [f64; 3], from: Pixel, to: Pixel) -> Option<Pixel> {
    let (here, there) = (depth(line, from), depth(line, to));
    ((here > 0.0) != (there > 0.0))
        .then(|| [0, 1].map(|i| from[i] + (to[i] - from[i]) * here / (here - there)))
}

/// The part of a convex ring on the `+` side of a line, or on the other.
pub fn cut(ring: &[Pixel], line: [f64; 3], plus: bool) -> Vec<Pixel> {
    let kept = |corner: Pixel| ((depth(line, corner) > 0.0) == plus).then_some(corner);
    let edges = ring.iter().copied().circular_tuple_windows();
    edges.flat_map(|(from, to)| [kept(from), crossing(line, from, to)]).flatten().collect()
}

/// The piece of a line inside a convex ring.
pub fn chord(ring: &[Pixel], line: [f64; 3]) -> Option<[Pixel; 2]> {
    ring.iter()
        .copied()
        .circular_tuple_windows()
        .filter_map(|(from, to)| crossing(line, from, to))
        .next_array()
}

/// A ring that looks like a circle.
pub fn circle([x, y]: Pixel, radius: f64) -> Vec<Pixel> {
    let corner = |step: u8| (f64::from(step) * std::f64::consts::TAU / 72.0).sin_cos();
    (0..72).map(corner).map(|(sin, cos)| [x + radius * cos, y + radius * sin]).collect()
}
