//! Pictures and gestures of the regions game.

mod framing;
mod graph;
mod paint;
mod solid;

pub use graph::Graph;
pub use solid::Solid;

use partita_core::Culprit;
use partita_core::text::{counted, short};
use partita_games::regions::{Move, Regions};
use partita_games::{Game, floats};
use partita_geometry::Hyperplane;
use partita_geometry::number::{ratio, rounded};

use crate::{Depict, Frame, Gesture, Ink, Pointer, Scene, Shape, Sheet, View};

const TINT: f64 = 0.24;

impl Depict for Regions {
    fn drags(&self) -> bool {
        true
    }

    fn frame(&self) -> Frame {
        self.frame_on(&Sheet::default())
    }

    fn frame_on(&self, sheet: &Sheet) -> Frame {
        framing::frame(self, sheet)
    }

    fn in_sight(&self, view: &View) -> bool {
        framing::in_sight(self, view)
    }

    fn scene(&self, view: &View) -> Scene {
        let d = self.rules().dimension;
        let slice = if d > 2 {
            format!(" (a slice of {d} dimensions, with the points projected)")
        } else {
            String::new()
        };
        let mut scene =
            view.scene().titled(format!("Regions after {}{slice}", counted(self.moves_played(), "move")));
        scene.shapes.extend(paint::grid(view, d));
        let cuts = paint::Cuts::new(self, view);
        scene.shapes.extend(self.regions().iter().map(|region| cuts.tint(region, TINT)));
        scene.shapes.extend(paint::pieces(self, view));
        for (seat, score) in floats(&self.scores()).into_iter().enumerate() {
            scene.key(Ink::Seat(seat), seat, format!("{}: {}", self.seat_name(seat), short(score, 4)));
        }
        scene
    }

    fn prompt(&self, pointer: Pointer) -> String {
        match (self.boundaries().len() < self.rules().boundary_limit(), pointer) {
            (true, Pointer::Mouse) => "Click to place a point, or drag to draw a boundary.".into(),
            (true, Pointer::Finger) => "Tap to place a point, or choose Boundary and drag.".into(),
            (false, _) => format!("{} to place a point. No boundaries are left.", pointer.verb()),
        }
    }

    fn gesture(&self, gesture: &Gesture, _draft: Option<&Move>, view: &View) -> Option<Move> {
        let d = self.rules().dimension;
        let at = view.sheet.lift(&view.locate(gesture.at), d);
        let Some(from) = gesture.from else { return Some(Move::Point(at)) };
        let normal = if d == 1 { [1.0, 0.0] } else { [gesture.at[1] - from[1], gesture.at[0] - from[0]] };
        let size = normal[0].hypot(normal[1]);
        let decimal = |x: f64| ratio((x * 1e4).round() as i64, 10_000);
        let mut lean = Some(decimal(view.sheet.tilt.clamp(-89.0, 89.0).to_radians().tan()));
        let normal =
            view.sheet.spread(&normal.map(|x| decimal(x / size)), d, |_| lean.take().unwrap_or_default());
        let mut row = Hyperplane::through(&at, normal).ok()?.row().to_vec();
        row[d] = rounded(&row[d], &(&*view.pixel / ratio(2, 1)));
        Hyperplane::new(row).ok().map(Move::Boundary)
    }

    /// Repaints each region whose points the move would change.
    fn preview(&self, play: &Move, after: &Self, view: &View) -> Vec<Shape> {
        let (before, ink) = (self.regions(), Ink::Seat(self.turn().unwrap_or(0)));
        let (cuts, mut shapes) = (paint::Cuts::new(after, view), Vec::new());
        for region in
            after.regions().iter().filter(|region| before.iter().all(|old| old.points != region.points))
        {
            shapes.push(Shape::area(vec![cuts.cell(region.signs)], Ink::Paper, 0.85));
            shapes.push(cuts.tint(region, TINT * 1.4));
        }
        shapes.extend(paint::pieces(self, view));
        shapes.extend(paint::ghost(self, play, view, ink));
        shapes.extend(paint::sides(self, play, view));
        shapes
    }

    fn blame(&self, play: &Move, culprits: &[Culprit], view: &View) -> Vec<Shape> {
        let mut shapes = paint::culprits(self, play, culprits, view);
        shapes.extend(paint::ghost(self, play, view, Ink::Alert));
        shapes
    }
}
