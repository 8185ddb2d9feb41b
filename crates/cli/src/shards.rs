//! The flags and the files of long runs that can be sharded, resumed and merged.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use partita_core::{Error, Result, json};
use partita_engines::Shard;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::files;

#[derive(clap::Args)]
pub struct ShardFlags {
    /// Do only share I of N of the work, counted from 1
    #[arg(long, value_name = "I/N", conflicts_with_all = ["resume", "merge"])]
    pub shard: Option<Shard>,
    /// Go on with the --json output of a run that --time or Ctrl-C stopped
    #[arg(long, value_name = "FILE")]
    pub resume: Option<PathBuf>,
    /// Put together the --json outputs of all the shards
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub merge: Vec<PathBuf>,
}

/// The shards in a file, which holds one JSON object or several in a row.
fn read_shards<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let text = files::read_text(path)?;
    let objects: std::result::Result<Vec<&RawValue>, _> =
        serde_json::Deserializer::from_str(&text).into_iter().collect();
    let shards = match objects {
        Ok(objects) if objects.len() > 1 => objects.iter().map(|object| json::read(object.get())).collect(),
        _ => json::read(&text).map(|shard| vec![shard]),
    };
    shards.map_err(|error| {
        error.within(format_args!("{} is not the --json output of a shard", files::name(path)))
    })
}

/// The shard to resume.
pub fn one<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let several =
        |_| Error::invalid(format!("{} holds several shards; resume one at a time", files::name(path)));
    read_shards(path)?.into_iter().exactly_one().map_err(several)
}

/// The shards to merge.
pub fn all<T: DeserializeOwned>(paths: &[PathBuf]) -> Result<Vec<T>> {
    paths.iter().map(|path| read_shards(path)).flatten_ok().try_collect()
}
