//! The census and the hunt: long runs that can be sharded, resumed and merged.

use partita_core::{Budget, Result};
use partita_draw::{Scene, give_take as draw};
use partita_engines::Shard;
use partita_engines::give_take::census::{self, Census, Part};
use partita_engines::give_take::hunt::{self, Hunt, Job};
use serde::{Deserialize, Serialize};

use crate::request::Request;

/// Which part of a long run to do. `T` is the response of one shard.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Sharded<T> {
    Start { lines: usize, shard: Option<Shard> },
    Resume(T),
    Merge(Vec<T>),
}

/// Is told how many tasks are done, and how many there are.
pub struct Observer(pub Box<dyn Fn(u64, u64) + Send + Sync>);

impl Default for Observer {
    fn default() -> Self {
        Self(Box::new(|_, _| ()))
    }
}

/// Finds the least and the greatest f over all simple arrangements of some lines.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CensusRequest {
    pub work: Sharded<Part>,
    /// Only searches straight lines for a high f, as is done anyway where there are too many diagrams.
    #[serde(default)]
    pub search: bool,
    /// Skips the diagrams with a lower f.
    pub at_least: Option<u64>,
    #[serde(skip)]
    pub progress: Observer,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum CensusResponse {
    Whole(Box<Census>),
    /// A shard that was asked for, or a run that was stopped.
    Part(Part),
}

impl Request for CensusRequest {
    type Subject = ();
    type Response = CensusResponse;

    fn answer(&self, _: &(), budget: &Budget) -> Result<CensusResponse> {
        let whole = |census: Census| CensusResponse::Whole(census.into());
        let (part, wants_shard) = match &self.work {
            &Sharded::Start { lines, shard } => {
                let is_past_counting =
                    lines > census::MAX_LINES && shard.is_none() && self.at_least.is_none();
                if self.search || is_past_counting {
                    return census::search(lines, budget).map(whole);
                }
                let fresh = Part::new(lines, shard.unwrap_or(Shard::WHOLE))?;
                (Part { at_least: self.at_least, ..fresh }, shard.is_some())
            }
            Sharded::Resume(part) => (part.clone(), part.shard != Shard::WHOLE),
            Sharded::Merge(parts) => return census::merge(parts, budget).map(whole),
        };
        let part = part.run(budget, &self.progress.0)?;
        if wants_shard || !part.is_finished() {
            return Ok(CensusResponse::Part(part));
        }
        census::merge(&[part], budget).map(whole)
    }

    fn picture(_: &(), response: &CensusResponse) -> Result<Option<Scene>> {
        match response {
            CensusResponse::Whole(census) => draw::census(census).map(Some),
            CensusResponse::Part(_) => Ok(None),
        }
    }
}

/// Searches for a position that Alice wins with no autopilot.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HuntRequest {
    pub work: Sharded<Hunt>,
    pub dimension: Option<usize>,
    /// How many boards to try, over all shards.
    pub trials: Option<u64>,
    #[serde(skip)]
    pub progress: Observer,
}

impl HuntRequest {
    pub const DIMENSION: usize = 2;
    pub const TRIALS: u64 = 100;
}

impl Request for HuntRequest {
    type Subject = ();
    type Response = Hunt;

    fn answer(&self, _: &(), budget: &Budget) -> Result<Hunt> {
        let hunt = match &self.work {
            &Sharded::Start { lines, shard } => {
                let dimension = self.dimension.unwrap_or(Self::DIMENSION);
                let trials = self.trials.unwrap_or(Self::TRIALS);
                Hunt::new(
                    Job { lines, dimension, trials, seed: budget.seed() },
                    shard.unwrap_or(Shard::WHOLE),
                )
            }
            Sharded::Resume(hunt) => hunt.clone(),
            Sharded::Merge(hunts) => return hunt::merge(hunts),
        };
        hunt.run(budget, &self.progress.0)
    }

    fn picture(_: &(), hunt: &Hunt) -> Result<Option<Scene>> {
        let Some(find) = hunt.found.first() else { return Ok(None) };
        Ok(Some(draw::solution(&find.solution.position.position(&Budget::default())?, &find.solution)))
    }
}
