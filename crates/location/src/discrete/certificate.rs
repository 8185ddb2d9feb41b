//! A problem with the proof of a bound on it, for a checker that does not search. `docs/location.md` has the format.

use itertools::Itertools;
use partita_core::{Error, Param, Result};
use serde::Serialize;

use super::search::{Model, Step, compressed};
use super::solver::Solver;

/// The most pairs in a certificate: of a customer and a candidate, or of two candidates that conflict.
const MAX_PAIRS: usize = 5_000_000;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "question", rename_all = "snake_case")]
pub(super) enum Question {
    Capture,
    Cover,
    /// The proof has no customer pay more than its cap, which can only lower the bound.
    Median {
        caps: Vec<f64>,
    },
    /// No choice brings all the `witnesses` nearer than `radius`.
    Center {
        radius: f64,
        witnesses: Vec<usize>,
    },
    /// With no target, every customer is to be covered.
    Fewest {
        target: Option<f64>,
    },
}

#[derive(Clone, Debug, Default, Serialize)]
struct Customer {
    weight: f64,
    /// Its cost to the nearest old site.
    #[serde(skip_serializing_if = "Option::is_none")]
    old: Option<f64>,
    /// Trips that cost more than this may be left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    horizon: Option<f64>,
    sites: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    costs: Vec<f64>,
}

/// What `verify` needs to recheck an answer.
#[derive(Clone, Debug, Serialize)]
pub struct Certificate {
    #[serde(flatten)]
    question: Question,
    /// The sites in a choice; for the fewest, the bound on them.
    count: usize,
    gap: f64,
    /// The number by which an answer knows each candidate.
    candidates: Vec<usize>,
    /// What is covered or captured with no new site.
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<f64>,
    customers: Vec<Customer>,
    conflicts: Vec<(usize, usize)>,
    cliques: Vec<Vec<usize>>,
    proof: Vec<Step>,
}

impl Certificate {
    /// Sets the number by which an answer knows each candidate. Otherwise they count from 1.
    pub fn numbered(self, rows: &[usize]) -> Self {
        assert_eq!(rows.len(), self.candidates.len(), "each candidate has one number");
        Self { candidates: rows.to_vec(), ..self }
    }

    fn new(
        solver: &Solver,
        question: Question,
        count: usize,
        customers: impl Iterator<Item = Customer>,
        proof: Vec<Step>,
    ) -> Result<Self> {
        let later = |site: usize| {
            let others = solver.conflicts.of(site).into_owned().into_iter();
            others.map(move |other| (site, other as usize)).filter(|pair| pair.0 < pair.1)
        };
        let conflicts = (0..solver.sites()).flat_map(later).take(MAX_PAIRS + 1).collect_vec();
        let mut pairs = conflicts.len();
        let customers = customers.take_while(|customer| {
            pairs += customer.sites.len();
            pairs <= MAX_PAIRS
        });
        let customers = customers.collect();
        if pairs > MAX_PAIRS {
            return Err(Error::limit(format!(
                "the certificate would hold over {} million trips. Leave out {}, or give fewer customers or candidates",
                MAX_PAIRS / 1_000_000,
                Param::Certificate
            )));
        }
        let cliques = solver.conflicts.cliques();
        Ok(Self {
            question,
            count,
            gap: solver.problem.gap,
            candidates: (1..=solver.sites()).collect(),
            before: None,
            customers,
            conflicts,
            cliques: (0..cliques.len()).map(|clique| cliques.indices(clique).collect()).collect(),
            proof: compressed(proof),
        })
    }

    pub(super) fn covering(
        solver: &Solver,
        question: Question,
        model: &Model,
        count: usize,
        proof: Vec<Step>,
    ) -> Result<Self> {
        let customer = |(row, &weight): (usize, &f64)| Customer {
            weight,
            sites: model.rows.indices(row).collect(),
            ..Customer::default()
        };
        let certificate =
            Self::new(solver, question, count, model.fallbacks.iter().enumerate().map(customer), proof)?;
        Ok(Self { before: Some(solver.baseline.before), ..certificate })
    }

    pub(super) fn median(
        solver: &Solver,
        rows: &[usize],
        count: usize,
        caps: Vec<f64>,
        proof: Vec<Step>,
    ) -> Result<Self> {
        Self::new(solver, Question::Median { caps }, count, travellers(solver, rows, f64::INFINITY), proof)
    }

    /// For a bound and a value, with the customers whom the proof covers.
    pub(super) fn center(
        solver: &Solver,
        count: usize,
        (radius, value): (f64, f64),
        (witnesses, proof): (Vec<usize>, Vec<Step>),
    ) -> Result<Self> {
        let customers = solver.baseline.customers().collect_vec();
        let witnesses = witnesses
            .iter()
            .map(|witness| customers.partition_point(|customer| customer < witness))
            .collect();
        Self::new(
            solver,
            Question::Center { radius, witnesses },
            count,
            travellers(solver, &customers, value),
            proof,
        )
    }
}

/// Some customers, with their known trips up to a cost.
fn travellers(solver: &Solver, customers: &[usize], farthest: f64) -> impl Iterator<Item = Customer> {
    customers.iter().map(move |&customer| {
        let old = solver.baseline.old[customer];
        let known =
            if solver.trips.is_complete(customer) { f64::INFINITY } else { solver.trips.horizons[customer] };
        let horizon = known.min(farthest);
        let (sites, costs) = solver.trips.row(customer).take_while(|trip| trip.1 <= horizon).unzip();
        let weight = solver.baseline.stakes[customer];
        Customer {
            weight,
            old: old.is_finite().then_some(old),
            horizon: (horizon < old).then_some(horizon),
            sites,
            costs,
        }
    })
}
