//! Answers as files for a GIS or a spreadsheet.

use partita_core::Result;
use partita_geometry::plane::Ring;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{Answer, Catchment, Catchments, Finding, NewSite, Outlet, Study};
use crate::Format;
use crate::sheet::{Row, Shape, Sheet};

/// The columns that follow the input's, without those that the answer does not have.
fn figures(site: &Catchment) -> Vec<(&'static str, Value)> {
    let figures = &site.figures;
    let of_demand = |value: Option<f64>| figures.demand.map(|_| json!(value));
    let columns = [
        ("area", Some(json!(figures.area))),
        ("demand", of_demand(figures.demand)),
        ("mean_distance", Some(json!(figures.mean_distance))),
        ("worst_distance", Some(json!(figures.worst_distance))),
        ("demand_mean_distance", of_demand(figures.demand_mean_distance)),
        ("demand_worst_distance", of_demand(figures.demand_worst_distance)),
        ("huff", figures.huff.map(Value::from)),
        ("status", figures.change.map(|_| json!(site.status))),
        ("area_change", figures.change.map(|change| change.area.into())),
        ("demand_change", figures.change.and_then(|change| change.demand).map(Value::from)),
    ];
    columns.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

impl Study {
    /// The bytes of an answer's file.
    pub fn export(&self, answer: &Answer, format: Format) -> Result<Vec<u8>> {
        let groups = match &answer.finding {
            Finding::Catchments(found) => {
                return self.catchments_sheet(found, format).in_plane(self.plane.is_plain()).bytes();
            }
            Finding::Best(found) => [("new", &found.new_sites[..]), ("runner-up", &found.runners_up)],
            Finding::Defended(found) => [("new", &found.new_sites[..]), ("rival", &found.rival_sites)],
        };
        let outlines = if format != Format::Csv { self.new_outlines(answer)? } else { &[] };
        self.sites_sheet(groups, outlines, format).in_plane(self.plane.is_plain()).bytes()
    }

    /// A row for each site, in order, with its catchment as the shape.
    pub(super) fn catchments_sheet(&self, answer: &Catchments, format: Format) -> Sheet {
        let outlines = if format != Format::Csv { self.outlines() } else { &[] };
        let row = |(index, (outlet, site)): (usize, (&Outlet, &Catchment))| Row {
            cells: self
                .site_table
                .cells(outlet, format)
                .into_iter()
                .chain(figures(site).into_iter().map(|column| column.1))
                .collect(),
            shape: outlines.get(index).and_then(|rings| self.polygons(rings)),
        };
        let ours = answer.sites.first().map(figures).unwrap_or_default();
        let columns =
            self.site_table.columns().into_iter().chain(ours.iter().map(|column| column.0.into())).collect();
        Sheet::new(
            format,
            columns,
            self.outlets().par_iter().zip(&answer.sites).enumerate().map(row).collect(),
        )
    }

    /// A row for each site with its point. Those that have an outline then come again with that.
    fn sites_sheet(&self, groups: [(&str, &[NewSite]); 2], outlines: &[Vec<Ring>], format: Format) -> Sheet {
        let sites = || groups.iter().flat_map(|&(role, sites)| sites.iter().map(move |site| (role, site)));
        let cells = |role: &str, site: &NewSite| {
            let input = match self.candidates.as_ref().zip(site.candidate) {
                Some((site_table, row)) => site_table.cells(&site_table.outlets[row], format),
                None => site.given.map(Value::from).into(),
            };
            input
                .into_iter()
                .chain([
                    json!(role),
                    json!(site.gain),
                    json!(site.area),
                    json!(site.demand),
                    json!(site.slack),
                ])
                .collect()
        };
        let point = |site: &NewSite| match self.site_table.crs.name() == self.plane.output_crs().name() {
            true => Some(site.given).filter(|given| self.plane.is_plain() || given[0].abs() <= 180.0),
            false => None,
        };
        let point = |site: &NewSite| {
            point(site).or_else(|| self.plane.unproject(&self.plane.output_crs(), site.point))
        };
        let mut rows: Vec<Row> = sites()
            .map(|(role, site)| Row { cells: cells(role, site), shape: point(site).map(Shape::Point) })
            .collect();
        let row = |((role, site), rings): ((&str, _), &Vec<Ring>)| Row {
            cells: cells(&format!("{role} catchment"), site),
            shape: self.polygons(rings),
        };
        rows.extend(sites().zip(outlines).map(row));
        let axes = if self.site_table.crs.is_angular() { ["lon", "lat"] } else { ["x", "y"] };
        let mut columns = self
            .candidates
            .as_ref()
            .map_or_else(|| axes.map(String::from).into(), |site_table| site_table.columns());
        columns.extend(["role", "gain", "area", "demand", "slack"].map(String::from));
        Sheet::new(format, columns, rows)
    }

    fn polygons(&self, rings: &[Ring]) -> Option<Shape> {
        Some(self.plane.export(rings)).filter(|polygons| !polygons.is_empty()).map(Shape::MultiPolygon)
    }
}
