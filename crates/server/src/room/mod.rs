//! Classrooms: one link that pairs those who join, under rules that its owner fixed.
//!
//! A [`state::Room`] is a state machine with no clock, socket or database of its own. It takes an [`Event`] and the
//! time, and gives the effects that its runner must carry out. After every event:
//!
//! - nobody is in two unfinished games, or in one and in the queue;
//! - every game was started for people who were present and had asked for it, while pairing was not paused;
//! - no game that ended before it began has a result;
//! - those who could be paired have been.

mod directory;
mod events;
#[cfg(test)]
mod model;
mod pairing;
mod rematch;
mod results;
mod roster;
mod runner;
#[cfg(test)]
mod simulation;
mod state;
mod storage;
#[cfg(test)]
mod tests;
mod view;

pub use directory::{Directory, Rooms};
pub use events::{Event, RoomAction};
pub use runner::{Attendance, Handle};
pub use view::{RoomState, View};
