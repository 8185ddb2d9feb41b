//! Rechecks an answer of `sites best` or `sites fewest` against its certificate.
//!
//! `claims` reads the problem from the certificate, measures the chosen sites, and compares the answer's numbers.
//! `proof` follows the proof, and `bound` sums its prices. None shares any code with the search.

mod bound;
mod claims;
mod format;
mod proof;
#[cfg(test)]
mod tests;

pub(crate) use claims::verify;
