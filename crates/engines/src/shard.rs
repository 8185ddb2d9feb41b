//! Long work as numbered tasks, dealt to shards in turn. A shard does its tasks in order, so how far it
//! has come is one number, and it can be resumed from there.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use partita_core::text::{excerpt, listed};
use partita_core::{Error, Param, Result};
use serde::{Deserialize, Serialize};

/// The most shards of one job.
const MAX_SHARDS: u64 = 1_000_000;

/// Shard I of N, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: u64,
    of: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, of: 1 };

    /// The number of the shard's `nth` task, from 0.
    pub fn task(self, nth: u64) -> u64 {
        nth * self.of + self.index - 1
    }

    /// The tasks of a list that fall to this shard.
    pub fn of_all<T>(self, tasks: Vec<T>) -> Vec<T> {
        tasks.into_iter().skip(self.index as usize - 1).step_by(self.of as usize).collect()
    }

    /// How many of `tasks` tasks fall to this shard.
    pub fn share(self, tasks: u64) -> u64 {
        (tasks + self.of - self.index) / self.of
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split('/').map(|part| part.trim().parse().ok()).collect_tuple();
        match numbers {
            Some((Some(index), Some(of))) if 1 <= index && index <= of && of <= MAX_SHARDS => {
                Ok(Self { index, of })
            }
            _ => Err(Error::invalid(format!(
                "`{}` is no shard: write I/N with 1 ≤ I ≤ N ≤ {MAX_SHARDS}",
                excerpt(text)
            ))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.of)
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

/// Told the tasks done so far and the tasks in all.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// Checks that the shards, each with whether it is finished, make up one whole job.
pub(crate) fn check_cover(shards: &[(Shard, bool)]) -> Result<()> {
    let &(first, _) = shards.first().ok_or_else(|| Error::invalid("there are no shards to merge"))?;
    let shards_only = || shards.iter().map(|&(shard, _)| shard);
    if let Some(other) = shards_only().find(|shard| shard.of != first.of) {
        return Err(Error::invalid(format!("shards {first} and {other} split the work differently")));
    }
    if let Some(index) = shards_only().map(|shard| shard.index).duplicates().next() {
        return Err(Error::invalid(format!("shard {index}/{} is given twice", first.of)));
    }
    if let Some((shard, _)) = shards.iter().find(|(_, finished)| !finished) {
        return Err(Error::impossible(format!(
            "shard {shard} is not finished; go on with {}",
            Param::Resume
        )));
    }
    let given = shards_only().map(|shard| shard.index).sorted().collect_vec();
    let missing = (1..=first.of).filter(|index| given.binary_search(index).is_err());
    match first.of - given.len() as u64 {
        0 => Ok(()),
        count => {
            let more = count.checked_sub(8).filter(|&more| more > 0).map(|more| format!("{more} more"));
            let names = listed(missing.take(8).map(|index| format!("{index}/{}", first.of)).chain(more));
            Err(Error::impossible(format!(
                "the merge lacks {} {names}",
                if count == 1 { "shard" } else { "shards" }
            )))
        }
    }
}
