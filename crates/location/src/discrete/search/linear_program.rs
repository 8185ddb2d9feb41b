//! Bounds the nodes of a covering problem by its linear program, which gives the best prices there are.
//!
//! A customer is a row with the target 1 and a price from 0 to its weight. A clique of conflicts is one with a price
//! below 0, and so is the count. The simplex method only proposes prices: the bound is always summed afresh from them, so
//! its rounding errors can cost time but not truth.

use std::sync::Arc;

use itertools::Itertools;
use partita_core::Result;

use super::annealing::improve_by_annealing;
use super::branching::branching_column;
use super::lagrangian::{Lagrangian, tighten};
use super::model::Model;
use super::node::Node;
use super::simplex::{Program, Scratch, Simplex};
use super::sparse::{Sparse, mask};
use super::state::Search;
use super::tree::Relaxation;

/// The pivots after which the inverse is built afresh, to shed its rounding errors.
const LIFETIME: usize = 4000;
/// A share this near to 0 or 1 counts as whole.
pub(super) const WHOLE: f64 = 1e-6;

/// Enough to build a simplex again. Rows are the customers, then the cliques, then the count.
#[derive(Clone, Default)]
pub(crate) struct Basis {
    basic: Vec<usize>,
    tight: Vec<usize>,
    prices: Vec<f64>,
    /// By site, and then by row.
    norms: Vec<f32>,
}

/// The site of each column of a program, and the row of the problem that each of its rows is.
pub(super) struct Names {
    pub sites: Vec<usize>,
    rows: Vec<usize>,
    /// The prices of the rows that it leaves out, and their sum with the model's constant.
    prices: Vec<f64>,
    pub constant: f64,
}

#[derive(Clone)]
pub(super) struct Live {
    pub simplex: Simplex,
    pub names: Arc<Names>,
}

#[derive(Clone, Default)]
pub(crate) struct WarmBasis {
    live: Option<Live>,
    /// For when there is no live simplex.
    basis: Basis,
    /// The site that the parent branched on, with its share and the objective there.
    parent: Option<(usize, f64, f64)>,
}

pub(crate) struct BySimplex<'a>(pub &'a Model);

impl Live {
    fn prices(&self) -> Vec<f64> {
        let mut prices = self.names.prices.clone();
        for ((&row, price), range) in
            self.names.rows.iter().zip(&self.simplex.prices).zip(&self.simplex.program.ranges)
        {
            prices[row] = price.max(range.0).min(range.1);
        }
        prices
    }

    /// The sites with any share, and that share, the greatest first.
    fn likely(&self) -> Vec<(usize, f64)> {
        let shares = self.names.sites.iter().copied().zip(self.simplex.values.iter().copied());
        shares.filter(|entry| entry.1 > WHOLE).sorted_by(|a, b| b.1.total_cmp(&a.1)).collect()
    }

    fn basis(&self, sites: usize) -> Basis {
        let Names { sites: columns, rows, prices, .. } = &*self.names;
        let mut norms = vec![1.0; sites + prices.len()];
        let variables = columns.iter().copied().chain(rows.iter().map(|row| sites + row));
        variables.zip(&self.simplex.norms).for_each(|(variable, &norm)| norms[variable] = norm as f32);
        Basis {
            basic: self.simplex.basic.iter().map(|&column| columns[column]).collect(),
            tight: self.simplex.tight.iter().map(|&row| rows[row]).collect(),
            prices: self.prices(),
            norms,
        }
    }
}

impl BySimplex<'_> {
    /// The program of a node, without the sites and the rows that can no longer matter.
    fn build(&self, search: &Search, node: &Node, basis: &Basis, scratch: &mut Scratch) -> Live {
        let model = self.0;
        let cliques = search.conflicts.cliques();
        let customers = model.rows.len();
        let count_row = customers + cliques.len();
        let sites =
            node.free.iter().chain(&node.open).chain(&basis.basic).copied().sorted().dedup().collect_vec();
        let mut places = vec![None; model.sites()];
        sites.iter().enumerate().for_each(|(place, &site)| places[site] = Some(place));
        let mut prices = basis.prices.iter().copied().pad_using(count_row + 1, |_| 0.0).collect_vec();
        let is_tight = mask(count_row + 1, &basis.tight);
        let paid = model.costs(&node.open);
        let total = model.fallbacks.iter().sum::<f64>() + model.opening * model.sites() as f64 + 1.0;
        let mut matrix = Sparse::default();
        let mut rows = Vec::new();
        let mut ranges = Vec::new();
        let mut constant = model.constant;
        for row in 0..count_row {
            let members =
                if row < customers { model.rows.indices(row) } else { cliques.indices(row - customers) };
            let members = members.filter_map(|site| places[site]);
            if members.clone().next().is_none() {
                prices[row] = paid.get(row).copied().unwrap_or(0.0);
                constant += prices[row];
            } else if paid.get(row) != Some(&0.0) || prices[row] != 0.0 || is_tight[row] {
                matrix.push(members);
                rows.push(row);
                ranges.push(model.fallbacks.get(row).map_or((-total, 0.0), |&weight| (0.0, weight)));
            }
        }
        let mut targets = vec![1.0; rows.len()];
        if search.goal.count < model.sites() || search.goal.is_exact {
            matrix.push(0..sites.len());
            rows.push(count_row);
            ranges.push((-total, 0.0));
            targets.push(search.goal.count as f64);
        }
        // Uneven costs keep the pivots from stalling. Together they stay well within what the bound may lose.
        let loss = search.best.loss.min(total);
        let spare = search.goal.tolerance(loss).max(if search.goal.is_integral { 0.02 } else { 0.0 });
        let nudge = (0.05 * spare / search.best.chosen.len().max(1) as f64)
            .min(1e-6 * total / customers.max(1) as f64);
        let cost = |&site: &usize| model.opening + nudge * (site as f64 * 0.618_033_988_749_895).sin().abs();
        let costs = sites.iter().map(cost).collect();
        let program =
            Program { columns: matrix.transposed(sites.len()), rows: matrix, costs, targets, ranges };
        let basic = basis.basic.iter().filter_map(|&site| places[site]).collect_vec();
        let tight = rows.iter().positions(|&row| is_tight[row]).collect_vec();
        let mut simplex =
            Simplex::new(program, rows.iter().map(|&row| prices[row]).collect(), (&basic, &tight), scratch);
        if !basis.norms.is_empty() {
            let variables = sites.iter().copied().chain(rows.iter().map(|row| model.sites() + row));
            simplex.norms = variables.map(|variable| f64::from(basis.norms[variable])).collect();
        }
        scratch.steps += 3 * model.rows.size();
        Live { simplex, names: Arc::new(Names { sites, rows, prices, constant }) }
    }

    /// Solves the program of a node, looks for a good choice near its solution, and tightens the node. It returns the
    /// prices of the customers and the cliques.
    pub fn relax(&self, search: &mut Search, node: &mut Node, state: &mut WarmBasis) -> Vec<f64> {
        let model = self.0;
        let mut scratch = Scratch::default();
        if state.live.as_ref().is_some_and(|live| live.simplex.pivots > LIFETIME) {
            self.shelve(state);
        }
        let basis = std::mem::take(&mut state.basis);
        let live = state.live.get_or_insert_with(|| self.build(search, node, &basis, &mut scratch));
        let is_open = mask(model.sites(), &node.open);
        let is_free = mask(model.sites(), &node.free);
        for (column, &site) in live.names.sites.iter().enumerate().filter(|entry| !is_free[*entry.1]) {
            live.simplex.fix(column, f64::from(is_open[site]));
        }
        // The objective counts the uneven costs and the bound does not, so it aims a little higher.
        let target = search.target();
        let enough = target
            + 0.06 * search.goal.tolerance(target).max(0.02 * f64::from(search.goal.is_integral))
            - live.names.constant;
        for _ in 0..live.simplex.values.len() / 4 + 10 {
            let is_solved = live.simplex.solve(enough, 50, &mut scratch);
            search.charge(std::mem::take(&mut scratch.steps));
            if is_solved || search.must_stop() {
                break;
            }
        }
        let objective = live.simplex.objective + live.names.constant;
        if let Some((site, share, before)) = state.parent.take() {
            let distance = if is_open[site] { 1.0 - share } else { share };
            search.pseudocosts.record(site, is_open[site], (objective - before) / distance.max(WHOLE));
        }
        if objective < target {
            let likely = live.likely();
            if likely.last().is_none_or(|least| least.1 > 1.0 - WHOLE) || search.spent.nodes.is_multiple_of(4)
            {
                model.improve(
                    search,
                    &Node::root(model.sites()),
                    &likely.iter().map(|entry| entry.0).collect_vec(),
                );
            }
        }
        let mut prices = live.prices();
        prices.pop();
        prices[model.rows.len()..].iter_mut().for_each(|price| *price = 0.0 - *price);
        tighten(model, search, node, &prices);
        prices
    }

    /// Dives from the solution of a node that has just been relaxed.
    pub fn dive_from(&self, search: &mut Search, state: &WarmBasis) {
        state.live.iter().for_each(|live| self.dive(search, live));
    }

    /// Opens the site with the greatest share short of 1, again and again, and offers the local optimum from there.
    fn dive(&self, search: &mut Search, live: &Live) {
        let mut live = live.clone();
        let mut scratch = Scratch::default();
        let enough = search.target() - live.names.constant;
        while live.simplex.objective < enough && !search.must_stop() {
            let values = &live.simplex.values;
            let fractional = live
                .simplex
                .basic
                .iter()
                .copied()
                .filter(|&column| (WHOLE..1.0 - WHOLE).contains(&values[column]));
            let Some(column) = fractional.max_by(|&a, &b| values[a].total_cmp(&values[b])) else { break };
            live.simplex.fix(column, 1.0);
            let is_solved = live.simplex.solve(f64::INFINITY, 1000, &mut scratch);
            search.charge(std::mem::take(&mut scratch.steps));
            if !is_solved || live.simplex.values[column] < 1.0 - WHOLE {
                break;
            }
        }
        self.0.improve(
            search,
            &Node::root(self.0.sites()),
            &live.likely().iter().map(|entry| entry.0).collect_vec(),
        );
    }
}

impl Relaxation for BySimplex<'_> {
    type State = WarmBasis;

    fn size(&self) -> usize {
        2 * (self.0.rows.len() + self.0.sites())
    }

    fn evaluate(&self, search: &mut Search, chosen: &[usize]) -> Result<f64> {
        let choice = self.0.choice(chosen.to_vec());
        let loss = choice.loss;
        search.offer(choice);
        Ok(loss)
    }

    fn bound(&self, search: &mut Search, node: &mut Node, state: &mut WarmBasis) -> Result<Option<usize>> {
        let open = node.open.len();
        self.relax(search, node, state);
        if search.is_settled(node) || node.open.len() > open && !search.conflicts.is_empty() {
            return Ok(None);
        }
        let live = state.live.as_ref().expect("the node has just been relaxed");
        if search.may_look_for_choices() {
            let before = search.spent.steps;
            if self.0.opening > 0.0 || !search.conflicts.is_empty() {
                self.dive(search, live);
            }
            if self.0.opening == 0.0 {
                let used = live
                    .names
                    .sites
                    .iter()
                    .zip(&live.simplex.values)
                    .filter(|entry| *entry.1 > WHOLE)
                    .map(|entry| *entry.0);
                improve_by_annealing(self.0, search, &Node::new(Vec::new(), used.collect()), 1, 0.3);
            }
            search.spent.on_choices += search.spent.steps - before;
        }
        let Some(column) = branching_column(search, node, live) else {
            // The solution is whole, but breaks a conflict that no clique holds, or is too small, or rounding hides it.
            let shares =
                live.names.sites.iter().zip(&live.simplex.values).filter(|entry| node.is_free(*entry.0));
            let used = shares.clone().filter(|entry| *entry.1 > 0.5).map(|entry| *entry.0).collect_vec();
            let clashing = used.iter().find(|&&a| used.iter().any(|&b| search.conflicts.between(a, b)));
            return Ok(clashing.or(used.first()).or(node.free.first()).copied());
        };
        let site = live.names.sites[column];
        state.parent =
            Some((site, live.simplex.values[column], live.simplex.objective + live.names.constant));
        Ok(Some(site))
    }

    fn shelve(&self, state: &mut WarmBasis) {
        if let Some(live) = state.live.take() {
            state.basis = live.basis(self.0.sites());
        }
    }
}
