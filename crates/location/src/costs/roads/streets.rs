//! The stretches of road that each site serves: the network's Voronoi diagram (Erwig, "The graph Voronoi diagram
//! with applications", 2000), cut off at the reach.

use itertools::Itertools;
use partita_geometry::plane::Vector;

use super::dijkstra::Dijkstra;
use super::network::{Access, Road, RoadNetwork};

/// A run of road with one nearest site.
#[derive(Clone, Debug, PartialEq)]
pub struct Street {
    /// `None` where no site is within reach.
    pub site: Option<usize>,
    pub path: Vec<Vector>,
}

/// A point of a road, with its nearest site and the cost to that.
#[derive(Clone, Copy)]
struct Stop {
    along: f64,
    site: usize,
    cost: f64,
}

impl RoadNetwork {
    /// Every road, divided among some sites, which are numbered by their order. Of equally near sites, one gets it.
    pub fn streets(&self, sites: &[Vector], reach: f64) -> Vec<Street> {
        let accesses = sites.iter().map(|&at| self.access(at)).collect_vec();
        let mut search = Dijkstra::new(vec![f64::INFINITY; self.nodes.len()]);
        let mut nearest = vec![0; self.nodes.len()];
        for (site, access) in accesses.iter().enumerate() {
            for (node, cost) in self.entries(access) {
                nearest[node] = if search.offer(node, cost) { site } else { nearest[node] };
            }
        }
        while let Some((node, cost)) = search.settle() {
            for (tail, step) in self.incoming.of(node) {
                nearest[tail] = nearest[if search.offer(tail, cost + step) { node } else { tail }];
            }
        }

        let stop = |(site, access): (usize, &Access)| {
            (access.road, Stop { along: access.along, site, cost: access.metres * self.leg_cost })
        };
        let on_road = accesses.iter().enumerate().map(stop).into_group_map();
        let mut streets: Vec<Street> = Vec::new();
        let mut stops = Vec::new();
        for (number, road) in self.roads.iter().enumerate() {
            let end = |end: usize| {
                let node = road.ends[end] as usize;
                Stop { along: end as f64, site: nearest[node], cost: search.costs[node] }
            };
            stops.clear();
            stops.extend([end(0)].iter().chain(on_road.get(&number).into_iter().flatten()).chain(&[end(1)]));
            stops.sort_by(|a: &Stop, b| a.along.total_cmp(&b.along));
            relax(road, &mut stops);
            let [from, to] = self.ends(road);
            let point = |along: f64| if along == 1.0 { to } else { from.lerp(to, along) };
            let parts = stops
                .iter()
                .tuple_windows()
                .flat_map(|(&first, &second)| divided(road, first, second, reach));
            for (site, [start, finish]) in parts.filter(|(_, [start, finish])| start < finish) {
                match streets
                    .last_mut()
                    .filter(|last| last.site == site && last.path.last() == Some(&point(start)))
                {
                    Some(last) => last.path.push(point(finish)),
                    None => streets.push(Street { site, path: vec![point(start), point(finish)] }),
                }
            }
        }
        streets
    }
}

/// Lets each stop take the site of its neighbour on the road, if that is nearer.
fn relax(road: &Road, stops: &mut [Stop]) {
    let forwards = (1..stops.len()).map(|stop| (stop, stop - 1));
    for (stop, neighbour) in forwards.clone().chain(forwards.rev().map(|(later, earlier)| (earlier, later))) {
        let cost = stops[neighbour].cost + road.between(stops[stop].along, stops[neighbour].along);
        if cost < stops[stop].cost {
            stops[stop] = Stop { site: stops[neighbour].site, cost, ..stops[stop] };
        }
    }
}

/// The road between two stops in three parts, any of which may be empty: what goes to the first stop's site, what
/// is out of reach, and what goes to the second's.
fn divided(road: &Road, first: Stop, second: Stop, reach: f64) -> [(Option<usize>, [f64; 2]); 3] {
    let [back, on] = road.costs_to;
    let length = second.along - first.along;
    // At x past the first stop the two ways cost first + x·back and second + (length − x)·on.
    let border = match [first.cost + back, second.cost + on].map(f64::is_finite) {
        [true, true] => ((second.cost + length * on - first.cost) / (back + on)).clamp(0.0, length),
        [true, false] => length,
        [false, _] => 0.0,
    };
    let range = |stop: Stop, rate: f64, most: f64| match (stop.cost + rate).is_finite() {
        true => ((reach - stop.cost) / rate).clamp(0.0, most),
        false => 0.0,
    };
    let at = |x: f64| if x < length { first.along + x } else { second.along };
    let served = range(second, on, length - border);
    let near = at(range(first, back, border));
    let far = at(if served == length - border { border } else { length - served });
    [(Some(first.site), [first.along, near]), (None, [near, far]), (Some(second.site), [far, second.along])]
}
