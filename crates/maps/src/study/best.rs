//! Where to open: the best new sites under an objective, anywhere in the plane or among candidates.

use itertools::Itertools;
use partita_core::{Budget, Param, Result, Status};
use partita_location::{Certificate, PlacementQuery, Solution, place};
use serde::Serialize;

use super::catchments::difference;
use super::discrete::Discrete;
use super::new_sites::{Pick, openings, places_of, rows_of};
use super::planar::{RUNNERS_UP, bound_above};
use super::service::{Scenario, Service};
use super::{
    Comparison, Coordinates, Goal, Losses, NewSite, NewSitesRequest, Objective, Setting, Study, Terms,
};

/// The objective with some number of new sites. Both are infinite if so few cannot reach everyone.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct CurvePoint {
    pub count: usize,
    pub value: f64,
    pub value_bound: f64,
}

/// An infinite figure is written as null.
#[derive(Clone, Debug, Serialize)]
pub struct Best {
    pub goal: Goal,
    pub objective: Objective,
    pub at: Vec<Option<Coordinates>>,
    pub chosen: Option<Vec<usize>>,
    pub value: f64,
    /// The value with no new site. It is infinite if someone who must be served has no way to an old one.
    pub before: f64,
    /// No legal choice beats this value.
    pub value_bound: f64,
    /// How much better the value is than before, and the most that it could be.
    pub gain: f64,
    pub bound: f64,
    /// Whether the value reaches its bound, within the gap.
    pub proved: bool,
    /// The least of the new sites' slacks.
    pub slack: Option<f64>,
    /// Whether `--time` or Ctrl-C cut the search short.
    pub stopped: bool,
    pub new_sites: Vec<NewSite>,
    pub runners_up: Vec<NewSite>,
    pub losses: Losses,
    #[serde(flatten)]
    pub comparison: Comparison,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub curve: Option<Vec<CurvePoint>>,
    #[serde(flatten)]
    pub setting: Setting,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<Certificate>,
    /// Whether a new site stands right beside an old one, only because no rule keeps them apart.
    #[serde(skip)]
    pub(crate) next_door: bool,
    /// How much of the goal counts in the objective.
    #[serde(skip)]
    pub weight: f64,
    #[serde(skip)]
    pub terms: Terms,
    #[serde(skip)]
    pub(super) scenario: Scenario,
}

/// What a search found.
struct Found {
    picks: Vec<Pick>,
    runners_up: Vec<Pick>,
    /// For the counts below that which was asked for.
    curve: Vec<CurvePoint>,
    claim: Claim,
    weight: Option<f64>,
}

enum Claim {
    /// A search in the plane gives the most that could be gained. The gain itself is measured afterwards.
    GainAtMost(f64),
    Solved(Box<Solution>),
}

impl Study {
    pub fn best(&self, wish: &NewSitesRequest, budget: &Budget) -> Result<Best> {
        let terms = self.terms(wish, Objective::Capture, true)?;
        let (goal, present, mut notes) = (terms.goal, self.scenario(&terms), terms.notes(self));
        if wish.owner.is_some() && !matches!(terms.objective, Objective::Capture | Objective::Huff) {
            notes.push(format!(
                "{} counts the sites of every owner, so {} had no say",
                terms.objective.flag(),
                Param::For
            ));
        }
        let before = self.service_of(&present, &[goal])?;
        let found = match terms.is_discrete {
            true => self.best_of_list(&terms, budget, &mut notes)?,
            false => self.best_in_plane(&terms, self.held(&terms, &before), budget, &mut notes)?,
        };
        let stopped = budget.is_interrupted();
        budget.report(Status::Stage("Measuring the answer"));
        let scenario = present.with([openings(&found.picks), Vec::new()]);
        let after = self.service(&scenario)?;
        let new_sites = self.new_sites(found.picks, &after);
        let losses = self.losses_between(&before, &after, goal);
        let (solution, gain, bound) = match found.claim {
            Claim::GainAtMost(bound) => self.measured(&terms, [&before, &after], bound),
            Claim::Solved(solution) => {
                let better =
                    |value: f64| solution.before.map_or(f64::INFINITY, |before| (value - before).abs());
                let (gain, bound) = (better(solution.value), better(solution.bound));
                (*solution, gain, bound)
            }
        };
        let last = CurvePoint { count: wish.count, value: solution.value, value_bound: solution.bound };
        let is_next_door = |new: &NewSite| {
            let size = new.area.unwrap_or(self.extent().area() / (self.outlets().len() + 1) as f64).sqrt();
            self.allocation(goal).clearance(&new.point.into()) < 1e-3 * size
        };
        let is_free = terms.is_planar && wish.min_distance == 0.0 && self.candidates.is_none();
        let setting = self.noted(notes);
        Ok(Best {
            goal,
            objective: terms.objective,
            at: places_of(&new_sites),
            chosen: rows_of(&new_sites),
            value: solution.value,
            before: solution.before.unwrap_or(f64::INFINITY),
            value_bound: solution.bound,
            gain,
            bound,
            proved: solution.proved,
            slack: new_sites.iter().filter_map(|site| site.slack).reduce(f64::min),
            stopped,
            next_door: is_free && new_sites.iter().any(is_next_door),
            new_sites,
            runners_up: found
                .runners_up
                .into_iter()
                .map(|pick| self.alone(pick, &present))
                .collect::<Result<_>>()?,
            losses,
            comparison: Comparison::of(&before, &after),
            curve: wish.curve.then(|| found.curve.into_iter().chain([last]).collect()),
            weight: found.weight.unwrap_or(setting.total(goal)),
            setting,
            certificate: solution.certificate,
            terms,
            scenario,
        })
    }

    /// What the asker's old sites serve of the goal.
    fn held(&self, terms: &Terms, service: &Service) -> f64 {
        let ours = self.site_table.open().zip(&terms.is_ours).filter(|(_, is_ours)| **is_ours);
        ours.fold(0.0, |sum, ((site, _), _)| sum + service.shares(terms.goal).sites[site].amount)
    }

    /// The value of a choice in the plane, with its gain and the bound on that.
    fn measured(&self, terms: &Terms, [before, after]: [&Service; 2], bound: f64) -> (Solution, f64, f64) {
        let [old, now] = [before, after].map(|service| &service.shares(terms.goal).sites);
        let ours = self.site_table.open().zip(&terms.is_ours).filter(|(_, is_ours)| **is_ours);
        let own_loss = ours.map(|((site, _), _)| difference(old[site].amount, now[site].amount)).sum();
        let gain =
            difference(now[self.outlets().len()..].iter().map(|tally| tally.amount).sum(), own_loss).max(0.0);
        let (bound, held) = (bound_above(gain, bound), self.held(terms, before));
        let solution = Solution {
            chosen: Vec::new(),
            value: held + gain,
            before: Some(held),
            bound: held + bound,
            proved: bound - gain <= terms.gap * gain,
            contributions: Vec::new(),
            certificate: None,
        };
        (solution, gain, bound)
    }

    /// A site as if it opened alone.
    fn alone(&self, pick: Pick, present: &Scenario) -> Result<NewSite> {
        if !present.by_trips {
            let taken = |goal| self.allocation(goal).losses(&pick.opening.point.into()).total();
            return Ok(self.new_site(pick, |goal| self.has_goal(goal).then(|| taken(goal))));
        }
        let service = self.service(&present.with([vec![pick.opening], Vec::new()]))?;
        Ok(self.new_site(pick, |goal| service.amount(goal, self.outlets().len())))
    }

    /// `held` is what the asker has already.
    fn best_in_plane(
        &self,
        terms: &Terms,
        held: f64,
        budget: &Budget,
        notes: &mut Vec<String>,
    ) -> Result<Found> {
        let count = terms.wish.count;
        self.search_in_plane(terms, notes, |problem, query, candidates| {
            budget.report(Status::Stage("Searching"));
            let placement =
                place(problem, query, &budget.phase(if terms.wish.curve && count > 1 { 0.5 } else { 1.0 }))?;
            self.check_room(terms, count, placement.sites.len())?;
            let fewer = |fewer: usize| {
                budget.report(Status::Steps { stage: "Searching for each count", done: fewer, total: count });
                let query = PlacementQuery { count: fewer, runners_up: 0, ..*query };
                let placement =
                    place(problem, &query, &budget.unwatched().phase(1.0 / (count - fewer) as f64))?;
                let spots = placement.sites.iter().map(|placed| placed.at.into()).collect_vec();
                let value =
                    problem.allocation.with(&spots, problem.capture.owner)?.held()[problem.capture.owner];
                Ok(CurvePoint {
                    count: fewer,
                    value,
                    value_bound: bound_above(value, held + placement.bound),
                })
            };
            let picks = |all: &[_]| all.iter().map(|placed| self.pick(terms, placed, candidates)).collect();
            Ok(Found {
                picks: picks(&placement.sites),
                runners_up: picks(&placement.runners_up),
                curve: (1..count).filter(|_| terms.wish.curve).map(fewer).collect::<Result<_>>()?,
                claim: Claim::GainAtMost(placement.bound),
                weight: None,
            })
        })
    }

    fn best_of_list(&self, terms: &Terms, budget: &Budget, notes: &mut Vec<String>) -> Result<Found> {
        let (discrete, count) = (self.among_candidates(terms, notes)?, terms.wish.count);

        let (problem, objective) = (discrete.problem(), discrete.objective());
        let mut curve = if terms.wish.curve { problem.curve(objective, count, budget)? } else { Vec::new() };
        let mut solution =
            curve.pop().flatten().map_or_else(|| problem.best(objective, count, budget), Ok)?;
        self.check_room(terms, count, solution.chosen.len())?;
        solution.certificate = self.numbered(solution.certificate, &discrete, notes);
        let point = |(solution, count): (Option<Solution>, usize)| {
            let [value, value_bound] =
                solution.map_or([f64::INFINITY; 2], |solution| [solution.value, solution.bound]);
            CurvePoint { count, value, value_bound }
        };
        let gains = solution.contributions.iter().map(|gain| gain.unwrap_or(f64::INFINITY));
        let has_runners_up = count == 1 && !budget.is_interrupted();
        Ok(Found {
            picks: self.picks(terms, &discrete, solution.chosen.iter().copied().zip(gains))?,
            runners_up: if has_runners_up {
                self.runners_up(terms, &discrete, &solution, budget)?
            } else {
                Vec::new()
            },
            curve: curve.into_iter().zip(1..).map(point).collect(),
            claim: Claim::Solved(Box::new(solution)),
            weight: Some(discrete.weight()),
        })
    }

    /// Chosen candidates with their gains, the greatest first.
    pub(super) fn picks(
        &self,
        terms: &Terms,
        discrete: &Discrete,
        chosen: impl Iterator<Item = (usize, f64)>,
    ) -> Result<Vec<Pick>> {
        let ranked = chosen.sorted_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        let picks = ranked
            .map(|(place, gain)| Pick { gain: Some(gain), ..discrete.openings[place].into() })
            .collect_vec();
        if terms.is_planar { self.measured_in_plane(terms, &openings(&picks)) } else { Ok(picks) }
    }

    fn runners_up(
        &self,
        terms: &Terms,
        discrete: &Discrete,
        best: &Solution,
        budget: &Budget,
    ) -> Result<Vec<Pick>> {
        // They need every pair, which the best site may not, so past the limit on pairs there are none.
        let Ok(values) = discrete.problem().each_alone(discrete.objective(), &budget.unwatched()) else {
            return Ok(Vec::new());
        };
        let sign = if terms.objective.is_minimised() { -1.0 } else { 1.0 };
        let gain = |place: usize| sign * (values[place] - best.before.unwrap_or(f64::INFINITY));
        let others = (0..values.len()).filter(|&place| place != best.chosen[0] && gain(place) > 0.0);
        let ranked = others.sorted_by(|&a, &b| (sign * values[b]).total_cmp(&(sign * values[a])));
        let has_places = self.has_places();
        let spot =
            |&place: &usize| if has_places { Ok(discrete.openings[place].point.key()) } else { Err(place) };
        let distinct = best.chosen.iter().copied().chain(ranked).unique_by(spot).skip(1).take(RUNNERS_UP);
        distinct
            .map(|place| self.picks(terms, discrete, [(place, gain(place))].into_iter()))
            .flatten_ok()
            .collect()
    }
}
