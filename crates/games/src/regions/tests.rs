use itertools::Itertools;
use partita_core::{Culprit, Error, ErrorKind, Result, json, seeded};
use partita_geometry::linear::{meet, rank};
use partita_geometry::number::ratio;
use partita_geometry::{Hyperplane, Rational};
use rand::RngExt;

use super::*;
use crate::Game;

fn start(rules: &str) -> Result<Regions> {
    Regions::start(json::read(&format!("{{{rules}}}"))?)
}

fn played(rules: &str, moves: &[(&str, u64)]) -> Result<Regions> {
    moves.iter().try_fold(start(rules)?, |game, (text, ms)| game.after(&game.parse(text)?, Some(*ms)))
}

fn refusal(rules: &str, moves: &[&str]) -> Error {
    played(rules, &moves.iter().map(|&text| (text, 0)).collect_vec()).unwrap_err()
}

/// The first rule that a board breaks, by trying every subset.
fn slow_fault(rules: &Rules, points: &[Vec<Rational>], planes: &[Hyperplane]) -> Option<&'static str> {
    let d = rules.dimension;
    let subsets = |count: usize, most: usize| (2..=most).flat_map(move |size| (0..count).combinations(size));
    let rows =
        |ids: &[usize], width: usize| ids.iter().map(|&i| planes[i].row()[..width].to_vec()).collect_vec();
    if planes.iter().any(|plane| points.iter().any(|point| plane.value(point).is_zero())) {
        return Some("point_on_boundary");
    }
    for (kind, width) in [("parallel", d), ("concurrent", d + 1)] {
        if subsets(planes.len(), width).any(|ids| rank(rows(&ids, width)) < ids.len()) {
            return Some(kind);
        }
    }
    let mut marks = points.iter().map(|point| (point.clone(), vec![])).collect_vec();
    if rules.dependence == Dependence::All {
        marks.extend((0..planes.len()).combinations(d).map(|on| (meet(rows(&on, d + 1)).unwrap(), on)));
    }
    let forced = |ids: &[usize]| {
        subsets(ids.len(), d + 1).any(|part| {
            let shared =
                (0..planes.len()).filter(|plane| part.iter().all(|&i| marks[ids[i]].1.contains(plane)));
            shared.count() > d + 1 - part.len()
        })
    };
    let lifted =
        |ids: &[usize]| ids.iter().map(|&i| [&marks[i].0[..], &[Rational::ONE]].concat()).collect_vec();
    subsets(marks.len(), if rules.dependence == Dependence::Off { 2 } else { d + 1 })
        .any(|ids| !forced(&ids) && rank(lifted(&ids)) < ids.len())
        .then_some("dependent")
}

#[test]
fn the_judge_agrees_with_trying_every_subset() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..120 {
        let (mut rng, d) = (seeded(seed, 0), 1 + seed as usize % 4);
        let dependence = ["all", "all", "all", "points", "off"][seed as usize % 5];
        let mut game = start(&format!(r#""dimension": {d}, "dependence": "{dependence}""#)).unwrap();
        let (mut points, mut planes) = (vec![], vec![]);
        for _ in 0..10 {
            let boundary = rng.random_bool(0.6) && planes.len() < d + 2 + usize::from(d < 3);
            let numbers = (0..d + usize::from(boundary)).map(|_| rng.random_range(-2..3)).join(" ");
            let Ok(play) = game.parse(&format!("{} {numbers}", if boundary { "boundary" } else { "point" }))
            else {
                continue;
            };
            let (mut more_points, mut more_planes) = (points.clone(), planes.clone());
            match &play {
                Move::Point(at) => more_points.push(at.clone()),
                Move::Boundary(plane) => more_planes.push(plane.clone()),
                Move::Pass => unreachable!(),
            }
            let (before, fault) = (game.position(), slow_fault(game.rules(), &more_points, &more_planes));
            assert_eq!(
                game.play(&play, None).err().map(|error| error.kind.to_string()).as_deref(),
                fault,
                "seed {seed}: {play}"
            );
            seen.insert(fault);
            match fault {
                None => (points, planes) = (more_points, more_planes),
                Some(_) => assert_eq!(game.position(), before),
            }
        }
    }
    assert_eq!(seen.len(), 5);
}

#[test]
fn errors_name_the_culprits() {
    let error = refusal("", &["point 1 1", "boundary 1 0 0", "point 2 2", "boundary 0 1 0"]);
    assert_eq!(error.culprits, [Culprit::Vertex(vec![0, 1]), Culprit::Point(1), Culprit::Point(0)]);
    assert_eq!(
        error.to_string(),
        "the vertex (boundary 1 × the new boundary), point 2 and point 1 would lie on one line"
    );
    let error = refusal(r#""dimension": 3"#, &["boundary 1 0 0 0", "boundary 0 1 0 0", "boundary 2 0 0 1"]);
    assert_eq!(error.to_string(), "the new boundary and boundary 1 would be parallel");
    assert_eq!(refusal(r#""max_boundaries": 0"#, &["boundary 1 0 0"]).kind, ErrorKind::TooManyBoundaries);
    assert_eq!(
        refusal(r#""moves_each": 1"#, &["point 0 0", "point 0 1", "point 1 0"]).kind,
        ErrorKind::GameOver
    );
}

#[test]
fn dependence_is_found_among_many_boundaries() {
    let (mut game, mut rng) = (start(r#""moves_each": 50"#).unwrap(), seeded(1, 0));
    while game.boundaries().len() < 70 {
        let numbers = (0..3).map(|_| rng.random_range(-1_000_000..1_000_000)).join(" ");
        game.play(&game.parse(&format!("boundary {numbers}")).unwrap(), None).unwrap();
    }
    let [a, b] =
        [[1, 68], [5, 69]].map(|on| meet(on.map(|i| game.boundaries()[i].row().to_vec()).into()).unwrap());
    let between = (0..2).map(|axis| (&a[axis] + &b[axis]) / ratio(2, 1)).collect();
    let culprits = [Culprit::Point(0), Culprit::Vertex(vec![5, 69]), Culprit::Vertex(vec![1, 68])];
    let between = Move::Point(between);
    assert_eq!(game.check(&between).unwrap_err().culprits, culprits);
    let mut redone = start(r#""moves_each": 50"#).unwrap();
    for boundary in game.boundaries() {
        redone.redo(&Move::Boundary((**boundary).clone()), None).unwrap();
    }
    assert_eq!(redone.check(&between), game.check(&between));
}

#[test]
fn regions_kept_up_to_date_are_those_of_the_signs() {
    for scoring in ["exclusive", "majority", "plurality"] {
        let rules = format!(r#""players": 3, "moves_each": 30, "max_boundaries": 9, "scoring": "{scoring}""#);
        let (mut game, mut rng) = (start(&rules).unwrap(), seeded(2, 0));
        while game.turn().is_some() {
            game.play(&game.random_move(&mut rng).unwrap(), None).unwrap();
            let points = game.points();
            let groups = (0..points.len()).into_group_map_by(|&index| game.signs(&points[index].at));
            let region = |(signs, members): (Vec<bool>, Vec<usize>)| {
                let count = |seat| members.iter().filter(|&&index| points[index].seat == seat).count() as u32;
                (signs, game.rules().scoring.holder(&[0, 1, 2].map(count)), members)
            };
            let wanted = groups.into_iter().sorted().map(region).collect_vec();
            let kept = game
                .regions()
                .into_iter()
                .map(|region| (region.signs.to_vec(), region.holder, region.points));
            assert_eq!(kept.collect_vec(), wanted);
            let held = |seat| wanted.iter().filter(|region| region.1 == Some(seat)).count() as u64;
            assert_eq!(game.held(), [0, 1, 2].map(held));
        }
    }
}

#[test]
fn clearance_and_its_floor_are_exact() {
    let gap = r#""min_gap": 0.1"#;
    assert_eq!(played(gap, &[("point 0 0", 0), ("boundary 3 4 0.5", 0)]).unwrap().clearance(), Some(0.1));
    assert_eq!(refusal(gap, &["point 0 0", "boundary 3 4 0.49999999999999999999"]).kind, ErrorKind::TooClose);
    assert!(played(gap, &[("point 0 0", 0), ("point 0.24 0.32", 0)]).is_ok());
    assert_eq!(refusal(gap, &["point 0 0", "point 0.24 0.31999999999999999999"]).kind, ErrorKind::TooClose);
    assert_eq!(
        played("", &[("point 0 0", 0), ("boundary 1 0 1e-250", 0)]).unwrap().clearance(),
        Some(1e-250)
    );
}

#[test]
fn time_is_tallied_to_the_end() {
    let rules = r#""seconds": 10, "move_seconds": 4, "tally": "mean_over_time", "handicap": [0, "1/2"]"#;
    let moves = [("point 0 0", 1000), ("point 1 0", 4000), ("boundary 2 0 1", 8000)];
    let mut game = played(rules, &moves).unwrap();
    assert_eq!(game.timeout(), Some((10_000, Move::Pass)));
    game.play(&Move::Pass, Some(10_000)).unwrap();
    assert_eq!((game.scores(), game.winners()), (vec![ratio(5, 10), ratio(7, 10)], vec![1]));
    assert_eq!(played(rules, &[("point 0 0", 4001)]).unwrap_err().kind, ErrorKind::OutOfTime);
    assert_eq!(refusal("", &["pass"]).kind, ErrorKind::Pass);
    assert!(start(r#""seconds": 10"#).unwrap_err().to_string().contains("move_seconds"));
}

#[test]
fn rules_too_costly_to_judge_are_refused() {
    assert!(
        start(r#""dimension": 7, "max_boundaries": 10"#)
            .unwrap_err()
            .to_string()
            .contains(r#""dependence": "off""#)
    );
    for rules in [
        r#""dimension": 5"#,
        r#""moves_each": 200"#,
        r#""dimension": 32, "moves_each": 20, "dependence": "off""#,
    ] {
        assert!(start(rules).is_ok(), "{rules}");
    }
}

#[test]
fn the_default_rules_hold_in_every_dimension() {
    let limit = |dimension| Rules { dimension, ..Rules::default() }.spelled_out().unwrap().boundary_limit();
    assert_eq!([2, 3, 4, 5].map(limit), [200, 16, 9, 8]);
    assert!((6..=20).all(|dimension| (dimension.min(18)..=dimension + 3).contains(&limit(dimension))));
    let given = Rules { dimension: 6, max_boundaries: Some(9), ..Rules::default() };
    assert!(given.spelled_out().is_err());
}
