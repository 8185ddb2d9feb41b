//! The closures that hurt least.

use itertools::Itertools;
use partita_core::text::counted;
use partita_core::{Budget, Error, Param, Result, Status};
use serde::Serialize;

use super::service::Scenario;
use super::{Comparison, Coordinates, Goal, NewSitesRequest, Objective, Setting, Study, Terms, coordinates};

#[derive(Clone, Debug, Serialize)]
pub struct ClosedSite {
    /// Its place among the sites, from 0.
    pub site: usize,
    pub name: String,
    pub owner: String,
    pub at: Option<Coordinates>,
    /// What it served.
    pub area: Option<f64>,
    pub demand: Option<f64>,
    /// How much better the objective would be if it alone stayed open.
    pub loss: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Closures {
    pub goal: Goal,
    pub objective: Objective,
    /// The sites' numbers from 1, in order.
    pub closed: Vec<usize>,
    pub value: f64,
    pub before: Option<f64>,
    /// No other closures leave a better value.
    pub value_bound: f64,
    pub proved: bool,
    pub stopped: bool,
    pub closed_sites: Vec<ClosedSite>,
    #[serde(flatten)]
    pub comparison: Comparison,
    #[serde(flatten)]
    pub setting: Setting,
    /// How much of the goal counts in the objective.
    #[serde(skip)]
    pub weight: f64,
    #[serde(skip)]
    pub terms: Terms,
    #[serde(skip)]
    pub(super) scenario: Scenario,
}

impl Study {
    /// With an owner, only its sites close.
    pub fn close(&self, wish: &NewSitesRequest, budget: &Budget) -> Result<Closures> {
        self.require_sites()?;
        let terms = self.terms(wish, Objective::Median, false)?;
        terms.refuse_extras("closing sites")?;
        if matches!(terms.objective, Objective::Capture | Objective::Huff) && wish.owner.is_none() {
            return Err(Error::invalid(format!(
                "{} counts what one owner keeps; name it with {}",
                terms.objective.flag(),
                Param::For
            )));
        }
        let closable =
            terms.is_ours.iter().positions(|&is_ours| is_ours || wish.owner.is_none()).collect_vec();
        let is_last = terms.objective.is_minimised() && wish.count == terms.is_ours.len();
        if wish.count > closable.len() || is_last {
            let (count, open) = (Param::Count.with(wish.count), counted(closable.len(), "open site"));
            let cause = if is_last {
                "would leave none".into()
            } else {
                format!("is more than the {open} to choose from")
            };
            return Err(Error::impossible(format!("{count} {cause}")));
        }
        let mut notes = terms.notes(self);
        let mut discrete = self.with_point(&terms, None, &mut notes)?;
        self.check_reachable(&mut discrete, "no site", &mut notes)?;
        let solution = discrete.problem().close(discrete.objective(), &closable, wish.count, budget)?;
        let stopped = budget.is_interrupted();
        budget.report(Status::Stage("Measuring the answer"));
        let present = self.scenario(&terms);
        let before = self.service(&present)?;
        let site = |(&place, loss): (&usize, Option<f64>)| {
            let site = present.open[place];
            let outlet = &self.outlets()[site];
            ClosedSite {
                site,
                name: outlet.name.clone(),
                owner: outlet.owner.clone(),
                at: outlet.given.map(coordinates),
                area: before.amount(Goal::Area, site),
                demand: before.amount(Goal::Demand, site),
                loss,
            }
        };
        let closed_sites = solution
            .chosen
            .iter()
            .zip(solution.contributions)
            .map(site)
            .sorted_by_key(|closed| closed.site)
            .collect_vec();
        let stays = |site: &usize| closed_sites.binary_search_by_key(site, |closed| closed.site).is_err();
        let scenario =
            Scenario { open: present.open.iter().copied().filter(stays).collect(), ..present.clone() };
        let after = self.service_of(&scenario, &[terms.goal])?;
        Ok(Closures {
            goal: terms.goal,
            objective: terms.objective,
            closed: closed_sites.iter().map(|closed| closed.site + 1).collect(),
            value: solution.value,
            before: solution.before,
            value_bound: solution.bound,
            proved: solution.proved,
            stopped,
            closed_sites,
            comparison: Comparison::of(&before, &after),
            setting: self.noted(notes),
            weight: discrete.weight(),
            terms: terms.clone(),
            scenario,
        })
    }
}
