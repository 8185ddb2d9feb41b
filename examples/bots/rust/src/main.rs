//! A starter bot for regions, and for Voronoi on a box or a torus: it tries a few random moves and plays
//! the one that scores best.
//!
//! ```sh
//! cargo build --release
//! partita bot check target/release/starter-bot
//! partita match regions --seat exec:target/release/starter-bot --seat random
//! ```

use std::time::{Duration, Instant};

use serde_json::{Value, json};

fn receive() -> Option<Value> {
    serde_json::from_str(&std::io::stdin().lines().next()?.ok()?).ok()
}

/// Coordinates are exact strings, such as "0.25" or "1/3".
fn number(value: &Value) -> Option<f64> {
    value.as_str()?.split('/').map(|part| part.parse::<f64>().ok()).reduce(|a, b| Some(a? / b?))?
}

/// A random move, which may be illegal.
fn guess(rules: &Value) -> String {
    if let Some(sides) = rules["board"]["box"].as_array().or(rules["board"]["torus"].as_array()) {
        let at = sides.iter().filter_map(number).map(|side| format!(" {:.6}", fastrand::f64() * side));
        return format!("point{}", at.collect::<String>());
    }
    let dimension = rules["dimension"].as_u64().expect("this bot plays regions, and Voronoi on a box");
    let (word, count) = if fastrand::bool() { ("point", dimension) } else { ("boundary", dimension + 1) };
    let numbers = (0..count).map(|_| format!(" {:.6}", 2.0 * fastrand::f64() - 1.0));
    format!("{word}{}", numbers.collect::<String>())
}

/// How far ahead a move leaves a seat, if it is legal.
fn lead(play: &str, seat: usize) -> Option<f64> {
    println!("{}", json!({ "type": "try", "play": play }));
    let scores: Vec<f64> = serde_json::from_value(receive()?["state"]["scores"].take()).ok()?;
    Some(2.0 * scores[seat] - scores.iter().sum::<f64>())
}

fn choose(start: &Value, turn: &Value) -> String {
    let seat = start["seat"].as_u64().unwrap_or(0) as usize;
    let deadline = Instant::now() + Duration::from_millis(turn["ms_left"].as_u64().unwrap_or(0) / 2);
    let guesses = (0..20).take_while(|_| Instant::now() < deadline).map(|_| guess(&start["rules"]));
    let best = guesses.filter_map(|play| Some((lead(&play, seat)?, play))).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or_else(|| guess(&start["rules"]), |(_, play)| play)
}

fn main() {
    let mut start = Value::Null;
    while let Some(message) = receive() {
        if message["type"] == "start" {
            fastrand::seed(message["seed"].as_u64().unwrap_or(0));
            start = message;
            println!("{}", json!({ "type": "ready", "name": "Rust starter" }));
        } else if message["type"] == "turn" {
            println!("{}", json!({ "type": "move", "play": choose(&start, &message), "nudge": true }));
        }
    }
}
