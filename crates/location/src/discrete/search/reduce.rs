//! Makes a covering problem smaller without changing its best loss (Toregas and ReVelle, "Binary logic solutions to a
//! class of location problem", 1973).
//!
//! A site goes if another covers all that it does. Customers with the same sites become one. Where everyone must be
//! covered, a customer also goes if covering another would cover it.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::model::Model;
use super::proof::{Prices, Step, rewrite};
use super::sparse::Sparse;
use super::state::Search;

/// The steps spent on looking for sets within sets.
const CONTAINMENT_STEPS: usize = 200_000_000;

/// Calls `found` with each set and each other that holds it, from the smallest sets up, until it returns false for that
/// set. Of equal sets, the earlier holds the later. Each set is in rising order, and `holders` is their transpose.
fn containments(
    sets: &Sparse,
    holders: &Sparse,
    search: &mut Search,
    mut found: impl FnMut(usize, usize) -> bool,
) {
    let signature = |set: usize| sets.indices(set).fold(0u128, |bits, member| bits | 1 << (member % 127));
    let signatures = (0..sets.len()).map(signature).collect_vec();
    let rank = |set: usize| (sets.row(set).len(), std::cmp::Reverse(set));
    let mut steps = sets.size();
    for set in (0..sets.len()).sorted_by_key(|&set| rank(set)) {
        // A set that holds this one holds its rarest member.
        let Some(rarest) = sets.indices(set).min_by_key(|&member| holders.row(member).len()) else {
            continue;
        };
        for other in holders.indices(rarest) {
            steps += 2;
            if signatures[set] & !signatures[other] == 0 && rank(other) > rank(set) {
                let mut members = sets.row(other).iter();
                let is_within =
                    sets.row(set).iter().all(|member| members.find(|other| *other >= member) == Some(member));
                steps += sets.row(other).len() - members.len();
                if is_within && !found(set, other) {
                    break;
                }
            }
        }
        if steps > CONTAINMENT_STEPS || set % 256 == 0 && search.must_stop() {
            break;
        }
    }
    search.charge(steps);
}

/// Sites that can close, each with one that covers all that it does and comes later in the list, if at all.
pub(super) fn dominated_sites(model: &Model, search: &mut Search) -> Vec<(usize, usize)> {
    let is_useless = |&site: &usize| model.columns.row(site).is_empty();
    let useful = (0..model.sites()).find(|site| !is_useless(site));
    let mut pairs = (0..model.sites()).filter(is_useless).cartesian_product(useful).collect_vec();
    containments(&model.columns, &model.rows, search, |site, other| {
        pairs.push((site, other));
        false
    });
    pairs
}

/// Whether each row of a set covering problem has all the sites of another. The rows must be in rising order.
pub(super) fn implied_rows(model: &Model, search: &mut Search) -> Vec<bool> {
    let mut is_implied = vec![false; model.rows.len()];
    containments(&model.rows, &model.columns, search, |_, other| {
        is_implied[other] = true;
        true
    });
    is_implied
}

/// Some rows and sites of a covering problem, as a problem of their own, with each row in rising order.
pub(super) struct Reduced {
    pub model: Model,
    /// The former number of each site.
    pub sites: Vec<usize>,
    /// The former rows of each row, with their weights.
    members: Sparse,
}

impl Reduced {
    /// `sites` are in rising order. A row with none of them adds to the constant.
    pub fn new(whole: &Model, rows: &[usize], sites: &[usize], mut constant: f64) -> Self {
        let mut places = vec![u32::MAX; whole.sites()];
        sites.iter().zip(0..).for_each(|(&site, place)| places[site] = place);
        let mut numbers: FxHashMap<Vec<u32>, usize> = FxHashMap::default();
        let mut members: Vec<Vec<usize>> = Vec::new();
        let mut matrix = Sparse::default();
        let mut left = Vec::new();
        for &row in rows {
            left.clear();
            left.extend(whole.rows.indices(row).map(|site| places[site]).filter(|&place| place != u32::MAX));
            left.sort_unstable();
            if left.is_empty() {
                constant += whole.fallbacks[row];
            } else if let Some(&number) = numbers.get(&left) {
                members[number].push(row);
            } else {
                numbers.insert(left.clone(), members.len());
                members.push(vec![row]);
                matrix.push(left.iter().map(|&place| place as usize));
            }
        }
        let mut weighted = Sparse::default();
        members
            .iter()
            .for_each(|rows| weighted.push_valued(rows.iter().map(|&row| (row, whole.fallbacks[row]))));
        let fallbacks = (0..members.len()).map(|row| weighted.values(row).iter().sum()).collect_vec();
        let weights = if whole.opening > 0.0 { vec![1.0; members.len()] } else { fallbacks.clone() };
        let model = Model {
            constant,
            opening: whole.opening,
            ..Model::median(matrix, sites.len(), fallbacks, weights)
        };
        Self { model, sites: sites.to_vec(), members: weighted }
    }

    /// Those of some former sites that it has.
    pub fn inward(&self, chosen: &[usize]) -> Vec<usize> {
        chosen.iter().filter_map(|site| self.sites.binary_search(site).ok()).collect()
    }

    pub fn outward(&self, chosen: &[usize]) -> impl Iterator<Item = usize> {
        chosen.iter().map(|&site| self.sites[site])
    }

    /// The price of each row, given those of the former rows.
    pub fn prices(&self, former: &[f64]) -> Vec<f64> {
        (0..self.members.len())
            .map(|row| self.members.indices(row).map(|member| former[member]).sum())
            .collect()
    }

    /// A proof in the former numbers. The members of a row share its price by their weights.
    pub fn restored(&self, mut proof: Vec<Step>) -> Vec<Step> {
        let shared = |(row, price): (usize, f64)| {
            let total = self.model.fallbacks[row];
            let share = move |weight: f64| {
                if price >= total { weight } else { (price * (weight / total)).min(weight) }
            };
            self.members.entries(row).map(move |(member, weight)| (member, share(weight)))
        };
        let mut prices = |prices: &Prices| prices.iter().flat_map(shared).collect();
        let rows = |rows: &[usize]| rows.iter().flat_map(|&row| self.members.indices(row)).collect();
        rewrite(&mut proof, &mut prices, &rows, &|site| self.sites[site]);
        proof
    }
}
