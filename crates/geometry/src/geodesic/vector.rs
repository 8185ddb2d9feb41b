//! Float vectors of the plane, and wedges of directions decided by exact predicates.

use std::ops::{Add, Mul, Sub};

use super::Point;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub const ZERO: Self = Self { x: 0.0, y: 0.0 };

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The vector of length 1 in this direction; zero stays zero.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { self * length.recip() } else { Self::ZERO }
    }

    /// A quarter turn to the left.
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    pub fn turned(self, angle: f64) -> Self {
        let (sin, cos) = angle.sin_cos();
        self * cos + self.perp() * sin
    }

    /// The angle from this direction to another, between −π and π.
    pub fn angle_to(self, other: Self) -> f64 {
        self.cross(other).atan2(self.dot(other))
    }

    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    pub fn point(self) -> Point {
        [self.x, self.y]
    }

    /// Equal for equal vectors, whatever the sign of a zero.
    pub fn key(self) -> [u64; 2] {
        self.point().map(|coordinate| (coordinate + 0.0).to_bits())
    }

    pub fn mean(points: impl ExactSizeIterator<Item = Self>) -> Self {
        let count = points.len() as f64;
        points.fold(Self::ZERO, Add::add) * count.recip()
    }
}

impl From<Point> for Vector {
    fn from([x, y]: Point) -> Self {
        Self { x, y }
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

/// Twice the signed area of a triangle, with an exact sign: positive for a left turn.
pub fn orient(a: Vector, b: Vector, c: Vector) -> f64 {
    if b == c {
        return 0.0;
    }
    let coord = |Vector { x, y }| robust::Coord { x, y };
    robust::orient2d(coord(a), coord(b), coord(c))
}

/// Each item of a ring with the one after it.
pub fn around<T>(ring: &[T]) -> impl Iterator<Item = (&T, &T)> {
    ring.iter().zip(ring.iter().skip(1).chain(ring.first()))
}

/// The area of a ring, positive if it runs anticlockwise.
pub fn ring_area(ring: &[Vector]) -> f64 {
    around(ring).map(|(&from, &to)| (from - ring[0]).cross(to - ring[0])).sum::<f64>() / 2.0
}

/// Whether a point that is not on a ring is inside it.
pub fn ring_holds(ring: &[Vector], point: Vector) -> bool {
    let crosses = |(from, to): &(&Vector, &Vector)| {
        (from.y > point.y) != (to.y > point.y) && (orient(**from, **to, point) > 0.0) == (to.y > from.y)
    };
    around(ring).filter(crosses).count() % 2 == 1
}

/// The rays from some apex that lie anticlockwise from `right` up to `left`, less than a half turn.
#[derive(Clone, Copy, Debug)]
pub struct Wedge {
    pub right: Vector,
    pub left: Vector,
}

impl Wedge {
    /// Whether a point is in the closed wedge.
    pub fn holds(self, apex: Vector, point: Vector) -> bool {
        orient(apex, self.right, point) >= 0.0 && orient(apex, self.left, point) <= 0.0
    }

    /// The common part of two wedges, if it has any width.
    pub fn meet(self, other: Self, apex: Vector) -> Option<Self> {
        let inner = |mine, theirs| match other.holds(apex, mine) {
            true => Some(mine),
            false => self.holds(apex, theirs).then_some(theirs),
        };
        let (right, left) = (inner(self.right, other.right)?, inner(self.left, other.left)?);
        (orient(apex, right, left) > 0.0).then_some(Self { right, left })
    }

    /// The unit normals of the two sides, pointing inwards.
    pub fn normals(self, apex: Vector) -> [Vector; 2] {
        [(self.right - apex).unit().perp(), (apex - self.left).unit().perp()]
    }
}
