//! Writing a GeoPackage, version 1.3, in memory.
//!
//! A layer holds one kind of geometry, so points, lines and areas each get their own.

use geozero::wkb::{WkbDialect, WkbWriter};
use geozero::{CoordDimensions, GeomProcessor};
use itertools::Itertools;
use partita_geometry::plane::{Bounds, Vector};
use rusqlite::types::Value as Cell;
use rusqlite::{Connection, MAIN_DB, params, params_from_iter};
use serde_json::Value;

use super::{Row, Shape, Sheet, distinct};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// The tables and rows that the standard requires, as it defines them.
const SCHEMA: &str = r#"
PRAGMA application_id = 0x47504B47;
PRAGMA user_version = 10300;
CREATE TABLE gpkg_spatial_ref_sys (
  srs_name TEXT NOT NULL, srs_id INTEGER NOT NULL PRIMARY KEY, organization TEXT NOT NULL,
  organization_coordsys_id INTEGER NOT NULL, definition TEXT NOT NULL, description TEXT);
CREATE TABLE gpkg_contents (
  table_name TEXT NOT NULL PRIMARY KEY, data_type TEXT NOT NULL, identifier TEXT UNIQUE,
  description TEXT DEFAULT '', last_change DATETIME NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')),
  min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE, srs_id INTEGER,
  CONSTRAINT fk_gc_r_srs_id FOREIGN KEY (srs_id) REFERENCES gpkg_spatial_ref_sys(srs_id));
CREATE TABLE gpkg_geometry_columns (
  table_name TEXT NOT NULL, column_name TEXT NOT NULL, geometry_type_name TEXT NOT NULL,
  srs_id INTEGER NOT NULL, z TINYINT NOT NULL, m TINYINT NOT NULL,
  CONSTRAINT pk_geom_cols PRIMARY KEY (table_name, column_name),
  CONSTRAINT uk_gc_table_name UNIQUE (table_name),
  CONSTRAINT fk_gc_tn FOREIGN KEY (table_name) REFERENCES gpkg_contents(table_name),
  CONSTRAINT fk_gc_srs FOREIGN KEY (srs_id) REFERENCES gpkg_spatial_ref_sys (srs_id));
INSERT INTO gpkg_spatial_ref_sys VALUES
  ('Undefined Cartesian SRS', -1, 'NONE', -1, 'undefined', NULL),
  ('Undefined geographic SRS', 0, 'NONE', 0, 'undefined', NULL),
  ('WGS 84', 4326, 'EPSG', 4326, 'GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],'
    || 'PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433],AUTHORITY["EPSG","4326"]]', NULL);
"#;

/// Stands for the time of writing, so that the same answer is always the same bytes.
const LAST_CHANGE: &str = "1970-01-01T00:00:00.000Z";

impl Shape {
    /// The name of its layer, and of its type.
    fn layer(&self) -> [&'static str; 2] {
        match self {
            Self::MultiPolygon(_) => ["areas", "MULTIPOLYGON"],
            Self::Point(_) => ["points", "POINT"],
            Self::MultiLineString(_) => ["lines", "MULTILINESTRING"],
        }
    }

    fn corners(&self) -> Box<dyn Iterator<Item = &Vector> + '_> {
        match self {
            Self::Point(point) => Box::new(std::iter::once(point)),
            Self::MultiLineString(lines) => Box::new(lines.iter().flatten()),
            Self::MultiPolygon(polygons) => Box::new(polygons.iter().flatten().flatten()),
        }
    }

    fn blob(&self, system: i32) -> geozero::error::Result<Vec<u8>> {
        let mut blob = Vec::new();
        let mut out = WkbWriter::with_opts(
            &mut blob,
            WkbDialect::Geopackage,
            CoordDimensions::xy(),
            Some(system),
            Vec::new(),
        );
        match self {
            Self::Point(point) => {
                out.point_begin(0)?;
                out.xy(point[0], point[1], 0)?;
                out.point_end(0)?;
            }
            Self::MultiLineString(lines) => {
                out.multilinestring_begin(lines.len(), 0)?;
                lines.iter().try_for_each(|line| path(&mut out, line, None))?;
                out.multilinestring_end(0)?;
            }
            Self::MultiPolygon(polygons) => {
                out.multipolygon_begin(polygons.len(), 0)?;
                for polygon in polygons {
                    out.polygon_begin(false, polygon.len(), 0)?;
                    polygon.iter().try_for_each(|ring| path(&mut out, ring, ring.first()))?;
                    out.polygon_end(false, 0)?;
                }
                out.multipolygon_end(0)?;
            }
        }
        Ok(blob)
    }
}

fn path(
    out: &mut impl GeomProcessor,
    points: &[Vector],
    closing: Option<&Vector>,
) -> geozero::error::Result<()> {
    out.linestring_begin(false, points.len() + closing.iter().len(), 0)?;
    points.iter().chain(closing).try_for_each(|point| out.xy(point[0], point[1], 0))?;
    out.linestring_end(false, 0)
}

/// A name as an identifier in SQL, whatever it holds.
pub(crate) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

fn column_type<'a>(cells: impl Iterator<Item = &'a Value> + Clone) -> &'static str {
    let filled = cells.filter(|cell| !cell.is_null());
    let all = |test: fn(&Value) -> bool| filled.clone().all(test);
    match () {
        _ if filled.clone().next().is_none() => "REAL",
        _ if all(Value::is_boolean) => "BOOLEAN",
        _ if all(Value::is_i64) => "INTEGER",
        _ if all(Value::is_number) => "REAL",
        _ => "TEXT",
    }
}

fn cell(value: &Value, kind: &str) -> Cell {
    match (value, kind) {
        (Value::Null, _) => Cell::Null,
        (Value::String(text), _) => text.clone().into(),
        (_, "BOOLEAN") => value.as_bool().into(),
        (_, "INTEGER") => value.as_i64().into(),
        (_, "REAL") => value.as_f64().into(),
        _ => value.to_string().into(),
    }
}

impl Sheet {
    pub(super) fn geopackage(&self) -> Outcome<Vec<u8>> {
        let mut database = Connection::open_in_memory()?;
        database.execute_batch(SCHEMA)?;
        let transaction = database.transaction()?;
        let layer = |row: &Row| row.shape.as_ref().map(Shape::layer);
        let layers: Vec<[&str; 2]> = self.rows.iter().filter_map(layer).unique().collect();
        // A row without a shape is an empty catchment, if there are catchments.
        let home = layers.iter().find(|layer| layer[0] == "areas").or(layers.first()).copied();
        for wanted in layers.into_iter().map(Some).chain(home.is_none().then_some(None)) {
            let rows: Vec<&Row> = self.rows.iter().filter(|row| layer(row).or(home) == wanted).collect();
            self.write_layer(&transaction, wanted, &rows)?;
        }
        transaction.commit()?;
        Ok(database.serialize(MAIN_DB)?.to_vec())
    }

    /// Writes a layer of features, or with no `layer` a plain table.
    fn write_layer(&self, database: &Connection, layer: Option<[&str; 2]>, rows: &[&Row]) -> Outcome<()> {
        let system = if self.is_plane { -1 } else { 4326 };
        let table = layer.map_or("rows", |layer| layer[0]);
        let usable = |name: &String| if name.is_empty() { "field".into() } else { name.replace('\0', " ") };
        let names = distinct(self.columns.iter().map(usable).chain(["geom".into(), "fid".into()]).collect());
        let [attributes @ .., geometry, key] = &names[..] else { unreachable!("two names were added") };
        let kinds: Vec<&str> = (0..attributes.len())
            .map(|column| column_type(rows.iter().filter_map(|row| row.cells.get(column))))
            .collect();
        let columns = layer
            .map(|layer| (geometry, layer[1]))
            .into_iter()
            .chain(attributes.iter().zip(kinds.iter().copied()));
        let declarations: String =
            columns.clone().map(|(name, kind)| format!(", {} {kind}", quoted(name))).collect();
        database.execute(
            &format!(
                "CREATE TABLE \"{table}\" ({key} INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL{declarations})"
            ),
            [],
        )?;

        let corners = rows.iter().flat_map(|row| &row.shape).flat_map(Shape::corners).copied();
        let bounds = layer.map(|_| Bounds::around(corners));
        let [low, high] = [bounds.map(|bounds| bounds.low), bounds.map(|bounds| bounds.high)]
            .map(|corner| [0, 1].map(|axis| corner.map(|corner| corner[axis])));
        let data_type = if layer.is_some() { "features" } else { "attributes" };
        database.execute(
            "INSERT INTO gpkg_contents VALUES (?1, ?2, ?1, ?9, ?3, ?4, ?5, ?6, ?7, ?8)",
            params![
                table,
                data_type,
                LAST_CHANGE,
                low[0],
                low[1],
                high[0],
                high[1],
                layer.map(|_| system),
                self.attribution.unwrap_or("")
            ],
        )?;
        if let Some([_, kind]) = layer {
            database.execute(
                "INSERT INTO gpkg_geometry_columns VALUES (?, ?, ?, ?, 0, 0)",
                params![table, geometry, kind, system],
            )?;
        }

        let mut insert = database
            .prepare(&format!("INSERT INTO \"{table}\" VALUES (NULL{})", ", ?".repeat(columns.count())))?;
        for row in rows {
            let shape = row.shape.as_ref().map(|shape| shape.blob(system)).transpose()?;
            let cells = row
                .cells
                .iter()
                .chain(std::iter::repeat(&Value::Null))
                .zip(&kinds)
                .map(|(value, kind)| cell(value, kind));
            insert.execute(params_from_iter(layer.map(|_| shape.into()).into_iter().chain(cells)))?;
        }
        Ok(())
    }
}
