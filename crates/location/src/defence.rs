//! The whole answer to the leader's problem in the plane: our sites, the rival's best reply, and what we keep
//! against any reply at all. That guarantee is a proof. Among candidates, a search may also prove that no other layout has a
//! better one.

use itertools::Itertools;
use partita_core::{Budget, Result};
use partita_geometry::plane::Vector;

use crate::allocation::Allocation;
use crate::continuous::SingleSite;
use crate::discrete::planar::AreaContest;
use crate::discrete::search::{Goal, Search, solve_by_replies};
use crate::follower::Follower;
use crate::leader::{Contest, Leader};
use crate::objective::Capture;
use crate::placement::{LOOSE, Placement, PlacementQuery, greedy, legal, place, printable};
use crate::site::Spot;

/// The splits of a quick reply to a density, besides a few for each site.
const QUICK_SPLITS: u64 = 1500;
/// The steps, of about a nanosecond, after which a proof among candidates is given up, unless there is time to use.
const PROOF_STEPS: u64 = 1_000_000_000;

#[derive(Clone, Debug, Default)]
pub struct Defence {
    /// Fewer than were asked for, if no room was found for more.
    pub at: Vec<Vector>,
    /// Fewer than the rival may place, if no more fit.
    pub rival_at: Vec<Vector>,
    /// What all our sites hold after that reply.
    pub kept: f64,
    /// They keep at least this after any reply, even one that aims only to hurt them.
    pub guaranteed: f64,
    /// No reply gains the rival more.
    pub rival_bound: f64,
    /// Whether no other choice of candidates is sure of more.
    pub proved: bool,
}

/// Our new sites, against `rival`, an owner with no site yet, who then opens `rival_count` under the same
/// constraints for its own greatest gain.
pub fn defend(
    problem: &SingleSite,
    query: &PlacementQuery,
    (rival, rival_count): (usize, usize),
    budget: &Budget,
) -> Result<Defence> {
    let query = PlacementQuery { runners_up: 0, ..*query };
    let rival_query = PlacementQuery { count: rival_count, ..query };
    let us = problem.capture.owner;
    let unopposed = spots_of(&place(problem, &query, &budget.phase(0.15))?);
    if unopposed.len() < query.count {
        return Ok(Defence { at: unopposed.iter().map(Spot::planar).collect(), ..Defence::default() });
    }
    let quick_reply = |allocation: &Allocation, budget: &Budget| {
        let follower = Follower::new(
            SingleSite { capture: Capture::by(rival), ..problem.among(allocation) },
            rival_count,
        );
        if query.candidates.is_some() {
            return follower.layout(&spots_of(&place(&follower.problem, &rival_query, budget)?));
        }
        let is_cheap = rival_count == 1 && !allocation.is_geodesic();
        // A quick reply needs no proof, and most of a long search goes into that.
        let most = (!allocation.is_geodesic() && !allocation.has_point_demand())
            .then_some(QUICK_SPLITS + 20 * allocation.sites.len() as u64);
        let budget = budget.clone().with_work(budget.work().or(most));
        greedy(&follower, &[], if is_cheap { query.gap } else { LOOSE }, &budget).map(|(layout, _)| layout)
    };
    // Our sites keep more room than the rival's need. Otherwise the search learns to stand so close to a border
    // that only the rival's own margin keeps it from getting between.
    let roomier = problem.constraints.with_margin(30.0 * problem.constraints.inset);
    let leader = Leader {
        problem: problem.under(&roomier),
        count: query.count,
        candidates: query.candidates,
        reply: &quick_reply,
    };
    let cost = (500 * problem.allocation.cost() + 10 * problem.allocation.sites.len()) * rival_count;
    let replies = if budget.is_timed() { 100_000 } else { (4_000_000 / cost).clamp(3, 1500) };
    let mut finalists = leader.search(&[unopposed], replies, &budget.phase(0.7))?;
    if problem.allocation.has_point_demand() && query.candidates.is_none() {
        let cut = leader.cut(finalists[0].clone(), replies / 4, &budget.phase(0.4))?;
        finalists.splice(..0, (cut.kept > finalists[0].kept).then_some(cut));
    }

    let surest = match query.candidates {
        Some(candidates) => {
            surest(problem, candidates, &finalists[0].spots, (rival, rival_count), &budget.phase(0.7))?
        }
        None => None,
    };
    if let Some((spots, _)) = &surest {
        finalists = vec![Contest { spots: spots.clone(), given: None, kept: 0.0, rivals: Vec::new() }];
    }

    let mut best: Option<Defence> = None;
    // Against one rival the quick reply is all but the best one, so its ranking stands.
    for contest in finalists.iter().take(if rival_count > 1 { usize::MAX } else { 1 }) {
        if best.is_some() && budget.is_interrupted() {
            break;
        }
        let spots = rounded(&leader, &query, contest, budget)?;
        let ours = problem.allocation.with(&spots, us)?;
        let reply =
            place(&SingleSite { capture: Capture::by(rival), ..problem.among(&ours) }, &rival_query, budget)?;
        let kept = ours.with(&spots_of(&reply), rival)?.held()[us];
        if best.as_ref().is_none_or(|best| kept > best.kept && !budget.is_interrupted()) {
            let rival_at = reply.sites.iter().map(|site| site.at).collect();
            best = Some(Defence {
                at: spots.iter().map(Spot::planar).collect(),
                rival_at,
                kept,
                guaranteed: 0.0,
                rival_bound: reply.bound,
                proved: false,
            });
        }
    }
    let best = best.expect("the given layout is always a start");

    // A rival that counts only what it takes from us bounds every reply's harm.
    let ours = problem.allocation.with(&best.at.iter().map(|&at| Spot::from(at)).collect_vec(), us)?;
    let spite = Capture::spiting(rival, us);
    let harm = place(&SingleSite { capture: spite, ..problem.among(&ours) }, &rival_query, budget)?.bound;
    let guaranteed =
        (ours.held()[us] - harm).max(surest.as_ref().map_or(0.0, |surest| surest.1)).clamp(0.0, best.kept);
    Ok(Defence { guaranteed, proved: surest.is_some(), ..best })
}

/// The candidates that are sure of most and that amount, if a search from `start` proves it.
fn surest(
    problem: &SingleSite,
    candidates: &[Vector],
    start: &[Spot],
    rival: (usize, usize),
    budget: &Budget,
) -> Result<Option<(Vec<Spot>, f64)>> {
    let allocation = problem.allocation;
    // Other demand and travel have ties, for which `DiscreteProblem::defend` keeps the order of play.
    // Under a reach, a rival's gain includes what nobody served, and so does not measure the harm.
    if allocation.has_point_demand() || allocation.is_geodesic() || allocation.instance().reach.is_finite() {
        return Ok(None);
    }
    let (legal, conflicts) = legal(problem, candidates);
    let spots = legal.iter().map(|&candidate| Spot::from(candidates[candidate])).collect_vec();
    let places = start.iter().filter_map(|ours| spots.iter().position(|spot| spot.planar() == ours.planar()));
    let mut chosen = Vec::new();
    conflicts.extend(&mut chosen, places.chain(0..spots.len()), start.len());
    if chosen.len() < start.len() {
        return Ok(None);
    }
    let mut search =
        Search::new(Goal { is_exact: true, gap: 1e-9, ..Goal::at_most(start.len()) }, &conflicts, budget);
    search.allowed.steps = if budget.is_timed() { u64::MAX } else { PROOF_STEPS };
    let contest = AreaContest { problem, spots: &spots, conflicts: &conflicts, rival };
    let outcome = solve_by_replies(&contest, search, &[chosen], f64::NEG_INFINITY)?;
    Ok(outcome
        .is_proved
        .then(|| (outcome.best.chosen.iter().map(|&spot| spots[spot]).collect(), -outcome.best.loss)))
}

fn spots_of(placement: &Placement) -> Vec<Spot> {
    placement.sites.iter().map(|site| site.at.into()).collect()
}

/// A layout with the shortest coordinates that keep as much.
fn rounded(leader: &Leader, query: &PlacementQuery, contest: &Contest, budget: &Budget) -> Result<Vec<Spot>> {
    let problem = &leader.problem;
    if contest.given.is_some() || query.candidates.is_some() {
        return Ok(contest.spots.clone());
    }
    let printable = |spot: &Spot| {
        printable(problem, query, *spot, |problem, spot| problem.project(spot).unwrap_or(*spot))
    };
    let choices = contest.spots.iter().map(printable).collect_vec();
    let within = |play: f64| {
        let pick = |(at, roundings): &(Vector, Vec<Vector>)| {
            roundings
                .iter()
                .find(|near| near.distance(*at) <= play)
                .or(roundings.last())
                .copied()
                .unwrap_or(*at)
        };
        choices.iter().map(|choice| Spot::from(pick(choice))).collect_vec()
    };
    let is_apart = |spots: &[Spot]| {
        let spacing = problem.constraints.spacing.max(problem.allocation.instance().resolution);
        spots.iter().all(|spot| problem.allocation.clearance(spot) >= spacing)
            && spots.iter().tuple_combinations().all(|(a, b)| a.planar().distance(b.planar()) >= spacing)
    };
    for spots in [1e-3, 1e-5, 1e-7].map(|share| within(share * problem.allocation.spacing())) {
        if is_apart(&spots)
            && leader.play(spots.clone(), None, budget)?.kept >= contest.kept * (1.0 - 1e-7)
            && !budget.is_interrupted()
        {
            return Ok(spots);
        }
    }
    Ok(within(0.1 * problem.allocation.instance().resolution))
}
