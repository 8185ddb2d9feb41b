//! A travel matrix.
#![no_main]

use std::collections::HashSet;

use partita_maps::{CostColumns, Source, matrix};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(list) = matrix::read(&Source::new("given", bytes), &CostColumns::default()) {
        let mut pairs = HashSet::new();
        for (demand, site, cost) in list.trips {
            assert!((demand as usize) < list.demand_ids.len() && (site as usize) < list.site_ids.len());
            assert!(cost.is_finite() && cost >= 0.0 && pairs.insert((demand, site)));
        }
    }
});
