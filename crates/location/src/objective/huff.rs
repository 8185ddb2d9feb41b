//! Huff's gravity model ("Defining and estimating a trading area", 1964).
//!
//! A customer gives site j the share aⱼ / Σₖ aₖ of their weight, where aⱼ = sizeⱼ / distanceⱼ^decay and the
//! sum is over the sites in reach. It takes time in proportion to the pairs of a customer and such a site.

use partita_core::{Error, Param, Result};
use partita_geometry::plane::Vector;
use rayon::prelude::*;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use crate::costs::CostTable;
use crate::demand::{Customer, Demand};
use crate::instance::Instance;

/// The most pairs of a customer and a site.
const MAX_PAIRS: f64 = 1e10;
/// What is spread over an area is sampled on a grid of about this many squares.
const SQUARES: usize = 60_000;

type Store = GeomWithData<Vector, usize>;

/// How much of the demand each site draws. Distances are straight.
pub fn huff(
    instance: &Instance,
    demand: &Demand,
    sites: &[Vector],
    sizes: &[f64],
    decay: f64,
) -> Result<Vec<f64>> {
    let customers = instance.samples(demand, SQUARES);
    let stores: Vec<Store> = (0..sites.len())
        .filter(|&site| sizes[site] > 0.0)
        .map(|site| Store::new(sites[site], site))
        .collect();
    let index = instance.reach.is_finite().then(|| RTree::bulk_load(stores.clone()));
    let reach = (instance.reach + instance.tie()).powi(2);
    let in_reach = |at: Vector, found: &mut Vec<(usize, f64)>| {
        let entry = |store: &Store| (store.data, (*store.geom() - at).length_squared());
        found.clear();
        match &index {
            Some(index) => found.extend(index.locate_within_distance(at, reach).map(entry)),
            None => found.extend(stores.iter().map(entry)),
        }
    };
    let (stride, mut found) = (customers.len() / 100 + 1, Vec::new());
    let pairs = customers.iter().step_by(stride).fold(0.0, |pairs, customer| {
        in_reach(customer.at, &mut found);
        pairs + (found.len() * stride) as f64
    });
    if pairs > MAX_PAIRS {
        let message = format!(
            "{} would weigh about {pairs:.0e} pairs of a site and a customer, past the limit of {MAX_PAIRS:e}",
            Param::Huff
        );
        return Err(Error::limit(
            message + &format!(". Limit each site's reach with {}", Param::MaxDistance),
        ));
    }
    let draw = |customers: &[Customer]| {
        let (mut drawn, mut found) = (vec![0.0; sites.len()], Vec::new());
        for customer in customers {
            in_reach(customer.at, &mut found);
            let total = pulls(&mut found, sizes, decay);
            found.iter().for_each(|&(site, pull)| drawn[site] += customer.weight * (pull / total));
        }
        drawn
    };
    // A fixed number of parts keeps the sums the same on any number of threads.
    let parts: Vec<Vec<f64>> = customers.par_chunks(customers.len() / 32 + 1).map(draw).collect();
    Ok((0..sites.len()).map(|site| parts.iter().fold(0.0, |sum, part| sum + part[site])).collect())
}

/// The same under any travel: `trips` has each customer's sites in reach.
pub fn huff_shares(trips: &CostTable, weights: &[f64], sizes: &[f64], decay: f64) -> Vec<f64> {
    let mut drawn = vec![0.0; sizes.len()];
    let mut found = Vec::new();
    for (customer, weight) in weights.iter().enumerate() {
        found.extend(
            trips
                .trips(customer)
                .filter(|&(site, _)| sizes[site] > 0.0)
                .map(|(site, cost)| (site, cost * cost)),
        );
        let total = pulls(&mut found, sizes, decay);
        found.drain(..).for_each(|(site, pull)| drawn[site] += weight * (pull / total));
    }
    drawn
}

/// Turns squared distances into pulls, and returns their sum. Taking distances relative to the
/// least avoids overflow, and gives a customer at a site wholly to the sites there.
fn pulls(found: &mut [(usize, f64)], sizes: &[f64], decay: f64) -> f64 {
    let least = found.iter().map(|entry| entry.1).fold(f64::INFINITY, f64::min);
    let convert = |(site, squared): &mut (usize, f64)| {
        *squared = pull(sizes[*site], *squared, least, decay);
        *squared
    };
    found.iter_mut().map(convert).sum()
}

/// The pull of a site at a squared distance, if one of size 1 at the squared distance `unit` pulls 1.
#[inline]
pub(crate) fn pull(size: f64, squared: f64, unit: f64, decay: f64) -> f64 {
    let nearness = if squared == unit { 1.0 } else { unit / squared };
    size * if decay == 2.0 { nearness } else { nearness.powf(0.5 * decay) }
}
