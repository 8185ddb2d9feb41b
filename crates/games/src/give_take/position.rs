//! Pebbles on a board, with no limit on the rounds: what a solver is asked about.

use std::sync::Arc;

use partita_core::{Budget, Error, Result};
use partita_geometry::Hyperplane;
use partita_geometry::arrangement::{Arrangement, Side};
use serde::{Deserialize, Serialize};

use super::{Board, Distribution};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub board: Arc<Board>,
    /// The pebbles of each cell, in the board's order.
    pub pebbles: Vec<i64>,
    /// The line that Bob has named, if Alice has yet to answer it.
    pub named: Option<usize>,
}

/// A position as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PositionFile {
    pub hyperplanes: Vec<Hyperplane>,
    pub pebbles: Distribution,
    /// Counted from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub named: Option<usize>,
}

impl Position {
    /// The position with Bob to name a line.
    pub fn new(board: &Arc<Board>, pebbles: Vec<i64>) -> Self {
        Self { board: Arc::clone(board), pebbles, named: None }
    }

    /// The position after a round.
    pub fn after(&self, line: usize, take: Side) -> Self {
        let mut next = Self::new(&self.board, self.pebbles.clone());
        self.board.take(&mut next.pebbles, line, take);
        next
    }

    pub fn file(&self) -> PositionFile {
        PositionFile {
            hyperplanes: self.board.arrangement().hyperplanes().to_vec(),
            pebbles: Distribution::on(&self.board, &self.pebbles),
            named: self.named.map(|line| line + 1),
        }
    }
}

impl PositionFile {
    /// It fails if the budget stops the listing of the cells.
    pub fn position(&self, budget: &Budget) -> Result<Position> {
        let arrangement = Arrangement::new(self.hyperplanes.clone()).map_err(Error::from);
        let board = arrangement
            .and_then(|arrangement| Board::within(arrangement, budget))
            .map_err(|error| error.within("hyperplanes"))?;
        let pebbles = self.pebbles.counts(&board).map_err(|error| error.within("pebbles"))?;
        if self.named.is_some_and(|line| !(1..=board.lines()).contains(&line)) {
            return Err(Error::invalid(format!("`named` must be a line from 1 to {}", board.lines())));
        }
        // Once a cell is empty the game is over, and no answer can fill it again.
        let named = self.named.filter(|_| !pebbles.contains(&0)).map(|line| line - 1);
        Ok(Position { board: Arc::new(board), pebbles, named })
    }
}
