//! Follows a proof that no choice of sites loses less than some bound.
//!
//! A proof splits the choices into cases, and gives prices for each. Nothing in it is believed: each step must keep a best
//! choice in some case, and the result is the least of the bounds that are summed here.

use itertools::Itertools;
use partita_core::{Budget, Error, Meter, Result};

use super::bound::{Case, Checker, MAX_STEPS, Problem};
use super::format::{Part, Step};
use crate::finding::{false_certificate, require};

/// The numbers that the cases still to be proved may hold.
const MAX_WAITING: usize = 100_000_000;

/// A loss that no choice is below.
pub fn proved_bound(problem: &Problem, proof: &[Step], budget: &Budget) -> Result<f64> {
    let numbers =
        problem.rows.iter().flat_map(|row| row.trips.iter().map(|trip| trip.1).chain([row.fallback]));
    let mut checker = Checker {
        problem,
        prices: vec![0.0; problem.rows.len() + problem.cliques.len()],
        is_integral: { numbers }.all(|number| number.fract() == 0.0),
        has_conflicts: problem.conflicts.iter().any(|others| !others.is_empty()),
        meter: Meter::new(budget, MAX_STEPS),
    };
    let free = (0..problem.conflicts.len()).collect();
    let all = Case {
        rows: (0..problem.rows.len()).collect(),
        open: Vec::new(),
        free,
        left: problem.count,
        paid: 0.0,
    };
    checker.follow(proof, all)
}

impl Checker<'_> {
    fn follow(&mut self, proof: &[Step], first: Case) -> Result<f64> {
        let mut waiting = vec![first];
        let mut least = f64::INFINITY;
        for step in proof {
            let depth = waiting.len();
            let case = waiting
                .last_mut()
                .ok_or_else(|| false_certificate("the proof goes on past its last case"))?;
            self.spend(case.free.len() + case.open.len() + 10)?;
            match step {
                Step::Prices { rows, values } => self.set_prices(rows, values)?,
                Step::Fix { open, close } => least = least.min(self.fix(case, open, close)?),
                Step::Dominated(pairs) => self.close_dominated(case, pairs)?,
                Step::Ignore(rows) => {
                    self.spend(20 * (case.rows.len() + rows.len()))?;
                    let rows = rows.iter().copied().sorted().collect_vec();
                    case.rows =
                        case.rows.iter().copied().filter(|row| rows.binary_search(row).is_err()).collect();
                }
                Step::Branch(site) => {
                    if depth * (self.problem.conflicts.len() + self.problem.rows.len() / 8) > MAX_WAITING {
                        return Err(Error::limit("the proof is too deep to check"));
                    }
                    require(case.left > 0, || "the proof branches where no site is left to choose".into())?;
                    let mut with = case.clone();
                    case.free.remove(case.place(*site)?);
                    self.open(&mut with, *site);
                    waiting.push(with);
                }
                Step::Leaf => {
                    let sums = self.sums(case)?;
                    least = least.min(self.bound(&sums, case.left, None));
                    waiting.pop();
                }
                Step::Parts(parts) => {
                    least = least.min(self.by_parts(case, parts)?);
                    waiting.pop();
                }
            }
        }
        require(waiting.is_empty(), || "the proof ends before it has bounded every case".into())?;
        Ok(least)
    }

    /// Fixes some sites, and returns the bound on the choices that this leaves out.
    fn fix(&mut self, case: &mut Case, open: &[usize], close: &[usize]) -> Result<f64> {
        let sums = self.sums(case)?;
        let mut least = f64::INFINITY;
        let mut is_closed = vec![false; case.free.len()];
        for (&site, is_closing) in
            close.iter().map(|site| (site, true)).chain(open.iter().map(|site| (site, false)))
        {
            let place = case.place(site)?;
            least = least.min(self.bound(&sums, case.left, Some((place, is_closing))));
            is_closed[place] |= is_closing;
        }
        let mut is_closed = is_closed.into_iter();
        case.free.retain(|_| is_closed.next() == Some(false));
        self.spend(open.len() * case.free.len())?;
        open.iter().for_each(|&site| self.open(case, site));
        Ok(least)
    }

    /// A site may close if another is free that is as cheap for every row: the other could take its place in any choice.
    fn close_dominated(&mut self, case: &mut Case, pairs: &[(usize, usize)]) -> Result<()> {
        require(!self.has_conflicts, || {
            "the proof replaces one site by another, despite the conflicts".into()
        })?;
        let mut columns = vec![Vec::new(); case.free.len()];
        self.offers(case, |row, _, cheaper| {
            cheaper.iter().for_each(|&(place, cost)| columns[place].push((row, cost)));
            Ok(())
        })?;
        let mut is_closed = vec![false; case.free.len()];
        for &(site, other) in pairs {
            let worse = case.place(site)?;
            let better = case.place(other)?;
            is_closed[worse] = true;
            self.spend(columns[worse].len() + columns[better].len())?;
            let mut offers = columns[better].iter();
            let is_matched = |&(row, cost): &(usize, f64)| {
                offers.find(|offer| offer.0 >= row).is_some_and(|offer| offer.0 == row && offer.1 <= cost)
            };
            require(!is_closed[better] && columns[worse].iter().all(is_matched), || {
                format!("site {other} cannot replace site {site}")
            })?;
        }
        let mut is_closed = is_closed.into_iter();
        case.free.retain(|_| is_closed.next() == Some(false));
        Ok(())
    }

    /// The least sum of the parts' bounds, over all ways to share out the sites that are left.
    fn by_parts(&mut self, case: &Case, parts: &[Part]) -> Result<f64> {
        let sites = parts.iter().flat_map(|part| &part.sites).sorted();
        let is_split =
            !self.has_conflicts && sites.eq(&case.free) && parts.iter().all(|part| part.sites.is_sorted());
        require(is_split, || "the parts of the proof do not split the free sites".into())?;
        let mut homes = vec![0; case.free.len()];
        for (home, part) in parts.iter().enumerate() {
            part.sites.iter().try_for_each(|&site| case.place(site).map(|place| homes[place] = home))?;
        }
        let mut constant = case.paid;
        let mut rows = vec![Vec::new(); parts.len()];
        self.offers(case, |row, most, cheaper| {
            match cheaper.iter().map(|offer| homes[offer.0]).all_equal_value() {
                Ok(home) => rows[home].push(row),
                Err(None) => constant += most,
                Err(Some(_)) => {
                    return Err(false_certificate(format!("row {row} lies in two parts of the proof")));
                }
            }
            Ok(())
        })?;
        let mut tables = Vec::new();
        for (part, rows) in parts.iter().zip(rows) {
            let left = case.left.min(part.sites.len());
            self.spend(case.open.len())?;
            let own = Case {
                rows: rows.into(),
                open: case.open.clone(),
                free: part.sites.clone(),
                left,
                paid: 0.0,
            };
            let sums = self.sums(&own)?;
            tables.push((
                (0..=left).map(|count| self.bound(&sums, count, None)).collect_vec(),
                Case { open: Vec::new(), ..own },
            ));
        }
        let is_limited = case.left < case.free.len();
        let mut least = vec![constant; if is_limited { case.left + 1 } else { 1 }];
        for (part, (mut bounds, own)) in parts.iter().zip(tables) {
            for &(count, ref proof) in &part.proofs {
                require(count <= own.left, || format!("a part of the proof cannot have {count} sites"))?;
                let bound =
                    self.follow(proof, Case { left: count, open: case.open.clone(), ..own.clone() })?;
                bounds[..=count].iter_mut().for_each(|known| *known = known.max(bound));
            }
            self.spend(least.len() * bounds.len())?;
            let best = |total: usize| {
                (0..=total.min(own.left))
                    .map(|count| least[total - count] + bounds[count])
                    .fold(f64::INFINITY, f64::min)
            };
            least = if is_limited {
                (0..=case.left).map(best).collect()
            } else {
                vec![least[0] + bounds[own.left]]
            };
        }
        Ok(least[least.len() - 1])
    }
}
