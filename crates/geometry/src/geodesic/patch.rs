//! The part of a convex piece that is nearest to one root, bounded by lines and hyperbolas.
//!
//! It is the Sutherland–Hodgman method with curved edges. The outline is always one closed curve that
//! winds once round the part, so a wrong choice between edges that nearly coincide costs only the
//! sliver between them. Separate bits are joined by edges that run there and back, and cancel.
//!
//! Areas and moments are sums over the edges in closed form, by Green's theorem. Each rival costs one
//! pass over the edges.

use super::bisector::Bisector;
use super::root::{Root, RootMetric, Roots};
use super::split::{Leaf, LineId};
use crate::plane::{Vector, edges};

/// The curve that an edge lies on.
#[derive(Clone, Copy, Debug)]
pub enum Carrier {
    Line(LineId),
    Border(Bisector),
    /// The circle at the limit of the root's reach, and the angle that the edge sweeps on it.
    Rim {
        sweep: f64,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct PatchEdge {
    pub from: Vector,
    pub to: Vector,
    pub carrier: Carrier,
}

impl PatchEdge {
    fn curve(&self) -> Option<&Bisector> {
        match &self.carrier {
            Carrier::Border(bisector) if !bisector.is_straight() => Some(bisector),
            _ => None,
        }
    }

    /// The point a share of the way along an edge that is no rim.
    fn point(&self, share: f64) -> Vector {
        match self.curve() {
            _ if share == 0.0 => self.from,
            _ if share == 1.0 => self.to,
            Some(curve) => {
                curve.point(curve.height(self.from) * (1.0 - share) + curve.height(self.to) * share)
            }
            None => self.from.lerp(self.to, share),
        }
    }

    fn share_at(&self, curve: &Bisector, height: f64) -> f64 {
        (height - curve.height(self.from)) / (curve.height(self.to) - curve.height(self.from))
    }

    /// Cuts the edge at the shares that fall inside it, and hands on each bit with whether `excess`,
    /// which changes sign only at those shares, is negative along it.
    fn divide(&self, shares: &mut [f64], excess: impl Fn(Vector) -> f64, mut visit: impl FnMut(Self, bool)) {
        shares.sort_unstable_by(f64::total_cmp);
        let (mut start, mut from) = (0.0, self.from);
        for end in shares.iter().copied().filter(|&share| share > 0.0 && share < 1.0).chain([1.0]) {
            // Two samples, since the curves may touch at one.
            let sample = |share: f64| excess(self.point(start + (end - start) * share));
            let to = self.point(end);
            visit(Self { from, to, ..*self }, sample(0.3) + sample(0.7) <= 0.0);
            (start, from) = (end, to);
        }
    }
}

pub struct CurvedPatch<'a> {
    pub root: &'a Root,
    pub edges: Vec<PatchEdge>,
}

impl<'a> CurvedPatch<'a> {
    /// The part of a leaf that is nearer to `root` than to the leaf's other roots.
    pub fn new(leaf: &Leaf, root: usize, roots: &'a Roots, metric: &dyn RootMetric) -> Self {
        let edges = edges(&leaf.piece).map(|(from, to)| PatchEdge {
            from: from.0,
            to: to.0,
            carrier: Carrier::Line(from.1),
        });
        let mut patch = Self { root: &roots[root], edges: edges.collect() };
        for &rival in leaf.roots.iter().filter(|&&rival| rival != root) {
            if !patch.edges.is_empty() {
                patch.clip(Bisector::new(patch.root.at, rival, metric.gap(root, rival)));
            }
        }
        patch
    }

    fn clip(&mut self, border: Bisector) {
        if border.is_straight()
            && self.edges.iter().all(|edge| edge.curve().is_none() && border.side(edge.from) <= 0.0)
        {
            return;
        }
        let mut kept: Vec<PatchEdge> = Vec::with_capacity(self.edges.len() + 2);
        let bridge =
            |from, to| (from != to).then_some(PatchEdge { from, to, carrier: Carrier::Border(border) });
        for edge in &self.edges {
            let mut shares = match edge.curve() {
                Some(curve) => curve.cross(&border).map(|height| edge.share_at(curve, height)),
                None => border.cross_line(edge.from, edge.to),
            };
            edge.divide(
                &mut shares,
                |point| border.side(point),
                |bit, inside| {
                    if inside {
                        kept.extend(kept.last().and_then(|last| bridge(last.to, bit.from)));
                        kept.push(bit);
                    }
                },
            );
        }
        kept.extend(kept.last().and_then(|last| bridge(last.to, kept[0].from)));
        self.edges = kept;
    }

    /// Keeps what lies within `reach` of a site, by pressing the rest of the outline onto the rim.
    pub fn capped(mut self, reach: f64) -> Self {
        let (centre, radius) = (self.root.at, reach - self.root.distance);
        if self.edges.iter().all(|edge| edge.from.distance(centre) <= radius) {
            return self;
        }
        let press = |point: Vector| centre + (point - centre).unit() * radius;
        for edge in std::mem::take(&mut self.edges).into_iter().filter(|_| radius > 0.0) {
            let mut shares = match edge.curve() {
                // A cut at the apex too keeps each sweep under a half turn.
                Some(curve) => [-1.0, 0.0, 1.0].map(|sign| match sign {
                    0.0 => edge.share_at(curve, 0.0),
                    _ => edge.share_at(curve, sign * curve.height_at_radius(radius)),
                }),
                None => {
                    let (start, step) = (edge.from - centre, edge.to - edge.from);
                    let half_chord = (radius * radius * step.dot(step) - start.cross(step).powi(2)).sqrt();
                    [-half_chord, f64::NAN, half_chord]
                        .map(|shift| (shift - start.dot(step)) / step.dot(step))
                }
            };
            edge.divide(
                &mut shares,
                |point| point.distance(centre) - radius,
                |bit, inside| {
                    let carrier = Carrier::Rim { sweep: (bit.from - centre).angle_to(bit.to - centre) };
                    self.edges.push(if inside {
                        bit
                    } else {
                        PatchEdge { from: press(bit.from), to: press(bit.to), carrier }
                    });
                },
            );
        }
        self
    }

    pub fn area(&self) -> f64 {
        let term = |edge: &PatchEdge| {
            let origin = self.edges[0].from;
            let lens = match edge.carrier {
                Carrier::Line(_) => 0.0,
                Carrier::Border(curve) => curve.lens(curve.height(edge.from), curve.height(edge.to)),
                Carrier::Rim { sweep } => {
                    edge.from.distance(self.root.at).powi(2) * (sweep - sweep.sin()) / 2.0
                }
            };
            (edge.from - origin).cross(edge.to - origin) / 2.0 + lens
        };
        self.edges.iter().map(term).sum()
    }

    /// The integral over the patch of the distance from the root.
    pub fn moment(&self) -> f64 {
        let term = |edge: &PatchEdge| {
            let (from, to) = (edge.from - self.root.at, edge.to - self.root.at);
            if let Some(curve) = edge.curve() {
                return curve.moment(curve.height(edge.to)) - curve.moment(curve.height(edge.from));
            }
            if let Carrier::Rim { sweep } = edge.carrier {
                return from.length().powi(3) * sweep / 3.0;
            }
            let along = (to - from).unit();
            let height = from.cross(along);
            let sector = |end: Vector| {
                let run = end.dot(along);
                height * (run * end.length() + height * height * (run / height.abs()).asinh()) / 6.0
            };
            if height.abs() > 1e-100 { sector(to) - sector(from) } else { 0.0 }
        };
        self.edges.iter().map(term).sum()
    }
}
