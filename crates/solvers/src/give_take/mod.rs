//! Strategies and solvers for give and take.
//!
//! Provides `Strategist for GiveTake`, and `verify(text: &str) -> Result<String>`, which rechecks a printed
//! solution or census and says in a sentence what it proves. A false one is `Error::wrong("false_certificate", …)`.
