//! Stand-ins for sites that are too close together for floats to tell apart.
//!
//! Two sites 1e-40 apart split the board along a line that depends only on the direction between them. So a
//! tight cluster is magnified about one of its sites, in exact arithmetic, until floats see those directions.
//! Clusters within it are then magnified in their turn. It takes O(n log n) time.
//!
//! A search need not find its way back into a cluster. A point there takes no more than the half-plane that
//! it faces from one of the cluster's sites, and a point farther out in that direction takes nearly all of that.

use std::collections::HashMap;
use std::f64::consts::PI;

use itertools::Itertools;
use partita_games::voronoi::Position;
use partita_geometry::Scalar;
use partita_geometry::number::{exactly, to_f64};
use partita_location::Point as Offset;

use super::point::Point;

/// The least distance between sites that a search is shown, as a share of the board's longest side. Euclidean
/// cells in the plane hold a site to 1e-32, and all others to 1e-16.
const PLANAR_RESOLUTION: f64 = 1e-21;
const RESOLUTION: f64 = 1e-9;
/// Each level of clusters halves the digits that are left, so a deeper one would gain nothing.
const MAX_DEPTH: i32 = 6;

pub(super) struct StandIns<'a> {
    position: &'a Position,
    /// By the number of the site, for those that were moved.
    pub points: HashMap<usize, Point>,
    resolution: f64,
    /// For each cluster that was magnified: its sites, and its new size over the room around it.
    clusters: Vec<(usize, f64)>,
}

impl<'a> StandIns<'a> {
    pub fn new(position: &'a Position) -> Self {
        let size = Offset::padded(position.space().size().iter().map(to_f64));
        let share = if position.setting().is_planar() { PLANAR_RESOLUTION } else { RESOLUTION };
        let resolution = share * size.extent();
        let mut stand_ins = Self { position, points: HashMap::new(), resolution, clusters: Vec::new() };
        // On a torus, a site just short of the far wall is next to those on the near one.
        let seam = if position.space().wraps() { 1.0 - share.sqrt() } else { f64::INFINITY };
        let unwrapped = |(&x, side): (&f64, f64)| if x > seam * side { x - side } else { x };
        let sites = position.rough_sites().map(|site| Offset::padded(site.iter().zip(size.0).map(unwrapped)));
        stand_ins.separate(&projected(sites.enumerate(), 0), size.extent(), 0);
        stand_ins
    }

    /// In the plane, how much more a new site can gain among the true sites than any does among the stand-ins.
    ///
    /// Let a cluster's size be r times the room around it, and the board's diameter D. Its k sites have moved by
    /// at most that size, which moves their borders, about k + 2 convex curves at most πD long, by about rD. A
    /// new site within √r of the room from the cluster is matched by one at that distance in the same direction,
    /// and the border of its cell, again at most πD long, is off by about 2D√r.
    pub fn error(&self) -> f64 {
        let diameter_squared: f64 =
            self.position.space().size().iter().map(|side| to_f64(side).powi(2)).sum();
        let of_sites: f64 = self.clusters.iter().map(|&(sites, ratio)| (sites + 2) as f64 * ratio).sum();
        let of_new_site = self.clusters.iter().map(|&(_, ratio)| 2.0 * ratio.sqrt()).fold(0.0, f64::max);
        PI * diameter_squared * (of_sites + of_new_site)
    }

    /// Magnifies each run of sites that lie close together along a line, on which they span about `extent`.
    fn separate(&mut self, line: &[(f64, usize)], extent: f64, depth: i32) {
        let link = (self.resolution * extent).sqrt();
        let mut start = 0;
        for run in line.chunk_by(|a, b| b.0 - a.0 < link) {
            let end = start + run.len();
            if run.len() > 1 {
                let gap_before = |index: usize| Some(line.get(index)?.0 - line[index.checked_sub(1)?].0);
                let room = [start, end].into_iter().filter_map(gap_before).fold(extent, f64::min);
                self.magnify(&run.iter().map(|site| site.1).collect_vec(), room, depth + 1);
            }
            start = end;
        }
    }

    /// Some of the sites may be far apart, and only in line. Then nothing is moved until a deeper level.
    fn magnify(&mut self, sites: &[usize], room: f64, depth: i32) {
        let (space, frame) = (self.position.space(), &self.position.setting().frame);
        let local =
            |site: usize| space.local(self.points.get(&site).unwrap_or(&self.position.sites()[site].at));
        let anchor = local(sites[0]);
        let offsets = sites.iter().map(|&site| frame.offset(&anchor, &local(site))).collect_vec();
        let extent = offsets.iter().flatten().map(Scalar::size).max().expect("a run has sites");
        let shape =
            offsets.iter().map(|offset| Offset::padded(offset.iter().map(|x| to_f64(&(x / &extent)))));
        let mut line = projected(sites.iter().copied().zip(shape), depth);
        let closest = line.windows(2).map(|pair| pair[1].0 - pair[0].0).fold(1.0, f64::min);
        // Where its closest sites need more than that, it leaves half the digits for the clusters within it.
        let size = (self.resolution / closest).min((self.resolution * room).sqrt());
        if size > to_f64(&extent) {
            let factor = exactly(size) / &extent;
            for (&site, offset) in sites.iter().zip(&offsets) {
                let moved = anchor.iter().zip(offset).map(|(x, step)| x + step * &factor).collect_vec();
                self.points.insert(site, space.global(&moved));
            }
            self.clusters.push((sites.len(), size / room));
        }
        let size = size.max(to_f64(&extent));
        if closest * size < 0.99 * self.resolution && depth < MAX_DEPTH {
            line.iter_mut().for_each(|site| site.0 *= size);
            self.separate(&line, size, depth);
        }
    }
}

/// Numbered points in their order along a direction that is special to no made-up problem, and differs by `depth`.
fn projected(points: impl Iterator<Item = (usize, Offset)>, depth: i32) -> Vec<(f64, usize)> {
    let direction = Offset::padded((1..).map(|axis| f64::from(axis * (2 * depth + 1)).sin())).unit();
    let mut line = points.map(|(site, point)| (point.dot(direction), site)).collect_vec();
    line.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    line
}
