//! Rings in longitude and latitude, across the antimeridian and round the poles.

use partita_geometry::plane::{Bounds, Ring, Vector, signed_area};

/// The WGS84 ellipsoid's equatorial radius and squared eccentricity.
pub const RADIUS: f64 = 6_378_137.0;
pub const ECCENTRICITY_2: f64 = 0.006_694_379_990_141_317;

/// A point of the ellipsoid in space, in metres from its centre.
pub fn geocentric(point: Vector) -> Vector<3> {
    let [(sin_lon, cos_lon), (sin_lat, cos_lat)] = point.map(|angle| angle.to_radians().sin_cos());
    let normal = RADIUS / (1.0 - ECCENTRICITY_2 * sin_lat * sin_lat).sqrt();
    Vector([cos_lat * cos_lon, cos_lat * sin_lon, (1.0 - ECCENTRICITY_2) * sin_lat]) * normal
}

/// The length on the ground over a chord. The two differ by chord³ / 24r², and the radius of curvature r is within 1%
/// of the equator's, so this is off by under 3 cm in 100 km.
pub fn arc(chord: f64) -> f64 {
    2.0 * RADIUS * (0.5 * chord / RADIUS).min(1.0).asin()
}

/// `longitude` moved by whole turns to within 180° of `near`.
pub fn beside(longitude: f64, near: f64) -> f64 {
    if (longitude - near).abs() <= 180.0 {
        longitude
    } else {
        longitude - 360.0 * ((longitude - near) / 360.0).round()
    }
}

/// The same ring without jumps in longitude, placed near the meridian `near`. An edge takes the
/// short way round, and a ring that circles a pole is closed through it.
pub fn unwrap(ring: &[Vector], near: f64) -> Ring {
    let Some(&first) = ring.first() else { return Ring::new() };
    let mut last = first[0];
    let mut unwrapped: Ring = Vec::with_capacity(ring.len());
    for &Vector([longitude, latitude]) in ring {
        last = beside(longitude, last);
        unwrapped.push(Vector([last, latitude]));
    }
    let end = beside(first[0], last);
    if end != first[0] {
        let pole = 90f64.copysign(ring.iter().map(|point| point[1]).sum());
        unwrapped.extend([[end, first[1]], [end, pole], [first[0], pole]].map(Vector));
    } else if signed_area(&unwrapped) == 0.0 && Bounds::around(ring.iter().copied()).size()[0] == 360.0 {
        // A box from -180 to 180, whose long edges do go all the way round.
        unwrapped = ring.to_vec();
    }
    let middle = Bounds::around(unwrapped.iter().copied()).middle()[0];
    let shift = 360.0 * ((near - middle) / 360.0).round();
    unwrapped.iter_mut().for_each(|point| point[0] += shift);
    unwrapped
}

/// The ends of an edge that spans over 180° as written, and that [`unwrap`] takes the other way round.
pub fn rerouted(ring: &[Vector]) -> Option<[Vector; 2]> {
    let is_long = |[from, to]: &[Vector; 2]| {
        (from[0] - to[0]).abs() > 180.0 && (from[1].abs() < 90.0 || to[1].abs() < 90.0)
    };
    let mut edges = ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]);
    edges.find(is_long).filter(|_| unwrap(ring, 0.0) != ring)
}

/// The metres between two points that are close together.
pub fn distance(from: Vector, to: Vector) -> f64 {
    // The longest degree of the ellipsoid, so that an error is never understated.
    const DEGREE: f64 = 111_700.0;
    let east = (beside(to[0], from[0]) - from[0]) * from[1].to_radians().cos();
    DEGREE * east.hypot(to[1] - from[1])
}

/// The direction of the points' mean, as longitude and latitude.
pub fn mean(points: impl Iterator<Item = Vector>) -> Vector {
    let [x, y, z] = points.fold([0.0; 3], |[x, y, z], point| {
        let [(sin_lon, cos_lon), (sin_lat, cos_lat)] = point.map(|angle| angle.to_radians().sin_cos());
        [x + cos_lat * cos_lon, y + cos_lat * sin_lon, z + sin_lat]
    });
    Vector([y.atan2(x), z.atan2(x.hypot(y))].map(f64::to_degrees))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_across_the_antimeridian_stays_small() {
        let ring = [[179.0, 0.0], [-179.0, 0.0], [-179.0, 1.0], [179.0, 1.0]].map(Vector);
        assert_eq!(
            unwrap(&ring, -170.0),
            [[-181.0, 0.0], [-179.0, 0.0], [-179.0, 1.0], [-181.0, 1.0]].map(Vector)
        );
    }

    #[test]
    fn a_ring_round_a_pole_encloses_it() {
        let ring = [[0.0, -80.0], [120.0, -80.0], [-120.0, -80.0]].map(Vector);
        assert_eq!(signed_area(&unwrap(&ring, 0.0)).abs(), 3600.0);
        let cap = [[-180.0, 80.0], [180.0, 80.0], [180.0, 90.0], [-180.0, 90.0]].map(Vector);
        assert_eq!(signed_area(&unwrap(&cap, 0.0)), 3600.0);
    }
}
