//! From an extract of OpenStreetMap or a layer of lines to a road network in the study's plane.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use partita_core::text::counted;
use partita_core::{Error, Param, Result};
use partita_geometry::plane::Vector;
use partita_location::{Road, RoadCosts, RoadNetwork};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Unit;
use super::attributes::Attributes;
use super::crs_inference::CrsInference;
use super::georeference::{Anchor, SAMPLE};
use crate::read::osm::{self, Segment, Streets};
use crate::read::{Layer, Place};
use crate::{Crs, Mode, Source, globe, words};

/// A point this many metres from every road gets a note. A file whose points are all `ASTRAY` is refused.
const FAR: f64 = 500.0;
const ASTRAY: f64 = 20_000.0;

pub(super) enum RoadFile {
    Extract(String, Streets),
    Lines(Layer, Mode),
}

pub(super) struct Roads {
    pub network: Arc<RoadNetwork>,
    name: String,
    /// The credit that the data's licence asks for.
    pub attribution: Option<&'static str>,
    /// The customers of each goal on the network, once they are needed.
    pub customers: [OnceLock<RoadCosts>; 2],
}

impl RoadFile {
    pub fn read(source: &Source, mode: Option<Mode>) -> Result<Self> {
        if !osm::is_extract(source) {
            return Ok(Self::Lines(Layer::read_shapes(source)?, mode.unwrap_or(Mode::Walk)));
        }
        let Some(mode) = mode else {
            return Err(Error::invalid(format!(
                "{}: an extract of OpenStreetMap needs {}, which is walk, bike or drive",
                source.name,
                Param::Mode
            )));
        };
        Ok(Self::Extract(source.name.clone(), osm::read(source, mode)?))
    }

    pub fn anchor(&mut self, given: Option<&Crs>) -> Result<Anchor> {
        match self {
            Self::Lines(layer, _) => Anchor::of(layer, given),
            Self::Extract(name, streets) => Ok(Anchor {
                name: name.clone(),
                points: streets.points.iter().copied().step_by(streets.points.len() / SAMPLE + 1).collect(),
                crs: Some(Crs::Degrees),
            }),
        }
    }

    pub fn network(
        self,
        inference: &CrsInference,
        unit: Unit,
        skip_bad_rows: bool,
        notes: &mut Vec<String>,
    ) -> Result<Roads> {
        let plane = inference.plane;
        let attribution =
            matches!(self, Self::Extract(..)).then_some("Roads © OpenStreetMap contributors, ODbL");
        let (name, crs, streets) = match self {
            Self::Extract(name, _) if plane.is_plain() || matches!(inference.given, Some(Crs::Plane)) => {
                let plain = Param::Crs.with("plane");
                return Err(Error::invalid(format!(
                    "{name}: an extract lies on the globe, so it cannot go with {plain}"
                )));
            }
            Self::Extract(name, streets) => (name, Crs::Degrees, streets),
            Self::Lines(mut layer, mode) => {
                let crs = inference.system(&mut layer, notes)?;
                let streets = joined(&layer, mode);
                if !streets.segments.is_empty() {
                    notes.extend(layer.finish(skip_bad_rows)?);
                }
                (layer.name, crs, streets)
            }
        };
        notes.extend(streets.notes);
        // Each node in the plane, and in space for its true distance from the next.
        let place = |&point: &Vector| {
            if plane.is_plain() {
                return plane.project(&crs, point).map(|at| (at, at.resized()));
            }
            let degrees =
                if matches!(crs, Crs::Degrees) { point } else { crs.convert(&Crs::Degrees, point)? };
            Some((plane.project(&crs, point)?, globe::geocentric(degrees)))
        };
        let nodes: Option<(Vec<Vector>, Vec<Vector<3>>)> =
            streets.points.par_iter().with_min_len(1024).map(place).collect();
        let (nodes, space) =
            nodes.ok_or_else(|| Error::invalid(format!("{name}: part of it cannot be put on the map")))?;
        let road = |segment: &Segment| {
            let chord = space[segment.ends[0] as usize].distance(space[segment.ends[1] as usize]);
            let metres = if plane.is_plain() { chord } else { globe::arc(chord) };
            let cost = |speed: f32| match unit {
                _ if speed == 0.0 => f64::INFINITY,
                Unit::Minutes => metres / f64::from(speed),
                _ => metres,
            };
            Road { ends: segment.ends, metres, costs_to: [segment.speeds[1], segment.speeds[0]].map(cost) }
        };
        let leg_cost = if unit == Unit::Minutes { 1.0 / Mode::Walk.speed() } else { 1.0 };
        let network = RoadNetwork::new(&nodes, streets.segments.iter().map(road).collect(), leg_cost)
            .ok_or_else(|| {
                Error::invalid(format!(
                    "{name}: it has no lines that can be travelled, so it is no road network"
                ))
            })?;
        if network.scraps() > 0.0 {
            let length = words::length(network.scraps());
            notes.push(format!(
                "{name}: left out {length} of road in small pieces that cannot be both entered and left"
            ));
        }
        Ok(Roads { network: Arc::new(network), name, attribution, customers: Default::default() })
    }
}

/// The lines of a layer as two-way streets, which meet where they share a vertex.
fn joined(layer: &Layer, mode: Mode) -> Streets {
    let mut streets = Streets::default();
    let mut numbers = FxHashMap::default();
    let mut strays = 0;
    for place in &layer.places {
        let Place::Lines(lines) = place else {
            strays += usize::from(!matches!(place, Place::Bad(_)));
            continue;
        };
        for line in lines {
            let number = |&point: &Vector| {
                *numbers.entry(point.key()).or_insert_with(|| {
                    streets.points.push(point);
                    streets.points.len() as u32 - 1
                })
            };
            let segment = |(from, to)| Segment { ends: [from, to], speeds: [mode.speed() as f32; 2] };
            streets.segments.extend(line.iter().map(number).tuple_windows().map(segment));
        }
    }
    streets.notes.extend(
        (strays > 0)
            .then(|| format!("{}: left out {} without a line", layer.name, counted(strays, "feature"))),
    );
    streets
}

impl Roads {
    /// A note on the rows of a file that lie far from every road. `legs` has (row, metres) for each.
    pub fn check_legs(
        &self,
        file: &Attributes,
        legs: impl Iterator<Item = (usize, f64)>,
    ) -> Result<Option<String>> {
        let (mut nearest, mut far) = (f64::INFINITY, Vec::new());
        for (row, metres) in legs {
            nearest = nearest.min(metres);
            far.extend((metres > FAR).then_some((row, metres)));
        }
        let Some(&(row, farthest)) = far.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else { return Ok(None) };
        let (name, roads) = (&file.layer.name, &self.name);
        if nearest > ASTRAY {
            return Err(Error::invalid(format!(
                "{name}: its points are all at least {} from every road of {roads}. The two files are of different \
                 places, or one's coordinates need {}",
                words::length(nearest),
                Param::Crs
            )));
        }
        Ok(Some(format!(
            "{name}: {} over {} from every road of {roads}, the farthest {} at {}. The way to the road is taken as a \
             straight walk",
            counted(far.len(), "point"),
            words::length(FAR),
            file.describe(row),
            words::length(farthest)
        )))
    }
}
