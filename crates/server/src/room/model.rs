//! A class around a [`Room`], for tests: pupils, tables and a database that keep their own account of what
//! happened, and hold the room to its invariants after every event.

use std::collections::VecDeque;

use partita_core::{Result, json};
use partita_games::record::{End, Reason};

use super::events::{Event, RoomAction};
use super::state::{Effect, GONE_MS, POLL_MS, Room, Roster};
use crate::identity::Hash;
use crate::table::{Report, Ruling, Void};

#[derive(Clone, Default)]
pub struct Pupil {
    pub sockets: usize,
    here_until: u64,
    /// Whether they want a game with anyone.
    asked: bool,
    /// The game whose rematch they want.
    agreed: Option<usize>,
    removed: bool,
    pub last_game: Option<usize>,
}

pub struct Class {
    pub room: Room,
    pub pupils: Vec<Pupil>,
    /// The games as they are stored.
    pub tables: Vec<Report>,
    /// Reports that the room has yet to hear.
    mail: VecDeque<Report>,
    stored: Roster,
    paused: bool,
    now: u64,
    pub restarts: usize,
    /// Set when the server is about to die: effects are stored, but no table hears of them.
    pub is_dying: bool,
}

pub fn holder(pupil: usize) -> Hash {
    Hash(pupil.to_string())
}

pub fn teacher() -> Hash {
    Hash("teacher".into())
}

fn pupil_of(holder: &Hash) -> usize {
    holder.0.parse().unwrap()
}

impl Class {
    pub fn new(size: usize, seats: usize) -> Self {
        Self {
            room: Room::restore(teacher(), seats, "first".into(), Roster::default(), Vec::new()).0,
            pupils: vec![Pupil::default(); size],
            tables: Vec::new(),
            mail: VecDeque::new(),
            stored: Roster::default(),
            paused: false,
            now: 0,
            restarts: 0,
            is_dying: false,
        }
    }

    pub fn send(&mut self, event: Event) -> Result<()> {
        let outcome = self.room.apply(event.clone(), self.now);
        assert!(self.room.effects.is_empty(), "a refused event had effects: {event:?}");
        let effects = outcome?;
        self.note(event);
        self.carry_out(effects);
        self.check();
        Ok(())
    }

    pub fn act(&mut self, pupil: usize, action: RoomAction) -> Result<()> {
        self.send(Event::Acted(holder(pupil), action))
    }

    pub fn teach(&mut self, action: RoomAction) -> Result<()> {
        self.send(Event::Acted(teacher(), action))
    }

    pub fn connect(&mut self, pupil: usize) {
        self.send(Event::Connected(holder(pupil))).unwrap();
    }

    pub fn leave(&mut self, pupil: usize) {
        while self.pupils[pupil].sockets > 0 {
            self.send(Event::Disconnected(holder(pupil))).unwrap();
        }
    }

    pub fn queue(&mut self, pupil: usize, name: &str) -> Result<()> {
        self.act(pupil, RoomAction::Queue { name: name.into() })?;
        let member = &self.room.roster.members[self.room.member(&holder(pupil)).unwrap()];
        assert!(member.queued.is_some() || member.playing.is_some(), "a request for a game was lost");
        Ok(())
    }

    pub fn rematch(&mut self, pupil: usize, game: usize, agree: bool) -> Result<()> {
        self.send(Event::Rematch { by: holder(pupil), game: self.tables[game].id.clone(), agree })
    }

    pub fn players(&self, game: usize) -> Vec<usize> {
        self.tables[game].holders.iter().map(pupil_of).collect()
    }

    pub fn is_present(&self, pupil: usize) -> bool {
        self.pupils[pupil].sockets > 0 || self.now < self.pupils[pupil].here_until
    }

    pub fn playing(&self, pupil: usize) -> Option<usize> {
        self.pupils[pupil].last_game.filter(|&game| !self.tables[game].over)
    }

    /// Brings the players who are present to a game, and makes a move if the first of them is.
    pub fn play(&mut self, game: usize) {
        let present: Vec<bool> = self.players(game).into_iter().map(|pupil| self.is_present(pupil)).collect();
        let table = &mut self.tables[game];
        table.arrived.iter_mut().zip(&present).for_each(|(arrived, present)| *arrived |= present);
        table.played += usize::from(present[0]);
        table.begun = table.played > 0 && !table.arrived.contains(&false);
        self.mail.push_back(table.clone());
    }

    /// Ends a game: early, to a seat's loss, or else in a draw.
    pub fn end(&mut self, game: usize, early: Option<(Reason, usize)>) {
        let table = &mut self.tables[game];
        table.over = true;
        table.end = early.map(|(reason, seat)| End { reason, seat: Some(seat), ms: None });
        table.void = (!table.begun).then_some(Void::NeverBegan);
        let wins = |&seat: &usize| table.begun && early.is_none_or(|(_, loser)| seat != loser);
        table.winners = (0..table.holders.len()).filter(wins).collect();
        self.mail.push_back(table.clone());
    }

    pub fn deliver_mail(&mut self) {
        while let Some(report) = self.mail.pop_front() {
            self.send(Event::Reported(Box::new(report))).unwrap();
        }
    }

    /// Lets time pass, with only the ticks that the room asks for.
    pub fn wait(&mut self, ms: u64) {
        let until = self.now + ms;
        while let Some(tick) = self.room.next_tick().filter(|&tick| tick <= until) {
            self.now = self.now.max(tick);
            self.send(Event::Tick).unwrap();
        }
        self.now = until;
    }

    /// Loses all that was not stored.
    pub fn restart(&mut self) {
        let stored = serde_json::to_string(&self.stored).unwrap();
        assert_eq!(stored, serde_json::to_string(&self.room.roster).unwrap(), "a change was not stored");
        for pupil in &mut self.pupils {
            (pupil.sockets, pupil.here_until, pupil.agreed) = (0, 0, None);
        }
        self.mail.clear();
        (self.now, self.is_dying, self.restarts) = (0, false, self.restarts + 1);
        let (salt, roster) = (self.restarts.to_string(), json::read(&stored).unwrap());
        let effects;
        (self.room, effects) = Room::restore(teacher(), self.room.seats, salt, roster, self.tables.clone());
        self.carry_out(effects);
        self.check();
    }

    /// The rows of the results, without their heading.
    pub fn results(&self) -> Vec<String> {
        let results = String::from_utf8(self.room.results(&teacher()).unwrap()).unwrap();
        results.lines().skip(1).map(String::from).collect()
    }

    /// Keeps account of what an accepted event means to its pupil.
    fn note(&mut self, event: Event) {
        match event {
            Event::Connected(by) => self.pupils[pupil_of(&by)].sockets += 1,
            Event::Disconnected(by) => {
                let pupil = &mut self.pupils[pupil_of(&by)];
                (pupil.sockets, pupil.here_until) = (pupil.sockets - 1, pupil.here_until.max(self.now));
            }
            Event::Polled(by) if self.room.member(&by).is_some() => {
                self.pupils[pupil_of(&by)].here_until = self.now + POLL_MS;
            }
            Event::Acted(by, RoomAction::Queue { .. }) if self.playing(pupil_of(&by)).is_none() => {
                let pupil = &mut self.pupils[pupil_of(&by)];
                (pupil.asked, pupil.agreed) = (true, None);
            }
            Event::Acted(by, RoomAction::LeaveQueue) => self.pupils[pupil_of(&by)].asked = false,
            Event::Acted(_, RoomAction::Pause { paused }) => self.paused = paused,
            Event::Acted(_, action @ (RoomAction::Remove { member } | RoomAction::Readmit { member })) => {
                let pupil = &mut self.pupils[pupil_of(&self.room.roster.members[member].holder)];
                pupil.removed = matches!(action, RoomAction::Remove { .. });
                if pupil.removed {
                    (pupil.asked, pupil.agreed) = (false, None);
                }
            }
            Event::Rematch { by, game, agree } => {
                let (game, pupil) = (self.room.game(&game).unwrap(), &mut self.pupils[pupil_of(&by)]);
                if !agree {
                    pupil.agreed.take_if(|agreed| *agreed == game);
                } else if !self.tables[game].has_rematch {
                    (pupil.asked, pupil.agreed) = (false, Some(game));
                }
            }
            _ => {}
        }
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::SaveRoster => self.stored = self.room.roster.clone(),
                Effect::Start(game) => self.start(game),
                Effect::Rule(game, Ruling::Void(reason)) => self.void(game, reason),
                Effect::Rule(..) if self.is_dying => {}
                Effect::Rule(game, Ruling::Forfeit(seat)) => {
                    let pupil = &self.pupils[self.players(game)[seat]];
                    assert!(pupil.sockets == 0 && self.now >= pupil.here_until + GONE_MS, "an early forfeit");
                    if !self.tables[game].over {
                        self.end(game, Some((Reason::Forfeit, seat)));
                    }
                }
                Effect::Rule(game, Ruling::Names(names)) => {
                    self.tables[game].names = names;
                    self.mail.push_back(self.tables[game].clone());
                }
                Effect::Rule(game, Ruling::Rematch(_)) => self.tables[game].has_rematch = true,
                Effect::Rule(_, Ruling::RematchOffer(_)) => {}
            }
        }
    }

    fn start(&mut self, game: usize) {
        assert!(!self.paused, "a game started during a pause");
        self.tables.push(self.room.games[game].report.clone());
        let players = self.players(game);
        assert_eq!(players.len(), self.room.seats);
        let agreed = self.pupils[players[0]].agreed;
        let is_rematch = agreed.is_some() && players.iter().all(|&pupil| self.pupils[pupil].agreed == agreed);
        for pupil in players {
            assert!(self.is_present(pupil), "pupil {pupil} was paired while away");
            assert!(self.playing(pupil).is_none(), "pupil {pupil} is in two games");
            let pupil = &mut self.pupils[pupil];
            assert!((pupil.asked || is_rematch) && !pupil.removed, "game {game} started without consent");
            (pupil.asked, pupil.agreed, pupil.last_game) = (false, None, Some(game));
        }
    }

    /// A void is stored whether or not its table is running, so no report of it need come.
    fn void(&mut self, game: usize, reason: Void) {
        if reason == Void::NeverBegan && !self.room.games[game].report.over {
            // Those who came to a game that is called off still want one.
            for (seat, pupil) in self.players(game).into_iter().enumerate() {
                self.pupils[pupil].asked |= self.tables[game].arrived[seat];
            }
        }
        let table = &mut self.tables[game];
        (table.over, table.void) = (true, Some(reason));
        table.winners.clear();
    }

    fn check(&mut self) {
        let mut ready = 0;
        for member in &self.room.roster.members {
            let pupil = pupil_of(&member.holder);
            let is_present = self.is_present(pupil);
            assert!(member.queued.is_none() || (member.playing.is_none() && !member.removed));
            assert!(!self.mail.is_empty() || member.playing == self.playing(pupil), "pupil {pupil} is stuck");
            ready += usize::from(member.queued.is_some() && is_present);
            self.pupils[pupil].agreed.take_if(|_| !is_present);
        }
        assert!(self.paused || ready < self.room.seats, "{ready} pupils were left waiting");
    }
}
