//! How a game is seen and pointed at. The browser reports gestures and paints scenes, and knows no rule.

use partita_core::Culprit;
use partita_games::Game;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Frame, Pixel, Scene, Shape, Sheet, View};

/// What a pointer did, or would do if it were pressed or let go now.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Gesture {
    pub at: Pixel,
    /// Where a drag began. `None` for a tap.
    pub from: Option<Pixel>,
    /// Whether it takes away from a draft, where a plain tap adds.
    pub back: bool,
}

/// What a player points with. A mouse plays at once, and a finger's move waits to be confirmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    Mouse,
    Finger,
}

impl Pointer {
    /// The word for pressing it, to begin a sentence.
    pub(crate) fn verb(self) -> &'static str {
        match self {
            Self::Mouse => "Click",
            Self::Finger => "Tap",
        }
    }
}

/// The pictures and gestures of one game.
pub trait Depict: Game {
    /// Whether a drag makes a move. Where it does not, it pans.
    fn drags(&self) -> bool {
        false
    }

    /// What to show at first. A 1-D game lies along y = 0.
    fn frame(&self) -> Frame;

    /// The same on any slice, in a game that can be shown on one.
    fn frame_on(&self, _sheet: &Sheet) -> Frame {
        self.frame()
    }

    /// Whether a view still shows all the pieces. On a board without edges it may not.
    fn in_sight(&self, _view: &View) -> bool {
        true
    }

    /// The position, with its latest move standing out. The browser shows the scores itself, and
    /// leaves out the title and the legend.
    fn scene(&self, view: &View) -> Scene;

    /// What the seat to move can do with the pointer, in a short sentence.
    fn prompt(&self, pointer: Pointer) -> String;

    /// Where the next move is put together by many taps and then confirmed: the move to start from.
    fn draft(&self) -> Option<Self::Move> {
        None
    }

    /// The move that a gesture means, legal or not. Given a draft, it is the draft as changed.
    fn gesture(&self, gesture: &Gesture, draft: Option<&Self::Move>, view: &View) -> Option<Self::Move>;

    /// Shapes over [`Depict::scene`] that show what a legal move, or a draft, would do.
    fn preview(&self, play: &Self::Move, after: &Self, view: &View) -> Vec<Shape>;

    /// Shapes over [`Depict::scene`] that show an illegal move and light up the pieces at fault.
    fn blame(&self, play: &Self::Move, culprits: &[Culprit], view: &View) -> Vec<Shape>;

    /// The position as a picture for a file.
    fn picture(&self) -> Scene {
        self.scene(&View::picture(&self.frame()))
    }
}
