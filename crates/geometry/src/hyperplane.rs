//! Oriented hyperplanes. The row `[a1, …, ad, b]` is a·x = b, and its `+` side is a·x > b.

use std::borrow::Cow;
use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::number::{Number, Rational};
use crate::predicates::{self, Filtered};
use crate::scalar::Scalar;

/// A hyperplane whose normal is not zero. Two are equal when their rows are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Number>", into = "Vec<Number>")]
pub struct Hyperplane(Filtered);

/// Why a row is not a hyperplane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RowError {
    #[error("a row needs at least two numbers: the normal a1 … ad, then b")]
    Short,
    #[error("the normal is zero, so this is no hyperplane; one of a1 … ad must differ from 0")]
    ZeroNormal,
}

impl Hyperplane {
    pub fn new(row: Vec<Rational>) -> Result<Self, RowError> {
        match row.split_last() {
            None | Some((_, [])) => Err(RowError::Short),
            Some((_, normal)) if normal.iter().all(Rational::is_zero) => Err(RowError::ZeroNormal),
            Some(_) => Ok(Self(Filtered::new(row))),
        }
    }

    /// The hyperplane through a point, at right angles to `normal`.
    pub fn through(point: &[Rational], mut normal: Vec<Rational>) -> Result<Self, RowError> {
        normal.push(Rational::dot(&normal, point));
        Self::new(normal)
    }

    pub fn dimension(&self) -> usize {
        self.row().len() - 1
    }

    pub fn row(&self) -> &[Rational] {
        self.0.exact()
    }

    /// The row with its float estimates.
    pub fn filtered(&self) -> &Filtered {
        &self.0
    }

    pub fn normal(&self) -> &[Rational] {
        &self.row()[..self.dimension()]
    }

    pub fn offset(&self) -> &Rational {
        &self.row()[self.dimension()]
    }

    /// a·x − b.
    pub fn value(&self, point: &[Rational]) -> Rational {
        Rational::dot(self.normal(), point) - self.offset()
    }

    /// `Greater` on the `+` side, `Equal` on the hyperplane.
    pub fn side(&self, point: &Filtered) -> Ordering {
        predicates::side(&self.0, point)
    }

    /// The squared distance to a point.
    pub fn distance_squared(&self, point: &[Rational]) -> Rational {
        self.value(point).sqr() / Rational::dot(self.normal(), self.normal())
    }

    /// The row scaled to begin with 1: the same for all rows that describe one set of points.
    pub fn canonical(&self) -> Vec<Rational> {
        let first = self.normal().iter().find(|a| !a.is_zero()).expect("the normal is not zero");
        self.row().iter().map(|a| a / first).collect()
    }
}

impl TryFrom<Vec<Number>> for Hyperplane {
    type Error = RowError;

    fn try_from(row: Vec<Number>) -> Result<Self, RowError> {
        Self::new(row.into_iter().map(|number| number.0).collect())
    }
}

impl From<Hyperplane> for Vec<Number> {
    fn from(hyperplane: Hyperplane) -> Self {
        hyperplane.row().iter().cloned().map(Number).collect()
    }
}

impl schemars::JsonSchema for Hyperplane {
    fn schema_name() -> Cow<'static, str> {
        "Hyperplane".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "The row [a1, …, ad, b] of the hyperplane a·x = b.",
            "type": "array",
            "items": generator.subschema_for::<Number>(),
            "minItems": 2,
        })
    }
}
