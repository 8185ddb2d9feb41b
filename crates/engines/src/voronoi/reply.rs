//! Barney's whole answer, scored exactly: the reply that a search finds, or if that does not win, the one
//! that the theorem's proof constructs.

use partita_core::text::counted;
use partita_core::{Budget, Error, Param, Result, Rule};
use partita_games::voronoi::{Metric, Position, PositionFile, Score};
use partita_geometry::Number;
use partita_geometry::number::{fraction, to_f64};
use partita_location::{Capture, Effort, Follower};
use serde::Serialize;

use super::best::{DEFAULT_GAP, best};
use super::float_position::FloatPosition;
use super::point::{Point, written};
use super::thin::{self, THIN, TOO_THIN};
use super::{exact_reply, line};

/// How close a reply stands to a site, as a share of the sites' spacing.
pub(super) const HAIR: f64 = 1e-7;
/// Up to this many points in all, a Manhattan reply is also built from proved best points.
const POINT_BY_POINT: usize = 32;

/// A reply of seat 1, with all that is needed to check it.
#[derive(Clone, Debug, Serialize)]
pub struct Reply {
    pub points: Vec<Vec<Number>>,
    /// Seat 1's share of the board, with any points that it had before.
    pub share: f64,
    pub wins: bool,
    /// Whether the limits ended the search early.
    pub stopped: bool,
    /// How far `share` can be from the truth.
    pub error_bound: f64,
    pub exact: Option<Exact>,
    /// The position before the reply.
    pub position: PositionFile,
    #[serde(skip)]
    pub after: Position,
}

#[derive(Clone, Debug, Serialize)]
pub struct Exact {
    pub share: String,
}

impl Reply {
    /// Without a count, seat 1 places what the rules leave it, or else draws level with seat 0.
    pub(super) fn size(position: &Position, count: Option<usize>) -> usize {
        count.or(position.points_left(1)).unwrap_or_else(|| behind(position))
    }

    pub(super) fn of(position: &Position, after: Position, stopped: bool) -> Self {
        let (score, measure): (&Score, _) = (after.score(), position.space().measure());
        let share = &score.areas[1] / &measure;
        Self {
            points: after.sites()[position.sites().len()..].iter().map(|site| written(&site.at)).collect(),
            share: to_f64(&share),
            wins: position.setting().winners(score) == [1],
            stopped,
            error_bound: score.error_bound.unwrap_or(0.0) / to_f64(&measure),
            exact: score.error_bound.is_none().then(|| Exact { share: fraction(&share) }),
            position: position.file(),
            after,
        }
    }
}

/// How many more points seat 0 has than seat 1.
fn behind(position: &Position) -> usize {
    position.points_of(0).count().saturating_sub(position.points_of(1).count())
}

/// The best reply found with `count` points, or with the [usual number](Reply::size).
pub fn reply(position: &Position, count: Option<usize>, budget: &Budget) -> Result<Reply> {
    let count = Reply::size(position, count);
    if count == 0 {
        return Err(Error::impossible(format!(
            "seat 1 has no points left to place; ask for some with {}",
            Param::Points
        )));
    }
    position.setting().check_size(position.sites().len().saturating_add(count), false)?;
    if !position.has_room() {
        return Err(position.no_room());
    }
    let reply = as_many_as_fit(position, count, budget)?;
    if reply.points.len() < count {
        let (least, found) = (&position.setting().rules.min_distance, counted(reply.points.len(), "point"));
        return Err(Error::impossible(format!(
            "{} {least} left no legal spot after {found} of {count}; lower it, or {}",
            Rule::MinDistance,
            Param::Points
        )));
    }
    Ok(reply)
}

/// The reply as a game would have it, which ends when `min_distance` leaves no room.
pub(super) fn as_many_as_fit(position: &Position, count: usize, budget: &Budget) -> Result<Reply> {
    let is_small = position.space().dimension() == 2 && position.sites().len() + count <= POINT_BY_POINT;
    let is_manhattan = position.setting().rules.metric == Metric::Manhattan && is_small;
    let points = search(position, 1, count, &budget.phase(if is_manhattan { 0.5 } else { 1.0 }))?;
    let mut after = completed(position, points, 1, count, budget)?;
    if is_manhattan {
        after = point_by_point(position, after, budget);
    }
    let stopped = budget.is_interrupted();
    if position.setting().winners(after.score()) != [1]
        && position.space().dimension() > 1
        && count >= behind(position)
    {
        let sure = exact_reply::finish(position).filter(|points| points.len() <= count);
        after = sure
            .and_then(|points| completed(position, points, 1, count, budget).ok())
            .filter(|sure| sure.sites().len() >= after.sites().len())
            .unwrap_or(after);
    }
    Ok(Reply::of(position, after, stopped))
}

/// Under the Manhattan metric, where the search in floats is blind to neutral ground: the better of its reply and the
/// greedy one, after each point in turn has moved to the best spot that the others leave.
fn point_by_point(position: &Position, searched: Position, budget: &Budget) -> Position {
    let (first, held) = (position.sites().len(), |after: &Position| after.score().areas[1].clone());
    let extended = |start: Position| {
        budget.check().ok()?;
        start.with(&[best(&start, 1, DEFAULT_GAP, &budget.unwatched()).ok()?.at], 1).ok()
    };
    let greedy = (first..searched.sites().len()).try_fold(position.clone(), |so_far, _| extended(so_far));
    let moved = |after: Position, _| {
        let mut others = after.sites()[first..].iter().map(|site| site.at.clone()).collect::<Vec<_>>();
        others.rotate_left(1);
        let kept = position.with(&others, 1).unwrap_or(after);
        let next = position.with(&others[..others.len() - 1], 1).ok().and_then(extended);
        next.filter(|next| held(next) > held(&kept)).unwrap_or(kept)
    };
    let starts = greedy.into_iter().chain([searched.clone()]);
    starts.map(|start| (first..start.sites().len()).fold(start, moved)).max_by_key(held).unwrap_or(searched)
}

/// Up to `count` points for a seat, which are legal together.
fn search(position: &Position, seat: usize, count: usize, budget: &Budget) -> Result<Vec<Point>> {
    if position.space().dimension() == 1 && !position.sites().is_empty() {
        return Ok(line::reply(position, seat, count, HAIR));
    }
    let aspect = thin::aspect(position);
    let mut replies = Vec::new();
    if aspect >= TOO_THIN {
        let floats = FloatPosition::new(position, HAIR)?;
        let follower = Follower::new(floats.problem(Capture::by(seat)), count);
        let effort =
            budget.work().map_or_else(|| follower.usual_effort(), |steps| Effort::of(steps as usize));
        let points = floats.points(&follower.search(Vec::new(), effort, budget)?, seat)?;
        if aspect >= THIN {
            return Ok(points);
        }
        replies.push(position.with(&points, seat)?);
    }
    let mut greedy = position.clone();
    for placed in (0..count).take_while(|&placed| placed == 0 || !budget.is_interrupted()) {
        let share = 1.0 / (count - placed) as f64;
        let Some((_, point)) = thin::best_point(&greedy, seat, &budget.phase(share)) else { break };
        greedy.place(point, seat)?;
    }
    let best = replies
        .into_iter()
        .fold(greedy, |a, b| std::cmp::max_by_key(a, b, |after| after.score().areas[seat].clone()));
    Ok(best.sites()[position.sites().len()..].iter().map(|site| site.at.clone()).collect())
}

/// The position with some points, and with more wherever there is room until there are `count`, or no room.
fn completed(
    position: &Position,
    points: Vec<Point>,
    seat: usize,
    count: usize,
    budget: &Budget,
) -> Result<Position> {
    let (mut after, mut rng) = (position.with(&points, seat)?, budget.rng(u64::MAX));
    for _ in points.len()..count {
        let Ok(point) = after.random_point(&mut rng) else { break };
        after.place(point, seat)?;
    }
    Ok(after)
}
