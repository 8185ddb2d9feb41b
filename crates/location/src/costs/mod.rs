//! What it costs each of a list of customers to reach each of a list of sites.
//!
//! Customers and sites are known only by their numbers, so whatever is built on [`TravelCosts`] serves straight
//! lines, shortest paths in a polygon, roads and a router's matrix alike. Nothing here holds all the pairs: a
//! caller says how far each customer would go, and gets the pairs within that.

mod matrix;
mod straight;
mod table;

use partita_core::{Budget, Result};

pub use matrix::CostMatrix;
pub use straight::StraightLines;
pub use table::{CostTable, MAX_PAIRS};

/// A trip goes from the customer to the site. Its cost is not negative, and is infinite if there is no way. Both
/// methods give a pair the very same cost, to the last bit.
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
}
