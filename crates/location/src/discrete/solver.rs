//! One objective on one problem, solved for any count. What is measured for one count is kept for the next.

use itertools::Itertools;
use partita_core::{Budget, ErrorKind, Result};

use super::baseline::{Baseline, Nearest};
use super::certificate::Certificate;
use super::gravity::Gravity;
use super::problem::{DiscreteObjective, DiscreteProblem, Solution};
use super::search::{Conflicts, Goal, SHORT_EFFORT, packing};
use super::trips::Trips;

/// Up to this many pairs of a customer and a candidate, all trips that could matter are measured at once. Tests
/// lower it, to reach the other paths.
pub(super) const FEW_PAIRS: usize = if cfg!(test) { 100 } else { 3_000_000 };
/// About how many pairs are held at once while each candidate is tried alone.
const BATCH_PAIRS: usize = 10 * FEW_PAIRS;

pub(super) struct Solver<'a> {
    pub problem: DiscreteProblem<'a>,
    pub objective: DiscreteObjective<'a>,
    pub baseline: Baseline,
    pub trips: Trips,
    pub conflicts: Conflicts,
    pub gravity: Option<Gravity>,
}

/// A choice, and a value that none beats.
pub(super) struct Found {
    pub chosen: Vec<usize>,
    pub bound: f64,
    pub is_proved: bool,
    pub certificate: Option<Certificate>,
}

impl<'a> Solver<'a> {
    pub fn new(problem: &DiscreteProblem<'a>, objective: DiscreteObjective<'a>) -> Result<Self> {
        let baseline = Baseline::new(problem, objective)?;
        let trips = Trips::new(baseline.limits.clone());
        let conflicts = Conflicts::listed(problem.conflicts);
        Ok(Self { problem: *problem, objective, baseline, trips, conflicts, gravity: None })
    }

    pub fn sites(&self) -> usize {
        self.problem.candidates.len()
    }

    pub fn is_small(&self) -> bool {
        self.problem.weights.len() * self.sites() <= FEW_PAIRS
    }

    /// The customers who count, in the order of a model's rows. Among many, those with the same nearest candidates are
    /// together, which keeps a pass over one site's customers in the processor's cache.
    pub fn rows(&self) -> Vec<usize> {
        let mut customers = self.baseline.customers().collect_vec();
        if !self.is_small() {
            let nearest = |&customer: &usize| {
                let mut sites = self.trips.row(customer).map(|trip| trip.0 as u32);
                [sites.next(), sites.next()]
            };
            customers.sort_by_cached_key(nearest);
        }
        customers
    }

    /// The goal of exactly `count` sites, to the problem's gap.
    pub fn goal(&self, count: usize) -> Goal {
        Goal { is_exact: true, gap: self.problem.gap, certify: self.problem.certify, ..Goal::at_most(count) }
    }

    /// Adds any candidates that fit, up to `count`.
    pub fn padded(&self, mut chosen: Vec<usize>, count: usize) -> Vec<usize> {
        self.conflicts.extend(&mut chosen, 0..self.sites(), count);
        chosen
    }

    /// Each customer's cost to the nearest of some candidates, or perhaps infinity if that is past its limit.
    pub fn costs(&self, chosen: &[usize]) -> Result<Vec<f64>> {
        match self.trips.nearest(self.sites(), chosen, 1) {
            Some(nearest) => Ok(nearest.iter().map(|nearest| nearest.first).collect()),
            None => self.problem.nearest(&self.problem.sites(chosen)),
        }
    }

    pub fn value(&self, chosen: &[usize]) -> Result<f64> {
        Ok(self.baseline.value(&self.costs(chosen)?))
    }

    /// The value with every candidate open, which bounds any choice.
    pub fn utmost(&self) -> Result<f64> {
        self.value(&Vec::from_iter(0..self.sites()))
    }

    /// The value of a choice, and how much worse it would be without each site.
    pub fn contributions(&self, chosen: &[usize]) -> Result<(f64, Vec<f64>)> {
        let nearest = match self.trips.nearest(self.sites(), chosen, 2) {
            Some(nearest) => nearest,
            None => Nearest::two_of(&self.problem, &self.problem.sites(chosen))?,
        };
        Ok(self.baseline.contributions(&nearest, chosen.len()))
    }

    /// `hint` is a good choice of another count, with its most useful sites first.
    pub fn best(&mut self, count: usize, hint: &[usize], budget: &Budget) -> Result<Solution> {
        let start = match hint.get(..count) {
            Some(start) => start.to_vec(),
            None => packing(&self.conflicts, self.sites(), count, budget)?,
        };
        let is_short = start.len() < count.min(self.sites());
        let work = if is_short {
            Some(budget.work().map_or(SHORT_EFFORT, |work| work.min(SHORT_EFFORT)))
        } else {
            budget.work()
        };
        let budget = &budget.clone().with_work(work);
        let found = match self.objective {
            DiscreteObjective::Capture | DiscreteObjective::Cover => self.cover(&start, budget)?,
            DiscreteObjective::Median | DiscreteObjective::Center
                if count == 1 && self.is_cheaper_alone() =>
            {
                match self.best_alone(budget)? {
                    Some(found) => found,
                    None => self.least_travel(&start, budget)?,
                }
            }
            DiscreteObjective::Median | DiscreteObjective::Center => self.least_travel(&start, budget)?,
            DiscreteObjective::Huff { sizes, decay } => self.huff(sizes, decay, &start, budget)?,
        };
        self.solution(found, start.len())
    }

    fn least_travel(&mut self, start: &[usize], budget: &Budget) -> Result<Found> {
        match self.objective {
            DiscreteObjective::Median => self.median(start, budget),
            _ => self.center(start, budget),
        }
    }

    /// One site serves from so far that rows cannot be cut short, but its trips need not be kept.
    fn is_cheaper_alone(&self) -> bool {
        !self.is_small() && !self.problem.certify && self.sites() > 0
    }

    /// `None` if it is interrupted, or no one site reaches everyone.
    fn best_alone(&self, budget: &Budget) -> Result<Option<Found>> {
        let values = self.values_alone(budget)?;
        let best =
            values.iter().position_min_by(|a, b| a.total_cmp(b)).filter(|&site| values[site].is_finite());
        let is_proved = values.len() == self.sites();
        let Some(site) = best else { return Ok(None) };
        let bound = if is_proved { values[site] } else { self.utmost()? };
        Ok(Some(Found { chosen: vec![site], bound, is_proved, certificate: None }))
    }

    fn solution(&self, found: Found, count: usize) -> Result<Solution> {
        let chosen = self.padded(found.chosen, count).into_iter().sorted().collect_vec();
        let (before, (value, contributions)) = match self.objective {
            DiscreteObjective::Huff { sizes, decay } => self.huff_contributions(sizes, decay, &chosen)?,
            _ => (self.baseline.before, self.contributions(&chosen)?),
        };
        let shortfall = match self.objective {
            DiscreteObjective::Median | DiscreteObjective::Center => value - found.bound,
            _ => found.bound - value,
        };
        // The search and the evaluation add in different orders.
        let is_met = shortfall <= 1e-11 * value;
        let finite = |number: f64| number.is_finite().then_some(number);
        Ok(Solution {
            chosen,
            value,
            before: finite(before),
            bound: if is_met { value } else { found.bound },
            proved: found.is_proved || is_met,
            contributions: contributions.into_iter().map(finite).collect(),
            certificate: found.certificate,
        })
    }

    /// From the largest count down, each starting from the last without its least useful site.
    pub fn curve(&mut self, count: usize, budget: &Budget) -> Result<Vec<Option<Solution>>> {
        let mut curve = vec![None; count];
        let mut hint = Vec::new();
        for size in (1..=count).rev() {
            let share = if size == count && count > 1 { 0.5 } else { 1.0 / size as f64 };
            let solution = match self.best(size, &hint, &budget.phase(share).with_work(budget.work())) {
                Err(error) if size < count && error.kind == ErrorKind::Impossible => break,
                solution => solution?,
            };
            let usefulness = solution.contributions.iter().map(|worth| worth.unwrap_or(f64::INFINITY));
            let ranked = solution.chosen.iter().zip(usefulness).sorted_by(|a, b| b.1.total_cmp(&a.1));
            hint = ranked.map(|entry| *entry.0).collect();
            curve[size - 1] = Some(solution);
            self.problem.certify = false;
        }
        Ok(curve)
    }

    pub fn each_alone(&self, budget: &Budget) -> Result<Vec<f64>> {
        let values = self.values_alone(budget)?;
        if values.len() < self.sites() { Err(budget.termination(false).into()) } else { Ok(values) }
    }

    /// The value with each candidate alone, as far down the list as the budget allows.
    fn values_alone(&self, budget: &Budget) -> Result<Vec<f64>> {
        let problem = &self.problem;
        let mut values = Vec::new();
        // Each batch is sized by the trips of the last.
        let mut size = (BATCH_PAIRS / problem.weights.len().max(1)).max(2);
        while values.len() < self.sites() {
            let candidates = &problem.candidates[values.len()..self.sites().min(values.len() + size)];
            if let DiscreteObjective::Huff { sizes, decay } = self.objective {
                let gravity =
                    Gravity::huff(&DiscreteProblem { candidates, ..*problem }, sizes, decay, budget)?;
                if gravity.is_partial {
                    break;
                }
                values.extend(gravity.each_added(&[]));
            } else {
                let table = problem.costs.within(candidates, &self.baseline.limits, budget)?;
                if table.is_partial() {
                    break;
                }
                values.extend(self.baseline.each_alone(&table, candidates.len()));
                size = (size * BATCH_PAIRS / table.pairs().max(1)).clamp(2, 16 * size);
            }
            if budget.is_interrupted() {
                break;
            }
        }
        Ok(values)
    }
}
