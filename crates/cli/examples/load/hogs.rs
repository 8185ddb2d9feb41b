//! Four visitors who send the slowest and the largest legal requests, over several connections each,
//! for as long as the program runs.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use itertools::{Itertools, iproduct};
use partita_core::seeded;
use rand::RngExt;
use serde_json::{Value, json};

use crate::client::{SHUTTLE, Visitor, look, many_boundaries};

const CONNECTIONS: usize = 4;
/// Stands in the rules for a number that is new each time, so that no cache helps.
const SALT: &str = "SALT";

/// Records at the limits of each game or of the server, by name.
fn records() -> Vec<(&'static str, Value)> {
    let mut rng = seeded(0, 0);
    let mut numbers = |count: usize| (0..count).map(|_| rng.random_range(100_000..1_000_000)).collect_vec();
    let lines = (0..330).map(|_| numbers(3)).collect_vec();
    let hole = |(x, y): (i32, i32)| {
        let [x, y] = [x, y].map(|step| 1000 * step + 400 + numbers(1)[0] % 300);
        [[x, y], [x + 60, y + 9], [x + 7, y + 70]]
    };
    let holes = iproduct!(0..30, 0..30).map(hole).collect_vec();
    let islands = json!({ "polygon": [[0, 0], [31_000, 0], [31_000, 31_000], [0, 31_000]], "holes": holes });
    let mut voronoi = |board: Value, metric: &str, sites: usize, d: usize| {
        let moves = (1..sites).map(|_| format!("point 0.{}", numbers(d).iter().join(" 0."))).collect_vec();
        let rules =
            json!({ "game": "voronoi", "board": board, "metric": metric, "points": [sites / 2, sites / 2] });
        json!({ "partita": 1, "rules": rules, "moves": moves })
    };
    let parabola = json!({ "polygon": (-5..90_000i64).map(|x| [x, x * x - 100]).collect_vec() });
    let shuttle = json!({ "game": "give_take", "hyperplanes": [[1, 0]], "pebbles": { "+": 2, "-": 2 }, "rounds": 5000 });
    vec![
        ("boundaries", many_boundaries(298)),
        ("manhattan", voronoi(json!({ "box": [1, 1, 1] }), "manhattan", 200, 3)),
        ("sites", voronoi(json!({ "box": [1, 1] }), "euclidean", 2000, 2)),
        ("islands", voronoi(islands, "geodesic", 4, 2)),
        ("6-D", voronoi(json!({ "box": [1, 1, 1, 1, 1, 1] }), "euclidean", 16, 6)),
        ("corners", voronoi(parabola, "euclidean", 4, 2)),
        (
            "lines",
            json!({ "partita": 1, "rules": { "game": "give_take", "hyperplanes": lines, "budget": 99_000_000 } }),
        ),
        (
            "moves",
            json!({ "partita": 1, "rules": shuttle, "moves": SHUTTLE.iter().cycle().take(9999).collect_vec() }),
        ),
    ]
}

/// Each record's name, with a route and a body.
fn requests() -> Vec<(&'static str, &'static str, String)> {
    let routes = ["look", "advice", "review", "games", "picture/png"];
    let request = |(route, (name, mut record)): (&'static str, (_, Value))| {
        record["rules"]["handicap"] = json!([0, SALT]);
        let source = json!({ "record": record.to_string(), "at": null });
        let body = match route {
            "look" => look(&record.to_string()),
            "advice" => json!({ "source": source, "ms": 5000, "evaluate": true }),
            "review" => record,
            "games" => json!({ "record": record.to_string(), "seats": [], "name": "" }),
            _ => source,
        };
        (name, route, body.to_string())
    };
    iproduct!(routes, records()).map(request).collect()
}

/// The status of the answer, once all of it has come.
fn post(address: &str, route: &str, cookie: &str, body: &str) -> Option<String> {
    let mut stream = TcpStream::connect(address).ok()?;
    let head = format!("host: localhost\r\ncookie: {cookie}\r\ncontent-length: {}", body.len());
    stream.write_all(format!("POST /api/{route} HTTP/1.0\r\n{head}\r\n\r\n{body}").as_bytes()).ok()?;
    let (mut answer, mut status) = (BufReader::new(stream), String::new());
    answer.read_line(&mut status).and(std::io::copy(&mut answer, &mut std::io::sink())).ok()?;
    status.split(' ').nth(1).map(String::from)
}

/// Gives the status of each answer that they get.
pub fn start(address: &str, new_cookies: bool) -> Receiver<String> {
    let (requests, (report, statuses)) = (Arc::new(requests()), channel());
    let cookies = [(); 4].map(|()| Visitor::new(address).cookie);
    for (number, (_, cookie)) in iproduct!(0..CONNECTIONS, cookies).enumerate() {
        let (address, requests, report) = (address.to_owned(), Arc::clone(&requests), report.clone());
        std::thread::spawn(move || {
            let mut rng = seeded(1, number as u64);
            for (_, route, body) in requests.iter().cycle().skip(number).step_by(17) {
                let salt = rng.random::<u32>();
                let cookie = if new_cookies { format!("partita={salt:048}") } else { cookie.clone() };
                let status = post(&address, route, &cookie, &body.replace(SALT, &salt.to_string()));
                if report.send(status.unwrap_or_else(|| "dropped".into())).is_err() {
                    return;
                }
            }
        });
    }
    statuses
}
