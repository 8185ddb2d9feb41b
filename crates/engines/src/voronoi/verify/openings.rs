//! That Barney holds at least so much against every opening on a rectangle.
//!
//! A region is a box of Wilma's coordinates x₀, y₀, x₁, … Its leaf names a reply whose points move with her sites.
//! His cells are convex polygons with moving edges, so [`super::area`] bounds them. A point of his that is off the
//! board takes no more than the nearest point on it.
//!
//! By reflecting the board and renumbering her sites, it is enough to cover the openings whose mean is in the lower
//! left quarter, with x₀ ≤ x₁ ≤ …. On a square the mean can also be put above the diagonal.

use itertools::Itertools;

use super::area::{Edge, area, clip, least};
use super::interval::{Enclosure, HALF, Pair};
use super::trees::Claim;
use crate::voronoi::certificate::{Anchored, Tree};

pub struct Openings {
    /// The sides of the board, of which the longer is 1.
    pub size: Pair,
    pub is_square: bool,
    /// The claim.
    pub least: f64,
}

/// The coordinates are shares of the board's sides.
type Shares = Vec<Enclosure>;

impl Openings {
    /// Each axis in quarters, with the last running fastest, less the boxes that need no cover.
    pub fn roots(&self, points: usize) -> Vec<Shares> {
        let quarters = (0..4).map(|k| Enclosure(f64::from(k) / 4.0, f64::from(k + 1) / 4.0));
        itertools::repeat_n(quarters, 2 * points)
            .multi_cartesian_product()
            .filter(|root| !self.is_mirrored(root))
            .collect()
    }

    /// Whether the inside of a box holds only openings that need no cover. A face is then another box's too.
    fn is_mirrored(&self, shares: &[Enclosure]) -> bool {
        // Sums of a few multiples of 2⁻⁴⁰ are exact.
        let (sides, scale) = (|axis: usize| shares[axis..].iter().step_by(2), 2f64.powi(40));
        let low = |axis| sides(axis).map(|side| (side.0 * scale).floor() / scale).sum::<f64>();
        let high = |axis| sides(axis).map(|side| (side.1 * scale).ceil() / scale).sum::<f64>();
        (0..2).any(|axis| 4.0 * low(axis) >= shares.len() as f64)
            || (self.is_square && low(0) >= high(1))
            || sides(0).tuple_windows().any(|(a, b)| a.0 >= b.1)
    }

    /// One of Barney's points, and the vectors from it to Wilma's sites and then to his other points.
    fn around(&self, shares: &[Enclosure], reply: &[Anchored], point: usize) -> (Pair, Vec<Pair>) {
        let site = |j: usize| Pair(shares[2 * j] * self.size.0, shares[2 * j + 1] * self.size.1);
        let offset = |[x, y]: [f64; 2]| Pair(Enclosure::exactly(x), Enclosure::exactly(y));
        let Anchored(anchor, own) = reply[point];
        let to = |&Anchored(j, other): &Anchored| {
            let step = offset(other) - offset(own);
            if j == anchor { step } else { site(j) - site(anchor) + step }
        };
        let hers = (0..shares.len() / 2).map(|j| to(&Anchored(j, [0.0; 2])));
        (
            site(anchor) + offset(own),
            hers.chain(reply[..point].iter().chain(&reply[point + 1..]).map(to)).collect(),
        )
    }

    /// The area of the steps y from each point that end in its cell throughout the box.
    ///
    /// Against a point at u, a step needs y·u < |u|²/2. For any c, that is at least c·u − |c|²/2, which is linear in u
    /// too. So it is enough to test the corners of u's range.
    pub(super) fn sure(&self, shares: &[Enclosure], reply: &[Anchored]) -> f64 {
        let at = |x: f64, y: f64| Pair(Enclosure::exactly(x), Enclosure::exactly(y));
        let cells = (0..reply.len()).map(|point| {
            let (p, others) = self.around(shares, reply, point);
            let ([left, bottom], Pair(right, top)) = ([-p.0.0, -p.1.0], self.size - p);
            let mut cell = vec![at(left, bottom), at(right.0, bottom), at(right.0, top.0), at(left, top.0)];
            for Pair(x, y) in others {
                let c = at((x.0 + x.1) / 2.0, (y.0 + y.1) / 2.0);
                for u in [at(x.0, y.0), at(x.1, y.0), at(x.1, y.1), at(x.0, y.1)] {
                    cell = clip(&cell, |step| (step - c).dot(u) + c.dot(c) * HALF);
                }
            }
            area(&cell)
        });
        Enclosure::sum(cells).0
    }

    /// A bound from the slopes of his area, which is closer on a small box.
    pub(super) fn held(&self, shares: &[Enclosure], reply: &[Anchored]) -> Option<f64> {
        let (zero, one) = (Enclosure::default(), Enclosure::exactly(1.0));
        let mut slopes = vec![zero; shares.len()];
        for (point, &Anchored(anchor, _)) in reply.iter().enumerate() {
            let (p, others) = self.around(shares, reply, point);
            for (j, &u) in others[..shares.len() / 2].iter().enumerate() {
                let site = Pair(shares[2 * j] * self.size.0, shares[2 * j + 1] * self.size.1);
                let m = if j == anchor { p + u * HALF } else { (p + site) * HALF };
                let walls = [(u.1, m.0), (-u.1, self.size.0 - m.0), (-u.0, m.1), (u.0, self.size.1 - m.1)];
                let rivals =
                    others[..j].iter().chain(&others[j + 1..]).map(|&v| (u.cross(v), (v - u).dot(v) * HALF));
                let edge = Edge::new(u, walls.into_iter().chain(rivals))?;
                for (k, step) in [Pair(self.size.0, zero), Pair(zero, self.size.1)].into_iter().enumerate() {
                    let mut add = |site: usize, speed: Enclosure, turn: Enclosure| {
                        slopes[2 * site + k] =
                            slopes[2 * site + k] + edge.integral(u.dot(step) * speed, turn);
                    };
                    if j == anchor {
                        add(j, one, zero);
                    } else {
                        add(j, HALF, u.cross(step));
                        add(anchor, HALF, -u.cross(step));
                    }
                }
            }
        }
        let board = [Pair(zero, zero), Pair(self.size.0, zero), self.size, Pair(zero, self.size.1)];
        Some(least(shares, &slopes, |at| {
            Enclosure::sum((0..reply.len()).map(|point| {
                let (p, others) = self.around(at, reply, point);
                let whole = board.map(|corner| corner - p).to_vec();
                area(&others.iter().fold(whole, |cell, &v| clip(&cell, |x| (x - v * HALF).dot(v))))
            }))
        }))
    }
}

impl Claim for Openings {
    type Region = Shares;
    type Memory = ();

    fn cut(&self, shares: &Shares, axis: usize, _: &Tree, item: usize) -> Option<[Shares; 2]> {
        let halves = shares.get(axis).filter(|_| item == 0)?.halves();
        Some(halves.map(|half| [&shares[..axis], &[half], &shares[axis + 1..]].concat()))
    }

    fn holds(&self, shares: &Shares, tree: &Tree, item: usize, _: &mut ()) -> bool {
        let points = shares.len() / 2;
        let is_usable = |reply: &&Vec<Anchored>| {
            reply.len() <= points
                && reply
                    .iter()
                    .all(|Anchored(site, offset)| *site < points && offset.iter().all(|x| x.abs() <= 1.0))
        };
        let is_enough = |reply: &Vec<Anchored>| {
            self.sure(shares, reply) >= self.least || self.held(shares, reply) >= Some(self.least)
        };
        self.least <= 0.0
            || self.is_mirrored(shares)
            || tree.replies.get(item).filter(is_usable).is_some_and(is_enough)
    }
}
