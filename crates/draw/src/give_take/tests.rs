use partita_core::seeded;
use partita_games::Game;
use partita_games::give_take::families::Family;
use partita_games::give_take::{GiveTake, Move, Rules};
use partita_geometry::arrangement::Side;

use super::layout::Layout;
use crate::{Depict, Gesture, Pixel, View};

fn tap(game: &GiveTake, at: Pixel, draft: Option<&Move>, view: &View) -> Option<Move> {
    game.gesture(&Gesture { at, from: None, back: false }, draft, view)
}

#[test]
fn every_cell_line_and_side_can_be_tapped() {
    for (family, dimension) in [
        (Family::Points, 1),
        (Family::Tangents, 2),
        (Family::Pencil, 2),
        (Family::Grid, 2),
        (Family::Random, 4),
    ] {
        let arrangement = family.make(Some(5), Some(dimension), &mut seeded(0, 0)).unwrap();
        let mut game =
            GiveTake::start(Rules { budget: Some(99), ..Rules::on(arrangement.hyperplanes().to_vec()) })
                .unwrap();
        let view = View::fit(&game.frame(), 700.0, 500.0);
        let Layout { patches, handles, .. } = Layout::new(game.board(), &view);
        let mut draft = game.draft().unwrap();
        for patch in &patches {
            draft = tap(&game, patch.centre, Some(&draft), &view).unwrap();
        }
        game.play(&draft, None).unwrap();
        assert!(game.pebbles().iter().all(|&count| count == 2), "{family:?}: {draft}");

        for (line, handle) in handles.iter().enumerate() {
            assert_eq!(tap(&game, handle.badge.unwrap(), None, &view), Some(Move::Line(line)));
            let named = game.after(&Move::Line(line), None).unwrap();
            for patch in &patches {
                let side: Side = game.board().cells()[patch.cell].side(line);
                assert_eq!(tap(&named, patch.centre, None, &view), Some(Move::Take(side)));
            }
        }
    }
}

#[test]
fn a_patch_lies_in_its_cell() {
    let arrangement = Family::Random.make(Some(9), None, &mut seeded(5, 0)).unwrap();
    let game =
        GiveTake::start(Rules { budget: Some(99), ..Rules::on(arrangement.hyperplanes().to_vec()) }).unwrap();
    let view = View::picture(&game.frame());
    let patches = Layout::new(game.board(), &view).patches;
    assert_eq!(patches.len(), 46);
    for patch in patches.iter().filter(|patch| patch.room > 1.0) {
        let point = view.locate(patch.centre);
        let signs = arrangement
            .hyperplanes()
            .iter()
            .map(|line| Side::plus_if(line.value(&point) > Default::default()));
        assert_eq!(game.board().find(&signs.collect()), Some(patch.cell));
    }
}
