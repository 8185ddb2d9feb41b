//! Float vectors and hyperplanes of up to `N` dimensions. Unused coordinates are zero.

use std::array::from_fn;
use std::ops::{Add, Mul, Sub};

use rand::RngExt;

/// The most dimensions that the rules allow.
pub const MAX_DIMENSION: usize = 32;

/// A random source that is cheap to seed, and the same on every machine.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vector<const N: usize>(pub [f64; N]);

impl<const N: usize> Vector<N> {
    pub const ZERO: Self = Self([0.0; N]);

    pub fn new(entries: impl IntoIterator<Item = f64>) -> Self {
        let mut entries = entries.into_iter().fuse();
        Self(from_fn(|_| entries.next().unwrap_or(0.0)))
    }

    /// A point of the cube from −1 to 1.
    pub fn random(dimension: usize, dice: &mut Dice) -> Self {
        Self::new((0..dimension).map(|_| dice.random_range(-1.0..1.0)))
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        (1..N).fold(self.0[0] * other.0[0], |sum, axis| sum + self.0[axis] * other.0[axis])
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same direction with length 1, or zero.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-150))
    }

    /// The size of the largest coordinate.
    pub fn extent(self) -> f64 {
        self.0.iter().fold(0.0, |most, x| x.abs().max(most))
    }

    /// What is left at right angles to some orthonormal vectors.
    pub fn without(self, basis: &[Self]) -> Self {
        basis.iter().fold(self, |rest, &axis| rest - axis * rest.dot(axis))
    }
}

impl<const N: usize> Add for Vector<N> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(from_fn(|axis| self.0[axis] + other.0[axis]))
    }
}

impl<const N: usize> Sub for Vector<N> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(from_fn(|axis| self.0[axis] - other.0[axis]))
    }
}

impl<const N: usize> Mul<f64> for Vector<N> {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0.map(|x| x * factor))
    }
}

/// normal · x = offset.
#[derive(Clone, Copy, Debug)]
pub struct Plane<const N: usize> {
    pub normal: Vector<N>,
    pub offset: f64,
}

impl<const N: usize> Plane<N> {
    /// The signed distance, for a normal of length 1.
    #[inline]
    pub fn height(&self, at: Vector<N>) -> f64 {
        self.normal.dot(at) - self.offset
    }

    pub fn flipped(self) -> Self {
        Self { normal: self.normal * -1.0, offset: -self.offset }
    }
}
