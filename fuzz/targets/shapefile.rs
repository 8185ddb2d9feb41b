//! A `.shp`, a `.dbf`, a `.cpg` and a `.shx`, with `----` between them.
#![no_main]

use partita_maps::{Source, Survey};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut rest = bytes;
    let mut next = || {
        let (part, after) =
            rest.split_at(rest.windows(4).position(|mark| mark == b"----").unwrap_or(rest.len()));
        rest = after.get(4..).unwrap_or_default();
        part.to_vec()
    };
    let mut source = Source::new("given.shp", next());
    source.companions = ["dbf", "cpg", "shx"].map(|extension| (extension.into(), next())).into();
    if let Ok(survey) = Survey::of(&source) {
        assert!(!survey.roles.is_empty());
    }
});
