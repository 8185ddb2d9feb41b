//! The parts into which the search for a Euclidean site cuts each Voronoi cell.
//!
//! A box or a triangle that holds a site never closes its gap, since the gain jumps there. A sector with
//! its apex on the site does, for the gain is smooth in direction and distance. Everything here is measured
//! from the cell's site.

use std::f64::consts::TAU;

use partita_geometry::plane::{Bounds, Disc, HalfPlane, PrecisePoint, Ring, Vector, edges};
use partita_geometry::polygon::Outline;

use super::single_site::{Constraints, SingleSite};
use crate::site::Spot;
use crate::travel::EuclideanCatchments;

/// The sectors that a cell starts as.
const FIRST_SECTORS: usize = 6;

/// Whether the region has any area inside some half-planes, which are measured from a site and whose
/// common part lies in a box. A caller with exact coordinates can tell where floats cannot.
pub type ExactOverlap<'a> = &'a (dyn Fn(usize, &[HalfPlane], &Bounds) -> bool + Sync);

/// The points at a distance in `span` from the origin, in the directions between two unit vectors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sector {
    /// Anticlockwise, and well under a right angle apart.
    pub rays: [Vector; 2],
    pub span: [f64; 2],
}

impl Sector {
    pub fn direction(&self) -> Vector {
        (self.rays[0] + self.rays[1]).direction()
    }

    pub fn middle(&self) -> f64 {
        self.span[0].midpoint(self.span[1])
    }

    pub fn centre(&self) -> Vector {
        self.direction() * self.middle()
    }

    /// The greatest `vector` · u over its directions u: at a ray, unless the vector points between them.
    #[inline]
    pub fn most_along(&self, vector: Vector) -> f64 {
        let [first, last] = self.rays;
        if first.cross(vector) >= 0.0 && vector.cross(last) >= 0.0 {
            vector.length()
        } else {
            vector.dot(first).max(vector.dot(last))
        }
    }

    /// The sine and cosine of half its angle.
    pub fn half_angle(&self) -> (f64, f64) {
        let sin = 0.5 * self.rays[0].distance(self.rays[1]);
        (sin, (1.0 - sin * sin).sqrt())
    }

    /// The distance from its centre to an outer corner, its farthest point, by the law of cosines with
    /// 1 − cos written as sin²/(1 + cos).
    pub fn radius(&self) -> f64 {
        let ((sin, cos), [near, far]) = (self.half_angle(), self.span);
        (0.25 * (far - near).powi(2) + 2.0 * far * self.middle() * sin * sin / (1.0 + cos)).sqrt()
    }

    /// The sides of a trapezium round it, each moved out by `margin`.
    fn hull(&self, margin: f64) -> [HalfPlane; 4] {
        let (direction, [near, far]) = (self.direction(), self.span);
        [
            (self.rays[0].perp(), 0.0),
            (-self.rays[1].perp(), 0.0),
            (direction, near * self.half_angle().1),
            (-direction, -far),
        ]
        .map(|(normal, offset)| HalfPlane { normal, offset: offset - margin })
    }

    /// Halves the side that matters more, if turning by one radian matters as moving by `lever`.
    pub fn halves(&self, lever: f64) -> [Self; 2] {
        let ([first, last], [near, far]) = (self.rays, self.span);
        if first.distance(last) * (far + lever) > far - near {
            [[first, self.direction()], [self.direction(), last]].map(|rays| Self { rays, ..*self })
        } else {
            [[near, self.middle()], [self.middle(), far]].map(|span| Self { span, ..*self })
        }
    }
}

/// The part of one cell where a new site may stand, or of the whole region: see [`LegalCell::everywhere`].
pub(super) struct LegalCell<'a> {
    pub home: usize,
    pub site: PrecisePoint,
    /// For the whole region, the problem whose sites a spot must keep its spacing from.
    whole: Option<SingleSite<'a>>,
    /// The cell within the region's bounding box, and the box round that.
    corners: Ring,
    pub bounds: Bounds,
    bisectors: Vec<HalfPlane>,
    spacing: f64,
    keep_out: Vec<Disc>,
    region: &'a Outline,
    exact_overlap: Option<ExactOverlap<'a>>,
    resolution: f64,
}

/// What is known of a sector that has some legal points.
#[derive(Clone, Copy, Default)]
pub(super) struct Legality {
    pub centre_is_legal: bool,
    /// Whether it is wholly inside the region, and so are all its parts.
    is_inside: bool,
}

impl<'a> LegalCell<'a> {
    /// The part of a cell in a window. `None` if that misses the region's box.
    pub fn new(
        problem: &SingleSite<'a>,
        cells: &EuclideanCatchments,
        home: usize,
        window: Option<Bounds>,
        exact_overlap: Option<ExactOverlap<'a>>,
    ) -> Option<Self> {
        let (cell, region) = (&cells.diagram.cells()[home], problem.constraints.region.outline());
        let boxes = std::iter::once(region.bounds()).chain(window);
        let walls = boxes.flat_map(|bounds| bounds.shifted(-cell.site.high).grown(region.blur()).sides());
        let corners = walls.fold(cell.polygon.corners().to_vec(), |ring, wall| wall.clip(&ring));
        (corners.len() > 2).then(|| Self {
            bisectors: cells.diagram.bisectors(home).collect(),
            // Rounding must not close a legal point to the search, or its bound would be too low.
            spacing: problem
                .allocation
                .owner(home)
                .map_or(0.0, |_| problem.constraints.spacing * (1.0 - 1e-12)),
            exact_overlap,
            ..Self::about(problem, home, cell.site, corners)
        })
    }

    /// The whole region, with its middle in place of a site. Its sectors cross the cells, which saves searching each
    /// of many slender ones alone. They cannot close a gap beside a site.
    pub fn everywhere(problem: &SingleSite<'a>, cells: &EuclideanCatchments) -> Self {
        let bounds = problem.constraints.region.outline().bounds();
        let corners = bounds.shifted(-bounds.middle()).corners().to_vec();
        let home = cells.home(&bounds.middle().into());
        Self { whole: Some(*problem), ..Self::about(problem, home, bounds.middle().into(), corners) }
    }

    pub fn is_everywhere(&self) -> bool {
        self.whole.is_some()
    }

    fn about(problem: &SingleSite<'a>, home: usize, site: PrecisePoint, corners: Ring) -> Self {
        let Constraints { region, keep_out, .. } = problem.constraints;
        Self {
            home,
            site,
            whole: None,
            bounds: Bounds::around(corners.iter().copied()),
            corners,
            bisectors: Vec::new(),
            spacing: 0.0,
            keep_out: keep_out
                .iter()
                .map(|&(centre, radius)| Disc { centre: centre.resized() - site.high, radius })
                .collect(),
            region: region.outline(),
            exact_overlap: None,
            resolution: problem.allocation.instance().resolution,
        }
    }

    /// Over the whole region, how far a point is outside the spacing round the nearest site.
    fn room(&self, offset: Vector) -> f64 {
        let room = |problem: SingleSite| {
            problem.allocation.clearance(&(self.site.high + offset).into())
                - problem.constraints.spacing * (1.0 - 1e-12)
        };
        self.whole.filter(|problem| problem.constraints.spacing > 0.0).map_or(f64::INFINITY, room)
    }

    pub fn spot(&self, offset: Vector) -> Spot {
        Spot { at: self.site.moved(offset).resized(), near: self.whole.is_none().then_some(self.home) }
    }

    /// The cells that a new site anywhere in this one could take from, within `reach`. It takes a
    /// half-plane of a cell, and so one of its corners, which must be nearer to it than to their own site.
    pub fn threatened(&self, cells: &EuclideanCatchments, reach: f64) -> Vec<usize> {
        cells.diagram.flood(self.home, |cell| {
            let window = self.bounds.shifted(cell.site.to(&self.site));
            let is_lost = |&corner: &Vector| window.distance_squared(corner) < corner.length_squared();
            cell.bounds.meets(&window.grown(reach)) && cell.polygon.corners().iter().any(is_lost)
        })
    }

    /// Sectors that cover it.
    pub fn sectors(&self) -> impl Iterator<Item = Sector> {
        let blur = self.region.blur();
        let holds_site = self.bounds.grown(blur).holds(Vector::ZERO);
        (0..FIRST_SECTORS).filter_map(move |index| {
            // An odd start keeps the cuts off the axes, where made-up problems have their ties.
            let rays = [index, index + 1].map(|ray| {
                Vector::from_angle(0.1 + TAU * (ray % FIRST_SECTORS) as f64 / FIRST_SECTORS as f64)
            });
            let sides = [rays[0].perp(), -rays[1].perp()].map(|normal| HalfPlane { normal, offset: 0.0 });
            let part = sides.iter().fold(self.corners.clone(), |ring, side| side.clip(&ring));
            let far = part.iter().map(|corner| corner.length()).reduce(f64::max)? + blur;
            let nearest = || {
                edges(&part)
                    .map(|(&from, &to)| Vector::ZERO.nearest_on(from, to).length())
                    .fold(far, f64::min)
            };
            let near = if holds_site { self.spacing } else { self.spacing.max(nearest() - blur) };
            (near < far).then_some(Sector { rays, span: [near, far] })
        })
    }

    /// Whether a disc lies wholly in one that must be kept out of. Where their rims run together, sectors would
    /// have to be as small as the resolution to show that.
    pub fn forbids(&self, centre: Vector, radius: f64) -> bool {
        centre.length() + radius <= self.spacing
            || self.keep_out.iter().any(|disc| disc.depth(centre) >= radius)
    }

    /// Whether a sector surely misses the cell, or lies in a disc to stay out of. This is a quick test.
    pub fn misses(&self, sector: &Sector) -> bool {
        let (centre, radius) = (sector.centre(), sector.radius());
        self.bisectors.iter().any(|side| side.depth(centre) < -radius)
            || self.bounds.distance_squared(centre) > radius * radius
            || self.forbids(centre, radius)
            || self.room(centre) < -radius
    }

    /// `None` if the sector has no area in the region.
    pub fn legality(&self, sector: &Sector, parent: Legality) -> Option<Legality> {
        let (centre, site) = (sector.centre(), self.site.high);
        let mut legality = Legality { centre_is_legal: true, is_inside: true };
        if !parent.is_inside {
            let blur = self.region.blur();
            let window = Bounds::around([site + centre]).grown(sector.radius() + 4.0 * blur);
            let meets_border = |margin: f64| self.region.crosses(site, &sector.hull(margin), &window);
            legality = Legality {
                centre_is_legal: self.region.contains(site + centre),
                is_inside: !meets_border(blur),
            };
            // If the border only grazes it, as it does where the site is on the border, floats cannot tell.
            let overlaps = || {
                meets_border(-blur)
                    || self
                        .exact_overlap
                        .is_some_and(|overlaps| overlaps(self.home, &sector.hull(0.0), &window))
            };
            if !legality.centre_is_legal && (legality.is_inside || !overlaps()) {
                return None;
            }
        }
        legality.centre_is_legal &= self.bisectors.iter().all(|side| side.depth(centre) >= 0.0)
            && self.keep_out.iter().all(|disc| disc.depth(centre) <= 0.0)
            && self.room(centre) >= 0.0;
        Some(legality)
    }

    /// Whether a sector is too small to matter: its points are one to within the input's rounding.
    pub fn is_speck(&self, sector: &Sector) -> bool {
        sector.radius() < 0.25 * self.resolution
    }
}

/// What a new site gains in a sector.
pub(super) struct Estimate<S> {
    /// The gain at its centre.
    pub value: f64,
    /// At least the gain at any of its points in the cell.
    pub bound: f64,
    /// How much of the bound is an allowance for rounding, which no split removes.
    pub rounding: f64,
    /// See [`Sector::halves`].
    pub lever: f64,
    /// What its parts still need to look at.
    pub state: S,
}

/// A bound on the gain of a new site within one cell.
pub(super) trait SectorBound<'a>: Sized + Send + Sync {
    type State: Send;

    /// The bound for a cell, and the state for all of it. It fails if nothing in the cell can gain more
    /// than `threshold`, with a bound that shows it.
    fn new(
        problem: &SingleSite<'a>,
        cells: &'a EuclideanCatchments,
        cell: &LegalCell,
        threshold: f64,
    ) -> Result<(Self, Self::State), f64>;

    fn estimate(&self, sector: &Sector, parent: &Self::State) -> Estimate<Self::State>;
}
