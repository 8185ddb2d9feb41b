//! `partita verify`.

use std::path::PathBuf;

use partita_games::{Error, Result, json};
use partita_solvers::{give_take, voronoi};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::Context;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  partita give-take census --lines 5 --json | partita verify -")]
pub struct Args {
    /// What `give-take solve`, `give-take census` or `voronoi reply` printed with --json
    file: PathBuf,
}

/// A key that only one kind of answer has.
#[derive(Deserialize)]
#[serde(expecting = "an answer, which is a JSON object")]
struct Marks {
    winner: Option<IgnoredAny>,
    witnesses: Option<IgnoredAny>,
    wins: Option<IgnoredAny>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    context.each_input(&args.file, |text| {
        let proves = match json::read(text)? {
            Marks { wins: Some(_), .. } => voronoi::verify(text)?,
            Marks { winner: None, witnesses: None, .. } => {
                return Err(Error::invalid(
                    "this is not what `give-take solve`, `give-take census` or `voronoi reply` printed",
                ));
            }
            _ => give_take::verify(text)?,
        };
        context.answer(&serde_json::json!({ "valid": true, "proves": proves }), || format!("Valid. {proves}"))
    })
}
