//! Elo ratings with error bars.
//!
//! The ratings are the Bradley–Terry maximum likelihood, with a draw as half a win. Everyone is also given
//! one imaginary game, half won and half lost and spread over all opponents, which keeps a perfect score
//! finite. The games of a set share an opening and are not independent, so the variance is the sandwich
//! estimate H⁻¹ (Σ over sets of g gᵀ) H⁻¹, with g a set's share of the gradient.

use itertools::Itertools;
use partita_geometry::Scalar;

/// Elo points to one unit of log odds.
const ELO: f64 = 400.0 / std::f64::consts::LN_10;
/// The half width of a 95% interval, in standard errors.
const Z: f64 = 1.96;

type Matrix = Vec<Vec<f64>>;

/// Player `a` scored `score`, from 0 to 1, against `b`.
#[derive(Clone, Copy, Debug)]
pub struct Duel {
    pub a: usize,
    pub b: usize,
    pub score: f64,
}

/// A rating above the mean of all players, and the half width of its 95% interval.
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    pub error: f64,
}

/// The expected score of a player who is `elo` ahead.
pub fn expected(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO).exp())
}

pub fn rate(players: usize, sets: &[Vec<Duel>]) -> Vec<Rating> {
    let imaginary = 0.5 / (players - 1) as f64;
    let mut won = vec![vec![imaginary; players]; players];
    for duel in sets.iter().flatten() {
        won[duel.a][duel.b] += duel.score;
        won[duel.b][duel.a] += 1.0 - duel.score;
    }
    let (elo, inverse) = fit(&won);
    let chance = |a: usize, b: usize| expected(elo[a] - elo[b]);

    let mut spread = vec![vec![0.0; players]; players];
    for (a, b) in (0..players).tuple_combinations() {
        link(&mut spread, a, b, imaginary * (chance(a, b).powi(2) + chance(b, a).powi(2)));
    }
    for set in sets {
        let surprises = set.iter().map(|duel| (duel, duel.score - chance(duel.a, duel.b)));
        let terms = surprises.flat_map(|(duel, by)| [(duel.a, by), (duel.b, -by)]).collect_vec();
        for ((a, x), (b, y)) in terms.iter().cartesian_product(&terms) {
            spread[*a][*b] += x * y;
        }
    }
    let rating = |(&elo, row): (&f64, &Vec<f64>)| {
        let variance = f64::dot(row, &spread.iter().map(|other| f64::dot(other, row)).collect_vec());
        Rating { elo, error: Z * ELO * variance.max(0.0).sqrt() }
    };
    elo.iter().zip(&inverse).map(rating).collect()
}

/// Newton's method from zero. Returns the ratings and the inverse of the curvature there.
fn fit(won: &Matrix) -> (Vec<f64>, Matrix) {
    let players = won.len();
    let (mut elo, mut inverse) = (vec![0.0; players], Matrix::new());
    for _ in 0..200 {
        // Adding a constant to every entry pins the mean, which the games leave free.
        let (mut slope, mut curvature) = (vec![0.0; players], vec![vec![1.0; players]; players]);
        for (a, b) in (0..players).tuple_combinations() {
            let (games, chance) = (won[a][b] + won[b][a], expected(elo[a] - elo[b]));
            slope[a] += won[a][b] - games * chance;
            slope[b] -= won[a][b] - games * chance;
            link(&mut curvature, a, b, games * chance * (1.0 - chance));
        }
        inverse = inverted(curvature);
        let step = inverse.iter().map(|row| f64::dot(row, &slope)).collect_vec();
        let longest = step.iter().fold(0.0, |most, x| x.abs().max(most));
        if longest < 1e-9 {
            break;
        }
        // Far from the top a whole step could overshoot.
        elo.iter_mut().zip(step).for_each(|(elo, step)| *elo += ELO * step / (2.0 * longest).max(1.0));
    }
    (elo, inverse)
}

fn link(matrix: &mut Matrix, a: usize, b: usize, weight: f64) {
    matrix[a][a] += weight;
    matrix[b][b] += weight;
    matrix[a][b] -= weight;
    matrix[b][a] -= weight;
}

/// Gauss–Jordan in place. A positive definite matrix needs no pivoting.
fn inverted(mut matrix: Matrix) -> Matrix {
    for k in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[k]);
        let pivot = std::mem::replace(&mut pivot_row[k], 1.0);
        pivot_row.iter_mut().for_each(|x| *x /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[k]);
            row.iter_mut().zip(&pivot_row).for_each(|(x, y)| *x -= factor * y);
        }
        matrix[k] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn two_players_get_the_log_odds_of_their_score() {
        for (wins, games) in [(0, 0), (1, 1), (75, 100), (0, 10), (100_000, 100_000)] {
            let sets =
                (0..games).map(|game| vec![Duel { a: 0, b: 1, score: f64::from(game < wins) }]).collect_vec();
            let ratings = rate(2, &sets);
            let want = 400.0 * ((f64::from(wins) + 0.5) / (f64::from(games - wins) + 0.5)).log10();
            assert!((ratings[0].elo - ratings[1].elo - want).abs() < 1e-3, "{wins} of {games}: {ratings:?}");
            assert!(ratings[0].error > 0.0 && ratings[0].error < 400.0, "{wins} of {games}: {ratings:?}");
        }
    }

    /// Each opening favours one seat, which pairing cancels and an unpaired error bar would not.
    #[test]
    fn the_error_bars_cover_the_truth_nineteen_times_in_twenty() {
        let (truth, mut rng) = ([120.0, -20.0, -100.0], partita_core::seeded(1, 0));
        let mut covered = 0;
        for _ in 0..400 {
            let mut set = |(a, b): (usize, usize)| {
                let (chance, luck) = (expected(truth[a] - truth[b]), rng.random::<f64>());
                let second = if rng.random_bool(0.7) { 1.0 - luck } else { rng.random() };
                [luck, second].map(|luck| Duel { a, b, score: f64::from(luck < chance) }).to_vec()
            };
            let sets = [(0, 1), (0, 2), (1, 2)].into_iter().cycle().take(300).map(&mut set).collect_vec();
            let ratings = rate(3, &sets);
            covered +=
                ratings.iter().zip(truth).filter(|(got, want)| (got.elo - want).abs() < got.error).count();
        }
        assert!((1110..=1170).contains(&covered), "{covered} of 1200");
    }
}
