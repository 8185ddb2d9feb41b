//! What sites are worth.

mod capture;
mod huff;

pub use capture::Capture;
pub(crate) use huff::pull;
pub use huff::{huff, huff_shares};
