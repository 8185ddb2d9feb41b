//! What is asked about sites that open or close, and the same with its defaults filled in and checked.

use partita_core::{Error, Param, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::gravity::check_decay;
use super::service::Scenario;
use super::{Goal, Study, Unit};

/// The most sites placed at once in the plane, and chosen from a list.
const MAX_PLACED: usize = 100;
const MAX_CHOSEN: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "MapObjective")]
pub enum Objective {
    /// The most customers who are strictly nearer to our sites than to any other.
    Capture,
    /// The most demand within reach of any site.
    Cover,
    /// The least sum of weight times cost.
    Median,
    /// The least longest trip.
    Center,
    /// The most demand drawn to our sites under the gravity model.
    Huff,
}

impl Objective {
    /// Whether it measures travel, so that less is better and everyone must be served.
    pub fn is_minimised(self) -> bool {
        matches!(self, Self::Median | Self::Center)
    }

    pub(super) fn flag(self) -> String {
        Param::Objective.with(format!("{self:?}").to_lowercase())
    }
}

/// Each field is the flag of its name.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct NewSitesRequest {
    #[ts(type = r#""area" | "demand" | null"#)]
    pub goal: Option<Goal>,
    pub objective: Option<Objective>,
    pub count: usize,
    #[serde(rename = "for")]
    pub owner: Option<String>,
    pub min_distance: f64,
    pub gap: Option<f64>,
    /// The column of the sites' sizes.
    pub huff: Option<String>,
    pub decay: f64,
    pub curve: bool,
    pub certificate: bool,
    pub skip_unreachable: bool,
}

impl Default for NewSitesRequest {
    fn default() -> Self {
        Self {
            goal: None,
            objective: None,
            count: 1,
            owner: None,
            min_distance: 0.0,
            gap: None,
            huff: None,
            decay: 2.0,
            curve: false,
            certificate: false,
            skip_unreachable: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Terms {
    pub wish: NewSitesRequest,
    pub goal: Goal,
    pub objective: Objective,
    pub(super) gap: f64,
    /// Whether this is capture under direct travel, in which a site's gain is a function of its place in the plane.
    pub is_planar: bool,
    /// Whether the discrete solver chooses, from the costs between customers and candidates.
    pub(super) is_discrete: bool,
    /// The asker, spelt as the sites spell it.
    owner: Option<String>,
    /// For each open site.
    pub(super) is_ours: Vec<bool>,
}

impl Terms {
    /// Whether one of the outlets is the asker's.
    pub fn is_ours(&self, study: &Study, site: usize) -> bool {
        self.owner.as_ref() == Some(&study.outlets()[site].owner)
    }

    /// The notes that every answer on these terms has.
    pub(super) fn notes(&self, study: &Study) -> Vec<String> {
        let has_no_say = self.goal == Goal::Area && study.demand().is_some();
        let is_boxed = !self.is_discrete && study.borders.is_empty() && study.candidates.is_none();
        let notes = [
            has_no_say.then(|| {
                format!(
                    "the goal is area, so demand had no say. To win demand, give {}",
                    Param::Goal.with("demand")
                )
            }),
            // With no spacing the best places are among the points anyway.
            (is_boxed && self.wish.min_distance > 0.0).then(|| {
                format!("with no {}, only a box round the sites and the demand was searched", Param::Region)
            }),
        ];
        notes.into_iter().flatten().collect()
    }

    /// For a question that has no curve and no certificate.
    pub(super) fn refuse_extras(&self, question: &str) -> Result<()> {
        let extras = [(self.wish.curve, Param::Curve), (self.wish.certificate, Param::Certificate)];
        let asked = extras.into_iter().find(|extra| extra.0);
        asked.map_or(Ok(()), |(_, extra)| Err(Error::invalid(format!("{question} has no {extra}"))))
    }

    pub(super) fn check_count(&self, count: usize, param: Param) -> Result<()> {
        let most = if self.is_discrete { MAX_CHOSEN } else { MAX_PLACED };
        match (1..=most).contains(&count) {
            true => Ok(()),
            false => Err(Error::limit(format!("{param} must be from 1 to {most}"))),
        }
    }
}

impl Study {
    /// `usual` is the objective if the wish names none. With `any_place`, a site may open anywhere.
    pub(super) fn terms(&self, wish: &NewSitesRequest, usual: Objective, any_place: bool) -> Result<Terms> {
        let objective = wish.objective.unwrap_or(if wish.huff.is_some() { Objective::Huff } else { usual });
        let is_planar = any_place && objective == Objective::Capture && self.is_direct();
        let usual_goal = if is_planar && self.has_region { Goal::Area } else { Goal::Demand };
        let goal = wish.goal.unwrap_or(usual_goal);
        // Under the geodesic metric a table of costs takes a diagram for each candidate, which trials avoid.
        let has_cheap_table = || wish.certificate || !self.is_geodesic();
        let is_discrete = !is_planar
            || self.candidates.is_some()
                && goal == Goal::Demand
                && !self.problem.has_tracts
                && has_cheap_table();
        let gap = wish.gap.unwrap_or(if is_discrete || self.candidates.is_some() { 1e-9 } else { 1e-4 });
        let owner = wish.owner.as_deref().map(|owner| self.site_table.owner(owner)).transpose()?;
        let is_ours =
            self.site_table.open().map(|(_, outlet)| Some(outlet.owner.as_str()) == owner).collect();
        let owner = owner.map(String::from);
        let terms =
            Terms { wish: wish.clone(), goal, objective, gap, is_planar, is_discrete, owner, is_ours };
        terms.check_count(wish.count, Param::Count)?;
        check_decay(wish.decay)?;
        self.fault_of(&terms).map_or(Ok(terms), |fault| Err(Error::invalid(fault)))
    }

    fn fault_of(&self, Terms { wish, goal, objective, gap, is_discrete, .. }: &Terms) -> Option<String> {
        let (by_area, by_demand) = (Param::Goal.with("area"), Param::Goal.with("demand"));
        Some(match goal {
            Goal::Demand if !self.has_goal(Goal::Demand) && wish.goal.is_none() => {
                format!(
                    "this question needs a {} file, or {by_area} to weigh the region evenly",
                    Param::Demand
                )
            }
            Goal::Demand if !self.has_goal(Goal::Demand) => {
                format!("{by_demand} needs a {} file", Param::Demand)
            }
            Goal::Area if self.unit == Unit::Cost => format!(
                "{} has no trips from the region's area, so it cannot go with {by_area}",
                Param::Costs
            ),
            Goal::Area if !self.has_region => format!("{by_area} needs a {}", Param::Region),
            _ if !(0.0..=1e13).contains(&wish.min_distance) => {
                format!("{} must be a number of metres, 0 or more", Param::MinDistance)
            }
            _ if !(1e-9..=1.0).contains(gap) => format!("{} must be from 1e-9 to 1", Param::Gap),
            _ if *objective == Objective::Cover && self.instance().reach.is_infinite() => {
                format!("covering needs a reach, such as {}", Param::Within.with("800m"))
            }
            _ if wish.huff.is_some() && *objective != Objective::Huff => {
                format!("{} cannot go with {}", Param::Huff, objective.flag())
            }
            _ if wish.certificate && *objective == Objective::Huff => {
                format!("{} has no {}", objective.flag(), Param::Certificate)
            }
            _ if wish.certificate && !is_discrete => {
                format!(
                    "for capture, {} needs {}, {by_demand} and points of demand",
                    Param::Certificate,
                    Param::Candidates
                )
            }
            _ => return None,
        })
    }

    /// The sites as they are, measured as some terms ask.
    pub(super) fn scenario(&self, terms: &Terms) -> Scenario {
        Scenario {
            goal: terms.goal,
            by_trips: !terms.is_planar,
            ignores_reach: terms.objective.is_minimised(),
            ..self.present()
        }
    }
}
