//! Maximal covering (Church and ReVelle, "The maximal covering location problem", 1974): choose K sites to maximise
//! Σᵢ wᵢ · [some chosen site covers i].
//!
//! For cover, a site covers those within its reach whom no old site does. For capture (ReVelle, 1986), it covers those
//! to whom it is strictly nearer than any old site, and wᵢ is the part of them that is not yet ours.

use partita_core::{Budget, Result};

use super::certificate::{Certificate, Question};
use super::problem::DiscreteObjective;
use super::search::{Goal, Model, Search, Sparse, solve};
use super::solver::{Found, Solver};

impl Solver<'_> {
    /// A row for each customer whom some candidate is known to cover.
    pub fn covering(&self) -> Model {
        let rows = self.rows();
        let customers = rows.iter().copied().filter(|&customer| self.trips.row(customer).len() > 0);
        let rows: Sparse =
            customers.clone().map(|customer| self.trips.row(customer).map(|trip| trip.0)).collect();
        Model::covering(
            rows,
            self.sites(),
            customers.map(|customer| self.baseline.stakes[customer]).collect(),
        )
    }

    /// The best choice of as many sites as `start` has.
    pub fn cover(&mut self, start: &[usize], budget: &Budget) -> Result<Found> {
        let is_whole = self.trips.complete(&self.problem, budget)?;
        let model = self.covering();
        let at_stake: f64 = model.fallbacks.iter().sum();
        let most = self.baseline.before + at_stake;
        let is_capture = matches!(self.objective, DiscreteObjective::Capture);
        let origin = if is_capture { at_stake } else { most };
        let goal = Goal { origin, shown: Some((most, -1.0)), ..self.goal(start.len()) };
        let outcome = solve(&model, Search::new(goal, &self.conflicts, budget), start)?;
        let chosen = outcome.best.chosen;
        if !is_whole {
            return Ok(Found { chosen, bound: self.utmost()?, is_proved: false, certificate: None });
        }
        let question = if is_capture { Question::Capture } else { Question::Cover };
        let certificate =
            goal.certify.then(|| Certificate::covering(self, question, &model, goal.count, outcome.proof));
        Ok(Found {
            chosen,
            bound: most - outcome.bound,
            is_proved: outcome.is_proved,
            certificate: certificate.transpose()?,
        })
    }
}
