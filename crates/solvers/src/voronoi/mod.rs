//! Strategies and solvers for the Voronoi game.
//!
//! Provides `Strategist for Voronoi`, and `verify(text: &str) -> Result<String>`, which rechecks a printed reply
//! and says in a sentence what it proves. A false one is `Error::wrong("false_certificate", …)`.
