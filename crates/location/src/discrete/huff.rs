//! Huff's model on travel costs: a site in reach pulls a customer by its size over a power of the cost.

use itertools::Itertools;
use partita_core::{Budget, Result};
use rayon::prelude::*;

use super::baseline::LEFT_OUT;
use super::gravity::{Gravity, Pulls};
use super::problem::DiscreteProblem;
use super::search::Search;
use super::solver::{Found, Solver};
use crate::objective::pull;

impl Gravity {
    pub fn huff(problem: &DiscreteProblem, sizes: &[f64], decay: f64, budget: &Budget) -> Result<Self> {
        let open = problem.open.iter().filter(|old| sizes[old.site] > 0.0).collect_vec();
        let limits = problem
            .weights
            .iter()
            .map(|&weight| if weight > 0.0 { problem.farthest() } else { LEFT_OUT })
            .collect_vec();
        let old = problem.costs.within(
            &open.iter().map(|old| old.site).collect_vec(),
            &limits,
            &Budget::default(),
        )?;
        let new = problem.costs.within(problem.candidates, &limits, budget)?;
        let mut pulls = Pulls::default();
        for (customer, &weight) in problem.weights.iter().enumerate() {
            let nearest = old.trips(customer).next().map(|trip| trip.1);
            let pull = |site: usize, cost: f64| match nearest {
                Some(nearest) if sizes[site] > 0.0 => {
                    pull(sizes[site], cost * cost, nearest * nearest, decay)
                }
                _ => sizes[site],
            };
            let of_old = |is_ours: bool| {
                let trips = old.trips(customer).filter(|trip| open[trip.0].is_ours == is_ours);
                trips.map(|(place, cost)| pull(open[place].site, cost)).sum::<f64>()
            };
            let candidates =
                new.trips(customer).map(|(place, cost)| (place, pull(problem.candidates[place], cost)));
            pulls.add(weight, (of_old(true) + 0.0, of_old(false) + 0.0), candidates);
        }
        Ok(pulls.finish(problem.candidates.len(), new.is_partial()))
    }
}

impl Solver<'_> {
    /// The best choice of as many sites as `start` has.
    pub fn huff(&mut self, sizes: &[f64], decay: f64, start: &[usize], budget: &Budget) -> Result<Found> {
        let gravity = match self.gravity.take().filter(|gravity| !gravity.is_partial) {
            Some(gravity) => gravity,
            None => Gravity::huff(&self.problem, sizes, decay, budget)?,
        };
        let (outcome, mut bound) =
            gravity.solve(Search::new(self.goal(start.len()), &self.conflicts, budget), start)?;
        if gravity.is_partial {
            bound = gravity.before + gravity.stakes.iter().sum::<f64>();
        }
        let is_proved = outcome.is_proved && !gravity.is_partial;
        self.gravity = Some(gravity);
        Ok(Found { chosen: outcome.best.chosen, bound, is_proved, certificate: None })
    }

    /// The value before; and that of a choice, with how much worse it would be without each site.
    pub fn huff_contributions(
        &self,
        sizes: &[f64],
        decay: f64,
        chosen: &[usize],
    ) -> Result<(f64, (f64, Vec<f64>))> {
        let measured;
        let (gravity, chosen) = match self.gravity.as_ref().filter(|gravity| !gravity.is_partial) {
            Some(gravity) => (gravity, chosen.to_vec()),
            None => {
                let problem = DiscreteProblem { candidates: &self.problem.sites(chosen), ..self.problem };
                measured = Gravity::huff(&problem, sizes, decay, &Budget::default())?;
                (&measured, (0..chosen.len()).collect())
            }
        };
        let adds = |&site: &usize| {
            gravity.gains(&chosen.iter().copied().filter(|&other| other != site).collect_vec(), &[site])[0]
        };
        Ok((gravity.before, (gravity.value(&chosen), chosen.par_iter().map(adds).collect())))
    }
}
