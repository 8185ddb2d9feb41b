//! Follows a proof that no choice of sites loses less than some bound.
//!
//! The loss of a choice S is opening·|S| + Σᵢ min(uᵢ, min over j in S of cᵢⱼ). Give row i a price λᵢ ≤ uᵢ, and each clique of
//! conflicts a price μ ≥ 0. Row i pays at least λᵢ + Σ over j in S of min(0, cᵢⱼ − λᵢ), and no clique has two sites of S. So
//!
//! loss(S) ≥ Σ λ − Σ μ + Σ over j in S of ρⱼ, where ρⱼ = opening + Σᵢ min(0, cᵢⱼ − λᵢ) + the μ of j's cliques.
//!
//! The least ρ then bound every choice. A proof splits the choices into cases, and gives prices for each. Nothing in it is
//! believed: the result is the least of the bounds that are summed here, each less its greatest rounding error.

use std::rc::Rc;

use itertools::Itertools;
use partita_core::{Budget, Error, Meter, Result};
use serde::Deserialize;

use crate::finding::{false_certificate, require};

/// The steps of a check, of about a nanosecond.
const MAX_STEPS: u64 = 100_000_000_000;
/// The numbers that the cases still to be proved may hold.
const MAX_WAITING: usize = 100_000_000;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Step {
    Prices { rows: Vec<usize>, values: Vec<f64> },
    Fix { open: Vec<usize>, close: Vec<usize> },
    Dominated(Vec<(usize, usize)>),
    Ignore(Vec<usize>),
    Branch(usize),
    Leaf,
    Parts(Vec<Part>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    sites: Vec<usize>,
    proofs: Vec<(usize, Vec<Step>)>,
}

pub struct Row {
    pub fallback: f64,
    /// Each site with a cost below the fallback.
    pub trips: Vec<(usize, f64)>,
}

/// Every site number in it is below the length of `conflicts`, and no number is negative.
pub struct Problem<'a> {
    pub rows: Vec<Row>,
    pub opening: f64,
    pub count: usize,
    /// Whether a choice may not have fewer sites.
    pub is_exact: bool,
    /// For each site, in rising order.
    pub conflicts: &'a [Vec<usize>],
    pub cliques: &'a [Vec<usize>],
}

/// The choices that add up to `left` of the free sites to the open ones, judged on some of the rows.
#[derive(Clone)]
struct Case {
    rows: Rc<[usize]>,
    open: Vec<usize>,
    /// In rising order.
    free: Vec<usize>,
    left: usize,
    /// The opening costs that it counts so far.
    paid: f64,
}

/// What the prices say of a case.
struct Sums {
    base: f64,
    /// The free sites' ρ, from the least up, and where each free site is in that order.
    scores: Vec<f64>,
    ranks: Vec<usize>,
    /// The sums of the first scores.
    totals: Vec<f64>,
    /// The rounding error for each unit of the terms that are summed, and the size of those in the base.
    error: f64,
    size: f64,
}

struct Checker<'a> {
    problem: &'a Problem<'a>,
    prices: Vec<f64>,
    is_integral: bool,
    has_conflicts: bool,
    meter: Meter,
}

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

impl Case {
    fn place(&self, site: usize) -> Result<usize> {
        self.free
            .binary_search(&site)
            .map_err(|_| false_certificate(format!("the proof uses site {site} where it is not free")))
    }
}

impl Checker<'_> {
    fn spend(&mut self, steps: usize) -> Result<()> {
        self.meter.spend(steps).map_err(|stop| match stop.is_interrupted() {
            true => stop.into(),
            false => Error::limit(format!("checking this proof takes over {MAX_STEPS} steps")),
        })
    }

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

    fn set_prices(&mut self, rows: &[usize], values: &[f64]) -> Result<()> {
        require(rows.len() == values.len(), || {
            "the proof has not one price for each row that it lists".into()
        })?;
        for (&row, &price) in rows.iter().zip(values) {
            let highest = self.problem.rows.get(row).map_or(1e200, |row| row.fallback);
            require(row < self.prices.len() && (0.0..=highest).contains(&price), || {
                format!("row {row} cannot have the price {price}")
            })?;
            self.prices[row] = price;
        }
        Ok(())
    }

    /// Does nothing unless the site is free and there is room.
    fn open(&self, case: &mut Case, site: usize) {
        if case.left > 0 && case.place(site).is_ok() {
            case.free
                .retain(|other| *other != site && self.problem.conflicts[site].binary_search(other).is_err());
            case.open.push(site);
            case.left -= 1;
            case.paid += self.problem.opening;
        }
    }

    /// Each row with the most that it pays in a case, and the places of the free sites that offer less, with their costs.
    fn offers(
        &mut self,
        case: &Case,
        mut visit: impl FnMut(usize, f64, &[(usize, f64)]) -> Result<()>,
    ) -> Result<()> {
        let sites = self.problem.conflicts.len();
        let mut is_open = vec![false; sites];
        let mut places = vec![None; sites];
        case.open.iter().for_each(|&site| is_open[site] = true);
        case.free
            .iter()
            .enumerate()
            .take_while(|_| case.left > 0)
            .for_each(|(place, &site)| places[site] = Some(place));
        self.spend(sites)?;
        let mut cheaper = Vec::new();
        for &row in case.rows.iter() {
            let Row { fallback, trips } = &self.problem.rows[row];
            let most =
                trips.iter().filter(|trip| is_open[trip.0]).fold(*fallback, |most, trip| most.min(trip.1));
            cheaper.clear();
            cheaper.extend(
                trips
                    .iter()
                    .filter(|trip| trip.1 < most)
                    .filter_map(|&(site, cost)| Some((places[site]?, cost))),
            );
            self.spend(3 * trips.len() + 5)?;
            visit(row, most, &cheaper)?;
        }
        Ok(())
    }

    fn sums(&mut self, case: &Case) -> Result<Sums> {
        let problem = self.problem;
        let prices = std::mem::take(&mut self.prices);
        let mut base = case.paid;
        let mut scores = vec![problem.opening; case.free.len()];
        self.offers(case, |row, most, cheaper| {
            let price = if cheaper.is_empty() { most } else { prices[row].min(most) };
            base += price;
            cheaper.iter().for_each(|&(place, cost)| scores[place] += (cost - price).min(0.0));
            Ok(())
        })?;
        let mut size = base;
        for (clique, &price) in problem.cliques.iter().zip(&prices[problem.rows.len()..]) {
            self.spend(if price > 0.0 { 20 * clique.len() } else { 1 })?;
            let places = clique
                .iter()
                .take_while(|_| price > 0.0)
                .filter_map(|site| case.free.binary_search(site).ok())
                .collect_vec();
            // A clique with no free site has nothing left to forbid.
            if !places.is_empty() {
                base -= price;
                size += 3.0 * price;
                places.into_iter().for_each(|place| scores[place] += price);
            }
        }
        self.prices = prices;
        self.spend(40 * scores.len())?;
        let order = (0..scores.len()).sorted_by(|&a, &b| scores[a].total_cmp(&scores[b])).collect_vec();
        let mut ranks = vec![0; order.len()];
        order.iter().enumerate().for_each(|(rank, &place)| ranks[place] = rank);
        let scores = order.iter().map(|&place| scores[place]).collect_vec();
        let mut totals = vec![0.0];
        scores.iter().for_each(|score| totals.push(totals[totals.len() - 1] + score));
        let terms = case.rows.len() + problem.cliques.len() + case.left.min(scores.len()) + 4;
        Ok(Sums { base, scores, ranks, totals, error: terms as f64 * f64::EPSILON, size })
    }

    /// The bound on the choices of `count` more sites. `forced` is a free site's place, and whether they must have it or not.
    fn bound(&self, sums: &Sums, count: usize, forced: Option<(usize, bool)>) -> f64 {
        let rank = forced.map_or(usize::MAX, |(place, _)| sums.ranks[place]);
        let is_in = forced.is_some_and(|forced| forced.1);
        let useful = if self.problem.is_exact {
            sums.scores.len()
        } else {
            sums.scores.partition_point(|&score| score < 0.0)
        };
        let others = useful - usize::from(rank < useful);
        let wanted = count
            .checked_sub(usize::from(is_in))
            .filter(|&wanted| wanted <= others || !self.problem.is_exact);
        let Some(taken) = wanted.map(|wanted| wanted.min(others)) else { return f64::INFINITY };
        let own = sums.scores.get(rank).copied().unwrap_or(0.0);
        let rest = if rank < taken { sums.totals[taken + 1] - own } else { sums.totals[taken] };
        let sum = rest + if is_in { own } else { 0.0 };
        let bound = sums.base + sum - sums.error * (sums.size + rest.abs() + 2.0 * own.abs());
        if self.is_integral { bound.ceil() } else { bound }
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
