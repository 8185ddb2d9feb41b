//! Hyperplane arrangements in any dimension, exact on degenerate input.
//!
//! An [`Arrangement`] is a list of rows of one width. Its cells can be counted without being listed
//! ([`Arrangement::count`]), or streamed one at a time ([`Arrangement::cells`]).
//!
//! ```
//! use partita_core::Budget;
//! use partita_geometry::Hyperplane;
//! use partita_geometry::arrangement::Arrangement;
//! // The lines x = 0, y = 0 and x + y = 1 make a triangle and six unbounded cells.
//! let rows = [[1, 0, 0], [0, 1, 0], [1, 1, 1]];
//! let lines = rows.map(|row| Hyperplane::new(row.map(Into::into).to_vec()).unwrap());
//! let arrangement = Arrangement::new(lines.to_vec()).unwrap();
//! assert_eq!(arrangement.count(&Budget::default()).unwrap().regions(), 7u8.into());
//! let triangle = arrangement.cells().find(|cell| cell.is_bounded()).unwrap();
//! assert_eq!(triangle.signs.to_string(), "++-");
//! ```

mod cells;
mod cone;
mod count;
mod graph;
mod orbits;
mod plane;
mod rows;
mod signs;
mod symmetry;
#[cfg(test)]
mod tests;

use dashu_int::{IBig, UBig};
use partita_core::{Budget, ErrorKind, Termination};
use rustc_hash::FxHashMap;

pub use cells::{Cell, CellStream};
pub use count::{CellCount, general_count};
pub use graph::Adjacency;
pub use signs::{Side, SignVector};

use crate::Hyperplane;

/// The most rows of an arrangement.
pub const MAX_HYPERPLANES: usize = 100_000;
/// The highest dimension of an arrangement.
pub const MAX_DIMENSION: usize = 100;

/// Why some hyperplanes are not an arrangement.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArrangementError {
    #[error("there are no hyperplanes; give at least one row a1 … ad b")]
    Empty,
    #[error("the dimension must be at least 1")]
    NoDimension,
    #[error("row 1 has {found} numbers, but dimension {dimension} needs {}", dimension + 1)]
    OtherDimension { found: usize, dimension: usize },
    #[error("row {} has {found} numbers, but row 1 has {expected}; all rows need the same length", row + 1)]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("{0} hyperplanes are past the limit of {MAX_HYPERPLANES}")]
    TooMany(usize),
    #[error("dimension {0} is past the limit of {MAX_DIMENSION}")]
    TooHigh(usize),
}

impl From<ArrangementError> for partita_core::Error {
    fn from(error: ArrangementError) -> Self {
        match error {
            ArrangementError::Empty | ArrangementError::NoDimension => Self::invalid(error.to_string()),
            ArrangementError::Ragged { .. } | ArrangementError::OtherDimension { .. } => {
                Self::unusable(ErrorKind::Dimension, error.to_string())
            }
            ArrangementError::TooMany(_) | ArrangementError::TooHigh(_) => Self::limit(error.to_string()),
        }
    }
}

/// Hyperplanes of one dimension. Rows may repeat a hyperplane.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrangement {
    dimension: usize,
    hyperplanes: Vec<Hyperplane>,
    /// Each row times the positive number that makes it coprime integers.
    integers: Vec<Vec<IBig>>,
    /// For each row, the first row that describes the same hyperplane.
    first: Vec<usize>,
}

/// The error for a list of cells that ended early.
pub fn unlisted(stop: Termination) -> partita_core::Error {
    match stop {
        Termination::OutOfWork => partita_core::Error::limit(format!(
            "the corners of one cell take over {} MB, so the cells cannot be listed; they can be counted",
            cone::MAX_BYTES >> 20
        )),
        _ => stop.into(),
    }
}

/// How evenly the hyperplanes split the cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranks {
    pub cells: u64,
    /// For each distinct hyperplane, the number of cells on its smaller side.
    pub ranks: Vec<u64>,
}

impl Arrangement {
    pub fn new(hyperplanes: Vec<Hyperplane>) -> Result<Self, ArrangementError> {
        let dimension = hyperplanes.first().ok_or(ArrangementError::Empty)?.dimension();
        Self::in_dimension(dimension, hyperplanes)
    }

    /// There may be no hyperplanes, which leaves the whole space as one cell.
    pub fn in_dimension(dimension: usize, hyperplanes: Vec<Hyperplane>) -> Result<Self, ArrangementError> {
        match dimension {
            0 => return Err(ArrangementError::NoDimension),
            1..=MAX_DIMENSION => {}
            _ => return Err(ArrangementError::TooHigh(dimension)),
        }
        if let Some(row) = hyperplanes.iter().position(|other| other.dimension() != dimension) {
            let found = hyperplanes[row].row().len();
            return Err(match row {
                0 => ArrangementError::OtherDimension { found, dimension },
                _ => ArrangementError::Ragged { row, found, expected: dimension + 1 },
            });
        }
        if hyperplanes.len() > MAX_HYPERPLANES {
            return Err(ArrangementError::TooMany(hyperplanes.len()));
        }
        let integers: Vec<_> =
            hyperplanes.iter().map(|hyperplane| rows::integers(hyperplane.row())).collect();
        let mut seen = FxHashMap::default();
        let first =
            (0..).zip(&integers).map(|(i, row)| *seen.entry(rows::canonical(row)).or_insert(i)).collect();
        Ok(Self { dimension, hyperplanes, integers, first })
    }

    pub fn hyperplanes(&self) -> &[Hyperplane] {
        &self.hyperplanes
    }

    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// Each row that repeats a hyperplane, with the earlier row that it repeats.
    pub fn repeats(&self) -> impl Iterator<Item = (usize, usize)> {
        self.first.iter().copied().enumerate().filter(|(row, first)| row != first)
    }

    /// The rows that bring in a new hyperplane.
    fn distinct(&self) -> impl Iterator<Item = usize> {
        (0..self.first.len()).filter(|&row| self.first[row] == row)
    }

    /// The first `most` distinct hyperplanes, each with a positive leading entry.
    fn table(&self, most: usize) -> rows::RowTable {
        let entries = self.distinct().take(most).flat_map(|row| rows::canonical(&self.integers[row]));
        rows::RowTable::new(self.dimension() + 1, entries.collect())
    }

    /// Counts the cells without listing them. It fails if it is stopped.
    pub fn count(&self, budget: &Budget) -> partita_core::Result<CellCount> {
        Ok(count::count(&self.table(usize::MAX), budget).ok_or_else(|| budget.termination(false))?)
    }

    /// `Ok` with the number of cells if there are at most `limit`, and otherwise `Err` with a number
    /// above `limit` that they reach. The work depends on `limit`, however many cells there are.
    pub fn cells_up_to(&self, limit: u64) -> Result<u64, UBig> {
        let (all, dimension) = (self.distinct().count(), self.dimension());
        // A hyperplane never removes a cell, so the first few rows give a lower bound. Cells grow at most
        // like the d-th power of the rows, so 1/d more rows raise that ceiling about e-fold.
        let mut rows = if dimension <= 2 { 2000 } else { 12 };
        loop {
            let cells =
                count::count(&self.table(rows), &Budget::default()).expect("nothing stops it").regions();
            match u64::try_from(&cells) {
                Ok(cells) if cells <= limit && rows >= all => return Ok(cells),
                Ok(cells) if cells <= limit => rows += 1 + rows / dimension,
                _ => return Err(cells),
            }
        }
    }

    /// Every cell once, in the order of their names, holding only one at a time.
    pub fn cells(&self) -> CellStream {
        self.cells_within(&Budget::default())
    }

    /// The same until a budget is interrupted. [`CellStream::stop`] says whether that was all.
    pub fn cells_within(&self, budget: &Budget) -> CellStream {
        CellStream::new(self.dimension(), &self.integers, budget)
    }

    /// The names of all cells, in order.
    pub fn cell_names(&self, budget: &Budget) -> partita_core::Result<Vec<SignVector>> {
        let mut cells = self.cells_within(budget);
        let names = cells.by_ref().map(|cell| cell.signs).collect();
        cells.stop().map_or(Ok(names), |stop| Err(unlisted(stop)))
    }

    /// The ranks, in O(n² log n) time and O(n) memory in the plane. It fails if it is stopped.
    pub fn ranks(&self, budget: &Budget) -> partita_core::Result<Ranks> {
        let (cells, on_one_side) = match self.dimension() {
            2 => plane::sides(&self.table(usize::MAX), budget).ok_or_else(|| budget.termination(false))?,
            _ => self.sides_by_listing(budget)?,
        };
        Ok(Ranks { cells, ranks: on_one_side.into_iter().map(|side| side.min(cells - side)).collect() })
    }

    fn sides_by_listing(&self, budget: &Budget) -> partita_core::Result<(u64, Vec<u64>)> {
        let rows: Vec<usize> = self.distinct().collect();
        let (mut cells, mut plus) = (0, vec![0; rows.len()]);
        let mut stream = self.cells_within(budget);
        for cell in stream.by_ref() {
            cells += 1;
            for (count, &row) in plus.iter_mut().zip(&rows) {
                *count += u64::from(cell.signs.side(row) == Side::Plus);
            }
        }
        stream.stop().map_or(Ok((cells, plus)), |stop| Err(unlisted(stop)))
    }
}
