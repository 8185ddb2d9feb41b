//! The demand of a study as a list of customers, each from a row of its file.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use partita_core::text::{counted, listed};
use partita_geometry::plane::{Ring, Vector, edges};
use partita_location::{Customer, Demand, DensityField, Patch};
use rayon::prelude::*;

use super::area::Area;
use super::attributes::{Attributes, Labels};
use super::crs_inference::CrsInference;
use super::site_table::{Outlet, SiteTable};
use crate::projection::Plane;
use crate::read::{Layer, Place};
use crate::{Crs, Polygon, overlay, words};

const OFF_THE_MAP: &str = "it cannot be put on the region's map";

/// The rows of demand that a message names.
const NAMED: usize = 5;

#[derive(Debug)]
pub(super) struct DemandTable {
    pub attributes: Arc<Attributes>,
    /// Always points. A polygon has one inside it, and a row without a place has the origin.
    pub points: Arc<Demand>,
    /// Each customer's row, and its coordinates in the file if it is a single point.
    origins: Vec<(u32, Option<Vector>)>,
    pub has_places: bool,
    crs: Crs,
    as_candidates: OnceLock<SiteTable>,
}

/// The customers of a layer, while it is read.
#[derive(Default)]
pub(super) struct Customers {
    all: Vec<Customer>,
    origins: Vec<(u32, Option<Vector>)>,
    /// The polygons with their weights, if the demand is polygons.
    tracts: Option<Vec<(Vec<Ring>, f64)>>,
    has_places: bool,
}

impl Customers {
    /// Rows that cannot be used turn bad.
    pub fn of(
        layer: &mut Layer,
        crs: &Crs,
        weights: &[f64],
        inference: &CrsInference,
        notes: &mut Vec<String>,
    ) -> Self {
        let has_places = !layer.places.contains(&Place::Nowhere);
        let mut customers = Self { has_places, ..Self::default() };
        if layer.places.iter().any(|place| matches!(place, Place::Polygons(_))) {
            let areas = Area::each(layer, crs, notes).into_par_iter();
            let areas: Vec<_> = areas.map(|area| area.merged().project(inference.plane)).collect();
            customers.add_tracts(layer, areas, weights);
        } else {
            let points = inference.project(layer, crs, notes);
            customers.add_points(layer, points, weights, |point| inference.plane.project(crs, point));
        }
        customers
    }

    fn add(&mut self, row: usize, given: Option<Vector>, at: Vector, weight: f64) {
        self.all.push(Customer { at, weight });
        self.origins.push((row as u32, given));
    }

    fn add_points(
        &mut self,
        layer: &mut Layer,
        points: Vec<Vector>,
        weights: &[f64],
        project: impl Fn(Vector) -> Option<Vector>,
    ) {
        for (row, (place, at)) in layer.places.iter_mut().zip(points).enumerate() {
            match place {
                Place::Point(given) => self.add(row, Some(*given), at, weights[row]),
                Place::Nowhere => self.add(row, None, Vector::ZERO, weights[row]),
                Place::Points(all) => {
                    match all.iter().map(|&point| project(point)).collect::<Option<Vec<_>>>() {
                        Some(all) => all
                            .iter()
                            .for_each(|&at| self.add(row, None, at, weights[row] / all.len() as f64)),
                        None => *place = Place::Bad(OFF_THE_MAP.into()),
                    }
                }
                Place::Lines(_) | Place::Polygons(_) | Place::Bad(_) => {}
            }
        }
    }

    fn add_tracts(&mut self, layer: &mut Layer, areas: Vec<Option<Vec<Polygon>>>, weights: &[f64]) {
        let mut tracts = Vec::new();
        for (row, (place, polygons)) in layer.places.iter_mut().zip(areas).enumerate() {
            match (&place, polygons) {
                (Place::Bad(_), _) => {}
                (Place::Polygons(_), None) => *place = Place::Bad(OFF_THE_MAP.into()),
                (Place::Polygons(_), Some(polygons)) => match point_inside(&polygons) {
                    Some(at) => {
                        self.add(row, None, at, weights[row]);
                        tracts.push((polygons.concat(), weights[row]));
                    }
                    None if weights[row] > 0.0 => *place = Place::Bad("a polygon without area".into()),
                    None => {}
                },

                _ => *place = Place::Bad("a point, where the rest of the demand is polygons".into()),
            }
        }
        self.tracts = Some(tracts);
    }
}

/// The centroid of the largest part if that is inside it, or else the middle of the part's widest stretch at that
/// height.
fn point_inside(polygons: &[Polygon]) -> Option<Vector> {
    let area = |polygon: &&Polygon| overlay::area(std::slice::from_ref(polygon));
    let largest =
        polygons.iter().max_by(|a, b| area(a).total_cmp(&area(b))).filter(|largest| area(largest) > 0.0)?;
    let mut patch = Patch::default();
    largest.iter().for_each(|ring| patch.add(ring, 1.0));
    let Vector([x, y]) = patch.centroid()?;
    let crossing = |(from, to): (&Vector, &Vector)| {
        ((from[1] > y) != (to[1] > y)).then(|| from.lerp(*to, (y - from[1]) / (to[1] - from[1]))[0])
    };
    let crossings =
        largest.iter().flat_map(|ring| edges(ring)).filter_map(crossing).sorted_by(f64::total_cmp);
    let stretches = crossings.tuples::<(f64, f64)>().collect_vec();
    if stretches.iter().any(|&(left, right)| left < x && x < right) {
        return Some(Vector([x, y]));
    }
    let (left, right) = stretches.into_iter().max_by(|a, b| (a.1 - a.0).total_cmp(&(b.1 - b.0)))?;
    Some(Vector([left.midpoint(right), y]))
}

impl DemandTable {
    /// The table, and the demand as a density if it is polygons.
    pub fn new(layer: Layer, labels: Labels, crs: Crs, customers: Customers) -> (Self, Option<DensityField>) {
        let Customers { all, origins, tracts, has_places } = customers;
        let table = Self {
            attributes: Arc::new(Attributes::new(layer, labels)),
            points: Arc::new(Demand::Points(all)),
            origins,
            has_places,
            crs,
            as_candidates: OnceLock::new(),
        };
        (table, tracts.map(DensityField::of_tracts))
    }

    pub fn customers(&self) -> &[Customer] {
        let Demand::Points(customers) = &*self.points else { unreachable!("the table is made with points") };
        customers
    }

    /// Each customer's row of the file.
    pub fn rows(&self) -> impl Iterator<Item = usize> + Clone {
        self.origins.iter().map(|origin| origin.0 as usize)
    }

    pub fn crs(&self) -> &Crs {
        &self.crs
    }

    /// The first customer at each place, as a candidate.
    pub fn as_candidates(&self, plane: &Plane) -> &SiteTable {
        self.as_candidates.get_or_init(|| {
            let outlet = |(customer, &(row, given)): (&Customer, &(u32, Option<Vector>))| {
                let given = given.or_else(|| plane.locate(&self.crs, customer.at));
                Outlet::of_row(&self.attributes, row as usize, customer.at, given)
            };
            let places =
                self.customers().iter().zip(&self.origins).unique_by(|(customer, _)| customer.at.key());
            SiteTable::of(Arc::clone(&self.attributes), self.crs.clone(), places.map(outlet).collect())
        })
    }

    /// "homes.csv: 2 rows with a demand of 30 `predicate`: `Quay` (line 7) and line 9".
    pub fn describe(&self, customers: &[usize], predicate: &str) -> String {
        let weight = customers.iter().map(|&customer| self.customers()[customer].weight).sum();
        let rows = customers.iter().map(|&customer| self.origins[customer].0 as usize).dedup().collect_vec();
        let more = (rows.len() > NAMED).then(|| format!("{} more", rows.len() - NAMED));
        let names = listed(rows.iter().take(NAMED).map(|&row| self.attributes.describe(row)).chain(more));
        let (file, rows) = (&self.attributes.layer.name, counted(rows.len(), "row"));
        format!("{file}: {rows} with a demand of {} {predicate}: {names}", words::number(weight))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_polygon_travels_from_a_point_inside_it() {
        let ring = |corners: &[[f64; 2]]| corners.iter().copied().map(Vector).collect_vec();
        let square = ring(&[[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0]]);
        let hole = ring(&[[1.0, 4.0], [1.0, 6.0], [8.0, 6.0], [8.0, 4.0]]);
        let speck = ring(&[[50.0, 0.0], [51.0, 0.0], [51.0, 1.0]]);
        assert!(
            point_inside(&[vec![speck], vec![square.clone()]]).unwrap().distance(Vector([5.0, 5.0])) < 1e-12
        );
        assert!(point_inside(&[vec![square, hole]]).unwrap().distance(Vector([9.0, 5.0])) < 1e-12);
    }
}
