//! A directed graph in compressed rows, with Dijkstra's search and its strongly connected components.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// For each node, some others with a cost each: the heads of its arcs, or the customers who start from it.
#[derive(Debug)]
pub(super) struct Adjacency {
    /// Where each node's entries begin, and the last one's end.
    starts: Vec<u32>,
    others: Vec<u32>,
    costs: Vec<f64>,
}

impl Adjacency {
    /// Each entry is (node, other, cost). Those of infinite cost are left out.
    pub fn new(nodes: usize, entries: impl Iterator<Item = (u32, u32, f64)> + Clone) -> Self {
        let entries = entries.filter(|entry| entry.2.is_finite());
        let mut starts = vec![0; nodes + 1];
        entries.clone().for_each(|(node, ..)| starts[node as usize + 1] += 1);
        (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
        let total = starts[nodes] as usize;
        let (mut others, mut costs) = (vec![0; total], vec![0.0; total]);
        let mut free = starts.clone();
        for (node, other, cost) in entries {
            let slot = &mut free[node as usize];
            (others[*slot as usize], costs[*slot as usize]) = (other, cost);
            *slot += 1;
        }
        Self { starts, others, costs }
    }

    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn of(&self, node: usize) -> impl Iterator<Item = (usize, f64)> + use<'_> {
        let range = self.starts[node] as usize..self.starts[node + 1] as usize;
        self.others[range.clone()]
            .iter()
            .zip(&self.costs[range])
            .map(|(&other, &cost)| (other as usize, cost))
    }

    /// The nodes that can be reached from `sources` and are not yet `seen`, each after all that it led to.
    pub fn postorder(&self, sources: impl IntoIterator<Item = usize>, seen: &mut [bool]) -> Vec<usize> {
        let mut order = Vec::new();
        let mut path = Vec::new();
        for source in sources {
            if !std::mem::replace(&mut seen[source], true) {
                path.push((source, self.starts[source]));
            }
            while let Some((node, arc)) = path.last_mut() {
                if *arc == self.starts[*node + 1] {
                    order.push(*node);
                    path.pop();
                    continue;
                }
                let head = self.others[*arc as usize] as usize;
                *arc += 1;
                if !std::mem::replace(&mut seen[head], true) {
                    path.push((head, self.starts[head]));
                }
            }
        }
        order
    }

    /// For each node, one node that stands for its strongly connected component. `reversed` has every arc turned
    /// round. This is the method of Kosaraju and of Sharir (1981), in linear time.
    pub fn components(&self, reversed: &Self) -> Vec<usize> {
        let finished = self.postorder(0..self.nodes(), &mut vec![false; self.nodes()]);
        let mut roots = vec![0; self.nodes()];
        let mut seen = vec![false; self.nodes()];
        for root in finished.into_iter().rev() {
            reversed.postorder([root], &mut seen).into_iter().for_each(|node| roots[node] = root);
        }
        roots
    }
}

/// Dijkstra's search ("A note on two problems in connexion with graphs", 1959) from several nodes at once. It takes
/// O(m log m) time for the m arcs that it meets.
pub(super) struct Dijkstra {
    /// The least cost known for each node. A node is entered only below its first value, which so prunes the search.
    pub costs: Vec<f64>,
    queue: BinaryHeap<Reverse<(i64, u32)>>,
}

/// An integer that sorts as a float does. The map is its own inverse.
#[inline]
fn ordered(bits: i64) -> i64 {
    bits ^ ((bits >> 63) as u64 >> 1) as i64
}

impl Dijkstra {
    pub fn new(ceilings: Vec<f64>) -> Self {
        Self { costs: ceilings, queue: BinaryHeap::new() }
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

    /// The next node whose cost is final, with that cost.
    #[inline]
    pub fn settle(&mut self) -> Option<(usize, f64)> {
        loop {
            let Reverse((key, node)) = self.queue.pop()?;
            let cost = f64::from_bits(ordered(key) as u64);
            if cost == self.costs[node as usize] {
                return Some((node as usize, cost));
            }
        }
    }

    /// Settles every node that can be reached, and tells `visit` of each.
    #[inline]
    pub fn run(&mut self, graph: &Adjacency, mut visit: impl FnMut(usize, f64)) {
        while let Some((node, cost)) = self.settle() {
            visit(node, cost);
            graph.of(node).for_each(|(head, step)| _ = self.offer(head, cost + step));
        }
    }
}
