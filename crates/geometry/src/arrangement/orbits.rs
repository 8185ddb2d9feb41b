//! Betti numbers from one flat of each orbit.
//!
//! Brysiewicz, Eble and Kühne ("Computing characteristic polynomials of hyperplane arrangements with
//! symmetries", 2023) merge the branches of deletion and restriction that a symmetry joins. Deleting breaks
//! most symmetries, so here the same is done on the lattice of flats, where all of them last.
//!
//! Write a flat of a central arrangement as the set of hyperplanes that hold it, and m for the size of the
//! Möbius function. The Betti number bₖ is the sum of m over the flats of rank k. By Weisner's theorem, for any
//! hyperplane h of Y, m(Y) is the sum of m(X) over the flats X that Y covers and that lack h. The mean over h is
//!
//! m(Y) = Σ m(X) (|Y| − |X|) / |Y|, over all X that Y covers.
//!
//! So each flat hands shares of its m to its covers. The shares are the same throughout an orbit, so any flat of
//! it can hold the total. No orbit's size is needed, and an orbit that is held by several flats counts rightly.

use dashu_int::UBig;
use itertools::Itertools;
use partita_core::{Budget, Meter};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::rows::{RowEntries, RowTable, is_small, lead, make_canonical, modulo};
use super::symmetry::Symmetries;
use crate::Rational;
use crate::number::ratio;

/// With fewer symmetries than this, deletion and restriction is faster.
const MIN_ORDER: f64 = 100.0;
/// The most flats held of one rank: about 400 MB.
const MAX_FLATS: usize = 3_000_000;
/// The flats that are shared among the threads at a time.
const BATCH: usize = 64;

/// A count that can be paused.
pub struct OrbitCount {
    /// The normals of the cone over the arrangement, end to end.
    vectors: Vec<i64>,
    rank: usize,
    symmetries: Symmetries,
    /// Of the cone, as far as they are summed.
    betti: Vec<Rational>,
    /// The flats of this rank that have yet to hand on their totals, and the covers of the others.
    level: usize,
    waiting: Vec<(Vec<u16>, Rational)>,
    covers: FxHashMap<Vec<u16>, Rational>,
}

/// How a turn of counting ended.
pub enum Outcome {
    Counted(Vec<UBig>),
    Paused,
    /// The numbers or the orbits grew too large.
    Abandoned,
}

impl OrbitCount {
    /// `None` without enough symmetry. The normals must span a space of three dimensions or more.
    pub fn of(table: &RowTable, budget: &Budget) -> Option<Self> {
        let RowEntries::Small(entries) = &table.entries else { return None };
        let rank = table.width;
        let at_infinity = (1..=rank).map(|column| i64::from(column == rank));
        let vectors = entries.iter().copied().chain(at_infinity).collect_vec();
        let symmetries = Symmetries::of(&vectors, rank, budget).filter(|found| found.order() >= MIN_ORDER)?;
        let mut betti = vec![Rational::ZERO; rank];
        betti[0] = Rational::ONE;
        let waiting = vec![(Vec::new(), Rational::ONE)];
        Some(Self { vectors, rank, symmetries, betti, level: 0, waiting, covers: FxHashMap::default() })
    }

    /// Counts on until the meter stops it.
    pub fn advance(&mut self, meter: &Meter) -> Outcome {
        while !meter.must_stop() {
            let batch = self.waiting.split_off(self.waiting.len().saturating_sub(BATCH));
            // The cone's last Betti number is not needed, and the two before it are cheaper summed than merged.
            let is_last = self.level + 3 == self.rank;
            let done = if is_last { self.finish(&batch, meter) } else { self.hand_on(&batch, meter) };
            if done.is_none() || self.covers.len() > MAX_FLATS {
                return Outcome::Abandoned;
            }
            if self.waiting.is_empty() {
                if is_last {
                    return Outcome::Counted(self.without_the_cone());
                }
                self.level += 1;
                self.waiting = self.covers.drain().collect();
                self.betti[self.level] =
                    self.waiting.iter().fold(Rational::ZERO, |sum, (_, total)| sum + total);
            }
        }
        Outcome::Paused
    }

    fn hand_on(&mut self, flats: &[(Vec<u16>, Rational)], meter: &Meter) -> Option<()> {
        let shares = flats.par_iter().map(|(flat, total)| {
            let (traces, width) = self.restricted_to(flat)?;
            let mut shares: FxHashMap<Vec<u16>, i64> = FxHashMap::default();
            for (_, more) in parallel_classes(&traces, width) {
                let cover = self.symmetries.representative(&[flat, &more[..]].concat());
                meter.charge(self.symmetries.cost(cover.len()) as u64);
                *shares.entry(cover).or_default() += more.len() as i64;
            }
            let share = |(cover, parts): (Vec<u16>, i64)| (total * ratio(parts, cover.len() as i64), cover);
            Some(shares.into_iter().map(share).collect_vec())
        });
        for (share, cover) in shares.collect::<Option<Vec<_>>>()?.into_iter().flatten() {
            *self.covers.entry(cover).or_default() += share;
        }
        Some(())
    }

    /// Adds what the flats hand to the next two ranks.
    fn finish(&mut self, flats: &[(Vec<u16>, Rational)], meter: &Meter) -> Option<()> {
        let sums = flats.par_iter().map(|(flat, total)| {
            let (traces, width) = self.restricted_to(flat)?;
            let covers = parallel_classes(&traces, width);
            meter.charge(40 * (covers.len() as u64).pow(2));
            let sized = covers.iter().map(|(trace, more)| (*trace, more.len() as i64)).collect_vec();
            Some(two_ranks(flat.len() as i64, &sized).map(|share| share * total))
        });
        for [first, second] in sums.collect::<Option<Vec<_>>>()? {
            self.betti[self.level + 1] += first;
            self.betti[self.level + 2] += second;
        }
        Some(())
    }

    /// The trace of each hyperplane on a flat, which is zero for those that hold it, and the traces' length.
    fn restricted_to(&self, flat: &[u16]) -> Option<(Vec<i64>, usize)> {
        let (mut traces, mut width) = (self.vectors.clone(), self.rank);
        for &member in flat {
            let on = &traces[usize::from(member) * width..][..width];
            if lead(on) < width {
                traces = traces.chunks_exact(width).flat_map(|row| modulo(row, on)).collect();
                width -= 1;
                traces.chunks_exact_mut(width).for_each(make_canonical);
                traces.iter().all(is_small).then_some(())?;
            }
        }
        Some((traces, width))
    }

    /// Coning multiplies the polynomial Σ bₖtᵏ by 1 + t.
    fn without_the_cone(&self) -> Vec<UBig> {
        let peel = |last: &mut UBig, betti: &Rational| {
            assert!(betti.is_int(), "the shares add up to whole flats");
            *last = UBig::try_from(betti.numerator().clone()).expect("no share is negative") - &*last;
            Some(last.clone())
        };
        self.betti.iter().scan(UBig::ZERO, peel).collect()
    }
}

/// Each distinct trace that is not zero, with the hyperplanes that leave it.
fn parallel_classes(traces: &[i64], width: usize) -> Vec<(&[i64], Vec<u16>)> {
    let mut classes: FxHashMap<&[i64], Vec<u16>> = FxHashMap::default();
    for (trace, hyperplane) in traces.chunks_exact(width).zip(0..).filter(|(trace, _)| lead(trace) < width) {
        classes.entry(trace).or_default().push(hyperplane);
    }
    classes.into_iter().collect()
}

/// The shares of a flat of `size` hyperplanes that reach its covers, and that reach theirs. Each cover is a
/// trace of length 3, with the number of hyperplanes that it adds.
fn two_ranks(size: i64, covers: &[(&[i64], i64)]) -> [Rational; 2] {
    // The numerators of the shares, by their denominators.
    let mut parts: [FxHashMap<i64, i64>; 2] = Default::default();
    let mut next: FxHashMap<[i64; 2], i64> = FxHashMap::default();
    for &(on, added) in covers {
        *parts[0].entry(size + added).or_default() += added;
        for &(trace, more) in covers {
            let mut direction: [i64; 2] = modulo(trace, on).collect_array().expect("one of three is gone");
            make_canonical(&mut direction);
            *next.entry(direction).or_default() += more;
        }
        for (_, more) in next.drain().filter(|(direction, _)| *direction != [0, 0]) {
            *parts[1].entry((size + added) * (size + added + more)).or_default() += added * more;
        }
    }
    parts.map(|parts| parts.into_iter().fold(Rational::ZERO, |sum, (below, above)| sum + ratio(above, below)))
}
