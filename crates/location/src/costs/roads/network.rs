//! A network of straight stretches of road, and where a point joins it.

use itertools::Itertools;
use partita_geometry::plane::Vector;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Line};
use rustc_hash::FxHashMap;

use super::graph::Adjacency;
use crate::travel::in_z_order;

/// A piece that cannot be both left and entered is dropped if it is shorter than this many metres, and than this
/// share of the whole network.
const SCRAP: (f64, f64) = (10_000.0, 0.01);

/// A straight stretch of road between two nodes.
#[derive(Clone, Copy, Debug)]
pub struct Road {
    pub ends: [u32; 2],
    pub metres: f64,
    /// What it costs to travel all of it to each end. It is infinite against a one-way street.
    pub costs_to: [f64; 2],
}

impl Road {
    /// The cost of going from one share of the way along it to another.
    #[inline]
    pub(super) fn between(&self, from: f64, to: f64) -> f64 {
        // Standing still is no offence on a one-way street.
        if from == to { 0.0 } else { (to - from).abs() * self.costs_to[usize::from(to > from)] }
    }

    fn reversed(self) -> Self {
        Self { ends: [self.ends[1], self.ends[0]], costs_to: [self.costs_to[1], self.costs_to[0]], ..self }
    }
}

/// Where a point joins the roads.
#[derive(Clone, Copy, Debug)]
pub(super) struct Access {
    pub at: Vector,
    pub road: usize,
    /// The share of the way along that road.
    pub along: f64,
    /// The length of the straight leg.
    pub metres: f64,
}

#[derive(Debug)]
pub struct RoadNetwork {
    pub(super) nodes: Vec<Vector>,
    /// In the order that they were given, so that those of one street follow each other.
    pub(super) roads: Vec<Road>,
    pub(super) outgoing: Adjacency,
    pub(super) incoming: Adjacency,
    /// What a metre of a straight leg costs.
    pub(super) leg_cost: f64,
    index: RTree<GeomWithData<Line<Vector>, u32>>,
    scraps: f64,
}

impl RoadNetwork {
    /// `None` if no road has a length.
    pub fn new(nodes: &[Vector], roads: Vec<Road>, leg_cost: f64) -> Option<Self> {
        let (nodes, roads) = renumbered(nodes, roads);
        let mut roads = merged(roads);
        let whole: f64 = roads.iter().map(|road| road.metres).sum();
        let is_kept = kept_nodes(nodes.len(), &roads, SCRAP.0.min(SCRAP.1 * whole));
        roads.retain(|road| road.ends.iter().all(|&end| is_kept[end as usize]));
        let scraps = whole - roads.iter().map(|road| road.metres).sum::<f64>();
        let line = |(road, number): (&Road, u32)| {
            let [from, to] = road.ends.map(|end| nodes[end as usize]);
            GeomWithData::new(Line::new(from, to), number)
        };
        let (index, [outgoing, incoming]) = rayon::join(
            || RTree::bulk_load(roads.iter().zip(0..).map(line).collect()),
            || graphs(nodes.len(), &roads),
        );
        (!roads.is_empty()).then_some(Self { nodes, roads, outgoing, incoming, leg_cost, index, scraps })
    }

    /// The metres of road that were dropped as scraps.
    pub fn scraps(&self) -> f64 {
        self.scraps
    }

    /// How far a point is from the nearest road.
    pub fn distance(&self, point: Vector) -> f64 {
        self.access(point).metres
    }

    pub(super) fn ends(&self, road: &Road) -> [Vector; 2] {
        road.ends.map(|end| self.nodes[end as usize])
    }

    pub(super) fn access(&self, at: Vector) -> Access {
        let road = self.index.nearest_neighbor(at).expect("a network has a road").data as usize;
        let [from, to] = self.ends(&self.roads[road]);
        let along = ((at - from).dot(to - from) / (to - from).length_squared()).clamp(0.0, 1.0);
        Access { at, road, along, metres: at.distance(if along == 1.0 { to } else { from.lerp(to, along) }) }
    }

    /// The two ends of a site's road, each with the cost from there to the site.
    pub(super) fn entries(&self, site: &Access) -> [(usize, f64); 2] {
        let road = &self.roads[site.road];
        let leg = site.metres * self.leg_cost;
        [0, 1].map(|end| (road.ends[end] as usize, leg + road.between(end as f64, site.along)))
    }

    /// The two ends of a customer's road, each with the cost from the customer to there.
    pub(super) fn exits(&self, customer: &Access) -> [(usize, f64); 2] {
        let road = &self.roads[customer.road];
        let leg = customer.metres * self.leg_cost;
        [0, 1].map(|end| (road.ends[end] as usize, leg + road.between(customer.along, end as f64)))
    }
}

/// Gives nodes that lie close together close numbers, which keeps a search in the processor's cache. Roads without
/// a length are left out, and their two ends become one node.
fn renumbered(nodes: &[Vector], mut roads: Vec<Road>) -> (Vec<Vector>, Vec<Road>) {
    let mut twins = Vec::from_iter(0..nodes.len());
    let root = |twins: &[usize], node: u32| {
        let chain = std::iter::successors(Some(node as usize), |&node| {
            Some(twins[node]).filter(|&twin| twin != node)
        });
        chain.last().expect("the chain starts at the node")
    };
    let is_point = |road: &Road| nodes[road.ends[0] as usize] == nodes[road.ends[1] as usize];
    for road in roads.iter().filter(|road| is_point(road)) {
        let [first, second] = road.ends.map(|end| root(&twins, end));
        twins[first.max(second)] = first.min(second);
    }
    roads.retain(|road| !is_point(road));
    let order = in_z_order(nodes);
    let mut numbers = vec![0; nodes.len()];
    order.iter().zip(0..).for_each(|(&node, number)| numbers[node as usize] = number);
    roads.iter_mut().for_each(|road| road.ends = road.ends.map(|end| numbers[root(&twins, end)]));
    (order.into_iter().map(|node| nodes[node as usize]).collect(), roads)
}

/// One road for each pair of nodes, at the least cost each way, so that it does not matter which a point joins.
fn merged(roads: Vec<Road>) -> Vec<Road> {
    let mut kept: Vec<Road> = Vec::with_capacity(roads.len());
    let mut places = FxHashMap::with_capacity_and_hasher(roads.len(), Default::default());
    for road in roads.into_iter().filter(|road| road.costs_to.iter().any(|cost| cost.is_finite())) {
        let [from, to] = road.ends;
        let place = *places.entry((from.min(to), from.max(to))).or_insert(kept.len() as u32) as usize;
        let Some(first) = kept.get_mut(place) else {
            kept.push(road);
            continue;
        };
        let alike = if first.ends == road.ends { road } else { road.reversed() };
        first.costs_to = [0, 1].map(|end| first.costs_to[end].min(alike.costs_to[end]));
    }
    kept
}

/// The arcs that leave each node, and those that enter it.
fn graphs(nodes: usize, roads: &[Road]) -> [Adjacency; 2] {
    let arcs =
        roads.iter().flat_map(|road| [0, 1].map(|to| (road.ends[1 - to], road.ends[to], road.costs_to[to])));
    [
        Adjacency::new(nodes, arcs.clone()),
        Adjacency::new(nodes, arcs.map(|(from, to, cost)| (to, from, cost))),
    ]
}

/// The nodes of the strongly connected components that have `shortest` metres of road, and those on a way from
/// one of these to another. If there is no such component, all are kept.
fn kept_nodes(nodes: usize, roads: &[Road], shortest: f64) -> Vec<bool> {
    let [outgoing, incoming] = graphs(nodes, roads);
    let roots = outgoing.components(&incoming);
    let mut lengths = vec![0.0; nodes];
    for road in roads {
        let [from, to] = road.ends.map(|end| roots[end as usize]);
        lengths[from] += if from == to { road.metres } else { 0.0 };
    }
    let large = lengths.iter().positions(|&length| length >= shortest).collect_vec();
    let [can_be_entered, can_be_left] = [outgoing, incoming].map(|graph| {
        let mut seen = vec![large.is_empty(); nodes];
        graph.postorder(large.iter().copied(), &mut seen);
        seen
    });
    can_be_entered.into_iter().zip(can_be_left).map(|(entered, left)| entered && left).collect()
}
