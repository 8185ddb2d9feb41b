//! A rematch in a room. An offer stands only while its player is present and has asked for nothing else, so
//! the rematch is what all of them want at the moment it starts.

use partita_core::{Error, ErrorKind, Result};

use super::state::Room;
use crate::identity::Hash;
use crate::reply::{forbidden, not_found};
use crate::table::{RematchOffer, Ruling};

impl Room {
    pub(super) fn answer_rematch(&mut self, by: &Hash, id: &str, agree: bool) -> Result<()> {
        let game = self.game(id).ok_or_else(|| not_found("game"))?;
        let member = self.member(by).filter(|&member| self.games[game].seat_of(member).is_some());
        let member = member.ok_or_else(|| forbidden("you are watching this game, and hold no seat in it"))?;
        if !agree {
            self.end_offer(game, member);
        } else if !self.games[game].has_rematch {
            self.check_rematch(game, member)?;
            self.agree(game, member);
        }
        Ok(())
    }

    fn check_rematch(&self, game: usize, asker: usize) -> Result<()> {
        let refuse = |why: String| Err(Error::wrong(ErrorKind::Rematch, why));
        if self.roster.members[asker].playing.is_some() {
            return refuse("finish your game first".into());
        }
        if self.roster.paused {
            return refuse("the teacher has paused new games".into());
        }
        for member in self.games[game].players.iter().map(|&player| &self.roster.members[player]) {
            if member.playing.is_some() {
                return refuse(format!("“{}” is in another game", member.name));
            }
            if member.removed || !member.is_present(self.now) {
                return refuse(format!("“{}” is no longer in the room", member.name));
            }
        }
        self.check_room_for_game()
    }

    fn agree(&mut self, game: usize, member: usize) {
        if self.roster.members[member].offer != Some(game) {
            self.withdraw_offer(member);
        }
        self.dequeue(member);
        self.roster.members[member].offer = Some(game);
        let agreed = self.agreed(game);
        let mut players = self.games[game].players.clone();
        if agreed.len() < players.len() {
            return self.rule(game, Ruling::RematchOffer(RematchOffer { agreed, declined: None }));
        }
        players.iter().for_each(|&player| self.roster.members[player].offer = None);
        players.rotate_left(1);
        let rematch = self.start(players);
        self.games[game].has_rematch = true;
        self.rule(game, Ruling::Rematch(rematch));
    }

    /// The seats that have agreed to a game's rematch.
    fn agreed(&self, game: usize) -> Vec<usize> {
        let players = &self.games[game].players;
        (0..players.len()).filter(|&seat| self.roster.members[players[seat]].offer == Some(game)).collect()
    }

    /// One player's no ends the offer for all.
    fn end_offer(&mut self, game: usize, member: usize) {
        let agreed = self.agreed(game);
        if let Some(seat) = self.games[game].seat_of(member).filter(|_| !agreed.is_empty()) {
            for &seat in &agreed {
                self.roster.members[self.games[game].players[seat]].offer = None;
            }
            self.rule(game, Ruling::RematchOffer(RematchOffer::ended_by(seat, agreed.contains(&seat))));
        }
    }

    pub(super) fn withdraw_offer(&mut self, member: usize) {
        if let Some(game) = self.roster.members[member].offer {
            self.end_offer(game, member);
        }
    }

    /// Ends every offer that a member has made or been made.
    pub(super) fn turn_down_offers(&mut self, member: usize) {
        for game in self.roster.members[member].games.clone() {
            self.end_offer(game, member);
        }
    }
}
