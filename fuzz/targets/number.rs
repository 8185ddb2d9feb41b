//! A number that parses prints as text that parses back to it.
#![no_main]

use partita_geometry::number::{MAX_LENGTH, format, parse};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(value) = parse(text) {
        let printed = format(&value);
        assert!(printed.len() > MAX_LENGTH || parse(&printed).ok() == Some(value), "{printed}");
    }
});
