//! Give and take: Alice keeps pebbles alive in the cells of an arrangement against Bob.
//!
//! A [`Board`] is an arrangement with its cells listed, a [`Position`] puts pebbles on it, and
//! [`GiveTake`] adds turns and an end.

mod board;
mod distribution;
pub mod families;
mod moves;
mod play;
mod position;
pub mod read;
mod rules;
#[cfg(test)]
mod tests;
mod text_rows;

pub use board::{Board, MAX_CELLS, MAX_LINES, refuse_repeats};
pub use distribution::{Distribution, MAX_PEBBLES};
pub use moves::Move;
pub use play::{ALICE, BOB, GiveTake, Phase, Round};
pub use position::{Position, PositionFile};
pub use rules::Rules;
