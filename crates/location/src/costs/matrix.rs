//! Costs that another router has worked out.

use partita_core::{Budget, Result};

use super::TravelCosts;
use super::table::{CostTable, Trips};

/// A cost for each pair that can be travelled.
///
/// ```
/// use partita_location::{CostMatrix, TravelCosts};
/// let matrix = CostMatrix::new((2, 2), [(0, 0, 4.0), (0, 1, 3.0), (1, 1, 6.0)]);
/// assert_eq!(matrix.nearest(&[0])?, [4.0, f64::INFINITY]);
/// # Ok::<(), partita_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CostMatrix {
    table: CostTable,
    sites: usize,
}

impl CostMatrix {
    /// Each trip is (customer, site, cost). No pair comes twice, and each cost is finite and not negative.
    pub fn new(
        (customers, sites): (usize, usize),
        trips: impl IntoIterator<Item = (usize, usize, f64)>,
    ) -> Self {
        let mut columns = vec![Trips::default(); sites];
        trips.into_iter().for_each(|(customer, site, cost)| columns[site].push(customer, cost + 0.0));
        Self { table: CostTable::transposed(customers, (0..).zip(columns).collect()), sites }
    }

    /// For each site, its place in a list.
    fn places(&self, sites: &[usize]) -> Vec<Option<u32>> {
        let mut places = vec![None; self.sites];
        sites.iter().zip(0..).for_each(|(&site, place)| places[site] = Some(place));
        places
    }
}

impl TravelCosts for CostMatrix {
    fn customers(&self) -> usize {
        self.table.customers()
    }

    fn nearest(&self, sites: &[usize]) -> Result<Vec<f64>> {
        let places = self.places(sites);
        let first = |customer| self.table.trips(customer).find(|&(site, _)| places[site].is_some());
        Ok((0..self.customers())
            .map(|customer| first(customer).map_or(f64::INFINITY, |trip| trip.1))
            .collect())
    }

    fn within(&self, sites: &[usize], limits: &[f64], _: &Budget) -> Result<CostTable> {
        let places = self.places(sites);
        CostTable::by_customer(self.customers(), usize::MAX, |customer, row| {
            let trips = self.table.trips(customer).take_while(|&(_, cost)| cost <= limits[customer]);
            row.extend(trips.filter_map(|(site, cost)| Some((places[site]?, cost))));
        })
    }
}
