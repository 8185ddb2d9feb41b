//! The solver against plain exhaustive search, its strategies against the best defence, and the checker
//! against doctored answers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;
use partita_games::give_take::families::{self, Family};
use partita_games::give_take::{
    ALICE, BOB, Board, Distribution, GiveTake, Move, Position, Round, Rules, read,
};
use partita_games::{Game, Rng, seeded};
use partita_geometry::arrangement::{Side, SignVector};
use rand::RngExt;
use rustc_hash::{FxHashMap, FxHashSet};

use super::hunt::{self, Hunt, Job};
use super::solve::{Effort, Relaxation};
use super::*;
use crate::{Level, Limits, Strategist};

/// The rounds that Bob needs from every position in reach that he wins, by retrograde analysis. The
/// board must have no parallel lines, so that the positions are finite.
fn exhaustive(start: &Position) -> FxHashMap<Vec<i64>, usize> {
    let after = |pebbles: &[i64], line, take| {
        let mut next = pebbles.to_vec();
        start.board.take(&mut next, line, take);
        next
    };
    let (mut states, mut numbers) =
        (vec![start.pebbles.clone()], FxHashMap::from_iter([(start.pebbles.clone(), 0)]));
    let mut forks: Vec<Vec<[usize; 2]>> = Vec::new();
    while let Some(pebbles) = states.get(forks.len()).cloned() {
        let mut number = |next: Vec<i64>| {
            *numbers.entry(next.clone()).or_insert_with(|| {
                states.push(next);
                states.len() - 1
            })
        };
        let lines = if pebbles.contains(&0) { 0 } else { start.board.lines() };
        forks.push(
            (0..lines).map(|line| Side::BOTH.map(|take| number(after(&pebbles, line, take)))).collect(),
        );
    }
    let mut rounds = forks.iter().map(|forks| forks.is_empty().then_some(0)).collect_vec();
    for round in 1.. {
        let is_lost =
            |state: usize| forks[state].iter().any(|fork| fork.iter().all(|&next| rounds[next].is_some()));
        let lost = (0..states.len()).filter(|&state| rounds[state].is_none() && is_lost(state)).collect_vec();
        if lost.is_empty() {
            break;
        }
        lost.into_iter().for_each(|state| rounds[state] = Some(round));
    }
    states.into_iter().zip(rounds).filter_map(|(pebbles, rounds)| Some((pebbles, rounds?))).collect()
}

fn kind(certificate: &Certificate) -> String {
    serde_json::to_value(certificate).unwrap()["kind"].as_str().unwrap().into()
}

fn verdict(solution: &Solution) -> partita_games::Result<String> {
    verify(&serde_json::to_string(solution).unwrap())
}

/// A position near the threshold on a board without parallel lines.
fn small_position(seed: u64, lines: usize) -> Position {
    let rng = &mut seeded(seed, 0);
    let dimension = if seed % 5 == 4 { 3 } else { 2 };
    let direction = |row: &partita_geometry::Hyperplane| row.canonical()[..dimension].to_vec();
    let boards =
        std::iter::repeat_with(|| sample::board(lines, dimension, [2, 50][seed as usize / 7 % 2], rng));
    let board = { boards }
        .find(|board| board.arrangement().hyperplanes().iter().map(direction).all_unique())
        .unwrap();
    match seed % 4 {
        0 => sample::near_autopilot(&board, rng),
        1 => sample::brink(&board, rng, &Limits::none(0)).unwrap(),
        _ => sample::blend(&board, rng),
    }
}

/// Plays Bob's plan until a cell is empty.
fn bob_wins(start: &Position, certificate: &Certificate, mut alice: impl FnMut(&Position, usize) -> Side) {
    let (mut position, mut plan) = (start.clone(), Plan::new(start, certificate.clone()));
    for _ in 0..200_000 {
        if position.pebbles.contains(&0) {
            return;
        }
        let line = plan.as_ref().and_then(Plan::line).expect("Bob has a move");
        let take = alice(&position, line);
        (position, plan) = (position.after(line, take), plan.unwrap().follow(Round { line, take }));
    }
    panic!("Bob does not win {:?} by {certificate:?}", start.file());
}

/// Plays Alice's plan against every Bob at once: all that it can reach.
fn alice_lasts(start: &Position, certificate: &Certificate) {
    let mut seen = FxHashSet::default();
    let mut open = vec![(start.clone(), Plan::new(start, certificate.clone()).unwrap())];
    while let Some((position, plan)) = open.pop().filter(|_| seen.len() < 2000) {
        assert!(!position.pebbles.contains(&0));
        for line in 0..start.board.lines() {
            let take = plan.take(line).unwrap();
            let (next, plan) =
                (position.after(line, take), plan.clone().follow(Round { line, take }).unwrap());
            if seen.insert(next.pebbles.clone()) {
                open.push((next, plan));
            }
        }
    }
}

fn at_random(rng: &mut Rng) -> impl FnMut(&Position, usize) -> Side {
    |_, _| Side::plus_if(rng.random())
}

fn longest_defence(rounds: &FxHashMap<Vec<i64>, usize>) -> impl FnMut(&Position, usize) -> Side {
    |position, line| {
        let lasts =
            |take: &Side| rounds.get(&position.after(line, *take).pebbles).copied().unwrap_or(usize::MAX);
        Side::BOTH.into_iter().max_by_key(lasts).unwrap()
    }
}

#[test]
fn solutions_agree_with_exhaustive_search_and_their_strategies_win() {
    let mut kinds = BTreeMap::<String, usize>::new();
    for seed in 0..2400 {
        let position =
            small_position(seed, if seed % 23 == 0 { 5 } else { 2 + (seed as usize % 11).min(8) / 4 });
        let (solution, rounds) = (solve(&position, &Limits::none(0)), exhaustive(&position));
        assert_eq!(solution.fastest, rounds.get(&position.pebbles).copied(), "seed {seed}");
        assert_eq!(solution.winner, if solution.fastest.is_some() { Winner::Bob } else { Winner::Alice });
        if seed % 8 < 2 {
            verdict(&solution).unwrap();
        }
        let certificate = solution.certificate.unwrap();
        *kinds.entry(kind(&certificate)).or_default() += 1;
        if solution.winner == Winner::Bob {
            bob_wins(&position, &certificate, longest_defence(&rounds));
            bob_wins(&position, &certificate, at_random(&mut seeded(seed, 1)));
        } else {
            alice_lasts(&position, &certificate);
        }
    }
    assert!(["pair", "weights", "autopilot", "tree"].iter().all(|&kind| kinds[kind] > 50), "{kinds:?}");
}

#[test]
fn larger_and_parallel_boards_get_true_certificates() {
    let mut kinds = BTreeSet::new();
    for seed in 0..240 {
        let rng = &mut seeded(seed, 0);
        let board = sample::board(4 + seed as usize % 5, 2, [1, 2, 100][seed as usize % 3], rng);
        let mut position = if seed % 2 == 0 {
            sample::blend(&board, rng)
        } else {
            sample::brink(&board, rng, &Limits::none(0)).unwrap()
        };
        position.named = (seed % 7 == 0).then_some(1);
        let certificate = decide(&position, &Limits::none(0)).unwrap();
        kinds.insert(kind(&certificate));
        if position.named.is_none() && certificate.winner() == Winner::Bob {
            bob_wins(&position, &certificate, at_random(rng));
        }
        let winner = certificate.winner();
        verdict(&Solution {
            winner,
            position: position.file(),
            certificate: Some(certificate),
            fastest: None,
        })
        .unwrap();
    }
    assert_eq!(kinds.len(), 6, "{kinds:?}");
}

#[test]
fn the_staged_strategy_wins_one_pebble_below_f() {
    for seed in 0..300 {
        let rng = &mut seeded(seed, 0);
        let board = match seed % 3 {
            0 => small_position(seed, 4).board,
            _ => sample::board(3 + seed as usize % 5, 1 + seed as usize / 3 % 3, 5, rng),
        };
        let mut pebbles = board.autopilot_pebbles(&board.cheapest_autopilot());
        for moved in 0..=seed % 12 {
            let rich = (0..pebbles.len()).filter(|&cell| pebbles[cell] > 1).collect_vec();
            pebbles[rich[rng.random_range(0..rich.len())]] -= 1;
            pebbles[rng.random_range(0..board.cells().len())] += i64::from(moved > 0);
        }
        assert_eq!(pebbles.iter().sum::<i64>(), board.threshold() - 1);
        let position = Position::new(&board, pebbles);
        let plain =
            Certificate::Weights { weights: board.cells().iter().map(|cell| (cell.clone(), 1)).collect() };
        bob_wins(&position, &plain, at_random(rng));
        bob_wins(&position, &plain, |position, line| {
            Side::BOTH
                .into_iter()
                .max_by_key(|&take| position.after(line, take).pebbles.into_iter().sorted().collect_vec())
                .unwrap()
        });
        if seed % 3 == 0 {
            bob_wins(&position, &plain, longest_defence(&exhaustive(&position)));
        }
    }
}

#[test]
fn the_relaxation_agrees_with_a_general_solver() {
    let mut feasible = [0, 0];
    for seed in 0..12 {
        let rng = &mut seeded(seed, 0);
        let board = sample::board(6 + seed as usize, 2, 50, rng);
        let mut relaxation = Relaxation::new(&board);
        for _ in 0..10 {
            let pebbles = sample::blend(&board, rng).pebbles;
            let mut problem = microlp::Problem::new(microlp::OptimizationDirection::Minimize);
            let y = (0..board.lines()).map(|_| problem.add_var(0.0, (-1.0, 1.0))).collect_vec();
            for (cell, count) in board.cells().iter().zip(&pebbles) {
                let terms =
                    y.iter().zip(cell.sides()).map(|(&y, side)| (y, side.sign() as f64)).collect_vec();
                problem.add_constraint(
                    terms,
                    microlp::ComparisonOp::Ge,
                    (board.lines() as i64 + 2 - 2 * count) as f64,
                );
            }
            let cut = relaxation.refute(
                &pebbles,
                &vec![None; y.len()],
                &mut Effort::new(&Limits::none(0), u64::MAX),
            );
            assert_eq!(cut.as_ref().unwrap().is_none(), problem.solve().is_ok());
            feasible[usize::from(cut.unwrap().is_none())] += 1;
        }
    }
    assert!(feasible.iter().all(|&count| count > 10), "{feasible:?}");
}

fn game_of(position: &Position, rounds: usize) -> GiveTake {
    let file = position.file();
    GiveTake::start(Rules { pebbles: Some(file.pebbles), rounds, ..Rules::on(file.hyperplanes) }).unwrap()
}

/// The engine keeps nothing between moves, so each of these is as after a restart.
fn winner_of(mut game: GiveTake, levels: [u8; 2], seed: u64) -> usize {
    while let Some(seat) = game.turn() {
        let choice = game.engine(Level(levels[seat]), &Limits::none(seed)).unwrap();
        assert!(choice.why.is_some_and(|why| why.ends_with('.')));
        game.play(&choice.play, None).unwrap();
    }
    game.winners()[0]
}

#[test]
fn the_engine_wins_what_is_certified() {
    for seed in 0..60 {
        let position = small_position(seed, 3 + seed as usize % 2);
        let certificate = decide(&position, &Limits::none(0)).unwrap();
        let (winner, rounds) = if certificate.winner() == Winner::Bob { (BOB, 4000) } else { (ALICE, 12) };
        assert_eq!(winner_of(game_of(&position, rounds), [5, 5], seed), winner);
    }
    // Below level 5 there is no fastest win to fall back on: Bob must rebuild his stage from the record.
    for seed in 0..40 {
        let position = small_position(4 * seed + 2, 6);
        if matches!(
            decide(&position, &Limits::none(0)),
            Some(Certificate::Weights { .. } | Certificate::Pair { .. })
        ) {
            assert_eq!(winner_of(game_of(&position, 4000), [3, 4], seed), BOB);
        }
    }
}

#[test]
fn a_budget_of_f_wins_and_one_less_loses() {
    for family in [Family::Tangents, Family::Points, Family::Grid, Family::Pencil] {
        let board = Board::of(family.make(4, None, &mut seeded(0, 0)).unwrap()).unwrap();
        let rules = Rules { rounds: 40, ..Rules::on(board.arrangement().hyperplanes().to_vec()) };
        let game =
            |budget: i64| GiveTake::start(Rules { budget: Some(budget as u64), ..rules.clone() }).unwrap();
        assert_eq!(winner_of(game(board.threshold()), [3, 5], 1), ALICE);
        assert_eq!(winner_of(game(board.threshold() - 1), [5, 5], 1), BOB);
        for budget in [board.cells().len() as i64, 17, 1_000_000_000_000] {
            for play in [
                game(budget).greedy(&Limits::none(2)).unwrap(),
                game(budget).engine(Level::FULL, &Limits::none(2)).unwrap().play,
            ] {
                assert_eq!(game(budget).after(&play, None).unwrap().pebbles().iter().sum::<i64>(), budget);
            }
        }
    }
}

#[test]
fn a_stopped_search_says_unknown_and_a_stopped_engine_still_moves() {
    let (rng, stopped) = (&mut seeded(1, 0), Limits::new(0, true, || 1.0));
    let board = sample::board(40, 2, 1000, rng);
    let position = Position::new(&board, vec![21; board.cells().len()]);
    let mut game = game_of(&position, 3);
    while game.turn().is_some() {
        game.play(&game.engine(Level::FULL, &stopped).unwrap().play, None).unwrap();
    }
    let hard = sample::brink(&sample::board(16, 2, 1000, rng), rng, &Limits::none(0)).unwrap();
    assert_eq!(solve(&hard, &stopped).winner, Winner::Unknown);
}

#[test]
fn greedy_never_empties_a_cell_by_choice() {
    let position =
        read::position(r#"{"hyperplanes": [[1, 0], [1, 1]], "pebbles": {"++": 1, "+-": 1, "--": 9}}"#)
            .unwrap();
    let game = game_of(&position, 5);
    assert_eq!(game.greedy(&Limits::none(0)), Ok(Move::Line(1)));
    assert_eq!(
        game.after(&Move::Line(0), None).unwrap().greedy(&Limits::none(0)),
        Ok(Move::Take(Side::Minus))
    );
}

fn hunted(job: Job, shard: &str) -> Hunt {
    Hunt::new(job, shard.parse().unwrap()).run(&Limits::none(0), &|_, _| {}).unwrap()
}

#[test]
fn the_hunt_finds_a_safe_set_in_seven_dimensions_whatever_the_shards() {
    let job = Job { lines: 7, dimension: 7, trials: 6, seed: 1 };
    let whole = hunted(job, "1/1");
    assert_eq!(hunt::merge(&[hunted(job, "2/2"), hunted(job, "1/2")]).as_ref(), Ok(&whole));
    let solution = &whole.found[0].solution;
    let (position, certificate) =
        (solution.position.position().unwrap(), solution.certificate.clone().unwrap());
    verdict(solution).unwrap();
    let every_autopilot = (0..7).map(|_| Side::BOTH).multi_cartesian_product().map(SignVector::from_iter);
    assert!(!{ every_autopilot }.any(|signs| solve::fits(&position.board, &position.pebbles, &signs)));
    alice_lasts(&position, &certificate);
    assert_eq!(winner_of(game_of(&position, 10), [5, 5], 0), ALICE);
    reject_doctored(solution);
}

/// Changes the pebbles of a true solution cell by cell. Whatever still passes must still have its
/// winner, and a change of the winner, of `fastest` or of all the pebbles never passes.
fn reject_doctored(honest: &Solution) {
    let is_false =
        |solution: &Solution| verdict(solution).is_err_and(|error| error.kind == "false_certificate");
    let other = if honest.winner == Winner::Bob { Winner::Alice } else { Winner::Bob };
    assert!(is_false(&Solution { winner: other, ..honest.clone() }));
    assert!(is_false(&Solution { certificate: None, ..honest.clone() }));
    assert!(is_false(&Solution { fastest: Some(honest.fastest.unwrap_or(0) + 1), ..honest.clone() }));
    let position = honest.position.position().unwrap();
    for cell in (0..position.pebbles.len()).step_by(1 + position.pebbles.len() / 12) {
        let mut changed = position.clone();
        changed.pebbles[cell] += if other == Winner::Alice { 2 } else { -1 };
        let forged = Solution { position: changed.file(), fastest: None, ..honest.clone() };
        assert!(is_false(&forged) || decide(&changed, &Limits::none(0)).unwrap().winner() == honest.winner);
    }
    let mut forged = Solution { fastest: None, ..honest.clone() };
    forged.position.pebbles = Distribution::on(
        &position.board,
        &vec![if other == Winner::Alice { 99 } else { 1 }; position.pebbles.len()],
    );
    assert!(is_false(&forged));
}

#[test]
fn doctored_solutions_are_rejected() {
    (0..60).for_each(|seed| reject_doctored(&solve(&small_position(seed, 4), &Limits::none(0))));

    // Alice wins this one, so no proof for Bob may pass, however it is wired.
    let board = Arc::new(Board::new(vec![families::hyperplane([1, 0])]).unwrap());
    let leaf =
        |weight| Node::Leaf { weights: board.cells().iter().map(|cell| (cell.clone(), weight)).collect() };
    let name = |line, plus, minus| Node::Name { line, plus, minus };
    for nodes in [
        vec![],
        vec![leaf(0)],
        vec![name(1, 0, 0)],
        vec![name(1, 1, 1), leaf(u64::MAX)],
        vec![name(2, 1, 1), leaf(1)],
        vec![name(1, 1, 5)],
    ] {
        let (position, certificate) =
            (Position::new(&board, vec![2, 1]).file(), Some(Certificate::Tree { nodes }));
        let error =
            verdict(&Solution { winner: Winner::Bob, position, certificate, fastest: None }).unwrap_err();
        assert_eq!(error.kind, "false_certificate");
    }
    // Bob wins this one, so no safe set may pass.
    let safe = |shift, position| Safe {
        shift: vec![shift],
        replies: vec![Reply::Stay { take: Side::Plus, position }],
    };
    for positions in [vec![], vec![safe(0, 0)], vec![safe(0, 7)], vec![safe(0, 1), safe(-1, 0)]] {
        let (position, certificate) =
            (Position::new(&board, vec![1, 1]).file(), Some(Certificate::SafeSet { positions }));
        let error =
            verdict(&Solution { winner: Winner::Alice, position, certificate, fastest: None }).unwrap_err();
        assert_eq!(error.kind, "false_certificate");
    }
}

#[test]
fn the_formula_counts_bounded_cells_too() {
    for (dimension, count) in (1..=4).cartesian_product(1..=6) {
        let arrangement = Family::Random.make(count, Some(dimension), &mut seeded(0, 0)).unwrap();
        let (counted, formula) = (
            answers::count(&arrangement, &Limits::none(0)).unwrap(),
            answers::formula(dimension as u64, count as u64).unwrap(),
        );
        assert_eq!((counted.regions, counted.bounded), (formula.regions, formula.bounded));
    }
    assert_eq!(answers::formula(3, 0).unwrap().bounded.0, 0u8.into());
    assert_eq!(
        serde_json::to_string(&answers::formula(70, 70).unwrap().regions).unwrap(),
        (1u128 << 70).to_string()
    );
}
