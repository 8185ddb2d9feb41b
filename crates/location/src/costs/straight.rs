//! Trips in straight lines.

use partita_core::{Budget, Result};
use partita_geometry::plane::Vector;
use rayon::prelude::*;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::{CostTable, TravelCosts};

#[derive(Clone, Debug)]
pub struct StraightLines {
    pub customers: Vec<Vector>,
    pub sites: Vec<Vector>,
    /// The most trips in a table.
    pub most_pairs: usize,
}

impl StraightLines {
    fn index(&self, sites: &[usize]) -> RTree<GeomWithData<Vector, u32>> {
        RTree::bulk_load(
            sites.iter().zip(0..).map(|(&site, place)| GeomWithData::new(self.sites[site], place)).collect(),
        )
    }
}

impl TravelCosts for StraightLines {
    fn customers(&self) -> usize {
        self.customers.len()
    }

    fn nearest(&self, sites: &[usize]) -> Result<Vec<f64>> {
        let index = self.index(sites);
        let nearest =
            |&at: &Vector| index.nearest_neighbor(at).map_or(f64::INFINITY, |site| at.distance(*site.geom()));
        Ok(self.customers.par_iter().with_min_len(256).map(nearest).collect())
    }

    fn within(&self, sites: &[usize], limits: &[f64], _: &Budget) -> Result<CostTable> {
        let index = self.index(sites);
        CostTable::by_customer(self.customers(), self.most_pairs, |customer, row| {
            let (at, limit) = (self.customers[customer], limits[customer]);
            // The index compares squares, which round differently.
            let near = index.locate_within_distance(at, limit * limit * (1.0 + 1e-12));
            row.extend(
                near.map(|site| (site.data, at.distance(*site.geom()))).filter(|trip| trip.1 <= limit),
            );
        })
    }
}
