//! GeoJSON: a collection, a feature, a bare geometry, or a sequence of these.
//!
//! Features are parsed one at a time from the text, so that a fault is reported by its feature and
//! a large file never becomes one tree of values.

use geojson::{Geometry, GeometryValue, Position};
use partita_core::text::{counted, excerpt};
use partita_core::{Error, Result};
use partita_geometry::plane::Vector;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::numbers::Hints;
use super::shapes::Parts;
use super::{Layer, Place, Table};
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

/// A feature's properties as (key, text, is it a literal).
type Properties = Vec<(String, String, bool)>;

/// The most cells in a file's table: its features times all the keys that any of them has.
const MAX_CELLS: usize = 100_000_000;

pub fn read(text: &str, with_properties: bool) -> Result<Layer> {
    let unreadable = |error| Error::syntax(format!("this is not GeoJSON: {error}"));
    // RFC 8142 puts a record separator before each feature.
    let spaced = text.contains('\u{1e}').then(|| text.replace('\u{1e}', " "));
    let (mut features, mut crs, mut is_cut_short) = (Vec::new(), None, false);
    for raw in serde_json::Deserializer::from_str(spaced.as_deref().unwrap_or(text)).into_iter::<&RawValue>()
    {
        let raw = raw.map_err(unreadable)?;
        let object: Object = serde_json::from_str(raw.get()).map_err(unreadable)?;
        if let Some(name) = object.crs.as_ref().map(crs_name)
            && *crs.get_or_insert_with(|| name.clone()) != name
        {
            return Err(Error::invalid("its parts name different coordinate systems. Convert them to one"));
        }
        match (object.kind.as_deref(), &object.features) {
            (Some("Topology"), _) => return Err(Error::syntax("this is TopoJSON. Convert it to GeoJSON")),
            (None, _) => return Err(Error::syntax("this is not GeoJSON: it has no `type`")),
            (_, Some(members)) => {
                features.extend(members);
                // Of several pages, the last tells.
                is_cut_short = object.is_cut_short(features.len());
            }
            _ => features.push(raw),
        }
    }
    let (places, rows): (Vec<Place>, Vec<Properties>) =
        features.par_iter().map(|raw| feature(raw, with_properties)).unzip();
    let note = is_cut_short.then(|| {
        format!(
            "its server says that it cut the download short at its limit, after {}. Fetch the rest",
            counted(places.len(), "feature")
        )
    });
    let (hints, notes) = (Hints { coordinates: None, usual: Some('.') }, note.into_iter().collect());
    Ok(Layer { table: table(&rows)?, places, crs, hints, notes, ..Layer::default() })
}

/// The name in a `crs` member, or else its JSON, which no system has as its name.
fn crs_name(crs: &Value) -> String {
    let properties = &crs["properties"];
    let name = crs.as_str().or(properties["name"].as_str()).map(String::from);
    let code = properties["code"].as_u64().map(|code| format!("EPSG:{code}"));
    name.or(code).unwrap_or_else(|| crs.to_string())
}

fn feature(raw: &RawValue, with_properties: bool) -> (Place, Properties) {
    // Positions in these messages would count from the start of the feature.
    let cause = |error: serde_json::Error| excerpt(error.to_string().split(" at line ").next().unwrap_or(""));
    let fault = |error| Place::Bad(cause(error));
    let object: Object = match serde_json::from_str(raw.get()) {
        Ok(object) => object,
        Err(error) => return (fault(error), Vec::new()),
    };
    let geometry =
        if object.kind.as_deref().is_none_or(|kind| kind == "Feature") { object.geometry } else { Some(raw) };
    let place = match geometry.map(|raw| serde_json::from_str::<Geometry>(raw.get())) {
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
            return (Place::Bad(format!("its `properties` cannot be read ({})", cause(error))), Vec::new());
        }
    };
    if let Some(id) = object.id {
        properties.entry("id").or_insert(id);
    }
    let cell = |(key, value): (String, Value)| match value {
        Value::String(text) => (key, text.trim().to_owned(), false),
        Value::Null => (key, String::new(), true),
        value => (key, value.to_string(), true),
    };
    (place, properties.into_iter().map(cell).collect())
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

fn table(rows: &[Properties]) -> Result<Table> {
    let (mut columns, mut index) = (Vec::new(), FxHashMap::default());
    for (key, ..) in rows.iter().flatten() {
        index.entry(key.as_str()).or_insert_with(|| {
            columns.push(key.clone());
            columns.len() - 1
        });
    }
    if columns.len().saturating_mul(rows.len()) > MAX_CELLS {
        let message = format!(
            "{} features with {} properties are too many. Drop some properties",
            rows.len(),
            columns.len()
        );
        return Err(Error::limit(message));
    }
    let mut table = Table::new(columns);
    let mut cells = vec![("", true); index.len()];
    for (number, row) in (1..).zip(rows) {
        cells.fill(("", true));
        for (key, text, literal) in row {
            cells[index[key.as_str()]] = (text, *literal);
        }
        table.push(number, cells.iter().copied());
    }
    Ok(table)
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
