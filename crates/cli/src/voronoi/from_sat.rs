//! `voronoi from-sat`: the board on which Barney's best reply solves a formula.

use partita_games::{Error, Result};

use crate::Context;

/// Build the geodesic board on which Barney's best reply solves a formula
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_arguments: Args, _context: &Context) -> Result<()> {
    Err(Error::impossible("`voronoi from-sat` is not available yet"))
}
