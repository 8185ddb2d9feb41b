//! A line from a bot. A complaint about it holds nothing that a terminal would obey.
#![no_main]

libfuzzer_sys::fuzz_target!(|line: &[u8]| {
    if let Err(complaint) = partita_arena::FromBot::parse(line) {
        assert!(!complaint.contains(char::is_control), "{complaint:?}");
    }
});
