//! Esri JSON, as an ArcGIS server answers a query with `f=json`: a feature set, several pages of one, or
//! a bare geometry.

use partita_core::text::excerpt;
use partita_core::{Error, Result};
use partita_geometry::plane::Vector;
use rayon::prelude::*;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::features::{Collection, cause, record};
use super::shapes::{CURVED, Parts};
use super::table::Record;
use super::{Layer, Place, rings};

/// The keys that only Esri's JSON has.
const MARKS: [&str; 7] =
    ["geometryType", "spatialReference", "attributes", "rings", "paths", "objectIdFieldName", "error"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a feature set")]
struct Page<'a> {
    #[serde(borrow)]
    features: Option<Vec<&'a RawValue>>,
    spatial_reference: Option<Value>,
    exceeded_transfer_limit: Option<bool>,
    transform: Option<IgnoredAny>,
    error: Option<Value>,
}

#[derive(Deserialize)]
#[serde(expecting = "a feature")]
struct Feature {
    attributes: Option<Map<String, Value>>,
    geometry: Option<Geometry>,
}

/// Any height or measure comes after x and y, and may be null.
type Position = Vec<Option<f64>>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a geometry")]
struct Geometry {
    /// Null or `"NaN"` in an empty point.
    x: Value,
    y: Value,
    points: Vec<Position>,
    paths: Vec<Vec<Position>>,
    rings: Vec<Vec<Position>>,
    curve_paths: Option<IgnoredAny>,
    curve_rings: Option<IgnoredAny>,
    spatial_reference: Option<Value>,
}

/// Whether a JSON object with no `type` is Esri's.
pub fn is_esri(text: &str) -> bool {
    MARKS.iter().any(|key| text.contains(&format!("\"{key}\"")))
}

/// A number, also if it is written as a string.
fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|number: &f64| number.is_finite())
}

/// The system that a `spatialReference` names.
fn system(reference: &Value) -> Option<String> {
    let code = number(&reference["latestWkid"]).or(number(&reference["wkid"])).map(|code| code.to_string());
    code.or_else(|| Some(reference["wkt"].as_str().or(reference["wkt2"].as_str())?.into()))
}

pub fn read(text: &str) -> Result<Layer> {
    let unreadable = |error| Error::syntax(format!("this is not Esri JSON: {error}"));
    let mut collection = Collection::default();
    for raw in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let raw = raw.map_err(unreadable)?;
        let page: Page = serde_json::from_str(raw.get()).map_err(unreadable)?;
        if let Some(error) = page.error {
            let message = error["message"].as_str().map_or_else(|| error.to_string(), String::from);
            return Err(Error::invalid(format!(
                "this is a server's error, and no layer: {}",
                excerpt(&message)
            )));
        }
        if page.transform.is_some() {
            return Err(Error::invalid(
                "its coordinates are quantized. Query again without `quantizationParameters`",
            ));
        }
        collection.declare(page.spatial_reference.as_ref().and_then(system))?;
        collection.is_cut_short = page.exceeded_transfer_limit == Some(true);
        let read: Vec<(Place, Record, Option<String>)> = match page.features {
            Some(features) => {
                features.par_iter().map(|raw| feature(serde_json::from_str(raw.get()))).collect()
            }
            None => vec![feature(lone(raw))],
        };
        for (place, record, system) in read {
            collection.declare(system.filter(|_| page.spatial_reference.is_none()))?;
            collection.places.push(place);
            collection.records.push(record);
        }
    }
    collection.layer()
}

/// A feature on its own, or a bare geometry.
fn lone(raw: &RawValue) -> serde_json::Result<Feature> {
    let feature: Feature = serde_json::from_str(raw.get())?;
    let geometry = feature.geometry.map_or_else(|| serde_json::from_str(raw.get()), Ok)?;
    Ok(Feature { geometry: Some(geometry), ..feature })
}

fn feature(parsed: serde_json::Result<Feature>) -> (Place, Record, Option<String>) {
    match parsed {
        Ok(Feature { attributes, geometry }) => {
            let geometry = geometry.unwrap_or_default();
            let place = place(&geometry)
                .unwrap_or_else(|| Place::Bad("a position has fewer than two numbers".into()));
            (
                place,
                record(attributes.unwrap_or_default()),
                geometry.spatial_reference.as_ref().and_then(system),
            )
        }
        Err(error) => (Place::Bad(cause(&error)), Record::new(), None),
    }
}

fn place(geometry: &Geometry) -> Option<Place> {
    if geometry.curve_paths.is_some() || geometry.curve_rings.is_some() {
        return Some(Place::Bad(CURVED.into()));
    }
    let point = |position: &Position| Some(Vector([(*position.first()?)?, (*position.get(1)?)?]));
    let path = |positions: &Vec<Position>| positions.iter().map(point).collect::<Option<Vec<Vector>>>();
    let paths = |paths: &[Vec<Position>]| paths.iter().map(path).collect::<Option<Vec<_>>>();
    let mut points = path(&geometry.points)?;
    points.extend(number(&geometry.x).zip(number(&geometry.y)).map(|(x, y)| Vector([x, y])));
    Some(
        Parts { points, lines: paths(&geometry.paths)?, polygons: rings::nested(paths(&geometry.rings)?) }
            .place(),
    )
}
