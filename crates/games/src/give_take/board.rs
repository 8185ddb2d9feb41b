//! An arrangement of distinct hyperplanes with all its cells listed, in the order of their names.

use partita_core::text::excerpt;
use partita_core::{Budget, Culprit, Error, ErrorKind, Result};
use partita_geometry::Hyperplane;
use partita_geometry::arrangement::{Arrangement, Side, SignVector};

/// The most hyperplanes of a board.
pub const MAX_LINES: usize = 400;
/// The most cells of a board.
pub const MAX_CELLS: u64 = 100_000;

/// The game needs distinct hyperplanes.
pub fn refuse_repeats(arrangement: &Arrangement) -> Result<()> {
    let Some((row, first)) = arrangement.repeats().next() else { return Ok(()) };
    let message = format!("rows {} and {} are the same hyperplane; remove one of them", first + 1, row + 1);
    Err(Error::unusable(ErrorKind::Repeated, message).blaming([first, row].map(Culprit::Boundary)))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    arrangement: Arrangement,
    cells: Vec<SignVector>,
}

impl Board {
    pub fn new(hyperplanes: Vec<Hyperplane>) -> Result<Self> {
        Self::of(Arrangement::new(hyperplanes)?)
    }

    pub fn of(arrangement: Arrangement) -> Result<Self> {
        Self::within(arrangement, &Budget::default())
    }

    /// Listing the cells can take seconds in ten dimensions or more. It fails if the budget stops that.
    pub fn within(arrangement: Arrangement, budget: &Budget) -> Result<Self> {
        refuse_repeats(&arrangement)?;
        let lines = arrangement.hyperplanes().len();
        if lines == 0 {
            return Err(Error::invalid("there are no hyperplanes, and a board needs at least one"));
        }
        if lines > MAX_LINES {
            return Err(Error::limit(format!("{lines} hyperplanes are past a board's limit of {MAX_LINES}")));
        }
        arrangement.cells_up_to(MAX_CELLS).map_err(|cells| {
            Error::limit(format!("there are at least {cells} cells, past a board's limit of {MAX_CELLS}"))
        })?;
        Ok(Self { cells: arrangement.cell_names(budget)?, arrangement })
    }

    pub fn arrangement(&self) -> &Arrangement {
        &self.arrangement
    }

    /// The number of hyperplanes, which the game calls lines in every dimension.
    pub fn lines(&self) -> usize {
        self.arrangement.hyperplanes().len()
    }

    pub fn cells(&self) -> &[SignVector] {
        &self.cells
    }

    /// The number of the cell with these signs, if there is one.
    pub fn find(&self, signs: &SignVector) -> Option<usize> {
        self.cells.binary_search(signs).ok()
    }

    /// [`Board::find`], with an error that says why a name is no cell.
    pub fn cell(&self, signs: &SignVector) -> Result<usize> {
        self.find(signs).ok_or_else(|| {
            let cause = if signs.len() == self.lines() {
                let nearest = self.cells.iter().min_by_key(|cell| cell.distance(signs)).unwrap_or(signs);
                format!("no point lies on those sides; the nearest name is {nearest}")
            } else {
                format!("a name has {} signs here, one for each hyperplane", self.lines())
            };
            Error::unusable(
                ErrorKind::NoSuchCell,
                format!("`{}` is no cell: {cause}", excerpt(&signs.to_string())),
            )
        })
    }

    /// The number of cells on a side of a line.
    pub(crate) fn cells_on(&self, line: usize, side: Side) -> usize {
        self.cells.iter().filter(|cell| cell.side(line) == side).count()
    }

    /// The least pebbles on which Alice can fly the autopilot `home`: one more in each cell than its
    /// distance from `home`.
    pub fn autopilot_pebbles(&self, home: &SignVector) -> Vec<i64> {
        self.cells.iter().map(|cell| cell.distance(home) as i64 + 1).collect()
    }

    /// The larger side of every line: the autopilot that needs the fewest pebbles.
    pub fn cheapest_autopilot(&self) -> SignVector {
        let larger = |line| Side::plus_if(2 * self.cells_on(line, Side::Plus) >= self.cells.len());
        (0..self.lines()).map(larger).collect()
    }

    /// f, the least total with which Alice wins.
    pub fn threshold(&self) -> i64 {
        self.autopilot_pebbles(&self.cheapest_autopilot()).iter().sum()
    }

    /// Takes a pebble from every cell on `side` of `line`, and gives one to every other cell.
    pub fn take(&self, pebbles: &mut [i64], line: usize, side: Side) {
        for (count, cell) in pebbles.iter_mut().zip(&self.cells) {
            *count -= cell.side(line).sign() * side.sign();
        }
    }
}
