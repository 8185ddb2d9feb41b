//! The best K of a list of candidates, with a proof.
//!
//! `search` minimises a loss. The modules here put each question to it, and measure the answer afresh.
//!
//! | Module | Idea |
//! |---|---|
//! | `problem` | The questions, and their answers |
//! | `baseline` | How the old sites serve each customer, and so what any choice is worth |
//! | `trips` | The trips that could matter, measured only as far as they are needed |
//! | `solver` | One objective on one problem, solved for any count |
//! | `cover`, `median`, `center`, `huff`, `gravity` | The search for each objective. Capture is a covering problem |
//! | `fewest`, `close`, `centroid` | The fewest sites, the closures that hurt least, and sites against a rival |
//! | `planar` | Capture at spots of the plane, for the searches that work on an allocation |
//! | `certificate` | A problem and the proof of its bound, for a checker |

mod baseline;
mod center;
mod centroid;
mod certificate;
mod close;
mod cover;
mod fewest;
mod gravity;
mod huff;
mod median;
pub(crate) mod planar;
mod problem;
pub(crate) mod search;
mod solver;
#[cfg(test)]
mod tests;
mod trips;

pub use certificate::Certificate;
pub use problem::{Centroid, DiscreteObjective, DiscreteProblem, Fewest, OpenSite, Solution};
