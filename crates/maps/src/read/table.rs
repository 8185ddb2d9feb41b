//! Rows of text in one buffer, so that a million rows cost little more than their file.

use partita_core::Result;

use super::Form;
use super::numbers::Hints;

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
