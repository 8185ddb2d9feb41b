//! Raises a Lagrangian bound by a primal-dual method (Chambolle and Pock, 2011; for a coupling that is not bilinear, Hamedani and
//! Aybat, 2021).
//!
//! The best bound is a saddle point: the prices maximise it, and fractional *shares* of the sites minimise it. In turn, the
//! shares step against their scores, extrapolated from the last two, and the prices step towards serving each row once.
//! Each step is scaled by how much it moves the other side (Pock and Chambolle, 2011), counting only sites that have a share.
//! The method restarts from its mean when that is better (Applegate and others, 2021). Any prices give a true bound, so
//! it needs to converge only to be quick.

use itertools::{Itertools, izip};

use super::lagrangian::{Lagrangian, linear, with_cliques};
use super::node::{Linear, Node};
use super::state::Search;

/// The iterations between two restarts.
const STAGE: usize = 20;

#[derive(Clone, Default)]
pub(super) struct Iterate {
    pub prices: Vec<f64>,
    pub shares: Vec<f64>,
}

pub(super) struct PrimalDual {
    pub iterate: Iterate,
    /// How far a price steps, for each unit of weight and of slope.
    stride: f64,
    /// Shortens the steps of the shares after a stage that gained nothing, in case they were swinging.
    damping: f64,
    /// The best bound so far, and its prices.
    pub bound: f64,
    pub linear: Linear,
    pub prices: Vec<f64>,
}

impl PrimalDual {
    pub fn new(iterate: Iterate, stride: f64) -> Self {
        Self {
            iterate,
            stride,
            damping: 1.0,
            bound: f64::NEG_INFINITY,
            linear: Linear::default(),
            prices: Vec::new(),
        }
    }

    /// The bound of a node at some prices, which are kept if they are the best.
    fn rate(&mut self, search: &Search, node: &Node, linear: &Linear, prices: &[f64]) -> f64 {
        let bound = linear.select(node, search.goal.count, search.goal.is_exact).bound;
        if bound > self.bound || self.prices.is_empty() {
            self.bound = bound;
            self.linear.clone_from(linear);
            prices.clone_into(&mut self.prices);
        }
        bound
    }

    /// One stage, on a loss that is restricted to the node's open sites.
    pub fn ascend(&mut self, loss: &impl Lagrangian, search: &mut Search, node: &Node) {
        let (rows, sites) = loss.shape();
        let cliques = search.conflicts.cliques();
        let left = (search.goal.count - node.open.len()) as f64;
        let Iterate { mut prices, shares: inherited } = std::mem::take(&mut self.iterate);
        let mut shares = vec![0.0; sites];
        node.free.iter().for_each(|&site| shares[site] = inherited[site]);
        keep_in_range(loss, &mut prices);
        let mut current = linear(loss, search, &prices);
        let mut earlier = current.scores.clone();
        let mut bound = self.rate(search, node, &current, &prices);

        let loads = loss.loads(&node.free, &prices);
        let before = self.bound;
        let least_load = 0.1 * loss.weights().iter().sum::<f64>() / sites.min(8 * search.goal.count) as f64;
        let usual_load = (loads.iter().sum::<f64>() / loads.len() as f64).max(least_load).max(1e-100);
        let paces =
            loads.iter().map(|load| self.damping / (self.stride * (load + 0.2 * usual_load))).collect_vec();
        // A site lies in many cliques, which share one step.
        let clique_stride = 0.3 * self.stride * usual_load / (1.0 + cliques.size() as f64 / sites as f64);
        let mut mean = Iterate { prices: vec![0.0; prices.len()], shares: vec![0.0; sites] };
        let mut wanted = vec![0.0; paces.len()];
        let mut toll = 0.0;
        for iteration in 0..STAGE {
            if self.bound >= search.target() || search.must_stop() {
                self.iterate = Iterate { prices, shares };
                return;
            }
            for (wanted, &site, pace) in izip!(&mut wanted, &node.free, &paces) {
                *wanted = shares[site] - pace * (2.0 * current.scores[site] - earlier[site]);
            }
            toll = find_toll(&wanted, &paces, left, toll);
            for (wanted, &site, pace) in izip!(&wanted, &node.free, &paces) {
                shares[site] = (wanted - pace * toll).clamp(0.0, 1.0);
                mean.shares[site] += shares[site] / STAGE as f64;
            }
            std::mem::swap(&mut earlier, &mut current.scores);
            let (base, steps) = loss.respond(&shares, self.stride, &mut prices[..rows], &mut current.scores);
            for (clique, price) in prices[rows..].iter_mut().enumerate() {
                let used = cliques.indices(clique).map(|site| shares[site]).filter(|&share| share > 0.0);
                let (sum, count) = used.fold((0.0, 1.0), |(sum, count), share| (sum + share, count + 1.0));

                *price = (*price + clique_stride * (sum - 1.0) / count).max(0.0);
            }
            current = with_cliques(Linear { base, ..current }, search, &prices[rows..]);
            search.charge(steps + 2 * prices.len() + 16 * node.free.len() + cliques.size());
            mean.prices.iter_mut().zip(&prices).for_each(|(mean, price)| *mean += price / STAGE as f64);
            if iteration % 2 == 1 {
                bound = self.rate(search, node, &current, &prices);
            }
        }
        keep_in_range(loss, &mut mean.prices);
        let averaged = linear(loss, search, &mean.prices);
        let is_better = self.rate(search, node, &averaged, &mean.prices) > bound;
        if self.bound <= before {
            self.damping = (0.7 * self.damping).max(0.2);
        }
        self.iterate = if is_better { mean } else { Iterate { prices, shares } };
    }
}

fn keep_in_range(loss: &impl Lagrangian, prices: &mut [f64]) {
    for (row, price) in prices.iter_mut().enumerate().take(loss.shape().0) {
        let (low, high) = loss.range(row);
        *price = price.max(low).min(high);
    }
}

/// The least toll ≥ 0 at which the shares, each `wanted` − pace × toll within [0, 1], add up to at most `count`. It is found
/// by Newton's method from a guess, within a bracket.
fn find_toll(wanted: &[f64], paces: &[f64], count: f64, mut toll: f64) -> f64 {
    let mut low = f64::NEG_INFINITY;
    let mut high = f64::INFINITY;
    for _ in 0..40 {
        let mut excess = -count;
        let mut slope = 0.0;
        for (wanted, pace) in wanted.iter().zip(paces) {
            let share = wanted - pace * toll;
            excess += share.clamp(0.0, 1.0);
            slope += if (share > 0.0) & (share < 1.0) { *pace } else { 0.0 };
        }
        if excess.abs() < 1e-6 || excess < 0.0 && toll == 0.0 {
            break;
        }
        if excess > 0.0 {
            low = toll
        } else {
            high = toll
        }
        if high.is_infinite() {
            high = wanted.iter().zip(paces).map(|(wanted, pace)| wanted / pace).fold(0.0, f64::max);
        }
        let newton = (toll + excess / slope).max(0.0);
        toll = if low < newton && newton < high { newton } else { low.max(0.0).midpoint(high) };
    }
    toll
}
