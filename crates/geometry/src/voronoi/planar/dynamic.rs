//! A Voronoi diagram that sites can join and leave.
//!
//! It is the incremental method of Green and Sibson ("Computing Dirichlet tessellations in the plane",
//! 1978). The cells that a new point would cut are connected, and include the cell that it stands in, so a
//! walk finds them all and looks at nothing else. A change costs about the square of the number of
//! neighbours. Copies share their cells.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::convex::Convex;
use super::diagram::Diagram;
use crate::plane::{Bounds, HalfPlane, PrecisePoint, Vector};

/// A site with its cell. Everything but `site` is measured from the site.
#[derive(Clone, Debug)]
pub struct SiteCell {
    pub site: PrecisePoint,
    /// The cell within the diagram's box.
    pub polygon: Convex,
    pub bounds: Bounds,
    /// The distance to the farthest corner.
    pub radius: f64,
    /// Whether another site is so close that, seen from a third cell, the two can round to one. That cell then lists
    /// only one of them as its neighbour.
    has_twin: bool,
}

impl SiteCell {
    /// A bisector along a wall leaves a site outside the box a cell without area. No other cell has an edge
    /// that leads to it, so it counts as none.
    fn within(diagram: &Diagram, site: PrecisePoint, mut polygon: Convex) -> Arc<Self> {
        if !diagram.outline().bounds().holds(site.high) && polygon.area() <= 1e-14 * polygon.reach_squared() {
            polygon.clear();
        }
        Self::new(site, polygon)
    }

    fn new(site: PrecisePoint, polygon: Convex) -> Arc<Self> {
        let bounds = Bounds::around(polygon.corners().iter().copied());
        let radius = polygon.reach_squared().sqrt();
        Arc::new(Self { site, bounds, radius, has_twin: polygon.closest() < 1e-13 * radius, polygon })
    }
}

#[derive(Clone, Debug)]
pub struct DynamicDiagram {
    /// The first sites, whose index gives a walk its start.
    initial: Arc<Diagram>,
    /// A site that has left, or that is nearest to nothing in the box, has a cell without corners.
    cells: Vec<Arc<SiteCell>>,
    /// The sites that lost all of their cell to a later one, and get some back if that leaves.
    hidden: Vec<usize>,
}

/// The cells that a walk has tried. They are seldom many, so most have a slot to themselves in a small table.
struct Tried {
    slots: [u32; 128],
    collided: FxHashSet<u32>,
}

impl Default for Tried {
    fn default() -> Self {
        Self { slots: [u32::MAX; 128], collided: FxHashSet::default() }
    }
}

impl Tried {
    /// Whether the cell is new.
    #[inline]
    fn insert(&mut self, cell: usize) -> bool {
        let (cell, count) = (cell as u32, self.slots.len());
        for probe in 0..4 {
            let slot = &mut self.slots[(cell as usize + probe) % count];
            if *slot == cell || *slot == u32::MAX {
                return std::mem::replace(slot, cell) != cell;
            }
        }
        self.collided.insert(cell)
    }
}

impl DynamicDiagram {
    pub fn new(diagram: Diagram) -> Self {
        let mut cells =
            diagram.map_cells(|site, polygon| SiteCell::within(&diagram, diagram.place(site), polygon));
        // Of sites at one spot the first has the cell, but any may have cut a neighbour. A walk must reach the first.
        let is_empty = |cell: &SiteCell| cell.polygon.corners().is_empty();
        let repeats =
            cells.iter().enumerate().filter(|(_, cell)| is_empty(cell)).filter_map(|(site, cell)| {
                diagram.nearest(cell.site.high).filter(|&first| first != site).map(|first| (site, first))
            });
        let firsts: FxHashMap<usize, usize> = repeats.collect();
        for cell in cells.iter_mut().filter(|_| !firsts.is_empty()) {
            Arc::make_mut(cell).polygon.renumber(|site| firsts.get(&site).copied().unwrap_or(site));
        }
        Self { initial: Arc::new(diagram), cells, hidden: Vec::new() }
    }

    pub fn initial(&self) -> &Diagram {
        &self.initial
    }

    pub fn cells(&self) -> &[Arc<SiteCell>] {
        &self.cells
    }

    pub fn has_cell(&self, site: usize) -> bool {
        self.cells.get(site).is_some_and(|cell| !cell.polygon.corners().is_empty())
    }

    /// The vector from one site to another.
    #[inline]
    pub fn offset(&self, from: usize, to: usize) -> Vector {
        self.cells[from].site.to(&self.cells[to].site)
    }

    pub fn neighbours(&self, site: usize) -> impl Iterator<Item = usize> + Clone {
        self.cells[site].polygon.neighbours().filter(|&other| self.has_cell(other))
    }

    /// The bisectors that bound a cell, measured from its site. They come from the sites, since a very
    /// short edge has no reliable direction.
    pub fn bisectors(&self, site: usize) -> impl Iterator<Item = HalfPlane> {
        let neighbours = self.cells[site].polygon.neighbours();
        neighbours.map(move |other| HalfPlane::nearer(Vector::ZERO, self.offset(site, other)))
    }

    /// The site nearest to a point of the box, found by walking from `hint`, which may be any number.
    pub fn nearest(&self, point: &PrecisePoint, hint: Option<usize>) -> Option<usize> {
        let guesses =
            hint.into_iter().chain(std::iter::once_with(|| self.initial.nearest(point.high)).flatten());
        let mut site = guesses.chain(0..self.cells.len()).find(|&site| self.has_cell(site))?;
        // The cap is for rounding, which could lead round a corner that many cells share.
        for _ in 0..self.cells.len() {
            let offset = self.cells[site].site.to(point);
            let nearer_by = |other: usize| {
                let to = self.offset(site, other);
                (to.dot(offset) - 0.5 * to.length_squared(), other)
            };
            match self.neighbours(site).map(nearer_by).max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((gain, other)) if gain > 0.0 => site = other,
                _ => break,
            }
        }
        Some(site)
    }

    /// `home`, and then the cells that pass a test and are joined to it through such cells.
    pub fn flood(&self, home: usize, passes: impl Fn(&SiteCell) -> bool) -> Vec<usize> {
        let mut found = Vec::with_capacity(16);
        found.push(home);
        let mut tried = Tried::default();
        tried.insert(home);
        let (mut next, mut meets_twins) = (0, false);
        while let Some(&site) = found.get(next) {
            // A twin that fails the test may hide one that passes, so the walk goes through it.
            let leads_on = |cell: &SiteCell| cell.has_twin || passes(cell);
            meets_twins |= self.cells[site].has_twin;
            let neighbours = self.cells[site].polygon.neighbours();
            found.extend(neighbours.filter(|&other| tried.insert(other) && leads_on(&self.cells[other])));
            next += 1;
        }
        if meets_twins {
            found.retain(|&site| site == home || !self.cells[site].has_twin || passes(&self.cells[site]));
        }
        found
    }

    /// The cells that a point would cut, where `home` is its nearest site.
    pub fn cut_by(&self, point: &PrecisePoint, home: usize) -> Vec<usize> {
        self.flood(home, |cell| cell.polygon.is_cut_by(cell.site.to(point)))
    }

    /// Adds a site under the next number, or under that of one which has left. It must be in the box, or
    /// be the only site. Returns the cells that changed.
    pub fn insert(&mut self, site: usize, point: PrecisePoint, hint: Option<usize>) -> Vec<usize> {
        debug_assert!(site <= self.cells.len() && !self.has_cell(site));
        let home = self.nearest(&point, hint);
        let is_taken = home.is_some_and(|home| self.cells[home].site.to(&point) == Vector::ZERO);
        let mut changed = home.filter(|_| !is_taken).map_or(Vec::new(), |home| self.cut_by(&point, home));
        let cell =
            if is_taken { SiteCell::new(point, Convex::default()) } else { self.carved(point, &changed) };
        if site == self.cells.len() {
            self.cells.push(cell)
        } else {
            self.cells[site] = cell
        }
        for &other in &changed {
            let mut polygon = self.cells[other].polygon.clone();
            polygon.cut(self.offset(other, site), site);

            self.cells[other] = SiteCell::within(&self.initial, self.cells[other].site, polygon);
        }
        changed.push(site);
        let emptied: Vec<usize> = changed.iter().copied().filter(|&other| !self.has_cell(other)).collect();
        self.hidden.extend(emptied);
        changed
    }

    /// Takes a site away. Other sites keep their numbers. Returns the cells that changed, its own last.
    pub fn remove(&mut self, site: usize) -> Vec<usize> {
        let mut heirs: Vec<usize> = self.neighbours(site).collect();
        for heir in heirs.clone().into_iter().filter(|&heir| self.cells[heir].has_twin) {
            let twins = self.flood(heir, |cell| {
                cell.has_twin && cell.site.to(&self.cells[heir].site).length() < 1e-12 * cell.radius
            });
            let new = twins
                .into_iter()
                .filter(|twin| *twin != site && self.has_cell(*twin) && !heirs.contains(twin));
            heirs.extend(new.collect::<Vec<_>>());
        }
        self.cells[site] = SiteCell::new(self.cells[site].site, Convex::default());
        self.hidden.retain(|&other| other != site);
        if !self.hidden.is_empty() {
            self.revive(&mut heirs);
        }
        // Only its neighbours grow, and only they can become new neighbours of one another.
        for &heir in &heirs {
            let others: Vec<usize> = self.neighbours(heir).chain(heirs.iter().copied()).collect();
            self.cells[heir] = self.carved(self.cells[heir].site, &others);
            // One that was revived may be hidden again by another.
            if !self.has_cell(heir) {
                self.hidden.push(heir);
            }
        }
        heirs.push(site);
        heirs
    }

    /// Gives each hidden site what it is nearest to now, and adds those that get anything to `heirs`.
    fn revive(&mut self, heirs: &mut Vec<usize>) {
        for site in std::mem::take(&mut self.hidden) {
            let others: Vec<usize> = (0..self.cells.len()).filter(|&other| self.has_cell(other)).collect();
            if others.iter().all(|&other| self.offset(site, other) != Vector::ZERO) {
                self.cells[site] = self.carved(self.cells[site].site, &others);
            }
            if self.has_cell(site) { heirs.push(site) } else { self.hidden.push(site) }
        }
    }

    /// The cell of a point among some sites.
    fn carved(&self, point: PrecisePoint, others: &[usize]) -> Arc<SiteCell> {
        let mut polygon = Convex::default();
        polygon.reset(&self.initial.outline().bounds(), point.high);
        others.iter().for_each(|&other| polygon.cut(point.to(&self.cells[other].site), other));
        SiteCell::within(&self.initial, point, polygon)
    }
}
