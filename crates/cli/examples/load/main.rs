//! Loads a server on loopback: `load PROGRAM DATABASE GAMES` plays that many games of regions at once,
//! each between two connections at a move a second, and prints the wait for a move's acknowledgement.
//!
//! With `kept` or `new` as a further argument, each move is also drawn, while four hogs send slow
//! requests under a cookie that is kept, or new each time. Any arguments after that are the server's.

#[path = "../../tests/common/client.rs"]
#[allow(dead_code)]
mod client;
mod hogs;

use std::time::{Duration, Instant};

use itertools::Itertools;
use partita_core::{json, seeded};
use partita_games::Game;
use partita_games::regions::Regions;
use serde_json::json;

use client::{Connection, Server, Visitor, look};

const RULES: &str = r#"{"game": "regions", "moves_each": 15}"#;

fn script(seed: u64) -> Vec<String> {
    let (mut game, mut rng) = (Regions::start(json::read(RULES).unwrap()).unwrap(), seeded(seed, 0));
    let next = || {
        let play = game.turn().map(|_| game.random_move(&mut rng).unwrap())?;
        game.play(&play, None).unwrap();
        Some(play.to_string())
    };
    std::iter::from_fn(next).collect()
}

fn seat_pair(address: &str) -> ([Visitor; 2], [Connection; 2]) {
    let visitors = [(); 2].map(|()| Visitor::new(address));
    let rules: serde_json::Value = json::read(RULES).unwrap();
    let record = json!({ "partita": 1, "rules": rules, "clock": { "seconds": 3600 } });
    let id = visitors[0].create(address, &record, &["human", "invite"]);
    let [host, mut guest] = visitors.each_ref().map(|visitor| visitor.connect(address, &id).unwrap());
    guest.join(&host).unwrap();
    (visitors, [host, guest])
}

/// The wait for each move to reach the opponent, and then for its drawing if `drawn_by` is given.
fn play(
    (visitors, mut seats): ([Visitor; 2], [Connection; 2]),
    moves: Vec<String>,
    start: Instant,
    drawn_by: Option<&str>,
) -> Vec<(f64, Option<f64>)> {
    let timed = |(play, number): (String, u64)| {
        // Counted from when the move was due, so that a stall cannot hide by delaying later moves.
        let (due, opponent) = (start + Duration::from_secs(number), 1 - number as usize % 2);
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        assert_eq!(seats[1 - opponent].play(&play, number).unwrap(), "ok");
        seats[opponent].await_revision(number + 1).unwrap();
        let (moved, asked) = (due.elapsed().as_secs_f64(), Instant::now());
        let drawn = drawn_by.map(|address| {
            let request = look(seats[opponent].table["record"].as_str().unwrap());
            assert_eq!(visitors[opponent].ask(address, "look", Some(request)).status, 200);
            asked.elapsed().as_secs_f64()
        });
        (moved, drawn)
    };
    moves.into_iter().zip(0..).map(timed).collect()
}

fn percentiles(waits: impl Iterator<Item = f64>) -> [Option<f64>; 3] {
    let waits = waits.sorted_by(f64::total_cmp).collect_vec();
    [50, 99, 100].map(|percent| waits.get(waits.len().saturating_sub(1) * percent / 100).copied())
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let (program, data, games) = arguments.next_tuple().unwrap();
    let (games, cookies, flags) = (games.parse::<u32>().unwrap(), arguments.next(), arguments.collect_vec());
    let server =
        Server::start(program.as_ref(), data.as_ref(), &flags.iter().map(String::as_str).collect_vec());
    let tables = (0..games).map(|seed| (seat_pair(&server.address), script(seed.into()))).collect_vec();
    let answers = cookies.map(|cookies| hogs::start(&server.address, cookies == "new"));
    let drawn_by = answers.is_some().then_some(server.address.as_str());
    let start = Instant::now() + Duration::from_secs(1);
    let waits = std::thread::scope(|scope| {
        let begin = |((seats, moves), number)| {
            scope.spawn(move || play(seats, moves, start + Duration::from_secs(1) * number / games, drawn_by))
        };
        let threads = tables.into_iter().zip(0..games).map(begin).collect_vec();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect_vec()
    });
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
    let megabytes = peak.map(|kilobytes: f64| kilobytes / 1024.0);
    let [p50, p99, worst] = percentiles(waits.iter().map(|wait| wait.0));
    let [drawing_p50, drawing_p99, drawing_worst] = percentiles(waits.iter().filter_map(|wait| wait.1));
    let figures = json!({
        "moves": waits.len(), "p50": p50, "p99": p99, "worst": worst, "megabytes": megabytes,
        "drawing": { "p50": drawing_p50, "p99": drawing_p99, "worst": drawing_worst },
        "hogs": answers.map(|answers| answers.try_iter().counts()),
    });
    println!("{figures}");
}
