//! The p-center problem (Hakimi, 1964): choose K sites to minimise the highest cost from a customer to the nearest site.
//!
//! A radius can be met if K sites cover every customer within it, so the search is a bisection over set covering
//! problems (Minieka, 1970). Each holds only some *witnesses*, and takes in those whom its answer leaves out (Chen and
//! Chen, 2009): a radius that the witnesses alone rule out is ruled out. The bisection gives each radius a small
//! effort, and only the radius just below the best choice is searched to the end.

use itertools::Itertools;
use partita_core::{Budget, Error, Param, Result, Status};
use rand::seq::SliceRandom;

use super::baseline::below;
use super::certificate::Certificate;
use super::search::{Goal, Model, Outcome, Search, Sparse, Step, Work, solve};
use super::solver::{Found, Solver};

/// The steps that one radius of the bisection may take.
const QUICK_STEPS: u64 = 100_000_000;
/// The bisection ends when its ends are within this share of each other.
const NARROW: f64 = 2e-3;
/// Up to this many customers, all are witnesses from the start.
const FEW_CUSTOMERS: usize = if cfg!(test) { 8 } else { 1500 };

impl Solver<'_> {
    /// Covers the customers within a radius as a goal asks, adding witnesses until the answer covers all or is no
    /// answer. The outcome is for the witnesses whom no old site serves, in their order.
    fn cover_all(
        &mut self,
        radius: f64,
        witnesses: &mut Vec<usize>,
        (goal, allowed): (Goal, Work),
        start: &[usize],
        budget: &Budget,
    ) -> Result<Option<Outcome>> {
        let mut start = start.to_vec();
        let mut spent = Work::default();
        loop {
            let is_witness = super::search::mask(self.baseline.old.len(), witnesses);
            let wanted = |customer: usize| match radius < f64::MAX {
                true if self.trips.horizons[customer] < radius => 1.25 * radius,
                false if is_witness[customer] => f64::INFINITY,
                _ => -1.0,
            };
            let horizons = (0..is_witness.len()).map(wanted).collect_vec();
            if !self.trips.lengthen(&self.problem, |customer| horizons[customer], budget)? {
                return Ok(None);
            }
            let near = |customer: usize| {
                self.trips.row(customer).take_while(|trip| trip.1 <= radius).map(|trip| trip.0)
            };
            let rows: Sparse = self.needy(witnesses, radius).map(near).collect();
            let mut search = Search::new(goal, &self.conflicts, budget);
            search.allowed = allowed.less(spent);
            let mut outcome = solve(&Model::set_covering(rows, self.sites()), search, &start)?;
            spent = Work { prices: 0, ..spent.plus(outcome.spent) };
            outcome.spent = spent;
            if outcome.best.loss >= goal.cutoff {
                return Ok(Some(outcome));
            }
            let costs = self.costs(&outcome.best.chosen)?;
            let left_out = self
                .baseline
                .customers()
                .filter(|&customer| costs[customer].min(self.baseline.old[customer]) > radius);
            // The worst off go first, and only those whom no one site could serve together.
            let mut is_claimed = vec![false; self.sites()];
            let apart = left_out.sorted_by(|&a, &b| costs[b].total_cmp(&costs[a])).filter(|&customer| {
                let is_apart = near(customer).all(|site| !is_claimed[site]);
                near(customer).filter(|_| is_apart).for_each(|site| is_claimed[site] = true);
                is_apart
            });
            let known = witnesses.len();
            witnesses.extend(apart.take(known.max(32)));
            if witnesses.len() == known {
                return Ok(Some(outcome));
            }
            start = outcome.best.chosen;
        }
    }

    fn needy(&self, witnesses: &[usize], radius: f64) -> impl Iterator<Item = usize> {
        witnesses.iter().copied().filter(move |&customer| self.baseline.old[customer] > radius)
    }

    /// The goal of a cover by `count` sites. Without conflicts, the fewest that will do give the better bound.
    fn cover_goal(&self, count: usize) -> Goal {
        let most = if self.conflicts.is_empty() { self.sites() } else { count };
        Goal { gap: 0.0, ..self.goal(most) }.deciding(count as f64)
    }

    /// A choice as large as `start` with which everyone reaches some site.
    pub fn reaching_everyone(&mut self, start: &[usize], budget: &Budget) -> Result<Vec<usize>> {
        let count = start.len();
        let mut witnesses = Vec::new();
        let goal = Goal { certify: false, ..self.cover_goal(count) };
        // Without this there is no answer at all, so its trips are measured even if time is up.
        let unlimited = Budget::new(budget.seed());
        let hurried =
            if budget.is_interrupted() { (&unlimited, Work::default()) } else { (budget, Work::of(budget)) };
        let outcome = self.cover_all(f64::MAX, &mut witnesses, (goal, hurried.1), start, hurried.0)?;
        match outcome {
            Some(outcome) if outcome.best.loss < goal.cutoff => {
                return Ok(self.padded(outcome.best.chosen, count));
            }
            Some(outcome) if outcome.is_proved => {}
            _ => return Err(budget.termination(false).into()),
        }
        let advice = match self.fewest_to_reach(budget)? {
            Some(fewest) => format!("; {} would", Param::Count.with(fewest)),
            None if self.conflicts.is_empty() => String::new(),
            None => format!(" and keep {}", Param::MinDistance),
        };
        let sites = if count == 1 { "1 site".into() } else { format!("{count} sites") };
        Err(Error::impossible(format!("{sites} cannot reach all the demand{advice}")))
    }

    /// The fewest sites found, with a limited effort, with which everyone reaches some site.
    pub fn fewest_to_reach(&mut self, budget: &Budget) -> Result<Option<usize>> {
        let goal = Goal { cutoff: self.sites() as f64 + 1.0, ..Goal::at_most(self.sites()) };
        let effort = Work { steps: 20 * QUICK_STEPS, ..Work::of(budget) };
        let fewest = self.cover_all(f64::MAX, &mut Vec::new(), (goal, effort), &[], budget)?;
        Ok(fewest.filter(|fewest| fewest.best.loss < goal.cutoff).map(|fewest| fewest.best.chosen.len()))
    }

    /// The least radius above one at which the covering problem of some witnesses changes.
    fn next_radius(&self, witnesses: &[usize], radius: f64) -> f64 {
        let next = |customer: usize| match self.trips.row(customer).find(|trip| trip.1 > radius) {
            Some((_, cost)) => cost,
            None if self.trips.is_complete(customer) => self.baseline.old[customer],
            None => self.trips.horizons[customer].next_up(),
        };
        witnesses.iter().copied().map(next).fold(f64::INFINITY, f64::min)
    }

    /// The best choice of as many sites as `start` has.
    pub fn center(&mut self, start: &[usize], budget: &Budget) -> Result<Found> {
        let count = start.len();
        if self.is_small() {
            self.trips.complete(&self.problem, budget)?;
        }
        let mut scattered = Vec::from_iter(0..self.sites());
        scattered.shuffle(&mut budget.rng(0));
        let mut best = Vec::new();
        self.conflicts.extend(&mut best, scattered, count);
        if best.len() < count || self.value(start)? <= self.value(&best)? {
            best = start.to_vec();
        }
        if self.value(&best)?.is_infinite() {
            best = self.reaching_everyone(start, budget)?;
        }
        let mut upper = self.value(&best)?;
        let least = self.costs(&Vec::from_iter(0..self.sites()))?;
        let mut lower = self.baseline.value(&least);
        let remotest = self
            .baseline
            .customers()
            .find(|&customer| least[customer].min(self.baseline.old[customer]) == lower);
        let mut proof = (Vec::from_iter(remotest), vec![Step::Leaf]);
        let mut witnesses = proof.0.clone();
        if self.baseline.customers().count() <= FEW_CUSTOMERS {
            witnesses = self.baseline.customers().collect();
        }
        let goal = self.cover_goal(count);
        let gap = self.problem.gap;
        let mut is_proved = upper - lower <= gap * upper;
        let mut allowed = Work::of(budget);
        // No cover was found below this.
        let mut tried = lower;
        let mut rounds = 0;
        // However little time there is, a few greedy covers do far better than a random choice.
        while !is_proved
            && (rounds < 6 && self.is_small() || !budget.is_interrupted() && !allowed.is_used_up())
        {
            rounds += 1;
            let is_last = tried >= upper * (1.0 - NARROW.max(gap));
            let radius = if is_last { below(upper * (1.0 - 0.9 * gap)) } else { tried.midpoint(upper) };
            let effort = Work { steps: if is_last { u64::MAX } else { QUICK_STEPS }, ..allowed };
            let Some(outcome) = self.cover_all(radius, &mut witnesses, (goal, effort), &best, budget)? else {
                break;
            };
            allowed.nodes = allowed.nodes.saturating_sub(outcome.spent.nodes);
            if outcome.best.loss < goal.cutoff {
                best = self.padded(outcome.best.chosen, count);
                upper = self.value(&best)?;
            } else if outcome.is_proved {
                let needy = self.needy(&witnesses, radius).collect_vec();
                lower = self.next_radius(&needy, radius).min(upper);
                tried = lower;
                proof = (needy, outcome.proof);
            } else if is_last {
                break;
            } else {
                tried = radius;
            }
            is_proved = upper - lower <= gap * upper;
            budget.report(Status::Search { value: upper, bound: lower });
        }
        let is_measured = self.problem.certify && self.trips.lengthen(&self.problem, |_| upper, budget)?;
        let certificate =
            is_measured.then(|| Certificate::center(self, count, (lower, upper), proof)).transpose()?;
        Ok(Found { chosen: best, bound: lower, is_proved, certificate })
    }
}
