//! Coordinate reference systems: what a file's numbers mean.
//!
//! An old datum has different shifts to WGS84 in different places. PROJ chooses one for each point,
//! which tears a map along the borders of their areas. Here [`Crs::fitted`] chooses one for a whole
//! study, and says how far that can be off.

mod epsg;
mod wkt;

use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use partita_core::text::excerpt;
use partita_core::{Error, Result};
use partita_geometry::plane::Vector;
use proj4rs::Proj;
use proj4rs::adaptors::transform_vertex_2d;

use crate::globe;
use epsg::{Definition, Shift};

/// With `+ellps` in place of `+datum` the datum shift would be skipped.
static WGS84: LazyLock<Proj> =
    LazyLock::new(|| Proj::from_proj_string("+proj=longlat +datum=WGS84").expect("a constant definition"));

/// A position that may be more than this many metres off gets a note.
const TOLERANCE: f64 = 9.0;

const LAST_EPSG_CODE: u32 = 32_767;

fn unsupported(name: &str, why: &str) -> Error {
    Error::invalid(format!(
        "`{}` is not supported ({}). Convert the files to EPSG:4326",
        excerpt(name),
        excerpt(why)
    ))
}

#[derive(Clone, Debug)]
pub enum Crs {
    /// Plain metres, on no globe.
    Plane,
    /// Longitude and latitude on WGS84.
    Degrees,
    Other(Arc<System>),
}

#[derive(Debug)]
pub struct System {
    name: String,
    definition: Definition,
    /// The one of the definition's shifts that `proj` applies.
    shift: Option<Shift>,
    proj: Proj,
    /// The degrees in a unit of longitude or latitude.
    unit: f64,
}

/// Whether the same numbers mean the same place, apart from the choice among a datum's shifts.
impl PartialEq for Crs {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Other(this), Self::Other(that)) => this.definition == that.definition,
            _ => matches!((self, other), (Self::Plane, Self::Plane) | (Self::Degrees, Self::Degrees)),
        }
    }
}

impl Crs {
    /// Reads `plane`, an EPSG or Esri code in any of its spellings, a PROJ string, or well-known text.
    ///
    /// ```
    /// use partita_maps::Crs;
    ///
    /// assert_eq!(Crs::parse("25833")?.name(), "EPSG:25833");
    /// assert_eq!(Crs::parse("esri:102003")?.name(), "ESRI:102003");
    /// # Ok::<(), partita_core::Error>(())
    /// ```
    pub fn parse(name: &str) -> Result<Self> {
        let name = name.trim();
        let name = name.strip_prefix("+init=").map_or(name, |rest| rest.split(' ').next().unwrap_or(rest));
        if name.starts_with('+') {
            // PROJ means grid files by NAD27, so the shifts of its code stand in.
            let definition = match name.contains("+datum=NAD27") {
                true => Definition::on_datum(&name.replace("+datum=NAD27", "+ellps=clrk66"), 4267),
                false => Definition::of(name),
            };
            return Self::defined(name.into(), definition);
        }
        if name.split_once('[').is_some_and(|(keyword, _)| {
            keyword.trim_end().chars().all(|c| c.is_ascii_alphabetic() || c == '_')
        }) {
            return match wkt::read(name).map_err(|why| unsupported(name, &why))? {
                wkt::Reading::Code(code) => Self::parse(&code.to_string()),
                wkt::Reading::Custom(name, definition) => Self::defined(name, definition),
            };
        }
        let lower = name.to_ascii_lowercase();
        let (authority, last) = lower.rsplit_once([':', '/', '#', ' ']).unwrap_or(("", &lower));
        // The number in a name such as `SIRGAS 2000` is a year.
        let is_code =
            !lower.contains(' ') || ["epsg", "esri", "srid"].iter().any(|it| authority.contains(it));
        let code = match last {
            "plane" if last == lower => return Ok(Self::Plane),
            "crs84" | "crs84h" | "wgs84" => return Ok(Self::Degrees),
            "84" if is_code || authority.ends_with("wgs") || authority.ends_with("crs") => Some(4326),
            "900913" | "102100" => Some(3857),
            _ => last.parse().ok().filter(|_| is_code),
        };
        if matches!(code, Some(4326 | 4979)) {
            return Ok(Self::Degrees);
        }
        let definition = code.and_then(Definition::from_code).ok_or_else(|| {
            let hint =
                "Give an EPSG code such as EPSG:25833, a PROJ string, WKT, or `plane` for plain metres";
            Error::invalid(format!("`{}` is not a known coordinate system. {hint}", excerpt(name)))
        })?;
        let is_esri = code.is_some_and(|code| code > LAST_EPSG_CODE);
        Self::defined(format!("{}:{last}", if is_esri { "ESRI" } else { "EPSG" }), definition)
    }

    fn defined(name: String, definition: Definition) -> Result<Self> {
        let shift = definition.shifts.last().copied();
        Self::build(name, definition, shift)
    }

    fn build(name: String, definition: Definition, shift: Option<Shift>) -> Result<Self> {
        let unsupported = |why: &str| unsupported(&name, why);
        if definition.error.is_infinite() {
            return Err(unsupported("its projection cannot be computed faithfully"));
        }
        let proj = Proj::from_proj_string(&definition.with(shift))
            .map_err(|error| unsupported(&error.to_string()))?;
        if proj.is_geocent() {
            return Err(unsupported("it is not a map"));
        }
        let unit = if definition.projection.contains("+xy_in=grad") { 0.9 } else { 1.0 };
        Ok(Self::Other(Arc::new(System { name, definition, shift, proj, unit })))
    }

    /// The same system with the datum shift that holds at `centre`, and a note if a point there or on
    /// `outline` may be misplaced. Both are in longitude and latitude.
    pub fn fitted(&self, centre: Vector, outline: &[Vector]) -> Result<(Self, Option<String>)> {
        let Self::Other(system) = self else { return Ok((self.clone(), None)) };
        let System { name, definition, .. } = &**system;
        let shifted = |shift| Self::build(name.clone(), definition.clone(), shift);
        let fitted = shifted(definition.shift_at(centre))?;
        let mut error: f64 = 0.0;
        for (shift, points) in &outline.iter().chunk_by(|&&point| definition.shift_at(point)) {
            let local = shifted(shift)?;
            let miss = |&point: &Vector| {
                let given = Self::Degrees.convert(&local, point)?;
                Some(globe::distance(point, fitted.convert(&Self::Degrees, given)?))
            };
            error = points.filter_map(miss).fold(error, f64::max);
        }
        error += definition.error;
        let doubt = if fitted.lacks_shift() {
            Some("no datum shift to WGS84 is known here, so none is made: points may be hundreds of metres off".into())
        } else {
            (error > TOLERANCE).then(|| format!("points may be up to {} m off", error.ceil()))
        };
        let cure = "against files in other systems and in GeoJSON output";
        Ok((fitted, doubt.map(|doubt: String| format!("{}: {doubt}, {cure}", excerpt(name)))))
    }

    /// Whether it is on an old ellipsoid, with nothing to tie that to WGS84. Data on a sphere has
    /// WGS84's latitudes by custom.
    fn lacks_shift(&self) -> bool {
        let Self::Other(system) = self else { return false };
        let (major, minor) = system.proj.ellipse_parameters();
        let terms = system.definition.with(system.shift);
        major != minor
            && (major - WGS84.ellipse_parameters().0).abs() > 2.0
            && !["+towgs84", "+datum", "+nadgrids"].iter().any(|key| terms.contains(key))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Plane => "plane",
            Self::Degrees => "EPSG:4326",
            Self::Other(system) => &system.name,
        }
    }

    /// Whether coordinates are longitude and latitude.
    pub(crate) fn is_angular(&self) -> bool {
        !matches!(self, Self::Plane) && self.proj().is_latlong()
    }

    /// Whether a point of this system has numbers in its range.
    pub(crate) fn holds(&self, Vector([x, y]): Vector) -> bool {
        if self.is_angular() {
            x.abs() * self.unit() <= 360.0 && y.abs() * self.unit() <= 90.0
        } else {
            x.abs() <= 1e12 && y.abs() <= 1e12
        }
    }

    /// Carries a point to another system on the globe.
    pub fn convert(&self, to: &Self, point: Vector) -> Option<Vector> {
        let [x, y] = if self.is_angular() { point.map(|x| (x * self.unit()).to_radians()) } else { point.0 };
        let (x, y) = transform_vertex_2d(self.proj(), to.proj(), (x, y)).ok()?;
        Some(Vector(if to.is_angular() { [x, y].map(|x| x.to_degrees() / to.unit()) } else { [x, y] }))
            .filter(|_| (x + y).is_finite())
    }

    fn proj(&self) -> &Proj {
        if let Self::Other(system) = self { &system.proj } else { &WGS84 }
    }

    fn unit(&self) -> f64 {
        if let Self::Other(system) = self { system.unit } else { 1.0 }
    }
}

#[cfg(test)]
mod tests;
