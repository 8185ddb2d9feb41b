//! Who holds how much.

use partita_geometry::Rational;
use partita_geometry::number::{fraction, from_f64, to_f64};
use serde::{Serialize, Serializer};

/// Lengths, areas or volumes, as the board has them.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// Each seat's.
    pub areas: Vec<Rational>,
    /// What is equally near to two seats, or the whole of an empty board.
    pub neutral: Rational,
    /// How far any of these can be from the truth, or `None` if they are exact.
    pub error_bound: Option<f64>,
}

impl Score {
    /// A score that was found in floats.
    pub fn approximate(areas: &[f64], neutral: f64, error_bound: f64) -> Self {
        let exact = |value: f64| from_f64(value).unwrap_or_default();
        Self {
            areas: areas.iter().copied().map(exact).collect(),
            neutral: exact(neutral),
            error_bound: Some(error_bound),
        }
    }

    /// The error bound as a number, zero for an exact score.
    pub fn doubt(&self) -> Rational {
        self.error_bound.and_then(from_f64).unwrap_or_default()
    }

    /// The measure of the board.
    pub fn total(&self) -> f64 {
        self.areas.iter().chain([&self.neutral]).map(to_f64).sum()
    }
}

#[derive(Serialize)]
struct Written {
    areas: Vec<f64>,
    neutral: f64,
    error_bound: f64,
    exact: Option<Exact>,
}

#[derive(Serialize)]
struct Exact {
    areas: Vec<String>,
    neutral: String,
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let exact =
            || Exact { areas: self.areas.iter().map(fraction).collect(), neutral: fraction(&self.neutral) };
        let written = Written {
            areas: self.areas.iter().map(to_f64).collect(),
            neutral: to_f64(&self.neutral),
            error_bound: self.error_bound.unwrap_or(0.0),
            exact: self.error_bound.is_none().then(exact),
        };
        written.serialize(serializer)
    }
}
