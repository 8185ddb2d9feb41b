//! Where to put sites, so that they capture the most demand.
//!
//! Customers go to their nearest *site*. Some sites are open already, and each has an *owner*. A
//! newcomer asks where to open more. This crate answers that for any of its kinds of travel and of
//! demand. It knows no game and no file: coordinates are plain floats, best kept near the origin.
//!
//! Read it in this order. A module uses only those above it.
//!
//! | Module | Idea |
//! |---|---|
//! | `site` | A point of the space, and the table of sites with their owners |
//! | `demand` | Who wants to be served: weighted points, or a density on polygons |
//! | `instance` | What never changes in a problem: the region, how trips are measured, how far they go |
//! | `objective` | What a new site is worth: capture; and Huff's shares |
//! | `travel` | Catchments under each metric: Euclidean, geodesic, Manhattan and the torus |
//! | `allocation` | Who goes where, kept up to date as sites open and close |
//! | `continuous` | The best single point anywhere: a local ascent, and a branch and bound that proves |
//! | `discrete` | The best K of a list, for any travel cost and objective, with a proof |
//! | `follower` | The best K points together, by large neighbourhood search |
//! | `placement` | The whole answer for K new sites: a bound, runners-up, and points that print well |
//! | `leader` | The K sites that keep most after a follower has answered them |
//! | `cutting_planes` | The same under point demand, where the best spot is often a single point |
//! | `defence` | The whole answer for a leader: the best reply, and what no reply can take |
//!
//! ```
//! use std::sync::Arc;
//! use partita_core::Budget;
//! use partita_geometry::plane::{Bounds, Vector};
//! use partita_geometry::polygon::Outline;
//! use partita_location::*;
//!
//! // Owner 0 has two shops in the unit square. Where should owner 1 open one?
//! let square = Outline::rectangle(Bounds::around([[0.0, 0.0], [1.0, 1.0]]));
//! let instance = Arc::new(Instance::euclidean(Arc::new(square)));
//! let shops = [[0.25, 0.5], [0.75, 0.5]].map(|at| (Spot::from(Vector(at)), 0));
//! let allocation = Allocation::new(&instance, &Arc::new(Demand::Uniform), shops)?;
//! let constraints = Constraints::new(&instance, 0.0, 1e-9);
//! let problem = SingleSite::new(&allocation, Capture::by(1), &constraints);
//! let optimum = BestPoint::new(1e-6).search(&problem, &Budget::new(0));
//! let gain = optimum.best.unwrap().gain;
//! assert!((gain - 0.254767).abs() < 1e-6 && optimum.bound.unwrap() <= gain * (1.0 + 1e-6));
//! # Ok::<(), partita_core::Error>(())
//! ```

mod allocation;
mod continuous;
mod costs;
mod cutting_planes;
mod defence;
mod demand;
mod discrete;
mod follower;
mod instance;
mod leader;
mod objective;
mod placement;
mod site;
mod travel;

pub use allocation::{Allocation, Losses};
pub use continuous::{BestPoint, Constraints, Optimum, Scored, SingleSite};
pub use costs::{
    Assignment, CostMatrix, CostTable, MAX_PAIRS, Road, RoadCosts, RoadNetwork, ShortestPaths, StraightLines,
    Street, TravelCosts,
};
pub use defence::{Defence, defend};
pub use demand::{Customer, Demand, DensityField, Patch, Tally};
pub use discrete::{Centroid, Certificate, DiscreteObjective, DiscreteProblem, Fewest, OpenSite, Solution};
pub use follower::{Effort, Follower, Layout};
pub use instance::{Instance, Region, Ties, Travel};
pub use leader::{Contest, Leader};
pub use objective::{Capture, huff, huff_shares};
pub use placement::{Placed, Placement, PlacementQuery, place};
pub use site::{MAX_OWNERS, Point, Spot};
pub use travel::Shares;

#[cfg(test)]
mod tests;
