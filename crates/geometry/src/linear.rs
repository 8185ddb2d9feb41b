//! Linear algebra over the rationals.
//!
//! Everything is Gauss–Jordan elimination, which takes O(mn·rank) operations on m rows of n entries.

use dashu_base::Gcd;
use dashu_int::{IBig, UBig};

use crate::number::Rational;

/// The squared distance between two points.
pub fn distance_squared(a: &[Rational], b: &[Rational]) -> Rational {
    a.iter().zip(b).fold(Rational::ZERO, |sum, (a, b)| sum + (a - b).sqr())
}

/// A row times the least common multiple of its denominators.
pub(crate) fn without_denominators(row: &[Rational]) -> Vec<IBig> {
    let multiple = row.iter().fold(UBig::ONE, |lcm, x| x.denominator() / (&lcm).gcd(x.denominator()) * &lcm);
    row.iter().map(|x| x.numerator() * (&multiple / x.denominator())).collect()
}

/// The non-zero rows of the reduced row echelon form, in order of their leading columns.
pub fn reduce(mut rows: Vec<Vec<Rational>>) -> Vec<Vec<Rational>> {
    let mut rank = 0;
    for column in 0..rows.first().map_or(0, Vec::len) {
        let Some(found) = (rank..rows.len()).find(|&row| !rows[row][column].is_zero()) else { continue };
        rows.swap(rank, found);
        let pivot: Vec<Rational> = rows[rank].iter().map(|entry| entry / &rows[rank][column]).collect();
        for row in &mut rows {
            let factor = row[column].clone();
            if !factor.is_zero() {
                row.iter_mut().zip(&pivot).skip(column).for_each(|(entry, by)| *entry -= &factor * by);
            }
        }
        rows[rank] = pivot;
        rank += 1;
    }
    rows.truncate(rank);
    rows
}

/// The dimension of the span of the rows.
pub fn rank(rows: Vec<Vec<Rational>>) -> usize {
    reduce(rows).len()
}

/// The one point on all of d rows `[a1, …, ad, b]`, or `None` if their normals are dependent.
pub fn meet(rows: Vec<Vec<Rational>>) -> Option<Vec<Rational>> {
    let mut point = homogeneous_meet(rows.iter().map(|row| without_denominators(row)).collect())?.into_iter();
    let scale = point.next()?;
    Some(point.map(|x| Rational::from_parts_signed(x, scale.clone())).collect())
}

/// [`meet`] for whole rows, as (w, w·x1, …, w·xd) with w ≠ 0.
///
/// It needs no common divisors, which are most of the cost of rationals: after each step every entry is a minor
/// of the rows, so the division by the pivot before is exact (Bareiss, "Sylvester's identity and multistep
/// integer-preserving Gaussian elimination", 1968).
pub(crate) fn homogeneous_meet(mut rows: Vec<Vec<IBig>>) -> Option<Vec<IBig>> {
    let mut scale = IBig::ONE;
    for column in 0..rows.len() {
        let found = (column..rows.len()).find(|&row| !rows[row][column].is_zero())?;
        let pivot = rows.remove(found);
        for row in &mut rows {
            for later in column + 1..row.len() {
                row[later] = (&row[later] * &pivot[column] - &row[column] * &pivot[later]) / &scale;
            }
        }
        scale = pivot[column].clone();
        rows.insert(column, pivot);
    }
    Some(std::iter::once(scale).chain(rows.into_iter().filter_map(|mut row| row.pop())).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::ratio;

    fn rows(rows: &[[i64; 3]]) -> Vec<Vec<Rational>> {
        rows.iter().map(|row| row.map(Rational::from).to_vec()).collect()
    }

    #[test]
    fn a_meeting_point_is_the_one_that_rational_elimination_gives() {
        use rand::{RngExt, SeedableRng};
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..500 {
            let d = rng.random_range(1..6);
            let mut entry = || ratio(rng.random_range(-2..3), rng.random_range(1..4));
            let rows: Vec<Vec<Rational>> = (0..d).map(|_| (0..=d).map(|_| entry()).collect()).collect();
            let is_regular = rank(rows.iter().map(|row| row[..d].to_vec()).collect()) == d;
            let expected =
                is_regular.then(|| reduce(rows.clone()).iter().map(|row| row[d].clone()).collect());
            assert_eq!(meet(rows), expected);
        }
    }

    #[test]
    fn lines_meet_unless_parallel() {
        assert_eq!(meet(rows(&[[0, 3, 1], [2, 3, 2]])), Some(vec![ratio(1, 2), ratio(1, 3)]));
        assert_eq!(meet(rows(&[[1, 2, 1], [2, 4, 3]])), None);
        assert_eq!(rank(rows(&[[1, 2, 1], [2, 4, 2], [0, 0, 0]])), 1);
    }
}
