//! Which ways of OpenStreetMap a traveller may use, in which direction, and how fast.

use std::str::FromStr;

use partita_core::text::excerpt;
use partita_core::{Error, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A way to travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "TravelMode")]
pub enum Mode {
    Walk,
    Bike,
    Drive,
}

/// Metres a minute in a kilometre an hour.
const KMH: f64 = 1000.0 / 60.0;

/// Values of `highway` that are no road yet, no longer, or not for the public.
const CLOSED: [&str; 6] = ["construction", "proposed", "abandoned", "raceway", "bus_guideway", "busway"];
const MOTORWAYS: [&str; 2] = ["motorway", "motorway_link"];

/// The classes of road that are open to cars, with the kilometres an hour where `maxspeed` says nothing.
const ROADS: [(&str, f64); 15] = [
    ("motorway", 100.0),
    ("motorway_link", 60.0),
    ("trunk", 80.0),
    ("trunk_link", 50.0),
    ("primary", 60.0),
    ("primary_link", 40.0),
    ("secondary", 50.0),
    ("secondary_link", 40.0),
    ("tertiary", 40.0),
    ("tertiary_link", 30.0),
    ("unclassified", 30.0),
    ("residential", 30.0),
    ("road", 30.0),
    ("service", 15.0),
    ("living_street", 10.0),
];

/// The kilometres an hour on a way of another class that a tag opens to cars.
const CRAWL: f64 = 10.0;

const PERMITS: [&str; 4] = ["yes", "designated", "permissive", "destination"];
const BARS: [&str; 9] =
    ["no", "private", "agricultural", "forestry", "emergency", "military", "bus", "psv", "delivery"];

impl FromStr for Mode {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "walk" => Ok(Self::Walk),
            "bike" => Ok(Self::Bike),
            "drive" => Ok(Self::Drive),
            _ => Err(Error::syntax(format!(
                "`{}` is no way to travel. Give walk, bike or drive",
                excerpt(text)
            ))),
        }
    }
}

impl Mode {
    /// Metres a minute where nothing says more, as on a layer of lines. For driving that is 30 km/h.
    pub fn speed(self) -> f64 {
        match self {
            Self::Walk => 80.0,
            Self::Bike => 250.0,
            Self::Drive => 30.0 * KMH,
        }
    }

    /// Metres a minute along a way and against it, with 0 for a direction that is barred.
    pub(super) fn speeds<'a>(self, tag: impl Fn(&str) -> Option<&'a str>) -> [f32; 2] {
        let Some(class) = tag("highway").filter(|class| !CLOSED.contains(class)) else { return [0.0; 2] };
        let speeds = match self {
            Self::Walk => walking(class, tag),
            Self::Bike => cycling(class, tag),
            Self::Drive => driving(class, tag),
        };
        speeds.unwrap_or([0.0; 2]).map(|speed| speed as f32)
    }
}

fn walking<'a>(class: &str, tag: impl Fn(&str) -> Option<&'a str>) -> Option<[f64; 2]> {
    let is_barred =
        MOTORWAYS.contains(&class) || matches!(tag("foot").or(tag("access")), Some("no" | "private"));
    (!is_barred).then_some([Mode::Walk.speed(); 2])
}

fn cycling<'a>(class: &str, tag: impl Fn(&str) -> Option<&'a str>) -> Option<[f64; 2]> {
    let own = tag("bicycle");
    if own == Some("dismount") {
        return walking(class, tag);
    }
    let is_road = ROADS.iter().any(|road| road.0 == class)
        && !MOTORWAYS.contains(&class)
        && tag("motorroad") != Some("yes");
    let is_usual = is_road || ["cycleway", "path", "track"].contains(&class);
    if !is_open(is_usual, own, tag("vehicle").or(tag("access"))) {
        return None;
    }
    let has_contraflow = ["cycleway", "cycleway:left", "cycleway:right", "cycleway:both"]
        .into_iter()
        .any(|key| tag(key).is_some_and(|lane| lane.starts_with("opposite")))
        || ["cycleway:left:oneway", "cycleway:right:oneway"].into_iter().any(|key| {
            let against = if tag("oneway") == Some("-1") { "yes" } else { "-1" };
            tag(key).is_some_and(|way| way == "no" || way == against)
        });
    let oneway = tag("oneway:bicycle").or(has_contraflow.then_some("no"));
    Some(directions(oneway, class, tag).map(|is_open| if is_open { Mode::Bike.speed() } else { 0.0 }))
}

fn driving<'a>(class: &str, tag: impl Fn(&str) -> Option<&'a str>) -> Option<[f64; 2]> {
    let usual = ROADS.iter().find(|road| road.0 == class).map(|road| road.1);
    let own = tag("motorcar").or(tag("motor_vehicle"));
    if class == "steps" || !is_open(usual.is_some(), own, tag("vehicle").or(tag("access"))) {
        return None;
    }
    let open = directions(tag("oneway:motorcar").or(tag("oneway:motor_vehicle")), class, &tag);
    let limit = |key| tag(key).or(tag("maxspeed")).and_then(speed_limit).or(usual).unwrap_or(CRAWL);
    let limits = ["maxspeed:forward", "maxspeed:backward"].map(limit);
    Some([0, 1].map(|way| if open[way] { limits[way] * KMH } else { 0.0 }))
}

/// A mode's `own` tag decides. A `general` one can close a way, but cannot open one of the wrong class.
fn is_open(is_usual: bool, own: Option<&str>, general: Option<&str>) -> bool {
    // A list such as `agricultural;forestry` bars only if each of its values does.
    let is_barred =
        own.or(general).is_some_and(|values| values.split(';').all(|value| BARS.contains(&value.trim())));
    !is_barred && (is_usual || own.is_some_and(|value| PERMITS.contains(&value)))
}

/// Whether a way is open forward and backward. The mode's `own` rule comes before `oneway`.
fn directions<'a>(own: Option<&'a str>, class: &str, tag: impl Fn(&str) -> Option<&'a str>) -> [bool; 2] {
    match own.or(tag("oneway")) {
        Some("yes" | "true" | "1") => [true, false],
        Some("-1" | "reverse") => [false, true],
        Some("no" | "false" | "0" | "alternating") => [true, true],
        // It runs one way or the other by the hour, so neither can be relied on.
        Some("reversible") => [false, false],
        _ => [true, class != "motorway" && !matches!(tag("junction"), Some("roundabout" | "circular"))],
    }
}

/// The kilometres an hour in a value of `maxspeed`. Of several, the first.
fn speed_limit(value: &str) -> Option<f64> {
    let value = value.split([';', '|']).next()?.trim();
    let (number, unit) =
        value.split_at(value.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(value.len()));
    let limit = match unit.trim() {
        "none" => 130.0,
        "walk" => 5.0,
        "" | "km/h" | "kmh" | "kph" => number.parse().ok()?,
        "mph" => number.parse::<f64>().ok()? * 1.609_344,
        zone if zone.ends_with(":urban") => 50.0,
        zone => zone.split_once(":zone")?.1.trim_start_matches(':').parse().ok()?,
    };
    (1.0..=300.0).contains(&limit).then_some(limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_decide_who_goes_which_way_and_how_fast() {
        // Each pair is forward and backward: whether it can be walked or cycled, and the km/h by car.
        let cases = [
            ("building=yes", [0, 0], [0, 0], [0, 0]),
            ("highway=construction foot=yes bicycle=yes motorcar=yes", [0, 0], [0, 0], [0, 0]),
            ("highway=residential", [1, 1], [1, 1], [30, 30]),
            ("highway=residential oneway=yes", [1, 1], [1, 0], [30, 0]),
            ("highway=residential oneway=-1 maxspeed=20mph", [1, 1], [0, 1], [0, 32]),
            ("highway=residential oneway=yes oneway:bicycle=no", [1, 1], [1, 1], [30, 0]),
            ("highway=residential oneway=yes cycleway:left=opposite_lane", [1, 1], [1, 1], [30, 0]),
            ("highway=residential oneway=yes cycleway:left:oneway=-1", [1, 1], [1, 1], [30, 0]),
            ("highway=primary junction=roundabout maxspeed=signals", [1, 1], [1, 0], [60, 0]),
            ("highway=primary maxspeed=70;50 maxspeed:backward=DE:zone30", [1, 1], [1, 1], [70, 30]),
            ("highway=primary oneway=reversible maxspeed=0", [1, 1], [0, 0], [0, 0]),
            ("highway=motorway foot=yes maxspeed=none", [0, 0], [0, 0], [130, 0]),
            ("highway=motorway oneway=no", [0, 0], [0, 0], [100, 100]),
            ("highway=trunk motorroad=yes foot=no", [0, 0], [0, 0], [80, 80]),
            ("highway=service access=private", [0, 0], [0, 0], [0, 0]),
            ("highway=service access=no foot=yes bicycle=designated", [1, 1], [1, 1], [0, 0]),
            ("highway=service vehicle=no motor_vehicle=destination", [1, 1], [0, 0], [15, 15]),
            ("highway=unclassified motor_vehicle=agricultural;forestry", [1, 1], [1, 1], [0, 0]),
            ("highway=footway access=yes", [1, 1], [0, 0], [0, 0]),
            ("highway=footway bicycle=yes", [1, 1], [1, 1], [0, 0]),
            ("highway=track motorcar=yes", [1, 1], [1, 1], [10, 10]),
        ];
        for (tags, walk, bike, drive) in cases {
            let tag = |key: &str| tags.split(' ').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
            let speeds = |mode: Mode, unit: f64| {
                mode.speeds(tag).map(|speed| (f64::from(speed) / unit).round() as u32)
            };
            let found = [speeds(Mode::Walk, 80.0), speeds(Mode::Bike, 250.0), speeds(Mode::Drive, KMH)];
            assert_eq!(found, [walk, bike, drive], "{tags}");
        }
    }
}
