//! The dual graph of an arrangement: a vertex for each cell, and an edge where two cells share a facet.
//!
//! Two cells do that exactly when one hyperplane alone parts them. So each name is looked up with each
//! hyperplane's sign flipped, which for c cells and n hyperplanes takes O(cn log c) comparisons.

use itertools::Itertools;
use partita_core::{Budget, Result};
use rayon::prelude::*;

use super::{Arrangement, Side, SignVector};

/// Two cells, by their places in a list, and the first row of the hyperplane between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Adjacency {
    pub plus: usize,
    pub minus: usize,
    pub row: usize,
}

impl Arrangement {
    /// The edges among `cells`, which are all the names in order. It fails if it is stopped.
    pub fn adjacencies(&self, cells: &[SignVector], budget: &Budget) -> Result<Vec<Adjacency>> {
        let copies = (0..self.first.len()).into_group_map_by(|&row| self.first[row]);
        let copies = copies.into_values().sorted().collect_vec();
        let around = |(plus, cell): (usize, &SignVector)| {
            budget.check()?;
            let mut name = cell.clone();
            let across = |rows: &Vec<usize>| {
                rows.iter().for_each(|&row| name.flip(row));
                let minus = cells.binary_search(&name).ok();
                rows.iter().for_each(|&row| name.flip(row));
                Some(Adjacency { plus, minus: minus?, row: rows[0] })
            };
            Ok(copies.iter().filter(|rows| cell.side(rows[0]) == Side::Plus).filter_map(across).collect_vec())
        };
        Ok(cells.par_iter().enumerate().map(around).collect::<Result<Vec<_>>>()?.concat())
    }
}
