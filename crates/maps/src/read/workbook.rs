//! An `.xlsx` workbook. Each sheet is a table, which may have title rows and numbers stored as text.
//!
//! Cells are streamed, since one stray cell in a far corner makes a sheet's rectangle vast.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use partita_core::text::excerpt;
use partita_core::{Error, Result};

use super::columns::Axes;
use super::format::pick;
use super::header::{self, TOP_ROWS, Top};
use super::numbers::Hints;
use super::{Form, Layer, Source, Table, archive};

/// Excel's own limit.
const MAX_COLUMNS: usize = 16_384;
const MAX_SHEETS: usize = 1000;
/// The most text in the rows that are searched for a header.
const MAX_TOP_BYTES: usize = 64 << 20;

/// A cell's text, and whether it is a literal.
type Cell = (String, bool);

fn damaged(cause: calamine::XlsxError) -> Error {
    Error::syntax(format!("the workbook is damaged ({})", excerpt(&cause.to_string())))
}

pub struct Workbook<'a>(Xlsx<Cursor<&'a [u8]>>);

/// One sheet, by its first rows that hold anything.
pub struct Sheet {
    name: String,
    pub top: [Top; 1],
    /// Says so if it was taken from among others.
    pub note: Option<String>,
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        archive::check(bytes)?;
        let book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        match book.sheets_metadata().len() {
            ..=MAX_SHEETS => Ok(Self(book)),
            _ => Err(Error::limit("it has over 1,000 sheets")),
        }
    }

    /// The sheets of cells, with or without the hidden ones.
    fn names(&self, with_hidden: bool) -> Vec<String> {
        let sheets = self.0.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        sheets
            .filter(|sheet| with_hidden || sheet.visible == SheetVisible::Visible)
            .map(|sheet| sheet.name.clone())
            .collect()
    }

    /// Calls `visit` on each row that holds anything in its first `width` columns, with its number, until that gives false.
    fn scan(
        &mut self,
        sheet: &str,
        width: usize,
        mut visit: impl FnMut(usize, &[Cell]) -> Result<bool>,
    ) -> Result<()> {
        let mut reader = self.0.worksheet_cells_reader(sheet).map_err(damaged)?;
        let mut row: Vec<Cell> = Vec::new();
        let mut number = 0;
        let mut bytes = 0;
        loop {
            let cell = reader.next_cell().map_err(damaged)?;
            let position = cell.as_ref().map(|cell| cell.get_position());
            if !row.is_empty() && position.is_none_or(|(next, _)| next != number) {
                if !visit(number as usize + 1, &row)? {
                    return Ok(());
                }
                row.clear();
                bytes = 0;
            }
            let Some((cell, (next, column))) = cell.zip(position) else { return Ok(()) };
            let column = column as usize;
            let value = value(cell.get_value());
            bytes += value.0.len();
            if bytes > MAX_TOP_BYTES {
                return Err(Error::limit(format!("row {} holds over 64 MiB of text", next as usize + 1)));
            }
            if column < width && !value.0.is_empty() {
                row.resize(row.len().max(column + 1), Cell::default());
                row[column] = value;
                number = next;
            }
        }
    }

    fn sheet(&mut self, name: &str) -> Result<Sheet> {
        let mut top = Top::new();
        let mut bytes = 0;
        self.scan(name, MAX_COLUMNS, |_, row| {
            bytes += row.iter().map(|cell| cell.0.len()).sum::<usize>();
            top.push(header::trimmed(row.iter().map(|cell| cell.0.as_str())));
            Ok(top.len() < TOP_ROWS && bytes < MAX_TOP_BYTES)
        })?;
        Ok(Sheet { name: name.into(), top: [top], note: None })
    }

    /// The visible sheets that hold anything, each with whether it `fits`.
    fn filled(&mut self, fits: impl Fn(&[Top]) -> bool) -> Result<Vec<(String, bool)>> {
        let mut filled = Vec::new();
        for name in self.names(false) {
            let top = self.sheet(&name)?.top;
            filled.extend((!top[0].is_empty()).then(|| (name, fits(&top))));
        }
        Ok(filled)
    }

    pub fn layers(&mut self) -> Result<Vec<String>> {
        Ok(self.filled(|_| true)?.into_iter().map(|(name, _)| name).collect())
    }

    /// The `wanted` sheet, or else the only one that holds anything, or else the only one that `fits`.
    pub fn pick(&mut self, wanted: Option<&str>, fits: impl Fn(&[Top]) -> bool) -> Result<Sheet> {
        if wanted.is_some() {
            let names = self.names(true);
            return self.sheet(&names[pick(&names, wanted, "sheet")?]);
        }
        let mut filled = self.filled(fits)?;
        let count = filled.len();
        if count == 0 {
            return Err(Error::syntax("the workbook is empty"));
        }
        if filled.iter().any(|sheet| sheet.1) {
            filled.retain(|sheet| sheet.1);
        }
        let names: Vec<String> = filled.into_iter().map(|(name, _)| name).collect();
        let name = &names[pick(&names, None, "sheet")?];
        let note = (count > 1).then(|| {
            format!("of its {count} sheets, only `{}` has the columns that are needed", excerpt(name))
        });
        Ok(Sheet { note, ..self.sheet(name)? })
    }

    /// The rows below the header, which is the one after `skipped` others, without any that `is_repeated`.
    pub fn table(
        &mut self,
        sheet: &Sheet,
        skipped: usize,
        is_repeated: impl Fn(&[Cell]) -> bool,
    ) -> Result<Table> {
        let mut above = 0..skipped;
        let mut header_row = 0;
        self.scan(&sheet.name, MAX_COLUMNS, |number, _| {
            header_row = number;
            Ok(above.next().is_some())
        })?;
        let mut table = Table::new(sheet.top[0].get(skipped).cloned().unwrap_or_default());
        self.scan(&sheet.name, table.columns.len(), |number, row| {
            if number > header_row && !is_repeated(row) {
                table.push(number, row.iter().map(|(text, is_literal)| (text.as_str(), *is_literal)));
            }
            table.check_size().map(|()| true)
        })?;
        Ok(table)
    }
}

fn value(data: &DataRef) -> Cell {
    match data {
        DataRef::Int(number) => (number.to_string(), true),
        DataRef::Float(number) => (number.to_string(), number.is_finite()),
        DataRef::Bool(flag) => (flag.to_string(), true),
        DataRef::SharedString(text) => (text.trim().into(), false),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            (text.trim().into(), false)
        }
        // Excel counts in days, up to the year 9999. A time stays text, so that no share of a day passes for a cost.
        DataRef::DateTime(moment) if (0.0..2_958_466.0).contains(&moment.as_f64()) => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            let date = format!("{year:04}-{month:02}-{day:02}");
            let text = match moment.as_f64() {
                days if days < 1.0 || moment.is_duration() => {
                    format!("{:02}:{minute:02}:{second:02}", days as u32 * 24 + u32::from(hour))
                }
                days if days.fract() == 0.0 => date,
                _ => format!("{date} {hour:02}:{minute:02}:{second:02}"),
            };
            (text, false)
        }
        DataRef::DateTime(moment) => (moment.as_f64().to_string(), false),
        DataRef::Error(error) => (error.to_string(), false),
        DataRef::Empty => Cell::default(),
    }
}

pub fn read(source: &Source, wanted: &Axes) -> Result<Layer> {
    let mut book = Workbook::open(&source.bytes)?;
    let placed = Axes { optional: false, ..wanted.clone() };
    let sheet = book.pick(source.layer.as_deref(), |top| header::find(top, &placed).is_ok())?;
    let header = header::find(&sheet.top, wanted)?;
    let is_repeated = |row: &[Cell]| header.is_repeated(|column| row.get(column).map_or("", |cell| &cell.0));
    let table = book.table(&sheet, header.skipped, is_repeated)?;
    let notes = sheet.note.into_iter().collect();
    let mut layer = Layer { table, form: Form::Rows, hints: Hints::POINTS, notes, ..Layer::default() };
    layer.place_rows(header.locator, wanted)?;
    Ok(layer)
}
