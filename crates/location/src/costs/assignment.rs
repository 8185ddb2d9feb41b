//! Who goes where, for listed customers and sites under any travel costs.

use itertools::Itertools;
use partita_core::Result;

use super::{CostTable, TravelCosts};
use crate::travel::Shares;

/// Each customer's nearest sites. Sites open in rounds, and of equally near ones those of the earliest round get the
/// custom: so a new site wins only what is strictly nearer to it. Sites are numbered in the order of the rounds.
///
/// ```
/// use partita_location::{Assignment, CostMatrix};
/// let costs = CostMatrix::new((2, 2), [(0, 0, 4.0), (0, 1, 4.0), (1, 0, 9.0), (1, 1, 6.0)]);
/// let assignment = Assignment::new(&costs, &[&[0], &[1]], 0.0)?;
/// assert_eq!([assignment.servers(0), assignment.servers(1)], [[0], [1]]);
/// # Ok::<(), partita_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Assignment {
    nearest: CostTable,
    /// For each site.
    rounds: Vec<usize>,
}

impl Assignment {
    /// Costs that are at most `tie` apart are equal.
    pub fn new(costs: &dyn TravelCosts, rounds: &[&[usize]], tie: f64) -> Result<Self> {
        let nearest = costs.to_nearest(&rounds.concat(), tie)?;
        let rounds = rounds.iter().enumerate().flat_map(|(round, sites)| sites.iter().map(move |_| round));
        Ok(Self { nearest, rounds: rounds.collect() })
    }

    /// It is infinite if there is no way to any site.
    pub fn cost(&self, customer: usize) -> f64 {
        self.nearest.trips(customer).next().map_or(f64::INFINITY, |(_, cost)| cost)
    }

    /// The sites that share a customer, in order, however far they are.
    pub fn servers(&self, customer: usize) -> Vec<usize> {
        let tied = self.nearest.trips(customer).map(|(site, _)| site);
        let mut servers = tied.min_set_by_key(|&site| self.rounds[site]);
        servers.sort_unstable();
        servers
    }

    /// What each site serves within a reach.
    pub fn shares(&self, weights: &[f64], reach: f64) -> Shares {
        let mut shares = Shares::new(self.rounds.len());
        for (customer, &weight) in weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
            let cost = self.cost(customer);
            shares.add_trip(&if cost <= reach { self.servers(customer) } else { Vec::new() }, weight, cost);
        }
        shares
    }
}
