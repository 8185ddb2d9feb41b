//! A real server on loopback: who may do what, what is kept, and what is refused.

mod common;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::cargo::cargo_bin;
use common::client::{Connection, SHUTTLE, Server, Visitor, look, many_boundaries, request};
use serde_json::{Value, json};
use tempfile::TempDir;

fn database(folder: &TempDir) -> PathBuf {
    folder.path().join("games.db")
}

fn serve(data: &Path) -> Server {
    Server::start(cargo_bin!("partita"), data, &[])
}

fn voronoi() -> Value {
    json!({ "partita": 1, "rules": { "game": "voronoi", "order": "alternate", "points": [2, 2] } })
}

/// A game between a host and a guest who has taken the invitation.
struct Pair {
    id: String,
    visitors: [Visitor; 2],
    seats: [Connection; 2],
}

fn pair(address: &str, record: &Value) -> Pair {
    let visitors = [(); 2].map(|()| Visitor::new(address));
    let id = visitors[0].create(address, record, &["human", "invite"]);
    let [host, mut guest] = visitors.each_ref().map(|visitor| visitor.connect(address, &id).unwrap());
    assert_eq!(guest.join(&host).unwrap(), "ok");
    Pair { id, visitors, seats: [host, guest] }
}

#[test]
fn only_the_holder_moves_and_a_move_counts_once() {
    let folder = TempDir::new().unwrap();
    let server = serve(&database(&folder));
    let Pair { id, seats: [mut host, mut guest], .. } = pair(&server.address, &voronoi());
    let mut watcher = Visitor::new(&server.address).connect(&server.address, &id).unwrap();
    assert_eq!(watcher.play("point 0.1 0.1", 0).unwrap(), "forbidden");
    assert_eq!(watcher.act(json!({ "type": "resign" })).unwrap(), "forbidden");
    assert_eq!(watcher.join(&host).unwrap(), "forbidden");
    assert_eq!(guest.play("point 0.1 0.1", 0).unwrap(), "forbidden");
    assert_eq!(host.play("point 2 2", 0).unwrap(), "off_board");
    assert_eq!(host.play("point 0.1 0.1", 0).unwrap(), "ok");
    assert_eq!(guest.play("point 0.2 0.2", 1).unwrap(), "ok");
    assert_eq!(host.play("point 0.3 0.3", 0).unwrap(), "stale");
    watcher.await_revision(2).unwrap();
    assert_eq!(watcher.table["summary"]["played"], 2);
}

#[test]
fn secrets_are_neither_stored_nor_shown() {
    let folder = TempDir::new().unwrap();
    let server = serve(&database(&folder));
    let (host, watcher) = (Visitor::new(&server.address), Visitor::new(&server.address));
    let id = host.create(&server.address, &voronoi(), &["human", "invite"]);
    let table = host.connect(&server.address, &id).unwrap().table;
    let mut exposed = watcher.connect(&server.address, &id).unwrap().table.to_string();
    exposed += &watcher.ask(&server.address, &format!("games/{id}/record"), None).text;
    for file in std::fs::read_dir(folder.path()).unwrap() {
        exposed += &String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap());
    }
    for secret in [table["invitation"].as_str().unwrap(), host.cookie.split_once('=').unwrap().1] {
        assert!(secret.len() >= 32 && !exposed.contains(secret));
    }
}

#[test]
fn a_takeback_needs_consent_and_restores_the_clocks() {
    let folder = TempDir::new().unwrap();
    let server = serve(&database(&folder));
    let mut record = voronoi();
    record["clock"] = json!({ "seconds": 1000, "increment": 500 });
    let Pair { id, visitors, seats: [mut host, mut guest] } = pair(&server.address, &record);
    host.play("point 0.1 0.1", 0).unwrap();
    guest.play("point 0.2 0.2", 1).unwrap();
    guest.await_revision(2).unwrap();
    assert!(guest.table["clocks"][1].as_u64().unwrap() > 1_400_000);
    for agree in [false, true] {
        assert_eq!(host.act(json!({ "type": "takeback", "revision": 2 })).unwrap(), "ok");
        assert_eq!(host.act(json!({ "type": "consent", "agree": true, "revision": 2 })).unwrap(), "ok");
        assert_eq!(guest.act(json!({ "type": "consent", "agree": agree, "revision": 2 })).unwrap(), "ok");
        let table = visitors[0].connect(&server.address, &id).unwrap().table;
        assert_eq!(table["summary"]["played"], if agree { 0 } else { 2 });
        assert_eq!(table["clocks"][1] == 1_000_000, agree);
    }
}

#[test]
fn a_flag_falls_and_a_rematch_that_both_want_swaps_the_seats() {
    let folder = TempDir::new().unwrap();
    let server = serve(&database(&folder));
    let mut record = voronoi();
    record["clock"] = json!({ "seconds": 0.05 });
    let Pair { visitors, seats: [mut host, mut guest], .. } = pair(&server.address, &record);
    host.until(|table| table["summary"]["turn"].is_null()).unwrap();
    assert_eq!(host.table["summary"]["status"], "host ran out of time. guest wins.");
    let [offer, decline] = ["rematch", "decline_rematch"].map(|kind| json!({ "type": kind }));
    for _tap in 0..2 {
        assert_eq!(host.act(offer.clone()).unwrap(), "ok");
    }
    assert_eq!(guest.act(decline).unwrap(), "ok");
    host.until(|table| table["rematch_offer"] == json!({ "agreed": [], "declined": 1 })).unwrap();
    assert_eq!(guest.act(offer.clone()).unwrap(), "ok");
    assert_eq!(visitors[1].json(&server.address, "games", None).as_array().unwrap().len(), 1);
    assert_eq!(host.act(offer).unwrap(), "ok");
    host.until(|table| table["rematch"].is_string()).unwrap();
    let rematch = visitors[0].connect(&server.address, host.table["rematch"].as_str().unwrap()).unwrap();
    assert_eq!(rematch.table["summary"]["names"], json!(["guest", "host"]));
    assert_eq!(visitors[1].json(&server.address, "games", None).as_array().unwrap().len(), 2);
}

#[test]
fn after_a_restart_the_clock_waits_for_the_player_to_move() {
    let folder = TempDir::new().unwrap();
    let server = serve(&database(&folder));
    let mut record = voronoi();
    record["clock"] = json!({ "seconds": 1000 });
    let Pair { id, visitors, seats: [mut host, _guest] } = pair(&server.address, &record);
    host.play("point 0.1 0.1", 0).unwrap();
    drop(server);
    let server = serve(&database(&folder));
    let mut host = visitors[0].connect(&server.address, &id).unwrap();
    std::thread::sleep(Duration::from_millis(20));
    let watched = Visitor::new(&server.address).connect(&server.address, &id).unwrap().table;
    assert_eq!(watched["clocks"][1], 1_000_000);
    assert!((1..=120_000).contains(&watched["held_ms"].as_u64().unwrap()));
    let guest = visitors[1].connect(&server.address, &id).unwrap();
    assert!(guest.table["held_ms"].is_null());
    host.until(|table| table["held_ms"].is_null()).unwrap();
}

#[test]
fn a_resignation_cannot_be_undone_and_ends_the_invitation() {
    let folder = TempDir::new().unwrap();
    let server = serve(&database(&folder));
    let (address, visitor) = (&server.address, Visitor::new(&server.address));
    for other in ["human", "random", "invite"] {
        let id = visitor.create(address, &voronoi(), &["human", other]);
        let mut host = visitor.connect(address, &id).unwrap();
        let join = json!({ "type": "join", "invitation": host.table["invitation"], "name": "late" });
        assert_eq!(host.play("point 0.1 0.1", 0).unwrap(), "ok");
        assert_eq!(host.act(json!({ "type": "resign" })).unwrap(), "ok");
        host.until(|table| table["summary"]["turn"].is_null()).unwrap();
        assert_eq!((&host.table["can_take_back"], &host.table["invitation"]), (&json!(false), &Value::Null));
        let takeback = json!({ "type": "takeback", "revision": host.table["revision"] });
        assert_eq!(host.act(takeback).unwrap(), "takeback");
        if other == "invite" {
            assert_eq!(Visitor::new(address).connect(address, &id).unwrap().act(join).unwrap(), "game_over");
        }
    }
}

#[test]
fn a_downloaded_record_brings_its_computer_back() {
    let folder = TempDir::new().unwrap();
    let server = serve(&database(&folder));
    let (address, visitor) = (&server.address, Visitor::new(&server.address));
    let downloaded = |record: &Value, seats: &[&str]| {
        visitor.json(address, &format!("games/{}/record", visitor.create(address, record, seats)), None)
    };
    let record = downloaded(&voronoi(), &["human", "engine:1"]);
    assert_eq!(record["names"], json!(["host", "Computer (engine:1)"]));
    assert_eq!(downloaded(&record, &[]), record);
    assert_eq!(downloaded(&record, &["human", "human"])["names"], json!(["host", ""]));
    let mut seat = visitor.connect(address, &visitor.create(address, &record, &[])).unwrap();
    assert_eq!(seat.play("point 0.1 0.1", 0).unwrap(), "ok");
    seat.until(|table| table["summary"]["played"] == 2).unwrap();
}

#[test]
fn other_sites_and_oversized_input_are_refused() {
    let folder = TempDir::new().unwrap();
    let server = serve(&database(&folder));
    let address = &server.address;
    let status = |path, headers: &[(&str, &str)]| request(address, path, headers, None).status;
    assert_eq!(status("/health", &[("origin", &format!("http://{address}"))]), 200);
    assert_eq!(status("/health", &[("origin", "http://other.example")]), 403);
    assert_eq!(status("/health", &[("origin", "null")]), 403);
    assert_eq!(status("/health", &[("host", "other.example")]), 403);
    assert_eq!(status("/../Cargo.toml", &[]), 404);
    let page = request(address, "/game/anything", &[], None);
    assert!(page.headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'none'"));

    let visitor = Visitor::new(address);
    let create = |record: String, seat: &str| {
        visitor.ask(address, "games", Some(json!({ "record": record, "seats": ["human", seat], "name": "" })))
    };
    assert!(create(voronoi().to_string(), "exec:true").text.contains("is not a seat"));
    assert_eq!(create(" ".repeat((2 << 20) + 1), "human").status, 413);
    let id = visitor.create(address, &voronoi(), &[]);
    assert_eq!(visitor.connect(address, &id).unwrap().play(&" ".repeat(300_000), 0), None);
    let mut flooder = visitor.connect(address, &id).unwrap();
    for _ in 0..200 {
        // The server hangs up before the last of these.
        let _ = flooder.socket.write("{}".into());
    }
    let _ = flooder.socket.flush();
    assert!(std::iter::from_fn(|| flooder.receive()).count() < 200);
}

#[test]
fn forty_behind_one_address_are_paired_and_their_names_stay_text() {
    let folder = TempDir::new().unwrap();
    // Behind a proxy, even this machine has the limits of an address.
    let flags = ["--public-url", "https://games.example"];
    let server = Server::start(cargo_bin!("partita"), &database(&folder), &flags);
    let (address, owner) = (&server.address, Visitor::new(&server.address));
    let room = owner.json(address, "rooms", Some(json!({ "title": "", "record": voronoi().to_string() })));
    let room = format!("rooms/{}", room["id"].as_str().unwrap());
    let class: Vec<Visitor> = (0..40).map(|_| Visitor::new(address)).collect();
    for (pupil, number) in class.iter().zip(0..) {
        pupil.json(address, &format!("{room}/queue"), Some(json!({ "name": format!("=1+{number}") })));
    }
    let sit = |pupil: &Visitor| {
        pupil.connect(address, pupil.json(address, &room, None)["games"][0]["id"].as_str().unwrap()).unwrap()
    };
    let _seated: Vec<Connection> = class.iter().map(sit).collect();
    let results = owner.ask(address, &format!("{room}/results.csv"), None).text;
    assert_eq!((results.lines().count(), results.matches(",'=1+").count()), (41, 40));
    assert_eq!(class[0].ask(address, &format!("{room}/results.csv"), None).status, 403);
    let new = json!({ "record": "", "seats": [], "name": "" });
    assert!((0..2000).any(|_| owner.ask(address, "games", Some(new.clone())).status == 429));
}

#[test]
fn slow_records_keep_nobody_else_from_drawing_or_moving() {
    let folder = TempDir::new().unwrap();
    let server = serve(&database(&folder));
    let (address, slow) = (&server.address, look(&many_boundaries(298).to_string()).to_string());
    // With a cookie, without one, and with a new one each time. None is answered before the test ends.
    let cookies = [Visitor::new(address).cookie, String::new()].into_iter().cycle().take(16);
    let send = |cookie: String| {
        let mut stream = TcpStream::connect(address).unwrap();
        let head = format!("host: localhost\r\ncookie: {cookie}\r\ncontent-length: {}", slow.len());
        write!(stream, "POST /api/look HTTP/1.1\r\n{head}\r\n\r\n{slow}").unwrap();
        stream
    };
    let Pair { visitors: [host, _], seats: [mut seat, _], .. } = pair(address, &voronoi());
    let mut waiting: Vec<TcpStream> = cookies.map(send).collect();
    Visitor::new(address).json(address, "look", Some(look(&voronoi().to_string())));
    waiting.extend((0..16).map(|_| send(Visitor::new(address).cookie)));
    assert_eq!(seat.play("point 0.1 0.1", 0).unwrap(), "ok");
    seat.await_revision(1).unwrap();
    assert_eq!(host.json(address, "look", Some(look(seat.table["record"].as_str().unwrap())))["turn"], 1);
}

#[test]
fn large_requests_use_up_only_their_own_visitors_share() {
    let folder = TempDir::new().unwrap();
    let server =
        Server::start(cargo_bin!("partita"), &database(&folder), &["--public-url", "https://games.example"]);
    let (address, [hog, other]) = (&server.address, [(); 2].map(|()| Visitor::new(&server.address)));
    let stall = |_| {
        let mut stream = TcpStream::connect(address).unwrap();
        let head = format!("host: localhost\r\ncookie: {}\r\nexpect: 100-continue", hog.cookie);
        write!(stream, "POST /api/look HTTP/1.1\r\n{head}\r\ncontent-length: {}\r\n\r\n", 2 << 20).unwrap();
        let mut status = [0; 12];
        stream.set_read_timeout(Some(Duration::from_secs(60))).and(stream.read_exact(&mut status)).unwrap();
        (stream, status)
    };
    let stalled = [0; 5].map(stall);
    assert_eq!(stalled.each_ref().map(|(_, status)| &status[9..]), [b"100", b"100", b"100", b"100", b"503"]);
    hog.json(address, "look", Some(look(&voronoi().to_string())));
    other.json(address, "look", Some(look(&(voronoi().to_string() + &" ".repeat(1 << 20)))));
}

#[test]
fn a_game_ends_at_the_limit_of_moves_and_its_record_says_so() {
    let folder = TempDir::new().unwrap();
    let server = serve(&database(&folder));
    let (address, visitor) = (&server.address, Visitor::new(&server.address));
    let game = |moves: usize, opening: usize| {
        let rules = json!({
            "game": "give_take", "hyperplanes": [[1, 0]], "pebbles": { "+": 2, "-": 2 },
            "rounds": 1_000_000, "opening": opening,
        });
        json!({ "partita": 1, "rules": rules, "moves": SHUTTLE.iter().cycle().take(moves).collect::<Vec<_>>() })
    };
    let ended = "The game reached the limit on its length. Alice and Bob draw.";
    let mut seat =
        visitor.connect(address, &visitor.create(address, &game(9999, 0), &["human", "human"])).unwrap();
    let revision = seat.table["revision"].as_u64().unwrap();
    assert_eq!(seat.play("take -", revision).unwrap(), "ok");
    seat.until(|table| table["summary"]["played"] == 10_000).unwrap();
    assert!(seat.table["summary"]["status"].as_str().unwrap().starts_with("The game reached the limit"));
    let state = common::answer("replay -", seat.table["record"].as_str().unwrap());
    assert_eq!((&state["winners"], &state["end"]), (&json!([0, 1]), &json!({ "reason": "limit" })));
    assert_eq!(seat.act(json!({ "type": "rematch" })).unwrap(), "ok");

    let new = |record: Value| Some(json!({ "record": record.to_string(), "seats": [], "name": "" }));
    visitor.json(address, "games", new(game(10_000, 0)));
    assert_eq!(visitor.json(address, "games", None)[0]["summary"]["status"], ended);
    assert!(
        visitor
            .ask(address, "games", new(game(0, 10_001)))
            .text
            .contains("“Moves dealt at random” deals more")
    );
}

#[test]
fn a_game_ends_at_the_limit_of_bytes_and_can_still_be_drawn() {
    let folder = TempDir::new().unwrap();
    let server = serve(&database(&folder));
    let (address, visitor) = (&server.address, Visitor::new(&server.address));
    // Each move is written out to about 9,300 digits.
    let point = |number: usize| format!("point {number}{}", " 1e299".repeat(31));
    let rules = json!({ "game": "regions", "dimension": 32, "moves_each": 200, "dependence": "off" });
    let record =
        |moves| json!({ "partita": 1, "rules": rules, "moves": (0..moves).map(point).collect::<Vec<_>>() });
    let new = json!({ "record": record(300).to_string(), "seats": [], "name": "" });
    assert!(visitor.ask(address, "games", Some(new)).text.contains("2 MiB"));
    let mut seat = visitor.connect(address, &visitor.create(address, &record(222), &[])).unwrap();
    let answers = (0..9).map(|revision| seat.play(&point(222 + revision as usize), revision).unwrap());
    assert!(answers.take_while(|answer| answer == "ok").count() < 9);
    seat.until(|table| table["summary"]["turn"].is_null()).unwrap();
    let record = seat.table["record"].as_str().unwrap();
    assert!(record.len() > 2 << 20 && record.ends_with(r#""end":{"reason":"limit"}}"#));
    visitor.json(address, "look", Some(look(record)));
}

#[test]
fn names_in_a_record_are_shortened_and_kept_on_one_line() {
    let folder = TempDir::new().unwrap();
    let server = serve(&database(&folder));
    let (address, visitor, mut record) = (&server.address, Visitor::new(&server.address), voronoi());
    record["names"] = json!(["é".repeat(100_000), "a\nb"]);
    let table = visitor.connect(address, &visitor.create(address, &record, &[])).unwrap().table;
    assert_eq!(table["summary"]["names"], json!(["é".repeat(39) + "…", "a b"]));
    assert!(table.to_string().len() < 2000);
}

/// A question about a grid of homes, which goes up by the route that surveys a file at once.
fn about_a_grid(visitor: &Visitor, address: &str, side: usize, question: Value) -> Value {
    let homes: String =
        (0..side * side).map(|home| format!("{},{},{}\n", home % side, home / side, 1 + home % 7)).collect();
    let body = format!("x,y,weight\n{homes}");
    let sent =
        request(address, "/api/sites/file?name=homes.csv", &[("cookie", &visitor.cookie)], Some(&body));
    let file: Value = serde_json::from_str(&sent.text).unwrap();
    assert_eq!(file["survey"]["roles"][0], "demand");
    json!({ "map": { "files": { "demand": file["id"] }, "options": { "crs": "plane" } }, "question": question })
}

#[test]
fn a_search_is_watched_and_stopped_by_its_own_visitor_alone() {
    let folder = TempDir::new().unwrap();
    let server = serve(&database(&folder));
    let (address, [owner, other]) = (&server.address, [(); 2].map(|()| Visitor::new(&server.address)));
    // No search proves twelve sites against twelve among four hundred.
    let question = json!({ "defend": { "wish": { "count": 12 }, "rival": 12 } });
    let mut inquiry = about_a_grid(&owner, address, 20, question);
    inquiry["map"]["files"]["candidates"] = inquiry["map"]["files"]["demand"].clone();
    let answer = std::thread::scope(|scope| {
        let asking = scope.spawn(|| owner.json(address, "sites/answer?ticket=5", Some(inquiry)));
        let is_searching =
            || owner.json(address, "sites/progress/5", None)["text"].to_string().contains("Searching");
        while !is_searching() && !asking.is_finished() {
            std::thread::sleep(Duration::from_millis(10));
        }
        assert!(other.json(address, "sites/progress/5", None).is_null());
        for (visitor, is_found) in [(&other, false), (&owner, true)] {
            assert_eq!(visitor.json(address, "sites/stop/5", Some(json!({}))), is_found);
        }
        asking.join().unwrap()
    });
    assert_eq!(answer["stopped"], true);
    assert!(answer["report"]["lines"].to_string().contains("No reply leaves us less than"), "{answer}");
    assert!(owner.json(address, "sites/progress/5", None).is_null());
}

#[test]
fn another_machine_is_refused_maps_that_would_take_too_much_memory() {
    let folder = TempDir::new().unwrap();
    let flags = ["--public-url", "https://games.example"];
    let server = Server::start(cargo_bin!("partita"), &database(&folder), &flags);
    let (address, visitor) = (&server.address, Visitor::new(&server.address));
    // Every one of nine million pairs counts in the gravity model.
    let question = json!({ "best": { "wish": { "objective": "huff", "count": 2 } } });
    let refusal = visitor.ask(address, "sites/answer", Some(about_a_grid(&visitor, address, 55, question)));
    assert!(refusal.status == 400 && refusal.text.contains("pairs"), "{}", refusal.text);

    // One row of a matrix serves every pair of the rows that share its ids.
    let send = |name: &str, text: String| {
        let sent = request(address, &format!("/api/sites/upload?name={name}"), &[], Some(&text));
        serde_json::from_str::<Value>(&sent.text).unwrap()
    };
    let rows = send("rows.csv", format!("id,weight\n{}", "a,1\n".repeat(3000)));
    let files = json!({ "demand": rows, "sites": rows, "costs": send("times.csv", "from_id,to_id,cost\na,a,1".into()) });
    let refusal = visitor.ask(address, "sites/owners", Some(json!({ "files": files, "options": {} })));
    assert!(refusal.text.contains("so many rows share an id"), "{}", refusal.text);

    // The size of a member stands 24 bytes into its entry of the zip's directory.
    let mut zip = include_bytes!("layers/town.zip").to_vec();
    let entry = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[entry + 24..][..4].copy_from_slice(&(40u32 << 20).to_le_bytes());
    let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
    let sent = agent.post(format!("http://{address}/api/sites/upload?name=town.zip")).send(&zip[..]);
    assert!(matches!(sent, Err(ureq::Error::StatusCode(413))), "{sent:?}");
}
