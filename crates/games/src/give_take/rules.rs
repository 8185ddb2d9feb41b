//! The rules object of give and take.

use partita_core::{Error, Result, Rule};
use partita_geometry::{Hyperplane, Number};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Board, Distribution, MAX_PEBBLES};
use crate::record;

/// The longest game that a record can hold, with a move to spare for placing the pebbles.
const MAX_ROUNDS: usize = (record::MAX_MOVES - 1) / 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub enum Name {
    #[default]
    #[serde(rename = "give_take")]
    GiveTake,
}

/// Give and take. Alice is seat 0 and Bob seat 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "GiveTakeRules")]
pub struct Rules {
    pub game: Name,
    /// The lines that Bob may name: distinct hyperplanes of one dimension.
    pub hyperplanes: Vec<Hyperplane>,
    /// The pebbles at the start. Give this or `budget`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pebbles: Option<Distribution>,
    /// The most pebbles that Alice may place with her first move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub budget: Option<u64>,
    /// How many rounds Alice must last.
    #[serde(default = "default_rounds")]
    pub rounds: usize,
    /// Added to each seat's score.
    #[serde(default)]
    pub handicap: Vec<Number>,
    /// How many first moves are dealt at random.
    #[serde(default)]
    pub opening: usize,
}

fn default_rounds() -> usize {
    100
}

impl Rules {
    /// The default rules on some hyperplanes, still without `pebbles` or a `budget`.
    pub fn on(hyperplanes: Vec<Hyperplane>) -> Self {
        let rounds = default_rounds();
        Self {
            game: Name::GiveTake,
            hyperplanes,
            pebbles: None,
            budget: None,
            rounds,
            handicap: Vec::new(),
            opening: 0,
        }
    }

    pub(super) fn check_length(&self) -> Result<()> {
        if self.rounds == 0 {
            return Err(Error::invalid(format!("{} must be at least 1", Rule::Rounds)));
        }
        if self.rounds > MAX_ROUNDS {
            return Err(Error::limit(format!("{} is past the limit of {MAX_ROUNDS}", Rule::Rounds)));
        }
        let moves = 2 * self.rounds + usize::from(self.budget.is_some());
        if self.opening > moves {
            return Err(Error::invalid(format!(
                "{} is {}, but the game has only {moves} moves",
                Rule::Opening,
                self.opening
            )));
        }
        Ok(())
    }

    /// The pebbles at the start, or `None` where Alice is to place them.
    pub(super) fn first_pebbles(&self, board: &Board) -> Result<Option<Vec<i64>>> {
        let cells = board.cells().len();
        match (&self.pebbles, self.budget) {
            (Some(pebbles), None) => pebbles.counts(board).map(Some).map_err(|error| error.within("pebbles")),
            (None, Some(budget)) if budget < cells as u64 => Err(Error::impossible(format!(
                "a {} of {budget} cannot put a pebble in each of {cells} cells",
                Rule::Budget
            ))),
            (None, Some(budget)) if budget > MAX_PEBBLES as u64 => {
                Err(Error::limit(format!("{} is past the limit of {MAX_PEBBLES}", Rule::Budget)))
            }
            (None, Some(_)) => Ok(None),
            (Some(_), Some(_)) => {
                Err(Error::invalid(format!("give {} or {}, not both", Rule::Pebbles, Rule::Budget)))
            }
            (None, None) => Err(Error::invalid(format!(
                "give {}, or a {} for Alice to place; here she needs {} to win",
                Rule::Pebbles,
                Rule::Budget,
                board.threshold()
            ))),
        }
    }
}
