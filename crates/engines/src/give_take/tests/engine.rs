//! The computer's seats, playing whole games.

use std::time::Duration;

use partita_games::Game;
use partita_games::give_take::{BOB, Board, GiveTake, Move, Rules, read};

use super::*;
use crate::{Level, Strategist};

pub fn game_of(position: &Position, rounds: usize) -> GiveTake {
    let file = position.file();
    GiveTake::start(Rules { pebbles: Some(file.pebbles), rounds, ..Rules::on(file.hyperplanes) }).unwrap()
}

/// The engine keeps nothing between moves, so each of these is as after a restart.
pub fn winner_of(mut game: GiveTake, levels: [u8; 2], seed: u64) -> usize {
    while let Some(seat) = game.turn() {
        let choice = game.engine(Level(levels[seat]), &Budget::new(seed)).unwrap();
        assert!(choice.why.is_some_and(|why| why.ends_with('.')));
        game.play(&choice.play, None).unwrap();
    }
    game.winners()[0]
}

#[test]
fn the_engine_wins_what_is_certified() {
    for seed in 0..60 {
        let position = small_position(seed, 3 + seed as usize % 2);
        let certificate = decide(&position, &Budget::new(0)).unwrap();
        let (winner, rounds) = if certificate.winner() == Winner::Bob { (BOB, 4000) } else { (ALICE, 12) };
        assert_eq!(winner_of(game_of(&position, rounds), [5, 5], seed), winner);
    }
    // Below level 5 there is no fastest win to fall back on: Bob must rebuild his stage from the record.
    for seed in 0..40 {
        let position = small_position(4 * seed + 2, 6);
        if matches!(
            decide(&position, &Budget::new(0)),
            Some(Certificate::Weights { .. } | Certificate::Pair { .. })
        ) {
            assert_eq!(winner_of(game_of(&position, 4000), [3, 4], seed), BOB);
        }
    }
}

#[test]
fn a_budget_of_f_wins_and_one_less_loses() {
    for family in [Family::Tangents, Family::Points, Family::Grid, Family::Pencil] {
        let board = Board::of(family.make(Some(4), None, &mut seeded(0, 0)).unwrap()).unwrap();
        let rules = Rules { rounds: 40, ..Rules::on(board.arrangement().hyperplanes().to_vec()) };
        let game =
            |total: i64| GiveTake::start(Rules { budget: Some(total as u64), ..rules.clone() }).unwrap();
        assert_eq!(winner_of(game(board.threshold()), [3, 5], 1), ALICE);
        assert_eq!(winner_of(game(board.threshold() - 1), [5, 5], 1), BOB);
        for total in [board.cells().len() as i64, 17, 1_000_000_000_000] {
            for play in [
                game(total).greedy(&Budget::new(2)).unwrap(),
                game(total).engine(Level::FULL, &Budget::new(2)).unwrap().play,
            ] {
                assert_eq!(game(total).after(&play, None).unwrap().pebbles().iter().sum::<i64>(), total);
            }
        }
    }
}

#[test]
fn a_stopped_search_says_unknown_and_a_stopped_engine_still_moves() {
    let (rng, stopped) = (&mut seeded(1, 0), Budget::new(0).with_time(Some(Duration::ZERO)));
    let board = sample::board(40, 2, 1000, rng);
    let position = Position::new(&board, vec![21; board.cells().len()]);
    let mut game = game_of(&position, 3);
    while game.turn().is_some() {
        game.play(&game.engine(Level::FULL, &stopped).unwrap().play, None).unwrap();
    }
    // A proof that takes under a millisecond always finishes, and some of these have one.
    let mut hard =
        (0..10).map(|_| sample::brink(&sample::board(16, 2, 1000, rng), rng, &Budget::new(0)).unwrap());
    assert!(hard.any(|position| solve(&position, &stopped).winner == Winner::Unknown));
}

#[test]
fn greedy_never_empties_a_cell_by_choice() {
    let position = read::position(
        r#"{"hyperplanes": [[1, 0], [1, 1]], "pebbles": {"++": 1, "+-": 1, "--": 9}}"#,
        &Budget::default(),
    )
    .unwrap();
    let game = game_of(&position, 5);
    assert_eq!(game.greedy(&Budget::new(0)), Ok(Move::Line(1)));
    assert_eq!(
        game.after(&Move::Line(0), None).unwrap().greedy(&Budget::new(0)),
        Ok(Move::Take(Side::Minus))
    );
}
