//! The median problem with fallbacks: choose sites S to minimise
//!
//! loss(S) = constant + opening·|S| + Σᵢ min(uᵢ, min over j in S of cᵢⱼ).
//!
//! Row i is a customer, with the *fallback* uᵢ and only the costs below it, cheapest first. With all costs 0 this
//! is maximal covering (Church and ReVelle, 1974), and the loss is the weight left uncovered. With an opening cost
//! of 1 and fallbacks above any count, it is set covering (Toregas and others, 1971).
//!
//! For any price λᵢ ≤ uᵢ, what customer i pays is at least λᵢ + Σ over j in S of min(0, cᵢⱼ − λᵢ): the sum holds the
//! term of the site that serves it, and no term is positive. Adding up over the customers gives the Lagrangian
//! bound (Cornuéjols, Fisher and Nemhauser, 1977), which is linear in the choice.

use rayon::prelude::*;

use super::lagrangian::Lagrangian;
use super::node::{Choice, Node};
use super::sparse::{Sparse, mask};
use super::state::Search;
use super::swap::Assignment;

/// The entries that are worth a task of their own.
const GRAIN: usize = 200_000;

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub rows: Sparse,
    pub columns: Sparse,
    pub fallbacks: Vec<f64>,
    /// The customers' weights, which the costs already include. They scale the steps of the prices.
    pub weights: Vec<f64>,
    pub constant: f64,
    pub opening: f64,
}

impl Model {
    pub fn median(rows: Sparse, sites: usize, fallbacks: Vec<f64>, weights: Vec<f64>) -> Self {
        Self { columns: rows.transposed(sites), rows, fallbacks, weights, constant: 0.0, opening: 0.0 }
    }

    pub fn covering(rows: Sparse, sites: usize, weights: Vec<f64>) -> Self {
        Self::median(rows, sites, weights.clone(), weights)
    }

    /// A choice covers every row if its loss is at most the number of sites, and then that loss is its size.
    pub fn set_covering(rows: Sparse, sites: usize) -> Self {
        let fallbacks = vec![sites as f64 + 1.0; rows.len()];
        let weights = vec![1.0; rows.len()];
        Self { opening: 1.0, ..Self::median(rows, sites, fallbacks, weights) }
    }

    pub fn sites(&self) -> usize {
        self.columns.len()
    }

    pub fn is_covering(&self) -> bool {
        !self.rows.has_values()
    }

    /// Whether every loss is a whole number.
    pub fn is_integral(&self) -> bool {
        let is_whole = |number: &f64| *number == (*number as i64) as f64;
        self.fallbacks.iter().chain([&self.constant]).all(is_whole)
            && (self.is_covering()
                || (0..self.rows.len()).flat_map(|row| self.rows.values(row)).all(is_whole))
    }

    /// What each customer pays.
    pub fn costs(&self, chosen: &[usize]) -> Vec<f64> {
        let mut costs = self.fallbacks.clone();
        for (row, cost) in chosen.iter().flat_map(|&site| self.columns.entries(site)) {
            costs[row] = costs[row].min(cost);
        }
        costs
    }

    pub fn choice(&self, chosen: Vec<usize>) -> Choice {
        Choice { loss: self.loss(&chosen), chosen }
    }

    #[inline]
    fn add_scores(&self, row: usize, price: f64, scores: &mut [f64]) -> usize {
        if self.is_covering() && price > 0.0 {
            self.rows.indices(row).for_each(|site| scores[site] -= price);
            return self.rows.row(row).len() + 4;
        }
        let mut steps = 4;
        for (site, cost) in self.rows.entries(row) {
            if cost >= price {
                break;
            }
            scores[site] += cost - price;
            steps += 1;
        }
        steps
    }

    /// A row's price after a step of at most `longest`. `places` is space for one more than its trips.
    #[inline]
    fn median_step(&self, row: usize, price: f64, longest: f64, shares: &[f64], places: &mut [usize]) -> f64 {
        let (sites, costs) = (self.rows.row(row), self.rows.values(row));
        // Few sites have a share, and no branch predictor can tell which. So each is written, and kept or not.
        let mut count = 0;
        for (place, (&site, &cost)) in sites.iter().zip(costs).enumerate() {
            if cost > price + longest {
                break;
            }
            places[count] = place;
            count += usize::from(shares[site as usize] > 0.0);
        }
        let serving = places[..count].iter().map(|&place| (shares[sites[place] as usize], costs[place]));
        let pace = longest / serving.clone().filter(|entry| entry.1 <= price).count().max(1) as f64;
        // The slope falls at each cost, so the step is taken implicitly: it ends where it agrees with the slope there.
        let mut new = price + pace;
        for (share, cost) in serving {
            if new <= cost {
                break;
            }
            let lower = new - pace * share;
            new = if lower > cost { lower } else { cost };
        }
        new
    }

    /// The same where every cost is 0, and so the slope is one number.
    #[inline]
    fn covering_step(&self, row: usize, price: f64, longest: f64, shares: &[f64]) -> f64 {
        let held = self.rows.indices(row).map(|site| shares[site]);
        let (sum, count) =
            held.fold((0.0, 0), |(sum, count), share| (sum + share, count + u32::from(share > 0.0)));
        (price + longest / f64::from(count.max(1)) * (1.0 - sum)).max(0.0)
    }

    /// Sums the scores over parts of the rows. `visit` is given a part's first row, its prices and its sums, and returns its
    /// steps. The parts depend on the problem alone, so the sums are the same on any number of threads.
    fn in_parts(
        &self,
        prices: &mut [f64],
        scores: &mut [f64],
        visit: impl Fn(usize, &mut [f64], &mut [f64]) -> usize + Sync,
    ) -> usize {
        let parts = (self.rows.size() / GRAIN.max(20 * scores.len())).clamp(1, 8);
        scores.fill(self.opening);
        if parts == 1 {
            return visit(0, prices, scores);
        }
        let length = prices.len().div_ceil(parts);
        let sum = |(part, prices): (usize, &mut [f64])| {
            let mut sums = vec![0.0; self.sites()];
            (visit(part * length, prices, &mut sums), sums)
        };
        let mut steps = 0;
        for (taken, sums) in prices.par_chunks_mut(length).enumerate().map(sum).collect::<Vec<_>>() {
            scores.iter_mut().zip(sums).for_each(|(score, sum)| *score += sum);
            steps += taken;
        }
        steps
    }
}

impl Lagrangian for Model {
    fn shape(&self) -> (usize, usize) {
        (self.rows.len(), self.sites())
    }

    fn loss(&self, chosen: &[usize]) -> f64 {
        self.constant + self.opening * chosen.len() as f64 + self.costs(chosen).iter().sum::<f64>()
    }

    fn range(&self, row: usize) -> (f64, f64) {
        let fallback = self.fallbacks[row];
        (self.rows.values(row).first().copied().unwrap_or(fallback), fallback)
    }

    fn weights(&self) -> &[f64] {
        &self.weights
    }

    fn scores(&self, prices: &[f64], scores: &mut [f64]) -> (f64, usize) {
        let mut prices = prices[..self.rows.len()].to_vec();
        let add = |first: usize, prices: &mut [f64], scores: &mut [f64]| {
            (first..).zip(prices).map(|(row, price)| self.add_scores(row, *price, scores)).sum()
        };
        let steps = self.in_parts(&mut prices, scores, add);
        (self.constant + prices.iter().sum::<f64>(), steps)
    }

    fn stride(&self, loss: f64) -> f64 {
        let mean_cost = loss / self.weights.iter().sum::<f64>();
        if self.is_covering() || !mean_cost.is_normal() { 0.2 } else { 0.15 * mean_cost }
    }

    fn loads(&self, sites: &[usize], prices: &[f64]) -> Vec<f64> {
        let mut loads = vec![0.0; self.sites()];
        for (row, (weight, &price)) in self.weights.iter().zip(prices).enumerate() {
            self.rows
                .entries(row)
                .take_while(|trip| trip.1 <= price)
                .for_each(|trip| loads[trip.0] += weight);
        }
        sites.iter().map(|&site| loads[site]).collect()
    }

    fn respond(&self, shares: &[f64], stride: f64, prices: &mut [f64], scores: &mut [f64]) -> (f64, usize) {
        let steps = self.in_parts(prices, scores, |first, prices, scores| {
            let mut steps = 0;
            let mut places = vec![0; scores.len() + 1];
            for (row, price) in (first..).zip(prices) {
                let longest = stride * self.weights[row];
                let stepped = match self.is_covering() {
                    true => self.covering_step(row, *price, longest, shares),
                    false => self.median_step(row, *price, longest, shares, &mut places),
                };
                *price = stepped.min(self.fallbacks[row]);
                steps += 3 * self.add_scores(row, *price, scores);
            }
            steps
        });
        (self.constant + prices.iter().sum::<f64>(), steps)
    }

    /// The open sites become fallbacks, and the closed ones go.
    fn restricted(&self, node: &Node, _: &mut [f64]) -> Self {
        let fallbacks = self.costs(&node.open);
        let is_free = mask(self.sites(), &node.free);
        let mut rows = Sparse::default();
        for (row, &fallback) in fallbacks.iter().enumerate() {
            let useful =
                self.rows.entries(row).take_while(|trip| trip.1 < fallback).filter(|trip| is_free[trip.0]);
            match self.is_covering() {
                true => rows.push(useful.map(|trip| trip.0)),
                false => rows.push_valued(useful),
            }
        }
        // A median problem with no trip left has lost its values, and is a covering problem with none.
        let restricted = Self::median(rows, self.sites(), fallbacks, self.weights.clone());
        Self { constant: self.constant, opening: self.opening, ..restricted }
    }

    fn improve(&self, search: &mut Search, node: &Node, start: &[usize]) {
        let mut assignment = Assignment::new(self, search.conflicts, &node.free);
        let count = search.goal.count - node.open.len();
        assignment.start(start, count);
        assignment.fill(count, search);
        assignment.descend(count, search);
        search.offer(self.choice([&node.open[..], &assignment.chosen].concat()));
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use partita_core::seeded;
    use rand::RngExt;

    use super::*;

    #[test]
    fn a_covering_responds_as_a_median_problem_with_costs_of_0() {
        for seed in 0..50 {
            let mut rng = seeded(seed, 0);
            let sets = (0..20).map(|_| (0..8).filter(|_| rng.random_bool(0.4)).collect_vec()).collect_vec();
            let mut numbers =
                |count: usize| (0..count).map(|_| rng.random_range(-0.5..1.0f64).max(0.0)).collect_vec();
            let (shares, prices) = (numbers(8), numbers(20));
            let mut valued = Sparse::default();
            sets.iter().for_each(|set| valued.push_valued(set.iter().map(|&site| (site, 0.0))));
            let models =
                [sets.into_iter().collect(), valued].map(|rows| Model::covering(rows, 8, vec![1.0; 20]));
            assert_eq!(models.each_ref().map(Model::is_covering), [true, false]);
            let [quick, plain] = models.map(|model| {
                let (mut prices, mut scores) = (prices.clone(), vec![0.0; 8]);
                model.respond(&shares, 0.7, &mut prices, &mut scores);
                [prices, scores].concat()
            });
            assert!(quick.iter().zip(plain).all(|(a, b)| (a - b).abs() < 1e-12), "seed {seed}");
        }
    }
}
