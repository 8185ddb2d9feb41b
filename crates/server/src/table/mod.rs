//! Games in progress. A [`Table`] is a value: an action makes a new one, which replaces the old only
//! once it is stored. Each table in use is run by a task of its own.

mod actions;
mod clock;
mod published;
mod runner;
mod snapshot;
mod state;
mod tables;

pub use actions::Action;
pub use published::{Published, Summary};
pub use runner::Handle;
pub use snapshot::Snapshot;
pub use state::{Player, Seat, Seating, Table, checked_name};
pub use tables::Tables;
