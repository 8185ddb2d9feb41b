//! A good covering, by greedy choice and then swaps of one candidate for another (Teitz and Bart, 1968)
//! under simulated annealing (for covering, Murray and Church, 1996). A swap costs the size of its two sets.

use itertools::Itertools;
use partita_core::{Budget, Rng};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::conflicts::Conflicts;
use super::lagrangian::Lagrangian;
use super::model::Model;
use super::node::{Choice, Node};
use super::reduce::Reduced;
use super::state::Search;

/// The swaps that a search for `count` sets usually makes: fewer, if the sets are large.
pub(crate) fn usual_swaps(covering: &Model, count: usize) -> usize {
    let typical = covering.rows.size() / covering.sites().max(1);
    (3000 * count).clamp(10_000, 300_000).min(20 * covering.sites() * count).min(50_000_000 / (typical + 50))
}

/// The best choice of up to `count` sets from each of `runs` runs of `steps` swaps. The first run starts
/// from the greedy choice, and each other from a random first set.
pub(crate) fn anneal(
    covering: &Model,
    conflicts: &Conflicts,
    count: usize,
    (runs, steps): (usize, usize),
    budget: &Budget,
) -> Vec<Choice> {
    let run = |run: usize| {
        let mut rng = budget.rng(run as u64);
        let mut cover = Cover {
            covering,
            conflicts,
            chosen: Vec::new(),
            covered: 0.0,
            times: vec![0; covering.rows.len()],
        };
        cover.fill(count, (run > 0 && covering.sites() > 0).then(|| rng.random_range(0..covering.sites())));
        covering.choice(if cover.covered > 0.0 {
            cover.anneal(steps, &mut rng, budget)
        } else {
            cover.chosen
        })
    };
    (0..runs).into_par_iter().map(run).collect()
}

/// Offers the search the best that some runs find among a node's choices, each with a share of the usual swaps.
pub(super) fn improve_by_annealing(model: &Model, search: &mut Search, node: &Node, runs: usize, share: f64) {
    let paid = model.costs(&node.open);
    let left =
        Reduced::new(model, &paid.iter().positions(|&weight| weight > 0.0).collect_vec(), &node.free, 0.0);
    let count = search.goal.count - node.open.len();
    let swaps = (share * usual_swaps(&left.model, count) as f64) as usize;
    let conflicts = search.conflicts.among(&node.free);
    // Each call has a seed of its own, which depends only on the search so far.
    let budget = search.budget.phase(0.5).with_seed(search.budget.seed() ^ search.spent.steps);
    // The runs are side by side.
    search.charge(swaps * (150 + 5 * left.model.rows.size() / node.free.len().max(1)));
    for choice in anneal(&left.model, &conflicts, count, (runs, swaps), &budget) {
        let start = node.open.iter().copied().chain(left.outward(&choice.chosen)).collect_vec();
        model.improve(search, &Node::root(model.sites()), &start);
    }
}

/// Some chosen sets, and how many of them hold each customer.
struct Cover<'a> {
    covering: &'a Model,
    conflicts: &'a Conflicts,
    chosen: Vec<usize>,
    covered: f64,
    times: Vec<u32>,
}

impl Cover<'_> {
    /// Starts from one set, and adds whichever adds most until there are `count` or none fits.
    fn fill(&mut self, count: usize, first: Option<usize>) {
        let Model { columns: sets, rows: holders, fallbacks: worths, .. } = self.covering;
        let mut additions = (0..sets.len())
            .map(|set| sets.indices(set).map(|customer| worths[customer]).sum::<f64>())
            .collect_vec();
        let best = |additions: &[f64]| {
            additions.iter().position_max_by(|a, b| a.total_cmp(b)).filter(|&set| additions[set].is_finite())
        };
        let mut next = first.or_else(|| best(&additions));
        while let Some(set) = next.filter(|_| self.chosen.len() < count) {
            for customer in sets.indices(set).filter(|&customer| self.times[customer] == 0) {
                holders.indices(customer).for_each(|holder| additions[holder] -= worths[customer]);
            }
            for other in (0..sets.len()).filter(|&other| other == set || self.conflicts.between(set, other)) {
                additions[other] = f64::NEG_INFINITY;
            }
            self.count(set, true);
            self.chosen.push(set);
            next = best(&additions);
        }
    }

    fn count(&mut self, set: usize, adding: bool) {
        let (times, worths) = (&mut self.times[..], &self.covering.fallbacks[..]);
        let mut change = 0.0;
        for customer in self.covering.columns.indices(set) {
            let others = times[customer] - u32::from(!adding);
            times[customer] = others + u32::from(adding);
            change += f64::from(others == 0) * worths[customer];
        }
        self.covered += if adding { change } else { -change };
    }

    /// A set to bring in, mostly one for a customer who is not covered, and the place in the choice that it
    /// would take, mostly that of a set which it overlaps.
    fn propose(&self, rng: &mut Rng) -> Option<(usize, usize)> {
        let Model { columns: sets, rows: holders, .. } = self.covering;
        let chosen = &self.chosen;
        let uncovered = (0..60)
            .map(|_| rng.random_range(0..self.times.len()))
            .find(|&customer| self.times[customer] == 0 && !holders.row(customer).is_empty());
        let wanted =
            uncovered.filter(|_| rng.random_bool(0.8)).and_then(|customer| holders.row(customer).choose(rng));
        let set = wanted.map_or_else(|| rng.random_range(0..sets.len()), |&holder| holder as usize);
        let shared = sets.row(set).choose(rng).filter(|_| rng.random_bool(0.7));
        let overlapped = shared.and_then(|customer| {
            chosen.iter().position(|&other| sets.row(other).binary_search(customer).is_ok())
        });
        let place = overlapped.unwrap_or_else(|| rng.random_range(0..chosen.len()));
        let fits = chosen
            .iter()
            .enumerate()
            .all(|(index, &other)| index == place || other != set && !self.conflicts.between(set, other));
        fits.then_some((set, place))
    }

    /// The best choice that it passes. The temperature falls from 6% of a typical set's worth to a fiftieth
    /// of that.
    fn anneal(mut self, steps: usize, rng: &mut Rng, budget: &Budget) -> Vec<usize> {
        let mut best = (self.chosen.clone(), self.covered);
        let typical = self.covered / self.chosen.len() as f64;
        for step in (0..steps).take_while(|step| step % 256 != 0 || !budget.is_interrupted()) {
            let Some((set, place)) = self.propose(rng) else { continue };
            let temperature = 0.06 * typical * 0.02f64.powf(step as f64 / steps as f64);
            let acceptable = self.covered + temperature * rng.random::<f64>().ln();
            let old = self.chosen[place];
            self.count(old, false);
            self.count(set, true);
            if self.covered < acceptable {
                self.count(set, false);
                self.count(old, true);
                continue;
            }
            self.chosen[place] = set;
            if self.covered > best.1 * (1.0 + 1e-12) {
                best = (self.chosen.clone(), self.covered);
            }
        }
        best.0
    }
}
