//! Sites, demand and a way of travelling between them, loaded once and then asked questions.
//!
//! | Modules | Job |
//! |---|---|
//! | `options`, `load`, `georeference`, `crs_inference`, `loader`, `area`, `roads`, `matrix` | From files to a [`Study`] |
//! | `attributes`, `site_table`, `demand_table`, `problem` | What it holds |
//! | `travel`, `service` | What trips cost, and who serves what once sites have opened and closed |
//! | `terms`, `candidates`, `gravity`, `discrete`, `planar`, `pairs` | A question as a problem for the solvers |
//! | `catchments`, `best`, `defend`, `fewest`, `close`, `trial` | The answers, with their parts in `new_sites` |
//! | `question`, `coverage`, `export`, `assignments` | Any answer, and what is drawn and saved of it |

mod area;
mod assignments;
mod attributes;
mod best;
mod candidates;
mod catchments;
mod close;
mod coverage;
mod crs_inference;
mod defend;
mod demand_table;
mod discrete;
mod export;
mod fewest;
mod georeference;
mod gravity;
mod load;
mod loader;
mod matrix;
mod new_sites;
mod options;
mod pairs;
mod planar;
mod problem;
mod question;
mod roads;
mod service;
mod site_table;
mod terms;
mod travel;
mod trial;

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use partita_core::Message;
use partita_geometry::plane::{Ring, Vector};
use partita_geometry::polygon::Outline;
use partita_location::{Customer, Demand, Instance};
use serde::Serialize;

use crate::projection::Plane;
use area::Area;
use demand_table::DemandTable;
use problem::Problem;
use site_table::SiteTable;
use travel::Router;

pub use best::{Best, CurvePoint};
pub use catchments::{Amounts, Catchment, Catchments, Figures, Owner};
pub use close::{ClosedSite, Closures};
pub use coverage::Coverage;
pub use defend::Defended;
pub use fewest::Fewest;
pub use gravity::Huff;
pub use new_sites::{Loss, Losses, NewSite, OwnerLoss};
pub use options::{Cost, Files, Metric, Options, Unit};
pub use problem::Goal;
pub use question::{Answer, Finding, Question};
pub use service::{Comparison, TravelSummary};
pub use site_table::{Change, Outlet, typed_site};
pub use terms::{NewSitesRequest, Objective, Terms};
pub use trial::Trial;

pub struct Study {
    plane: Plane,
    /// Without a region, a box round all the points stands in for it, and no area is reported.
    has_region: bool,
    /// The region and the allowed polygons, if there are any, as their files draw them.
    borders: Vec<Area>,
    /// The allowed part of the region.
    zone: Option<Arc<Outline>>,
    problem: Problem,
    site_table: SiteTable,
    candidates: Option<SiteTable>,
    demand_table: Option<DemandTable>,
    router: Router,
    unit: Unit,
    most_pairs: usize,
    area_samples: OnceLock<Vec<Customer>>,
    outlines: OnceLock<Vec<Vec<Ring>>>,
    notes: Vec<Message>,
    distortion: f64,
}

/// What every answer says about the map that it was measured on.
#[derive(Clone, Debug, Serialize)]
pub struct Setting {
    pub region_area: Option<f64>,
    pub total_demand: Option<f64>,
    pub unit: Unit,
    /// The reach, in that unit.
    pub within: Option<f64>,
    /// The system of the coordinates in the answer.
    pub crs: String,
    /// The plane of the measures, as a PROJ string.
    pub projection: String,
    /// The largest relative error of a distance in that plane.
    pub distortion: f64,
    /// The credit that must go with the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attribution: Option<&'static str>,
    pub notes: Vec<Message>,
}

impl Setting {
    /// For a goal that the study has.
    pub fn total(&self, goal: Goal) -> f64 {
        let total = if goal == Goal::Area { self.region_area } else { self.total_demand };
        total.expect("an answer's goal is one that can be measured")
    }
}

/// Coordinates as text that reads back as the same point.
pub type Coordinates = [String; 2];

fn coordinates(point: Vector) -> Coordinates {
    point.map(|value| (value + 0.0).to_string())
}

impl Study {
    pub fn setting(&self) -> Setting {
        Setting {
            region_area: self.region().map(|region| region.area()),
            total_demand: self.demand().and_then(Demand::total),
            unit: self.unit,
            within: Some(self.instance().reach).filter(|reach| reach.is_finite()),
            crs: self.site_table.crs.name().into(),
            projection: self.plane.name().into(),
            distortion: self.distortion,
            attribution: self.roads().and_then(|roads| roads.attribution),
            notes: self.notes.clone(),
        }
    }

    /// The same with the notes of one answer.
    fn noted(&self, notes: Vec<String>) -> Setting {
        let mut setting = self.setting();
        setting.notes.extend(notes.into_iter().unique().map(Message::from));
        setting
    }

    pub fn instance(&self) -> &Instance {
        &self.problem.instance
    }

    /// The region, or the box that stands in for it.
    pub fn extent(&self) -> &Arc<Outline> {
        self.instance().region.outline()
    }

    pub fn region(&self) -> Option<&Arc<Outline>> {
        self.has_region.then(|| self.extent())
    }

    pub fn demand(&self) -> Option<&Demand> {
        self.problem.demand.as_deref()
    }

    /// Where a new site may stand.
    pub fn zone(&self) -> &Arc<Outline> {
        self.zone.as_ref().unwrap_or(self.extent())
    }

    /// Whether everything has coordinates, which only a study on a matrix can lack.
    pub fn has_places(&self) -> bool {
        let mut sites = self.outlets().iter().chain(self.candidates().into_iter().flatten());
        self.demand_table.as_ref().is_none_or(|table| table.has_places)
            && sites.all(|outlet| outlet.given.is_some())
    }

    /// The sites of the file in order, then the added ones.
    pub fn outlets(&self) -> &[Outlet] {
        &self.site_table.outlets
    }

    /// The owners' names, in the order of the file.
    pub fn owners(&self) -> impl Iterator<Item = &str> {
        self.outlets()
            .iter()
            .filter(|_| self.site_table.has_owners)
            .map(|outlet| outlet.owner.as_str())
            .unique()
    }

    /// Whether the file has owners that differ only in spelling, merged or not.
    pub fn has_look_alike_owners(&self) -> bool {
        self.site_table.has_look_alikes
    }

    pub fn candidates(&self) -> Option<&[Outlet]> {
        self.candidates.as_ref().map(|site_table| site_table.outlets.as_slice())
    }

    /// The land that each of [`Study::outlets`] serves. It has an outline only under direct travel.
    pub fn outlines(&self) -> &[Vec<Ring>] {
        if let Some(outlines) = self.outlines.get() {
            return outlines;
        }
        let mut outlines = vec![Vec::new(); self.outlets().len()];
        let open = if self.is_direct() { self.allocation(Goal::Area).outlines() } else { Vec::new() };
        self.site_table.open().zip(open).for_each(|((site, _), rings)| outlines[site] = rings);
        self.outlines.get_or_init(|| outlines)
    }

    /// Over the region, the demand, and the sites that could serve them.
    fn measure_distortion(&self) -> f64 {
        let demand = self.demand().into_iter().flat_map(Demand::corners);
        let could_serve = |&(site, (_, outlet)): &(usize, (usize, &Outlet))| {
            self.instance().frame.holds(outlet.at)
                || self.is_direct() && self.allocation(Goal::Area).radius(site) > 0.0
        };
        let sites = self.site_table.open().enumerate().filter(could_serve).map(|(_, (_, outlet))| outlet.at);
        let points = self.extent().rings().all().iter().flatten().copied().chain(demand).chain(sites);
        if self.unit == Unit::Cost { 0.0 } else { self.plane.distortion(points) }
    }

    /// A point of the plane in the sites' coordinates, rounded less and less.
    fn spellings(&self, point: Vector) -> impl Iterator<Item = (Vector, Vector)> {
        let exact = self.plane.locate(&self.site_table.crs, point);
        let rounded = move |digits: usize| {
            exact.map(|given| Vector(given.map(|value| format!("{value:.digits$}").parse().unwrap_or(value))))
        };
        let spellings = (0..=15).filter_map(rounded).chain(exact);
        spellings.filter_map(|given| Some((given, self.plane.project(&self.site_table.crs, given)?)))
    }

    /// The shortest coordinates that come within `play` of a point.
    fn spell(&self, point: Vector, play: f64) -> Vector {
        let close = self.spellings(point).find(|&(_, near)| near.distance(point) <= play);
        close.or_else(|| self.spellings(point).last()).map_or(point, |(given, _)| given)
    }

    /// Whether a point is in the region and the allowed polygons. Near their border the files
    /// decide, since their straight edges are curves in the plane.
    fn permits(&self, point: Vector) -> bool {
        let depth = self.zone().depth(point);
        if depth.abs() > self.plane.stray() {
            depth > 0.0
        } else {
            self.borders.iter().all(|area| area.contains(&self.plane, point))
        }
    }
}

#[cfg(test)]
mod reading_tests;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod travel_tests;
