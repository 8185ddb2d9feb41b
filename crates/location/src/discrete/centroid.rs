//! The (r|p)-centroid among candidates (Hakimi, 1983): choose K sites that keep the most after the worst that r rival
//! sites can do. The loss is the demand that our sites do not hold.
//!
//! Against a fixed reply, our sites face a covering problem: a customer is kept if one of them is no farther than the
//! reply's nearest. The rival's reply to a fixed choice is a covering problem too.
//!
//! A site of ours may conflict with one of a reply. Then that one is struck from the reply, and its customers are counted
//! as kept, which only understates the loss.

use itertools::Itertools;
use partita_core::{Budget, Result};

use super::baseline::{LEFT_OUT, our_shares, winning_cost};
use super::problem::{Centroid, DiscreteProblem};
use super::search::{
    Conflicts, Contest, Goal, Linear, Model, Outcome, Search, Sparse, mask, packing, solve, solve_by_replies,
};

/// How a reply meets one customer.
#[derive(Clone, Copy)]
struct Threat {
    /// The customer is kept by any of this many of its nearest candidates.
    defenders: u32,
    /// The site of the reply that would take it.
    taker: Option<u32>,
}

/// The customers who matter, for both players.
struct CentroidProblem {
    /// For each, the candidates that would take it from the old sites, with their costs, cheapest first.
    trips: Sparse,
    weights: Vec<f64>,
    /// The part of each that our old sites hold.
    held: Vec<f64>,
    sites: usize,
    tie: f64,
}

struct Game<'a> {
    problem: &'a CentroidProblem,
    conflicts: &'a Conflicts,
    rival: usize,
}

impl DiscreteProblem<'_> {
    /// The `count` candidates that are sure to keep most after a rival has opened `rival` of those that are left. They
    /// are fewer if no more fit.
    pub fn defend(&self, count: usize, rival: usize, budget: &Budget) -> Result<Centroid> {
        let (old, shares) = our_shares(self)?;
        let limit =
            |(&old, &weight): (&f64, &f64)| if weight > 0.0 { winning_cost(self, old) } else { LEFT_OUT };
        let limits = old.iter().zip(self.weights).map(limit).collect_vec();
        // No guarantee holds unless every reply is known, so the trips are measured whatever the time.
        let mut table = self.costs.within(self.candidates, &limits, budget)?;
        if table.is_partial() {
            table = self.costs.within(self.candidates, &limits, &Budget::default())?;
        }
        let mut trips = Sparse::default();
        (0..old.len()).for_each(|customer| trips.push_valued(table.trips(customer)));
        let held = shares.iter().zip(self.weights).map(|(share, weight)| share * weight).collect();
        let problem = CentroidProblem {
            trips,
            weights: self.weights.to_vec(),
            held,
            sites: self.candidates.len(),
            tie: self.tie,
        };
        problem.defend(&Conflicts::listed(self.conflicts), (count, rival), self.gap, budget)
    }
}

impl CentroidProblem {
    fn defend(
        &self,
        conflicts: &Conflicts,
        (count, rival): (usize, usize),
        gap: f64,
        budget: &Budget,
    ) -> Result<Centroid> {
        let game = Game { problem: self, conflicts, rival };
        let total: f64 = self.weights.iter().sum();
        let start = packing(conflicts, self.sites, count, budget)?;
        let goal = Goal { is_exact: true, gap, origin: total, ..Goal::at_most(start.len()) };
        let phase = budget.phase(0.9).with_work(budget.work());
        let mut search = Search::new(Goal { shown: Some((total, -1.0)), ..goal }, conflicts, &phase);
        search.goal.is_integral = self.weights.iter().chain(&self.held).all(|weight| weight.fract() == 0.0);
        let starts = self.starts(conflicts, goal, &start, &budget.phase(0.1))?;
        let all = Vec::from_iter(0..self.sites);
        let unopposed = game.loss_against(&game.threats(&[]), &self.ranks(&all), &all);
        let outcome = solve_by_replies(&game, search, &starts, unopposed)?;

        let mut chosen = outcome.best.chosen;
        conflicts.extend(&mut chosen, 0..self.sites, start.len());
        chosen.sort_unstable();
        let (reply, at_stake) = game.reply(&chosen, false, &budget.unwatched())?;
        let rival_chosen = reply.best.chosen.into_iter().sorted().collect_vec();
        let kept = total - game.loss_against(&game.threats(&rival_chosen), &self.ranks(&chosen), &chosen);
        let guaranteed = (total - outcome.best.loss).clamp(0.0, kept.max(0.0));
        let bound = total - outcome.bound;
        Ok(Centroid {
            chosen,
            rival_chosen,
            kept,
            guaranteed,
            guaranteed_bound: if bound - guaranteed <= 1e-11 * total { guaranteed } else { bound },
            proved: outcome.is_proved,
            rival_gain: at_stake - reply.best.loss,
            rival_bound: at_stake - reply.bound,
        })
    }

    /// The choices that capture most unopposed, and that are nearest to the customers.
    fn starts(
        &self,
        conflicts: &Conflicts,
        goal: Goal,
        start: &[usize],
        budget: &Budget,
    ) -> Result<Vec<Vec<usize>>> {
        let customers = 0..self.weights.len();
        let stakes = customers.clone().map(|row| self.weights[row] - self.held[row]).collect();
        let capture = Model::covering(
            customers.clone().map(|row| self.trips.indices(row)).collect(),
            self.sites,
            stakes,
        );
        let mut rows = Sparse::default();
        let mut fallbacks = Vec::new();
        for (row, &weight) in self.weights.iter().enumerate() {
            rows.push_valued(self.trips.entries(row).map(|(site, cost)| (site, weight * cost)));
            fallbacks.push(weight * (1.1 * self.trips.values(row).last().unwrap_or(&0.0) + 1e-9));
        }
        let median = Model::median(rows, self.sites, fallbacks, self.weights.clone());
        let good = |model: &Model| {
            let mut search = Search::new(goal, conflicts, budget);
            super::search::find_good_choice(model, &mut search, start);
            let mut chosen = search.best.chosen;
            conflicts.extend(&mut chosen, 0..self.sites, goal.count);
            chosen
        };
        Ok(vec![good(&median), good(&capture)])
    }

    /// For each customer, the place in its row of the nearest of some sites.
    fn ranks(&self, chosen: &[usize]) -> Vec<u32> {
        let is_chosen = mask(self.sites, chosen);
        let rank = |row: usize| {
            self.trips.indices(row).position(|site| is_chosen[site]).map_or(u32::MAX, |rank| rank as u32)
        };
        (0..self.weights.len()).map(rank).collect()
    }
}

impl Game<'_> {
    fn threats(&self, reply: &[usize]) -> Vec<Threat> {
        let trips = &self.problem.trips;
        let threat = |(row, rank): (usize, u32)| match trips.entries(row).nth(rank as usize) {
            Some((site, cost)) => Threat {
                defenders: trips.values(row).partition_point(|ours| ours - self.problem.tie <= cost) as u32,
                taker: Some(site as u32),
            },
            None => Threat { defenders: trips.row(row).len() as u32, taker: None },
        };
        self.problem.ranks(reply).into_iter().enumerate().map(threat).collect()
    }

    /// The customers that a choice does not keep against a reply, each with what it loses by that.
    fn lost<'b>(
        &'b self,
        threats: &'b [Threat],
        ranks: &'b [u32],
        chosen: &'b [usize],
    ) -> impl Iterator<Item = (usize, f64)> {
        let is_struck = |taker: u32| {
            !self.conflicts.is_empty()
                && chosen.iter().any(|&site| self.conflicts.between(site, taker as usize))
        };
        let lost =
            threats.iter().zip(ranks).enumerate().filter(|(_, (threat, rank))| **rank >= threat.defenders);
        lost.filter_map(move |(row, (threat, _))| match threat.taker {
            Some(taker) => (!is_struck(taker)).then_some((row, self.problem.weights[row])),
            None => Some((row, self.problem.weights[row] - self.problem.held[row])),
        })
    }

    fn loss_against(&self, threats: &[Threat], ranks: &[u32], chosen: &[usize]) -> f64 {
        self.lost(threats, ranks, chosen).fold(0.0, |sum, lost| sum + lost.1)
    }

    /// The bound from the separate additions against a reply, and the steps taken.
    fn additions_against(&self, threats: &[Threat], ranks: &[u32], open: &[usize]) -> (Linear, usize) {
        let mut linear = Linear { base: 0.0, scores: vec![0.0; self.problem.sites] };
        let mut taken = vec![0.0; self.problem.sites];
        let mut steps = 4 * threats.len();
        for (row, weight) in self.lost(threats, ranks, open) {
            let Threat { defenders, taker } = threats[row];
            linear.base += weight;
            self.problem
                .trips
                .indices(row)
                .take(defenders as usize)
                .for_each(|site| linear.scores[site] -= weight);
            taker.into_iter().for_each(|taker| taken[taker as usize] += weight);
            steps += defenders as usize;
        }
        for (taker, &weight) in taken.iter().enumerate().filter(|entry| *entry.1 > 0.0) {
            self.conflicts.of(taker).iter().for_each(|&site| linear.scores[site as usize] -= weight);
        }
        (linear, steps)
    }

    /// The rival's best reply to a choice, and all that it could take. A spiteful one counts only what it takes from us,
    /// and may open fewer sites.
    fn reply(&self, chosen: &[usize], is_spiteful: bool, budget: &Budget) -> Result<(Outcome, f64)> {
        let problem = self.problem;
        let is_left =
            |&site: &usize| chosen.iter().all(|&ours| ours != site && !self.conflicts.between(site, ours));
        let left = (0..problem.sites).filter(is_left).collect_vec();
        let mut places = vec![None; problem.sites];
        left.iter().enumerate().for_each(|(place, &site)| places[site] = Some(place));
        let mut rows = Sparse::default();
        let mut weights = Vec::new();
        for (row, rank) in problem.ranks(chosen).into_iter().enumerate() {
            let ours = problem.trips.values(row).get(rank as usize);
            let weight = if is_spiteful && ours.is_none() { problem.held[row] } else { problem.weights[row] };
            let nearer = problem
                .trips
                .entries(row)
                .take_while(|trip| ours.is_none_or(|ours| trip.1 < ours - problem.tie));
            if weight > 0.0 {
                rows.push(nearer.filter_map(|trip| places[trip.0]));
                weights.push(weight);
            }
        }
        let at_stake = weights.iter().sum();
        let conflicts = if self.rival > 1 { self.conflicts.among(&left) } else { Conflicts::default() };
        let start =
            if is_spiteful { Vec::new() } else { packing(&conflicts, left.len(), self.rival, budget)? };
        let count = if is_spiteful { self.rival.min(left.len()) } else { start.len() };
        let search = Search::new(
            Goal { is_exact: !is_spiteful, origin: at_stake, ..Goal::at_most(count) },
            &conflicts,
            budget,
        );
        let mut outcome = solve(&Model::covering(rows, left.len(), weights), search, &start)?;
        conflicts.extend(&mut outcome.best.chosen, 0..left.len(), count);
        outcome.best.chosen.iter_mut().for_each(|site| *site = left[*site]);
        Ok((outcome, at_stake))
    }
}

impl Contest for Game<'_> {
    /// The chosen sites, and the place of the nearest in each customer's row.
    type Position = (Vec<usize>, Vec<u32>);
    type Reply = Vec<Threat>;

    fn sites(&self) -> usize {
        self.problem.sites
    }

    fn position(&self, search: &mut Search, chosen: &[usize]) -> Result<Self::Position> {
        search.charge(self.problem.trips.size() / (chosen.len() + 1));
        Ok((chosen.to_vec(), self.problem.ranks(chosen)))
    }

    fn loss(
        &self,
        search: &mut Search,
        (chosen, ranks): &Self::Position,
        reply: &Self::Reply,
    ) -> Result<f64> {
        search.charge(2 * ranks.len());
        Ok(self.loss_against(reply, ranks, chosen))
    }

    fn additions(
        &self,
        search: &mut Search,
        (chosen, ranks): &Self::Position,
        reply: &Self::Reply,
        _: &[usize],
    ) -> Result<Linear> {
        let (linear, steps) = self.additions_against(reply, ranks, chosen);
        search.charge(steps);
        Ok(linear)
    }

    fn worst_reply(&self, search: &mut Search, (chosen, _): &Self::Position) -> Result<(Self::Reply, f64)> {
        let (reply, _) = self.reply(chosen, true, &search.budget.unwatched())?;
        search.charge(reply.spent.steps as usize);
        Ok((
            self.threats(&reply.best.chosen),
            if reply.is_proved { 0.0 } else { reply.best.loss - reply.bound },
        ))
    }
}
