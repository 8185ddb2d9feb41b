//! The value of a flag: a seat, a shard, columns, a site or a reach. A seat prints as text that parses back to it.
#![no_main]

use partita_arena::Seat;
use partita_engines::{Deal, Shard};
use partita_geometry::arrangement::SignVector;
use partita_maps::study::{Files, Options, typed_site};
use partita_maps::{Columns, CostColumns, Mode, Source, Study};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(seat) = text.parse::<Seat>() {
        assert_eq!(seat.to_string().parse::<Seat>().unwrap().to_string(), seat.to_string());
    }
    assert!(typed_site(text).is_none_or(|(at, _)| at.0.iter().all(|value| value.is_finite())));
    drop((text.parse::<Shard>(), text.parse::<Deal>(), text.parse::<Mode>(), text.parse::<SignVector>()));
    drop((text.parse::<Columns>(), text.parse::<CostColumns>()));
    let files = Files { demand: Some(Source::new("homes", "lon,lat\n1,2\n1.1,2")), ..Files::default() };
    drop(Study::load(&files, &Options { within: Some(text.into()), ..Options::default() }));
});
