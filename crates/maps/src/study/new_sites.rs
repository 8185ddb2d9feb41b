//! What is asked about new sites, and what is answered.

use partita_geometry::plane::Vector;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Coordinates, Goal, Setting};

/// What new sites are wanted. Each field is the flag of its name.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct NewSitesRequest {
    #[ts(type = r#""area" | "demand""#)]
    pub goal: Goal,
    pub count: usize,
    #[serde(rename = "for")]
    pub owner: Option<String>,
    pub min_distance: f64,
    pub gap: f64,
}

impl Default for NewSitesRequest {
    fn default() -> Self {
        Self { goal: Goal::Area, count: 1, owner: None, min_distance: 0.0, gap: 1e-4 }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct NewSite {
    pub at: Coordinates,
    /// The candidate's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What it would serve. A runner-up is measured as if it opened alone.
    pub area: f64,
    pub demand: Option<f64>,
    /// What the answer would lose without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gain: Option<f64>,
    /// How many metres it can move and stay legal, and keep every point of demand that it adds. Polygons
    /// of demand have none, since any move changes what it wins of them.
    pub slack: Option<f64>,
    /// In the study's plane.
    #[serde(skip)]
    pub point: Vector,
    #[serde(skip)]
    pub(super) given: Vector,
    #[serde(skip)]
    pub(super) candidate: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Loss {
    /// Its place among the sites, from 0.
    pub site: usize,
    pub name: String,
    pub owner: String,
    pub loss: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct OwnerLoss {
    pub owner: String,
    pub loss: f64,
}

/// Who loses how much of the goal, the largest first.
#[derive(Clone, Debug, Serialize)]
pub struct Losses {
    pub sites: Vec<Loss>,
    pub owners: Vec<OwnerLoss>,
    /// What nobody served before.
    pub unserved: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Best {
    pub goal: Goal,
    pub at: Vec<Coordinates>,
    pub gain: f64,
    /// No legal choice gains more.
    pub bound: f64,
    /// Whether the gain reaches the bound, within the gap.
    pub proved: bool,
    /// The least of the new sites' slacks.
    pub slack: Option<f64>,
    /// Whether `--time` or Ctrl-C cut the search short.
    pub stopped: bool,
    pub new_sites: Vec<NewSite>,
    pub runners_up: Vec<NewSite>,
    pub losses: Losses,
    /// Whether a new site stands right beside an old one, only because no rule keeps them apart.
    #[serde(skip)]
    pub(crate) next_door: bool,
    #[serde(skip)]
    pub wish: NewSitesRequest,
    #[serde(flatten)]
    pub setting: Setting,
}

#[derive(Clone, Debug, Serialize)]
pub struct Defended {
    pub goal: Goal,
    pub at: Vec<Coordinates>,
    /// What our sites, old and new, hold after the rival's reply.
    pub kept: f64,
    /// They keep at least this after any reply at all.
    pub guaranteed: f64,
    /// Whether no other choice is sure of more, within the gap.
    pub proved: bool,
    pub rival_at: Vec<Coordinates>,
    pub rival_gain: f64,
    /// No reply gains the rival more.
    pub rival_bound: f64,
    /// Whether the reply reaches that bound, within the gap.
    pub rival_proved: bool,
    pub stopped: bool,
    pub new_sites: Vec<NewSite>,
    pub rival_sites: Vec<NewSite>,
    #[serde(skip)]
    pub wish: NewSitesRequest,
    #[serde(flatten)]
    pub setting: Setting,
}
