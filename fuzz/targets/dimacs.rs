//! A formula in DIMACS form, and the boards that it is laid out on.
#![no_main]

use partita_engines::give_take::Wedges;
use partita_engines::sat::{Formula, Reduction};

libfuzzer_sys::fuzz_target!(|text: &str| {
    drop(Formula::parse(text).and_then(|formula| Reduction::new(formula, false)));
    drop(Formula::parse_any(text).and_then(|formula| Wedges::of(&formula)));
});
