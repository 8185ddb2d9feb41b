//! Wilma's opening: her row where the theorem says that it wins, and elsewhere the layout that loses
//! least to our reply.
//!
//! The search is [`Leader`]'s, which starts here from grids and from rows of unequal length. Its quick reply
//! can flatter a layout, so the full one has the last word. For a few points on a plain rectangle, [`Minimax`] goes on
//! from its layouts and from many more.

use std::sync::Arc;

use itertools::Itertools;
use partita_core::{Budget, Error, Param, Result};
use partita_games::voronoi::{Metric, Position, Rules, Setting};
use partita_geometry::number::{exactly, power_of_ten, ratio, to_f64};
use partita_geometry::plane::Vector;
use partita_geometry::voronoi::Space;
use partita_geometry::{Number, Rational};
use partita_location::{Allocation, Capture, Contest, Effort, Follower, Leader, Spot};
use rand::SeedableRng;
use serde::Serialize;

use super::float_position::FloatPosition;
use super::minimax::{Candidate, Minimax};
use super::point::{FEW, Point, legal_near, written};
use super::reply::{HAIR, Reply, as_many_as_fit};
use super::theorem::{Winner, winner};
use crate::random::FastRng;

/// The most points of either seat for which [`Minimax`] takes a few seconds.
const MINIMAX_POINTS: usize = 8;

/// An opening of seat 0, and how it fares.
#[derive(Clone, Debug, Serialize)]
pub struct Opening {
    pub points: Vec<Vec<Number>>,
    /// What seat 0 keeps against `reply`.
    pub share: f64,
    /// Whether seat 0 wins against `reply`.
    pub wins: bool,
    /// Whether the theorem proves that no reply beats it.
    pub proved: bool,
    pub stopped: bool,
    pub reply: Reply,
}

/// The best opening found for rules of one round between two seats.
pub fn open(rules: Rules, budget: &Budget) -> Result<Opening> {
    open_from(rules, None, budget)
}

/// The same, where [`Minimax`] also starts from a `hint` in its own units.
pub(super) fn open_from(rules: Rules, hint: Option<Vec<Vector>>, budget: &Budget) -> Result<Opening> {
    let setting = Arc::new(Setting::new(rules)?);
    let [count, against] = [0, 1].map(|seat| setting.rules.points[seat]);
    if count == 0 || against == 0 {
        return Err(Error::invalid("each seat needs at least 1 point"));
    }
    setting.check_size(count.saturating_add(against), false)?;
    let empty = Position::empty(Arc::clone(&setting));
    let mut best: Option<Result<Reply>> = None;
    let finalists = finalists(&empty, count, against, hint, &budget.phase(0.5))?;
    for (index, (points, known)) in
        finalists.iter().enumerate().take_while(|(index, _)| *index == 0 || !budget.is_interrupted())
    {
        let share = 1.0 / (finalists.len() - index) as f64;
        let next = empty.with(points, 0).and_then(|position| {
            let found = as_many_as_fit(&position, against, &budget.phase(share))?;
            let other = legal_near(&position, known, 1, &slack(&position, -9))
                .map(|after| Reply::of(&position, after, false));
            Ok(other.filter(|other| other.share > found.share).unwrap_or(found))
        });
        best = match (best, next) {
            (Some(Ok(best)), Ok(next)) if best.share <= next.share => Some(Ok(best)),
            (Some(Ok(best)), Err(_)) => Some(Ok(best)),
            (_, next) => Some(next),
        };
    }
    let no_room = || {
        Error::impossible(format!(
            "found no room for {count} points under {}",
            Param::MinDistance.with(&setting.rules.min_distance)
        ))
    };
    let reply = best.ok_or_else(no_room)??;
    Ok(Opening {
        points: reply.after.points_of(0).map(|point| written(point)).collect(),
        share: to_f64(&(&reply.after.score().areas[0] / setting.space.measure())),
        wins: !reply.wins,
        proved: winning_row(&empty, count).is_some(),
        stopped: reply.stopped || budget.is_interrupted(),
        reply,
    })
}

/// A power of ten times the board's longest side.
fn slack(position: &Position, exponent: i32) -> Rational {
    position.space().size().iter().max().expect("a board has a side") * power_of_ten(exponent)
}

/// Openings to judge, each with the best reply that was met on the way, if any was kept.
fn finalists(
    empty: &Position,
    count: usize,
    against: usize,
    hint: Option<Vec<Vector>>,
    budget: &Budget,
) -> Result<Vec<(Vec<Point>, Vec<Point>)>> {
    let (setting, unit) = (empty.setting(), slack(empty, 0));
    let scaled = |point: &[Rational]| Vector::padded(point.iter().map(|x| to_f64(&(x / &unit))));
    let size: Vector = scaled(empty.space().size());
    let is_plain =
        setting.is_planar() && matches!(setting.space, Space::Box(_)) && setting.rules.min_distance.is_zero();
    let suits_minimax = is_plain
        && count.max(against) <= MINIMAX_POINTS
        && size[0].min(size[1]) >= 0.05
        && winning_row(empty, count).is_none();
    let layouts =
        candidates(empty, 0, count, against, 1.0, &budget.phase(if suits_minimax { 0.3 } else { 1.0 }))?;
    if !suits_minimax {
        return Ok(layouts.into_iter().map(|points| (points, Vec::new())).collect());
    }
    let (minimax, mut rng) =
        (Minimax { size, points: count, against }, FastRng::seed_from_u64(budget.seed()));
    let floats = |layout: &[Point]| layout.iter().map(|point| scaled(point)).collect_vec();
    let exact = |at: Vector| at.0.map(|x| exactly(x) * &unit).to_vec();
    let given = hint.into_iter().chain(layouts.iter().map(|layout| floats(layout))).collect_vec();
    let descended = minimax.search(&given, budget).into_iter().filter_map(|found| {
        let rounded =
            legal_near(empty, &found.sites.into_iter().map(exact).collect_vec(), 0, &slack(empty, -5))?;
        Some((rounded.points_of(0).cloned().collect_vec(), found.pool))
    });
    // A regular layout may be the best exactly, which a descent only approaches.
    let all = layouts.into_iter().take(2).map(|layout| (layout, Vec::new())).chain(descended);
    let judged = all.map(|(layout, pool)| (minimax.answered(floats(&layout), &pool, 400, &mut rng), layout));
    let best = judged.k_smallest_by(3, |a, b| a.0.pool[0].held.total_cmp(&b.0.pool[0].held));
    let with_reply = |(found, layout): (Candidate, Vec<Point>)| {
        (
            layout,
            found.pool[0].points.iter().map(|point| exact(found.sites[point.0] + Vector(point.1))).collect(),
        )
    };
    Ok(best.map(with_reply).collect())
}

/// The rest of Wilma's row, if it wins by the theorem and her points so far are in it. On a circle, even
/// spacing from her first point holds half.
pub(super) fn winning_row(position: &Position, count: usize) -> Option<Vec<Point>> {
    let (setting, space) = (position.setting(), position.space());
    let total = count + position.sites().len();
    let is_plain = setting.rules.metric == Metric::Euclidean || space.dimension() == 1;
    let is_fair = setting.rules.points == [total; 2] && setting.target()? * ratio(2, 1) >= space.measure();
    let is_covered = matches!(space, Space::Box(_)) || space.dimension() == 1;
    if !is_plain || !is_fair || !is_covered || winner(total, space.size()).ok()?.winner != Winner::Wilma {
        return None;
    }
    let longest = space.size().iter().position_max()?;
    let mut row = grid(
        space.size(),
        &(0..space.dimension()).map(|k| if k == longest { total } else { 1 }).collect_vec(),
    );
    if let Some(first) = position.sites().first().filter(|_| space.wraps()) {
        let shift = &first.at[0] - &row[0][0];
        row = row.iter().map(|point| space.global(&[&point[0] + &shift])).collect();
    }
    rest_of(position, row, count)
}

/// The points of a layout that are not placed yet, if there are `count` and they are legal.
fn rest_of(position: &Position, mut layout: Vec<Point>, count: usize) -> Option<Vec<Point>> {
    layout.retain(|point| position.sites().iter().all(|site| site.at != *point));
    (layout.len() == count && position.with(&layout, 0).is_ok()).then_some(layout)
}

/// The centres of the cells of a grid, measured from the low corner.
fn grid(size: &[Rational], counts: &[usize]) -> Vec<Point> {
    let along = |(side, &count): (&Rational, &usize)| {
        (0..count).map(|k| side * ratio(2 * k as i64 + 1, 2 * count as i64)).collect_vec()
    };
    size.iter().zip(counts).map(along).multi_cartesian_product().collect()
}

/// The ways to write a number as a product of some factors, in order.
fn factorings(number: usize, factors: usize) -> Vec<Vec<usize>> {
    if factors == 1 {
        return vec![vec![number]];
    }
    let with_first = |first: usize| {
        factorings(number / first, factors - 1).into_iter().map(move |rest| [vec![first], rest].concat())
    };
    (1..=number).filter(|&first| number.is_multiple_of(first)).flat_map(with_first).collect()
}

/// Rows across an axis of a rectangle that share out the points as evenly as they can, with equal areas.
fn rows(size: &[Rational], total: usize, count: usize, axis: usize) -> Vec<Point> {
    let row = |index: usize| {
        let [before, after] = [index, index + 1].map(|rows| (rows * total + count / 2) / count);
        let height = &size[axis] * ratio((before + after) as i64, 2 * total as i64);
        grid(&size[1 - axis..2 - axis], &[after - before]).into_iter().map(move |mut point| {
            point.insert(axis, height.clone());
            point
        })
    };
    (0..count).flat_map(row).collect()
}

/// Regular layouts with cells that are not too long, in the board's own coordinates.
fn regular(space: &Space, total: usize) -> Vec<Vec<Point>> {
    let size = space.size();
    let length = |counts: &Vec<usize>| {
        size.iter().zip(counts).map(|(side, &count)| side / Rational::from(count)).max()
    };
    let grids = factorings(total, size.len())
        .into_iter()
        .sorted_by_key(length)
        .take(4)
        .map(|counts| grid(size, &counts));
    let square =
        |axis: usize| (total as f64 * to_f64(&(&size[axis] / &size[1 - axis]))).sqrt().round() as usize;
    let uneven = (0..2).filter(|_| size.len() == 2).flat_map(|axis| {
        let counts = (square(axis).saturating_sub(1).max(2)..=square(axis) + 2)
            .filter(|&count| count < total && !total.is_multiple_of(count));
        counts.map(move |count| rows(size, total, count, axis))
    });
    grids.chain(uneven).map(|layout| layout.iter().map(|point| space.global(point)).collect()).collect()
}

/// Where `min_distance` leaves little room: a corner, and then always the spot farthest from all sites.
fn farthest_first(position: &Position, seat: usize, count: usize) -> Option<Vec<Point>> {
    let space = position.space();
    let ball = to_f64(&position.setting().rules.min_distance).powi(space.dimension() as i32);
    (4.0 * ball * (count + position.sites().len()) as f64 > to_f64(&space.measure()) && count <= FEW)
        .then_some(())?;
    let first =
        space.polygon().map_or(vec![Rational::ZERO; space.dimension()], |board| board.rings()[0][0].to_vec());
    let mut position = position.clone();
    let next = |_| {
        let point = if position.sites().is_empty() {
            first.clone()
        } else {
            position.open_corners().into_iter().next()?
        };
        position.place(point.clone(), seat).ok().map(|()| point)
    };
    (0..count).map(next).collect()
}

/// Layouts of `count` more points for a seat that must then face `against` points, the most promising
/// first. `effort` scales the search.
pub(super) fn candidates(
    position: &Position,
    seat: usize,
    count: usize,
    against: usize,
    effort: f64,
    budget: &Budget,
) -> Result<Vec<Vec<Point>>> {
    if let Some(row) = winning_row(position, count) {
        return Ok(vec![row]);
    }
    let floats = FloatPosition::new(position, HAIR)?;
    let cost = floats.allocation.cost();
    let regular = regular(position.space(), count + position.points_of(seat).count())
        .into_iter()
        .filter_map(|layout| rest_of(position, layout, count))
        .chain(farthest_first(position, seat, count))
        .collect_vec();
    let given =
        regular.iter().map(|points| points.iter().map(|point| floats.spot(point)).collect()).collect_vec();
    let rival = Capture::by((seat + 1) % position.setting().seats());
    let quick_reply = |allocation: &Allocation, budget: &Budget| {
        let effort = Effort { starts: 2, steps: (2 * against).min(12) / cost, final_steps: 0 };
        Follower::new(floats.problem(rival).among(allocation), against).search(Vec::new(), effort, budget)
    };
    let leader =
        Leader { problem: floats.problem(Capture::by(seat)), count, candidates: None, reply: &quick_reply };
    let replies = (effort * 4000.0) as usize / ((against + 2) * cost.div_ceil(2));
    let slack = 1e-4 * floats.allocation.spacing() / (count as f64).sqrt();
    let points = |contest: &Contest| {
        let mut position = position.clone();
        let rounded = |spot: &Spot| {
            floats.rounded(&position, spot, slack).filter(|point| position.place(point.clone(), seat).is_ok())
        };
        contest
            .given
            .map(|index| regular[index].clone())
            .or_else(|| contest.spots.iter().map(rounded).collect())
    };
    Ok(leader.search(&given, replies, budget)?.iter().filter_map(points).collect())
}
