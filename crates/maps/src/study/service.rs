//! Who serves what, and how far people travel, once some sites have opened and closed.
//!
//! Here the sites are numbered as the outlets are, and those that open follow: ours, and then the rival's.

use itertools::Itertools;
use partita_core::Result;
use partita_geometry::plane::Vector;
use partita_location::{Allocation, Assignment, Shares};
use rayon::prelude::*;
use serde::Serialize;

use super::problem::open;
use super::travel::Router;
use super::{Goal, Study};

/// The points that stand for a density in the quantiles of its trips.
const QUANTILE_SAMPLES: usize = 2500;

#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    /// In the study's plane.
    pub point: Vector,
    /// Its place among the candidates.
    pub candidate: Option<usize>,
}

/// Some open sites, and how their service is measured.
#[derive(Clone, Debug)]
pub(super) struct Scenario {
    /// The outlets that are open.
    pub open: Vec<usize>,
    /// Ours, and the rival's. Each wins only what is strictly nearer to it than to those before.
    pub openings: [Vec<Opening>; 2],
    /// Whose travel is reported.
    pub goal: Goal,
    /// Whether the goal is measured trip by trip, and not by polygons.
    pub by_trips: bool,
    /// Whether a site serves even those beyond the reach.
    pub ignores_reach: bool,
}

impl Scenario {
    pub fn with(&self, openings: [Vec<Opening>; 2]) -> Self {
        Self { openings, ..self.clone() }
    }

    pub fn all_openings(&self) -> impl Iterator<Item = &Opening> + Clone {
        self.openings.iter().flatten()
    }
}

/// The costs to the nearest site, weighted, of all who have a way to one, whatever the reach.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TravelSummary {
    pub mean: f64,
    /// The least cost that half of the weight does not exceed, and that nine tenths do not.
    pub median: f64,
    pub p90: f64,
    pub worst: f64,
}

impl TravelSummary {
    /// Each trip is (cost, weight).
    fn of(mut trips: Vec<(f64, f64)>) -> Option<Self> {
        trips.retain(|&(cost, weight)| cost.is_finite() && weight > 0.0);
        trips.par_sort_unstable_by_key(|&(cost, weight)| (cost.to_bits(), weight.to_bits()));
        let worst = trips.last()?.0;
        let total: f64 = trips.iter().map(|trip| trip.1).sum();
        let quantile = |share: f64| {
            let mut left = share * total * (1.0 - 1e-12);
            let last = trips.iter().find(|trip| {
                left -= trip.1;
                left <= 0.0
            });
            last.map_or(worst, |trip| trip.0)
        };
        let mean = trips.iter().map(|(cost, weight)| cost * weight).sum::<f64>() / total;
        Some(Self { mean, median: quantile(0.5), p90: quantile(0.9), worst })
    }
}

pub(super) struct Service {
    /// By goal, for those that the study has.
    shares: [Option<Shares>; 2],
    pub travel: Option<TravelSummary>,
    /// How much of the goal is within the reach of a site, if there is a reach.
    pub within_reach: Option<f64>,
    /// The customers of positive weight who have no way to any site, where trips are measured one by one.
    pub stranded: Vec<usize>,
}

impl Service {
    pub fn of(&self, goal: Goal) -> Option<&Shares> {
        self.shares[goal as usize].as_ref()
    }

    /// For a goal that the study has.
    pub fn shares(&self, goal: Goal) -> &Shares {
        self.of(goal).expect("the goal was checked")
    }

    pub fn amount(&self, goal: Goal, site: usize) -> Option<f64> {
        Some(self.of(goal)?.sites[site].amount)
    }
}

/// Travel before and after a change.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub travel: Option<TravelSummary>,
    pub travel_before: Option<TravelSummary>,
    pub within_reach: Option<f64>,
    pub within_reach_before: Option<f64>,
}

impl Comparison {
    pub(super) fn of(before: &Service, after: &Service) -> Self {
        Self {
            travel: after.travel,
            travel_before: before.travel,
            within_reach: after.within_reach,
            within_reach_before: before.within_reach,
        }
    }
}

/// An [`Assignment`] with the sites numbered as this module says.
pub(super) struct Trips {
    assignment: Assignment,
    numbers: Vec<usize>,
    /// The highest cost at which a site serves anyone.
    pub limit: f64,
}

impl Trips {
    pub fn cost(&self, customer: usize) -> f64 {
        self.assignment.cost(customer)
    }

    /// The nearest sites, however far they are.
    pub fn nearest(&self, customer: usize) -> impl Iterator<Item = usize> {
        self.assignment.servers(customer).into_iter().map(|site| self.numbers[site])
    }

    /// The first of the nearest sites, if it is in reach.
    pub fn server(&self, customer: usize) -> Option<usize> {
        self.nearest(customer).next().filter(|_| self.cost(customer) <= self.limit)
    }
}

impl Study {
    /// The sites as they are, with demand as the goal if there is any.
    pub(super) fn present(&self) -> Scenario {
        Scenario {
            open: self.site_table.open().map(|(site, _)| site).collect(),
            openings: Default::default(),
            goal: if self.has_goal(Goal::Demand) { Goal::Demand } else { Goal::Area },
            by_trips: !self.is_direct(),
            ignores_reach: false,
        }
    }

    /// The number of each open site, in order.
    pub(super) fn numbers(&self, scenario: &Scenario) -> Vec<usize> {
        scenario
            .open
            .iter()
            .copied()
            .chain((self.outlets().len()..).take(scenario.all_openings().count()))
            .collect()
    }

    pub(super) fn trips(&self, scenario: &Scenario, goal: Goal) -> Result<Trips> {
        let costs = self.costs(goal, scenario.all_openings().map(|opening| opening.point));
        let column = |(place, opening): (usize, &Opening)| match self.router {
            Router::Matrix(..) => {
                self.outlets().len() + opening.candidate.expect("a matrix has only its candidates")
            }
            _ => self.outlets().len() + place,
        };
        let columns = scenario.all_openings().enumerate().map(column).collect_vec();
        let (ours, theirs) = columns.split_at(scenario.openings[0].len());
        Ok(Trips {
            assignment: Assignment::new(&*costs, &[&scenario.open, ours, theirs], self.tie())?,
            numbers: self.numbers(scenario),
            limit: if scenario.ignores_reach { f64::INFINITY } else { self.instance().reach + self.tie() },
        })
    }

    /// Under direct travel: who serves the region, and for each open site its number in that.
    pub(super) fn land_in(&self, scenario: &Scenario) -> Result<(Allocation, Vec<usize>)> {
        let mut land = match self.site_table.open().map(|(site, _)| site).eq(scenario.open.iter().copied()) {
            true => self.allocation(Goal::Area).clone(),
            false => self.problem.land(scenario.open.iter().map(|&site| self.outlets()[site].at))?,
        };
        let [ours, theirs] = scenario
            .openings
            .each_ref()
            .map(|openings| openings.iter().map(|opening| opening.point).collect_vec());
        let opened = open(&mut land, [&ours, &theirs])?;
        Ok((land, (0..scenario.open.len()).chain(opened).collect()))
    }

    pub(super) fn service(&self, scenario: &Scenario) -> Result<Service> {
        self.service_of(scenario, &[Goal::Area, Goal::Demand])
    }

    /// The same for some goals alone.
    pub(super) fn service_of(&self, scenario: &Scenario, goals: &[Goal]) -> Result<Service> {
        let mut service =
            Service { shares: [None, None], travel: None, within_reach: None, stranded: Vec::new() };
        let numbers = self.numbers(scenario);
        let renumbered = |shares: Shares, places: &[usize]| {
            let mut sites = vec![Default::default(); self.outlets().len() + scenario.all_openings().count()];
            numbers.iter().zip(places).for_each(|(&number, &place)| sites[number] = shares.sites[place]);
            Some(Shares { sites, ..shares })
        };
        let by_trips = |goal: &Goal| {
            !self.is_direct() || scenario.by_trips && (*goal == Goal::Demand || scenario.goal == Goal::Area)
        };
        let (by_trips, by_polygons): (Vec<Goal>, Vec<Goal>) =
            goals.iter().filter(|&&goal| self.has_goal(goal)).copied().partition(by_trips);
        let reach = Some(self.instance().reach + self.tie()).filter(|reach| reach.is_finite());
        for goal in by_trips {
            let (trips, weights) = (self.trips(scenario, goal)?, self.weights(goal));
            let shares = trips.assignment.shares(&weights, trips.limit);
            service.shares[goal as usize] = renumbered(shares, &Vec::from_iter(0..numbers.len()));
            if goal == scenario.goal {
                let all = (0..weights.len()).map(|customer| trips.cost(customer)).zip(weights).collect_vec();
                let within =
                    |reach| all.iter().filter(|trip| trip.0 <= reach).fold(0.0, |sum, trip| sum + trip.1);
                service.within_reach = reach.map(within);
                service.stranded =
                    all.iter().positions(|trip| trip.0.is_infinite() && trip.1 > 0.0).collect();
                service.travel = TravelSummary::of(all);
            }
        }
        if by_polygons.is_empty() {
            return Ok(service);
        }
        let (land, places) = self.land_in(scenario)?;
        let is_present = scenario.all_openings().count() == 0 && scenario.open == self.present().open;
        for goal in by_polygons {
            let allocation = match (goal, &self.problem.demand) {
                (Goal::Demand, _) if is_present => self.allocation(goal).clone(),
                (Goal::Demand, Some(demand)) => land.with_demand(demand),
                _ => land.clone(),
            };
            let shares = allocation.shares();
            if goal == scenario.goal {
                service.within_reach =
                    reach.map(|_| shares.sites.iter().fold(0.0, |sum, tally| sum + tally.amount));
                service.travel = summary(&allocation, &shares);
            }
            service.shares[goal as usize] = renumbered(shares, &places);
        }
        Ok(service)
    }
}

/// The quantiles of a density are those of a sample. If all of it is served, its mean and worst are exact.
fn summary(allocation: &Allocation, shares: &Shares) -> Option<TravelSummary> {
    let sampled = TravelSummary::of(allocation.trips(QUANTILE_SAMPLES))?;
    let mut all = partita_location::Tally::default();
    shares.sites.iter().for_each(|tally| all.add(tally, 1.0));
    let is_whole = shares.unserved <= 1e-12 * all.amount;
    Some(if is_whole {
        TravelSummary { mean: all.travel / all.amount, worst: all.worst, ..sampled }
    } else {
        sampled
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_go_by_weight_and_leave_out_those_with_no_way() {
        let trips = vec![(9.0, 1.0), (1.0, 5.0), (f64::INFINITY, 7.0), (2.0, 4.0), (50.0, 0.0)];
        let TravelSummary { mean, median, p90, worst } = TravelSummary::of(trips).unwrap();
        assert_eq!([mean, median, p90, worst], [2.2, 1.0, 2.0, 9.0]);
    }
}
