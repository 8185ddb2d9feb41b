//! The new sites that best withstand a rival.

use itertools::Itertools;
use partita_core::{Budget, Error, Param, Result, Status};
use partita_geometry::plane::Vector;
use partita_location::defend;
use serde::Serialize;

use super::new_sites::{Pick, places_of, rows_of};
use super::planar::bound_above;
use super::problem::RIVAL;
use super::service::{Opening, Scenario};
use super::{Coordinates, Goal, NewSite, NewSitesRequest, Objective, Setting, Study, Terms};

#[derive(Clone, Debug, Serialize)]
pub struct Defended {
    pub goal: Goal,
    pub at: Vec<Option<Coordinates>>,
    pub chosen: Option<Vec<usize>>,
    /// What our sites, old and new, hold after the rival's reply.
    pub kept: f64,
    /// They keep at least this after any reply at all.
    pub guaranteed: f64,
    /// Whether no other choice is sure of more, within the gap.
    pub proved: bool,
    pub rival_at: Vec<Option<Coordinates>>,
    pub rival_chosen: Option<Vec<usize>>,
    pub rival_gain: f64,
    /// No reply gains the rival more.
    pub rival_bound: f64,
    /// Whether the reply reaches that bound, within the gap.
    pub rival_proved: bool,
    pub stopped: bool,
    pub new_sites: Vec<NewSite>,
    pub rival_sites: Vec<NewSite>,
    #[serde(flatten)]
    pub setting: Setting,
    #[serde(skip)]
    pub terms: Terms,
    #[serde(skip)]
    pub(super) scenario: Scenario,
}

/// What a search found.
struct Found {
    openings: [Vec<Opening>; 2],
    kept: f64,
    guaranteed: f64,
    proved: bool,
    rival_bound: f64,
}

impl Study {
    /// The rival places `rival` sites under the same rules.
    pub fn defend(&self, wish: &NewSitesRequest, rival: usize, budget: &Budget) -> Result<Defended> {
        let terms = self.terms(wish, Objective::Capture, true)?;
        terms.check_count(rival, Param::Rival)?;
        if terms.objective != Objective::Capture {
            return Err(Error::invalid(format!(
                "against a rival, the only objective is {}",
                Param::Objective.with("capture")
            )));
        }
        terms.refuse_extras("a defence")?;
        let (goal, mut notes) = (terms.goal, terms.notes(self));
        budget.report(Status::Stage("Searching"));
        let found = match terms.is_discrete {
            true => self.defence_of_list(&terms, rival, budget, &mut notes)?,
            false => self.defence_in_plane(&terms, rival, budget, &mut notes)?,
        };
        let stopped = budget.is_interrupted();
        self.check_room(&terms, wish.count, found.openings[0].len())?;
        let scenario = self.scenario(&terms).with(found.openings);
        let after = self.service(&scenario)?;
        let mut new_sites = self.new_sites(scenario.all_openings().copied().map(Pick::from), &after);
        let rival_sites = new_sites.split_off(wish.count);
        let theirs = after.shares(goal).sites.iter().rev().take(rival_sites.len());
        let rival_gain = theirs.fold(0.0, |sum, tally| sum + tally.amount);
        let (rival_bound, setting) = (bound_above(rival_gain, found.rival_bound), self.noted(notes));
        Ok(Defended {
            goal,
            at: places_of(&new_sites),
            chosen: rows_of(&new_sites),
            kept: found.kept,
            guaranteed: found.guaranteed,
            proved: found.proved || setting.total(goal) - found.guaranteed <= terms.gap * found.guaranteed,
            rival_at: places_of(&rival_sites),
            rival_chosen: rows_of(&new_sites).and(rows_of(&rival_sites)),
            rival_gain,
            rival_bound,
            rival_proved: rival_bound - rival_gain <= terms.gap * rival_gain,
            stopped,
            new_sites,
            rival_sites,
            setting,
            terms,
            scenario,
        })
    }

    fn defence_in_plane(
        &self,
        terms: &Terms,
        rival: usize,
        budget: &Budget,
        notes: &mut Vec<String>,
    ) -> Result<Found> {
        self.search_in_plane(terms, notes, |problem, query, candidates| {
            let defence = defend(problem, query, (RIVAL, rival), budget)?;
            let opening = |&point: &Vector| {
                candidates
                    .iter()
                    .copied()
                    .find(|candidate| candidate.point == point)
                    .unwrap_or(Opening { point, candidate: None })
            };
            Ok(Found {
                openings: [&defence.at, &defence.rival_at].map(|points| points.iter().map(opening).collect()),
                kept: defence.kept,
                guaranteed: defence.guaranteed,
                proved: defence.proved,
                rival_bound: defence.rival_bound,
            })
        })
    }

    fn defence_of_list(
        &self,
        terms: &Terms,
        rival: usize,
        budget: &Budget,
        notes: &mut Vec<String>,
    ) -> Result<Found> {
        let discrete = self.among_candidates(terms, notes)?;
        let centroid = discrete.problem().defend(terms.wish.count, rival, budget)?;
        let openings =
            |chosen: &Vec<usize>| chosen.iter().sorted().map(|&place| discrete.openings[place]).collect();
        Ok(Found {
            openings: [&centroid.chosen, &centroid.rival_chosen].map(openings),
            kept: centroid.kept,
            guaranteed: centroid.guaranteed,
            proved: centroid.proved,
            rival_bound: centroid.rival_bound,
        })
    }
}
