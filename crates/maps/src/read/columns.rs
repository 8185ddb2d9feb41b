//! Finding columns by their usual names, or by the names that flags give.
//!
//! Names match without regard to case, spaces or punctuation: `Longitude (deg)` is `longitude_deg`.

use partita_core::text::{excerpt, listed};
use partita_core::{Error, Param, Result};

use super::Columns;

const DEGREES: [&[&str]; 2] = [
    &[
        "longitude",
        "lon",
        "lng",
        "long",
        "decimallongitude",
        "stoplon",
        "intptlon",
        "intptlong",
        "längengrad",
    ],
    &["latitude", "lat", "decimallatitude", "stoplat", "intptlat", "breitengrad"],
];
const GRID: [&[&str]; 2] = [
    &["x", "easting", "eastings", "pointx", "xcoord", "xcoordinate"],
    &["y", "northing", "northings", "pointy", "ycoord", "ycoordinate"],
];
const UNITS: [&str; 7] = ["", "deg", "degrees", "dd", "wgs84", "m", "ft"];

pub const WEIGHT: &[&str] = &[
    "weight",
    "weights",
    "demand",
    "population",
    "pop",
    "totalpopulation",
    "totalpop",
    "count",
    "people",
    "residents",
    "inhabitants",
    "customers",
    "households",
    "einwohner",
];
pub const OWNER: &[&str] = &["owner", "brand", "chain", "operator", "company"];
pub const NAME: &[&str] = &["name", "sitename", "storename", "site", "store", "label", "title", "id"];

pub const ID: &[&str] = &["id", "geoid", "code", "key", "siteid", "storeid", "name", "objectid", "fid"];
pub const GEOMETRY: &[&str] =
    &["wkt", "geometry", "geom", "thegeom", "shape", "location", "coordinates", "latlon", "latlng"];

fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The column with the first of `names` that any has.
pub fn usual(columns: &[String], names: &[&str]) -> Option<usize> {
    let keys: Vec<String> = columns.iter().map(|column| key(column)).collect();
    names.iter().find_map(|name| keys.iter().position(|key| key == name))
}

/// A column that an option names, or that is found by its usual names.
pub struct Purpose {
    pub param: Param,
    pub usual: &'static [&'static str],
    /// Whether a column with this name and this first value could serve too.
    pub could_be: fn(&str, &str) -> bool,
}

pub const OWNERS: Purpose =
    Purpose { param: Param::Owner, usual: OWNER, could_be: |name, _| OWNER.contains(&key(name).as_str()) };

/// `POP2000` and `n_households` are not taken unasked, but a user may have meant them.
pub const WEIGHTS: Purpose = Purpose {
    param: Param::Weight,
    usual: WEIGHT,
    could_be: |name, value| {
        let key = key(name);
        // `count` begins too many other words.
        let is_in = |usual: &&str| if *usual == "count" { key.ends_with(usual) } else { key.contains(usual) };
        WEIGHT.iter().any(is_in) && value.starts_with(|c: char| c.is_ascii_digit())
    },
};

pub fn named(columns: &[String], name: &str) -> Option<usize> {
    let wanted = key(name);
    let exact = columns.iter().position(|column| column == name);
    exact.or_else(|| columns.iter().position(|column| !wanted.is_empty() && key(column) == wanted))
}

/// The column that `param` names, or else the one with a usual name.
pub fn choose(
    columns: &[String],
    given: Option<&str>,
    param: Param,
    names: &[&str],
) -> Result<Option<usize>> {
    let Some(name) = given else { return Ok(usual(columns, names)) };
    let missing = || {
        Error::invalid(format!("there is no column `{}` for {param}. {}", excerpt(name), inventory(columns)))
    };
    named(columns, name).map(Some).ok_or_else(missing)
}

/// Whether the name of a column of pairs puts longitude first, as `lon_lat` and `xy` do.
pub fn says_longitude_first(name: &str) -> bool {
    let key = key(name);
    let longitude = key.find("lon").or(key.find("lng"));
    key == "xy" || longitude.zip(key.find("lat")).is_some_and(|(longitude, latitude)| longitude < latitude)
}

/// Some names, or the first of many, for a message.
pub fn quoted_list(names: &[String]) -> String {
    let more = (names.len() > 25).then(|| format!("{} more", names.len() - 25));
    listed(names.iter().take(25).map(|name| format!("`{}`", excerpt(name))).chain(more))
}

/// A sentence that lists the columns.
pub fn inventory(columns: &[String]) -> String {
    if columns.is_empty() {
        return "The file has no columns".into();
    }
    format!("The columns are {}", quoted_list(columns))
}

/// How to find the coordinate columns.
#[derive(Clone, Debug, Default)]
pub struct Axes {
    /// Names from flags. A file that lacks one falls back on the usual names.
    pub given: [Option<String>; 2],
    /// Whether x and y come before longitude and latitude, in a file that has both.
    pub projected: bool,
    /// No x or y is much larger, which may show that `12,345` has a decimal comma.
    pub largest: f64,
    /// The columns named for this file alone. Its `x`, `y` and `geometry` come before all else, and must exist.
    pub own: Columns,
    /// The option that gave `own`, for messages.
    pub own_param: Option<Param>,
    /// Whether a row may be [`super::Place::Nowhere`], and a table may have no coordinates at all.
    pub optional: bool,
    /// Whether only shapes are wanted, so that a column of them comes before x and y.
    pub shapes_first: bool,
}

/// Whether a column's name says that it is one axis of a family.
fn is_axis(name: &str, key: &str) -> bool {
    key.strip_prefix(name).is_some_and(|unit| UNITS.contains(&unit))
}

impl Axes {
    /// The largest value that the coordinate column of this name can hold.
    pub fn largest(&self, column: &str) -> f64 {
        let key = key(column);
        if DEGREES.concat().iter().any(|name| is_axis(name, &key)) { 360.0 } else { self.largest }
    }

    pub fn has_own_axes(&self) -> bool {
        self.own.x.is_some() || self.own.y.is_some()
    }

    pub fn find(&self, columns: &[String]) -> Option<[usize; 2]> {
        let keys: Vec<String> = columns.iter().map(|column| key(column)).collect();
        let axis = |family: [&[&str]; 2], axis: usize| {
            if let Some(own) = [&self.own.x, &self.own.y][axis] {
                return named(columns, own);
            }
            let given = self.given[axis].as_deref().and_then(|name| named(columns, name));
            given.or_else(|| {
                family[axis].iter().find_map(|name| keys.iter().position(|key| is_axis(name, key)))
            })
        };
        let families = if self.projected { [GRID, DEGREES] } else { [DEGREES, GRID] };
        families
            .into_iter()
            .find_map(|family| Some([axis(family, 0)?, axis(family, 1)?]).filter(|[x, y]| x != y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(header: &str, projected: bool) -> Option<[usize; 2]> {
        Axes { projected, ..Axes::default() }.find(&header.split(',').map(String::from).collect::<Vec<_>>())
    }

    #[test]
    fn coordinates_are_found_by_their_usual_names() {
        assert_eq!(find("name,latitude_deg,longitude_deg", false), Some([2, 1]));
        assert_eq!(find("LNG,Lat (deg)", false), Some([0, 1]));
        assert_eq!(find("Easting (m),Northing (m)", false), Some([0, 1]));
        assert_eq!(find("x,y,lon,lat", false), Some([2, 3]));
        assert_eq!(find("x,y,lon,lat", true), Some([0, 1]));
        assert_eq!(find("long_name,latest,x", false), None);
    }
}
