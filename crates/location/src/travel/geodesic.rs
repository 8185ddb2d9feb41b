//! Trips by the shortest path inside a polygon.
//!
//! The geodesic Voronoi diagram is made afresh whenever a site opens or closes. Trying a site costs only
//! the part of the polygon that it would serve. Sites can tie over a whole area, behind a corner that is
//! equally far from them, so the diagram has a *zone* for each set of nearest sites.

use std::sync::Arc;

use itertools::Itertools;
use partita_core::{Result, Rng};
use partita_geometry::geodesic::{Diagram, Domain, Place, Trial};
use partita_geometry::plane::{Disc, Ring, Vector};
use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rayon::prelude::*;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::shares::{Shares, Won};
use crate::demand::{Customer, Demand, Tally};
use crate::instance::{Instance, Ties};
use crate::site::{Sites, Spot};

/// How far a drawn curve may stray, as a share of the frame's diagonal.
const STRAY: f64 = 1e-6;

/// What does not change when the sites do.
#[derive(Debug)]
struct Fixed {
    instance: Arc<Instance>,
    /// Each point of demand with its weight, or `None` for uniform demand.
    customers: Option<Vec<(Place, f64)>>,
    /// The customers in each triangle of the domain.
    by_triangle: Vec<Vec<usize>>,
    /// How often to draw a random spot from each triangle.
    odds: WeightedIndex<f64>,
}

#[derive(Debug)]
pub(crate) struct GeodesicCatchments {
    fixed: Arc<Fixed>,
    pub diagram: Arc<Diagram>,
    /// The number of each of the diagram's sites.
    numbers: Vec<usize>,
    index: RTree<GeomWithData<Vector, usize>>,
    /// For each zone.
    servers: Vec<Vec<usize>>,
    /// For each customer: how far the nearest site is, whatever the reach, and the servers.
    trips: Vec<(f64, Vec<usize>)>,
}

impl GeodesicCatchments {
    /// `diagram` is that of the open sites.
    pub fn new(instance: &Arc<Instance>, demand: &Demand, diagram: Arc<Diagram>, sites: &Sites) -> Self {
        let domain = diagram.domain();
        let placed = |customers: &[Customer]| {
            customers.par_iter().map(|customer| (domain.place(customer.at), customer.weight)).collect()
        };
        let customers: Option<Vec<(Place, f64)>> = match demand {
            Demand::Uniform => None,
            Demand::Points(customers) => Some(placed(customers)),
            Demand::Density(_) => unreachable!("a density is sampled for geodesic travel"),
        };
        let mut by_triangle = vec![Vec::new(); domain.triangles().len()];
        for (customer, (place, _)) in
            customers.iter().flatten().enumerate().filter(|(_, (_, weight))| *weight > 0.0)
        {
            by_triangle[place.triangle].push(customer);
        }
        // Length counts as well as area, or a thin corridor would never be tried.
        let width = (domain.area() / (sites.len() + 1) as f64).sqrt() / 10.0;
        let odds = domain.triangles().map(|[a, b, c]| {
            (b - a).cross(c - a).abs() + width * (a.distance(b) + b.distance(c) + c.distance(a))
        });
        let odds = WeightedIndex::new(odds).expect("a domain has area");
        Self::of(
            Arc::new(Fixed { instance: Arc::clone(instance), customers, by_triangle, odds }),
            diagram,
            sites,
        )
    }

    /// The diagram of the open sites.
    pub fn diagram_of(instance: &Instance, domain: &Arc<Domain>, sites: &Sites) -> Result<Arc<Diagram>> {
        let points = sites.open().map(|site| sites.at(site).resized()).collect_vec();
        let reach = Some(instance.reach + instance.tie()).filter(|reach| reach.is_finite());
        Ok(Arc::new(Diagram::new(Arc::clone(domain), &points, reach)?))
    }

    /// The catchments after the sites have changed.
    pub fn rebuilt(&self, sites: &Sites) -> Result<Self> {
        Ok(Self::of(
            Arc::clone(&self.fixed),
            Self::diagram_of(&self.fixed.instance, self.diagram.domain(), sites)?,
            sites,
        ))
    }

    fn of(fixed: Arc<Fixed>, diagram: Arc<Diagram>, sites: &Sites) -> Self {
        let numbers = sites.open().collect_vec();
        debug_assert_eq!(numbers.len(), diagram.places().len());
        let servers_among = |tied: &[usize]| {
            let mut servers = tied.iter().map(|&site| numbers[site]).collect_vec();
            match fixed.instance.ties {
                Ties::Shared => sites.keep_senior(&mut servers),
                Ties::Neutral if !servers.iter().map(|&site| sites.owner(site)).all_equal() => {
                    servers.clear()
                }
                Ties::Neutral => {}
            }
            servers
        };
        let servers = diagram.zones().iter().map(|zone| servers_among(&zone.sites)).collect();
        let trip = |&(place, _): &(Place, f64)| {
            (
                diagram.distance(place),
                diagram.nearest(place).map_or(Vec::new(), |nearest| servers_among(&nearest.sites)),
            )
        };
        let trips = fixed
            .customers
            .as_ref()
            .map_or(Vec::new(), |customers| customers.par_iter().with_min_len(256).map(trip).collect());
        let index = RTree::bulk_load(
            numbers.iter().map(|&site| GeomWithData::new(sites.at(site).resized(), site)).collect(),
        );
        Self { fixed, diagram, numbers, index, servers, trips }
    }

    /// About how many times slower a trial is here than in a Euclidean square.
    pub fn cost(&self) -> usize {
        let size = self.fixed.by_triangle.len() + self.trips.len() / 50;
        6 * (20 + 4 * size / (self.numbers.len() + 4))
    }

    /// The open sites by their straight distance from a point, the nearest first.
    pub fn sites_by_distance(&self, point: Vector) -> impl Iterator<Item = usize> {
        self.index.nearest_neighbor_iter(point).map(|site| site.data)
    }

    /// The longest trip to an open site.
    pub fn radius(&self, site: usize) -> f64 {
        self.diagram.zones()[self.numbers.partition_point(|&other| other < site)].worst
    }

    pub fn random_point(&self, rng: &mut Rng) -> Vector {
        let [a, b, c] = self.diagram.domain().corners_of(rng.sample(&self.fixed.odds));
        a.lerp(b.lerp(c, rng.random()), rng.random::<f64>().sqrt())
    }

    pub fn shares(&self, sites: &Sites) -> Shares {
        let mut shares = Shares::new(sites.len());
        if let Some(customers) = &self.fixed.customers {
            for (&(_, weight), (distance, servers)) in
                customers.iter().zip(&self.trips).filter(|(customer, _)| customer.1 > 0.0)
            {
                shares.add_trip(servers, weight, *distance);
            }
            return shares;
        }
        for (zone, servers) in self.diagram.zones().iter().zip(&self.servers) {
            shares.add(servers, &Tally { amount: zone.area, travel: zone.moment, worst: zone.worst });
        }
        Shares {
            unserved: shares.unserved + self.diagram.unserved(),
            error: self.diagram.error_bound(),
            ..shares
        }
    }

    /// Each point of demand as its distance to the nearest site and its weight.
    pub fn trips(&self) -> Vec<(f64, f64)> {
        let customers = self.fixed.customers.iter().flatten();
        self.trips.iter().zip(customers).map(|(trip, customer)| (trip.0, customer.1)).collect()
    }

    pub fn trial(&self, spot: &Spot) -> Trial<'_> {
        self.diagram.trial(self.diagram.domain().place(spot.planar()))
    }

    /// How far the worth of a trial may be off by rounding.
    pub fn error(&self) -> f64 {
        // The areas before and after each carry the diagram's bound, and losses below it are not listed.
        let of_areas = 4.0 * self.diagram.error_bound() + 1e-12 * self.diagram.domain().area();
        if self.fixed.customers.is_some() { 0.0 } else { of_areas }
    }

    /// What a trial takes, with each part at the stake of those who serve it now.
    pub fn worth(&self, trial: &Trial, stake: impl Fn(&[usize]) -> f64) -> f64 {
        if self.fixed.customers.is_some() {
            let mut value = 0.0;
            self.each_won(trial, |won| value += won.weight * stake(won.servers));
            return value;
        }
        let spared = |zone: usize| 1.0 - stake(&self.servers[zone]);
        let capture = trial.capture_listing(|zone| spared(zone) != 0.0);
        (capture.area - capture.losses.iter().map(|&(zone, area)| area * spared(zone)).sum::<f64>()).max(0.0)
    }

    /// Tells `record` who would lose how much to a trial.
    pub fn each_loss(&self, trial: &Trial, mut record: impl FnMut(&[usize], f64)) {
        if self.fixed.customers.is_some() {
            return self.each_won(trial, |won| record(won.servers, won.weight));
        }
        let capture = trial.capture();
        let mut unserved = capture.area;
        for &(zone, area) in &capture.losses {
            unserved -= area;
            record(&self.servers[zone], area);
        }
        if self.diagram.unserved() > 0.0 && unserved > 4.0 * self.diagram.error_bound() {
            record(&[], unserved);
        }
    }

    /// See [`Diagram::most_won`]. Point demand has no such bound.
    pub fn most_won(
        &self,
        corners: [Vector; 3],
        disc: (Place, f64),
        grain: f64,
        stake: impl Fn(&[usize]) -> f64,
    ) -> Option<f64> {
        let of_zone = |zone: Option<usize>| stake(zone.map_or(&[], |zone| &self.servers[zone]));
        self.fixed.customers.is_none().then(|| self.diagram.most_won(corners, disc, grain, of_zone)).flatten()
    }

    /// Visits each point of demand that a trial wins.
    pub fn each_won(&self, trial: &Trial, mut visit: impl FnMut(Won)) {
        let Some(customers) = &self.fixed.customers else { return };
        for &customer in trial.triangles().flat_map(|triangle| &self.fixed.by_triangle[triangle]) {
            let (place, weight) = customers[customer];
            let (before, servers) = &self.trips[customer];
            // One who stands on a site cannot be won, and would keep every bound near it too high.
            if before - place.gap > self.diagram.domain().tie() && trial.wins(place, *before) {
                // The first leg of the path can grow by all that the trip has to spare.
                let disc = &|| {
                    let centre = trial.first_bend(place);
                    let spare = before.min(self.fixed.instance.reach) - trial.distance(place);
                    Disc { centre, radius: trial.site().distance(centre) + spare }
                };
                visit(Won { customer, weight, servers, disc });
            }
        }
    }

    /// For each site, a step towards the point that is nearest to its customers in all. It is the step of
    /// Weiszfeld's iteration (1937): each pulls along the path to it, and the step is the pull over Σ w/d.
    pub fn steps_to_medians(&self, sites: &Sites) -> Vec<Vector> {
        let mut sums = vec![(Vector::ZERO, f64::MIN_POSITIVE); sites.len()];
        for (&(place, weight), (distance, servers)) in self.fixed.customers.iter().flatten().zip(&self.trips)
        {
            if let ([.., bend, site], &[server]) = (&self.diagram.path(place)[..], &servers[..]) {
                sums[server].0 += (*bend - *site).unit() * weight;
                sums[server].1 += weight / distance.max(self.diagram.domain().tie());
            }
        }
        sums.into_iter().map(|(pull, stiffness)| pull / stiffness).collect()
    }

    fn stray(&self) -> f64 {
        STRAY * self.fixed.instance.frame.size().length()
    }

    pub fn outlines(&self, sites: &Sites) -> Vec<Vec<Ring>> {
        let mut outlines = vec![Vec::new(); sites.len()];
        for (polygons, servers) in self.diagram.outlines(self.stray()).iter().zip(&self.servers) {
            servers.iter().for_each(|&site| outlines[site].extend(polygons.concat()));
        }
        outlines
    }

    pub fn outline(&self, spot: &Spot) -> Vec<Ring> {
        self.trial(spot).outline(self.stray()).concat()
    }
}
