//! Bounds the nodes of a Lagrangian loss by the primal-dual method, each starting from its parent's iterate.
//!
//! A node takes stages until they stop closing its gap. Between them it fixes sites, and drops those from the loss. The
//! shares then seed a local search, and say which site to branch on.

use std::sync::Arc;

use itertools::Itertools;
use partita_core::Result;

use super::lagrangian::{Lagrangian, padded, tighten};
use super::node::{Choice, Node};
use super::primal_dual::{Iterate, PrimalDual};
use super::state::Search;
use super::tree::Relaxation;

/// The most stages for a node, for each that it waits for progress.
const MAX_STAGES: usize = 50;
/// The share of its gap that a stage must close for a node to go on. At the root, so many stages together must.
const PROGRESS: f64 = 0.1;
const ROOT_PATIENCE: usize = 5;
/// The stages that a node may take to catch up with its parent's bound.
const RECOVERY: usize = 4;

pub(crate) struct ByPrimalDual<'a, L>(pub &'a L);

pub(crate) struct WarmStart<L> {
    /// The loss as it was last restricted, with the number of open and of free sites that there were then.
    restricted: Option<(Arc<L>, usize, usize)>,
    /// It has no shares at the root.
    iterate: Arc<Iterate>,
    /// Whether the prices suit a restriction that was dropped while the node waited.
    has_waited: bool,
}

impl<L> Clone for WarmStart<L> {
    fn clone(&self) -> Self {
        Self { restricted: self.restricted.clone(), iterate: self.iterate.clone(), ..*self }
    }
}

impl<L> WarmStart<L> {
    pub fn new(prices: Vec<f64>) -> Self {
        Self {
            restricted: None,
            iterate: Arc::new(Iterate { prices, shares: Vec::new() }),
            has_waited: false,
        }
    }

    pub fn prices(&self) -> &[f64] {
        &self.iterate.prices
    }
}

impl<L: Lagrangian> ByPrimalDual<'_, L> {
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

impl<L: Lagrangian> Relaxation for ByPrimalDual<'_, L> {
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
        let (rows, sites) = self.0.shape();
        let is_root = state.iterate.shares.is_empty();
        let mut shares = state.iterate.shares.clone();
        if is_root {
            shares = vec![0.0; sites];
            search.best.chosen.iter().for_each(|&site| shares[site] = 1.0);
        }
        let stride = self.0.stride(search.best.loss.min(search.goal.cutoff));
        let mut method =
            PrimalDual::new(Iterate { prices: padded(state.prices(), self.0, search), shares }, stride);

        let patience = if is_root { ROOT_PATIENCE } else { 1 };
        let mut bounds = Vec::new();
        while !search.is_settled(node) && !search.must_stop() {
            self.restrict(node, state, &mut method.iterate.prices);
            let loss = state.restricted.as_ref().map_or(self.0, |restricted| &restricted.0);
            if node.open.len() + 1 == search.goal.count && bounds.is_empty() {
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
            method.ascend(loss, search, node);
            bounds.push(method.bound);
            let gap = search.target() - method.bound;
            let earlier =
                bounds.len().checked_sub(patience + 1).map_or(f64::NEG_INFINITY, |stage| bounds[stage]);

            let is_recovering = method.bound < node.bound - 0.1 * gap && bounds.len() < RECOVERY;
            let is_stalled = method.bound - earlier <= PROGRESS * gap && !is_recovering
                || bounds.len() > MAX_STAGES * patience;
            if gap > 0.0 && (is_stalled || is_root && bounds.len() % 3 == 0) {
                let shares = &method.iterate.shares;
                let likely = node.free.iter().copied().filter(|&site| shares[site] > 0.02);
                loss.improve(
                    search,
                    node,
                    likely.sorted_by(|&a, &b| shares[b].total_cmp(&shares[a])).as_slice(),
                );
            }
            search.tighten(node, &method.linear, &method.prices);
            search.report(node.bound);
            if is_stalled {
                break;
            }
        }
        let shares = &method.iterate.shares;
        let rated = node.free.iter().map(|&site| (shares[site] * (1.0 - shares[site]), shares[site], site));
        let site = rated.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|entry| entry.2);
        state.iterate = Arc::new(method.iterate);
        Ok(site)
    }

    fn shelve(&self, state: &mut WarmStart<L>) {
        state.has_waited = state.restricted.take().is_some();
    }
}
