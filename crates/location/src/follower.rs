//! The follower's problem: K new sites that together capture most. It is the (r|Xp)-medianoid of Hakimi
//! ("On locating new facilities in a competitive environment", 1983), and NP-hard.
//!
//! The search is a large neighbourhood search (Shaw, 1998) under simulated annealing. Several layouts are
//! built. A step closes a few neighbouring sites of one, opens each again wherever it then gains most nearby,
//! and lets their neighbours ascend. The best layouts go on for longer. A step costs about a hundred trials of
//! a site, however many sites there are. Work is counted in steps, so threads do not change the answer.

use itertools::Itertools;
use partita_core::{Budget, Result, Rng};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use crate::allocation::{Allocation, Catchments};
use crate::continuous::{BestPoint, Scored, SingleSite};
use crate::demand::Demand;
use crate::discrete::planar::covering;
use crate::discrete::search::{Conflicts, anneal, usual_swaps};
use crate::site::Spot;

/// The steps of an ascent.
const ASCENT: usize = 16;
/// The layouts that go on for longer.
const FINALISTS: usize = 2;

/// How hard to look.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The layouts that are built.
    pub starts: usize,
    /// The steps of each of those, and then of each finalist.
    pub steps: usize,
    pub final_steps: usize,
}

impl Effort {
    /// About `total` steps in all.
    pub fn of(total: usize) -> Self {
        let starts = (total / 20).clamp(2, 8);
        Self { starts, steps: total / (3 * starts), final_steps: total / 3 }
    }
}

/// Some new sites, open in an allocation.
#[derive(Clone, Debug)]
pub struct Layout {
    pub allocation: Allocation,
    /// Their numbers. They are fewer than were asked for if no room was found for more.
    pub sites: Vec<usize>,
    /// What they capture together.
    pub gain: f64,
}

impl Layout {
    pub fn spots(&self) -> Vec<Spot> {
        self.sites.iter().map(|&site| self.allocation.spot(site)).collect()
    }

    /// More sites come first, and then the gain.
    pub(crate) fn rank(&self, other: &Self) -> std::cmp::Ordering {
        self.sites.len().cmp(&other.sites.len()).then(self.gain.total_cmp(&other.gain))
    }
}

#[derive(Clone, Copy)]
pub struct Follower<'a> {
    pub(crate) problem: SingleSite<'a>,
    pub(crate) count: usize,
    /// Before any new site.
    pub(crate) at_stake: f64,
}

impl<'a> Follower<'a> {
    pub fn new(problem: SingleSite<'a>, count: usize) -> Self {
        Self { problem, count, at_stake: problem.allocation.at_stake(&problem.capture) }
    }

    /// The effort of a search that is given no cap on its work: a second or two.
    pub fn usual_effort(&self) -> Effort {
        let allocation = self.problem.allocation;
        // Every step also copies a table of all the sites.
        let cost = allocation.cost() + allocation.sites.len() / 1000;
        let total = (400 + 300 * self.count).min(16_000) / cost.min(1 + cost / 2);
        // A few sites are cheap even under a slow travel, and too few steps leave them in a poor optimum.
        let least = if matches!(allocation.catchments, Catchments::Polyhedral(_)) {
            16_000 / cost.max(24)
        } else {
            0
        };
        if allocation.is_geodesic() {
            // A step is slow, and the covers that it starts from matter more.
            return Effort { starts: 4, steps: 0, final_steps: (total / 8).max(3) };
        }
        Effort::of(if self.has_exact_steps() { total / 8 } else { total.max(least) })
    }

    /// The best layout found, from those that it builds and those that it is `given`. A node of the budget
    /// is one step.
    pub fn search(&self, given: Vec<Layout>, effort: Effort, budget: &Budget) -> Result<Layout> {
        let covers = if self.problem.allocation.is_geodesic() && !budget.is_interrupted() {
            self.covers(effort, &budget.phase(0.5))
        } else {
            Vec::new()
        };
        let first_phase = budget.phase(0.4);
        let start = |index: usize| {
            if index > 0 && first_phase.is_interrupted() {
                return Ok(given.get(index).cloned());
            }
            let mut rng = budget.rng(index as u64);
            let layout = match index.checked_sub(given.len()) {
                None => given[index].clone(),
                Some(own) => self.built(own, covers.get(own).map_or(&[], Vec::as_slice), &mut rng, budget)?,
            };
            self.annealed(layout, effort.steps, &mut rng, &first_phase).map(Some)
        };
        let started: Vec<Option<Layout>> =
            (0..given.len() + effort.starts).into_par_iter().map(start).collect::<Result<_>>()?;
        let finalists =
            started.into_iter().flatten().sorted_by(|a, b| b.rank(a)).take(FINALISTS).collect_vec();
        let last_phase = budget.phase(0.9);
        let finish = |(index, layout): (usize, Layout)| {
            self.annealed(layout, effort.final_steps, &mut budget.rng(1000 + index as u64), &last_phase)
        };
        let finished: Vec<Layout> =
            finalists.into_par_iter().enumerate().map(finish).collect::<Result<_>>()?;
        let mut best = finished.into_iter().min_by(|a, b| b.rank(a)).expect("the first start is always made");
        for _ in 0..effort.final_steps.min(12) {
            let (before, all) = (best.gain, best.sites.clone());
            self.ascend(&mut best, &all, 3 * ASCENT, budget)?;
            // A direct search never quite stops gaining, and a geodesic round is dear.
            if best.gain <= before * (1.0 + if best.allocation.is_geodesic() { 1e-5 } else { 1e-12 }) {
                break;
            }
        }
        Ok(best)
    }

    /// The layout of some legal spots.
    pub(crate) fn layout(&self, spots: &[Spot]) -> Result<Layout> {
        let mut layout = Layout { allocation: self.problem.allocation.clone(), sites: Vec::new(), gain: 0.0 };
        if !spots.is_empty() {
            layout.sites = layout.allocation.open(spots, self.problem.capture.owner)?;
            self.measure(&mut layout);
        }
        Ok(layout)
    }

    pub(crate) fn measure(&self, layout: &mut Layout) {
        layout.gain = self.at_stake - layout.allocation.at_stake(&self.problem.capture);
    }

    /// Once time is up: opens the sites that a layout lacks all at once, each inside one of the catchments with most to
    /// take. False if it found room for none.
    pub(crate) fn hurry(&self, layout: &mut Layout, budget: &Budget) -> Result<bool> {
        let (problem, mut rng) =
            (self.problem.among(&layout.allocation), budget.rng(layout.sites.len() as u64));
        let (mut apart, mut spots) = (problem.constraints.clone(), Vec::new());
        for target in problem.targets(self.count - layout.sites.len()) {
            let found = problem
                .starts(target, 2, &mut rng)
                .last()
                .and_then(|spot| problem.under(&apart).project(spot));
            apart.keep_out.extend(found.map(|spot| (spot.point(), apart.standoff)));
            spots.extend(found);
        }
        if !spots.is_empty() {
            layout.sites.extend(layout.allocation.open(&spots, self.problem.capture.owner)?);
            self.measure(layout);
        }
        Ok(!spots.is_empty())
    }

    /// Under point demand there is no slope to ascend, but a few Euclidean cells are quickly searched exactly.
    fn has_exact_steps(&self) -> bool {
        self.problem.allocation.has_point_demand()
            && matches!(self.problem.allocation.catchments, Catchments::Euclidean(_))
    }

    /// The best spot found in the catchments of some sites, from `tries` starts in each.
    fn best_among(
        &self,
        layout: &Layout,
        targets: &[usize],
        tries: usize,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Option<Scored> {
        let problem = self.problem.among(&layout.allocation);
        if self.has_exact_steps() {
            return BestPoint::in_cells(&problem, targets)
                .search(&problem, &budget.clone().with_work(Some(500)))
                .best;
        }
        let starts = targets.iter().flat_map(|&target| problem.starts(target, tries, rng)).collect_vec();
        problem.local_optima(&starts, 2, if budget.is_interrupted() { 0 } else { ASCENT }).first().copied()
    }

    /// Layout number `index`, which goes on from `first`. Number 0 stands a site beside each of the sites with
    /// most to take, and the others are greedy among ever fewer catchments.
    fn built(&self, index: usize, first: &[Spot], rng: &mut Rng, budget: &Budget) -> Result<Layout> {
        let mut layout = self.layout(first)?;
        let mut to_shadow =
            if index == 0 && !self.has_exact_steps() { self.problem.targets(self.count) } else { Vec::new() }
                .into_iter();
        while layout.sites.len() < self.count {
            let is_hurried = budget.is_interrupted();
            // Opening a site is quick under other travel.
            if is_hurried && layout.allocation.is_geodesic() && self.hurry(&mut layout, budget)? {
                continue;
            }
            let problem = self.problem.among(&layout.allocation);
            let shadow = |site: usize| {
                let beside = problem
                    .starts(site, if is_hurried { 2 } else { 12 }, rng)
                    .into_iter()
                    .step_by(2)
                    .collect_vec();
                problem.local_optima(&beside, 1, if is_hurried { 0 } else { ASCENT }).pop()
            };
            let targets = || problem.targets(if is_hurried { 1 } else { [6, 6, 3, 1][index % 4] });
            let found = to_shadow
                .next()
                .and_then(shadow)
                .or_else(|| self.best_among(&layout, &targets(), 8, rng, budget));
            let Some(found) = found.or_else(|| problem.good_spots(0, 2, ASCENT, rng).first().copied()) else {
                break;
            };
            layout.sites.extend(layout.allocation.open(&[found.spot], self.problem.capture.owner)?);
        }
        let all = layout.sites.clone();
        let (rounds, steps) = if first.is_empty() { (2, ASCENT) } else { (1, ASCENT / 2) };
        (0..rounds).try_for_each(|_| self.ascend(&mut layout, &all, steps, budget))?;
        Ok(layout)
    }

    /// First layouts for geodesic travel, where a step is slow and corridors hide the good spots from an
    /// ascent. It samples the demand and the spots, and solves that covering problem.
    fn covers(&self, effort: Effort, budget: &Budget) -> Vec<Vec<Spot>> {
        let (problem, mut rng) = (self.problem, budget.rng(u64::MAX));
        let share = (0.1 + effort.final_steps as f64 / 3.0).min(1.0);
        let rivals = problem.targets(20 * self.count);
        let sampled = problem.allocation.sampled((share.sqrt() * (1500 + 40 * rivals.len()) as f64) as usize);
        // A trial among few points of demand is quick, and the best spots for them are small.
        let few = matches!(problem.allocation.demand(), Demand::Points(customers) if customers.len() < 500);
        let scattered = (0..(if few { 6.0 } else { 1.0 } * share * (600 + 60 * rivals.len()) as f64)
            as usize)
            .map(|_| problem.allocation.random_spot(&mut rng))
            .collect_vec();
        let beside = rivals.iter().flat_map(|&site| {
            problem.starts(site, 8 + (24.0 * share) as usize, &mut rng).into_iter().step_by(2)
        });
        let spots =
            scattered.into_iter().chain(beside).filter_map(|spot| problem.project(&spot)).collect_vec();
        let covering = covering(&problem.among(&sampled), &spots, &budget.phase(0.6));
        let conflicts =
            Conflicts::spaced(spots.iter().map(Spot::planar).collect(), problem.constraints.standoff);
        let swaps = (share * usual_swaps(&covering, self.count) as f64) as usize;
        let choices = anneal(&covering, &conflicts, self.count, (effort.starts, swaps), budget);
        choices.iter().map(|choice| choice.chosen.iter().map(|&set| spots[set]).collect()).collect()
    }

    /// Lets some sites ascend in turn, and measures the result.
    fn ascend(&self, layout: &mut Layout, sites: &[usize], steps: usize, budget: &Budget) -> Result<()> {
        let in_time =
            sites.iter().copied().take_while(|_| !self.has_exact_steps() && !budget.is_interrupted());
        layout.allocation.relocate_each(in_time, |others, spot| {
            Ok(Some(self.problem.among(others).ascend(&spot, steps).map_or(spot, |top| top.spot)))
        })?;
        self.measure(layout);
        Ok(())
    }

    /// The best layout passed in some steps. A step that loses a little is sometimes kept, less often as the
    /// steps run out.
    fn annealed(&self, mut current: Layout, steps: usize, rng: &mut Rng, budget: &Budget) -> Result<Layout> {
        let temperature = 0.004 * current.gain / current.sites.len().max(1) as f64;
        let mut best = current.clone();
        for step in (0..steps).take_while(|_| !budget.is_interrupted()) {
            let acceptable =
                current.gain + temperature * (1.0 - step as f64 / steps as f64) * rng.random::<f64>().ln();
            if let Some(next) = self.stepped(&current, rng, budget)?.filter(|next| next.gain > acceptable) {
                current = next;
            }
            if current.gain > best.gain {
                best = current.clone();
            }
        }
        Ok(best)
    }

    /// The layout with a few neighbouring sites placed afresh, unless there was no room for one.
    fn stepped(&self, layout: &Layout, rng: &mut Rng, budget: &Budget) -> Result<Option<Layout>> {
        let Some(&chosen) = layout.sites.choose(rng) else { return Ok(None) };
        let centre = layout.allocation.spot(chosen);
        let moved =
            nearest(&layout.allocation, layout.sites.iter().copied(), &centre, rng.random_range(1..=3));
        let mut next = layout.clone();
        moved.iter().try_for_each(|&site| next.allocation.close(site).map(drop))?;
        let mut targets = nearest(
            &next.allocation,
            self.problem.among(&next.allocation).worthwhile(),
            &centre,
            moved.len() + 3,
        );
        if rng.random_bool(0.3) {
            targets.extend(self.problem.among(&next.allocation).targets(12).choose(rng));
        }
        let mut stirred = vec![centre];
        for &site in &moved {
            let some = targets.sample(rng, 3).copied().collect_vec();
            let Some(found) = self.best_among(&next, &some, 2, rng, budget) else { return Ok(None) };
            next.allocation.reopen(site, &found.spot)?;
            stirred.push(found.spot);
            // Its catchment may have some of what nobody served.
            targets.extend(next.allocation.instance().reach.is_finite().then_some(site));
        }
        let around = stirred
            .iter()
            .flat_map(|spot| nearest(&next.allocation, next.sites.iter().copied(), spot, 3))
            .unique()
            .collect_vec();
        self.ascend(&mut next, &around, ASCENT / 2, budget)?;
        Ok(Some(next))
    }
}

/// The `count` of some sites that are nearest to a spot.
fn nearest(
    allocation: &Allocation,
    sites: impl Iterator<Item = usize>,
    spot: &Spot,
    count: usize,
) -> Vec<usize> {
    let distances =
        sites.map(|site| (site, allocation.instance().distance(allocation.sites.at(site), spot.point())));
    distances.k_smallest_by(count, |a, b| a.1.total_cmp(&b.1)).map(|(site, _)| site).collect()
}
