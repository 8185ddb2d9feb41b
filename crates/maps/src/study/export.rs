//! Answers as files for a GIS or a spreadsheet.

use itertools::Itertools;
use partita_core::Result;
use partita_geometry::plane::{Ring, Vector};
use partita_location::Street;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{Answer, Catchment, Catchments, ClosedSite, Closures, Finding, NewSite, Outlet, Study};
use crate::Format;
use crate::sheet::{Row, Shape, Sheet};

/// The columns that follow the input's, without those that the answer does not have.
fn figures(site: &Catchment) -> Vec<(&'static str, Value)> {
    let figures = &site.figures;
    let of_area = |value: Option<f64>| figures.area.map(|_| json!(value));
    let of_demand = |value: Option<f64>| figures.demand.map(|_| json!(value));
    let columns = [
        ("area", of_area(figures.area)),
        ("demand", of_demand(figures.demand)),
        ("mean_distance", of_area(figures.mean_distance)),
        ("worst_distance", of_area(figures.worst_distance)),
        ("demand_mean_distance", of_demand(figures.demand_mean_distance)),
        ("demand_worst_distance", of_demand(figures.demand_worst_distance)),
        ("huff", figures.huff.map(Value::from)),
        ("status", figures.change.map(|_| json!(site.status))),
        ("area_change", figures.change.and_then(|change| change.area).map(Value::from)),
        ("demand_change", figures.change.and_then(|change| change.demand).map(Value::from)),
    ];
    columns.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

impl Study {
    /// The bytes of an answer's file.
    pub fn export(&self, answer: &Answer, format: Format) -> Result<Vec<u8>> {
        let sheet = match &answer.finding {
            Finding::Catchments(found) => self.catchments_sheet(found, format),
            Finding::Closures(found) => self.closures_sheet(found, format),
            Finding::Best(found) => self.sites_sheet(answer, ("runner-up", &found.runners_up), format)?,
            Finding::Defended(found) => self.sites_sheet(answer, ("rival", &found.rival_sites), format)?,
            Finding::Fewest(_) => self.sites_sheet(answer, ("", &[]), format)?,
        };
        sheet.in_plane(self.plane.is_plain()).credited(answer.setting().attribution).bytes()
    }

    /// A row for each site, in order, with what it serves as the shape: land, or streets, or else only its point.
    pub(super) fn catchments_sheet(&self, answer: &Catchments, format: Format) -> Sheet {
        let shapes = match format {
            Format::Csv => Vec::new(),
            _ if self.is_direct() => self.outlines().par_iter().map(|rings| self.polygons(rings)).collect(),
            _ if self.roads().is_some() => {
                self.lines(&self.streets(&answer.scenario), 0..self.outlets().len())
            }
            _ => self.outlets().iter().map(|outlet| self.point(outlet.at, outlet.given)).collect(),
        };
        let cells = |(outlet, site): (&Outlet, &Catchment)| {
            self.site_table
                .cells(outlet, format)
                .into_iter()
                .chain(figures(site).into_iter().map(|column| column.1))
                .collect()
        };
        let cells: Vec<Vec<Value>> = self.outlets().par_iter().zip(&answer.sites).map(cells).collect();
        let rows = cells
            .into_iter()
            .zip(shapes.into_iter().chain(std::iter::repeat(None)))
            .map(|(cells, shape)| Row { cells, shape });
        let ours = answer.sites.iter().take(1).flat_map(figures).map(|column| column.0.into());
        Sheet::new(format, self.site_table.columns().into_iter().chain(ours).collect(), rows.collect())
    }

    /// A row for each site that closes, with its point.
    fn closures_sheet(&self, answer: &Closures, format: Format) -> Sheet {
        let row = |closed: &ClosedSite| {
            let outlet = &self.outlets()[closed.site];
            let ours = [json!("closed"), json!(closed.loss), json!(closed.area), json!(closed.demand)];
            Row {
                cells: self.site_table.cells(outlet, format).into_iter().chain(ours).collect(),
                shape: self.point(outlet.at, outlet.given),
            }
        };
        let columns =
            self.site_table.columns().into_iter().chain(["role", "loss", "area", "demand"].map(String::from));
        Sheet::new(format, columns.collect(), answer.closed_sites.iter().map(row).collect())
    }

    /// A row with its point for each new site, and for some `others`. Those that open then come again with what they
    /// serve.
    fn sites_sheet(&self, answer: &Answer, others: (&str, &[NewSite]), format: Format) -> Result<Sheet> {
        let groups = [("new", answer.openings()[0]), others];
        let sites = || groups.iter().flat_map(|&(role, sites)| sites.iter().map(move |site| (role, site)));
        let is_listed = self.candidates.is_some() || answer.is_by_trips();
        let places = is_listed.then(|| self.places()).flatten();
        let cells = |role: &str, site: &NewSite| {
            let input = match places.zip(site.candidate) {
                Some((places, candidate)) => places.cells(&places.outlets[candidate], format),
                None => site.given.into_iter().flat_map(|given| given.0).map(Value::from).collect(),
            };
            let ours =
                [json!(role), json!(site.gain), json!(site.area), json!(site.demand), json!(site.slack)];
            input.into_iter().chain(ours).collect()
        };
        let mut rows = sites()
            .map(|(role, site)| Row { cells: cells(role, site), shape: self.point(site.point, site.given) })
            .collect_vec();
        if format != Format::Csv {
            let coverage = self.coverage(answer)?;
            let served = match self.roads() {
                Some(_) => self.lines(&coverage.streets, self.outlets().len()..coverage.sites.len()),
                None => coverage.new_outlines.iter().map(|rings| self.polygons(rings)).collect(),
            };
            rows.extend(sites().zip(served).map(|((role, site), shape)| Row {
                cells: cells(&format!("{role} catchment"), site),
                shape,
            }));
        }
        let axes = if self.site_table.crs.is_angular() { ["lon", "lat"] } else { ["x", "y"] };
        let mut columns = places.map_or_else(|| axes.map(String::from).into(), |places| places.columns());
        columns.extend(["role", "gain", "area", "demand", "slack"].map(String::from));
        Ok(Sheet::new(format, columns, rows))
    }

    /// A point of the plane, by its coordinates in the sites' system if that is the output's. Without any it has no
    /// place.
    fn point(&self, at: Vector, given: Option<Vector>) -> Option<Shape> {
        let (given, output) = (given?, self.plane.output_crs());
        let is_ready =
            self.site_table.crs.name() == output.name() && (self.plane.is_plain() || given[0].abs() <= 180.0);
        if is_ready { Some(given) } else { self.plane.unproject(&output, at) }.map(Shape::Point)
    }

    fn polygons(&self, rings: &[Ring]) -> Option<Shape> {
        Some(self.plane.export(rings)).filter(|polygons| !polygons.is_empty()).map(Shape::MultiPolygon)
    }

    /// The streets of each of some sites.
    fn lines(&self, streets: &[Street], sites: std::ops::Range<usize>) -> Vec<Option<Shape>> {
        let by_site = streets.iter().into_group_map_by(|street| street.site);
        let paths = |streets: &Vec<&Street>| {
            streets.iter().flat_map(|street| self.plane.export_line(&street.path)).collect()
        };
        sites
            .into_par_iter()
            .map(|site| by_site.get(&Some(site)).map(paths).map(Shape::MultiLineString))
            .collect()
    }
}
