//! A layer in any format: CSV, JSON, KML, a GeoPackage, a workbook or a zip.
#![no_main]

use partita_maps::{Source, Survey};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(survey) = Survey::of(&Source::new("given", bytes)) {
        assert!(!survey.roles.is_empty());
    }
});
