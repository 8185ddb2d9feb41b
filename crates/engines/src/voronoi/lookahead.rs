//! The search for alternating play.
//!
//! A position's moves are its local optima, and the centre of the cell that each would make. The tree
//! is searched by alpha–beta, with all other seats playing against the one to move. Leaves are valued by
//! greedy play to the end, as the last few moves swing the score far more than any lead before them.
//! The first move is also varied freely, since the best defence is seldom a local optimum.
//!
//! Work is planned in nodes, each a search for one position's moves, so threads do not change it.

use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;
use partita_core::{Budget, Result};
use partita_location::{Allocation, Capture, Constraints, SingleSite, Spot};
use rand::RngExt;
use rayon::prelude::*;

use super::float_position::FloatPosition;

/// The most moves that are looked ahead. Geodesic positions are so slow that more first moves pay better.
const HORIZON: usize = 10;
const GEODESIC_HORIZON: usize = 3;
/// The moves tried in each position below the first.
const WIDTH: usize = 4;
/// The steps of an ascent.
const ASCENT: usize = 10;

/// Moves, and the lead that they give the seat to move.
#[derive(Clone, Debug)]
pub struct Variation {
    pub spots: Vec<Spot>,
    pub lead: f64,
}

struct Search<'a> {
    seats: &'a [usize],
    handicap: &'a [f64],
    constraints: &'a Constraints,
    nodes: AtomicU64,
    budget: &'a Budget,
}

/// The best variations found with about `nodes` nodes, the best first.
pub fn search(
    upcoming: &[usize],
    handicap: &[f64],
    floats: &FloatPosition,
    nodes: u64,
    budget: &Budget,
) -> Result<Vec<Variation>> {
    let allocation = &floats.allocation;
    let most = upcoming.len().min(if allocation.is_geodesic() { GEODESIC_HORIZON } else { HORIZON });
    // A horizon that ends on the seat that moves last keeps the swing of the true end.

    let horizon = (1..=most).rev().find(|&moves| upcoming.get(moves - 1) == upcoming.last());
    let seats = &upcoming[..horizon.unwrap_or(most)];

    let search =
        Search { seats, handicap, constraints: &floats.constraints, nodes: AtomicU64::new(0), budget };
    let playouts = (nodes / seats.len() as u64) as usize;
    let first = search.first_moves(allocation, (playouts / 4).clamp(2, 64))?;
    let mut best = search.valued(allocation, &first, 0, &budget.phase(0.5))?;
    if best.is_empty() {
        return Ok(first
            .into_iter()
            .take(1)
            .map(|spot| Variation { spots: vec![spot], lead: search.lead(allocation) })
            .collect());
    }
    for depth in 0..seats.len() {
        let cost =
            |moves: usize| (moves * seats.len() * WIDTH.pow(depth as u32).div_ceil(1 << (depth / 2))) as u64;
        let affordable = |moves: usize| {
            search.nodes.load(Ordering::Relaxed).saturating_add(cost(moves)) <= nodes
                && !budget.is_interrupted()
        };
        // Depth 0 is searched already, and each further one keeps fewer first moves.
        if let Some(more) = 12_usize.checked_div(depth) {
            let kept = search.distinct(allocation, &best, 2 + more);
            let deeper = if affordable(kept.len()) {
                search.valued(allocation, &kept, depth, budget)?
            } else {
                Vec::new()
            };
            if deeper.len() < kept.len() {
                break;
            }
            best = deeper;
        }
        let share = budget.phase(0.35);
        for round in
            (0..12_usize.saturating_sub(3 * depth)).take_while(|_| affordable(16) && !share.is_interrupted())
        {
            best.extend(search.valued(
                allocation,
                &search.varied(allocation, &best, round + 12 * depth, round),
                depth,
                &share,
            )?);
            best.sort_by(|a, b| b.lead.total_cmp(&a.lead));
        }
    }
    let leaders = search.distinct(allocation, &best, 3);
    best.retain(|variation| leaders.iter().any(|spot| spot.at == variation.spots[0].at));
    best.dedup_by_key(|variation| variation.spots[0].at);
    Ok(best)
}

/// What a seat captures that plays for its lead: what it takes from the best of the others counts twice.
pub fn for_lead(allocation: &Allocation, seat: usize, handicap: &[f64]) -> Capture {
    let (mut capture, areas) = (Capture::by(seat), allocation.held());
    let rival = (0..handicap.len())
        .filter(|&other| other != seat)
        .max_by(|&a, &b| (areas[a] + handicap[a]).total_cmp(&(areas[b] + handicap[b])));
    rival.into_iter().for_each(|rival| capture.stakes[rival] = 2.0);
    capture
}

/// A seat's score less the best of the others'.
pub fn lead(allocation: &Allocation, seat: usize, handicap: &[f64]) -> f64 {
    let areas = allocation.held();
    let score = |seat: usize| areas[seat] + handicap[seat];
    score(seat)
        - (0..handicap.len()).filter(|&other| other != seat).map(score).fold(f64::NEG_INFINITY, f64::max)
}

impl Search<'_> {
    fn lead(&self, allocation: &Allocation) -> f64 {
        lead(allocation, self.seats[0], self.handicap)
    }

    fn problem<'a>(&'a self, allocation: &'a Allocation, capture: Capture) -> SingleSite<'a> {
        SingleSite::new(allocation, capture, self.constraints)
    }

    /// A legal spot at or close to a given one.
    fn legal(&self, allocation: &Allocation, spot: &Spot) -> Option<Spot> {
        self.problem(allocation, Capture::by(0)).project(spot)
    }

    /// The best local optima at a ply. Every position of one ply has the same random starts.
    fn optima(&self, allocation: &Allocation, ply: usize, ascents: usize) -> Vec<Spot> {
        self.nodes.fetch_add(1, Ordering::Relaxed);
        let problem = self.problem(allocation, for_lead(allocation, self.seats[ply], self.handicap));
        let found = problem.good_spots(ascents.max(4), ascents, ASCENT, &mut self.budget.rng(ply as u64));
        found.into_iter().map(|found| found.spot).collect()
    }

    /// The centre of the cell that a move would make, which is harder to take back.
    fn centred(&self, allocation: &Allocation, spot: &Spot) -> Result<Option<Spot>> {
        let mut next = allocation.clone();
        let sites = next.open(&[*spot], 0)?;
        Ok(self.legal(allocation, &Spot { near: spot.near, ..next.centres(&sites)[0] }))
    }

    fn first_moves(&self, allocation: &Allocation, count: usize) -> Result<Vec<Spot>> {
        let (optima, mut rng) = (self.optima(allocation, 0, count.div_ceil(2).min(16)), self.budget.rng(100));
        let centred = optima.iter().map(|spot| self.centred(allocation, spot)).collect::<Result<Vec<_>>>()?;
        let random = (0..4 * count).filter_map(|_| self.legal(allocation, &allocation.random_spot(&mut rng)));
        Ok(optima.into_iter().interleave(centred.into_iter().flatten()).chain(random).take(count).collect())
    }

    /// Spots near the best first moves, closer in each round.
    fn varied(&self, allocation: &Allocation, best: &[Variation], stream: usize, round: usize) -> Vec<Spot> {
        let (mut rng, size) =
            (self.budget.rng(200 + stream as u64), 0.4 * 0.75_f64.powi(round as i32) * allocation.spacing());
        let near = |spot: Spot| {
            self.legal(
                allocation,
                &spot.moved(allocation.random_step(&mut rng) * (size * rng.random::<f64>())),
            )
        };
        self.distinct(allocation, best, 4).into_iter().cycle().take(8).filter_map(near).collect()
    }

    /// The first moves of the best variations, leaving out those close to a better one.
    fn distinct(&self, allocation: &Allocation, best: &[Variation], count: usize) -> Vec<Spot> {
        let mut kept: Vec<Spot> = Vec::new();
        for spot in best.iter().map(|variation| variation.spots[0]) {
            if kept.len() < count
                && kept.iter().all(|other| {
                    allocation.instance().distance(other.point(), spot.point()) > 0.1 * allocation.spacing()
                })
            {
                kept.push(spot);
            }
        }
        kept
    }

    /// First moves searched to a depth, the best first. Those that the time ran out on are left out.
    fn valued(
        &self,
        allocation: &Allocation,
        spots: &[Spot],
        depth: usize,
        budget: &Budget,
    ) -> Result<Vec<Variation>> {
        let value = |spot: &Spot| {
            let line = self.value(
                &allocation.with(&[*spot], self.seats[0])?,
                1,
                depth,
                [f64::NEG_INFINITY, f64::INFINITY],
                budget,
            )?;
            Ok(line.map(|line| Variation {
                spots: [*spot].into_iter().chain(line.spots.into_iter().rev()).collect(),
                ..line
            }))
        };
        let lines: Vec<Option<Variation>> = spots.par_iter().map(value).collect::<Result<_>>()?;
        Ok(lines.into_iter().flatten().sorted_by(|a, b| b.lead.total_cmp(&a.lead)).collect())
    }

    /// The best line from a ply on, last move first, or `None` if the time ran out.
    fn value(
        &self,
        allocation: &Allocation,
        ply: usize,
        depth: usize,
        mut window: [f64; 2],
        budget: &Budget,
    ) -> Result<Option<Variation>> {
        if budget.is_interrupted() {
            return Ok(None);
        }
        let branches = depth > 0 && ply + 1 < self.seats.len();
        let mut spots = if ply < self.seats.len() {
            self.optima(allocation, ply, if branches { WIDTH + 2 } else { 3 })
        } else {
            Vec::new()
        };
        spots.truncate(if branches { WIDTH - 1 } else { 1 });
        let Some(first) = spots.first() else {
            return Ok(Some(Variation { spots, lead: self.lead(allocation) }));
        };
        if branches {
            spots.extend(self.centred(allocation, first)?);
        }
        let (mine, mut best) = (self.seats[ply] == self.seats[0], None::<Variation>);
        for spot in spots {
            let next = allocation.with(&[spot], self.seats[ply])?;
            let Some(mut line) = self.value(&next, ply + 1, depth.saturating_sub(1), window, budget)? else {
                return Ok(None);
            };
            if best
                .as_ref()
                .is_none_or(|best| if mine { line.lead > best.lead } else { line.lead < best.lead })
            {
                window = if mine {
                    [window[0].max(line.lead), window[1]]
                } else {
                    [window[0], window[1].min(line.lead)]
                };
                line.spots.push(spot);
                best = Some(line);
            }
            if window[0] >= window[1] {
                break;
            }
        }
        Ok(best)
    }
}
