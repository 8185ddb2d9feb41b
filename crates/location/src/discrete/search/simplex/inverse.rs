//! A dense matrix that gains and loses rows and columns, for the inverse of a simplex basis.

#[derive(Debug, Default)]
pub(super) struct Inverse {
    /// Row after row, each padded with zeros to `stride`.
    entries: Vec<f64>,
    stride: usize,
    width: usize,
}

impl Clone for Inverse {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.entries.clone_from(&source.entries);
        self.stride = source.stride;
        self.width = source.width;
    }
}

impl Inverse {
    pub fn row(&self, row: usize) -> &[f64] {
        &self.entries[row * self.stride..][..self.width]
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f64]> {
        let width = self.width;
        self.entries.chunks_exact_mut(self.stride.max(1)).map(move |row| &mut row[..width])
    }

    pub fn push_row(&mut self, row: impl Iterator<Item = f64>) {
        let end = self.entries.len() + self.stride;
        self.entries.extend(row);
        self.entries.resize(end, 0.0);
    }

    /// Adds a column of zeros.
    pub fn push_column(&mut self) {
        if self.width == self.stride {
            let stride = self.stride + 8;
            let mut wider = Vec::with_capacity(stride * (stride + 1));
            for row in self.entries.chunks_exact(self.stride.max(1)) {
                wider.extend_from_slice(row);
                wider.extend([0.0; 8]);
            }
            self.entries = wider;
            self.stride = stride;
        }
        self.width += 1;
    }

    /// The last row takes its place.
    pub fn remove_row(&mut self, row: usize) {
        let last = self.entries.len() - self.stride;
        self.entries.copy_within(last.., row * self.stride);
        self.entries.truncate(last);
    }

    /// The last column takes its place.
    pub fn remove_column(&mut self, column: usize) {
        let last = self.width - 1;
        for row in self.rows_mut() {
            row[column] = row[last];
            row[last] = 0.0;
        }
        self.width = last;
    }
}

/// In eight running sums, which the compiler can keep in vector registers.
#[inline]
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let (a_blocks, a_rest) = a.as_chunks::<8>();
    let (b_blocks, b_rest) = b.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

#[inline]
pub(super) fn add_multiple(sum: &mut [f64], factor: f64, other: &[f64]) {
    sum.iter_mut().zip(other).for_each(|(sum, other)| *sum += factor * other);
}

/// Both at once, which reads `sum` once. The product is that before the addition.
#[inline]
pub(super) fn dot_and_add(sum: &mut [f64], factor: f64, other: &[f64]) -> f64 {
    let (blocks, rest) = sum.as_chunks_mut::<8>();
    let (other_blocks, other_rest) = other.as_chunks::<8>();
    let mut products = [0.0; 8];
    for (block, other) in blocks.iter_mut().zip(other_blocks) {
        let old = *block;
        products = std::array::from_fn(|lane| products[lane] + old[lane] * other[lane]);
        *block = std::array::from_fn(|lane| old[lane] + factor * other[lane]);
    }
    let product = products.iter().sum::<f64>() + dot(rest, other_rest);
    add_multiple(rest, factor, other_rest);
    product
}
