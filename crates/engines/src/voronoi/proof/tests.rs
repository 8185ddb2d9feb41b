//! The searches and the checkers share no code, so each tests the other. Both are held to the judge.

use itertools::Itertools;
use partita_core::{Budget, ErrorKind, seeded};
use partita_games::voronoi::Position;
use partita_geometry::number::{ratio, to_f64};
use rand::RngExt;
use serde_json::{Value as Json, json};

use super::{ProvedReply, Value};
use crate::verify;
use crate::voronoi::point::exact_gain;
use crate::voronoi::{bounded_best, reply};

fn position(file: &Json) -> Position {
    Position::read(&file.to_string()).unwrap()
}

fn two_points() -> Position {
    position(&json!({ "board": { "box": [1, 1] }, "sites": [[[0.25, 0.5], [0.75, 0.5]], []] }))
}

#[track_caller]
fn accepted(answer: &Json, key: &str) {
    let verified = verify(&answer.to_string(), &Budget::default());
    assert!(
        verified.as_ref().is_ok_and(|it| it.checked.contains(&key.into())),
        "{verified:?} {}",
        answer["position"]
    );
}

#[track_caller]
fn refuted(answer: &Json, path: &str, change: impl Fn(&Json) -> Json) {
    let mut forged = answer.clone();
    *forged.pointer_mut(path).unwrap() = change(answer.pointer(path).unwrap());
    let error = verify(&forged.to_string(), &Budget::default()).expect_err(path);
    assert_eq!(error.kind, ErrorKind::FalseCertificate, "{path}: {error}");
}

fn certified_best(position: &Position, gap: f64, budget: &Budget) -> Json {
    let (mut best, certificate) = bounded_best(position, 1, gap, true, budget).unwrap();
    let mut answer = json!(best.judged(position, 1));
    answer["position"] = json!(position.file());
    answer["certificate"] = json!(certificate);
    answer
}

/// Sites on a coarse grid, so that walls, diagonals and ties are common. The seats are interleaved, as in a game.
fn random_position(round: u64) -> Position {
    let mut rng = seeded(round, 0);
    let boards = [
        json!({ "box": [8, 8] }),
        json!({ "box": [8, 5] }),
        json!({ "torus": [8, 6] }),
        json!({ "polygon": [[0, 0], [8, 0], [8, 3], [5, 4], [7, 8], [0, 6]], "holes": [[[2, 2], [3.5, 2.5], [2, 4]]] }),
    ];
    let metric = ["euclidean", "manhattan"][(round / 4 % 2) as usize];
    let zoning = if round % 7 == 6 { 0.75 } else { 0.0 };
    let mut position = position(
        &json!({ "board": boards[round as usize % 4], "metric": metric, "min_distance": zoning, "sites": [] }),
    );
    let wanted = rng.random_range(1..=5);
    while position.sites().len() < wanted {
        let seat = usize::from(position.sites().len() == 3);
        let _ = position.place([0, 1].map(|_| ratio(rng.random_range(0..=8), 1)).into(), seat);
    }
    position
}

#[test]
fn a_certified_best_point_is_accepted_and_no_sampled_point_beats_its_bound() {
    for round in 0..32 {
        let (position, mut rng) = (random_position(round), seeded(round, 1));
        let answer = certified_best(&position, 1e-2, &Budget::new(round));
        assert_eq!(answer["proved"], true, "{round}: {} {}", answer["area"], answer["bound"]);
        accepted(&answer, "bound");
        refuted(&answer, "/bound", |_| json!(answer["area"].as_f64().unwrap() * 0.9999));
        for _ in 0..40 {
            // Just off the lattice, where the gain jumps.
            let point =
                [0, 1].map(|_| ratio(500 * rng.random_range(0..=16) + rng.random_range(-2..=2), 1000));
            let gain = exact_gain(&position, &point, 1).map_or(0.0, |gain| to_f64(&gain));
            assert!(gain <= answer["bound"].as_f64().unwrap(), "{round}: {point:?}");
        }
    }
}

#[test]
fn sites_that_nearly_meet_are_proved_under_the_manhattan_metric() {
    let nudged = |x: &str, digits: usize, last: u8| format!("{x:0<digits$}{last}");
    let twin = [nudged("0.66", 34, 6), nudged("0.91", 34, 7)];
    let nested = [nudged(&twin[0], 120, 3), nudged(&twin[1], 120, 5)];
    let sites = json!([[[0.66, 0.91], [0.74, 0.37], [0.69, 0.41], nested], [twin]]);
    let position = position(&json!({ "board": { "box": [1, 1] }, "metric": "manhattan", "sites": sites }));
    let answer = certified_best(&position, 1e-2, &Budget::new(0));
    assert_eq!(answer["proved"], true);
    accepted(&answer, "bound");
}

#[test]
fn a_proof_that_was_cut_short_still_holds() {
    for round in [0, 3, 5, 7] {
        let answer = certified_best(&random_position(round), 1e-9, &Budget::new(0).with_work(Some(30)));
        assert_eq!(answer["stopped"], true);
        accepted(&answer, "bound");
    }
}

#[test]
fn proved_replies_are_accepted_on_every_kind_of_board() {
    for round in [0, 1, 2, 3, 4, 9, 13] {
        let (position, budget) = (random_position(round), Budget::new(round).with_work(Some(3000)));
        let proved = ProvedReply::new(&position, Some(2), 0.02, None, &budget).unwrap();
        accepted(&json!(proved), "bound");
        refuted(&json!(proved), "/bound", |_| json!(proved.reply.share * 0.9999));
    }
}

#[test]
fn a_reply_that_a_wide_zone_holds_back_is_proved() {
    let zoned = position(&json!({ "board": { "box": [8, 8] }, "min_distance": 2, "sites": [[[7, 5]], []] }));
    let proved =
        ProvedReply::new(&zoned, Some(2), 0.02, None, &Budget::new(0).with_work(Some(20_000))).unwrap();
    assert!(proved.proved, "{} {}", proved.reply.share, proved.bound);
    accepted(&json!(proved), "bound");
}

#[test]
fn a_changed_bound_position_or_leaf_is_refuted() {
    let proved = ProvedReply::new(&two_points(), None, 2e-3, None, &Budget::new(0)).unwrap();
    assert!(proved.proved && (0.5052..0.5063).contains(&proved.bound));
    let answer = json!(proved);
    accepted(&answer, "bound");
    refuted(&answer, "/bound", |bound| json!(bound.as_f64().unwrap() - 2e-5));
    refuted(&answer, "/position/sites/0/0/0", |_| json!(0.26));
    refuted(&answer, "/certificate/trees", |trees| json!(trees.as_array().unwrap()[1..]));
    let trees = &proved.certificate.unwrap().trees;
    let (largest, mut rng) =
        (trees.iter().position_max_by_key(|tree| tree.nodes.len()).unwrap(), seeded(0, 0));
    let (path, nodes) = (format!("/certificate/trees/{largest}/nodes"), &trees[largest].nodes);
    for damaged in [
        &nodes[1..],
        &nodes[..nodes.len() - 1],
        ".",
        "z..",
        &format!("{nodes}."),
        &nodes.replacen('.', ".1", 1),
    ] {
        refuted(&answer, &path, |_| json!(damaged));
    }
    // Two leaves joined into the region that had to be cut.
    let forks =
        nodes.as_bytes().windows(3).positions(|three| three[0] != b'.' && three[1..] == *b"..").collect_vec();
    for _ in 0..8 {
        let fork = forks[rng.random_range(0..forks.len())];
        refuted(&answer, &path, |_| json!([&nodes[..fork], &nodes[fork + 2..]].concat()));
    }
}

#[test]
fn a_proof_improves_on_a_poor_reply() {
    let position = two_points();
    let poor = position.with(&[vec![ratio(0, 1); 2], vec![ratio(1, 1); 2]], 1).unwrap();
    let poor = super::super::Reply::of(&position, poor, false);
    let proved = ProvedReply::bounding(&position, poor, 2e-3, None, None, &Budget::new(0)).unwrap();
    assert!(proved.proved && proved.reply.share > 0.504);
}

#[test]
fn shards_resume_and_merge_into_one_proof() {
    let shard = |name: &str| {
        let short = Budget::new(0).with_work(Some(200));
        let begun = ProvedReply::new(&two_points(), None, 5e-3, Some(name.parse().unwrap()), &short).unwrap();
        json!(ProvedReply::resumed(&json!(begun).to_string(), None, &Budget::new(0)).unwrap()).to_string()
    };
    let shards = ["2/3", "3/3", "1/3"].map(shard);
    assert!(verify(&shards[0], &Budget::default()).unwrap_err().to_string().contains("only a shard"));
    let whole = ProvedReply::merged(&shards.each_ref().map(String::as_str)).unwrap();
    assert!(whole.proved);
    accepted(&json!(whole), "bound");
    assert!(
        ProvedReply::merged(&[&shards[0], &shards[1]]).unwrap_err().to_string().contains("lacks shard 1/3")
    );
    let damaged = shards[0].replacen("\"nodes\":\"", "\"nodes\":\"a", 1);
    assert!(
        ProvedReply::resumed(&damaged, None, &Budget::new(0)).unwrap_err().to_string().contains("damaged")
    );
}

#[test]
fn a_value_is_accepted_and_no_opening_gets_below_it() {
    let sides = [ratio(2, 1), ratio(19, 10)];
    let shard = |name: &str| {
        json!(Value::new(2, &sides, 0.05, Some(name.parse().unwrap()), &Budget::new(0)).unwrap()).to_string()
    };
    let rough = Value::merged(&[&shard("1/2"), &shard("2/2")]).unwrap();
    let value = Value::resumed(&json!(rough).to_string(), Some(0.02), &Budget::new(0)).unwrap();
    assert!(rough.proved && value.proved && value.upper - value.lower <= 0.02 && value.upper > 0.5);
    let answer = json!(value);
    accepted(&answer, "lower");
    refuted(&answer, "/lower", |lower| json!(lower.as_f64().unwrap() + 1e-4));
    refuted(&answer, "/upper", |upper| json!(upper.as_f64().unwrap() - 1e-4));
    refuted(&answer, "/box/1", |_| json!(2));
    refuted(&answer, "/opening/0/1", |_| json!(0.9));
    let largest = value.certificate.openings.iter().position_max_by_key(|tree| tree.nodes.len()).unwrap();
    refuted(&answer, &format!("/certificate/openings/{largest}/replies/0/0"), |_| json!([0, [1, 1]]));
    let mut rng = seeded(0, 0);
    for _ in 0..4 {
        let near = [0.5, 1.5].map(|x| [x, 0.95].map(|x| x + rng.random_range(-0.02..0.02)));
        let opening = position(&json!({ "board": { "box": [2, 1.9] }, "sites": [near] }));
        assert!(reply(&opening, None, &Budget::new(0).with_work(Some(100))).unwrap().share >= value.lower);
    }
}

#[test]
fn a_poor_opening_gives_way_to_one_that_the_cover_meets() {
    let poor = position(&json!({ "board": { "box": [1, 1] }, "sites": [[[0.3, 0.5], [0.7, 0.5]], []] }));
    let found = reply(&poor, None, &Budget::new(0)).unwrap();
    assert!(found.share > 0.59);
    let value = Value::enclosing((poor, found), 0.03, None, (None, None), &Budget::new(0)).unwrap();
    assert!(value.proved && value.upper < 0.52, "{} {}", value.lower, value.upper);
    accepted(&json!(value), "lower");
}

#[test]
fn under_the_manhattan_metric_barney_wins_exactly_below_an_aspect_of_n() {
    for (count, height, wins) in
        [(2, "2", false), (2, "2.000001", true), (3, "1.5", false), (3, "2.000000001", true), (4, "3", true)]
    {
        let row = (0..count).map(|k| {
            json!([
                2 * k + 1,
                (height.parse::<partita_geometry::Number>().unwrap().0 * ratio(1, 2)).to_string()
            ])
        });
        let opening = position(
            &json!({ "board": { "box": [2 * count, height] }, "metric": "manhattan", "sites": [row.collect_vec()] }),
        );
        assert_eq!(
            reply(&opening, None, &Budget::new(0).with_work(Some(20))).unwrap().wins,
            wins,
            "{count} {height}"
        );
    }
    for round in (4..60).filter(|round| round % 8 == 4 && round % 7 != 6) {
        let sites = random_position(round)
            .points_of(0)
            .map(|site| site.iter().map(to_f64).collect_vec())
            .collect_vec();
        let opening =
            position(&json!({ "board": { "box": [8, 8] }, "metric": "manhattan", "sites": [sites] }));
        let plan = crate::voronoi::exact_reply::finish(&opening);
        assert!(plan.is_some() || sites == [[4.0, 4.0]], "{sites:?}");
    }
}
