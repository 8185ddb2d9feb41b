//! Strategies, solvers and their certificates.
//!
//! Nothing here touches a file, a clock or a global random state: [`Budget`] brings in the seed,
//! the time and cancellation.

mod computer;
mod deal;
mod exploiter;
mod finding;
pub mod give_take;
mod random;
pub mod regions;
pub mod sat;
mod shard;
mod sites;
mod strategist;
mod verify;
pub mod voronoi;

pub use computer::Computer;
pub use deal::Deal;
pub use exploiter::{Exploiter, Policy};
pub use shard::Shard;
pub use strategist::{Choice, Level, Line, Strategist};
pub use verify::{Verified, verify};
