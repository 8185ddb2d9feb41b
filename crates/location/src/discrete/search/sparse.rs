//! A sparse matrix in compressed rows. One whose entries are all 0 stores only where they are.

use itertools::chain;

/// Rows are added in order. Either every entry is given a value, or none is.
#[derive(Clone, Debug)]
pub(crate) struct Sparse {
    starts: Vec<usize>,
    indices: Vec<u32>,
    values: Vec<f64>,
    /// As long as the longest row, if there are no values.
    zeros: Vec<f64>,
}

impl Default for Sparse {
    fn default() -> Self {
        Self { starts: vec![0], indices: Vec::new(), values: Vec::new(), zeros: Vec::new() }
    }
}

impl Sparse {
    pub fn push(&mut self, indices: impl IntoIterator<Item = usize>) {
        let start = self.indices.len();
        self.indices.extend(indices.into_iter().map(|index| index as u32));
        self.starts.push(self.indices.len());
        self.zeros.resize(self.zeros.len().max(self.indices.len() - start), 0.0);
    }

    pub fn push_valued(&mut self, entries: impl IntoIterator<Item = (usize, f64)>) {
        for (index, value) in entries {
            self.indices.push(index as u32);
            self.values.push(value);
        }
        self.starts.push(self.indices.len());
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of entries.
    pub fn size(&self) -> usize {
        self.indices.len()
    }

    pub fn has_values(&self) -> bool {
        !self.values.is_empty()
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[u32] {
        &self.indices[self.starts[row]..self.starts[row + 1]]
    }

    #[inline]
    pub fn values(&self, row: usize) -> &[f64] {
        let range = self.starts[row]..self.starts[row + 1];
        if self.has_values() { &self.values[range] } else { &self.zeros[..range.len()] }
    }

    #[inline]
    pub fn indices(&self, row: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.row(row).iter().map(|&index| index as usize)
    }

    #[inline]
    pub fn entries(&self, row: usize) -> impl ExactSizeIterator<Item = (usize, f64)> + Clone {
        self.indices(row).zip(self.values(row).iter().copied())
    }

    /// Its `width` columns as rows, each in rising order.
    pub fn transposed(&self, width: usize) -> Self {
        let mut lengths = vec![0; width];
        self.indices.iter().for_each(|&index| lengths[index as usize] += 1);
        let longest = if self.has_values() { 0 } else { lengths.iter().copied().max().unwrap_or(0) };
        let ends = lengths.into_iter().scan(0, |end, length| {
            *end += length;
            Some(*end)
        });
        let starts: Vec<usize> = chain([0], ends).collect();
        let mut next = starts.clone();
        let mut indices = vec![0; self.indices.len()];
        let mut values = vec![0.0; self.values.len()];
        for row in 0..self.len() {
            for (column, value) in self.entries(row) {
                indices[next[column]] = row as u32;
                if let Some(slot) = values.get_mut(next[column]) {
                    *slot = value;
                }
                next[column] += 1;
            }
        }
        Self { starts, indices, values, zeros: vec![0.0; longest] }
    }
}

impl<Row: IntoIterator<Item = usize>> FromIterator<Row> for Sparse {
    fn from_iter<Rows: IntoIterator<Item = Row>>(rows: Rows) -> Self {
        let mut matrix = Self::default();
        rows.into_iter().for_each(|row| matrix.push(row));
        matrix
    }
}

/// Which of the first `width` numbers are among `members`.
pub(crate) fn mask(width: usize, members: &[usize]) -> Vec<bool> {
    let mut mask = vec![false; width];
    members.iter().for_each(|&member| mask[member] = true);
    mask
}
