//! The last word of a command line, where the command has its own parser for it. Nothing is run.
#![no_main]

const STARTS: [&str; 5] = [
    "partita bot connect",
    "partita serve --public-url",
    "partita match regions --seat random --seat random --sprt",
    "partita play regions --seat",
    "partita play regions --time",
];

libfuzzer_sys::fuzz_target!(|word: &str| {
    STARTS.iter().for_each(|start| partita::parse(start.split(' ').chain([word])));
});
