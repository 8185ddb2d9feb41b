//! Questions about give and take.

mod from_sat;
mod pebbles;
mod research;
mod solve;

pub use from_sat::{FormulaPosition, WedgesRequest};
pub use pebbles::{Least, PebblesRequest};
pub use research::{CensusRequest, CensusResponse, HuntRequest, Observer, Sharded};
pub use solve::SolveRequest;
