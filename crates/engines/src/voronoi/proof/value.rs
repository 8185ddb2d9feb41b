//! The value of one round on a rectangle, enclosed. A proved reply to one opening gives the upper end, and a reply to
//! every box of openings the lower.

use partita_core::{Budget, Error, Param, Result, Status, json};
use partita_games::voronoi::{Board, Position, Rules};
use partita_geometry::number::{exactly, to_f64};
use partita_geometry::plane::Vector;
use partita_geometry::{Number, Rational};
use serde::{Deserialize, Serialize};

use super::openings::{MAX_POINTS, Openings};
use super::reply::{PrintedReply, ProvedReply};
use super::tree::Forest;
use super::{USED, merged};
use crate::Shard;
use crate::voronoi::certificate::{Certificate, FORMAT, Tree};
use crate::voronoi::line::above;
use crate::voronoi::open::open_from;
use crate::voronoi::point::written;
use crate::voronoi::reply::Reply;

const LEAST_GAP: f64 = 1e-4;
/// The shortest side over the longest, at least.
const LEAST_ASPECT: f64 = 0.05;
/// The upper end's share of the gap, and of the time.
const UPPER: f64 = 0.25;

#[derive(Clone, Debug, Serialize)]
pub struct Value {
    pub points: usize,
    #[serde(rename = "box")]
    pub sides: Vec<Number>,
    /// Barney's share under best play lies between these. For a shard, they hold only of the cases that fall to it.
    pub lower: f64,
    pub upper: f64,
    /// The width that was asked for, and whether they are that close.
    pub gap: f64,
    pub proved: bool,
    pub stopped: bool,
    /// It holds Barney to `upper`.
    pub opening: Vec<Vec<Number>>,
    /// The best found to it.
    pub reply: Reply,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    pub certificate: Certificate,
}

#[derive(Deserialize)]
struct PrintedValue {
    lower: f64,
    upper: f64,
    gap: f64,
    reply: PrintedReply,
    shard: Option<Shard>,
    certificate: Certificate,
}

/// The sides, where the longer is 1.
fn scaled(points: usize, sides: &[Rational]) -> Result<[Rational; 2]> {
    if !(1..=MAX_POINTS).contains(&points) {
        return Err(Error::limit(format!(
            "{} must be from 1 to {MAX_POINTS}; a proof is slow from 3",
            Param::Points
        )));
    }
    match sides {
        [a, b] if *a.min(b) > Rational::ZERO && to_f64(&(a.min(b) / a.max(b))) >= LEAST_ASPECT => {
            Ok([a, b].map(|side| side / a.max(b)))
        }
        _ => Err(Error::invalid(format!(
            "{} needs two positive sides, one at most {} times the other",
            Param::Box,
            1.0 / LEAST_ASPECT
        ))),
    }
}

fn check_gap(gap: f64) -> Result<f64> {
    match (LEAST_GAP..=1.0).contains(&gap) {
        true => Ok(gap),
        false => Err(Error::invalid(format!("{} must be from {LEAST_GAP:e} to 1", Param::Gap))),
    }
}

/// The best opening found, as it would be read from a file, and the best reply found to it.
fn opening(
    points: usize,
    sides: &[Rational],
    hint: Option<Vec<Vector>>,
    budget: &Budget,
) -> Result<(Position, Reply)> {
    let rules = Rules { points: vec![points; 2], ..Rules::on(Board::cuboid(sides.to_vec())) };
    let found = open_from(rules, hint, budget)?;
    let plain = serde_json::json!({ "board": { "box": written(sides) }, "sites": [found.points, []] });
    let position = Position::read(&plain.to_string())?;
    let after = position.with(&found.reply.after.points_of(1).cloned().collect::<Vec<_>>(), 1)?;
    let reply = Reply::of(&position, after, false);
    Ok((position, reply))
}

/// An end that is proved already, with its trees.
type Earlier = Option<(f64, Vec<Tree>)>;

impl Value {
    /// The proof goes on until `upper` − `lower` is at most `gap`.
    pub fn new(
        points: usize,
        sides: &[Rational],
        gap: f64,
        shard: Option<Shard>,
        budget: &Budget,
    ) -> Result<Self> {
        scaled(points, sides)?;
        check_gap(gap)?;
        // Shards must agree on the opening, so no clock decides it.
        let search = if shard.is_some() { Budget::new(budget.seed()) } else { budget.phase(0.2).untimed() };
        Self::enclosing(opening(points, sides, None, &search)?, gap, shard, (None, None), budget)
    }

    /// Goes on from a printed value, to its own gap or to another.
    pub fn resumed(text: &str, gap: Option<f64>, budget: &Budget) -> Result<Self> {
        let PrintedValue { lower, upper, gap: own, reply, shard, certificate } = json::read(text)?;
        let earlier = (Some((upper, certificate.trees)), Some((lower, certificate.openings)));
        Self::enclosing(reply.rebuilt()?, check_gap(gap.unwrap_or(own))?, shard, earlier, budget)
    }

    pub fn merged(texts: &[&str]) -> Result<Self> {
        let (mut ends, mut gap, mut replies) = ([1.0f64, 0.0f64], 0.0f64, Vec::new());
        let (mut trees, mut openings) = (Vec::new(), Vec::new());
        for text in texts {
            let part: PrintedValue = json::read(text)?;
            (ends, gap) = ([ends[0].min(part.lower), ends[1].max(part.upper)], gap.max(part.gap));
            replies.push(part.reply.rebuilt()?.1);
            trees.push((part.shard, part.certificate.trees));
            openings.push((part.shard, part.certificate.openings));
        }
        if replies
            .iter()
            .any(|reply| serde_json::json!(reply.position) != serde_json::json!(replies[0].position))
        {
            return Err(Error::invalid("the shards are of different games, or of different seeds"));
        }
        let certificate = Certificate { format: FORMAT, trees: merged(trees)?, openings: merged(openings)? };
        let reply = replies.into_iter().max_by(|a, b| a.share.total_cmp(&b.share)).expect("there is a shard");
        Ok(Self::of(reply, ends, gap, None, certificate))
    }

    fn of(
        reply: Reply,
        [lower, upper]: [f64; 2],
        gap: f64,
        shard: Option<Shard>,
        certificate: Certificate,
    ) -> Self {
        let opening: Vec<_> = reply.after.points_of(0).map(|site| written(site)).collect();
        let (sides, proved) = (written(reply.after.space().size()), upper - lower <= gap);
        Self {
            points: opening.len(),
            sides,
            lower,
            upper,
            gap,
            proved,
            stopped: false,
            opening,
            reply,
            shard,
            certificate,
        }
    }

    pub(super) fn enclosing(
        (position, reply): (Position, Reply),
        gap: f64,
        shard: Option<Shard>,
        (upper, lower): (Earlier, Earlier),
        budget: &Budget,
    ) -> Result<Self> {
        let (points, size) = (reply.points.len(), scaled(reply.points.len(), position.space().size())?);
        let relative = UPPER * gap / reply.share;
        let ProvedReply { reply, bound: upper, certificate, .. } =
            ProvedReply::bounding(&position, reply, relative, shard, upper, &budget.phase(UPPER))?;

        // The trees bound the area that Wilma keeps.
        let (area, problem) = (
            &size[0] * &size[1],
            Openings { size: Vector(size.each_ref().map(to_f64)), is_square: size[0] == size[1], points },
        );
        let (whole, roots) = (to_f64(&area), shard.unwrap_or(Shard::WHOLE).of_all(problem.roots()));
        let start = above(&((Rational::ONE - exactly(lower.as_ref().map_or(0.0, |lower| lower.0))) * &area));
        let (known, width) = ((1.0 - reply.share) * whole, USED * (1.0 - UPPER) * gap * whole);
        let mut forest = Forest::new(&problem, roots, known, start, lower.map(|lower| lower.1))?;
        // An opening that keeps more than the one known moves the goal only as far as it must.
        let goal = |kept: f64| (known + width).max(kept + 0.3 * width);
        forest.refine(
            &goal,
            |kept, bound| Status::Search { value: whole - kept, bound: whole - bound },
            budget,
        );
        let lower = -above(&(exactly(forest.bound()) / area - Rational::ONE));

        // The cover may have met a better opening. Its trees serve that one's proof too.
        let is_open = upper - lower > gap && shard.is_none() && !budget.is_interrupted();
        if let Some((_, met)) = forest.best().filter(|_| is_open) {
            let better =
                opening(points, position.space().size(), Some(met.clone()), &budget.phase(0.2).untimed())?;
            if better.1.share < reply.share - 0.1 * gap {
                let lower = Some((lower, forest.printed()));
                drop(forest);
                return Self::enclosing(better, gap, shard, (None, lower), budget);
            }
        }
        let certificate =
            Certificate { openings: forest.printed(), ..certificate.expect("a proof has its certificate") };
        let value = Self::of(reply, [lower.max(0.0), upper], gap, shard, certificate);
        Ok(Self { stopped: !value.proved && budget.is_interrupted(), ..value })
    }
}
