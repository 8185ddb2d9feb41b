//! Hyperplanes as integer rows, and their restriction to one of them.
//!
//! A canonical row is coprime and leads with a positive entry, so equal hyperplanes have equal rows.
//! A [`RowTable`] keeps its rows in machine words for as long as no product of two can overflow.

use std::cmp::Ordering;

use dashu_base::{Gcd, UnsignedAbs};
use dashu_int::IBig;

use crate::Rational;
use crate::linear::without_denominators;

/// A row times the positive number that makes it coprime integers.
pub fn integers(row: &[Rational]) -> Vec<IBig> {
    let mut row = without_denominators(row);
    IBig::make_coprime(&mut row);
    row
}

/// A coprime row, negated if need be to lead with a positive entry.
pub fn canonical(row: &[IBig]) -> Vec<IBig> {
    let leads_negative = row.iter().find(|x| !x.is_zero()).is_some_and(|x| *x < IBig::ZERO);
    row.iter().map(|x| if leads_negative { -x } else { x.clone() }).collect()
}

/// The arithmetic that eliminating a coordinate needs.
pub trait Integer: Clone + Ord + Default {
    /// a·b − c·d.
    fn cross(a: &Self, b: &Self, c: &Self, d: &Self) -> Self;
    fn negate(&mut self);
    fn make_coprime(row: &mut [Self]);

    fn sign_order(&self) -> Ordering {
        self.cmp(&Self::default())
    }
}

impl Integer for i64 {
    #[inline]
    fn cross(a: &Self, b: &Self, c: &Self, d: &Self) -> Self {
        a * b - c * d
    }

    fn negate(&mut self) {
        *self = -*self;
    }

    #[inline]
    fn make_coprime(row: &mut [Self]) {
        if row.iter().any(|x| x.abs() == 1) {
            return;
        }
        let sizes = row.iter().filter(|&&x| x != 0).map(|x| x.unsigned_abs());
        if let Some(divisor @ 2..) = sizes.reduce(|gcd, size| if gcd == 1 { 1 } else { gcd.gcd(size) }) {
            row.iter_mut().for_each(|x| *x /= divisor as i64);
        }
    }
}

impl Integer for IBig {
    fn cross(a: &Self, b: &Self, c: &Self, d: &Self) -> Self {
        a * b - c * d
    }

    fn negate(&mut self) {
        *self = -std::mem::take(self);
    }

    fn make_coprime(row: &mut [Self]) {
        let sizes = row.iter().filter(|x| !x.is_zero()).map(|x| x.unsigned_abs());
        let divisor = sizes.reduce(|gcd, size| if gcd.is_one() { gcd } else { gcd.gcd(size) });
        if let Some(divisor) = divisor.filter(|divisor| !divisor.is_one()) {
            row.iter_mut().for_each(|x| *x /= &divisor);
        }
    }
}

/// The column of a row's first entry that is not zero.
pub fn lead<T: Integer>(row: &[T]) -> usize {
    row.iter().position(|x| x.sign_order().is_ne()).unwrap_or(row.len())
}

/// Distinct canonical rows of one width, end to end.
#[derive(Clone, Debug)]
pub struct RowTable {
    pub width: usize,
    pub entries: RowEntries,
}

#[derive(Clone, Debug)]
pub enum RowEntries {
    /// Every entry is less than 2³¹ in size.
    Small(Vec<i64>),
    Big(Vec<IBig>),
}

/// Two products of such entries differ by less than 2⁶³, so [`Integer::cross`] cannot overflow.
pub fn is_small(x: &i64) -> bool {
    x.unsigned_abs() < 1 << 31
}

impl RowTable {
    pub fn new(width: usize, entries: Vec<IBig>) -> Self {
        debug_assert!(entries.len().is_multiple_of(width), "the rows are whole");
        let small: Option<Vec<i64>> =
            entries.iter().map(|x| i64::try_from(x).ok().filter(is_small)).collect();
        Self { width, entries: small.map_or(RowEntries::Big(entries), RowEntries::Small) }
    }

    pub fn dimension(&self) -> usize {
        self.width - 1
    }

    pub fn len(&self) -> usize {
        match &self.entries {
            RowEntries::Small(entries) => entries.len() / self.width,
            RowEntries::Big(entries) => entries.len() / self.width,
        }
    }

    pub(crate) fn big_entries(&self) -> Vec<IBig> {
        match &self.entries {
            RowEntries::Small(entries) => entries.iter().map(|&x| x.into()).collect(),
            RowEntries::Big(entries) => entries.clone(),
        }
    }

    /// The traces on hyperplane `row` of the rows before it.
    pub(crate) fn restricted(&self, row: usize) -> Self {
        let (start, width) = (row * self.width, self.width - 1);
        match &self.entries {
            RowEntries::Small(entries) => match traces(&entries[..start], &entries[start..][..self.width]) {
                small if small.iter().all(is_small) => Self { width, entries: RowEntries::Small(small) },
                large => Self::new(width, large.into_iter().map(IBig::from).collect()),
            },
            RowEntries::Big(entries) => {
                Self::new(width, traces(&entries[..start], &entries[start..][..self.width]))
            }
        }
    }
}

/// The trace of a row on the hyperplane `on`, whose leading coordinate is eliminated.
#[inline]
pub fn modulo<T: Integer>(row: &[T], on: &[T]) -> impl Iterator<Item = T> {
    let pivot = lead(on);
    let entry = move |column: usize| T::cross(&on[pivot], &row[column], &row[pivot], &on[column]);
    (0..on.len() - 1).map(move |column| entry(column + usize::from(column >= pivot)))
}

/// The distinct traces of `rows` on the hyperplane `on`.
pub fn traces<T: Integer>(rows: &[T], on: &[T]) -> Vec<T> {
    let width = on.len() - 1;
    let mut found = Vec::with_capacity(rows.len());
    for row in rows.chunks_exact(on.len()) {
        let start = found.len();
        found.extend(modulo(row, on));
        if lead(&found[start..]) >= width - 1 {
            found.truncate(start); // The row is parallel to `on`.
        }
    }
    tidy(found, width)
}

/// A row of zeros stays as it is.
#[inline]
pub fn make_canonical<T: Integer>(row: &mut [T]) {
    T::make_coprime(row);
    if row.get(lead(row)).is_some_and(|first| first.sign_order().is_lt()) {
        row.iter_mut().for_each(T::negate);
    }
}

/// Makes rows canonical, sorts them and drops repeats.
pub fn tidy<T: Integer>(mut entries: Vec<T>, width: usize) -> Vec<T> {
    entries.chunks_exact_mut(width).for_each(make_canonical);
    let mut rows: Vec<&[T]> = entries.chunks_exact(width).collect();
    rows.sort_unstable();
    rows.dedup();
    rows.concat()
}
