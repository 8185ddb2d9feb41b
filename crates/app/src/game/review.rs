//! A record replayed, for stepping through.

use partita_core::text::counted;
use partita_core::{Budget, Result};
use partita_engines::voronoi::{Winner, winner};
use partita_games::give_take::{BOB, Phase};
use partita_games::regions::Regions;
use partita_games::voronoi::{Metric, Order, Voronoi};
use partita_games::{AnyGame, AnyPlaythrough, Game};
use partita_geometry::general_position::binomial;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::briefing::Briefing;
use crate::request::Request;
use crate::voronoi::rationals;

/// One move made, and the scores after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Step {
    pub seat: usize,
    pub scores: Vec<f64>,
}

/// A game, with a step for each of its moves.
pub struct History {
    pub so_far: AnyPlaythrough,
    pub steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReviewRequest {}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct Review {
    /// As we write it: its exact numbers are strings, so a script can parse and change it.
    record: String,
    game: &'static str,
    names: Vec<String>,
    steps: Vec<Step>,
    turn: Option<usize>,
    scores: Vec<f64>,
    winners: Vec<usize>,
    status: String,
    /// What the game's theorem says of this board.
    theory: Option<String>,
    /// The seat that it favours.
    favourite: Option<usize>,
    briefing: Briefing,
}

impl Request for ReviewRequest {
    type Subject = History;
    type Response = Review;

    fn answer(&self, History { so_far, steps }: &History, _: &Budget) -> Result<Review> {
        let game = so_far.game();
        let given = |seat: usize| so_far.record().names.get(seat).filter(|name| !name.is_empty()).cloned();
        Ok(Review {
            record: so_far.record_line(),
            game: game.name(),
            names: (0..game.seats()).map(|seat| given(seat).unwrap_or(game.seat_name(seat))).collect(),
            steps: steps.clone(),
            turn: so_far.turn(),
            scores: so_far.scores(),
            winners: so_far.winners(),
            status: so_far.status(),
            theory: theory(game),
            favourite: favourite(game),
            briefing: Briefing::of(so_far),
        })
    }
}

/// The seat that wins with best play, where a theorem says so without a search.
fn favourite(game: &AnyGame) -> Option<usize> {
    match game {
        AnyGame::Regions(_) => None,
        AnyGame::Voronoi(game) => theorem(game).map(|verdict| usize::from(verdict.winner == Winner::Barney)),
        AnyGame::GiveTake(game) => {
            let total = game.rules().budget.unwrap_or(game.pebbles().iter().sum::<i64>() as u64);
            (total < game.board().threshold() as u64).then_some(BOB)
        }
    }
}

pub(super) fn theory(game: &AnyGame) -> Option<String> {
    match game {
        AnyGame::Regions(game) => {
            let (count, regions) = (game.boundaries().len(), region_count(game));
            (regions < 1e14)
                .then(|| format!("Boundaries: {count}. Regions, empty ones included: {regions:.0}."))
        }
        AnyGame::GiveTake(game) => {
            let needs = format!(
                "Alice needs {} to last for ever.",
                counted(game.board().threshold() as usize, "pebble")
            );
            Some(match game.phase() {
                Phase::Place { .. } => needs,
                _ => format!("{needs} There are {}.", game.pebbles().iter().sum::<i64>()),
            })
        }
        AnyGame::Voronoi(game) => theorem(game).map(|verdict| verdict.reason),
    }
}

/// All the regions, empty ones included. The board is in general position, so a formula gives them.
pub(super) fn region_count(game: &Regions) -> f64 {
    (0..=game.rules().dimension).map(|size| binomial(game.boundaries().len(), size)).sum::<f64>().round()
}

/// Who wins with best play, under the rules that the Voronoi theorem covers.
pub(super) fn theorem(game: &Voronoi) -> Option<partita_engines::voronoi::Verdict> {
    let rules = game.rules();
    let plain = [&rules.min_distance, &rules.margin].into_iter().chain(&rules.handicap).all(|x| x.is_zero());
    let sides = rationals(rules.board.cuboid.as_ref()?);
    match (rules.points.as_slice(), rules.order, rules.metric) {
        (&[first, second], Order::OneRound, Metric::Euclidean) if plain && first == second => {
            winner(first, &sides).ok()
        }
        _ => None,
    }
}
