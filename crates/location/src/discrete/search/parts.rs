//! A covering problem whose sites fall into parts that share no customer.
//!
//! Only the count ties the parts together, and one tree for all would multiply their branches. So each part has a
//! bound for each count, at first from the prices of the whole. Dynamic programming shares out the count so that these
//! add up to the least. The parts are then solved for their shares, which raises those bounds, until the least sum is
//! that of a real choice.

use std::sync::Arc;

use itertools::Itertools;
use partita_core::Result;

use super::goal::Goal;
use super::lagrangian::linear;
use super::model::Model;
use super::node::Node;
use super::proof::{Part, Step};
use super::reduce::Reduced;
use super::solve_from;
use super::sparse::mask;
use super::state::Search;

/// The sites and the rows of each part, the smallest first.
pub(super) fn components(model: &Model, node: &Node) -> Vec<(Vec<usize>, Vec<usize>)> {
    let mut is_waiting = mask(model.sites(), &node.free);
    let mut is_seen = vec![false; model.rows.len()];
    let mut parts = Vec::new();
    for &first in &node.free {
        if !std::mem::take(&mut is_waiting[first]) {
            continue;
        }
        let mut sites = vec![first];
        let mut rows = Vec::new();
        let mut next = 0;
        while let Some(&site) = sites.get(next) {
            for row in model.columns.indices(site).filter(|&row| !std::mem::replace(&mut is_seen[row], true))
            {
                rows.push(row);
                sites.extend(model.rows.indices(row).filter(|&other| std::mem::take(&mut is_waiting[other])));
            }
            next += 1;
        }
        sites.sort_unstable();
        rows.sort_unstable();
        parts.push((sites, rows));
    }
    parts.sort_by_key(|part| part.0.len());
    parts
}

/// A part, and what is known of it for each count.
struct Table {
    part: Reduced,
    bounds: Vec<f64>,
    choices: Vec<Option<Vec<usize>>>,
    proofs: Vec<(usize, Vec<Step>)>,
}

/// The count of each part that gives the least sum of bounds, with at most `count` in all.
fn share_out(tables: &[Table], count: usize) -> Vec<usize> {
    let most = tables.iter().map(|table| table.bounds.len() - 1);
    if most.clone().sum::<usize>() <= count {
        return most.collect();
    }
    let mut least = vec![0.0; count + 1];
    let mut taken = Vec::new();
    for table in tables {
        let best = |total: usize| {
            let sums = table
                .bounds
                .iter()
                .take(total + 1)
                .enumerate()
                .map(|(own, bound)| (least[total - own] + bound, own));
            sums.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a part may have no site")
        };
        let (sums, owns): (Vec<f64>, Vec<usize>) = (0..=count).map(best).unzip();
        least = sums;
        taken.push(owns);
    }
    let mut left = count;
    let mut shares = vec![0; tables.len()];
    for (share, owns) in shares.iter_mut().zip(taken).rev() {
        *share = owns[left];
        left -= *share;
    }
    shares
}

/// Searches a node with no open site by its parts, starting from the bounds that some prices give.
pub(super) fn search_parts(
    model: &Model,
    search: &mut Search,
    mut node: Node,
    parts: &[(Vec<usize>, Vec<usize>)],
    prices: &[f64],
) -> Result<()> {
    let goal = search.goal;
    let mut tables = Vec::new();
    for (sites, rows) in parts {
        let part = Reduced::new(model, rows, sites, 0.0);
        let linear = linear(&part.model, search, &part.prices(prices));
        let mut sum = linear.base;
        let scores =
            linear.scores.iter().map(|score| score.min(0.0)).sorted_by(f64::total_cmp).take(goal.count);
        let sums = std::iter::once(0.0).chain(scores).map(|score| {
            sum += score;
            goal.rounded(sum, 2.0 * linear.base - sum)
        });
        let bounds = sums.collect_vec();
        tables.push(Table { part, choices: vec![None; bounds.len()], bounds, proofs: Vec::new() });
    }
    let constant = model.choice(node.free.clone()).loss - model.opening * node.free.len() as f64;
    let bound = loop {
        let shares = share_out(&tables, goal.count);
        search.charge(goal.count * node.free.len().min(4 * tables.len()));
        let bound =
            constant + tables.iter().zip(&shares).map(|(table, &share)| table.bounds[share]).sum::<f64>();
        let known = tables.iter().zip(&shares).map(|(table, &share)| table.choices[share].clone());
        if let Some(choices) = known.collect::<Option<Vec<_>>>() {
            search.offer(model.choice(choices.concat()));
            break bound;
        }
        search.report(bound.max(node.bound));
        if bound >= search.threshold() || search.must_stop() {
            break bound;
        }
        // A part that loses this much more than its bound rules out every sharing in which it has this count.
        let room = search.threshold() - bound + 1e-13 * bound.abs();
        let tolerance = goal.tolerance(search.best.loss.min(goal.cutoff));
        for (table, &count) in
            tables.iter_mut().zip(&shares).filter(|(table, share)| table.choices[**share].is_none())
        {
            let part = &table.part;
            let slack = 0.5 * tolerance * part.sites.len() as f64 / node.free.len() as f64;
            let cutoff = (table.bounds[count] + room).next_up();
            let own = Goal {
                slack,
                cutoff,
                is_integral: goal.is_integral,
                certify: goal.certify,
                ..Goal::at_most(count)
            };
            let mut nested = search.nested(own);
            nested.depth += 1;
            let start = part.inward(&search.best.chosen);
            let outcome = solve_from(&part.model, nested, &start[..count.min(start.len())], true)?;
            search.count(outcome.spent);
            table.bounds[..=count].iter_mut().for_each(|bound| *bound = bound.max(outcome.bound));
            table.choices[count] = Some(part.outward(&outcome.best.chosen).collect());
            table.proofs.push((count, part.restored(outcome.proof)));
            if outcome.spent.nodes > 0 {
                break;
            }
        }
    };
    if bound < node.bound {
        search.discard(node);
        return Ok(());
    }
    node.bound = bound;
    let parts =
        tables.into_iter().map(|table| Part { sites: table.part.sites, proofs: table.proofs }).collect();
    search.conclude(
        node,
        [Step::Prices(Arc::new(prices.iter().copied().enumerate().collect())), Step::Parts(parts)],
    );
    Ok(())
}
