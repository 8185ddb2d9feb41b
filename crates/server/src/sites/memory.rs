//! About how many bytes a map takes while it is read, searched and kept.

use partita_maps::Study;
use partita_maps::study::{Coverage, Goal, Metric, Question};

/// About how much larger a study is than its files, once those are unpacked.
const GROWTH: usize = 20;
/// The most that a search holds for each pair of a customer and a site.
const PAIR: usize = 24;

/// `unpacked` is the size of its files.
pub fn of_study(unpacked: usize, metric: Metric) -> usize {
    let growth = if metric == Metric::Geodesic { 10 * GROWTH } else { GROWTH };
    unpacked.saturating_mul(growth).saturating_add(64 << 10)
}

pub fn of_search(study: &Study, question: &Question) -> usize {
    study.pairs(question).saturating_mul(PAIR)
}

/// An answer keeps its coverage, which on roads holds every street.
pub fn of_answer(study: &Study, coverage: &Coverage) -> usize {
    let streets = coverage.streets.iter().map(|street| size_of_val(street) + size_of_val(&street.path[..]));
    let customers = study.customers(Goal::Demand).len() * size_of::<Option<usize>>();
    // A vector that grew by doubling may be half empty.
    (1 << 20) + 400 * coverage.sites.len() + customers + 2 * streets.sum::<usize>()
}
