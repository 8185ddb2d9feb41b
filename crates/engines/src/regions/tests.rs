//! Moves by intent, against brute force.

use itertools::Itertools;
use partita_core::{Budget, ErrorKind, json, seeded};
use partita_games::Game;
use partita_games::regions::{Move, Regions};
use partita_geometry::Rational;
use partita_geometry::number::parse;
use partita_geometry::predicates::Filtered;

use super::rounding::Slab;
use super::separation::shortest_way;
use super::splits::splits;
use super::{Intent, by_intent};

/// The position after some moves, written with commas between them.
pub fn after(rules: &str, moves: &str) -> Regions {
    let mut game = Regions::start(json::read(rules).unwrap()).unwrap();
    for text in moves.split(',').filter(|text| !text.is_empty()) {
        game.play(&game.parse(text.trim()).unwrap(), None).unwrap();
    }
    game
}

/// The position after some random moves.
pub fn dealt(rules: &str, moves: usize, seed: u64) -> Regions {
    let (mut game, mut rng) = (after(rules, ""), seeded(seed, 0));
    for _ in 0..moves {
        game.play(&game.random_move(&mut rng).unwrap(), None).unwrap();
    }
    game
}

fn spot(text: &str) -> Vec<Rational> {
    text.split(' ').map(|x| parse(x).unwrap()).collect()
}

fn enter(text: &str) -> Intent {
    Intent::Enter(spot(text))
}

fn separate(these: &[usize], those: &[usize]) -> Intent {
    Intent::Separate { these: these.into(), those: those.into() }
}

/// The position after an intent's move, which is checked to do what was meant.
fn meant(game: &Regions, intent: &Intent) -> Regions {
    let play = by_intent(game, intent, &Budget::new(1)).unwrap();
    let next = game.after(&game.parse(&play.to_string()).unwrap(), None).unwrap();
    match intent {
        Intent::Enter(at) => {
            assert_eq!(next.points().last().unwrap().signs, game.signs(&Filtered::new(at.clone())))
        }
        Intent::EnterEmpty => assert_eq!(next.regions().len(), game.regions().len() + 1),
        Intent::Separate { these, those } => {
            let above = |&point: &usize| next.points()[point].signs[game.boundaries().len()];
            assert!(these.iter().all(above) && !those.iter().any(above));
        }
    }
    next
}

#[test]
fn a_triangle_is_entered_at_its_incentre_and_then_beside_it() {
    let game = after("{}", "boundary 1 0 0, boundary 0 1 0, boundary 3 4 12");
    let once = meant(&game, &enter("3.9 0.01"));
    assert_eq!(once.last_move(), Some(&Move::Point(spot("1 1"))));
    let twice = meant(&once, &enter("1 1"));
    assert!((0.65..0.9).contains(&twice.clearance().unwrap()), "{:?}", twice.last_move());
}

#[test]
fn empty_regions_are_entered_until_none_is_left_even_slivers_and_far_ones() {
    let game = after(r#"{"dimension": 1}"#, "point 0, boundary 1 0.5, boundary 1 0.5000001, boundary 1 -1e9");
    let full = (0..3).fold(game, |game, _| meant(&game, &Intent::EnterEmpty));
    let refusal = by_intent(&full, &Intent::EnterEmpty, &Budget::new(0)).unwrap_err();
    assert_eq!(refusal.to_string(), "every region holds a point");
}

#[test]
fn no_random_spot_of_a_bounded_region_is_roomier() {
    let mut compared = 0;
    for seed in 0..12 {
        let game = dealt(&format!(r#"{{"dimension": {}, "dependence": "points"}}"#, 1 + seed % 3), 14, seed);
        let walls = game.boundaries().iter().map(|wall| (**wall).clone()).collect();
        let arrangement = partita_geometry::arrangement::Arrangement::new(walls).unwrap();
        for cell in arrangement.cells().filter(|cell| cell.is_bounded()).take(5) {
            let signs = game.signs(&Filtered::new(cell.point()));
            let next = meant(&game, &Intent::Enter(cell.point()));
            if game.points().iter().any(|point| point.signs == signs) {
                continue;
            }
            let (clearance, mut rng) = (next.clearance().unwrap(), seeded(seed, 1));
            let radius = Rational::try_from(2.0 * clearance).unwrap();
            let others = (0..20).filter_map(|_| game.jiggle(next.last_move()?, &radius, &mut rng));
            for other in others.filter_map(|play| game.after(&play, None).ok()) {
                assert!(other.clearance().unwrap() < 1.15 * clearance, "{seed}");
                compared += 1;
            }
        }
    }
    assert!(compared > 300);
}

#[test]
fn a_boundary_is_nearly_as_wide_as_the_best_of_all_splits() {
    let (mut possible, mut impossible) = (0, 0);
    for seed in 0..45 {
        let game = dealt(&format!(r#"{{"dimension": {}, "max_boundaries": 0}}"#, 1 + seed % 3), 7, seed);
        let points = game.points().iter().map(|point| point.at.exact()).collect_vec();
        let moves = points.iter().map(|at| Move::Point(at.to_vec())).join(",");
        let game = after(&format!(r#"{{"dimension": {}}}"#, 1 + seed % 3), &moves);
        let all = splits(&game, &mut seeded(0, 0)).into_iter().map(|split| split.sides);
        let all = all.map(|sides| sides.iter().map(|&side| side == sides[0]).collect_vec()).unique();
        let widths = all.filter(|sides| sides[1] && !sides[2] && (seed % 2 == 0 || !sides[3])).map(|sides| {
            let on = |side| {
                points.iter().zip(&sides).filter(|pair| *pair.1 == side).map(|pair| *pair.0).collect_vec()
            };
            let normal = shortest_way(&on(false), &on(true), &Budget::new(0)).unwrap();
            partita_geometry::number::root(&Slab::of(&game, normal, &sides).unwrap().clearance_squared())
        });
        let intent = separate(&[0, 1], &[2, 3][..1 + seed as usize % 2]);
        if let Some(best) = widths.reduce(f64::max) {
            assert!(meant(&game, &intent).clearance().unwrap() > 0.85 * best, "{seed}");
            possible += 1;
        } else {
            assert_eq!(by_intent(&game, &intent, &Budget::new(0)).unwrap_err().kind, ErrorKind::Impossible);
            impossible += 1;
        }
    }
    assert!(possible > 15 && impossible > 5);
}

#[test]
fn intents_work_at_any_scale() {
    for scale in ["e-200", "e-30", "", "e40"] {
        let moves = format!(
            "point 1{scale} 2{scale}, point 4{scale} 1{scale}, point 7e50 9e50, boundary 1 0 0, boundary 0 1 0, \
             boundary 3 4 24{scale}"
        );
        let game = after("{}", &moves);
        let unit: f64 = format!("1{scale}").parse().unwrap();
        assert!(meant(&game, &enter(&format!("1{scale} 1{scale}"))).clearance().unwrap() > 1.5 * unit);
        assert!(meant(&game, &separate(&[0], &[1])).clearance().unwrap() > 1.4 * unit);
        meant(&game, &enter("-1e80 3"));
    }
}

#[test]
fn intents_work_in_any_dimension_and_stay_short() {
    for dimension in [1, 2, 3, 4, 9, 32] {
        let rules = format!(r#"{{"dimension": {dimension}, "dependence": "off", "min_gap": 0.001}}"#);
        let mut game = after(&rules, "");
        for turn in 0..9 {
            let last = game.points().len().saturating_sub(1);
            let middle = Intent::Enter(vec![parse("1/7").unwrap(); dimension]);
            game = meant(&game, &if turn % 3 == 2 { separate(&[last], &[last - 1]) } else { middle });
            assert!(
                game.last_move().unwrap().to_string().split(' ').all(|word| word.len() <= 9),
                "{:?}",
                game.last_move()
            );
        }
    }
}

#[test]
fn refusals_say_why() {
    let square = "point 0 0, point 1 0, point 1 1.1, point 0 1, boundary 1 3 9";
    for (rules, intent, kind, words) in [
        ("{}", enter("1"), "invalid", "needs 2"),
        ("{}", enter("0 3"), "invalid", "on boundary 1"),
        ("{}", separate(&[0], &[]), "invalid", "each side"),
        ("{}", separate(&[0], &[usize::MAX]), "invalid", "the board has 4 points"),
        ("{}", separate(&[0, 1], &[1]), "invalid", "point 2 is chosen for both"),
        ("{}", separate(&[0, 2], &[1, 3]), "impossible", "hulls"),
        (r#"{"max_boundaries": 1}"#, separate(&[0], &[1]), "impossible", "`max_boundaries`"),
    ] {
        let error = by_intent(&after(rules, square), &intent, &Budget::new(0)).unwrap_err();
        assert!(error.kind.to_string() == kind && error.to_string().contains(words), "{error}");
    }
    let tight = "boundary 1 0 0, boundary 0 1 0, boundary 3 4 12, point 20 21, point 40 22, point 30 22";
    for intent in [enter("1 1"), separate(&[0, 1], &[2])] {
        let error = by_intent(&after(r#"{"min_gap": 1.5}"#, tight), &intent, &Budget::new(0)).unwrap_err();
        assert!(error.kind == ErrorKind::Impossible && error.to_string().contains("`min_gap`"), "{error}");
    }
    let over = after(r#"{"moves_each": 1}"#, "point 0 0, point 1 0");
    assert_eq!(by_intent(&over, &enter("1 1"), &Budget::new(0)).unwrap_err().kind, ErrorKind::Impossible);
}
