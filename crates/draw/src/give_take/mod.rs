//! Pictures and gestures of give and take, and pictures of arrangements.
//!
//! The plane is drawn as it is, and a line as a strip. Higher dimensions have no faithful picture, so
//! there each cell is a card with its signs, under a row of buttons for the hyperplanes.

mod depict;
mod frame;
mod layout;
mod paint;
mod pictures;
#[cfg(test)]
mod tests;
mod wedges;

pub use pictures::{arrangement, census, least, solution, solution_in};
pub use wedges::wedges;
