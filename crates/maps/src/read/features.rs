//! GeoJSON: a collection, a feature, a bare geometry, or a sequence of these.
//!
//! Features are parsed one at a time from the text, so that a fault is reported by its feature and
//! a large file never becomes one tree of values.

use geojson::{Geometry, GeometryValue, Position};
use partita_core::text::{counted, excerpt};
use partita_core::{Error, Result};
use partita_geometry::plane::Vector;
use rayon::prelude::*;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::numbers::Hints;
use super::shapes::Parts;
use super::table::Record;
use super::{Layer, Place, Table, esri, lenient};
use crate::Polygon;

/// The members of any GeoJSON object that say where to look next.
#[derive(Deserialize)]
#[serde(expecting = "a GeoJSON object")]
struct Object<'a> {
    #[serde(rename = "type")]
    kind: Option<String>,
    crs: Option<Value>,
    id: Option<Value>,
    #[serde(borrow)]
    features: Option<Vec<&'a RawValue>>,
    #[serde(borrow)]
    geometry: Option<&'a RawValue>,
    #[serde(borrow)]
    properties: Option<&'a RawValue>,
    /// ArcGIS says so when it sends only some of the features.
    #[serde(rename = "exceededTransferLimit")]
    exceeded_limit: Option<Value>,
    /// How many features an OGC service has in all.
    #[serde(rename = "numberMatched")]
    matched: Option<Value>,
    /// The same from GeoServer.
    #[serde(rename = "totalFeatures")]
    total: Option<Value>,
}

impl Object<'_> {
    /// Whether this collection says that its server has more features than the `count` so far.
    fn is_cut_short(&self, count: usize) -> bool {
        let properties = self.properties.and_then(|raw| serde_json::from_str::<Value>(raw.get()).ok());
        let limit =
            self.exceeded_limit.as_ref().or(properties.as_ref().map(|it| &it["exceededTransferLimit"]));
        let promised = [&self.matched, &self.total].into_iter().find_map(|count| count.as_ref()?.as_u64());
        limit.is_some_and(|flag| flag == true) || promised.is_some_and(|promised| promised > count as u64)
    }
}

/// The features of a JSON file, gathered from all its pages.
#[derive(Default)]
pub struct Collection {
    pub places: Vec<Place>,
    pub records: Vec<Record>,
    /// Whether the last page says that its server has more.
    pub is_cut_short: bool,
    crs: Option<String>,
}

impl Collection {
    /// Takes note of the coordinate system that some part names.
    pub fn declare(&mut self, crs: Option<String>) -> Result<()> {
        match crs {
            Some(name) if *self.crs.get_or_insert_with(|| name.clone()) != name => {
                Err(Error::invalid("its parts name different coordinate systems. Convert them to one"))
            }
            _ => Ok(()),
        }
    }

    pub fn layer(self) -> Result<Layer> {
        let Self { places, records, is_cut_short, crs } = self;
        let note = is_cut_short.then(|| {
            format!(
                "its server says that it cut the download short at its limit, after {}. Fetch the rest",
                counted(places.len(), "feature")
            )
        });
        let table = Table::of_records(&records)?;
        Ok(Layer {
            table,
            places,
            crs,
            hints: Hints::POINTS,
            notes: note.into_iter().collect(),
            ..Layer::default()
        })
    }
}

pub fn read(text: &str, with_properties: bool) -> Result<Layer> {
    let unreadable = |error| Error::syntax(format!("this is not GeoJSON: {error}"));
    let text = lenient::strict(text);
    let mut collection = Collection::default();
    let mut features = Vec::new();
    for raw in serde_json::Deserializer::from_str(&text).into_iter::<&RawValue>() {
        let raw = raw.map_err(unreadable)?;
        let object: Object = serde_json::from_str(raw.get()).map_err(unreadable)?;
        collection.declare(object.crs.as_ref().map(crs_name))?;
        match (object.kind.as_deref(), &object.features) {
            (Some("Topology"), _) => return Err(Error::syntax("this is TopoJSON. Convert it to GeoJSON")),
            (None, _) if features.is_empty() && esri::is_esri(raw.get()) => return esri::read(&text),
            (None, _) => return Err(Error::syntax("this is not GeoJSON: it has no `type`")),
            (_, Some(members)) => {
                features.extend(members);
                // Of several pages, the last tells.
                collection.is_cut_short = object.is_cut_short(features.len());
            }
            _ => features.push(raw),
        }
    }
    (collection.places, collection.records) =
        features.par_iter().map(|raw| feature(raw, with_properties)).unzip();
    collection.layer()
}

/// The name in a `crs` member, or else its JSON, which no system has as its name.
fn crs_name(crs: &Value) -> String {
    let properties = &crs["properties"];
    let name = crs.as_str().or(properties["name"].as_str()).map(String::from);
    let code = properties["code"].as_u64().map(|code| format!("EPSG:{code}"));
    name.or(code).unwrap_or_else(|| crs.to_string())
}

/// An error without its position, which would count from the start of the feature.
pub fn cause(error: &serde_json::Error) -> String {
    excerpt(error.to_string().split(" at line ").next().unwrap_or(""))
}

fn geometry_of(raw: &RawValue) -> serde_json::Result<Geometry> {
    serde_json::from_str(raw.get()).or_else(|_| {
        let mut value: Value = serde_json::from_str(raw.get())?;
        lenient::mend_positions(&mut value);
        serde_json::from_str(&value.to_string())
    })
}

fn feature(raw: &RawValue, with_properties: bool) -> (Place, Record) {
    let fault = |error| Place::Bad(cause(&error));
    let object: Object = match serde_json::from_str(raw.get()) {
        Ok(object) => object,
        Err(error) => return (fault(error), Vec::new()),
    };
    let geometry =
        if object.kind.as_deref().is_none_or(|kind| kind == "Feature") { object.geometry } else { Some(raw) };
    let place = match geometry.map(geometry_of) {
        Some(Ok(geometry)) => place(&geometry),
        Some(Err(error)) => fault(error),
        None => Place::Nowhere,
    };
    let written = object.properties.filter(|_| with_properties);
    let mut properties = match written.map(|raw| serde_json::from_str(raw.get())).transpose() {
        Ok(Some(Value::Object(properties))) => properties,
        // PHP and R write an empty object as a list.
        Ok(Some(Value::Array(list))) if list.is_empty() => Map::new(),
        Ok(None) => Map::new(),
        Ok(Some(other)) if other == "" => Map::new(),
        Ok(Some(_)) => return (Place::Bad("its `properties` are not a JSON object".into()), Vec::new()),
        Err(error) => {
            return (Place::Bad(format!("its `properties` cannot be read ({})", cause(&error))), Vec::new());
        }
    };
    if let Some(id) = object.id {
        properties.entry("id").or_insert(id);
    }
    (place, record(properties))
}

pub fn record(properties: Map<String, Value>) -> Record {
    let cell = |(key, value): (String, Value)| match value {
        Value::String(text) => (key, text.trim().to_owned(), false),
        Value::Null => (key, String::new(), true),
        value => (key, value.to_string(), true),
    };
    properties.into_iter().map(cell).collect()
}

fn place(geometry: &Geometry) -> Place {
    let mut parts = Parts::default();
    gather(geometry, &mut parts)
        .map_or_else(|| Place::Bad("a position has fewer than two numbers".into()), |()| parts.place())
}

fn gather(geometry: &Geometry, parts: &mut Parts) -> Option<()> {
    let Parts { points, lines, polygons } = parts;
    let point = |position: &Position| position.as_slice().first_chunk().copied().map(Vector);
    let line = |positions: &Vec<Position>| positions.iter().map(point).collect::<Option<Vec<Vector>>>();
    let polygon = |rings: &Vec<Vec<Position>>| rings.iter().map(line).collect::<Option<Polygon>>();
    match &geometry.value {
        GeometryValue::Point { coordinates } => points.push(point(coordinates)?),
        GeometryValue::MultiPoint { coordinates } => points.extend(line(coordinates)?),
        GeometryValue::Polygon { coordinates } => polygons.push(polygon(coordinates)?),
        GeometryValue::MultiPolygon { coordinates } => {
            polygons.extend(coordinates.iter().map(polygon).collect::<Option<Vec<_>>>()?);
        }
        GeometryValue::GeometryCollection { geometries } => {
            geometries.iter().try_for_each(|member| gather(member, parts))?;
        }
        GeometryValue::LineString { coordinates } => lines.push(line(coordinates)?),
        GeometryValue::MultiLineString { coordinates } => lines.extend(polygon(coordinates)?),
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const POINT: &str = r#"{"type":"Feature","properties":{"n":5,"s":"a"},"geometry":{"type":"Point","coordinates":[1,2,30]}}"#;

    #[test]
    fn features_come_in_any_wrapping() {
        let collection = format!(
            r#"{{"bbox":[0,0,3,3],"features":[{POINT},{POINT}],"type":"FeatureCollection","crs":null}}"#
        );
        for text in [collection, format!("{POINT}\n{POINT}\n"), format!("\u{1e}{POINT}\n\u{1e}{POINT}")] {
            let layer = read(&text, true).unwrap();
            assert_eq!(layer.places, vec![Place::Point(Vector([1.0, 2.0])); 2]);
            assert_eq!(
                (layer.table.cell(1, 0), layer.table.is_literal(1, 0), layer.table.cell(1, 1)),
                ("5", true, "a")
            );
        }
    }

    #[test]
    fn one_bad_feature_spoils_no_other() {
        let bad = r#"{"type":"Feature","geometry":null},{"type":"Feature","geometry":{"type":"Point","coordinates":[1]}},7"#;
        let text = format!(r#"{{"type":"FeatureCollection","features":[{POINT},{bad}]}}"#);
        let note = Layer::read(&crate::Source::new("f", text), &Default::default())
            .unwrap()
            .finish(true)
            .unwrap()
            .concat();
        assert!(note.contains("skipped 3 rows: feature 2: no coordinates; feature 3"), "{note}");
    }
}
