//! Rechecks an answer of `sites best` or `sites fewest` against its certificate.
//!
//! `claims` reads the problem from the certificate, measures the chosen sites, and compares the answer's numbers.
//! `bound` follows the proof. Neither shares any code with the search.

mod bound;
mod claims;
#[cfg(test)]
mod tests;

pub(crate) use claims::verify;
