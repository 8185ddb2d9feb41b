//! Questions about real maps. Catchments, and the sites to open or to close, are one request, [`Question`].

use std::collections::BTreeMap;
use std::sync::Arc;

use partita_core::{Budget, Result, Spelling};
use partita_draw::{Camera, Pixel, Scene, Shape, View, sites as draw};
use partita_geometry::number::to_f64;
use partita_geometry::plane::Vector;
use partita_maps::study::{Answer, Files, NewSitesRequest, Options, Question};
use partita_maps::{Format, Report, Role, Source, Study};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::request::Request;

/// The subject of these questions. `file` gives the file that has a role, if any does, and `add` holds
/// sites whose effect is to be shown.
///
/// ```
/// use partita_app::{Request, sites};
/// use partita_core::{Budget, json};
/// use partita_maps::{Role, Source, study::Question};
///
/// let region = r#"{"type": "Polygon", "coordinates": [[[0, 0], [8, 0], [8, 5], [0, 5], [0, 0]]]}"#;
/// let file = |role| match role {
///     Role::Region => Ok(Some(Source::new("town.geojson", region))),
///     Role::Sites => Ok(Some(Source::new("shops.csv", "x,y\n1,1\n7,4\n"))),
///     _ => Ok(None),
/// };
/// let study = sites::load(file, None, &json::read(r#"{"crs": "plane"}"#)?)?;
/// let response = Question::Catchments { huff: None }.answer(&study, &Budget::default())?;
/// assert_eq!(response.setting().region_area.map(f64::round), Some(40.0));
/// # Ok::<(), partita_core::Error>(())
/// ```
pub fn load(
    mut file: impl FnMut(Role) -> Result<Option<Source>>,
    add: Option<Source>,
    options: &Options,
) -> Result<Study> {
    let files = Files {
        region: file(Role::Region)?,
        sites: file(Role::Sites)?,
        demand: file(Role::Demand)?,
        add,
        allowed: file(Role::Allowed)?,
        candidates: file(Role::Candidates)?,
        roads: file(Role::Roads)?,
        costs: file(Role::Costs)?,
    };
    Study::load(&files, options)
}

impl Request for Question {
    type Subject = Study;
    type Response = Answer;

    fn answer(&self, study: &Study, budget: &Budget) -> Result<Answer> {
        study.answer(self, budget)
    }

    fn picture(study: &Study, answer: &Answer) -> Result<Option<Scene>> {
        draw::picture(study, answer)
    }

    fn spelled(answer: Answer, spelling: Spelling) -> Answer {
        answer.spelled(spelling)
    }

    fn layer(study: &Study, answer: &Answer, format: Format) -> Result<Option<Vec<u8>>> {
        study.export(answer, format).map(Some)
    }

    fn assignments(study: &Study, answer: &Answer) -> Result<Option<Vec<u8>>> {
        study.assignments(answer).map(Some)
    }
}

/// The files of a study, by the names that the server gave them, and how to read them.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct MapSource {
    pub files: BTreeMap<Role, String>,
    pub options: Options,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
pub struct MapInquiry {
    pub map: MapSource,
    pub question: Question,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
pub struct MapRenderRequest {
    pub inquiry: MapInquiry,
    camera: Camera,
}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct MapRenderResponse {
    scene: Scene,
    view: View,
}

impl Request for MapRenderRequest {
    type Subject = (Arc<Study>, Arc<Answer>);
    type Response = MapRenderResponse;

    fn answer(&self, (study, answer): &Self::Subject, _: &Budget) -> Result<MapRenderResponse> {
        let view = draw::fathomable(study, self.camera.view(|| draw::frame(study))?);
        Ok(MapRenderResponse { scene: draw::scene(study, answer, &view)?, view })
    }
}

/// Where a trial site is: under a pixel of the view, or at the point of an earlier answer.
#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MapPlace {
    Pixel(Pixel),
    Point([f64; 2]),
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
pub struct MapTrialRequest {
    pub map: MapSource,
    wish: NewSitesRequest,
    view: View,
    place: MapPlace,
}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct MapTrial {
    /// As `X,Y`, which is how a site is added.
    at: String,
    point: [f64; 2],
    pixel: Pixel,
    shapes: Vec<Shape>,
    report: Report,
    /// What keeps a new site from standing here.
    fault: Option<&'static str>,
}

impl Request for MapTrialRequest {
    type Subject = Study;
    type Response = MapTrial;

    fn answer(&self, study: &Study, _: &Budget) -> Result<MapTrial> {
        let view = &self.view;
        view.check()?;
        let (point, play) = match self.place {
            MapPlace::Pixel(pixel) => (view.locate(pixel).each_ref().map(to_f64), 0.5 * to_f64(&view.pixel)),
            MapPlace::Point(point) => (point, 0.0),
        };
        let trial = study.trial(&self.wish, Vector(point), play)?;
        Ok(MapTrial {
            at: trial.at.join(","),
            point: trial.point.0,
            pixel: view.placer()(trial.point.0),
            shapes: draw::trial(&trial, view),
            report: trial.report(&study.setting()),
            fault: trial.fault,
        })
    }
}
