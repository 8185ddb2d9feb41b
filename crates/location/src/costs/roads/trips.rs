//! The costs of trips along roads, by a search backwards from each site that goes no farther than it must.
//!
//! Customer i wants the trips that cost at most Lᵢ. Give each node v the *ceiling* maxᵢ (Lᵢ − d(i, v)), which one
//! search forwards from all the customers finds. If a wanted trip to site s passes v, then d(i, v) + d(v, s) ≤ Lᵢ, so
//! d(v, s) is at most the ceiling. A search from s may therefore stop wherever it costs more. When the limits are
//! the costs to the old sites, it so visits only the roads that s would take from them.

use std::sync::Arc;

use itertools::Itertools;
use partita_core::{Budget, Result};
use partita_geometry::plane::Vector;
use rayon::prelude::*;

use super::dijkstra::Dijkstra;
use super::graph::Adjacency;
use super::network::{Access, RoadNetwork};
use crate::costs::table::Trips;
use crate::costs::{CostTable, TravelCosts};
use crate::travel::in_z_order;

/// Sums of the same costs in another order differ by far less than this share.
const ROUNDING: f64 = 1e-9;

/// Customers on a network. They are numbered along a curve through the plane, which keeps a search in the processor's cache.
#[derive(Debug)]
struct Origins {
    /// The number by which callers know each.
    numbers: Vec<u32>,
    accesses: Vec<Access>,
    /// The customers whose road ends at each node, with their costs to it.
    by_node: Adjacency,
    /// (road, customer), in order.
    by_road: Vec<(u32, u32)>,
}

impl Origins {
    fn in_own_order(&self, values: &[f64]) -> Vec<f64> {
        self.numbers.iter().map(|&number| values[number as usize]).collect()
    }

    fn in_callers_order(&self, values: impl IntoIterator<Item = f64>) -> Vec<f64> {
        let mut placed = vec![0.0; self.numbers.len()];
        self.numbers.iter().zip(values).for_each(|(&number, value)| placed[number as usize] = value);
        placed
    }
}

/// ```
/// # use std::sync::Arc;
/// # use partita_geometry::plane::Vector;
/// # use partita_location::*;
/// // One street, which a customer 20 m off it follows for 50 m, to a site 30 m off it.
/// let street = Road { ends: [0, 1], metres: 1000.0, costs_to: [1000.0; 2] };
/// let network = RoadNetwork::new(&[Vector([0.0, 0.0]), Vector([1000.0, 0.0])], vec![street], 1.0).unwrap();
/// let costs = RoadCosts::new(Arc::new(network), &[Vector([450.0, 20.0])], 1e-6, MAX_PAIRS);
/// assert_eq!(costs.with_sites(vec![Vector([400.0, -30.0])]).nearest(&[0])?[0].round(), 100.0);
/// # Ok::<(), partita_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RoadCosts {
    network: Arc<RoadNetwork>,
    origins: Arc<Origins>,
    sites: Vec<Vector>,
    /// A customer this near to a site is at it, and pays nothing.
    resolution: f64,
    most_pairs: usize,
}

/// What a thread keeps from one site's search to the next. Between two, the costs are the ceilings again.
struct Workspace {
    search: Dijkstra,
    settled: Vec<u32>,
    /// Each customer's least cost so far, and the customers for whom that is finite.
    least: Vec<f64>,
    reached: Vec<u32>,
}

impl RoadCosts {
    /// It has no sites yet.
    pub fn new(network: Arc<RoadNetwork>, customers: &[Vector], resolution: f64, most_pairs: usize) -> Self {
        let numbers = in_z_order(customers);
        let access = |&number: &u32| network.access(customers[number as usize]);
        let accesses: Vec<Access> = numbers.par_iter().with_min_len(256).map(access).collect();
        let exits = accesses.iter().zip(0..).flat_map(|(access, customer)| {
            network.exits(access).map(|(node, cost)| (node as u32, customer, cost))
        });
        let by_node = Adjacency::new(network.nodes.len(), exits);
        let by_road = accesses.iter().map(|access| access.road as u32).zip(0..).sorted_unstable().collect();
        let origins = Arc::new(Origins { numbers, accesses, by_node, by_road });
        Self { network, origins, sites: Vec::new(), resolution, most_pairs }
    }

    /// The same customers with other sites.
    pub fn with_sites(&self, sites: Vec<Vector>) -> Self {
        Self { sites, ..self.clone() }
    }

    /// How far each customer is from the nearest road.
    pub fn legs(&self) -> impl Iterator<Item = f64> {
        self.origins.in_callers_order(self.origins.accesses.iter().map(|access| access.metres)).into_iter()
    }

    /// The trips to a site from the customers on its own road, by that road alone.
    fn direct_trips<'a>(&'a self, site: &'a Access) -> impl Iterator<Item = (usize, f64)> {
        let Origins { accesses, by_road, .. } = &*self.origins;
        let first = by_road.partition_point(|&(road, _)| (road as usize) < site.road);
        let neighbours = by_road[first..].iter().take_while(|&&(road, _)| road as usize == site.road);
        neighbours.map(|&(_, customer)| {
            let from = &accesses[customer as usize];
            let legs = (from.metres + site.metres) * self.network.leg_cost;
            let cost = legs + self.network.roads[site.road].between(from.along, site.along);
            (customer as usize, if from.at.distance(site.at) <= self.resolution { 0.0 } else { cost })
        })
    }

    /// For each node, a cost that its cost to any wanted site is below.
    fn ceilings(&self, limits: &[f64]) -> Vec<f64> {
        // The search is for the least of d(i, v) − Lᵢ, and ends where that is 0.
        let mut search = Dijkstra::new(vec![0.0; self.network.nodes.len()]);
        for (access, &limit) in self.origins.accesses.iter().zip(limits).filter(|(_, limit)| **limit >= 0.0) {
            let limit = limit * (1.0 + ROUNDING) + f64::MIN_POSITIVE;
            for (node, cost) in self.network.exits(access).into_iter().filter(|exit| exit.1.is_finite()) {
                search.offer(node, cost - limit);
            }
        }
        search.run(&self.network.outgoing, |_, _| ());
        search.costs.into_iter().map(|cost| -cost).collect()
    }

    fn trips_to(&self, site: usize, limits: &[f64], ceilings: &[f64], space: &mut Workspace) -> Trips {
        let Workspace { search, settled, least, reached } = space;
        let mut arrive = |customer: usize, cost: f64| {
            if cost <= limits[customer] && cost < least[customer] {
                reached.extend(least[customer].is_infinite().then_some(customer as u32));
                least[customer] = cost;
            }
        };
        let site = self.network.access(self.sites[site]);
        self.direct_trips(&site).for_each(|(customer, cost)| arrive(customer, cost));
        self.network.entries(&site).into_iter().for_each(|(node, cost)| _ = search.offer(node, cost));
        search.run(&self.network.incoming, |node, cost| {
            settled.push(node as u32);
            self.origins.by_node.of(node).for_each(|(customer, exit)| arrive(customer, cost + exit));
        });
        settled.drain(..).for_each(|node| search.costs[node as usize] = ceilings[node as usize]);
        let taken = |&customer: &u32| std::mem::replace(&mut least[customer as usize], f64::INFINITY);
        let costs = reached.iter().map(taken).collect();
        Trips {
            costs,
            others: reached.drain(..).map(|customer| self.origins.numbers[customer as usize]).collect(),
        }
    }
}

impl TravelCosts for RoadCosts {
    fn customers(&self) -> usize {
        self.origins.accesses.len()
    }

    fn nearest(&self, sites: &[usize]) -> Result<Vec<f64>> {
        let mut least = vec![f64::INFINITY; self.customers()];
        let mut arrive = |customer: usize, cost: f64| least[customer] = least[customer].min(cost);
        let mut search = Dijkstra::new(vec![f64::INFINITY; self.network.nodes.len()]);
        for site in sites.iter().map(|&site| self.network.access(self.sites[site])) {
            self.direct_trips(&site).for_each(|(customer, cost)| arrive(customer, cost));
            self.network.entries(&site).into_iter().for_each(|(node, cost)| _ = search.offer(node, cost));
        }
        search.run(&self.network.incoming, |node, cost| {
            self.origins.by_node.of(node).for_each(|(customer, exit)| arrive(customer, cost + exit));
        });
        Ok(self.origins.in_callers_order(least))
    }

    fn within(&self, sites: &[usize], limits: &[f64], budget: &Budget) -> Result<CostTable> {
        let limits = &self.origins.in_own_order(limits);
        let ceilings = self.ceilings(limits);
        let workspace = || Workspace {
            search: Dijkstra::new(ceilings.clone()),
            settled: Vec::new(),
            least: vec![f64::INFINITY; self.customers()],
            reached: Vec::new(),
        };
        CostTable::by_site(
            (self.customers(), sites.len()),
            self.most_pairs,
            budget,
            workspace,
            |space, place| Ok(self.trips_to(sites[place], limits, &ceilings, space)),
        )
    }
}
