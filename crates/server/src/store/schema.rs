//! Opening a database, and bringing it up to this version.

use std::path::Path;
use std::time::Duration;

use partita_core::{Error, ErrorKind, Result};
use rusqlite::{Connection, OpenFlags, params};

use crate::records;

/// Each step takes the database up one version. A released step is never edited.
const STEPS: &[&str] = &[include_str!("0001.sql"), include_str!("0002.sql"), include_str!("0003.sql")];
/// "PRTA", which marks a database as ours.
const APPLICATION_ID: i32 = 0x5052_5441;
/// The longest wait for another program that has the database open, such as a backup.
const PATIENCE: Duration = Duration::from_secs(30);

pub fn failure(error: impl std::fmt::Display) -> Error {
    Error::unusable(ErrorKind::Storage, format!("the database failed: {error}"))
}

/// Opens a file that exists. Whichever connection closes last folds the write-ahead log into the file,
/// and a read-only one could not.
pub fn connect(path: &Path) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // SQLite would take some relative names for URIs.
    let path = std::path::absolute(path).map_err(failure)?;
    let connection = Connection::open_with_flags(path, flags).map_err(failure)?;
    connection.busy_timeout(PATIENCE).map_err(failure)?;
    // On macOS a plain `fsync` leaves the data in the drive's cache.
    let settings = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;
        PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216";
    connection.execute_batch(settings).map_err(failure)?;
    Ok(connection)
}

/// How many steps a database has taken. One that is another program's or a newer partita's is refused.
pub fn version(connection: &Connection) -> Result<usize> {
    let number = |sql: &str| connection.query_row(sql, [], |row| row.get::<_, i32>(0)).map_err(failure);
    if number("PRAGMA application_id")? != APPLICATION_ID && number("SELECT count(*) FROM sqlite_schema")? > 0
    {
        return Err(Error::invalid("this is not a partita database"));
    }
    let version =
        usize::try_from(number("PRAGMA user_version")?).ok().filter(|&version| version <= STEPS.len());
    version.ok_or_else(|| {
        Error::unusable(ErrorKind::Version, "a newer partita wrote this database; upgrade partita")
    })
}

/// Takes the steps that are missing, all or none.
pub fn migrate(connection: &mut Connection) -> Result<()> {
    let done = version(connection)?;
    let mut upgrade = || {
        connection
            .execute_batch(&format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA journal_mode = WAL"))?;
        let transaction = connection.transaction()?;
        for (step, version) in STEPS.iter().zip(1..).skip(done) {
            transaction.execute_batch(&format!("{step}; PRAGMA user_version = {version}"))?;
        }
        add_digests(&transaction)?;
        transaction.commit()
    };
    upgrade().map_err(failure)
}

fn add_digests(db: &Connection) -> rusqlite::Result<()> {
    let mut missing = db.prepare("SELECT rowid FROM games WHERE digest IS NULL")?;
    for row in missing.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<Vec<i64>>>()? {
        let text: String = db
            .prepare_cached("SELECT record FROM games WHERE rowid = ?")?
            .query_row([row], |row| row.get(0))?;
        // One game that cannot be read must not shut the others in. Opening it says what is wrong.
        let digest =
            records::read(&text).ok().map(|record| records::digest(record.rules.get(), &record.moves));
        db.prepare_cached("UPDATE games SET digest = ? WHERE rowid = ?")?.execute(params![digest, row])?;
    }
    Ok(())
}
