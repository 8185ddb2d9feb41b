//! What passes between a table and its room: reports one way, rulings the other.
//!
//! A report is the table's whole state, and a ruling can be repeated without harm. So a room that finds a
//! table out of step, after a crash say, only has to rule again.

use partita_core::{Result, json};
use partita_games::record::{End, Reason};

use super::state::{RematchOffer, Void};
use super::{Published, Seat, Seating, Summary, Table};
use crate::identity::Hash;
use crate::store::RoomGame;

#[derive(Clone, Debug, PartialEq)]
pub enum Ruling {
    Void(Void),
    /// This seat has abandoned the game.
    Forfeit(usize),
    Names(Vec<String>),
    RematchOffer(RematchOffer),
    /// The id of the rematch, which has started.
    Rematch(String),
}

/// How a game in a room stands.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub id: String,
    pub holders: Vec<Hash>,
    pub names: Vec<String>,
    pub arrived: Vec<bool>,
    pub begun: bool,
    pub over: bool,
    pub played: usize,
    pub scores: Vec<f64>,
    pub winners: Vec<usize>,
    pub end: Option<End>,
    pub void: Option<Void>,
    pub has_rematch: bool,
}

impl Report {
    fn new(id: String, seating: &Seating, summary: Summary, moved: bool, end: Option<End>) -> Self {
        Self {
            id,
            holders: seating.seats.iter().filter_map(Seat::holder).cloned().collect(),
            names: summary.names,
            arrived: seating.seats.iter().map(|seat| seat.arrived).collect(),
            begun: seating.has_begun(moved),
            over: summary.turn.is_none(),
            played: summary.played,
            scores: summary.scores,
            winners: summary.winners,
            end,
            void: summary.void,
            has_rematch: seating.rematch.is_some(),
        }
    }

    pub fn of(Published { table, summary, .. }: &Published) -> Self {
        Self::new(table.id.clone(), &table.seating, summary.clone(), table.moved, table.position.record().end)
    }

    /// The same from the database, without replaying the game.
    pub fn stored(game: RoomGame) -> Result<Self> {
        let summary = Summary::stored(&game.summary, game.void.as_deref())?;
        let end = game.end.as_deref().map(json::read).transpose()?;
        Ok(Self::new(game.id, &json::read(&game.seating)?, summary, game.moved, end))
    }
}

impl Table {
    pub(super) fn obey(&mut self, ruling: Ruling, now: u64) -> Result<()> {
        match ruling {
            Ruling::Void(reason) => {
                self.voided = Some(reason);
                self.note_change();
            }
            Ruling::Forfeit(_) if self.turn().is_none() => {}
            Ruling::Forfeit(seat) => {
                self.end(End {
                    reason: Reason::Forfeit,
                    seat: Some(seat),
                    ms: self.is_timed().then_some(now),
                })?;
            }
            Ruling::Names(names) => {
                self.seating.seats.iter_mut().zip(names).for_each(|(seat, name)| seat.name = name);
                self.write_names()?;
            }
            Ruling::RematchOffer(offer) => self.seating.rematch_offer = offer,
            Ruling::Rematch(id) => {
                self.seating.rematch_offer = RematchOffer::default();
                self.seating.rematch = Some(id);
            }
        }
        Ok(())
    }
}
