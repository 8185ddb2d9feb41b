//! That one more point gains at most so much, under the Manhattan metric. All numbers are exact.
//!
//! On a tile the distance to its site, the origin, is σ·x for some σ in {±1}². A point p takes the x that have
//! τ·(x − p) < σ·x for all four τ. For τ = σ that says σ·p > 0, which makes the gain jump. The other three bound a
//! convex polygon with fixed normals, and offsets that are linear in p. By the Brunn–Minkowski inequality the root of
//! its area A is concave in p, so A(p) ≤ (A(c) + ∇A(c)·(p − c) / 2)² / A(c) for any c. A sum of such squares is
//! convex, and so is greatest at a corner of the region.
//!
//! The gain is lower semicontinuous, so regions with no area need no bound.

use itertools::Itertools;
use partita_geometry::Rational;
use partita_geometry::number::{ratio, to_f64};
use partita_geometry::plane::{clip, edges, signed_area};
use partita_geometry::polygon::Point;
use partita_geometry::voronoi::Tiling;

use super::trees::Claim;
use crate::voronoi::certificate::Tree;

/// A convex polygon, measured from a site.
#[derive(Clone)]
pub struct Patch {
    site: usize,
    corners: Vec<Point>,
}

impl Patch {
    pub fn whole(tiling: &Tiling, sector: usize) -> Self {
        let sector = &tiling.sectors[sector];
        Self { site: tiling.tiles[sector.tile].site, corners: sector.corners.to_vec() }
    }
}

pub struct ManhattanGain<'a> {
    pub tiling: &'a Tiling,
    /// The tiles that can be taken.
    pub ground: &'a [usize],
    pub min_distance: Rational,
    /// The claim.
    pub most: Rational,
}

/// The x with normal·x ≤ pull·p + offset.
struct Side {
    normal: [i64; 2],
    pull: [i64; 2],
    offset: Rational,
}

fn dot([a, b]: [i64; 2], [x, y]: &Point) -> Rational {
    x * Rational::from(a) + y * Rational::from(b)
}

fn below(ring: &[Point], normal: [i64; 2], level: &Rational) -> Vec<Point> {
    clip(ring, |x| level - dot(normal, x), |a, b, share, _| [0, 1].map(|k| &a[k] + (&b[k] - &a[k]) * &share))
}

impl ManhattanGain<'_> {
    /// For each corner p of a region, a bound on what is taken of a tile. Together they come from one convex function.
    fn taken(&self, tile: &[Point], corners: &[Point]) -> Option<Vec<Rational>> {
        let sigma = [0, 1].map(|k| if tile.iter().any(|corner| corner[k] > Rational::ZERO) { 1 } else { -1 });
        let reach =
            |pull: [i64; 2]| corners.iter().map(|p| dot(pull, p)).max().expect("a region has corners");
        (reach(sigma) > Rational::ZERO).then_some(())?;
        let others = [[1, 1], [1, -1], [-1, 1], [-1, -1]].into_iter().filter(|&tau| tau != sigma);
        let mut sides = others
            .map(|tau| Side {
                normal: [tau[0] - sigma[0], tau[1] - sigma[1]],
                pull: tau,
                offset: Rational::ZERO,
            })
            .collect_vec();
        if self.tiling.wraps {
            // Only the nearest image counts.
            let axes = [([1, 0], 0), ([-1, 0], 0), ([0, 1], 1), ([0, -1], 1)];
            sides.extend(axes.map(|(normal, k)| Side {
                normal,
                pull: normal,
                offset: &self.tiling.size[k] * ratio(1, 2),
            }));
        }
        let polygon = |pulled: &dyn Fn([i64; 2]) -> Rational| {
            sides.iter().fold(tile.to_vec(), |ring, side| {
                below(&ring, side.normal, &(pulled(side.pull) + &side.offset))
            })
        };
        let outer = Some(signed_area::<Rational, _>(&polygon(&reach))).filter(|outer| !outer.is_zero())?;
        let centre = inner_point(corners);
        let ring = polygon(&|pull| dot(pull, &centre));
        let area: Rational = signed_area(&ring);
        // Either bound holds. The choice is at about a third, where no short fraction ties. A speck needs no more.
        if &area * ratio(1009, 337) < outer || outer < ratio(2, 10i64.pow(13)) {
            return Some(vec![outer; corners.len()]);
        }
        // An edge on a side moves out by pull·dp / |normal|. Where sides coincide, the first has the edge.
        let mut slope = Point::default();
        for (a, b) in edges(&ring) {
            let holds = |side: &&Side| {
                [a, b].iter().all(|x| dot(side.normal, x) == dot(side.pull, &centre) + &side.offset)
            };
            if let Some(Side { normal: [x, y], pull, .. }) = sides.iter().find(holds) {
                let length = (dot([-y, *x], b) - dot([-y, *x], a)) * ratio(1, x * x + y * y);
                (0..2).for_each(|k| slope[k] += &length * Rational::from(pull[k]));
            }
        }
        let rise = |p: &Point| &slope[0] * (&p[0] - &centre[0]) + &slope[1] * (&p[1] - &centre[1]);
        Some(corners.iter().map(|p| (&area + rise(p) * ratio(1, 2)).sqr() / &area).collect())
    }
}

/// A mean of three extreme corners, with weights that make a coincidence unlikely.
fn inner_point(corners: &[Point]) -> Point {
    let weighted = [([100, 37], 47), ([-100, -37], 41), ([-29, 100], 13)].map(|(way, weight)| {
        (
            corners.iter().max_by_key(|corner| dot(way, corner)).expect("a region has corners"),
            ratio(weight, 101),
        )
    });
    [0, 1].map(|k| weighted.iter().fold(Rational::ZERO, |sum, (corner, weight)| sum + &corner[k] * weight))
}

impl Claim for ManhattanGain<'_> {
    type Region = Patch;
    /// For each tile of the ground, its site in floats and the distance to its farthest corner.
    type Memory = Vec<([f64; 2], f64)>;

    fn cut(&self, patch: &Patch, axis: usize, tree: &Tree, item: usize) -> Option<[Patch; 2]> {
        let (&[x, y], level) = ([[1, 1], [1, -1]].get(axis)?, &tree.cuts.get(item)?.0);
        let halves = [below(&patch.corners, [x, y], level), below(&patch.corners, [-x, -y], &-level)];
        Some(halves.map(|corners| Patch { site: patch.site, corners }))
    }

    fn holds(
        &self,
        Patch { site, corners }: &Patch,
        _: &Tree,
        item: usize,
        rough: &mut Self::Memory,
    ) -> bool {
        let Tiling { sites, tiles, size, wraps, .. } = self.tiling;
        let length =
            |p: &Point| dot([1, 1], p).max(dot([1, -1], p)).max(dot([-1, 1], p).max(dot([-1, -1], p)));
        if signed_area::<Rational, _>(corners).is_zero()
            || corners.iter().all(|p| length(p) < self.min_distance)
        {
            return item == 0;
        }
        let radius = |corners: &[Point]| corners.iter().map(|p| to_f64(&length(p))).fold(0.0, f64::max);
        if rough.is_empty() {
            rough.extend(
                self.ground.iter().map(|&tile| {
                    (sites[tiles[tile].site].each_ref().map(to_f64), radius(&tiles[tile].corners))
                }),
            );
        }
        let (here, spread, period) =
            (sites[*site].each_ref().map(to_f64), radius(corners), size.each_ref().map(to_f64));
        let shifts = if *wraps { -2..=2 } else { 0..=0 };
        let mut totals = vec![Rational::ZERO; corners.len()];
        for (&tile, (there, reach)) in self.ground.iter().zip(&*rough) {
            for shift in shifts.clone().cartesian_product(shifts.clone()).map(<[i32; 2]>::from) {
                // A point twice as far from the site as the whole tile takes nothing. These floats err by far less than 10⁻⁹.
                let apart = [0, 1].map(|k| (here[k] + f64::from(shift[k]) * period[k] - there[k]).abs());
                if apart[0] + apart[1] < spread + 2.0 * reach + 1e-9 {
                    let origin = [0, 1].map(|k| {
                        &sites[*site][k] + &size[k] * Rational::from(shift[k]) - &sites[tiles[tile].site][k]
                    });
                    let seen = corners.iter().map(|p| [0, 1].map(|k| &p[k] + &origin[k])).collect_vec();
                    let taken = self.taken(&tiles[tile].corners, &seen).into_iter().flatten();
                    totals.iter_mut().zip(taken).for_each(|(total, taken)| *total += taken);
                }
            }
        }
        item == 0 && totals.iter().all(|total| *total <= self.most)
    }
}
