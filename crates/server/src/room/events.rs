//! What can happen in a room. An event that is refused changes nothing, and one that is repeated changes
//! nothing more.

use std::collections::BTreeMap;

use partita_core::Result;
use serde::Deserialize;
use ts_rs::TS;

use super::state::{Effect, GONE_MS, Member, POLL_MS, Room, Roster};
use crate::identity::Hash;
use crate::reply::{forbidden, not_found};
use crate::table::{Report, Void};

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[ts(export)]
pub enum RoomAction {
    /// Joins the room and asks for a game.
    Queue {
        name: String,
    },
    LeaveQueue,
    /// Ends one's game by the forfeit of a player who has long been away.
    Claim,
    /// This and the rest are the owner's.
    Pause {
        paused: bool,
    },
    Rename {
        member: usize,
        name: String,
    },
    Remove {
        member: usize,
    },
    Readmit {
        member: usize,
    },
    Void {
        game: String,
    },
}

#[derive(Clone, Debug)]
pub enum Event {
    /// Someone has opened a socket to the room, or to one of its games.
    Connected(Hash),
    Disconnected(Hash),
    /// Someone has made a request without a socket.
    Polled(Hash),
    Acted(Hash, RoomAction),
    Rematch {
        by: Hash,
        game: String,
        agree: bool,
    },
    Reported(Box<Report>),
    /// Only time has passed.
    Tick,
}

impl Room {
    /// A room as it was stored, with nobody present. The effects bring its tables into step with it.
    pub(super) fn restore(
        owner: Hash,
        seats: usize,
        salt: String,
        roster: Roster,
        games: Vec<Report>,
    ) -> (Self, Vec<Effect>) {
        let (onlookers, effects) = (BTreeMap::new(), Vec::new());
        let mut room =
            Self { owner, seats, salt, roster, games: Vec::new(), onlookers, now: 0, revision: 1, effects };
        for report in games {
            // A room from before there were rosters knows its players by their games alone.
            let enrol = |(holder, name): (&Hash, &String)| {
                room.member(holder).unwrap_or_else(|| {
                    room.roster.members.push(Member::new(holder.clone(), name.clone()));
                    room.roster.members.len() - 1
                })
            };
            let players = report.holders.iter().zip(&report.names).map(enrol).collect();
            let game = room.add_game(players, report);
            room.review(game);
        }
        let effects = std::mem::take(&mut room.effects);
        (room, effects)
    }

    pub(super) fn apply(&mut self, event: Event, now: u64) -> Result<Vec<Effect>> {
        let before = std::mem::replace(&mut self.now, now);
        self.revision += 1;
        // What has fallen due meanwhile must still get its tick.
        self.take_in(event).inspect_err(|_| self.now = before)?;
        self.call_off_no_shows();
        self.drop_absentees();
        self.pair();
        Ok(std::mem::take(&mut self.effects))
    }

    fn take_in(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Connected(holder) => match self.member(&holder) {
                Some(member) => self.roster.members[member].sockets += 1,
                None => *self.onlookers.entry(holder).or_default() += 1,
            },
            Event::Disconnected(holder) => self.disconnect(holder),
            Event::Polled(holder) => {
                if let Some(member) = self.member(&holder) {
                    self.roster.members[member].here_until = self.now + POLL_MS;
                }
            }
            Event::Acted(by, action) => self.act(by, action)?,
            Event::Rematch { by, game, agree } => self.answer_rematch(&by, &game, agree)?,
            Event::Reported(report) => self.hear(*report),
            Event::Tick => {}
        }
        Ok(())
    }

    /// The next time at which a [`Event::Tick`] changes anything, if nothing else happens.
    pub(super) fn next_tick(&self) -> Option<u64> {
        let unconnected = self.roster.members.iter().filter(|member| member.sockets == 0);
        let absences = unconnected.flat_map(|member| {
            let is_missed = member.queued.is_some() || member.playing.is_some();
            [Some(member.here_until), is_missed.then_some(member.here_until + GONE_MS)]
        });
        let arrivals = self.games.iter().filter_map(|game| game.arrive_by);
        absences.flatten().filter(|&time| time > self.now).chain(arrivals).min()
    }

    fn disconnect(&mut self, holder: Hash) {
        if let Some(member) = self.member(&holder) {
            let member = &mut self.roster.members[member];
            member.sockets -= 1;
            member.here_until = member.here_until.max(self.now);
        } else if let Some(sockets @ 2..) = self.onlookers.remove(&holder) {
            self.onlookers.insert(holder, sockets - 1);
        }
    }

    fn act(&mut self, by: Hash, action: RoomAction) -> Result<()> {
        match action {
            RoomAction::Queue { name } => self.enqueue(by, &name)?,
            RoomAction::LeaveQueue => self.member(&by).into_iter().for_each(|member| self.dequeue(member)),
            RoomAction::Claim => self.claim(&by)?,
            _ if by != self.owner => return Err(forbidden("only the room's owner can do that")),
            RoomAction::Pause { paused } => {
                self.roster.paused = paused;
                self.save_roster();
            }
            RoomAction::Rename { member, .. }
            | RoomAction::Remove { member }
            | RoomAction::Readmit { member }
                if member >= self.roster.members.len() =>
            {
                return Err(not_found("pupil"));
            }
            RoomAction::Rename { member, name } => self.rename(member, &name)?,
            RoomAction::Remove { member } => self.remove(member),
            RoomAction::Readmit { member } => {
                self.roster.members[member].removed = false;
                self.save_roster();
            }
            RoomAction::Void { game } => {
                self.void(self.game(&game).ok_or_else(|| not_found("game"))?, Void::VoidedByOwner);
            }
        }
        Ok(())
    }

    fn drop_absentees(&mut self) {
        for index in 0..self.roster.members.len() {
            let member = &self.roster.members[index];
            if member.queued.is_some() && member.is_gone(self.now) {
                self.dequeue(index);
            } else if member.offer.is_some() && !member.is_present(self.now) {
                self.withdraw_offer(index);
            }
        }
    }
}
