//! A position in the plane that Alice wins exactly when a formula is satisfiable.
//!
//! The proof is in `docs/give-take-results.md`. The lines come in pairs that bound thin double wedges, one for
//! each variable and one for each occurrence of a literal. A few marked points must lie in their own wedges and
//! in no other. Every choice below is the best of a list that is longer than the choices that fail, so the layout
//! is deterministic and its numbers are polynomial in the formula's length.
//!
//! ```
//! use partita_core::Budget;
//! use partita_engines::give_take::{Wedges, Winner, solve};
//! use partita_engines::sat::Formula;
//! let (formula, budget) = (Formula::parse_any("p cnf 1 2\n1 0\n-1 0")?, Budget::new(0));
//! let position = Wedges::of(&formula)?.position(&budget)?;
//! assert_eq!(solve(&position, &budget).winner, Winner::Bob);
//! # Ok::<(), partita_core::Error>(())
//! ```

use std::sync::Arc;

use dashu_int::IBig;
use itertools::Itertools;
use partita_core::text::counted;
use partita_core::{Budget, Error, Result};
use partita_games::give_take::{Board, MAX_LINES, Position};
use partita_geometry::arrangement::{Arrangement, Side, SignVector};
use partita_geometry::{Hyperplane, Rational, Scalar};

use crate::sat::{Formula, Literal};

/// Within a board's limit on lines, a coordinate stays below 2²⁴.
pub type LatticePoint = [i64; 2];

/// A thin double wedge around an axis.
#[derive(Clone, Debug)]
pub struct Wedge {
    pub apex: LatticePoint,
    /// Along the axis, into the positive half.
    pub direction: LatticePoint,
    pub role: WedgeRole,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WedgeRole {
    /// From 0.
    Variable(usize),
    /// Its clause's point is at the apex plus the direction, and its link at the apex minus that.
    Occurrence { clause: usize, literal: Literal },
}

/// The layout of a formula.
pub struct Wedges {
    /// The variables' come first.
    pub wedges: Vec<Wedge>,
    /// Each clause's point, with its number of literals.
    pub clauses: Vec<(LatticePoint, usize)>,
    /// No link is more directions than this from its variable's apex.
    pub reach: i64,
    /// The links, each with the wedge of its variable.
    links: Vec<(LatticePoint, usize)>,
}

fn difference(to: LatticePoint, from: LatticePoint) -> LatticePoint {
    [to[0] - from[0], to[1] - from[1]]
}

/// The size of the cotangent of the angle between two vectors, rounded down. `None` if they are parallel.
fn cotangent(u: LatticePoint, v: LatticePoint) -> Option<i64> {
    (u[0] * v[0] + u[1] * v[1]).checked_div(u[0] * v[1] - u[1] * v[0]).map(i64::abs)
}

impl Wedge {
    /// A number q such that the wedge misses a point if its lines have slopes of at most 1/q to its axis.
    fn sharpness_past(&self, point: LatticePoint) -> Option<i64> {
        Some(cotangent(self.direction, difference(point, self.apex))? + 1)
    }

    /// The same, for two wedges to share no direction: cot(θ/2) ≤ 2 cot θ + 1.
    fn sharpness_beside(&self, other: &Self) -> Option<i64> {
        Some(2 * cotangent(self.direction, other.direction)? + 3).filter(|_| self.apex != other.apex)
    }

    /// The line through the apex whose slope to the axis is `turn` / `sharpness`.
    fn line(&self, sharpness: i64, turn: i64) -> Hyperplane {
        let [x, y] = self.direction.map(IBig::from);
        let normal = [-(&y * sharpness + &x * turn), x * sharpness - y * turn];
        let offset = &normal[0] * self.apex[0] + &normal[1] * self.apex[1];
        let row = normal.into_iter().chain([offset]).map(Rational::from);
        Hyperplane::new(row.collect()).expect("the direction is not zero")
    }
}

impl Wedges {
    pub fn of(formula: &Formula) -> Result<Self> {
        let literals = formula.clauses.iter().flatten();
        let mut variables = literals.clone().map(|literal| literal.variable).sorted().dedup().collect_vec();
        // With two wedges every cell gets a pebble, even that of an empty clause.
        let spare = (0..).filter(|variable| !variables.contains(variable));
        variables.extend(spare.take(2usize.saturating_sub(variables.len())).collect_vec());
        let (occurrences, clauses) = (literals.count(), formula.clauses.len() as i64);
        let lines = 2 * (variables.len() + occurrences);
        if lines > MAX_LINES {
            let parts = [counted(variables.len(), "variable"), counted(occurrences, "literal")].join(" and ");
            return Err(Error::limit(format!(
                "{parts} need {lines} lines, past a board's limit of {MAX_LINES}"
            )));
        }
        // The variables' axes run across, one below another, and the clauses' points are in a row above them. A
        // link is `steps` to 3 · `steps` directions from its variable's apex. All these points are even.
        let (count, steps) = (variables.len() as i64, lines as i64 + clauses);
        let variable = |(place, &variable): (i64, &usize)| Wedge {
            apex: [0, -16 * steps * place],
            direction: [8 * count, 2 * (count - 1 - 2 * place)],
            role: WedgeRole::Variable(variable),
        };
        let clause = |(place, literals): (i64, &Vec<Literal>)| {
            (
                [2 * (2 * place + 1 - clauses) * (12 * count * steps / clauses), 16 * count * steps],
                literals.len(),
            )
        };
        let mut layout = Self {
            wedges: (0..).zip(&variables).map(variable).collect(),
            clauses: (0..).zip(&formula.clauses).map(clause).collect(),
            reach: 3 * steps,
            links: Vec::new(),
        };
        for (clause, literals) in formula.clauses.iter().enumerate() {
            for &literal in literals {
                let axis = variables.iter().position(|&variable| variable == literal.variable);
                layout.add_occurrence(clause, literal, axis.expect("every variable has a wedge"));
            }
        }
        Ok(layout)
    }

    /// Takes the link that leaves the wedges widest. With w wedges and m clauses at most 4w + m links fail: one
    /// for each marked point on the new axis, and for each old wedge one on its axis, one parallel to it and one
    /// with its apex.
    fn add_occurrence(&mut self, clause: usize, literal: Literal, variable: usize) {
        let (Wedge { apex, direction, .. }, end) = (&self.wedges[variable], self.clauses[clause].0);
        let candidates = (self.reach / 3..=self.reach).filter_map(|step| {
            let link = [0, 1].map(|k| apex[k] + direction[k] * if literal.value { step } else { -step });
            let apex = [0, 1].map(|k| (link[k] + end[k]) / 2);
            let wedge = Wedge {
                apex,
                direction: difference(end, apex),
                role: WedgeRole::Occurrence { clause, literal },
            };
            Some((self.sharpness_among(&wedge, Some((link, variable)), self.wedges.len())?, link, wedge))
        });
        let (_, link, wedge) =
            candidates.min_by_key(|&(sharpness, ..)| sharpness).expect("there are more than 4w + m");
        self.wedges.push(wedge);
        self.links.push((link, variable));
    }

    /// The sharpness that keeps a wedge and its link clear of the clauses' points, and of the first `earlier`
    /// wedges and their links. `None` if none does.
    fn sharpness_among(
        &self,
        wedge: &Wedge,
        link: Option<(LatticePoint, usize)>,
        earlier: usize,
    ) -> Option<i64> {
        let own_end = link.map(|_| [0, 1].map(|k| wedge.apex[k] + wedge.direction[k]));
        let clauses = self.clauses.iter().map(|&(at, _)| at).filter(|&at| Some(at) != own_end);
        let links = self.links[..earlier.saturating_sub(self.variables())].iter().map(|&(at, _)| at);
        let others = &self.wedges[..earlier];
        let past_link = link.into_iter().flat_map(|(at, variable)| {
            others
                .iter()
                .enumerate()
                .filter(move |&(other, _)| other != variable)
                .map(move |(_, other)| other.sharpness_past(at))
        });
        let needs = clauses.chain(links).map(|at| wedge.sharpness_past(at)).chain(past_link);
        needs
            .chain(others.iter().map(|other| other.sharpness_beside(wedge)))
            .try_fold(1, |most, need| Some(most.max(need?)))
    }

    fn variables(&self) -> usize {
        self.wedges.len() - self.links.len()
    }

    /// Two lines for each wedge, in general position. Each is the least sharp that is thin enough, and that misses
    /// the earlier crossings and the other apexes. Each of those rules out one sharpness at most.
    fn lines(&self, budget: &Budget) -> Result<Vec<Hyperplane>> {
        let needs = self.wedges.iter().enumerate().map(|(place, wedge)| {
            let link = place.checked_sub(self.variables()).map(|link| self.links[link]);
            self.sharpness_among(wedge, link, place).expect("the layout has no coincidence")
        });
        let least = needs.max().expect("there are two wedges");
        let mut lines: Vec<Hyperplane> = Vec::new();
        for (wedge, turn) in self.wedges.iter().cartesian_product([1, -1]) {
            let others = self.wedges.iter().filter(|other| other.apex != wedge.apex);
            for line in (least..).map(|sharpness| wedge.line(sharpness, turn)) {
                let misses =
                    others.clone().all(|other| !line.value(&other.apex.map(Rational::from)).is_zero());
                lines.push(line);
                if misses && Arrangement::new(lines.clone())?.count(budget)?.general_position() {
                    break;
                }
                lines.pop();
            }
        }
        Ok(lines)
    }

    /// Wedge j has the lines 2j and 2j + 1. It fails if it is stopped.
    pub fn position(&self, budget: &Budget) -> Result<Position> {
        let board = Arc::new(Board::within(Arrangement::new(self.lines(budget)?)?, budget)?);
        let (lines, half) = (board.arrangement().hyperplanes(), self.wedges.len() as i64);
        let mut pebbles = vec![2 * half + 1; board.cells().len()];
        // In the proof's terms, this makes g at least `least` in the cell.
        let mut require = |cell: &SignVector, least: i64| {
            let count = &mut pebbles[board.find(cell).expect("it is the name of a cell")];
            *count = (*count).min(half + 1 - least);
        };
        let cell_at = |point: LatticePoint| -> SignVector {
            let point = point.map(Rational::from);
            lines.iter().map(|line| Side::plus_if(line.value(&point) > Rational::ZERO)).collect()
        };
        for ((place, wedge), way) in self.wedges.iter().enumerate().cartesian_product([1, -1]) {
            let outwards = wedge.direction.map(|x| Rational::from(way * x));
            let far_side =
                |line: &Hyperplane| Side::plus_if(Rational::dot(line.normal(), &outwards) > Rational::ZERO);
            let mut cell: SignVector = lines.iter().map(far_side).collect();
            require(&cell, -1);
            // Across the wedge's first line lies the gap before the next wedge.
            cell.flip(2 * place);
            require(&cell, 0);
        }
        self.links.iter().for_each(|&(at, _)| require(&cell_at(at), 0));
        self.clauses.iter().for_each(|&(at, literals)| require(&cell_at(at), 2 - literals as i64));
        Ok(Position::new(&board, pebbles))
    }
}
