//! A good choice for the median problem: greedy additions, and then swaps of one site for another (Teitz and Bart,
//! 1968) until none helps.
//!
//! Each customer knows its two cheapest chosen sites. One pass over a site's customers then prices its swap with
//! every chosen site at once (Whitaker, "A fast algorithm for the greedy interchange for large-scale clustering and
//! median location problems", 1983), so trying all swaps takes one pass over the trips.

use std::collections::BinaryHeap;

use super::conflicts::Conflicts;
use super::model::Model;
use super::state::Search;

/// Rounding can make swaps seem to help for ever.
const MAX_PASSES: usize = 50;

#[derive(Clone, Copy)]
struct Served {
    first: f64,
    second: f64,
    /// The site that costs `first`, or the number of sites for the fallback.
    site: usize,
}

pub(crate) struct Assignment<'a> {
    model: &'a Model,
    conflicts: &'a Conflicts,
    /// The sites that may be chosen.
    pool: &'a [usize],
    pub chosen: Vec<usize>,
    is_chosen: Vec<bool>,
    /// How many chosen sites conflict with each site.
    blockers: Vec<u32>,
    served: Vec<Served>,
    /// What closing each chosen site would lose, and how much of that the site on trial would win back.
    removal: Vec<f64>,
    regained: Vec<f64>,
}

impl<'a> Assignment<'a> {
    pub fn new(model: &'a Model, conflicts: &'a Conflicts, pool: &'a [usize]) -> Self {
        let sites = model.sites();
        let unserved = |&fallback: &f64| Served { first: fallback, second: fallback, site: sites };
        Self {
            model,
            conflicts,
            pool,
            chosen: Vec::new(),
            is_chosen: vec![false; sites],
            blockers: vec![0; sites],
            served: model.fallbacks.iter().map(unserved).collect(),
            removal: vec![0.0; sites + 1],
            regained: vec![0.0; sites + 1],
        }
    }

    fn fits(&self, site: usize) -> bool {
        !self.is_chosen[site] && self.blockers[site] == 0
    }

    fn serve(&mut self, row: usize, new: Served) {
        let old = std::mem::replace(&mut self.served[row], new);
        self.removal[old.site] -= old.second - old.first;
        self.removal[new.site] += new.second - new.first;
    }

    fn add(&mut self, site: usize) {
        self.chosen.push(site);
        self.is_chosen[site] = true;
        self.removal[site] = 0.0;
        self.conflicts.of(site).iter().for_each(|&other| self.blockers[other as usize] += 1);
        for (row, cost) in self.model.columns.entries(site) {
            let old = self.served[row];
            if cost < old.first {
                self.serve(row, Served { first: cost, second: old.first, site });
            } else if cost < old.second {
                self.serve(row, Served { second: cost, ..old });
            }
        }
    }

    fn remove(&mut self, site: usize) {
        self.chosen.retain(|&other| other != site);
        self.is_chosen[site] = false;
        self.conflicts.of(site).iter().for_each(|&other| self.blockers[other as usize] -= 1);
        let model = self.model;
        for (row, cost) in model.columns.entries(site) {
            if cost <= self.served[row].second {
                let fallback = (model.sites(), model.fallbacks[row]);
                let mut trips = model.rows.entries(row).filter(|trip| self.is_chosen[trip.0]);
                let (site, first) = trips.next().unwrap_or(fallback);
                let second = trips.next().unwrap_or(fallback).1;
                self.serve(row, Served { first, second, site });
            }
        }
    }

    /// What adding a site would save, net of its opening cost.
    fn gain(&self, site: usize) -> f64 {
        let savings =
            self.model.columns.entries(site).map(|(row, cost)| (self.served[row].first - cost).max(0.0));
        savings.sum::<f64>() - self.model.opening
    }

    /// Adds each of some sites that fits and helps, until there are `count`.
    pub fn start(&mut self, sites: &[usize], count: usize) {
        for &site in sites {
            if self.chosen.len() < count && self.fits(site) && self.gain(site) > 0.0 {
                self.add(site);
            }
        }
    }

    /// Adds whichever site saves most, until there are `count`. Savings only fall, so an old one is a bound, and most
    /// are never worked out again (Minoux, 1978).
    pub fn fill(&mut self, count: usize, search: &mut Search) {
        if self.chosen.len() >= count {
            return;
        }
        // The bits of a float that is not negative sort as it does.
        let key = |gain: f64, site: usize| ((gain.max(0.0) + 0.0).to_bits(), std::cmp::Reverse(site));
        let mut queue: BinaryHeap<_> = self.pool.iter().map(|&site| key(self.gain(site), site)).collect();
        search.charge(2 * self.model.rows.size() + 20 * self.pool.len());
        let mut is_late = search.budget.is_interrupted();
        let mut put_back = 0;
        while let Some((_, std::cmp::Reverse(site))) = queue.pop().filter(|_| self.chosen.len() < count) {
            if !self.fits(site) {
                continue;
            }
            let fresh = key(self.gain(site), site);
            search.charge(2 * self.model.columns.row(site).len() + 50);
            if queue.peek().is_some_and(|next| next.0 > fresh.0)
                && !(is_late && put_back >= 200 && fresh.0 > 0)
            {
                queue.push(fresh);
                put_back += 1;
            } else if fresh.0 > 0 || search.goal.is_exact {
                self.add(site);
                put_back = 0;
                is_late = search.budget.is_interrupted();
            } else {
                break;
            }
        }
    }

    /// What a site would save, and the chosen site that it best replaces with what that swap would save.
    fn try_site(&mut self, site: usize) -> (f64, Option<(usize, f64)>) {
        let mut gain = 0.0;
        for (row, cost) in self.model.columns.entries(site) {
            let served = &self.served[row];
            if cost < served.second {
                let paid = if cost > served.first { cost } else { served.first };
                gain += paid - cost;
                self.regained[served.site] += served.second - paid;
            }
        }
        let mut best: Option<(usize, f64)> = None;
        for &other in &self.chosen {
            let saving = gain + std::mem::take(&mut self.regained[other]) - self.removal[other];
            if best.is_none_or(|best| saving > best.1)
                && (self.blockers[site] == 0 || self.conflicts.between(site, other))
            {
                best = Some((other, saving));
            }
        }
        (gain - self.model.opening, best)
    }

    /// Makes every swap that helps, and every addition up to `count`, and drops sites that do not pay their way.
    pub fn descend(&mut self, count: usize, search: &mut Search) {
        let least = 1e-12 * self.served.iter().map(|served| served.first).sum::<f64>();
        let mut unchanged = 0;
        for (trial, &site) in self.pool.iter().cycle().take(MAX_PASSES * self.pool.len()).enumerate() {
            if unchanged >= self.pool.len() || trial % 64 == 0 && search.must_stop() {
                break;
            }
            unchanged += 1;
            if self.is_chosen[site] {
                if !search.goal.is_exact
                    && self.removal[site] < self.model.opening - least
                    && self.model.opening > 0.0
                {
                    self.remove(site);
                    unchanged = 0;
                }
                continue;
            }
            if self.blockers[site] > 1 {
                continue;
            }
            search.charge(2 * (self.model.columns.row(site).len() + self.chosen.len()));
            match self.try_site(site) {
                (gain, _) if self.chosen.len() < count && self.fits(site) && gain > least => self.add(site),
                (_, Some((other, saving))) if saving > least => {
                    self.add(site);
                    self.remove(other);
                }
                _ => continue,
            }
            unchanged = 0;
        }
    }
}
