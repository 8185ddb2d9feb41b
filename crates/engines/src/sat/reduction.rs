//! A formula's board, with the area that Barney reaches exactly when he can satisfy it.
//!
//! The threshold is the area of all rooms. The corridors together are smaller than a tenth of a room,
//! so he reaches it only by taking some of every room. No point takes from more than two rooms of the
//! loops, and he has one point for every two, so his points have to spell out an assignment.

use std::sync::Arc;

use itertools::Itertools;
use partita_core::text::listed;
use partita_core::{Error, ErrorKind, Result};
use partita_games::voronoi::geodesic::MAX_CORNERS;
use partita_games::voronoi::{Board, Metric, Position, PositionFile, Rules, Setting};
use partita_geometry::number::{fraction, magnitude, power_of_ten, ratio, to_f64};
use partita_geometry::plane::signed_area;
use partita_geometry::polygon::Point;
use partita_geometry::{Number, Rational};
use serde::Serialize;

use super::Formula;
use super::corridors::{GridPoint, UNIT, exact};
use super::gadgets::{Gadgets, ROOM};
use super::layout::BarLayout;
use super::planar::SimpleGraph;

#[derive(Debug)]
pub struct Reduction {
    formula: Formula,
    gadgets: Gadgets,
    /// The board with Wilma's sites. Its `margin` makes Barney win just when he passes the threshold.
    pub position: Position,
    /// How many points Barney has.
    pub points: usize,
    pub threshold: Rational,
}

/// What `voronoi from-sat` prints.
#[derive(Debug, Serialize)]
pub struct Answer {
    pub position: PositionFile,
    pub points: usize,
    pub threshold: f64,
    exact: Exact,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assignment: Option<Assigned>,
}

#[derive(Debug, Serialize)]
struct Exact {
    threshold: String,
}

/// How Barney does with the points of an assignment.
#[derive(Debug, Serialize)]
pub struct Assigned {
    /// As scored on the board.
    pub area: f64,
    pub wins: bool,
    /// The clauses that are false, from 1.
    pub unsatisfied: Vec<usize>,
}

fn point(spot: GridPoint) -> Point {
    exact(spot, [0, 0], &Rational::ZERO)
}

impl Reduction {
    /// With `equal_counts`, extra rooms use up enough extra points to give Barney as many as Wilma.
    pub fn new(formula: Formula, equal_counts: bool) -> Result<Self> {
        let binding = formula.binding_clauses();
        let layout =
            BarLayout::new(&graph(&formula, &binding)).ok_or_else(|| not_planar(&formula, &binding))?;
        let clauses = binding.iter().map(|&clause| &formula.clauses[clause][..]).collect_vec();
        let mut gadgets = Gadgets::new(&layout, formula.variables, &clauses);
        debug_assert!(gadgets.midpoints.iter().all(|[even, odd]| even.len() == odd.len()));
        let mut points = gadgets.midpoints.iter().map(|midpoints| midpoints[0].len()).sum();
        if equal_counts {
            gadgets.add_bonuses(gadgets.guards.len() - points);
            points = gadgets.guards.len();
        }
        let threshold = gadgets.corridors.rooms.values().fold(Rational::ZERO, |sum, room| sum + room.area());
        let position = position(&gadgets, points, &threshold)
            .map_err(|error| error.within("the board for this formula"))?;
        Ok(Self { formula, gadgets, position, points, threshold })
    }

    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    /// The position with Barney's points for a value of each variable.
    pub fn assign(&self, values: &[bool]) -> Result<Position> {
        let midpoints =
            self.gadgets.midpoints.iter().zip(values).flat_map(|(spots, &value)| &spots[usize::from(value)]);
        let spots = midpoints.copied().chain(self.gadgets.guards.iter().filter_map(|guard| guard.bonus()));
        self.position.with(&spots.map(|spot| point(spot).to_vec()).collect_vec(), 1)
    }

    /// The answer, and the position in it.
    pub fn answer(&self, values: Option<&[bool]>) -> Result<(Answer, Position)> {
        let position = values.map_or_else(|| Ok(self.position.clone()), |values| self.assign(values))?;
        let assignment = values.map(|values| Assigned {
            area: to_f64(&position.score().areas[1]),
            wins: position.setting().winners(position.score()) == [1],
            unsatisfied: self.formula.unsatisfied(values),
        });
        let (threshold, exact) = (to_f64(&self.threshold), Exact { threshold: fraction(&self.threshold) });
        Ok((
            Answer { position: position.file(), points: self.points, threshold, exact, assignment },
            position,
        ))
    }

    /// The corners of each room.
    pub fn rooms(&self) -> impl Iterator<Item = [Point; 4]> {
        self.gadgets.corridors.room_corners().map(|corners| corners.map(point))
    }

    /// The name of each variable and clause, with a free place for it in a picture.
    pub fn labels(&self) -> impl Iterator<Item = (String, Point)> {
        let variables = (1..=self.formula.variables).map(|number| format!("x{number}"));
        let clauses = self.formula.binding_clauses().into_iter().map(|index| format!("c{}", index + 1));
        variables.chain(clauses).zip(self.gadgets.labels.iter().copied().map(point))
    }
}

/// The variables and then some clauses, each joined to its variables. More edges join the components.
fn graph(formula: &Formula, clauses: &[usize]) -> SimpleGraph {
    let mut graph = SimpleGraph(vec![Vec::new(); formula.variables + clauses.len()]);
    for (&clause, vertex) in clauses.iter().zip(formula.variables..) {
        formula.clauses[clause].iter().for_each(|literal| graph.join(literal.variable, vertex));
    }
    let variables = graph.components(|_| true).into_iter().map(|component| component[0]);
    variables.tuple_windows().for_each(|(a, b)| graph.join(a, b));
    graph
}

/// Names clauses that cannot be drawn together, and of which none can be spared.
fn not_planar(formula: &Formula, clauses: &[usize]) -> Error {
    let mut needed = clauses.to_vec();
    for spared in clauses.iter().rev() {
        let rest = needed.iter().copied().filter(|clause| clause != spared).collect_vec();
        if graph(formula, &rest).biconnected().embed(0).is_none() {
            needed = rest;
        }
    }
    let clauses = listed(needed.iter().map(|clause| clause + 1));
    Error::unusable(
        ErrorKind::NotPlanar,
        format!(
            "the formula is not planar: clauses {clauses} cannot be joined to their variables without a crossing"
        ),
    )
}

fn position(gadgets: &Gadgets, points: usize, threshold: &Rational) -> Result<Position> {
    // The width is the largest power of ten within two limits. Times the length of all corridors, it is
    // at most a tenth of a room. And a path cuts each bend by about a width, which over the most bends of
    // one corridor comes to a hundredth of the guards' handicap ε = 1.
    let by_area = ROOM.area() / ratio(10 * gadgets.corridors.length, UNIT);
    let half = power_of_ten(magnitude(&by_area.min(ratio(1, 100 * gadgets.bends.max(4))))) / ratio(2, 1);
    let rings = gadgets.corridors.walls(&half);
    let corners: usize = rings.iter().map(Vec::len).sum();
    if corners > MAX_CORNERS {
        return Err(Error::limit(format!(
            "it would have {corners} corners, past the limit of {MAX_CORNERS}. That is reached by about 70 clauses \
             of three literals, whose corridors must meander to be equally long"
        )));
    }
    let area = rings.iter().fold(Rational::ZERO, |sum, ring| sum + signed_area(ring));
    let mut rings =
        rings.into_iter().map(|ring| ring.into_iter().map(|corner| corner.map(Number).to_vec()).collect());
    let rules = Rules {
        metric: Metric::Geodesic,
        points: vec![gadgets.guards.len(), points],
        margin: Number(threshold / area - ratio(1, 2)),
        ..Rules::on(Board { polygon: rings.next(), holes: rings.collect(), ..Board::default() })
    };
    let white = gadgets.guards.iter().map(|guard| guard.point(&half).to_vec()).collect();
    let setting = Setting::new(rules)?;
    setting.check_size(gadgets.guards.len() + points, false)?;
    Position::new(Arc::new(setting), vec![white, Vec::new()])
}
