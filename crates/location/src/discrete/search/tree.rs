//! Branch and bound on whether a site opens (Land and Doig, 1960), for any objective that can bound a node.
//!
//! It works in rounds. Each takes the waiting nodes with the least bounds, searches each depth first for a set
//! number of steps, and then merges what they found in a fixed order. So the tree is the same on any number of threads.

use partita_core::Result;
use rayon::prelude::*;

use super::node::Node;
use super::state::Search;

/// The tasks of a round.
const TASKS: usize = 8;
/// The steps of a task, once there are nodes for a whole round. Tasks grow with the search, as starting one has a cost.
const TASK_STEPS: (u64, u64) = (15_000_000, 200_000_000);
/// The numbers that waiting nodes may hold. Past it the newest go first, which stops the queue from growing.
const MEMORY: usize = 40_000_000;

pub(crate) trait Relaxation: Sync {
    /// What a node hands down to its children, to start from.
    type State: Clone + Send;

    /// False if one node's work depends on another's.
    const IS_PARALLEL: bool = true;

    /// About how many numbers a waiting node holds.
    fn size(&self) -> usize;

    /// Offers one choice to the search, and returns a bound on its loss.
    fn evaluate(&self, search: &mut Search, chosen: &[usize]) -> Result<f64>;

    /// Tightens a node that is not settled, and names a site to branch on. It names none if it should be asked again,
    /// and must then have changed the node.
    fn bound(&self, search: &mut Search, node: &mut Node, state: &mut Self::State) -> Result<Option<usize>>;

    /// Frees what a node need not hold while it waits.
    fn shelve(&self, _: &mut Self::State) {}
}

/// Searches a node until nothing is left of it or the search must stop, and gives up the rest.
pub(crate) fn explore<R: Relaxation>(
    relaxation: &R,
    search: &mut Search,
    root: Node,
    state: R::State,
) -> Result<()> {
    let tasks = if R::IS_PARALLEL { TASKS } else { 1 };
    let most_waiting = (MEMORY / (relaxation.size() + 1)).clamp(4 * TASKS, 20_000);
    let mut waiting = vec![(root, state)];
    let mut is_first = true;

    while !waiting.is_empty() && !search.must_stop() {
        if waiting.len() <= most_waiting {
            waiting.sort_by(|a, b| b.0.bound.total_cmp(&a.0.bound));
        }
        let steps = if waiting.len() < tasks {
            0
        } else {
            (search.spent.steps / 50).clamp(TASK_STEPS.0, TASK_STEPS.1)
        };
        let round = waiting.split_off(waiting.len().saturating_sub(tasks));
        let run = |start| {
            let mut task = search.fork();
            // The root's bound is that of the whole search.
            task.goal.shown = search.goal.shown.filter(|_| is_first);
            dive(relaxation, &mut task, start, steps).map(|left| (task, left))
        };
        let results: Vec<_> = round.into_par_iter().with_max_len(1).map(run).collect::<Result<_>>()?;
        for (task, left) in results {
            search.join(task);
            waiting.extend(left);
        }
        for (node, _) in waiting.extract_if(.., |(node, _)| search.is_hopeless(node)).collect::<Vec<_>>() {
            search.discard(node);
        }
        search.report(waiting.iter().map(|(node, _)| node.bound).fold(f64::INFINITY, f64::min));
        is_first = false;
    }
    for (node, _) in waiting {
        if search.is_settled(&node) { settle(relaxation, search, node)? } else { search.discard(node) }
    }
    Ok(())
}

/// Searches depth first until it branches after `steps` steps, and returns the nodes that are left.
fn dive<R: Relaxation>(
    relaxation: &R,
    search: &mut Search,
    start: (Node, R::State),
    steps: u64,
) -> Result<Vec<(Node, R::State)>> {
    let mut stack = vec![start];
    while let Some((mut node, mut state)) = stack.pop() {
        if search.is_settled(&node) {
            settle(relaxation, search, node)?;
            continue;
        }
        if search.must_stop() {
            stack.push((node, state));
            break;
        }
        let site = relaxation.bound(search, &mut node, &mut state)?;
        let Some(site) = site.filter(|&site| node.is_free(site) && !search.is_settled(&node)) else {
            stack.push((node, state));
            continue;
        };
        let [with, without] = search.branch(node, site);
        stack.extend([(without, state.clone()), (with, state)]);
        if search.spent.steps >= steps {
            break;
        }
    }
    stack.iter_mut().for_each(|(_, state)| relaxation.shelve(state));
    Ok(stack)
}

/// Gives up a settled node, having tried its choice if it has just one.
fn settle(relaxation: &impl Relaxation, search: &mut Search, mut node: Node) -> Result<()> {
    if !search.is_hopeless(&node) {
        let loss =
            if search.is_empty(&node) { f64::INFINITY } else { relaxation.evaluate(search, &node.open)? };
        node.bound = node.bound.max(loss);
        node.prices = None;
    }
    search.discard(node);
    Ok(())
}
