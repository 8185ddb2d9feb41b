//! A region, its sites and its demand, loaded once and then asked questions.

mod area;
mod best;
mod catchments;
mod crs_inference;
mod export;
mod load;
mod new_sites;
mod problem;
mod question;
mod site_table;
mod trial;

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use partita_core::Message;
use partita_geometry::plane::{Ring, Vector};
use partita_geometry::polygon::Outline;
use partita_location::{Allocation, Demand, Instance};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Source;
use crate::projection::Plane;
use area::Area;

pub use catchments::{Amounts, Catchment, Catchments, Figures, Huff, Owner};
pub use new_sites::{Best, Defended, Loss, Losses, NewSite, NewSitesRequest, OwnerLoss};
use problem::Problem;
pub use problem::{Goal, Metric};
pub use question::{Answer, Finding, Question};
use site_table::SiteTable;
pub use site_table::{Change, Outlet, typed_site};
pub use trial::Trial;

pub struct Files {
    pub region: Source,
    pub sites: Option<Source>,
    pub demand: Option<Source>,
    /// More sites, whose effect is to be shown.
    pub add: Option<Source>,
    /// Polygons that a new site must stand in.
    pub allowed: Option<Source>,
    /// The only points where a new site may stand.
    pub candidates: Option<Source>,
}

impl Files {
    pub fn new(region: Source) -> Self {
        Self { region, sites: None, demand: None, add: None, allowed: None, candidates: None }
    }
}

/// How to read the files and measure. Each field is the flag of its name.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "MapOptions")]
pub struct Options {
    pub crs: Option<String>,
    pub x_column: Option<String>,
    pub y_column: Option<String>,
    pub weight: Option<String>,
    pub owner: Option<String>,
    pub skip_bad_rows: bool,
    pub max_distance: Option<f64>,
    #[ts(type = r#""euclidean" | "geodesic""#)]
    pub metric: Metric,
    /// Each is `X,Y` or `X,Y,OWNER`.
    pub add: Vec<String>,
    /// Each is a name, or a number from 1.
    pub close: Vec<String>,
}

pub struct Study {
    plane: Plane,
    /// The region, and the allowed polygons if there are any, as their files draw them.
    borders: Vec<Area>,
    /// The allowed part of the region.
    zone: Option<Arc<Outline>>,
    problem: Problem,
    site_table: SiteTable,
    candidates: Option<SiteTable>,
    /// Of the open sites, by goal.
    allocations: Vec<Allocation>,
    outlines: OnceLock<Vec<Vec<Ring>>>,
    notes: Vec<Message>,
    distortion: f64,
}

/// What every answer says about the map that it was measured on.
#[derive(Clone, Debug, Serialize)]
pub struct Setting {
    pub region_area: f64,
    pub total_demand: Option<f64>,
    /// The system of the coordinates in the answer.
    pub crs: String,
    /// The plane of the measures, as a PROJ string.
    pub projection: String,
    /// The largest relative error of a distance in that plane.
    pub distortion: f64,
    pub notes: Vec<Message>,
}

impl Setting {
    pub fn total(&self, goal: Goal) -> f64 {
        match goal {
            Goal::Area => self.region_area,
            Goal::Demand => self.total_demand.unwrap_or_default(),
        }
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
            region_area: self.region().area(),
            total_demand: self.demand().and_then(Demand::total),
            crs: self.site_table.crs.name().into(),
            projection: self.plane.name().into(),
            distortion: self.distortion,
            notes: self.notes.clone(),
        }
    }

    pub fn instance(&self) -> &Instance {
        &self.problem.instance
    }

    pub fn region(&self) -> &Arc<Outline> {
        self.instance().region.outline()
    }

    pub fn demand(&self) -> Option<&Demand> {
        self.problem.demand.as_deref()
    }

    /// Who serves the region.
    fn land(&self) -> &Allocation {
        &self.allocations[Goal::Area as usize]
    }

    /// Where a new site may stand.
    pub fn zone(&self) -> &Arc<Outline> {
        self.zone.as_ref().unwrap_or(self.region())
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

    pub fn candidates(&self) -> Option<&[Outlet]> {
        self.candidates.as_ref().map(|site_table| site_table.outlets.as_slice())
    }

    /// The land that each of [`Study::outlets`] serves.
    pub fn outlines(&self) -> &[Vec<Ring>] {
        self.outlines.get_or_init(|| {
            let mut outlines = vec![Vec::new(); self.site_table.outlets.len()];
            self.site_table
                .open()
                .zip(self.land().outlines())
                .for_each(|((site, _), rings)| outlines[site] = rings);
            outlines
        })
    }

    /// Over the region, the demand, and the sites that could serve them.
    fn measure_distortion(&self) -> f64 {
        let demand = self.demand().into_iter().flat_map(Demand::corners);
        let sites = self
            .site_table
            .open()
            .enumerate()
            .filter(|&(site, (_, outlet))| {
                self.instance().frame.holds(outlet.at) || self.land().radius(site) > 0.0
            })
            .map(|(_, (_, outlet))| outlet.at);
        self.plane
            .distortion(self.region().rings().all().iter().flatten().copied().chain(demand).chain(sites))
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
