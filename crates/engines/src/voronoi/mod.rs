//! Strategies and solvers for the Voronoi game.
//!
//! The searches are those of `partita_location`, in floats. What they find is rounded to short decimals, and
//! the judge in `partita_games` has the last word on whether it is legal and whether it wins. Lines and
//! circles are solved exactly, in `line`. Bounds with certificates are found in `proof`, and rechecked in `verify`.

mod alternate;
mod anchored;
mod best;
mod certificate;
mod engine;
mod exact_reply;
mod exploiters;
mod float_position;
mod key_points;
mod line;
mod manhattan_reply;
mod minimax;
mod open;
mod point;
mod proof;
mod reply;
mod stand_ins;
mod theorem;
mod thin;
pub(crate) mod verify;

pub use best::{DEFAULT_GAP, Gains, best, bounded_best, gains};
pub use certificate::Certificate;
pub use open::{Opening, open};
pub use point::{Best, BestAnswer};
pub use proof::{ProvedReply, Value};
pub use reply::{Reply, reply};
pub use theorem::{Verdict, Winner, winner};

#[cfg(test)]
mod geodesic_tests;
#[cfg(test)]
mod tests;
