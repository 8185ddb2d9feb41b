//! `partita verify`.

use std::path::PathBuf;

use itertools::Itertools;
use partita_app::VerifyRequest;
use partita_core::Result;

use crate::Context;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  partita give-take census --lines 5 --json | partita verify -")]
pub struct VerifyArgs {
    /// What `give-take solve`, `give-take census`, `voronoi reply` or `voronoi value` printed with --json, or
    /// `voronoi best`, `sites best` or `sites fewest` with --certificate too
    file: PathBuf,
}

pub fn run(args: VerifyArgs, context: &Context) -> Result<()> {
    context.ask_each(
        &args.file,
        &VerifyRequest {},
        || context.unseeded_budget(),
        |_, verified| {
            let checked = format!("{}\nChecked: {}.", verified.proves, verified.checked.join(", "));
            match &verified.unchecked[..] {
                [] => format!("Valid. {checked}"),
                // The keys come from the file, and must not steer the terminal.
                keys => format!(
                    "Valid as far as it was checked. {checked}\nNot checked: {}.",
                    keys.iter().map(|key| key.escape_debug()).join(", ")
                ),
            }
        },
    )
}
