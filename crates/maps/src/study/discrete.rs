//! A study as a problem for the discrete solver: its legal candidates, their conflicts, and who can be reached.

use std::sync::Arc;

use itertools::Itertools;
use partita_core::text::counted;
use partita_core::{Error, Param, Result};
use partita_geometry::plane::Vector;
use partita_location::{Certificate, DiscreteObjective, DiscreteProblem, OpenSite, TravelCosts};
use rayon::prelude::*;
use rstar::RTree;
use rstar::primitives::GeomWithData;
use rustc_hash::FxHashSet;

use super::service::Opening;
use super::travel::Router;
use super::{Goal, Objective, Outlet, Study, Terms};
use crate::words;

/// The most pairs of candidates that are too close to each other, counted both ways.
const MAX_CONFLICTS: usize = 50_000_000;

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
    /// The places that a site may be chosen from: the candidates, or else the points of demand.
    pub(super) fn places(&self) -> Option<&super::SiteTable> {
        self.candidates.as_ref().or_else(|| Some(self.demand_table.as_ref()?.as_candidates(&self.plane)))
    }

    /// A candidate's row of its file, from 1.
    pub(super) fn row_number(&self, candidate: usize) -> usize {
        self.places().and_then(|places| places.outlets[candidate].row).expect("a candidate comes from a file")
            + 1
    }

    pub(super) fn numbered(
        &self,
        certificate: Option<Certificate>,
        discrete: &Discrete,
    ) -> Option<Certificate> {
        let rows = discrete
            .openings
            .iter()
            .filter_map(|opening| opening.candidate)
            .map(|candidate| self.row_number(candidate));
        certificate.map(|certificate| certificate.numbered(&rows.collect_vec()))
    }

    /// Those of some candidates that lie in the region and the allowed polygons. A note counts the rest.
    pub(super) fn inside(&self, all: &[Outlet], notes: &mut Vec<String>) -> Result<Vec<Opening>> {
        let is_inside = |outlet: &Outlet| {
            self.borders.is_empty()
                || outlet.given.is_none()
                || self.permits(outlet.at)
                || self.zone().depth(outlet.at).abs() <= self.plane.stray()
        };
        let opening = |candidate: usize| Opening { point: all[candidate].at, candidate: Some(candidate) };
        let inside = all.iter().positions(is_inside).map(opening).collect_vec();
        let border = match (self.has_region, &self.zone) {
            (true, Some(_)) => format!("the region or {}", Param::Allowed),
            (true, None) => "the region".into(),
            (false, _) => Param::Allowed.to_string(),
        };
        if inside.is_empty() {
            let places = if self.candidates.is_some() { Param::Candidates } else { Param::Demand };
            return Err(Error::impossible(format!(
                "no legal spot is left: all of {places} are outside {border}"
            )));
        }
        if inside.len() < all.len() {
            notes.push(format!(
                "left out {} outside {border}",
                counted(all.len() - inside.len(), "candidate")
            ));
        }
        Ok(inside)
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
            notes.push(format!("with no {}, a new site may stand at any point of demand", Param::Candidates));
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
        places: Option<&super::SiteTable>,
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

    /// Drops the openings that are nearer than `spacing` to an open site, and lists for each of the rest the others
    /// that are.
    fn keep_apart(&self, openings: &mut Vec<Opening>, spacing: f64) -> Result<Vec<Vec<u32>>> {
        if spacing <= 0.0 {
            return Ok(Vec::new());
        }
        let sites = RTree::bulk_load(self.site_table.open().map(|(_, outlet)| outlet.at).collect());
        openings.retain(|opening| {
            sites.nearest_neighbor(opening.point).is_none_or(|site| site.distance(opening.point) >= spacing)
        });
        let index = RTree::bulk_load(
            openings
                .iter()
                .zip(0u32..)
                .map(|(opening, place)| GeomWithData::new(opening.point, place))
                .collect(),
        );
        let too_close = |place: usize| {
            let point = openings[place].point;
            let near = index.locate_within_distance(point, spacing * spacing);
            near.filter(move |other| other.data as usize != place && other.geom().distance(point) < spacing)
                .map(|other| other.data)
        };
        let stride = openings.len() / 100 + 1;
        if stride * (0..openings.len()).step_by(stride).map(|place| too_close(place).count()).sum::<usize>()
            > MAX_CONFLICTS.min(self.most_pairs)
        {
            return Err(Error::limit(format!(
                "too many pairs of candidates are within {} of each other; give fewer",
                Param::MinDistance
            )));
        }
        Ok((0..openings.len())
            .into_par_iter()
            .map(|place| too_close(place).sorted_unstable().collect())
            .collect())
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
        let stranded = discrete.beyond(f64::MAX)?;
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
                "{who}. Pass {} to leave them out",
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

    /// The size of each outlet, and then of each of `places` or of one more site. A site whose file has no sizes
    /// gets the median of those that do. A `column` that is named must be found.
    pub(super) fn sizes(
        &self,
        column: Option<&str>,
        places: Option<&super::SiteTable>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<f64>> {
        let name = column.unwrap_or("size");
        let tables = [Some(&self.site_table), self.site_table.added(), places];
        let mut read = tables
            .map(|table| table.map(|table| table.sizes(name, notes)).transpose().map(Option::flatten))
            .into_iter()
            .collect::<Result<Vec<_>>>()?;
        let has_old_sites = self.site_table.own_rows().next().is_some();
        if column.is_some() && read[0].is_none() && (has_old_sites || read.iter().all(Option::is_none)) {
            let lacking = if has_old_sites { &self.site_table } else { places.unwrap_or(&self.site_table) };
            return Err(lacking.missing_column(name, Param::Huff));
        }
        let known = read
            .iter()
            .flatten()
            .next()
            .map_or(Vec::new(), |sizes| sizes.iter().copied().sorted_by(f64::total_cmp).collect());
        let median = known.get(known.len() / 2).copied().unwrap_or(1.0);
        match (&read[..], places) {
            ([None, None, None], _) => notes.push(format!(
                "no file has sizes, so all sites pull alike. {} names their column",
                Param::Huff
            )),
            ([.., None], Some(_)) => {
                notes.push(format!("a new site has the median size, {}", words::number(median)))
            }
            ([None, ..], _) if has_old_sites => {
                notes.push(format!("an old site has the median size, {}", words::number(median)))
            }
            _ => {}
        }
        let old = self.site_table.own_rows().count();
        let ends = [
            old,
            self.outlets().len(),
            self.outlets().len() + places.map_or(1, |places| places.outlets.len()),
        ];
        let mut sizes = Vec::new();
        for (given, end) in read.drain(..).zip(ends) {
            sizes.extend(given.into_iter().flatten());
            sizes.resize(end, median);
        }
        Ok(sizes)
    }
}
