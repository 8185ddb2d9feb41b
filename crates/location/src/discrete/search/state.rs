//! What a search has found so far: its best choice, and a bound on all that it has discarded.
//!
//! Every choice is at all times in a live node or accounted for by `floor`. So the search can stop anywhere, discard
//! its live nodes, and have a true bound.

use std::sync::Arc;

use partita_core::{Budget, Error, Param, Result};

use super::conflicts::Conflicts;
use super::goal::{Goal, MAX_PRICES, Outcome, Work};
use super::node::{Choice, Linear, Node};
use super::proof::{Prices, Step};
use super::pseudocosts::Pseudocosts;

pub(crate) struct Search<'a> {
    pub goal: Goal,
    pub conflicts: &'a Conflicts,
    pub budget: &'a Budget,
    pub best: Choice,
    pub allowed: Work,
    pub spent: Work,
    pub pseudocosts: Pseudocosts,
    /// How many searches by parts this one lies within.
    pub depth: usize,

    /// What the whole search had spent when this task began.
    earlier: Work,
    floor: f64,
    /// The steps of each finished node, by its path.
    records: Vec<(Vec<bool>, Vec<Step>)>,
}

impl<'a> Search<'a> {
    pub fn new(goal: Goal, conflicts: &'a Conflicts, budget: &'a Budget) -> Self {
        Self {
            goal: Goal { is_exact: goal.is_exact && !conflicts.is_empty(), ..goal },
            conflicts,
            budget,
            best: Choice { chosen: Vec::new(), loss: f64::INFINITY },
            allowed: Work::of(budget),
            spent: Work::default(),
            pseudocosts: Pseudocosts::default(),
            depth: 0,

            earlier: Work::default(),
            floor: f64::INFINITY,
            records: Vec::new(),
        }
    }

    /// A search of another problem, on what is left of this one's work.
    pub fn nested(&self, goal: Goal) -> Self {
        Self {
            allowed: self.allowed.less(self.spent),
            depth: self.depth,

            ..Self::new(goal, self.conflicts, self.budget)
        }
    }

    /// A copy for one task, which [`Search::join`] takes back.
    pub fn fork(&self) -> Self {
        let goal = Goal { shown: None, ..self.goal };
        Self {
            best: self.best.clone(),
            pseudocosts: self.pseudocosts.fork(),
            earlier: self.spent,
            ..self.nested(goal)
        }
    }

    pub fn join(&mut self, task: Self) {
        self.count(task.spent);
        self.pseudocosts.join(task.pseudocosts);
        self.floor = self.floor.min(task.floor);
        self.records.extend(task.records);

        self.offer(task.best);
    }

    pub fn count(&mut self, work: Work) {
        self.spent = self.spent.plus(work);
    }

    pub fn charge(&mut self, steps: usize) {
        self.spent.steps += steps as u64;
    }

    pub fn must_stop(&self) -> bool {
        self.best.loss <= self.goal.enough
            || self.allowed.less(self.spent).is_used_up()
            || self.budget.is_interrupted()
    }

    /// Whether a task may make a long search for a better choice. Those get a share of the steps, which falls as the search goes on.
    pub fn may_look_for_choices(&self) -> bool {
        let steps = self.earlier.steps as f64;
        self.spent.on_choices == 0
            && (self.earlier.on_choices as f64) < 0.15 * steps / (1.0 + steps / 1e9).sqrt()
    }

    /// Keeps a choice without conflicts if it is the best so far, and of a size that is allowed.
    pub fn offer(&mut self, choice: Choice) {
        debug_assert!(choice.chosen.len() <= self.goal.count);
        if choice.loss < self.best.loss && (!self.goal.is_exact || choice.chosen.len() == self.goal.count) {
            self.best = choice;
        }
    }

    /// A node with this bound holds nothing that is wanted.
    pub fn threshold(&self) -> f64 {
        let loss = self.best.loss;
        self.goal.cutoff.min(if loss.is_finite() { loss - self.goal.tolerance(loss) } else { loss })
    }

    /// About the least bound that reaches the threshold once it is rounded.
    pub fn target(&self) -> f64 {
        let threshold = self.threshold();
        match self.goal.is_integral {
            true => threshold.min(threshold.ceil() - 0.999 + 2e-8 * threshold.abs()),
            false => threshold,
        }
    }

    pub fn is_hopeless(&self, node: &Node) -> bool {
        node.bound >= self.threshold()
    }

    /// Whether a node needs no more bounding, as it is hopeless or holds at most one choice.
    pub fn is_settled(&self, node: &Node) -> bool {
        self.is_hopeless(node)
            || node.free.is_empty()
            || node.open.len() == self.goal.count
            || self.is_empty(node)
    }

    pub fn is_empty(&self, node: &Node) -> bool {
        self.goal.is_exact && node.open.len() + node.free.len() < self.goal.count
    }

    /// Tells whoever watches how the search stands, given the least bound of its live nodes.
    pub fn report(&self, bound: f64) {
        self.goal.report(self.budget, self.best.loss, bound.min(self.floor));
    }

    /// Raises a node's bound, and fixes each site whose score alone rules out its other state. Opening a site that
    /// the best selection leaves out displaces the last one in, and closing one of the selection lets the first one
    /// out in. `prices` are those that gave the bound, for a proof.
    pub fn tighten(&mut self, node: &mut Node, linear: &Linear, prices: &[f64]) {
        if self.is_settled(node) {
            return;
        }
        let mut selection = linear.select(node, self.goal.count, self.goal.is_exact);
        selection.sites.sort_unstable();
        self.charge(12 * node.free.len());
        let goal = self.goal;
        let size = linear.base.abs() + (linear.base - selection.bound).abs();
        let bound = goal.rounded(selection.bound, size);
        let prices: Option<Arc<Prices>> =
            goal.certify.then(|| Arc::new(prices.iter().copied().enumerate().collect()));
        if bound > node.bound {
            node.bound = bound;
            node.prices.clone_from(&prices);
        }
        let threshold = self.threshold();
        if node.bound >= threshold {
            return;
        }
        let mut open = Vec::new();
        let mut close = Vec::new();
        let mut selected = selection.sites.iter().peekable();
        for &site in &node.free {
            let (rise, fixed) = match selected.next_if_eq(&&site) {
                Some(_) => (selection.first_out - linear.scores[site], &mut open),
                None => (linear.scores[site] - selection.last_in, &mut close),
            };
            let otherwise = goal.rounded(selection.bound + rise, size);
            if otherwise >= threshold {
                self.floor = self.floor.min(otherwise);
                fixed.push(site);
            }
        }
        node.close(&close);
        open.iter().for_each(|&site| node.open(site, self.conflicts));
        if let Some(prices) = prices.filter(|_| open.len() + close.len() > 0) {
            self.spent.prices += prices.rows.len();
            node.steps.extend([Step::Prices(prices), Step::Fix { open, close }]);
        }
    }

    /// Gives a node up at its bound.
    pub fn discard(&mut self, node: Node) {
        let prices = node.prices.clone();
        self.spent.prices += prices.as_ref().map_or(0, |prices| prices.rows.len());
        self.conclude(node, prices.map(Step::Prices).into_iter().chain([Step::Leaf]));
    }

    /// Gives a node up at a bound that some last steps prove.
    pub fn conclude(&mut self, mut node: Node, last: impl IntoIterator<Item = Step>) {
        self.floor = self.floor.min(node.bound);
        if self.goal.certify {
            node.steps.extend(last);
            self.records.push((node.path, node.steps));
        }
    }

    /// The node with a free site open, and with it closed.
    pub fn branch(&mut self, mut node: Node, site: usize) -> [Node; 2] {
        let mut steps = std::mem::take(&mut node.steps);
        let mut with = node.clone();
        if self.goal.certify {
            steps.push(Step::Branch(site));
            self.records.push((node.path.clone(), steps));
            with.path.push(false);
            node.path.push(true);
        }
        with.open(site, self.conflicts);
        node.close(&[site]);
        self.spent.nodes += 1;
        [with, node]
    }

    /// Every node must have been given up.
    pub fn finish(mut self) -> Result<Outcome> {
        if self.goal.certify && self.allowed.less(self.spent).prices == 0 {
            return Err(Error::limit(format!(
                "the proof needs over {} million prices. Leave out {}, or allow a wider {}",
                MAX_PRICES / 1_000_000,
                Param::Certificate,
                Param::Gap
            )));
        }
        let is_proved = self.floor >= self.threshold() || self.best.loss <= self.goal.enough;
        self.records.sort_by(|a, b| a.0.cmp(&b.0));
        let proof = self.records.into_iter().flat_map(|record| record.1).collect();
        Ok(Outcome {
            bound: self.floor.min(self.best.loss),
            best: self.best,
            is_proved,
            proof,
            spent: self.spent,
        })
    }
}
