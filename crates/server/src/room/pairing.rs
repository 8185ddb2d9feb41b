//! The life of a room's games: pairing, hearing from their tables, and voiding.

use partita_core::{Error, ErrorKind, Result};

use super::state::{ARRIVAL_MS, Effect, MAX_GAMES, Pairing, Room};
use crate::identity::Hash;
use crate::table::{Report, Ruling, Void};

impl Room {
    /// Those who are present and want a game, in their order.
    pub(super) fn queue(&self) -> Vec<usize> {
        let (members, mut queue) = (&self.roster.members, Vec::new());
        for (index, member) in members.iter().enumerate() {
            if member.queued.is_some() && member.is_present(self.now) {
                queue.push(index);
            }
        }
        queue.sort_by_key(|&member| members[member].queued);
        queue
    }

    pub(super) fn pair(&mut self) {
        if self.roster.paused {
            return;
        }
        for players in
            self.queue().chunks_exact_mut(self.seats).take(MAX_GAMES.saturating_sub(self.games.len()))
        {
            // The seats are not equally good, so the first goes to whoever has had it least.
            players.sort_by_key(|&member| {
                let games = self.roster.members[member].games.iter().map(|&game| &self.games[game]);
                games.filter(|game| game.void.is_none() && game.players[0] == member).count()
            });
            self.start(players.to_vec());
        }
    }

    /// Starts a game, and gives its id.
    pub(super) fn start(&mut self, players: Vec<usize>) -> String {
        players.iter().for_each(|&player| self.turn_down_offers(player));
        let id: String = Hash::of(&format!("{} {}", self.salt, self.games.len())).0[..20].into();
        let members = players.iter().map(|&player| &self.roster.members[player]);
        let report = Report {
            id: id.clone(),
            holders: members.clone().map(|member| member.holder.clone()).collect(),
            names: members.map(|member| member.name.clone()).collect(),
            arrived: vec![false; players.len()],
            scores: vec![0.0; players.len()],
            ..Report::default()
        };
        let game = self.add_game(players, report);
        self.effects.push(Effect::Start(game));
        id
    }

    pub(super) fn add_game(&mut self, players: Vec<usize>, report: Report) -> usize {
        let game = self.games.len();
        for &player in &players {
            self.roster.members[player].games.push(game);
            if !report.over {
                self.roster.members[player].playing = Some(game);
                self.dequeue(player);
            }
        }
        let (void, has_rematch, arrive_by) = (report.void, report.has_rematch, Some(self.now + ARRIVAL_MS));
        self.games.push(Pairing { players, report, void, has_rematch, arrive_by, changed: self.revision });
        game
    }

    pub(super) fn hear(&mut self, report: Report) {
        // A report that was on its way while the room loaded can be older than what was loaded.
        if let Some(game) = self.game(&report.id).filter(|&game| report.over || !self.games[game].report.over)
        {
            self.games[game].report = report;
            self.review(game);
        }
    }

    /// Acts on a game's latest report.
    pub(super) fn review(&mut self, game: usize) {
        let names = self.names(game);
        let pairing = &mut self.games[game];
        pairing.changed = self.revision;
        if !pairing.report.arrived.contains(&false) {
            pairing.arrive_by = None;
        }
        let is_misnamed = names != pairing.report.names;
        match pairing.void {
            Some(reason) if pairing.report.void.is_none() => self.rule(game, Ruling::Void(reason)),
            None if pairing.report.over && !pairing.report.begun => self.void(game, Void::NeverBegan),
            _ => {}
        }
        if is_misnamed {
            self.rule(game, Ruling::Names(names));
        }
        if self.games[game].is_over() {
            self.release(game);
        }
    }

    /// The first reason stands.
    pub(super) fn void(&mut self, game: usize, reason: Void) {
        let pairing = &mut self.games[game];
        if pairing.void.is_none() {
            (pairing.void, pairing.changed) = (Some(reason), self.revision);
            self.rule(game, Ruling::Void(reason));
            self.release(game);
        }
    }

    /// Frees the players of a game that is over.
    fn release(&mut self, game: usize) {
        self.games[game].arrive_by = None;
        for &player in &self.games[game].players {
            // A room from before this rule may have given someone several games at once.
            let member = &mut self.roster.members[player];
            member.playing = member.games.iter().copied().rfind(|&game| !self.games[game].is_over());
        }
    }

    /// Voids the games that someone has not come to in time. Those who did come go to the head of the queue.
    pub(super) fn call_off_no_shows(&mut self) {
        for game in 0..self.games.len() {
            if self.games[game].arrive_by.is_some_and(|time| time <= self.now) {
                self.void(game, Void::NeverBegan);
                let Pairing { players, report, .. } = &self.games[game];
                for (&player, &arrived) in players.iter().zip(&report.arrived) {
                    let member = &mut self.roster.members[player];
                    if arrived && member.playing.is_none() && member.is_present(self.now) {
                        member.queued = Some(0);
                    }
                }
                self.save_roster();
            }
        }
    }

    /// A member's unfinished game and a seat of it whose player has long been away.
    pub(super) fn abandoned(&self, member: usize) -> Option<(usize, usize)> {
        let game = self.roster.members[member].playing?;
        let is_gone = |&player: &usize| player != member && self.roster.members[player].is_gone(self.now);
        Some((game, self.games[game].players.iter().position(is_gone)?))
    }

    pub(super) fn claim(&mut self, by: &Hash) -> Result<()> {
        let Some(member) = self.member(by).filter(|&member| self.roster.members[member].playing.is_some())
        else {
            return Ok(());
        };
        let too_soon =
            || Error::wrong(ErrorKind::Waiting, "nobody has been away from your game for long enough");
        let (game, seat) = self.abandoned(member).ok_or_else(too_soon)?;
        self.rule(game, Ruling::Forfeit(seat));
        Ok(())
    }
}
