//! The pieces in play, and the regions that hold points.
//!
//! A region is known by the signs of its points, so scoring never builds a cell.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use partita_geometry::predicates::Filtered;
use partita_geometry::{Hyperplane, Rational};

use super::Scoring;

/// A played point.
#[derive(Clone, Debug)]
pub struct Point {
    pub at: Arc<Filtered>,
    pub seat: usize,
    /// For each boundary, whether the point is on its `+` side.
    pub signs: Vec<bool>,
}

/// A region with at least one point in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Region<'a> {
    pub signs: &'a [bool],
    pub points: Vec<usize>,
    /// How many of the points each seat has.
    pub counts: Vec<u32>,
    pub holder: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Board {
    pub points: Vec<Point>,
    pub boundaries: Vec<Arc<Hyperplane>>,
}

impl Board {
    pub fn signs(&self, at: &Filtered) -> Vec<bool> {
        self.boundaries.iter().map(|boundary| boundary.side(at) == Ordering::Greater).collect()
    }

    pub fn add_point(&mut self, at: &[Rational], seat: usize) {
        let at = Filtered::new(at.to_vec());
        self.points.push(Point { signs: self.signs(&at), at: Arc::new(at), seat });
    }

    pub fn add_boundary(&mut self, boundary: &Hyperplane) {
        self.points
            .iter_mut()
            .for_each(|point| point.signs.push(boundary.side(&point.at) == Ordering::Greater));
        self.boundaries.push(Arc::new(boundary.clone()));
    }

    pub fn regions(&self, seats: usize, scoring: Scoring) -> Vec<Region<'_>> {
        let mut members = BTreeMap::<&[bool], Vec<usize>>::new();
        for (index, point) in self.points.iter().enumerate() {
            members.entry(&point.signs).or_default().push(index);
        }
        let region = |(signs, points): (_, Vec<usize>)| {
            let mut counts = vec![0; seats];
            points.iter().for_each(|&index| counts[self.points[index].seat] += 1);
            Region { signs, points, holder: scoring.holder(&counts), counts }
        };
        members.into_iter().map(region).collect()
    }
}
