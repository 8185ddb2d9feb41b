//! The sets of customers that one Euclidean site can win, leaving out any that is part of another. They make
//! the search for several sites a discrete one: a *finite dominating set*, as in Church's "The planar
//! maximal covering location problem" (1984).
//!
//! It splits each cell's sectors until all the discs that meet a sector belong to one set already found. With n
//! discs in a cell there can be about n² sets, so it gives up past stated limits.

use partita_core::Budget;
use partita_geometry::plane::Vector;
use rayon::prelude::*;

use super::disc_bound::DiscBound;
use super::sector::{LegalCell, Legality, Sector, SectorBound};
use super::single_site::SingleSite;
use crate::allocation::Catchments;
use crate::site::Spot;

/// The most discs that may meet one cell, the most steps in all cells, and the most sets.
const MAX_DISCS: usize = 512;
const MAX_STEPS: usize = 400_000_000;
const MAX_SETS: usize = 200_000;

/// A set of a cell's discs.
#[derive(Clone, Copy, Default)]
struct DiscSet([u64; MAX_DISCS / 64]);

impl DiscSet {
    fn with(mut self, discs: impl IntoIterator<Item = u32>) -> Self {
        discs.into_iter().for_each(|disc| self.0[disc as usize / 64] |= 1 << (disc % 64));
        self
    }

    fn is_in(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).all(|(mine, theirs)| mine & !theirs == 0)
    }
}

/// A spot for each of enough sets that every legal set worth more than `floor` is part of one. `None` if
/// they are too many to list, or the travel is not Euclidean.
pub(crate) fn maximal_sets(problem: &SingleSite, floor: f64, budget: &Budget) -> Option<Vec<Spot>> {
    let Catchments::Euclidean(cells) = &problem.allocation.catchments else { return None };
    let of_cell = |home: usize| {
        let Some(cell) = LegalCell::new(problem, cells, home, None, None) else {
            return Some((Vec::new(), 0));
        };
        let Ok((bound, (_, all))) = DiscBound::new(problem, cells, &cell, floor) else {
            return Some((Vec::new(), 0));
        };
        (all.len() <= MAX_DISCS).then_some(())?;
        let mut search = Enumeration { cell: &cell, bound: &bound, floor, found: Vec::new(), spent: 0 };
        cell.sectors().try_for_each(|sector| {
            search.visit(&sector, Legality::default(), (DiscSet::default(), 0.0), &all)
        })?;
        Some((search.found.iter().map(|&(_, offset)| cell.spot(offset)).collect(), search.spent))
    };
    let (mut spots, mut spent) = (Vec::new(), 0);
    for batch in Vec::from_iter(0..problem.allocation.sites.len()).chunks(16) {
        for (found, steps) in batch.par_iter().map(|&home| of_cell(home)).collect::<Option<Vec<_>>>()? {
            spots.extend(found);
            spent += steps;
        }
        if spent > MAX_STEPS || spots.len() > MAX_SETS || budget.is_interrupted() {
            return None;
        }
    }
    Some(spots)
}

/// The search of one cell.
struct Enumeration<'a> {
    cell: &'a LegalCell<'a>,
    bound: &'a DiscBound,
    floor: f64,
    found: Vec<(DiscSet, Vector)>,
    spent: usize,
}

impl Enumeration<'_> {
    fn is_known(&mut self, set: &DiscSet) -> bool {
        self.spent += self.found.len() / 4;
        self.found.iter().rev().any(|(known, _)| set.is_in(known))
    }

    /// Whether every set that a sector could win is known. Of two discs that are apart, it wins one.
    fn is_done(&mut self, sure: DiscSet, undecided: &[u32]) -> bool {
        let discs = &self.bound.discs;
        if self.is_known(&sure.with(undecided.iter().copied())) {
            return true;
        }
        let pairs =
            undecided.iter().enumerate().flat_map(|(i, &a)| undecided[..i].iter().map(move |&b| [a, b]));
        let apart = pairs
            .take(if undecided.len() <= 6 { 15 } else { 0 })
            .find(|&[a, b]| discs[a as usize].misses(&discs[b as usize]));
        apart.is_some_and(|pair| {
            pair.iter().all(|&left_out| {
                self.is_done(
                    sure,
                    &undecided.iter().copied().filter(|&disc| disc != left_out).collect::<Vec<_>>(),
                )
            })
        })
    }

    /// `sure` are the discs that hold all of the sector's parent, and `open` those that are undecided there.
    /// `None` when the work runs out.
    fn visit(
        &mut self,
        sector: &Sector,
        parent: Legality,
        (mut sure, mut worth): (DiscSet, f64),
        open: &[u32],
    ) -> Option<()> {
        let discs = &self.bound.discs;
        self.spent += 20 + open.len();
        (self.spent <= MAX_STEPS / 4).then_some(())?;
        if self.cell.misses(sector) {
            return Some(());
        }
        let mut undecided = Vec::new();
        for &disc in open {
            match discs[disc as usize].verdict(sector) {
                Some(true) => (sure, worth) = (sure.with([disc]), worth + discs[disc as usize].worth),
                Some(false) => {}
                None => undecided.push(disc),
            }
        }
        let most = worth + undecided.iter().map(|&disc| discs[disc as usize].worth).sum::<f64>();
        if most <= self.floor || self.is_done(sure, &undecided) {
            return Some(());
        }
        let Some(legality) = self.cell.legality(sector, parent) else { return Some(()) };
        let (is_speck, direction) = (self.cell.is_speck(sector), sector.direction());
        let won = sure.with(
            undecided
                .iter()
                .copied()
                .filter(|&disc| is_speck || discs[disc as usize].holds_centre(direction, sector.middle())),
        );
        if legality.centre_is_legal && !self.is_known(&won) {
            self.found.retain(|(known, _)| !known.is_in(&won));
            self.found.push((won, sector.centre()));
        }
        if is_speck {
            return Some(());
        }
        sector
            .halves(self.bound.lever(sector, &undecided))
            .iter()
            .try_for_each(|half| self.visit(half, legality, (sure, worth), &undecided))
    }
}
