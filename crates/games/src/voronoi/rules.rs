//! The rules as they are written in a file.

use partita_geometry::{Number, Rational};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The rules of the Voronoi game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "VoronoiRules")]
pub struct Rules {
    pub game: Name,
    /// The unit square unless given.
    #[serde(default = "unit_square")]
    pub board: Board,
    #[serde(default)]
    pub metric: Metric,
    /// How many points each seat places.
    #[serde(default = "four_each")]
    pub points: Vec<usize>,
    #[serde(default)]
    pub order: Order,
    /// The least distance from a new point to any other.
    #[serde(default)]
    pub min_distance: Number,
    /// In one round between two seats, seat 1 needs more than 1/2 + `margin` of the board.
    #[serde(default)]
    pub margin: Number,
    /// Added to each seat's area.
    #[serde(default)]
    pub handicap: Vec<Number>,
    /// How many first moves are dealt at random.
    #[serde(default)]
    pub opening: usize,
}

fn unit_square() -> Board {
    Board::cuboid(vec![Rational::ONE; 2])
}

fn four_each() -> Vec<usize> {
    vec![4, 4]
}

impl Rules {
    /// The default rules on a board.
    pub fn on(board: Board) -> Self {
        Self {
            game: Name::Voronoi,
            board,
            metric: Metric::default(),
            points: four_each(),
            order: Order::default(),
            min_distance: Number::default(),
            margin: Number::default(),
            handicap: Vec::new(),
            opening: 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub enum Name {
    Voronoi,
}

/// One of `box`, `torus` and `polygon`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Board {
    /// The sides of a segment, a rectangle or a box with a corner at the origin.
    #[serde(rename = "box", default, skip_serializing_if = "Option::is_none")]
    pub cuboid: Option<Vec<Number>>,
    /// The sides of a box whose opposite walls are joined. One side makes a circle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub torus: Option<Vec<Number>>,
    /// The corners of a simple polygon.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub polygon: Option<Vec<Vec<Number>>>,
    /// Polygons cut out of `polygon`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holes: Vec<Vec<Vec<Number>>>,
}

impl Board {
    pub fn cuboid(sides: Vec<Rational>) -> Self {
        Self { cuboid: Some(sides.into_iter().map(Number).collect()), ..Self::default() }
    }
}

/// How distance is measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    /// In a straight line, also across holes.
    #[default]
    Euclidean,
    /// Along the axes, also across holes.
    Manhattan,
    /// Along the shortest path inside a polygon.
    Geodesic,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Each seat places all its points in turn.
    #[default]
    OneRound,
    /// The seats place one point at a time, skipping those that have none left.
    Alternate,
}
