//! New sites anywhere in the region.
//!
//! One site is one search for the best point. Several start from the greedy choice, which also bounds them:
//! capture is submodular, so no K sites beat any set by more than K times the best addition to it. For point
//! demand, a search of the sets that single sites can win closes that gap where it can finish. Otherwise the
//! follower's search improves the layout, and then each site in turn moves to its best place given the rest.

use std::f64::consts::PI;

use itertools::Itertools;
use partita_core::{Budget, Result};
use partita_geometry::plane::{Vector, signed_area};

use super::query::{Placed, Placement, PlacementQuery};
use crate::continuous::{BestPoint, Constraints, Scored, SingleSite, maximal_sets};
use crate::discrete::planar::covering;
use crate::discrete::search::{Conflicts, Goal, Search, solve};
use crate::follower::{Follower, Layout};
use crate::site::Spot;

/// The gap of a search whose bound is not reported.
pub(crate) const LOOSE: f64 = 1e-2;

/// The steps, of about a nanosecond, after which a search of the maximal sets settles for a gap, unless it has time to use.
const COVERING_STEPS: u64 = 400_000_000;

/// The best spot and the bound, unless no spot is legal.
fn best_point(search: &mut BestPoint, problem: &SingleSite, budget: &Budget) -> Option<(Scored, f64)> {
    let allocation = problem.allocation;
    let is_loose = search.gap >= LOOSE && !allocation.has_point_demand();
    // A geodesic split is slow, so the work is cut to suit the map. A loose search is never worth long, and the
    // bound of a single site, which is the whole answer, is worth most.
    let usual = match allocation.is_geodesic() {
        true => {
            let share = if is_loose {
                1
            } else if search.will_repeat {
                40
            } else {
                10
            };
            Some((120_000 / allocation.cost() as u64).clamp(100, 2000) * share)
        }
        false => is_loose.then_some(200_000 + 100 * allocation.sites.len() as u64),
    };
    let work = budget.work().or(usual.filter(|_| is_loose || !budget.is_timed()));
    let optimum = search.search(problem, &budget.clone().with_work(work));
    optimum.best.zip(optimum.bound)
}

/// A spot as `adjust` leaves it under ever wider margins, until it is inside the true border too; and its
/// roundings.
pub(crate) fn printable(
    problem: &SingleSite,
    query: &PlacementQuery,
    mut spot: Spot,
    adjust: impl Fn(&SingleSite, &Spot) -> Spot,
) -> (Vector, Vec<Vector>) {
    let mut margin = 0.0;
    for _ in 0..12 {
        spot = adjust(&problem.under(&problem.constraints.with_margin(margin)), &spot);
        let roundings = (query.roundings)(spot.planar());
        if !roundings.is_empty() {
            return (spot.planar(), roundings);
        }
        margin = 4.0 * margin.max(problem.constraints.inset);
    }
    (spot.planar(), Vec::new())
}

/// Settles a spot, and rounds it as far as costs nothing.
fn finished(problem: &SingleSite, query: &PlacementQuery, spot: Spot) -> Vector {
    let (at, roundings) = printable(problem, query, spot, |problem, spot| problem.settle(spot));
    let settled = Placed::at(problem, at, None);
    let play = settled.slack * if problem.allocation.has_point_demand() { 0.02 } else { 0.5 };
    let is_as_good = |&near: &Vector| {
        near.distance(at) <= play && problem.gain(&near.into()) >= settled.gain * (1.0 - 1e-9)
    };
    roundings
        .iter()
        .copied()
        .take_while(|_| !problem.allocation.is_geodesic() || !problem.is_late())
        .find(is_as_good)
        .or(roundings.last().copied())
        .unwrap_or(at)
}

pub(super) fn single(problem: &SingleSite, query: &PlacementQuery, budget: &Budget) -> Placement {
    // Stepping off a border costs a little of the gap.
    let mut search = BestPoint::new(0.9 * query.gap);
    search.will_repeat = query.runners_up > 0;
    let Some((found, bound)) = best_point(&mut search, problem, budget) else { return Placement::default() };
    let mut places = vec![Placed::at(problem, finished(problem, query, found.spot), None)];
    let mut elsewhere: Constraints = problem.constraints.clone();
    search.gap = LOOSE;
    while places.len() <= query.runners_up && !budget.is_interrupted() {
        // A runner-up is a different place: outside the last one's catchment, taken as a disc, and outside
        // the smallest disc of its customers, so that it cannot win them all again.
        let last = places[places.len() - 1];
        let area: f64 =
            problem.allocation.outline(&last.at.into()).iter().map(|ring| signed_area(ring)).sum();
        let radius = (area.max(0.0) / PI)
            .sqrt()
            .max(2.0 * problem.under(&elsewhere).slack(&last.at.into()))
            .max(elsewhere.standoff - elsewhere.spacing);
        let smallest =
            problem.discs(&last.at.into()).into_iter().min_by(|a, b| a.radius.total_cmp(&b.radius));
        elsewhere.keep_out.push((last.at.resized(), radius));
        elsewhere.keep_out.extend(smallest.map(|disc| (disc.centre.resized(), disc.radius)));
        let stricter = problem.under(&elsewhere);
        let Some((next, _)) = best_point(&mut search, &stricter, budget).filter(|(next, _)| next.gain > 0.0)
        else {
            break;
        };
        places.push(Placed::at(problem, finished(&stricter, query, next.spot), None));
    }
    places.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    Placement { runners_up: places.split_off(1), sites: places, bound }
}

/// Opens those of `seeds` that are legal, and then the best additions. It also returns a bound on any layout.
pub(crate) fn greedy(
    follower: &Follower,
    seeds: &[Spot],
    gap: f64,
    budget: &Budget,
) -> Result<(Layout, f64)> {
    let mut layout = follower.layout(&[])?;
    let mut bound = follower.at_stake + follower.problem.allocation.error();
    let mut search = BestPoint::new(gap);
    let mut seeds = seeds.iter();
    let is_slow = follower.count > 8 || layout.allocation.is_geodesic();
    while layout.sites.len() < follower.count {
        if !layout.sites.is_empty()
            && seeds.len() == 0
            && budget.is_interrupted()
            && is_slow
            && follower.hurry(&mut layout, budget)?
        {
            continue;
        }
        let problem = follower.problem.among(&layout.allocation);
        let spot = match seeds.find(|seed| problem.slack(seed) > 0.0) {
            Some(&seed) => seed,
            None => {
                let Some((found, addition)) = best_point(&mut search, &problem, budget) else { break };
                // Keeping apart from these sites is no rule for another layout, whose additions may be greater.
                if layout.sites.is_empty() || problem.constraints.spacing == 0.0 {
                    bound = bound.min(layout.gain + follower.count as f64 * addition);
                }
                problem.settle(&found.spot)
            }
        };
        layout.sites.extend(layout.allocation.open(&[spot], follower.problem.capture.owner)?);
        follower.measure(&mut layout);
    }
    Ok((layout, bound))
}

pub(super) fn several(problem: &SingleSite, query: &PlacementQuery, budget: &Budget) -> Result<Placement> {
    let follower = Follower::new(*problem, query.count);
    let (mut layout, mut bound) = greedy(&follower, &[], query.gap, budget)?;
    let gap = if problem.allocation.has_point_demand() { 0.0 } else { query.gap };
    let is_done = |layout: &Layout, bound: f64| {
        layout.sites.is_empty()
            || layout.sites.len() == query.count && bound <= layout.gain * (1.0 + gap + 1e-11)
    };
    if problem.allocation.has_point_demand() && !is_done(&layout, bound) {
        by_maximal_sets(&follower, &mut layout, &mut bound, budget)?;
    }
    if !is_done(&layout, bound) && (layout.sites.len() < query.count || !budget.is_interrupted()) {
        let mut starts = vec![layout];
        if starts[0].sites.len() < query.count {
            // A start in the corners leaves the most room for the rest.
            let corners = problem.constraints.region.outline().bounds().corners();
            let seeds = corners.iter().filter_map(|&corner| problem.project(&corner.into())).collect_vec();
            starts.push(greedy(&follower, &seeds, LOOSE, budget)?.0);
        }
        starts.iter_mut().try_for_each(|start| exchange(&follower, start, query.gap, &budget.phase(0.3)))?;
        layout = follower.search(starts, follower.usual_effort(), &budget.phase(0.7))?;
        exchange(&follower, &mut layout, query.gap, budget)?;
    }
    let mut places = Vec::new();
    let in_time = layout.sites.iter().copied().take_while(|_| !budget.is_interrupted());
    layout.allocation.relocate_each(in_time, |others, spot| {
        let at = finished(&problem.among(others), query, spot);
        places.push((at, None));
        Ok(Some(at.into()))
    })?;
    // With no time to settle the rest, they keep all their digits.
    for spot in &layout.spots()[places.len()..] {
        let (at, roundings) =
            printable(problem, query, *spot, |problem, spot| problem.project(spot).unwrap_or(*spot));
        places.push((roundings.last().copied().unwrap_or(at), None));
    }
    Placement::of(problem, &places, bound)
}

/// For point demand: the best combination of the sets that single sites can win, if they can be listed.
fn by_maximal_sets(follower: &Follower, layout: &mut Layout, bound: &mut f64, budget: &Budget) -> Result<()> {
    let problem = &follower.problem;
    let Some((_, most)) = best_point(&mut BestPoint::new(0.0), problem, budget) else { return Ok(()) };
    // A set worth less than this cannot beat the layout, even beside the best sets there are.
    let floor = (layout.gain - (follower.count - 1) as f64 * most).max(0.0);
    let Some(spots) = maximal_sets(problem, floor, budget) else { return Ok(()) };
    let model = covering(problem, &spots, &Budget::default());
    let at_stake: f64 = model.fallbacks.iter().sum();
    let cutoff = at_stake - layout.gain * (1.0 + 1e-11);
    let goal = Goal { origin: at_stake, cutoff, ..Goal::at_most(follower.count.min(spots.len())) };
    // The spacing between the new sites is left out here, so the bound holds, and `greedy` restores it.
    let conflicts = Conflicts::default();
    let phase = budget.phase(0.7);
    let mut search = Search::new(goal, &conflicts, &phase);
    search.allowed.steps = if budget.is_timed() { u64::MAX } else { COVERING_STEPS };
    let outcome = solve(&model, search, &[])?;
    let is_beaten = outcome.best.loss < cutoff;
    *bound = bound.min(if outcome.is_proved && !is_beaten {
        layout.gain
    } else {
        layout.gain.max(at_stake - outcome.bound)
    });
    if is_beaten {
        let seeds = outcome.best.chosen.iter().map(|&set| problem.settle(&spots[set])).collect_vec();
        *layout = std::cmp::max_by(layout.clone(), greedy(follower, &seeds, 0.0, budget)?.0, Layout::rank);
    }
    Ok(())
}

/// Moves each site in turn to its best place anywhere, until none gains by it or the usual work is done.
fn exchange(follower: &Follower, layout: &mut Layout, gap: f64, budget: &Budget) -> Result<()> {
    let allocation = follower.problem.allocation;
    let count = layout.sites.len();
    let moves = (1_000_000 / (500 * allocation.cost() + 10 * allocation.sites.len()))
        .clamp(count.min(4), 60.max(2 * count));
    let mut settled = 0;
    for site in layout.sites.clone().into_iter().cycle().take(moves) {
        if settled >= count || budget.is_interrupted() {
            break;
        }
        let spot = layout.allocation.close(site)?;
        let problem = follower.problem.among(&layout.allocation);
        let mut search = BestPoint::new(LOOSE);
        search.start = Some(spot);
        let found =
            best_point(&mut search, &problem, budget).map_or(spot, |(found, _)| problem.settle(&found.spot));
        layout.allocation.reopen(site, &found)?;
        let before = layout.gain;
        follower.measure(layout);
        settled = if layout.gain - before > 0.1 * gap * layout.gain { 1 } else { settled + 1 };
    }
    Ok(())
}
