//! What a long run reads to go on: shards, a line each, or a tournament's plan and then its results.
#![no_main]

use partita_arena::{Plan, Tournament};
use partita_core::{Budget, Cancel, json};
use partita_engines::give_take::{census, hunt};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let cancel = Cancel::default();
    cancel.cancel();
    let budget = Budget::default().with_cancel(&cancel);
    if let Ok(parts) = text.lines().map(json::read).collect::<Result<Vec<census::Part>, _>>() {
        // Larger ones take seconds to count their tasks.
        if let Some(part) = parts.first().filter(|part| part.lines < 8) {
            drop((part.clone().run(&budget, &|_, _| ()), census::merge(&parts, &budget)));
        }
    } else if let Ok(parts) = text.lines().map(json::read).collect::<Result<Vec<hunt::Hunt>, _>>() {
        drop((parts[0].clone().run(&budget, &|_, _| ()), hunt::merge(&parts)));
    } else if let Some((plan, results)) = text.split_once("\n\n")
        && let Ok(plan) = Plan::read(plan, |name| Ok(name.into()))
    {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("results.jsonl"), results).unwrap();
        if let Ok(tournament) = Tournament::open(plan, Some(folder.path())) {
            assert!(tournament.report().games <= tournament.played());
        }
    }
});
