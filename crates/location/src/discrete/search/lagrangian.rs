//! Losses with a Lagrangian bound: one that is linear in the choice, and concave in a price for each row.
//!
//! A clique of conflicts has a price μ ≥ 0 as well. Adding μ·(its chosen sites − 1), which is never positive, keeps the bound.

use itertools::Itertools;

use super::node::{Linear, Node};
use super::state::Search;

pub(crate) trait Lagrangian: Send + Sync + Sized {
    /// Its rows and its sites.
    fn shape(&self) -> (usize, usize);

    fn loss(&self, chosen: &[usize]) -> f64;

    /// The prices that are worth trying. With one site left to choose, the highest give the exact bound.
    fn range(&self, row: usize) -> (f64, f64);

    fn weights(&self) -> &[f64];

    /// How far a price should step, for each unit of weight and of slope, given the loss of a good choice.
    fn stride(&self, loss: f64) -> f64;

    /// Writes the bound's scores, and returns its base and the steps taken.
    fn scores(&self, prices: &[f64], scores: &mut [f64]) -> (f64, usize);

    /// For each of some sites, the weight of the rows whose prices move its score.
    fn loads(&self, sites: &[usize], prices: &[f64]) -> Vec<f64>;

    /// Moves each price uphill for fractional `shares` of the sites, by `stride` × its weight × its slope ÷ the sites with a
    /// share that serve it. Then it does as `scores`.
    fn respond(&self, shares: &[f64], stride: f64, prices: &mut [f64], scores: &mut [f64]) -> (f64, usize);

    /// The same loss on the choices of a node, with the same numbering. It may adapt the prices.
    fn restricted(&self, node: &Node, prices: &mut [f64]) -> Self;

    /// Offers the search a local optimum among a node's choices, from some of its free sites. The loss must be
    /// restricted to the node.
    fn improve(&self, search: &mut Search, node: &Node, start: &[usize]);
}

/// The bound at some prices, of which those of the cliques come last.
pub(crate) fn linear(loss: &impl Lagrangian, search: &mut Search, prices: &[f64]) -> Linear {
    let (rows, sites) = loss.shape();
    let mut scores = vec![0.0; sites];
    let (base, steps) = loss.scores(prices, &mut scores);
    search.charge(steps + sites);
    with_cliques(Linear { base, scores }, search, &prices[rows..])
}

pub(super) fn with_cliques(mut linear: Linear, search: &Search, prices: &[f64]) -> Linear {
    for (clique, &price) in prices.iter().enumerate().filter(|(_, price)| **price > 0.0) {
        linear.base -= price;
        search.conflicts.cliques().indices(clique).for_each(|site| linear.scores[site] += price);
    }
    linear
}

/// Tightens a node by some prices of the rows.
pub(crate) fn tighten(loss: &impl Lagrangian, search: &mut Search, node: &mut Node, prices: &[f64]) {
    let prices = &padded(prices, loss, search);
    let linear = linear(loss, search, prices);
    search.tighten(node, &linear, prices);
}

pub(super) fn padded(prices: &[f64], loss: &impl Lagrangian, search: &Search) -> Vec<f64> {
    prices.iter().copied().pad_using(loss.shape().0 + search.conflicts.cliques().len(), |_| 0.0).collect()
}
