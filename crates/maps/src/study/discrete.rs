//! A study as a problem for the discrete solver: its customers and sites, and who can be reached.

use std::sync::Arc;

use itertools::Itertools;

use partita_core::{Error, Param, Result};
use partita_geometry::plane::Vector;
use partita_location::{Certificate, DiscreteObjective, DiscreteProblem, OpenSite, TravelCosts};

use rustc_hash::FxHashSet;

use super::service::Opening;
use super::site_table::SiteTable;
use super::travel::Router;
use super::{Goal, Objective, Study, Terms};
use crate::words;

/// What a [`DiscreteProblem`] borrows.
pub(super) struct Discrete<'a> {
    terms: &'a Terms,
    /// The candidates that may be chosen, in the solver's order.
    pub openings: Vec<Opening>,
    costs: Arc<dyn TravelCosts>,
    weights: Vec<f64>,
    open: Vec<OpenSite>,
    /// Each opening's number among the sites of `costs`.
    columns: Vec<usize>,
    conflicts: Vec<Vec<u32>>,
    sizes: Vec<f64>,
    reach: f64,
    tie: f64,
}

impl Discrete<'_> {
    pub fn problem(&self) -> DiscreteProblem<'_> {
        DiscreteProblem {
            costs: &*self.costs,
            weights: &self.weights,
            open: &self.open,
            candidates: &self.columns,
            reach: self.reach,
            tie: self.tie,
            conflicts: &self.conflicts,
            gap: self.terms.gap,
            certify: self.terms.wish.certificate,
        }
    }

    pub fn objective(&self) -> DiscreteObjective<'_> {
        match self.terms.objective {
            Objective::Capture => DiscreteObjective::Capture,
            Objective::Cover => DiscreteObjective::Cover,
            Objective::Median => DiscreteObjective::Median,
            Objective::Center => DiscreteObjective::Center,
            Objective::Huff => DiscreteObjective::Huff { sizes: &self.sizes, decay: self.terms.wish.decay },
        }
    }

    /// The weight of the customers who count.
    pub fn weight(&self) -> f64 {
        self.weights.iter().sum()
    }

    /// The customers of positive weight whose nearest site or candidate costs over `limit`.
    pub fn beyond(&self, limit: f64) -> Result<Vec<usize>> {
        let sites = self.open.iter().map(|open| open.site).chain(self.columns.iter().copied()).collect_vec();
        let costs = self.costs.nearest(&sites)?.into_iter().zip(&self.weights);
        Ok(costs.positions(|(cost, &weight)| weight > 0.0 && cost > limit).collect())
    }

    /// Leaves some customers out of the objective.
    pub fn skip(&mut self, customers: &[usize]) {
        customers.iter().for_each(|&customer| self.weights[customer] = 0.0);
    }
}

impl Study {
    /// A certificate that knows the candidates by their rows. A note says if one was asked for in vain.
    pub(super) fn numbered(
        &self,
        certificate: Option<Certificate>,
        discrete: &Discrete,
        notes: &mut Vec<String>,
    ) -> Option<Certificate> {
        if certificate.is_none() && discrete.terms.wish.certificate {
            notes.push(
                "there is no certificate, since the search was stopped before it had measured the trips"
                    .into(),
            );
        }
        let candidates = discrete.openings.iter().filter_map(|opening| opening.candidate);
        certificate.map(|certificate| {
            certificate.numbered(&candidates.map(|candidate| self.row_number(candidate)).collect_vec())
        })
    }

    /// The problem of choosing among the legal candidates.
    pub(super) fn among_candidates<'a>(
        &self,
        terms: &'a Terms,
        notes: &mut Vec<String>,
    ) -> Result<Discrete<'a>> {
        let no_places = || {
            Error::invalid(format!("this question chooses from a list, so it needs {}", Param::Candidates))
        };
        let places = self.places().ok_or_else(no_places)?;
        if self.candidates.is_none() {
            notes.push(format!(
                "with no {}, the new sites are chosen from the points of demand",
                Param::Candidates
            ));
        }
        if (terms.wish.min_distance > 0.0 || self.zone.is_some()) && !self.has_places() {
            let option = if self.zone.is_some() { Param::Allowed } else { Param::MinDistance };
            return Err(Error::invalid(format!(
                "{option} needs coordinates for the demand, the sites and the candidates"
            )));
        }
        let mut openings = self.inside(&places.outlets, notes)?;
        if let Router::Matrix(_, ids) = &self.router {
            let taken: FxHashSet<_> = self.site_table.open().map(|(site, _)| ids[site]).collect();
            let id =
                |opening: &Opening| opening.candidate.map(|candidate| ids[self.outlets().len() + candidate]);
            openings.retain(|opening| id(opening).is_none_or(|id| !taken.contains(&id)));
        }
        let conflicts = self.keep_apart(&mut openings, terms.wish.min_distance - self.instance().tie())?;
        let costs = self.costs(terms.goal, places.outlets.iter().map(|outlet| outlet.at));
        let columns =
            openings.iter().filter_map(|opening| Some(self.outlets().len() + opening.candidate?)).collect();
        let mut discrete = self.discrete(terms, costs, Some(places), notes)?;
        (discrete.openings, discrete.columns, discrete.conflicts) = (openings, columns, conflicts);
        self.check_reachable(&mut discrete, "no site or candidate", notes)?;
        Ok(discrete)
    }

    /// The problem with one candidate at any point, or with none.
    pub(super) fn with_point<'a>(
        &self,
        terms: &'a Terms,
        point: Option<Vector>,
        notes: &mut Vec<String>,
    ) -> Result<Discrete<'a>> {
        let mut discrete = self.discrete(terms, self.costs(terms.goal, point.into_iter()), None, notes)?;
        discrete.openings.extend(point.map(|point| Opening { point, candidate: None }));
        discrete.columns.extend(point.map(|_| self.outlets().len()));
        Ok(discrete)
    }

    fn discrete<'a>(
        &self,
        terms: &'a Terms,
        costs: Arc<dyn TravelCosts>,
        places: Option<&SiteTable>,
        notes: &mut Vec<String>,
    ) -> Result<Discrete<'a>> {
        notes.extend(self.stand_ins(!self.is_direct() || terms.goal == Goal::Area));
        let open = self
            .site_table
            .open()
            .zip(&terms.is_ours)
            .map(|((site, _), &is_ours)| OpenSite { site, is_ours });
        let sizes = match terms.objective {
            Objective::Huff => self.sizes(terms.wish.huff.as_deref(), places, notes)?,
            _ => Vec::new(),
        };
        Ok(Discrete {
            terms,
            openings: Vec::new(),
            costs,
            weights: self.weights(terms.goal),
            open: open.collect(),
            columns: Vec::new(),
            conflicts: Vec::new(),
            sizes,
            reach: self.instance().reach,
            tie: self.tie(),
        })
    }

    /// Names the customers who have a way to `nothing`. An objective that must serve everyone refuses them, unless it
    /// is told to skip them.
    pub(super) fn check_reachable(
        &self,
        discrete: &mut Discrete,
        nothing: &str,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        let Terms { goal, objective, wish, .. } = discrete.terms;
        let is_straight = self.is_direct() && !self.is_geodesic();
        let stranded = if is_straight { Vec::new() } else { discrete.beyond(f64::MAX)? };
        if stranded.is_empty() {
            return Ok(());
        }
        let who = self.describe(*goal, &stranded, &format!("can reach {nothing}"));
        if !objective.is_minimised() {
            notes.push(who);
            return Ok(());
        }
        if !wish.skip_unreachable {
            return Err(Error::impossible(format!(
                "{who}. Use {} to leave them out",
                Param::SkipUnreachable
            )));
        }
        discrete.skip(&stranded);
        if discrete.weight() == 0.0 {
            return Err(Error::impossible(format!("{who}. That leaves nobody to serve")));
        }
        notes.push(format!("{who}. They are left out"));
        Ok(())
    }

    /// A sentence that says of some customers how many and who they are.
    pub(super) fn describe(&self, goal: Goal, customers: &[usize], predicate: &str) -> String {
        match &self.demand_table {
            Some(table) if goal == Goal::Demand => table.describe(customers, predicate),
            _ => {
                let area = customers.iter().map(|&customer| self.customers(goal)[customer].weight).sum();
                format!("{} of the region {predicate}", words::area(area))
            }
        }
    }
}
