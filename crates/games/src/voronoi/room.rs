//! Where a new point may still go.
//!
//! The spot farthest from all sites is a corner of some cell, so the corners say exactly whether
//! `min_distance` leaves any room.

use itertools::Itertools;
use partita_core::{Error, Result, Rng, Rule, seeded};
use partita_geometry::Rational;
use partita_geometry::number::{from_f64, power_of_ten, ratio, rounded, to_f64};
use partita_geometry::plane::edges;
use partita_geometry::polygon::Polygon;
use partita_geometry::voronoi::Space;
use rand::RngExt;

use super::Position;

const ATTEMPTS: i32 = 120;

impl Position {
    /// The corners of the cells where a new point may go, the farthest from its site first.
    pub fn open_corners(&self) -> Vec<Vec<Rational>> {
        let (cells, least) = (self.cells(), self.setting().rules.min_distance.sqr());
        let of_site = |site: usize| cells.corners(site).into_iter().map(move |corner| (site, corner));
        let corners = (0..cells.len()).flat_map(of_site).filter_map(|(site, corner)| {
            let squared = cells.frame().norm.squared(&corner);
            let local = corner.iter().zip(cells.site(site)).map(|(step, from)| step + from).collect_vec();
            (!squared.is_zero() && squared >= least).then(|| (-squared, self.space().global(&local)))
        });
        corners.sorted().dedup().map(|(_, corner)| corner).collect()
    }

    /// Whether any point is legal.
    pub fn has_room(&self) -> bool {
        let zone = (2.0 * to_f64(&self.setting().rules.min_distance)).powi(self.space().dimension() as i32);
        self.sites().is_empty()
            || zone * (self.sites().len() as f64) < 0.99 * to_f64(&self.space().measure())
            || self.random_point(&mut seeded(0, 0)).is_ok()
    }

    /// The error for a board that has no room.
    pub fn no_room(&self) -> Error {
        let least = &self.setting().rules.min_distance;
        Error::impossible(format!(
            "no legal spot is left: the whole board is within {} {least} of a site",
            Rule::MinDistance
        ))
    }

    /// A legal point at random, with short decimals. It is uniform unless there is hardly any room.
    pub fn random_point(&self, rng: &mut Rng) -> Result<Vec<Rational>> {
        for attempt in 0..ATTEMPTS {
            let digits = 4 + attempt / 16;
            let mut local = self
                .space()
                .size()
                .iter()
                .map(|side| between(&Rational::ZERO, side, digits, rng))
                .collect_vec();
            if let Space::Polygon(polygon) = self.space()
                && 2 * attempt >= ATTEMPTS
                && let Some(x) = across(polygon, &local[1], digits, rng)
            {
                local[0] = x;
            }
            let point = self.space().global(&local);
            if self.check(&point).is_ok() {
                return Ok(point);
            }
        }
        let mut corners = self.open_corners();
        if let (Space::Polygon(polygon), true) = (self.space(), self.sites().is_empty()) {
            corners = polygon.rings()[0].iter().map(|corner| corner.to_vec()).collect();
        }
        match corners.len() {
            0 => Err(self.no_room()),
            count => Ok(corners.swap_remove(rng.random_range(0..count))),
        }
    }
}

/// A number between two others, to about `digits` digits of their difference.
fn between(low: &Rational, high: &Rational, digits: i32, rng: &mut Rng) -> Rational {
    let share = ratio(rng.random_range(0..=1 << 40), 1 << 40);
    rounded(&(low + (high - low) * share), &((high - low) * power_of_ten(-digits)))
}

/// An x inside a polygon at the height y, both measured from its low corner. This finds corridors
/// that are too thin to hit by chance.
fn across(polygon: &Polygon, y: &Rational, digits: i32, rng: &mut Rng) -> Option<Rational> {
    let crossing =
        polygon.local().all().iter().flat_map(|ring| edges(ring)).filter(|(a, b)| (a[1] > *y) != (b[1] > *y));
    let xs = crossing.map(|(a, b)| &a[0] + (&b[0] - &a[0]) * (y - &a[1]) / (&b[1] - &a[1])).sorted();
    let spans: Vec<(Rational, Rational)> = xs.tuples().filter(|(low, high)| low < high).collect();
    let total = spans.iter().fold(Rational::ZERO, |sum, (low, high)| sum + high - low);
    let mut left = total * from_f64(rng.random())?;
    let (low, high) = spans.iter().find(|(low, high)| {
        left -= high - low;
        left < Rational::ZERO
    })?;
    Some(between(low, high, digits, rng))
}
