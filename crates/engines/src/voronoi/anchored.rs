//! Replies on a Euclidean rectangle whose points move with the sites that they stand nearest to.
//!
//! Such a reply stays good as the opening changes, even where it shadows a site. Its search is for the inner loops of
//! [`super::minimax`] and of the proof of a game's value, where a handful of points must be answered in microseconds.

use itertools::Itertools;
use partita_geometry::plane::{Bounds, Vector};
use partita_geometry::voronoi::planar::Convex;
use rand::RngExt;

use super::certificate::Anchored;
use crate::random::FastRng;

/// How near a site a point goes, on a board whose longer side is 1.
pub const STANDOFF: f64 = 1e-5;

/// An opening to answer.
pub struct Duel {
    board: Bounds,
    pub sites: Vec<Vector>,
    /// For each site, how near a point anchored there may go.
    pub standoffs: Vec<f64>,
    /// The side of a square cell.
    spacing: f64,
    /// Room to cut a cell in.
    pub cell: Convex,
}

/// A reply, with the area that it holds.
#[derive(Clone, Debug)]
pub struct Scored {
    pub held: f64,
    pub points: Vec<Anchored>,
}

impl Duel {
    pub fn new(size: Vector, sites: Vec<Vector>) -> Self {
        Self {
            board: Bounds::around([Vector::ZERO, size]),
            standoffs: vec![STANDOFF; sites.len()],
            spacing: (size[0] * size[1] / sites.len() as f64).sqrt(),
            sites,
            cell: Convex::default(),
        }
    }

    pub fn place(&self, &Anchored(site, offset): &Anchored) -> Vector {
        self.sites[site] + Vector(offset)
    }

    /// The area held. `border` is told of each edge between a point and a site: their numbers, and the rates at
    /// which moving each adds to the area.
    fn measure(&mut self, points: &[Anchored], mut border: impl FnMut(usize, usize, [Vector; 2])) -> f64 {
        let (mut held, count) = (0.0, self.sites.len());
        for (number, point) in points.iter().enumerate() {
            let to = |site: usize| self.sites[site] - self.sites[point.0] - Vector(point.1);
            self.cell.reset(&self.board, self.sites[point.0] + Vector(point.1));
            (0..count).for_each(|site| self.cell.cut(to(site), site));
            for (other, &Anchored(site, offset)) in
                points.iter().enumerate().filter(|&(other, _)| other != number)
            {
                let apart = to(site) + Vector(offset);
                // Of two points at one spot, the first has the cell.
                if apart.length_squared() < 1e-24 && other < number {
                    self.cell.clear()
                } else {
                    self.cell.cut(apart, count)
                }
            }
            held += self.cell.area();
            for ([a, b], site) in self
                .cell
                .edges()
                .filter_map(|(edge, beyond)| Some((edge, beyond.filter(|&site| site < count)?)))
            {
                let (middle, weight) =
                    ((a + b) * 0.5, ((b - a).length_squared() / to(site).length_squared()).sqrt());
                border(number, site, [middle * weight, (to(site) - middle) * weight]);
            }
        }
        held
    }

    pub fn held(&mut self, points: &[Anchored]) -> f64 {
        self.measure(points, |_, _, _| ())
    }

    /// How the area changes as each site moves, together with the points anchored there.
    pub fn sensitivity(&mut self, points: &[Anchored]) -> Vec<Vector> {
        let mut slopes = vec![Vector::ZERO; self.sites.len()];
        self.measure(points, |point, site, [own, other]| {
            slopes[points[point].0] += own;
            slopes[site] += other;
        });
        slopes
    }

    /// A point anchored to its nearest site, and not too near that.
    fn settled(&self, point: Anchored) -> Anchored {
        let to = |site: usize| Vector(point.1) + (self.sites[point.0] - self.sites[site]);
        let site = (0..self.sites.len())
            .min_by(|&a, &b| to(a).length_squared().total_cmp(&to(b).length_squared()))
            .unwrap_or(point.0);
        Anchored(site, (to(site).direction() * to(site).length().max(self.standoffs[site])).0)
    }

    /// Gradient ascent in polar coordinates about the sites, in which a shadow turns as freely as any point moves.
    pub fn ascend(&mut self, points: &[Anchored], steps: usize) -> Scored {
        let with_slopes = |duel: &mut Self, points: Vec<Anchored>| {
            let mut slopes = vec![Vector::ZERO; points.len()];
            (
                Scored { held: duel.measure(&points, |point, _, [own, _]| slopes[point] += own), points },
                slopes,
            )
        };
        let start = points.iter().map(|&point| self.settled(point)).collect();
        let ((mut best, mut slopes), mut rate) = (with_slopes(self, start), 0.6);
        for _ in 0..steps {
            let moved = best.points.iter().zip(&slopes).map(|(&Anchored(site, offset), &slope)| {
                let (offset, length) = (Vector(offset), Vector(offset).length());
                let turn = rate * offset.cross(slope) / (length * length + 0.1 * self.spacing * self.spacing);
                let reach = (length + rate * offset.dot(slope) / length).max(self.standoffs[site]);
                self.settled(Anchored(site, ((offset + offset.perp() * turn).direction() * reach).0))
            });
            let moved = moved.collect();
            let (next, next_slopes) = with_slopes(self, moved);
            if next.held > best.held {
                (best, slopes, rate) = (next, next_slopes, rate * 1.4);
            } else {
                rate *= 0.35;
            }
        }
        best
    }

    /// A shadow half of the time, and otherwise anywhere near a site.
    fn random_point(&self, rng: &mut FastRng) -> Anchored {
        let reach = (rng.random_range(-0.7..0.7) * self.spacing).max(STANDOFF);
        Anchored(
            rng.random_range(0..self.sites.len()),
            (Vector::from_angle(rng.random_range(0.0..std::f64::consts::TAU)) * reach).0,
        )
    }

    /// A local optimum from some points, with those that `count` lacks added one by one, each the best of a few.
    pub fn completed(&mut self, mut points: Vec<Anchored>, count: usize, rng: &mut FastRng) -> Scored {
        while points.len() < count {
            let tries = (0..6).map(|_| self.settled(self.random_point(rng))).collect_vec();
            let valued = tries.into_iter().map(|point| (self.held(&[&points[..], &[point]].concat()), point));
            let best = valued.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are six").1;
            points.push(best);
        }
        self.ascend(&points, 8)
    }

    /// A local optimum with one or two of a reply's points placed afresh.
    pub fn varied(&mut self, reply: &Scored, rng: &mut FastRng) -> Scored {
        let mut points = reply.points.clone();
        for _ in 0..rng.random_range(1..=points.len().min(2)) {
            points.swap_remove(rng.random_range(0..points.len()));
        }
        self.completed(points, reply.points.len(), rng)
    }

    /// The best of a reply and of some variations, each of the best so far.
    pub fn improved(&mut self, reply: Scored, variations: usize, rng: &mut FastRng) -> Scored {
        (0..variations).fold(reply, |best, _| {
            let next = self.varied(&best, rng);
            if next.held > best.held { self.ascend(&next.points, 8) } else { best }
        })
    }
}
