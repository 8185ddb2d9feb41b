//! Drawing a game, and trying the move under the pointer.

use partita_core::{Budget, Message, Result, Spelling, seeded};
use partita_draw::{Camera, Depict, Gesture, Pointer, Scene, Shape, View};
use partita_games::{AnyGame, AnyPlaythrough, Game, floats, nudged};
use partita_geometry::number::ratio;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::effect::effect;
use super::record::RecordPrefix;
use crate::request::Request;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
pub struct RenderRequest {
    pub source: RecordPrefix,
    pub(super) camera: Camera,
    /// Whether to widen the view when a piece falls outside it.
    pub(super) follow: bool,
}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct RenderResponse {
    pub scene: Scene,
    pub view: View,
    turn: Option<usize>,
    scores: Vec<f64>,
    /// What a mouse can do now, and what a finger can.
    prompt: String,
    touch_prompt: String,
    drags: bool,
    draft: Option<String>,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
pub struct PreviewRequest {
    pub source: RecordPrefix,
    camera: Camera,
    gesture: Option<Gesture>,
    /// A typed move, or the draft that the gesture changes.
    play: Option<String>,
    /// Whether `play` was set by a slider or the like, and so may be nudged as a gesture is.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    nudge: bool,
}

/// What a move would do. Without `play`, the gesture means nothing.
#[derive(Default, Serialize, TS)]
#[ts(export)]
pub struct Preview {
    play: Option<String>,
    shapes: Vec<Shape>,
    scores: Option<Vec<f64>>,
    remark: Option<String>,
    /// What a legal move does, in a sentence.
    effect: Option<String>,
    /// Why the move is illegal.
    #[ts(type = "string | null")]
    problem: Option<Message>,
}

fn view_of(game: &AnyGame, camera: &Camera) -> Result<View> {
    camera.view(|| game.frame_on(&camera.sheet.clone().unwrap_or_default()))
}

impl Request for RenderRequest {
    type Subject = AnyPlaythrough;
    type Response = RenderResponse;

    fn answer(&self, so_far: &AnyPlaythrough, _: &Budget) -> Result<RenderResponse> {
        let game = so_far.game();
        let mut view = view_of(game, &self.camera)?;
        if self.follow && !game.in_sight(&view) {
            view = view_of(game, &Camera { view: None, ..self.camera.clone() })?;
        }
        Ok(RenderResponse {
            scene: game.scene(&view),
            view,
            turn: game.turn(),
            scores: so_far.scores(),
            prompt: game.prompt(Pointer::Mouse),
            touch_prompt: game.prompt(Pointer::Finger),
            drags: game.drags(),
            draft: game.draft().map(|draft| draft.to_string()),
        })
    }
}

/// A pointed move is nudged by under a pixel where that makes it legal. A typed one is never changed.
impl Request for PreviewRequest {
    type Subject = AnyPlaythrough;
    type Response = Preview;

    fn answer(&self, so_far: &AnyPlaythrough, _: &Budget) -> Result<Preview> {
        let game = so_far.game();
        let view = view_of(game, &self.camera)?;
        let given = self.play.as_deref().map(|text| game.parse(text)).transpose()?;
        let play = match &self.gesture {
            Some(gesture) => game.turn().and_then(|_| game.gesture(gesture, given.as_ref(), &view)),
            None => given,
        };
        let Some(play) = play else { return Ok(Preview::default()) };
        let tried = match self.gesture.is_some() || self.nudge {
            true => nudged(game, &play, &(&*view.pixel / ratio(2, 1)), &mut seeded(0, 0)),
            false => game.after(&play, None).map(|after| (play.clone(), after)),
        };
        Ok(match tried {
            Ok((play, after)) => Preview {
                shapes: game.preview(&play, &after, &view),
                play: Some(play.to_string()),
                scores: Some(floats(&after.scores())),
                remark: after.remark(),
                effect: effect(game, &play, &after),
                problem: None,
            },
            Err(error) => Preview {
                shapes: game.blame(&play, &error.culprits, &view),
                play: Some(play.to_string()),
                problem: Some(error.message),
                ..Preview::default()
            },
        })
    }

    fn spelled(preview: Preview, spelling: Spelling) -> Preview {
        Preview { problem: preview.problem.as_ref().map(|problem| problem.spelled(spelling)), ..preview }
    }
}
