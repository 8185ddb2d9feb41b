//! Formulas against brute force, through their positions.

use itertools::Itertools;
use partita_core::{Budget, seeded};
use rand::RngExt;

use crate::give_take::{Wedges, Winner, solve};
use crate::sat::Formula;
use crate::verify;

fn formula(variables: usize, clauses: &[Vec<i64>]) -> Formula {
    let lines = clauses.iter().map(|clause| format!("{} 0", clause.iter().join(" "))).join("\n");
    Formula::parse_any(&format!("p cnf {variables} {}\n{lines}", clauses.len())).unwrap()
}

fn is_satisfiable(formula: &Formula) -> bool {
    let values = |bits: usize| (0..formula.variables).map(|variable| bits >> variable & 1 == 1).collect_vec();
    (0..1 << formula.variables).any(|bits| formula.unsatisfied(&values(bits)).is_empty())
}

#[track_caller]
fn check(formula: &Formula) {
    let budget = Budget::new(0);
    let position = Wedges::of(formula).unwrap().position(&budget).unwrap();
    assert!(position.board.arrangement().count(&budget).unwrap().general_position());
    assert!(position.pebbles.iter().all(|&count| count > 0));
    let solution = solve(&position, &budget);
    assert_eq!(
        solution.winner,
        if is_satisfiable(formula) { Winner::Alice } else { Winner::Bob },
        "{formula:?}"
    );
    verify(&serde_json::to_string(&solution).unwrap(), &budget).unwrap();
}

#[test]
fn alice_wins_exactly_where_the_formula_is_satisfiable() {
    let mut rng = seeded(0, 0);
    for round in 0..200 {
        // Every other formula is unsatisfiable, and half of each kind have no unit clause.
        let (variables, shortest) = (rng.random_range(2..=3), 1 + round / 2 % 2);
        let mut draw = || {
            let clauses = (0..rng.random_range(2..=5)).map(|_| {
                let length = rng.random_range(shortest..=variables);
                let chosen = rand::seq::index::sample(&mut rng, variables, length).into_vec();
                chosen
                    .into_iter()
                    .map(|variable| (variable as i64 + 1) * if rng.random() { 1 } else { -1 })
                    .collect()
            });
            formula(variables, &clauses.collect_vec())
        };
        check(
            &std::iter::repeat_with(&mut draw)
                .find(|formula| is_satisfiable(formula) == (round % 2 == 0))
                .unwrap(),
        );
    }
}

#[test]
fn empty_long_and_trivial_clauses_have_their_meaning() {
    for clauses in [
        vec![],
        vec![vec![]],
        vec![vec![1], vec![]],
        vec![vec![2, -2], vec![2, 2]],
        vec![vec![1, 2, 3, 4, -5], vec![5]],
    ] {
        check(&formula(5, &clauses));
    }
    check(&formula(0, &[]));
}
