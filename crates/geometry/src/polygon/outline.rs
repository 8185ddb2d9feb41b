//! A region in floats: any number of parts and holes, indexed so that work on a small piece of it
//! costs only the edges nearby. It is not validated.

use super::{Bounds, HalfPlane, Polygon, Rings, Scalar, Xy, edges, signed_area};

#[derive(Clone, Debug)]
pub struct Outline {
    rings: Rings<f64>,
    area: f64,
    rectangular: bool,
}

impl Outline {
    /// Each part is an outer ring and its holes, running either way. Coordinates must be finite,
    /// and parts must not overlap. Rings of fewer than three corners are left out.
    pub fn new(parts: impl IntoIterator<Item = Vec<Vec<Xy>>>) -> Self {
        let orient = |(index, mut ring): (usize, Vec<Xy>)| {
            ring.dedup();
            if ring.len() > 1 && ring.first() == ring.last() {
                ring.pop();
            }
            if (signed_area(&ring) > 0.0) != (index == 0) {
                ring.reverse();
            }
            ring
        };
        let rings = parts.into_iter().flat_map(|part| part.into_iter().enumerate().map(orient));
        Self::from_rings(Rings::new(rings.filter(|ring| ring.len() > 2).collect()))
    }

    pub fn rectangle(bounds: Bounds) -> Self {
        Self::new([vec![bounds.corners().to_vec()]])
    }

    /// An exact polygon, measured from its low corner.
    pub fn of(polygon: &Polygon) -> Self {
        Self::from_rings(polygon.local().map(Scalar::float))
    }

    fn from_rings(rings: Rings<f64>) -> Self {
        let area = f64::total(rings.all().iter().map(|ring| signed_area(ring)));
        let corners = rings.bounds().corners();
        let rectangular =
            matches!(rings.all(), [ring] if ring.len() == 4 && corners.iter().all(|c| ring.contains(c)));
        Self { rings, area, rectangular }
    }

    pub fn rings(&self) -> &Rings<f64> {
        &self.rings
    }

    pub fn bounds(&self) -> Bounds {
        self.rings.bounds()
    }

    pub fn area(&self) -> f64 {
        self.area
    }

    /// Whether the region is the whole of its bounding box.
    pub fn is_rectangle(&self) -> bool {
        self.rectangular
    }

    /// Whether a point is inside or on the boundary.
    pub fn contains(&self, point: Xy) -> bool {
        if self.rectangular { self.bounds().holds(point) } else { self.rings.contains(&point) }
    }

    /// How far rounding can move a corner that clipping has computed.
    pub fn blur(&self) -> f64 {
        64.0 * f64::EPSILON * self.bounds().scale()
    }

    /// Whether an edge meets the intersection of some half-planes, which lies in `window`. The
    /// half-planes are measured from `origin`.
    pub fn crosses(&self, origin: Xy, sides: &[HalfPlane<f64>], window: &Bounds) -> bool {
        let mut found = false;
        self.rings.edges_near(window, |ring, corner| {
            found = found || {
                let [a, b] =
                    self.rings.edge(ring, corner).map(|end| [end[0] - origin[0], end[1] - origin[1]]);
                segment_enters(a, b, sides)
            };
        });
        found
    }

    /// The nearest point of the boundary, if there is one within `radius`, and the inward unit
    /// normal of its edge.
    pub fn nearest_edge(&self, point: Xy, radius: f64) -> Option<(Xy, Xy)> {
        let (mut least, mut nearest) = (radius * radius, None);
        self.rings.edges_near(&Bounds::around([point]).grown(radius), |ring, corner| {
            let [a, b] = self.rings.edge(ring, corner);
            let (run, to) = ([b[0] - a[0], b[1] - a[1]], [point[0] - a[0], point[1] - a[1]]);
            let squared = f64::dot(&run, &run);
            let share = (f64::dot(&run, &to) / squared).clamp(0.0, 1.0);
            let miss = [0, 1].map(|k| to[k] - share * run[k]);
            if f64::dot(&miss, &miss) <= least {
                least = f64::dot(&miss, &miss);
                nearest = Some((
                    [0, 1].map(|k| a[k] + share * run[k]),
                    [-run[1], run[0]].map(|x| x / squared.sqrt()),
                ));
            }
        });
        nearest
    }

    /// The stretches of the segment from a to b that lie inside.
    pub fn stretches(&self, a: Xy, b: Xy) -> Vec<[Xy; 2]> {
        let at = |share: f64| [0, 1].map(|k| a[k] + share * (b[k] - a[k]));
        let mut cuts = vec![0.0, 1.0];
        self.rings.edges_near(&Bounds::around([a, b]), |ring, corner| {
            let [c, d] = self.rings.edge(ring, corner);
            let height = |p: Xy| (d[0] - c[0]) * (p[1] - c[1]) - (d[1] - c[1]) * (p[0] - c[0]);
            if (height(a) < 0.0) != (height(b) < 0.0) && f64::turn(&a, &b, c) != f64::turn(&a, &b, d) {
                cuts.push(height(a) / (height(a) - height(b)));
            }
        });
        cuts.sort_by(f64::total_cmp);
        let inside = cuts.windows(2).filter(|pair| self.contains(at(pair[0].midpoint(pair[1]))));
        inside.map(|pair| [at(pair[0]), at(pair[1])]).collect()
    }

    pub fn perimeter(&self) -> f64 {
        self.rings
            .all()
            .iter()
            .flat_map(|ring| edges(ring))
            .map(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1]))
            .sum()
    }
}

fn segment_enters(a: Xy, b: Xy, sides: &[HalfPlane<f64>]) -> bool {
    let (mut start, mut end) = (0.0_f64, 1.0_f64);
    for side in sides {
        let [before, after] = [a, b].map(|point| f64::dot(side, &point) - side[2]);
        match (before > 0.0, after > 0.0) {
            (true, true) => return false,
            (true, false) => start = start.max(before / (before - after)),
            (false, true) => end = end.min(before / (before - after)),
            (false, false) => {}
        }
    }
    start <= end
}
