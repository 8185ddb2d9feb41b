//! Boundaries by what they do: the ways to split the played points in two.
//!
//! Every split is made by a hyperplane through d of the points, tilted a little so that each of those
//! falls on a chosen side. Both steps are exact.
//!
//! The splits are the linearly separable dichotomies of the points. For n points in general position in d
//! dimensions there are Σ C(n − 1, k) over k ≤ d, up to swapping sides (Cover, "Geometrical and
//! statistical properties of systems of linear inequalities with applications in pattern recognition",
//! 1965). Listing them takes C(n, d) hyperplanes, each tested against every point.

use std::cmp::Ordering;
use std::sync::Arc;

use dashu_base::Abs;
use itertools::Itertools;
use partita_core::{Budget, Rng};
use partita_games::regions::{Move, Regions};
use partita_geometry::general_position::binomial;
use partita_geometry::linear::reduce;
use partita_geometry::number::{power_of_ten, ratio, rounded};
use partita_geometry::{Hyperplane, Rational, Scalar};
use rand::RngExt;

/// The most sets of pivots tried. It covers every split of 45 points in the plane.
pub const MAX_PIVOTS: usize = 1000;
/// The most choices of sides tried for one set of pivots.
const MAX_TILTS: u64 = 16;

#[derive(Clone, Debug)]
pub struct Split {
    /// For each played point, whether it is on the `+` side.
    pub sides: Vec<bool>,
    pivots: Vec<usize>,
    base: Arc<Hyperplane>,
}

/// All splits where that is affordable, and otherwise a seeded sample. Some come more than once.
pub fn splits(game: &Regions, rng: &mut Rng) -> Vec<Split> {
    splits_until(game, rng, &Budget::default())
}

/// The [`splits`] found before it is time to stop.
pub fn splits_until(game: &Regions, rng: &mut Rng, budget: &Budget) -> Vec<Split> {
    let count = game.points().len();
    let size = game.rules().dimension.min(count);
    let affordable = MAX_PIVOTS.min(4_000_000 / (count * size + 20 * size.pow(3) + 1)).max(1);
    let pivot_sets = match binomial(count, size) <= affordable as f64 {
        true => (0..count).combinations(size).collect_vec(),
        false => (0..affordable).map(|_| rand::seq::index::sample(rng, count, size).into_vec()).collect(),
    };
    let mut found = Vec::new();
    for pivots in pivot_sets.into_iter().take_while(|_| !budget.is_interrupted()) {
        let Some(base) = through(game, &pivots).map(Arc::new) else { continue };
        let mut sides =
            game.points().iter().map(|point| base.side(&point.at) == Ordering::Greater).collect_vec();
        for tilt in 0..MAX_TILTS.min(1 << size) {
            let tilt = if 1 << size > MAX_TILTS { rng.random() } else { tilt };
            pivots.iter().enumerate().for_each(|(bit, &pivot)| sides[pivot] = tilt >> bit & 1 == 1);
            found.push(Split { sides: sides.clone(), pivots: pivots.clone(), base: Arc::clone(&base) });
        }
    }
    found
}

/// A row `[a, b]` with a·p − b = `value(i)` at the i-th pivot p, and its free entry, if any, `free`.
fn fit(game: &Regions, pivots: &[usize], value: impl Fn(usize) -> Rational, free: Rational) -> Vec<Rational> {
    let width = game.rules().dimension + 1;
    let equation =
        |(i, &pivot): (usize, &usize)| [game.points()[pivot].at.exact(), &[ratio(-1, 1), value(i)]].concat();
    let equations = reduce(pivots.iter().enumerate().map(equation).collect());
    let leads = equations
        .iter()
        .filter_map(|row| row[..width].iter().position(|entry| !entry.is_zero()))
        .collect_vec();
    let mut row = vec![Rational::ZERO; width];
    if let Some(column) = (0..width).find(|column| !leads.contains(column)) {
        row[column] = free;
    }
    for (equation, lead) in equations.iter().zip(leads) {
        row[lead] = &equation[width] - Rational::dot(equation, &row);
    }
    row
}

/// A hyperplane through some of the points.
pub fn through(game: &Regions, pivots: &[usize]) -> Option<Hyperplane> {
    Hyperplane::new(fit(game, pivots, |_| Rational::ZERO, Rational::ONE)).ok()
}

impl Split {
    /// The hyperplane through the pivots, before it is tilted.
    pub fn base(&self) -> &Hyperplane {
        &self.base
    }

    /// A legal boundary, in short decimals, that makes this split.
    pub(crate) fn realise(&self, game: &Regions, rng: &mut Rng) -> Option<Move> {
        let base = self.base();
        let tilt = fit(
            game,
            &self.pivots,
            |i| ratio(if self.sides[self.pivots[i]] { 1 } else { -1 }, 1),
            Rational::ZERO,
        );
        let d = base.dimension();
        // Tilting by t moves the pivots t clear. Stop where the first other point comes as close.
        let room = game.points().iter().filter_map(|point| {
            let (at, value) = (point.at.exact(), base.value(point.at.exact()));
            (!value.is_zero())
                .then(|| value.abs() / ((Rational::dot(&tilt[..d], at) - &tilt[d]).abs() + Rational::ONE))
        });
        let around = partita_games::regions::Surroundings::of(game);
        let amount = room.min().unwrap_or_else(|| &around.reach / ratio(2, 1));
        let row = base.row().iter().zip(&tilt).map(|(base, tilt)| base + &amount * tilt).collect_vec();
        let largest = row[..d].iter().map(|a| a.clone().abs()).max().filter(|largest| !largest.is_zero())?;
        let (normal, offset) = (row[..d].iter().map(|a| a / &largest).collect_vec(), &row[d] / &largest);
        let first = (amount / largest / &around.reach).min(Rational::ONE);
        (0..12).find_map(|attempt| {
            let step = &first * power_of_ten(-1 - attempt / 3);
            let mut blurred = |x: &Rational, step: Rational| {
                rounded(&(x + &step * ratio(rng.random_range(-9..=9), 9)), &step)
            };
            let mut row = normal.iter().map(|a| blurred(a, step.clone())).collect_vec();
            let shifted =
                &offset + Rational::dot(&row, &around.centre) - Rational::dot(&normal, &around.centre);
            row.push(blurred(&shifted, &step * &around.reach));
            let boundary = Hyperplane::new(row).ok()?;
            let sides = game.points().iter().map(|point| boundary.side(&point.at) == Ordering::Greater);
            sides
                .eq(self.sides.iter().copied())
                .then_some(Move::Boundary(boundary))
                .filter(|play| game.check(play).is_ok())
        })
    }
}
