//! A directed graph in compressed rows, and its strongly connected components.

use itertools::Itertools;

/// For each node, some others with a cost each: the heads of its arcs, or the customers who start from it.
#[derive(Debug)]
pub(super) struct Adjacency {
    /// Where each node's entries begin, and the last one's end.
    starts: Vec<u32>,
    others: Vec<u32>,
    costs: Vec<f64>,
    /// The lower quartile of a sample of the positive costs, or 1 if there is none.
    pub low_cost: f64,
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
        let sample = costs.iter().step_by(total / 100 + 1).filter(|cost| cost.is_normal());
        let sample = sample.copied().sorted_by(f64::total_cmp).collect_vec();
        Self { starts, others, costs, low_cost: sample.get(sample.len() / 4).copied().unwrap_or(1.0) }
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
