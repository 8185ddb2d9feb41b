//! Where a new site may stand.

use std::sync::OnceLock;

use rstar::primitives::Line;
use rstar::{AABB, RTree};

use super::flat::{
    Bounds, Point, Ring, cross, distance, dot, foot, heading, lerp, minus, sides, step, unit, winding,
};

/// An area, with an index of its border that is built on first use.
#[derive(Debug)]
pub struct Zone {
    pub rings: Vec<Ring>,
    pub bounds: Bounds,
    border: OnceLock<RTree<Line<Point>>>,
}

impl Zone {
    pub fn new(rings: Vec<Ring>) -> Self {
        Self { bounds: Bounds::around(rings.iter().flatten().copied()), rings, border: OnceLock::new() }
    }

    fn border(&self) -> &RTree<Line<Point>> {
        let edges = || self.rings.iter().flat_map(|ring| sides(ring)).filter(|(from, to)| from != to);
        self.border.get_or_init(|| RTree::bulk_load(edges().map(|(from, to)| Line::new(from, to)).collect()))
    }

    pub fn contains(&self, point: Point) -> bool {
        let ray = AABB::from_corners(point, [self.bounds.high[0], point[1]]);
        self.border()
            .locate_in_envelope_intersecting(ray)
            .map(|edge| winding(edge.from, edge.to, point))
            .sum::<f64>()
            > 0.5
    }

    /// The nearest point of each edge, nearest first.
    pub fn shores(&self, point: Point) -> impl Iterator<Item = Point> {
        self.border().nearest_neighbor_iter(point).map(move |edge| foot(edge.from, edge.to, point))
    }

    /// The nearest point of the border.
    pub fn shore(&self, point: Point) -> Point {
        self.border().nearest_neighbor(point).map_or(point, |edge| foot(edge.from, edge.to, point))
    }

    /// A point in the zone about `margin` from one of its border.
    pub fn just_inside(&self, shore: Point, margin: f64) -> Option<Point> {
        let around = (0..16).map(|turn| {
            step(shore, heading(0.1 + f64::from(turn) * std::f64::consts::TAU / 16.0), 2.0 * margin)
        });
        around
            .map(|point| (self.depth(point), point))
            .filter(|near| near.0 > 0.0)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|near| near.1)
    }

    /// The distance to the border, negative outside.
    pub fn depth(&self, point: Point) -> f64 {
        let gap = distance(point, self.shore(point));
        if self.contains(point) { gap } else { -gap }
    }
}

/// The rules for one new site.
#[derive(Clone, Debug)]
pub struct Rules<'a> {
    pub zone: &'a Zone,
    /// The least distance from every site, in a straight line.
    pub apart: f64,
    /// Discs to stay out of, as centre and radius.
    pub keep_out: Vec<(Point, f64)>,
}

impl Rules<'_> {
    /// The circles that a point near `sites` must stay outside.
    pub fn circles<'a>(&'a self, sites: &'a [Point]) -> impl Iterator<Item = (Point, f64)> + 'a {
        sites.iter().map(|&site| (site, self.apart)).chain(self.keep_out.iter().copied())
    }

    /// How far a point is from breaking a rule, given the sites near it. Negative if it does.
    pub fn room(&self, point: Point, sites: &[Point]) -> f64 {
        self.circles(sites)
            .map(|(centre, radius)| distance(point, centre) - radius)
            .fold(self.zone.depth(point), f64::min)
    }

    /// A point near `wanted` with about `margin` of room. `safe` is a legal point close by.
    pub fn nudge(&self, wanted: Point, safe: Point, sites: &[Point], margin: f64) -> Option<Point> {
        let mut point = wanted;
        for _ in 0..3 {
            for (centre, radius) in self.circles(sites) {
                if distance(point, centre) < radius + margin {
                    point = step(centre, unit(minus(point, centre)), radius + margin);
                }
            }
            let depth = self.zone.depth(point);
            if depth < margin {
                let shore = self.zone.shore(point);
                point = step(shore, unit(minus(point, shore)), margin.copysign(depth));
            }
            if self.room(point, sites) >= 0.5 * margin {
                return Some(point);
            }
        }
        // In a sharp corner each wall pushes the point through the other.
        Some(lerp(safe, point, 0.75)).filter(|&point| self.room(point, sites) >= 0.5 * margin)
    }

    /// Climbs `gain` from a legal point by steps round `pivot` and to and from it, keeping `margin`
    /// of room. `size` is the length over which the gain changes.
    pub fn climb(
        &self,
        start: Point,
        pivot: Point,
        sites: &[Point],
        [size, margin]: [f64; 2],
        gain: impl Fn(Point) -> f64,
    ) -> Point {
        let mut here = self.nudge(start, start, sites, margin).unwrap_or(start);
        let mut best = gain(here);
        // Both steps are shares of `size`, and carry the sign that last worked.
        let mut steps = [1e-2; 2];
        for round in 0..240 {
            let (offset, axis) = (minus(here, pivot), round % 2);
            let (radius, angle) = (distance(here, pivot), offset[1].atan2(offset[0]));
            let attempt = |by: f64| {
                let (radius, angle) = match axis {
                    0 => (radius, angle + by * size / (size + radius)),
                    _ => ((radius + by * size).max(margin), angle),
                };
                let point = self.nudge(step(pivot, heading(angle), radius), here, sites, margin)?;
                Some((point, gain(point), by)).filter(|found| found.1 > best * (1.0 + 1e-13))
            };
            match attempt(steps[axis]).or_else(|| attempt(-steps[axis])) {
                Some((point, value, by)) => {
                    (here, best, steps[axis]) = (point, value, (2.0 * by).clamp(-0.2, 0.2))
                }
                None => steps[axis] *= 0.25,
            }
            if steps.iter().all(|by| by.abs() < 1e-9) {
                break;
            }
        }
        here
    }

    /// Moves a point to where it has the most slack: inside all of `discs` and within the rules.
    /// Each step leaves all the nearest walls equally fast, which also follows a thin wedge.
    pub fn centre(&self, start: Point, sites: &[Point], discs: &[(Point, f64)]) -> Point {
        let slack = |point: Point| inside(point, discs).min(self.room(point, sites));
        let (mut here, mut best) = (start, slack(start));
        let mut band = best.abs();
        for _ in 0..200 {
            let inner =
                discs.iter().map(|&(centre, radius)| (radius - distance(here, centre), minus(centre, here)));
            let outer = self
                .circles(sites)
                .map(|(centre, radius)| (distance(here, centre) - radius, minus(here, centre)));
            let shores =
                self.zone.shores(here).take(8).map(|shore| (distance(here, shore), minus(here, shore)));
            let near = inner.chain(outer).chain(shores).filter(|wall| wall.0 <= best + band);
            let (from, before) = (here, best);
            if let Some(way) = bisector(near.map(|wall| wall.1)) {
                let mut length = band;
                while let Some(better) = Some(slack(step(from, way, length))).filter(|&value| value > best) {
                    (here, best, length) = (step(from, way, length), better, 2.0 * length);
                }
            }
            band =
                if best > before + 0.01 * band { best.min(2.0 * band + best - before) } else { 0.5 * band };
            if band <= 1e-4 * best {
                break;
            }
        }
        here
    }
}

/// How far a point is inside all of some discs.
pub fn inside(point: Point, discs: &[(Point, f64)]) -> f64 {
    discs.iter().map(|&(centre, radius)| radius - distance(point, centre)).fold(f64::INFINITY, f64::min)
}

/// The middle of the least angle that holds some directions, if that is under a half turn.
fn bisector(mut directions: impl Iterator<Item = Point>) -> Option<Point> {
    let first = unit(directions.next()?);
    let turns = directions.map(|way| cross(first, way).atan2(dot(first, way)));
    let (least, most) =
        turns.fold((0.0, 0.0), |(least, most): (f64, f64), turn| (least.min(turn), most.max(turn)));
    (most - least < std::f64::consts::PI).then(|| heading(first[1].atan2(first[0]) + least.midpoint(most)))
}
