//! The search for the best K of a list, in terms of a *loss* that it minimises. It knows no travel cost and no
//! objective's meaning.
//!
//! Every bound here is linear in the choice: a base, and a score for each site. The K least scores then bound a node,
//! and the distance of a score from the K-th says whether that site can be fixed. So one tree serves them all.
//!
//! | Module | Idea |
//! |---|---|
//! | `goal`, `node`, `state`, `tree` | The branch and bound |
//! | `conflicts`, `proof` | Sites that exclude each other; the tree written out |
//! | `model` | The median problem with fallbacks, of which covering is the case with costs of 0 |
//! | `swap`, `annealing` | Good choices for it |
//! | `lagrangian`, `primal_dual`, `first_order` | Its Lagrangian bound, and Huff's |
//! | `covering`, `reduce`, `parts` | The root of a covering problem: reductions, and independent parts |
//! | `linear_program`, `simplex`, `branching`, `pseudocosts` | The exact bound for covering, and where it branches |
//! | `replies` | A bound for a leader, from a pool of the follower's replies |
//! | `submodular` | A bound for an objective that is known only by what each site adds |

mod annealing;
mod branching;
mod conflicts;
mod covering;
mod goal;

mod linear_program;
mod model;
mod node;
mod parts;
mod reduce;
mod replies;
mod simplex;

mod proof;

mod first_order;
mod lagrangian;
mod primal_dual;
mod pseudocosts;
mod sparse;
mod state;
mod submodular;
mod swap;
mod tree;

use itertools::Itertools;
use partita_core::{Budget, Result};

pub(crate) use annealing::{anneal, usual_swaps};
pub(crate) use conflicts::Conflicts;
pub(crate) use first_order::{ByPrimalDual, WarmStart};
pub(crate) use goal::{Goal, Outcome, Work};
pub(crate) use lagrangian::{Lagrangian, tighten};
pub(crate) use model::Model;
pub(crate) use node::{Choice, Linear, Node};
pub(crate) use proof::{Step, compressed};
pub(crate) use replies::{Contest, solve_by_replies};
pub(crate) use sparse::{Sparse, mask};
pub(crate) use state::Search;
pub(crate) use submodular::{ByAdditions, SetFunction, exchange};
use tree::Relaxation;
pub(crate) use tree::explore;

/// The nodes spent on a choice that cannot be as large as was asked for.
pub(crate) const SHORT_EFFORT: u64 = 500;

/// Offers a search `start`, which has no conflicts, and local optima from it and from nothing.
pub(crate) fn find_good_choice(model: &Model, search: &mut Search, start: &[usize]) {
    let root = Node::root(model.sites());
    let given = model.choice(start.to_vec());
    let loss = given.loss;
    search.offer(given);
    model.improve(search, &root, &[]);
    // From a poor start the way is long, and leads nowhere better.
    if !start.is_empty() && loss <= 1.1 * search.best.loss && !search.must_stop() {
        model.improve(search, &root, start);
    }
}

/// The best choice. `start` has no conflicts, and the full count if the goal is exact. Even a search that is stopped
/// at once makes the greedy choice and bounds it.
pub(crate) fn solve(model: &Model, mut search: Search, start: &[usize]) -> Result<Outcome> {
    search.goal.is_integral = model.is_integral();
    solve_from(model, search, start, false)
}

fn solve_from(model: &Model, mut search: Search, start: &[usize], is_reduced: bool) -> Result<Outcome> {
    find_good_choice(model, &mut search, start);
    let mut root = Node::root(model.sites());
    let lowest = (0..model.rows.len()).map(|row| model.range(row).0).collect_vec();
    let paid = model.costs(&search.best.chosen);
    tighten(model, &mut search, &mut root, &lowest);
    tighten(model, &mut search, &mut root, &paid);
    if model.is_covering() && model.opening == 0.0 {
        tighten(model, &mut search, &mut root, &model.fallbacks);
    }
    if model.is_covering() && !search.is_settled(&root) {
        covering::search_covering(model, &mut search, root, paid, is_reduced)?;
    } else {
        explore(&ByPrimalDual(model), &mut search, root, WarmStart::new(paid))?;
    }
    search.finish()
}

/// The same for a loss that is known only by what each site takes off it.
pub(crate) fn solve_by_additions(
    function: &impl SetFunction,
    mut search: Search,
    start: &[usize],
) -> Result<Outcome> {
    let relaxation = ByAdditions(function);
    let mut root = Node::root(function.sites());
    relaxation.evaluate(&mut search, start)?;
    exchange(function, &mut search, &root, &[], 5)?;
    let mut state = None;
    relaxation.bound(&mut search, &mut root, &mut state)?;
    explore(&relaxation, &mut search, root, state)?;
    search.finish()
}

/// Some `count` sites without conflicts. They are fewer if no more fit, or the budget ends before more are found.
pub(crate) fn packing(
    conflicts: &Conflicts,
    sites: usize,
    count: usize,
    budget: &Budget,
) -> Result<Vec<usize>> {
    let count = count.min(sites);
    let mut chosen = Vec::new();
    conflicts.extend(&mut chosen, 0..sites, count);
    if chosen.len() == count {
        return Ok(chosen);
    }
    let mut loneliest = Vec::new();
    conflicts.extend(
        &mut loneliest,
        (0..sites).sorted_by_cached_key(|&site| conflicts.of(site).len()),
        count,
    );
    // Each site covers a customer of its own, so the loss is the number of sites left out.
    let model = Model::covering((0..sites).map(|site| [site]).collect(), sites, vec![1.0; sites]);
    let allowed = (sites - count) as f64;
    let mut search = Search::new(Goal { enough: allowed, ..Goal::at_most(count) }, conflicts, budget);
    search.allowed.nodes = search.allowed.nodes.min(SHORT_EFFORT);
    let most = solve(&model, search, &loneliest)?;
    if most.is_proved || most.bound > allowed {
        return Ok(most.best.chosen);
    }
    let search = Search::new(Goal::at_most(count).deciding(allowed), conflicts, budget);
    Ok(solve(&model, search, &most.best.chosen)?.best.chosen)
}
