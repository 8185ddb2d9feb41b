//! The cells as a stream: a depth-first walk that cuts one cell by each hyperplane in turn.
//!
//! It follows the + half of every split and sets the − half aside, so the cells come in the order of
//! their names, and at most one half per hyperplane waits in memory. Where even those are too large, the
//! oldest are dropped, and cut again from the whole space when their turn comes.
//!
//! It is incremental enumeration in the manner of Sleumer ("Output-sensitive cell enumeration in
//! hyperplane arrangements", 1998), with the cell's generators in place of a linear program. Every branch
//! ends in a cell, so n hyperplanes cost at most n cuts of a cone for each cell.

use std::rc::Rc;

use dashu_int::IBig;
use partita_core::{Budget, Meter, Termination};

use super::cone::{Cone, ConeCut, Homogeneous, MAX_BYTES, is_on};
use super::signs::{Side, SignVector};
use crate::Rational;

/// An open cell of an arrangement.
#[derive(Clone, Debug)]
pub struct Cell {
    pub signs: SignVector,
    cone: Cone,
    walls: Rc<[Homogeneous]>,
}

impl Cell {
    /// A point strictly inside, with short decimal coordinates.
    pub fn point(&self) -> Vec<Rational> {
        let rows: Vec<usize> = self.cone.walls().collect();
        self.cone
            .short_point(|point| rows.iter().all(|&row| is_on(self.signs.side(row), &self.walls[row], point)))
    }

    pub fn is_bounded(&self) -> bool {
        self.cone.is_bounded()
    }
}

/// The stream of [`Arrangement::cells`](super::Arrangement::cells).
pub struct CellStream {
    /// Each row as (a, −b).
    walls: Rc<[Homogeneous]>,
    /// The signs of the last cell. A half set aside shares those before the row that split it.
    signs: SignVector,
    /// The − halves set aside, each with the first row that has yet to cut it. The oldest may be dropped.
    waiting: Vec<(usize, Option<Cone>)>,
    /// The memory of those that are kept, and the most that it may be.
    bytes: usize,
    pub(super) room: usize,
    dimension: usize,
    meter: Meter,
    stop: Option<Termination>,
}

impl CellStream {
    pub(super) fn new(dimension: usize, rows: &[Vec<IBig>], budget: &Budget) -> Self {
        let wall = |row: &Vec<IBig>| Homogeneous::new([&row[..dimension], &[-&row[dimension]]].concat());
        Self {
            walls: rows.iter().map(wall).collect(),
            signs: SignVector::all_plus(rows.len()),
            waiting: vec![(0, None)],
            bytes: 0,
            room: MAX_BYTES,
            dimension,
            meter: Meter::new(budget, u64::MAX),
            stop: None,
        }
    }

    /// Why it ended before the last cell, if it did. It is out of work at a cell with too many corners to hold.
    pub fn stop(&self) -> Option<Termination> {
        self.stop
    }

    /// The cell of the first `rows` hyperplanes that has the present signs.
    fn rebuilt(&mut self, rows: usize) -> Result<Cone, Termination> {
        (0..rows).try_fold(Cone::whole_space(self.dimension), |cone, row| {
            Ok(match cone.cut(row, &self.walls[row], &mut self.meter)? {
                ConeCut::Misses(_) => cone,
                ConeCut::Splits { plus, .. } if self.signs.side(row) == Side::Plus => plus,
                ConeCut::Splits { minus, .. } => minus,
            })
        })
    }

    fn set_aside(&mut self, first: usize, half: Cone) {
        self.bytes += half.bytes();
        self.waiting.push((first, Some(half)));
        let mut oldest = self.waiting.iter_mut().filter_map(|(_, half)| half.take());
        while self.bytes > self.room {
            self.bytes -= oldest.next().expect("the bytes are those of the halves").bytes();
        }
    }

    /// The first cell of a half.
    fn descend(&mut self, first: usize, half: Option<Cone>) -> Result<Cell, Termination> {
        if let Some(split) = first.checked_sub(1) {
            self.signs.set(split, Side::Minus);
        }
        self.bytes -= half.as_ref().map_or(0, Cone::bytes);
        let mut cone = half.map_or_else(|| self.rebuilt(first), Ok)?;
        for row in first..self.walls.len() {
            match cone.cut(row, &self.walls[row], &mut self.meter)? {
                ConeCut::Misses(side) => self.signs.set(row, side),
                ConeCut::Splits { plus, minus } => {
                    self.set_aside(row + 1, minus);
                    self.signs.set(row, Side::Plus);
                    cone = plus;
                }
            }
        }
        // What the caller does with a cell takes about as long as another cut.
        self.meter.spend(cone.bytes())?;
        Ok(Cell { signs: self.signs.clone(), cone, walls: Rc::clone(&self.walls) })
    }
}

impl Iterator for CellStream {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let (first, half) = self.waiting.pop().filter(|_| self.stop.is_none())?;
        self.descend(first, half).map_err(|stop| self.stop = Some(stop)).ok()
    }
}
