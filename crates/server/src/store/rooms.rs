//! The queries on rooms.

use partita_core::Result;
use rusqlite::{OptionalExtension, Row, params};

use super::{Store, now};
use crate::identity::Hash;
use crate::reply::not_found;

pub struct StoredRoom {
    pub id: String,
    pub owner: Hash,
    pub title: String,
    pub record: String,
}

pub struct Waiter {
    pub holder: Hash,
    pub name: String,
}

fn stored(row: &Row) -> rusqlite::Result<StoredRoom> {
    Ok(StoredRoom { id: row.get(0)?, owner: Hash(row.get(1)?), title: row.get(2)?, record: row.get(3)? })
}

impl Store {
    pub async fn add_room(&self, room: StoredRoom) -> Result<()> {
        let sql = "INSERT INTO rooms VALUES (?, ?, ?, ?, ?)";
        self.write(move |db| {
            db.execute(sql, params![room.id, room.owner.0, room.title, room.record, now()]).map(drop)
        })
        .await
    }

    pub fn room(&self, id: &str) -> Result<StoredRoom> {
        let sql = "SELECT id, owner, title, record FROM rooms WHERE id = ?";
        self.read(|db| db.query_row(sql, [id], stored).optional())?.ok_or_else(|| not_found("room"))
    }

    /// The id and the title of each.
    pub fn rooms_of(&self, Hash(owner): &Hash) -> Result<Vec<(String, String)>> {
        let sql = "SELECT id, title FROM rooms WHERE owner = ? ORDER BY rowid DESC LIMIT 200";
        self.read(|db| db.prepare_cached(sql)?.query_map([owner], |row| row.try_into())?.collect())
    }

    /// Puts a visitor in a room's queue under a name, or without one takes them out.
    pub async fn set_waiting(&self, room: &str, Hash(holder): Hash, name: Option<String>) -> Result<()> {
        let room = room.to_owned();
        let change = move |db: &rusqlite::Connection| match name {
            Some(name) => db.execute(
                "INSERT INTO waiting VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET name = ?3",
                [room, holder, name],
            ),
            None => db.execute("DELETE FROM waiting WHERE room = ? AND holder = ?", [room, holder]),
        };
        self.write(change).await.map(drop)
    }

    pub fn waiting(&self, room: &str) -> Result<Vec<Waiter>> {
        let sql = "SELECT holder, name FROM waiting WHERE room = ? ORDER BY rowid";
        let waiter = |row: &Row| Ok(Waiter { holder: Hash(row.get(0)?), name: row.get(1)? });
        self.read(|db| db.prepare_cached(sql)?.query_map([room], waiter)?.collect())
    }
}
