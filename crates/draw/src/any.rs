//! The pictures and gestures of whichever game an [`AnyGame`] holds. A move of another game shows nothing.

use partita_core::Culprit;
use partita_games::{AnyGame, AnyMove, each_game};

use crate::{Depict, Frame, Gesture, Pointer, Scene, Shape, Sheet, View};

impl Depict for AnyGame {
    fn drags(&self) -> bool {
        each_game!(self, game => game.drags())
    }

    fn frame(&self) -> Frame {
        each_game!(self, game => game.frame())
    }

    fn frame_on(&self, sheet: &Sheet) -> Frame {
        each_game!(self, game => game.frame_on(sheet))
    }

    fn in_sight(&self, view: &View) -> bool {
        each_game!(self, game => game.in_sight(view))
    }

    fn scene(&self, view: &View) -> Scene {
        each_game!(self, game => game.scene(view))
    }

    fn prompt(&self, pointer: Pointer) -> String {
        each_game!(self, game => game.prompt(pointer))
    }

    fn picture(&self) -> Scene {
        each_game!(self, game => game.picture())
    }

    fn draft(&self) -> Option<AnyMove> {
        each_game!(self, Same(game), Own => game.draft().map(Own))
    }

    fn gesture(&self, gesture: &Gesture, draft: Option<&AnyMove>, view: &View) -> Option<AnyMove> {
        each_game!(self, Same(game), Own => {
            let draft = if let Some(Own(draft)) = draft { Some(draft) } else { None };
            game.gesture(gesture, draft, view).map(Own)
        })
    }

    fn preview(&self, play: &AnyMove, after: &Self, view: &View) -> Vec<Shape> {
        each_game!(self, Same(game), Own => match (play, after) {
            (Own(play), Same(after)) => game.preview(play, after, view),
            _ => Vec::new(),
        })
    }

    fn blame(&self, play: &AnyMove, culprits: &[Culprit], view: &View) -> Vec<Shape> {
        each_game!(self, Same(game), Own => match play {
            Own(play) => game.blame(play, culprits, view),
            _ => Vec::new(),
        })
    }
}
