//! The last two moves of a game of two seats, solved in exact arithmetic.
//!
//! Only a point's spot is not a finite choice. Every split of the old points and a new one is made by a
//! hyperplane through d old points, tilted, with the new point on the side where it lies. So each side
//! of each such hyperplane allows the rival a best reply, and a spot is as bad as the worst side it is
//! on. The best spots of a region are what is left when the sides are cut away, worst first, until one
//! more would leave nothing.
//!
//! This needs the points in general position, and no `min_gap` to forbid a split.
//!
//! The method is our own. With n points there are C(n, d) hyperplanes and 2ᵈ tilts of each, and every
//! first move is tried against all of these.

use std::cmp::Reverse;

use dashu_base::Abs;
use itertools::Itertools;
use partita_core::{Budget, Rng};
use partita_games::regions::{Dependence, Move, Regions, Surroundings};
use partita_geometry::general_position::binomial;
use partita_geometry::number::{ratio, rounded};
use partita_geometry::voronoi::{HalfSpace, Polytope};
use partita_geometry::{Hyperplane, Rational, Scalar};
use rand::RngExt;

use super::goal::Value;
use super::occupancy::Occupancy;
use super::realise::above;
use super::set::{self, Set};
use crate::regions::splits::{MAX_PIVOTS, through};

/// A move that leaves the rival one.
pub enum Finish {
    Cut(Set),
    /// A point in any empty region.
    Vacancy,
    /// A point anywhere inside this part of an occupied region.
    Within(Polytope<Rational>),
}

/// A hyperplane through d points, and the others that are above it.
struct Pivoted {
    plane: Hyperplane,
    pivots: Set,
    above: Set,
}

impl Pivoted {
    fn splits(&self) -> impl Iterator<Item = Set> {
        set::subsets(self.pivots).map(|tilt| self.above | tilt)
    }
}

struct Endgame<'a> {
    game: &'a Regions,
    board: &'a Occupancy<'a>,
    planes: Vec<Pivoted>,
    /// One split for each effect on the regions.
    splits: Vec<Set>,
}

pub fn applies(game: &Regions, board: &Occupancy) -> bool {
    let (rules, points) = (game.rules(), game.points().len());
    let plain = rules.dependence != Dependence::Off && rules.min_gap.is_zero();
    let small =
        rules.dimension <= 3 && (1.0..=MAX_PIVOTS as f64).contains(&binomial(points, rules.dimension));
    board.moves_left == 2 && rules.players == 2 && plain && small
}

/// Moves with their values against the best reply, best first. No move is better than the first.
/// `None` if time ran out.
pub fn solve(game: &Regions, board: &Occupancy, budget: &Budget) -> Option<Vec<(Value, Finish)>> {
    let pivoted = |pivots: Set| {
        let plane =
            through(game, &set::members(pivots).collect_vec()).filter(|_| !budget.is_interrupted())?;
        Some(Pivoted { above: above(game, &plane), plane, pivots })
    };
    let planes: Vec<_> =
        set::choices(game.points().len(), game.rules().dimension).map(pivoted).collect::<Option<_>>()?;
    let everyone = set::first(game.points().len());
    let splits = planes
        .iter()
        .flat_map(Pivoted::splits)
        .map(|sides| if sides & 1 == 0 { sides } else { sides ^ everyone });
    let splits = splits.unique_by(|&sides| board.effect_of_cut(sides)).collect();
    let endgame = Endgame { game, board, planes, splits };
    let mut found = Vec::new();
    let mut best = Value::MIN;
    let entries = board.regions().map(|region| (board.gain(board.change_by_entry(region)), region, false));
    let cuts = endgame.splits.iter().filter(|_| board.may_cut());
    let cuts = cuts.map(|&sides| (board.gain(board.change_by_cut(sides)), sides, true));
    for (gain, points, is_cut) in entries.chain(cuts).sorted_by_key(|&(gain, ..)| Reverse(gain)) {
        if budget.is_interrupted() {
            return None;
        }
        let answered = match (is_cut, points) {
            (true, sides) => endgame
                .reply(&board.after_cut(sides), best.saturating_sub(gain))
                .zip(Some(Finish::Cut(sides))),
            (false, 0) => {
                endgame.reply(&board.after_entry(0), best.saturating_sub(gain)).zip(Some(Finish::Vacancy))
            }
            (false, region) => endgame.safest(region, best.saturating_sub(gain)),
        };
        if let Some((reply, finish)) = answered {
            best = best.max(gain + reply);
            found.push((gain + reply, finish));
        }
    }
    found.sort_by_key(|&(value, _)| Reverse(value));
    Some(found)
}

/// The value of the rival's best point.
fn best_entry(board: &Occupancy) -> Value {
    board.regions().map(|region| board.gain(board.change_by_entry(region))).min().unwrap_or(0)
}

impl Endgame<'_> {
    /// The value of the best reply where no new point shares a region, unless it is below `floor`.
    fn reply(&self, after: &Occupancy, floor: Value) -> Option<Value> {
        let cuts = self.splits.iter().filter(|_| after.may_cut());
        let mut values = cuts.map(|&sides| after.gain(after.change_by_cut(sides))).chain([best_entry(after)]);
        values.try_fold(Value::MAX, |least, value| (value >= floor).then(|| least.min(value)))
    }

    /// The part of a region where a point leaves the weakest reply, and that reply's value, unless it
    /// is below `floor`.
    fn safest(&self, region: Set, floor: Value) -> Option<(Value, Finish)> {
        let (after, new) = (self.board.after_entry(region), 1 << self.game.points().len());
        let mut reply = best_entry(&after);
        let mut threats = Vec::new();
        for pivoted in self.planes.iter().filter(|_| after.may_cut()) {
            let [below, above] = [0, new].map(|side| {
                let values = pivoted.splits().map(|sides| after.gain(after.change_by_cut(sides | side)));
                values.min().unwrap_or(0)
            });
            reply = reply.min(below.max(above));
            threats.push((below.min(above), &pivoted.plane, above < below));
        }
        if reply < floor {
            return None;
        }
        threats.retain(|&(value, ..)| value < reply);
        threats.sort_by_key(|&(value, ..)| value);
        let signs = &self.game.points()[region.trailing_zeros() as usize].signs;
        let walls = || self.game.boundaries().iter().map(|wall| &**wall);
        let all =
            everywhere(walls().chain(threats.iter().map(|threat| threat.1)), self.game.rules().dimension);
        let mut safe =
            walls().zip(signs).try_fold(all, |part, (wall, &plus)| part.clipped(&side(wall, plus)))?;
        for (value, level) in &threats.iter().chunk_by(|threat| threat.0) {
            let avoided = level
                .into_iter()
                .try_fold(safe.clone(), |part, &(_, plane, plus)| part.clipped(&side(plane, !plus)));
            match avoided {
                Some(part) => safe = part,
                None => return (value >= floor).then_some((value, Finish::Within(safe))),
            }
        }
        Some((reply, Finish::Within(safe)))
    }
}

fn side(plane: &Hyperplane, plus: bool) -> HalfSpace<Rational> {
    let signed = |a: &Rational| if plus { -a } else { a.clone() };
    HalfSpace::new(plane.normal().iter().map(signed), signed(plane.offset()), None)
}

/// A cube that meets every cell of some planes. By Cramer's rule no vertex is farther out than the
/// product of the sizes of d rows, once they are scaled to whole numbers.
fn everywhere<'a>(planes: impl Iterator<Item = &'a Hyperplane>, dimension: usize) -> Polytope<Rational> {
    // Times its denominators a row is whole, so a determinant that is not zero is at least 1. The one
    // above it in Cramer's rule is at most the product of its rows' sums of sizes. Doubling that puts
    // every vertex strictly inside.
    let size = |plane: &Hyperplane| {
        let sum = plane.row().iter().fold(Rational::ZERO, |sum, a| sum + a.clone().abs());
        plane.row().iter().fold(sum, |size, a| size * a.denominator())
    };
    let far = planes.map(size).k_largest(dimension).fold(ratio(2, 1), |product, size| product * size);
    Polytope::cuboid(&vec![-far.clone(); dimension], &vec![far; dimension])
}

/// A legal point in short decimals, well inside a polytope and as near the pieces as that allows.
pub fn point_within(game: &Regions, part: &Polytope<Rational>, rng: &mut Rng) -> Option<Move> {
    let Surroundings { centre, mut reach } = Surroundings::of(game);
    let d = centre.len();
    let near = loop {
        let mut faces = (0..d).cartesian_product([1, -1]).map(|(axis, sign)| {
            HalfSpace::across(d, axis, sign, &centre[axis] * Rational::from(sign) + &reach)
        });
        match faces.try_fold(part.clone(), |part, face| part.clipped(&face)) {
            Some(near) => break near,
            None => reach *= ratio(4, 1),
        }
    };
    let corners = near.corners().collect_vec();
    let mean = |axis: usize| {
        corners.iter().fold(Rational::ZERO, |sum, corner| sum + &corner[axis]) / Rational::from(corners.len())
    };
    let middle = (0..d).map(mean).collect_vec();
    // A spot is well inside when the spot twice as far from the middle is inside too.
    let well_inside = |at: &Vec<Rational>| {
        let beyond = at.iter().zip(&middle).map(|(x, middle)| x + x - middle).collect_vec();
        let inside = |side: &HalfSpace<Rational>| Rational::dot(&side.row()[..d], &beyond) < side.row()[d];
        near.sides().iter().all(inside)
    };
    let steps = std::iter::successors(Some(reach / ratio(30, 1)), |step| Some(step / ratio(3, 1)));
    let spots = steps.take(2000).map(|step| {
        middle.iter().map(|x| rounded(&(x + &step * ratio(rng.random_range(-9..=9), 9)), &step)).collect_vec()
    });
    spots.filter(well_inside).map(Move::Point).take(20).find(|play| game.check(play).is_ok())
}
