//! The gravity model among candidates (Huff, 1964): choose K sites to maximise Σᵢ Wᵢ · φ(Σ over chosen j of aᵢⱼ), with
//! φ(a) = a / (1 + a).
//!
//! Wᵢ is the part of customer i that is not yet ours, and aᵢⱼ is the pull of candidate j over that of all the old sites.
//! It is infinite where j would take all, as at a cost of 0. The loss is Σ Wᵢ (1 − φ).
//!
//! For any s in [0, 1], the tangent to φ where φ = s is s² + (1 − s)²·a. Let ψ(a) be that tangent less s² up to the point
//! of contact, and φ(a) − s² beyond it. Then φ ≤ s² + ψ, and ψ is concave with ψ(0) = 0, so ψ of a sum is at most the
//! sum of the ψ. That is a linear bound, and is concave in the price λ = W (1 − s²). At s = 0 it is the bound from
//! separate additions, and for weak pulls it is the tangent plane of the concave relaxation; Ljubić and Moreno (2018)
//! use those two.

use itertools::{Itertools, izip};
use partita_core::Result;
use rayon::prelude::*;

use super::search::{
    ByPrimalDual, Choice, Goal, Lagrangian, Model, Node, Outcome, Search, SetFunction, Sparse, WarmStart,
    exchange, explore, mask, solve, tighten,
};

/// The secant steps that find where a price steps to.
const SECANTS: usize = 4;

pub(super) struct Gravity {
    /// For each site, its customers with its relative pull on each.
    columns: Sparse,
    pub stakes: Vec<f64>,
    /// The value with no site chosen.
    pub before: f64,
    /// Whether some pulls are missing, because the work was interrupted.
    pub is_partial: bool,
}

/// Collects a gravity model a customer at a time.
#[derive(Default)]
pub(super) struct Pulls {
    rows: Sparse,
    stakes: Vec<f64>,
    before: f64,
}

impl Pulls {
    /// A customer, the pulls of our old sites and of the others, and each candidate's pull.
    pub fn add(
        &mut self,
        weight: f64,
        (ours, theirs): (f64, f64),
        candidates: impl Iterator<Item = (usize, f64)>,
    ) {
        let total = ours + theirs;
        let held = if total > 0.0 { weight * (ours / total) } else { 0.0 };
        self.before += held;
        if held < weight {
            self.rows.push_valued(
                candidates.filter(|entry| entry.1 > 0.0).map(|(site, pull)| (site, pull / total)),
            );
            self.stakes.push(weight - held);
        }
    }

    pub fn finish(self, sites: usize, is_partial: bool) -> Gravity {
        Gravity { columns: self.rows.transposed(sites), stakes: self.stakes, before: self.before, is_partial }
    }
}

impl Gravity {
    /// For each customer, 1 and the pulls of some sites.
    fn totals(&self, chosen: &[usize]) -> Vec<f64> {
        let mut totals = vec![1.0; self.stakes.len()];
        chosen
            .iter()
            .flat_map(|&site| self.columns.entries(site))
            .for_each(|(row, pull)| totals[row] += pull);
        totals
    }

    pub fn value(&self, chosen: &[usize]) -> f64 {
        self.before
            + izip!(&self.stakes, self.totals(chosen))
                .map(|(stake, total)| stake * (1.0 - 1.0 / total))
                .sum::<f64>()
    }

    pub fn gains(&self, chosen: &[usize], pool: &[usize]) -> Vec<f64> {
        let totals = self.totals(chosen);
        let left = izip!(&self.stakes, &totals).map(|(stake, total)| stake / total).collect_vec();
        let gain = |&site: &usize| {
            self.columns
                .entries(site)
                .map(|(row, pull)| left[row] - self.stakes[row] / (totals[row] + pull))
                .sum()
        };
        pool.par_iter().with_min_len(self.grain()).map(gain).collect()
    }

    /// The sites that are worth a task of their own.
    fn grain(&self) -> usize {
        1 + 100_000 * self.columns.len() / (self.columns.size() + 1)
    }

    /// The value with each site added to `chosen`, if it is not among them.
    pub fn each_added(&self, chosen: &[usize]) -> Vec<f64> {
        let value = self.value(chosen);
        self.gains(chosen, &Vec::from_iter(0..self.columns.len()))
            .into_iter()
            .map(|gain| value + gain)
            .collect()
    }

    /// The same loss as a covering problem, if no customer has two finite pulls. One finite pull covers its share.
    fn as_covering(&self) -> Option<Model> {
        let mut finite = vec![0; self.stakes.len()];
        for (row, _) in (0..self.columns.len())
            .flat_map(|site| self.columns.entries(site))
            .filter(|entry| entry.1.is_finite())
        {
            finite[row] += 1;
            if finite[row] > 1 {
                return None;
            }
        }
        let pulls = self.columns.transposed(self.stakes.len());
        let mut rows = Sparse::default();
        let mut weights = Vec::new();
        for (row, &stake) in self.stakes.iter().enumerate() {
            let rest = stake / (1.0 + pulls.values(row).iter().filter(|pull| pull.is_finite()).sum::<f64>());
            rows.push(pulls.entries(row).filter(|entry| entry.1.is_infinite()).map(|entry| entry.0));
            weights.push(rest);
            if rest < stake {
                rows.push(pulls.indices(row));
                weights.push(stake - rest);
            }
        }
        Some(Model::covering(rows, self.columns.len(), weights))
    }

    /// The best choice as large as `start`, and a value that none beats.
    pub fn solve(&self, mut search: Search, start: &[usize]) -> Result<(Outcome, f64)> {
        let at_stake: f64 = self.stakes.iter().sum();
        search.goal = Goal {
            origin: at_stake,
            shown: Some((self.before + at_stake, -1.0)),
            certify: false,
            ..search.goal
        };
        let outcome = if let Some(model) = self.as_covering() {
            solve(&model, search, start)?
        } else {
            let mut root = Node::root(self.columns.len());
            search.offer(Choice { chosen: start.to_vec(), loss: self.loss(start) });
            exchange(self, &mut search, &root, &[], 5)?;
            let totals = self.totals(&search.best.chosen);
            let prices =
                izip!(&self.stakes, totals).map(|(&stake, total)| price(stake, 1.0 / total)).collect_vec();
            root.bound = if search.goal.count == 0 { at_stake } else { 0.0 };
            tighten(self, &mut search, &mut root, &self.stakes);
            tighten(self, &mut search, &mut root, &prices);
            explore(&ByPrimalDual(self), &mut search, root, WarmStart::new(prices))?;
            search.finish()?
        };
        let bound = self.before + at_stake - outcome.bound;
        Ok((outcome, bound))
    }

    /// The pull at which a customer's tangent touches.
    fn contact(&self, row: usize, price: f64) -> f64 {
        (1.0 / self.remainder(row, price) - 1.0).min(f64::MAX)
    }

    /// 1 − s at a customer's price.
    #[inline]
    fn remainder(&self, row: usize, price: f64) -> f64 {
        if price > 0.0 { 1.0 - (1.0 - price / self.stakes[row]).max(0.0).sqrt() } else { 0.0 }
    }
}

/// How fast a pull's score falls with the price.
#[inline]
fn service(pull: f64, contact: f64) -> f64 {
    if pull < contact { pull / contact } else { 1.0 }
}

/// The price at which 1 − s is `remainder`.
fn price(stake: f64, remainder: f64) -> f64 {
    stake * remainder * (2.0 - remainder)
}

impl SetFunction for Gravity {
    fn sites(&self) -> usize {
        self.columns.len()
    }

    fn additions(&self, search: &mut Search, chosen: &[usize], pool: &[usize]) -> Result<(f64, Vec<f64>)> {
        search.charge(pool.iter().chain(chosen).map(|&site| 2 * self.columns.row(site).len()).sum());
        Ok((self.loss(chosen), self.gains(chosen, pool)))
    }
}

impl Lagrangian for Gravity {
    fn shape(&self) -> (usize, usize) {
        (self.stakes.len(), self.columns.len())
    }

    fn loss(&self, chosen: &[usize]) -> f64 {
        izip!(&self.stakes, self.totals(chosen)).map(|(stake, total)| stake / total).sum()
    }

    fn range(&self, row: usize) -> (f64, f64) {
        (0.0, self.stakes[row])
    }

    fn weights(&self) -> &[f64] {
        &self.stakes
    }

    fn scores(&self, prices: &[f64], scores: &mut [f64]) -> (f64, usize) {
        // Each customer's point of contact, the tangent's slope, its price and its stake.
        let tangent = |(row, (&stake, &price)): (usize, (&f64, &f64))| {
            let remainder = self.remainder(row, price);
            [self.contact(row, price), stake * remainder * remainder, price, stake]
        };
        let tangents = self.stakes.iter().zip(prices).enumerate().map(tangent).collect_vec();
        let term = |(row, pull): (usize, f64)| {
            let [contact, slope, price, stake] = tangents[row];
            if pull <= contact { -slope * pull } else { stake / (1.0 + pull) - price }
        };
        let sites = scores.par_iter_mut().enumerate().with_min_len(self.grain());
        sites.for_each(|(site, score)| *score = self.columns.entries(site).map(term).sum());
        (prices[..tangents.len()].iter().sum(), 2 * self.columns.size() + 10 * tangents.len())
    }

    fn stride(&self, _: f64) -> f64 {
        0.05
    }

    fn loads(&self, sites: &[usize], prices: &[f64]) -> Vec<f64> {
        let contacts = (0..self.stakes.len()).map(|row| self.contact(row, prices[row])).collect_vec();
        let load = |&site: &usize| {
            self.columns
                .entries(site)
                .map(|(row, pull)| self.stakes[row] * service(pull, contacts[row]))
                .sum()
        };
        sites.iter().map(load).collect()
    }

    fn respond(&self, shares: &[f64], stride: f64, prices: &mut [f64], scores: &mut [f64]) -> (f64, usize) {
        let used = shares.iter().positions(|&share| share > 0.0).collect_vec();
        let mut columns = Sparse::default();
        used.iter().for_each(|&site| columns.push_valued(self.columns.entries(site)));
        let rows = columns.transposed(prices.len());
        for (row, price) in prices.iter_mut().enumerate() {
            let old = *price;
            let contact = self.contact(row, old);
            let pace = stride * self.stakes[row]
                / rows.values(row).iter().map(|&pull| service(pull, contact)).sum::<f64>().max(1.0);
            // The slope can change fast, so the step is taken implicitly: it ends where this, which falls with the price, is 0.
            let excess = |price: f64| {
                let contact = self.contact(row, price);
                let served: f64 =
                    rows.entries(row).map(|(place, pull)| shares[used[place]] * service(pull, contact)).sum();
                old + pace * (1.0 - served) - price
            };
            let mut near = (old, excess(old));
            let explicit = (old + near.1).clamp(0.0, self.stakes[row]);
            let mut far = (explicit, excess(explicit));
            *price = explicit;
            for _ in 0..SECANTS {
                if near.1 * far.1 >= 0.0 {
                    break;
                }
                *price = near.0 + (far.0 - near.0) * near.1 / (near.1 - far.1);
                let next = (*price, excess(*price));
                // The Illinois rule keeps one end from staying put.
                if next.1 * far.1 < 0.0 {
                    near = far
                } else {
                    near.1 *= 0.5
                }
                far = next;
            }
        }
        let (base, steps) = self.scores(prices, scores);
        (base, steps + 3 * SECANTS * rows.size())
    }

    /// The open sites join the old ones, and each tangent keeps its point of contact.
    fn restricted(&self, node: &Node, prices: &mut [f64]) -> Self {
        let totals = self.totals(&node.open);
        let stakes = izip!(&self.stakes, &totals).map(|(stake, total)| stake / total).collect_vec();
        for (row, old) in prices.iter_mut().enumerate().take(stakes.len()) {
            *old = price(stakes[row], (self.remainder(row, *old) * totals[row]).min(1.0));
        }
        let mut columns = Sparse::default();
        for (site, is_free) in mask(self.columns.len(), &node.free).into_iter().enumerate() {
            let pulls =
                self.columns.entries(site).take_while(|_| is_free).filter(|entry| stakes[entry.0] > 0.0);
            columns.push_valued(pulls.map(|(row, pull)| (row, pull / totals[row])));
        }
        Self { columns, stakes, ..*self }
    }

    fn improve(&self, search: &mut Search, node: &Node, start: &[usize]) {
        exchange(self, search, node, start, 1).expect("additions under gravity never fail");
    }
}
