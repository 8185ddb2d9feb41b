//! Walking a certificate's trees. A cut covers its region by two, so the leaves cover the root.

use partita_core::{Budget, Result};
use rayon::prelude::*;

use crate::finding::{false_certificate, require};
use crate::voronoi::certificate::Tree;

/// What is claimed of every point of some regions.
pub trait Claim: Sync {
    type Region: Sync + Clone;
    /// What one thread remembers between leaves.
    type Memory: Default;

    /// `None` if there is no such axis or item.
    fn cut(&self, region: &Self::Region, axis: usize, tree: &Tree, item: usize) -> Option<[Self::Region; 2]>;

    /// Whether the claim is proved throughout a leaf.
    fn holds(&self, region: &Self::Region, tree: &Tree, item: usize, memory: &mut Self::Memory) -> bool;
}

/// Checks a tree for each root, and counts the leaves. `name` is the trees' key.
pub fn check<C: Claim>(
    claim: &C,
    roots: &[C::Region],
    trees: &[Tree],
    name: &str,
    budget: &Budget,
) -> Result<usize> {
    require(trees.len() == roots.len(), || {
        format!("`{name}` has {} trees for {} roots", trees.len(), roots.len())
    })?;
    let walk = |memory: &mut C::Memory, (number, tree): (usize, &Tree)| {
        let (mut waiting, mut rest, mut leaves) = (vec![roots[number].clone()], &*tree.nodes, 0);
        while let Some(region) = waiting.pop() {
            budget.check()?;
            let place = tree.nodes.len() - rest.len() + 1;
            let fault =
                |what: &str| false_certificate(format!("{name}[{number}], character {place}: {what}"));
            let mut characters = rest.chars();
            let symbol = characters.next().ok_or_else(|| fault("the tree ends too soon"))?;
            rest = characters.as_str().trim_start_matches(|digit: char| digit.is_ascii_digit());
            let digits = &characters.as_str()[..characters.as_str().len() - rest.len()];
            let item = if digits.is_empty() { 0 } else { digits.parse().unwrap_or(usize::MAX) };
            if symbol == '.' {
                claim
                    .holds(&region, tree, item, memory)
                    .then_some(())
                    .ok_or_else(|| fault("this leaf does not prove the bound"))?;
                leaves += 1;
            } else {
                let axis = (symbol as usize).wrapping_sub('a' as usize);
                let [low, high] =
                    claim.cut(&region, axis, tree, item).ok_or_else(|| fault("there is no such cut"))?;
                waiting.extend([high, low]);
                require(waiting.len() <= MAX_DEPTH, || format!("{name}[{number}] is over {MAX_DEPTH} deep"))?;
            }
        }
        require(rest.is_empty(), || format!("{name}[{number}] goes on after its last leaf"))?;
        Ok(leaves)
    };
    trees.par_iter().enumerate().map_init(C::Memory::default, walk).sum()
}

const MAX_DEPTH: usize = 1000;
