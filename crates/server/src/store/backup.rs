//! Copying a database out, and putting a copy back. A copy gets its name only once it is whole and on
//! disk, so neither leaves half a database however it is interrupted.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use partita_core::{Error, Result};
use tempfile::NamedTempFile;

use super::claim::Claim;
use super::schema::{connect, failure, version};

/// Copies a database, which may be in use, to a new file. Returns how many games it holds.
pub fn backup(from: &Path, to: &Path) -> Result<u32> {
    if to.exists() {
        return Err(Error::impossible(format!("{} exists, and a backup replaces nothing", to.display())));
    }
    let (copy, games) = copy_beside(from, to)?;
    copy.persist_noclobber(to)
        .map_err(io::Error::from)
        .and_then(|_| sync_folder(to))
        .map_err(|error| Error::cannot_write(to, error))?;
    Ok(games)
}

pub struct Restored {
    pub games: u32,
    /// Where the database that was replaced is now, if there was one.
    pub replaced: Option<PathBuf>,
}

/// Replaces a database that is not in use, and may be damaged or missing, by a copy of `from`.
pub fn restore(from: &Path, data: &Path) -> Result<Restored> {
    let source = fs::canonicalize(from).map_err(|_| missing(from))?;
    let claim = Claim::new(data).map_err(|error| error.within(data.display()))?;
    let data = &claim.path;
    if source == *data {
        return Err(Error::impossible(format!("{} is the database itself; name a backup", from.display())));
    }
    let (copy, games) = copy_beside(from, data)?;
    let replace = || {
        let replaced = set_aside(data)?;
        copy.persist(data)?;
        sync_folder(data).map(|()| replaced)
    };
    Ok(Restored { games, replaced: replace().map_err(|error| Error::cannot_write(data, error))? })
}

/// Copies a database to a free name with its log, which must not be applied to its successor.
fn set_aside(data: &Path) -> io::Result<Option<PathBuf>> {
    // Closing it folds the log in. If it is too damaged for that, the log goes along as it is.
    let _ = connect(data).and_then(|old| version(&old));
    let with_suffix =
        |path: &Path, suffix: &str| PathBuf::from([path.as_os_str(), suffix.as_ref()].join("".as_ref()));
    let mut names = (1..).map(|number| data.with_added_extension(format!("replaced-{number}")));
    let aside =
        names.find(|name| !name.exists()).filter(|_| fs::metadata(data).is_ok_and(|old| old.len() > 0));
    if let Some(aside) = &aside {
        for suffix in ["", "-wal"].into_iter().filter(|suffix| with_suffix(data, suffix).exists()) {
            fs::copy(with_suffix(data, suffix), with_suffix(aside, suffix))?;
            File::options().write(true).open(with_suffix(aside, suffix))?.sync_all()?;
        }
    }
    let logs = ["-wal", "-shm", "-journal"].map(|suffix| with_suffix(data, suffix));
    logs.iter().filter(|log| log.exists()).try_for_each(fs::remove_file)?;
    sync_folder(data).map(|()| aside)
}

/// A checked copy of `from` under a temporary name in the folder of `to`, and the number of its games.
fn copy_beside(from: &Path, to: &Path) -> Result<(NamedTempFile, u32)> {
    if !from.is_file() {
        return Err(missing(from));
    }
    let in_source = |error: Error| error.within(from.display());
    let source = connect(from).map_err(in_source)?;
    if version(&source).map_err(in_source)? == 0 {
        return Err(in_source(Error::invalid("this is not a partita database")));
    }
    let create = |folder: PathBuf| {
        tempfile::Builder::new().prefix(".partita-").make_in(folder, |path| File::create_new(path))
    };
    let copy = folder_of(to).and_then(create).map_err(|error| Error::cannot_write(to, error))?;
    let name = copy.path().as_os_str().as_encoded_bytes();
    source.execute("VACUUM INTO CAST(? AS TEXT)", [name]).map_err(|error| {
        failure(error).within(format_args!("copying {} to {}", from.display(), to.display()))
    })?;
    let sql = "SELECT (SELECT * FROM pragma_integrity_check(1)), count(*) FROM games";
    let checked = connect(copy.path())?.query_row(sql, [], |row| <(String, u32)>::try_from(row));
    let (verdict, games) = checked.map_err(failure).map_err(in_source)?;
    if verdict != "ok" {
        return Err(in_source(Error::invalid(format!("this database is damaged: {verdict}"))));
    }
    copy.as_file().sync_all().map_err(|error| Error::cannot_write(to, error))?;
    Ok((copy, games))
}

fn folder_of(file: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(file)?;
    path.pop();
    Ok(path)
}

/// Puts a file's name on disk. Windows cannot open a folder, and does not need to.
fn sync_folder(file: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder_of(file)?)?.sync_all() } else { Ok(()) }
}

fn missing(path: &Path) -> Error {
    Error::io(format!("there is no database at {}", path.display()))
}
