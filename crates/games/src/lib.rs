//! The one judge: legality and score of every game, and the records that replay them.

mod catalogue;
mod error;
mod game;
pub mod give_take;
pub mod json;
mod playthrough;
pub mod presets;
pub mod record;
pub mod regions;
pub mod voronoi;
pub mod words;

pub use catalogue::{Kind, record_schema};
pub use error::{Culprit, Error, Fault, Result};
pub use game::{Game, Rng, handicap, leaders, seeded};
pub use playthrough::{Playthrough, State, floats, nudged};
