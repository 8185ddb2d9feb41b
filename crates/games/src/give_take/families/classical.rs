//! The rows of the arrangements that combinatorics names, one for each dimension.
//!
//! The definitions are those of Stanley, "An introduction to hyperplane arrangements" (2007), and for the root
//! systems those of Bourbaki, "Groupes et algèbres de Lie", chapter VI.

use itertools::Itertools;

/// A normal, and then the offset.
pub type Row = Vec<i64>;

/// xᵢ + `sign` · xⱼ = each of `offsets`, for i < j.
pub fn pairs(dimension: usize, sign: i64, offsets: &[i64]) -> Vec<Row> {
    let row = |((i, j), &offset): ((usize, usize), &i64)| {
        (0..dimension).map(|k| i64::from(k == i) + sign * i64::from(k == j)).chain([offset]).collect()
    };
    (0..dimension).tuple_combinations().cartesian_product(offsets).map(row).collect()
}

/// Every vector of two values, as a normal.
fn corners(dimension: usize, values: [i64; 2]) -> impl Iterator<Item = Row> {
    (0..1usize << dimension)
        .map(move |bits| (0..dimension).map(|k| values[bits >> k & 1]).chain([0]).collect())
}

pub fn resonance(dimension: usize) -> Vec<Row> {
    corners(dimension, [0, 1]).skip(1).collect()
}

/// x₀ ± x₁ ± … = 0.
pub fn threshold(variables: usize) -> Vec<Row> {
    corners(variables, [1, -1]).map(|row| [vec![1], row].concat()).collect()
}

pub fn type_d(dimension: usize) -> Vec<Row> {
    [pairs(dimension, -1, &[0]), pairs(dimension, 1, &[0])].concat()
}

pub fn type_b(dimension: usize) -> Vec<Row> {
    let axes = (0..dimension).map(|axis| (0..=dimension).map(|k| i64::from(k == axis)).collect());
    axes.chain(type_d(dimension)).collect()
}

pub fn type_f() -> Vec<Row> {
    [type_b(4), threshold(3)].concat()
}

/// The positive roots in the basis of the simple ones, which keeps them whole in `rank` dimensions. The sum of
/// a root and a simple root is a root exactly when their product is −1.
pub fn type_e(rank: usize) -> Vec<Row> {
    // The Dynkin diagram is the path 0, 2, 3, 4, …, with 1 joined to 3.
    let is_joined = |i: usize, j: usize| matches!((i.min(j), i.abs_diff(j)), (0 | 1, 2) | (2.., 1));
    let mut roots: Vec<Row> = (0..rank).map(|i| (0..=rank).map(|k| i64::from(k == i)).collect()).collect();
    let mut done = 0;
    while let Some(root) = roots.get(done).cloned() {
        for simple in 0..rank {
            let neighbours: i64 = (0..rank).filter(|&k| is_joined(simple, k)).map(|k| root[k]).sum();
            let mut sum = root.clone();
            sum[simple] += 1;
            if 2 * root[simple] - neighbours == -1 && !roots.contains(&sum) {
                roots.push(sum);
            }
        }
        done += 1;
    }
    roots
}
