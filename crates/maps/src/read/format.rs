//! Telling a file's format by its first bytes, and picking one of its layers.

use std::borrow::Cow;

use partita_core::text::excerpt;
use partita_core::{Error, Param, Result};

use super::source::{COMPANIONS, MAX_BYTES, split_extension};
use super::{Source, archive, columns, osm};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Shapefile,
    Geopackage,
    Workbook,
    /// A zip that is not a workbook.
    Archive,
    /// CSV, GeoJSON, Esri JSON or KML, which only the decoded text tells apart.
    Text,
}

/// The first bytes of files that are not read, with what each is and what to do.
const FOREIGN: [(&[u8], &str); 7] = [
    (b"\xd0\xcf\x11\xe0", "an old .xls workbook, or one with a password. Save it as a plain .xlsx or as CSV"),
    (b"\x1f\x8b\x08", "compressed with gzip. Unpack it first"),
    (b"7z\xbc\xaf", "a 7-Zip archive. Unpack it first"),
    (b"Rar!\x1a", "a RAR archive. Unpack it first"),
    (b"PAR1\x15", "a Parquet file. Convert it to a GeoPackage or to CSV"),
    (b"fgb\x03", "a FlatGeobuf file. Convert it to a GeoPackage"),
    (b"%PDF-", "a PDF document, and no layer"),
];

impl Format {
    pub fn of(source: &Source) -> Result<Self> {
        let starts = |magic: &[u8]| source.bytes.starts_with(magic);
        if source.bytes.len() > MAX_BYTES {
            return Err(Error::limit("the file is over 1 GiB"));
        }
        if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| starts(magic)) {
            return Err(Error::syntax(format!("this is {what}")));
        }
        if osm::is_extract(source) {
            return Err(Error::invalid(format!(
                "this is an extract of OpenStreetMap, which only {} takes",
                Param::Roads
            )));
        }
        if let Some((stem, extension)) = split_extension(&source.name)
            && COMPANIONS.contains(&extension.as_str())
        {
            return Err(Error::invalid(format!("this is only a part of a Shapefile. Give {stem}.shp")));
        }
        Ok(match () {
            _ if starts(b"\0\0\x27\x0a") => Self::Shapefile,
            _ if starts(b"SQLite format 3\0") => Self::Geopackage,
            _ if starts(b"PK\x03\x04") || starts(b"PK\x05\x06") => match archive::is_workbook(&source.bytes)?
            {
                true => Self::Workbook,
                false => Self::Archive,
            },
            _ => Self::Text,
        })
    }
}

/// The file itself, or the one that is wanted out of a zip, and its format, which is not [`Format::Archive`].
pub fn unpacked(source: &Source) -> Result<(Cow<'_, Source>, Format)> {
    let format = Format::of(source)?;
    if format != Format::Archive {
        return Ok((Cow::Borrowed(source), format));
    }
    let member = archive::member(source)?;
    match Format::of(&member).map_err(|error| error.within(excerpt(&member.name)))? {
        Format::Archive => Err(Error::limit("it holds another zip. Unpack it first")),
        format => Ok((Cow::Owned(member), format)),
    }
}

/// Refuses `FILE:LAYER` for a format that has no layers.
pub fn refuse_layer(source: &Source) -> Result<()> {
    match &source.layer {
        Some(layer) => Err(Error::invalid(format!(
            "this kind of file has no layers, so none is called `{}`",
            excerpt(layer)
        ))),
        None => Ok(()),
    }
}

/// Which of a file's layers is meant: the `wanted` one, or else the only one. `noun` is the format's word for them.
pub fn pick(names: &[String], wanted: Option<&str>, noun: &str) -> Result<usize> {
    let list = columns::quoted_list(names);
    match (wanted, names) {
        (_, []) => Err(Error::invalid(format!("it has no {noun}"))),
        (Some(wanted), _) => columns::named(names, wanted)
            .ok_or_else(|| Error::invalid(format!("it has no {noun} `{}`, only {list}", excerpt(wanted)))),
        (None, [_]) => Ok(0),
        (None, [first, ..]) => Err(Error::invalid(format!(
            "it has several {noun}s: {list}. Put one after the file's name, as in `:{}`",
            excerpt(first)
        ))),
    }
}
