//! How the old sites serve each customer, and so what any new ones are worth.
//!
//! Under every objective but Huff's, a customer's part in the value depends only on its cost to the nearest new site,
//! and only if that is at most the customer's *limit*. Everything here evaluates, and nothing searches.

use itertools::{Itertools, izip};
use partita_core::{Budget, Result};

use super::problem::{DiscreteObjective, DiscreteProblem};
use crate::costs::CostTable;

/// The limit of a customer to whom no new site matters.
pub(super) const LEFT_OUT: f64 = -1.0;

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    /// The sum of the stakes of those within their limits.
    Won,
    Total,
    Worst,
}

pub(super) struct Baseline {
    measure: Measure,
    /// Each customer's cost to the nearest old site.
    pub old: Vec<f64>,
    pub limits: Vec<f64>,
    /// What winning each customer would add; for median and center, its weight.
    pub stakes: Vec<f64>,
    /// The value with no new site.
    pub before: f64,
}

/// A customer's two nearest of some sites. `site` is the place of the first, unless they tie or there is none.
#[derive(Clone, Copy)]
pub(super) struct Nearest {
    pub first: f64,
    pub second: f64,
    pub site: usize,
}

impl Nearest {
    pub const NONE: Self = Self { first: f64::INFINITY, second: f64::INFINITY, site: 0 };

    /// For each customer. Two sites differ in some bit of their places. So splitting the sites by each bit in turn
    /// parts the nearest from the second at least once, and the farther half is never nearer than the second.
    pub fn two_of(problem: &DiscreteProblem, sites: &[usize]) -> Result<Vec<Self>> {
        let mut nearest = vec![Self::NONE; problem.weights.len()];
        for bit in 0..sites.len().max(2).next_power_of_two().ilog2() {
            let half = |side: usize| {
                let places = (0..sites.len()).filter(|place| place >> bit & 1 == side);
                problem.nearest(&places.map(|place| sites[place]).collect_vec())
            };
            let (clear, set) = rayon::join(|| half(0), || half(1));
            for (nearest, clear, set) in izip!(&mut nearest, clear?, set?) {
                nearest.first = clear.min(set);
                nearest.second = nearest.second.min(clear.max(set));
                nearest.site |= usize::from(set < clear) << bit;
            }
        }
        Ok(nearest)
    }
}

impl Baseline {
    /// For Huff it is that of covering with no old site, which bounds what new sites can draw.
    pub fn new(problem: &DiscreteProblem, objective: DiscreteObjective) -> Result<Self> {
        let weights = problem.weights;
        let (old, held) = match objective {
            DiscreteObjective::Capture => our_shares(problem)?,
            DiscreteObjective::Huff { .. } => (problem.nearest(&[])?, vec![0.0; weights.len()]),
            _ => {
                let old = problem.nearest(&problem.old_sites(|_| true))?;
                let covered = old.iter().map(|&cost| f64::from(problem.is_in_reach(cost))).collect();
                (old, covered)
            }
        };
        let measure = match objective {
            DiscreteObjective::Median => Measure::Total,
            DiscreteObjective::Center => Measure::Worst,
            _ => Measure::Won,
        };
        let stakes = match measure {
            Measure::Won => izip!(weights, &held).map(|(weight, held)| weight * (1.0 - held)).collect(),
            _ => weights.to_vec(),
        };
        let limit = |(&old, &stake): (&f64, &f64)| match measure {
            _ if stake <= 0.0 => LEFT_OUT,
            Measure::Won => winning_cost(problem, old),
            _ => below(old),
        };
        let limits = old.iter().zip(&stakes).map(limit).collect();
        let before = izip!(weights, &held).fold(0.0, |sum, (weight, held)| sum + weight * held);
        let mut baseline = Self { measure, old, limits, stakes, before };
        baseline.before = baseline.value(&problem.nearest(&[])?);
        Ok(baseline)
    }

    /// The customers who count.
    pub fn customers(&self) -> impl Iterator<Item = usize> + Clone {
        self.stakes.iter().positions(|&stake| stake > 0.0)
    }

    /// A customer's part in the value, given its cost to the nearest new site.
    fn part(&self, customer: usize, cost: f64) -> f64 {
        match self.measure {
            Measure::Won if cost.is_finite() && cost <= self.limits[customer] => self.stakes[customer],
            Measure::Won => 0.0,
            Measure::Total => self.stakes[customer] * cost.min(self.old[customer]),
            Measure::Worst => cost.min(self.old[customer]),
        }
    }

    /// The value, given each customer's cost to the nearest new site.
    pub fn value(&self, costs: &[f64]) -> f64 {
        let parts = self.customers().map(|customer| self.part(customer, costs[customer]));
        match self.measure {
            Measure::Won => self.before + parts.sum::<f64>(),
            Measure::Total => parts.fold(0.0, |sum, part| sum + part),
            Measure::Worst => parts.fold(0.0, f64::max),
        }
    }

    /// The value of `count` new sites, and how much worse it would be without each.
    pub fn contributions(&self, nearest: &[Nearest], count: usize) -> (f64, Vec<f64>) {
        let value = self.value(&nearest.iter().map(|nearest| nearest.first).collect_vec());
        let mut worse = vec![0.0; count];
        for customer in
            self.customers().filter(|&customer| nearest[customer].first < nearest[customer].second)
        {
            let Nearest { first, second, site } = nearest[customer];
            let without = self.part(customer, second);
            match self.measure {
                Measure::Worst => worse[site] = f64::max(worse[site], without - value),
                _ => worse[site] += (without - self.part(customer, first)).abs(),
            }
        }
        (value, worse)
    }

    /// The value with each of a table's sites alone. The table holds every trip within the limits.
    pub fn each_alone(&self, table: &CostTable, sites: usize) -> Vec<f64> {
        // The customers are taken from the worst served down. Each site counts how many in a row it helps, and the
        // next one is then the worst off of those who stay with an old site.
        let order = match self.measure {
            Measure::Won => self.customers().collect_vec(),
            _ => self.customers().sorted_by(|&a, &b| self.old[b].total_cmp(&self.old[a])).collect(),
        };
        let mut helped = vec![0; sites];
        let mut values = vec![0.0; sites];
        let finite = |part: f64| if part.is_finite() { part } else { 0.0 };
        let mut unhelped = if self.measure == Measure::Won { self.before } else { 0.0 };
        for (rank, &customer) in order.iter().enumerate() {
            let otherwise = finite(self.part(customer, f64::INFINITY));
            unhelped += otherwise;
            for (site, cost) in table.trips(customer) {
                helped[site] += usize::from(helped[site] == rank);
                match self.measure {
                    Measure::Worst => values[site] = cost.max(values[site]),
                    _ => values[site] += self.part(customer, cost) - otherwise,
                }
            }
        }
        let total = |(value, helped): (f64, usize)| {
            let worst = order.get(helped).map_or(0.0, |&customer| self.old[customer]);
            match self.measure {
                Measure::Worst => worst.max(value),
                Measure::Total if worst.is_infinite() => worst,
                _ => (unhelped + value).max(0.0),
            }
        };
        values.into_iter().zip(helped).map(total).collect()
    }
}

/// The limit that admits every cost below this one.
pub(super) fn below(cost: f64) -> f64 {
    if cost.is_finite() { cost.next_down() } else { cost }
}

/// The highest cost at which a new site takes a customer whose nearest site costs `old`.
pub(super) fn winning_cost(problem: &DiscreteProblem, old: f64) -> f64 {
    if problem.is_in_reach(old) { below(old - problem.tie) } else { problem.farthest() }
}

/// Each customer's cost to the nearest old site, and the share of it that ours hold.
pub(super) fn our_shares(problem: &DiscreteProblem) -> Result<(Vec<f64>, Vec<f64>)> {
    let nearest = |is_ours: bool| problem.nearest(&problem.old_sites(|old| old.is_ours == is_ours));
    let (ours, theirs) = rayon::join(|| nearest(true), || nearest(false));
    let mut old = Vec::new();
    let mut shares = Vec::new();
    let mut tied = Vec::new();
    for (ours, theirs) in izip!(ours?, theirs?) {
        let least = ours.min(theirs);
        let limit = (least + problem.tie).min(problem.farthest());
        old.push(least);
        shares.push(f64::from(ours.is_finite() && ours <= limit));
        tied.push(if least.is_finite() && ours.max(theirs) <= limit { limit } else { LEFT_OUT });
    }
    if tied.iter().any(|&limit| limit >= 0.0) {
        let table = problem.costs.within(&problem.old_sites(|_| true), &tied, &Budget::default())?;
        for customer in tied.iter().positions(|&limit| limit >= 0.0) {
            let ours = table.trips(customer).filter(|&(site, _)| problem.open[site].is_ours).count();
            shares[customer] = ours as f64 / table.trips(customer).len() as f64;
        }
    }
    Ok((old, shares))
}
