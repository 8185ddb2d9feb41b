//! What users script against and what they have stored. A snapshot may gain lines, and never lose one.
//! The files in `stored` were written by a release, and are never changed.

mod common;

use std::collections::BTreeSet;

use assert_cmd::cargo::cargo_bin;
use common::client::{Server, Visitor};
use common::{answer, partita};
use itertools::Itertools;
use serde_json::Value;

#[test]
fn help() {
    let own = |(command, help): (String, String)| {
        assert!(help.contains("Commands:") || help.contains("Example"), "`{command} --help` has no example");
        let shared =
            help.split("\n\n").find(|part| part.starts_with("Options of every") && !command.is_empty());
        shared.map_or(help.clone(), |shared| help.replace(&format!("\n\n{shared}"), ""))
    };
    insta::assert_snapshot!(common::helps("").into_iter().map(own).join("\n────\n"));
    assert!(partita("man", "", 0).contains(".SS partita voronoi best"));
    assert!(partita("completions bash", "", 0).contains("--min-distance"));
}

/// The path of every value with its type. The names of cells and counts are data, not keys.
fn shape(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(entries) => {
            return entries.iter().for_each(|(key, value)| {
                let key = if key.starts_with(char::is_lowercase) { key } else { "*" };
                shape(value, &format!("{path}.{key}"), found);
            });
        }
        Value::Array(items) => return items.iter().for_each(|item| shape(item, &format!("{path}[]"), found)),
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
    };
    found.insert(format!("  {path}: {kind}"));
}

#[test]
fn json_keys() {
    let map = "--region examples/sites/island.geojson --sites examples/sites/shops.csv --demand examples/sites/homes.csv";
    let town = "--roads examples/town/streets.geojson --sites examples/town/clinics.csv --demand examples/town/homes.csv";
    let lines = [
        "replay examples/regions.json",
        "replay examples/voronoi.json",
        "replay examples/give-take.json",
        "arrangement count examples/give-take/five-lines.txt",
        "arrangement cells examples/give-take/five-lines.txt",
        "arrangement formula --dimension 2 --boundaries 3",
        "voronoi score examples/voronoi/two.json",
        "voronoi winner --points 2 --box 1,1",
        "voronoi best examples/voronoi/two.json",
        "voronoi reply examples/voronoi/two.json",
        "voronoi open --points 2 --box 3,1",
        "voronoi from-sat examples/geodesic/formula.cnf",
        "give-take pebbles examples/give-take/five-lines.txt",
        "give-take solve examples/give-take/weights.json",
        "give-take census --lines 4",
        &format!("sites catchments {map}"),
        &format!("sites best {map} --goal demand"),
        &format!("sites defend {map} --goal demand --count 1 --rival 1"),
        &format!("sites best {town} --objective cover --within 600 --count 2 --curve"),
        &format!("sites fewest {town} --within 900"),
        &format!("sites close {town}"),
        "arrangement polynomial examples/give-take/five-lines.txt",
        "arrangement graph examples/give-take/five-lines.txt",
        "give-take from-sat examples/give-take/formula.cnf",
        "voronoi best examples/voronoi/manhattan.json --certificate",
        "voronoi reply examples/voronoi/two.json --gap 0.1 --shard 1/2",
        "voronoi value --points 1 --box 1,1 --gap 0.1",
        "match give-take --seat random --seat greedy --games 2 --seed 1",
    ];
    let described = |line: &&str| {
        let mut found = BTreeSet::new();
        shape(&answer(line, ""), "", &mut found);
        format!("{}\n{}", line.replace(map, "…").replace(town, "…"), found.iter().join("\n"))
    };
    insta::assert_snapshot!(lines.iter().map(described).join("\n"));
}

/// A game of each preset, so that a change of any rule shows as a difference.
#[test]
fn stored_records_replay() {
    let states = partita("replay crates/cli/tests/stored/records-1.jsonl", "", 0);
    insta::assert_snapshot!(states);
}

/// A copy of the released database, changed by some SQL. Its room is made new, or it would have expired.
fn released_database(folder: &tempfile::TempDir, sql: &str) -> std::path::PathBuf {
    let data = folder.path().join("games.db");
    std::fs::write(&data, include_bytes!("stored/database-1.sqlite")).unwrap();
    let sql = format!("UPDATE rooms SET created = unixepoch(); {sql}");
    rusqlite::Connection::open(&data).unwrap().execute_batch(&sql).unwrap();
    data
}

#[test]
fn a_stored_class_keeps_its_queue_and_its_results() {
    let folder = tempfile::tempdir().unwrap();
    let class = "UPDATE games SET room = (SELECT id FROM rooms),
            seating = json_set(seating, '$.seats[1].player.person', 'another')
            WHERE summary ->> 'game' = 'regions';
        INSERT INTO waiting SELECT id, 'absent', 'Cy' FROM rooms;
        INSERT INTO waiting SELECT id, owner, 'Ada' FROM rooms";
    let server = Server::start(cargo_bin!("partita"), &released_database(&folder, class), &[]);
    let (address, owner) = (&server.address, Visitor { cookie: format!("partita={}", "1".repeat(48)) });
    let route = format!("rooms/{}", owner.json(address, "rooms", None)[0]["id"].as_str().unwrap());
    let room = owner.open(address, &route).unwrap().table;
    let member = |member: &Value| format!("{} {}", member["name"], member["activity"]).replace('"', "");
    let members = room["members"].as_array().unwrap().iter().map(member).collect_vec();
    assert_eq!(members, ["Ada queued", "Cy queued", "Orange idle"]);
    assert_eq!((&room["queued"], &room["waiting"]), (&true.into(), &serde_json::json!(["Ada"])));
    let results = owner.ask(address, &format!("{route}/results.csv"), None).text;
    let rows = results.lines().skip(1).collect_vec();
    assert_eq!(rows, ["1,0,Blue,4.0,win,15,resign,Orange", "1,1,Orange,3.0,loss,15,resign,Orange"]);
}

#[test]
fn a_stored_database_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let data = released_database(&folder, "");
    let server = Server::start(cargo_bin!("partita"), &data, &[]);
    let (address, owner) = (&server.address, Visitor { cookie: format!("partita={}", "1".repeat(48)) });
    let games = owner.json(address, "games", None);
    let status = |game: &Value| {
        let table = owner.connect(address, game["id"].as_str().unwrap()).unwrap().table;
        assert_eq!((&table["summary"], &table["seats"][0]["occupant"]), (&game["summary"], &"you".into()));
        table["summary"]["status"].as_str().unwrap().to_owned()
    };
    let statuses = games.as_array().unwrap().iter().map(status).sorted().collect_vec();
    assert_eq!(statuses, ["Alice to move.", "Barney to move.", "Orange resigned. Blue wins."]);
    assert_eq!(owner.json(address, "rooms", None)[0]["title"], "A class");
}
