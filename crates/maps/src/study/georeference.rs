//! Where on the globe a study is: the plane that it measures in, and the system of a file that names none.
//!
//! The region decides. Without one, the first layer that names its system does, or else the first with any points.

use itertools::Itertools;
use partita_core::{Error, Result};
use partita_geometry::plane::{Bounds, Vector};

use super::area::Area;
use super::crs_inference::{self, CrsInference};
use crate::projection::Plane;
use crate::read::Layer;
use crate::{Crs, Polygon, Source, overlay};

/// How many points of a layer decide where it is.
pub(super) const SAMPLE: usize = 300;

pub(super) struct Georeference {
    pub plane: Plane,
    /// The system of a file that names none.
    pub crs: Crs,
    /// Where the other files are expected.
    bounds: Bounds,
}

/// A region whose file has been read.
pub(super) struct RegionFile {
    pub layer: Layer,
    crs: Crs,
    /// Whether only the tables can tell if it is in degrees after all.
    in_doubt: bool,
    mended: Option<Result<Area>>,
    notes: Vec<String>,
}

impl RegionFile {
    pub fn read(source: &Source, given: Option<&Crs>) -> Result<Self> {
        let mut layer = Layer::read_shapes(source)?;
        let crs = crs_inference::declared(&mut layer, given)?.or(given.cloned()).unwrap_or(Crs::Degrees);
        let in_doubt = matches!(crs, Crs::Other(_))
            && !crs.is_angular()
            && layer.crs.is_none()
            && crs_inference::fits_degrees(&layer);
        Ok(Self { layer, crs, in_doubt, mended: None, notes: Vec::new() })
    }

    pub fn crs(&self) -> &Crs {
        &self.crs
    }

    /// Repairs and merges its polygons, if their system is known. This is slow, and can run beside other reading.
    pub fn mend(&mut self, skip_bad_rows: bool) {
        if !self.in_doubt && self.mended.is_none() {
            let checked = crs_inference::check_region(&self.layer, &self.crs);
            let mend = |()| Area::whole(&mut self.layer, &self.crs, skip_bad_rows, &mut self.notes);
            self.mended = Some(checked.and_then(mend));
        }
    }

    /// The plane round it, with the region as its file draws it and in that plane. `crs` is that of the `tables`.
    pub fn settle<'a>(
        mut self,
        crs: &Crs,
        mut tables: impl Iterator<Item = &'a Layer>,
        skip_bad_rows: bool,
        notes: &mut Vec<String>,
    ) -> Result<(Georeference, Area, Vec<Polygon>)> {
        if std::mem::take(&mut self.in_doubt) {
            let name = crs.name();
            if tables.all(crs_inference::fits_degrees) {
                notes.push(format!(
                    "every coordinate is small enough to be in degrees, but was read in {name}"
                ));
            } else {
                notes.push(format!("{}: read as longitude and latitude, not {name}", self.layer.name));
                self.crs = Crs::Degrees;
            }
        }
        self.mend(skip_bad_rows);
        notes.append(&mut self.notes);
        let mut area = self.mended.expect("its system is known by now")?;
        let plane = Plane::around(&area.polygons.concat(), &self.crs)
            .map_err(|error| error.within(&self.layer.name))?;
        area.crs = plane.fit(&self.crs, notes)?;
        // The layers that are in this system bring its note.
        let crs = plane.fit(crs, &mut Vec::new())?;
        let land = projected(&area, &plane, &self.layer)?;
        let bounds = Bounds::around(land.iter().flatten().flatten().copied());
        Ok((Georeference { plane, crs, bounds }, area, land))
    }
}

/// Some points of a layer, which may stand for a missing region.
pub(super) struct Anchor {
    pub name: String,
    pub points: Vec<Vector>,
    pub crs: Option<Crs>,
}

impl Anchor {
    pub fn of(layer: &mut Layer, given: Option<&Crs>) -> Result<Self> {
        let rows = layer.places.iter().step_by(layer.places.len() / SAMPLE + 1);
        let points = rows.flat_map(|place| place.points().take(2)).collect();
        Ok(Self { name: crs_inference::title(layer), points, crs: crs_inference::declared(layer, given)? })
    }

    /// Leaves out the points that are far from the rest, such as a geocoder's 0, 0.
    fn trimmed(&self) -> Vec<Vector> {
        let median =
            |values: Vec<f64>| values.into_iter().sorted_by(f64::total_cmp).nth(self.points.len() / 2);
        let middle = [0, 1].map(|axis| median(self.points.iter().map(|point| point[axis]).collect()));
        let middle = Vector(middle.map(|value| value.expect("an anchor has points")));
        let usual = median(self.points.iter().map(|point| point.distance(middle)).collect());
        self.points.iter().copied().filter(|point| Some(point.distance(middle) / 30.0) <= usual).collect()
    }
}

impl Georeference {
    /// For a study without a region. With no anchor either, it has no places at all.
    pub fn of_anchors(anchors: Vec<Anchor>, given: Option<&Crs>) -> Result<Self> {
        let anchor = anchors
            .iter()
            .filter(|anchor| !anchor.points.is_empty())
            .min_by_key(|anchor| anchor.crs.is_none());
        let Some(anchor) = anchor else {
            let plane = Plane::around_points(&[Vector::ZERO], &Crs::Plane)?;
            return Ok(Self { bounds: plane.surroundings(), plane, crs: Crs::Plane });
        };
        let own = anchor.crs.as_ref().or(given).unwrap_or(&Crs::Degrees);
        let points = anchor.trimmed();
        crs_inference::check_points(&anchor.name, || points.iter().copied(), own)?;
        let plane = Plane::around_points(&points, own).map_err(|error| error.within(&anchor.name))?;
        let crs = plane.fit(given.unwrap_or(own), &mut Vec::new())?;
        let own = plane.fit(own, &mut Vec::new())?;
        let bounds = Bounds::around(points.iter().filter_map(|&point| plane.project(&own, point)));
        Ok(Self {
            bounds: if plane.is_plain() { bounds } else { bounds.union(&plane.surroundings()) },
            plane,
            crs,
        })
    }

    pub fn inference<'a>(&'a self, given: Option<&'a Crs>) -> CrsInference<'a> {
        CrsInference { plane: &self.plane, region: self.bounds, crs: &self.crs, given, trusted: false }
    }
}

pub(super) fn projected(area: &Area, plane: &Plane, layer: &Layer) -> Result<Vec<Polygon>> {
    let off_the_map =
        || Error::invalid(format!("{}: part of it cannot be put on the region's map", layer.name));
    let polygons = area.project(plane).ok_or_else(off_the_map)?;
    if overlay::area(&polygons).sqrt() > 1e3 * plane.resolution() {
        return Ok(polygons);
    }
    Err(Error::invalid(format!("{}: its polygons are too small to measure at their coordinates", layer.name)))
}
