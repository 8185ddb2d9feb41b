//! A bound on what Wilma keeps, over a box of her openings on a rectangle. `docs/voronoi-proofs.md` derives it.
//!
//! A box inherits its parent's reply, and looks for a better one only where that does not close it.

use std::hash::BuildHasher;

use itertools::Itertools;
use partita_geometry::plane::{Bounds, Vector};
use partita_geometry::voronoi::planar::Convex;
use rand::SeedableRng;
use rustc_hash::FxBuildHasher;

use super::slopes::{Chord, Span, Spans, cross, difference, dot, fixed, lowest, sum};
use super::tree::{Appraisal, Subdivision};
use crate::random::FastRng;
use crate::voronoi::anchored::Duel;
use crate::voronoi::certificate::{Anchored, Tree};
use crate::voronoi::minimax::Minimax;

/// The most points of each player.
pub const MAX_POINTS: usize = 4;
/// What rounding can cost a reply that stands 10⁻⁵ from a site, many times over.
const ROUNDING: f64 = 1e-9;

/// Each site's coordinates, as shares of the board's sides.
pub type Shares = [Spans; MAX_POINTS];

pub struct Openings {
    /// The longer side is 1.
    pub size: Vector,
    pub is_square: bool,
    pub points: usize,
}

/// A reply over a box.
struct Tried {
    /// What Wilma keeps at most, and what the slopes leave in doubt.
    bound: f64,
    doubt: f64,
    axis: usize,
}

/// The vectors from one of Barney's points to Wilma's sites, and then to his other points.
fn around(sites: &[Spans], reply: &[Anchored], point: usize) -> Vec<Spans> {
    let Anchored(anchor, offset) = reply[point];
    let to = |&Anchored(site, other): &Anchored| {
        let step = fixed(Vector(other) - Vector(offset));
        if site == anchor { step } else { sum(difference(sites[site], sites[anchor]), step) }
    };
    let hers = (0..sites.len()).map(|site| to(&Anchored(site, [0.0; 2])));
    hers.chain(reply[..point].iter().chain(&reply[point + 1..]).map(to)).collect()
}

impl Openings {
    pub fn roots(&self) -> Vec<Shares> {
        let quarter = |number: usize, digit: usize| {
            let low = (number >> (2 * (2 * self.points - 1).saturating_sub(digit)) & 3) as f64 / 4.0;
            Span { low, high: low + 0.25 }
        };
        let boxes = (0..1 << (4 * self.points))
            .map(|number| std::array::from_fn(|site| [0, 1].map(|k| quarter(number, 2 * site + k))));
        boxes.filter(|shares| self.is_needed(shares)).collect()
    }

    /// Whether it has openings with their sites in order of x, and their mean in the lower left quarter: on a square, in
    /// its half above the diagonal.
    fn is_needed(&self, shares: &Shares) -> bool {
        let sites = &shares[..self.points];
        let total = sites.iter().copied().fold(Spans::default(), sum);
        total.iter().all(|side| 2.0 * side.low < self.points as f64)
            && (!self.is_square || total[0].low < total[1].high)
            && sites.windows(2).all(|pair| pair[0][0].low < pair[1][0].high)
    }

    fn on_board(&self, shares: &Shares) -> Shares {
        shares.map(|site| [0, 1].map(|k| site[k] * self.size[k]))
    }

    /// The slopes of Barney's area by each coordinate. `None` if one of his points may meet a site.
    fn slopes(&self, sites: &[Spans], reply: &[Anchored]) -> Option<Shares> {
        let mut slopes = Shares::default();
        for (number, &Anchored(anchor, offset)) in reply.iter().enumerate() {
            let around = around(sites, reply, number);
            for (site, &u) in around[..sites.len()].iter().enumerate() {
                let m = sum(sum(sites[anchor], sites[site]), fixed(Vector(offset))).map(|x| x * 0.5);
                let mut chord = Chord::along(u)?;
                for (k, c) in [u[1], -u[0]].into_iter().enumerate() {
                    chord.limit(c, m[k]);
                    chord.limit(-c, Span::at(self.size[k]) - m[k]);
                }
                for &v in around[..site].iter().chain(&around[site + 1..]) {
                    chord.limit(cross(u, v), dot(difference(v, u), v) * 0.5);
                }
                for (k, turn) in [-u[1], u[0]].into_iter().enumerate().filter(|_| !chord.is_gone()) {
                    if site == anchor {
                        slopes[site][k] = slopes[site][k] + chord.integral(u[k], Span::default());
                    } else {
                        slopes[site][k] = slopes[site][k] + chord.integral(u[k] * 0.5, turn);
                        slopes[anchor][k] = slopes[anchor][k] + chord.integral(u[k] * 0.5, -turn);
                    }
                }
            }
        }
        Some(slopes)
    }

    /// The area of the steps from each point that end in its cell throughout the box.
    fn sure(&self, sites: &[Spans], reply: &[Anchored], cell: &mut Convex) -> f64 {
        let mut held = 0.0;
        for (number, &Anchored(anchor, offset)) in reply.iter().enumerate() {
            let room = self.size - Vector(sites[anchor].map(Span::width));
            let low = Vector(sites[anchor].map(|side| side.low)) + Vector(offset);
            cell.reset(&Bounds::around([Vector::ZERO, room]), low);
            for u in around(sites, reply, number) {
                let middle = Vector(u.map(Span::middle));
                for corner in [u[0].low, u[0].high].into_iter().cartesian_product([u[1].low, u[1].high]) {
                    // The limit on the steps is the bisector of a multiple of the corner, unless it cuts off the point.
                    let corner = Vector(corner.into());
                    match 2.0 * middle.dot(corner) - middle.length_squared() {
                        limit if limit > 1e-13 => cell.cut(corner * (limit / corner.length_squared()), 0),
                        _ => cell.clear(),
                    }
                }
            }
            held += cell.area();
        }
        held
    }

    /// The better of two bounds: that of [`Self::sure`] suits large boxes, and that of the slopes small ones.
    fn tried(&self, sites: &[Spans], reply: &[Anchored], target: f64, duel: &mut Duel) -> Tried {
        let (whole, side) = (self.size[0] * self.size[1], |axis: usize| sites[axis / 2][axis % 2]);
        let widest = |weight: &dyn Fn(usize) -> f64| {
            (0..self.axes())
                .map(|axis| side(axis).width() * weight(axis))
                .position_max_by(f64::total_cmp)
                .unwrap_or(0)
        };
        let sure = whole - self.sure(sites, reply, &mut duel.cell) + ROUNDING;
        let plain = Tried { bound: sure, doubt: whole, axis: widest(&|_| 1.0) };
        let Some(slopes) = (sure > target).then(|| self.slopes(sites, reply)).flatten() else { return plain };
        let (slope, mut doubt) = (|axis: usize| slopes[axis / 2][axis % 2], 0.0);
        for axis in 0..self.axes() {
            let (spot, below) = lowest(side(axis), slope(axis));
            duel.sites[axis / 2][axis % 2] = spot;
            doubt += below;
        }
        let mean = (0..self.axes()).map(|axis| slope(axis).width()).sum::<f64>() / self.axes() as f64;
        // A steady slope is no doubt, but a smaller box could have a reply of its own. A wide side blurs every slope.
        let axis = widest(&|axis| slope(axis).width() + slope(axis).clearance() + mean);
        Tried { bound: sure.min(whole - duel.held(reply) + doubt + ROUNDING), doubt, axis }
    }

    /// The middle of a box. A point stands clear of two close sites, since its edges there would swing widely. Such
    /// an opening is poor, so Barney can afford that.
    fn middle(&self, sites: &[Spans]) -> Duel {
        let mut duel =
            Duel::new(self.size, sites.iter().map(|site| Vector(site.map(Span::middle))).collect());
        let radius = |site: usize| Vector(sites[site].map(Span::width)).length() / 2.0;
        for (a, b) in (0..sites.len()).tuple_combinations() {
            let (apart, spread) = (duel.sites[a].distance(duel.sites[b]), radius(a) + radius(b));
            for site in [a, b].into_iter().filter(|_| apart < spread + 0.1) {
                duel.standoffs[site] = duel.standoffs[site].max((apart / 2.0 + spread + 0.02).min(0.5));
            }
        }
        duel
    }
}

/// With three or four digits, so that it prints short.
fn shortened(&Anchored(site, offset): &Anchored) -> Anchored {
    let scale = 10f64.powi(3 - Vector(offset).length().log10().floor() as i32);
    Anchored(site, offset.map(|x| ((x * scale).round() / scale).clamp(-1.0, 1.0)))
}

impl Subdivision for Openings {
    type Region = Shares;
    type Item = Vec<Anchored>;
    /// An opening.
    type Witness = Vec<Vector>;
    type Memory = ();
    const LEAVES_HAVE_ITEMS: bool = true;

    fn axes(&self) -> usize {
        2 * self.points
    }

    fn halves(&self, shares: &Shares, axis: usize, _: Option<&Self::Item>) -> [Shares; 2] {
        [false, true].map(|upper| {
            let mut half = *shares;
            half[axis / 2][axis % 2] = half[axis / 2][axis % 2].half(upper);
            half
        })
    }

    fn appraise(
        &self,
        shares: &Shares,
        target: f64,
        (replies, item): (&mut Vec<Self::Item>, usize),
        _: &mut (),
    ) -> Appraisal<Self::Witness> {
        if !self.is_needed(shares) {
            return Appraisal::settled(0.0);
        }
        let sites = &self.on_board(shares)[..self.points];
        let mut scratch = Duel::new(self.size, vec![Vector::ZERO; self.points]);
        let mut best: Option<(Tried, usize)> = None;
        // The latest reply is most often a neighbour's.
        for known in
            [item, replies.len().wrapping_sub(1)].into_iter().dedup().filter(|&known| known < replies.len())
        {
            let tried = self.tried(sites, &replies[known], target, &mut scratch);
            if tried.bound <= target {
                return Appraisal { item: known, ..Appraisal::settled(tried.bound) };
            }
            best = best.filter(|best| best.0.bound <= tried.bound).or(Some((tried, known)));
        }

        let seed = FxBuildHasher.hash_one(shares.map(|site| site.map(|side| side.middle().to_bits())));
        let (mut duel, mut rng, whole) =
            (self.middle(sites), FastRng::seed_from_u64(seed), self.size[0] * self.size[1]);
        let start = best.as_ref().map_or(Vec::new(), |best| replies[best.1].clone());
        let found = duel.completed(start, self.points, &mut rng);
        let mut found =
            duel.improved(found, if best.is_none() { 8 } else { usize::from(seed >> 62 == 0) }, &mut rng);
        // Once a box is small, a middle that keeps too much shows a weak reply, or else an opening that no cut will close.
        let is_small = best.as_ref().is_some_and(|best| best.0.doubt < 0.01 * whole)
            && duel.standoffs.iter().all(|&x| x < 1e-3);
        let minimax = Minimax { size: self.size, points: self.points, against: self.points };
        for tries in [30, 200, 3000] {
            if is_small && whole - found.held > target {
                let pool = minimax.answered(duel.sites.clone(), &[found], tries, &mut rng).pool;
                let polished = pool.iter().take(4).map(|reply| duel.ascend(&reply.points, 40));
                found = polished.max_by(|a, b| a.held.total_cmp(&b.held)).expect("the pool has a reply");
            }
        }
        let reached = (is_small && whole - found.held > target).then_some((whole - found.held, duel.sites));

        let reply = found.points.iter().map(shortened).collect_vec();
        let fresh = self.tried(sites, &reply, target, &mut scratch);
        // Each reply takes room in the certificate, so a new one must earn it.
        let is_worthwhile =
            |old: &Tried| fresh.bound - target < 0.3 * (old.bound - target) || old.bound >= whole;
        let (tried, item) = match best {
            Some((old, known)) if !is_worthwhile(&old) => (old, known),
            _ => {
                replies.push(reply);
                (fresh, replies.len() - 1)
            }
        };
        let can_cut = shares[tried.axis / 2][tried.axis % 2].width() > 1e-7;
        Appraisal { bound: tried.bound, reached, axis: can_cut.then_some(tried.axis), item }
    }

    fn read_items(&self, tree: Tree) -> Option<Vec<Self::Item>> {
        let is_usable = |Anchored(site, offset): &Anchored| {
            *site < self.points && (1e-6..2.0).contains(&Vector(*offset).length())
        };
        tree.replies
            .iter()
            .all(|reply| reply.len() == self.points && reply.iter().all(is_usable))
            .then_some(tree.replies)
    }

    fn with_items(replies: Vec<Self::Item>) -> Tree {
        Tree { replies, ..Tree::default() }
    }
}
