//! The shapes of a regions board, on the sheet of a view.
//!
//! In more dimensions this is a slice of the boundaries and regions, with the points projected onto it.
//! A point is hollow where its projection falls in another region than its own.

use partita_core::Culprit;
use partita_games::Game;
use partita_games::regions::{Move, Point, Region, Regions};
use partita_geometry::linear::meet;
use partita_geometry::number::{magnitude, power_of_ten, ratio};
use partita_geometry::plane::HalfPlane;
use partita_geometry::predicates::Filtered;
use partita_geometry::{Hyperplane, Rational};

use crate::{Anchor, Ink, Pixel, Shape, View};

pub const PIECE: f64 = 8.0;

/// Graph paper, whose spacing is a power of ten and shows the zoom.
pub fn grid(view: &View, dimension: usize) -> Vec<Shape> {
    let spacing = power_of_ten(magnitude(&(&*view.pixel * ratio(250, 1))));
    let origin = view.centre.each_ref().map(|x| Rational::from((&**x / &spacing).round()) * &spacing);
    let ([x, y], step) = (view.place(&origin), view.length(&spacing));
    let (w, h) = (view.width, view.height);
    let far = -view.canvas()[0][0].min(-w.max(h));
    let offsets =
        |side: f64| (-(side / step) as i32 - 1..=(side / step) as i32 + 1).map(move |i| f64::from(i) * step);
    if dimension == 1 {
        let y = view.place(&[])[1];
        let ticks = offsets(w).map(|dx| vec![[x + dx, y - 5.0], [x + dx, y + 5.0]]);
        return vec![Shape::lines(ticks.chain([vec![[-far, y], [w + far, y]]]).collect(), Ink::Muted, 1.0)];
    }
    let columns = offsets(w).map(|dx| vec![[x + dx, -far], [x + dx, h + far]]);
    let rows = offsets(h).map(|dy| vec![[-far, y + dy], [w + far, y + dy]]);
    vec![Shape::lines(columns.chain(rows).collect(), Ink::Faint, 1.0).faded(0.55)]
}

/// The boundaries as they cut a view. Tracing one is exact and slow, so it is done once for all regions.
pub struct Cuts {
    canvas: Vec<Pixel>,
    traces: Vec<HalfPlane>,
}

impl Cuts {
    pub fn new(game: &Regions, view: &View) -> Self {
        Self {
            canvas: view.canvas(),
            traces: game.boundaries().iter().map(|boundary| view.trace(boundary)).collect(),
        }
    }

    /// The part of the canvas in the region with these signs.
    pub fn cell(&self, signs: &[bool]) -> Vec<Pixel> {
        self.traces
            .iter()
            .zip(signs)
            .fold(self.canvas.clone(), |ring, (trace, &plus)| trace.side(plus).clip(&ring))
    }

    /// A region in its holder's colour, or grey where it is contested.
    pub fn tint(&self, region: &Region, opacity: f64) -> Shape {
        let (ink, opacity) =
            region.holder.map_or((Ink::Muted, opacity * 0.5), |seat| (Ink::Seat(seat), opacity));
        Shape::area(vec![self.cell(region.signs)], ink, opacity)
    }
}

pub fn boundary(boundary: &Hyperplane, view: &View, ink: Ink, width: f64) -> Option<Shape> {
    view.trace(boundary).chord(&view.canvas()).map(|[from, to]| Shape::line(from, to, ink, width))
}

/// The pieces, with the latest standing out.
pub fn pieces(game: &Regions, view: &View) -> Vec<Shape> {
    let mut shapes: Vec<Shape> =
        game.boundaries().iter().filter_map(|b| boundary(b, view, Ink::Text, 1.4)).collect();
    match game.last_move() {
        Some(Move::Boundary(last)) => shapes.extend(boundary(last, view, Ink::Text, 3.0)),
        Some(Move::Point(at)) => shapes.push(Shape::halo(view.place(at), Ink::Text, PIECE + 6.5)),
        _ => {}
    }
    let d = game.rules().dimension;
    for (point, number) in game.points().iter().zip(1usize..) {
        let (at @ [x, y], ink) = (view.place(point.at.exact()), Ink::Seat(point.seat));
        let projected = || Filtered::new(view.sheet.lift(&view.sheet.flatten(point.at.exact()), d));
        let filled = d <= 2 || game.signs(&projected()) == point.signs;
        shapes.push(Shape::Mark {
            at,
            form: point.seat,
            size: if filled { PIECE } else { PIECE - 2.0 },
            ink,
            filled,
        });
        if d > 2 || view.sheet.numbered {
            shapes.push(Shape::label([x + 15.0, y - 12.0], number.to_string(), ink, 11.0).bold());
        }
    }
    shapes
}

/// A move that has not been played, in a given ink.
pub fn ghost(game: &Regions, play: &Move, view: &View, ink: Ink) -> Option<Shape> {
    match play {
        Move::Point(at) => Some(Shape::Mark {
            at: view.place(at),
            form: game.turn().unwrap_or(0),
            size: PIECE,
            ink,
            filled: true,
        }),
        Move::Boundary(plane) => boundary(plane, view, ink, 3.0).map(Shape::dashed),
        Move::Pass => None,
    }
}

/// The side of a new boundary that each point is on, where a slice cannot show it. A is the `+` side.
pub fn sides(game: &Regions, play: &Move, view: &View) -> Vec<Shape> {
    let (Move::Boundary(plane), 3..) = (play, game.rules().dimension) else { return Vec::new() };
    let letter = |point: &Point| {
        let [x, y] = view.place(point.at.exact());
        let side = if plane.side(&point.at).is_gt() { "A" } else { "B" };
        Shape::label([x - 15.0, y - 12.0], side, Ink::Text, 12.0).bold()
    };
    game.points().iter().map(letter).collect()
}

/// The pieces at fault, lit up and numbered as the message numbers them, and the line that they share.
pub fn culprits(game: &Regions, play: &Move, culprits: &[Culprit], view: &View) -> Vec<Shape> {
    let (new_point, new_boundary) = match play {
        Move::Point(at) => (Some(at.as_slice()), None),
        Move::Boundary(plane) => (None, Some(plane)),
        Move::Pass => (None, None),
    };
    let plane = |index: usize| game.boundaries().get(index).map(AsRef::as_ref).or(new_boundary);
    let (mut shapes, mut spots) = (Vec::new(), Vec::new());
    for culprit in culprits {
        match culprit {
            Culprit::Boundary(index) => {
                shapes.extend(plane(*index).and_then(|plane| boundary(plane, view, Ink::Alert, 3.0)))
            }
            Culprit::Point(index) => {
                let old = game.points().get(*index).map(|point| view.place(point.at.exact()));
                let number = |[x, y]: Pixel| {
                    Shape::label([x + 19.0, y - 14.0], (index + 1).to_string(), Ink::Alert, 13.0)
                };
                shapes.extend(old.map(|at| number(at).bold().anchored(Anchor::Start)));
                spots.extend(old.or(new_point.map(|at| view.place(at))));
            }
            Culprit::Vertex(on) => {
                let rows = on.iter().filter_map(|&index| plane(index)).map(|plane| plane.row().to_vec());
                spots.extend(meet(rows.collect()).map(|at| view.place(&at)));
            }
        }
    }
    shapes.push(Shape::lines(vec![spots.clone()], Ink::Alert, 1.5).dashed());
    shapes.extend(spots.into_iter().map(|at| Shape::halo(at, Ink::Alert, PIECE + 7.0)));
    shapes
}
