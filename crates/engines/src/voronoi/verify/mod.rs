//! The checkers of the Voronoi game's answers. They share nothing with the searches but the judge, its exact tiles,
//! and the format of a certificate.
//!
//! | Module | Checks |
//! |---|---|
//! | `reply`, `bounds` | The keys of an answer, and which regions its trees must cover |
//! | `trees` | That the leaves cover those regions |
//! | `euclidean`, `manhattan` | A leaf of the bound on what more points gain |
//! | `openings` | A leaf of the bound on what any opening keeps |
//! | `area`, `interval` | The arithmetic of both Euclidean bounds |

mod area;
mod bounds;
mod euclidean;
mod interval;
mod manhattan;
mod openings;
mod reply;
#[cfg(test)]
mod tests;
mod trees;

pub(crate) use bounds::{best, value};
pub(crate) use reply::verify as reply;
