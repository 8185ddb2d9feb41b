//! The queries on rooms.

use partita_core::Result;
use rusqlite::{OptionalExtension, params};

use super::games::{StoredGame, write_game};
use super::{Store, now};
use crate::identity::Hash;
use crate::reply::not_found;

#[derive(Clone)]
pub struct StoredRoom {
    pub id: String,
    pub owner: Hash,
    pub title: String,
    pub record: String,
}

/// What a room needs to know of one of its games.
pub struct RoomGame {
    pub id: String,
    pub seating: String,
    pub summary: String,
    pub moved: bool,
    pub void: Option<String>,
    /// The `end` of its record.
    pub end: Option<String>,
}

/// What is written at once, so that nobody leaves the queue without a game or has a game and stays in it.
#[derive(Default)]
pub struct RoomChange {
    pub roster: Option<String>,
    /// New games, with their holders.
    pub started: Vec<(StoredGame, Vec<Hash>)>,
    /// Games' ids, with the reason.
    pub voided: Vec<(String, String)>,
}

impl Store {
    pub async fn add_room(&self, room: StoredRoom) -> Result<()> {
        let sql = "INSERT INTO rooms (id, owner, title, record, created) VALUES (?, ?, ?, ?, ?)";
        self.write(move |db| {
            db.execute(sql, params![room.id, room.owner.0, room.title, room.record, now()]).map(drop)
        })
        .await
    }

    /// A room and its roster.
    pub fn room(&self, id: &str) -> Result<(StoredRoom, String)> {
        let sql = "SELECT owner, title, record, roster FROM rooms WHERE id = ?";
        let found =
            self.read(|db| db.prepare_cached(sql)?.query_row([id], |row| row.try_into()).optional())?;
        let (owner, title, record, roster) = found.ok_or_else(|| not_found("room"))?;
        Ok((StoredRoom { id: id.into(), owner: Hash(owner), title, record }, roster))
    }

    /// A room's games in the order they were made.
    pub fn games_in(&self, room: &str) -> Result<Vec<RoomGame>> {
        let sql = "SELECT id, seating, summary, moved, void, record ->> '$.end' FROM games
            WHERE room = ? ORDER BY rowid";
        let game = |row: &rusqlite::Row| {
            let (id, seating, summary, moved, void, end) = row.try_into()?;
            Ok(RoomGame { id, seating, summary, moved, void, end })
        };
        self.read(|db| db.prepare_cached(sql)?.query_map([room], game)?.collect())
    }

    /// The id and the title of each.
    pub fn rooms_of(&self, Hash(owner): &Hash) -> Result<Vec<(String, String)>> {
        let sql = "SELECT id, title FROM rooms WHERE owner = ? ORDER BY rowid DESC LIMIT 200";
        self.read(|db| db.prepare_cached(sql)?.query_map([owner], |row| row.try_into())?.collect())
    }

    pub async fn change_room(&self, id: String, change: RoomChange) -> Result<()> {
        let RoomChange { roster, started, voided } = change;
        if roster.is_none() && started.is_empty() && voided.is_empty() {
            return Ok(());
        }
        self.write(move |db| {
            if let Some(roster) = roster {
                db.prepare_cached("UPDATE rooms SET roster = ? WHERE id = ?")?.execute([roster, id])?;
            }
            for (game, holders) in &started {
                write_game(db, game, holders)?;
            }
            for (game, reason) in voided {
                db.prepare_cached("UPDATE games SET void = ? WHERE id = ?")?.execute([reason, game])?;
            }
            Ok(())
        })
        .await
    }
}
