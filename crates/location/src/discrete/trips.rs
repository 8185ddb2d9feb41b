//! The trips from customers to candidates, measured only as far as a search has needed.
//!
//! Each customer's row holds every trip up to its *horizon*. A row that is lengthened is measured again, and the others
//! stay where they are.

use itertools::Itertools;
use partita_core::{Budget, Result};

use super::baseline::{LEFT_OUT, Nearest};
use super::problem::DiscreteProblem;
use crate::costs::CostTable;

pub(super) struct Trips {
    tables: Vec<CostTable>,
    /// The table that holds each row.
    sources: Vec<Option<u32>>,
    pub horizons: Vec<f64>,
    /// No row need go further.
    limits: Vec<f64>,
}

impl Trips {
    pub fn new(limits: Vec<f64>) -> Self {
        Self {
            tables: Vec::new(),
            sources: vec![None; limits.len()],
            horizons: vec![LEFT_OUT; limits.len()],
            limits,
        }
    }

    /// Moves each horizon out to what is `wanted` for its customer. False if that was interrupted. The horizons then
    /// stay, though a row that had none may hold some trips.
    pub fn lengthen(
        &mut self,
        problem: &DiscreteProblem,
        wanted: impl Fn(usize) -> f64,
        budget: &Budget,
    ) -> Result<bool> {
        let further = |customer: usize| {
            let horizon = wanted(customer).min(self.limits[customer]);
            if horizon >= 0.0 && horizon > self.horizons[customer] { horizon } else { LEFT_OUT }
        };
        let horizons = (0..self.limits.len()).map(further).collect_vec();
        if horizons.iter().all(|&horizon| horizon < 0.0) {
            return Ok(true);
        }
        let table = problem.costs.within(problem.candidates, &horizons, budget)?;
        let is_whole = !table.is_partial();
        for (customer, horizon) in horizons.into_iter().enumerate().filter(|entry| entry.1 >= 0.0) {
            if is_whole || self.horizons[customer] < 0.0 {
                self.sources[customer] = Some(self.tables.len() as u32);
            }
            if is_whole {
                self.horizons[customer] = horizon;
            }
        }
        self.tables.push(table);
        Ok(is_whole)
    }

    /// Measures every trip that could matter.
    pub fn complete(&mut self, problem: &DiscreteProblem, budget: &Budget) -> Result<bool> {
        self.lengthen(problem, |_| f64::INFINITY, budget)
    }

    /// Whether a row holds every trip that could matter.
    pub fn is_complete(&self, customer: usize) -> bool {
        self.limits[customer] < 0.0 || self.horizons[customer] >= self.limits[customer]
    }

    /// A customer's trips as (candidate, cost), cheapest first.
    pub fn row(&self, customer: usize) -> impl ExactSizeIterator<Item = (usize, f64)> + Clone {
        let (sites, costs) = self.sources[customer]
            .map_or((&[][..], &[][..]), |table| self.tables[table as usize].row(customer));
        sites.iter().zip(costs).map(|(&site, &cost)| (site as usize, cost))
    }

    /// Each customer's `wanted` nearest of some candidates, one or two, if the rows tell. A cost past the customer's
    /// limit is given as infinite.
    pub fn nearest(&self, candidates: usize, chosen: &[usize], wanted: usize) -> Option<Vec<Nearest>> {
        let mut places = vec![None; candidates];
        chosen.iter().enumerate().for_each(|(place, &site)| places[site] = Some(place));
        let wanted = wanted.min(chosen.len());
        let nearest = |customer: usize| {
            let trips = self.row(customer).filter_map(|(site, cost)| Some((places[site]?, cost)));
            let mut nearest = Nearest::NONE;
            let mut found = 0;
            for (place, cost) in trips.take(wanted).filter(|trip| trip.1 <= self.horizons[customer]) {
                nearest = if found == 0 {
                    Nearest { first: cost, site: place, ..nearest }
                } else {
                    Nearest { second: cost, ..nearest }
                };
                found += 1;
            }
            (found == wanted || self.is_complete(customer)).then_some(nearest)
        };
        (0..self.limits.len()).map(nearest).collect()
    }
}
