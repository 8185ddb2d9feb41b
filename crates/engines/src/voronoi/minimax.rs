//! Improving an opening on a Euclidean rectangle, against many replies at once.
//!
//! Barney's best share is the greatest of many smooth functions of the opening, one for each locally best reply, and
//! at a good opening several of them tie. Moving one site at a time then stalls. So this keeps a pool of those
//! replies, and takes the step that lowers the greatest of their linear models: the proximal bundle method (Kiwiel,
//! "Proximity control in bundle methods for convex nondifferentiable minimization", 1990). It proves nothing.

use itertools::Itertools;
use partita_core::Budget;
use partita_geometry::plane::Vector;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::anchored::{Duel, Scored};
use crate::random::FastRng;

/// The most replies kept.
const POOL: usize = 16;
/// For each round of the contest between openings: how many go on, their steps, and the new replies tried in a step.
const ROUNDS: [(usize, usize, usize); 3] = [(48, 20, 8), (10, 40, 16), (4, 50, 60)];

/// An opening, and the best replies found to it, best first.
#[derive(Clone)]
pub struct Candidate {
    pub sites: Vec<Vector>,
    pub pool: Vec<Scored>,
}

/// The board's longer side is 1.
pub struct Minimax {
    pub size: Vector,
    pub points: usize,
    pub against: usize,
}

impl Minimax {
    /// A few openings, the best first, from those `given` and from random ones.
    pub fn search(&self, given: &[Vec<Vector>], budget: &Budget) -> Vec<Candidate> {
        let rng_of = |round: usize, index: usize| {
            FastRng::seed_from_u64(budget.rng((1000 * round + index) as u64).random())
        };
        let start = |index: usize| {
            let mut rng = rng_of(0, index);
            let anywhere = |_| Vector(self.size.0.map(|side| side * rng.random_range(0.05..0.95)));
            let sites = given.get(index).cloned().unwrap_or_else(|| (0..self.points).map(anywhere).collect());
            (index == 0 || !budget.is_interrupted()).then(|| self.answered(sites, &[], 4 * POOL, &mut rng))
        };
        let mut field: Vec<Candidate> = (0..ROUNDS[0].0).into_par_iter().filter_map(start).collect();
        for (round, (kept, steps, tries)) in (1..).zip(ROUNDS) {
            field.truncate(kept);
            let descend =
                |(index, start)| self.descended(start, steps, tries, &mut rng_of(round, index), budget);
            field = field.into_par_iter().enumerate().map(descend).collect();
            field.sort_by(|a, b| a.pool[0].held.total_cmp(&b.pool[0].held));
        }
        field
    }

    /// An opening with the local optima that some replies lead to, and those of some `tries` more.
    pub fn answered(
        &self,
        sites: Vec<Vector>,
        known: &[Scored],
        tries: usize,
        rng: &mut FastRng,
    ) -> Candidate {
        let mut duel = Duel::new(self.size, sites);
        let mut pool = known.iter().map(|reply| duel.ascend(&reply.points, 6)).collect_vec();
        for attempt in 0..tries {
            let from = pool.choose(rng).filter(|_| attempt % 4 != 0).cloned();
            let found = match from {
                Some(reply) => duel.varied(&reply, rng),
                None => duel.completed(Vec::new(), self.against, rng),
            };
            pool.push(duel.ascend(&found.points, 8));
            pool = best_distinct(&duel, pool);
        }
        Candidate { pool: best_distinct(&duel, pool), sites: duel.sites }
    }

    fn descended(
        &self,
        mut current: Candidate,
        steps: usize,
        tries: usize,
        rng: &mut FastRng,
        budget: &Budget,
    ) -> Candidate {
        let mut stride = 0.3;
        for _ in (0..steps).take_while(|_| !budget.is_interrupted()) {
            let mut duel = Duel::new(self.size, current.sites.clone());
            let slopes = current.pool.iter().map(|reply| duel.sensitivity(&reply.points)).collect_vec();
            let step =
                proximal_step(&current.pool.iter().map(|reply| reply.held).collect_vec(), &slopes, stride);
            let inside =
                |at: Vector| Vector([0, 1].map(|k| at[k].clamp(0.01 * self.size[k], 0.99 * self.size[k])));
            let moved = current.sites.iter().zip(step).map(|(&site, step)| inside(site + step)).collect();
            let next = self.answered(moved, &current.pool, tries, rng);
            // A reply that was new there may be the best here too.
            let known = [&current.pool[..], &next.pool[..next.pool.len().min(3)]].concat();
            if next.pool[0].held >= current.pool[0].held {
                current = self.answered(current.sites, &known, 0, rng);
            }
            if next.pool[0].held < current.pool[0].held {
                (current, stride) = (next, stride * 1.5);
            } else {
                stride *= 0.4;
            }
            stride = stride.clamp(1e-3, 2.0);
        }
        current
    }
}

/// The best replies, without those that a better one nearly repeats.
fn best_distinct(duel: &Duel, mut replies: Vec<Scored>) -> Vec<Scored> {
    let is_alike = |a: &Scored, b: &Scored| {
        a.points.iter().all(|p| {
            let faces_alike = |q: &super::certificate::Anchored| {
                p.0 != q.0 || Vector(p.1).direction().dot(Vector(q.1).direction()) > 0.9
            };
            b.points.iter().any(|q| duel.place(p).distance(duel.place(q)) < 0.04 && faces_alike(q))
        })
    };
    replies.sort_by(|a, b| b.held.total_cmp(&a.held));
    replies.into_iter().fold(Vec::new(), |mut kept, reply| {
        if kept.len() < POOL && !kept.iter().any(|better| is_alike(&reply, better)) {
            kept.push(reply);
        }
        kept
    })
}

/// The d that minimises maxₖ (valueₖ + slopeₖ·d) + |d|² / (2 · stride). It is −stride times a mean of the slopes, whose
/// weights are found by shifting them from the lowest model to the highest (Platt, "Sequential minimal
/// optimization", 1998).
fn proximal_step(values: &[f64], slopes: &[Vec<Vector>], stride: f64) -> Vec<Vector> {
    let product = |a: &[Vector], b: &[Vector]| a.iter().zip(b).map(|(a, &b)| a.dot(b)).sum::<f64>();
    let mut weights = (0..values.len()).map(|k| f64::from(k == 0)).collect_vec();
    let mut step = slopes[0].iter().map(|&slope| slope * -stride).collect_vec();
    for _ in 0..100 {
        let models = (0..values.len()).map(|k| (values[k] + product(&slopes[k], &step), k)).collect_vec();
        let highest = *models.iter().max_by(|a, b| a.0.total_cmp(&b.0)).expect("the pool has a reply");
        let lowest = *models
            .iter()
            .filter(|model| weights[model.1] > 0.0)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .expect("they add up to 1");
        if highest.0 - lowest.0 < 1e-8 {
            break;
        }
        let change =
            slopes[highest.1].iter().zip(&slopes[lowest.1]).map(|(&to, &from)| to - from).collect_vec();
        let shift = weights[lowest.1].min((highest.0 - lowest.0) / (stride * product(&change, &change)));
        weights[lowest.1] -= shift;
        weights[highest.1] += shift;
        step.iter_mut().zip(change).for_each(|(step, change)| *step += change * (-stride * shift));
    }
    step
}
