//! Capture at spots of the plane, as a loss for the search.

use itertools::Itertools;
use partita_core::{Budget, Result};
use rayon::prelude::*;

use super::search::{Model, Search, SetFunction, Sparse};
use crate::continuous::SingleSite;
use crate::site::Spot;

/// Under point demand, capture is a covering problem, in which each spot covers the customers that it wins. Once the
/// budget is interrupted, the later spots are left out.
pub(crate) fn covering(problem: &SingleSite, spots: &[Spot], budget: &Budget) -> Model {
    let won = |spot: &Spot| {
        let mut customers = Vec::new();
        problem
            .allocation
            .each_won(spot, &problem.capture, |won, worth| customers.push((won.customer, worth)));
        customers.sort_unstable_by_key(|customer| customer.0);
        customers
    };
    let mut columns = Sparse::default();
    let mut worths = Vec::new();
    let in_time = spots.chunks(64).take_while_inclusive(|_| !budget.is_interrupted());
    for customers in in_time.flat_map(|batch| batch.par_iter().map(won).collect::<Vec<_>>()) {
        worths.resize(worths.len().max(customers.last().map_or(0, |last| last.0 + 1)), 0.0);
        customers.iter().for_each(|&(customer, worth)| worths[customer] = worth);
        columns.push(customers.iter().map(|customer| customer.0));
    }
    let rows = columns.transposed(worths.len());
    Model { rows, columns, weights: worths.clone(), fallbacks: worths, constant: 0.0, opening: 0.0 }
}

/// Capture under any demand, found by opening the chosen spots and trying each of the rest. The loss is minus the gain.
pub(crate) struct Trials<'a> {
    pub problem: &'a SingleSite<'a>,
    pub spots: &'a [Spot],
}

impl SetFunction for Trials<'_> {
    fn sites(&self) -> usize {
        self.spots.len()
    }

    fn additions(&self, search: &mut Search, chosen: &[usize], pool: &[usize]) -> Result<(f64, Vec<f64>)> {
        let SingleSite { allocation: before, capture, .. } = self.problem;
        let opened = chosen.iter().map(|&candidate| self.spots[candidate]).collect_vec();
        let allocation = before.with(&opened, capture.owner)?;
        let gain = |&candidate: &usize| self.problem.among(&allocation).gain(&self.spots[candidate]);
        let gains = pool.par_iter().with_min_len(8).map(gain).collect();
        search
            .charge(200 * allocation.cost() * (pool.len() + 20 * chosen.len()) + 10 * allocation.sites.len());
        Ok((allocation.at_stake(capture) - before.at_stake(capture), gains))
    }
}
