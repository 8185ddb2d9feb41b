//! Games in progress. A [`Table`] is a value: an action makes a new one, which replaces the old only
//! once it is stored. Each table in use is run by a task of its own.

mod actions;
mod clock;
mod live;
mod published;
mod rematch;
mod ruling;
mod runner;
mod snapshot;
mod state;
mod tables;

pub use actions::Action;
pub use published::{Published, Summary};
pub use ruling::{Report, Ruling};
pub use runner::{Handle, Reporter};
pub use snapshot::Snapshot;
pub use state::{MAX_NAME, Player, RematchOffer, Seat, Seating, Table, Void, checked_name};
pub use tables::Tables;
