//! The SQLite database. A job's answer comes only once its transaction is on disk.
//!
//! One thread writes. It takes all the jobs that are waiting into one transaction, so a thousand games
//! share each flush. Reading has connections of its own and blocks, so it is done in a lane, where it
//! counts against whoever asked and holds up no move.

mod backup;
mod claim;
mod games;
mod rooms;
mod schema;

use std::path::Path;
use std::sync::{Mutex, PoisonError, RwLock, mpsc};
use std::thread::JoinHandle;
use std::time::SystemTime;

use partita_core::{Error, ErrorKind, Result};
use rusqlite::Connection;

use crate::sync::lock;
pub use backup::{Restored, backup, restore};
use claim::Claim;
pub use games::{ListedGame, StoredGame};
pub use rooms::{RoomChange, RoomGame, StoredRoom};
use schema::{connect, failure};

/// How long a game that nobody moved in, or a room without games, is kept.
const UNPLAYED_SECONDS: i64 = 7 * 24 * 3600;
/// The most connections that are kept for the next reader.
const IDLE_READERS: usize = 8;

/// Runs in the transaction, and returns what to do once that has been committed or has failed.
type Job = Box<dyn FnOnce(&mut Connection) -> Finish + Send>;
type Finish = Box<dyn FnOnce(Result<()>) + Send>;

/// `None` once it is closed.
pub struct Store(RwLock<Option<Open>>);

struct Open {
    jobs: mpsc::Sender<Job>,
    writer: JoinHandle<Connection>,
    readers: Mutex<Vec<Connection>>,
    claim: Claim,
}

pub fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64)
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        let opened = || {
            let claim = Claim::new(path)?;
            let mut connection = connect(&claim.path)?;
            schema::migrate(&mut connection).map(|()| (connection, claim))
        };
        let (mut connection, claim) = opened().map_err(|error: Error| error.within(path.display()))?;
        let (jobs, queue) = mpsc::channel::<Job>();
        let writer = std::thread::spawn(move || {
            while let Ok(first) = queue.recv() {
                run_batch(&mut connection, std::iter::once(first).chain(queue.try_iter().take(1000)));
            }
            connection
        });
        Ok(Self(RwLock::new(Some(Open { jobs, writer, readers: Mutex::default(), claim }))))
    }

    /// Finishes the jobs that wait, and moves all of the write-ahead log into the file.
    pub fn close(&self) -> Result<()> {
        let open = self.0.write().unwrap_or_else(PoisonError::into_inner).take();
        let Some(Open { jobs, writer, readers, claim }) = open else { return Ok(()) };
        drop((jobs, readers));
        let connection = writer.join().map_err(|_| failure("its thread panicked"))?;
        // Closing alone would leave the log as it is if a backup has the database open.
        let blocked = connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0));
        if blocked.map_err(failure)? {
            return Err(Error::unusable(
                ErrorKind::Storage,
                format!(
                    "another program is reading the database, so the latest moves are still in {}-wal; \
                     keep the two files together, or copy them with `partita backup`",
                    claim.path.display()
                ),
            ));
        }
        connection.close().map_err(|(_, error)| failure(error))
    }

    fn while_open<T>(&self, work: impl FnOnce(&Open) -> Result<T>) -> Result<T> {
        let open = self.0.read().unwrap_or_else(PoisonError::into_inner);
        work(open.as_ref().ok_or_else(|| failure("the server is stopping"))?)
    }

    fn read<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.while_open(|Open { readers, claim, .. }| {
            let idle = lock(readers).pop();
            let connection = idle.map_or_else(|| connect(&claim.path), Ok)?;
            let found = query(&connection).map_err(failure);
            let mut readers = lock(readers);
            if readers.len() < IDLE_READERS {
                readers.push(connection);
            }
            found
        })
    }

    async fn write<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = tokio::sync::oneshot::channel();
        let job = move |connection: &mut Connection| -> Finish {
            let outcome = connection
                .savepoint()
                .and_then(|point| job(&point).and_then(|value| point.commit().map(|()| value)));
            Box::new(move |committed| {
                drop(answer.send(outcome.map_err(failure).and_then(|value| committed.map(|()| value))))
            })
        };
        self.while_open(|open| open.jobs.send(Box::new(job)).map_err(failure))?;
        answered.await.map_err(failure)?
    }

    /// Deletes the games and rooms that have gone unplayed for too long.
    pub async fn expire(&self, now: i64) -> Result<()> {
        self.write(move |db| {
            let cutoff = [now - UNPLAYED_SECONDS];
            // A room that has results keeps its void games among them.
            let unplayed = "DELETE FROM games WHERE NOT moved AND updated < ?
                AND NOT EXISTS (SELECT 1 FROM games AS other WHERE other.room = games.room AND other.moved)";
            db.execute(unplayed, cutoff)?;
            let unused = "DELETE FROM rooms WHERE created < ? AND NOT EXISTS (SELECT 1 FROM games WHERE room = rooms.id)";
            db.execute(unused, cutoff).map(drop)
        })
        .await
    }
}

fn run_batch(connection: &mut Connection, jobs: impl Iterator<Item = Job>) {
    let began = connection.execute_batch("BEGIN");
    let mut finishes = Vec::new();
    for job in jobs {
        finishes.push(job(connection));
        // On a full disk SQLite may end the transaction itself. Later jobs wait for the next one.
        if connection.is_autocommit() {
            break;
        }
    }
    let committed = began.and_then(|()| connection.execute_batch("COMMIT")).map_err(failure);
    if !connection.is_autocommit() {
        // The failure to commit is what is reported.
        let _ = connection.execute_batch("ROLLBACK");
    }
    finishes.into_iter().for_each(|finish| finish(committed.clone()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn only_unplayed_games_expire() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("games.db")).unwrap();
        for (id, moved, room) in
            [("played", true, Some("a")), ("void", false, Some("a")), ("unplayed", false, None)]
        {
            let room = room.map(String::from);
            store
                .save(StoredGame { id: id.into(), moved, room, ..StoredGame::default() }, vec![])
                .await
                .unwrap();
        }
        store.expire(now()).await.unwrap();
        assert!(store.game("unplayed").is_ok());
        store.expire(now() + UNPLAYED_SECONDS + 1).await.unwrap();
        assert!(
            store.game("played").is_ok() && store.game("void").is_ok() && store.game("unplayed").is_err()
        );
    }

    #[tokio::test]
    async fn commits_and_checkpoints_flush_the_drive() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("games.db")).unwrap();
        for (setting, wanted) in [("synchronous", 2), ("fullfsync", 1), ("checkpoint_fullfsync", 1)] {
            let value = store.write(move |db| db.pragma_query_value(None, setting, |row| row.get(0))).await;
            assert_eq!(value, Ok(wanted), "{setting}");
        }
    }

    #[tokio::test]
    async fn a_closed_database_is_whole_even_while_another_program_has_it_open() {
        let folder = tempfile::tempdir().unwrap();
        let [path, copy] = ["games.db", "copy.db"].map(|name| folder.path().join(name));
        let (store, other) = (Store::open(&path).unwrap(), connect(&path).unwrap());
        store.save(StoredGame { id: "kept".into(), ..StoredGame::default() }, vec![]).await.unwrap();
        schema::version(&other).unwrap();
        store.close().unwrap();
        std::fs::copy(&path, &copy).unwrap();
        assert!(Store::open(&copy).unwrap().game("kept").is_ok() && store.game("kept").is_err());
    }

    #[test]
    fn foreign_newer_and_busy_databases_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let refusal = |name: &str, sql: &str| {
            Connection::open(folder.path().join(name)).unwrap().execute_batch(sql).unwrap();
            Store::open(&folder.path().join(name)).err().unwrap().to_string()
        };
        assert!(refusal("foreign.db", "CREATE TABLE notes (text)").contains("not a partita database"));
        assert!(refusal("newer.db", "PRAGMA user_version = 99").contains("upgrade"));
        let _running = Store::open(&folder.path().join("busy.db")).unwrap();
        assert!(refusal("busy.db", "").contains("another `partita serve`"));
        #[cfg(unix)]
        {
            let place = |name| folder.path().join(name);
            std::os::unix::fs::symlink("busy.db", place("link.db")).unwrap();
            assert!(refusal("link.db", "").contains("another `partita serve`"));
            std::os::unix::fs::symlink("later.db", place("dangling.db")).unwrap();
            let _running = Store::open(&place("dangling.db")).unwrap();
            assert!(refusal("later.db", "").contains("another `partita serve`"));
            std::fs::hard_link(place("busy.db"), place("hard.db")).unwrap();
            assert!(refusal("hard.db", "").contains("hard link"));
        }
    }
}
