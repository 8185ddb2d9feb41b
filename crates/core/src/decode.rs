//! From a file's bytes to its text, for every format.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result};

/// How many bytes the guess rests on, from the first that is not ASCII. Guessing is far slower than reading.
const SAMPLE: usize = 1 << 13;

/// The domain of a country that uses Windows-1252. With no such hint, a short file's `Tromsø` is taken for
/// Baltic and its `Liège` for Czech.
const WESTERN: &[u8] = b"fr";

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    encoding: &'static Encoding,
    /// The guess with no hint.
    unhinted: &'static Encoding,
    /// Whether some bytes were no letter of the encoding, and became U+FFFD.
    pub is_damaged: bool,
}

/// A byte-order mark decides the encoding. Without one, it is `chardetng`'s guess.
///
/// ```
/// assert_eq!(partita_core::decode(b"Caf\xe9").text, "Café");
/// ```
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    let (text, encoding, is_damaged) = detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes);
    Decoded { text, encoding, unhinted: detector.guess(None, Utf8Detection::Allow), is_damaged }
}

impl<'a> Decoded<'a> {
    /// The text, for a format in which a damaged letter cannot be passed over.
    pub fn whole(self) -> Result<Cow<'a, str>> {
        match self.doubt().filter(|_| self.is_damaged) {
            Some(damage) => Err(Error::syntax(damage)),
            None => Ok(self.text),
        }
    }

    /// What to tell the user, if letters may have come out wrong.
    pub fn doubt(&self) -> Option<String> {
        let name = self.encoding.name();
        if self.is_damaged {
            let line = self.text.lines().take_while(|line| !line.contains('\u{fffd}')).count() + 1;
            return Some(format!("line {line} has bytes that are not {name} text. Save the file as UTF-8"));
        }
        let is_usual = [UTF_8, UTF_16LE, UTF_16BE].contains(&self.encoding)
            || [self.encoding, self.unhinted] == [WINDOWS_1252; 2];
        (!is_usual)
            .then(|| format!("its encoding was guessed to be {name}. If names look wrong, save it as UTF-8"))
    }
}
