//! Running the command as a user would.

// Each test program uses its own part of this.
#![allow(dead_code)]

pub mod client;

use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Runs a command line in the project's root on some input, checks its exit status, and returns its stdout.
pub fn partita(line: &str, input: impl Into<Vec<u8>>, status: i32) -> String {
    let mut command = cargo_bin_cmd!("partita");
    let done = command.current_dir(root()).args(line.split_whitespace()).write_stdin(input).assert();
    String::from_utf8(done.code(status).get_output().stdout.clone()).unwrap()
}

/// What a command line answers in JSON.
pub fn answer(line: &str, input: impl Into<Vec<u8>>) -> Value {
    serde_json::from_str(&partita(&format!("{line} --json"), input, 0)).unwrap()
}

/// The error with which a command line ends.
pub fn failure(line: &str, input: impl Into<Vec<u8>>, status: i32) -> Value {
    serde_json::from_str::<Value>(&partita(&format!("{line} --json"), input, status)).unwrap()["error"].take()
}

/// The message with which a command line refuses its input as unusable.
pub fn refusal(line: &str, input: impl Into<Vec<u8>>) -> String {
    failure(line, input, 2)["message"].as_str().unwrap().into()
}

/// A command and all below it, each with its help.
pub fn helps(command: &str) -> Vec<(String, String)> {
    let help = partita(&format!("{command} --help"), "", 0);
    let listed =
        help.split("Commands:\n").nth(1).unwrap_or_default().lines().take_while(|line| !line.is_empty());
    let names =
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let below = names.filter(|&name| name != "help").flat_map(|name| helps(&format!("{command} {name}")));
    [(command.into(), help.clone())].into_iter().chain(below).collect()
}
