//! What a checker says of an answer.

use partita_core::{Error, ErrorKind, Message, Result};

/// The outcome of a check that found nothing false.
pub struct Finding {
    /// What the answer proves, in a sentence.
    pub proves: String,
    /// The keys that the check vouches for.
    pub checked: Vec<&'static str>,
}

pub fn false_certificate(why: impl Into<Message>) -> Error {
    Error::wrong(ErrorKind::FalseCertificate, why)
}

pub fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(false_certificate(otherwise())) }
}
