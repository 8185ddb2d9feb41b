//! A GeoPackage, opened in memory and read-only.
//!
//! A database can hold code, as views, virtual tables and computed columns. Only stored columns of
//! stored tables are read here, one table to a query, so the work is bounded by the size of the file.

use std::io::Read;

use geozero::wkb::GpkgWkb;
use partita_core::text::excerpt;
use partita_core::{Error, Result};
use rusqlite::config::DbConfig;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, MAIN_DB, Row};

use super::columns::Axes;
use super::format::pick;
use super::numbers::Hints;
use super::{Form, Layer, Place, Source, Table, header, shapes};
use crate::Crs;
use crate::sheet::quoted;

/// Where the header says whether the file keeps a write-ahead log.
const JOURNAL_MODE: std::ops::Range<usize> = 18..20;

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::syntax(format!("the GeoPackage is damaged or cut short ({})", excerpt(&cause.to_string())))
}

struct Package {
    database: Connection,
    /// No table has more rows than its file has bytes, unless its pages are linked in a tangle.
    most_rows: usize,
}

/// A row of `gpkg_contents`.
struct Content {
    table: String,
    has_features: bool,
}

impl Package {
    fn open(bytes: &[u8]) -> Result<Self> {
        let rest = bytes.get(JOURNAL_MODE.end..).ok_or_else(|| damaged("it has no header"))?;
        // A database in memory can have no such log.
        let plain = bytes[..JOURNAL_MODE.start].chain(&[1, 1][..]).chain(rest);
        let open = || -> rusqlite::Result<Connection> {
            let mut database = Connection::open_in_memory()?;
            database.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
            database.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
            database.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
            database.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
            database.deserialize_read_exact(MAIN_DB, plain, bytes.len(), true)?;
            database.execute_batch("PRAGMA cell_size_check = ON")?;
            Ok(database)
        };
        Ok(Self { database: open().map_err(damaged)?, most_rows: bytes.len() })
    }

    /// A table's stored columns. There are none if it is not a stored table.
    fn columns(&self, table: &str) -> Result<Vec<String>> {
        let query = || {
            let stored = "SELECT 1 FROM pragma_table_list(?) WHERE type = 'table' AND schema = 'main'";
            if !self.database.prepare(stored)?.exists([table])? {
                return Ok(Vec::new());
            }
            let mut names =
                self.database.prepare("SELECT name FROM pragma_table_xinfo(?) WHERE hidden IN (0, 3)")?;
            names.query_map([table], |row| row.get(0))?.collect::<rusqlite::Result<_>>()
        };
        query().map_err(damaged)
    }

    /// Calls `visit` on each row of some of a table's stored columns.
    fn scan(&self, table: &str, columns: &[String], mut visit: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        let columns: Vec<String> = columns.iter().map(|name| quoted(name)).collect();
        let query = format!("SELECT {} FROM {} NOT INDEXED", columns.join(", "), quoted(table));
        let mut statement = self.database.prepare(&query).map_err(damaged)?;
        let mut rows = statement.query([]).map_err(damaged)?;
        for _ in 0..=self.most_rows {
            match rows.next().map_err(damaged)? {
                Some(row) => visit(row)?,
                None => return Ok(()),
            }
        }
        Err(damaged("a table never ends"))
    }

    /// Some columns of one of the standard's own tables, as text. A column that it lacks is blank.
    fn metadata(&self, name: &str, wanted: &[&str]) -> Result<Table> {
        let stored = self.columns(name)?;
        let find = |wanted: &&str| stored.iter().position(|column| column.eq_ignore_ascii_case(wanted));
        let columns: Vec<Option<usize>> = wanted.iter().map(find).collect();
        let mut table = Table::new(wanted.iter().map(|&name| name.into()).collect());
        if !stored.is_empty() {
            self.scan(name, &stored, |row| push(&mut table, row, columns.iter().copied()))?;
        }
        Ok(table)
    }

    fn contents(&self) -> Result<Vec<Content>> {
        let table = self.metadata("gpkg_contents", &["table_name", "data_type"])?;
        let content = |row| {
            let kind = Some(table.cell(row, 1))
                .filter(|kind| ["features", "attributes", "aspatial"].contains(kind))?;
            Some(Content { table: table.cell(row, 0).into(), has_features: kind == "features" })
        };
        let contents: Vec<Content> = (0..table.rows()).filter_map(content).collect();
        match contents.is_empty() {
            true => Err(Error::invalid("this SQLite database is not a GeoPackage with a layer of features")),
            false => Ok(contents),
        }
    }

    /// The name of a layer's column of geometry, and its coordinate system.
    fn geometry(&self, layer: &str) -> Result<(String, Option<String>)> {
        let layers = self.metadata("gpkg_geometry_columns", &["table_name", "column_name", "srs_id"])?;
        let row = layers.column(0).position(|name| name.eq_ignore_ascii_case(layer));
        let row = row.ok_or_else(|| damaged("a layer has no column of geometry"))?;
        let wanted =
            ["srs_id", "organization", "organization_coordsys_id", "definition", "definition_12_063"];
        let systems = self.metadata("gpkg_spatial_ref_sys", &wanted)?;
        let system = systems.column(0).position(|id| id == layers.cell(row, 2)).and_then(|system| {
            let [_, authority, code, definitions @ ..] =
                [0, 1, 2, 3, 4].map(|column| systems.cell(system, column));
            let is_coded = ["epsg", "esri"].contains(&authority.to_lowercase().as_str());
            let code = is_coded.then(|| format!("{authority}:{code}"));
            let is_defined = |text: &&str| text.contains('[') && !text.contains("[\"Undefined");
            let definition = definitions.into_iter().find(is_defined).map(String::from);
            code.clone().filter(|code| Crs::parse(code).is_ok()).or(definition).or(code)
        });
        Ok((layers.cell(row, 1).into(), system))
    }
}

fn push(table: &mut Table, row: &Row, columns: impl Iterator<Item = Option<usize>>) -> Result<()> {
    let cell = |column: Option<usize>| match column.and_then(|column| row.get_ref(column).ok()) {
        Some(ValueRef::Integer(number)) => (number.to_string(), true),
        Some(ValueRef::Real(number)) if number.is_finite() => (number.to_string(), true),
        Some(ValueRef::Text(text)) => (String::from_utf8_lossy(text).trim().into(), false),
        _ => (String::new(), true),
    };
    let cells: Vec<(String, bool)> = columns.map(cell).collect();
    table.push(table.rows() + 1, cells.iter().map(|(text, is_literal)| (text.as_str(), *is_literal)));
    table.check_size()
}

/// The layers on offer when none is named. Plain tables, such as QGIS's styles, count only if there is nothing else.
fn foremost(mut contents: Vec<Content>) -> Vec<Content> {
    if contents.iter().any(|content| content.has_features) {
        contents.retain(|content| content.has_features);
    }
    contents
}

fn names(contents: &[Content]) -> Vec<String> {
    contents.iter().map(|content| content.table.clone()).collect()
}

pub fn layers(source: &Source) -> Result<Vec<String>> {
    Ok(names(&foremost(Package::open(&source.bytes)?.contents()?)))
}

pub fn read(source: &Source, wanted: &Axes) -> Result<Layer> {
    let package = Package::open(&source.bytes)?;
    let contents = package.contents()?;
    let contents = if source.layer.is_some() { contents } else { foremost(contents) };
    let content = &contents[pick(&names(&contents), source.layer.as_deref(), "layer")?];
    let mut columns = package.columns(&content.table)?;
    if columns.is_empty() {
        let name = excerpt(&content.table);
        return Err(Error::invalid(format!(
            "`{name}` is a view, or is missing. Export it as a layer of its own"
        )));
    }
    let mut layer = Layer { hints: Hints::POINTS, ..Layer::default() };
    if source.bytes[JOURNAL_MODE] != [1, 1] {
        layer.notes.push(
            "if a program still has it open, its latest edits are in a -wal file, and were not read".into(),
        );
    }
    let mut geometry = None;
    if content.has_features {
        let (name, system) = package.geometry(&content.table)?;
        let column = columns.iter().position(|column| column.eq_ignore_ascii_case(&name));
        geometry = Some(columns.remove(column.ok_or_else(|| damaged("a layer has no column of geometry"))?));
        columns.retain(|_| !wanted.shapes_first);
        layer.crs = system;
    }
    let width = columns.len();
    layer.table = Table::new(columns.clone());
    columns.extend(geometry);
    let mut shape_bytes = 0;
    package.scan(&content.table, &columns, |row| {
        layer.places.push(match row.get_ref(width) {
            Ok(ValueRef::Blob(blob)) => {
                shape_bytes += blob.len();
                shapes::collect(&GpkgWkb(blob)).unwrap_or_else(Place::Bad)
            }
            _ => Place::Nowhere,
        });
        if shape_bytes > source.bytes.len() {
            return Err(damaged("its shapes are larger than the file"));
        }
        push(&mut layer.table, row, (0..width).map(Some))
    })?;
    if !content.has_features {
        let first = (0..width).map(|column| layer.table.first(column));
        let top = vec![columns, header::trimmed(first)];
        layer.form = Form::Rows;
        layer.place_rows(header::find(&[top], wanted)?.locator, wanted)?;
    }
    Ok(layer)
}
