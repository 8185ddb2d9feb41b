//! A request's headers, one to a line.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| partita_server::read_headers(text));
