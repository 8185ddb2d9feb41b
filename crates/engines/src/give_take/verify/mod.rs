//! The checkers of solutions and censuses. They work in integers, and use none of the search code.

mod census;
mod solution;

pub use census::check as verify_census;
pub use solution::check as verify_solution;
