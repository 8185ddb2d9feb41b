//! What the browser's Sites page asks about a map, and what it is told.

use std::collections::BTreeMap;
use std::sync::Arc;

use partita_core::{Budget, Result, Spelling};
use partita_draw::{Camera, Pixel, Scene, Shape, View, sites as draw};
use partita_geometry::number::to_f64;
use partita_geometry::plane::Vector;
use partita_maps::study::{Answer, Finding, NewSitesRequest, Options, Question, Unit};
use partita_maps::{Report, Role, Source, Study};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::request::Request;

/// A layer among the files that a page has sent, by the ids that the server gave them.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(untagged, deny_unknown_fields)]
#[ts(export)]
pub enum MapLayer {
    File(String),
    /// A file with the other parts of its Shapefile, or one of its layers or sheets.
    Composed {
        file: String,
        companions: Vec<String>,
        layer: Option<String>,
    },
}

impl MapLayer {
    /// The file's own comes first.
    pub fn ids(&self) -> impl Iterator<Item = &String> {
        let (Self::File(file) | Self::Composed { file, .. }) = self;
        let companions = if let Self::Composed { companions, .. } = self { &companions[..] } else { &[] };
        std::iter::once(file).chain(companions)
    }

    /// `files` are those of [`MapLayer::ids`], in order.
    pub fn open(&self, files: &[&Source]) -> Result<Source> {
        let spec = match self {
            Self::Composed { layer: Some(layer), .. } => format!("{}:{layer}", files[0].name),
            _ => files[0].name.clone(),
        };
        let named = |name: &str| files.iter().find(|file| file.name.eq_ignore_ascii_case(name));
        Source::open(&spec, |name| Ok(named(name).map(|file| file.bytes.clone())))
    }
}

/// The layers of a study, and how to read them.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct MapSource {
    pub files: BTreeMap<Role, MapLayer>,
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

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
pub struct MapCurveRequest {
    pub inquiry: MapInquiry,
    /// In pixels.
    width: u16,
}

impl Request for MapCurveRequest {
    type Subject = Arc<Answer>;
    /// The chart, if the answer has a curve.
    type Response = Option<Scene>;

    fn answer(&self, answer: &Arc<Answer>, _: &Budget) -> Result<Option<Scene>> {
        Ok(draw::curve(answer, self.width.clamp(200, 2000).into()))
    }
}

/// An answer as a page shows it, with what can be done next.
#[derive(Serialize, TS)]
#[ts(export)]
pub struct MapAnswer {
    report: Report,
    notes: Vec<String>,
    owners: Vec<String>,
    has_look_alike_owners: bool,
    /// Whether the search was cut short, so that asking again may do better.
    stopped: bool,
    has_map: bool,
    has_curve: bool,
    /// Whether a site can be tried at any point.
    has_trials: bool,
    /// The plane of the map. A view or a trial's point means nothing in another.
    projection: String,
    /// The extensions under which it can be saved.
    formats: Vec<&'static str>,
}

impl MapAnswer {
    /// The most rows in a table.
    const ROWS: usize = 100;

    pub fn new(study: &Study, answer: &Answer, spelling: Spelling) -> Self {
        let (setting, has_map) = (answer.setting(), study.has_places());
        let has_curve = matches!(&answer.finding, Finding::Best(found) if found.curve.is_some());
        let formats = [
            ("gpkg", has_map),
            ("geojson", has_map),
            ("csv", true),
            ("assignments.csv", study.check_assignments().is_ok()),
            ("png", has_map || has_curve),
            ("svg", has_map || has_curve),
        ];
        Self {
            report: answer.report(Self::ROWS).spelled(spelling),
            notes: setting.notes.iter().map(|note| note.spelled(spelling).to_string()).collect(),
            owners: owners(study),
            has_look_alike_owners: study.has_look_alike_owners(),
            stopped: match &answer.finding {
                Finding::Catchments(_) => false,
                Finding::Best(found) => found.stopped,
                Finding::Defended(found) => found.stopped,
                Finding::Fewest(found) => found.stopped,
                Finding::Closures(found) => found.stopped,
            },
            has_map,
            has_curve,
            has_trials: setting.unit != Unit::Cost,
            projection: setting.projection.clone(),
            formats: formats.into_iter().filter_map(|(format, exists)| exists.then_some(format)).collect(),
        }
    }
}

/// The owners to choose from: the first thousand.
pub fn owners(study: &Study) -> Vec<String> {
    study.owners().take(1000).map(String::from).collect()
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
