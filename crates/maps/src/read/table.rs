//! Rows of text in one buffer, so that a million rows cost little more than their file.

use partita_core::{Error, Result};
use rustc_hash::FxHashMap;

use super::Form;
use super::numbers::Hints;

/// The most cells in a table. For features that is their number times all the keys that any of them has.
const MAX_CELLS: usize = 100_000_000;
/// The most text in a table, where a small file can repeat a long value.
const MAX_TEXT: usize = 1 << 30;

/// A feature's properties as (key, text, is it a literal).
pub(super) type Record = Vec<(String, String, bool)>;

/// A table that is read one row at a time.
pub(super) trait Rows {
    /// Moves to the next row, if there is one.
    fn advance(&mut self) -> Result<bool>;
    /// A cell of the current row, trimmed. One past its end is empty.
    fn cell(&self, column: usize) -> &str;
    fn is_literal(&self, column: usize) -> bool;
    /// Refuses a row that does not fit a header of this width.
    fn check(&self, width: usize) -> Result<()>;
    fn line(&self) -> usize;
    fn form(&self) -> Form;
    fn hints(&self) -> Hints;

    fn locate(&self) -> String {
        self.form().locate(self.line())
    }
}

/// Every row has a cell for each column.
#[derive(Debug, Default)]
pub(crate) struct Table {
    pub columns: Vec<String>,
    text: String,
    /// Where each cell ends in `text`.
    ends: Vec<usize>,
    /// Whether each cell is a JSON value other than a string, to be written back as one.
    literal: Vec<bool>,
    /// Each row's line or feature number, from 1.
    lines: Vec<usize>,
}

impl Table {
    pub fn new(columns: Vec<String>) -> Self {
        Self { columns, ..Self::default() }
    }

    /// Rows with no columns, under these numbers.
    pub fn numbered(lines: impl Iterator<Item = usize>) -> Self {
        Self { lines: lines.collect(), ..Self::default() }
    }

    /// A row for each record, and a column for each key that any has.
    pub fn of_records(records: &[Record]) -> Result<Self> {
        let mut columns = Vec::new();
        let mut index = FxHashMap::default();
        for (key, ..) in records.iter().flatten() {
            index.entry(key.as_str()).or_insert_with(|| {
                columns.push(key.clone());
                columns.len() - 1
            });
        }
        if columns.len().saturating_mul(records.len()) > MAX_CELLS {
            let message = format!(
                "{} features with {} properties are too many. Drop some properties",
                records.len(),
                columns.len()
            );
            return Err(Error::limit(message));
        }
        let mut table = Self::new(columns);
        let mut cells = vec![("", true); index.len()];
        for (number, record) in (1..).zip(records) {
            cells.fill(("", true));
            for (key, text, literal) in record {
                cells[index[key.as_str()]] = (text, *literal);
            }
            table.push(number, cells.iter().copied());
        }
        Ok(table)
    }

    /// Refuses a table that has grown past the limits.
    pub fn check_size(&self) -> Result<()> {
        match self.ends.len() > MAX_CELLS || self.text.len() > MAX_TEXT {
            true => {
                Err(Error::limit("its table has over 100,000,000 cells or 1 GiB of text. Drop some columns"))
            }
            false => Ok(()),
        }
    }

    /// Adds a row of (text, is it a literal). Missing cells are empty, and extra ones are dropped.
    pub fn push<'a>(&mut self, line: usize, cells: impl Iterator<Item = (&'a str, bool)>) {
        for (text, literal) in cells.chain(std::iter::repeat(("", false))).take(self.columns.len()) {
            self.text.push_str(text);
            self.ends.push(self.text.len());
            self.literal.push(literal);
        }
        self.lines.push(line);
    }

    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    pub fn line(&self, row: usize) -> usize {
        self.lines[row]
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        let index = row * self.columns.len() + column;
        &self.text[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    /// An empty literal is JSON's null.
    pub fn is_literal(&self, row: usize, column: usize) -> bool {
        self.literal[row * self.columns.len() + column]
    }

    /// The value of a cell that its file holds as a number, and not as text.
    pub fn number(&self, row: usize, column: usize) -> Option<f64> {
        self.is_literal(row, column).then(|| self.cell(row, column).parse().ok()).flatten()
    }

    /// A column's cells, with a blank for each that its file does not hold as text.
    pub fn written(&self, column: usize) -> impl Iterator<Item = &str> {
        (0..self.rows())
            .map(move |row| if self.is_literal(row, column) { "" } else { self.cell(row, column) })
    }

    /// Whether a column holds only plain numbers and blanks. `007` and long identifiers are text.
    pub fn is_numeric(&self, column: usize) -> bool {
        let is_plain = |text: &str| text.len() <= 15 && !text.contains(['e', 'E']);
        self.column(column)
            .all(|text| text.is_empty() || is_plain(text) && text.parse::<serde_json::Number>().is_ok())
    }

    /// A column's first value near the top, or nothing.
    pub fn first(&self, column: usize) -> &str {
        self.column(column).take(1000).find(|text| !text.is_empty()).unwrap_or("")
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        (0..self.rows()).map(move |row| self.cell(row, column))
    }
}

/// The rows of a sheet that is in memory.
pub(super) struct SheetRows<'a> {
    table: &'a Table,
    /// How many have been reached.
    reached: usize,
}

impl<'a> SheetRows<'a> {
    pub fn new(table: &'a Table) -> Self {
        Self { table, reached: 0 }
    }
}

impl Rows for SheetRows<'_> {
    fn advance(&mut self) -> Result<bool> {
        self.reached += 1;
        Ok(self.reached <= self.table.rows())
    }

    fn cell(&self, column: usize) -> &str {
        self.table.cell(self.reached - 1, column)
    }

    fn is_literal(&self, column: usize) -> bool {
        self.table.is_literal(self.reached - 1, column)
    }

    fn check(&self, _: usize) -> Result<()> {
        Ok(())
    }

    fn line(&self) -> usize {
        self.table.line(self.reached - 1)
    }

    fn form(&self) -> Form {
        Form::Rows
    }

    fn hints(&self) -> Hints {
        Hints::POINTS
    }
}
