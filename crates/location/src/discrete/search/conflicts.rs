//! Pairs of sites that may not both be chosen.
//!
//! A search keeps to them by closing a site's rivals as it opens. They also enter its bound through *cliques*, sets
//! that conflict pairwise, of which a choice holds at most one site (Moon and Chaudhry, 1984).

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::OnceLock;

use itertools::Itertools;
use partita_geometry::plane::Vector;

use super::sparse::Sparse;

/// The steps spent on finding cliques.
const CLIQUE_STEPS: usize = 60_000_000;
/// No clique is grown from a site that is in this many.
const ENOUGH_CLIQUES: u8 = 8;

#[derive(Default)]
enum Rule {
    #[default]
    None,
    /// For each site, in rising order.
    Listed(Vec<Vec<u32>>),
    Spacing(Vec<Vector>, f64),
}

#[derive(Default)]
pub(crate) struct Conflicts {
    rule: Rule,
    sites: usize,
    cliques: OnceLock<Sparse>,
}

impl Conflicts {
    /// A pair conflicts if either lists the other.
    pub fn listed(given: &[Vec<u32>]) -> Self {
        let mut lists = vec![Vec::new(); given.len()];
        for (site, others) in (0..).zip(given) {
            for &other in others.iter().filter(|&&other| other != site) {
                lists[site as usize].push(other);
                lists[other as usize].push(site);
            }
        }
        if lists.iter().all(Vec::is_empty) {
            return Self::default();
        }
        for list in &mut lists {
            list.sort_unstable();
            list.dedup();
        }
        Self { sites: lists.len(), rule: Rule::Listed(lists), ..Self::default() }
    }

    /// Points conflict if they are less than `spacing` apart.
    pub fn spaced(points: Vec<Vector>, spacing: f64) -> Self {
        if spacing <= 0.0 {
            return Self::default();
        }
        Self { sites: points.len(), rule: Rule::Spacing(points, spacing), ..Self::default() }
    }

    /// Those among some sites in rising order, which it numbers by their places.
    pub fn among(&self, sites: &[usize]) -> Self {
        match &self.rule {
            Rule::None => Self::default(),
            Rule::Listed(lists) => {
                let place =
                    |&other: &u32| sites.binary_search(&(other as usize)).ok().map(|place| place as u32);
                Self::listed(
                    &sites.iter().map(|&site| lists[site].iter().filter_map(place).collect()).collect_vec(),
                )
            }
            Rule::Spacing(points, spacing) => {
                Self::spaced(sites.iter().map(|&site| points[site]).collect(), *spacing)
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self.rule, Rule::None)
    }

    pub fn between(&self, a: usize, b: usize) -> bool {
        match &self.rule {
            Rule::None => false,
            Rule::Listed(lists) => lists[a].binary_search(&(b as u32)).is_ok(),
            Rule::Spacing(points, spacing) => a != b && points[a].distance(points[b]) < *spacing,
        }
    }

    /// The sites that conflict with one, in rising order.
    pub fn of(&self, site: usize) -> Cow<'_, [u32]> {
        match &self.rule {
            Rule::None => Cow::Borrowed(&[]),
            Rule::Listed(lists) => Cow::Borrowed(&lists[site]),
            Rule::Spacing(..) => {
                (0..self.sites as u32).filter(|&other| self.between(site, other as usize)).collect()
            }
        }
    }

    /// Adds to `chosen` each of `wanted` that fits, until there are `count`.
    pub fn extend(&self, chosen: &mut Vec<usize>, wanted: impl IntoIterator<Item = usize>, count: usize) {
        for site in wanted {
            if chosen.len() >= count {
                break;
            }
            if chosen.iter().all(|&other| other != site && !self.between(site, other)) {
                chosen.push(site);
            }
        }
    }

    /// Some maximal cliques. Each grows from one site, by the sites that share most conflicts with it.
    pub fn cliques(&self) -> &Sparse {
        self.cliques.get_or_init(|| {
            let mut cliques = Vec::new();
            let mut memberships = vec![0u8; self.sites];
            let mut marks = vec![usize::MAX; self.sites];
            let mut steps = 0;
            for seed in 0..self.sites {
                if steps > CLIQUE_STEPS || memberships[seed] >= ENOUGH_CLIQUES {
                    continue;
                }
                let near = self.of(seed);
                let each = if matches!(self.rule, Rule::Spacing(..)) { self.sites } else { near.len() };
                steps += each * (near.len() + 1);
                if steps > 2 * CLIQUE_STEPS {
                    break;
                }
                near.iter().for_each(|&site| marks[site as usize] = seed);
                let shared = |site: usize| {
                    self.of(site).iter().filter(|&&other| marks[other as usize] == seed).count()
                };
                let closest = near
                    .iter()
                    .map(|&site| site as usize)
                    .sorted_by_cached_key(|&site| Reverse(shared(site)));
                let mut clique = vec![seed];
                for site in closest {
                    if clique.iter().rev().all(|&member| self.between(site, member)) {
                        clique.push(site);
                    }
                }
                clique.iter().for_each(|&site| memberships[site] = memberships[site].saturating_add(1));
                clique.sort_unstable();
                cliques.push(clique);
            }
            cliques.into_iter().filter(|clique| clique.len() > 1).unique().collect()
        })
    }
}
