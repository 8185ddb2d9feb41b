//! A first look at a file, for a front end that is handed files without being told what they are.

use partita_core::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Source;
use crate::read::columns::{self, Axes};
use crate::read::{Layer, Place};

/// The part that a file plays in a study. Each is the flag of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "MapRole")]
pub enum Role {
    Region,
    Sites,
    Demand,
    Allowed,
    Candidates,
    Roads,
    Costs,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Survey {
    /// The parts that it could play, the likeliest first.
    pub roles: Vec<Role>,
    pub columns: Vec<String>,
}

impl Survey {
    pub fn of(source: &Source) -> Result<Self> {
        use Role::*;
        let (columns, has_polygons, rows) = match Layer::read(source, &Axes::default()) {
            Ok(Layer { table, places, .. }) => {
                (table.columns, places.iter().any(|place| matches!(place, Place::Polygons(_))), places.len())
            }
            // The user may yet name the coordinates' columns.
            Err(error) => (source.likely_header().ok_or(error)?, false, 0),
        };
        let name = source.name.to_lowercase();
        let is_called = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let has = |names| columns::usual(&columns, names).is_some();
        let is_demand = has(columns::WEIGHT) && !has(columns::OWNER) || is_called(&["demand", "customer"]);
        let roles = match has_polygons {
            true if is_called(&["zoning", "allowed"]) => vec![Allowed, Region, Demand, Sites],
            true if is_demand && rows > 1 => vec![Demand, Region, Allowed, Sites],
            true => vec![Region, Allowed, Demand, Sites],
            false if is_called(&["candidate", "lots"]) => vec![Candidates, Sites, Demand],
            false if is_demand => vec![Demand, Sites, Candidates],
            false => vec![Sites, Demand, Candidates],
        };
        Ok(Self { roles, columns })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_s_shapes_columns_and_name_suggest_its_part() {
        let tract = r#"{"type":"Feature","properties":{"pop":5},
            "geometry":{"type":"Polygon","coordinates":[[[0,0],[1,0],[0,1],[0,0]]]}}"#;
        let cases = [
            ("a.json", tract, Role::Region),
            ("a.json", &tract.repeat(2), Role::Demand),
            ("Zoning.json", tract, Role::Allowed),
            ("a.csv", "x,y,population\n1,2,3", Role::Demand),
            ("a.csv", "x,y,brand,customers\n1,2,a,3", Role::Sites),
            ("candidates.csv", "x,y\n1,2", Role::Candidates),
            ("a.csv", "east;north\n1;2", Role::Sites),
        ];
        for (name, text, role) in cases {
            assert_eq!(Survey::of(&Source::new(name, text)).unwrap().roles[0], role, "{text}");
        }
        assert!(Survey::of(&Source::new("a.json", "{,")).is_err());
    }
}
