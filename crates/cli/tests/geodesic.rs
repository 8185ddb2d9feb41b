//! The geodesic metric and `voronoi from-sat`, from the command line.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

const FORMULA: &str = include_str!("../../../examples/geodesic/formula.cnf");
const UNSATISFIABLE: &str = include_str!("../../../examples/geodesic/unsatisfiable.cnf");
const LAKE: &str = include_str!("../../../examples/geodesic/lake.json");

/// The JSON answer of a command that reads `input` and ends with `status`.
fn run(command: &str, input: impl ToString, status: i32) -> Value {
    let mut partita = cargo_bin_cmd!("partita");
    let done = partita.args(command.split(' ')).args(["-", "--json"]).write_stdin(input.to_string()).assert();
    serde_json::from_slice(&done.code(status).get_output().stdout).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn barneys_area(position: &Value) -> f64 {
    number(&run("voronoi score", position, 0)["areas"][1])
}

#[test]
fn reference_positions_score_as_given() {
    for case in serde_json::from_str::<Vec<Value>>(include_str!("reference/geodesic.json")).unwrap() {
        let (score, mut board) = (run("voronoi score", &case["position"], 0), 0.0);
        for key in ["/areas/0", "/areas/1", "/neutral"] {
            let [got, wanted] = [&score, &case].map(|answer| number(answer.pointer(key).unwrap()));
            assert!((got - wanted).abs() < 1e-6, "{}: {key} is {got}", case["name"]);
            board += got;
        }
        assert!(number(&score["error_bound"]) < 1e-9 * board, "{}", case["name"]);
    }
}

#[test]
fn the_best_point_gains_what_it_says() {
    let mut position: Value = serde_json::from_str(LAKE).unwrap();
    let (best, before) = (run("voronoi best --gap 0.02", &position, 0), barneys_area(&position));
    position["sites"][1].as_array_mut().unwrap().push(best["at"].clone());
    let area = number(&best["area"]);
    assert!((barneys_area(&position) - before - area).abs() < 1e-8, "{best}");
    assert!((area..=1.0201 * area).contains(&number(&best["bound"])), "{best}");
}

#[test]
fn a_reply_holds_the_share_that_it_says() {
    let mut position: Value = serde_json::from_str(LAKE).unwrap();
    let reply = run("voronoi reply", LAKE, 0);
    assert_eq!((reply["points"].as_array().unwrap().len(), &reply["wins"]), (2, &json!(true)));
    position["sites"][1].as_array_mut().unwrap().extend(reply["points"].as_array().unwrap().iter().cloned());
    assert!((barneys_area(&position) / 1776.0 - number(&reply["share"])).abs() < 1e-9, "{reply}");
}

#[test]
fn a_printed_assignment_reaches_the_threshold_only_if_it_satisfies() {
    for (values, unsatisfied) in [("0101", vec![]), ("0110", vec![3])] {
        let answer = run(&format!("voronoi from-sat --assign {values}"), FORMULA, 0);
        let reaches = barneys_area(&answer["position"]) >= number(&answer["threshold"]);
        assert_eq!(reaches, unsatisfied.is_empty(), "{values}");
        assert_eq!(answer["assignment"]["wins"], reaches);
        assert_eq!(answer["assignment"]["unsatisfied"], json!(unsatisfied));
    }
}

#[test]
fn a_reply_solves_the_formula_if_it_can_be_solved() {
    for (formula, satisfiable) in [(FORMULA, true), (UNSATISFIABLE, false)] {
        let answer = run("voronoi from-sat", formula, 0);
        let (reply, mut position) = (run("voronoi reply", &answer, 0), answer["position"].clone());
        position["sites"][1] = reply["points"].clone();
        assert_eq!(answer["points"], reply["points"].as_array().unwrap().len());
        assert_eq!(barneys_area(&position) >= number(&answer["threshold"]), satisfiable);
        assert_eq!(reply["wins"], satisfiable);
    }
}

#[test]
fn equal_counts_give_barney_as_many_points_as_wilma() {
    let answer = run("voronoi from-sat --equal-counts", FORMULA, 0);
    assert_eq!(answer["points"], answer["position"]["sites"][0].as_array().unwrap().len());
}

#[test]
fn unusable_formulas_and_assignments_are_refused_with_the_cause() {
    for (command, formula, cause) in [
        ("voronoi from-sat", "p cnf 3 3\n1 2 3 0\n-1 2 3 0\n1 -2 3 0", "not planar: clauses 1, 2 and 3"),
        ("voronoi from-sat", "p cnf 4 1\n1 2 3 4 0", "line 2"),
        ("voronoi from-sat --assign 01", FORMULA, "--assign"),
    ] {
        let error = run(command, formula, 2);
        assert!(error["error"]["message"].as_str().unwrap().contains(cause), "{error}");
    }
}
