//! The bound on what some more points gain, on any position that has one, and the better points that it meets.

use itertools::Itertools;
use partita_core::{Budget, Error, Result, Status};
use partita_games::voronoi::{Metric, Position};
use partita_geometry::Rational;
use partita_geometry::number::{exactly, to_f64};
use partita_geometry::plane::Vector;

use super::euclidean::{EuclideanGain, MAX_POINTS};
use super::ground::Ground;
use super::manhattan::ManhattanGain;
use super::tree::{Forest, Subdivision};
use crate::Shard;
use crate::voronoi::certificate::Tree;
use crate::voronoi::point::Point;

/// What to prove. Areas are in the board's own units.
pub struct GainTask<'a> {
    pub position: &'a Position,
    pub seat: usize,
    pub count: usize,
    /// What the best points known gain. Under the Manhattan metric it is shared out evenly among them.
    pub known: f64,
    /// The bound to be content with, given the best gain.
    pub goal: &'a (dyn Fn(f64) -> f64 + Sync),
    pub shard: Shard,
    /// A bound with its trees, to go on from.
    pub earlier: Option<(Rational, Vec<Tree>)>,
}

pub struct GainProof {
    pub bound: Rational,
    pub trees: Vec<Tree>,
    /// Points that seem to gain more than those known, and how much. They may need rounding to be legal.
    pub better: Option<(f64, Vec<Point>)>,
}

/// Why a position has no proof of this kind, if it has none.
pub fn refusal(position: &Position, count: usize) -> Option<Error> {
    let (metric, most) = (position.setting().rules.metric, position.setting().max_sites());
    if position.space().dimension() != 2 || metric == Metric::Geodesic {
        Some(Error::impossible(
            "proofs and certificates need two dimensions, and the Euclidean or the Manhattan metric",
        ))
    } else if position.sites().len() + count > most {
        Some(Error::limit(format!("proofs and certificates are limited to {most} points in all")))
    } else if count > MAX_POINTS && metric == Metric::Euclidean {
        Some(Error::limit(format!(
            "a proof is limited to replies of {MAX_POINTS} points, and is slow from 4"
        )))
    } else {
        None
    }
}

impl GainTask<'_> {
    pub fn prove(self, budget: &Budget) -> Result<GainProof> {
        refusal(self.position, self.count).map_or(Ok(()), Err)?;
        let rest = self.position.space().measure() - &self.position.score().areas[self.seat];
        if self.position.sites().is_empty() || rest.is_zero() {
            return Ok(GainProof { bound: rest, trees: Vec::new(), better: None });
        }
        if self.position.space().wraps() && (self.position.sites().len(), self.count) == (1, 1) {
            // A half turn of the torus swaps the two points, so every point is as good, and no cut would help.
            return Ok(GainProof { bound: rest / Rational::from(2), trees: Vec::new(), better: None });
        }
        // The trees follow the order of the sites. A printed position has them by seat, and a game by move.
        let is_as_printed = self.position.sites().is_sorted_by_key(|site| site.seat);
        let printed = (!is_as_printed).then(|| self.position.file().position()).transpose()?;
        let (ground, count) = (Ground::new(printed.as_ref().unwrap_or(self.position), self.seat), self.count);
        if self.position.setting().rules.metric == Metric::Manhattan {
            // Several points gain at most that many times what one can.
            let problem = ManhattanGain(&ground);
            let roots = ground.roots(1)?.iter().map(|root| problem.root(root[0])).collect();
            let proof = self.run(&problem, roots, &ground, (count, rest), |&found| vec![found], budget)?;
            return Ok(GainProof { better: proof.better.filter(|_| count == 1), ..proof });
        }
        let roots = ground.roots(count)?.iter().map(|root| EuclideanGain::root(root)).collect();
        self.run(
            &EuclideanGain::new(&ground, count),
            roots,
            &ground,
            (1, rest),
            |found| found[..count].to_vec(),
            budget,
        )
    }

    /// The bound is `times` that of the problem, and at most `rest`.
    fn run<P: Subdivision>(
        self,
        problem: &P,
        roots: Vec<P::Region>,
        ground: &Ground,
        (times, rest): (usize, Rational),
        offsets: impl Fn(&P::Witness) -> Vec<(usize, Vector)>,
        budget: &Budget,
    ) -> Result<GainProof> {
        let unit = ground.tiling.unit.sqr() * Rational::from(times);
        let scale = to_f64(&unit);
        // Without trees, all that is known is that one point gains no more than is left.
        let (start, earlier) = match self.earlier.filter(|(bound, _)| *bound < rest) {
            Some((bound, trees)) => (bound, Some(trees)),
            None => (&rest * Rational::from(times), None),
        };
        let start = to_f64(&(start / &unit)).next_up();
        let mut forest = Forest::new(problem, self.shard.of_all(roots), self.known / scale, start, earlier)?;
        forest.refine(
            &|gain| (self.goal)(gain * scale) / scale,
            |value, bound| Status::Search { value, bound },
            budget,
        );
        let point = |(site, offset): (usize, Vector)| {
            let local =
                (0..2).map(|k| (&ground.tiling.sites[site][k] + exactly(offset[k])) * &ground.tiling.unit);
            self.position.space().global(&local.collect_vec())
        };
        let better = forest
            .best()
            .map(|(gain, witness)| (gain * scale, offsets(witness).into_iter().map(point).collect()));
        Ok(GainProof { bound: rest.min(exactly(forest.bound()) * unit), trees: forest.printed(), better })
    }
}
