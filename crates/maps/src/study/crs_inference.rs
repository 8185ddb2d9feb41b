//! Deciding what a file's numbers mean, and naming the cause when they cannot be right.

use partita_core::text::{counted, excerpt, short};
use partita_core::{Error, Param, Result};
use partita_geometry::plane::{Bounds, Vector};
use rayon::prelude::*;

use crate::Crs;
use crate::projection::Plane;
use crate::read::{Layer, Place};

/// How many rows of a file are tried under each reading.
const SAMPLE: usize = 300;

fn swapped(Vector([x, y]): Vector) -> Vector {
    Vector([y, x])
}

fn shown(point: Vector) -> String {
    point.map(|value| short(value, 9)).join(", ")
}

fn looks_like_metres(name: &str, point: Vector) -> Error {
    Error::invalid(format!(
        "{name}: {} is not a longitude and latitude; these look like metres, and were read as degrees. \
         Name their system with {}, such as {}, or give {} for plain metres",
        shown(point),
        Param::Crs,
        Param::Crs.with("EPSG:25833"),
        Param::Crs.with("plane")
    ))
}

/// A file's name, for a message about its coordinates.
pub fn title(layer: &Layer) -> String {
    format!("{}{}", layer.name, if layer.lacks_prj { ", whose .prj file is missing" } else { "" })
}

pub fn fits_degrees(layer: &Layer) -> bool {
    layer.places.iter().flat_map(Place::points).all(|point| Crs::Degrees.holds(point))
}

/// A size that no coordinate in `crs` passes, if it is anywhere near this region.
pub fn largest(region: &Layer, crs: &Crs) -> f64 {
    let values = region.places.iter().flat_map(Place::points).flat_map(|point| point.0);
    match crs {
        Crs::Plane => 10.0 * values.map(f64::abs).fold(0.0, f64::max),
        _ if crs.is_angular() => 400.0,
        _ => f64::INFINITY,
    }
}

/// The system that a file names, if it does. `given` stands in for one that is not known, and
/// `plane` overrules everything.
pub fn declared(layer: &mut Layer, given: Option<&Crs>) -> Result<Option<Crs>> {
    if layer.lacks_prj && given.is_none() {
        layer.notes.push(format!(
            "its .prj file is missing, so its coordinate system was assumed. {} names it",
            Param::Crs
        ));
    }
    let Some(name) = layer.crs.as_deref().filter(|_| !matches!(given, Some(Crs::Plane))) else {
        return Ok(None);
    };
    match (Crs::parse(name), given) {
        (Ok(crs), _) => Ok(Some(crs)),
        (Err(_), Some(given)) => {
            let (name, stand_in) = (excerpt(name), Param::Crs.with(given.name()));
            layer.notes.push(format!("its own system, `{name}`, cannot be used, so {stand_in} stands in"));
            Ok(Some(given.clone()))
        }
        (Err(error), None) => {
            Err(error.within(format_args!("{}: {} must stand in for its own system", layer.name, Param::Crs)))
        }
    }
}

/// Refuses a region whose numbers are out of range.
pub fn check_region(layer: &Layer, crs: &Crs) -> Result<()> {
    check_points(&title(layer), || layer.places.iter().flat_map(Place::points), crs)
}

/// The same for any points of the file `name`.
pub fn check_points<I: Iterator<Item = Vector>>(name: &str, points: impl Fn() -> I, crs: &Crs) -> Result<()> {
    // Rounding leaves some published outlines a hair past the pole.
    let Some(wrong) = points().find(|point| !crs.holds(Vector(point.map(|value| value * (1.0 - 1e-12)))))
    else {
        return Ok(());
    };
    Err(if !crs.is_angular() {
        Error::limit(format!("{name}: {} is past the largest coordinate, 1e12", shown(wrong)))
    } else if points().all(|point| crs.holds(swapped(point))) {
        Error::invalid(format!(
            "{name}: {} has a latitude past 90°, so latitude and longitude look swapped. Longitude comes first. \
             If these are metres, give {}",
            shown(wrong),
            Param::Crs
        ))
    } else {
        looks_like_metres(name, wrong)
    })
}

/// Where the region is, for judging the other files against it.
pub struct CrsInference<'a> {
    pub plane: &'a Plane,
    pub region: Bounds,
    /// The system of a file that names none.
    pub crs: &'a Crs,
    /// The system that the user named.
    pub given: Option<&'a Crs>,
    /// Whether flags named both coordinate columns, which settles their order.
    pub trusted: bool,
}

impl CrsInference<'_> {
    /// How far a point is from the region's box, in diagonals of the box.
    fn remoteness(&self, crs: &Crs, point: Vector) -> f64 {
        let projected = crs.holds(point).then(|| self.plane.project(crs, point)).flatten();
        projected.map_or(f64::INFINITY, |point| self.remoteness_in_plane(point))
    }

    fn remoteness_in_plane(&self, point: Vector) -> f64 {
        self.region.distance_squared(point).sqrt() / self.region.size().length()
    }

    /// The system that a layer is in. Rows out of its range turn bad.
    pub fn system(&self, layer: &mut Layer, notes: &mut Vec<String>) -> Result<Crs> {
        let mut crs = declared(layer, self.given)?.unwrap_or_else(|| self.crs.clone());
        if !self.plane.is_plain() {
            crs = self.plane.fit(&self.judge(layer, crs, notes)?, notes)?;
        }
        for place in &mut layer.places {
            let wrong = match &*place {
                Place::Point(point) => Some(*point).filter(|&point| !crs.holds(point)),
                other => other.points().find(|&point| !crs.holds(point)),
            };
            if let Some(wrong) = wrong {
                let cause =
                    if crs.holds(swapped(wrong)) { "; latitude and longitude look swapped" } else { "" };
                *place = Place::Bad(format!("{} is out of range{cause}", shown(wrong)));
            }
        }
        Ok(crs)
    }

    fn judge(&self, layer: &Layer, crs: Crs, notes: &mut Vec<String>) -> Result<Crs> {
        let rows = layer.places.iter().step_by(layer.places.len() / SAMPLE + 1);
        let sample: Vec<Vector> = rows.filter_map(|place| place.points().next()).collect();
        let Some(&first) = sample.first() else { return Ok(crs) };
        let share = |test: &dyn Fn(Vector) -> bool| {
            sample.iter().filter(|&&point| test(point)).count() as f64 / sample.len() as f64
        };
        let within = |crs: &Crs, turn: fn(Vector) -> Vector, limit: f64| {
            share(&|point| self.remoteness(crs, turn(point)) <= limit)
        };
        let as_given = std::convert::identity;
        if within(&crs, as_given, 0.05) >= 0.1 {
            return Ok(crs);
        }
        let is_lost = within(&crs, as_given, 1.0) == 0.0;
        let is_swapped = |crs: &Crs| {
            is_lost && within(crs, swapped, 1.0) > 0.5
                || sample.len() >= 3 && within(crs, swapped, 0.05) > 0.8
        };
        if is_lost && !crs.is_angular() && layer.crs.is_none() && within(&Crs::Degrees, as_given, 1.0) > 0.5 {
            notes.push(format!(
                "{}: read as longitude and latitude, since in {} it lies nowhere near the region",
                layer.name,
                crs.name()
            ));
            return Ok(Crs::Degrees);
        }
        let out_of_range = share(&|point| !crs.holds(point)) > 0.5;
        if is_swapped(&crs)
            || is_swapped(&Crs::Degrees)
            || out_of_range && share(&|point| crs.holds(swapped(point))) > 0.9
        {
            let cure = if layer.axes.is_some() {
                format!(
                    "Exchange the two headers, or name them with {} and {}",
                    Param::XColumn,
                    Param::YColumn
                )
            } else if layer.geometry.is_some() {
                "Well-known text puts longitude first; a pair latitude, unless its column is called `lon_lat`"
                    .into()
            } else {
                "GeoJSON and the other formats put longitude first".into()
            };
            let message = format!(
                "{}: latitude and longitude (or x and y) look swapped, here or in the region: {} is not in the region. {cure}",
                layer.name,
                shown(first)
            );
            if !(self.trusted && layer.axes.is_some() && !is_lost) {
                return Err(Error::invalid(message));
            }
            notes.push(message);
        } else if out_of_range && crs.is_angular() {
            return Err(looks_like_metres(&title(layer), first));
        }
        Ok(crs)
    }

    /// Each row's point in the plane. A row that is no single point, or that is plainly misplaced,
    /// turns bad and gets the origin.
    pub fn project(&self, layer: &mut Layer, crs: &Crs, notes: &mut Vec<String>) -> Vec<Vector> {
        let project = |place: &mut Place| {
            let Place::Point(given) = *place else { return Vector::ZERO };
            let point = self.plane.project(crs, given);
            let is_remote = !self.plane.is_plain() && point.is_none_or(|point| self.is_remote(point));
            if is_remote && self.remoteness(crs, swapped(given)) == 0.0 {
                *place = Place::Bad(format!(
                    "{} is far from the region; latitude and longitude look swapped",
                    shown(given)
                ));
            } else if point.is_none() {
                *place = Place::Bad(format!("{} cannot be put on the region's map", shown(given)));
            }
            // A bad row is reported or left out, so its point is never read.
            point.unwrap_or(Vector::ZERO)
        };
        let points: Vec<Vector> = layer.places.par_iter_mut().with_min_len(4096).map(project).collect();
        // A geocoder that fails gives 0, 0. In plain metres that is also a natural corner.
        let origin = self.plane.project(crs, Vector::ZERO);
        let origin_is_odd = !self.plane.is_plain() || origin.is_none_or(|origin| !self.region.holds(origin));
        let (mut zeros, mut remote) = (Vec::new(), Vec::new());
        for (row, place) in layer.places.iter().enumerate() {
            match place {
                Place::Point(given) if *given == Vector::ZERO && origin_is_odd => zeros.push(row),
                Place::Point(_) if self.is_remote(points[row]) => remote.push(row),
                _ => {}
            }
        }
        for (rows, oddity) in
            [(zeros, "at 0, 0, which often stands for no place"), (remote, "far outside the region")]
        {
            if let Some(&first) = rows.first() {
                let (name, rows, first) = (&layer.name, counted(rows.len(), "row"), layer.locate(first));
                notes.push(format!("{name}: {rows} {oddity}, the first at {first}. They count as given"));
            }
        }
        points
    }

    fn is_remote(&self, point: Vector) -> bool {
        self.remoteness_in_plane(point) > 2.0 && self.region.distance_squared(point) > 1e10
    }
}
