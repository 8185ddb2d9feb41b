//! Capture at spots of the plane, as a loss for the search.

use itertools::Itertools;
use partita_core::{Budget, Result};
use rayon::prelude::*;

use super::search::{
    Conflicts, Contest, Goal, Linear, Model, Search, SetFunction, Sparse, solve_by_additions,
};
use crate::allocation::Allocation;
use crate::continuous::SingleSite;
use crate::objective::Capture;
use crate::site::Spot;

/// Under point demand, capture is a covering problem, in which each spot covers the customers that it wins. Once the
/// budget is interrupted, the later spots are left out.
pub(crate) fn covering(problem: &SingleSite, spots: &[Spot], budget: &Budget) -> Model {
    let won = |spot: &Spot| {
        let mut customers = Vec::new();
        problem
            .allocation
            .each_won(spot, &problem.capture, |won, worth| customers.push((won.customer, worth)));
        customers.sort_unstable_by_key(|customer| customer.0);
        customers
    };
    let mut columns = Sparse::default();
    let mut worths = Vec::new();
    let in_time = spots.chunks(64).take_while_inclusive(|_| !budget.is_interrupted());
    for customers in in_time.flat_map(|batch| batch.par_iter().map(won).collect::<Vec<_>>()) {
        worths.resize(worths.len().max(customers.last().map_or(0, |last| last.0 + 1)), 0.0);
        customers.iter().for_each(|&(customer, worth)| worths[customer] = worth);
        columns.push(customers.iter().map(|customer| customer.0));
    }
    let rows = columns.transposed(worths.len());
    Model { rows, columns, weights: worths.clone(), fallbacks: worths, constant: 0.0, opening: 0.0 }
}

/// Capture under any demand, found by opening the chosen spots and trying each of the rest. The loss is minus the gain.
pub(crate) struct Trials<'a> {
    pub problem: &'a SingleSite<'a>,
    pub spots: &'a [Spot],
}

impl SetFunction for Trials<'_> {
    fn sites(&self) -> usize {
        self.spots.len()
    }

    fn additions(&self, search: &mut Search, chosen: &[usize], pool: &[usize]) -> Result<(f64, Vec<f64>)> {
        let SingleSite { allocation: before, capture, .. } = self.problem;
        let opened = chosen.iter().map(|&candidate| self.spots[candidate]).collect_vec();
        let allocation = before.with(&opened, capture.owner)?;
        let gain = |&candidate: &usize| self.problem.among(&allocation).gain(&self.spots[candidate]);
        let gains = pool.par_iter().with_min_len(8).map(gain).collect();
        search
            .charge(200 * allocation.cost() * (pool.len() + 20 * chosen.len()) + 10 * allocation.sites.len());
        Ok((allocation.at_stake(capture) - before.at_stake(capture), gains))
    }
}

/// The leader's problem among spots, for demand that is spread over an area and travels straight. The loss is minus what
/// the leader holds. Only sites at one place can tie for any of that demand, so the order of opening does not matter.
pub(crate) struct AreaContest<'a> {
    pub problem: &'a SingleSite<'a>,
    pub spots: &'a [Spot],
    pub conflicts: &'a Conflicts,
    /// The rival, as an owner, and its sites.
    pub rival: (usize, usize),
}

impl AreaContest<'_> {
    fn rules_out(&self, ours: usize, theirs: usize) -> bool {
        let distance = self.spots[ours].planar().distance(self.spots[theirs].planar());
        distance <= self.problem.allocation.instance().resolution || self.conflicts.between(ours, theirs)
    }

    /// The allocation after what is legal of a reply, and each of those spots with its number there.
    fn replied(
        &self,
        search: &mut Search,
        (chosen, before): &(Vec<usize>, Allocation),
        reply: &[usize],
    ) -> Result<(Allocation, Vec<(usize, usize)>)> {
        let legal = reply
            .iter()
            .copied()
            .filter(|&theirs| chosen.iter().all(|&ours| !self.rules_out(ours, theirs)))
            .collect_vec();
        let mut allocation = before.clone();
        let numbers =
            allocation.open(&legal.iter().map(|&spot| self.spots[spot]).collect_vec(), self.rival.0)?;
        search.charge(4000 * allocation.cost() * legal.len() + 30 * allocation.sites.len());
        Ok((allocation, legal.into_iter().zip(numbers).collect()))
    }
}

impl Contest for AreaContest<'_> {
    type Position = (Vec<usize>, Allocation);
    type Reply = Vec<usize>;

    fn sites(&self) -> usize {
        self.spots.len()
    }

    fn position(&self, search: &mut Search, chosen: &[usize]) -> Result<Self::Position> {
        let SingleSite { allocation, capture, .. } = self.problem;
        search.charge(4000 * allocation.cost() * chosen.len());
        Ok((
            chosen.to_vec(),
            allocation.with(&chosen.iter().map(|&spot| self.spots[spot]).collect_vec(), capture.owner)?,
        ))
    }

    fn loss(&self, search: &mut Search, position: &Self::Position, reply: &Self::Reply) -> Result<f64> {
        Ok(-self.replied(search, position, reply)?.0.held()[self.problem.capture.owner])
    }

    /// A site that rules out one of the reply's wins at most that one's catchment besides.
    fn additions(
        &self,
        search: &mut Search,
        position: &Self::Position,
        reply: &Self::Reply,
        free: &[usize],
    ) -> Result<Linear> {
        let (allocation, rivals) = self.replied(search, position, reply)?;
        let catchments = allocation.shares().sites;
        let mut scores = vec![0.0; self.spots.len()];
        for &spot in free {
            let struck = rivals
                .iter()
                .filter(|rival| self.rules_out(spot, rival.0))
                .map(|rival| catchments[rival.1].amount);
            scores[spot] = -self.problem.among(&allocation).gain(&self.spots[spot]) - struck.sum::<f64>();
        }
        search.charge(500 * allocation.cost() * free.len());
        Ok(Linear { base: -allocation.held()[self.problem.capture.owner], scores })
    }

    fn worst_reply(
        &self,
        search: &mut Search,
        (chosen, allocation): &Self::Position,
    ) -> Result<(Self::Reply, f64)> {
        let left = (0..self.spots.len())
            .filter(|&theirs| chosen.iter().all(|&ours| !self.rules_out(ours, theirs)))
            .collect_vec();
        let spots = left.iter().map(|&spot| self.spots[spot]).collect_vec();
        let problem = SingleSite {
            capture: Capture::spiting(self.rival.0, self.problem.capture.owner),
            ..self.problem.among(allocation)
        };
        let conflicts = self.conflicts.among(&left);
        let mut nested = Search::new(Goal::at_most(self.rival.1.min(left.len())), &conflicts, search.budget);
        nested.allowed = search.allowed.less(search.spent);
        let reply = solve_by_additions(&Trials { problem: &problem, spots: &spots }, nested, &[])?;
        search.charge(reply.spent.steps as usize);
        let doubt = if reply.is_proved { 0.0 } else { reply.best.loss - reply.bound };
        Ok((reply.best.chosen.iter().map(|&place| left[place]).collect(), doubt))
    }
}
