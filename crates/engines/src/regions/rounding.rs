//! From a direction or a spot to a legal move in short decimals.
//!
//! The first attempt is the plainest rounding. Later ones blur the last digit, then add digits, to break
//! whatever coincidence made the earlier ones illegal.

use dashu_base::Abs;
use itertools::Itertools;
use partita_core::{Fault, Result, Rng};
use partita_games::regions::{Move, Regions, Surroundings};
use partita_geometry::number::{magnitude, power_of_ten, ratio, rounded};
use partita_geometry::{Hyperplane, Rational, Scalar};
use rand::RngExt;

/// Roundings tried before a move is given up.
pub const ATTEMPTS: i32 = 24;

/// A vector that is not zero over the size of its largest entry, and that size.
pub fn scaled(vector: &[Rational]) -> (Vec<Rational>, Rational) {
    let size = vector.iter().map(|a| a.clone().abs()).max().unwrap_or(Rational::ONE);
    (vector.iter().map(|a| a / &size).collect(), size)
}

/// A short decimal within about `step` of a number.
pub fn blurred(x: &Rational, step: &Rational, attempt: i32, rng: &mut Rng) -> Rational {
    let step = step * power_of_ten(-((attempt + 1) / 3));
    let blur = if attempt == 0 { 0 } else { rng.random_range(-99..=99) };
    rounded(&(x + &step * ratio(blur, if attempt < 2 { 99 } else { 20 })), &step)
}

/// The first move that the judge accepts. A move too costly to judge ends the search.
pub fn first_legal(game: &Regions, plays: impl IntoIterator<Item = Move>) -> Result<Option<Move>> {
    for play in plays {
        match game.check(&play) {
            Ok(()) => return Ok(Some(play)),
            Err(error) if error.fault == Fault::Unusable => return Err(error),
            Err(_) => {}
        }
    }
    Ok(None)
}

/// The empty stretch between two sets of points, along a normal.
pub struct Slab {
    pub normal: Vec<Rational>,
    pub low: Rational,
    pub high: Rational,
}

impl Slab {
    /// The slab with the points of `sides` above it and the others below, if the normal parts them.
    /// Beside all the points, it is an eighth of the surroundings thick.
    pub fn of(game: &Regions, normal: Vec<Rational>, sides: &[bool]) -> Option<Self> {
        let heights = |side| {
            let points = game.points().iter().zip(sides).filter(move |&(_, &above)| above == side);
            points.map(|(point, _)| Rational::dot(&normal, point.at.exact()))
        };
        let low = heights(false).max().unwrap_or_default();
        let high = heights(true)
            .min()
            .unwrap_or_else(|| &low + Surroundings::of(game).reach * ratio(normal.len() as i64 + 2, 16));
        (low < high).then_some(Self { normal, low, high })
    }

    /// The square of the clearance of its middle.
    pub fn clearance_squared(&self) -> Rational {
        (&self.high - &self.low).sqr() / Rational::dot(&self.normal, &self.normal) / ratio(4, 1)
    }
}

/// A legal boundary with the points of `sides` above it, and nearly the clearance that `normal` allows.
pub fn boundary(game: &Regions, normal: &[Rational], sides: &[bool], rng: &mut Rng) -> Result<Option<Move>> {
    let least = game.rules().min_gap.sqr();
    let ideal = Slab::of(game, scaled(normal).0, sides).filter(|ideal| ideal.clearance_squared() > least);
    let Some(ideal) = ideal else { return Ok(None) };
    let spare = (ideal.clearance_squared() - &least) / ideal.clearance_squared();
    // Rounding the normal may cost a twelfth of what the squared clearance has beyond `min_gap`.
    let enough = ideal.clearance_squared() * (Rational::ONE - &spare / ratio(12, 1));
    // No finer step than this is needed to keep the points clear, and a coarser one often does.
    let finest = (&ideal.high - &ideal.low) * &spare / Surroundings::of(game).reach;
    let finest = magnitude(&(finest / ratio(200 * normal.len() as i64, 1))).min(-2);
    let planes = (0..ATTEMPTS).filter_map(|attempt| {
        let slab = (finest..=-2).rev().find_map(|power| {
            let entry = |a: &Rational| match a.clone().abs().is_one() {
                true => a.clone(),
                false => blurred(a, &power_of_ten(power), attempt, rng),
            };
            let slab = Slab::of(game, ideal.normal.iter().map(entry).collect_vec(), sides)?;
            (slab.clearance_squared() >= enough).then_some(slab)
        })?;
        let step = (&slab.high - &slab.low) * &spare / ratio(25, 1);
        let offset = blurred(&((slab.low + slab.high) / ratio(2, 1)), &step, attempt, rng);
        Hyperplane::new([slab.normal, vec![offset]].concat()).ok()
    });
    first_legal(game, planes.map(Move::Boundary))
}
