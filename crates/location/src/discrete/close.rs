//! The closures that hurt least. Closing K of some sites is keeping the best of the rest, with them as the candidates.
//!
//! Capture differs in one way: a site that stays is no newcomer, and shares the customers for whom it ties. That is the
//! gravity model in which tied sites pull equally, and a strictly nearer one takes all.

use itertools::Itertools;
use partita_core::{Budget, Error, ErrorKind, Param, Result};

use super::baseline::LEFT_OUT;
use super::gravity::{Gravity, Pulls};
use super::problem::{DiscreteObjective, DiscreteProblem, Solution};
use super::search::{Conflicts, Goal, Search, mask};
use super::solver::Solver;

impl DiscreteProblem<'_> {
    /// The `count` of `closable` whose closing hurts least. Those, and the answer, are places in `open`. Under capture
    /// and Huff they must be ours.
    pub fn close(
        &self,
        objective: DiscreteObjective,
        closable: &[usize],
        count: usize,
        budget: &Budget,
    ) -> Result<Solution> {
        let is_competitive = matches!(objective, DiscreteObjective::Capture | DiscreteObjective::Huff { .. });
        if is_competitive && closable.iter().any(|&place| !self.open[place].is_ours) {
            return Err(Error::invalid(format!(
                "this {} needs {} to say whose sites may close",
                Param::Objective,
                Param::For
            )));
        }
        let is_closable = mask(self.open.len(), closable);
        let staying =
            self.open.iter().zip(is_closable).filter(|entry| !entry.1).map(|entry| *entry.0).collect_vec();
        let candidates = closable.iter().map(|&place| self.open[place].site).collect_vec();
        let problem = DiscreteProblem {
            open: &staying,
            candidates: &candidates,
            conflicts: &[],
            certify: false,
            ..*self
        };
        let keep = closable.len().saturating_sub(count);
        let (kept, with_each) = match objective {
            DiscreteObjective::Capture => {
                problem.keep_by_gravity(&problem.shared_capture()?, keep, budget)?
            }
            DiscreteObjective::Huff { sizes, decay } => problem.keep_by_gravity(
                &Gravity::huff(&problem, sizes, decay, &Budget::default())?,
                keep,
                budget,
            )?,
            _ => problem.keep_nearest(objective, keep, budget)?,
        };
        let is_kept = mask(closable.len(), &kept.chosen);
        let closed = (0..closable.len())
            .filter(|&place| !is_kept[place])
            .sorted_by_key(|&place| closable[place])
            .collect_vec();
        Ok(Solution {
            chosen: closed.iter().map(|&place| closable[place]).collect(),
            contributions: closed.iter().map(|&place| Some((with_each[place] - kept.value).abs())).collect(),
            ..kept
        })
    }

    /// The best `keep` candidates, with the value of all as `before`; and the value with each other one as well.
    fn keep_nearest(
        &self,
        objective: DiscreteObjective,
        keep: usize,
        budget: &Budget,
    ) -> Result<(Solution, Vec<f64>)> {
        let mut solver = Solver::new(self, objective)?;
        let before = solver.utmost()?;
        let kept = match solver.best(keep, &[], budget) {
            Err(error) if error.kind == ErrorKind::Impossible => {
                let closing = self.candidates.len() - keep;
                let advice =
                    match solver.fewest_to_reach(budget)?.map(|fewest| self.candidates.len() - fewest) {
                        Some(0) => "; none can close".into(),
                        Some(most) => format!("; {} would not", Param::Count.with(most)),
                        None => String::new(),
                    };
                return Err(Error::impossible(format!(
                    "closing {closing} of these sites leaves some demand with no site that it can reach{advice}"
                )));
            }
            kept => kept?,
        };
        let reopened =
            kept.chosen.iter().map(|&place| super::OpenSite { site: self.candidates[place], is_ours: true });
        let open = self.open.iter().copied().chain(reopened).collect_vec();
        let with_each = DiscreteProblem { open: &open, ..*self }.each_alone(objective, &Budget::default())?;
        Ok((Solution { before: before.is_finite().then_some(before), ..kept }, with_each))
    }

    fn keep_by_gravity(
        &self,
        gravity: &Gravity,
        keep: usize,
        budget: &Budget,
    ) -> Result<(Solution, Vec<f64>)> {
        let conflicts = Conflicts::default();
        let all = Vec::from_iter(0..self.candidates.len());
        let search = Search::new(Goal { gap: self.gap, ..Goal::at_most(keep) }, &conflicts, budget);
        let (outcome, bound) = gravity.solve(search, &all[..keep])?;
        let mut chosen = outcome.best.chosen;
        conflicts.extend(&mut chosen, all.iter().copied(), keep);
        let value = gravity.value(&chosen);
        let before = gravity.value(&all);
        let bound = bound.min(before);
        let is_met = bound - value <= 1e-11 * value;
        let with_each = gravity.each_added(&chosen);
        let kept = Solution {
            chosen,
            value,
            before: Some(before),
            bound: if is_met { value } else { bound },
            proved: outcome.is_proved || is_met,
            contributions: Vec::new(),
            certificate: None,
        };
        Ok((kept, with_each))
    }

    /// Capture by candidates that are ours, and share their ties with the old sites.
    fn shared_capture(&self) -> Result<Gravity> {
        let old_sites = self.old_sites(|_| true);
        let old = self.nearest(&old_sites)?;
        let limit = |(old, &weight): (&f64, &f64)| {
            if weight > 0.0 { (old + self.tie).min(self.farthest()) } else { LEFT_OUT }
        };
        let limits = old.iter().zip(self.weights).map(limit).collect_vec();
        let tied = self.costs.within(&old_sites, &limits, &Budget::default())?;
        let table = self.costs.within(self.candidates, &limits, &Budget::default())?;
        let mut pulls = Pulls::default();
        for (customer, &weight) in self.weights.iter().enumerate() {
            let count = |is_ours: bool| {
                tied.trips(customer).filter(|trip| self.open[trip.0].is_ours == is_ours).count() as f64
            };
            let pull = |cost: f64| if cost < old[customer] - self.tie { f64::INFINITY } else { 1.0 };
            pulls.add(
                weight,
                (count(true), count(false)),
                table.trips(customer).map(|(site, cost)| (site, pull(cost))),
            );
        }
        Ok(pulls.finish(self.candidates.len(), false))
    }
}
