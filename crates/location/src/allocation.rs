//! Who goes where: each customer to the nearest open site, kept up to date as sites open and close.
//!
//! Everything above this module is written once, against these questions, and names no metric. A copy
//! shares the catchments that it does not change, so a search keeps many.

use std::f64::consts::TAU;
use std::sync::Arc;

use itertools::Itertools;
use partita_core::{Result, Rng};
use partita_geometry::geodesic::Diagram;
use partita_geometry::plane::{Ring, Vector};
use rand::RngExt;

use crate::demand::Demand;
use crate::instance::{Instance, Travel};
use crate::objective::Capture;
use crate::site::{MAX_OWNERS, Point, Sites, Spot};
use crate::travel::{EuclideanCatchments, Gain, GeodesicCatchments, Load, PolyhedralCatchments, Shares, Won};

/// The points that stand for a density where a centre cannot be found in closed form.
const CENTRE_SAMPLES: usize = 400;

#[derive(Clone, Debug)]
pub(crate) enum Catchments {
    Euclidean(EuclideanCatchments),
    Geodesic(Arc<GeodesicCatchments>),
    Polyhedral(PolyhedralCatchments),
}

/// Sites and the demand that each serves. The first sites have the numbers of their order, and a site
/// that opens later is told its number.
#[derive(Clone, Debug)]
pub struct Allocation {
    instance: Arc<Instance>,
    demand: Arc<Demand>,
    pub(crate) sites: Sites,
    pub(crate) catchments: Catchments,
}

/// What one more site would take.
#[derive(Clone, Debug)]
pub struct Losses {
    /// From each site, by its number.
    pub sites: Vec<f64>,
    /// Of what nobody served.
    pub unserved: f64,
}

impl Losses {
    pub fn total(&self) -> f64 {
        self.sites.iter().sum::<f64>() + self.unserved
    }
}

impl Allocation {
    /// Each of `first` is a site's place and its owner. Only geodesic travel can fail, on a polygon that is
    /// too intricate.
    pub fn new(
        instance: &Arc<Instance>,
        demand: &Arc<Demand>,
        first: impl IntoIterator<Item = (Spot, usize)>,
    ) -> Result<Self> {
        let first = first.into_iter().collect_vec();
        let sites = Sites::new(&first);
        let catchments = match &instance.travel {
            Travel::Euclidean => Catchments::Euclidean(EuclideanCatchments::new(
                instance,
                demand,
                first.iter().map(|site| site.0),
            )),
            Travel::Geodesic(domain) => {
                let diagram = GeodesicCatchments::diagram_of(instance, domain, &sites)?;
                Catchments::Geodesic(Arc::new(GeodesicCatchments::new(instance, demand, diagram, &sites)))
            }
            Travel::Polyhedral(frame) => {
                Catchments::Polyhedral(PolyhedralCatchments::new(frame, instance.region.measure(), &sites))
            }
        };
        Ok(Self { instance: Arc::clone(instance), demand: Arc::clone(demand), sites, catchments })
    }

    /// Uniform demand under geodesic travel, from a diagram of the first sites whose ties may have been decided
    /// exactly. Once a site opens, the diagram is made afresh from `first`.
    pub fn of_diagram(
        instance: &Arc<Instance>,
        diagram: Diagram,
        first: impl IntoIterator<Item = (Spot, usize)>,
    ) -> Self {
        let sites = Sites::new(&first.into_iter().collect_vec());
        let catchments = GeodesicCatchments::new(instance, &Demand::Uniform, Arc::new(diagram), &sites);
        Self {
            instance: Arc::clone(instance),
            demand: Arc::new(Demand::Uniform),
            sites,
            catchments: Catchments::Geodesic(Arc::new(catchments)),
        }
    }

    /// The same sites in the plane under another demand.
    pub fn with_demand(&self, demand: &Arc<Demand>) -> Self {
        let catchments = match &self.catchments {
            Catchments::Euclidean(cells) => Catchments::Euclidean(cells.with_demand(demand)),
            Catchments::Geodesic(zones) => Catchments::Geodesic(Arc::new(GeodesicCatchments::new(
                &self.instance,
                demand,
                Arc::clone(&zones.diagram),
                &self.sites,
            ))),
            Catchments::Polyhedral(_) => unreachable!("polyhedral travel takes only uniform demand"),
        };
        Self {
            instance: Arc::clone(&self.instance),
            demand: Arc::clone(demand),
            sites: self.sites.clone(),
            catchments,
        }
    }

    /// The same sites in the plane, with about `count` points standing for the demand unless it is points.
    pub(crate) fn sampled(&self, count: usize) -> Self {
        if self.has_point_demand() {
            return self.clone();
        }
        self.with_demand(&Arc::new(Demand::Points(self.instance.samples(&self.demand, count).into_owned())))
    }

    /// The same, with other owners for the open sites. Ties must be [`crate::Ties::Shared`].
    pub fn with_owners(mut self, owner: impl Fn(usize) -> usize) -> Self {
        self.sites.open().collect_vec().into_iter().for_each(|site| self.sites.set_owner(site, owner(site)));
        self
    }

    pub fn instance(&self) -> &Instance {
        &self.instance
    }

    pub fn demand(&self) -> &Demand {
        &self.demand
    }

    pub fn is_geodesic(&self) -> bool {
        matches!(self.catchments, Catchments::Geodesic(_))
    }

    pub(crate) fn has_point_demand(&self) -> bool {
        matches!(*self.demand, Demand::Points(_))
    }

    /// The numbers of the open sites.
    pub fn open_sites(&self) -> impl Iterator<Item = usize> + Clone {
        self.sites.open()
    }

    /// `None` for a closed site.
    pub fn owner(&self, site: usize) -> Option<usize> {
        self.sites.owner(site)
    }

    #[inline]
    pub fn spot(&self, site: usize) -> Spot {
        let at = match &self.catchments {
            Catchments::Euclidean(cells) => cells.diagram.cells()[site].site.resized(),
            _ => self.sites.at(site).into(),
        };
        Spot { at, near: Some(site) }
    }

    /// About how many times slower it is to try a site here than for uniform demand in a Euclidean square.
    /// Searches size their effort by this, so that their answers do not depend on the machine.
    pub fn cost(&self) -> usize {
        match &self.catchments {
            Catchments::Euclidean(cells) => {
                let per_cell = match (&cells.load, &*self.demand) {
                    (_, Demand::Points(customers)) => customers.len() / (self.sites.len() + 8) / 8,
                    (Load::Density(field, _), _) => {
                        field.corners().isqrt() / (self.sites.len() + 8).isqrt() / 2
                    }
                    _ => 0,
                };
                (1 + per_cell) * if self.instance.reach.is_finite() { 4 } else { 1 }
            }
            Catchments::Geodesic(zones) => zones.cost(),
            Catchments::Polyhedral(cells) => cells.cost(),
        }
    }

    /// At least the highest density of the demand, or 1 for points.
    pub(crate) fn peak_density(&self) -> f64 {
        if let Demand::Density(field) = &*self.demand { field.peak } else { 1.0 }
    }

    /// About the distance between neighbouring sites.
    pub fn spacing(&self) -> f64 {
        let region = &self.instance.region;
        (region.measure() / (self.sites.len() + 1) as f64).powf(1.0 / region.dimension() as f64)
    }

    /// Opens sites for an owner, at spots in the frame, and returns their numbers.
    pub fn open(&mut self, spots: &[Spot], owner: usize) -> Result<Vec<usize>> {
        let numbers = spots.iter().map(|_| self.sites.reserve(owner)).collect_vec();
        numbers.iter().zip(spots).for_each(|(&site, spot)| _ = self.set(site, Some(spot)));
        self.refresh().map(|()| numbers)
    }

    /// A copy with more sites of an owner.
    pub fn with(&self, spots: &[Spot], owner: usize) -> Result<Self> {
        let mut next = self.clone();
        next.open(spots, owner).map(|_| next)
    }

    /// Closes a site that opened later than the first ones, and says where it stood.
    pub fn close(&mut self, site: usize) -> Result<Spot> {
        let at = self.spot(site).at;
        let near = self.set(site, None);
        self.refresh().map(|()| Spot { at, near })
    }

    /// Opens a closed site again.
    pub fn reopen(&mut self, site: usize, spot: &Spot) -> Result<()> {
        self.set(site, Some(spot));
        self.refresh()
    }

    /// Closes each of some later sites in turn, and opens it again where `choose` says, if anywhere. That is
    /// given the allocation without the site, and where the site stood.
    pub fn relocate_each(
        &mut self,
        sites: impl IntoIterator<Item = usize>,
        mut choose: impl FnMut(&Self, Spot) -> Result<Option<Spot>>,
    ) -> Result<()> {
        let mut is_stale = false;
        for site in sites {
            // Closing a site also brings the catchments up to date with the last one's opening.
            let spot = self.close(site)?;
            let chosen = choose(self, spot)?;
            chosen.iter().for_each(|spot| _ = self.set(site, Some(spot)));
            is_stale = chosen.is_some();
        }
        if is_stale { self.refresh() } else { Ok(()) }
    }

    /// Returns a site close by, if one is known.
    fn set(&mut self, site: usize, spot: Option<&Spot>) -> Option<usize> {
        self.sites.set(site, spot);
        match &mut self.catchments {
            Catchments::Euclidean(cells) => return Some(cells.set(site, spot)),
            Catchments::Polyhedral(cells) => cells.set(site, spot),
            Catchments::Geodesic(_) => {}
        }
        None
    }

    /// Geodesic catchments follow a batch of changes in one step.
    fn refresh(&mut self) -> Result<()> {
        if let Catchments::Geodesic(zones) = &mut self.catchments {
            *zones = Arc::new(zones.rebuilt(&self.sites)?);
        }
        Ok(())
    }

    /// What each site serves, and in the plane how far that travels.
    pub fn shares(&self) -> Shares {
        self.tallied(true)
    }

    fn tallied(&self, with_trips: bool) -> Shares {
        match &self.catchments {
            Catchments::Euclidean(cells) => cells.shares(&self.sites, with_trips),
            Catchments::Geodesic(zones) => zones.shares(&self.sites),
            Catchments::Polyhedral(cells) => cells.shares(&self.sites),
        }
    }

    /// How far the demand in the plane is from its nearest sites, whatever the reach, as (distance, weight). About
    /// `samples` points stand for a density.
    pub fn trips(&self, samples: usize) -> Vec<(f64, f64)> {
        match &self.catchments {
            _ if !self.has_point_demand() => self.sampled(samples).trips(samples),
            Catchments::Euclidean(cells) => cells.trips(&self.sites),
            Catchments::Geodesic(zones) => zones.trips(),
            Catchments::Polyhedral(_) => unreachable!("polyhedral travel takes only uniform demand"),
        }
    }

    /// What each owner serves.
    pub fn held(&self) -> [f64; MAX_OWNERS] {
        self.by_owner(&self.tallied(false))
    }

    fn by_owner(&self, shares: &Shares) -> [f64; MAX_OWNERS] {
        let mut held = [0.0; MAX_OWNERS];
        for (site, tally) in shares.sites.iter().enumerate() {
            self.owner(site).into_iter().for_each(|owner| held[owner] += tally.amount);
        }
        held
    }

    /// What there is still to capture. New sites gain exactly what they take off this.
    pub(crate) fn at_stake(&self, capture: &Capture) -> f64 {
        let shares = self.tallied(false);
        shares.unserved
            + self.by_owner(&shares).iter().zip(capture.stakes).map(|(held, stake)| held * stake).sum::<f64>()
    }

    /// How far amounts may be off in all, beyond rounding.
    pub(crate) fn error(&self) -> f64 {
        self.tallied(false).error
    }

    /// What a unit is worth that some sites serve together.
    #[inline]
    pub(crate) fn stake(&self, capture: &Capture, servers: &[usize]) -> f64 {
        capture.stake(&self.sites, self.instance.ties, servers)
    }

    /// What a site at a spot would gain, whether or not it may stand there.
    pub fn gain(&self, spot: &Spot, capture: &Capture) -> f64 {
        self.gain_and_gradient(spot, capture).value
    }

    pub(crate) fn gain_and_gradient(&self, spot: &Spot, capture: &Capture) -> Gain {
        let stake = |servers: &[usize]| self.stake(capture, servers);
        let value = match &self.catchments {
            Catchments::Euclidean(cells) => return cells.take(&self.sites, spot, stake, |_, _| ()),
            Catchments::Geodesic(zones) => zones.worth(&zones.trial(spot), stake),
            Catchments::Polyhedral(cells) => cells.take(spot, stake, |_, _| ()),
        };
        Gain { value, gradient: None }
    }

    /// Who would lose how much to a site at a spot.
    pub fn losses(&self, spot: &Spot) -> Losses {
        let mut lost = Shares::new(self.sites.len());
        let record = |servers: &[usize], amount: f64| lost.add_trip(servers, amount, 0.0);
        match &self.catchments {
            Catchments::Euclidean(cells) => _ = cells.take(&self.sites, spot, |_| 1.0, record),
            Catchments::Geodesic(zones) => zones.each_loss(&zones.trial(spot), record),
            Catchments::Polyhedral(cells) => _ = cells.take(spot, |_| 1.0, record),
        }
        Losses { sites: lost.sites.iter().map(|tally| tally.amount).collect(), unserved: lost.unserved }
    }

    /// Visits each point of demand that a site at a spot would win and that is worth anything, with its worth.
    pub(crate) fn each_won(&self, spot: &Spot, capture: &Capture, mut visit: impl FnMut(Won, f64)) {
        let valued = |won: Won| {
            let worth = won.weight * self.stake(capture, won.servers);
            if worth > 0.0 {
                visit(won, worth);
            }
        };
        match &self.catchments {
            Catchments::Euclidean(cells) => cells.each_won(&self.sites, spot, valued),
            Catchments::Geodesic(zones) if self.has_point_demand() => {
                zones.each_won(&zones.trial(spot), valued)
            }
            _ => {}
        }
    }

    /// The site that is nearest to a spot by [`Instance::distance`], and the vector from it to the spot.
    /// Under Euclidean travel there always is one, which is closed if none is open.
    #[inline]
    pub fn nearest(&self, spot: &Spot) -> Option<(usize, Point)> {
        let site = match &self.catchments {
            Catchments::Euclidean(cells) => {
                let site = cells.home(spot);
                return Some((site, cells.diagram.cells()[site].site.to(&spot.at.resized()).resized()));
            }
            Catchments::Geodesic(zones) => zones.sites_by_distance(spot.planar()).next(),
            Catchments::Polyhedral(cells) => cells.nearest(spot.point()),
        }?;
        Some((site, self.instance.offset(self.sites.at(site), spot.point())))
    }

    /// How far a spot is from the nearest open site, by [`Instance::distance`].
    pub fn clearance(&self, spot: &Spot) -> f64 {
        let nearest = self.nearest(spot).filter(|&(site, _)| self.owner(site).is_some());
        nearest.map_or(f64::INFINITY, |(_, offset)| self.instance.length(offset))
    }

    /// The places of the open sites round a spot of the plane.
    pub(crate) fn sites_around(&self, spot: &Spot) -> Vec<Vector> {
        match &self.catchments {
            Catchments::Euclidean(cells) => cells.sites_around(&self.sites, spot),
            Catchments::Geodesic(zones) => zones
                .sites_by_distance(spot.planar())
                .take(8)
                .map(|site| self.sites.at(site).resized())
                .collect(),
            Catchments::Polyhedral(_) => {
                self.sites.open().map(|site| self.sites.at(site).resized()).collect()
            }
        }
    }

    /// How far the catchment of a site extends from it. It is 0 for one that is too far off to matter.
    #[inline]
    pub fn radius(&self, site: usize) -> f64 {
        match &self.catchments {
            Catchments::Euclidean(cells) => cells.diagram.cells()[site].radius,
            _ if self.owner(site).is_none() => 0.0,
            Catchments::Geodesic(zones) => zones.radius(site),
            Catchments::Polyhedral(cells) => cells.radius(site),
        }
    }

    /// Points round the edge of a catchment, measured from its site.
    pub(crate) fn corners(&self, site: usize) -> Vec<Point> {
        match &self.catchments {
            Catchments::Euclidean(cells) => {
                cells.diagram.cells()[site].polygon.corners().iter().map(|corner| corner.resized()).collect()
            }
            Catchments::Geodesic(_) => (0..8)
                .map(|turn| Vector::from_angle(f64::from(turn) * TAU / 8.0).resized() * self.radius(site))
                .collect(),
            Catchments::Polyhedral(cells) => cells.corners(site),
        }
    }

    /// For each site, about the most that could be captured from its catchment.
    pub(crate) fn potentials(&self, capture: &Capture) -> Vec<f64> {
        let stake = |site: usize| self.stake(capture, &[site]);
        match &self.catchments {
            Catchments::Euclidean(cells) => {
                let stake = |site: usize| {
                    if self.instance.reach.is_finite() { stake(site).max(0.5) } else { stake(site) }
                };
                (0..self.sites.len()).map(|site| cells.demand_in(site) * stake(site)).collect()
            }
            _ => self
                .tallied(false)
                .sites
                .iter()
                .enumerate()
                .map(|(site, tally)| tally.amount * stake(site))
                .collect(),
        }
    }

    /// A step for each of some sites towards the middle of the demand that it serves. There it has no heavy
    /// side that a rival could take.
    pub fn centres(&self, sites: &[usize]) -> Vec<Spot> {
        let steps: Vec<Point> = match &self.catchments {
            Catchments::Euclidean(cells) => {
                sites.iter().map(|&site| cells.centroid(site).map_or(Point::ZERO, Vector::resized)).collect()
            }
            Catchments::Geodesic(_) if !self.has_point_demand() => {
                return self.sampled(CENTRE_SAMPLES).centres(sites);
            }
            Catchments::Geodesic(zones) => {
                let steps = zones.steps_to_medians(&self.sites);
                sites.iter().map(|&site| steps[site].resized()).collect()
            }
            Catchments::Polyhedral(cells) => sites.iter().map(|&site| cells.centre(site)).collect(),
        };
        sites.iter().zip(steps).map(|(&site, step)| self.spot(site).moved(step)).collect()
    }

    /// A random spot in or near the region.
    pub fn random_spot(&self, rng: &mut Rng) -> Spot {
        if let Catchments::Geodesic(zones) = &self.catchments {
            return zones.random_point(rng).into();
        }
        let (low, size) = self.instance.region.bounding_box();
        (low + Point::padded(size.iter().map(|side| side * rng.random::<f64>()))).into()
    }

    /// A random vector of the space, with coordinates from −1 to 1.
    pub fn random_step(&self, rng: &mut Rng) -> Point {
        Point::padded((0..self.instance.region.dimension()).map(|_| rng.random_range(-1.0..1.0)))
    }

    /// The part of the region that each site serves, under Euclidean or geodesic travel.
    pub fn outlines(&self) -> Vec<Vec<Ring>> {
        match &self.catchments {
            Catchments::Euclidean(cells) => cells.outlines(&self.sites),
            Catchments::Geodesic(zones) => zones.outlines(&self.sites),
            Catchments::Polyhedral(_) => unreachable!("polytopes have no outlines in the plane"),
        }
    }

    /// The same for one more site.
    pub fn outline(&self, spot: &Spot) -> Vec<Ring> {
        match &self.catchments {
            Catchments::Euclidean(cells) => cells.outline(&self.sites, spot),
            Catchments::Geodesic(zones) => zones.outline(spot),
            Catchments::Polyhedral(_) => unreachable!("polytopes have no outlines in the plane"),
        }
    }
}
