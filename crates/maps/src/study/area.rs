//! The polygons of a file: mended and merged in its own coordinates, where its edges are straight.

use partita_core::text::{counted, short};
use partita_core::{Error, Result};
use partita_geometry::plane::{Ring, Vector, edges, winding};
use rayon::prelude::*;

use crate::overlay::Repaired;
use crate::projection::Plane;
use crate::read::{Layer, Place, TANGLED};
use crate::{Crs, Polygon, globe, overlay};

/// Valid polygons in a file's system.
#[derive(Debug)]
pub struct Area {
    pub crs: Crs,
    pub polygons: Vec<Polygon>,
    /// Longitudes are within half a turn of this one.
    meridian: f64,
}

impl Area {
    /// Each row of a layer as an area. A note says what had to be repaired.
    pub fn each(layer: &Layer, crs: &Crs, notes: &mut Vec<String>) -> Vec<Self> {
        let some_points = layer.places.iter().take(1000).flat_map(|place| place.points().take(100));
        let meridian = if crs.is_angular() { globe::mean(some_points)[0] } else { 0.0 };
        let repair = |polygon: &Polygon| match crs.is_angular() {
            true => {
                overlay::repair(&polygon.iter().map(|ring| globe::unwrap(ring, meridian)).collect::<Vec<_>>())
            }
            false => overlay::repair(polygon),
        };
        let mend = |place: &Place| {
            let parts: Vec<Repaired> = if let Place::Polygons(polygons) = place {
                polygons.iter().map(repair).collect()
            } else {
                Vec::new()
            };
            let flaws: Vec<Vector> = parts.iter().flat_map(|part| part.flaws.iter().copied()).collect();
            (
                Self {
                    crs: crs.clone(),
                    polygons: parts.into_iter().flat_map(|part| part.polygons).collect(),
                    meridian,
                },
                flaws,
            )
        };
        let (areas, flaws): (Vec<Self>, Vec<Vec<Vector>>) = layer.places.par_iter().map(mend).unzip();
        if let Some((row, first)) =
            flaws.iter().enumerate().find_map(|(row, flaws)| Some((row, flaws.first()?)))
        {
            let ([x, y], rings) =
                (first.map(|value| short(value, 8)), counted(flaws.iter().map(Vec::len).sum(), "ring"));
            let (name, place) = (&layer.name, layer.locate(row));
            notes.push(format!("{name}: repaired {rings} that touched or crossed itself or another, the first in {place} near {x}, {y}"));
        }
        let rerouted = |(row, place): (usize, &Place)| {
            Some((row, place.rings().find_map(|ring| globe::rerouted(ring))?))
        };
        if crs.is_angular()
            && let Some((row, ends)) = layer.places.iter().enumerate().find_map(rerouted)
        {
            let [from, to] = ends.map(|end| short(end[0], 8));
            notes.push(format!(
                "{}: the edge from longitude {from} to {to} in {} spans over 180°, and was taken the short way \
                 round the globe. For the long way, add a corner along it",
                layer.name,
                layer.locate(row)
            ));
        }
        areas
    }

    /// All the polygons of a layer as one area.
    pub fn whole(layer: &mut Layer, crs: &Crs, skip_bad_rows: bool, notes: &mut Vec<String>) -> Result<Self> {
        let is_stray = |place: &Place| matches!(place, Place::Point(_) | Place::Points(_) | Place::Lines(_));
        let strays = layer.places.iter().filter(|place| is_stray(place)).count();
        if strays == layer.places.len() {
            return Err(Error::invalid(format!("{}: it has no Polygon or MultiPolygon", layer.name)));
        }
        if strays > 0 {
            notes.push(format!("{}: left out {} without an area", layer.name, counted(strays, "feature")));
            layer
                .places
                .iter_mut()
                .filter(|place| is_stray(place))
                .for_each(|place| *place = Place::Polygons(Vec::new()));
        }
        notes.extend(layer.finish(skip_bad_rows)?);
        if layer.places.len() > 1 && overlay::is_tangled(layer.places.iter().flat_map(Place::rings)) {
            return Err(Error::limit(TANGLED).within(&layer.name));
        }
        let merged = Self::each(layer, crs, notes).into_iter().reduce(|mut all, area| {
            all.polygons.extend(area.polygons);
            all
        });
        let empty = || Error::invalid(format!("{}: its polygons have no area", layer.name));
        merged.map(Self::merged).filter(|area| !area.polygons.is_empty()).ok_or_else(empty)
    }

    /// The same area with no part overlapping another.
    pub fn merged(self) -> Self {
        Self { polygons: overlay::union(self.polygons), ..self }
    }

    pub fn project(&self, plane: &Plane) -> Option<Vec<Polygon>> {
        let project = |polygon: &Polygon| {
            polygon.iter().map(|ring| plane.project_ring(&self.crs, ring)).collect::<Option<Polygon>>()
        };
        let mut polygons: Vec<Polygon> = self.polygons.iter().map(project).collect::<Option<_>>()?;
        // Some systems are mirror images of the map.
        if overlay::area(&polygons) < 0.0 {
            polygons.iter_mut().flatten().for_each(|ring: &mut Ring| ring.reverse());
        }
        Some(polygons)
    }

    /// Whether a point of the plane is inside, as the file draws it.
    pub fn contains(&self, plane: &Plane, point: Vector) -> bool {
        plane.locate(&self.crs, point).is_some_and(|Vector([x, y])| {
            let point = [if self.crs.is_angular() { globe::beside(x, self.meridian) } else { x }, y];
            winding(self.polygons.iter().flatten().flat_map(|ring| edges(ring)), &Vector(point))
                .is_none_or(|turns| turns > 0)
        })
    }
}
