//! Questions about a list of candidates, and their answers.

use partita_core::{Budget, Result};

use super::baseline::Baseline;
use super::certificate::Certificate;
use super::gravity::Gravity;
use super::solver::Solver;
use crate::costs::TravelCosts;

/// A site that is open already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenSite {
    pub site: usize,
    pub is_ours: bool,
}

/// Customers, old sites and candidates. Without a time limit each search goes on to a proof, and its answer does not
/// depend on the number of threads. One that is interrupted gives its best choice and a true bound.
///
/// ```
/// use partita_core::Budget;
/// use partita_location::*;
/// // Four customers in a row, with a candidate at each.
/// let trips = (0..16).map(|pair: usize| (pair / 4, pair % 4, (pair / 4).abs_diff(pair % 4) as f64));
/// let problem = DiscreteProblem {
///     costs: &CostMatrix::new((4, 4), trips),
///     weights: &[5.0, 1.0, 2.0, 4.0],
///     open: &[],
///     candidates: &[0, 1, 2, 3],
///     reach: f64::INFINITY,
///     tie: 0.0,
///     conflicts: &[],
///     gap: 1e-9,
///     certify: false,
/// };
/// let best = problem.best(DiscreteObjective::Median, 2, &Budget::new(0))?;
/// assert_eq!((best.chosen, best.value, best.proved), (vec![0, 3], 3.0, true));
/// # Ok::<(), partita_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct DiscreteProblem<'a> {
    pub costs: &'a dyn TravelCosts,
    /// By customer. None is negative.
    pub weights: &'a [f64],
    pub open: &'a [OpenSite],
    /// Site numbers. An answer gives places in this list.
    pub candidates: &'a [usize],
    /// Inclusive, and perhaps infinite. Median and center ignore it.
    pub reach: f64,
    /// Costs this close are equal: a cost is within reach up to `reach + tie`, and a new site captures a customer only
    /// if it is nearer by more than this.
    pub tie: f64,
    /// Empty, or for each candidate those that it may not be chosen with.
    pub conflicts: &'a [Vec<u32>],
    /// The share of the value by which the bound may differ from it. For capture and Huff, it is a share of the gain.
    pub gap: f64,
    pub certify: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum DiscreteObjective<'a> {
    /// The most demand for our sites. Equally near old sites share a customer.
    Capture,
    /// The most demand within reach of any site.
    Cover,
    /// The least sum of weight × cost to the nearest site.
    Median,
    /// The least cost for the customer who is worst off.
    Center,
    /// The most demand for our sites under the gravity model. `sizes` are by site number.
    Huff { sizes: &'a [f64], decay: f64 },
}

#[derive(Clone, Debug)]
pub struct Solution {
    /// In rising order.
    pub chosen: Vec<usize>,
    pub value: f64,
    /// `None` if it is infinite, as someone reached no old site.
    pub before: Option<f64>,
    /// No choice has a better value.
    pub bound: f64,
    pub proved: bool,
    /// For each chosen site, how much worse the value would be without it; for a closed one, how much better if it
    /// stayed open. `None` if that is infinite.
    pub contributions: Vec<Option<f64>>,
    /// There is none for Huff or for closures, or if the search was stopped before it had measured the trips.
    pub certificate: Option<Certificate>,
}

#[derive(Clone, Debug)]
pub struct Fewest {
    /// In rising order.
    pub chosen: Vec<usize>,
    /// No fewer sites reach the target.
    pub count_bound: usize,
    pub proved: bool,
    /// The demand within reach: with the chosen sites, without them, and as was asked for.
    pub covered: f64,
    pub before: f64,
    pub target: f64,
    /// The demand that only each chosen site covers.
    pub contributions: Vec<f64>,
    pub certificate: Option<Certificate>,
}

#[derive(Clone, Debug)]
pub struct Centroid {
    /// In rising order, as is the rival's reply.
    pub chosen: Vec<usize>,
    pub rival_chosen: Vec<usize>,
    /// What all our sites hold after the reply that gains the rival most.
    pub kept: f64,
    /// They hold at least this after any reply.
    pub guaranteed: f64,
    /// No choice is sure of more.
    pub guaranteed_bound: f64,
    pub proved: bool,
    pub rival_gain: f64,
    /// No reply gains the rival more.
    pub rival_bound: f64,
}

impl DiscreteProblem<'_> {
    /// The best `count` candidates, or fewer if no more fit. Median and center refuse a count that cannot reach everyone.
    pub fn best(&self, objective: DiscreteObjective, count: usize, budget: &Budget) -> Result<Solution> {
        Solver::new(self, objective)?.best(count, &[], budget)
    }

    /// The best choice for each count from 1, or `None` where that count cannot reach everyone. The last is as
    /// [`DiscreteProblem::best`] gives it, and only it has a certificate.
    pub fn curve(
        &self,
        objective: DiscreteObjective,
        count: usize,
        budget: &Budget,
    ) -> Result<Vec<Option<Solution>>> {
        Solver::new(self, objective)?.curve(count, budget)
    }

    /// The value with some candidates open. It is infinite for median and center if someone reaches no site.
    pub fn value(&self, objective: DiscreteObjective, chosen: &[usize]) -> Result<f64> {
        let sites = self.sites(chosen);
        if let DiscreteObjective::Huff { sizes, decay } = objective {
            let gravity = Gravity::huff(
                &DiscreteProblem { candidates: &sites, ..*self },
                sizes,
                decay,
                &Budget::default(),
            )?;
            return Ok(gravity.value(&Vec::from_iter(0..sites.len())));
        }
        Ok(Baseline::new(self, objective)?.value(&self.nearest(&sites)?))
    }

    /// The value with each candidate alone. It fails if it is interrupted.
    pub fn each_alone(&self, objective: DiscreteObjective, budget: &Budget) -> Result<Vec<f64>> {
        Solver::new(self, objective)?.each_alone(budget)
    }

    /// The site numbers of some candidates.
    pub(super) fn sites(&self, chosen: &[usize]) -> Vec<usize> {
        chosen.iter().map(|&candidate| self.candidates[candidate]).collect()
    }

    pub(super) fn nearest(&self, sites: &[usize]) -> Result<Vec<f64>> {
        if sites.is_empty() { Ok(vec![f64::INFINITY; self.weights.len()]) } else { self.costs.nearest(sites) }
    }

    /// The site numbers of the old sites that pass a test.
    pub(super) fn old_sites(&self, test: impl Fn(&OpenSite) -> bool) -> Vec<usize> {
        self.open.iter().filter(|old| test(old)).map(|old| old.site).collect()
    }

    /// The highest cost that is within reach.
    pub(super) fn farthest(&self) -> f64 {
        self.reach + self.tie
    }

    pub(super) fn is_in_reach(&self, cost: f64) -> bool {
        cost.is_finite() && cost <= self.farthest()
    }
}
