//! What "everything" is on a board without edges: every point, and some of every boundary.
//!
//! Vertices are left out, since two boundaries that are nearly parallel meet arbitrarily far away.

use partita_games::regions::{Regions, Surroundings};
use partita_geometry::number::ratio;
use partita_geometry::{Hyperplane, Rational, Scalar};

use crate::{Frame, Sheet, View};

/// A slice shows a boundary that it meets within this many times the boundary's true distance. One that
/// only grazes the slice meets it arbitrarily far away.
const GRAZING: i64 = 4;

pub fn frame(game: &Regions, sheet: &Sheet) -> Frame {
    let around = Surroundings::of(game);
    let corner = |reach: Rational| {
        sheet.axes.map(|axis| around.centre.get(axis).map_or(&reach / ratio(8, 1), |x| x + &reach))
    };
    let corners = [corner(-&around.reach), corner(around.reach.clone())];
    let feet = game.boundaries().iter().filter_map(|boundary| foot(boundary, &around, sheet));
    Frame::around(corners.into_iter().chain(feet).chain(cursor(sheet)))
}

pub fn in_sight(game: &Regions, view: &View) -> bool {
    let (width, height, around) = (view.width, view.height, Surroundings::of(game));
    let inside = |[x, y]: [f64; 2]| (0.0..width).contains(&x) && (0.0..height).contains(&y);
    let is_shown = |boundary: &Hyperplane| {
        view.trace(boundary).chord(&[[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]).is_some()
            || foot(boundary, &around, &view.sheet).is_none()
    };
    let cursor = cursor(&view.sheet).map(|flat| view.sheet.lift(&flat, game.rules().dimension));
    game.points().iter().all(|point| inside(view.place(point.at.exact())))
        && game.boundaries().iter().all(|boundary| is_shown(boundary))
        && cursor.is_none_or(|at| inside(view.place(&at)))
}

/// The spot that a slice was asked to go through.
fn cursor(sheet: &Sheet) -> Option<[Rational; 2]> {
    let through: Vec<Rational> = sheet.through.iter().map(|x| x.0.clone()).collect();
    (!through.is_empty()).then(|| sheet.flatten(&through))
}

/// The spot of a boundary's trace on the sheet that is nearest to the middle of the points.
fn foot(boundary: &Hyperplane, around: &Surroundings, sheet: &Sheet) -> Option<[Rational; 2]> {
    let (middle, normal) = (sheet.flatten(&around.centre), sheet.flatten(boundary.normal()));
    let slope = Some(Rational::dot(&normal, &normal)).filter(|slope| !slope.is_zero())?;
    let height = boundary.value(&sheet.lift(&middle, boundary.dimension()));
    let near = boundary.distance_squared(&around.centre).max(around.reach.sqr());
    let grazes = height.sqr() / &slope > near * ratio(GRAZING * GRAZING, 1);
    (!grazes).then(|| [0, 1].map(|axis| &middle[axis] - &normal[axis] * &height / &slope))
}

#[cfg(test)]
mod tests {
    use partita_core::json;
    use partita_games::Game;

    use super::*;

    fn played(dimension: usize, moves: &[&str]) -> Regions {
        let mut game =
            Regions::start(json::read(&format!(r#"{{"dimension": {dimension}}}"#)).unwrap()).unwrap();
        moves.iter().for_each(|text| game.play(&game.parse(text).unwrap(), None).unwrap());
        game
    }

    fn fitted(game: &Regions) -> View {
        View::fit(&frame(game, &Sheet::default()), 400.0, 300.0)
    }

    #[test]
    fn everything_includes_boundaries_far_from_the_points() {
        for (dimension, moves) in [
            (1, ["point 0", "boundary 1 50", "boundary 1 -900"]),
            (2, ["point 0 0", "boundary 1 1 70", "boundary 0 1 -1e6"]),
            (3, ["point 0 0 0", "boundary 1 0 1 70", "boundary 0 1 0 -500"]),
        ] {
            let game = played(dimension, &moves);
            assert!(!in_sight(&game, &fitted(&played(dimension, &moves[..1]))));
            let view = fitted(&game);
            let screen = [[0.0, 0.0], [400.0, 0.0], [400.0, 300.0], [0.0, 300.0]];
            assert!(game.boundaries().iter().all(|boundary| view.trace(boundary).chord(&screen).is_some()));
            assert!(in_sight(&game, &view));
        }
    }

    #[test]
    fn a_boundary_that_grazes_a_slice_does_not_shrink_it() {
        let game = played(3, &["point 0 0 0", "boundary 0.0001 0 1 0.5"]);
        assert_eq!(fitted(&game), fitted(&played(3, &["point 0 0 0"])));
        assert!(in_sight(&game, &fitted(&game)));
    }
}
