//! The branch and bound for a geodesic site: each triangle of the polygon is a root, and is bisected, as in
//! the "big triangle small triangle" method of Drezner and Suzuki (2004).
//!
//! Moving a site by r shortens no path by more than r. So a site at a triangle's centre, with a head start
//! of the triangle's radius, wins all that any point of it would. That slack is linear in r, so for area,
//! small triangles get the second-order bound of `Diagram::most_won`. Beside an old site neither would close, so
//! triangles there fan out from the site and are bounded by their direction too.

use partita_geometry::geodesic::{Place, Trial};
use partita_geometry::plane::{Vector, bisected, by_longest_side, edges};

use super::branch_and_bound::{Bounding, Incumbent};
use super::single_site::{Scored, SingleSite};

use crate::site::Spot;
use crate::travel::GeodesicCatchments;

/// The splits that follow a trial of a centre without one of their own. Four halvings quarter a triangle's radius.
const SKIPPED: u8 = 3;

#[derive(Clone, Copy)]
pub(super) struct Triangle {
    corners: [Vector; 3],
    /// The triangle of the polygon that it is part of.
    root: usize,
    /// The diagram's site that stands on its first corner.
    apex: Option<usize>,
    /// The share of the way out from that site at which it begins. Above 0 it is a trapezium.
    inner: f64,
    /// The splits to go before a centre is tried as a site again.
    wait: u8,
}

impl Triangle {
    /// A point of it, and a radius about that which covers it and is close to the least.
    fn disc(&self) -> (Vector, f64) {
        if self.inner > 0.0 {
            let centre = Vector::mean(self.trapezium().into_iter());
            return (centre, self.farthest_from(centre));
        }
        let [top, left, right] = by_longest_side(self.corners);
        let middle = left.lerp(right, 0.5);
        // On the median, this share of the way up is about equally far from the top and from the other two.
        let share = 0.5 * (1.0 - (middle.distance(left) / middle.distance(top)).powi(2));
        let centre = middle.lerp(top, share.max(0.02));
        (centre, self.farthest_from(centre))
    }

    fn farthest_from(&self, point: Vector) -> f64 {
        self.trapezium().iter().map(|corner| corner.distance(point)).fold(0.0, f64::max)
    }

    fn trapezium(&self) -> [Vector; 4] {
        let [apex, right, left] = self.corners;
        [apex.lerp(right, self.inner), right, left, apex.lerp(left, self.inner)]
    }

    fn part(&self, corners: [Vector; 3], apex: Option<usize>) -> Self {
        Self { corners, apex, inner: 0.0, ..*self }
    }

    /// The triangle cut into a fan about a site, if the site is in it to within `blur`.
    fn fan(&self, site: usize, at: Vector, blur: f64) -> Option<Vec<Self>> {
        let depth = |&(from, to): &(&Vector, &Vector)| (*to - *from).unit().cross(at - *from);
        let parts = edges(&self.corners)
            .filter(|side| depth(side) > 0.0 && *side.0 != at && *side.1 != at)
            .map(|(&from, &to)| self.part([at, from, to], Some(site)));
        let (centre, radius) = self.disc();
        (at.distance(centre) <= radius + blur && edges(&self.corners).all(|side| depth(&side) >= -blur))
            .then(|| parts.collect())
    }
}

pub(super) struct TriangleSearch<'a> {
    pub problem: SingleSite<'a>,
    pub zones: &'a GeodesicCatchments,
}

impl Bounding for TriangleSearch<'_> {
    type Node = Triangle;
    // A split takes long, so it pays to split only the very best.
    const SCOUT: usize = 0;
    const DIVE: usize = 1;
    const BATCH: usize = 32;

    fn promise(&self, root: usize) -> f64 {
        self.whole(root).disc().1
    }

    fn open(&self, root: usize, incumbent: &mut Incumbent) -> Vec<(Option<Triangle>, f64)> {
        self.bounded(self.whole(root), incumbent).into_iter().collect()
    }

    fn split(&self, triangle: &Triangle, incumbent: &mut Incumbent) -> Option<Vec<(Option<Triangle>, f64)>> {
        let place = self.centre(triangle);
        let spot = Spot::from(place.at);
        // Area changes little with a small move, and the ascent refines whatever is found.
        let is_due =
            triangle.wait == 0 || incumbent.best.is_none() || self.problem.allocation.has_point_demand();
        let is_tried =
            is_due && self.room(&spot) >= 0.0 && self.zones.diagram.distance(place) >= self.least_step();
        if is_tried {
            incumbent.offer(Scored { spot, gain: self.worth(&self.zones.diagram.trial(place)) });
        }
        let triangle =
            &Triangle { wait: if is_tried { SKIPPED } else { triangle.wait.saturating_sub(1) }, ..*triangle };
        let parts = match triangle.apex {
            _ if triangle.disc().1 < self.least_step() => return None,
            Some(site) => self.split_sector(triangle, site),
            None => self
                .fan_about_site(triangle)
                .unwrap_or_else(|| bisected(triangle.corners).map(|half| triangle.part(half, None)).into()),
        };
        Some(parts.into_iter().filter_map(|part| self.bounded(part, incumbent)).collect())
    }

    fn improve(&self, found: Scored) -> Scored {
        self.problem.ascend(&found.spot, 60).unwrap_or(found)
    }
}

impl TriangleSearch<'_> {
    fn whole(&self, root: usize) -> Triangle {
        Triangle {
            corners: self.zones.diagram.domain().corners_of(root),
            root,
            apex: None,
            inner: 0.0,
            wait: 0,
        }
    }

    /// A step from a site that is long enough to decide every tie behind a corner.
    fn least_step(&self) -> f64 {
        1e4 * self.zones.diagram.domain().tie()
    }

    /// Rounding must not close a legal point to the search, or its bound would be too low.
    fn room(&self, spot: &Spot) -> f64 {
        self.problem.room(spot) + 1e-2 * self.zones.diagram.domain().tie()
    }

    fn centre(&self, triangle: &Triangle) -> Place {
        self.zones.diagram.domain().place_in(triangle.root, triangle.disc().0)
    }

    fn worth(&self, trial: &Trial) -> f64 {
        self.zones.worth(trial, |servers| self.problem.allocation.stake(&self.problem.capture, servers))
    }

    /// A triangle with its bound, or `None` if none of it is legal.
    fn bounded(&self, triangle: Triangle, incumbent: &Incumbent) -> Option<(Option<Triangle>, f64)> {
        let place = self.centre(&triangle);
        let radius = triangle.farthest_from(place.at);
        if self.room(&place.at.into()) < -radius {
            return None;
        }
        // About the width of a good cell.
        let size = incumbent.best.map_or(0.0, |best| best.gain).sqrt();
        let first_order = self.first_order(&triangle, (place, radius), size);
        // The second-order bound costs several trials. It is the better one only for a triangle that is small beside a
        // cell, and farther from any site than the pieces are long in which it follows the border.
        let grain = radius.max(0.25 * incumbent.gap.sqrt() * size);
        let is_worthwhile = first_order > incumbent.threshold()
            && triangle.apex.is_none()
            && radius < 0.03 * size
            && self.problem.allocation.clearance(&place.at.into()) > 3.0 * grain;
        let second_order =
            is_worthwhile.then(|| self.second_order(&triangle, (place, radius), grain)).flatten();
        Some((Some(triangle), second_order.map_or(first_order, |bound| bound.min(first_order))))
    }

    fn first_order(&self, triangle: &Triangle, (place, radius): (Place, f64), size: f64) -> f64 {
        let diagram = &self.zones.diagram;
        let by_direction = match triangle.apex {
            None => None,
            Some(site) if triangle.inner == 0.0 => {
                diagram.trial_beside(site, triangle.corners).map(|trial| (trial, 0.0))
            }
            Some(_) => diagram.trial_from_corners(&triangle.trapezium(), (place, radius), 0.2 * size),
        };
        let (trial, missed) = by_direction.unwrap_or_else(|| (diagram.trial_around(place, radius), 0.0));
        self.worth(&trial) + missed * self.problem.capture.stakes.into_iter().fold(1.0, f64::max)
    }

    fn second_order(&self, triangle: &Triangle, disc: (Place, f64), grain: f64) -> Option<f64> {
        let stake = |servers: &[usize]| self.problem.allocation.stake(&self.problem.capture, servers);
        self.zones.most_won(triangle.corners, disc, grain, stake)
    }

    /// It waits until the triangle is small beside the site's zone, since fans make thin triangles.
    fn fan_about_site(&self, triangle: &Triangle) -> Option<Vec<Triangle>> {
        let site = self.zones.diagram.site_in_view(self.centre(triangle))?;
        let place = self.zones.diagram.places()[site];
        let is_small = place.gap == 0.0 && 8.0 * triangle.disc().1 < self.horizon(site);
        is_small.then(|| triangle.fan(site, place.at, self.zones.diagram.domain().tie())).flatten()
    }

    /// The length against which a step from a site is small: that of its zone, or to the nearest corner.
    fn horizon(&self, site: usize) -> f64 {
        let diagram = &self.zones.diagram;
        let zone =
            diagram.zones().iter().skip(site).find(|zone| zone.worst > 0.0 && zone.sites.contains(&site));
        zone.map_or(0.0, |zone| zone.worst).min(diagram.domain().clearance(diagram.places()[site].at))
    }

    /// Halves the angle or the radius, whichever adds more slack. A trapezium that is no longer thin becomes plain
    /// triangles, as it does under point demand, which has no bound for it.
    fn split_sector(&self, triangle: &Triangle, site: usize) -> Vec<Triangle> {
        let Triangle { corners: [apex, right, left], inner, .. } = *triangle;
        let [to_right, to_left] = [right, left].map(|corner| apex.distance(corner));
        let (angle, far) = ((right - apex).angle_to(left - apex), to_right.max(to_left));
        let length = far - inner * to_right.min(to_left);
        let sector = |right, left, inner| Triangle { corners: [apex, right, left], inner, ..*triangle };
        let is_skewed = (to_right - to_left).abs() > (1.0 - inner) * far;
        let halves = if angle * self.horizon(site) > 4.0 * length || is_skewed {
            let middle = right.lerp(left, to_right / (to_right + to_left));
            [sector(right, middle, inner), sector(middle, left, inner)]
        } else {
            let middle = inner.midpoint(1.0);
            [
                sector(apex.lerp(right, middle), apex.lerp(left, middle), inner / middle),
                sector(right, left, middle),
            ]
        };
        let is_plain = self.problem.allocation.has_point_demand() || angle * far > 2.0 * length;
        let parts = |half: Triangle| match half.trapezium() {
            [a, b, c, d] if half.inner > 0.0 && is_plain => {
                vec![half.part([a, b, c], None), half.part([a, c, d], None)]
            }
            _ => vec![half],
        };
        halves.into_iter().flat_map(parts).collect()
    }
}

#[cfg(test)]
mod tests {
    use partita_core::{Rng, seeded};
    use rand::RngExt;
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::allocation::Catchments;
    use crate::tests::{Kind, Map};

    /// The best gain of some points of a triangle or trapezium, many of them on its sides.
    fn probed(search: &TriangleSearch, triangle: &Triangle, rng: &mut Rng) -> f64 {
        let [a, b, c, d] = triangle.trapezium();
        let mut share = || rng.random_range(-0.5..1.5f64).clamp(1e-4, 1.0 - 1e-4);
        let mut probe = || {
            let (round, out) = (share(), share());
            a.lerp(d, round).lerp(b.lerp(c, round), out)
        };
        (0..10).map(|_| search.problem.gain(&probe().into())).fold(0.0, f64::max)
    }

    #[test]
    fn no_point_of_a_triangle_beats_its_second_order_bound() {
        let (mut bounded, mut sharper) = (0, 0);
        for seed in 0..80 {
            let (map, mut rng) = (Map::random(seed, Kind::GeodesicArea), seeded(seed, 1));
            let Catchments::Geodesic(zones) = &map.allocation.catchments else { unreachable!() };
            let search = TriangleSearch { problem: map.problem(), zones };
            let mut triangle = search.whole(rng.random_range(0..zones.diagram.domain().triangles().len()));
            for _ in 0..16 {
                triangle = triangle.part(bisected(triangle.corners)[rng.random_range(0..2)], None);
                let place = search.centre(&triangle);
                let disc = (place, triangle.farthest_from(place.at));
                let Some(bound) = search.second_order(&triangle, disc, disc.1.max(0.05)) else { continue };
                let most = probed(&search, &triangle, &mut rng);
                assert!(most <= bound + 1e-9, "seed {seed}: {most} {bound} in {:?}", triangle.corners);
                bounded += 1;
                sharper += usize::from(bound <= search.first_order(&triangle, disc, 0.0) + 1e-9);
            }
        }
        assert!(bounded > 300 && 2 * sharper > bounded, "{sharper} of {bounded}");
    }

    #[test]
    fn no_point_of_a_sector_beats_its_bound() {
        let mut trapezia = 0;
        for seed in 0..80 {
            let (map, mut rng) = (Map::random(seed, Kind::GeodesicArea), seeded(seed, 1));
            let Catchments::Geodesic(zones) = &map.allocation.catchments else { unreachable!() };
            let search = TriangleSearch { problem: map.problem(), zones };
            let inland = zones.diagram.places().iter().enumerate().filter(|(_, place)| place.gap == 0.0);
            for (site, place) in inland.take(2) {
                let mut parts = search.whole(place.triangle).fan(site, place.at, 1e-9).unwrap();
                for _ in 0..14 {
                    let Some(&triangle) = parts.iter().filter(|part| part.apex.is_some()).choose(&mut rng)
                    else {
                        break;
                    };
                    let place = search.centre(&triangle);
                    let bound = search.first_order(&triangle, (place, triangle.farthest_from(place.at)), 8.0);
                    assert!(
                        probed(&search, &triangle, &mut rng) <= bound + 1e-6,
                        "seed {seed}: {:?}",
                        triangle.corners
                    );
                    trapezia += usize::from(triangle.inner > 0.0);
                    parts = search.split_sector(&triangle, site);
                }
            }
        }
        assert!(trapezia > 200, "{trapezia}");
    }
}
