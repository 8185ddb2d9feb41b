//! A leader's exact spots under point demand, by cutting planes.
//!
//! A rival can take a set of customers from a site unless the site is in their convex hull. So to keep more, the
//! site must be in the hull of every set that a reply has taken from it. The common part of those hulls shrinks
//! with each reply, often to a single point where two lines through customers cross, which no random step
//! would hit. With one site on each side and no other, this finds the (1|1)-centroid (Drezner, "Competitive
//! location strategies for two facilities", 1982). Otherwise it is a local search, a site at a time.

use partita_core::{Budget, Result};
use partita_geometry::plane::{Bounds, HalfPlane, Vector, convex_hull, edges};

use crate::demand::Demand;
use crate::leader::{Contest, Leader};
use crate::objective::Capture;

/// The most cuts for one site. Each takes a good share off the area that is left.
const CUTS: usize = 48;

impl Leader<'_> {
    /// A layout that keeps at least as much as `best`, found with at most `replies` replies.
    pub(crate) fn cut(&self, mut best: Contest, mut replies: usize, budget: &Budget) -> Result<Contest> {
        let instance = self.problem.allocation.instance();
        // A site this close to a hull ties with any rival on some customer of it.
        let margin = 0.1 * instance.tie();
        for site in 0..self.count {
            let mut left = self.problem.constraints.region.outline().bounds().corners().to_vec();
            let mut last = best.clone();
            for _ in 0..CUTS {
                if replies == 0 || budget.is_interrupted() {
                    return Ok(best);
                }
                let hull = convex_hull(self.lost(&last, site)?);
                left = sides(&hull, margin).iter().fold(left, |ring, side| side.clip(&ring));
                if hull.is_empty() || left.is_empty() {
                    break;
                }
                let middle = Vector::mean(left.iter().copied()).into();
                let Some(spots) = self.changed(&last.spots, &[(site, middle)]) else { break };
                replies -= 1;
                last = self.play(spots, None, budget)?;
                if last.kept > best.kept * (1.0 + 1e-7) && !budget.is_interrupted() {
                    best = last.clone();
                }
            }
        }
        Ok(best)
    }

    /// The most customers that one rival takes from a site of a layout.
    fn lost(&self, contest: &Contest, site: usize) -> Result<Vec<Vector>> {
        let mut ours = self.problem.allocation.clone();
        let number = ours.open(&contest.spots, self.problem.capture.owner)?[site];
        let Demand::Points(customers) = ours.demand() else { return Ok(Vec::new()) };
        let taken_by = |rival| {
            let mut taken = Vec::new();
            ours.each_won(rival, &Capture { stakes: [1.0; _], ..self.problem.capture }, |won, _| {
                taken.extend(won.servers.contains(&number).then(|| customers[won.customer].at));
            });
            taken
        };
        Ok(contest.rivals.iter().map(taken_by).fold(Vec::new(), |a, b| std::cmp::max_by_key(a, b, Vec::len)))
    }
}

/// Half-planes whose common part is a hull, with a margin round it. The box closes a point or a segment.
fn sides(hull: &[Vector], margin: f64) -> Vec<HalfPlane> {
    let along = edges(hull).filter(|(from, to)| from != to);
    let along = along.map(|(&from, &to)| HalfPlane::through(from, (to - from).unit().perp()));
    let sides = along.chain(Bounds::around(hull.iter().copied()).sides());
    sides
        .filter(|_| !hull.is_empty())
        .map(|side| HalfPlane { offset: side.offset - margin, ..side })
        .collect()
}
