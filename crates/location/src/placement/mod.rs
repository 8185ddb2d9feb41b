//! The whole answer for K new sites in the plane: where they go, a bound that no choice beats, what each
//! adds, and how far it could move.

mod among;
mod anywhere;
mod query;

use partita_core::{Budget, Result};

pub(crate) use among::legal;
pub(crate) use anywhere::{LOOSE, greedy, printable};
pub use query::{Placed, Placement, PlacementQuery};

use crate::continuous::SingleSite;

/// The best new sites for a problem.
///
/// ```
/// # use std::sync::Arc;
/// # use partita_core::Budget;
/// # use partita_geometry::plane::{Bounds, Vector};
/// # use partita_geometry::polygon::Outline;
/// # use partita_location::*;
/// // Two sites with a reach of 1.5 can cover four customers in a row, but not by greedy choice.
/// let square = Outline::rectangle(Bounds::around([[0.0, 0.0], [10.0, 10.0]]));
/// let instance = Arc::new(Instance { reach: 1.5, resolution: 1e-9, ..Instance::euclidean(Arc::new(square)) });
/// let row = [(1.0, 2.0), (3.5, 3.0), (6.0, 3.0), (8.5, 2.0)].map(|(x, weight)| Customer { at: Vector([x, 5.0]), weight });
/// let allocation = Allocation::new(&instance, &Arc::new(Demand::Points(row.into())), [])?;
/// let constraints = Constraints::new(&instance, 0.0, 1e-7);
/// let problem = SingleSite::new(&allocation, Capture::by(0), &constraints);
/// let query = PlacementQuery { count: 2, candidates: None, gap: 1e-4, runners_up: 0, roundings: &|at| vec![at] };
/// let placement = place(&problem, &query, &Budget::new(0))?;
/// assert_eq!([placement.sites[0].gain, placement.sites[1].gain], [5.0, 5.0]);
/// # Ok::<(), partita_core::Error>(())
/// ```
pub fn place(problem: &SingleSite, query: &PlacementQuery, budget: &Budget) -> Result<Placement> {
    let problem = &problem.within(budget);
    match query.candidates {
        Some(candidates) => among::best_of(problem, query, candidates, budget),
        None if query.count == 1 => Ok(anywhere::single(problem, query, budget)),
        None => anywhere::several(problem, query, budget),
    }
}
