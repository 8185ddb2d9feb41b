//! The best further point, on any board.

use itertools::Itertools;
use partita_core::{Budget, Error, Param, Result, Termination};
use partita_games::voronoi::{Metric, Position};
use partita_geometry::number::{exactly, ratio, to_f64};
use partita_location::{BestPoint, Capture, Scored, Spot};

use super::certificate::{Certificate, FORMAT};
use super::float_position::{FloatPosition, shortest_decimals};
use super::line;
use super::point::{Best, FEW, Point, decimals_near, exact_gain};
use super::proof::{GainTask, USED, refusal};
use super::thin::{self, THIN, TOO_THIN};
use crate::Shard;

pub const DEFAULT_GAP: f64 = 1e-4;
/// The leaves of a proof that nobody asked for by name: a few seconds. Only a plateau of equally good points needs more.
const USUAL_LEAVES: u64 = 50_000;
const LEAST_GAP: f64 = 1e-9;

/// What a seat would gain at a point, measured from the board's low corner. NaN where it may not go.
pub type Gains<'a> = Box<dyn Fn(&[f64]) -> f64 + Sync + 'a>;

pub(super) fn check_gap(gap: f64) -> Result<f64> {
    match (LEAST_GAP..f64::INFINITY).contains(&gap) {
        true => Ok(gap),
        false => Err(Error::invalid(format!("{} must be a number of at least {LEAST_GAP:e}", Param::Gap))),
    }
}

/// The point by which a seat gains most. Where the search has a proof, it goes on until (bound − area) / area is at
/// most `gap`.
pub fn best(position: &Position, seat: usize, gap: f64, budget: &Budget) -> Result<Best> {
    // Local searches cannot follow the jumps of the Manhattan gain.
    if position.setting().rules.metric == Metric::Manhattan && refusal(position, 1).is_none() {
        return Ok(certified(position, seat, gap, false, budget)?.0);
    }
    found(position, seat, gap, budget)
}

/// The same with a bound wherever one can be had, and with its certificate if that is wanted.
pub fn bounded_best(
    position: &Position,
    seat: usize,
    gap: f64,
    certify: bool,
    budget: &Budget,
) -> Result<(Best, Option<Certificate>)> {
    if certify || (position.space().wraps() && refusal(position, 1).is_none()) {
        let (best, certificate) = certified(position, seat, gap, certify, budget)?;
        return Ok((best, certify.then_some(certificate)));
    }
    Ok((best(position, seat, gap, budget)?, None))
}

/// What the search finds, improved and bounded by a proof.
fn certified(
    position: &Position,
    seat: usize,
    gap: f64,
    is_wanted: bool,
    budget: &Budget,
) -> Result<(Best, Certificate)> {
    refusal(position, 1).map_or(Ok(()), Err)?;
    // The proof has most of the gap to use.
    let mut best =
        found(position, seat, (0.1 * check_gap(gap)?).max(LEAST_GAP), &budget.phase(0.3).untimed())?;
    let gain = |point: &Point| exact_gain(position, point, seat).map_or(0.0, |gain| to_f64(&gain));
    best.area = gain(&best.at);
    let goal = |gain: f64| gain * (1.0 + 0.5 * USED * gap);
    let task = GainTask {
        position,
        seat,
        count: 1,
        known: best.area,
        goal: &goal,
        shard: Shard::WHOLE,
        earlier: None,
    };
    let usual = if is_wanted { u64::MAX } else { USUAL_LEAVES + 1000 * position.sites().len() as u64 };
    let proof = task.prove(&budget.clone().with_work(Some(budget.allowance(usual))))?;
    let bound = line::above(&proof.bound);
    if let Some((seen, points)) = proof.better.filter(|_| bound - best.area > 0.5 * gap * best.area) {
        let enough = best.area.max(seen * (1.0 - 0.05 * gap));
        if let Some(at) = decimals_near(position, &points[0], |near| gain(near) >= enough) {
            best = Best { area: gain(&at), at, beside: None, ..best };
        }
    }
    let best = Best { bound: Some(bound), gap, ..best };
    let certificate = Certificate { format: FORMAT, trees: proof.trees, openings: Vec::new() };
    Ok((Best { stopped: !best.is_proved(), ..best }, certificate))
}

fn found(position: &Position, seat: usize, gap: f64, budget: &Budget) -> Result<Best> {
    check_gap(gap)?;
    if !position.is_bulk() && !position.has_room() {
        return Err(position.no_room());
    }
    if position.sites().iter().all(|site| site.seat == seat) {
        return unopposed(position, gap, budget);
    }

    match position.space().dimension() {
        1 => line::best(position, seat, gap),
        _ if thin::aspect(position) < THIN => on_thin_board(position, seat, gap, budget),
        _ => searched(position, seat, gap, budget),
    }
}

/// The better of what floats find, if they can, and what exact steps beside the sites do.
fn on_thin_board(position: &Position, seat: usize, gap: f64, budget: &Budget) -> Result<Best> {
    let has_floats = thin::aspect(position) >= TOO_THIN;
    if position.is_bulk() && has_floats {
        return searched(position, seat, gap, budget);
    }
    position
        .setting()
        .check_size(position.sites().len() + 1, false)
        .map_err(|error| error.within("so thin a board is searched exactly"))?;
    let floats = has_floats.then(|| searched(position, seat, gap, &budget.phase(0.5))).transpose()?;
    let judged = |at: Point| Some((exact_gain(position, &at, seat)?, at));
    let found = floats.as_ref().and_then(|best| judged(best.at.clone()));
    let (gain, at) = match found.max(thin::best_point(position, seat, budget)) {
        Some(best) => best,
        None => judged(position.random_point(&mut budget.rng(0))?).expect("a random point is legal"),
    };
    let (area, rest) =
        (to_f64(&gain), line::above(&(position.space().measure() - &position.score().areas[seat])));
    let bound = floats.and_then(|best| best.bound).map_or(rest, |bound| bound.max(area).min(rest));
    let best = Best { at, area, bound: Some(bound), gap, beside: None, stopped: false };
    Ok(Best { stopped: !best.is_proved(), ..best })
}

/// With no other seat on the board, every point gains the same: all of it, or nothing more.
fn unopposed(position: &Position, gap: f64, budget: &Budget) -> Result<Best> {
    let middle =
        position.space().global(&position.space().size().iter().map(|side| side * ratio(1, 2)).collect_vec());
    let at =
        position.check(&middle).map(|()| middle).or_else(|_| position.random_point(&mut budget.rng(0)))?;
    let (area, bound) = match position.sites() {
        [] => (to_f64(&position.space().measure()), line::above(&position.space().measure())),
        _ => (0.0, 0.0),
    };
    Ok(Best { at, area, bound: Some(bound), gap, beside: None, stopped: false })
}

fn searched(position: &Position, seat: usize, gap: f64, budget: &Budget) -> Result<Best> {
    // The standoff from a site and the rounding to short decimals each use up a little of the gap.
    let (tolerance, rules) = (gap.min(DEFAULT_GAP), &position.setting().rules);
    let floats =
        FloatPosition::new(position, if position.setting().is_planar() { 0.003 * tolerance } else { 1e-7 })?;
    let problem = floats.problem(Capture::by(seat));
    let valued = |point: Point| (problem.gain(&floats.spot(&point)), point);
    let by_gain = |a: &(f64, Point), b: &(f64, Point)| a.0.total_cmp(&b.0);
    // Zoning can leave isolated legal points, which floats would never hit. They are corners of cells.
    let is_zoned =
        !rules.min_distance.is_zero() && position.sites().len() <= FEW && position.space().dimension() == 2;
    let pinned = is_zoned.then(|| position.open_corners().into_iter().map(valued).max_by(by_gain)).flatten();
    let overlaps = |site: usize, sides: &[_], window: &_| floats.overlaps(site, sides, window);
    let mut search = BestPoint::new(0.95 * gap);
    search.start = pinned.as_ref().map(|(_, point)| floats.spot(point));
    search.exact_overlap = Some(&overlaps);
    let optimum = search.search(&problem, budget);

    let rounded = |found: Scored| {
        shortest_decimals(position, &found.spot, |near| {
            problem.gain(near) >= found.gain * (1.0 - 0.001 * tolerance)
        })
    };
    // Floats may put the best on the wrong side of a constraint, with no legal point as good beside it.
    let roomier = floats.constraints.with_margin(1e-9 * floats.allocation.spacing());
    let found = optimum.best.and_then(|found| {
        rounded(found).or_else(|| rounded(problem.under(&roomier).ascend(&found.spot, 20)?))
    });
    let (gain, at) = match found.map(valued).into_iter().chain(pinned).max_by(by_gain) {
        Some(best) => best,
        None if optimum.bound.is_some_and(|bound| bound < 0.0) => return Err(position.no_room()),
        None => valued(position.random_point(&mut budget.rng(0))?),
    };
    // The search shares out evenly what the rules leave neutral, so where that has area the judge measures. It
    // does too where sites were moved apart.
    let judged = (rules.metric != Metric::Euclidean || floats.error > 0.0 && !position.is_bulk())
        .then(|| exact_gain(position, &at, seat))
        .flatten();
    let area = judged.map_or(gain * floats.area_unit, |gain| to_f64(&gain));
    let bound = optimum.bound.map(|bound| bound + floats.error);
    // Short decimals may stand well off the site, so the search's own spot tells too.
    let spots = [Some(floats.spot(&at)), optimum.best.map(|found| found.spot)];
    Ok(Best {
        beside: spots.iter().flatten().find_map(|spot| floats.site_beside(spot)),
        at,
        area,
        gap,
        bound: bound.map(|bound| (bound * floats.area_unit).max(area)),
        stopped: optimum.termination.is_interrupted()
            || (bound.is_some() && optimum.termination != Termination::Proved),
    })
}

/// What a seat would gain at each point, for a heat map.
pub fn gains(position: &Position, seat: usize) -> Result<Gains<'_>> {
    let floats = FloatPosition::new(position, 1e-9)?;
    let low = floats.spot(&position.space().global(&vec![exactly(0.0); position.space().dimension()]));
    Ok(Box::new(move |at| {
        let spot: Spot =
            low.moved(partita_location::Point::padded(at.iter().copied()) / floats.area_unit.sqrt());
        let is_zoned = floats.allocation.clearance(&spot) < floats.constraints.spacing;
        let is_outside =
            floats.allocation.is_geodesic() && !floats.constraints.region.outline().contains(spot.planar());
        if is_zoned || is_outside {
            f64::NAN
        } else {
            floats.allocation.gain(&spot, &Capture::by(seat)) * floats.area_unit
        }
    }))
}
