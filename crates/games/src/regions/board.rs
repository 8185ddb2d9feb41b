//! The pieces in play, and the regions that hold points.
//!
//! A region is known by the signs of its points, so scoring never builds a cell.

use std::cmp::Ordering;
use std::sync::Arc;

use itertools::Itertools;
use partita_geometry::predicates::Filtered;
use partita_geometry::{Hyperplane, Rational};

use super::Scoring;
use crate::game::MAX_SEATS;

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
    /// The number of each point's region.
    homes: Vec<usize>,
    /// The regions that hold points.
    occupied: Vec<Occupied>,
    /// How many of them each seat holds.
    held: [u64; MAX_SEATS],
}

#[derive(Clone, Debug)]
struct Occupied {
    /// One of its points.
    witness: usize,
    /// A hash of its signs, which spares most comparisons of them.
    hash: u64,
    counts: [u32; MAX_SEATS],
}

impl Board {
    pub fn signs(&self, at: &Filtered) -> Vec<bool> {
        self.boundaries.iter().map(|boundary| boundary.side(at) == Ordering::Greater).collect()
    }

    pub fn add_point(&mut self, at: &[Rational], seat: usize, scoring: Scoring) {
        let at = Filtered::new(at.to_vec());
        let signs = self.signs(&at);
        let hash = signs.iter().fold(0, |hash, &plus| extended(hash, plus));
        let is_home = |region: &Occupied| region.hash == hash && self.points[region.witness].signs == signs;
        let home = self.occupied.iter().position(is_home).unwrap_or_else(|| {
            self.occupied.push(Occupied { witness: self.points.len(), hash, counts: [0; MAX_SEATS] });
            self.occupied.len() - 1
        });
        let counts = &mut self.occupied[home].counts;
        scoring.holder(counts).inspect(|&holder| self.held[holder] -= 1);
        counts[seat] += 1;
        scoring.holder(counts).inspect(|&holder| self.held[holder] += 1);
        self.homes.push(home);
        self.points.push(Point { signs, at: Arc::new(at), seat });
    }

    pub fn add_boundary(&mut self, boundary: &Hyperplane, scoring: Scoring) {
        let before = std::mem::take(&mut self.occupied);
        // The new numbers of the two sides of each old region.
        let mut halves = vec![[None; 2]; before.len()];
        for (index, (point, home)) in self.points.iter_mut().zip(&mut self.homes).enumerate() {
            let plus = boundary.side(&point.at) == Ordering::Greater;
            point.signs.push(plus);
            *home = *halves[*home][usize::from(plus)].get_or_insert_with(|| {
                let hash = extended(before[*home].hash, plus);
                self.occupied.push(Occupied { witness: index, hash, counts: [0; MAX_SEATS] });
                self.occupied.len() - 1
            });
            self.occupied[*home].counts[point.seat] += 1;
        }
        self.held = [0; MAX_SEATS];
        let holders = self.occupied.iter().filter_map(|region| scoring.holder(&region.counts));
        holders.for_each(|seat| self.held[seat] += 1);
        self.boundaries.push(Arc::new(boundary.clone()));
    }

    pub fn held(&self, seats: usize) -> &[u64] {
        &self.held[..seats]
    }

    /// In the order of their signs.
    pub fn regions(&self, seats: usize, scoring: Scoring) -> Vec<Region<'_>> {
        let empty = |Occupied { witness, counts, .. }: &Occupied| Region {
            signs: &self.points[*witness].signs,
            points: Vec::new(),
            counts: counts[..seats].into(),
            holder: scoring.holder(counts),
        };
        let mut regions = self.occupied.iter().map(empty).collect_vec();
        self.homes.iter().enumerate().for_each(|(index, &home)| regions[home].points.push(index));
        regions.sort_unstable_by_key(|region| region.signs);
        regions
    }

    /// The squared distance from a spot to each boundary.
    pub fn gaps_to_point(&self, at: &[Rational]) -> impl Iterator<Item = Rational> {
        self.boundaries.iter().map(|boundary| boundary.distance_squared(at))
    }

    /// The squared distance from a hyperplane to each point.
    pub fn gaps_to_boundary(&self, boundary: &Hyperplane) -> impl Iterator<Item = Rational> {
        self.points.iter().map(|point| boundary.distance_squared(point.at.exact()))
    }
}

/// The hash of some signs and one more: a step of FNV-1a.
fn extended(hash: u64, plus: bool) -> u64 {
    (hash ^ (1 + u64::from(plus))).wrapping_mul(0x100_0000_01b3)
}
