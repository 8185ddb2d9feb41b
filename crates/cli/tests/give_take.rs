//! The `arrangement` and `give-take` commands, end to end. The cases beside this file were answered by
//! independent programs in exact arithmetic.

use std::collections::BTreeMap;

use assert_cmd::cargo::cargo_bin_cmd;
use itertools::Itertools;
use serde_json::value::RawValue;
use serde_json::{Value, json};

const TRIANGLE: &str = "1 0 0\n0 1 0\n1 1 1\n";

/// Runs a command line on some input, checks its exit status, and returns what it prints.
fn partita(line: &str, input: &str, status: i32) -> String {
    let done =
        cargo_bin_cmd!("partita").args(line.split_whitespace()).write_stdin(input).assert().code(status);
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

fn answers(line: &str, input: &str) -> Vec<Value> {
    partita(&format!("{line} --json"), input, 0)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn answer(line: &str, input: &str) -> Value {
    answers(line, input).into_iter().exactly_one().unwrap()
}

fn refusal(line: &str, input: &str) -> String {
    let printed: Value = serde_json::from_str(&partita(&format!("{line} --json"), input, 2)).unwrap();
    printed["error"]["message"].as_str().unwrap().into()
}

/// Each case, with the exact text of its `key`.
fn cases(file: &str, key: &str) -> Vec<(Value, String)> {
    let text_of = |line| serde_json::from_str::<BTreeMap<&str, &RawValue>>(line).unwrap()[key].to_string();
    file.lines().map(|line| (serde_json::from_str(line).unwrap(), text_of(line))).collect()
}

#[test]
fn known_arrangements_are_counted_listed_and_ranked() {
    for (case, rows) in cases(include_str!("give_take/arrangements.jsonl"), "hyperplanes") {
        let count = answer("arrangement count -", &rows);
        assert_eq!(
            [&count["regions"], &count["bounded"]],
            [&case["regions"], &case["bounded"]],
            "{}",
            case["name"]
        );
        if case["name"] == "a repeated line" {
            assert!(count["note"].as_str().unwrap().contains("row 2 repeats row 1"));
            assert!(refusal("give-take pebbles -", &rows).contains("rows 1 and 2"));
        } else if case["f"].is_u64() && case["regions"].as_u64() < Some(2000) {
            for flag in ["", "--ranks-only"] {
                let least = answer(&format!("give-take pebbles - {flag}"), &rows);
                assert_eq!([&least["ranks"], &least["f"]], [&case["ranks"], &case["f"]], "{}", case["name"]);
            }
        }
    }
    let cells = answer("arrangement cells -", TRIANGLE);
    assert_eq!(cells["cells"][1], json!({"signs": "++-", "point": ["0.3", "0.3"], "bounded": true}));
    assert_eq!((cells["cells"].as_array().unwrap().len(), &cells["complete"]), (7, &json!(true)));
}

#[test]
fn known_positions_are_solved_as_json_lines_and_verified() {
    let cases = cases(include_str!("give_take/positions.jsonl"), "position");
    let solutions = answers("give-take solve -", &cases.iter().map(|(_, position)| position).join("\n"));
    for ((case, _), solution) in cases.iter().zip_eq(solutions) {
        assert_eq!(solution["winner"], case["winner"], "{}", case["name"]);
        assert_eq!(answer("verify -", &solution.to_string())["valid"], true);
    }
}

/// Users keep these files, so a change that fails here breaks the format.
#[test]
fn stored_answers_still_verify_and_stored_shards_still_resume() {
    let stored = include_str!("give_take/stored.jsonl");
    let verdicts = answers("verify -", stored);
    assert!(
        verdicts.len() == stored.lines().count() && verdicts.iter().all(|verdict| verdict["valid"] == true)
    );
    let (honest, doctored) = (r#""max":275"#, r#""max":276"#);
    let census = stored.lines().find(|line| line.contains(honest)).unwrap();
    assert!(partita("verify - --json", &census.replace(honest, doctored), 1).contains("false_certificate"));

    let resumed = answer("give-take census --resume -", include_str!("give_take/stopped-census.json"));
    assert_eq!(resumed["histogram"], answer("give-take census --lines 9", "")["histogram"]);
}

#[test]
fn a_pruned_census_keeps_the_top_of_the_histogram() {
    let top = answer("give-take census --lines 7 --at-least 109", "");
    assert_eq!([&top["histogram"], &top["diagrams"]], [&json!({"109": 196, "110": 14}), &Value::Null]);
    assert_eq!(answer("verify -", &top.to_string())["valid"], true);
    assert!(
        partita("give-take census --lines 7 --at-least 111 --time 0.05", "", 0).contains("no wiring diagram")
    );
}

#[test]
fn one_command_reads_what_another_prints() {
    let made = partita("arrangement make tangents --count 5", "", 0);
    let mut least = answer("give-take pebbles -", &made);
    assert_eq!(least["f"], 46);
    assert_eq!(answer("give-take solve -", &least.to_string())["winner"], "alice");
    least["pebbles"]["+++--"] = json!(3);
    let solution = answer("give-take solve -", &least.to_string());
    assert_eq!(solution["winner"], "bob");
    assert_eq!(answer("arrangement count -", &solution.to_string())["regions"], 16);
}

#[test]
fn a_record_is_solved_where_it_ends_even_in_mid_round() {
    let rules = json!({"game": "give_take", "hyperplanes": [[1, 0], [1, 1]], "budget": 5});
    let record = |moves: &[&str]| json!({"partita": 1, "rules": rules, "moves": moves}).to_string();
    assert!(refusal("give-take solve -", &record(&[])).contains("not placed"));
    let solution = answer("give-take solve -", &record(&["place ++=2 +-=1 --=2", "line 1"]));
    assert_eq!([&solution["winner"], &solution["certificate"]["take"]], ["alice", "-"]);
    assert_eq!(answer("verify -", &solution.to_string())["valid"], true);
    let lost = answer("give-take solve -", &record(&["place ++=2 +-=1 --=2", "line 1", "take +"]));
    assert_eq!((&lost["winner"], &lost["fastest"]), (&json!("bob"), &json!(0)));
}

#[test]
fn a_census_in_shards_equals_the_whole() {
    let whole = answer("give-take census --lines 6", "");
    let shards =
        ["2/2", "1/2"].map(|shard| answer(&format!("give-take census --lines 6 --shard {shard}"), ""));
    assert_eq!(answer("give-take census --merge -", &shards.iter().join("\n")), whole);
    assert!(refusal("give-take census --merge -", &shards[0].to_string()).contains("shard 1/2"));

    let stopped = answer("give-take census --lines 9 --time 0.000001 --threads 1", "");
    assert!(stopped["done"].as_u64() < stopped["tasks"].as_u64());
    let resumed = answer("give-take census --resume -", &stopped.to_string());
    assert_eq!([&resumed["min"], &resumed["max"], &resumed["diagrams"]], [181, 209, 112_018_190]);
    assert_eq!(answer("verify -", &resumed.to_string())["valid"], true);
}

#[test]
fn bad_input_is_named() {
    let position =
        |pebbles: &str| format!(r#"{{"hyperplanes": [[1, 0], [1, 1]], "pebbles": {{{pebbles}}}}}"#);
    let huge = partita("arrangement make random --count 5000", "", 0);
    for (line, input, named) in [
        ("arrangement count -", "1 0 0\n0 0 1", "line 2: the normal is zero"),
        ("arrangement count -", r#"{"hyperplanes": [[1, 0, 0], [1, 1]]}"#, "row 2 has 2 numbers"),
        ("arrangement cells -", "1 1e999999999 0", "exponent"),
        ("give-take solve -", &position(r#""++": 1, "-+": 1, "--": 1"#), "`-+` is no cell"),
        ("give-take solve -", &position(r#""++": 1, "--": 1"#), "cell +- is missing"),
        ("give-take solve -", &position(r#""++": 1, "+-": -1, "--": 1"#), "cell +- has `-1`"),
        ("give-take solve -", TRIANGLE, "needs `pebbles`"),
        ("give-take pebbles -", &huge, "MB"),
        ("give-take census --lines 13 --shard 1/9", "", "--search"),
        ("give-take census --lines 5 --shard 0/9", "", "no shard"),
        ("give-take hunt --lines 40", "", "2 to 16 lines"),
        ("arrangement make pencil --count 3 --dimension 3", "", "dimension 2"),
        ("arrangement formula --dimension 999999999 --boundaries 999999999", "", "digits"),
    ] {
        let message = refusal(line, input);
        assert!(message.contains(named), "{line}: {message}");
    }
}

#[test]
fn answers_are_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let position = answer("give-take pebbles -", TRIANGLE).to_string();
    for (line, input, shown) in [
        ("arrangement count -", TRIANGLE, "3 lines, 7 cells"),
        ("arrangement make grid --count 4 --dimension 3", "", "4 planes, 12 cells"),
        ("give-take pebbles -", "1 0\n1 1", "f = 5"),
        ("give-take solve -", &position, "Alice wins"),
        ("give-take census --lines 5", "", "f = 49"),
    ] {
        let path = folder.path().join("picture.svg");
        let mut command = cargo_bin_cmd!("partita");
        command
            .args(line.split_whitespace())
            .arg("--picture")
            .arg(&path)
            .write_stdin(input)
            .assert()
            .success();
        assert!(std::fs::read_to_string(path).unwrap().contains(shown), "{line}");
    }
}
