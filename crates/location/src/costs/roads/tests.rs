//! Road costs beside a plain Dijkstra on a graph that is cut wherever a point joins it.

use std::sync::Arc;

use itertools::Itertools;
use partita_core::{Budget, Cancel, Rng, seeded};
use partita_geometry::plane::Vector;
use rand::RngExt;

use super::*;
use crate::{MAX_PAIRS, TravelCosts};

const NO_WAY: f64 = f64::INFINITY;

fn road(nodes: &[Vector], ends: [u32; 2], paces: [f64; 2]) -> Road {
    let metres = nodes[ends[0] as usize].distance(nodes[ends[1] as usize]);
    Road { ends, metres, costs_to: paces.map(|pace| pace * metres) }
}

/// A crooked grid with gaps, one-way streets and two speeds.
fn town(rng: &mut Rng) -> RoadNetwork {
    let side = rng.random_range(3..7u32);
    let corner = |node: u32| Vector([node % side, node / side].map(f64::from)) * 100.0;
    let nodes = (0..side * side).map(|node| corner(node) + point(rng, 30.0)).collect_vec();
    let pairs = (0..side * side).flat_map(|node| [[node, node + 1], [node + side, node]]);
    let pairs = pairs.filter(|&[from, to]| from.max(to) < side * side && (from > to || to % side > 0));
    let paces = [[1.0, 1.0], [1.0, 1.0], [0.3, 0.5], [1.0, NO_WAY], [NO_WAY, 0.5], [NO_WAY; 2]];
    let roads = pairs.map(|ends| road(&nodes, ends, paces[rng.random_range(0..paces.len())])).collect();
    RoadNetwork::new(&nodes, roads, 2.0).unwrap()
}

fn point(rng: &mut Rng, side: f64) -> Vector {
    Vector([(); 2].map(|()| side * rng.random::<f64>()))
}

/// The cost of one trip, with no index, no queue and no pruning.
fn plain_cost(network: &RoadNetwork, customer: Vector, site: Vector) -> f64 {
    if customer == site {
        return 0.0;
    }
    let mut points = network.nodes.clone();
    let mut stops = network
        .roads
        .iter()
        .map(|road| vec![(0.0, road.ends[0] as usize), (1.0, road.ends[1] as usize)])
        .collect_vec();
    let [start, goal] = [customer, site].map(|at| {
        let foot = |road: &Road| at.nearest_on(network.ends(road)[0], network.ends(road)[1]);
        let gaps = network.roads.iter().map(|road| at.distance(foot(road)));
        let nearest = gaps.position_min_by(f64::total_cmp).unwrap();
        let ([from, to], foot) = (network.ends(&network.roads[nearest]), foot(&network.roads[nearest]));
        points.iter().position(|point| point.distance(foot) < 1e-9).unwrap_or_else(|| {
            stops[nearest].push((from.distance(foot) / from.distance(to), points.len()));
            points.push(foot);
            points.len() - 1
        })
    });
    let mut arcs = Vec::new();
    for (road, stops) in network.roads.iter().zip(stops) {
        for (a, b) in stops.into_iter().sorted_by(|a, b| a.0.total_cmp(&b.0)).tuple_windows() {
            arcs.extend([
                (b.1, a.1, (b.0 - a.0) * road.costs_to[0]),
                (a.1, b.1, (b.0 - a.0) * road.costs_to[1]),
            ]);
        }
    }
    let mut costs = vec![NO_WAY; points.len()];
    costs[start] = 0.0;
    let mut open = Vec::from_iter(0..points.len());
    while let Some(place) = open.iter().position_min_by(|&&a, &&b| costs[a].total_cmp(&costs[b])) {
        let node = open.swap_remove(place);
        for &(_, to, cost) in arcs.iter().filter(|arc| arc.0 == node) {
            costs[to] = costs[to].min(costs[node] + cost);
        }
    }
    costs[goal] + network.leg_cost * (customer.distance(points[start]) + site.distance(points[goal]))
}

fn is_near(got: f64, want: f64) -> bool {
    got == want || (got - want).abs() < 1e-7
}

#[test]
fn costs_equal_a_plain_dijkstra_under_any_limits() {
    for seed in 0..60 {
        let rng = &mut seeded(seed, 0);
        let network = Arc::new(town(rng));
        let customers = (0..12).map(|_| point(rng, 500.0)).chain([network.nodes[2]]).collect_vec();
        let sites = (0..4).map(|_| point(rng, 500.0)).chain([customers[0], network.nodes[1]]).collect_vec();
        let costs =
            RoadCosts::new(Arc::clone(&network), &customers, 1e-9, MAX_PAIRS).with_sites(sites.clone());
        let asked = [5, 0, 4, 2, 1];
        let nearest = costs.nearest(&asked).unwrap();
        let limit = |&least: &f64| [least, -1.0, NO_WAY, 600.0 * rng.random::<f64>()][rng.random_range(0..4)];
        let limits = nearest.iter().map(limit).collect_vec();
        let table = costs.within(&asked, &limits, &Budget::default()).unwrap();
        for (customer, &at) in customers.iter().enumerate() {
            let plain = asked.map(|site| plain_cost(&network, at, sites[site]));
            assert!(is_near(nearest[customer], plain.into_iter().fold(NO_WAY, f64::min)), "seed {seed}");
            let wanted = plain.iter().positions(|&cost| cost.is_finite() && cost <= limits[customer] + 1e-7);
            assert_eq!(
                table.trips(customer).map(|trip| trip.0).sorted().collect_vec(),
                wanted.collect_vec(),
                "seed {seed}"
            );
            assert!(table.trips(customer).all(|(site, cost)| is_near(cost, plain[site])), "seed {seed}");
            assert!(table.trips(customer).next().is_none_or(|(_, cost)| cost == nearest[customer]));
        }
    }
}

#[test]
fn each_street_goes_to_its_nearest_site_in_reach() {
    for seed in 0..30 {
        let rng = &mut seeded(seed, 1);
        let network = town(rng);
        let sites = (0..5).map(|_| point(rng, 300.0)).collect_vec();
        let reach = [150.0, NO_WAY][seed as usize % 2];
        let mut length = 0.0;
        for Street { site, path } in network.streets(&sites, reach) {
            for (&from, &to) in path.iter().tuple_windows().filter(|(from, to)| from.distance(**to) > 1e-3) {
                length += from.distance(to);
                let costs =
                    sites.iter().map(|&site| plain_cost(&network, from.lerp(to, 0.5), site)).collect_vec();
                let least = costs.iter().copied().fold(NO_WAY, f64::min);
                assert_eq!(site.is_some(), least.is_finite() && least <= reach, "seed {seed}");
                assert!(site.is_none_or(|site| is_near(costs[site], least)), "seed {seed}");
            }
        }
        assert!((length - network.roads.iter().map(|road| road.metres).sum::<f64>()).abs() < 0.1);
    }
}

#[test]
fn scraps_and_dead_ends_are_dropped_but_a_one_way_link_stays() {
    let nodes = [0.0, 1000.0, 1001.0, 1002.0, 2000.0, 2001.0, 3000.0, 3003.0, 0.0].map(|x| Vector([x, 0.0]));
    let (two_way, one_way) = ([1.0; 2], [NO_WAY, 1.0]);
    let roads = [
        ([8, 0], two_way),
        ([8, 1], two_way),
        ([1, 2], one_way),
        ([2, 3], one_way),
        ([3, 4], two_way),
        ([4, 5], one_way),
        ([6, 7], two_way),
    ];
    let network =
        RoadNetwork::new(&nodes, roads.map(|(ends, paces)| road(&nodes, ends, paces)).into(), 1.0).unwrap();
    assert_eq!(network.scraps(), 4.0);
    assert_eq!(plain_cost(&network, nodes[0], nodes[4]), 2000.0);
    assert_eq!(plain_cost(&network, nodes[4], nodes[0]), NO_WAY);
}

#[test]
fn a_table_is_refused_past_its_limit_and_partial_when_stopped() {
    let rng = &mut seeded(1, 2);
    let points = (0..9).map(|_| point(rng, 300.0)).collect_vec();
    let costs = RoadCosts::new(Arc::new(town(rng)), &points, 1e-9, 8).with_sites(points);
    let all = Vec::from_iter(0..9);
    assert!(costs.within(&all, &[NO_WAY; 9], &Budget::default()).unwrap_err().to_string().contains("pairs"));
    let cancel = Cancel::default();
    cancel.cancel();
    assert!(costs.within(&all, &[NO_WAY; 9], &Budget::default().with_cancel(&cancel)).unwrap().is_partial());
}
