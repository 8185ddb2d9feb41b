//! Solves seeded positions near the threshold, and prints which rung decides how many and how fast.
//!
//! `cargo run --release --example give_take_survey -- KIND LINES POSITIONS SECONDS` prints one JSON
//! object. KIND is `near`, `blend` or `brink`. Every certificate is checked, outside the timing.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Instant;

use partita_games::seeded;
use partita_solvers::Limits;
use partita_solvers::give_take::{Solution, decide, sample, verify};
use serde::Serialize;

#[derive(Default, Serialize)]
struct Rung {
    positions: u64,
    seconds: f64,
    slowest: f64,
}

fn within(seconds: f64) -> Limits {
    let start = Instant::now();
    Limits::new(0, true, move || start.elapsed().as_secs_f64() / seconds)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [kind, lines, positions, seconds] = &arguments[..] else {
        return Err("give KIND LINES POSITIONS SECONDS".into());
    };
    let (lines, positions, seconds): (usize, u64, f64) =
        (lines.parse()?, positions.parse()?, seconds.parse()?);
    let mut rungs = BTreeMap::<String, Rung>::new();
    for seed in 0..positions {
        let rng = &mut seeded(seed, lines as u64);
        let board = sample::board(lines, 2, 1_000_000, rng);
        let position = match kind.as_str() {
            "near" => sample::near_autopilot(&board, rng),
            "blend" => sample::blend(&board, rng),
            "brink" => {
                sample::brink(&board, rng, &Limits::none(0)).ok_or("the search for an autopilot stopped")?
            }
            _ => return Err("KIND is near, blend or brink".into()),
        };
        let start = Instant::now();
        let certificate = decide(&position, &within(seconds));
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
            verify(&printed.to_string())?;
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
