//! The fewest new sites that bring demand within reach.

use partita_core::{Budget, Error, Param, Result, Status};
use partita_location::Certificate;
use serde::Serialize;

use super::new_sites::{openings, places_of, rows_of};
use super::service::Scenario;
use super::{Comparison, Coordinates, Goal, NewSite, NewSitesRequest, Objective, Setting, Study, Terms};

#[derive(Clone, Debug, Serialize)]
pub struct Fewest {
    pub goal: Goal,
    pub count: usize,
    /// No fewer sites will do.
    pub count_bound: usize,
    pub proved: bool,
    pub at: Vec<Option<Coordinates>>,
    pub chosen: Option<Vec<usize>>,
    /// How much of the goal was to be within reach.
    pub target: f64,
    pub stopped: bool,
    pub new_sites: Vec<NewSite>,
    #[serde(flatten)]
    pub comparison: Comparison,
    #[serde(flatten)]
    pub setting: Setting,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<Certificate>,
    #[serde(skip)]
    pub terms: Terms,
    #[serde(skip)]
    pub(super) scenario: Scenario,
}

impl Study {
    /// `share` is of all the goal. Without one, it is all that any candidate reaches.
    pub fn fewest(&self, wish: &NewSitesRequest, share: Option<f64>, budget: &Budget) -> Result<Fewest> {
        let terms = self.terms(wish, Objective::Cover, false)?;
        if terms.objective != Objective::Cover || wish.curve {
            let (objective, curve) = (Param::Objective, Param::Curve);
            return Err(Error::invalid(format!(
                "the fewest sites are those that cover, so they take no {objective} or {curve}"
            )));
        }
        if share.is_some_and(|share| !(share > 0.0 && share <= 1.0)) {
            return Err(Error::invalid(format!(
                "{} must be above 0 and at most 1, such as 0.95",
                Param::Share
            )));
        }
        let mut notes = terms.notes(self);
        let discrete = self.among_candidates(&terms, &mut notes)?;
        let beyond = discrete.beyond(self.instance().reach + self.tie())?;
        if !beyond.is_empty() {
            notes.push(self.describe(terms.goal, &beyond, "cannot be brought within reach by any candidate"));
        }
        let found = discrete.problem().fewest(share, budget)?;
        let stopped = budget.is_interrupted();
        budget.report(Status::Stage("Measuring the answer"));
        let picks = self.picks(&terms, &discrete, found.chosen.iter().copied().zip(found.contributions))?;
        let present = self.scenario(&terms);
        let scenario = present.with([openings(&picks), Vec::new()]);
        let (before, after) = (self.service_of(&present, &[terms.goal])?, self.service(&scenario)?);
        let new_sites = self.new_sites(picks, &after);
        Ok(Fewest {
            goal: terms.goal,
            count: new_sites.len(),
            count_bound: found.count_bound,
            proved: found.proved,
            at: places_of(&new_sites),
            chosen: rows_of(&new_sites),
            target: found.target,
            stopped,
            new_sites,
            comparison: Comparison::of(&before, &after),
            certificate: self.numbered(found.certificate, &discrete, &mut notes),
            setting: self.noted(notes),
            terms: terms.clone(),
            scenario,
        })
    }
}
