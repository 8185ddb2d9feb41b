//! Sends an answer to the checker of its kind, and accounts for each of its keys.

use std::collections::BTreeMap;

use partita_core::{Budget, Error, Param, Result, json};
use serde::Serialize;
use serde::de::IgnoredAny;

use crate::finding::Finding;
use crate::{give_take, sites, voronoi};

/// Keys that describe the run, and claim nothing about the problem.
const ABOUT_THE_RUN: [&str; 3] = ["seed", "stopped", "version"];

/// An answer in which nothing false was found.
#[derive(Debug, Serialize)]
pub struct Verified {
    valid: bool,
    /// What the answer proves, in a sentence.
    pub proves: String,
    /// Its keys that were rechecked.
    pub checked: Vec<String>,
    /// All its other keys that claim anything.
    pub unchecked: Vec<String>,
}

/// Rechecks the JSON of an answer. A false claim is an error, and so is an answer that has no checker.
pub fn verify(text: &str, budget: &Budget) -> Result<Verified> {
    let keys: BTreeMap<String, Option<IgnoredAny>> = json::read(text)?;
    let has = |wanted: &[&str]| wanted.iter().all(|&key| keys.contains_key(key));
    let Finding { proves, checked } = if has(&["shard", "certificate"]) || has(&["shard", "tally"]) {
        return Err(Error::impossible(format!("this is only a shard; {} all of them first", Param::Merge)));
    } else if has(&["position", "wins"]) {
        voronoi::verify::reply(text, budget)?
    } else if has(&["position", "at", "certificate"]) {
        voronoi::verify::best(text, budget)?
    } else if has(&["lower", "upper"]) {
        voronoi::verify::value(text, budget)?
    } else if has(&["position", "winner"]) {
        give_take::verify_solution(&json::read(text)?, budget)?
    } else if has(&["chosen"]) && keys.get("certificate").is_some_and(Option::is_some) {
        sites::verify(text, budget)?
    } else if has(&["witnesses"]) {
        give_take::verify_census(&json::read(text)?, budget)?
    } else {
        let inner = if has(&["reply"]) { "; its `reply` can be checked alone" } else { "" };
        return Err(Error::invalid(format!(
            "cannot check this: it is not what `give-take solve`, `give-take census`, `voronoi reply` or `voronoi value` \
             printed, or `voronoi best`, `sites best` or `sites fewest` with {}. Other answers carry no certificate{inner}",
            Param::Certificate
        )));
    };
    let claims = keys.into_iter().filter(|(key, value)| value.is_some() && !ABOUT_THE_RUN.contains(&&**key));
    let (checked, unchecked) = claims.map(|(key, _)| key).partition(|key| checked.contains(&key.as_str()));
    Ok(Verified { valid: true, proves, checked, unchecked })
}
