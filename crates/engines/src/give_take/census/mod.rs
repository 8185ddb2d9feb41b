//! The least and greatest f over the simple arrangements of n lines.
//!
//! Every wiring diagram is counted, in shards: [`Part::new`], [`Part::run`], then [`merge`]. A task is
//! a core of n − 3 lines, up to its mirror image, with a line added at each end and then the last.
//! Not every diagram can be drawn with straight lines, so the extremes count as proved only when a
//! search finds integer lines that reach them. The least f is known for every n: see [`minimum`].
//!
//! Here f is the fewest pebbles with which Alice wins: the cells, plus the cells on the smaller side of
//! each line ("Geometric Give and Take"). A *wiring diagram* draws n curves from left to right so that
//! each two cross once; straight lines with no two parallel and no three through a point are a special
//! case. There are 2^Θ(n²) diagrams, and the time is about proportional to their number over n.
//!
//! ```
//! use partita_core::Budget;
//! use partita_engines::Shard;
//! use partita_engines::give_take::census::{Part, merge};
//! let budget = Budget::new(0);
//! let part = Part::new(5, Shard::WHOLE)?.run(&budget, &|_done, _tasks| {})?;
//! let census = merge(&[part], &budget)?;
//! assert_eq!((census.diagrams, census.min, census.max), (Some(62), 46, Some(49)));
//! # Ok::<(), partita_core::Error>(())
//! ```

mod lanes;
mod reach;
mod sweep;
#[cfg(test)]
mod tests;
mod wiring;
mod witness;

use std::cmp::Ordering;
use std::collections::BTreeMap;

use partita_core::{Budget, Error, Param, Result};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use wiring::MAX_LINES;
pub use witness::Witness;

use crate::shard::{Progress, Shard, check_cover};
use sweep::{Sweep, Visits};
use wiring::Wiring;
use witness::Extreme;

/// The most lines of a search for bounds.
pub const MAX_SEARCHED: usize = 100;
/// More than the f of any diagram of a census.
///
/// Twelve lines have 79 cells, and no smaller side has more than 39, so f ≤ 79 + 12·39 = 547.
const MAX_F: u64 = 1000;

/// Something for each extreme.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ends<T> {
    pub min: T,
    pub max: T,
}

/// The answer of `give-take census`. What the run did not settle is `None`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    pub lines: usize,
    /// Diagrams with a lower f were skipped, and are not in the histogram.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_least: Option<u64>,
    pub min: u64,
    pub max: Option<u64>,
    pub diagrams: Option<u64>,
    /// The number of diagrams with each f.
    pub histogram: Option<BTreeMap<u64, u64>>,
    /// The lowest and the highest f found with straight lines.
    pub witnesses: Ends<Witness>,
    /// Whether each witness reaches its extreme.
    pub proved: Ends<bool>,
}

/// A shard of a census, finished or not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub lines: usize,
    /// Diagrams with a lower f are skipped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_least: Option<u64>,
    pub shard: Shard,
    /// How many of its tasks are done, and how many it has.
    pub done: u64,
    pub tasks: u64,
    /// Rows [f, t, count], each diagram of which stands for 2n/t.
    pub tally: Vec<[u64; 3]>,
}

fn check_lines(lines: usize, most: usize, hint: &str) -> Result<()> {
    match lines {
        0 => Err(Error::invalid("a census needs at least one line")),
        _ if lines > most => Err(Error::limit(format!("{lines} lines are past the limit of {most}{hint}"))),
        _ => Ok(()),
    }
}

/// Visits each core that is not after its mirror image, with how many cores it stands for, until `visit`
/// returns false.
fn each_core(lines: usize, mut visit: impl FnMut(&Wiring, u64) -> bool) {
    let mut goes_on = true;
    // In two stages, so that after a stop only the stems are left to run out: a hundredth of the cores.
    Wiring::default().each_extension(lines.saturating_sub(4), &mut |stem| {
        if goes_on {
            stem.each_extension(lines.saturating_sub(3), &mut |core| match core.cmp(&core.mirrored()) {
                Ordering::Less => goes_on = goes_on && visit(core, 2),
                Ordering::Equal => goes_on = goes_on && visit(core, 1),
                Ordering::Greater => {}
            });
        }
    });
}

/// The number of tasks of a whole census.
fn cores(lines: usize) -> u64 {
    // Those of twelve lines take too long to count. They are half of the 112,018,190 diagrams of nine lines
    // (OEIS A006245): with an odd number, the mirror moves the outer lines' crossing across the middle line.
    if lines == 12 {
        return 112_018_190 / 2;
    }
    let mut cores = 0;
    each_core(lines, |_, _| {
        cores += 1;
        true
    });
    cores
}

/// f, less the sum over the lines of the crossings on their smaller side.
///
/// There are 1 + n(n + 1)/2 cells, and each of the n smaller sides has n cells more than crossings.
fn base_f(lines: usize) -> u64 {
    (1 + lines * (lines + 1) / 2 + lines * lines) as u64
}

/// The least f of any wiring diagram, which evenly spread tangents to a circle reach.
///
/// Point each line at its larger side. The three lines of a triple put one of their crossings on a
/// smaller side unless their normals surround the origin. Triples that do are the 3-cycles of a
/// tournament, which has the most when its scores are level.
///
/// That is (n³ − n)/24 cycles for odd n, and (n³ − 4n)/24 for even n (Kendall and Babington Smith, "On
/// the method of paired comparisons", 1940).
pub fn minimum(lines: usize) -> u64 {
    let n = lines as u64;
    let triples = n * n.saturating_sub(1) * n.saturating_sub(2) / 6;
    let cycles = n * n.pow(2).saturating_sub(4 - 3 * (n % 2)) / 24;
    base_f(lines) + triples - cycles
}

impl Part {
    /// A shard with nothing done.
    pub fn new(lines: usize, shard: Shard) -> Result<Self> {
        check_lines(lines, MAX_LINES, &format!(" for a full census; {} gives bounds", Param::Search))?;

        Ok(Self {
            lines,
            at_least: None,
            shard,
            done: 0,
            tasks: shard.share(cores(lines)),
            tally: Vec::new(),
        })
    }

    pub fn is_finished(&self) -> bool {
        self.done == self.tasks
    }

    /// Refuses a shard from a file that no run could have written.
    pub fn check(&self) -> Result<()> {
        check_lines(self.lines, MAX_LINES, "")?;
        let possible = |&[f, ties, count]: &[u64; 3]| {
            (self.at_least.unwrap_or(0)..MAX_F).contains(&f)
                && (1..=2 * self.lines as u64).contains(&ties)
                && count < 1 << 52
        };
        match self.done <= self.tasks
            && self.tasks < 1 << 40
            && self.tally.len() < 1000
            && self.tally.iter().all(possible)
        {
            true => Ok(()),
            false => Err(Error::invalid(format!("shard {} is damaged; run it again", self.shard))),
        }
    }

    /// Goes on until the shard is finished or the limits stop it.
    pub fn run(mut self, budget: &Budget, progress: Progress<'_>) -> Result<Self> {
        self.check()?;
        if self.tasks != self.shard.share(cores(self.lines)) {
            return Err(Error::invalid(format!(
                "shard {} has the wrong number of `tasks`; run it again",
                self.shard
            )));
        }
        let size = rayon::current_num_threads() * if self.lines < MAX_LINES { 128 } else { 8 };
        let (mut batch, mut number) = (Vec::with_capacity(size), 0);
        each_core(self.lines, |core, weight| {
            if number == self.shard.task(self.done + batch.len() as u64) {
                batch.push((*core, weight));
            }
            number += 1;
            // Passing over the tasks that are done, or are other shards', can take long too.
            let is_late = number.is_multiple_of(1 << 20) && budget.is_interrupted();
            if is_late || batch.len() == size || self.done + batch.len() as u64 == self.tasks {
                self.add(&std::mem::take(&mut batch));
                progress(self.done, self.tasks);
                return !self.is_finished() && !budget.is_interrupted();
            }
            true
        });
        Ok(self)
    }

    fn add(&mut self, cores: &[(Wiring, u64)]) {
        let (lines, at_least) = (self.lines, self.at_least.unwrap_or(0));
        self.done += cores.len() as u64;
        if cores.is_empty() {
            return;
        }
        if lines < 3 {
            // One diagram, with no crossing off any line: all 2n sides tie.
            let f = base_f(lines);
            return self.tally.extend((f >= at_least).then_some([f, 2 * lines as u64, 1]));
        }
        let sweep_core = |mut sweep: Sweep, (core, weight): &(Wiring, u64)| {
            core.each_extension(lines - 2, &mut |base| sweep.run(&base.mirrored(), *weight));
            sweep
        };
        let floor = at_least.min(MAX_F).saturating_sub(base_f(lines)) as usize;
        let sweeps = cores.par_iter().with_min_len(4).fold(|| Sweep::new(lines, floor), sweep_core);
        let visits = sweeps.map(|sweep| sweep.visits).reduce_with(Visits::merge).unwrap_or_else(Visits::new);
        let rows =
            visits.entries().map(|(ties, sum, count)| [base_f(lines) + sum as u64, ties as u64, count]);
        self.tally = added(self.tally.iter().copied().chain(rows));
    }
}

fn added(rows: impl Iterator<Item = [u64; 3]>) -> Vec<[u64; 3]> {
    let mut counts = BTreeMap::<_, u64>::new();
    for [f, ties, count] in rows {
        let sum = counts.entry((f, ties)).or_default();
        *sum = sum.saturating_add(count);
    }
    counts.into_iter().map(|((f, ties), count)| [f, ties, count]).collect()
}

/// The census from all the shards of one job, with a search for witnesses.
pub fn merge(parts: &[Part], budget: &Budget) -> Result<Census> {
    parts.iter().try_for_each(Part::check)?;
    if let Some(pair) = parts.windows(2).find(|pair| pair[0].lines != pair[1].lines) {
        return Err(Error::invalid(format!(
            "the shards are for {} and for {} lines",
            pair[0].lines, pair[1].lines
        )));
    }
    if let Some(pair) = parts.windows(2).find(|pair| pair[0].at_least != pair[1].at_least) {
        return Err(Error::invalid(format!(
            "shards {} and {} differ in {at_least}",
            pair[0].shard,
            pair[1].shard,
            at_least = Param::AtLeast
        )));
    }
    check_cover(&parts.iter().map(|part| (part.shard, part.is_finished())).collect::<Vec<_>>())?;
    let (lines, mut histogram) = (parts[0].lines, BTreeMap::<u64, u64>::new());
    let damaged = || Error::invalid("the shards do not add up to whole diagrams, so one is damaged");
    let mut diagrams = 0u64;
    for [f, ties, count] in added(parts.iter().flat_map(|part| part.tally.iter().copied())) {
        let count =
            count.checked_mul(2 * lines as u64).filter(|sides| sides % ties == 0).ok_or_else(damaged)? / ties;
        diagrams = diagrams.checked_add(count).ok_or_else(damaged)?;
        *histogram.entry(f).or_default() += count;
    }
    let (at_least, max) = (parts[0].at_least, histogram.keys().next_back().copied());
    let diagrams = at_least.is_none().then_some(diagrams);
    Ok(Census { at_least, diagrams, histogram: Some(histogram), ..with_witnesses(lines, max, budget) })
}

/// The least f, and a bound on the greatest from a search over straight lines alone.
pub fn search(lines: usize, budget: &Budget) -> Result<Census> {
    check_lines(lines, MAX_SEARCHED, "")?;
    Ok(with_witnesses(lines, None, budget))
}

fn with_witnesses(lines: usize, max: Option<u64>, budget: &Budget) -> Census {
    let min = minimum(lines);
    let witnesses = Ends {
        min: witness::find(lines, Extreme::Low, Some(min), &budget.phase(0.3)),
        max: witness::find(lines, Extreme::High, max, budget),
    };
    let proved = Ends { min: min == witnesses.min.f, max: max == Some(witnesses.max.f) };
    Census { lines, at_least: None, min, max, diagrams: None, histogram: None, witnesses, proved }
}
