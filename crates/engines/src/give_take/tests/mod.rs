//! The solver against plain exhaustive search, and its strategies against the best defence.

mod doctored;
mod engine;
mod reduction;

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use partita_core::{Budget, Rng, seeded};
use partita_games::give_take::families::Family;
use partita_games::give_take::{ALICE, Position, Round};
use partita_geometry::arrangement::{Side, SignVector};
use rand::RngExt;
use rustc_hash::{FxHashMap, FxHashSet};

use super::hunt::{self, Hunt, Job};
use super::solve::Relaxation;
use super::*;
use crate::give_take::solve::open_meter;
use doctored::reject_doctored;
use engine::{game_of, winner_of};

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

fn verdict(solution: &Solution) -> partita_core::Result<String> {
    crate::verify(&serde_json::to_string(solution).unwrap(), &Budget::default())
        .map(|verified| verified.proves)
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
        1 => sample::brink(&board, rng, &Budget::new(0)).unwrap(),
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
        let (solution, rounds) = (solve(&position, &Budget::new(0)), exhaustive(&position));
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
    assert!(["pair", "weights", "autopilot", "tree"].iter().all(|&kind| kinds[kind] > 5), "{kinds:?}");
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
            sample::brink(&board, rng, &Budget::new(0)).unwrap()
        };
        position.named = (seed % 7 == 0).then_some(1);
        let certificate = decide(&position, &Budget::new(0)).unwrap();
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
            let cut =
                relaxation.refute(&pebbles, &vec![None; y.len()], &mut open_meter(&Budget::new(0), u64::MAX));
            assert_eq!(cut.as_ref().unwrap().is_none(), problem.solve().is_ok());
            feasible[usize::from(cut.unwrap().is_none())] += 1;
        }
    }
    assert!(feasible.iter().all(|&count| count > 10), "{feasible:?}");
}

fn hunted(job: Job, shard: &str) -> Hunt {
    Hunt::new(job, shard.parse().unwrap()).run(&Budget::new(0), &|_, _| {}).unwrap()
}

#[test]
fn the_hunt_finds_a_safe_set_in_seven_dimensions_whatever_the_shards() {
    let job = Job { lines: 7, dimension: 7, trials: 4, seed: 6 };
    let whole = hunted(job, "1/1");
    assert_eq!(hunt::merge(&[hunted(job, "2/2"), hunted(job, "1/2")]).as_ref(), Ok(&whole));
    let solution = &whole.found[0].solution;
    let (position, certificate) =
        (solution.position.position(&Budget::default()).unwrap(), solution.certificate.clone().unwrap());
    verdict(solution).unwrap();
    let every_autopilot = (0..7).map(|_| Side::BOTH).multi_cartesian_product().map(SignVector::from_iter);
    assert!(!{ every_autopilot }.any(|signs| solve::fits(&position.board, &position.pebbles, &signs)));
    alice_lasts(&position, &certificate);
    assert_eq!(winner_of(game_of(&position, 10), [5, 5], 0), ALICE);
    reject_doctored(solution);
}
