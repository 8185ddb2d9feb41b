//! The `voronoi` commands.

mod from_sat;
mod score;

use partita_games::Result;

use crate::Context;

#[derive(clap::Subcommand)]
pub enum Command {
    Score(score::Args),
    FromSat(from_sat::Args),
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Score(arguments) => score::run(&arguments, context),
        Command::FromSat(arguments) => from_sat::run(arguments, context),
    }
}
