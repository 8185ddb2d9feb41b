//! What sites are worth.

mod capture;
mod huff;

pub use capture::Capture;
pub use huff::huff;
pub(crate) use huff::pull;
