//! The widest boundary between some chosen points, with the others left free.
//!
//! The widest slab between the chosen points bounds the clearance. If a free point lies in it, that point
//! is given to each side in turn. Floats find the direction of a slab where they can, and exact arithmetic
//! does where they cannot, so "there is none" is always a proof.
//!
//! This is a branch and bound of our own. A node costs one widest slab, and once some boundary is known,
//! `EFFORT` caps the nodes.

use itertools::Itertools;
use partita_core::text::short;
use partita_core::{Budget, Error, Result, Rule};
use partita_games::regions::{Move, Regions};
use partita_geometry::linear::meet;
use partita_geometry::number::{from_f64, ratio, root};
use partita_geometry::plane::Vector;
use partita_geometry::{Rational, Scalar};

use super::MAX_DIMENSION;
use super::frame::LocalFrame;
use super::margin::widest;
use super::rounding::{Slab, boundary};

/// Slabs tried, times the coordinates of all the points.
const EFFORT: usize = 200_000;
/// The least clearance that floats are trusted with, in units of the frame.
const RESOLUTION: f64 = 1e-6;

/// A legal boundary with each point on its side, where it has one. Each side has a point.
pub fn separate(game: &Regions, mut sides: Vec<Option<bool>>, budget: &Budget) -> Result<Move> {
    let frame = LocalFrame::of(game);
    let floats = game.points().iter().map(|point| frame.vector(point.at.exact())).collect();
    let visits = (EFFORT / (sides.len() * game.rules().dimension)).clamp(8, 2000);
    let mut search = SlabSearch { game, budget, frame, floats, visits, best: None };
    search.explore(&mut sides);
    let Some(WidestSlab { normal, sides, clearance_squared }) = search.best else {
        return Err(match budget.is_interrupted() {
            true => Error::limit("the time ran out before a way between these points was found"),
            false => Error::impossible("no boundary parts these points: the hulls of the two sides meet"),
        });
    };
    boundary(game, &normal, &sides, &mut budget.rng(0))?.ok_or_else(|| {
        Error::impossible(format!(
            "the widest boundary found between these points has clearance {}, and {} asks for {}",
            short(root(&clearance_squared), 3),
            Rule::MinGap,
            game.rules().min_gap
        ))
    })
}

struct WidestSlab {
    normal: Vec<Rational>,
    sides: Vec<bool>,
    clearance_squared: Rational,
}

struct SlabSearch<'a> {
    game: &'a Regions,
    budget: &'a Budget,
    frame: LocalFrame,
    floats: Vec<Vector<MAX_DIMENSION>>,
    visits: usize,
    best: Option<WidestSlab>,
}

impl SlabSearch<'_> {
    fn explore(&mut self, sides: &mut [Option<bool>]) {
        if self.best.is_some() && (self.visits == 0 || self.budget.is_interrupted()) {
            return;
        }
        self.visits = self.visits.saturating_sub(1);
        let Some(normal) = self.direction(sides) else { return };
        let heights =
            self.game.points().iter().map(|point| Rational::dot(&normal, point.at.exact())).collect_vec();
        let on = |side| {
            heights.iter().zip(&*sides).filter(move |&(_, &at)| at == Some(side)).map(|(height, _)| height)
        };
        let Some((low, high)) = on(false).max().zip(on(true).min()).filter(|(low, high)| low < high) else {
            return;
        };
        let slab = |low: &Rational, high: &Rational| Slab {
            normal: normal.clone(),
            low: low.clone(),
            high: high.clone(),
        };
        if !self.improves(&slab(low, high)) {
            return;
        }
        let stops = heights.iter().filter(|&height| low <= height && height <= high).sorted().tuple_windows();
        let (from, to) =
            stops.max_by_key(|&(from, to): &(&Rational, &Rational)| to - from).unwrap_or((low, high));
        if self.improves(&slab(from, to)) {
            let sides = heights.iter().map(|height| height > from).collect();
            let clearance_squared = slab(from, to).clearance_squared();
            self.best = Some(WidestSlab { normal: normal.clone(), sides, clearance_squared });
        }
        let depth = |point: usize| (&heights[point] - low).min(high - &heights[point]);
        let deepest = (0..heights.len()).max_by_key(|&point| depth(point));
        if let Some(intruder) = deepest.filter(|&point| depth(point) > Rational::ZERO) {
            let above = heights[intruder] > *from;
            for side in [above, !above] {
                sides[intruder] = Some(side);
                self.explore(sides);
            }
            sides[intruder] = None;
        }
    }

    fn improves(&self, slab: &Slab) -> bool {
        self.best.as_ref().is_none_or(|best| slab.clearance_squared() > best.clearance_squared)
    }

    /// The normal of the widest slab between the points that have a side, unless it cannot be the best.
    fn direction(&self, sides: &[Option<bool>]) -> Option<Vec<Rational>> {
        let (floats, above): (Vec<_>, Vec<_>) =
            self.floats.iter().zip(sides).filter_map(|(&at, &side)| Some((at, side?))).unzip();
        if let Some((plane, _)) = widest(&floats, |point| above[point]).filter(|&(_, room)| room > RESOLUTION)
        {
            return plane.normal.0[..self.game.rules().dimension].iter().map(|&a| from_f64(a)).collect();
        }
        let wide =
            |best: &WidestSlab| root(&(&best.clearance_squared / self.frame.unit().sqr())) > RESOLUTION;
        if self.best.as_ref().is_some_and(wide) {
            return None;
        }
        let on = |side| {
            let points = self.game.points().iter().zip(sides).filter(|&(_, &at)| at == Some(side));
            points.map(|(point, _)| point.at.exact()).collect_vec()
        };
        shortest_way(&on(false), &on(true), self.budget)
    }
}

/// Nearly the shortest vector from one hull to another, by the method of [`super::margin`] in exact
/// arithmetic. `None` if the hulls meet, or time runs out.
pub fn shortest_way(from: &[&[Rational]], to: &[&[Rational]], budget: &Budget) -> Option<Vec<Rational>> {
    let between =
        |from: &[Rational], to: &[Rational]| to.iter().zip(from).map(|(to, from)| to - from).collect_vec();
    let mut corral = vec![(between(from.first()?, to.first()?), Rational::ONE)];
    loop {
        let coordinate =
            |axis: usize| corral.iter().fold(Rational::ZERO, |sum, (at, weight)| sum + &at[axis] * weight);
        let nearest = (0..from[0].len()).map(coordinate).collect_vec();
        if nearest.iter().all(Rational::is_zero) {
            return None;
        }
        let height = |at: &&&[Rational]| Rational::dot(&nearest, at);
        let lowest = between(from.iter().max_by_key(height)?, to.iter().min_by_key(height)?);
        if Rational::dot(&nearest, &lowest) >= Rational::dot(&nearest, &nearest) * ratio(49, 50) {
            return Some(nearest);
        }
        corral.push((lowest, Rational::ZERO));
        while !step_within(&mut corral).filter(|_| !budget.is_interrupted())? {}
    }
}

/// Moves the weights towards the point of the corral's span nearest the origin, and drops those that
/// reach zero. Returns whether they arrived.
fn step_within(corral: &mut Vec<(Vec<Rational>, Rational)>) -> Option<bool> {
    // The nearest point has the same dot product with every member, and its weights sum to 1.
    let alike = corral.iter().map(|(member, _)| {
        corral
            .iter()
            .map(|(other, _)| Rational::dot(member, other))
            .chain([Rational::ONE, Rational::ZERO])
            .collect()
    });
    let whole = [vec![Rational::ONE; corral.len()], vec![Rational::ZERO, Rational::ONE]].concat();
    let target = meet(alike.chain([whole]).collect())?;
    let falling = corral.iter().zip(&target).filter(|&(_, to)| *to < Rational::ZERO);
    let step = falling.map(|((_, from), to)| from / (from - to)).min().unwrap_or(Rational::ONE);
    corral.iter_mut().zip(&target).for_each(|((_, weight), to)| *weight += &step * (to - &*weight));
    corral.retain(|(_, weight)| !weight.is_zero());
    Some(step.is_one())
}
