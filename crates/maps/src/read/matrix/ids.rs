//! Numbering the ids of one column in order of first appearance.
//!
//! A sorted table repeats an id or goes on to the next, so that is tried before any hashing.

use rustc_hash::FxHashMap;

use crate::read::table::Rows;

#[derive(Default)]
pub struct Ids {
    pub names: Vec<String>,
    /// The line on which each first appears.
    pub lines: Vec<usize>,
    indices: FxHashMap<String, u32>,
    last: usize,
    /// How the index last moved: by 0 in the column that a table is sorted by, and by 1 in the other.
    step: usize,
}

impl Ids {
    pub fn index(&mut self, name: &str, row: &impl Rows) -> u32 {
        let mut index = self.last + self.step;
        if self.names.get(index).is_none_or(|expected| expected != name) {
            index = self.indices.get(name).map_or(self.names.len(), |&index| index as usize);
            if index == self.names.len() {
                self.indices.insert(name.into(), index as u32);
                self.names.push(name.into());
                self.lines.push(row.line());
            }
            self.step = usize::from(index != self.last);
        }
        self.last = index;
        index as u32
    }
}
