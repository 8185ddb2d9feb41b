//! The `partita` command: arguments in, text or JSON out.

// The commands that use the shared helpers are still arriving.
#![allow(dead_code)]

mod arrangement;
mod context;
mod files;
mod give_take;
mod sites;
mod voronoi;

use std::process::ExitCode;

use clap::Parser;
use context::{Context, Options};
use partita_games::Result;

/// Games that cut up space, played and solved exactly.
#[derive(Parser)]
#[command(name = "partita", version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Count and list the cells that hyperplanes cut space into
    #[command(subcommand)]
    Arrangement(arrangement::Command),
    /// Score and solve the Voronoi game
    #[command(subcommand)]
    Voronoi(voronoi::Command),
    /// Solve the pebble game on an arrangement
    #[command(subcommand)]
    GiveTake(give_take::Command),
    /// Find catchments and the best next site on a real map
    #[command(subcommand)]
    Sites(sites::Command),
}

fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Arrangement(command) => arrangement::run(command, context),
        Command::Voronoi(command) => voronoi::run(command, context),
        Command::GiveTake(command) => give_take::run(command, context),
        Command::Sites(command) => sites::run(command, context),
    }
}

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => return context::refuse_usage(&error),
    };
    let context = Context::new(arguments.options);
    let outcome = context.prepare().and_then(|()| run(arguments.command, &context));
    context.finish(outcome)
}
