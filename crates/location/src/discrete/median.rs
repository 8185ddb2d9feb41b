//! The p-median problem (Hakimi, 1964; ReVelle and Swain, 1970): choose K sites to minimise Σᵢ wᵢ · (the cost from i to
//! the nearest site, old or new).
//!
//! Where the pairs would be many, a row holds only the trips up to a horizon, and the horizon serves as its fallback.
//! That understates every loss, so its bound is true. If its best choice sends nobody past a horizon, that choice is
//! the best one; otherwise those rows are lengthened. García, Labbé and Marín (2011) generate rows in the same way.

use itertools::Itertools;
use partita_core::{Budget, Result};
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::certificate::Certificate;
use super::search::{Choice, Goal, Model, Search, Sparse, Step, Work, find_good_choice, solve};
use super::solver::{Found, Solver};

/// The random choices whose costs set the first horizons.
const SAMPLES: u64 = 4;
/// How much further than a cost a horizon is put.
const MARGIN: f64 = 1.7;

/// A horizon past a cost. It is whole if that changes it little, so that whole costs still give whole losses.
fn beyond(cost: f64) -> f64 {
    if cost >= 3.0 { (MARGIN * cost).ceil() } else { MARGIN * cost }
}

impl Solver<'_> {
    /// Horizons that a good choice of `count` sites is likely to stay within.
    fn first_horizons(&self, count: usize, budget: &Budget) -> Result<Vec<f64>> {
        let limits = &self.baseline.limits;
        if self.is_small() || limits.iter().enumerate().all(|(customer, _)| self.trips.is_complete(customer))
        {
            return Ok(limits.clone());
        }
        let sample = |stream: u64| {
            self.problem.nearest(
                &self.problem.candidates.sample(&mut budget.rng(stream), count).copied().collect_vec(),
            )
        };
        let samples: Vec<Vec<f64>> = (0..SAMPLES).into_par_iter().map(sample).collect::<Result<_>>()?;
        let mean =
            |customer: usize| samples.iter().map(|costs| costs[customer]).sum::<f64>() / SAMPLES as f64;
        let horizons = (0..limits.len()).map(|customer| beyond(mean(customer))).collect_vec();
        // Unless that saves much, measuring once is quicker.
        let cut_short =
            horizons.iter().zip(limits).filter(|(horizon, limit)| MARGIN * **horizon < **limit).count();
        Ok(if 5 * cut_short < limits.len() { limits.clone() } else { horizons })
    }

    /// A row for each of `customers`. One who would reach no site pays `penalty`, or more if a trip does.
    fn median_model(&self, customers: &[usize], count: usize, penalty: f64) -> Model {
        let mut rows = Sparse::default();
        let mut fallbacks = Vec::new();
        let weights = customers.iter().map(|&customer| self.baseline.stakes[customer]).collect_vec();
        for (&customer, &weight) in customers.iter().zip(&weights) {
            let trips = self.trips.row(customer);
            let mut fallback = match self.trips.is_complete(customer) {
                true => self.baseline.old[customer],
                false => self.trips.horizons[customer].max(0.0),
            };
            // Any `count` sites include one that is not among the dearest `count − 1`.
            if let Some((_, cost)) = trips.clone().nth(self.sites() - count) {
                fallback = fallback.min(cost);
            }
            let fallback = if fallback.is_finite() { weight * fallback } else { penalty };
            rows.push_valued(
                trips.map(|(site, cost)| (site, weight * cost)).take_while(|trip| trip.1 < fallback),
            );
            fallbacks.push(fallback);
        }
        Model::median(rows, self.sites(), fallbacks, weights)
    }

    /// More than the loss of any choice that reaches everyone within the trips that are known.
    fn penalty(&self) -> f64 {
        let dearest = |customer: usize| {
            let known = [self.baseline.old[customer], self.trips.horizons[customer]]
                .into_iter()
                .filter(|cost| cost.is_finite());
            let last = self.trips.row(customer).last().map_or(0.0, |trip| trip.1);
            self.baseline.stakes[customer] * known.fold(last, f64::max)
        };
        self.baseline.customers().map(dearest).sum::<f64>().ceil() + 1.0
    }

    /// The best choice of as many sites as `start` has.
    pub fn median(&mut self, start: &[usize], budget: &Budget) -> Result<Found> {
        let count = start.len();
        let goal = Goal { shown: Some((0.0, 1.0)), ..self.goal(count) };
        let horizons = self.first_horizons(count, budget)?;
        let mut is_whole = self.trips.lengthen(&self.problem, |customer| horizons[customer], budget)?;
        let rows = self.rows();
        let mut best = Choice { chosen: start.to_vec(), loss: f64::INFINITY };
        let mut proof: Option<(f64, Vec<f64>, Vec<Step>)> = None;
        let mut allowed = Work::of(budget);
        // Rows that are cut short are first fitted to local optima, which are cheap.
        let mut is_fitted =
            !is_whole || self.baseline.customers().all(|customer| self.trips.is_complete(customer));
        loop {
            let penalty = if best.loss.is_finite() { (2.0 * best.loss).ceil() + 1.0 } else { self.penalty() };
            let model = self.median_model(&rows, count, penalty);
            let mut search = Search::new(goal, &self.conflicts, budget);
            search.allowed = allowed;
            let mut is_proved = false;
            let chosen = if is_fitted {
                let outcome = solve(&model, search, &best.chosen)?;
                allowed = allowed.less(outcome.spent);
                is_proved = outcome.is_proved;
                if proof.as_ref().is_none_or(|proof| outcome.bound >= proof.0) {
                    proof = Some((outcome.bound, model.fallbacks.clone(), outcome.proof));
                }
                outcome.best.chosen
            } else {
                find_good_choice(&model, &mut search, &best.chosen);
                search.best.chosen
            };
            drop(model);
            let chosen = self.padded(chosen, count);
            let costs = self.costs(&chosen)?;
            let loss = self.baseline.value(&costs);
            if loss < best.loss {
                best = Choice { chosen, loss };
            } else if best.loss.is_infinite() {
                best.chosen = self.reaching_everyone(start, budget)?;
                best.loss = self.value(&best.chosen)?;
            }
            let is_short = |customer: usize, share: f64| {
                !self.trips.is_complete(customer) && costs[customer] > share * self.trips.horizons[customer]
            };
            let is_binding = self.baseline.customers().any(|customer| is_short(customer, 1.0));
            let bound = proof.as_ref().map_or(0.0, |proof| proof.0);
            let is_met = best.loss - bound <= goal.tolerance(best.loss);
            let is_done = !is_binding || !is_proved || !is_whole || is_met && !goal.certify;
            if is_fitted && is_done {
                if !is_whole {
                    return Ok(Found {
                        chosen: best.chosen,
                        bound: self.utmost()?.max(bound),
                        is_proved: false,
                        certificate: None,
                    });
                }
                let certify = |(_, caps, steps)| Certificate::median(self, &rows, count, caps, steps);
                let certificate = proof.filter(|_| goal.certify).map(certify).transpose()?;
                return Ok(Found { chosen: best.chosen, bound, is_proved: is_met, certificate });
            }
            if is_binding {
                let wanted =
                    |customer: usize| if is_short(customer, 0.8) { beyond(costs[customer]) } else { -1.0 };
                let horizons = (0..costs.len()).map(wanted).collect_vec();
                is_whole = self.trips.lengthen(&self.problem, |customer| horizons[customer], budget)?;
            }
            is_fitted |= !is_binding || !is_whole;
        }
    }
}
