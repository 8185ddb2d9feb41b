//! A coordinate system as a code, a PROJ string or well-known text, and the columns that a user names.
#![no_main]

use partita_geometry::plane::Vector;
use partita_maps::{Columns, Crs};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = text.parse::<Columns>();
    if let Ok((crs, _)) = Crs::parse(text).and_then(|crs| crs.fitted(Vector([10.0, 50.0]), &[])) {
        let place = crs.convert(&Crs::Degrees, Vector([5e5, 5e6]));
        assert!(place.is_none_or(|place| !place[0].is_nan() && !place[1].is_nan()));
    }
});
