//! Families of arrangements, with whole coefficients.

mod classical;

use std::f64::consts::PI;

use itertools::Itertools;
use partita_core::{Error, Param, Result, Rng};
use partita_geometry::arrangement::{Arrangement, ArrangementError, MAX_DIMENSION, MAX_HYPERPLANES};
use partita_geometry::{Hyperplane, Rational};
use rand::RngExt;
use rustc_hash::FxHashSet;

/// The first five have any number of hyperplanes. The others have one arrangement in each dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    Random,
    Tangents,
    Grid,
    Pencil,
    Points,
    Braid,
    Shi,
    Catalan,
    Linial,
    Semiorder,
    Resonance,
    Threshold,
    B,
    D,
    E,
    F,
}

/// Each family's name, and what it is.
pub const FAMILIES: [(&str, &str); 16] = [
    ("random", "Whole coefficients drawn evenly from −10⁶ to 10⁶"),
    ("tangents", "Tangents spread round the unit circle, in general position"),
    ("grid", "Evenly spaced hyperplanes across each axis in turn"),
    ("pencil", "Lines through the origin"),
    ("points", "The points 1, 2, … on a line"),
    ("braid", "xi − xj = 0 for i < j: the root system A"),
    ("shi", "xi − xj = 0 and 1"),
    ("catalan", "xi − xj = −1, 0 and 1"),
    ("linial", "xi − xj = 1"),
    ("semiorder", "xi − xj = −1 and 1"),
    ("resonance", "Every sum of some coordinates = 0"),
    ("threshold", "x0 ± x1 ± … ± xD = 0, in D + 1 dimensions"),
    ("b", "The root system B: xi = 0 and xi ± xj = 0"),
    ("d", "The root system D: xi ± xj = 0"),
    ("e", "The root system E, in 6, 7 or 8 dimensions"),
    ("f", "The root system F, in 4 dimensions"),
];

/// The resonance and threshold arrangements double with each dimension.
const MAX_DOUBLINGS: usize = MAX_HYPERPLANES.ilog2() as usize;

/// A hyperplane from a row whose normal is not zero.
pub fn hyperplane(row: impl IntoIterator<Item = i64>) -> Hyperplane {
    Hyperplane::new(row.into_iter().map(Rational::from).collect()).expect("the normal is not zero")
}

impl Family {
    /// Distinct hyperplanes. Without a `dimension` it is 1 for points, 4 for F, and 2 for the other families that
    /// take a `count`.
    pub fn make(self, count: Option<usize>, dimension: Option<usize>, rng: &mut Rng) -> Result<Arrangement> {
        let (dimensions, usual) = match self {
            Self::Random | Self::Grid => (1..=MAX_DIMENSION, Some(2)),
            Self::Tangents | Self::Pencil => (2..=2, Some(2)),
            Self::Points => (1..=1, Some(1)),
            Self::Resonance | Self::Threshold => (1..=MAX_DOUBLINGS, None),
            Self::B => (1..=MAX_DIMENSION, None),
            Self::E => (6..=8, None),
            Self::F => (4..=4, Some(4)),
            _ => (2..=MAX_DIMENSION, None),
        };
        let missing = |option: Param| Error::invalid(format!("this family needs {option}"));
        let dimension = dimension.or(usual).ok_or_else(|| missing(Param::Dimension))?;
        match (dimension, dimensions.into_inner()) {
            (0, _) => return Err(ArrangementError::NoDimension.into()),
            (_, (least, most)) if (least..=most).contains(&dimension) => {}
            (_, (least, most)) if least == most => {
                return Err(Error::impossible(format!(
                    "this family has dimension {least}; `random` and `grid` have any"
                )));
            }
            _ if dimension > MAX_DIMENSION => return Err(ArrangementError::TooHigh(dimension).into()),
            (_, (least, most)) => {
                return Err(Error::impossible(format!(
                    "this family needs a {} from {least} to {most}",
                    Param::Dimension
                )));
            }
        }
        let rows = match (self.classical(dimension), count) {
            (Some(rows), None) => rows.into_iter().map(hyperplane).collect(),
            (Some(_), Some(_)) => {
                return Err(Error::invalid(format!(
                    "the dimension fixes this family's size; leave out {}",
                    Param::Count
                )));
            }
            (None, None) => return Err(missing(Param::Count)),
            (None, Some(count)) if count > MAX_HYPERPLANES => {
                return Err(ArrangementError::TooMany(count).into());
            }
            (None, Some(count)) => self.sized(count, dimension, rng),
        };
        Ok(Arrangement::new(rows)?)
    }

    fn classical(self, dimension: usize) -> Option<Vec<classical::Row>> {
        let differences = |offsets: &[i64]| classical::pairs(dimension, -1, offsets);
        Some(match self {
            Self::Braid => differences(&[0]),
            Self::Shi => differences(&[0, 1]),
            Self::Catalan => differences(&[-1, 0, 1]),
            Self::Linial => differences(&[1]),
            Self::Semiorder => differences(&[-1, 1]),
            Self::Resonance => classical::resonance(dimension),
            Self::Threshold => classical::threshold(dimension),
            Self::B => classical::type_b(dimension),
            Self::D => classical::type_d(dimension),
            Self::E => classical::type_e(dimension),
            Self::F => classical::type_f(),
            _ => return None,
        })
    }

    fn sized(self, count: usize, dimension: usize, rng: &mut Rng) -> Vec<Hyperplane> {
        let across = |k: usize| (0..dimension).map(move |axis| i64::from(axis == k % dimension));
        match self {
            Self::Random => random(count, dimension, 1_000_000, rng),
            Self::Pencil => (0..count).map(|k| spoke(k, count)).collect(),
            Self::Tangents => (0..count).map(|k| tangent(k, count)).collect(),
            _ => (0..count).map(|k| hyperplane(across(k).chain([(k / dimension + 1) as i64]))).collect(),
        }
    }
}

/// Distinct hyperplanes with coefficients of at most `reach`, which must leave room for that many.
pub fn random(count: usize, dimension: usize, reach: i64, rng: &mut Rng) -> Vec<Hyperplane> {
    let mut seen = FxHashSet::default();
    let rows = std::iter::repeat_with(|| {
        (0..=dimension).map(|_| rng.random_range(-reach..=reach).into()).collect_vec()
    });
    rows.filter_map(|row| Hyperplane::new(row).ok())
        .filter(|row| seen.insert(row.canonical()))
        .take(count)
        .collect()
}

/// A whole vector at about `angle`, long enough to tell angles apart that differ by 1/`count`.
fn direction(angle: f64, count: usize) -> [i64; 2] {
    [angle.cos(), angle.sin()].map(|x| (x * 4.0 * count as f64).round() as i64)
}

fn spoke(k: usize, count: usize) -> Hyperplane {
    hyperplane(direction(PI * k as f64 / count as f64, count).into_iter().chain([0]))
}

/// The tangent at twice the angle of (p, q), which is a rational point of the circle. Spacing them
/// as if there were an odd number keeps any two from being parallel.
fn tangent(k: usize, count: usize) -> Hyperplane {
    let [p, q] = direction(PI * k as f64 / (count | 1) as f64, count);
    hyperplane([p * p - q * q, 2 * p * q, p * p + q * q])
}
