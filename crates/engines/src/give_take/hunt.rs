//! A search for a position that Alice wins with no autopilot.
//!
//! A trial draws a board, and gives each line an autopilot that Alice could reach by answering it. The
//! least pebbles that allow all of these are a win for her. Annealing changes the autopilots so that as
//! few as possible fit those pebbles themselves; at none, the position is found. Otherwise positions a
//! pebble or two poorer, with no autopilot, go to the full solver, which would see a deeper defence.
//!
//! Trial t uses stream t of the seed, so the result does not depend on shards or threads.
//!
//! The annealing is that of Kirkpatrick, Gelatt and Vecchi ("Optimization by simulated annealing", 1983).
//! A step looks at all 2ⁿ autopilots, but rules out most of them by one cell.

use std::collections::BTreeMap;
use std::sync::Arc;

use partita_core::{Budget, Error, Meter, Result, Rng, seeded};
use partita_games::give_take::{Board, Position, families};
use partita_geometry::arrangement::{Arrangement, Side, SignVector};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Certificate, Solution, Winner, decide};
use crate::shard::{Progress, Shard, check_cover};

/// The most lines, as every step looks at all 2ⁿ autopilots.
pub const MAX_LINES: usize = 16;
const MAX_TRIALS: u64 = 1 << 40;
/// Steps of annealing for each line.
const STEPS: usize = 3000;
/// The poorer positions that a trial solves, and the nodes that each may take.
const POORER: usize = 8;
const POORER_NODES: u64 = 200_000;
/// The most finds that are kept: the first by trial.
const KEPT: usize = 10;

/// What is hunted. Shards belong together when their jobs are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Job {
    pub lines: usize,
    pub dimension: usize,
    pub trials: u64,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Find {
    pub trial: u64,
    pub solution: Solution,
}

/// The answer of `give-take hunt`: a shard, or with shard 1/1 the whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hunt {
    pub job: Job,
    pub shard: Shard,
    /// How many of the shard's trials are done.
    pub done: u64,
    /// The number of trials by the fewest autopilots that they came down to. 0 is a find.
    pub fewest: BTreeMap<u32, u64>,
    pub found: Vec<Find>,
}

impl Hunt {
    /// A shard with nothing done.
    pub fn new(job: Job, shard: Shard) -> Self {
        Self { job, shard, done: 0, fewest: BTreeMap::new(), found: Vec::new() }
    }

    fn check(&self) -> Result<()> {
        let Job { lines, dimension, trials, .. } = self.job;
        if !(2..=MAX_LINES).contains(&lines) || !(1..=lines).contains(&dimension) || trials > MAX_TRIALS {
            let message = format!(
                "a hunt takes 2 to {MAX_LINES} lines, a dimension from 1 to their number, and at most {MAX_TRIALS} trials"
            );
            return Err(Error::limit(message));
        }
        let counted = self.fewest.values().try_fold(0u64, |sum, &trials| sum.checked_add(trials));
        match self.done <= self.tasks() && counted == Some(self.done) {
            true => Ok(()),
            false => Err(Error::invalid(format!("shard {} is damaged; run it again", self.shard))),
        }
    }

    /// How many trials fall to this shard.
    pub fn tasks(&self) -> u64 {
        self.shard.share(self.job.trials)
    }

    pub fn is_finished(&self) -> bool {
        self.done == self.tasks()
    }

    /// Goes on until the shard is finished or the limits stop it.
    pub fn run(mut self, budget: &Budget, progress: Progress<'_>) -> Result<Self> {
        self.check()?;
        while !self.is_finished() && !budget.is_interrupted() {
            let batch = self.done..self.tasks().min(self.done + 4 * rayon::current_num_threads() as u64);
            let trials: Vec<_> =
                batch.into_par_iter().map(|nth| trial(self.job, self.shard.task(nth), budget)).collect();
            for (fewest, find) in trials.into_iter().map_while(|trial| trial) {
                self.done += 1;
                *self.fewest.entry(fewest).or_default() += 1;
                self.found.extend(find);
            }
            self.found.truncate(KEPT);
            progress(self.done, self.tasks());
        }
        Ok(self)
    }
}

/// The whole hunt from all its shards.
pub fn merge(parts: &[Hunt]) -> Result<Hunt> {
    parts.iter().try_for_each(Hunt::check)?;
    if let Some(pair) = parts.windows(2).find(|pair| pair[0].job != pair[1].job) {
        return Err(Error::invalid(format!(
            "shards {} and {} are of different jobs",
            pair[0].shard, pair[1].shard
        )));
    }
    check_cover(&parts.iter().map(|part| (part.shard, part.is_finished())).collect::<Vec<_>>())?;
    let mut whole = Hunt::new(parts[0].job, Shard::WHOLE);
    for part in parts {
        whole.done += part.done;
        part.fewest.iter().for_each(|(&fewest, trials)| *whole.fewest.entry(fewest).or_default() += trials);
        whole.found.extend(part.found.iter().cloned());
    }
    whole.found.sort_by_key(|find| find.trial);
    whole.found.truncate(KEPT);
    Ok(whole)
}

/// The fewest autopilots that a trial came down to, and its find. `None` if it was stopped.
fn trial(job: Job, number: u64, budget: &Budget) -> Option<(u32, Option<Find>)> {
    let rng = &mut seeded(job.seed, number);
    // Every fourth board has small coefficients, for parallel lines and triple points.
    let rows = families::random(job.lines, job.dimension, if number % 4 == 3 { 4 } else { 1000 }, rng);
    let arrangement = Arrangement::new(rows).expect("the job is within the limits");
    // Sixteen lines have few enough cells for a board, so only the budget can stop this.
    let board = Arc::new(Board::within(arrangement, budget).ok()?);
    let mut annealer = Annealer::new(&board, budget);
    let (fewest, pebbles) = annealer.anneal(rng)?;
    let solver = budget.clone().with_work(Some(POORER_NODES));
    let solved = |pebbles: Vec<i64>| {
        let position = Position::new(&board, pebbles);
        let certificate =
            decide(&position, &solver).filter(|proof| matches!(proof, Certificate::SafeSet { .. }))?;
        let position = position.file();
        Some(Solution { winner: Winner::Alice, position, certificate: Some(certificate), fastest: None })
    };
    let solution = (0..POORER).map(|_| annealer.without_autopilots(&pebbles, rng)).find_map(solved);
    let find = solution.map(|solution| Find { trial: number, solution });
    (!budget.is_interrupted()).then_some((if find.is_some() { 0 } else { fewest }, find))
}

/// Cells and autopilots are bit sets of the lines that they have on the + side.
struct Annealer {
    lines: usize,
    cells: Vec<u32>,
    /// The distance from each autopilot to each cell is looked up by their difference.
    ones: Vec<u8>,
    /// For each autopilot, the cell that last ruled it out, which is likely to do so again.
    obstacles: Vec<u16>,
    meter: Meter,
}

impl Annealer {
    fn new(board: &Board, budget: &Budget) -> Self {
        let bits = |cell: &SignVector| {
            cell.sides().zip(0..).map(|(side, line)| u32::from(side == Side::Plus) << line).sum()
        };
        let lines = board.lines();
        let ones = (0..1u32 << lines).map(|bits| bits.count_ones() as u8).collect();
        Self {
            lines,
            cells: board.cells().iter().map(bits).collect(),
            ones,
            obstacles: vec![0; 1 << lines],
            meter: Meter::new(budget, u64::MAX),
        }
    }

    /// What each cell needs so that answering `line` can lead to `autopilot`. The answer gives to
    /// the side that the autopilot is on.
    fn needs(&self, line: usize, autopilot: u32) -> Vec<u8> {
        let need =
            |cell: &u32| self.ones[(cell ^ autopilot) as usize] + 2 * ((cell ^ autopilot) >> line & 1) as u8;
        self.cells.iter().map(need).collect()
    }

    /// The autopilots that fit, lazily. They end early if the budget is interrupted.
    fn fitting<'a>(&'a mut self, pebbles: &'a [u8]) -> impl Iterator<Item = u32> + 'a {
        let Self { cells, ones, obstacles, meter, .. } = self;
        let fits = move |(autopilot, obstacle): (u32, &mut u16)| {
            let rules_out = |cell: usize| ones[(cells[cell] ^ autopilot) as usize] >= pebbles[cell];
            if rules_out((*obstacle).into()) {
                return Some(None);
            }
            let found = (0..cells.len()).position(rules_out);
            meter.spend(found.unwrap_or(cells.len())).ok()?;
            let Some(cell) = found else { return Some(Some(autopilot)) };
            *obstacle = cell as u16;
            Some(None)
        };
        (0..).zip(obstacles).map_while(fits).flatten()
    }

    fn anneal(&mut self, rng: &mut Rng) -> Option<(u32, Vec<u8>)> {
        let centre = rng.random_range(0..1 << self.lines);
        let mut autopilots: Vec<u32> = vec![centre; self.lines];
        let mut needs: Vec<Vec<u8>> = (0..self.lines).map(|line| self.needs(line, centre)).collect();
        let (mut pebbles, mut count, mut best) = (Vec::new(), u32::MAX, (u32::MAX, Vec::new()));
        let steps = STEPS * self.lines;
        for step in 0..steps {
            self.meter.spend(self.obstacles.len() + self.lines * self.cells.len()).ok()?;
            let line = rng.random_range(0..self.lines);
            let flips =
                (0..rng.random_range(1..=2)).fold(0, |flips, _| flips | 1 << rng.random_range(0..self.lines));
            let old_needs = std::mem::replace(&mut needs[line], self.needs(line, autopilots[line] ^ flips));
            let tried = greatest(&needs);
            let heat = 0.02 + 0.2 * (1.0 - step as f64 / steps as f64);
            // The Metropolis rule on the logarithm of the count. Drawing the limit first lets counting
            // stop there.
            let most = (f64::from(count) * rng.random::<f64>().powf(-heat)) as u32;
            let fitting = if tried == pebbles {
                count
            } else {
                self.fitting(&tried).take(most as usize + 1).count() as u32
            };
            if fitting > most {
                needs[line] = old_needs;
                continue;
            }
            (autopilots[line], pebbles, count) = (autopilots[line] ^ flips, tried, fitting);
            if count < best.0 {
                best = (count, pebbles.clone());
            }
            if count == 0 {
                break;
            }
        }
        Some(best)
    }

    /// Takes pebbles from random cells that an autopilot has none to spare in, until none fits.
    fn without_autopilots(&mut self, pebbles: &[u8], rng: &mut Rng) -> Vec<i64> {
        let mut pebbles = pebbles.to_vec();
        while let Some(autopilot) = { self.fitting(&pebbles).next() } {
            let spare = |cell: usize| pebbles[cell] - self.ones[(self.cells[cell] ^ autopilot) as usize];
            let least = (0..pebbles.len()).map(spare).min();
            let tightest: Vec<usize> =
                (0..pebbles.len()).filter(|&cell| Some(spare(cell)) == least).collect();
            pebbles[*tightest.choose(rng).expect("there are cells")] -= 1;
        }
        pebbles.into_iter().map(i64::from).collect()
    }
}

/// The greatest need of each cell, and at least one pebble.
fn greatest(needs: &[Vec<u8>]) -> Vec<u8> {
    let mut pebbles = vec![1; needs[0].len()];
    for needs in needs {
        pebbles.iter_mut().zip(needs).for_each(|(count, &need)| *count = need.max(*count));
    }
    pebbles
}
