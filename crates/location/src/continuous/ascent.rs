//! The local search: projected ascent in polar coordinates about the nearest site.
//!
//! A step moves *outwards* from that site and *round* it. The second is measured on a circle as large as
//! the site's catchment, so that a turn matters as much a hair from the site as far from it. Where the
//! gain has a gradient, steps follow it, with the secant step length of Barzilai and Borwein ("Two-point
//! step size gradient methods", 1988). Elsewhere they poll a direction and its opposite, as in the direct
//! searches of Kolda, Lewis and Torczon ("Optimization by direct search", 2003). A step costs one or two
//! trials of a site.

use itertools::Itertools;
use partita_core::{Rng, seeded};
use partita_geometry::plane::Vector;
use rand::RngExt;

use super::single_site::{Scored, SingleSite};
use crate::site::{Point, Spot};

/// A legal spot, as the ascent sees it.
#[derive(Clone, Copy)]
struct Iterate {
    scored: Scored,
    /// The vector from the nearest site.
    offset: Point,
    /// The radius of the circle on which a turn is measured.
    arm: f64,
    /// The gradient outwards and anticlockwise, if there is one.
    slope: Option<Vector>,
}

impl SingleSite<'_> {
    /// A legal spot at or close to `start`, and then about `steps` steps uphill.
    pub fn ascend(&self, start: &Spot, steps: usize) -> Option<Scored> {
        let here = self.iterate(*start)?;
        Some(
            match (here.slope, here.scored.spot.near) {
                (Some(_), _) => self.follow_gradient(here, steps),
                (None, Some(_)) => self.poll(here, steps),
                // With no site, one spot is as good as its neighbours.
                (None, None) => here,
            }
            .scored,
        )
    }

    #[inline]
    fn iterate(&self, spot: Spot) -> Option<Iterate> {
        let (spot, offset) = self.projected(spot)?;
        let gain = self.allocation.gain_and_gradient(&spot, &self.capture);
        let apart = offset.length();
        let arm = spot
            .near
            .map_or(0.0, |site| self.allocation.radius(site))
            .min(self.allocation.instance().reach)
            .max(apart);
        let radial: Vector = offset.resized();
        let slope = gain
            .gradient
            .map(|gradient| Vector([radial.dot(gradient) / apart, radial.cross(gradient) / arm]));
        Some(Iterate { scored: Scored { spot, gain: gain.value }, offset, arm, slope })
    }

    /// Where a step leads. `round` is at right angles to the offset.
    #[inline]
    fn step(&self, from: &Iterate, outwards: f64, round: Point) -> Option<Iterate> {
        let instance = self.allocation.instance();
        let direction = from.offset.direction() + round / from.arm;
        let apart = (instance.length(from.offset) + outwards).max(self.constraints.standoff);
        let site = self.allocation.spot(from.scored.spot.near?);
        self.iterate(site.moved(direction * (apart / instance.length(direction))))
    }

    fn follow_gradient(&self, mut here: Iterate, steps: usize) -> Iterate {
        // The step for each unit of slope. Under a density of 1, a half is about Newton's.
        let mut rate = 0.5 / self.allocation.peak_density();
        for _ in (0..steps).take_while(|step| step % 8 != 7 || !self.is_late()) {
            let Some(slope) = here.slope else { break };
            let [outwards, round] =
                (slope * rate).map(|length| length.clamp(-0.5 * here.arm, 0.5 * here.arm));
            let step = Vector([outwards.max(self.constraints.standoff - here.offset.length()), round]);
            if step.dot(slope) <= 1e-14 * here.scored.gain {
                break;
            }
            let tangent = here.offset.resized::<2>().unit().perp();
            match self
                .step(&here, step[0], (tangent * step[1]).resized())
                .filter(|next| next.scored.gain > here.scored.gain)
            {
                Some(next) => {
                    // The slope's change along the step gives the curvature, if the pole is the same.
                    let bend = next.slope.map_or(0.0, |next| step.dot(slope - next));
                    let has_secant = next.scored.spot.near == here.scored.spot.near && bend > 0.0;
                    rate = if has_secant { step.length_squared() / bend } else { 2.0 * rate };
                    here = next;
                }
                None => rate = 0.25 * rate.min(2.0 * step.length() / slope.length()),
            }
        }
        here
    }

    /// It takes turns at three kinds of step, each with a length of its own: round, outwards, and any
    /// direction, which finds a way along a ridge or a wall.
    fn poll(&self, mut here: Iterate, steps: usize) -> Iterate {
        let dimension = self.constraints.region.dimension();
        let mut rng = seeded(here.scored.gain.to_bits(), 0);
        let mut lengths = [0.25_f64; 3];
        let shrink = if dimension > 2 { 0.6 } else { 0.4 };
        for kind in (0..3).cycle().take(steps * dimension.div_ceil(2)).take_while(|_| !self.is_late()) {
            let radial = here.offset.direction();
            let random = self.allocation.random_step(&mut rng);
            let direction = [random.without(&[radial]).unit(), -radial, random.unit()][kind];
            let attempt = |sign: f64| {
                let step = direction * (sign * lengths[kind] * here.arm);
                let outwards = step.dot(radial);
                let is_blocked =
                    kind == 1 && outwards < 0.0 && here.offset.length() <= 1.001 * self.constraints.standoff;
                (!is_blocked).then(|| self.step(&here, outwards, step - radial * outwards)).flatten()
            };
            match [1.0, -1.0].into_iter().filter_map(attempt).find(|next| next.scored.gain > here.scored.gain)
            {
                Some(next) => (here, lengths[kind]) = (next, (1.3 * lengths[kind]).min(0.5)),
                None => lengths[kind] *= shrink,
            }
            if lengths.iter().all(|&length| length < 1e-8) {
                break;
            }
        }
        here
    }

    /// Spots from which to look for what can be taken from a site: by turns just beside it and part of
    /// the way out, in directions spread round its catchment.
    pub fn starts(&self, site: usize, count: usize, rng: &mut Rng) -> Vec<Spot> {
        let corners = self.allocation.corners(site);
        if corners.is_empty() {
            return Vec::new();
        }
        let (from, first) = (self.allocation.spot(site), rng.random_range(0..corners.len()));
        let start = |index: usize| {
            let [a, b] =
                [0, 1].map(|next| corners[(first + index * corners.len() / count + next) % corners.len()]);
            let towards = a.lerp(b, rng.random());
            from.moved(towards * if index.is_multiple_of(2) { 1e-3 } else { rng.random_range(0.2..0.9) })
        };
        (0..count).map(start).collect()
    }

    /// Distinct local optima, the best first. Only the `ascents` most promising starts are followed.
    pub fn local_optima(&self, starts: &[Spot], ascents: usize, steps: usize) -> Vec<Scored> {
        let by_gain = |a: &Scored, b: &Scored| b.gain.total_cmp(&a.gain);
        let tried = starts
            .iter()
            .filter_map(|start| self.ascend(start, 0))
            .take_while_inclusive(|_| !self.is_late())
            .sorted_by(by_gain);
        let ascended = tried.take(ascents).filter_map(|start| self.ascend(&start.spot, steps));
        let is_same = |a: &Scored, b: &Scored| {
            (a.gain - b.gain).abs() < 1e-4 * a.gain
                && self.allocation.instance().distance(a.spot.point(), b.spot.point())
                    < 0.02 * self.allocation.spacing()
        };
        ascended.sorted_by(by_gain).dedup_by(is_same).collect()
    }

    /// The sites whose catchments may have something to take.
    pub(crate) fn worthwhile(&self) -> impl Iterator<Item = usize> {
        let allocation = self.allocation;
        let has_reach = allocation.instance().reach.is_finite();
        (0..allocation.sites.len()).filter(move |&site| match allocation.owner(site) {
            Some(owner) => has_reach || self.capture.stakes[owner] > 0.0,
            None => allocation.radius(site) > 0.0,
        })
    }

    /// The `count` sites from which there is most to take.
    pub(crate) fn targets(&self, count: usize) -> Vec<usize> {
        let worthwhile = self
            .allocation
            .potentials(&self.capture)
            .into_iter()
            .enumerate()
            .filter(|&(_, potential)| potential > 0.0);
        worthwhile.k_largest_by(count, |a, b| a.1.total_cmp(&b.1)).map(|(site, _)| site).collect()
    }

    /// The best local optima round the `targets` sites with most to take, or else round any legal spots.
    pub fn good_spots(&self, targets: usize, ascents: usize, steps: usize, rng: &mut Rng) -> Vec<Scored> {
        let starts =
            self.targets(targets).into_iter().flat_map(|site| self.starts(site, 8, rng)).collect_vec();
        let found = self.local_optima(&starts, ascents, steps);
        if !found.is_empty() {
            return found;
        }
        self.local_optima(&self.random_spots(rng).take(4).collect_vec(), ascents, steps)
    }

    /// Legal spots at random, from a few hundred tries.
    pub(crate) fn random_spots(&self, rng: &mut Rng) -> impl Iterator<Item = Spot> {
        (0..200).filter_map(move |_| self.project(&self.allocation.random_spot(rng)))
    }
}
