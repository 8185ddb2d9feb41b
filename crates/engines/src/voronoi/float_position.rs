//! A position as a problem of facility location in floats, and the way back to exact legal points.
//!
//! The seats are the owners, and the board's area is the demand. Floats are measured from the board's low
//! corner, or under the geodesic metric in that metric's own scaled frame. Sites that are too close
//! together for floats are moved apart: see [`StandIns`].

use std::sync::Arc;

use itertools::Itertools;
use partita_core::Result;
use partita_games::voronoi::geodesic::Geodesic;
use partita_games::voronoi::{Position, Site};
use partita_geometry::number::{exactly, to_f64};
use partita_geometry::plane::{Bounds, HalfPlane, PrecisePoint, Vector, signed_area};
use partita_geometry::polygon::Outline;
use partita_geometry::{Rational, Scalar};
use partita_location::{
    Allocation, Capture, Constraints, Demand, Instance, Layout, Region, SingleSite, Spot, Ties, Travel,
};
use rayon::prelude::*;

use super::point::{Point, decimals_near};
use super::stand_ins::StandIns;

pub(super) struct FloatPosition<'a> {
    pub position: &'a Position,
    /// Its sites have the position's numbers.
    pub allocation: Allocation,
    pub constraints: Constraints,
    /// The board's area for an area of 1 in floats.
    pub area_unit: f64,
    /// In the plane, how far the best gain here can be below the true one because sites were moved apart.
    pub error: f64,
}

impl<'a> FloatPosition<'a> {
    /// `hair` is how close to a site a local search goes where there is no `min_distance`, as a share of the
    /// sites' spacing.
    pub fn new(position: &'a Position, hair: f64) -> Result<Self> {
        let (setting, instance) = (position.setting(), Arc::new(instance(position)));
        let stand_ins = StandIns::new(position);
        let site = |(number, site): (usize, &Arc<Site>)| {
            (spot(position, stand_ins.points.get(&number).unwrap_or(&site.at)), site.seat)
        };
        let sites: Vec<_> = position.sites().par_iter().enumerate().map(site).collect();
        let (allocation, error) = match &setting.geodesic {
            // Its first diagram is of the true sites.
            Some(metric) if !sites.is_empty() => {
                (Allocation::of_diagram(&instance, position.geodesic_diagram(metric)?, sites), 0.0)
            }
            _ => (Allocation::new(&instance, &Arc::new(Demand::Uniform), sites)?, stand_ins.error()),
        };
        let unit = setting.geodesic.as_ref().map_or(Rational::ONE, |metric| metric.board().unit().clone());
        let sides = instance.region.bounding_box().1;
        let [shortest, longest] = [f64::min, f64::max].map(|pick| sides.iter().copied().fold(sides[0], pick));
        let hair = (hair * allocation.spacing().min(shortest)).max(1e-12 * longest);
        // Rounding must not close a legal point to the search, or its bound would be too low.
        let spacing = to_f64(&(&*setting.rules.min_distance / &unit)) * (1.0 - 1e-12);
        let constraints = Constraints::new(&instance, spacing, hair);
        Ok(Self {
            position,
            allocation,
            constraints,
            error,
            area_unit: setting.geodesic.as_ref().map_or(1.0, Geodesic::area_unit),
        })
    }

    pub fn problem(&self, capture: Capture) -> SingleSite<'_> {
        SingleSite::new(&self.allocation, capture, &self.constraints)
    }

    /// The board's area in floats.
    pub fn measure(&self) -> f64 {
        self.allocation.instance().region.measure()
    }

    pub fn spot(&self, point: &[Rational]) -> Spot {
        spot(self.position, point)
    }

    pub fn distance(&self, a: &Spot, b: &Spot) -> f64 {
        self.allocation.instance().distance(a.point(), b.point())
    }

    /// The site that a spot is as close to as a local search goes, unless the rules keep them apart.
    pub fn site_beside(&self, spot: &Spot) -> Option<Point> {
        let is_beside = self.constraints.spacing == 0.0
            && self.allocation.clearance(spot) < 3.0 * self.constraints.standoff;
        self.allocation
            .nearest(spot)
            .filter(|_| is_beside)
            .map(|(site, _)| self.position.sites()[site].at.clone())
    }

    /// Whether a polygonal board has any area inside some half-planes that are measured from a site.
    pub fn overlaps(&self, site: usize, sides: &[HalfPlane], window: &Bounds) -> bool {
        let Some(board) = self.position.space().polygon() else { return true };
        let site = self.position.space().local(&self.position.sites()[site].at);
        let sides =
            sides.iter().map(|side| [side.normal[0], side.normal[1], side.offset].map(exactly)).collect_vec();
        let depth = |side: &[Rational; 3], point: &[Rational; 2]| Rational::dot(side, point) - &side[2];
        let rings = board.local().clip(&[site[0].clone(), site[1].clone()], &sides, depth, window);
        Rational::total(rings.iter().map(|ring| signed_area(ring))) > Rational::ZERO
    }

    /// A spot as a legal point of `position`, at most `slack` away.
    pub fn rounded(&self, position: &Position, spot: &Spot, slack: f64) -> Option<Point> {
        shortest_decimals(position, spot, |near| self.distance(near, spot) <= slack)
    }

    /// A spot as a legal point of `position` close by, giving up at most the share `loss` of its gain.
    pub fn snapped(
        &self,
        position: &Position,
        problem: &SingleSite,
        spot: &Spot,
        loss: f64,
    ) -> Option<Point> {
        let enough = problem.gain(spot) * (1.0 - loss) - 1e-14 * self.measure();
        let slack = 0.002 * problem.allocation.spacing();
        shortest_decimals(position, spot, |near| {
            self.distance(near, spot) < slack && problem.gain(near) >= enough
        })
    }

    /// A seat's layout as points that are legal together. Each is rounded among all the others, as they
    /// then stand. One that floats put where no legal point is, is left out.
    pub fn points(&self, layout: &Layout, seat: usize) -> Result<Vec<Point>> {
        let (mut position, mut allocation) = (self.position.clone(), layout.allocation.clone());
        let mut points = Vec::new();
        allocation.relocate_each(layout.sites.iter().copied(), |others, spot| {
            let problem = self.problem(Capture::by(seat)).among(others);
            let Some(point) = self.snapped(&position, &problem, &spot, 1e-7) else { return Ok(None) };
            let rounded = Spot { near: spot.near, ..self.spot(&point) };
            position.place(point.clone(), seat)?;
            points.push(point);
            Ok(Some(rounded))
        })?;
        Ok(points)
    }
}

fn instance(position: &Position) -> Instance {
    let (setting, space) = (position.setting(), position.space());
    let plane = |outline: Outline| Instance::euclidean(Arc::new(outline));
    if let Some(metric) = &setting.geodesic {
        let (domain, polygon) =
            (metric.board().domain(), space.polygon().expect("a geodesic board is a polygon"));
        let in_frame = |corner: &[Rational; 2]| spot(position, &space.global(corner)).planar();
        let rings = polygon.local().all().iter().map(|ring| ring.iter().map(in_frame).collect()).collect();
        return Instance {
            travel: Travel::Geodesic(Arc::clone(domain)),
            ties: Ties::Neutral,
            ..plane(Outline::oriented(rings))
        };
    }
    let polyhedral = || Travel::Polyhedral(Arc::new(space.frame(setting.frame.norm)));
    match space.outline() {
        Some(outline) if setting.is_planar() => plane(outline),
        Some(outline) => Instance { travel: polyhedral(), ..plane(outline) },
        None => Instance {
            travel: polyhedral(),
            region: Region::Box(space.size().iter().map(to_f64).collect()),
            ..plane(Outline::rectangle(Bounds::around([Vector::ZERO, Vector([1.0, 1.0])])))
        },
    }
}

fn spot(position: &Position, point: &[Rational]) -> Spot {
    match &position.setting().geodesic {
        Some(metric) => metric.board().to_frame(&[point[0].clone(), point[1].clone()]).into(),
        None => Spot { at: PrecisePoint::of(&position.space().local(point)), near: None },
    }
}

/// The legal point with the shortest decimals near a spot for which `is_good` holds.
pub(super) fn shortest_decimals(
    position: &Position,
    wanted: &Spot,
    is_good: impl Fn(&Spot) -> bool,
) -> Option<Point> {
    let space = position.space();
    let point: Point = match &position.setting().geodesic {
        Some(metric) => metric.board().to_board(wanted.planar()).into(),
        None => space.global(&wanted.at.exact()[..space.dimension()]),
    };
    decimals_near(position, &point, |near| is_good(&Spot { near: wanted.near, ..spot(position, near) }))
}
