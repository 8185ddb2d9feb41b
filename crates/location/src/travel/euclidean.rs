//! Straight trips in the plane: Voronoi cells, each with the demand that lies in it.
//!
//! There is always a cell. With no open site, a closed one holds it: it serves nobody, and stands so far
//! off that any site in the frame takes all of it. Opening, closing or trying a site costs only the cells
//! that it touches, and the demand in those.

use std::f64::consts::TAU;
use std::sync::Arc;

use itertools::Itertools;
use partita_geometry::plane::{Bounds, Disc, HalfPlane, PrecisePoint, Ring, Vector};
use partita_geometry::polygon::Outline;
use partita_geometry::voronoi::planar::{Diagram, DynamicDiagram};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::cell_mass::{CellMass, Sway};
use super::residents::{Population, Resident};
use super::shares::{Gain, Shares, Won};
use crate::demand::{Demand, DensityField, Patch, Tally};
use crate::instance::Instance;
use crate::site::{Sites, Spot};

/// The sides of the polygon that stands for the circle of the reach in an outline.
const CIRCLE_SIDES: usize = 128;

/// The demand in each cell.
#[derive(Clone, Debug)]
pub(crate) enum Load {
    Density(DensityField, Vec<Arc<CellMass>>),
    Points(Population),
}

#[derive(Clone, Debug)]
pub(crate) struct EuclideanCatchments {
    instance: Arc<Instance>,
    /// A cell has the number of its site.
    pub diagram: DynamicDiagram,
    /// Of first sites at one spot the first has the cell, and this lists them all under its number.
    coincident: Arc<FxHashMap<usize, Vec<usize>>>,
    pub load: Load,
}

/// Where the cell of nobody has its site: two diagonals from the middle of the frame.
fn far_off(frame: &Bounds) -> PrecisePoint {
    (frame.middle() - Vector([0.0, 2.0 * frame.size().length()])).into()
}

impl EuclideanCatchments {
    pub fn new(instance: &Arc<Instance>, demand: &Demand, spots: impl Iterator<Item = Spot>) -> Self {
        let mut points: Vec<PrecisePoint> = spots.map(|spot| spot.at.resized()).collect();
        if points.is_empty() {
            points.push(far_off(&instance.frame));
        }
        let mut firsts = FxHashMap::default();
        let mut coincident = FxHashMap::<usize, Vec<usize>>::default();
        for (site, point) in points.iter().enumerate() {
            let first = *firsts.entry([point.high.key(), point.low.key()]).or_insert(site);
            if first != site {
                coincident.entry(first).or_insert_with(|| vec![first]).push(site);
            }
        }
        let frame = Arc::new(Outline::rectangle(instance.frame));
        let diagram = DynamicDiagram::new(match points.iter().all(|point| point.low == Vector::ZERO) {
            true => Diagram::new(points.iter().map(|point| point.high).collect(), frame),
            false => Diagram::of_places(&points, frame),
        });
        let load = Load::Points(Population(Vec::new()));
        Self { instance: Arc::clone(instance), diagram, coincident: Arc::new(coincident), load }
            .with_demand(demand)
    }

    /// The same cells under another demand.
    pub fn with_demand(&self, demand: &Demand) -> Self {
        let load = match (demand, self.instance.density(demand)) {
            (Demand::Points(customers), _) => {
                Load::Points(Population::new(customers, &self.diagram, self.instance.tie()))
            }
            (_, field) => {
                let field = field.expect("demand that is not points is a density");
                let cells = (0..self.diagram.cells().len()).into_par_iter().with_min_len(16);
                let masses =
                    cells.map(|cell| cell_mass(&self.instance, &self.diagram, &field, cell)).collect();
                Load::Density(field, masses)
            }
        };
        Self {
            instance: Arc::clone(&self.instance),
            diagram: self.diagram.clone(),
            coincident: Arc::clone(&self.coincident),
            load,
        }
    }

    /// Whether the cells are, on the whole, many times longer than they are wide.
    pub fn are_slender(&self) -> bool {
        let frame = self.instance.frame.size();
        let longest = frame[0].min(frame[1]).min(self.instance.reach);
        let cells = self.diagram.cells().iter().filter(|cell| !cell.polygon.corners().is_empty());
        // Round cells would make this about the frame's area.
        let squares: f64 = cells.map(|cell| (0.5 * cell.bounds.size().length()).min(longest).powi(2)).sum();
        squares > 10.0 * frame[0] * frame[1]
    }

    /// Opens a site at a spot, or without one closes it. Returns a site close by.
    pub fn set(&mut self, site: usize, spot: Option<&Spot>) -> usize {
        let mut changed = Vec::new();
        if self.diagram.has_cell(site) || spot.is_none() {
            changed = self.diagram.remove(site);
        }
        if let Some(spot) = spot {
            changed.extend(self.diagram.insert(site, spot.at.resized(), spot.near));
        } else if changed == [site]
            && self.diagram.nearest(&self.instance.frame.middle().into(), None).is_none()
        {
            self.diagram.insert(site, far_off(&self.instance.frame), None);
        }
        match &mut self.load {
            Load::Density(field, masses) => {
                masses.resize_with(self.diagram.cells().len(), Arc::default);
                for &cell in &changed {
                    masses[cell] = cell_mass(&self.instance, &self.diagram, field, cell);
                }
            }
            Load::Points(population) => population.update(&changed, &self.diagram, self.instance.tie()),
        }
        changed[0]
    }

    /// The cell that a spot lies in.
    pub fn home(&self, spot: &Spot) -> usize {
        self.diagram.nearest(&spot.at.resized(), spot.near).expect("there is always a cell")
    }

    /// The sites that share a cell: none for the cell of nobody.
    #[inline]
    pub fn servers<'a>(&'a self, sites: &Sites, cell: &'a usize) -> &'a [usize] {
        match sites.owner(*cell) {
            None => &[],
            Some(_) => self.coincident.get(cell).map_or(std::slice::from_ref(cell), Vec::as_slice),
        }
    }

    /// Calls `visit` with the servers of a resident of a cell.
    #[inline]
    pub fn with_servers<T>(
        &self,
        sites: &Sites,
        cell: usize,
        resident: &Resident,
        visit: impl FnOnce(&[usize]) -> T,
    ) -> T {
        let tie = self.instance.tie();
        if resident.distance > self.instance.reach + tie {
            return visit(&[]);
        }
        if !resident.is_tied {
            return visit(self.servers(sites, &cell));
        }
        let cells = self
            .diagram
            .flood(cell, |other| resident.at.distance(other.site.high) <= resident.distance + tie);
        let mut tied = cells.iter().flat_map(|cell| self.servers(sites, cell)).copied().collect();
        sites.keep_senior(&mut tied);
        visit(&tied)
    }

    /// All the demand in a cell, served or not.
    pub fn demand_in(&self, cell: usize) -> f64 {
        match &self.load {
            Load::Density(_, masses) => masses[cell].mass,
            Load::Points(population) => population.0[cell].weight,
        }
    }

    /// The lengths of the trips are left out unless `with_trips`, since they cost far more than amounts.
    pub fn shares(&self, sites: &Sites, with_trips: bool) -> Shares {
        let mut shares = Shares::new(sites.len());
        let reach = self.instance.reach;
        match &self.load {
            Load::Points(population) => {
                for (cell, residents) in population.0.iter().enumerate() {
                    for resident in &residents.all {
                        self.with_servers(sites, cell, resident, |servers| {
                            shares.add_trip(servers, resident.weight, resident.distance)
                        });
                    }
                }
            }
            Load::Density(_, masses) => {
                let trips: Vec<Tally> = match with_trips {
                    true => masses.par_iter().with_min_len(512).map(|mass| mass.patch.tally(reach)).collect(),
                    false => Vec::new(),
                };
                for (cell, mass) in masses.iter().enumerate() {
                    let trips = trips.get(cell).copied().unwrap_or(Tally::default());
                    shares.add(self.servers(sites, &cell), &Tally { amount: mass.in_reach, ..trips });
                    shares.unserved += mass.mass - mass.in_reach;
                }
            }
        }
        shares
    }

    /// Each point of demand as its distance to the nearest site and its weight.
    pub fn trips(&self, sites: &Sites) -> Vec<(f64, f64)> {
        let Load::Points(population) = &self.load else { unreachable!("a density is sampled first") };
        let of_cell = population.0.iter().enumerate().flat_map(|(cell, residents)| {
            let is_open = sites.owner(cell).is_some();
            let trip = move |resident: &Resident| {
                (if is_open { resident.distance } else { f64::INFINITY }, resident.weight)
            };
            residents.all.iter().map(trip)
        });
        of_cell.collect()
    }

    /// What a site at a spot would take. `record` is told each loss that has a stake.
    #[inline]
    pub fn take(
        &self,
        sites: &Sites,
        spot: &Spot,
        stake: impl Fn(&[usize]) -> f64,
        mut record: impl FnMut(&[usize], f64),
    ) -> Gain {
        let Load::Density(_, masses) = &self.load else {
            let mut value = 0.0;
            self.each_won(sites, spot, |won| {
                value += won.weight * stake(won.servers);
                record(won.servers, won.weight);
            });
            return Gain { value, gradient: None };
        };
        let (point, reach) = (spot.at.resized(), self.instance.reach);
        let (mut value, mut gradient) = (0.0, Vector::ZERO);
        for cell in self.cells_in_reach(&point, self.home(spot)) {
            let servers = self.servers(sites, &cell);
            let (stake, offset) = (stake(servers), self.diagram.cells()[cell].site.to(&point));
            if offset == Vector::ZERO {
                break;
            }
            if stake > 0.0 || reach.is_finite() {
                let cut = masses[cell].cut::<false>(offset, Sway::default(), reach, 0.0);
                value += stake * cut.taken.max(0.0) + cut.fresh.max(0.0);
                gradient += cut.gradient(stake);
                record(servers, cut.taken.max(0.0));
                record(&[], cut.fresh.max(0.0));
            }
        }
        Gain { value, gradient: Some(gradient) }
    }

    /// Visits each point of demand that a site at a spot would win.
    pub fn each_won(&self, sites: &Sites, spot: &Spot, mut visit: impl FnMut(Won)) {
        let Load::Points(population) = &self.load else { return };
        let point = spot.planar();
        for cell in self.cells_in_reach(&point.into(), self.home(spot)) {
            for resident in &population.0[cell].all {
                let radius = resident.radius(&self.instance);
                if radius > 0.0 && (point - resident.at).length_squared() < radius * radius {
                    let disc = &|| Disc { centre: resident.at, radius };
                    let customer = resident.customer as usize;
                    self.with_servers(sites, cell, resident, |servers| {
                        visit(Won { customer, weight: resident.weight, servers, disc })
                    });
                }
            }
        }
    }

    /// The cells that a new site would cut, as far as it reaches, starting with its `home`.
    fn cells_in_reach(&self, point: &PrecisePoint, home: usize) -> Vec<usize> {
        let reach = self.instance.reach + self.instance.tie();
        if reach.is_infinite() {
            return self.diagram.cut_by(point, home);
        }
        self.diagram.flood(home, |cell| {
            let offset = cell.site.to(point);
            cell.polygon.is_cut_by(offset) && cell.bounds.distance_squared(offset) <= reach * reach
        })
    }

    /// The open sites that a site at a spot would border on.
    pub fn sites_around(&self, sites: &Sites, spot: &Spot) -> Vec<Vector> {
        let cells = self.diagram.cut_by(&spot.at.resized(), self.home(spot)).into_iter();
        cells
            .filter(|&cell| sites.owner(cell).is_some())
            .map(|cell| self.diagram.cells()[cell].site.high)
            .collect()
    }

    /// The centre of mass of the demand in a cell, measured from its site.
    pub fn centroid(&self, cell: usize) -> Option<Vector> {
        match &self.load {
            Load::Density(_, masses) => masses[cell].patch.centroid(),
            Load::Points(population) => {
                let served =
                    population.0[cell].all.iter().filter(|resident| resident.distance <= self.instance.reach);
                let site = self.diagram.cells()[cell].site.high;
                let moments =
                    served.map(|resident| ((resident.at - site) * resident.weight, resident.weight));
                moments.reduce(|a, b| (a.0 + b.0, a.1 + b.1)).map(|(moment, weight)| moment / weight)
            }
        }
    }

    /// The part of the region that each site serves. Sites at one spot have the same rings.
    pub fn outlines(&self, sites: &Sites) -> Vec<Vec<Ring>> {
        let land = DensityField::uniform(self.instance.region.outline());
        let of_cell = |cell: usize| {
            let patch = cell_mass(&self.instance, &self.diagram, &land, cell).patch.clone();
            self.within_reach(patch).rings(self.diagram.cells()[cell].site.high)
        };
        let mut outlines: Vec<Vec<Ring>> = (0..sites.len())
            .into_par_iter()
            .map(|cell| sites.owner(cell).map_or(Vec::new(), |_| of_cell(cell)))
            .collect();
        for (&first, others) in self.coincident.iter() {
            others.iter().for_each(|&site| outlines[site] = outlines[first].clone());
        }
        outlines
    }

    /// The part of the region that a site at a spot would serve.
    pub fn outline(&self, sites: &Sites, spot: &Spot) -> Vec<Ring> {
        let point = spot.planar();
        let others = self.sites_around(sites, spot);
        if others.contains(&point) {
            return Vec::new();
        }
        let bisectors =
            others.iter().map(|&site| HalfPlane::nearer(Vector::ZERO, site - point)).collect_vec();
        let cell = bisectors
            .iter()
            .fold(self.instance.frame.shifted(-point).corners().to_vec(), |ring, side| side.clip(&ring));
        let land = DensityField::uniform(self.instance.region.outline());
        self.within_reach(land.within(point, &cell, bisectors.into_iter())).rings(point)
    }

    /// The part of a patch that is within reach of the origin, for drawing.
    fn within_reach(&self, patch: Patch) -> Patch {
        let reach = self.instance.reach;
        if patch.edges.iter().all(|edge| edge.from.length() <= reach) {
            return patch;
        }
        // A regular n-gon with apothem a has the area n·a²·tan(π/n). This makes that the circle's.
        let half_side = TAU / 2.0 / CIRCLE_SIDES as f64;
        let apothem = reach * (half_side / half_side.tan()).sqrt();
        let side = |index: usize| HalfPlane {
            normal: Vector::from_angle(2.0 * half_side * index as f64),
            offset: -apothem,
        };
        // The square goes first, to drop most edges in four cuts.
        patch.clipped(
            Bounds::around([Vector::ZERO])
                .grown(reach)
                .sides()
                .into_iter()
                .chain((0..CIRCLE_SIDES).map(side)),
        )
    }
}

fn cell_mass(
    instance: &Instance,
    diagram: &DynamicDiagram,
    field: &DensityField,
    cell: usize,
) -> Arc<CellMass> {
    if !diagram.has_cell(cell) {
        return Arc::default();
    }
    let own = &diagram.cells()[cell];
    let patch = field.within(own.site.high, own.polygon.corners(), diagram.bisectors(cell));
    // Where a bisector runs along a border, rounding leaves a hairline.
    let hairline =
        if instance.resolution > 0.0 { 1e-3 * instance.resolution * patch.perimeter() } else { 0.0 };
    Arc::new(CellMass::new(if patch.mass() > hairline { patch } else { Patch::default() }, instance.reach))
}
