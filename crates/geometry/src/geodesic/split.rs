//! Cuts a triangle into convex pieces, each wholly seen by the few roots that may be nearest in it.
//!
//! A piece is cut along the edge of a shadow, or in two if it has many roots. At each step the roots that
//! cannot be nearest anywhere in the piece are dropped. Sites on a line or a circle have long thin cells, which
//! halving would chop into O(n²) pieces, so a cut follows the border of two roots where it can.
//!
//! The cuts form a binary space partition, which also locates points. The choice of cuts is our own. A
//! node costs time linear in its roots and corners, and a leaf quadratic in its roots.

use itertools::Itertools;

use super::domain::Domain;
use super::root::{RootMetric, Roots};
use super::window::RootView;
use crate::plane::{HalfPlane, Vector, clip};

/// Names a straight line, so that outlines can tell which edges may cancel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineId {
    Edge(u32),
    Cut { triangle: u32, round: u32, fork: u32 },
}

/// A convex polygon, anticlockwise: each vertex with the line on which it is left.
pub type Piece = Vec<(Vector, LineId)>;

/// The most roots that a piece keeps if halving it helps.
const FEW: usize = 5;

/// A piece with more roots than this is worth the search for a better cut than a halving.
const MANY: usize = 8;
/// In ties: the size of a piece that is not cut again, and of the tip that is cut off where many roots tie.
const SPECK: f64 = 1e3;
const HUB: f64 = 1e7;

#[derive(Debug)]
pub struct Leaf {
    pub piece: Piece,
    /// Each sees the whole piece, and none dominates another.
    pub roots: Vec<usize>,
}

/// The least and greatest depth of a piece in a half-plane.
pub fn depths(side: HalfPlane, piece: &Piece) -> (f64, f64) {
    let depths = piece.iter().map(|vertex| side.depth(vertex.0));
    depths.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), depth| (low.min(depth), high.max(depth)))
}

/// A piece's extent along a unit vector, and the cut that halves that.
pub fn halving(normal: Vector, piece: &Piece) -> (f64, HalfPlane) {
    let (low, high) = depths(HalfPlane { normal, offset: 0.0 }, piece);
    (high - low, HalfPlane { normal, offset: low.midpoint(high) })
}

/// The same along the axis on which it is longer.
pub fn longer_halving(piece: &Piece) -> (f64, HalfPlane) {
    let [wide, tall] = [[1.0, 0.0], [0.0, 1.0]].map(|axis| halving(Vector(axis), piece));
    if wide.0 >= tall.0 { wide } else { tall }
}

/// The part of a piece inside a half-plane, whose border is `line`.
pub fn part(side: HalfPlane, piece: &Piece, line: LineId) -> Piece {
    clip(
        piece,
        |vertex| side.depth(vertex.0),
        |from, to, share, leaves| (from.0.lerp(to.0, share), if leaves { line } else { from.1 }),
    )
}

/// A root that may be nearest in a piece: a [`RootView`] with its wedges as normals, which become zero
/// once they hold the whole piece.
#[derive(Clone, Copy, Debug)]
pub struct PseudoSource {
    pub root: usize,
    pub at: Vector,
    pub distance: f64,
    sight: [Vector; 2],
    live: [Vector; 2],
}

impl PseudoSource {
    pub fn new(view: RootView, roots: &Roots) -> Self {
        let root = &roots[view.root];
        let [sight, live] = [view.sight, view.live]
            .map(|wedge| wedge.map_or([Vector::ZERO; 2], |wedge| wedge.normals(root.at)));
        Self { root: view.root, at: root.at, distance: root.distance, sight, live }
    }

    pub(crate) fn distance_to(&self, point: Vector) -> f64 {
        self.distance + self.at.distance(point)
    }

    pub(crate) fn sees(&self, point: Vector, blur: f64) -> bool {
        self.sight.iter().all(|normal| normal.dot(point - self.at) >= -blur)
    }

    /// An edge of its shadow that crosses the piece.
    pub fn shadow(&self) -> Option<HalfPlane> {
        self.sight
            .iter()
            .find(|&&normal| normal != Vector::ZERO)
            .map(|&normal| HalfPlane::through(self.at, normal))
    }

    /// Whether the source reaches the piece.
    fn enter(&mut self, piece: &Piece, blur: f64) -> bool {
        let origin = self.at;
        [&mut self.live, &mut self.sight].into_iter().flatten().filter(|normal| **normal != Vector::ZERO).all(
            |normal| {
                let (low, high) = depths(HalfPlane::through(origin, *normal), piece);
                if low >= -blur {
                    *normal = Vector::ZERO;
                }
                low >= -blur || high > blur
            },
        )
    }

    /// Whether `rival` is nearer by `margin` all over the piece.
    fn is_beaten(&self, rival: &Self, piece: &Piece, centre: Vector, margin: f64) -> bool {
        // Where a later root wins is convex. Against an earlier one, a tangent plane stands in for
        // this source's distance, which makes it so.
        if rival.distance >= self.distance {
            return piece.iter().all(|&(at, _)| rival.distance_to(at) + margin < self.distance_to(at));
        }
        let slope = (centre - self.at).unit();
        piece.iter().all(|&(at, _)| rival.distance_to(at) + margin < self.distance + slope.dot(at - self.at))
    }
}

#[derive(Debug)]
enum BspNode {
    Leaf(usize),
    /// The inner part is the next node, and the outer part is the one named.
    Fork(HalfPlane, usize),
}

/// The pieces of one triangle, and the cuts that lead to them.
#[derive(Debug, Default)]
pub struct BspTree {
    nodes: Vec<BspNode>,
    pub leaves: Vec<Leaf>,
}

impl BspTree {
    pub(crate) fn leaf_at(&self, point: Vector) -> &Leaf {
        let mut node = 0;
        loop {
            match self.nodes[node] {
                BspNode::Leaf(leaf) => return &self.leaves[leaf],
                BspNode::Fork(cut, outer) => node = if cut.depth(point) < 0.0 { outer } else { node + 1 },
            }
        }
    }
}

pub struct Splitter<'a> {
    pub domain: &'a Domain,
    pub metric: &'a dyn RootMetric,
    pub triangle: usize,
    /// Tells apart the cuts of different splittings within one triangle.
    pub round: u32,
}

impl Splitter<'_> {
    pub fn whole(&self) -> Piece {
        let vertex = |side| (self.domain.ends(side)[0], LineId::Edge(self.domain.edge(side) as u32));
        (3 * self.triangle..3 * self.triangle + 3).map(vertex).collect()
    }

    pub fn split(&self, piece: Piece, sources: Vec<PseudoSource>) -> BspTree {
        let mut tree = BspTree::default();
        self.grow(&mut tree, piece, sources, 0);
        tree
    }

    /// `idle` counts the halvings in a row that dropped no root. Roots on one circle never part at
    /// its centre, so halving has to give up.
    fn grow(&self, tree: &mut BspTree, piece: Piece, mut sources: Vec<PseudoSource>, idle: u32) {
        let before = sources.len();
        self.prune(&piece, &mut sources);
        let idle = if sources.len() < before { 0 } else { idle };
        let shadows = || sources.iter().filter_map(PseudoSource::shadow);
        let clear = sources.len() - shadows().count();
        let halving = (clear > FEW && idle < 2 * clear.ilog2() - 2)
            .then(|| self.parting(&piece, &sources, idle))
            .flatten();
        let Some(cut) = halving.or_else(|| shadows().nth((sources.len() - clear) / 2)) else {
            self.drop_dominated(&mut sources);
            tree.nodes.push(BspNode::Leaf(tree.leaves.len()));
            return tree
                .leaves
                .push(Leaf { piece, roots: sources.iter().map(|source| source.root).collect() });
        };
        let (fork, idle) = (tree.nodes.len(), idle + u32::from(halving.is_some()));
        let line = LineId::Cut { triangle: self.triangle as u32, round: self.round, fork: fork as u32 };
        let [inner, outer] = [cut, cut.flipped()].map(|side| part(side, &piece, line));
        tree.nodes.push(BspNode::Fork(cut, 0));
        self.grow(tree, inner, sources.clone(), idle);
        tree.nodes[fork] = BspNode::Fork(cut, tree.nodes.len());
        self.grow(tree, outer, sources, idle);
    }

    /// Drops the sources that miss the piece, or that another beats all over it.
    pub(crate) fn prune(&self, piece: &Piece, sources: &mut Vec<PseudoSource>) {
        sources.retain_mut(|source| source.enter(piece, self.domain.blur()));
        if sources.len() < 2 {
            return;
        }
        let centre = Vector::mean(piece.iter().map(|vertex| vertex.0));
        let clear = sources
            .iter()
            .filter(|source| source.shadow().is_none())
            .map(|source| (source.distance_to(centre), *source));
        if let Some((_, best)) = clear.min_by(|a, b| a.0.total_cmp(&b.0)) {
            sources.retain(|source| !source.is_beaten(&best, piece, centre, 2.0 * self.domain.tie()));
        }
    }

    /// Drops each source that an earlier one matches or beats everywhere, as a parent does its corner.
    fn drop_dominated(&self, sources: &mut Vec<PseudoSource>) {
        let mut index = sources.len();
        while index > 0 {
            index -= 1;
            let root = sources[index].root;
            let outdone = |(other, rival): (usize, &PseudoSource)| {
                let gap = (other != index).then(|| self.metric.gap(root, rival.root));
                gap.is_some_and(|gap| gap.is_dominated() && gap.lead <= 0.0)
            };
            if sources.iter().enumerate().any(outdone) {
                sources.remove(index);
            }
        }
    }

    /// A cut that leaves fewer roots on each side, unless the piece is a speck.
    fn parting(&self, piece: &Piece, sources: &[PseudoSource], idle: u32) -> Option<HalfPlane> {
        let (extent, halving) = longer_halving(piece);
        (extent > SPECK * self.domain.tie()).then_some(())?;
        let clear = || sources.iter().filter(|source| source.shadow().is_none());
        if clear().count() <= MANY {
            return Some(halving);
        }
        let nearest = |at: Vector| clear().min_by(|a, b| a.distance_to(at).total_cmp(&b.distance_to(at)));
        let centre = Vector::mean(piece.iter().map(|vertex| vertex.0));
        // No root can be dropped from a piece that holds the centre of their circle, so that is cut off.
        let blunt = HUB * self.domain.tie();
        let is_hub = |&at: &Vector| {
            let least = nearest(at).map_or(0.0, |source| source.distance_to(at));
            clear().filter(|source| source.distance_to(at) < least + 0.1 * blunt).count() > MANY
        };
        if idle > 0
            && let Some(hub) = piece.iter().map(|vertex| vertex.0).find(is_hub)
        {
            let inwards = (centre - hub).unit();
            return (centre.distance(hub) > 4.0 * blunt)
                .then(|| HalfPlane::through(hub + inwards * blunt, inwards));
        }
        let winners = piece
            .iter()
            .filter_map(|vertex| nearest(vertex.0.lerp(centre, 0.1)))
            .map(|source| source.at)
            .collect_vec();
        let (a, b) = winners
            .into_iter()
            .tuple_combinations()
            .max_by(|(a, b), (c, d)| a.distance(*b).total_cmp(&c.distance(*d)))?;
        let border = HalfPlane::nearer(a, b);
        let (low, high) = depths(border, piece);
        Some(if idle < 4 && a != b && (-low).min(high) > 0.1 * (high - low) { border } else { halving })
    }
}
