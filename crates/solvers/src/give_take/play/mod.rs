//! Playing give and take: by a certificate where there is one, and by rules of thumb elsewhere.

mod engine;
mod plan;
mod staged;
mod thumb;

pub use plan::Plan;
