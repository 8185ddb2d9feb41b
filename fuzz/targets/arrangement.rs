//! An arrangement as JSON or as rows. Counting its cells agrees with listing them.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(arrangement) = partita_games::give_take::read::arrangement(text)
        && arrangement.hyperplanes().len() <= 8
    {
        assert_eq!(arrangement.cells_up_to(256).ok(), Some(arrangement.cells().count() as u64));
    }
});
