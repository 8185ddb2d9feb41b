//! The game in the browser: a tap places a point.

use partita_core::Culprit;
use partita_core::text::short;
use partita_games::Game;
use partita_games::voronoi::{Move, Voronoi};
use partita_geometry::number::to_f64;

use super::layout::Layout;
use super::{board, cells};
use crate::{Depict, Frame, Gesture, Ink, Pointer, Scene, Shape, View};

impl Depict for Voronoi {
    fn frame(&self) -> Frame {
        Layout::new(self.board().space()).frame()
    }

    fn scene(&self, view: &View) -> Scene {
        let mut scene = board::scene(self.board(), view);
        if let Some((site, at)) =
            self.board().sites().last().zip(board::mark_places(self.board(), view).pop())
        {
            scene.add(Shape::halo(at, Ink::Seat(site.seat), 2.0 * board::mark_size(self.board(), view)));
        }
        scene
    }

    fn prompt(&self, pointer: Pointer) -> String {
        let target = if self.board().space().dimension() > 2 { "a slice" } else { "the board" };
        format!("{} {target} to place a site.", pointer.verb())
    }

    fn gesture(&self, gesture: &Gesture, _draft: Option<&Move>, view: &View) -> Option<Move> {
        Some(Move(Layout::new(self.board().space()).locate(gesture.at, view)))
    }

    fn preview(&self, play: &Move, after: &Self, view: &View) -> Vec<Shape> {
        let (before, after) = (self.board(), after.board());
        let Some(seat) = self.turn() else { return Vec::new() };
        let mut patches = cells::patches(after, before.sites().len()..after.sites().len(), view);
        patches.retain(|patch| !patch.neutral);
        let rings = patches.iter().flat_map(|patch| patch.rings.clone()).collect();
        let mut shapes = vec![Shape::area(rings, Ink::Paper, 0.55)];
        shapes.extend(board::tints(after, &patches, 0.42));
        shapes.push(Shape::lines(board::borders(patches), Ink::Seat(seat), 2.0));
        shapes.extend(board::marks(after, view));
        let gain =
            to_f64(&((&after.score().areas[seat] - &before.score().areas[seat]) / before.space().measure()));
        let [x, y] = Layout::new(before.space()).place(&play.0, view);
        shapes.push(
            Shape::label([x, y - 22.0], format!("+{}%", short(100.0 * gain, 3)), Ink::Text, 13.0).bold(),
        );
        shapes
    }

    fn blame(&self, play: &Move, culprits: &[Culprit], view: &View) -> Vec<Shape> {
        let (position, layout) = (self.board(), Layout::new(self.board().space()));
        let at_fault = culprits.iter().filter_map(|culprit| match culprit {
            Culprit::Point(site) => position.sites().get(*site),
            _ => None,
        });
        let mut shapes = Vec::new();
        for site in at_fault {
            shapes.extend(
                board::zone(position, &site.at, view).map(|ring| Shape::area(vec![ring], Ink::Alert, 0.2)),
            );
            shapes.push(Shape::halo(layout.place(&site.at, view), Ink::Alert, 13.0));
        }
        if !position.space().contains(&play.0) {
            shapes.push(Shape::outline(board::rings(position, view), Ink::Alert, 2.5));
        }
        let (at, form) = (layout.place(&play.0, view), self.turn().unwrap_or(0));
        shapes.push(Shape::Mark { at, form, size: 7.0, ink: Ink::Alert, filled: false });
        shapes
    }
}

#[cfg(test)]
mod tests {
    use partita_core::{json, seeded};
    use partita_geometry::plane::signed_area;

    use super::*;

    const BOARDS: [&str; 7] = [
        r#"{"box": [3, 2]}"#,
        r#"{"box": [2]}"#,
        r#"{"torus": [5]}"#,
        r#"{"torus": [1, 2]}"#,
        r#"{"box": [1, 1, 2]}"#,
        r#"{"torus": [1, 1, 1]}"#,
        r#"{"polygon": [[5, 5], [8, 5], [8, 8], [6.5, 7.5], [5, 8]], "holes": [[[6, 6], [7, 6], [7, 7]]]}"#,
    ];

    fn played(board: &str, metric: &str) -> Voronoi {
        let rules =
            format!(r#"{{"game": "voronoi", "board": {board}, "metric": "{metric}", "points": [3, 3]}}"#);
        let (mut game, mut rng) = (Voronoi::start(json::read(&rules).unwrap()).unwrap(), seeded(1, 0));
        for _ in 0..5 {
            game.play(&game.random_move(&mut rng).unwrap(), None).unwrap();
        }
        game
    }

    #[test]
    fn the_drawn_cells_cover_the_drawn_board() {
        for (board, metric) in itertools::iproduct!(BOARDS, ["euclidean", "manhattan"]) {
            let game = played(board, metric);
            let view = View::picture(&game.frame());
            let patches = cells::patches(game.board(), 0..5, &view);
            let covered: f64 =
                patches.iter().flat_map(|patch| &patch.rings).map(|ring| signed_area(ring)).sum();
            let rings: Vec<f64> =
                board::rings(game.board(), &view).iter().map(|ring| signed_area(ring)).collect();
            let whole = if board == BOARDS[2] { rings[1] - rings[0] } else { rings.iter().sum() };
            assert!(
                (covered.abs() / whole.abs() - 1.0).abs() < 1e-3,
                "{board} {metric}: {covered} of {whole}"
            );
        }
    }

    #[test]
    fn a_tap_on_a_site_means_a_point_that_is_drawn_there() {
        for board in BOARDS {
            let game = played(board, "euclidean");
            let (view, layout) = (View::picture(&game.frame()), Layout::new(game.board().space()));
            for site in game.board().sites() {
                let at = layout.place(&site.at, &view);
                let play = game.gesture(&Gesture { at, from: None, back: false }, None, &view).unwrap();
                let [x, y] = layout.place(&play.0, &view);
                assert!(
                    game.board().space().contains(&play.0) && (x - at[0]).hypot(y - at[1]) < 1.0,
                    "{board}"
                );
            }
        }
    }
}
