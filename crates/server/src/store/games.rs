//! The queries on games.

use std::time::Duration;

use partita_core::Result;
use rusqlite::{Connection, OptionalExtension, Params, params};

use super::{Store, now};
use crate::identity::Hash;
use crate::records::Digest;
use crate::reply::not_found;

/// The most games in a visitor's list.
const LISTED: usize = 200;
/// The most bytes of records in a list. Games past them are listed without theirs.
const LISTED_BYTES: usize = 4 << 20;
/// The rate at which one visitor's games are written, past the first bytes of each.
const BYTES_A_SECOND: f64 = 2e6;
const FREE_BYTES: usize = 256 << 10;

#[derive(Clone, Debug, Default)]
pub struct StoredGame {
    pub id: String,
    pub record: String,
    pub seating: String,
    pub summary: String,
    pub steps: String,
    pub digest: Digest,
    pub room: Option<String>,
    pub moved: bool,
    /// It is read with the game, and written by its room.
    pub void: Option<String>,
}

impl StoredGame {
    /// How long whoever writes it should wait before the next, since everyone's moves share the disk.
    pub fn time_to_write(&self) -> Duration {
        let bytes = (self.record.len() + self.steps.len()).saturating_sub(FREE_BYTES);
        Duration::from_secs_f64(bytes as f64 / BYTES_A_SECOND)
    }
}

pub struct ListedGame {
    pub id: String,
    pub record: String,
    pub seating: String,
    pub summary: String,
    pub void: Option<String>,
    pub updated: i64,
}

pub(super) fn write_game(db: &Connection, game: &StoredGame, holders: &[Hash]) -> rusqlite::Result<()> {
    let sql = "INSERT INTO games (id, record, seating, summary, steps, digest, room, moved, updated)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE
        SET record = ?2, seating = ?3, summary = ?4, steps = ?5, digest = ?6, moved = ?8, updated = ?9";
    let StoredGame { id, record, seating, summary, steps, digest, room, moved, void: _ } = game;
    db.prepare_cached(sql)?.execute(params![
        id,
        record,
        seating,
        summary,
        steps,
        digest,
        room,
        moved,
        now()
    ])?;
    let mut hold = db.prepare_cached("INSERT OR IGNORE INTO holders VALUES (?, ?)")?;
    holders.iter().try_for_each(|Hash(holder)| hold.execute([holder, id]).map(drop))
}

impl Store {
    pub async fn save(&self, game: StoredGame, holders: Vec<Hash>) -> Result<()> {
        self.write(move |db| write_game(db, &game, &holders)).await
    }

    /// Writes what opening a game has added to it, which leaves its place in lists as it is.
    pub async fn amend(&self, game: StoredGame) -> Result<()> {
        let sql = "UPDATE games SET record = ?, summary = ?, steps = ?, digest = ? WHERE id = ?";
        self.write(move |db| {
            db.execute(sql, (game.record, game.summary, game.steps, game.digest, game.id)).map(drop)
        })
        .await
    }

    pub fn game(&self, id: &str) -> Result<StoredGame> {
        let sql =
            "SELECT id, record, seating, summary, steps, digest, room, moved, void FROM games WHERE id = ?";
        let found =
            self.read(|db| db.prepare_cached(sql)?.query_row([id], |row| row.try_into()).optional())?;
        let (id, record, seating, summary, steps, digest, room, moved, void) =
            found.ok_or_else(|| not_found("game"))?;
        Ok(StoredGame {
            id,
            record,
            seating,
            summary,
            steps,
            digest: Option::unwrap_or_default(digest),
            room,
            moved,
            void,
        })
    }

    /// Whether some game has these very rules and moves.
    pub fn has_game(&self, digest: &Digest) -> Result<bool> {
        self.read(|db| db.prepare_cached("SELECT 1 FROM games WHERE digest = ?")?.exists([digest]))
    }

    /// The steps of such a game.
    pub fn steps_of(&self, digest: &Digest) -> Result<Option<String>> {
        let sql = "SELECT steps FROM games WHERE digest = ?";
        self.read(|db| db.prepare_cached(sql)?.query_row([digest], |row| row.get(0)).optional())
    }

    /// A visitor's games, latest first.
    pub fn games_of(&self, Hash(holder): &Hash) -> Result<Vec<ListedGame>> {
        let own = "id IN (SELECT game FROM holders WHERE holder = ?)";
        self.list(&format!("{own} ORDER BY updated DESC, rowid DESC LIMIT {LISTED}"), [holder])
    }

    /// Those of these games that exist, in the order they were made.
    pub fn games_among(&self, ids: &[&str]) -> Result<Vec<ListedGame>> {
        self.list(
            "id IN (SELECT value FROM json_each(?)) ORDER BY rowid",
            [serde_json::json!(ids).to_string()],
        )
    }

    fn list(&self, which: &str, values: impl Params) -> Result<Vec<ListedGame>> {
        let sql = format!(
            "SELECT id, seating, summary, void, updated, octet_length(record) FROM games WHERE {which}"
        );
        self.read(|db| {
            let (mut records, mut left) =
                (db.prepare_cached("SELECT record FROM games WHERE id = ?")?, LISTED_BYTES);
            let listed = |row: &rusqlite::Row| {
                let (id, seating, summary, void, updated, bytes): (String, _, _, _, _, u32) =
                    row.try_into()?;
                let record = match left.checked_sub(bytes as usize) {
                    Some(rest) => records.query_row([&id], |row| row.get(0)).inspect(|_| left = rest)?,
                    None => String::new(),
                };
                Ok(ListedGame { id, record, seating, summary, void, updated })
            };
            db.prepare_cached(&sql)?.query_map(values, listed)?.collect()
        })
    }
}
