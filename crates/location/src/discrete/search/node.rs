//! A node of the search: the choices that hold its open sites, and otherwise only free ones.

use std::sync::Arc;

use super::conflicts::Conflicts;
use super::proof::{Prices, Step};

#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub chosen: Vec<usize>,
    pub loss: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub open: Vec<usize>,
    /// In rising order. None conflicts with an open site.
    pub free: Vec<usize>,
    /// None of its choices loses less.
    pub bound: f64,
    /// For a proof: the prices that gave the bound, the way from the root with `true` for a closed branch, and the
    /// steps since the last branching.
    pub prices: Option<Arc<Prices>>,
    pub path: Vec<bool>,
    pub steps: Vec<Step>,
}

impl Node {
    pub fn root(sites: usize) -> Self {
        Self::new(Vec::new(), (0..sites).collect())
    }

    pub fn new(open: Vec<usize>, free: Vec<usize>) -> Self {
        Self { open, free, bound: f64::NEG_INFINITY, prices: None, path: Vec::new(), steps: Vec::new() }
    }

    pub fn is_free(&self, site: usize) -> bool {
        self.free.binary_search(&site).is_ok()
    }

    /// Does nothing unless the site is free.
    pub fn open(&mut self, site: usize, conflicts: &Conflicts) {
        if let Ok(place) = self.free.binary_search(&site) {
            self.open.push(self.free.remove(place));
            if !conflicts.is_empty() {
                self.free.retain(|&other| !conflicts.between(site, other));
            }
        }
    }

    /// `sites` are in rising order.
    pub fn close(&mut self, sites: &[usize]) {
        debug_assert!(sites.is_sorted());
        self.free.retain(|site| sites.binary_search(site).is_err());
    }
}

/// A bound that is linear in the choice: no choice of a node loses less than `base` and its sites' `scores`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Linear {
    pub base: f64,
    pub scores: Vec<f64>,
}

/// The choice of a node that a linear bound rates best, if conflicts are ignored.
pub(crate) struct Selection {
    pub bound: f64,
    /// The free sites in it.
    pub sites: Vec<usize>,
    /// The score that one more site would displace, and the score that would replace one.
    pub last_in: f64,
    pub first_out: f64,
}

impl Linear {
    /// For choices of at most `count` sites, or of exactly that many. The node must have room for one more.
    pub fn select(&self, node: &Node, count: usize, is_exact: bool) -> Selection {
        let left = count - node.open.len();
        let score = |&site: &usize| self.scores[site];
        let useful = node.free.iter().filter(|site| is_exact || score(site) < 0.0);
        let mut ranked: Vec<(f64, usize)> = useful.map(|site| (score(site), *site)).collect();
        let mut first_out = if is_exact { f64::INFINITY } else { 0.0 };
        if ranked.len() > left {
            first_out = ranked.select_nth_unstable_by(left, |a, b| a.0.total_cmp(&b.0)).1.0;
            ranked.truncate(left);
        }
        let sites: Vec<usize> = ranked.into_iter().map(|entry| entry.1).collect();
        let last_in = if sites.len() < left { 0.0 } else { sites.iter().map(score).fold(f64::MIN, f64::max) };
        let bound = self.base + node.open.iter().chain(&sites).map(score).sum::<f64>();
        Selection { bound, sites, last_in, first_out }
    }
}
