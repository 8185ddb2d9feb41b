//! `replay` and `play`, end to end. The reference cases were answered by an independent exact program.

mod common;

use common::{answer, failure, partita, refusal};
use partita_geometry::number::{parse, to_f64};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

fn record(rules: &str, moves: &str) -> String {
    format!(r#"{{"partita": 1, "rules": {{{rules}}}, "moves": [{moves}]}}"#)
}

#[test]
fn known_games_of_regions_replay() {
    #[derive(Deserialize)]
    struct Case {
        name: String,
        record: Box<RawValue>,
        scores: Option<Vec<Value>>,
        error: Option<String>,
        r#move: Option<u64>,
    }
    for case in serde_json::from_str::<Vec<Case>>(include_str!("reference/regions.json")).unwrap() {
        if let Some(scores) = case.scores {
            let number = |score: &Value| to_f64(&parse(score.to_string().trim_matches('"')).unwrap());
            let scores: Vec<f64> = scores.iter().map(number).collect();
            assert_eq!(answer("replay -", case.record.get())["scores"], json!(scores), "{}", case.name);
        } else {
            let error = failure("replay -", case.record.get(), 1);
            assert_eq!(
                json!([error["kind"], error["move"]]),
                json!([case.error, case.r#move]),
                "{}",
                case.name
            );
        }
    }
}

#[test]
fn bad_records_name_their_fault() {
    let (regions, bow_tie) = (r#""game": "regions""#, "[[0, 0], [1, 1], [1, 0], [0, 1]]");
    for (text, cause) in [
        (r#"{"partita": 1, "rules": "#.into(), "line 1"),
        (r#"{"partita": 2, "other": 0}"#.into(), "upgrade"),
        ("[".repeat(100_000), "a list"),
        (r#"{"partita": 1, "rules": "#.repeat(100_000), "line 1"),
        (String::new(), "nothing to read"),
        (record(regions, r#""point 0 one""#), "one"),
        (record(regions, r#""point 0 1/0""#), "1/0"),
        (record(regions, r#""point 0 1e999999999""#), "1e999999999"),
        (record(regions, r#""point 0 0 0""#), "2"),
        (record(r#""game": "regions", "dimenson": 3"#, ""), "`dimension`"),
        (record(r#""game": "chess""#, ""), "chess"),
        (record(&format!(r#""game": "voronoi", "board": {{"polygon": {bow_tie}}}"#), ""), "cross"),
        (record(r#""game": "give_take", "hyperplanes": [[1, 0], [-2, 0]], "budget": 9"#, ""), "same"),
    ] {
        let message = refusal("replay -", text);
        assert!(message.contains(cause), "`{cause}` is not in: {message}");
    }
    let late = record(r#""game": "regions", "moves_each": 1"#, r#""point 0 0", "point 0 1", "point 1 0""#);
    let error = failure("replay -", late, 1);
    assert_eq!(json!([error["kind"], error["move"]]), json!(["game_over", 3]));
}

#[test]
fn a_record_reads_the_same_however_it_was_saved() {
    let clean = std::fs::read_to_string(common::root().join("examples/regions.json")).unwrap();
    let windows = format!("\u{feff}\r\n{}\r\n", clean.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [windows.into_bytes(), utf16] {
        assert_eq!(answer("replay -", saved), answer("replay -", &*clean));
    }
}

#[test]
fn every_seat_plays_a_whole_game_that_its_seed_repeats() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("game.json");
    for preset in ["regions", "voronoi", "voronoi-alternate", "give-take", "give-take-budget"] {
        for [first, second] in [["random", "greedy"], ["greedy", "mirror"], ["engine:2", "shadow"]] {
            let line = format!("play {preset} --seat {first} --seat {second} --seed 5 --nodes 50");
            let played = answer(&format!("{line} --out {}", out.display()), "");
            assert_eq!(played["over"], true);
            assert_eq!(answer(&format!("{line} --threads 1"), ""), played, "{line}");
            assert_eq!(answer(&format!("replay {}", out.display()), "")["position"], played["position"]);
        }
    }
}

#[test]
fn a_person_can_mistype_undo_and_resign() {
    let typed = "pont 0 0\npoint 5 5\npoint 0.5 0.5\nundo\npoint 1/3 0.25\nresign\n";
    let state = answer("play voronoi --seat human --seat greedy", typed);
    assert_eq!(state["position"]["sites"][0], json!([["1/3", "0.25"]]));
    assert_eq!(state["winners"], json!([1]));
}

#[test]
fn a_name_stays_text_in_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("board.svg");
    let named = r#"{"partita": 1, "rules": {"game": "regions"}, "names": ["<b>", "\u001b[2J"], "moves": ["point 0 0"]}"#;
    assert!(!partita(&format!("replay - --picture {}", picture.display()), named, 0).contains('\u{1b}'));
    let svg = std::fs::read_to_string(picture).unwrap();
    assert!(svg.contains("<svg") && !svg.contains("<b>"));
}

#[test]
fn a_terminal_is_sent_no_control_codes_from_a_file() {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_partita"));
    let done = command.args(["arrangement", "count", "-"]).write_stdin("1 2 \x1b[2J").output().unwrap();
    assert!(String::from_utf8_lossy(&done.stderr).contains("[2J") && !done.stderr.contains(&0x1b));
}
