//! Objectives that are known only by what each site would add.
//!
//! A site adds less the more has been chosen before it. So no more sites can add more than the sum of their separate
//! additions (Nemhauser, Wolsey and Fisher, "An analysis of approximations for maximizing submodular set functions",
//! 1978), which is a linear bound. The worst case is every combination.

use std::sync::Arc;

use itertools::Itertools;
use partita_core::Result;

use super::node::{Choice, Linear, Node};
use super::state::Search;
use super::tree::Relaxation;

/// A loss that falls as sites are added, and by ever less.
pub(crate) trait SetFunction: Sync {
    fn sites(&self) -> usize;

    /// The loss of `chosen`, and what each of `pool` would take off it.
    fn additions(&self, search: &mut Search, chosen: &[usize], pool: &[usize]) -> Result<(f64, Vec<f64>)>;
}

/// Offers the search a local optimum among a node's choices: from those of `start` that fit, it adds greedily, and
/// then replaces each site in turn by the best given the rest, for at most `passes` passes.
pub(crate) fn exchange(
    function: &impl SetFunction,
    search: &mut Search,
    node: &Node,
    start: &[usize],
    passes: usize,
) -> Result<()> {
    let count = search.goal.count;
    let conflicts = search.conflicts;
    let ranked = |search: &mut Search, chosen: &[usize]| -> Result<Vec<usize>> {
        let fits =
            |&site: &usize| chosen.iter().all(|&other| other != site && !conflicts.between(site, other));
        let pool = node.free.iter().copied().filter(fits).collect_vec();
        let additions = function.additions(search, chosen, &pool)?.1;
        Ok(pool
            .into_iter()
            .zip(additions)
            .sorted_by(|a, b| b.1.total_cmp(&a.1))
            .map(|entry| entry.0)
            .collect())
    };
    let mut chosen = node.open.clone();
    conflicts.extend(&mut chosen, start.iter().copied(), count);
    while chosen.len() < count {
        let best = ranked(search, &chosen)?;
        if best.is_empty() {
            break;
        }
        let size = if search.budget.is_interrupted() { count } else { chosen.len() + 1 };
        conflicts.extend(&mut chosen, best, size);
    }
    let movable = chosen.len() - node.open.len();
    let mut unchanged = 0;
    for _ in 0..passes * movable {
        if unchanged + usize::from(movable == 1 && start.is_empty()) >= movable || search.must_stop() {
            break;
        }
        let old = chosen.remove(node.open.len());
        let new = ranked(search, &chosen)?[0];
        chosen.push(new);
        unchanged = if new == old { unchanged + 1 } else { 1 };
    }
    let loss = function.additions(search, &chosen, &[])?.0;
    search.offer(Choice { chosen, loss });
    Ok(())
}

/// Bounds the nodes of a set function by its separate additions.
pub(crate) struct ByAdditions<'a, F>(pub &'a F);

impl<F: SetFunction> ByAdditions<'_, F> {
    pub fn linear(&self, search: &mut Search, node: &Node) -> Result<Linear> {
        let (base, additions) = self.0.additions(search, &node.open, &node.free)?;
        let mut scores = vec![0.0; self.0.sites()];
        node.free.iter().zip(additions).for_each(|(&site, addition)| scores[site] = -addition);
        Ok(Linear { base, scores })
    }
}

impl<F: SetFunction> Relaxation for ByAdditions<'_, F> {
    /// The last bound, and how many sites were open then.
    type State = Option<(Arc<Linear>, usize)>;

    fn size(&self) -> usize {
        2 * self.0.sites()
    }

    fn evaluate(&self, search: &mut Search, chosen: &[usize]) -> Result<f64> {
        let loss = self.0.additions(search, chosen, &[])?.0;
        search.offer(Choice { chosen: chosen.to_vec(), loss });
        Ok(loss)
    }

    fn bound(&self, search: &mut Search, node: &mut Node, state: &mut Self::State) -> Result<Option<usize>> {
        // The parent's additions often rule out most sites, which then need no trial.
        state.iter().for_each(|(linear, _)| search.tighten(node, linear, &[]));
        if search.is_settled(node) {
            return Ok(None);
        }
        let open = node.open.len();
        let linear = match state.take() {
            Some((linear, then)) if then == open => linear,
            _ => Arc::new(self.linear(search, node)?),
        };
        let best = node.free.iter().copied().min_by(|&a, &b| linear.scores[a].total_cmp(&linear.scores[b]));
        if let Some(site) = best.filter(|_| open + 1 == search.goal.count) {
            search.offer(Choice {
                chosen: [&node.open[..], &[site]].concat(),
                loss: linear.base + linear.scores[site],
            });
        }
        search.tighten(node, &linear, &[]);
        *state = Some((linear, open));
        Ok(best)
    }
}
