//! One file as a table of text, with a place for each row.

use partita_core::text::{counted, excerpt, listed};
use partita_core::{Error, Param, Result};
use partita_geometry::plane::{Ring, Vector};

use super::columns::{self, Purpose};
use super::numbers::{Fault, Hints, Style};
use super::table::Table;
use crate::Polygon;

/// Where a row is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Place {
    Point(Vector),
    /// Several points that share the row.
    Points(Vec<Vector>),
    Lines(Vec<Vec<Vector>>),
    Polygons(Vec<Polygon>),
    /// No coordinates, in a layer that needs none.
    Nowhere,
    /// Why the row cannot be used.
    Bad(String),
}

impl Place {
    pub fn rings(&self) -> impl Iterator<Item = &Ring> + Clone {
        if let Place::Polygons(polygons) = self { &polygons[..] } else { &[] }.iter().flatten()
    }

    pub fn points(&self) -> Box<dyn Iterator<Item = Vector> + '_> {
        match self {
            Place::Point(point) => Box::new(std::iter::once(*point)),
            Place::Points(points) => Box::new(points.iter().copied()),
            Place::Polygons(_) => Box::new(self.rings().flatten().copied()),
            Place::Lines(lines) => Box::new(lines.iter().flatten().copied()),
            Place::Nowhere | Place::Bad(_) => Box::new(std::iter::empty()),
        }
    }
}

/// What a file's rows are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    /// Each has a geometry of its own, and columns of known types.
    #[default]
    Features,
    /// The lines of a text.
    Lines,
    /// The rows of a sheet.
    Rows,
}

impl Form {
    /// "line 7" of a CSV file, or "feature 7".
    pub fn locate(self, number: usize) -> String {
        match self {
            Self::Features => format!("feature {number}"),
            Self::Lines => format!("line {number}"),
            Self::Rows => format!("row {number}"),
        }
    }
}

/// One file. `places` has an entry for each row of `table`.
#[derive(Debug, Default)]
pub(crate) struct Layer {
    pub name: String,
    pub table: Table,
    pub places: Vec<Place>,
    pub form: Form,
    /// The coordinate system that the file declares, in any form that [`crate::Crs::parse`] takes.
    pub crs: Option<String>,
    /// Whether it is a Shapefile with nothing to declare its system.
    pub lacks_prj: bool,
    /// The columns that hold x and y, if those place the rows.
    pub axes: Option<[usize; 2]>,
    /// The column that holds a geometry, if that places the rows.
    pub geometry: Option<usize>,
    pub hints: Hints,
    /// What was assumed in reading it, until [`Layer::finish`] hands that on.
    pub notes: Vec<String>,
}

impl Layer {
    /// "line 7" of a CSV file, or "feature 7".
    pub fn locate(&self, row: usize) -> String {
        self.form.locate(self.table.line(row))
    }

    /// The column that the user named, or else a usual one. A note names any others that would do.
    pub fn choose(&mut self, given: Option<&str>, purpose: &Purpose) -> Result<Option<usize>> {
        let (names, param) = (&self.table.columns, purpose.param);
        let chosen =
            columns::choose(names, given, param, purpose.usual).map_err(|error| error.within(&self.name))?;
        if let (Some(chosen), None) = (chosen, given) {
            let fits = |&column: &usize| {
                column == chosen || (purpose.could_be)(&names[column], self.table.first(column))
            };
            let quoted = |column: usize| format!("`{}`", excerpt(&names[column]));
            let rivals: Vec<String> = (0..names.len()).filter(fits).map(quoted).collect();
            if rivals.len() > 1 {
                let (rivals, noun) = (listed(rivals.iter().take(12)), param.key());
                self.notes
                    .push(format!("of {rivals}, the {noun} is {}. {param} chooses another", quoted(chosen)));
            }
        }
        Ok(chosen)
    }

    /// A table's column of polygons or lines in well-known text.
    pub fn unread_shapes(&self) -> Option<usize> {
        let has_shapes = |&column: &usize| {
            let start =
                self.table.first(column).split_once('(').map_or("", |(start, _)| start).to_uppercase();
            ["POLYGON", "LINESTRING"].iter().any(|kind| start.contains(kind))
        };
        self.axes.and((0..self.table.columns.len()).find(has_shapes))
    }

    /// Reads a column of amounts that cannot be negative. A row without one turns bad.
    pub fn amounts(&mut self, column: usize) -> Result<Vec<f64>> {
        let style = self.style(column);
        self.notes.extend(self.settle(style, &[column]).map_err(|error| error.within(&self.name))?);
        let mut amounts = vec![0.0; self.places.len()];
        for (row, amount) in amounts.iter_mut().enumerate() {
            if !matches!(self.places[row], Place::Bad(_)) {
                match self.amount(row, column, style) {
                    Ok(value) => *amount = value,
                    Err(fault) => self.places[row] = Place::Bad(fault),
                }
            }
        }
        Ok(amounts)
    }

    /// The amounts of some rows, all of which must have one.
    pub fn amounts_of(
        &self,
        column: usize,
        rows: impl Iterator<Item = usize>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<f64>> {
        let style = self.style(column);
        let named = |error: Error| error.within(&self.name);
        notes.extend(
            self.settle(style, &[column]).map_err(named)?.map(|note| format!("{}: {note}", self.name)),
        );
        let refuse = |row, fault| named(Error::invalid(fault).within(self.locate(row)));
        rows.map(|row| self.amount(row, column, style).map_err(|fault| refuse(row, fault))).collect()
    }

    /// How a column writes the numbers that it holds as text.
    pub fn style(&self, column: usize) -> Style {
        Style::of(self.table.written(column), self.hints, f64::INFINITY)
    }

    /// Refuses a style that is ambiguous, and gives a note on one that was assumed. The style is that
    /// of the cells of `columns`, one column after another.
    pub(super) fn settle(&self, style: Style, columns: &[usize]) -> Result<Option<String>> {
        let Some(doubt) = style.doubt else { return Ok(None) };
        let (column, row) = (columns[doubt.cell / self.table.rows()], doubt.cell % self.table.rows());
        let (title, text) = (excerpt(&self.table.columns[column]), self.table.cell(row, column));
        let (place, cure) = (self.locate(row), "with one decimal mark and no thousands separators");
        match style.parse(text) {
            Ok(value) if doubt.is_slight => Ok(Some(format!(
                "{place}: {text} in `{title}` was read as {value}, and others likewise. \
                 If that is wrong, save the file {cure}"
            ))),
            _ => Err(Error::invalid(format!(
                "{place}: `{title}` is ambiguous ({text}): the mark could be decimal or group thousands. \
                 Save the file {cure}"
            ))),
        }
    }

    /// An amount, or the row's fault.
    fn amount(&self, row: usize, column: usize, style: Style) -> std::result::Result<f64, String> {
        let (title, text) = (|| excerpt(&self.table.columns[column]), self.table.cell(row, column));
        let fault = |cause: &str| Err(format!("`{}` is {cause} ({})", title(), excerpt(text)));
        match self.table.number(row, column).map_or_else(|| style.parse(text), Ok) {
            Ok(value) if value < 0.0 => fault("negative"),
            Ok(value) if value > 1e100 => fault("too large"),
            Ok(value) => Ok(value + 0.0),
            Err(Fault::Empty) => Err(format!("`{}` is empty", title())),
            Err(Fault::Malformed) => fault("not a number"),
        }
    }

    /// Ends the reading, with notes on what was assumed. Bad rows stop it, unless they are to be skipped.
    pub fn finish(&mut self, skip_bad_rows: bool) -> Result<Vec<String>> {
        self.notes.extend(self.bad_rows(skip_bad_rows).map_err(|error| error.within(&self.name))?);
        Ok(self.notes.drain(..).map(|note| format!("{}: {note}", self.name)).collect())
    }

    fn bad_rows(&self, skip: bool) -> Result<Option<String>> {
        let faults = self.places.iter().enumerate().filter_map(|(row, place)| match place {
            Place::Bad(fault) => Some((row, fault)),
            _ => None,
        });
        let count = faults.clone().count();
        if count == 0 {
            return Ok(None);
        }
        let mut shown: Vec<String> =
            faults.take(5).map(|(row, fault)| format!("{}: {fault}", self.locate(row))).collect();
        if count > shown.len() {
            shown.push(format!("and {} more", count - shown.len()));
        }
        let (shown, rows) = (shown.join("; "), counted(count, "row"));
        if count == self.places.len() {
            Err(Error::invalid(format!("no row can be used. {shown}")))
        } else if skip {
            Ok(Some(format!("skipped {rows}: {shown}")))
        } else {
            Err(Error::invalid(format!(
                "{shown}. Mend the file, or use {} to leave out {rows}",
                Param::SkipBadRows
            )))
        }
    }
}
