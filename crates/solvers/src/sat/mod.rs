//! Planar 3-SAT as a Voronoi position: the reduction by which Barney's best reply is NP-hard.
//!
//! A [`Formula`] is read from DIMACS text. Its graph of variables and clauses is tested for planarity
//! (`planar`) and drawn with bars and legs (`layout`). `gadgets` turns the drawing into corridors,
//! rooms and guards, and `corridors` traces their walls. Barney can reach the [`Reduction`]'s threshold
//! exactly when the formula is satisfiable.

mod corridors;
mod dimacs;
mod gadgets;
mod layout;
mod planar;
mod reduction;
#[cfg(test)]
mod tests;

pub use dimacs::{Formula, Literal};
pub use reduction::{Answer, Assigned, Reduction};
