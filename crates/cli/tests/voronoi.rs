//! The `voronoi` commands, end to end. The reference cases were answered by independent programs in
//! exact arithmetic.

mod common;

use std::collections::BTreeMap;

use assert_cmd::cargo::cargo_bin_cmd;
use partita_geometry::Rational;
use partita_geometry::number::{fraction, parse, ratio};
use serde_json::value::RawValue;
use serde_json::{Value, json};

const TWO: &str = r#"{"board": {"box": [1, 1]}, "sites": [[[0.25, 0.5], [0.75, 0.5]], []]}"#;

fn answer(line: &str, input: &str) -> Value {
    common::answer(&format!("voronoi {line}"), input)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| value.as_str().unwrap().parse().unwrap())
}

/// Each case of a file, with the exact text of its position.
fn cases(file: &str) -> impl Iterator<Item = (Value, &str)> {
    let raw: Vec<BTreeMap<&str, &RawValue>> = serde_json::from_str(file).unwrap();
    let values: Vec<Value> = serde_json::from_str(file).unwrap();
    values.into_iter().zip(raw.into_iter().map(|case| case["position"].get()))
}

#[test]
fn known_positions_score_exactly() {
    for (case, position) in cases(include_str!("reference/share.json")) {
        let exact = json!({"areas": case["areas"], "neutral": case["neutral"]});
        let printed = answer("score -", position)["exact"].to_string();
        assert_eq!(printed.replace("/1\"", "\""), exact.to_string(), "{}", case["name"]);
    }
}

#[test]
fn known_best_points_lie_between_the_area_and_its_bound() {
    for (case, position) in cases(include_str!("reference/best.json")) {
        let (best, known) = (answer("best -", position), number(&case["area"]));
        let [area, bound] = ["area", "bound"].map(|key| number(&best[key]));
        assert!(known * (1.0 - 1e-12) <= bound && bound <= area * 1.0001, "{}: {best}", case["name"]);
    }
}

#[test]
fn known_openings_are_beaten_or_hold() {
    for (case, position) in cases(include_str!("reference/reply.json")) {
        let reply = answer("reply -", position);
        assert_eq!(reply["wins"], case["wins"], "{}", case["name"]);
        assert!(number(&reply["share"]) >= case["share"].as_f64().unwrap_or(0.0), "{}", case["name"]);
        partita_engines::verify(&reply.to_string(), &Default::default()).unwrap();
    }
}

#[test]
fn the_winner_changes_exactly_at_the_threshold() {
    for (points, sides, winner) in [
        (1, "1,1", "wilma"),
        (2, "1,0.866", "wilma"),
        (2, "0.867,1", "barney"),
        (10, "10,1.4142135623730950488", "wilma"),
        (10, "10,1.4142135623730950489", "barney"),
        (5, "7", "wilma"),
    ] {
        assert_eq!(answer(&format!("winner --points {points} --box {sides}"), "")["winner"], winner);
    }
}

/// The paper's row of cells 2 by 2r, with r = 1.7: its equations 4, 9 and 10, and its best step y*.
#[test]
fn a_point_beside_a_row_takes_what_the_paper_says() {
    let row = |black: &str| {
        format!(r#"{{"board": {{"box": [6, 3.4]}}, "sites": [[[1, 1.7], [3, 1.7], [5, 1.7]], [{black}]]}}"#)
    };
    let [r, x, y, two] = ["1.7", "0.1", "0.5", "2"].map(|text| parse(text).unwrap());
    let rise = &r * &y - (x.sqr() + y.sqr()) * ratio(1, 2);
    let wing = |x: Rational| (&rise + &x).sqr() / (&two * &y * (&two - x));
    let area = &two * &r - &y - x.sqr() / &y + wing(x.clone()) + wing(-x.clone());
    assert_eq!(answer("score -", &row("[3.1, 2.2]"))["exact"]["areas"][1], fraction(&area));

    let (best, step) = (answer("best - --gap 1e-9", &row("")), (6.8 - 2.0 * 8.89_f64.sqrt()) / 3.0);
    assert!((number(&best["at"][0]) - 3.0).abs() < 1e-4, "{best}");
    assert!(((number(&best["at"][1]) - 1.7).abs() - step).abs() < 1e-4, "{best}");
}

#[test]
fn the_manhattan_metric_has_a_proved_best_point_and_a_checked_reply() {
    assert_eq!(answer("best examples/voronoi/manhattan.json", "")["proved"], true);
    let reply = answer("reply examples/voronoi/manhattan.json", "");
    partita_engines::verify(&reply.to_string(), &Default::default()).unwrap();
}

#[test]
fn an_opening_is_printed_with_the_reply_that_it_faces() {
    let opening = answer("open --points 3 --box 3,1", "");
    assert_eq!(opening["points"], json!([["0.5", "0.5"], ["1.5", "0.5"], ["2.5", "0.5"]]));
    assert!(opening["proved"] == true && number(&opening["share"]) >= 0.5);
    partita_engines::verify(&opening["reply"].to_string(), &Default::default()).unwrap();
}

#[test]
fn answers_do_not_depend_on_the_threads() {
    for command in ["best -", "reply - --points 3 --seed 5"] {
        let [one, three] = [1, 3].map(|threads| answer(&format!("{command} --threads {threads}"), TWO));
        assert_eq!(one, three);
    }
}

#[test]
fn a_search_out_of_time_says_so_and_keeps_its_bound() {
    let best = answer("best - --time 1e-9", TWO);
    assert!(best["stopped"] == true && number(&best["bound"]) > 0.25476, "{best}");
}

#[test]
fn bad_input_is_named() {
    let square = |rest: &str| format!(r#"{{"board": {{"box": [1, 1]}}, {rest}}}"#);
    for (command, input, status, cause) in [
        ("best -", square(r#""sites": [[[0.5, 1.5]]]"#), 1, "sites[0][0]: (0.5, 1.5) is off the board"),
        ("reply -", square(r#""sites": [[[0.5, 0.5]], [["1/2", 0.5]]]"#), 1, "occupied by sites[0][0]"),
        ("score -", r#"{"board": {"box": [1, 0]}, "sites": []}"#.into(), 2, "no area"),
        ("best -", square(r#""sites": [[[0.5, 0.5]]], "min_distance": 1"#), 2, "`min_distance`"),
        ("reply -", square(r#""sites": [[[0.5, 0.5]]], "min_distance": 1"#), 2, "`min_distance`"),
        ("best - --gap 0", TWO.into(), 2, "--gap"),
        ("reply - --points 4000000000", TWO.into(), 2, "past the limit"),
        ("open --points 9 --box 1,1 --min-distance 2", String::new(), 2, "--min-distance 2"),
        ("winner --points 2 --box 1,-1", String::new(), 2, "no area"),
    ] {
        let printed = common::partita(&format!("voronoi {command} --json"), input, status);
        assert!(printed.contains(cause), "{command}: {printed}");
    }
}

#[test]
fn every_answer_can_be_drawn() {
    let folder = tempfile::tempdir().unwrap();
    for (command, words) in [
        ("score -", "Wilma 100%"),
        ("best -", "the best takes 25.48%"),
        ("reply -", "2 points wins"),
        ("open --points 2 --box 2,1", "opening"),
    ] {
        let file = folder.path().join("answer.svg");
        let mut partita = cargo_bin_cmd!("partita");
        partita.arg("voronoi").args(command.split(' ')).arg("--picture").arg(&file);
        partita.write_stdin(TWO).assert().success();
        assert!(std::fs::read_to_string(file).unwrap().contains(words), "{command}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_says_which_lines_got_no_answer() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let mut child = Command::new(env!("CARGO_BIN_EXE_partita"))
        .args(["voronoi", "reply", "-", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let position = r#"{"board": {"box": [1, 1]}, "sites": [[[0.3, 0.4], [0.6, 0.7]]]}"#;
    child.stdin.take().unwrap().write_all(format!("{position}\n").repeat(2000).as_bytes()).unwrap();
    // The unread answers fill the pipe, so it cannot finish before the signal.
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains("share"));
    assert!(Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success());
    let rest: Vec<String> = lines.collect();
    let told = format!("{} lines of stdin got no answer", 2000 - rest.len());
    assert!(rest.last().unwrap().contains(&told), "{:?}", rest.last());
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn verify_says_when_an_answer_has_nothing_to_check() {
    for line in ["voronoi best examples/voronoi/grid.json", "voronoi winner --points 2 --box 1,1"] {
        let printed = common::answer(line, "").to_string();
        assert!(common::refusal("verify -", printed).contains("cannot check this"), "{line}");
    }
}
