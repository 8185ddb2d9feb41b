//! A room to and from the database.

use partita_core::{Result, json};

use super::state::{Effect, Room};
use crate::identity::Hash;
use crate::store::{RoomChange, Store, StoredGame, StoredRoom};
use crate::table::{Report, Ruling};

impl Room {
    /// Reads a room whose games have so many seats. It blocks.
    pub(super) fn load(
        store: &Store,
        (stored, roster): &(StoredRoom, String),
        seats: usize,
        salt: String,
    ) -> Result<(Self, Vec<Effect>)> {
        let games = store.games_in(&stored.id)?.into_iter().map(Report::stored).collect::<Result<_>>()?;
        Ok(Self::restore(stored.owner.clone(), seats, salt, json::read(roster)?, games))
    }

    /// What must be written for some effects, given the rows of the games that they start.
    pub(super) fn change(&self, effects: &[Effect], started: Vec<(StoredGame, Vec<Hash>)>) -> RoomChange {
        let void = |effect: &Effect| match effect {
            Effect::Rule(game, Ruling::Void(reason)) => {
                Some((self.games[*game].report.id.clone(), serde_json::json!(reason).to_string()))
            }
            _ => None,
        };
        let roster = || serde_json::to_string(&self.roster).expect("a roster is plain JSON");
        RoomChange {
            roster: effects.contains(&Effect::SaveRoster).then(roster),
            started,
            voided: effects.iter().filter_map(void).collect(),
        }
    }
}
