//! What one visitor is shown of a room. No hash is in it.

use serde::Serialize;
use ts_rs::TS;

use super::results::Tally;
use super::state::Room;
use crate::identity::Hash;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    Idle,
    Queued,
    Playing,
    Removed,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct MemberShown {
    pub id: usize,
    pub name: String,
    pub activity: Activity,
    pub present: bool,
    pub tally: Tally,
}

/// A member's unfinished game.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct CurrentGame {
    pub id: String,
    /// Whether they have been to it.
    pub arrived: bool,
    /// A player who has been away for so long that the game can be claimed.
    pub abandoned_by: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct RoomState {
    pub owner: bool,
    pub queued: bool,
    /// Those in the queue who are present.
    pub waiting: Vec<String>,
    pub paused: bool,
    /// The visitor, once they have joined.
    pub you: Option<MemberShown>,
    pub can_choose_name: bool,
    pub current: Option<CurrentGame>,
    /// For the owner: everyone, with the most points first.
    pub members: Vec<MemberShown>,
}

pub struct View {
    pub state: RoomState,
    /// The ids of games, each with its number in the results: all for the owner, and their own for anyone else.
    pub games: Vec<(String, usize)>,
    pub revision: u64,
}

impl Room {
    /// The room for a visitor who has seen its games as they were at a revision, or at 0 none.
    pub fn view(&self, visitor: &Hash, seen: u64) -> View {
        let (owner, you, all) = (*visitor == self.owner, self.member(visitor), &self.roster.members);
        let mut members: Vec<_> = (0..all.len()).filter(|_| owner).map(|member| self.shown(member)).collect();
        members.sort_by(|a, b| b.tally.points.total_cmp(&a.tally.points).then_with(|| a.name.cmp(&b.name)));
        let state = RoomState {
            owner,
            queued: you.is_some_and(|member| all[member].queued.is_some()),
            waiting: self.queue().into_iter().map(|member| all[member].name.clone()).collect(),
            paused: self.roster.paused,
            you: you.map(|member| self.shown(member)),
            can_choose_name: you.is_none_or(|member| all[member].can_choose_name()),
            current: you.and_then(|member| self.current(member)),
            members,
        };
        let games = self.games.iter().zip(1..).filter(|(game, _)| {
            game.changed > seen && (owner || you.is_some_and(|member| game.players.contains(&member)))
        });
        let games = games.map(|(game, number)| (game.report.id.clone(), number)).collect();
        View { state, games, revision: self.revision }
    }

    fn shown(&self, id: usize) -> MemberShown {
        let member = &self.roster.members[id];
        let activity = match (member.removed, member.playing, member.queued) {
            (true, ..) => Activity::Removed,
            (_, Some(_), _) => Activity::Playing,
            (.., Some(_)) => Activity::Queued,
            _ => Activity::Idle,
        };
        MemberShown {
            id,
            name: member.name.clone(),
            activity,
            present: member.is_present(self.now),
            tally: self.tally(id),
        }
    }

    fn current(&self, member: usize) -> Option<CurrentGame> {
        let game = &self.games[self.roster.members[member].playing?];
        Some(CurrentGame {
            id: game.report.id.clone(),
            arrived: game.report.arrived[game.seat_of(member)?],
            abandoned_by: self.abandoned(member).map(|(game, seat)| self.names(game).swap_remove(seat)),
        })
    }
}
