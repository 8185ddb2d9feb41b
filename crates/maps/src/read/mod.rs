//! Reading CSV and GeoJSON as people save them.
//!
//! Both become a [`Layer`]: a table of text with a place for each row, still in the file's own
//! coordinates. A row that cannot be used is kept with its fault, so that the caller can report it
//! by line or skip it.

pub(crate) mod columns;
mod delimited;
mod features;
mod kind;
mod layer;
pub(crate) mod numbers;
mod quotes;
mod table;

use partita_core::{Decoded, Error, Result, decode};

pub(crate) use features::{LINE, TANGLED};
pub(crate) use kind::Kind;
pub(crate) use layer::{Layer, Place};
use table::Table;

/// The largest file read, in bytes.
pub const MAX_BYTES: usize = 1 << 30;

/// A file's bytes, and its name for messages.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Source {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    /// The columns of a CSV file whose header names no coordinates, if it has room for them.
    pub(crate) fn likely_header(&self) -> Option<Vec<String>> {
        let text = self.decoded().ok()?.text;
        let columns = (!is_json(&text)).then(|| delimited::header(&text, &columns::Axes::default()))?.err();
        columns.filter(|columns| columns.len() > 1)
    }

    fn decoded(&self) -> Result<Decoded<'_>> {
        if self.bytes.len() > MAX_BYTES {
            return Err(Error::limit("the file is over 1 GiB"));
        }
        let decoded = decode(&self.bytes);
        if decoded.text.contains('\0') {
            return Err(Error::syntax(
                "this is not text. Save a workbook as CSV, and a shapefile or GeoPackage as GeoJSON; \
                 UTF-16 needs its byte-order mark",
            ));
        }
        if decoded.text.trim().is_empty() {
            return Err(Error::syntax("the file is empty"));
        }
        Ok(decoded)
    }
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '\u{1e}'])
}

impl Layer {
    pub fn read(source: &Source, axes: &columns::Axes) -> Result<Self> {
        Self::read_with(source, |decoded| {
            let text = &decoded.text;
            let mut layer =
                if is_json(text) { features::read(text, true) } else { delimited::read(text, axes) }?;
            layer.notes.extend(decoded.doubt());
            Ok(layer)
        })
    }

    /// Reads the shapes of a file that must be GeoJSON, and none of their properties.
    pub(crate) fn read_shapes(source: &Source) -> Result<Self> {
        Self::read_with(source, |decoded| features::read(&decoded.text, false))
    }

    fn read_with(source: &Source, read: impl FnOnce(Decoded<'_>) -> Result<Self>) -> Result<Self> {
        let layer = source.decoded().and_then(read).map_err(|error| error.within(&source.name))?;
        Ok(Self { name: source.name.clone(), ..layer })
    }
}
