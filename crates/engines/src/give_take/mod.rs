//! Strategies and solvers for give and take.
//!
//! [`solve`] decides a position and gives a [`Certificate`], [`verify`] rechecks one with code of its
//! own, and a [`Plan`] plays by one. [`census`] and [`hunt`] attack the open problems in shards, and
//! [`Wedges`] shows that deciding the winner is NP-hard.

pub mod census;
mod certificate;
pub mod hunt;
mod play;
mod reduction;
pub mod sample;
mod solve;
#[cfg(test)]
mod tests;
mod verify;

pub use certificate::{Certificate, Node, Reply, Safe, Solution, Weights, Winner};
pub use play::Plan;
pub use reduction::{LatticePoint, Wedge, WedgeRole, Wedges};
pub use solve::{decide, solve};
pub(crate) use verify::{verify_census, verify_solution};
