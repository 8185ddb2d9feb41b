//! The fewest pebbles with which Alice wins: f, the cells plus the ranks of the lines.

use partita_core::text::counted;
use partita_core::{Budget, Error, Param, Result};
use partita_draw::Scene;
use partita_games::give_take::{Distribution, refuse_repeats};
use partita_geometry::Hyperplane;
use partita_geometry::arrangement::{self, Arrangement, Side, SignVector};
use serde::{Deserialize, Serialize};

use crate::request::Request;

/// The most memory that a listed distribution may take.
const MEMORY: u64 = 1 << 30;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PebblesRequest {
    /// Leaves out the distribution, which takes nearly all of the memory.
    #[serde(default)]
    pub ranks_only: bool,
}

impl Request for PebblesRequest {
    type Subject = Arrangement;
    type Response = Least;

    fn answer(&self, arrangement: &Arrangement, budget: &Budget) -> Result<Least> {
        refuse_repeats(arrangement)?;
        if self.ranks_only { ranks(arrangement, budget) } else { least(arrangement, budget) }
    }

    fn picture(arrangement: &Arrangement, _: &Least) -> Result<Option<Scene>> {
        partita_draw::give_take::least(arrangement).map(Some)
    }
}

/// With its distribution this is also a position.
#[derive(Serialize)]
pub struct Least {
    pub cells: u64,
    pub ranks: Vec<u64>,
    pub f: u64,
    #[serde(flatten)]
    pub winning: Option<Winning>,
}

/// A least winning distribution.
#[derive(Serialize)]
pub struct Winning {
    /// The larger side of each line.
    pub autopilot: SignVector,
    pub hyperplanes: Vec<Hyperplane>,
    pub pebbles: Distribution,
}

/// f and the ranks, with no cell kept in memory.
fn ranks(arrangement: &Arrangement, budget: &Budget) -> Result<Least> {
    let arrangement::Ranks { cells, ranks } = arrangement.ranks(budget)?;
    Ok(Least { cells, f: cells + ranks.iter().sum::<u64>(), ranks, winning: None })
}

/// f and the ranks, with a least winning distribution.
fn least(arrangement: &Arrangement, budget: &Budget) -> Result<Least> {
    let lines = arrangement.hyperplanes().len();
    // A cell's name is held as bits, and printed as text.
    let per_cell = lines as u64 + 100;
    arrangement.cells_up_to(MEMORY / per_cell).map_err(|cells| {
        Error::limit(format!(
            "a distribution on {cells} or more cells of {} would take at least {} MB, past the limit of {} MB; \
             {} gives f without it",
            counted(lines, "hyperplane"),
            (&cells * per_cell) >> 20,
            MEMORY >> 20, Param::RanksOnly
        ))
    })?;
    let cells = arrangement.cell_names(budget)?;
    let mut plus = vec![0; lines];
    for cell in &cells {
        plus.iter_mut().zip(cell.sides()).for_each(|(count, side)| *count += u64::from(side == Side::Plus));
    }
    let count = cells.len() as u64;
    let autopilot: SignVector = plus.iter().map(|plus| Side::plus_if(2 * plus >= count)).collect();
    let ranks: Vec<u64> = plus.into_iter().map(|plus| plus.min(count - plus)).collect();
    let pebbles = cells
        .into_iter()
        .map(|cell| (cell.distance(&autopilot) as i64 + 1, cell))
        .map(|(count, cell)| (cell, count));
    let pebbles = Distribution(pebbles.collect());
    let winning = Winning { autopilot, hyperplanes: arrangement.hyperplanes().into(), pebbles };
    Ok(Least { cells: count, f: count + ranks.iter().sum::<u64>(), ranks, winning: Some(winning) })
}
