//! What a visitor can do at a table, and who may do it.

use partita_core::{Budget, Error, ErrorKind, Result};
use partita_games::Game;
use partita_games::record::{End, Reason};
use serde::Deserialize;
use ts_rs::TS;

use super::state::Takeback;
use super::{Player, Seat, Table, checked_name};
use crate::identity::Hash;
use crate::reply::forbidden;

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[ts(export)]
pub enum Action {
    /// Takes the first open seat.
    Join {
        invitation: String,
        name: String,
        /// Without it, the player agrees to any rematch.
        #[serde(default)]
        answers_offers: bool,
    },
    /// A move, in answer to a revision of the position. Once that has passed it is refused.
    Move {
        play: String,
        revision: u64,
    },
    /// Asks to go back to the asker's last turn. It is done at once where no other person plays.
    Takeback {
        revision: u64,
    },
    /// Answers a request for a takeback.
    Consent {
        agree: bool,
        revision: u64,
    },
    Resign,
    /// Offers a rematch, or accepts one. It starts once every person has.
    Rematch,
    /// Declines the offer of a rematch, or withdraws one's own.
    DeclineRematch,
    /// Says that the visitor is at the table. Connecting does this.
    Arrive,
}

impl Table {
    /// Applies an action at `now`, in ms of the game's time. A rematch also gives its new table.
    pub fn act(&mut self, action: Action, by: &Hash, now: u64, budget: &Budget) -> Result<Option<Table>> {
        let own: Vec<usize> = self.seats_of(by).collect();
        match action {
            Action::Join { invitation, name, answers_offers } => {
                self.join(by, &invitation, &name, answers_offers)?
            }
            _ if own.is_empty() => {
                return Err(forbidden("you are watching this game, and hold no seat in it"));
            }
            Action::Move { revision, .. }
            | Action::Takeback { revision }
            | Action::Consent { revision, .. }
                if revision != self.seating.revision =>
            {
                return Err(Error::wrong(ErrorKind::Stale, "the position has changed since then"));
            }
            Action::Move { play, .. } => {
                if !own.contains(&self.turn().ok_or_else(Error::game_over)?) {
                    return Err(forbidden("it is not your turn"));
                }
                self.play(&play, now)?;
            }
            Action::Takeback { .. } => self.ask_takeback(&own, budget)?,
            Action::Consent { agree, .. } => self.consent(&own, agree, budget)?,
            Action::Resign => self.resign(&own, now)?,
            Action::Rematch => return self.agree_to_rematch(&own, budget),
            Action::DeclineRematch => self.decline_rematch(own[0]),
            Action::Arrive if self.turn().is_none() => {}
            Action::Arrive => own.iter().for_each(|&seat| self.seating.seats[seat].arrived = true),
        }
        Ok(None)
    }

    pub(super) fn play(&mut self, text: &str, now: u64) -> Result<()> {
        if self.is_waiting() {
            return Err(Error::wrong(ErrorKind::Waiting, "a timed game starts when every player has come"));
        }
        let ms = self.is_timed().then_some(now);
        self.step(|position| position.play_text(text, ms))?;
        self.moved = true;
        Ok(())
    }

    fn join(&mut self, by: &Hash, invitation: &str, name: &str, answers_offers: bool) -> Result<()> {
        if self.seating.invitation != Some(Hash::of(invitation)) {
            return Err(forbidden("this link is not an invitation to this game"));
        }
        // A repeated request must not take a second seat.
        if self.seats_of(by).next().is_some() {
            return Ok(());
        }
        if self.turn().is_none() {
            return Err(Error::wrong(ErrorKind::GameOver, "this game is over, so its seats cannot be taken"));
        }
        let open = self.seating.seats.iter_mut().find(|seat| seat.player == Player::Open);
        *open.ok_or_else(|| forbidden("every seat is taken"))? = Seat {
            player: Player::Person(by.clone()),
            name: checked_name(name)?,
            arrived: true,
            answers_offers,
        };
        self.write_names()
    }

    /// The latest move by one of these seats that can be taken back, and the seats that must agree.
    pub(super) fn takeback_for(&self, own: &[usize]) -> Option<Takeback> {
        let to = self
            .steps
            .iter()
            .rposition(|step| own.contains(&step.seat))
            .filter(|&to| to >= self.position.game().opening())?;
        let is_other = |seat: &usize| !own.contains(seat) && self.seating.seats[*seat].holder().is_some();
        let undecided: Vec<usize> = (0..self.seating.seats.len()).filter(is_other).collect();
        // A result between people stands, and so does any end but by the last move.
        let can_reopen = undecided.is_empty() && self.position.record().end.is_none() && self.room.is_none();
        (can_reopen || self.turn().is_some()).then(|| Takeback { asker: self.steps[to].seat, to, undecided })
    }

    fn ask_takeback(&mut self, own: &[usize], budget: &Budget) -> Result<()> {
        let why_not = match self.turn() {
            Some(_) => "you have no move to take back",
            None => "the game is over, and its result stands",
        };
        let takeback = self.takeback_for(own).ok_or_else(|| Error::wrong(ErrorKind::Takeback, why_not))?;
        self.seating.takeback = Some(takeback);
        self.consent(own, true, budget)
    }

    fn consent(&mut self, own: &[usize], agree: bool, budget: &Budget) -> Result<()> {
        let Some(mut takeback) = self.seating.takeback.take().filter(|_| agree) else { return Ok(()) };
        takeback.undecided.retain(|seat| !own.contains(seat));
        if takeback.undecided.is_empty() {
            return self.rewind(takeback.to, budget);
        }
        self.seating.takeback = Some(takeback);
        Ok(())
    }

    /// Of several seats at one screen, the one to move resigns.
    fn resign(&mut self, own: &[usize], now: u64) -> Result<()> {
        let turn = self.turn().ok_or_else(Error::game_over)?;
        let seat = if own.contains(&turn) { turn } else { own[0] };
        self.end(End { reason: Reason::Resign, seat: Some(seat), ms: self.is_timed().then_some(now) })
    }
}
