//! A first look at a file, for a front end that is handed files without being told what they are.

use partita_core::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::read::columns::{self, Axes};
use crate::read::{Layer, Place, matrix, osm};
use crate::{Columns, CostColumns, Source};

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

/// Words in the name of a file or a layer that tell its part.
const WORDS: [(Role, &[&str]); 5] = [
    (Role::Allowed, &["zoning", "allowed"]),
    (Role::Candidates, &["candidate", "lots"]),
    (Role::Demand, &["demand", "customer", "homes", "population"]),
    (Role::Region, &["region", "boundary", "outline"]),
    (Role::Sites, &["sites", "shops", "stores", "branches", "facilities", "clinics", "schools", "stations"]),
];

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Survey {
    /// The parts that it could play, the likeliest first.
    pub roles: Vec<Role>,
    /// False if the first of `roles` is a guess, which the user should be asked about.
    pub is_certain: bool,
    pub columns: Vec<String>,
    /// The columns that would be taken, were none named.
    pub taken: Columns,
    /// The same for a matrix.
    pub taken_costs: CostColumns,
    /// Whether its rows have coordinates. If not, they need columns to be named, or a matrix.
    pub is_placed: bool,
    /// Whether it is an extract of OpenStreetMap, which needs a way to travel.
    pub is_extract: bool,
    /// Its layers, sheets or folders, if it has several.
    pub layers: Vec<String>,
    /// The one of them that the rest describes. The file must be given with a layer if this is set.
    pub layer: Option<String>,
}

impl Survey {
    /// Describes the layer that `source` names. If it names none and must, the first that can be read stands in.
    pub fn of(source: &Source) -> Result<Self> {
        if osm::is_extract(source) {
            return Ok(Self {
                roles: vec![Role::Roads],
                is_certain: true,
                is_placed: true,
                is_extract: true,
                ..Self::default()
            });
        }
        let mut layers = source.layers()?;
        if layers.len() == 1 {
            layers.clear();
        }
        let survey = Self::of_layer(source).or_else(|error| {
            let mut picked = source.clone();
            let mut others = layers.iter().filter(|_| source.layer.is_none()).take(8);
            let first = others.find_map(|layer| {
                picked.layer = Some(layer.clone());
                Self::of_layer(&picked).ok()
            });
            first.map(|survey| Self { is_certain: false, ..survey }).ok_or(error)
        })?;
        Ok(Self { layers, ..survey })
    }

    fn of_layer(source: &Source) -> Result<Self> {
        let survey = Self { layer: source.layer.clone(), ..Self::default() };
        if let Some((columns, taken_costs)) = matrix::survey(source) {
            return Ok(Self { roles: vec![Role::Costs], is_certain: true, columns, taken_costs, ..survey });
        }
        // The user may yet name the coordinates' columns, or give a matrix.
        let layer = Layer::read_any(source, &Axes { optional: true, ..Axes::default() })?;
        let names = &layer.table.columns;
        let is_placed =
            layer.axes.is_some() || layer.places.iter().any(|place| !matches!(place, Place::Nowhere));
        if !is_placed && names.len() < 2 && columns::usual(names, columns::ID).is_none() {
            Layer::read_any(source, &Axes::default())?;
        }
        let name = |column: Option<usize>| column.map(|column| names[column].clone());
        let usual = |usual| name(columns::usual(names, usual));
        let taken = Columns {
            x: name(layer.axes.map(|axes| axes[0])),
            y: name(layer.axes.map(|axes| axes[1])),
            geometry: name(layer.geometry),
            id: usual(columns::ID),
            name: usual(columns::NAME),
            owner: usual(columns::OWNER),
            weight: usual(columns::WEIGHT),
            size: usual(&["size"]),
        };
        let file = source.name.rsplit(['/', '\\']).next().unwrap_or(&source.name);
        let (mut roles, is_certain) = roles(&layer.places, source.layer.as_deref().unwrap_or(file), &taken);
        roles.extend((!is_placed && names.len() > 2).then_some(Role::Costs));
        Ok(Self {
            roles,
            is_certain: is_certain && is_placed,
            columns: layer.table.columns,
            taken,
            is_placed,
            ..survey
        })
    }
}

/// The parts that a layer could play, and whether its name or its columns settle the first.
fn roles(places: &[Place], title: &str, taken: &Columns) -> (Vec<Role>, bool) {
    use Role::*;
    let count = |test: fn(&Place) -> bool| places.iter().filter(|place| test(place)).count();
    let points = count(|place| matches!(place, Place::Point(_) | Place::Points(_)));
    let lines = count(|place| matches!(place, Place::Lines(_)));
    let areas = count(|place| matches!(place, Place::Polygons(_)));
    let is_mixed = [points, lines, areas].into_iter().filter(|&count| count > 0).count() > 1;
    if lines > points + areas {
        return (vec![Roads], !is_mixed);
    }
    let mut roles =
        if areas > 0 { vec![Region, Allowed, Demand, Sites] } else { vec![Sites, Demand, Candidates] };
    let title = title.to_lowercase();
    let is_called = |(role, words): &&(Role, &[&str])| {
        roles.contains(role) && words.iter().any(|word| title.contains(word))
    };
    let by_name = WORDS.iter().find(is_called).map(|(role, _)| *role);
    let by_columns = match (&taken.weight, &taken.owner) {
        _ if areas == 1 && places.len() == 1 => Some(Region),
        (Some(_), None) => Some(Demand),
        (_, Some(_)) if areas == 0 => Some(Sites),
        _ => None,
    };
    // Polygons of a region often carry their population, and are demand all the same.
    let first = by_name.filter(|&role| role != Region || by_columns.is_none()).or(by_columns);
    roles.sort_by_key(|&role| Some(role) != first);
    let is_contested = by_name == Some(Region) && first != by_name;
    (roles, first.is_some() && !is_mixed && !is_contested)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn survey(name: &str, text: &str) -> Survey {
        Survey::of(&Source::new(name, text)).unwrap()
    }

    #[test]
    fn a_file_s_shapes_columns_and_name_suggest_its_part() {
        let tract = r#"{"type":"Feature","properties":{"pop":5},
            "geometry":{"type":"Polygon","coordinates":[[[0,0],[1,0],[0,1],[0,0]]]}}"#;
        let placemark = "<kml><Placemark><Point><coordinates>1,2</coordinates></Point></Placemark></kml>";
        let cases = [
            ("a.json", tract, Role::Region, true),
            ("a.json", &tract.repeat(2), Role::Demand, true),
            ("regions.json", &tract.repeat(2), Role::Demand, false),
            ("a.json", &tract.replace("pop", "n").repeat(2), Role::Region, false),
            ("Zoning.json", tract, Role::Allowed, true),
            ("a.csv", "x,y,population\n1,2,3", Role::Demand, true),
            ("clinics.csv", "x,y,population\n1,2,3", Role::Sites, true),
            ("a.csv", "x,y,Personen\n1,2,3", Role::Sites, false),
            ("a.csv", "x,y,brand,customers\n1,2,a,3", Role::Sites, true),
            ("candidates.csv", "x,y\n1,2", Role::Candidates, true),
            ("a.csv", "east;north\n1;2", Role::Sites, false),
            ("a.kml", placemark, Role::Sites, false),
            ("a.csv", "from,to,wkt\n1,2,\"LINESTRING (0 0, 1 1)\"", Role::Roads, true),
            ("a.csv", "from_id,to_id,minutes\n1,2,3", Role::Costs, true),
        ];
        for (name, text, role, is_certain) in cases {
            let survey = survey(name, text);
            assert_eq!((survey.roles[0], survey.is_certain), (role, is_certain), "{name}: {text}");
        }
        for text in ["{,", "Dear all"] {
            assert!(Survey::of(&Source::new("a", text)).is_err(), "{text}");
        }
    }

    #[test]
    fn the_columns_that_would_be_taken_are_named() {
        let taken = survey("a.csv", "ID,Store,Lat,Lng,Brand\n1,a,2,3,b").taken;
        assert_eq!(taken, "x=Lng,y=Lat,id=ID,name=Store,owner=Brand".parse().unwrap());
        let taken = survey("a.csv", "origin,destination,km,min\na,b,2,3").taken_costs;
        assert_eq!(taken, "demand=origin,site=destination".parse().unwrap());
    }
}
