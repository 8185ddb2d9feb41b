//! A bound on what one more point gains under the Manhattan metric, over a convex region.
//! `docs/voronoi-proofs.md` derives it.
//!
//! The gain jumps on the diagonals through the sites, so regions are exact, and are cut there first.

use itertools::Itertools;
use partita_geometry::number::{exactly, power_of_ten, rounded};
use partita_geometry::plane::{HalfPlane, Ring, Vector, clip, edges, signed_area};
use partita_geometry::polygon::Point;
use partita_geometry::{Number, Rational};

use super::ground::{Ground, NEARLY_LEGAL, Near};
use super::slopes::SLACK;
use super::tree::{Appraisal, Subdivision};
use crate::voronoi::certificate::Tree;

/// The two axes of cuts: x + y and x − y.
const DIAGONALS: [Vector; 2] = [Vector([1.0, 1.0]), Vector([1.0, -1.0])];
/// Floats this close to a diagonal cannot tell their side of it, and regions this small are not cut.
const UNSURE: f64 = 1e-12;

/// A convex polygon, measured from a site.
pub struct Patch {
    site: usize,
    corners: Vec<Point>,
}

pub struct ManhattanGain<'a>(pub &'a Ground);

fn along([x, y]: &Point, axis: usize) -> Rational {
    if axis == 0 { x + y } else { x - y }
}

/// A side of what a point p takes: normal·x ≤ pull·p + offset.
type Side = (Vector, Vector, f64);

impl ManhattanGain<'_> {
    pub fn root(&self, sector: usize) -> Patch {
        let sector = &self.0.tiling.sectors[sector];
        Patch { site: self.0.tiling.tiles[sector.tile].site, corners: sector.corners.to_vec() }
    }

    /// Where a diagonal through a tile's site lies, as seen from the patch's.
    fn level(&self, patch: &Patch, near: &Near, axis: usize) -> Rational {
        let (sites, size) = (&self.0.tiling.sites, &self.0.tiling.size);
        let there = &sites[self.0.tiles[near.tile].site];
        along(
            &[0, 1].map(|k| &there[k] - &sites[patch.site][k] - &size[k] * Rational::from(near.shift[k])),
            axis,
        )
    }

    /// For a tile in the quadrant `sigma` of its site.
    fn sides(&self, sigma: Vector) -> Vec<Side> {
        let pulls = [[-sigma[0], sigma[1]], [sigma[0], -sigma[1]], (-sigma).0].map(Vector);
        let size = Ground::float(&self.0.tiling.size);
        let walls = [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]]
            .map(Vector)
            .into_iter()
            .filter(|_| self.0.tiling.wraps);
        let walls = walls.map(|out| (out, out, out.dot(size).abs() / 2.0));
        pulls.into_iter().map(|pull| (pull - sigma, pull, 0.0)).chain(walls).collect()
    }
}

fn taken(tile: &[Vector], sides: &[Side], pulled: impl Fn(Vector) -> f64) -> Ring {
    let inside =
        |&(normal, pull, offset): &Side| HalfPlane { normal, offset: pulled(pull) + offset }.flipped();
    sides[1..].iter().fold(inside(&sides[0]).clip(tile), |ring, side| inside(side).clip(&ring))
}

/// The gradient of the area of what a point at `centre` takes.
fn gradient(ring: &[Vector], sides: &[Side], centre: Vector) -> Vector {
    edges(ring).fold(Vector::ZERO, |sum, (&a, &b)| {
        let holds = |(normal, pull, offset): &&Side| {
            [a, b].iter().all(|&x| (normal.dot(x) - pull.dot(centre) - offset).abs() < SLACK)
        };
        sides
            .iter()
            .find(holds)
            .map_or(sum, |&(normal, pull, _)| sum + pull * (normal.cross(b - a) / normal.length_squared()))
    })
}

impl Subdivision for ManhattanGain<'_> {
    type Region = Patch;
    type Item = Rational;
    /// A site, and an offset from it.
    type Witness = (usize, Vector);
    type Memory = ();
    const LEAVES_HAVE_ITEMS: bool = false;

    fn axes(&self) -> usize {
        2
    }

    fn halves(&self, patch: &Patch, axis: usize, level: Option<&Rational>) -> [Patch; 2] {
        let level = level.cloned().unwrap_or_default();
        let between =
            |a: &Point, b: &Point, share: Rational, _| [0, 1].map(|k| &a[k] + (&b[k] - &a[k]) * &share);
        [1, -1].map(|sign| {
            let depth = |corner: &Point| (&level - along(corner, axis)) * Rational::from(sign);
            Patch { site: patch.site, corners: clip(&patch.corners, depth, between) }
        })
    }

    fn appraise(
        &self,
        patch: &Patch,
        target: f64,
        (cuts, _): (&mut Vec<Rational>, usize),
        _: &mut (),
    ) -> Appraisal<Self::Witness> {
        let corners = patch.corners.iter().map(Ground::float).collect_vec();
        let farthest = |way: Vector| {
            *corners.iter().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).expect("it has corners")
        };
        let length = |p: Vector| p[0].abs() + p[1].abs();
        let reach = corners.iter().copied().map(length).fold(0.0, f64::max);
        if corners.len() < 3 || reach < self.0.min_distance - UNSURE {
            return Appraisal::settled(0.0);
        }
        let weighted = [([100.0, 37.0], 47.0), ([-100.0, -37.0], 41.0), ([-29.0, 100.0], 13.0)];
        let centre = weighted
            .iter()
            .fold(Vector::ZERO, |sum, &(way, weight)| sum + farthest(Vector(way)) * (weight / 101.0));

        let (mut totals, mut value, mut jump) = (vec![0.0; corners.len()], 0.0, None::<(f64, usize, Near)>);
        for near in self.0.near(patch.site, reach) {
            let tile = &self.0.tiles[near.tile].ring;
            let sigma =
                Vector([0, 1].map(|k| if tile.iter().any(|corner| corner[k] > 0.0) { 1.0 } else { -1.0 }));
            let (axis, most) =
                (usize::from(sigma[0] != sigma[1]), |pull: Vector| pull.dot(farthest(pull) + near.origin));
            // Whether some of the patch lies that way from the diagonal through the tile's site.
            let passes = |way: Vector| {
                let by_corners = || {
                    let level = self.level(patch, &near, axis);
                    patch
                        .corners
                        .iter()
                        .any(|corner| along(corner, axis).cmp(&level) == way[0].total_cmp(&0.0))
                };
                if most(way).abs() > UNSURE { most(way) > 0.0 } else { by_corners() }
            };
            if !passes(sigma) {
                continue;
            }
            let (sides, seen) = (self.sides(sigma), centre + near.origin);
            let outer: f64 = signed_area(&taken(tile, &sides, |pull| most(pull) + SLACK));
            if outer <= 0.0 {
                continue;
            }
            let ring = taken(tile, &sides, |pull| pull.dot(seen));
            let (area, slope): (f64, _) = (signed_area(&ring), gradient(&ring, &sides, seen));
            for (total, &corner) in totals.iter_mut().zip(&corners) {
                let tangent = (area + slope.dot(corner - centre) / 2.0).powi(2) / area;
                *total += 10.0 * SLACK
                    + if 1009.0 * area < 337.0 * outer || outer < 1e-13 { outer } else { tangent };
            }
            value += if sigma.dot(seen) > UNSURE { area } else { 0.0 };
            if outer > jump.as_ref().map_or(UNSURE, |largest| largest.0) && passes(-sigma) {
                jump = Some((outer, axis, near));
            }
        }
        let bound = totals.into_iter().fold(0.0, f64::max);
        let reached =
            (length(centre) > self.0.min_distance - NEARLY_LEGAL).then_some((value, (patch.site, centre)));
        let ranges = DIAGONALS.map(|way| [way.dot(farthest(-way)), way.dot(farthest(way))]);
        let longer = usize::from(ranges[1][1] - ranges[1][0] > ranges[0][1] - ranges[0][0]);
        let [low, high] = ranges[longer];
        // No float lies between two diagonals that nearly meet, so no cut could show what a point gains there.
        let is_sliver = ranges[1 - longer][1] - ranges[1 - longer][0] < UNSURE && high - low < 0.01;
        if bound <= target || is_sliver || high - low < 100.0 * UNSURE {
            return Appraisal { reached, ..Appraisal::settled(bound) };
        }
        let middle =
            || rounded(&exactly((low + high) / 2.0), &power_of_ten((high - low).log10().floor() as i32 - 1));
        let (axis, level) =
            jump.map_or_else(|| (longer, middle()), |(_, axis, near)| (axis, self.level(patch, &near, axis)));
        cuts.push(level);
        Appraisal { bound, reached, axis: Some(axis), item: cuts.len() - 1 }
    }

    fn read_items(&self, tree: Tree) -> Option<Vec<Rational>> {
        Some(tree.cuts.into_iter().map(|cut| cut.0).collect())
    }

    fn with_items(cuts: Vec<Rational>) -> Tree {
        Tree { cuts: cuts.into_iter().map(Number).collect(), ..Tree::default() }
    }
}
