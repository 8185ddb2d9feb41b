//! What every part of partita shares: errors, the budget of a search, seeds, and text for people.

mod budget;
mod decode;
mod error;
pub mod json;
mod message;
mod progress;
mod seed;
pub mod text;

pub use budget::{Budget, Cancel, Meter, Termination};
pub use decode::{Decoded, decode};
pub use error::{Culprit, Error, ErrorKind, Fault, Result};
pub use message::{Message, Param, Rule, Spelling};
pub use progress::{Progress, Status};
pub use seed::{Rng, seeded};
