//! A tournament on disk: `results.jsonl`, and a record for each game.
//!
//! The first line of the results holds the format's version and the plan, and each further line is one
//! game. A game counts once its line is whole, and its record is on disk before that. So a run that is
//! killed leaves at most a torn last line, which the next run cuts off.

use std::fs;
use std::fs::{File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use partita_core::{Error, ErrorKind, Result, json};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Outcome, Plan, Played};

const VERSION: u64 = 1;
const RESULTS: &str = "results.jsonl";
/// How the first line begins.
const MAGIC: &str = r#"{"partita_results":"#;

#[derive(Serialize, Deserialize)]
struct Header {
    partita_results: u64,
    /// Of the program that began the file.
    #[serde(default)]
    version: String,
    #[serde(default)]
    plan: Value,
}

pub struct Folder {
    path: PathBuf,
    /// Locked against other runs.
    results: File,
}

impl Folder {
    /// Opens or creates the folder, and passes `recall` each outcome that it holds.
    pub fn open(path: &Path, plan: &Plan, mut recall: impl FnMut(Outcome) -> Result<()>) -> Result<Self> {
        let file = path.join(RESULTS);
        let failed = |error| Error::cannot_write(&file, error);
        fs::create_dir_all(path).map_err(|error| Error::cannot_write(path, error))?;
        if !file.exists() && record_path(path, 1).exists() {
            return Err(Error::invalid(format!(
                "{} holds games but no {RESULTS}; choose another folder",
                path.display()
            )));
        }
        let mut results = File::options().read(true).append(true).create(true).open(&file).map_err(failed)?;
        // A file system without locks is still usable.
        if let Err(TryLockError::WouldBlock) = results.try_lock() {
            return Err(Error::io(format!("another run is writing to {}", path.display())));
        }
        let mut bytes = Vec::new();
        results.read_to_end(&mut bytes).map_err(failed)?;
        if bytes.iter().zip(MAGIC.as_bytes()).any(|(found, wanted)| found != wanted) {
            return Err(Error::invalid(format!("{} is not a results file of partita", file.display())));
        }
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        for (line, number) in String::from_utf8_lossy(&bytes[..whole]).lines().zip(1..) {
            let read = match number {
                1 => json::read(line).and_then(|header| check(&header, plan)),
                _ if line.trim().is_empty() => Ok(()),
                _ => json::read(line).and_then(&mut recall),
            };
            read.map_err(|error| error.within(format_args!("{} line {number}", file.display())))?;
        }
        if whole < bytes.len() {
            File::options()
                .write(true)
                .open(&file)
                .and_then(|file| file.set_len(whole as u64))
                .map_err(failed)?;
        }
        let mut folder = Self { path: path.into(), results };
        if whole == 0 {
            let version = env!("CARGO_PKG_VERSION").into();
            folder.append(&Header { partita_results: VERSION, version, plan: identity(plan) })?;
        }
        Ok(folder)
    }

    pub fn keep(&mut self, played: &Played) -> Result<()> {
        let path = record_path(&self.path, played.outcome.game);
        let write = |mut file: File| file.write_all(played.record.as_bytes()).and_then(|()| file.sync_all());
        File::create(&path).and_then(write).map_err(|error| Error::cannot_write(&path, error))?;
        self.append(&played.outcome)
    }

    fn append(&mut self, line: &impl Serialize) -> Result<()> {
        let line = serde_json::to_string(line).expect("results are plain JSON") + "\n";
        let written = self.results.write_all(line.as_bytes()).and_then(|()| self.results.sync_data());
        written.map_err(|error| Error::cannot_write(&self.path.join(RESULTS), error))
    }
}

pub fn record_path(folder: &Path, game: usize) -> PathBuf {
    folder.join(format!("game-{game:04}.json"))
}

/// The part of a plan that must stay the same for its games to be counted together.
fn identity(plan: &Plan) -> Value {
    let mut plan = serde_json::json!(plan);
    plan.as_object_mut()
        .expect("a plan is an object")
        .retain(|key, _| !["games", "start_ms", "sprt"].contains(&key.as_str()));
    plan
}

fn check(header: &Header, plan: &Plan) -> Result<()> {
    if header.partita_results > VERSION {
        let found = header.partita_results;
        let message = format!(
            "these results have format {found}, and this partita reads up to {VERSION}; upgrade partita"
        );
        return Err(Error::unusable(ErrorKind::Version, message));
    }
    let plan = identity(plan);
    // A key with its default may be left out of either.
    let mut keys =
        [&plan, &header.plan].into_iter().filter_map(Value::as_object).flat_map(|plan| plan.keys());
    match keys.find(|&key| header.plan[key] != plan[key]) {
        Some(key) => Err(Error::invalid(format!(
            "these results were played with another `{key}`; change it back to resume, or choose another folder"
        ))),
        None => Ok(()),
    }
}
