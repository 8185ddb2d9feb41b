//! Oriented rings with an index, and their clipping to convex windows.
//!
//! Clipping is Sutherland–Hodgman, ring by ring. Where the true result falls into several parts,
//! they come back joined by edges that run there and back along the window's border. Those cancel
//! in every signed sum, so areas, moments and winding numbers are right.

use std::cmp::Ordering;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::chains::Chains;
use super::{Bounds, Scalar, Xy};

/// `[a, b, c]` is the half-plane ax + by ≤ c.
pub type HalfPlane<S> = [S; 3];

/// Rings that have the inside on their left.
#[derive(Clone, Debug)]
pub struct Rings<S> {
    rings: Vec<Vec<[S; 2]>>,
    chains: Vec<Chains>,
    index: RTree<GeomWithData<Rectangle<Xy>, usize>>,
    bounds: Bounds,
}

impl<S: Scalar> Rings<S> {
    /// The rings must be oriented, and none may be empty.
    pub fn new(rings: Vec<Vec<[S; 2]>>) -> Self {
        let chain = |ring: &Vec<[S; 2]>| Chains::new(&ring.iter().map(floats).collect::<Vec<_>>());
        let chains: Vec<Chains> = rings.iter().map(chain).collect();
        let boxes = || chains.iter().map(Chains::bounds);
        let entry = |(ring, at): (usize, Bounds)| {
            GeomWithData::new(Rectangle::from_corners(indexable(at.low), indexable(at.high)), ring)
        };
        let index = RTree::bulk_load(boxes().enumerate().map(entry).collect());
        let bounds = boxes().fold(Bounds::EMPTY, |all, one| all.union(&one));
        Self { rings, chains, index, bounds }
    }

    pub fn all(&self) -> &[Vec<[S; 2]>] {
        &self.rings
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The same rings in another kind of number.
    pub fn map<T: Scalar>(&self, convert: impl Fn(&S) -> T) -> Rings<T> {
        let ring = |ring: &Vec<[S; 2]>| ring.iter().map(|corner| corner.each_ref().map(&convert)).collect();
        Rings::new(self.rings.iter().map(ring).collect())
    }

    /// The edge that leaves a corner.
    pub fn edge(&self, ring: usize, corner: usize) -> [&[S; 2]; 2] {
        let ring = &self.rings[ring];
        [&ring[corner], &ring[if corner + 1 == ring.len() { 0 } else { corner + 1 }]]
    }

    fn rings_near(&self, window: &Bounds) -> impl Iterator<Item = usize> {
        let envelope = AABB::from_corners(indexable(window.low), indexable(window.high));
        self.index.locate_in_envelope_intersecting(envelope).map(|entry| entry.data)
    }

    /// Visits, as ring and corner, every edge whose box meets a window.
    pub fn edges_near(&self, window: &Bounds, mut visit: impl FnMut(usize, usize)) {
        for ring in self.rings_near(window) {
            self.chains[ring].walk(window, &mut |corner, real| {
                if real && Bounds::around(self.edge(ring, corner).map(floats)).meets(window) {
                    visit(ring, corner);
                }
            });
        }
    }

    /// Whether a point is inside or on the boundary.
    pub fn contains(&self, point: &[S; 2]) -> bool {
        self.winding(point, None).is_none_or(|turns| turns > 0)
    }

    /// How often the rings, but for one, wind round a point. `None` if it lies on one.
    pub(super) fn winding(&self, point: &[S; 2], except: Option<usize>) -> Option<i32> {
        let window = Bounds::around([floats(point)]);
        let mut turns = Some(0);
        for ring in self.rings_near(&window).filter(|&ring| Some(ring) != except) {
            let (corners, mut last) = (&self.rings[ring], 0);
            let mut step = |next: usize| {
                turns =
                    turns.and_then(|turns| Some(turns + crossing(&corners[last], &corners[next], point)?));
                last = next;
            };
            self.chains[ring].walk(&window, &mut |corner, _| step(corner));
            step(0);
        }
        turns
    }

    /// The part inside some half-planes, whose intersection lies in `window`. The half-planes and
    /// the result are measured from `origin`.
    pub fn clip(&self, origin: &[S; 2], sides: &[HalfPlane<S>], window: &Bounds) -> Vec<Vec<[S; 2]>> {
        let part = |ring: usize| {
            let mut corners = Vec::new();
            self.chains[ring].walk(window, &mut |corner, _| {
                corners.push([0, 1].map(|k| self.rings[ring][corner][k].clone() - &origin[k]));
            });
            sides.iter().fold(corners, |corners, side| clip_ring(&corners, side))
        };
        self.rings_near(window).map(part).filter(|ring| ring.len() > 2).collect()
    }
}

pub(super) fn floats<S: Scalar>(point: &[S; 2]) -> Xy {
    point.each_ref().map(S::float)
}

/// The R-tree squares its coordinates, and cannot order what overflows.
fn indexable(point: Xy) -> Xy {
    point.map(|x| x.clamp(-1e150, 1e150))
}

/// +1 or −1 if the edge from a to b crosses the ray to the right of a point, going up or down.
/// `None` if the point lies on the edge.
fn crossing<S: Scalar>(a: &[S; 2], b: &[S; 2], point: &[S; 2]) -> Option<i32> {
    let (a_above, b_above) = (a[1] > point[1], b[1] > point[1]);
    if a_above == b_above {
        let level = a[1] == point[1] && b[1] == point[1] && (a[0] < point[0]) != (b[0] < point[0]);
        return (!level && a != point && b != point).then_some(0);
    }
    match S::turn(a, b, point) {
        Ordering::Equal => None,
        Ordering::Greater => Some(i32::from(b_above)),
        Ordering::Less => Some(-i32::from(a_above)),
    }
}

fn clip_ring<S: Scalar>(ring: &[[S; 2]], side: &HalfPlane<S>) -> Vec<[S; 2]> {
    let zero = S::default();
    let excess = |corner: &[S; 2]| S::dot(side, corner) - &side[2];
    let Some(mut from) = ring.last() else { return Vec::new() };
    let (mut before, mut kept) = (excess(from), Vec::with_capacity(ring.len() + 2));
    for to in ring {
        let after = excess(to);
        if (before < zero && after > zero) || (before > zero && after < zero) {
            let share = before.clone() / &(before - &after);
            kept.push([0, 1].map(|k| (to[k].clone() - &from[k]) * &share + &from[k]));
        }
        if after <= zero {
            kept.push(to.clone());
        }
        (from, before) = (to, after);
    }
    kept
}

/// Each corner of a ring with the next.
pub fn edges<T>(ring: &[T]) -> impl Iterator<Item = (&T, &T)> {
    ring.iter().zip(ring.iter().skip(1).chain(ring.first()))
}

/// The area inside a ring, negative if it runs clockwise.
pub fn signed_area<S: Scalar>(ring: &[[S; 2]]) -> S {
    let trapezoid = |(a, b): (&[S; 2], &[S; 2])| (a[0].clone() - &b[0]) * &(a[1].clone() + &b[1]);
    S::total(edges(ring).map(trapezoid)) / &S::from(2)
}
