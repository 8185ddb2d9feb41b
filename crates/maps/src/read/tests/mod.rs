//! Files of each format, made here, with the oddities and the damage that real ones have.

use std::io::{Cursor, Write};

use partita_geometry::plane::Vector;
use rusqlite::{Connection, MAIN_DB};
use serde_json::json;
use zip::write::SimpleFileOptions;

use super::*;
use crate::sheet::{Row, Shape, Sheet};
use crate::{Role, Survey};

fn point(x: f64, y: f64) -> Place {
    Place::Point(Vector([x, y]))
}

fn path<const N: usize>(corners: [[f64; 2]; N]) -> Vec<Vector> {
    corners.map(Vector).into()
}

fn source(bytes: impl Into<Vec<u8>>, layer: Option<&str>) -> Source {
    Source { layer: layer.map(String::from), ..Source::new("f", bytes) }
}

fn read(bytes: impl Into<Vec<u8>>, layer: Option<&str>) -> Result<Layer> {
    Layer::read_any(&source(bytes, layer), &Axes::default())
}

fn column(layer: &Layer, name: &str) -> Vec<String> {
    layer.table.column(columns::named(&layer.table.columns, name).unwrap()).map(String::from).collect()
}

#[track_caller]
fn assert_refused(outcome: Result<Layer>, cause: &str) {
    let message = outcome.and_then(|mut layer| layer.finish(false)).unwrap_err().to_string();
    assert!(message.starts_with("f: ") && message.contains(cause), "{message}");
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

mod binary;
mod text;
