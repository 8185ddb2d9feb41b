//! Rings: their area, what they enclose, and their part inside a half-plane. Each takes O(n) time, on
//! floats or on exact numbers.

use std::borrow::Borrow;
use std::cmp::Ordering;

use super::vector::{Vector, orient};
use crate::scalar::Scalar;

/// A closed ring, without its first point repeated. What it encloses is on its left.
pub type Ring = Vec<Vector>;

/// Each corner of a ring with the next.
pub fn edges<T>(ring: &[T]) -> impl Iterator<Item = (&T, &T)> + Clone {
    ring.iter().zip(ring.iter().skip(1).chain(ring.first()))
}

/// The area inside a ring, negative if it runs clockwise, as a sum of trapezoids.
pub fn signed_area<S: Scalar, P: Borrow<[S; 2]>>(ring: &[P]) -> S {
    // Floats measure heights from the first corner, so that a small ring far out keeps its digits.
    let base = ring.first().filter(|_| !S::EXACT).map(|first| &first.borrow()[1]);
    let height = |[_, y]: &[S; 2]| base.map_or_else(|| y.clone(), |base| y.clone() - base);
    let trapezoid = |(a, b): (&P, &P)| {
        let (a, b) = (a.borrow(), b.borrow());
        (a[0].clone() - &b[0]) * &(height(a) + &height(b))
    };
    S::total(edges(ring).map(trapezoid)) / &S::from(2)
}

/// The part of a ring where an affine `depth` is not negative: one pass of Sutherland and Hodgman's
/// "Reentrant polygon clipping" (1974).
///
/// `crossing` makes the corner a share of the way along an edge, and is told whether the ring leaves
/// there. Where the true result falls into several parts, they come back joined by edges that run there
/// and back along the border. Those cancel in every signed sum, so areas and winding numbers are right.
pub fn clip<S: Scalar, P: Clone>(
    ring: &[P],
    depth: impl Fn(&P) -> S,
    crossing: impl Fn(&P, &P, S, bool) -> P,
) -> Vec<P> {
    let Some(mut before) = ring.first().map(&depth) else { return Vec::new() };
    let (zero, mut kept) = (S::default(), Vec::with_capacity(ring.len() + 2));
    for (from, to) in edges(ring) {
        let after = depth(to);
        let leaves = before >= zero && after < zero;
        // A corner on the border is left to the crossing, if the ring leaves there.
        if before > zero || before == zero && !leaves {
            kept.push(from.clone());
        }
        if leaves || before < zero && after > zero {
            kept.push(crossing(from, to, before.clone() / &(before - &after), leaves));
        }
        before = after;
    }
    kept
}

/// How often some closed chains of edges wind round a point, anticlockwise. `None` if it lies on one.
/// It counts signed crossings of a ray, with exact predicates (Hormann and Agathos, "The point in polygon
/// problem for arbitrary polygons", 2001).
pub fn winding<'a, S: Scalar, P: Borrow<[S; 2]> + 'a>(
    edges: impl IntoIterator<Item = (&'a P, &'a P)>,
    point: &P,
) -> Option<i32> {
    edges.into_iter().map(|(from, to)| ray_crossing(from.borrow(), to.borrow(), point.borrow())).sum()
}

/// Whether a point is inside a ring that runs either way, or on it.
pub fn encloses(ring: &[Vector], point: Vector) -> bool {
    winding(edges(ring), &point).is_none_or(|turns| turns % 2 != 0)
}

/// The corners of the convex hull of some points, anticlockwise: one or two if it is a point or a segment.
/// It is Andrew's monotone chain (1979), which sorts, and so takes O(n log n) time.
pub fn convex_hull(mut points: Vec<Vector>) -> Ring {
    points.sort_by(|a, b| a.partial_cmp(b).expect("coordinates are numbers"));
    points.dedup();
    let chain = |points: &mut dyn Iterator<Item = &Vector>| {
        let mut chain = Ring::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if orient(a, b, point) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        // Its last point is the first of the other chain.
        chain.pop();
        chain
    };
    if points.len() < 2 {
        points
    } else {
        [chain(&mut points.iter()), chain(&mut points.iter().rev())].concat()
    }
}

/// +1 or −1 if the edge from a to b crosses the ray to the right of a point, going up or down.
/// `None` if the point lies on the edge.
fn ray_crossing<S: Scalar>(a: &[S; 2], b: &[S; 2], point: &[S; 2]) -> Option<i32> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plane::HalfPlane;

    #[test]
    fn a_point_one_rounding_from_an_edge_is_on_its_true_side() {
        let triangle = [[0.1, 0.1], [1e9, 0.1], [1e9, 1e9]].map(Vector);
        for x in [0.3f64, 12.7, 123_456.789] {
            let sides = [x.next_down(), x, x.next_up()].map(|y| winding(edges(&triangle), &Vector([x, y])));
            assert_eq!(sides, [Some(1), None, Some(0)]);
        }
    }

    #[test]
    fn a_hull_keeps_only_its_corners() {
        let hull = |points: &[[f64; 2]]| convex_hull(points.iter().copied().map(Vector).collect());
        let kite = [[0.0, 0.0], [2.0, -1.0], [4.0, 0.0], [2.0, 2.0]];
        assert_eq!(hull(&[&[[2.0, 0.0], [1.0, 1.0]], &kite[..], &kite].concat()), kite.map(Vector));
        assert_eq!([hull(&[[0.0; 2], [2.0; 2], [1.0; 2]]).len(), hull(&[[1.0; 2]; 2]).len()], [2, 1]);
    }

    #[test]
    fn the_two_sides_of_a_cut_make_up_the_ring() {
        let comb = [[0.0, 0.0], [3.0, 0.0], [3.0, 2.0], [2.0, 1.0], [1.0, 2.0], [0.0, 1.0]].map(Vector);
        for (offset, above) in [(-1.0, 4.5), (0.0, 4.5), (1.0, 1.5), (1.5, 0.375), (2.0, 0.0)] {
            let side = HalfPlane { normal: Vector([0.0, 1.0]), offset };
            assert_eq!(
                [side, side.flipped()].map(|side| signed_area(&side.clip(&comb))),
                [above, 4.5 - above]
            );
        }
    }
}
