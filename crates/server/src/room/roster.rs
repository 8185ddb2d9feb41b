//! Joining a room, being named in it, and being removed from it.

use partita_core::{Error, Result};

use super::state::{MAX_GAMES, MAX_MEMBERS, Member, Room};
use crate::identity::Hash;
use crate::reply::forbidden;
use crate::table::{MAX_NAME, Ruling, Void, checked_name};

fn required_name(name: &str) -> Result<String> {
    Some(checked_name(name)?)
        .filter(|name| !name.trim().is_empty())
        .ok_or_else(|| Error::invalid("give a name, so that the results can tell the players apart"))
}

impl Room {
    pub(super) fn enqueue(&mut self, holder: Hash, name: &str) -> Result<()> {
        let name = required_name(name)?;
        self.check_room_for_game()?;
        let index = match self.member(&holder) {
            Some(index) => index,
            None => self.enrol(holder)?,
        };
        if self.roster.members[index].removed {
            return Err(forbidden("the teacher has removed you from this room"));
        }
        if self.roster.members[index].can_choose_name() {
            self.roster.members[index].name = self.distinct_name(&name, index);
            self.save_roster();
        }
        let member = &self.roster.members[index];
        if member.playing.is_none() && member.queued.is_none() {
            self.turn_down_offers(index);
            let last = self.roster.members.iter().filter_map(|member| member.queued).max();
            let member = &mut self.roster.members[index];
            member.queued = Some(last.unwrap_or(0) + 1);
            member.here_until = member.here_until.max(self.now);
            self.save_roster();
        }
        Ok(())
    }

    pub(super) fn check_room_for_game(&self) -> Result<()> {
        if self.games.len() >= MAX_GAMES {
            return Err(Error::limit(format!("a room is limited to {MAX_GAMES} games; open another")));
        }
        Ok(())
    }

    fn enrol(&mut self, holder: Hash) -> Result<usize> {
        if self.roster.members.len() >= MAX_MEMBERS {
            return Err(Error::limit(format!("a room is limited to {MAX_MEMBERS} people; open another")));
        }
        let sockets = self.onlookers.remove(&holder).unwrap_or(0);
        self.roster.members.push(Member { sockets, ..Member::new(holder, String::new()) });
        Ok(self.roster.members.len() - 1)
    }

    pub(super) fn dequeue(&mut self, member: usize) {
        if self.roster.members[member].queued.take().is_some() {
            self.save_roster();
        }
    }

    fn is_taken(&self, name: &str, but_for: usize) -> bool {
        let mut members = self.roster.members.iter().enumerate();
        members.any(|(index, member)| index != but_for && member.name.eq_ignore_ascii_case(name))
    }

    /// The name, with a number if another member has it.
    fn distinct_name(&self, name: &str, member: usize) -> String {
        let numbered = (2..).map(|number| {
            let suffix = format!(" ({number})");
            name.chars().take(MAX_NAME - suffix.len()).chain(suffix.chars()).collect()
        });
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        names.find(|name| !self.is_taken(name, member)).expect("there are more numbers than members")
    }

    pub(super) fn rename(&mut self, index: usize, name: &str) -> Result<()> {
        let name = required_name(name)?;
        if self.is_taken(&name, index) {
            return Err(Error::invalid(format!("someone else in this room is called “{name}”")));
        }
        let member = &mut self.roster.members[index];
        (member.name, member.renamed) = (name, true);
        for game in member.games.clone() {
            self.rule(game, Ruling::Names(self.names(game)));
        }
        self.save_roster();
        Ok(())
    }

    /// Their finished games stand.
    pub(super) fn remove(&mut self, member: usize) {
        self.roster.members[member].removed = true;
        self.dequeue(member);
        self.turn_down_offers(member);
        while let Some(game) = self.roster.members[member].playing {
            self.void(game, Void::PlayerRemoved);
        }
        self.save_roster();
    }
}
