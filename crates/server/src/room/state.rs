//! What a room knows. Times are in ms since it was loaded.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::identity::Hash;
use crate::table::{Report, Ruling, Void};

/// How long a request without a socket counts as being here.
pub const POLL_MS: u64 = 10_000;
/// How long the players have to come to a new game.
pub const ARRIVAL_MS: u64 = 45_000;
/// After this long away, a member loses their place in the queue, and their game can be claimed.
pub const GONE_MS: u64 = 120_000;
pub const MAX_MEMBERS: usize = 500;
pub const MAX_GAMES: usize = 2000;

/// What a room keeps besides its games. This is a stored format: new keys need defaults.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Roster {
    pub paused: bool,
    /// Nobody is taken off this list, so an index names a member for good.
    pub members: Vec<Member>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Member {
    pub holder: Hash,
    pub name: String,
    /// Whether the owner chose the name, which then holds for past games too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub renamed: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub removed: bool,
    /// Their place in the queue. The least is paired first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub queued: Option<u64>,
    /// Their games, in order.
    #[serde(skip)]
    pub games: Vec<usize>,
    /// The one that is unfinished.
    #[serde(skip)]
    pub playing: Option<usize>,
    /// The game whose rematch they have agreed to.
    #[serde(skip)]
    pub offer: Option<usize>,
    #[serde(skip)]
    pub sockets: usize,
    /// With no socket, they are here until then.
    #[serde(skip)]
    pub here_until: u64,
}

impl Member {
    pub fn new(holder: Hash, name: String) -> Self {
        Self {
            holder,
            name,
            renamed: false,
            removed: false,
            queued: None,
            games: Vec::new(),
            playing: None,
            offer: None,
            sockets: 0,
            here_until: 0,
        }
    }

    pub fn is_present(&self, now: u64) -> bool {
        self.sockets > 0 || now < self.here_until
    }

    pub fn is_gone(&self, now: u64) -> bool {
        self.sockets == 0 && now >= self.here_until + GONE_MS
    }

    /// Results are known by name, so a member chooses theirs only until they have one.
    pub fn can_choose_name(&self) -> bool {
        !self.renamed && self.games.is_empty()
    }
}

/// One game of a room.
pub struct Pairing {
    /// Members, by seat.
    pub players: Vec<usize>,
    /// The last that its table said.
    pub report: Report,
    pub void: Option<Void>,
    pub has_rematch: bool,
    /// Until all its players have come, when it is void if they have not.
    pub arrive_by: Option<u64>,
    /// The room's revision when it last changed.
    pub changed: u64,
}

impl Pairing {
    pub fn is_over(&self) -> bool {
        self.report.over || self.void.is_some()
    }

    pub fn seat_of(&self, member: usize) -> Option<usize> {
        self.players.iter().position(|&player| player == member)
    }
}

/// What a room wants done. A game is given by its index.
#[derive(Debug, PartialEq)]
pub enum Effect {
    SaveRoster,
    Start(usize),
    /// A void is stored with the rest, before its table is told.
    Rule(usize, Ruling),
}

pub struct Room {
    pub(super) owner: Hash,
    /// How many play in a game.
    pub(super) seats: usize,
    /// Makes the ids of new games unguessable.
    pub(super) salt: String,
    pub(super) roster: Roster,
    pub(super) games: Vec<Pairing>,
    /// The sockets of those who are not members.
    pub(super) onlookers: BTreeMap<Hash, usize>,
    pub(super) now: u64,
    /// Counts the events.
    pub(super) revision: u64,
    /// Those of the event in hand.
    pub(super) effects: Vec<Effect>,
}

impl Room {
    pub(super) fn member(&self, holder: &Hash) -> Option<usize> {
        self.roster.members.iter().position(|member| member.holder.0 == holder.0)
    }

    pub(super) fn game(&self, id: &str) -> Option<usize> {
        self.games.iter().rposition(|game| game.report.id == id)
    }

    /// The names of a game's players.
    pub(super) fn names(&self, game: usize) -> Vec<String> {
        let Pairing { players, report, .. } = &self.games[game];
        let members = players.iter().map(|&player| &self.roster.members[player]);
        members
            .zip(&report.names)
            .map(|(member, then)| if member.renamed { &member.name } else { then })
            .cloned()
            .collect()
    }

    pub(super) fn save_roster(&mut self) {
        if !self.effects.contains(&Effect::SaveRoster) {
            self.effects.push(Effect::SaveRoster);
        }
    }

    pub(super) fn rule(&mut self, game: usize, ruling: Ruling) {
        self.effects.push(Effect::Rule(game, ruling));
    }
}
