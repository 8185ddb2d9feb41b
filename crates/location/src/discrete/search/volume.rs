//! Raises a Lagrangian bound by the volume algorithm (Barahona and Anbil, "The volume algorithm: producing primal
//! solutions with a subgradient method", 2000).
//!
//! The prices step from the best so far, along a running mean of the subgradients. The same mean of the selections
//! tends to the solution of the linear program, and says which site to branch on. Every iterate is a true bound.
//!
//! A clique of conflicts has a price μ ≥ 0. Adding μ·(its chosen sites − 1), which is never positive, keeps the bound.

use std::sync::Arc;

use itertools::{Itertools, izip};
use partita_core::Result;

use super::node::{Choice, Linear, Node};
use super::state::Search;
use super::tree::Relaxation;

/// The iterations between two looks at the progress.
const STAGE: usize = 20;

/// A loss with a bound that is linear in the choice and concave in one price for each row.
pub(crate) trait Lagrangian: Send + Sync + Sized {
    /// Its rows and its sites.
    fn shape(&self) -> (usize, usize);

    fn loss(&self, chosen: &[usize]) -> f64;

    /// The prices that are worth trying. With one site left to choose, the highest give the exact bound.
    fn range(&self, row: usize) -> (f64, f64);

    fn weights(&self) -> &[f64];

    /// Writes the bound's scores, and returns its base and the steps taken.
    fn scores(&self, prices: &[f64], scores: &mut [f64]) -> (f64, usize);

    /// Adds the slope of a site's score in each price. That of the base is 1.
    fn subtract_service(&self, site: usize, prices: &[f64], slopes: &mut [f64]);

    /// The same loss on the choices of a node, with the same numbering. It may adapt the prices.
    fn restricted(&self, node: &Node, prices: &mut [f64]) -> Self;

    /// Offers the search a local optimum among a node's choices, from some of its free sites. The loss must be
    /// restricted to the node.
    fn improve(&self, search: &mut Search, node: &Node, start: &[usize]);
}

/// The bound at some prices, of which those of the cliques come last, and the steps taken.
pub(crate) fn linear(loss: &impl Lagrangian, search: &mut Search, prices: &[f64]) -> Linear {
    let (rows, sites) = loss.shape();
    let mut scores = vec![0.0; sites];
    let (mut base, steps) = loss.scores(prices, &mut scores);
    let cliques = search.conflicts.cliques();
    for (clique, &price) in prices[rows..].iter().enumerate().filter(|(_, price)| **price > 0.0) {
        base -= price;
        cliques.indices(clique).for_each(|site| scores[site] += price);
    }
    search.charge(steps + sites);
    Linear { base, scores }
}

/// Tightens a node by some prices of the rows.
pub(crate) fn tighten(loss: &impl Lagrangian, search: &mut Search, node: &mut Node, prices: &[f64]) {
    let prices = &padded(prices, loss, search);
    let linear = linear(loss, search, prices);
    search.tighten(node, &linear, prices);
}

fn padded(prices: &[f64], loss: &impl Lagrangian, search: &Search) -> Vec<f64> {
    prices.iter().copied().pad_using(loss.shape().0 + search.conflicts.cliques().len(), |_| 0.0).collect()
}

struct Volume {
    prices: Vec<f64>,
    linear: Linear,
    bound: f64,
    /// The running means of the subgradients and of the selections.
    direction: Vec<f64>,
    shares: Vec<f64>,
    /// The share of the gap that a step aims to close.
    stride: f64,
    failures: usize,
    iterations: usize,
}

impl Volume {
    fn new(prices: Vec<f64>, sites: usize, stride: f64) -> Self {
        Self {
            direction: vec![0.0; prices.len()],
            prices,
            linear: Linear::default(),
            bound: f64::NEG_INFINITY,
            shares: vec![0.0; sites],
            stride,
            failures: 0,
            iterations: 0,
        }
    }

    /// One stage. The loss may have been restricted since the last.
    fn ascend(&mut self, loss: &impl Lagrangian, search: &mut Search, node: &Node) {
        let rows = loss.shape().0;
        let cliques = search.conflicts.cliques();
        let unbounded = (0.0, f64::INFINITY);
        let ranges =
            (0..rows).map(|row| loss.range(row)).pad_using(self.prices.len(), |_| unbounded).collect_vec();
        let per_site = loss.weights().iter().sum::<f64>() / (rows * search.goal.count).isqrt().max(1) as f64;
        let weights = loss.weights().iter().copied().pad_using(ranges.len(), |_| per_site).collect_vec();
        let mut trial = self.prices.clone();
        let mut slopes = vec![0.0; trial.len()];
        self.bound = f64::NEG_INFINITY;
        for iteration in 0..STAGE {
            let step = if iteration == 0 { 0.0 } else { self.step(search, &ranges, &weights) };
            for (trial, price, direction, weight, range) in
                izip!(&mut trial, &self.prices, &self.direction, &weights, &ranges)
            {
                *trial = lesser(greater(price + step * weight * direction, range.0), range.1);
            }
            let linear = linear(loss, search, &trial);
            let selection = linear.select(node, search.goal.count, search.goal.is_exact);
            slopes[..rows].fill(1.0);
            selection.sites.iter().for_each(|&site| loss.subtract_service(site, &trial, &mut slopes));
            if cliques.len() > 0 {
                let is_chosen =
                    super::sparse::mask(self.shares.len(), &[&node.open[..], &selection.sites].concat());
                for (clique, slope) in slopes[rows..].iter_mut().enumerate() {
                    *slope = cliques.indices(clique).filter(|&site| is_chosen[site]).count() as f64 - 1.0;
                }
            }
            search.charge(6 * trial.len() + 8 * node.free.len() + cliques.size());
            self.iterations += 1;
            let blend = (1.0 / self.iterations as f64).max(tune("BLEND", 0.1));
            let mut agreement = 0.0;
            for (direction, slope, weight) in izip!(&mut self.direction, &slopes, &weights) {
                agreement += weight * slope * *direction;
                *direction += blend * (slope - *direction);
            }
            node.free.iter().for_each(|&site| self.shares[site] *= 1.0 - blend);
            selection.sites.iter().for_each(|&site| self.shares[site] += blend);
            if selection.bound > self.bound {
                self.bound = selection.bound;
                self.linear = linear;
                self.prices.copy_from_slice(&trial);
                if iteration > 0 {
                    self.failures = 0;
                    self.stride =
                        (self.stride * if agreement >= 0.0 { tune("GROW", 1.3) } else { 1.0 }).min(2.0);
                }
            } else {
                self.failures += 1;
                if self.failures.is_multiple_of(tune("FAIL", 5.0) as usize) {
                    self.stride *= 0.66;
                }
            }
            if self.bound >= search.target() || search.must_stop() {
                break;
            }
        }
    }

    /// Polyak's step towards a little above the target, counting only the prices that can move.
    fn step(&self, search: &Search, ranges: &[(f64, f64)], weights: &[f64]) -> f64 {
        let movable = izip!(&self.direction, &self.prices, ranges, weights).map(
            |(&direction, &price, range, weight)| {
                let is_stuck =
                    (direction > 0.0) & (price >= range.1) | (direction < 0.0) & (price <= range.0);
                if is_stuck { 0.0 } else { weight * direction * direction }
            },
        );
        let norm: f64 = movable.sum();
        let aim = search.best.loss.min(search.goal.cutoff);
        let gap = (aim - self.bound).max(tune("OVER", 1e-5) * (aim - search.goal.origin).abs());
        if norm > 1e-200 && gap.is_finite() { self.stride * gap / norm } else { 0.0 }
    }
}

pub(crate) fn tune(name: &str, default: f64) -> f64 {
    static VARS: std::sync::OnceLock<Vec<(String, f64)>> = std::sync::OnceLock::new();
    let vars = VARS.get_or_init(|| {
        std::env::vars()
            .filter_map(|(k, v)| Some((k.strip_prefix("T_")?.to_string(), v.parse().ok()?)))
            .collect()
    });
    vars.iter().find(|v| v.0 == name).map_or(default, |v| v.1)
}

#[inline]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// Bounds the nodes of a loss by the volume algorithm.
pub(crate) struct ByVolume<'a, L>(pub &'a L);

pub(crate) struct WarmStart<L> {
    /// The loss as it was last restricted, with the open and the free sites that there were then.
    restricted: Option<(Arc<L>, usize, usize)>,
    pub prices: Arc<Vec<f64>>,
    /// How far each site was open in the last node that was bounded. It is empty at the root.
    pub shares: Arc<Vec<f64>>,
    /// The loss is restricted anew if this node has waited.
    has_waited: bool,
}

impl<L> Clone for WarmStart<L> {
    fn clone(&self) -> Self {
        Self {
            restricted: self.restricted.clone(),
            prices: self.prices.clone(),
            shares: self.shares.clone(),
            ..*self
        }
    }
}

impl<L> WarmStart<L> {
    pub fn new(prices: Vec<f64>) -> Self {
        Self { restricted: None, prices: Arc::new(prices), shares: Arc::default(), has_waited: false }
    }
}

impl<L: Lagrangian> ByVolume<'_, L> {
    /// Brings the loss up to date with a node, unless little has changed.
    fn restrict(&self, node: &Node, state: &mut WarmStart<L>, prices: &mut [f64]) {
        let whole = (self.0, 0, self.0.shape().1);
        let (loss, open, free) =
            state.restricted.as_ref().map_or(whole, |(loss, open, free)| (loss, *open, *free));
        if node.open.len() > open || 5 * node.free.len() < 4 * free {
            // The prices of a node that has waited suit its parent's restriction already.
            let mut unused = Vec::new();
            let prices = if std::mem::take(&mut state.has_waited) { &mut unused[..] } else { prices };
            state.restricted =
                Some((Arc::new(loss.restricted(node, prices)), node.open.len(), node.free.len()));
        }
    }
}

impl<L: Lagrangian> Relaxation for ByVolume<'_, L> {
    type State = WarmStart<L>;

    fn size(&self) -> usize {
        self.0.shape().0 + 2 * self.0.shape().1
    }

    fn evaluate(&self, search: &mut Search, chosen: &[usize]) -> Result<f64> {
        let loss = self.0.loss(chosen);
        search.offer(Choice { chosen: chosen.to_vec(), loss });
        Ok(loss)
    }

    fn bound(&self, search: &mut Search, node: &mut Node, state: &mut WarmStart<L>) -> Result<Option<usize>> {
        let is_root = state.shares.is_empty();
        let (rows, sites) = self.0.shape();
        let stride = if is_root { tune("ROOTSTRIDE", 0.1) } else { tune("STRIDE", 0.3) };
        let mut volume = Volume::new(padded(&state.prices, self.0, search), sites, stride);
        // A node is left once so many stages together have closed little of its gap.
        let patience = if is_root { tune("ROOTPAT", 5.0) } else { tune("PAT", 1.0) } as usize;
        let mut bounds = Vec::new();
        while !search.is_settled(node) && !search.must_stop() {
            self.restrict(node, state, &mut volume.prices);
            let loss = state.restricted.as_ref().map_or(self.0, |restricted| &restricted.0);
            if node.open.len() + 1 == search.goal.count {
                let highest = (0..rows).map(|row| loss.range(row).1).collect_vec();
                // Prices far above the loss would drown it in their rounding.
                if highest.iter().sum::<f64>() <= 1e3 * (search.best.loss.abs() + search.goal.origin.abs()) {
                    loss.improve(search, node, &[]);
                    tighten(loss, search, node, &highest);
                    if search.is_settled(node) {
                        break;
                    }
                }
            }
            volume.ascend(loss, search, node);
            bounds.push(volume.bound);
            let gap = search.target() - volume.bound;
            let earlier =
                bounds.len().checked_sub(patience + 1).map_or(f64::NEG_INFINITY, |stage| bounds[stage]);
            let is_stalled =
                volume.bound - earlier <= tune("STALL", 0.1) * gap || bounds.len() > 50 * patience;
            if gap > 0.0 && (is_stalled || is_root && bounds.len() % 3 == 0) {
                let likely = node.free.iter().copied().filter(|&site| volume.shares[site] > 0.05);
                let likely = likely.sorted_by(|&a, &b| volume.shares[b].total_cmp(&volume.shares[a]));
                loss.improve(search, node, likely.as_slice());
            }
            search.tighten(node, &volume.linear, &volume.prices);
            search.report(node.bound);
            if is_stalled {
                break;
            }
        }
        let doubt = |site: usize| (volume.shares[site] - tune("HALF", 0.5)).abs();
        let site = node.free.iter().copied().min_by(|&a, &b| doubt(a).total_cmp(&doubt(b)));
        state.prices = Arc::new(volume.prices);
        state.shares = Arc::new(volume.shares);
        Ok(site)
    }

    fn shelve(&self, state: &mut WarmStart<L>) {
        state.has_waited = state.restricted.take().is_some();
    }
}
