//! Rules that have been checked, with their board built and the test of who wins.

use std::sync::Arc;

use partita_core::text::counted;
use partita_core::{Error, ErrorKind, Result, Rule};
use partita_geometry::number::{power_of_ten, ratio};
use partita_geometry::polygon::{Point, Polygon, PolygonError};
use partita_geometry::voronoi::{Frame, MAX_DIMENSION, Norm, Space};
use partita_geometry::{Number, Rational};

use super::geodesic::{self, Geodesic};
use super::{Board, Metric, Order, Rules, Score};
use crate::game::MAX_SEATS;
use crate::handicap;

/// The sides of a board lie between 10 to the minus and plus this, so that volumes fit in floats.
const MAX_SIDE_EXPONENT: i32 = 30;
/// The most sites that are scored in floats.
const MAX_BULK_SITES: usize = 10_000_000;

#[derive(Debug)]
pub struct Setting {
    /// With every default spelled out.
    pub rules: Rules,
    pub space: Space,
    /// Under the geodesic metric its norm is Euclidean, which is how `min_distance` is measured.
    pub frame: Arc<Frame<Rational>>,
    pub geodesic: Option<Geodesic>,
}

impl Setting {
    pub fn new(mut rules: Rules) -> Result<Self> {
        let seats = rules.points.len();
        if !(2..=MAX_SEATS).contains(&seats) {
            let message = format!("{} needs a count for each of 2 to {MAX_SEATS} seats", Rule::Points);
            return Err(Error::invalid(message));
        }
        rules.handicap = handicap(rules.handicap, seats)?;
        if *rules.min_distance < Rational::ZERO {
            return Err(Error::invalid(format!("{} cannot be negative", Rule::MinDistance)));
        }
        if rules.margin.sqr() > ratio(1, 4) {
            return Err(Error::invalid(format!(
                "{} is a share of the board, from -0.5 to 0.5",
                Rule::Margin
            )));
        }
        let space = space(&rules.board).map_err(|error| error.within("board"))?;
        let geodesic = match (rules.metric, space.polygon()) {
            (Metric::Geodesic, Some(polygon)) => Some(Geodesic::new(polygon)?),
            (Metric::Geodesic, None) => {
                let message = format!("the {} metric needs a polygon or a rectangle", Rule::Geodesic);
                return Err(Error::invalid(message));
            }
            _ => None,
        };
        let norm = if rules.metric == Metric::Manhattan { Norm::Manhattan } else { Norm::Euclidean };
        let setting = Self { frame: Arc::new(space.frame(norm)), rules, space, geodesic };
        if setting.max_sites() == 0 {
            let message = format!("the {} metric and the torus go up to 4 dimensions", Rule::Manhattan);
            return Err(Error::limit(message));
        }
        Ok(setting)
    }

    pub fn seats(&self) -> usize {
        self.rules.points.len()
    }

    /// Whether this is the Euclidean plane, on a rectangle or a polygon.
    pub fn is_planar(&self) -> bool {
        self.rules.metric == Metric::Euclidean && self.space.dimension() == 2 && !self.space.wraps()
    }

    /// The most sites of a game, and of any position that is scored exactly.
    pub fn max_sites(&self) -> usize {
        let by_dimension = match (self.rules.metric, self.space.wraps()) {
            (Metric::Geodesic, _) => return geodesic::MAX_SITES,
            (Metric::Euclidean, false) => [10_000, 2000, 500, 100, 30, 16],
            (Metric::Euclidean, true) => [10_000, 2000, 300, 30, 0, 0],
            (Metric::Manhattan, false) => [10_000, 2000, 200, 20, 0, 0],
            (Metric::Manhattan, true) => [10_000, 2000, 100, 8, 0, 0],
        };
        by_dimension[self.space.dimension() - 1]
    }

    /// Refuses more sites than can be scored exactly, or with `bulk` than can be scored at all.
    pub fn check_size(&self, sites: usize, bulk: bool) -> Result<()> {
        let most = if bulk && self.is_planar() { MAX_BULK_SITES } else { self.max_sites() };
        match sites <= most {
            true => Ok(()),
            false => Err(Error::limit(format!(
                "{sites} points are past the limit of {most} for this board and metric"
            ))),
        }
    }

    /// In one round between two seats, the area that seat 1 must exceed. A handicap moves it by half
    /// the difference, which is as far as it moves the point where the scores are level.
    pub fn target(&self) -> Option<Rational> {
        let ([first, second], Order::OneRound) = (&self.rules.handicap[..], self.rules.order) else {
            return None;
        };
        Some(
            (ratio(1, 2) + &*self.rules.margin) * self.space.measure() + (&**first - &**second) / ratio(2, 1),
        )
    }

    /// Each seat's area with its handicap.
    pub fn tallies(&self, score: &Score) -> Vec<Rational> {
        score.areas.iter().zip(&self.rules.handicap).map(|(area, bonus)| area + &**bonus).collect()
    }

    /// Who wins if play ends with this score. A lead within the error bound is no lead.
    pub fn winners(&self, score: &Score) -> Vec<usize> {
        let doubt = score.doubt();
        if let Some(target) = self.target() {
            return vec![usize::from(&score.areas[1] - doubt > target)];
        }
        let tallies = self.tallies(score);
        let enough = tallies.iter().max().cloned().unwrap_or_default() - doubt * ratio(2, 1);
        (0..tallies.len()).filter(|&seat| tallies[seat] >= enough).collect()
    }
}

fn space(board: &Board) -> Result<Space> {
    let sides = |sides: &[Number]| sides.iter().map(|side| side.0.clone()).collect();
    let space = match (&board.cuboid, &board.torus, &board.polygon) {
        (None, None, Some(outer)) => Space::Polygon(Arc::new(polygon(outer, &board.holes)?)),
        _ if !board.holes.is_empty() => return Err(Error::invalid("`holes` go with `polygon` alone")),
        (Some(size), None, None) => Space::Box(sides(size)),
        (None, Some(size), None) => Space::Torus(sides(size)),
        _ => {
            return Err(Error::invalid(
                r#"give one of `box`, `torus` and `polygon`, such as {"box": [1, 1]}"#,
            ));
        }
    };
    let range = power_of_ten(-MAX_SIDE_EXPONENT)..=power_of_ten(MAX_SIDE_EXPONENT);
    match space.size() {
        [] => Err(Error::invalid("it needs at least one side")),
        size if size.len() > MAX_DIMENSION => {
            Err(Error::limit(format!("{} dimensions are past the limit of {MAX_DIMENSION}", size.len())))
        }
        size if size.iter().any(|side| *side <= Rational::ZERO) => {
            Err(Error::invalid("it has no area: every side must be greater than 0"))
        }
        size if !size.iter().all(|side| range.contains(side)) => Err(Error::limit(format!(
            "its sides must lie between 1e-{MAX_SIDE_EXPONENT} and 1e{MAX_SIDE_EXPONENT}"
        ))),
        _ => Ok(space),
    }
}

fn polygon(outer: &[Vec<Number>], holes: &[Vec<Vec<Number>>]) -> Result<Polygon> {
    let corner = |corner: &Vec<Number>| match &corner[..] {
        [x, y] => Ok([x.0.clone(), y.0.clone()]),
        _ => Err(Error::unusable(
            ErrorKind::Dimension,
            format!("a corner is [x, y], and one has {}", counted(corner.len(), "number")),
        )),
    };
    let ring = |ring: &[Vec<Number>]| ring.iter().map(corner).collect::<Result<Vec<Point>>>();
    let holes = holes.iter().map(|hole| ring(hole)).collect::<Result<_>>()?;
    Polygon::new(ring(outer)?, holes).map_err(|error| match error {
        PolygonError::TooLarge(_) => Error::limit(error.to_string()),
        _ => Error::invalid(error.to_string()),
    })
}
