//! Requests as a front end makes them: options as JSON, and a subject as text.

use itertools::Itertools;
use partita_app::game::{AdviceRequest, ChooseRequest, StateRequest};
use partita_app::{FileFormat, Request, Subject, VerifyRequest, arrangement, give_take, voronoi};
use partita_core::{Budget, ErrorKind, Result, json};
use partita_games::AnyPlaythrough;
use serde_json::{Value, json};

const THREE_LINES: &str = "1 0 0\n0 1 0\n1 1 1\n";

fn ask_about<R: Request>(options: Value, subject: &R::Subject) -> Result<Value> {
    let response = json::read::<R>(&options.to_string())?.answer(subject, &Budget::new(0))?;
    Ok(json!(response))
}

fn ask<R: Request<Subject: Subject>>(options: Value, text: &str) -> Result<Value> {
    ask_about::<R>(options, &R::Subject::from_text(text, &Budget::default())?)
}

#[test]
fn the_formula_agrees_with_the_count_in_general_position() -> Result<()> {
    for (dimension, count) in (1..=4).cartesian_product(1..=6) {
        let family = json!({ "family": "random", "count": count, "dimension": dimension });
        let made = ask::<arrangement::MakeRequest>(family, "")?;
        let counted = ask::<arrangement::CountRequest>(json!({}), &made.to_string())?;
        let formula =
            ask::<arrangement::FormulaRequest>(json!({ "dimension": dimension, "boundaries": count }), "")?;
        assert_eq!([&counted["regions"], &counted["bounded"]], [&formula["regions"], &formula["bounded"]]);
    }
    let formula = |dimension, boundaries| {
        arrangement::FormulaRequest { dimension, boundaries }.answer(&(), &Budget::default())
    };
    assert_eq!(formula(3, 0)?.bounded.0, 0u8.into());
    assert_eq!(serde_json::to_string(&formula(70, 70)?.regions).unwrap(), (1u128 << 70).to_string());
    Ok(())
}

#[test]
fn a_response_is_the_subject_of_the_next_request() -> Result<()> {
    let mut least = ask::<give_take::PebblesRequest>(json!({}), THREE_LINES)?;
    let ranks = ask::<give_take::PebblesRequest>(json!({ "ranks_only": true }), THREE_LINES)?;
    assert_eq!([&least["f"], &ranks["f"], &ranks["pebbles"]], [&json!(16), &json!(16), &Value::Null]);
    // Front ends stamp a response with the version, by which a reader knows to pass over its other keys.
    least["version"] = env!("CARGO_PKG_VERSION").into();
    let mut solution = ask::<give_take::SolveRequest>(json!({}), &least.to_string())?;
    assert_eq!(solution["winner"], "alice");
    assert_eq!(ask::<VerifyRequest>(json!({}), &solution.to_string())?["valid"], true);
    solution["winner"] = "bob".into();
    assert_eq!(
        ask::<VerifyRequest>(json!({}), &solution.to_string()).unwrap_err().kind,
        ErrorKind::FalseCertificate
    );
    Ok(())
}

#[test]
fn shards_merge_into_the_whole_census() -> Result<()> {
    let census = |work: Value| ask::<give_take::CensusRequest>(json!({ "work": work }), "");
    let whole = census(json!({ "start": { "lines": 5 } }))?;
    assert_eq!(whole["diagrams"], 62);
    let shard = |shard| census(json!({ "start": { "lines": 5, "shard": shard } }));
    assert_eq!(census(json!({ "merge": [shard("1/2")?, shard("2/2")?] }))?, whole);
    assert_eq!(shard("1/1")?["shard"], "1/1", "a shard that was asked for is not merged");
    assert_eq!(census(json!({ "resume": shard("1/1")? }))?, whole);
    Ok(())
}

#[test]
fn omitted_options_have_defaults_and_unknown_ones_are_refused() -> Result<()> {
    let open = |options| ask::<voronoi::OpenRequest>(options, "");
    let spelled_out = json!({ "points": 2, "box": [5, 1], "against": 2, "min_distance": 0 });
    assert_eq!(open(json!({ "points": 2, "box": [5, 1] }))?, open(spelled_out)?);
    let misspelt = open(json!({ "points": 2, "box": [5, 1], "againts": 1 })).unwrap_err();
    assert!(misspelt.to_string().contains("did you mean `against`?"));
    Ok(())
}

#[test]
fn every_game_answers_the_same_questions() -> Result<()> {
    for preset in ["regions", "voronoi", "give-take"] {
        let mut so_far = AnyPlaythrough::from_rules(partita_games::presets::named(preset).unwrap().rules)?;
        while so_far.turn().is_some() {
            let choice = ask_about::<ChooseRequest>(json!({ "seat": "random" }), &so_far)?;
            so_far.play_text(choice["play"].as_str().unwrap(), None)?;
        }
        let state = StateRequest {}.answer(&so_far, &Budget::default())?;
        let file = |extension| StateRequest::file(&so_far, &state, FileFormat::of(extension).unwrap());
        assert!(file("svg")?.unwrap().starts_with(b"<svg") && file("csv")?.is_none());
        let options = json!({ "source": { "record": so_far.record_line() }, "ms": 1, "evaluate": true });
        let advice = ask_about::<AdviceRequest>(options, &so_far)?;
        assert_eq!(
            [&advice["play"], &advice["lead"]],
            [&Value::Null, &json!(state.scores[0] - state.scores[1])]
        );
    }
    Ok(())
}
