//! Rechecking an answer.

use partita_core::{Budget, Result};
use partita_engines::Verified;
use serde::Deserialize;

use crate::request::Request;

/// Rechecks the JSON of an earlier response. A false claim is an error.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VerifyRequest {}

impl Request for VerifyRequest {
    type Subject = String;
    type Response = Verified;

    fn answer(&self, text: &String, budget: &Budget) -> Result<Verified> {
        partita_engines::verify(text, budget)
    }
}
