//! A record, then a socket message to a line, from its players in turn.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| partita_server::rehearse(text));
