//! A position as a picture for a file, drawn by the same requests that draw it on the screen.

use partita_core::{Budget, Error, Result};
use partita_draw::{Camera, Depict, Scene};
use partita_games::AnyPlaythrough;
use serde::Deserialize;
use ts_rs::TS;

use super::insight::{Insight, InsightRequest};
use super::record::RecordPrefix;
use super::render::RenderRequest;
use crate::request::Request;

/// A larger screen is drawn smaller, since an image takes memory by its area.
const MAX_SIDE: f64 = 1600.0;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
pub struct PictureRequest {
    record: String,
    at: Option<usize>,
    /// What the screen shows. Without it, the whole position.
    #[ts(optional)]
    camera: Option<Camera>,
    /// What a solver has added to the screen.
    #[ts(optional)]
    pub insight: Option<Insight>,
}

impl PictureRequest {
    pub fn source(&self) -> RecordPrefix {
        RecordPrefix { record: self.record.clone(), at: self.at }
    }
}

impl Request for PictureRequest {
    type Subject = AnyPlaythrough;
    type Response = Scene;

    fn answer(&self, so_far: &AnyPlaythrough, budget: &Budget) -> Result<Scene> {
        let look = |camera: &Camera| RenderRequest {
            source: self.source(),
            camera: camera.reduced(MAX_SIDE),
            follow: false,
        };
        match (self.camera.as_ref().map(look), self.insight) {
            (Some(look), Some(insight)) => Ok(InsightRequest { look, insight }.answer(so_far, budget)?.scene),
            (Some(look), None) => Ok(look.answer(so_far, budget)?.scene),
            (None, Some(_)) => Err(Error::invalid("an `insight` needs a `camera`")),
            (None, None) => Ok(so_far.game().picture()),
        }
    }
}
