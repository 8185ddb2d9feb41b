//! CSV or GeoJSON, as the sites, the demand and the region of a map.
#![no_main]

use partita_maps::study::{Files, Options};
use partita_maps::{Source, Study};

const ISLAND: &str = include_str!("../../examples/sites/island.geojson");
const SHOPS: &str = include_str!("../../examples/sites/shops.csv");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (given, island, shops) =
        (Source::new("given", bytes), Source::new("island", ISLAND), Source::new("shops", SHOPS));
    let options = Options { skip_bad_rows: true, ..Options::default() };
    for files in [
        Files { sites: Some(given.clone()), ..Files::new(island.clone()) },
        Files { sites: Some(shops.clone()), demand: Some(given.clone()), ..Files::new(island) },
        Files { sites: Some(shops), ..Files::new(given) },
    ] {
        if let Ok(found) = Study::load(&files, &options).and_then(|study| study.catchments(None)) {
            assert!(found.setting.region_area > Some(0.0));
        }
    }
});
