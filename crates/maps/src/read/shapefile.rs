//! Esri's Shapefile: shapes in the `.shp`, their columns in the `.dbf`, and their system in the `.prj`.
//!
//! The `shapefile` crate reads each shape. It reserves whatever a record claims to hold, so the records
//! are cut out and measured here first.

use std::io::Cursor;

use partita_core::text::counted;
use partita_core::{Error, Result, decode};
use partita_geometry::plane::Vector;
use rayon::prelude::*;
use shapefile::record::traits::HasXY;
use shapefile::{PolygonRing, ReadableShape, Shape};

use super::numbers::Hints;
use super::shapes::Parts;
use super::{Layer, Place, Source, Table, dbf, rings};

/// The bytes of the header of a `.shp` or a `.shx`.
const HEADER: usize = 100;

pub fn read(source: &Source, with_columns: bool) -> Result<Layer> {
    let companion = |wanted: &str| {
        let found =
            source.companions.iter().find(|(extension, bytes)| extension == wanted && !bytes.is_empty());
        found.map(|(_, bytes)| &bytes[..])
    };
    let text = |wanted| {
        companion(wanted)
            .map(|bytes| decode(bytes).text.trim_matches(|c: char| c.is_whitespace() || c == '\0').to_owned())
    };
    let records = records(&source.bytes, companion("shx"))?;
    let mut layer =
        Layer { hints: Hints::POINTS, crs: text("prj").filter(|text| !text.is_empty()), ..Layer::default() };
    let attributes = match companion("dbf") {
        Some(bytes) => Some(dbf::Records::new(bytes).map_err(|error| error.within("its .dbf"))?),
        None if with_columns => {
            return Err(Error::invalid(
                "its .dbf file, which holds the columns, is missing. Keep a Shapefile's files together",
            ));
        }
        None => None,
    };
    let mut kept: Vec<usize> = (0..records.len()).collect();
    if let Some(attributes) = &attributes {
        if attributes.count() != records.len() {
            let (shapes, rows) = (counted(records.len(), "shape"), counted(attributes.count(), "row"));
            return Err(Error::invalid(format!(
                "it has {shapes}, but its .dbf has {rows}. They are not of one Shapefile"
            )));
        }
        kept.retain(|&record| !attributes.is_deleted(record));
    }
    layer.table = match attributes.filter(|_| with_columns) {
        Some(attributes) => attributes.table(&kept, text("cpg").as_deref(), &mut layer.notes),
        None => Table::numbered(kept.iter().map(|record| record + 1)),
    };
    layer.places = kept.par_iter().with_min_len(256).map(|&record| place(records[record])).collect();
    layer.lacks_prj = layer.crs.is_none();
    Ok(layer)
}

/// A length or an offset, which the format counts in pairs of bytes.
fn extent(bytes: &[u8], at: usize) -> Option<usize> {
    (u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize).checked_mul(2)
}

/// The content of each record. The index, if there is one, passes over the space that edits have left dead.
fn records<'a>(shapes: &'a [u8], index: Option<&[u8]>) -> Result<Vec<&'a [u8]>> {
    let cut_short = || Error::syntax("the Shapefile is damaged or cut short. Fetch it again");
    let length =
        extent(shapes, 24).filter(|length| (HEADER..=shapes.len()).contains(length)).ok_or_else(cut_short)?;
    let record = |offset: usize| shapes.get(offset.checked_add(8)?..)?.get(..extent(shapes, offset + 4)?);
    if let Some(index) = index {
        let entries = index.get(HEADER..extent(index, 24).unwrap_or(0)).map(|entries| entries.chunks(8));
        let records: Option<Vec<&[u8]>> =
            entries.and_then(|entries| entries.map(|entry| record(extent(entry, 0)?)).collect());
        let records = records
            .filter(|records| records.iter().map(|record| record.len()).sum::<usize>() <= shapes.len());
        return records.ok_or_else(|| {
            Error::syntax("its .shx does not fit it: one of the two is damaged or cut short")
        });
    }
    let mut records = Vec::new();
    let mut offset = HEADER;
    while offset < length {
        let content = record(offset).ok_or_else(cut_short)?;
        offset += 8 + content.len();
        records.push(content);
    }
    Ok(records)
}

/// Whether a record has room for the parts and the points that it claims.
fn is_sound(record: &[u8]) -> Option<bool> {
    let count = |at: usize| Some(u64::from(u32::from_le_bytes(*record.get(at..)?.first_chunk()?)));
    // The last digit of a type is its kind of shape, whether or not it has heights or measures.
    let (parts, points) = match count(0)? % 10 {
        3 | 5 => (count(36)?, count(40)?),
        8 => (0, count(36)?),
        _ => return Some(count(0)? < 30),
    };
    let has_room = 4 * parts + 16 * points <= record.len() as u64;
    Some(
        has_room && (0..parts as usize).all(|part| count(44 + 4 * part).is_some_and(|start| start <= points)),
    )
}

fn place(record: &[u8]) -> Place {
    let shape = (is_sound(record) == Some(true))
        .then(|| Shape::read_from(&mut Cursor::new(record), record.len() as i32).ok());
    let mut parts = Parts::default();
    match shape.flatten() {
        Some(Shape::NullShape) => {}
        Some(Shape::Point(point)) => parts.points = path(&[point]),
        Some(Shape::PointM(point)) => parts.points = path(&[point]),
        Some(Shape::PointZ(point)) => parts.points = path(&[point]),
        Some(Shape::Multipoint(shape)) => parts.points = path(shape.points()),
        Some(Shape::MultipointM(shape)) => parts.points = path(shape.points()),
        Some(Shape::MultipointZ(shape)) => parts.points = path(shape.points()),
        Some(Shape::Polyline(shape)) => parts.lines = paths(shape.parts()),
        Some(Shape::PolylineM(shape)) => parts.lines = paths(shape.parts()),
        Some(Shape::PolylineZ(shape)) => parts.lines = paths(shape.parts()),
        Some(Shape::Polygon(shape)) => parts.polygons = polygons(shape.rings()),
        Some(Shape::PolygonM(shape)) => parts.polygons = polygons(shape.rings()),
        Some(Shape::PolygonZ(shape)) => parts.polygons = polygons(shape.rings()),
        Some(Shape::Multipatch(_)) | None => return Place::Bad("its shape is damaged, or is a solid".into()),
    }
    // ArcGIS writes an empty point as the most negative number.
    parts.points.retain(|point| point[0] > -1e38);
    parts.place()
}

fn path(points: &[impl HasXY]) -> Vec<Vector> {
    points.iter().map(|point| Vector([point.x(), point.y()])).collect()
}

fn paths(parts: &[Vec<impl HasXY>]) -> Vec<Vec<Vector>> {
    parts.iter().map(|part| path(part)).collect()
}

fn polygons(rings: &[PolygonRing<impl HasXY>]) -> Vec<crate::Polygon> {
    rings::nested(rings.iter().map(|ring| path(ring.points())).collect())
}
