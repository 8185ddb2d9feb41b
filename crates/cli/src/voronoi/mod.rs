//! The `voronoi` commands.

use partita_games::Result;

use crate::Context;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command, _context: &Context) -> Result<()> {
    match command {}
}
