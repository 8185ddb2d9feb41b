//! Who goes where, as a table with a row for each point of demand.

use itertools::Itertools;
use partita_core::text::short;
use partita_core::{Error, Param, Result};
use serde_json::{Value, json};

use super::service::{Scenario, Trips};
use super::{Answer, Finding, Goal, Study, Unit};
use crate::Format;
use crate::sheet::{Row, Sheet};

/// A title, and each customer's cell.
type Column = (&'static str, Vec<Value>);

impl Study {
    /// Fails if there is nobody to assign.
    pub fn check_assignments(&self) -> Result<()> {
        match self.demand_table {
            Some(_) => Ok(()),
            None => Err(Error::invalid(format!("{} needs a {} file", Param::Assignments, Param::Demand))),
        }
    }

    /// The bytes of a CSV file: the demand's own columns, then its site and the cost to that.
    pub fn assignments(&self, answer: &Answer) -> Result<Vec<u8>> {
        self.check_assignments()?;
        let table = self.demand_table.as_ref().expect("that was checked");
        let (labels, scenario) = (self.labels(answer), answer.scenario());
        let customers = 0..table.customers().len();
        // Sums along roads leave noise in the last digits. A matrix's costs are written as they came.
        let cost_of = |trips: &Trips, customer| match self.unit {
            Unit::Cost => json!(trips.cost(customer)),
            _ => json!(short(trips.cost(customer), 13).parse::<f64>().ok()),
        };
        let served = |trips: &Trips, [site, cost]: [&'static str; 2]| {
            let cells = |customer| match trips.server(customer) {
                Some(server) => (json!(labels[server]), cost_of(trips, customer)),
                None => (Value::Null, Value::Null),
            };
            let (sites, costs) = customers.clone().map(cells).unzip();
            [(site, sites), (cost, costs)]
        };
        let after = self.trips(scenario, Goal::Demand)?;
        let mut columns: Vec<Column> = served(&after, ["site", "cost"]).into();
        if !matches!(answer.finding, Finding::Catchments(_)) {
            let present = Scenario { open: self.present().open, ..scenario.with(Default::default()) };
            columns.extend(served(&self.trips(&present, Goal::Demand)?, ["site_before", "cost_before"]));
        }
        let column = |title, cell: &dyn Fn(usize) -> Option<Value>| {
            let cells = customers.clone().map(|customer| cell(customer).unwrap_or(Value::Null)).collect_vec();
            cells.iter().any(|cell| !cell.is_null()).then_some((title, cells))
        };
        let too_far = |customer| after.nearest(customer).next().filter(|_| after.server(customer).is_none());
        let tied = |customer| {
            let others = after
                .server(customer)
                .map(|_| after.nearest(customer).skip(1).map(|site| &labels[site]).join("; "));
            others.filter(|others| !others.is_empty()).map(Value::from)
        };
        columns.extend(column("tied_with", &tied));
        columns.extend(column("nearest_site", &|customer| too_far(customer).map(|site| json!(labels[site]))));
        columns
            .extend(column("nearest_cost", &|customer| too_far(customer).map(|_| cost_of(&after, customer))));

        let own = table.attributes.columns();
        let titles = own.iter().cloned().chain(columns.iter().map(|column| column.0.into())).collect();
        let row = |(customer, row): (usize, usize)| {
            let own = (0..own.len()).map(|column| table.attributes.value(row, column, Format::Csv));
            Row {
                cells: own.chain(columns.iter_mut().map(|column| column.1[customer].take())).collect(),
                shape: None,
            }
        };
        Sheet::new(Format::Csv, titles, table.rows().enumerate().map(row).collect())
            .credited(answer.setting().attribution)
            .bytes()
    }

    /// What each site is called: its name, else its id, else its number. Beside old sites, a new one's number says so.
    fn labels(&self, answer: &Answer) -> Vec<String> {
        let old = self.outlets().iter().zip(1..).map(|(outlet, number): (_, usize)| {
            self.site_table.label(outlet).map_or_else(|| number.to_string(), String::from)
        });
        let new = answer.openings().into_iter().zip(["new", "rival"]).flat_map(|(sites, role)| {
            sites.iter().zip(1..).map(move |(site, number)| {
                let label = site
                    .candidate
                    .zip(self.places())
                    .and_then(|(candidate, places)| places.label(&places.outlets[candidate]));
                match (label, site.row) {
                    (Some(label), _) => label.into(),
                    (_, Some(row)) if self.outlets().is_empty() => row.to_string(),
                    (_, row) => format!("{role} {}", row.unwrap_or(number)),
                }
            })
        });
        old.chain(new).collect()
    }
}
