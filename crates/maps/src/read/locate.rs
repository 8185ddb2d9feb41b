//! Placing each row of a table by its cells.

use itertools::Itertools;
use partita_core::text::excerpt;
use partita_core::{Error, Result};
use partita_geometry::plane::Vector;
use rayon::prelude::*;

use super::columns::{self, Axes};
use super::degrees::{self, LETTERS};
use super::header::{self, Locator};
use super::numbers::{Fault, Style};
use super::{Layer, Place, shapes};

impl Layer {
    /// Fills in `places` from the table.
    pub(super) fn place_rows(&mut self, locator: Locator, wanted: &Axes) -> Result<()> {
        match locator {
            Locator::Axes(axes) => self.place_by_axes(axes, wanted)?,
            Locator::Geometry(column) => self.place_by_geometry(column)?,
            Locator::Nowhere => self.places = vec![Place::Nowhere; self.table.rows()],
        }
        Ok(())
    }

    /// Places features by the columns that the user named, if any, and not by their own geometry.
    pub(super) fn place_by_own_columns(&mut self, wanted: &Axes) -> Result<()> {
        let names = &self.table.columns;
        let locator = match wanted.own.geometry.as_deref() {
            Some(name) => columns::named(names, name).map(Locator::Geometry),
            None if wanted.has_own_axes() => wanted.find(names).map(Locator::Axes),
            None => return Ok(()),
        };
        let locator = locator.ok_or_else(|| header::missing(names, wanted))?;
        // What the file declares is the system of its geometry, which its columns need not share.
        self.crs = None;
        self.place_rows(locator, wanted)
    }

    fn place_by_axes(&mut self, axes: [usize; 2], wanted: &Axes) -> Result<()> {
        let cells = self.table.written(axes[0]).chain(self.table.written(axes[1]));
        let style = Style::of(cells, self.hints, wanted.largest(&self.table.columns[axes[0]]));
        self.notes.extend(self.settle(style, &axes)?);
        self.hints.coordinates = style.mark.filter(|_| style.is_proved);
        self.axes = Some(axes);
        let table = &self.table;
        let coordinate = |row: usize, axis: usize| {
            let text = table.cell(row, axes[axis]);
            let title = || excerpt(&table.columns[axes[axis]]);
            let value =
                table.number(row, axes[axis]).map_or_else(|| style.coordinate(text, LETTERS[axis]), Ok);
            value.map_err(|fault| match fault {
                Fault::Empty if wanted.optional => Place::Nowhere,
                Fault::Empty => Place::Bad(format!("no coordinates (`{}` is empty)", title())),
                Fault::Malformed => Place::Bad(format!("`{}` is not a number ({})", title(), excerpt(text))),
            })
        };
        let point = |row| Ok(Place::Point(Vector([coordinate(row, 0)?, coordinate(row, 1)?])));
        let rows = (0..table.rows()).into_par_iter().with_min_len(4096);
        self.places = rows.map(|row| point(row).unwrap_or_else(|fault| fault)).collect();
        let is_repeated = |name: &&String| table.columns.iter().filter(|other| other == name).count() > 1;
        if let Some(name) = axes.iter().map(|&axis| &table.columns[axis]).find(is_repeated) {
            self.notes
                .push(format!("several columns are called `{}`, and the first was read", excerpt(name)));
        }
        Ok(())
    }

    fn place_by_geometry(&mut self, column: usize) -> Result<()> {
        let table = &self.table;
        let title = excerpt(&table.columns[column]);
        let latitude_first = !columns::says_longitude_first(&title);
        let is_wkt = |text: &str| {
            text.starts_with(char::is_alphabetic) && (text.contains('(') || text.ends_with("EMPTY"))
        };
        let place = |row| match table.cell(row, column) {
            "" => Place::Nowhere,
            text if is_wkt(text) => shapes::from_wkt(text),
            text => degrees::pair(text, latitude_first).map(Place::Point).unwrap_or_else(|| {
                Place::Bad(format!("`{title}` is neither well-known text nor `lat, lon` ({})", excerpt(text)))
            }),
        };
        self.places = (0..table.rows()).into_par_iter().with_min_len(256).map(place).collect();
        self.geometry = Some(column);
        let mut codes = table.column(column).filter_map(|text| shapes::split_srid(text).0).dedup();
        self.crs = codes.next().filter(|&code| code != "0").map(|code| format!("EPSG:{code}"));
        if codes.next().is_some() {
            return Err(Error::invalid(format!(
                "the shapes in `{title}` name different coordinate systems. Convert them to one"
            )));
        }
        let first = table.first(column);
        if !is_wkt(first) && degrees::pair(first, true).is_some() {
            self.crs = Some("EPSG:4326".into());
            if degrees::pair(first, true) != degrees::pair(first, false) {
                let order = if latitude_first { "latitude, longitude" } else { "longitude, latitude" };
                self.notes.push(format!("`{title}` was read as {order}"));
            }
        }
        Ok(())
    }
}
