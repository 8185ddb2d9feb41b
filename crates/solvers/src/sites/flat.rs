//! Vectors, rings and half-planes in floats.

pub use partita_geometry::voronoi::plane::{Bounds, Xy as Point, cross, dot, length as norm, minus};

/// A closed ring, without its first point repeated. What it encloses is on its left.
pub type Ring = Vec<Point>;

/// `from` + `length` · `direction`.
pub fn step(from: Point, direction: Point, length: f64) -> Point {
    [from[0] + length * direction[0], from[1] + length * direction[1]]
}

pub fn lerp(from: Point, to: Point, share: f64) -> Point {
    step(from, minus(to, from), share)
}

pub fn distance(a: Point, b: Point) -> f64 {
    norm(minus(a, b))
}

/// The direction of a vector. The zero vector points east.
pub fn unit(a: Point) -> Point {
    let length = norm(a);
    if length > 0.0 { [a[0] / length, a[1] / length] } else { [1.0, 0.0] }
}

/// A vector turned a quarter turn clockwise.
pub fn right(a: Point) -> Point {
    [a[1], -a[0]]
}

/// The direction `angle` radians counterclockwise from east.
pub fn heading(angle: f64) -> Point {
    let (sin, cos) = angle.sin_cos();
    [cos, sin]
}

/// The point of a segment nearest to `point`.
pub fn foot(from: Point, to: Point, point: Point) -> Point {
    let along = minus(to, from);
    let share = dot(minus(point, from), along) / dot(along, along);
    if share > 0.0 { step(from, along, share.min(1.0)) } else { from }
}

pub fn sides(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    ring.iter().copied().zip(ring.iter().skip(1).chain(ring.first()).copied())
}

/// Positive for a counterclockwise ring.
pub fn ring_area(ring: &[Point]) -> f64 {
    0.5 * sides(ring).map(|(a, b)| cross(minus(a, ring[0]), minus(b, ring[0]))).sum::<f64>()
}

/// +1 or −1 if a segment passes upward or downward to the east of `point`, else 0.
pub fn winding(from: Point, to: Point, point: Point) -> f64 {
    let turn = cross(minus(to, from), minus(point, from));
    match (from[1] <= point[1], to[1] <= point[1]) {
        (true, false) if turn > 0.0 => 1.0,
        (false, true) if turn < 0.0 => -1.0,
        _ => 0.0,
    }
}

/// The points on the side of `origin` that `normal` points to.
#[derive(Clone, Copy, Debug)]
pub struct HalfPlane {
    pub origin: Point,
    pub normal: Point,
}

impl HalfPlane {
    /// The points nearer to `near` than to `far`.
    pub fn nearer(near: Point, far: Point) -> Self {
        Self { origin: lerp(near, far, 0.5), normal: unit(minus(near, far)) }
    }

    pub fn depth(&self, point: Point) -> f64 {
        dot(minus(point, self.origin), self.normal)
    }

    /// Where a segment leaves the half-plane.
    pub fn exit(&self, inside: Point, outside: Point) -> Point {
        let (here, there) = (self.depth(inside), self.depth(outside));
        lerp(outside, inside, there / (there - here))
    }

    pub fn clip(&self, convex: &[Point]) -> Ring {
        let kept = |(from, to): (Point, Point)| match (self.depth(from) > 0.0, self.depth(to) > 0.0) {
            (true, true) => [Some(from), None],
            (true, false) => [Some(from), Some(self.exit(from, to))],
            (false, true) => [None, Some(self.exit(to, from))],
            (false, false) => [None, None],
        };
        sides(convex).flat_map(kept).flatten().collect()
    }
}

pub fn middle(bounds: &Bounds) -> Point {
    lerp(bounds.low, bounds.high, 0.5)
}

/// The four half-planes whose common part is a box.
pub fn walls(bounds: &Bounds) -> [HalfPlane; 4] {
    [
        (bounds.low, [1.0, 0.0]),
        (bounds.low, [0.0, 1.0]),
        (bounds.high, [-1.0, 0.0]),
        (bounds.high, [0.0, -1.0]),
    ]
    .map(|(origin, normal)| HalfPlane { origin, normal })
}
