//! How far a site in the plane can move and stay legal, and keep every point of demand that it wins.
//!
//! Under point demand the gain is flat on each overlap of the customers' discs, and a search ends on the
//! edge of one. The answer that survives rounding is the centre of the largest circle in that overlap.

use std::f64::consts::PI;

use partita_geometry::plane::{Disc, Vector};

use super::single_site::SingleSite;
use crate::site::Spot;

impl SingleSite<'_> {
    /// A disc for each point of demand that a site at a spot wins, within which it goes on winning it.
    pub(crate) fn discs(&self, spot: &Spot) -> Vec<Disc> {
        let mut discs = Vec::new();
        self.allocation.each_won(spot, &self.capture, |won, _| discs.push((won.disc)()));
        discs
    }

    /// It is negative where the spot is not legal.
    pub(crate) fn slack(&self, spot: &Spot) -> f64 {
        self.slack_in(&self.discs(spot), spot.planar())
    }

    fn slack_in(&self, discs: &[Disc], point: Vector) -> f64 {
        discs.iter().map(|disc| disc.depth(point)).fold(self.room(&point.into()), f64::min)
    }

    /// A spot near a legal one that gains no less, but for keeping its distance: deep in its overlap, or at
    /// the top of its hill.
    pub(crate) fn settle(&self, spot: &Spot) -> Spot {
        if !self.allocation.has_point_demand() {
            return self.ascend(spot, 200).map_or(*spot, |top| top.spot);
        }
        // Moving can bring other sites near and change the bends of paths, which the second pass heeds.
        (0..2).fold(*spot, |spot, _| {
            let moved = self.centre(spot).into();
            let is_no_worse =
                self.room(&moved) > 0.0 && self.gain(&moved) >= self.gain(&spot) * (1.0 - 1e-12);
            if is_no_worse { moved } else { spot }
        })
    }

    /// Maximises the slack by steepest ascent for a least of distances. The walls within a `band` of the
    /// nearest count as touching, and a step leaves them all equally fast, which also follows a thin wedge.
    fn centre(&self, start: Spot) -> Vector {
        let discs = self.discs(&start);
        let sites =
            self.allocation.sites_around(&start).into_iter().map(|site| (site, self.constraints.spacing));
        let balls: Vec<(Vector, f64)> = sites
            .chain(self.constraints.keep_out.iter().map(|&(centre, radius)| (centre.resized(), radius)))
            .collect();
        let mut here = start.planar();
        let mut best = self.slack_in(&discs, here);
        let mut band = best.abs();
        for _ in 0..200 {
            // Each wall is its distance, and the direction away from it.
            let inner = discs.iter().map(|disc| (disc.depth(here), disc.centre - here));
            let outer = balls.iter().map(|&(centre, radius)| (here.distance(centre) - radius, here - centre));
            let border = self
                .constraints
                .region
                .outline()
                .border_points(here)
                .take(8)
                .map(|foot| (here.distance(foot), here - foot));
            let touching = inner.chain(outer).chain(border).filter(|&(distance, _)| distance <= best + band);
            let (from, before) = (here, best);
            if let Some(direction) = bisector(touching.map(|(_, away)| away)) {
                let mut length = band;
                while let Some(better) =
                    Some(self.slack_in(&discs, from + direction * length)).filter(|&slack| slack > best)
                {
                    (here, best) = (from + direction * length, better);
                    length *= 2.0;
                }
            }
            band =
                if best > before + 0.01 * band { best.min(2.0 * band + best - before) } else { 0.5 * band };
            if band <= 1e-4 * best {
                break;
            }
        }
        here
    }
}

/// The middle of the least angle that holds some directions, if that is under a half turn.
fn bisector(mut directions: impl Iterator<Item = Vector>) -> Option<Vector> {
    let first = directions.next()?.direction();
    let turns = directions.map(|other| first.angle_to(other));
    let (least, most) =
        turns.fold((0.0, 0.0), |(least, most): (f64, f64), turn| (least.min(turn), most.max(turn)));
    (most - least < PI).then(|| first.turned(least.midpoint(most)))
}
