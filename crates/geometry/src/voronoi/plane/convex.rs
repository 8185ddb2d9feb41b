//! A convex cell in floats, measured from its site, and cut down one neighbour at a time.

use super::place::{cross, dot, length, minus, plus, scaled};
use super::{Bounds, Outline, Xy};
use crate::polygon::{HalfPlane, edges};

/// The label of an edge that lies on the bounding box.
const WALL: u32 = u32::MAX;

/// Corners running anticlockwise. The cell of a site that owns nothing has none.
#[derive(Clone, Debug, Default)]
pub struct Convex {
    corners: Vec<Xy>,
    /// The site beyond the edge that leaves each corner.
    beyond: Vec<u32>,
    /// The squared distance to the nearest site that has cut it.
    closest: f64,
}

impl Convex {
    /// Starts again as a whole box, for a site at `site`.
    pub fn reset(&mut self, bounds: &Bounds, site: Xy) {
        self.clear();
        self.corners.extend(bounds.corners().map(|corner| minus(corner, site)));
        self.beyond.extend([WALL; 4]);
        self.closest = f64::INFINITY;
    }

    pub fn clear(&mut self) {
        self.corners.clear();
        self.beyond.clear();
    }

    pub fn corners(&self) -> &[Xy] {
        &self.corners
    }

    /// The sites that share an edge with it.
    pub fn neighbours(&self) -> impl Iterator<Item = usize> + Clone {
        self.beyond.iter().filter(|&&site| site != WALL).map(|&site| site as usize)
    }

    /// Each edge, with the site beyond it unless it lies on the bounding box.
    pub fn edges(&self) -> impl Iterator<Item = ([Xy; 2], Option<usize>)> {
        let beyond = self.beyond.iter().map(|&site| (site != WALL).then_some(site as usize));
        edges(&self.corners).map(|(a, b)| [*a, *b]).zip(beyond)
    }

    pub fn area(&self) -> f64 {
        edges(&self.corners).map(|(a, b)| cross(*a, *b)).sum::<f64>() / 2.0
    }

    /// At least the perimeter, and at most √2 times it.
    pub fn girth(&self) -> f64 {
        edges(&self.corners).map(|(a, b)| (a[0] - b[0]).abs() + (a[1] - b[1]).abs()).sum()
    }

    /// The squared distance to the farthest corner. A site twice as far cannot cut the cell.
    #[inline]
    pub fn reach_squared(&self) -> f64 {
        self.corners
            .iter()
            .map(|&corner| dot(corner, corner))
            .fold(0.0, |most, x| if x > most { x } else { most })
    }

    /// The distance to the nearest other site, or infinity if none has cut it.
    pub fn closest(&self) -> f64 {
        self.closest.sqrt()
    }

    /// Whether a site at `offset` would cut it.
    #[inline]
    pub fn is_cut_by(&self, offset: Xy) -> bool {
        let half = 0.5 * dot(offset, offset);
        self.corners.iter().fold(false, |cut, &corner| cut | (dot(corner, offset) > half))
    }

    /// Gives up what is nearer to site `other`, at `offset`.
    pub fn cut(&mut self, offset: Xy, other: usize) {
        if !self.is_cut_by(offset) {
            return;
        }
        let (count, half) = (self.corners.len(), 0.5 * dot(offset, offset));
        self.closest = self.closest.min(2.0 * half);
        for index in 0..count {
            let (from, to) =
                (self.corners[index], self.corners[if index + 1 == count { 0 } else { index + 1 }]);
            let (before, after) = (dot(from, offset) - half, dot(to, offset) - half);
            if before <= 0.0 && (before < 0.0 || after <= 0.0) {
                self.corners.push(from);
                self.beyond.push(self.beyond[index]);
            }
            if (before <= 0.0 && after > 0.0) || (before > 0.0 && after < 0.0) {
                self.corners.push(plus(from, scaled(minus(to, from), before / (before - after))));
                self.beyond.push(if after > 0.0 { other as u32 } else { self.beyond[index] });
            }
        }
        self.corners.drain(..count);
        self.beyond.drain(..count);
    }

    /// The part inside a region as rings, or `None` if that is all of it. `offset` gives the vector
    /// from its site, which is at `site`, to another.
    pub fn within(&self, outline: &Outline, site: Xy, offset: impl Fn(usize) -> Xy) -> Option<Vec<Vec<Xy>>> {
        if outline.is_rectangle() || self.corners.is_empty() {
            return None;
        }
        let window = Bounds::around(self.corners.iter().copied()).shifted(site).grown(outline.blur());
        let mut near_an_edge = false;
        outline.rings().edges_near(&window, |_, _| near_an_edge = true);
        if !near_an_edge {
            return (!outline.contains(window.low)).then(Vec::new);
        }
        // The sides come from the sites, since a very short edge has no reliable direction.
        let side = |other: usize| -> HalfPlane<f64> {
            let to = offset(other);
            [to[0] / length(to), to[1] / length(to), 0.5 * length(to)]
        };
        let sides: Vec<_> = self.neighbours().map(side).collect();
        Some(outline.rings().clip(&site, &sides, &window))
    }
}
