//! Counting cells without listing them, by deletion and restriction.
//!
//! A new hyperplane adds a cell for each cell that the earlier ones cut out on it. Kept apart by
//! depth, these counts are the Betti numbers: the sizes of the characteristic polynomial's
//! coefficients. Restrictions are made canonical and remembered, since structured arrangements meet
//! the same few again and again.
//!
//! Their sum is the number of cells, and their alternating sum that of the bounded ones (Zaslavsky,
//! "Facing up to arrangements", 1975). For n hyperplanes in d ≥ 2 dimensions the recursion ends in
//! O(nᵈ⁻²) planar arrangements, so it takes O(nᵈ log n) operations at worst.
//!
//! An arrangement with many symmetries is also counted [by orbits](super::orbits). Either way can be
//! exponentially faster than the other, so they take turns of doubling length, and the first to end answers.

use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};
use partita_core::{Budget, Meter};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::orbits::{OrbitCount, Outcome};
use super::plane;
use super::rows::{RowEntries, RowTable, integers, lead, tidy, traces};
use crate::{Rational, linear};

/// Roughly how much memory the remembered restrictions may take.
const MEMORY: usize = 400 << 20;
/// The first turn of each way of counting, in steps of about a nanosecond.
const FIRST_TURN: u64 = 10_000_000;
/// Fewer hyperplanes than this are counted sooner than their symmetries are found.
const SYMMETRY_FROM: usize = 24;

/// What is known of an arrangement's cells without listing them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellCount {
    /// b₀ = 1, b₁ = the distinct hyperplanes, and so on up to the dimension.
    pub betti: Vec<UBig>,
}

impl CellCount {
    pub fn regions(&self) -> UBig {
        self.betti.iter().sum()
    }

    /// The coefficients of the characteristic polynomial, from the highest power down.
    pub fn polynomial(&self) -> impl Iterator<Item = IBig> {
        self.betti.iter().zip([1, -1].into_iter().cycle()).map(|(betti, sign)| IBig::from(sign) * betti)
    }

    /// The dimension of the span of the normals.
    pub fn rank(&self) -> usize {
        self.betti.iter().rposition(|betti| !betti.is_zero()).expect("b₀ is 1")
    }

    /// The cells that are bounded within the span of the normals, by Zaslavsky's theorem.
    pub fn relatively_bounded(&self) -> UBig {
        self.polynomial().sum::<IBig>().unsigned_abs()
    }

    /// The bounded cells. There are none unless the normals span the space.
    pub fn bounded(&self) -> UBig {
        if self.rank() + 1 == self.betti.len() { self.relatively_bounded() } else { UBig::ZERO }
    }

    /// Whether any d distinct hyperplanes meet in one point and no d + 1 meet at all. Exactly then
    /// is the count as large as it can be.
    pub fn general_position(&self) -> bool {
        let hyperplanes = u64::try_from(&self.betti[1]).expect("the rows fit in memory");
        self.regions() == general_count(self.betti.len() - 1, hyperplanes)
    }
}

/// The cells of `hyperplanes` hyperplanes in general position: Σ C(hyperplanes, k) over k ≤ `dimension`.
///
/// ```
/// assert_eq!(partita_geometry::arrangement::general_count(2, 3), 7u8.into());
/// ```
pub fn general_count(dimension: usize, hyperplanes: u64) -> UBig {
    binomials(hyperplanes).take(dimension.saturating_add(1)).sum()
}

/// C(n, 0), C(n, 1), …, C(n, n).
fn binomials(n: u64) -> impl Iterator<Item = UBig> {
    let next = move |(k, binomial): &(u64, UBig)| (*k < n).then(|| (k + 1, binomial * (n - k) / (k + 1)));
    std::iter::successors(Some((0, UBig::ONE)), next).map(|(_, binomial)| binomial)
}

pub fn count(table: &RowTable, budget: &Budget) -> Option<CellCount> {
    let mut counter = Counter::new(budget);
    let mut betti =
        if table.dimension() <= 2 { counter.betti(table, 0)? } else { counter.simplified(table)? };
    betti.resize(table.width, UBig::ZERO);
    Some(CellCount { betti })
}

/// Betti numbers by the width and entries of their table.
type Known = FxHashMap<(usize, Vec<i32>), Vec<UBig>>;

pub(super) struct Counter<'a> {
    budget: &'a Budget,
    /// Of the turn.
    meter: Meter,
    known: [Mutex<Known>; 32],
    bytes: AtomicUsize,
}

impl<'a> Counter<'a> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        let known = std::array::from_fn(|_| Mutex::default());
        Self { budget, meter: Meter::new(budget, u64::MAX), known, bytes: AtomicUsize::new(0) }
    }

    /// Drops the directions that no normal sees, and one more if all hyperplanes share a point.
    fn simplified(&mut self, table: &RowTable) -> Option<Vec<UBig>> {
        let entries = table.big_entries();
        let mut columns = pivot_columns(&entries, table.width, self.budget)?;
        let central = columns.pop_if(|last| *last == table.dimension()).is_none();
        if columns.len() == table.len() {
            // The normals are independent, so every subset of the hyperplanes meets in a flat of its own.
            return Some(binomials(table.len() as u64).collect());
        }
        let width = columns.len() + 1;
        let essential = entries.chunks_exact(table.width).flat_map(|row| {
            let offset = if central { IBig::ZERO } else { row[table.dimension()].clone() };
            columns.iter().map(|&column| row[column].clone()).chain([offset])
        });
        let essential = tidy(essential.collect(), width);
        if !central {
            return self.essential(&RowTable::new(width, essential));
        }
        // The cones on one side of a hyperplane show as the cells of a slice parallel to it.
        let mut slice = essential[..width].to_vec();
        slice[width - 1] = IBig::ONE;
        let half = self.essential(&RowTable::new(width - 1, traces(&essential, &slice)))?;
        Some(added([vec![UBig::ZERO], half.clone()].concat(), half))
    }

    /// The Betti numbers of hyperplanes whose normals span the space.
    fn essential(&mut self, table: &RowTable) -> Option<Vec<UBig>> {
        let is_large = table.dimension() >= 3 && table.len() >= SYMMETRY_FROM;
        if is_large && let Some(mut orbits) = OrbitCount::of(table, self.budget) {
            for turn in std::iter::successors(Some(FIRST_TURN), |turn| turn.checked_mul(2)) {
                self.meter = Meter::new(self.budget, turn);
                if let Some(betti) = self.betti(table, 0) {
                    return Some(betti);
                }
                match orbits.advance(&Meter::new(self.budget, turn)) {
                    Outcome::Counted(betti) => return Some(betti),
                    Outcome::Paused => self.budget.check().ok()?,
                    Outcome::Abandoned => break,
                }
            }
            self.meter = Meter::new(self.budget, u64::MAX);
        }
        self.betti(table, 0)
    }

    pub(super) fn betti(&self, table: &RowTable, depth: usize) -> Option<Vec<UBig>> {
        let rows = table.len();
        match (table.dimension(), &table.entries) {
            (dimension, _) if dimension == 1 || rows <= 1 => Some(vec![UBig::ONE, rows.into()]),
            (2, _) => Some(vec![UBig::ONE, rows.into(), plane::crossings(table, self.budget)?.into()]),
            (_, RowEntries::Small(entries)) => self.remembered(table, entries, depth),
            (_, RowEntries::Big(_)) => self.by_restriction(table, depth),
        }
    }

    fn remembered(&self, table: &RowTable, entries: &[i64], depth: usize) -> Option<Vec<UBig>> {
        // Small entries are below 2³¹ in size, so the cast loses nothing.
        let key = (table.width, entries.iter().map(|&x| x as i32).collect::<Vec<_>>());
        let stripe = &self.known[(FxBuildHasher.hash_one(&key) >> 32) as usize % self.known.len()];
        if let Some(betti) = stripe.lock().ok()?.get(&key) {
            return Some(betti.clone());
        }
        let betti = self.by_restriction(table, depth)?;
        if self.bytes.fetch_add(4 * entries.len() + 24 * betti.len() + 128, Relaxed) < MEMORY {
            stripe.lock().ok()?.insert(key, betti.clone());
        }
        Some(betti)
    }

    fn by_restriction(&self, table: &RowTable, depth: usize) -> Option<Vec<UBig>> {
        // The traces of each row's predecessors, and in three dimensions their crossings.
        let pairs = (table.len() as u64).pow(2);
        self.meter.charge(pairs * if table.dimension() == 3 { 40 + table.len() as u64 } else { 40 });
        let on =
            |row| if self.meter.must_stop() { None } else { self.betti(&table.restricted(row), depth + 1) };
        let below = if depth < 2 {
            (0..table.len()).into_par_iter().map(on).try_reduce(Vec::new, |a, b| Some(added(a, b)))?
        } else {
            (0..table.len()).try_fold(Vec::new(), |sum, row| Some(added(sum, on(row)?)))?
        };
        Some([vec![UBig::ONE], below].concat())
    }
}

fn added(mut sum: Vec<UBig>, other: Vec<UBig>) -> Vec<UBig> {
    sum.resize(sum.len().max(other.len()), UBig::ZERO);
    sum.iter_mut().zip(other).for_each(|(sum, other)| *sum += other);
    sum
}

/// The leading columns of the rows' echelon form. `None` if it was stopped.
fn pivot_columns(entries: &[IBig], width: usize, budget: &Budget) -> Option<Vec<usize>> {
    let mut basis: Vec<Vec<Rational>> = Vec::new();
    // A row at a time, since in a hundred dimensions they take seconds in all.
    for row in entries.chunks_exact(width) {
        if basis.len() < width {
            budget.check().ok()?;
            basis.push(row.iter().cloned().map(Rational::from).collect());
            basis = linear::reduce(basis);
        }
    }
    Some(basis.iter().map(|row| lead(&integers(row))).collect())
}
