//! The best single point, with a bound wherever the travel has one.

use std::marker::PhantomData;

use partita_core::{Budget, Termination};
use rayon::prelude::*;

use super::branch_and_bound::{Incumbent, maximise};
use super::density_bound::DensityBound;
use super::disc_bound::DiscBound;
use super::euclidean::SectorSearch;
use super::geodesic::TriangleSearch;
use super::sector::ExactOverlap;
use super::single_site::{Scored, SingleSite};
use crate::allocation::Catchments;
use crate::site::Spot;

/// The splits of a search that is given neither time nor work.
const USUAL_SECTORS: u64 = 30_000_000;
const USUAL_TRIANGLES: u64 = 20_000;

#[derive(Clone, Copy, Debug)]
pub struct Optimum {
    /// `None` if no legal spot was found.
    pub best: Option<Scored>,
    /// No legal spot gains more, rounding included. It is −∞ if there is none, and `None` under polyhedral
    /// travel, which has no bound.
    pub bound: Option<f64>,
    pub termination: Termination,
}

/// A search for the best point. It remembers its bounds, so it can be run again more cheaply under stricter
/// constraints, or after more sites of the same owner have opened. Neither can raise a gain.
pub struct BestPoint<'a> {
    /// It goes on until the bound exceeds the gain by at most this share. Point demand is solved exactly.
    pub gap: f64,
    /// A legal spot that is known already.
    pub start: Option<Spot>,
    /// Whether it will be run again.
    pub will_repeat: bool,
    pub exact_overlap: Option<ExactOverlap<'a>>,
    /// For each root of the branch and bound.
    bounds: Vec<f64>,
    /// Whether a Euclidean search has the whole region as its one root. The first run decides.
    is_one_root: bool,
}

impl BestPoint<'_> {
    pub fn new(gap: f64) -> Self {
        Self {
            gap,
            start: None,
            will_repeat: false,
            exact_overlap: None,
            bounds: Vec::new(),
            is_one_root: false,
        }
    }

    /// A search of the Euclidean cells of some sites alone.
    pub(crate) fn in_cells(problem: &SingleSite, sites: &[usize]) -> Self {
        let mut bounds = vec![f64::NEG_INFINITY; problem.allocation.sites.len()];
        sites.iter().for_each(|&site| bounds[site] = f64::INFINITY);
        Self { bounds, ..Self::new(0.0) }
    }

    /// A node of the budget is one split, or a hundredth of an ascent where there is no bound.
    pub fn search(&mut self, problem: &SingleSite, budget: &Budget) -> Optimum {
        let (problem, allocation) = (problem.within(budget), problem.allocation);
        let has_points = allocation.has_point_demand();
        let mut incumbent = Incumbent {
            best: self.start.take().map(|spot| problem.scored(spot)),
            // Sums of the same weights in two orders differ by rounding.
            gap: if has_points { 1e-12 } else { self.gap },
            depth: if self.will_repeat { 0.85 } else { 1.0 },
        };
        if let (Catchments::Euclidean(cells), []) = (&allocation.catchments, &self.bounds[..]) {
            self.is_one_root = cells.are_slender();
        }
        let is_one_root = self.is_one_root;
        let mut extend = |roots: usize| {
            if self.bounds.len() < roots {
                self.bounds.resize(roots, allocation.at_stake(&problem.capture) * (1.0 + 1e-12));
            }
        };
        let (termination, error) = match &allocation.catchments {
            Catchments::Euclidean(cells) => {
                extend(if is_one_root { 1 } else { allocation.sites.len() });
                let (allowed, exact_overlap) = (budget.allowance(USUAL_SECTORS), self.exact_overlap);
                let termination = if has_points {
                    let search = SectorSearch::<DiscBound> {
                        problem,
                        cells,
                        exact_overlap,
                        is_one_root,
                        bound: PhantomData,
                    };
                    maximise(&search, &mut self.bounds, &mut incumbent, allowed, budget)
                } else {
                    let search = SectorSearch::<DensityBound> {
                        problem,
                        cells,
                        exact_overlap,
                        is_one_root,
                        bound: PhantomData,
                    };
                    maximise(&search, &mut self.bounds, &mut incumbent, allowed, budget)
                };
                (termination, 0.0)
            }
            Catchments::Geodesic(zones) => {
                extend(zones.diagram.domain().triangles().len());
                // Its first splits find only poor spots, so it starts from a quick local search.
                problem
                    .good_spots(4, 2, 20, &mut budget.rng(0))
                    .into_iter()
                    .for_each(|found| incumbent.offer(found));
                let allowed = budget.allowance(USUAL_TRIANGLES).saturating_add(self.bounds.len() as u64);
                (
                    maximise(
                        &TriangleSearch { problem, zones },
                        &mut self.bounds,
                        &mut incumbent,
                        allowed,
                        budget,
                    ),
                    zones.error(),
                )
            }
            Catchments::Polyhedral(_) => {
                return Optimum {
                    best: multistart(&problem, budget),
                    bound: None,
                    termination: budget.termination(false),
                };
            }
        };
        let gain = incumbent.best.map_or(f64::NEG_INFINITY, |best| best.gain);
        Optimum {
            best: incumbent.best,
            bound: Some(self.bounds.iter().copied().fold(gain, f64::max) + error),
            termination,
        }
    }
}

/// Ascends from many starts round the largest catchments, which proves nothing.
fn multistart(problem: &SingleSite, budget: &Budget) -> Option<Scored> {
    let (targets, cost) = (problem.targets(24), problem.allocation.cost());
    let ascents = budget.work().map_or((20_000 / cost).max(2), |nodes| (nodes as usize / 100).max(1)).min(96);
    let steps = |most: usize| {
        if budget.is_interrupted() {
            0
        } else if cost > 5000 {
            most / 5
        } else {
            most
        }
    };
    let ascent = |index: usize| {
        let target =
            *targets.get(index % targets.len().max(1)).filter(|_| index == 0 || !budget.is_interrupted())?;
        problem.local_optima(&problem.starts(target, 4, &mut budget.rng(index as u64)), 1, steps(40)).pop()
    };
    let tops: Vec<Scored> = (0..ascents).into_par_iter().filter_map(ascent).collect();
    problem.ascend(&tops.into_iter().max_by(|a, b| a.gain.total_cmp(&b.gain))?.spot, steps(120))
}
