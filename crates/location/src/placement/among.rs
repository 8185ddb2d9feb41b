//! New sites among a list of candidates.

use itertools::Itertools;
use partita_core::{Budget, Result};
use partita_geometry::plane::Vector;
use rayon::prelude::*;

use super::query::{Placed, Placement, PlacementQuery};
use crate::continuous::SingleSite;
use crate::discrete::planar::{Trials, covering};
use crate::discrete::search::{Conflicts, Goal, SHORT_EFFORT, Search, packing, solve, solve_by_additions};
use crate::site::Spot;

/// The gap of a search among candidates.
const GAP: f64 = 1e-11;
/// The steps, of about a nanosecond, after which a search for demand that is spread over an area settles for a
/// gap, unless it has time to use. Its bound is too weak to finish with more than a few sites.
const AREA_STEPS: u64 = 600_000_000;

/// The places of the candidates that keep their distance from the old sites, and the conflicts among those.
pub(crate) fn legal(problem: &SingleSite, candidates: &[Vector]) -> (Vec<usize>, Conflicts) {
    let spacing = problem.constraints.spacing - problem.allocation.instance().tie();
    let legal = candidates
        .iter()
        .positions(|&at| spacing <= 0.0 || problem.allocation.clearance(&at.into()) >= spacing)
        .collect_vec();
    let conflicts =
        Conflicts::spaced(legal.iter().map(|&candidate| candidates[candidate]).collect(), spacing);
    (legal, conflicts)
}

pub(super) fn best_of(
    problem: &SingleSite,
    query: &PlacementQuery,
    candidates: &[Vector],
    budget: &Budget,
) -> Result<Placement> {
    let (legal, conflicts) = legal(problem, candidates);
    let spots = legal.iter().map(|&candidate| Spot::from(candidates[candidate])).collect_vec();
    let mut gains = Vec::new();
    let (chosen, bound) = if query.count == 1 {
        gains = spots.par_iter().with_min_len(8).map(|spot| problem.gain(spot)).collect();
        let best = gains.iter().position_min_by(|a, b| b.total_cmp(a));
        (Vec::from_iter(best), best.map_or(0.0, |best| gains[best]))
    } else {
        several(problem, &spots, &conflicts, query.count, budget)?
    };
    let place = |index: usize| (candidates[legal[index]], Some(legal[index]));
    let mut placement =
        Placement::of(problem, &chosen.iter().map(|&index| place(index)).collect_vec(), bound)?;
    if query.count == 1 && query.runners_up > 0 {
        let others = (0..spots.len()).filter(|&index| {
            gains[index] > 0.0 && placement.sites.iter().all(|best| best.at != place(index).0)
        });
        let ranked =
            others.sorted_by(|&a, &b| gains[b].total_cmp(&gains[a])).map(place).dedup_by(|a, b| a.0 == b.0);
        placement.runners_up =
            ranked.take(query.runners_up).map(|(at, candidate)| Placed::at(problem, at, candidate)).collect();
    }
    Ok(placement)
}

/// The best `count` spots, or as many as keep their spacing, and a gain that no such choice exceeds.
fn several(
    problem: &SingleSite,
    spots: &[Spot],
    conflicts: &Conflicts,
    count: usize,
    budget: &Budget,
) -> Result<(Vec<usize>, f64)> {
    let start = packing(conflicts, spots.len(), count, budget)?;
    let goal = Goal { is_exact: true, gap: GAP, ..Goal::at_most(start.len()) };
    let search = |origin: f64| {
        let mut search = Search::new(Goal { origin, shown: Some((origin, -1.0)), ..goal }, conflicts, budget);
        if start.len() < count {
            search.allowed.nodes = search.allowed.nodes.min(SHORT_EFFORT);
        }
        search
    };
    let (outcome, at_stake) = if problem.allocation.has_point_demand() {
        // A bound must cover every candidate, so the sets are not cut short.
        let model = covering(problem, spots, &Budget::default());
        let at_stake = model.fallbacks.iter().sum();
        (solve(&model, search(at_stake), &start)?, at_stake)
    } else {
        let mut search = search(0.0);
        search.allowed.steps = if budget.is_timed() { u64::MAX } else { AREA_STEPS };
        (solve_by_additions(&Trials { problem, spots }, search, &start)?, 0.0)
    };
    let mut chosen = outcome.best.chosen;
    conflicts.extend(&mut chosen, 0..spots.len(), start.len());
    Ok((chosen, at_stake - outcome.bound))
}
