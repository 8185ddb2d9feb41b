//! The picture of a formula's position: its wedges, each in its variable's colour, and its marked points.

use itertools::Itertools;
use partita_core::text::counted;
use partita_engines::give_take::{LatticePoint, Wedge, WedgeRole, Wedges};
use partita_geometry::{Hyperplane, Rational};

use crate::{Frame, Ink, Scene, Shape, View};

/// Wedge j lies between the lines 2j and 2j + 1.
pub fn wedges(layout: &Wedges, lines: &[Hyperplane]) -> Scene {
    let along = |wedge: &Wedge, steps: i64| [0, 1].map(|k| wedge.apex[k] + steps * wedge.direction[k]);
    let (variables, occurrences): (Vec<_>, Vec<_>) =
        layout.wedges.iter().partition(|wedge| matches!(wedge.role, WedgeRole::Variable(_)));
    let ends =
        variables.iter().flat_map(|wedge| [layout.reach, -layout.reach].map(|steps| along(wedge, steps)));
    let shown = ends.chain(layout.clauses.iter().map(|&(at, _)| at));
    let view = View::picture(&Frame::around(shown.map(|at| at.map(Rational::from))));
    let place = |at: LatticePoint| view.place(&at.map(Rational::from));
    let ink = |wedge: &Wedge| match wedge.role {
        WedgeRole::Variable(variable) => Ink::Seat(variable),
        WedgeRole::Occurrence { literal, .. } => Ink::Seat(literal.variable),
    };
    let name = |variable: usize, value: bool| format!("{}x{}", if value { "" } else { "¬" }, variable + 1);
    let mut scene = view.scene();
    let page = [[0.0, 0.0], [view.width, 0.0], [view.width, view.height], [0.0, view.height]];
    for (wedge, pair) in layout.wedges.iter().zip(lines.chunks(2)) {
        let sides = pair.iter().map(|line| view.trace(line)).collect_vec();
        let halves = [true, false].map(|half| sides[0].side(half).clip(&sides[1].side(!half).clip(&page)));
        scene.add(Shape::area(halves.into(), ink(wedge), 0.25));
        scene.add(Shape::lines(
            sides.iter().filter_map(|side| side.chord(&page)).map(Vec::from).collect(),
            ink(wedge),
            0.5,
        ));
    }
    let mut label =
        |[x, y]: [f64; 2], text: String, ink: Ink| scene.add(Shape::label([x, y - 14.0], text, ink, 14.0));
    for wedge in &layout.wedges {
        match wedge.role {
            WedgeRole::Variable(variable) => {
                label(place(along(wedge, layout.reach)), name(variable, true), ink(wedge));
                label(place(along(wedge, -layout.reach)), name(variable, false), ink(wedge));
            }
            WedgeRole::Occurrence { clause, literal } => {
                let text = format!("{} in C{}", name(literal.variable, literal.value), clause + 1);
                // Below its point, so that it is clear of the variable's own label.
                let [x, y] = place(along(wedge, -1));
                label([x, y + 29.0], text, ink(wedge));
            }
        }
    }
    for (&(at, _), number) in layout.clauses.iter().zip(1..) {
        label(place(at), format!("C{number}"), Ink::Text);
    }
    scene.shapes.extend(occurrences.iter().map(|wedge| Shape::dot(place(along(wedge, -1)), Ink::Muted, 4.0)));
    scene.shapes.extend(layout.clauses.iter().map(|&(at, _)| Shape::dot(place(at), Ink::Text, 5.0)));
    scene.key(Ink::Text, 0, "a clause's point");
    scene.key(Ink::Muted, 0, "a link from a literal to its variable");
    scene.titled(format!("{} as {} wedges", counted(layout.clauses.len(), "clause"), layout.wedges.len()))
}
