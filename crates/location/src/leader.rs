//! The leader's problem: K new sites that keep most after a follower has answered them. It is the
//! (r|p)-centroid of Hakimi ("On locating new facilities in a competitive environment", 1983).
//!
//! Every layout is judged by playing a quick reply to it, so the cost is counted in replies. The starts are
//! the caller's and random ones, each also relaxed until every site is in the middle of its catchment (Lloyd,
//! "Least squares quantization in PCM", 1982). A pattern search improves the best. It proves nothing, and may
//! learn the weaknesses of the quick reply, so the caller should judge the finalists by a thorough one.

use itertools::Itertools;
use partita_core::{Budget, Result, Rng};
use partita_geometry::plane::Vector;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use crate::allocation::Allocation;
use crate::continuous::SingleSite;
use crate::demand::{Customer, Demand};
use crate::follower::Layout;
use crate::site::Spot;

/// Plays a follower's reply to some sites.
pub type Reply<'a> = &'a (dyn Fn(&Allocation, &Budget) -> Result<Layout> + Sync);

#[derive(Clone, Copy)]
pub struct Leader<'a> {
    /// Its capture's owner is the leader.
    pub problem: SingleSite<'a>,
    pub count: usize,
    /// The only places allowed, if they are listed.
    pub candidates: Option<&'a [Vector]>,
    pub reply: Reply<'a>,
}

/// A layout of the leader, after a reply.
#[derive(Clone, Debug)]
pub struct Contest {
    pub spots: Vec<Spot>,
    /// Its place among the given layouts, if it is one of them unchanged.
    pub given: Option<usize>,
    /// What all the leader's sites keep, old and new.
    pub kept: f64,
    pub(crate) rivals: Vec<Spot>,
}

impl Leader<'_> {
    /// A few layouts, the most promising first, found with about `replies` replies. Each of `given` is legal.
    pub fn search(&self, given: &[Vec<Spot>], replies: usize, budget: &Budget) -> Result<Vec<Contest>> {
        let heaviest = self.heaviest_customers(20 * self.count);
        let start = |index: usize| {
            let mut rng = budget.rng(index as u64);
            let spots = match (given.get(index / 2), index % 2) {
                _ if index > 0 && budget.is_interrupted() => None,
                (Some(spots), 0) => return self.play(spots.clone(), Some(index / 2), budget).map(Some),
                (Some(spots), _) => Some(self.relaxed(spots.clone(), budget)?),
                // Nobody can take a customer from a site that stands on them.
                _ if index == 2 * given.len() && !heaviest.is_empty() => {
                    self.legal_layout(heaviest.iter().copied())
                }
                _ => self.random_layout(&mut rng).map(|spots| self.relaxed(spots, budget)).transpose()?,
            };
            let contest = spots.map(|spots| self.play(spots, None, budget)).transpose()?;
            // A reply that was cut short flatters the layout.
            Ok(contest.filter(|_| index == 0 || !budget.is_interrupted()))
        };
        let starts = (2 * given.len() + (replies / 8).clamp(2, 16)).min(replies.max(3));
        let started: Vec<Option<Contest>> = (0..starts).into_par_iter().map(start).collect::<Result<_>>()?;
        let by_kept = |a: &Contest, b: &Contest| b.kept.total_cmp(&a.kept);
        let distinct = started
            .into_iter()
            .flatten()
            .sorted_by(by_kept)
            .dedup_by(|a, b| (a.kept - b.kept).abs() < 1e-9 * a.kept);
        let mut finalists = distinct.take(if replies > 50 { 4 } else { 2 }).collect_vec();
        let improving = finalists.len().min(if replies >= 300 * self.count { 4 } else { 2 });
        let improve = |(index, contest): (usize, &Contest)| {
            self.improved(
                contest,
                &heaviest,
                replies / improving,
                &mut budget.rng(500 + index as u64),
                budget,
            )
        };
        let improved: Vec<Option<Contest>> =
            finalists[..improving].par_iter().enumerate().map(improve).collect::<Result<_>>()?;
        finalists.extend(improved.into_iter().flatten());
        finalists.sort_by(by_kept);
        Ok(finalists)
    }

    /// Plays the reply to a layout.
    pub(crate) fn play(&self, spots: Vec<Spot>, given: Option<usize>, budget: &Budget) -> Result<Contest> {
        let owner = self.problem.capture.owner;
        let reply = (self.reply)(&self.problem.allocation.with(&spots, owner)?, budget)?;
        Ok(Contest { spots, given, kept: reply.allocation.held()[owner], rivals: reply.spots() })
    }

    fn heaviest_customers(&self, count: usize) -> Vec<Spot> {
        let Demand::Points(customers) = self.problem.allocation.demand() else { return Vec::new() };
        customers
            .iter()
            .k_largest_by(count.max(2000), |a, b| a.weight.total_cmp(&b.weight))
            .map(|customer| customer.at.into())
            .collect()
    }

    /// A legal spot near a wanted one, apart from some other new sites too.
    fn legal(&self, wanted: &Spot, others: &[Spot]) -> Option<Spot> {
        let (allocation, given) = (self.problem.allocation, self.problem.constraints);
        let Some(candidates) = self.candidates else {
            let mut constraints = given.clone();
            constraints.keep_out.extend(others.iter().map(|other| (other.point(), given.standoff)));
            return self.problem.under(&constraints).project(wanted);
        };
        let least = (given.spacing - allocation.instance().tie()).max(allocation.instance().resolution);
        let is_clear = |&at: &Vector| {
            others.iter().all(|other| other.planar().distance(at) >= least)
                && allocation.clearance(&at.into()) >= least
        };
        let by_distance =
            candidates.iter().copied().sorted_by_cached_key(|at| at.distance(wanted.planar()).to_bits());
        { by_distance }.find(is_clear).map(Spot::from)
    }

    /// A full layout of legal spots near the first of some wanted ones that have any.
    fn legal_layout(&self, wanted: impl Iterator<Item = Spot>) -> Option<Vec<Spot>> {
        let mut spots = Vec::new();
        for spot in wanted {
            spots.extend(self.legal(&spot, &spots));
            if spots.len() == self.count {
                return Some(spots);
            }
        }
        None
    }

    /// Spots drawn as the demand lies, if it is points, and else evenly.
    fn random_layout(&self, rng: &mut Rng) -> Option<Vec<Spot>> {
        let allocation = self.problem.allocation;
        let draw = |_| match allocation.demand() {
            Demand::Points(customers) => {
                let some: Vec<&Customer> = customers.sample(rng, 20).collect();
                some.choose_weighted(rng, |customer| customer.weight)
                    .map_or_else(|_| allocation.random_spot(rng), |customer| customer.at.into())
            }
            _ => allocation.random_spot(rng),
        };
        self.legal_layout((0..100 * self.count).map(draw))
    }

    /// Lloyd's method: every site moves to the middle of its catchment, again and again.
    fn relaxed(&self, mut spots: Vec<Spot>, budget: &Budget) -> Result<Vec<Spot>> {
        let allocation = self.problem.allocation;
        let rounds = 60 / allocation.cost().div_ceil(100).min(20);
        for _ in (0..rounds).take_while(|_| !budget.is_interrupted()) {
            let mut with_ours = allocation.clone();
            let sites = with_ours.open(&spots, self.problem.capture.owner)?;
            let Some(next) = self.legal_layout(with_ours.centres(&sites).into_iter()) else { break };
            let moved =
                spots.iter().zip(&next).map(|(a, b)| a.point().distance(b.point())).fold(0.0, f64::max);
            spots = next;
            if moved <= 1e-9 * allocation.spacing() {
                break;
            }
        }
        Ok(spots)
    }

    /// The layout after changes that each kept more, if any did. Each site has a stride of its own, which
    /// shrinks when no change of that length helps.
    fn improved(
        &self,
        start: &Contest,
        heaviest: &[Spot],
        mut replies: usize,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Contest>> {
        let size = self.problem.allocation.with(&start.spots, self.problem.capture.owner)?.spacing();
        let mut strides = vec![0.2 * size; self.count];
        let mut best: Option<Contest> = None;
        for round in 0.. {
            let site = round % self.count;
            if replies == 0 || budget.is_interrupted() || strides.iter().all(|&stride| stride < 1e-4 * size) {
                break;
            }
            let current = best.clone().unwrap_or_else(|| start.clone());
            let jumps = (round / self.count).is_multiple_of(4);
            let mut proposals = self.steps(&current, site, strides[site], rng);
            proposals.extend(jumps.then(|| self.jumps(&current, site, heaviest, rng)).into_iter().flatten());
            strides[site] *= 0.6;
            for spots in
                proposals.into_iter().filter_map(|wanted| self.changed(&current.spots, &wanted)).take(replies)
            {
                replies -= 1;
                let tried = self.play(spots, None, budget)?;
                if tried.kept > current.kept * (1.0 + 1e-7) && !budget.is_interrupted() {
                    // After a jump the site has new surroundings to explore.
                    let moved = tried.spots[site].point().distance(current.spots[site].point());
                    strides[site] = (2.0 * strides[site]).max(0.2 * moved.min(size));
                    best = Some(tried);
                    break;
                }
            }
        }
        Ok(best)
    }

    /// Changes of about a stride, each a list of sites with their new places: one site towards the nearest
    /// rival, that site either way along a random line, and that site together with one or two others.
    fn steps(&self, contest: &Contest, site: usize, stride: f64, rng: &mut Rng) -> Vec<Vec<(usize, Spot)>> {
        let allocation = self.problem.allocation;
        let here = contest.spots[site];
        let to_rivals =
            contest.rivals.iter().map(|rival| allocation.instance().offset(here.point(), rival.point()));
        let line = allocation.random_step(rng);
        let directions =
            to_rivals.min_by(|a, b| a.length().total_cmp(&b.length())).into_iter().chain([line, -line]);
        let mut changes =
            directions.map(|direction| vec![(site, here.moved(direction.unit() * stride))]).collect_vec();
        let together =
            [site, rng.random_range(0..self.count), rng.random_range(0..self.count)].into_iter().unique();
        changes.push(
            together
                .map(|site| (site, contest.spots[site].moved(allocation.random_step(rng) * stride)))
                .collect(),
        );
        changes
    }

    /// Far changes of one site: to where the rivals went, onto the heaviest customers near it, and to other
    /// candidates, or else onto and between random customers.
    fn jumps(
        &self,
        contest: &Contest,
        site: usize,
        heaviest: &[Spot],
        rng: &mut Rng,
    ) -> Vec<Vec<(usize, Spot)>> {
        let is_nearest = |customer: &&Spot| {
            contest
                .spots
                .iter()
                .map(|spot| spot.point().distance(customer.point()))
                .position_min_by(f64::total_cmp)
                == Some(site)
        };
        let candidates = self
            .candidates
            .iter()
            .flat_map(|all| all.sample(rng, 12))
            .map(|&at| Spot::from(at))
            .collect_vec();
        // Under point demand what is kept is flat between steps, so short moves alone soon stall.
        let anywhere = heaviest.sample(rng, if self.candidates.is_none() { 24 } else { 0 }).tuples();
        let anywhere = anywhere
            .map(|(a, b): (&Spot, &Spot)| a.point().lerp(b.point(), (rng.random::<f64>() - 0.5).max(0.0)))
            .collect_vec();
        let places = contest
            .rivals
            .iter()
            .take(3)
            .chain(heaviest.iter().filter(is_nearest).take(3))
            .copied()
            .chain(candidates)
            .chain(anywhere.into_iter().map(Spot::from));
        places.map(|place| vec![(site, place)]).collect()
    }

    /// A layout with some sites moved to legal spots near the wanted ones, if that is a change.
    pub(crate) fn changed(&self, spots: &[Spot], wanted: &[(usize, Spot)]) -> Option<Vec<Spot>> {
        let mut next = spots.to_vec();
        for (site, place) in wanted {
            next.remove(*site);
            let legal = self.legal(place, &next)?;
            next.insert(*site, legal);
        }
        spots.iter().zip(&next).any(|(before, after)| before.point() != after.point()).then_some(next)
    }
}
