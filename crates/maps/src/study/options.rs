//! The files of a study, and how to read them and measure trips.

use partita_core::text::excerpt;
use partita_core::{Error, Param, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Columns, CostColumns, Mode, Source};

#[derive(Default)]
pub struct Files {
    pub region: Option<Source>,
    pub sites: Option<Source>,
    pub demand: Option<Source>,
    /// More sites, whose effect is to be shown.
    pub add: Option<Source>,
    /// Polygons that a new site must stand in.
    pub allowed: Option<Source>,
    /// The only points where a new site may stand.
    pub candidates: Option<Source>,
    /// An extract of OpenStreetMap, or a layer of lines.
    pub roads: Option<Source>,
    /// A travel matrix.
    pub costs: Option<Source>,
}

impl Files {
    pub fn new(region: Source) -> Self {
        Self { region: Some(region), ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    /// In a straight line.
    #[default]
    Euclidean,
    /// By the shortest path inside the region.
    Geodesic,
}

/// What a trip on roads is measured by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "MapCost")]
pub enum Cost {
    Distance,
    Time,
}

/// The unit of every cost in an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    Metres,
    Minutes,
    /// Whatever a matrix holds.
    Cost,
}

/// Each field is the flag of its name.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "MapOptions")]
pub struct Options {
    pub crs: Option<String>,
    pub x_column: Option<String>,
    pub y_column: Option<String>,
    pub weight: Option<String>,
    pub owner: Option<String>,
    pub sites_columns: Columns,
    pub demand_columns: Columns,
    pub candidates_columns: Columns,
    pub costs_columns: CostColumns,
    pub skip_bad_rows: bool,
    pub merge_owners: bool,
    pub max_distance: Option<f64>,
    /// A number, perhaps with a unit.
    pub within: Option<String>,
    #[ts(type = r#""euclidean" | "geodesic""#)]
    pub metric: Metric,
    pub mode: Option<Mode>,
    pub cost: Option<Cost>,
    /// Each is `X,Y` or `X,Y,OWNER`.
    pub add: Vec<String>,
    /// Each is a name, or a number from 1.
    pub close: Vec<String>,
    /// The matrix's ids are numbers from 1: of the rows of demand, and of the old sites and then the candidates.
    #[ts(skip)]
    pub costs_by_position: bool,
    /// A lower limit on the pairs of a customer and a site, for a front end that shares its memory.
    #[serde(skip)]
    #[ts(skip)]
    pub most_pairs: Option<usize>,
}

/// The units that a reach may be given in.
const UNITS: [(&[&str], Unit, f64); 6] = [
    (&["m", "metre", "metres", "meter", "meters"], Unit::Metres, 1.0),
    (&["km"], Unit::Metres, 1000.0),
    (&["ft"], Unit::Metres, 0.3048),
    (&["mi", "mile", "miles"], Unit::Metres, 1609.344),
    (&["min", "mins", "minute", "minutes"], Unit::Minutes, 1.0),
    (&["h"], Unit::Minutes, 60.0),
];

impl Options {
    /// The unit of costs, and the reach in that unit. It refuses options that contradict each other.
    pub(super) fn measure(&self, files: &Files, notes: &mut Vec<String>) -> Result<(Unit, Option<f64>)> {
        self.check_travel(files)?;
        let (reach, stated, flag) = self.reach()?;
        let unit = match (self.cost, stated) {
            _ if files.costs.is_some() => Unit::Cost,
            (Some(Cost::Time), _) | (None, Some(Unit::Minutes)) => Unit::Minutes,
            _ => Unit::Metres,
        };
        let name = |unit| if unit == Unit::Minutes { "minutes" } else { "metres" };
        match (unit, stated) {
            (Unit::Cost, Some(stated)) => {
                notes.push(format!("{flag} takes the costs of the matrix to be {}", name(stated)));
            }
            (_, Some(stated)) if stated != unit => {
                let (stated, unit, cost) = (name(stated), name(unit), Param::Cost);
                return Err(Error::invalid(format!(
                    "{flag} is in {stated}, but {cost} measures trips in {unit}"
                )));
            }
            (Unit::Minutes, _) if files.roads.is_none() => {
                return Err(Error::invalid(format!("minutes can be measured only along {}", Param::Roads)));
            }
            _ => {}
        }
        Ok((unit, reach))
    }

    fn check_travel(&self, files: &Files) -> Result<()> {
        let geodesic = Param::Metric.with("geodesic");
        let ways = [
            files.roads.as_ref().map(|_| Param::Roads.to_string()),
            files.costs.as_ref().map(|_| Param::Costs.to_string()),
            (self.metric == Metric::Geodesic).then(|| geodesic.clone()),
        ];
        let fault = match &ways.into_iter().flatten().collect::<Vec<_>>()[..] {
            [first, second, ..] => format!("{first} and {second} each say how people travel; give only one"),
            _ if self.metric == Metric::Geodesic && files.region.is_none() => {
                format!("{geodesic} needs a {} for its paths to stay in", Param::Region)
            }
            _ if self.mode.is_some() && files.roads.is_none() => {
                format!("{} needs {}", Param::Mode, Param::Roads)
            }
            _ if self.costs_columns != CostColumns::default() && files.costs.is_none() => {
                format!("{} needs {}", Param::CostsColumns, Param::Costs)
            }
            _ => return Ok(()),
        };
        Err(Error::invalid(fault))
    }

    /// The reach, the unit that it was stated in, and the option that gave it.
    fn reach(&self) -> Result<(Option<f64>, Option<Unit>, Param)> {
        let is_sane = |reach: f64| reach > 0.0 && reach <= 1e13;
        let text = match (&self.within, self.max_distance) {
            (None, None) => return Ok((None, None, Param::Within)),
            (None, Some(reach)) if is_sane(reach) => {
                return Ok((Some(reach), Some(Unit::Metres), Param::MaxDistance));
            }
            (None, Some(_)) => {
                return Err(Error::invalid(format!(
                    "{} must be a positive number of metres",
                    Param::MaxDistance
                )));
            }
            (Some(_), Some(_)) => {
                let (within, other) = (Param::Within, Param::MaxDistance);
                return Err(Error::invalid(format!(
                    "{within} and {other} both give the reach; give only one"
                )));
            }
            (Some(text), None) => text.trim().to_lowercase(),
        };
        let number = text.trim_end_matches(char::is_alphabetic);
        let unit = match &text[number.len()..] {
            "" => Some((None, 1.0)),
            name => {
                UNITS.iter().find(|unit| unit.0.contains(&name)).map(|&(_, unit, size)| (Some(unit), size))
            }
        };
        match (number.trim().parse::<f64>(), unit) {
            (Ok(number), Some((unit, size))) if is_sane(number * size) => {
                Ok((Some(number * size), unit, Param::Within))
            }
            _ => Err(Error::invalid(format!(
                "{}: give a positive number with a decimal point, and perhaps a unit: 800m, 1.5km, 0.5mi or 15min",
                Param::Within.with(excerpt(&text))
            ))),
        }
    }
}
