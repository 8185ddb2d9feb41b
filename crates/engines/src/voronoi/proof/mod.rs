//! Bounds that come with certificates: on the best point, on the best reply, and on the value of a game.
//!
//! | Module | Job |
//! |---|---|
//! | `reply`, `value`, `gain` | The questions, their shards and their answers |
//! | `tree` | Branch and bound |
//! | `euclidean`, `manhattan`, `openings` | The bound of one region |
//! | `ground`, `slopes` | The position in floats, and ranges of floats |

mod euclidean;
mod gain;
mod ground;
mod manhattan;
mod openings;
mod reply;
mod slopes;
#[cfg(test)]
mod tests;
mod tree;
mod value;

use itertools::Itertools;
use partita_core::{Error, Result};

pub(super) use gain::{GainTask, refusal};
pub use reply::ProvedReply;
pub use value::Value;

use super::certificate::Tree;
use crate::Shard;
use crate::shard::check_cover;

/// The share of a gap that a proof uses. The rest is for rounding its points.
pub(super) const USED: f64 = 0.95;

/// The trees of all shards, in the order of their roots. Each shard's bound holds however far it has come.
fn merged(shards: Vec<(Option<Shard>, Vec<Tree>)>) -> Result<Vec<Tree>> {
    let shards =
        shards.into_iter().map(|(shard, trees)| (shard.unwrap_or(Shard::WHOLE), trees)).collect_vec();
    check_cover(&shards.iter().map(|&(shard, _)| (shard, true)).collect_vec())?;
    let total = shards.iter().map(|(_, trees)| trees.len() as u64).sum();
    if let Some((shard, _)) = shards.iter().find(|(shard, trees)| shard.share(total) != trees.len() as u64) {
        return Err(Error::invalid(format!("shard {shard} does not have its share of the trees")));
    }
    let numbered =
        shards.into_iter().flat_map(|(shard, trees)| (0..).map(move |nth| shard.task(nth)).zip(trees));
    Ok(numbered.sorted_by_key(|&(task, _)| task).map(|(_, tree)| tree).collect())
}
