//! The region that paths must stay in, as triangles.
//!
//! Side `3t + i` of triangle `t` runs from its vertex `i` to the next, anticlockwise. A side without
//! a twin is a wall. Paths pass through sides only, so parts that touch at a point are not joined.
//!
//! The triangles are a constrained Delaunay triangulation from `spade`, which takes about O(n log n)
//! time. The *shore* is the boundary of the region.

use std::sync::Arc;

use rstar::primitives::{GeomWithData, Line, Rectangle};
use rstar::{AABB, RTree};
use rustc_hash::FxHashMap;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::error::Error;
use crate::plane::{Vector, edges, encloses, orient, signed_area};

/// An outer ring and then its holes. A ring may run either way, and need not repeat its first point.
pub type Polygon = Vec<Vec<Vector>>;

type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>>;
type Envelope = GeomWithData<Rectangle<Vector>, usize>;

/// A vertex where the region is wider than a half turn, so that paths may bend round it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub at: Vector,
    pub triangle: usize,
    /// The far ends of its walls. The region lies anticlockwise from the first to the second.
    pub walls: [Vector; 2],
}

/// Where a point joins the region: itself if it is inside, and else the nearest point of the shore.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub triangle: usize,
    pub at: Vector,
    /// The straight distance from the point to `at`; 0 within rounding of the region.
    pub gap: f64,
}

/// A union of polygons, ready for shortest paths.
#[derive(Debug)]
pub struct Domain {
    starts: Vec<Vector>,
    twins: Vec<Option<u32>>,
    corner_at: Vec<Option<u32>>,
    pub(super) corners: Vec<Corner>,
    triangle_index: RTree<Envelope>,
    wall_index: RTree<GeomWithData<Line<Vector>, usize>>,
    corner_index: RTree<Vector>,
    scale: f64,
    area: f64,
}

pub(super) fn next(side: usize) -> usize {
    side - side % 3 + (side + 1) % 3
}

pub(super) fn previous(side: usize) -> usize {
    next(next(side))
}

impl Domain {
    /// The union of the polygons, which may share edges or overlap.
    pub fn new(polygons: &[Polygon]) -> Result<Arc<Self>, Error> {
        let ring = |ring: &Vec<Vector>| ring.iter().map(|&point| storable(point)).collect();
        let polygons: Vec<Vec<Vec<Vector>>> =
            polygons.iter().map(|rings| rings.iter().map(ring).collect()).collect();
        let cdt = triangulate(&polygons)?;
        let (starts, twins) = sides(&cdt, &inside_faces(&cdt, &polygons));
        if starts.is_empty() {
            return Err(Error::Empty);
        }
        let (corner_at, corners) = corners(&starts, &twins);
        let wall = |side: usize| GeomWithData::new(Line::new(starts[side], starts[next(side)]), side / 3);
        let walls = (0..starts.len()).filter(|&side| twins[side].is_none()).map(wall);
        Ok(Arc::new(Self {
            triangle_index: index(starts.chunks(3)),
            wall_index: RTree::bulk_load(walls.collect()),
            corner_index: RTree::bulk_load(corners.iter().map(|corner| corner.at).collect()),
            scale: 2.0 * starts.iter().map(|at| at.extent()).fold(0.0, f64::max),
            area: starts.chunks(3).map(signed_area).sum(),
            starts,
            twins,
            corner_at,
            corners,
        }))
    }

    pub fn area(&self) -> f64 {
        self.area
    }

    /// Twice the largest coordinate. Rounding errors are in proportion to it.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// Triangles that tile the region, each anticlockwise, in the order that [`Place`] counts them.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [Vector; 3]> {
        self.starts.chunks(3).map(|corners| [0, 1, 2].map(|index| corners[index]))
    }

    pub fn corners_of(&self, triangle: usize) -> [Vector; 3] {
        [0, 1, 2].map(|corner| self.starts[3 * triangle + corner])
    }

    /// The place of a point inside the closed region.
    pub fn locate(&self, point: Vector) -> Option<Place> {
        let near = self.triangle_index.locate_in_envelope_intersecting(AABB::from_point(point));
        let triangle = near.map(|bounds| bounds.data).find(|&triangle| self.holds(triangle, point))?;
        Some(Place { triangle, at: point, gap: 0.0 })
    }

    /// The place of any finite point.
    pub fn place(&self, point: Vector) -> Place {
        self.locate(point).unwrap_or_else(|| {
            let wall = self.wall_index.nearest_neighbor(point).expect("a region has walls");
            let shore = wall.geom().nearest_point(&point);
            let gap = point.distance(shore);
            Place { gap: if gap > self.blur() { gap } else { 0.0 }, ..self.place_in(wall.data, shore) }
        })
    }

    /// The place of a point that is within rounding of a known triangle.
    pub fn place_in(&self, triangle: usize, point: Vector) -> Place {
        let corners = self.triangle(triangle);
        let centre = Vector::mean(corners.iter().copied());
        // Move towards the centre by the least power of two that brings the point inside.
        let shares = std::iter::once(0.0).chain((-54..=0).map(|power| 2f64.powi(power)));
        let mut nudged = shares.map(|share| point.lerp(centre, share));
        // A sliver may hold no float but its own vertices.
        let at = nudged.find(|&at| self.holds(triangle, at)).unwrap_or_else(|| {
            let away = |corner: &Vector| corner.distance(point);
            corners.iter().copied().min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(centre)
        });
        Place { triangle, at, gap: 0.0 }
    }

    /// The distance from a point to the nearest corner but itself.
    pub fn clearance(&self, point: Vector) -> f64 {
        let nearest = self.corner_index.nearest_neighbor_iter(point);
        nearest.map(|&corner| point.distance(corner)).find(|&away| away > 0.0).unwrap_or(f64::INFINITY)
    }

    /// The distance from a point to the nearest corner.
    pub(super) fn distance_to_corner(&self, point: Vector) -> f64 {
        self.corner_index.nearest_neighbor(point).map_or(f64::INFINITY, |&corner| point.distance(corner))
    }

    /// How far rounding may move a computed point off the line that it should be on.
    ///
    /// A point is interpolated in three roundings, of at most ε/2 of the scale each. 4ε is an allowance
    /// for that in both coordinates.
    pub(super) fn blur(&self) -> f64 {
        4.0 * f64::EPSILON * self.scale
    }

    /// Path lengths that differ by less are equal, as far as floats can tell.
    ///
    /// Each leg of a path adds an error of about ε of the scale. 1e-12 is 4,500ε: an allowance for paths
    /// of a thousand bends or so.
    pub fn tie(&self) -> f64 {
        1e-12 * self.scale
    }

    pub(super) fn triangle(&self, triangle: usize) -> &[Vector] {
        &self.starts[3 * triangle..3 * triangle + 3]
    }

    pub(super) fn ends(&self, side: usize) -> [Vector; 2] {
        [self.starts[side], self.starts[next(side)]]
    }

    pub(super) fn twin(&self, side: usize) -> Option<usize> {
        self.twins[side].map(|twin| twin as usize)
    }

    /// One number for a side and its twin.
    pub(super) fn edge(&self, side: usize) -> usize {
        self.twin(side).map_or(side, |twin| twin.min(side))
    }

    /// The corner where a side starts, if there is one.
    pub(super) fn corner_at(&self, side: usize) -> Option<usize> {
        self.corner_at[side].map(|corner| corner as usize)
    }

    fn holds(&self, triangle: usize, point: Vector) -> bool {
        edges(self.triangle(triangle)).all(|(&from, &to)| orient(from, to, point) >= 0.0)
    }
}

/// The triangulation refuses numbers that are all but zero.
pub(super) fn storable(Vector([x, y]): Vector) -> Vector {
    let Point2 { x, y } = spade::mitigate_underflow(Point2::new(x, y));
    Vector([x, y])
}

fn index<'a>(rings: impl Iterator<Item = &'a [Vector]>) -> RTree<Envelope> {
    let bounds = |(number, ring): (usize, &[Vector])| {
        GeomWithData::new(Rectangle::from_aabb(AABB::from_points(ring)), number)
    };
    RTree::bulk_load(rings.enumerate().filter(|(_, ring)| !ring.is_empty()).map(bounds).collect())
}

fn triangulate(polygons: &[Vec<Vec<Vector>>]) -> Result<Cdt, Error> {
    let (mut vertices, mut numbers, mut constraints) = (Vec::new(), FxHashMap::default(), Vec::new());
    for (from, to) in polygons.iter().flatten().flat_map(|ring| edges(ring)).filter(|(from, to)| from != to) {
        let mut edge = [from, to].map(|at| {
            *numbers.entry(at.key()).or_insert_with(|| {
                vertices.push(Point2::from(at.0));
                vertices.len() - 1
            })
        });
        edge.sort_unstable();
        constraints.push(edge);
    }
    constraints.sort_unstable();
    constraints.dedup();
    let mut crossing = Vec::new();
    let mut cdt = Cdt::try_bulk_load_cdt(vertices, constraints, |edge| crossing.push(edge))
        .map_err(|_| Error::Coordinate)?;
    for edge in crossing {
        let [from, to] = edge.map(spade::handles::FixedVertexHandle::from_index);
        cdt.add_constraint_and_split(from, to, |at| at);
    }
    Ok(cdt)
}

/// Which faces are in the region. Faces that no ring separates are judged together, by their largest.
fn inside_faces(cdt: &Cdt, polygons: &[Vec<Vec<Vector>>]) -> Vec<bool> {
    let rings: Vec<(usize, bool, &[Vector])> = (polygons.iter().enumerate())
        .flat_map(|(part, rings)| rings.iter().enumerate().map(move |(at, ring)| (part, at > 0, &ring[..])))
        .collect();
    let ring_index = index(rings.iter().map(|ring| ring.2));
    let covered = |point: Vector| {
        let near = ring_index.locate_in_envelope_intersecting(AABB::from_point(point));
        let round: Vec<_> =
            near.map(|bounds| rings[bounds.data]).filter(|ring| encloses(ring.2, point)).collect();
        round.iter().any(|outer| !round.iter().any(|&(part, hole, _)| hole && part == outer.0))
    };
    let (mut inside, mut seen) = (vec![false; cdt.num_all_faces()], vec![false; cdt.num_all_faces()]);
    for first in cdt.inner_faces() {
        if std::mem::replace(&mut seen[first.index()], true) {
            continue;
        }
        let (mut group, mut done, mut open) = (vec![first], 0, false);
        while let Some(face) = group.get(done).copied() {
            done += 1;
            for edge in face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge()) {
                match edge.rev().face().as_inner() {
                    Some(beyond) if !std::mem::replace(&mut seen[beyond.index()], true) => group.push(beyond),
                    Some(_) => {}
                    None => open = true,
                }
            }
        }
        let centre = group.iter().max_by(|a, b| a.area().total_cmp(&b.area())).unwrap_or(&first).center();
        if !open && covered(Vector([centre.x, centre.y])) {
            group.iter().for_each(|face| inside[face.index()] = true);
        }
    }
    inside
}

/// The start and the twin of every side of the faces inside.
fn sides(cdt: &Cdt, inside: &[bool]) -> (Vec<Vector>, Vec<Option<u32>>) {
    let faces = cdt.inner_faces().filter(|face| inside[face.index()]);
    let edges: Vec<_> = faces.flat_map(|face| face.adjacent_edges()).collect();
    let mut side_of = vec![None; cdt.num_directed_edges()];
    for (edge, side) in edges.iter().zip(0u32..) {
        side_of[edge.index()] = Some(side);
    }
    let start = |at: Point2<f64>| Vector([at.x, at.y]);
    edges.iter().map(|edge| (start(edge.from().position()), side_of[edge.rev().index()])).unzip()
}

/// Walks the fan of triangles from each wall to the next, and keeps the fans wider than a half turn.
fn corners(starts: &[Vector], twins: &[Option<u32>]) -> (Vec<Option<u32>>, Vec<Corner>) {
    let (mut corner_at, mut corners) = (vec![None; starts.len()], Vec::new());
    for wall in (0..starts.len()).filter(|&side| twins[side].is_none()) {
        let turn = |&side: &usize| twins[previous(side)].map(|twin| twin as usize);
        let fan: Vec<usize> = std::iter::successors(Some(wall), turn).collect();
        let (at, walls) = (starts[wall], [starts[next(wall)], starts[previous(fan[fan.len() - 1])]]);
        if orient(at, walls[0], walls[1]) < 0.0 {
            fan.iter().for_each(|&side| corner_at[side] = Some(corners.len() as u32));
            corners.push(Corner { at, triangle: wall / 3, walls });
        }
    }
    (corner_at, corners)
}
