//! Solves seeded positions near the threshold, and prints which rung decides how many and how fast.
//!
//! `cargo run --release --example give_take_survey -- KIND LINES POSITIONS NODES` prints one JSON
//! object. KIND is `near`, `blend` or `brink`. Every certificate is checked, outside the timing. A
//! position may take NODES of work, about a microsecond each, so the counts are the same on every machine.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Instant;

use partita_core::{Budget, seeded};
use partita_engines::give_take::{Solution, decide, sample};
use serde::Serialize;

#[derive(Default, Serialize)]
struct Rung {
    positions: u64,
    seconds: f64,
    slowest: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [kind, lines, positions, nodes] = &arguments[..] else {
        return Err("give KIND LINES POSITIONS NODES".into());
    };
    let (lines, positions, nodes): (usize, u64, u64) = (lines.parse()?, positions.parse()?, nodes.parse()?);
    let mut rungs = BTreeMap::<String, Rung>::new();
    for seed in 0..positions {
        let rng = &mut seeded(seed, lines as u64);
        let board = sample::board(lines, 2, 1_000_000, rng);
        let position = match kind.as_str() {
            "near" => sample::near_autopilot(&board, rng),
            "blend" => sample::blend(&board, rng),
            "brink" => {
                sample::brink(&board, rng, &Budget::new(0)).ok_or("the search for an autopilot stopped")?
            }
            _ => return Err("KIND is near, blend or brink".into()),
        };
        let start = Instant::now();
        let certificate = decide(&position, &Budget::new(0).with_work(Some(nodes)));
        let taken = start.elapsed().as_secs_f64();
        let mut name = "unknown".to_string();
        if let Some(certificate) = certificate {
            let solution = Solution {
                winner: certificate.winner(),
                position: position.file(),
                certificate: Some(certificate),
                fastest: None,
            };
            let printed = serde_json::to_value(&solution)?;
            partita_engines::verify(&printed.to_string(), &Budget::default())?;
            name = printed["certificate"]["kind"].as_str().unwrap_or_default().into();
        }
        let rung = rungs.entry(name).or_default();
        *rung = Rung {
            positions: rung.positions + 1,
            seconds: rung.seconds + taken,
            slowest: rung.slowest.max(taken),
        };
    }
    println!("{}", serde_json::to_string(&rungs)?);
    Ok(())
}
