//! What never changes in a problem: the region, how trips are measured, and how far they go.

use std::borrow::Cow;
use std::sync::Arc;

use partita_geometry::geodesic::Domain;
use partita_geometry::plane::{Bounds, Vector, bisected};
use partita_geometry::polygon::Outline;
use partita_geometry::voronoi::{Frame, Norm};

use crate::demand::{Customer, Demand, DensityField};
use crate::site::Point;

/// What a trip costs.
#[derive(Clone, Debug)]
pub enum Travel {
    /// The straight line, in the plane.
    Euclidean,
    /// The shortest path inside a polygon. A point outside it goes straight to the nearest shore first.
    Geodesic(Arc<Domain>),
    /// Any other metric whose cells are made of polytopes: Manhattan distance, the torus, or more or fewer
    /// dimensions than two. Demand must be uniform.
    Polyhedral(Arc<Frame<f64>>),
}

/// A part of the space.
#[derive(Clone, Debug)]
pub enum Region {
    Polygon(Arc<Outline>),
    /// A box with these sides and a corner at the origin.
    Box(Vec<f64>),
}

impl Region {
    /// The low corner of its bounding box, and that box's sides.
    pub fn bounding_box(&self) -> (Point, Vec<f64>) {
        match self {
            Self::Polygon(outline) => (outline.bounds().low.resized(), outline.bounds().size().to_vec()),
            Self::Box(size) => (Point::ZERO, size.clone()),
        }
    }

    pub fn dimension(&self) -> usize {
        if let Self::Box(size) = self { size.len() } else { 2 }
    }

    /// Its length, area or volume.
    pub fn measure(&self) -> f64 {
        match self {
            Self::Polygon(outline) => outline.area(),
            Self::Box(size) => size.iter().product(),
        }
    }

    /// The polygon, which Euclidean and geodesic travel always have.
    pub fn outline(&self) -> &Arc<Outline> {
        let Self::Polygon(outline) = self else { unreachable!("only polyhedral travel takes a box") };
        outline
    }
}

/// Who gets demand that is equally near to sites of several owners, over a whole area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    /// They share it equally.
    Shared,
    /// Nobody does. Polyhedral travel shares it all the same.
    Neutral,
}

#[derive(Clone, Debug)]
pub struct Instance {
    pub travel: Travel,
    /// Where uniform demand lies.
    pub region: Region,
    /// In the plane, a box round the region and all demand. Catchments are laid out only within it.
    pub frame: Bounds,
    /// The longest trip that anyone makes. It may be infinite.
    pub reach: f64,
    /// Lengths below this are rounding in the input: distances a quarter of it apart are a tie, and a
    /// search does not look at places smaller than that. It is 0 for exact input.
    pub resolution: f64,
    pub ties: Ties,
}

impl Instance {
    /// Exact input in a polygon, with straight trips of any length.
    pub fn euclidean(region: Arc<Outline>) -> Self {
        let frame = region.bounds();
        Self {
            travel: Travel::Euclidean,
            region: Region::Polygon(region),
            frame,
            reach: f64::INFINITY,
            resolution: 0.0,
            ties: Ties::Shared,
        }
    }

    /// Distances that differ by less are equal.
    pub fn tie(&self) -> f64 {
        0.25 * self.resolution
    }

    /// The shortest vector from one point to another. It is the direct one, except on a torus.
    #[inline]
    pub fn offset(&self, from: Point, to: Point) -> Point {
        match &self.travel {
            Travel::Polyhedral(frame) if frame.wraps => Point::padded(frame.offset(&from.0, &to.0)),
            _ => to - from,
        }
    }

    /// The length of a vector. Under geodesic travel too it is the straight one, by which sites keep apart.
    #[inline]
    pub fn length(&self, vector: Point) -> f64 {
        match &self.travel {
            Travel::Polyhedral(frame) if frame.norm == Norm::Manhattan => frame.norm.length(vector.0),
            _ => vector.length(),
        }
    }

    #[inline]
    pub fn distance(&self, from: Point, to: Point) -> f64 {
        self.length(self.offset(from, to))
    }

    /// Demand in the plane as a density, unless it is points.
    pub(crate) fn density(&self, demand: &Demand) -> Option<DensityField> {
        match demand {
            Demand::Uniform => Some(DensityField::uniform(self.region.outline())),
            Demand::Density(field) => Some(field.clone()),
            Demand::Points(_) => None,
        }
    }

    /// Demand in the plane as weighted points: the points themselves, or about `count` that stand for a
    /// density.
    pub fn samples<'a>(&self, demand: &'a Demand, count: usize) -> Cow<'a, [Customer]> {
        let samples = match (demand, &self.travel) {
            (Demand::Points(customers), _) => return Cow::Borrowed(customers),
            // A square of a grid could hold two places that are far apart by any path.
            (Demand::Uniform, Travel::Geodesic(domain)) => small_triangles(domain, count),
            _ => self.density(demand).map_or(Vec::new(), |field| field.sampled(count)),
        };
        samples.into_iter().map(|(at, weight)| Customer { at, weight }).collect()
    }
}

/// The centres and areas of triangles that tile a domain, but for slivers, none above a share of `count`.
fn small_triangles(domain: &Domain, count: usize) -> Vec<(Vector, f64)> {
    let largest = domain.area() / count as f64;
    let mut open: Vec<[Vector; 3]> = domain.triangles().collect();
    let mut samples = Vec::new();
    while let Some(corners) = open.pop() {
        let area = (corners[1] - corners[0]).cross(corners[2] - corners[0]) / 2.0;
        if area > largest {
            open.extend(bisected(corners));
        } else if area > largest / 50.0 {
            samples.push((Vector::mean(corners.into_iter()), area));
        }
    }
    samples
}
