//! An answer as rows with shapes, written as RFC 7946 GeoJSON, as a GeoPackage or as CSV.

mod geopackage;

use std::collections::HashSet;

use partita_core::text::inert;
use partita_core::{Error, Result};
use partita_geometry::plane::Vector;
use serde::ser::SerializeSeq;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use crate::Polygon;
pub(crate) use geopackage::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Geojson,
    #[serde(alias = "gpkg")]
    Geopackage,
    Csv,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of(name: &str) -> Result<Self> {
        match name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).as_deref() {
            Some("geojson" | "json") => Ok(Self::Geojson),
            Some("gpkg") => Ok(Self::Geopackage),
            Some("csv") => Ok(Self::Csv),
            _ => Err(Error::invalid(format!("{name}: the name must end in .geojson, .gpkg or .csv"))),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", content = "coordinates")]
pub(crate) enum Shape {
    Point(Vector),

    MultiLineString(Vec<Vec<Vector>>),
    /// Always the multiple kind, so that a GIS opens the catchments as one layer.
    MultiPolygon(#[serde(serialize_with = "closed")] Vec<Polygon>),
}

fn closed<S: Serializer>(polygons: &[Polygon], serializer: S) -> std::result::Result<S::Ok, S::Error> {
    let mut sequence = serializer.serialize_seq(Some(polygons.len()))?;
    for polygon in polygons {
        let rings: Vec<Vec<&Vector>> =
            polygon.iter().map(|ring| ring.iter().chain(ring.first()).collect()).collect();
        sequence.serialize_element(&rings)?;
    }
    sequence.end()
}

pub(crate) struct Row {
    pub cells: Vec<Value>,
    pub shape: Option<Shape>,
}

pub(crate) struct Sheet {
    format: Format,
    columns: Vec<String>,
    rows: Vec<Row>,
    /// Whether the shapes are in plain metres, and not in longitude and latitude.
    is_plane: bool,
    attribution: Option<&'static str>,
}

/// The same names, with a number after any that repeats an earlier one.
fn distinct(mut columns: Vec<String>) -> Vec<String> {
    let mut taken = HashSet::new();
    for column in &mut columns {
        let numbered = (2..).map(|number| format!("{column}_{number}"));
        let free =
            std::iter::once(column.clone()).chain(numbered).find(|name| taken.insert(name.to_lowercase()));
        *column = free.expect("the numbers never run out");
    }
    columns
}

impl Sheet {
    /// The input's columns keep their names, and one of ours that would clash is given a number.
    pub(crate) fn new(format: Format, columns: Vec<String>, rows: Vec<Row>) -> Self {
        Self { format, columns: distinct(columns), rows, is_plane: false, attribution: None }
    }

    /// Says whether the shapes are in plain metres. Otherwise they are in longitude and latitude.
    pub(crate) fn in_plane(self, is_plane: bool) -> Self {
        Self { is_plane, ..self }
    }

    /// Gives the credit that the data's licence asks for. A table has no other place for it than a last column, which
    /// also stays with a feature that is copied to another layer.
    pub(crate) fn credited(mut self, attribution: Option<&'static str>) -> Self {
        if let Some(credit) = attribution {
            self.columns.push("attribution".into());
            self.rows.iter_mut().for_each(|row| row.cells.push(credit.into()));
        }
        Self { columns: distinct(self.columns), attribution, ..self }
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        let written = match self.format {
            Format::Geojson => self.geojson().map_err(|error| error.to_string()),
            Format::Geopackage => self.geopackage().map_err(|error| error.to_string()),
            Format::Csv => self.csv().map_err(|error| error.to_string()),
        };
        written.map_err(|cause| Error::io(format!("cannot write the answer: {cause}")))
    }

    fn geojson(&self) -> serde_json::Result<Vec<u8>> {
        let credit = self.attribution.map(|credit| format!(r#""attribution":{},"#, Value::from(credit)));
        let mut out =
            Vec::from(format!(r#"{{"type":"FeatureCollection",{}"features":["#, credit.unwrap_or_default()));
        for (index, row) in self.rows.iter().enumerate() {
            out.extend(
                if index == 0 { "\n" } else { ",\n" }
                    .bytes()
                    .chain(r#"{"type":"Feature","properties":"#.bytes()),
            );
            serde_json::Serializer::new(&mut out).collect_map(self.columns.iter().zip(&row.cells))?;
            out.extend(br#","geometry":"#);
            serde_json::to_writer(&mut out, &row.shape)?;
            out.push(b'}');
        }
        out.extend(b"\n]}\n");
        Ok(out)
    }

    fn csv(&self) -> csv::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(self.columns.iter().map(|column| inert(column)))?;
        for row in &self.rows {
            writer.write_record(row.cells.iter().map(|cell| match cell {
                Value::Null => String::new(),
                Value::String(text) => inert(text),
                other => other.to_string(),
            }))?;
        }
        let bytes = writer.into_inner().map_err(|error| error.into_error())?;
        // Without the mark, Excel reads UTF-8 as Windows-1252.
        Ok(if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn written(format: Format) -> String {
        let cells = vec![json!("=1+1"), json!("-3.5"), json!(2.5), Value::Null];
        let shape =
            Some(Shape::MultiPolygon(vec![vec![[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]].map(Vector).to_vec()]]));
        let columns = ["@name", "Area", "area", "x"].map(String::from).into();
        String::from_utf8(Sheet::new(format, columns, vec![Row { cells, shape }]).bytes().unwrap()).unwrap()
    }

    #[test]
    fn a_formula_stays_text_and_no_column_is_lost() {
        assert_eq!(written(Format::Csv), "'@name,Area,area_2,x\n'=1+1,-3.5,2.5,\n");
        let feature = &serde_json::from_str::<Value>(&written(Format::Geojson)).unwrap()["features"][0];
        assert_eq!(feature["properties"], json!({"@name": "=1+1", "Area": "-3.5", "area_2": 2.5, "x": null}));
        assert_eq!(
            feature["geometry"]["coordinates"],
            json!([[[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [0.0, 0.0]]]])
        );
    }
}
