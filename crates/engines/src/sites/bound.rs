//! What some prices prove about the choices of sites.
//!
//! The loss of a choice S is opening·|S| + Σᵢ min(uᵢ, min over j in S of cᵢⱼ). Give row i a price λᵢ ≤ uᵢ, and each clique of
//! conflicts a price μ ≥ 0. Row i pays at least λᵢ + Σ over j in S of min(0, cᵢⱼ − λᵢ), and no clique has two sites of S. So
//!
//! loss(S) ≥ Σ λ − Σ μ + Σ over j in S of ρⱼ, where ρⱼ = opening + Σᵢ min(0, cᵢⱼ − λᵢ) + the μ of j's cliques.
//!
//! The least ρ then bound every choice. Each bound is given less its greatest rounding error.

use std::rc::Rc;

use itertools::Itertools;
use partita_core::{Error, Meter, Result};

use crate::finding::{false_certificate, require};

/// The steps of a check, of about a nanosecond.
pub const MAX_STEPS: u64 = 100_000_000_000;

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
pub struct Case {
    pub rows: Rc<[usize]>,
    pub open: Vec<usize>,
    /// In rising order.
    pub free: Vec<usize>,
    pub left: usize,
    /// The opening costs that it counts so far.
    pub paid: f64,
}

/// What the prices say of a case.
pub struct Sums {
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

pub struct Checker<'a> {
    pub problem: &'a Problem<'a>,
    pub prices: Vec<f64>,
    pub is_integral: bool,
    pub has_conflicts: bool,
    pub meter: Meter,
}

impl Case {
    pub fn place(&self, site: usize) -> Result<usize> {
        self.free
            .binary_search(&site)
            .map_err(|_| false_certificate(format!("the proof uses site {site} where it is not free")))
    }
}

impl Checker<'_> {
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.meter.spend(steps).map_err(|stop| match stop.is_interrupted() {
            true => stop.into(),
            false => Error::limit(format!("checking this proof takes over {MAX_STEPS} steps")),
        })
    }

    pub fn set_prices(&mut self, rows: &[usize], values: &[f64]) -> Result<()> {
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
    pub fn open(&self, case: &mut Case, site: usize) {
        if case.left > 0 && case.place(site).is_ok() {
            case.free
                .retain(|other| *other != site && self.problem.conflicts[site].binary_search(other).is_err());
            case.open.push(site);
            case.left -= 1;
            case.paid += self.problem.opening;
        }
    }

    /// Each row with the most that it pays in a case, and the places of the free sites that offer less, with their costs.
    pub fn offers(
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

    pub fn sums(&mut self, case: &Case) -> Result<Sums> {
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
    pub fn bound(&self, sums: &Sums, count: usize, forced: Option<(usize, bool)>) -> f64 {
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
}
