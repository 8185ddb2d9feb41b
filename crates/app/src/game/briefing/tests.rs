use partita_core::seeded;
use partita_games::presets;
use serde_json::{Value, json};

use super::*;

fn briefing(record: Value) -> Briefing {
    let mut record = record;
    record["partita"] = 1.into();
    Briefing::of(&AnyPlaythrough::from_record(&record.to_string(), None).unwrap())
}

fn outcome(rules: Value, moves: &[&str]) -> String {
    briefing(json!({ "rules": rules, "moves": moves })).outcome.unwrap()
}

#[test]
fn a_win_with_less_land_is_put_down_to_the_handicap() {
    let rules = |order| json!({ "game": "voronoi", "points": [1, 1], "order": order, "handicap": [0.3, 0] });
    let moves = ["point 0.2 0.5", "point 0.6 0.5"];
    assert_eq!(
        outcome(rules("alternate"), &moves),
        "Wilma scores 0.7 (0.4 land + 0.3 handicap), and Barney scores 0.6 (0.6 land). \
         The handicap decided it."
    );
    assert_eq!(
        outcome(rules("one_round"), &moves),
        "With the handicap, Barney needed more than 65% of the board, and took 60%."
    );
}

#[test]
fn a_close_result_shows_the_digits_that_decide_it() {
    let rules = json!({ "game": "voronoi", "points": [1, 1] });
    let close = outcome(rules.clone(), &["point 0.5 0.5", "point 0.500002 0.5"]);
    assert_eq!(close, "Barney needed more than 50% of the board, and took 49.9999%.");
    let level = outcome(rules, &["point 0.25 0.5", "point 0.75 0.5"]);
    assert_eq!(level, "Barney needed more than 50% of the board, and took 50%.");
}

#[test]
fn every_way_of_ending_is_explained() {
    let points = ["point 0 0", "point 1 0"];
    assert_eq!(
        outcome(json!({ "game": "regions", "moves_each": 1 }), &points),
        "Blue and Orange are level at 0."
    );
    let line =
        json!({ "game": "give_take", "hyperplanes": [[1, 0]], "pebbles": { "+": 1, "-": 2 }, "rounds": 1 });
    assert_eq!(outcome(line.clone(), &["line 1", "take +"]), "A cell was emptied in round 1 of 1.");
    assert_eq!(outcome(line, &["line 1", "take -"]), "Alice lasted 1 round, and no cell was emptied.");
    let resigned = |players| {
        let (rules, end) =
            (json!({ "game": "regions", "players": players }), json!({ "reason": "resign", "seat": 0 }));
        briefing(json!({ "rules": rules, "moves": ["point 0 0"], "end": end })).outcome.unwrap()
    };
    assert_eq!(resigned(2), "Blue did not finish, and so loses whatever the score.");
    assert_eq!(resigned(3), "Blue is out, and the highest score among the others wins.");
    let crowded = json!({ "game": "voronoi", "order": "alternate", "min_distance": 2 });
    assert!(outcome(crowded, &["point 0.5 0.5"]).starts_with("No room was left"));
}

#[test]
fn what_is_left_counts_down_for_each_seat() {
    let rules =
        json!({ "game": "regions", "players": 3, "moves_each": 2, "opening": 2, "max_boundaries": 1 });
    let Briefing { seats, progress, dealt, .. } = briefing(json!({ "rules": rules, "moves": ["point 0 0"] }));
    let left: Vec<_> = seats.into_iter().filter_map(|seat| seat.left).collect();
    assert_eq!(left, ["1 move left", "2 moves left", "2 moves left"]);
    assert_eq!((progress.unwrap().as_str(), dealt), ("Move 2 of 6, 1 boundary left", 1));
}

#[test]
fn every_preset_is_told_without_a_key_and_with_its_handicap() {
    for preset in presets::all() {
        let (mut so_far, mut rng) = (AnyPlaythrough::from_rules(preset.rules).unwrap(), seeded(0, 0));
        let start = Briefing::of(&so_far);
        while so_far.turn().is_some() {
            so_far.play(&so_far.game().random_move(&mut rng).unwrap(), None).unwrap();
        }
        let end = Briefing::of(&so_far);
        let told = [start.goal, start.rules.concat(), start.progress.unwrap(), end.outcome.unwrap()].concat();
        assert!(!told.contains(['_', '`']), "{told}");
        assert_eq!(told.contains("Handicap"), preset.rules.contains("handicap"), "{told}");
        assert_eq!((end.dealt, end.progress), (so_far.game().opening(), None));
    }
}
