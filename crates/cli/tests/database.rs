//! The server's database through stops, backups and restores.
#![cfg(unix)]

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use assert_cmd::cargo::cargo_bin;
use common::client::{SHUTTLE, Server, Visitor};
use itertools::Itertools;
use rand::RngExt;
use serde_json::{Value, json};
use tempfile::TempDir;

fn serve(data: &Path) -> Server {
    Server::start(cargo_bin!("partita"), data, &[])
}

fn line(command: &str, file: &Path, data: &Path) -> String {
    format!("{command} {} --data {}", file.display(), data.display())
}

fn files_in(folder: &TempDir) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    names.sorted().collect()
}

/// Some endless games in a new database, and how many moves of each were acknowledged.
struct Games {
    folder: TempDir,
    visitor: Visitor,
    games: Vec<(String, AtomicU64)>,
}

impl Games {
    fn new(count: usize) -> Self {
        let folder = TempDir::new().unwrap();
        let server = serve(&folder.path().join("games.db"));
        let visitor = Visitor::new(&server.address);
        let rules = json!({ "game": "give_take", "hyperplanes": [[1, 0]], "pebbles": { "+": 2, "-": 2 }, "rounds": 5000 });
        let create =
            |_| (visitor.create(&server.address, &json!({ "partita": 1, "rules": rules }), &[]), 0.into());
        Self { games: (0..count).map(create).collect(), folder, visitor }
    }

    fn data(&self) -> PathBuf {
        self.folder.path().join("games.db")
    }

    fn acknowledged(&self) -> Vec<u64> {
        self.games.iter().map(|(_, known)| known.load(SeqCst)).collect()
    }

    /// How many moves of each game a database has.
    fn kept_in(&self, data: &Path) -> Vec<u64> {
        let server = serve(data);
        let played = |(id, _): &(String, _)| {
            self.visitor.connect(&server.address, id).unwrap().table["summary"]["played"].as_u64()
        };
        self.games.iter().map(|game| played(game).unwrap()).collect()
    }

    /// Serves them, and gives the server to `stop` once all are being moved in as fast as it allows.
    fn under_load(&self, stop: impl FnOnce(Server)) {
        let server = serve(&self.data());
        let (address, (moving, all_moving)) = (server.address.clone(), std::sync::mpsc::channel::<()>());
        std::thread::scope(|scope| {
            for (id, known) in &self.games {
                let (address, mut moving) = (&address, Some(moving.clone()));
                scope.spawn(move || {
                    // A socket that passes its rate is closed, and another is opened.
                    while let Some(mut seat) = self.visitor.connect(address, id) {
                        let mut played = seat.table["summary"]["played"].as_u64().unwrap();
                        let before = known.swap(played, SeqCst);
                        assert!(
                            (before..=before + 1).contains(&played),
                            "{before} moves were acknowledged and {played} kept"
                        );
                        while seat
                            .play(SHUTTLE[played as usize % 4], played)
                            .is_some_and(|answer| answer == "ok")
                        {
                            played += 1;
                            known.store(played, SeqCst);
                            moving.take();
                        }
                    }
                });
            }
            drop(moving);
            assert_eq!(
                all_moving.recv_timeout(Duration::from_secs(60)),
                Err(std::sync::mpsc::RecvTimeoutError::Disconnected)
            );
            stop(server);
        });
    }
}

/// Each restart checks that no acknowledged move is missing.
fn stop_under_load(stops: usize) {
    let (games, copies, mut rng) = (Games::new(6), TempDir::new().unwrap(), partita_core::seeded(0, 0));
    let holds = |data: &Path, least: Vec<u64>| {
        let kept = games.kept_in(data);
        assert!(kept.iter().zip(&least).all(|(kept, least)| kept >= least), "{kept:?} of {least:?}");
    };
    for stop in 0..stops {
        let (signal, backs_up) = (["KILL", "INT", "KILL", "TERM"][stop % 4], stop % 3 == 0);
        let (copy, mut before) = (copies.path().join(format!("{stop}.db")), Vec::new());
        games.under_load(|server| {
            before = games.acknowledged();
            std::thread::scope(|scope| {
                // The stop falls before, during or after the backup.
                let _backup = backs_up
                    .then(|| scope.spawn(|| common::answer(&line("backup", &copy, &games.data()), "")));
                std::thread::sleep(Duration::from_micros(rng.random_range(0..60_000)));
                assert_eq!(server.stop(signal).success(), signal != "KILL");
            });
        });
        if backs_up {
            holds(&copy, before);
        } else if signal != "KILL" {
            assert_eq!(files_in(&games.folder), ["games.db"]);
        }
        if signal != "KILL" {
            let plain = copies.path().join(format!("{stop}-plain.db"));
            fs::copy(games.data(), &plain).unwrap();
            holds(&plain, games.acknowledged());
        }
    }
    holds(&games.data(), games.acknowledged());
    println!("{stops} stops lost none of {} moves", games.acknowledged().iter().sum::<u64>());
}

#[test]
fn no_acknowledged_move_is_lost_over_kills_interrupts_and_backups() {
    stop_under_load(12);
}

#[test]
#[ignore = "the same at length"]
fn no_acknowledged_move_is_lost_over_a_hundred_stops() {
    stop_under_load(100);
}

#[test]
fn a_restore_takes_the_place_of_a_killed_server_and_loses_neither_database() {
    let (games, elsewhere) = (Games::new(2), TempDir::new().unwrap());
    let (data, copy) = (games.data(), elsewhere.path().join("copy.db"));
    games.under_load(|server| assert!(server.stop("INT").success()));
    assert_eq!(common::answer(&line("backup", &copy, &data), "")["games"], 2);
    assert!(common::refusal(&line("backup", &copy, &data), "").contains("exists"));
    assert_eq!([files_in(&games.folder), files_in(&elsewhere)], [["games.db"], ["copy.db"]]);
    let (backed_up, restore) = (games.kept_in(&data), line("restore", &copy, &data));
    games.under_load(|_server| assert!(common::refusal(&restore, "").contains("another `partita serve`")));
    let replaced = common::answer(&restore, "")["replaced"].take();
    assert_eq!(games.kept_in(&data), backed_up);
    assert!(games.kept_in(replaced.as_str().unwrap().as_ref()) >= games.acknowledged());

    fs::write(&data, "damaged ".repeat(1000)).unwrap();
    let new = elsewhere.path().join("new.db");
    assert_eq!(common::answer(&line("restore", &copy, &new), "")["replaced"], Value::Null);
    assert!(common::answer(&restore, "")["replaced"].as_str().unwrap().ends_with("games.db.replaced-2"));
    assert_eq!([games.kept_in(&data), games.kept_in(&new)], [backed_up.clone(), backed_up]);
}

#[test]
fn a_bad_backup_replaces_nothing() {
    let games = Games::new(1);
    let (data, bad) = (games.data(), games.folder.path().join("bad.db"));
    games.under_load(|server| assert!(server.stop("TERM").success()));
    let whole = fs::read(&data).unwrap();
    assert!(common::refusal(&line("restore", &bad, &data), "").contains("no database"));
    assert!(common::refusal(&line("restore", &data, &data), "").contains("itself"));
    for bytes in [&b""[..], b"my notes", &whole[..whole.len() / 2]] {
        fs::write(&bad, bytes).unwrap();
        assert!(common::refusal(&line("restore", &bad, &data), "").contains("bad.db"));
        assert!(fs::read(&data).unwrap() == whole);
    }
    let new = games.folder.path().join("new.db");
    common::refusal(&line("restore", &bad, &new), "");
    assert!(!new.exists());
}

#[test]
fn a_second_server_is_refused_through_a_link() {
    let folder = TempDir::new().unwrap();
    let [data, link] = ["games.db", "link.db"].map(|name| folder.path().join(name));
    let _first = serve(&data);
    std::os::unix::fs::symlink(&data, &link).unwrap();
    let mut second = assert_cmd::Command::new(cargo_bin!("partita"));
    let second = second
        .args(["serve", "--port", "0", "--no-open", "--data"])
        .arg(link)
        .timeout(Duration::from_secs(60));
    assert!(
        String::from_utf8_lossy(&second.assert().code(2).get_output().stderr)
            .contains("another `partita serve`")
    );
}

/// Version 2 knows its games by their digests, so a change in those must come with a migration.
#[test]
fn a_stored_database_of_version_2_serves_its_long_game() {
    let folder = TempDir::new().unwrap();
    let data = folder.path().join("games.db");
    fs::write(&data, include_bytes!("stored/database-2.sqlite")).unwrap();
    let server = serve(&data);
    let (address, owner) = (&server.address, Visitor { cookie: format!("partita={}", "1".repeat(48)) });
    let listed = owner.json(address, "games", None)[0].take();
    let id = listed["id"].as_str().unwrap();
    // Judging its 298 boundaries again would take longer than the server allows a request.
    let download = owner.ask(address, &format!("games/{id}/record"), None).text;
    let review = owner.json(address, "review", Some(serde_json::from_str(&download).unwrap()));
    let drawn = owner.ask(address, "picture/svg", Some(json!({ "record": download, "at": 297 })));
    assert!(drawn.text.contains("Regions after 297 moves"), "{}", drawn.text);
    let table = owner.connect(address, id).unwrap().table;
    assert_eq!((&table["summary"], &table["steps"]), (&listed["summary"], &review["steps"]));
    assert_eq!(table["summary"]["played"], 298);
}
