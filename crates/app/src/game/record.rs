//! What a record comes to: its state, and its rules in full.

use partita_core::{Budget, Result, seeded};
use partita_draw::{Depict, Scene};
use partita_games::{AnyGame, AnyPlaythrough, Game, State};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::briefing::Briefing;
use super::review::theory;
use crate::request::Request;

/// Enough pieces to show how a board is divided.
const SAMPLE_MOVES: usize = 6;

/// A position: a record, or its first `at` moves.
#[derive(Clone, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
pub struct RecordPrefix {
    pub record: String,
    pub at: Option<usize>,
}

/// Gives the turn, the scores and the position.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StateRequest {}

impl Request for StateRequest {
    type Subject = AnyPlaythrough;
    type Response = State;

    fn answer(&self, so_far: &AnyPlaythrough, _: &Budget) -> Result<State> {
        Ok(so_far.state())
    }

    fn picture(so_far: &AnyPlaythrough, _: &State) -> Result<Option<Scene>> {
        Ok(Some(so_far.game().picture()))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RulesRequest {}

/// Rules that can be played, with every default written out, and the names of their seats.
#[derive(Serialize, TS)]
#[ts(export)]
pub struct SpelledOut {
    rules: String,
    roles: Vec<String>,
    briefing: Briefing,
    /// What the game's theorem says of these rules.
    theory: Option<String>,
    /// A record of a few moves at random, for a preview.
    sample: String,
}

impl Request for RulesRequest {
    type Subject = AnyPlaythrough;
    type Response = SpelledOut;

    fn answer(&self, so_far: &AnyPlaythrough, budget: &Budget) -> Result<SpelledOut> {
        let game = so_far.game();
        let rules = serde_json::to_string(&so_far.record().rules).expect("rules are plain JSON");
        Ok(SpelledOut {
            rules,
            roles: (0..game.seats()).map(|seat| game.seat_name(seat)).collect(),
            briefing: Briefing::of(so_far),
            theory: theory(game).filter(|_| !matches!(game, AnyGame::Regions(_))),
            sample: sample(so_far.clone(), budget).record_line(),
        })
    }
}

/// It stops early where no move is found. Give and take is shown as it starts, once it has pebbles.
fn sample(mut so_far: AnyPlaythrough, budget: &Budget) -> AnyPlaythrough {
    let moves = match so_far.game() {
        AnyGame::GiveTake(game) => usize::from(game.rules().budget.is_some()),
        _ => SAMPLE_MOVES,
    };
    let mut rng = seeded(1, 0);
    while so_far.played() < moves && !budget.is_interrupted() {
        if so_far.game().random_move(&mut rng).and_then(|play| so_far.play(&play, None)).is_err() {
            break;
        }
    }
    so_far
}
