//! Reading and writing the user's files. `-` is stdin.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use partita_core::{Error, Result};
use partita_maps::Source;

/// The largest input file.
const MAX_BYTES: u64 = 1 << 30;

/// A path as messages name it.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "stdin".into() } else { path.display().to_string() }
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let failed = |error: io::Error| Error::io(format!("cannot read {}: {error}", name(path)));
    let too_large = || Error::limit(format!("{} is past the limit of {} MB", name(path), MAX_BYTES >> 20));
    let (source, size): (Box<dyn Read>, u64) = if path == Path::new("-") {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).map_err(failed)?;
        let size = file.metadata().map_err(failed)?.len();
        (Box::new(file), size)
    };
    if size > MAX_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > MAX_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// A layer of a map: `FILE` or `FILE:LAYER`, with the other files of a Shapefile.
pub fn source(path: &Path) -> Result<Source> {
    let Some(spec) = path.to_str() else { return Ok(Source::new(name(path), read_bytes(path)?)) };
    let read = |file: &str| {
        let is_missing = file != "-"
            && Path::new(file).metadata().is_err_and(|error| error.kind() != io::ErrorKind::PermissionDenied);
        (!is_missing).then(|| read_bytes(Path::new(file))).transpose()
    };
    Ok(Source { name: name(path), ..Source::open(spec, read)? })
}

pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_bytes(path)?;
    let text = partita_core::decode(&bytes).whole().map_err(|error| error.within(name(path)))?;
    // A large file that is UTF-8 already is not copied.
    Ok(match text.as_bytes().as_ptr_range() == bytes.as_ptr_range() {
        true => String::from_utf8(bytes).expect("the text is these very bytes"),
        false => text.into_owned(),
    })
}

/// Writes a file whole or not at all, so that a failure leaves an existing one as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Error::cannot_write(path, "no such folder"),
        kind => Error::cannot_write(path, kind),
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe is written to, never replaced.
        return std::fs::write(path, bytes);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let mut file =
        tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), |path| File::create_new(path))?;
    file.write_all(bytes)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
