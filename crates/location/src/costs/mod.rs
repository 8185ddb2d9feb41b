//! What it costs each of a list of customers to reach each of a list of sites.
//!
//! Customers and sites are known only by their numbers, so whatever is built on [`TravelCosts`] serves straight
//! lines, shortest paths in a polygon, roads and a router's matrix alike. Nothing here holds all the pairs: a
//! caller says how far each customer would go, and gets the pairs within that.

mod assignment;
mod geodesic;
mod matrix;
mod roads;
mod straight;
mod table;

use partita_core::{Budget, Result};

pub use assignment::Assignment;
pub use geodesic::ShortestPaths;
pub use matrix::CostMatrix;
pub use roads::{Road, RoadCosts, RoadNetwork, Street};
pub use straight::StraightLines;
#[cfg(test)]
pub(crate) use table::Trips;
pub use table::{CostTable, MAX_PAIRS};

/// A trip goes from the customer to the site. Its cost is not negative, and is infinite if there is no way. Both
/// methods give a pair the very same cost: to the last bit, or for [`ShortestPaths`] to a rounding.
pub trait TravelCosts: Send + Sync {
    fn customers(&self) -> usize;

    /// What it costs each customer to reach the nearest of `sites`. It takes about as long for many as for one.
    fn nearest(&self, sites: &[usize]) -> Result<Vec<f64>>;

    /// Every trip to one of `sites` that costs at most its customer's limit. A limit may be infinite, and a
    /// negative one leaves the customer out. The table numbers the sites by their places in `sites`.
    ///
    /// It fails past the limit on pairs. If the budget is interrupted, the table may be
    /// [partial](CostTable::is_partial).
    fn within(&self, sites: &[usize], limits: &[f64], budget: &Budget) -> Result<CostTable>;

    /// Each customer's trips to the nearest of `sites`, and to those that are at most `tie` farther.
    fn to_nearest(&self, sites: &[usize], tie: f64) -> Result<CostTable> {
        let limit = |cost: f64| if cost.is_finite() { cost + tie } else { -1.0 };
        let limits: Vec<f64> = self.nearest(sites)?.into_iter().map(limit).collect();
        self.within(sites, &limits, &Budget::default())
    }
}
