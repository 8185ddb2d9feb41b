//! The branch and bound for a Euclidean site: each Voronoi cell is a root, and its nodes are sectors.
//!
//! Sites along a line or a circle have slender cells, and a search of each would cover the same ground many times
//! over. Then the one root is the whole region. A sector of it that closes in on a site hands over to the cells there.

use std::marker::PhantomData;
use std::sync::Arc;

use partita_geometry::plane::Bounds;

use super::branch_and_bound::{Bounding, Incumbent};
use super::sector::{Estimate, ExactOverlap, LegalCell, Legality, Sector, SectorBound};
use super::single_site::{Constraints, Scored, SingleSite};
use crate::travel::EuclideanCatchments;

pub(super) struct SectorSearch<'a, B> {
    pub problem: SingleSite<'a>,
    pub cells: &'a EuclideanCatchments,
    pub exact_overlap: Option<ExactOverlap<'a>>,
    /// Whether the one root is the whole region.
    pub is_one_root: bool,
    pub bound: PhantomData<B>,
}

pub(super) struct SectorNode<'a, B: SectorBound<'a>> {
    /// Shared by all the nodes of a root.
    cell: Arc<(LegalCell<'a>, B)>,
    sector: Sector,
    legality: Legality,
    estimate: Estimate<B::State>,
}

impl<'a, B: SectorBound<'a>> SectorNode<'a, B> {
    /// A sector with its bound, or `None` if none of it is legal.
    fn bounded(
        shared: &Arc<(LegalCell<'a>, B)>,
        sector: Sector,
        parent: (&B::State, Legality),
        incumbent: &mut Incumbent,
    ) -> Option<(Option<Self>, f64)> {
        let (cell, sector_bound) = &**shared;
        if cell.misses(&sector) {
            return None;
        }
        let estimate = sector_bound.estimate(&sector, parent.0);
        let bound = estimate.bound;
        if bound <= incumbent.threshold() {
            return Some((None, bound));
        }
        let legality = cell.legality(&sector, parent.1)?;
        if legality.centre_is_legal && incumbent.is_beaten_by(estimate.value) {
            incumbent.offer(Scored { spot: cell.spot(sector.centre()), gain: estimate.value });
        }
        (!cell.is_speck(&sector))
            .then(|| (Some(Self { cell: Arc::clone(shared), sector, legality, estimate }), bound))
    }
}

impl<'a, B: SectorBound<'a>> SectorSearch<'a, B> {
    fn sectors_of(
        &self,
        cell: LegalCell<'a>,
        incumbent: &mut Incumbent,
    ) -> Vec<(Option<SectorNode<'a, B>>, f64)> {
        let (bound, state) = match B::new(&self.problem, self.cells, &cell, incumbent.threshold()) {
            Ok(both) => both,
            Err(bound) => return vec![(None, bound)],
        };
        let shared = Arc::new((cell, bound));
        let bounded = |sector| SectorNode::bounded(&shared, sector, (&state, Legality::default()), incumbent);
        shared.0.sectors().filter_map(bounded).collect()
    }

    /// The parts of cells that cover a sector of the whole region, once it is beside a site and they are few.
    fn cells_near_site(&self, whole: &LegalCell, sector: &Sector) -> Option<Vec<LegalCell<'a>>> {
        let (spot, radius) = (whole.spot(sector.centre()), sector.radius());
        (self.problem.allocation.clearance(&spot) < 2.0 * radius).then_some(())?;
        let window = Bounds::around([spot.planar()]).grown(radius);
        // The walk must start in the frame, which holds the region.
        let start =
            self.cells.home(&self.problem.constraints.region.outline().bounds().clamp(spot.planar()).into());
        let homes = self.cells.diagram.flood(start, |cell| {
            let walls = window.shifted(-cell.site.high).sides();
            !walls.iter().fold(cell.polygon.corners().to_vec(), |ring, wall| wall.clip(&ring)).is_empty()
        });
        let part =
            |&home: &usize| LegalCell::new(&self.problem, self.cells, home, Some(window), self.exact_overlap);
        (homes.len() <= 4).then(|| homes.iter().filter_map(part).collect())
    }
}

impl<'a, B: SectorBound<'a>> Bounding for SectorSearch<'a, B> {
    type Node = SectorNode<'a, B>;
    const SCOUT: usize = 60;
    const DIVE: usize = 2000;
    const BATCH: usize = 2048;

    fn promise(&self, root: usize) -> f64 {
        self.cells.demand_in(root) * self.problem.allocation.stake(&self.problem.capture, &[root])
    }

    fn open(&self, root: usize, incumbent: &mut Incumbent) -> Vec<(Option<Self::Node>, f64)> {
        let cell = match self.is_one_root {
            true => Some(LegalCell::everywhere(&self.problem, self.cells)),
            false => LegalCell::new(&self.problem, self.cells, root, None, self.exact_overlap),
        };
        cell.map_or(Vec::new(), |cell| self.sectors_of(cell, incumbent))
    }

    fn split(&self, node: &Self::Node, incumbent: &mut Incumbent) -> Option<Vec<(Option<Self::Node>, f64)>> {
        let SectorNode { cell, sector, legality, estimate } = node;
        if let Some(cells) = cell.0.is_everywhere().then(|| self.cells_near_site(&cell.0, sector)).flatten() {
            return Some(cells.into_iter().flat_map(|cell| self.sectors_of(cell, incumbent)).collect());
        }
        let is_all_rounding =
            estimate.rounding > 0.0 && !incumbent.is_beaten_by(estimate.bound - 2.0 * estimate.rounding);
        if is_all_rounding || sector.radius() <= 1e-14 * sector.span[1] {
            return None;
        }
        let halves = sector.halves(estimate.lever).into_iter();
        Some(
            halves
                .filter_map(|half| SectorNode::bounded(cell, half, (&estimate.state, *legality), incumbent))
                .collect(),
        )
    }

    fn improve(&self, found: Scored) -> Scored {
        if self.problem.allocation.has_point_demand() {
            return found;
        }
        // Among sites that are closer together than the standoff, the ascent must be free to go as close.
        let given = self.problem.constraints;
        let standoff = given
            .standoff
            .min((0.5 * self.problem.allocation.clearance(&found.spot)).max(given.spacing * (1.0 + 1e-10)));
        self.problem
            .under(&Constraints { standoff, ..given.clone() })
            .ascend(&found.spot, 80)
            .unwrap_or(found)
    }
}
