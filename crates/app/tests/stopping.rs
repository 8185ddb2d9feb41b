//! Every long request, on a job of minutes or more, under a budget that is cancelled or soon will be.

use std::f64::consts::TAU;
use std::time::Duration;

use itertools::Itertools;
use partita_app::game::ChooseRequest;
use partita_app::{Request, Subject, VerifyRequest, arrangement, give_take, sites, voronoi};
use partita_core::{Budget, Cancel, Result, json};
use partita_games::AnyPlaythrough;
use partita_maps::study::Question;
use partita_maps::{Role, Source};
use serde_json::{Value, json};

/// The response under a budget that is cancelled from the start, and under one that is cancelled on the way.
fn stopped<R: Request>(options: &Value, subject: &R::Subject) -> [Result<Value>; 2] {
    let request: R = json::read(&options.to_string()).unwrap();
    [0, 200].map(|ms| {
        let cancel = Cancel::default();
        // Time to use lifts the usual caps on effort, so nothing but the switch ends a search.
        let budget = Budget::new(0).with_time(Some(Duration::from_secs(3600))).with_cancel(&cancel);
        let switch = std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(ms));
            cancel.cancel();
        });
        if ms == 0 {
            switch.join().unwrap();
        }
        request.answer(subject, &budget).map(|response| json!(response))
    })
}

/// It answers, and the value at `path` marks the answer as a part.
#[track_caller]
fn marks<R: Request>(options: Value, subject: &R::Subject, path: &str, mark: impl Fn(&Value) -> bool) {
    for response in stopped::<R>(&options, subject) {
        assert!(mark(response.unwrap().pointer(path).unwrap()), "{options}");
    }
}

/// It fails, since a part of its work says nothing.
#[track_caller]
fn gives_up<R: Request>(options: Value, subject: &R::Subject) {
    for response in stopped::<R>(&options, subject) {
        assert!(response.unwrap_err().to_string().contains("stopped before it finished"), "{options}");
    }
}

fn read<S: Subject>(input: &Value) -> S {
    S::from_text(&input.to_string(), &Budget::default()).unwrap()
}

fn hyperplanes(count: usize, dimension: usize) -> Value {
    let make = json!({ "family": "random", "count": count, "dimension": dimension });
    let request: arrangement::MakeRequest = json::read(&make.to_string()).unwrap();
    json!(request.answer(&(), &Budget::new(0)).unwrap())
}

#[test]
fn every_long_request_obeys_its_budget() {
    let (yes, no, none) = (|mark: &Value| mark == true, |mark: &Value| mark == false, json!({}));
    marks::<arrangement::CellsRequest>(none.clone(), &read(&hyperplanes(110, 100)), "/complete", no);
    gives_up::<arrangement::CountRequest>(none.clone(), &read(&hyperplanes(60, 12)));
    gives_up::<arrangement::CountRequest>(none.clone(), &read(&hyperplanes(200, 100)));
    gives_up::<arrangement::PolynomialRequest>(none.clone(), &read(&hyperplanes(60, 12)));
    gives_up::<give_take::PebblesRequest>(json!({ "ranks_only": true }), &read(&hyperplanes(60, 12)));
    gives_up::<give_take::PebblesRequest>(none.clone(), &read(&hyperplanes(19, 17)));
    let mut rich = hyperplanes(16, 15);
    rich["pebbles"] = json!({});
    let cancel = Cancel::default();
    cancel.cancel();
    let cancelled = Budget::default().with_cancel(&cancel);
    let unread = partita_games::give_take::Position::from_text(&rich.to_string(), &cancelled);
    assert!(unread.unwrap_err().to_string().contains("stopped before it finished"));

    let start = |lines| json!({ "start": { "lines": lines } });
    let few = |done: &Value| done.as_u64().unwrap() < 10_000;
    marks::<give_take::CensusRequest>(json!({ "work": start(12) }), &(), "/done", few);
    marks::<give_take::CensusRequest>(json!({ "work": start(60) }), &(), "/proved/max", no);
    marks::<give_take::HuntRequest>(json!({ "work": start(16), "dimension": 16 }), &(), "/done", few);
    let census: give_take::CensusRequest = json::read(&json!({ "work": start(8) }).to_string()).unwrap();
    let census = json!(census.answer(&(), &Budget::new(0)).unwrap()).to_string();
    assert!(VerifyRequest {}.answer(&census, &cancelled).unwrap().unchecked.contains(&"max".into()));

    let grid = (0..400).map(|k| [k % 20 * 2 + 1, k / 20 * 2 + 1]).collect_vec();
    for metric in ["euclidean", "manhattan", "geodesic"] {
        let position = read(&json!({ "board": { "box": [40, 40] }, "metric": metric, "sites": [grid] }));
        let [best, _] = stopped::<voronoi::BestRequest>(&json!({ "gap": 1e-9 }), &position);
        assert_eq!(best.unwrap()["stopped"], true, "{metric}");
        marks::<voronoi::ReplyRequest>(json!({ "points": 30 }), &position, "/stopped", yes);
    }
    marks::<voronoi::OpenRequest>(json!({ "points": 60, "box": [1, 1] }), &(), "/stopped", yes);
    marks::<voronoi::ValueRequest>(json!({ "points": 3, "box": [1, 1] }), &(), "/proved", no);
    let few = read(&json!({ "board": { "box": [40, 40] }, "sites": [grid[..6]] }));
    marks::<voronoi::ReplyRequest>(json!({ "prove": true, "gap": 1e-6 }), &few, "/proved", no);

    let circle = (0..300).map(|k| (TAU * f64::from(k) / 300.0).sin_cos());
    let shops = format!(
        "x,y\n{}",
        circle.map(|(y, x)| format!("{},{}", 50.0 + 40.0 * x, 50.0 + 40.0 * y)).join("\n")
    );
    let region =
        r#"{"type": "Polygon", "coordinates": [[[0, 0], [100, 0], [100, 100], [50, 95], [0, 100], [0, 0]]]}"#;
    let file = |role| match role {
        Role::Region => Ok(Some(Source::new("region", region))),
        Role::Sites => Ok(Some(Source::new("shops", &*shops))),
        _ => Ok(None),
    };
    for (metric, count) in [("euclidean", 100), ("geodesic", 12)] {
        let options = json::read(&json!({ "crs": "plane", "metric": metric }).to_string()).unwrap();
        let study = sites::load(file, None, &options).unwrap();
        let wish = json!({ "count": count });
        marks::<Question>(json!({ "best": { "wish": wish } }), &study, "/stopped", yes);
        marks::<Question>(json!({ "defend": { "wish": wish, "rival": count } }), &study, "/stopped", yes);
    }

    let street =
        |line: u32| [(0..50).map(|k| [k, line]).collect_vec(), (0..50).map(|k| [line, k]).collect_vec()];
    let streets = json!({ "type": "MultiLineString", "coordinates": (0..50).flat_map(street).collect_vec() });
    let corners = |step| {
        format!("x,y\n{}", (0..2500).step_by(step).map(|k| format!("{},{}", k % 50, k / 50)).join("\n"))
    };
    let file = |role| match role {
        Role::Roads => Ok(Some(Source::new("streets", streets.to_string()))),
        Role::Demand => Ok(Some(Source::new("homes", corners(1)))),
        Role::Sites => Ok(Some(Source::new("shops", corners(1200)))),
        _ => Ok(None),
    };
    let study = sites::load(file, None, &json::read(r#"{"crs": "plane", "within": "4"}"#).unwrap()).unwrap();
    for objective in ["median", "center", "huff"] {
        let wish = json!({ "count": 60, "objective": objective, "curve": objective == "median" });
        marks::<Question>(json!({ "best": { "wish": wish } }), &study, "/stopped", yes);
    }
    marks::<Question>(json!({ "fewest": { "wish": {} } }), &study, "/stopped", yes);
    marks::<Question>(json!({ "defend": { "wish": { "count": 30 }, "rival": 30 } }), &study, "/stopped", yes);

    for preset in partita_games::presets::all() {
        let mut game = AnyPlaythrough::from_rules(preset.rules).unwrap();
        for _ in 0..5 {
            let choose: ChooseRequest = json::read(r#"{"seat": "engine"}"#).unwrap();
            let Ok(choice) = choose.answer(&game, &cancelled) else { break };
            game.play_text(json!(choice)["play"].as_str().unwrap(), None).unwrap();
        }
        assert!(game.record_line().contains("moves\":[\""), "{}", preset.name);
    }
}
