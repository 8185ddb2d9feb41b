//! The fewest new sites that bring a share of the demand within reach.
//!
//! For all that can be reached, this is set covering (Toregas, Swain, ReVelle and Bergman, "The location of emergency
//! service facilities", 1971). For less, it is a search over counts, each a maximal covering problem that ends as soon
//! as a choice reaches the target or the bound falls short of it. A bisection gives each count a small effort, and then
//! the count just below the best is searched to the end.

use itertools::Itertools;
use partita_core::text::short;
use partita_core::{Budget, Error, Param, Result, Status};

use super::certificate::{Certificate, Question};
use super::problem::{DiscreteObjective, DiscreteProblem, Fewest};
use super::search::{Goal, Model, Search, Step, Work, solve};
use super::solver::Solver;

/// The share of the target that rounding may leave uncovered.
const TOLERANCE: f64 = 1e-9;
/// The steps that one count of the bisection may take.
const QUICK_STEPS: u64 = 400_000_000;

/// A choice that reaches the target, a count that no choice that does is below, and the proof of that.
type Bracket = (Vec<usize>, usize, Vec<Step>);

impl DiscreteProblem<'_> {
    /// The fewest candidates that bring `share` of all the demand within reach, or else all that can be.
    pub fn fewest(&self, share: Option<f64>, budget: &Budget) -> Result<Fewest> {
        let mut solver = Solver::new(self, DiscreteObjective::Cover)?;
        let before = solver.baseline.before;
        let total: f64 = self.weights.iter().sum();
        let reachable = solver.utmost()?;
        let target = share.map_or(reachable, |share| share * total);
        let needed = target * (1.0 - TOLERANCE);
        if reachable < needed {
            return Err(out_of_reach(reachable / total, "even with every candidate open"));
        }
        // A part of the trips may not reach the target at all, so they are measured whatever the time.
        if !solver.trips.complete(self, budget)? {
            solver.trips.complete(self, &Budget::new(budget.seed()))?;
        }
        let model = solver.covering();
        let is_all = target >= reachable;
        let bracket = match is_all {
            true => solver.set_cover(&model, budget)?,
            false => solver.partial_cover(&model, reachable - needed, budget)?,
        };
        let Some((chosen, count_bound, proof)) = bracket else {
            let search = Search::new(Goal::at_most(solver.sites()), &solver.conflicts, budget);
            let most = reachable - solve(&model, search, &[])?.best.loss;
            return Err(out_of_reach(most / total, &format!("by sites that keep {}", Param::MinDistance)));
        };
        let chosen = chosen.into_iter().sorted().collect_vec();
        let (covered, contributions) = solver.contributions(&chosen)?;
        let question = Question::Fewest { target: (!is_all).then_some(target) };
        let certificate =
            self.certify.then(|| Certificate::covering(&solver, question, &model, count_bound, proof));
        let proved = count_bound == chosen.len();
        Ok(Fewest {
            chosen,
            count_bound,
            proved,
            covered,
            before,
            target,
            contributions,
            certificate: certificate.transpose()?,
        })
    }
}

fn out_of_reach(share: f64, how: &str) -> Error {
    // Rounded down, so that asking for it works.
    let share = (share * 1e4 * (1.0 + 1e-12)).floor() / 1e4;
    Error::impossible(format!(
        "only {}% of the demand can be brought within reach, {how}. Ask for {} or less, or a longer {}",
        short(100.0 * share, 4),
        Param::Share.with(share),
        Param::Within
    ))
}

impl Solver<'_> {
    /// `None` if the conflicts allow no cover.
    fn set_cover(&self, model: &Model, budget: &Budget) -> Result<Option<Bracket>> {
        let cutoff = self.sites() as f64 + 1.0;
        let goal = Goal {
            cutoff,
            shown: Some((0.0, 1.0)),
            certify: self.problem.certify,
            ..Goal::at_most(self.sites())
        };
        let model = Model::set_covering(model.rows.clone(), self.sites());
        let outcome = solve(&model, Search::new(goal, &self.conflicts, budget), &[])?;
        if outcome.best.loss < cutoff {
            return Ok(Some((outcome.best.chosen, outcome.bound.max(0.0) as usize, outcome.proof)));
        }
        if outcome.is_proved { Ok(None) } else { Err(budget.termination(false).into()) }
    }

    /// The same for a choice that leaves at most `spare` uncovered.
    fn partial_cover(&self, model: &Model, spare: f64, budget: &Budget) -> Result<Option<Bracket>> {
        let mut allowed = Work::of(budget);
        let mut decide = |count: usize, start: &[usize], steps: u64| {
            let goal = Goal { certify: self.problem.certify, ..Goal::at_most(count) }.deciding(spare);
            let mut search = Search::new(goal, &self.conflicts, budget);
            search.allowed = Work { steps, ..allowed };
            let outcome = solve(model, search, &start[..count.min(start.len())]);
            outcome.inspect(|outcome| allowed.nodes = allowed.nodes.saturating_sub(outcome.spent.nodes))
        };
        let all = decide(self.sites(), &[], u64::MAX)?;
        if all.best.loss > spare {
            return if all.is_proved { Ok(None) } else { Err(budget.termination(false).into()) };
        }
        // The greedy choice is in order of usefulness, so its shortest start that will do is a good one.
        let mut best = all.best.chosen;
        let sizes = Vec::from_iter(0..=best.len());
        best.truncate(sizes.partition_point(|&size| model.choice(best[..size].to_vec()).loss > spare));
        let mut lower = 0;
        let mut proof = Vec::new();
        // No choice was found with fewer sites than this.
        let mut tried = 0;
        while lower < best.len() {
            let is_last = tried >= best.len();
            let count = if is_last { best.len() - 1 } else { tried.midpoint(best.len()) };
            let outcome = decide(count, &best, if is_last { u64::MAX } else { QUICK_STEPS })?;
            if outcome.best.loss <= spare {
                best = outcome.best.chosen;
            } else if outcome.is_proved {
                lower = count + 1;
                tried = lower;
                proof = outcome.proof;
            } else if is_last {
                break;
            } else {
                tried = count + 1;
                // What stopped the proof may still rule out smaller counts: a site saves no more than the best one does.
                if lower == 0 {
                    let most = (0..self.sites())
                        .map(|site| model.columns.indices(site).map(|row| model.fallbacks[row]).sum());
                    let wanted = model.fallbacks.iter().sum::<f64>() - spare;
                    let fewer = (wanted / most.fold(0.0, f64::max) * (1.0 - 1e-6)) as usize;
                    let outcome = decide(fewer.min(count), &[], 0)?;
                    if outcome.is_proved && outcome.best.loss > spare {
                        lower = fewer.min(count) + 1;
                        proof = outcome.proof;
                    }
                }
            }
            budget.report(Status::Search { value: best.len() as f64, bound: lower as f64 });
        }
        Ok(Some((best, lower, proof)))
    }
}
