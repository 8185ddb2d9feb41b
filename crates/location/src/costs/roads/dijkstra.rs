//! Dijkstra's search ("A note on two problems in connexion with graphs", 1959) from several nodes at once.
//!
//! With a heap it takes O(m log m) time for the m arcs that it meets. Where only the costs matter, narrow buckets stand in for
//! the heap, and a node is searched again if its own bucket lowers its cost (Meyer and Sanders, "Δ-stepping", 2003). Addition
//! of floats is monotone, so the order does not change a bit of the costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::Adjacency;

/// What is this many buckets ahead waits in the heap.
const BUCKETS: usize = if cfg!(test) { 4 } else { 128 };

pub(super) struct Dijkstra {
    /// The least cost known for each node. A node is entered only below its first value, which so prunes the search.
    pub costs: Vec<f64>,
    queue: BinaryHeap<Reverse<(i64, u32)>>,
    /// A ring, of nodes with their costs.
    buckets: [Vec<(usize, f64)>; BUCKETS],
}

/// An integer that sorts as a float does. The map is its own inverse.
#[inline]
fn ordered(bits: i64) -> i64 {
    bits ^ ((bits >> 63) as u64 >> 1) as i64
}

impl Dijkstra {
    pub fn new(ceilings: Vec<f64>) -> Self {
        Self { costs: ceilings, queue: BinaryHeap::new(), buckets: [const { Vec::new() }; BUCKETS] }
    }

    /// Offers a node at a cost, and says whether that is its least so far.
    #[inline]
    pub fn offer(&mut self, node: usize, cost: f64) -> bool {
        let is_lower = cost < self.costs[node];
        if is_lower {
            self.costs[node] = cost;
            self.queue.push(Reverse((ordered(cost.to_bits() as i64), node as u32)));
        }
        is_lower
    }

    #[inline]
    fn cheapest(&self) -> Option<(usize, f64)> {
        self.queue.peek().map(|&Reverse((key, node))| (node as usize, f64::from_bits(ordered(key) as u64)))
    }

    /// The next node whose cost is final, with that cost.
    #[inline]
    pub fn settle(&mut self) -> Option<(usize, f64)> {
        loop {
            let (node, cost) = self.cheapest()?;
            self.queue.pop();
            if cost == self.costs[node] {
                return Some((node, cost));
            }
        }
    }

    /// Finds the cost of every node that can be reached, and tells `visit` of it. Higher costs may come before it.
    #[inline]
    pub fn run(&mut self, graph: &Adjacency, mut visit: impl FnMut(usize, f64)) {
        let scale = graph.low_cost.recip();
        let bucket_of = |cost: f64| (cost * scale) as i64;
        let (mut current, mut waiting) = (0, 0);
        loop {
            if waiting == 0 {
                let Some((_, cost)) = self.cheapest() else { return };
                current = bucket_of(cost);
            }
            let slot = current as usize % BUCKETS;
            while let Some(due) = self.cheapest().filter(|&(_, cost)| bucket_of(cost) <= current) {
                self.queue.pop();
                self.buckets[slot].push(due);
                waiting += 1;
            }
            let mut done = 0;
            while let Some(&(node, cost)) = self.buckets[slot].get(done) {
                done += 1;
                if cost != self.costs[node] {
                    continue;
                }
                visit(node, cost);
                for (head, cost) in graph.of(node).map(|(head, step)| (head, cost + step)) {
                    if cost >= self.costs[head] {
                        continue;
                    }
                    if bucket_of(cost).abs_diff(current) < BUCKETS as u64 {
                        self.costs[head] = cost;
                        self.buckets[bucket_of(cost) as usize % BUCKETS].push((head, cost));
                        waiting += 1;
                    } else {
                        self.offer(head, cost);
                    }
                }
            }
            self.buckets[slot].clear();
            waiting -= done;
            current = current.saturating_add(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use partita_core::seeded;
    use rand::RngExt;

    use super::*;

    #[test]
    fn buckets_give_the_very_costs_of_the_heap() {
        for seed in 0..300 {
            let mut rng = seeded(seed, 0);
            let spread = [0.1, 1.0, 3.0, 100.0][seed as usize % 4];
            let mut arc = |_| {
                let cost = f64::from(rng.random_bool(0.9)) * 10f64.powf(rng.random_range(-spread..spread));
                (rng.random_range(0..40), rng.random_range(0..40), cost)
            };
            let graph = Adjacency::new(40, (0..120).map(&mut arc).collect_vec().into_iter());
            let ceilings = (0..40).map(|node| if node % 7 == 3 { 2.0 } else { f64::INFINITY }).collect_vec();
            let first = [0.0, -3.5, 1e30, f64::NEG_INFINITY, 7.0][seed as usize % 5];
            let [mut quick, mut plain] = [(); 2].map(|()| {
                let mut search = Dijkstra::new(ceilings.clone());
                [(0, first), (1, 0.5)].into_iter().for_each(|(node, cost)| _ = search.offer(node, cost));
                search
            });
            let mut told = ceilings;
            quick.run(&graph, |node, cost| told[node] = cost);
            while let Some((node, cost)) = plain.settle() {
                graph.of(node).for_each(|(head, step)| _ = plain.offer(head, cost + step));
            }
            assert_eq!([&quick.costs, &told], [&plain.costs; 2], "seed {seed}");
        }
    }
}
