//! Trips by the shortest path inside a polygon, from a geodesic Voronoi diagram of the sites in question.

use std::sync::Arc;

use itertools::Itertools;
use partita_core::{Budget, Result};
use partita_geometry::geodesic::{Diagram, Domain, Place};
use partita_geometry::plane::Vector;
use rayon::prelude::*;

use super::table::Trips;
use super::{CostTable, TravelCosts};

#[derive(Debug)]
pub struct ShortestPaths {
    domain: Arc<Domain>,
    customers: Vec<(Vector, Place)>,
    sites: Vec<Vector>,
    most_pairs: usize,
}

impl ShortestPaths {
    pub fn new(domain: &Arc<Domain>, customers: &[Vector], sites: Vec<Vector>, most_pairs: usize) -> Self {
        let customers = customers.par_iter().with_min_len(256).map(|&at| (at, domain.place(at))).collect();
        Self { domain: Arc::clone(domain), customers, sites, most_pairs }
    }

    fn diagram(&self, sites: &[usize]) -> Result<Diagram> {
        let points = sites.iter().map(|&site| self.sites[site]).collect_vec();
        Ok(Diagram::new(Arc::clone(&self.domain), &points, None)?)
    }
}

impl TravelCosts for ShortestPaths {
    fn customers(&self) -> usize {
        self.customers.len()
    }

    fn nearest(&self, sites: &[usize]) -> Result<Vec<f64>> {
        let diagram = self.diagram(sites)?;
        Ok(self.customers.par_iter().with_min_len(256).map(|&(_, place)| diagram.distance(place)).collect())
    }

    fn within(&self, sites: &[usize], limits: &[f64], budget: &Budget) -> Result<CostTable> {
        let search = |(): &mut (), place: usize| {
            let diagram = self.diagram(&sites[place..=place])?;
            let site = self.sites[sites[place]];
            let mut trips = Trips::default();
            for (customer, (&(at, place), &limit)) in self.customers.iter().zip(limits).enumerate() {
                let limit = limit + self.domain.tie();
                // No path is shorter than the straight line.
                let cost = if at.distance(site) <= limit { diagram.distance(place) } else { f64::INFINITY };
                if cost.is_finite() && cost <= limit {
                    trips.push(customer, cost);
                }
            }
            Ok(trips)
        };
        CostTable::by_site((self.customers(), sites.len()), self.most_pairs, budget, || (), search)
    }

    fn to_nearest(&self, sites: &[usize], _: f64) -> Result<CostTable> {
        let diagram = self.diagram(sites)?;
        CostTable::by_customer(self.customers(), self.most_pairs, |customer, row| {
            if let Some(nearest) = diagram.nearest(self.customers[customer].1) {
                row.extend(nearest.sites.iter().map(|&site| (site as u32, nearest.distance)));
            }
        })
    }
}
