//! The moves of regions, as text.

use std::fmt;

use partita_geometry::{Hyperplane, Rational};

use crate::words::{self, excerpt, spaced};
use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    Point(Vec<Rational>),
    Boundary(Hyperplane),
    Pass,
}

impl Move {
    pub(super) fn parse(text: &str, dimension: usize) -> Result<Self> {
        let (word, rest) = words::split(text);
        match word.as_str() {
            "point" => words::numbers("point", rest, dimension).map(Self::Point),
            "boundary" => Hyperplane::new(words::numbers("boundary", rest, dimension + 1)?)
                .map(Self::Boundary)
                .map_err(|error| Error::invalid(error.to_string())),
            "pass" if rest.is_empty() => Ok(Self::Pass),
            _ => Err(Error::syntax(format!(
                "`{}` is not a move of regions; write `point x1 … xd`, `boundary a1 … ad b` or `pass`",
                excerpt(text)
            ))),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Point(at) => write!(out, "point {}", spaced(at)),
            Self::Boundary(boundary) => write!(out, "boundary {}", spaced(boundary.row())),
            Self::Pass => out.write_str("pass"),
        }
    }
}
