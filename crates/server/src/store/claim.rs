//! Keeping a second server off a database, by whatever name it comes.
//!
//! The lock is on a file beside the database, since a lock on the database itself would clash with
//! SQLite's own on most systems. The system releases it however the holder ends.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use partita_core::{Error, Param, Result};

pub struct Claim {
    /// The database's real name, with every symbolic link resolved.
    pub path: PathBuf,
    made: bool,
    _lock: File,
}

impl Claim {
    /// Claims a database. If it is missing, it is made empty.
    pub fn new(path: &Path) -> Result<Self> {
        let failed = |error: io::Error| Error::io(format!("cannot open it: {error}"));
        let made = !path.exists();
        if made {
            File::options().append(true).create(true).open(path).map_err(failed)?;
        }
        let path = fs::canonicalize(path).map_err(failed)?;
        let metadata = fs::metadata(&path).map_err(failed)?;
        if !metadata.is_file() {
            return Err(Error::invalid("this is not a file"));
        }
        if system::names(&metadata) > 1 {
            return Err(Error::impossible(
                "it has a hard link, and SQLite loses moves when it opens one file by two names; \
                 remove the other name, or serve a copy from `partita backup`",
            ));
        }
        loop {
            let lock = File::create(lock_path(&path)).map_err(failed)?;
            lock.try_lock().map_err(|error| match error {
                TryLockError::WouldBlock => Error::impossible(format!(
                    "another `partita serve` is using it; stop that one, or pass {}",
                    Param::Data
                )),
                TryLockError::Error(error) => failed(error),
            })?;
            // The last holder may have removed the file after we opened it.
            if system::is_at(&lock, &lock_path(&path)).map_err(failed)? {
                return Ok(Self { path, made, _lock: lock });
            }
        }
    }
}

fn lock_path(database: &Path) -> PathBuf {
    database.with_added_extension("lock")
}

impl Drop for Claim {
    fn drop(&mut self) {
        // Neither a database that never came to be nor a lock file does harm if it stays.
        if self.made && fs::metadata(&self.path).is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
        if cfg!(unix) {
            let _ = fs::remove_file(lock_path(&self.path));
        }
    }
}

#[cfg(unix)]
mod system {
    use std::os::unix::fs::MetadataExt;

    use super::*;

    pub fn names(file: &fs::Metadata) -> u64 {
        file.nlink()
    }

    pub fn is_at(file: &File, path: &Path) -> io::Result<bool> {
        match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
            named => Ok(named?.ino() == file.metadata()?.ino()),
        }
    }
}

/// Here the standard library tells neither, so the lock file is never removed.
#[cfg(not(unix))]
mod system {
    use super::*;

    pub fn names(_: &fs::Metadata) -> u64 {
        1
    }

    pub fn is_at(_: &File, _: &Path) -> io::Result<bool> {
        Ok(true)
    }
}
