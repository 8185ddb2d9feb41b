//! The root of a covering problem, where most of it is usually settled.
//!
//! Reductions make the problem smaller, and its bound fixes sites, which allows more reductions. Whenever that has removed
//! enough, the search starts again on what is left. It ends in independent parts or in one tree, bounded by the simplex
//! method unless the problem is too large for that. Conflicts make sites unlike each other, and then nothing is reduced.

use itertools::Itertools;
use partita_core::Result;

use super::annealing::improve_by_annealing;
use super::first_order::{ByPrimalDual, WarmStart};
use super::goal::Goal;
use super::lagrangian::tighten;
use super::linear_program::{BySimplex, WarmBasis};
use super::model::Model;
use super::node::Node;
use super::parts::{components, search_parts};
use super::proof::Step;
use super::reduce::{Reduced, dominated_sites, implied_rows};
use super::solve_from;
use super::sparse::mask;
use super::state::Search;
use super::tree::{Relaxation, explore};

/// Past this many entries, annealing and the primal-dual method go first. Tests lower these, to reach the other paths.
const MANY_ENTRIES: usize = if cfg!(test) { 150 } else { 60_000 };
/// Past these, it also bounds the tree. A kernel has up to about eight lines for each chosen site.
const TOO_MANY_ENTRIES: usize = if cfg!(test) { 250 } else { 400_000 };
const TOO_LARGE_KERNEL: usize = 1500;
/// The search starts again once no more than this share of the entries is left.
const SHRUNK: f64 = 0.85;
/// How deep parts may lie within parts. Each level solves the next again for every count that it tries.
const MAX_DEPTH: usize = 2;

/// Searches the root of a covering problem. It `is_reduced` if no two rows are equal, and each is in rising order.
pub(super) fn search_covering(
    model: &Model,
    search: &mut Search,
    mut node: Node,
    prices: Vec<f64>,
    is_reduced: bool,
) -> Result<()> {
    let may_reduce = search.conflicts.is_empty();
    let mut rows = Vec::from_iter(0..model.rows.len());
    if model.opening == 0.0
        && !is_reduced
        && model.rows.size() > MANY_ENTRIES
        && !search.budget.is_interrupted()
    {
        improve_by_annealing(model, search, &node, 2, 1.0);
    }
    if may_reduce && !is_reduced {
        return restart(model, search, node, &rows);
    }
    if may_reduce {
        reduce(model, search, &mut node, &mut rows);
    }
    let has_shrunk = |search: &Search, node: &Node| {
        let is_free = mask(model.sites(), &node.free);
        let left = rows.iter().flat_map(|&row| model.rows.indices(row)).filter(|&site| is_free[site]).count();
        may_reduce && (!node.open.is_empty() || (left as f64) < SHRUNK * model.rows.size() as f64)
            || search.is_settled(node)
            || search.must_stop()
    };
    if has_shrunk(search, &node) || rows.len() < model.rows.len() {
        return restart(model, search, node, &rows);
    }
    let kernel = (8 * search.best.chosen.len()).min(model.rows.len()).min(node.free.len());
    let is_too_large = model.rows.size() > TOO_MANY_ENTRIES || kernel > TOO_LARGE_KERNEL;
    let mut warm_start = WarmStart::new(prices);
    if is_too_large || model.rows.size() > MANY_ENTRIES {
        ByPrimalDual(model).bound(search, &mut node, &mut warm_start)?;
    }
    let mut prices = warm_start.prices().to_vec();
    let mut warm_basis = WarmBasis::default();
    if !is_too_large && !has_shrunk(search, &node) {
        prices = BySimplex(model).relax(search, &mut node, &mut warm_basis);
        // A good choice now fixes more sites, and spares the parts many counts.
        if !search.is_settled(&node) {
            BySimplex(model).dive_from(search, &warm_basis);
            tighten(model, search, &mut node, &prices);
        }
    }
    if has_shrunk(search, &node) {
        return restart(model, search, node, &rows);
    }
    let parts = if may_reduce && search.depth < MAX_DEPTH { components(model, &node) } else { Vec::new() };
    if parts.len() > 1 {
        search_parts(model, search, node, &parts, &prices)
    } else if is_too_large {
        explore(&ByPrimalDual(model), search, node, warm_start)
    } else {
        BySimplex(model).shelve(&mut warm_basis);
        explore(&BySimplex(model), search, node, warm_basis)
    }
}

/// Closes the dominated sites. For set covering it also drops the implied rows, and opens any site that alone covers one.
fn reduce(model: &Model, search: &mut Search, node: &mut Node, rows: &mut Vec<usize>) {
    let mut pairs = dominated_sites(model, search);
    pairs.retain(|&(site, other)| node.is_free(site) && node.is_free(other));
    node.close(&pairs.iter().map(|pair| pair.0).sorted().collect_vec());
    node.steps.extend((!pairs.is_empty()).then_some(Step::Dominated(pairs)));
    if model.opening > 0.0 {
        let is_free = mask(model.sites(), &node.free);
        let is_lonely = |row: usize| model.rows.indices(row).filter(|&site| is_free[site]).count() <= 1;
        let prices =
            rows.iter().map(|&row| if is_lonely(row) { model.fallbacks[row] } else { 0.0 }).collect_vec();
        tighten(model, search, node, &prices);
        let is_implied = implied_rows(model, search);
        rows.retain(|&row| !is_implied[row]);
    }
}

/// Searches some rows of a node as a problem of their own, if there is still something to search.
fn restart(model: &Model, search: &mut Search, mut node: Node, rows: &[usize]) -> Result<()> {
    if search.is_settled(&node) || search.must_stop() {
        return explore(&ByPrimalDual(model), search, node, WarmStart::new(Vec::new()));
    }
    let paid = model.costs(&node.open);
    let uncovered = rows.iter().copied().filter(|&row| paid[row] > 0.0).collect_vec();
    let constant = model.constant + model.opening * node.open.len() as f64;
    let reduced = Reduced::new(model, &uncovered, &node.free, constant);
    search.charge(10 * model.rows.size());
    let count = search.goal.count - node.open.len();
    let known = search.goal.known.min(search.best.loss);
    let nested = search.nested(Goal { count, cutoff: search.threshold(), known, ..search.goal });
    let start = reduced.inward(&search.best.chosen);
    let outcome = solve_from(&reduced.model, nested, &start[..count.min(start.len())], true)?;
    search.count(outcome.spent);
    search.offer(
        model.choice(node.open.iter().copied().chain(reduced.outward(&outcome.best.chosen)).collect()),
    );
    if outcome.bound < node.bound {
        search.discard(node);
        return Ok(());
    }
    node.bound = outcome.bound;
    let ignored = mask(model.rows.len(), rows).into_iter().positions(|is_kept| !is_kept).collect_vec();
    let ignore = (!ignored.is_empty()).then_some(Step::Ignore(ignored));
    search.conclude(node, ignore.into_iter().chain(reduced.restored(outcome.proof)));
    Ok(())
}
