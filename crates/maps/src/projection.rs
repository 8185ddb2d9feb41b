//! The one plane in which a study measures: Lambert's azimuthal equal-area projection of the WGS84
//! ellipsoid, centred on the region.
//!
//! Areas in it are true. Distances are true at the centre and drift with the square of the way
//! from there, which [`Plane::distortion`] measures.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use partita_core::{Error, Param, Result};
use partita_geometry::plane::{Bounds, Ring, Vector};

use crate::globe::RADIUS;
use crate::overlay::Grid;
use crate::{Crs, Polygon, globe};

/// The farthest that a region may reach from its centre, in metres. Distances there are 5% off.
const MAX_RADIUS: f64 = 4.0e6;
/// How far a projected edge may stray from its true curve, as a share of the region's size.
const STRAY: f64 = 1e-7;
/// Without a region, a study on the globe counts as at least this many metres across.
const LEAST_EXTENT: f64 = 10_000.0;

#[derive(Clone, Debug)]
pub struct Plane {
    /// [`Crs::Plane`] when the input is plain metres, which are only shifted.
    system: Crs,
    /// The origin, in degrees or plain metres.
    centre: Vector,
    /// The diagonal of the region's bounding box, in metres.
    extent: f64,
    /// Some points of the region's outline, in degrees.
    landmarks: Vec<Vector>,
}

impl Plane {
    /// The plane for a region whose rings are in `crs`.
    pub(crate) fn around(rings: &[Ring], crs: &Crs) -> Result<Self> {
        if matches!(crs, Crs::Plane) {
            let bounds = Bounds::around(rings.iter().flatten().copied());
            let extent = bounds.size().length();
            // A round origin keeps round coordinates exact.
            let unit = extent.log2().ceil().exp2();
            return Ok(Self {
                system: Crs::Plane,
                centre: Vector(bounds.low.map(|low| (low / unit).trunc() * unit)),
                extent,
                landmarks: Vec::new(),
            });
        }
        let outside = || Error::invalid(format!("the region lies outside what {} covers", crs.name()));
        let degrees =
            |point| if matches!(crs, Crs::Degrees) { Some(point) } else { crs.convert(&Crs::Degrees, point) };
        let landmarks: Vec<Vector> =
            landmarks(rings).into_iter().map(degrees).collect::<Option<_>>().ok_or_else(outside)?;
        let too_large = || {
            Error::limit(format!(
                "the region is too large for one plane: it reaches over 4,000 km from its centre. \
                 Split it, or leave out far-off parts. If its coordinates are not degrees, give {}",
                Param::Crs
            ))
        };
        let mut plane = Self::centred(globe::mean(landmarks.iter().copied()))?;
        let mut points = Vec::new();
        for round in 0..3 {
            if round > 0 {
                let middle = Bounds::around(points.iter().copied()).middle();
                plane = Self::centred(plane.unproject(&Crs::Degrees, middle).ok_or_else(too_large)?)?;
            }
            points = landmarks
                .iter()
                .map(|&point| plane.project(&Crs::Degrees, point))
                .collect::<Option<_>>()
                .ok_or_else(too_large)?;
        }
        if points.iter().any(|&point| point.length() > MAX_RADIUS) {
            return Err(too_large());
        }
        Ok(Self { extent: Bounds::around(points).size().length(), landmarks, ..plane })
    }

    /// The plane for a study that has only points, which may all be at one place.
    pub(crate) fn around_points(points: &[Vector], crs: &Crs) -> Result<Self> {
        let mut rings: Vec<Ring> = points.iter().map(|&point| vec![point]).collect();
        if matches!(crs, Crs::Plane) && points.iter().all(|&point| point == points[0]) {
            rings.push(vec![points[0] + Vector([1.0, 1.0])]);
        }
        let plane = Self::around(&rings, crs)?;
        Ok(Self { extent: plane.extent.max(if plane.is_plain() { 0.0 } else { LEAST_EXTENT }), ..plane })
    }

    /// A box about the origin of a plane on the globe, as large as its extent. In plain metres it is only the origin.
    pub(crate) fn surroundings(&self) -> Bounds {
        Bounds::around([Vector::ZERO]).grown(if self.is_plain() { 0.0 } else { 0.35 * self.extent })
    }

    fn centred(centre: Vector) -> Result<Self> {
        let [longitude, mut latitude] = centre.map(|angle| (angle * 1e4).round() / 1e4 + 0.0);
        if latitude.abs() > 89.9 {
            latitude = 90f64.copysign(latitude);
        }
        Ok(Self {
            system: Crs::parse(&format!("+proj=laea +lon_0={longitude} +lat_0={latitude} +datum=WGS84"))?,
            centre: Vector([longitude, latitude]),
            extent: 0.0,
            landmarks: Vec::new(),
        })
    }

    /// A file's system with the datum shift that suits the region. A note says if it may be off.
    pub(crate) fn fit(&self, crs: &Crs, notes: &mut Vec<String>) -> Result<Crs> {
        let (crs, note) = crs.fitted(self.centre, &self.landmarks)?;
        notes.extend(note);
        Ok(crs)
    }

    /// A PROJ string, or `plane`.
    pub fn name(&self) -> &str {
        self.system.name()
    }

    pub fn is_plain(&self) -> bool {
        matches!(self.system, Crs::Plane)
    }

    /// The least length that survives rounding on the way to a file's coordinates and back.
    pub(crate) fn resolution(&self) -> f64 {
        let rounding = if self.is_plain() { 1e-14 * self.centre.length() } else { 1e-6 };
        rounding.max(1e-11 * self.extent)
    }

    /// Whether a point of a plane on the globe is in or near the region.
    pub(crate) fn is_near(&self, point: Vector) -> bool {
        point.length() <= 2.0 * self.extent
    }

    /// More than a projected edge can be from its true curve.
    pub(crate) fn stray(&self) -> f64 {
        self.resolution() + if self.is_plain() { 0.0 } else { 4.0 * STRAY * self.extent }
    }

    pub(crate) fn project(&self, from: &Crs, point: Vector) -> Option<Vector> {
        if self.is_plain() { Some(point - self.centre) } else { from.convert(&self.system, point) }
    }

    pub(crate) fn unproject(&self, to: &Crs, point: Vector) -> Option<Vector> {
        if self.is_plain() { Some(point + self.centre) } else { self.system.convert(to, point) }
    }

    /// As [`Plane::unproject`], but [`Plane::project`] undoes it closely even where a datum shift
    /// and its inverse disagree by millimetres.
    pub(crate) fn locate(&self, to: &Crs, point: Vector) -> Option<Vector> {
        let miss = self.project(to, self.unproject(to, point)?)? - point;
        self.unproject(to, point - miss)
    }

    /// Projects a ring whose edges are straight in `from`.
    pub(crate) fn project_ring(&self, from: &Crs, ring: &[Vector]) -> Option<Ring> {
        if self.is_plain() {
            return ring.iter().map(|&point| self.project(from, point)).collect();
        }
        trace(ring, STRAY * self.extent, |point| self.project(from, point))
    }

    /// The system of GeoJSON output: RFC 7946 allows degrees alone.
    pub(crate) fn output_crs(&self) -> Crs {
        if self.is_plain() { Crs::Plane } else { Crs::Degrees }
    }

    /// What rings in the plane enclose, as valid polygons in [`Plane::output_crs`], cut at the
    /// antimeridian.
    pub(crate) fn export(&self, rings: &[Ring]) -> Vec<Polygon> {
        if self.is_plain() {
            let moved =
                |ring: &Ring| ring.iter().filter_map(|&point| self.unproject(&Crs::Plane, point)).collect();
            let grid = Grid(10f64.powi(-(100.0 * self.resolution()).log10().floor() as i32));
            return grid.overlay(
                &rings.iter().map(moved).collect::<Vec<_>>(),
                &[],
                OverlayRule::Subject,
                FillRule::Positive,
            );
        }
        let degrees = |point| {
            self.unproject(&Crs::Degrees, point)
                .map(|Vector([lon, lat])| Vector([globe::beside(lon, self.centre[0]), lat]))
        };
        let tolerance = 10.0 * STRAY * (self.extent / RADIUS).to_degrees();
        let traced = rings.iter().filter_map(|ring| trace(ring, tolerance, degrees));
        let rings: Vec<Ring> = traced.map(|ring| globe::unwrap(&ring, 0.0)).collect();
        let grid = Grid(1e9);
        if rings.iter().flatten().all(|point| point[0].abs() <= 180.0) {
            return grid.overlay(&rings, &[], OverlayRule::Subject, FillRule::Positive);
        }
        let turned = |turn: f64| {
            rings.iter().map(move |ring| {
                ring.iter().map(|&Vector([lon, lat])| [lon + turn, lat]).map(Vector).collect()
            })
        };
        let copies: Vec<Ring> = [-360.0, 0.0, 360.0].into_iter().flat_map(turned).collect();
        let world = Bounds { low: Vector([-180.0, -90.0]), high: Vector([180.0, 90.0]) }.corners().to_vec();
        grid.overlay(&copies, &[world], OverlayRule::Intersect, FillRule::Positive)
    }

    /// A path of short steps in [`Plane::output_crs`], to about a millimetre, in pieces that do not cross the
    /// antimeridian.
    pub(crate) fn export_line(&self, path: &[Vector]) -> Vec<Vec<Vector>> {
        let output = self.output_crs();
        let points = path.iter().filter_map(|&point| self.unproject(&output, point));
        if self.is_plain() {
            return vec![points.collect()];
        }
        let rounded = |point: Vector| Vector(point.map(|angle| (angle * 1e8).round() / 1e8));
        let mut pieces: Vec<Vec<Vector>> = vec![Vec::new()];
        for point in points.map(rounded) {
            let piece = pieces.last_mut().expect("there is a piece from the start");
            let Some(&last) = piece.last().filter(|last| (last[0] - point[0]).abs() > 180.0) else {
                piece.push(point);
                continue;
            };
            let edge = 180f64.copysign(last[0]);
            let share = (edge - last[0]) / (globe::beside(point[0], last[0]) - last[0]);
            let latitude = last.lerp(point, if share.is_finite() { share } else { 0.0 })[1];
            piece.push(Vector([edge, latitude]));
            pieces.push(vec![Vector([-edge, latitude]), point]);
        }
        pieces
    }

    /// The largest relative error of a short distance, in any direction, at any of these points.
    pub(crate) fn distortion(&self, points: impl Iterator<Item = Vector>) -> f64 {
        if self.is_plain() {
            return 0.0;
        }
        // It grows outward, so the outermost point of each narrow sector is enough.
        let mut outermost = [Vector::ZERO; 256];
        for point in points {
            let slope = point[1] / (point[0].abs() + point[1].abs());
            let sector =
                &mut outermost[((slope + 1.0) * 63.9) as usize + if point[0] < 0.0 { 128 } else { 0 }];
            if point.length_squared() > sector.length_squared() {
                *sector = point;
            }
        }
        outermost.iter().filter_map(|&point| self.stretch(point)).fold(0.0, f64::max)
    }

    /// Tissot's indicatrix, from chords of the ellipsoid: the plane is equal-area, so the larger
    /// scale is the inverse of the smaller.
    fn stretch(&self, Vector([x, y]): Vector) -> Option<f64> {
        const STEP: f64 = 100.0;
        let space = |point| self.unproject(&Crs::Degrees, point).map(globe::geocentric);
        let chord = |dx: f64, dy: f64| {
            let (a, b) = (space(Vector([x + dx, y + dy]))?, space(Vector([x - dx, y - dy]))?);
            Some((a - b) / (2.0 * STEP))
        };
        let (east, north) = (chord(STEP, 0.0)?, chord(0.0, STEP)?);
        let (e, f, g) = (east.dot(east), east.dot(north), north.dot(north));
        Some((0.5 * (e + g) + (0.5 * (e - g)).hypot(f)).sqrt() - 1.0)
    }
}

/// A few hundred points of the outline that show how far it reaches, also along its long edges.
fn landmarks(rings: &[Ring]) -> Vec<Vector> {
    let total: usize = rings.iter().map(Vec::len).sum();
    let long = 0.05 * Bounds::around(rings.iter().flatten().copied()).size().length();
    let mut points = Vec::new();
    for ring in rings {
        for (index, (&from, &to)) in ring.iter().zip(ring.iter().cycle().skip(1)).enumerate() {
            let steps = (from.distance(to) / long) as usize + usize::from(index % (total / 300 + 1) == 0);
            points.extend((0..steps).map(|step| from.lerp(to, step as f64 / steps as f64)));
        }
    }
    points
}

/// The image of a ring under `map`, with each edge halved until its image is straight to within
/// `tolerance`.
fn trace(ring: &[Vector], tolerance: f64, map: impl Fn(Vector) -> Option<Vector>) -> Option<Ring> {
    const DEEPEST: u32 = 14;
    let images: Ring = ring.iter().map(|&point| map(point)).collect::<Option<_>>()?;
    let (mut traced, mut pending) = (Ring::with_capacity(ring.len()), Vec::new());
    for index in 0..ring.len() {
        let next = (index + 1) % ring.len();
        pending.push(([ring[index], ring[next]], [images[index], images[next]], 0));
        while let Some(([from, to], [start, end], depth)) = pending.pop() {
            let (middle, length) = (from.lerp(to, 0.5), start.distance(end));
            let image = map(middle)?;
            let bent = (end - start).cross(image - start).abs() > tolerance * length;
            // An S-shaped image can pass through the middle of its chord.
            let long =
                length > 1e5 * tolerance || image.distance(start.lerp(end, 0.5)) > 0.1 * length + tolerance;
            if (bent || long) && depth < DEEPEST {
                pending.extend([
                    ([middle, to], [image, end], depth + 1),
                    ([from, middle], [start, image], depth + 1),
                ]);
            } else {
                traced.push(start);
            }
        }
    }
    Some(traced)
}

#[cfg(test)]
mod tests {
    use partita_geometry::plane::signed_area;

    use super::*;
    use crate::globe::ECCENTRICITY_2;
    use crate::overlay;

    fn block(west: f64, south: f64, east: f64, north: f64) -> Ring {
        Bounds { low: Vector([west, south]), high: Vector([east, north]) }.corners().to_vec()
    }

    fn projected(ring: &Ring) -> (Plane, Ring) {
        let plane = Plane::around(std::slice::from_ref(ring), &Crs::Degrees).unwrap();
        let image = plane.project_ring(&Crs::Degrees, ring).unwrap();
        (plane, image)
    }

    /// The closed form for the ellipsoid's area between two meridians and two parallels.
    fn true_area(west: f64, south: f64, east: f64, north: f64) -> f64 {
        let e = ECCENTRICITY_2.sqrt();
        let zone = |latitude: f64| {
            let sin = latitude.to_radians().sin();
            sin / (1.0 - ECCENTRICITY_2 * sin * sin) + (e * sin).atanh() / e
        };
        0.5 * RADIUS
            * RADIUS
            * (1.0 - ECCENTRICITY_2)
            * (east - west).to_radians()
            * (zone(north) - zone(south))
    }

    #[test]
    fn areas_are_true_and_come_back_in_degrees() {
        let blocks = [
            [13.0, 52.0, 13.1, 52.1],
            [-125.0, 24.0, -66.0, 50.0],
            [170.0, -20.0, 190.0, -10.0],
            [-22.0, -22.0, 23.0, 23.0],
            [-180.0, 80.0, 180.0, 90.0],
        ];
        for [west, south, east, north] in blocks {
            let (plane, image) = projected(&block(west, south, east, north));
            assert!((signed_area(&image) / true_area(west, south, east, north) - 1.0).abs() < 1e-6, "{west}");
            let exported = plane.export(&[image]);
            assert!(
                (overlay::area(&exported) / ((east - west) * (north - south)) - 1.0).abs() < 1e-4,
                "{west}"
            );
            assert!(exported.concat().concat().iter().all(|point| point[0].abs() <= 180.0));
        }
    }

    #[test]
    fn distortion_is_that_of_the_farthest_corner() {
        let (plane, image) = projected(&block(-20.0, -20.0, 20.0, 20.0));
        let on_a_sphere = 1.0 / (1.0 - (image[0].length() / (2.0 * RADIUS)).powi(2)).sqrt() - 1.0;
        assert!((plane.distortion(image.into_iter()) / on_a_sphere - 1.0).abs() < 0.02);
    }

    #[test]
    fn a_hemisphere_is_refused() {
        for ring in [block(-80.0, -60.0, 80.0, 60.0), block(-180.0, -90.0, 180.0, 90.0)] {
            assert!(Plane::around(&[ring], &Crs::Degrees).unwrap_err().to_string().contains("too large"));
        }
    }
}
