//! Small random maps, and slow ways to measure them.

use std::f64::consts::TAU;
use std::sync::Arc;

use itertools::Itertools;
use partita_core::{Budget, Rng, seeded};
use partita_geometry::geodesic::Domain;
use partita_geometry::plane::{Bounds, Ring, Vector};
use partita_geometry::polygon::Outline;
use rand::RngExt;

use crate::*;

pub const US: usize = 1;

pub fn square(low: f64, high: f64) -> Ring {
    Bounds { low: Vector([low; 2]), high: Vector([high; 2]) }.corners().to_vec()
}

pub fn star(rng: &mut Rng, centre: Vector, radii: [f64; 2], corners: usize) -> Ring {
    (0..corners)
        .map(|corner| {
            centre
                + Vector::from_angle(TAU * corner as f64 / corners as f64)
                    * rng.random_range(radii[0]..radii[1])
        })
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Area,
    Tracts,
    Points,
    GeodesicArea,
    GeodesicPoints,
}

pub struct Map {
    pub allocation: Allocation,
    pub constraints: Constraints,
    pub sites: Vec<(Spot, usize)>,
    pub demand: Arc<Demand>,
    pub instance: Arc<Instance>,
}

impl Map {
    pub fn new(instance: Instance, demand: Demand, sites: Vec<(Spot, usize)>) -> Self {
        let (instance, demand) = (
            Arc::new(Instance { frame: instance.frame.grown(12.0), resolution: 1e-9, ..instance }),
            Arc::new(demand),
        );
        let allocation = Allocation::new(&instance, &demand, sites.clone()).unwrap();
        Self {
            allocation,
            constraints: Constraints::new(&instance, 0.0, 0.0).with_margin(1e-7),
            sites,
            demand,
            instance,
        }
    }

    /// A ragged island with a lake and an islet. Half the maps have whole coordinates, and so many ties.
    pub fn random(seed: u64, kind: Kind) -> Self {
        let mut rng = seeded(seed, 0);
        let is_geodesic = matches!(kind, Kind::GeodesicArea | Kind::GeodesicPoints);
        let (whole, corners) =
            (rng.random_bool(0.5), rng.random_range(5..if is_geodesic { 20 } else { 120 }));
        let point = |rng: &mut Rng| {
            Vector(
                [(); 2]
                    .map(|()| rng.random_range(-11.0..11.0f64))
                    .map(|x| if whole { (x / 2.0).round() * 2.0 } else { x }),
            )
        };
        let shore = if rng.random_bool(0.3) {
            square(-10.0, 10.0)
        } else {
            star(&mut rng, Vector::ZERO, [6.0, 10.0], corners)
        };
        let lake = star(&mut rng, Vector([1.0, 0.0]), [1.0, 3.0], 7).into_iter().rev().collect();
        let land = [vec![shore, lake], vec![star(&mut rng, Vector([13.0, 3.0]), [1.0, 2.0], 5)]];
        let sites = (0..rng.random_range(0..9))
            .map(|_| (point(&mut rng).into(), usize::from(rng.random_bool(0.25))))
            .collect();
        let demand = match kind {
            Kind::Area | Kind::GeodesicArea => Demand::Uniform,
            Kind::Tracts => {
                let tract = |_| {
                    let centre = point(&mut rng);
                    (vec![star(&mut rng, centre, [2.0, 6.0], corners / 3 + 3)], rng.random_range(1.0..100.0))
                };
                Demand::Density(DensityField::of_tracts((0..5).map(tract).collect()))
            }
            Kind::Points | Kind::GeodesicPoints => Demand::Points(
                (0..14)
                    .map(|_| Customer { at: point(&mut rng), weight: f64::from(rng.random_range(1..9)) })
                    .collect(),
            ),
        };
        let reach = if rng.random_bool(0.5) { f64::from(rng.random_range(1..9)) } else { f64::INFINITY };
        let travel =
            if is_geodesic { Travel::Geodesic(Domain::new(&land).unwrap()) } else { Travel::Euclidean };
        Self::new(
            Instance { reach, travel, ..Instance::euclidean(Arc::new(Outline::oriented(land.concat()))) },
            demand,
            sites,
        )
    }

    /// The square from 0 to 10, with sites of others.
    pub fn square(sites: &[[f64; 2]], demand: Demand, reach: f64) -> Self {
        let instance =
            Instance { reach, ..Instance::euclidean(Arc::new(Outline::oriented(vec![square(0.0, 10.0)]))) };
        Self::new(instance, demand, sites.iter().map(|&at| (Vector(at).into(), 0)).collect())
    }

    pub fn spaced(self, spacing: f64) -> Self {
        Self { constraints: Constraints::new(&self.instance, spacing, 0.0).with_margin(1e-7), ..self }
    }

    pub fn problem(&self) -> SingleSite<'_> {
        SingleSite::new(&self.allocation, Capture::by(US), &self.constraints)
    }

    pub fn is_legal(&self, point: Vector) -> bool {
        self.instance.region.outline().contains(point)
            && self.sites.iter().all(|(site, _)| site.planar().distance(point) >= self.constraints.spacing)
    }

    /// Legal points on a grid, and all round each site.
    pub fn probes(&self, across: usize) -> Vec<Vector> {
        let along = |index: usize| -10.0 + 25.0 * (index as f64 + 0.37) / across as f64;
        let grid = (0..across * across).map(|index| Vector([along(index % across), along(index / across)]));
        let rings = self.sites.iter().flat_map(|(site, _)| {
            (0..across).map(|turn| {
                site.planar() + Vector::from_angle(0.1 + turn as f64) * (self.constraints.spacing + 1e-3)
            })
        });
        grid.chain(rings).filter(|&point| self.is_legal(point)).collect()
    }

    pub fn place(&self, query: &PlacementQuery) -> Placement {
        place(&self.problem(), query, &Budget::new(0)).unwrap()
    }

    /// What opening some sites adds to our holdings.
    pub fn gain(&self, points: &[Vector]) -> f64 {
        let spots = points.iter().map(|&at| at.into()).collect_vec();
        self.allocation.with(&spots, US).unwrap().held()[US] - self.allocation.held()[US]
    }

    pub fn gain_of(&self, placement: &Placement) -> f64 {
        self.gain(&placement.sites.iter().map(|site| site.at).collect_vec())
    }

    /// Each customer asks every site.
    pub fn slow_tallies(&self, customers: &[Customer]) -> Vec<Tally> {
        let mut tallies = vec![Tally::default(); self.sites.len()];
        for &Customer { at, weight } in customers {
            let distances = self.sites.iter().map(|(site, _)| site.planar().distance(at)).collect_vec();
            let least = distances.iter().copied().fold(self.instance.reach, f64::min);
            let nearest = distances.iter().positions(|&distance| distance <= least + 1e-12).collect_vec();
            for &site in &nearest {
                tallies[site].add(
                    &Tally { amount: weight, travel: weight * least, worst: least },
                    1.0 / nearest.len() as f64,
                );
            }
        }
        tallies
    }
}

/// `seeds` maps of each kind, with a name for failures.
pub fn maps(seeds: u64, kinds: &[Kind]) -> impl Iterator<Item = (Map, Kind, String)> {
    (0..seeds)
        .cartesian_product(kinds)
        .map(|(seed, &kind)| (Map::random(seed, kind), kind, format!("{kind:?} {seed}")))
}

pub const EUCLIDEAN: [Kind; 3] = [Kind::Area, Kind::Tracts, Kind::Points];
pub const ALL: [Kind; 5] = [Kind::Area, Kind::Tracts, Kind::Points, Kind::GeodesicArea, Kind::GeodesicPoints];

pub fn query(count: usize) -> PlacementQuery<'static> {
    PlacementQuery { count, candidates: None, gap: 1e-4, runners_up: 2, roundings: &|point| vec![point] }
}

pub fn customers(list: &[(f64, f64, f64)]) -> Demand {
    Demand::Points(list.iter().map(|&(x, y, weight)| Customer { at: Vector([x, y]), weight }).collect())
}
