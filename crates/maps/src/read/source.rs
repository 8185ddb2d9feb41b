//! A file as it is handed over: its bytes, the layer that is wanted of it, and the files beside it.

use partita_core::{Decoded, Error, Result, decode};

/// The largest file read, in bytes.
pub(super) const MAX_BYTES: usize = 1 << 30;

/// The files that a Shapefile keeps beside its `.shp`.
pub(super) const COMPANIONS: [&str; 4] = ["dbf", "prj", "cpg", "shx"];

/// A file's bytes, and its name for messages.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub bytes: Vec<u8>,
    /// Which of the file's layers or sheets is meant.
    pub layer: Option<String>,
    /// The other files of a Shapefile, each under its extension in lower case.
    pub companions: Vec<(String, Vec<u8>)>,
}

impl Source {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), layer: None, companions: Vec::new() }
    }

    /// Opens `FILE` or `FILE:LAYER`, with the files that belong beside a Shapefile. `read` gives a
    /// file's bytes, or `None` if there is no such file. A file whose own name has a colon comes first.
    ///
    /// ```
    /// use partita_maps::Source;
    ///
    /// let read = |path: &str| Ok((path == "town.gpkg").then(Vec::new));
    /// assert_eq!(Source::open("town.gpkg:clinics", read)?.layer.as_deref(), Some("clinics"));
    /// assert!(Source::open("city.gpkg", read).is_err());
    /// # Ok::<(), partita_core::Error>(())
    /// ```
    pub fn open(spec: &str, mut read: impl FnMut(&str) -> Result<Option<Vec<u8>>>) -> Result<Self> {
        let is_drive = |path: &str, rest: &str| path.len() == 1 && rest.starts_with(['/', '\\']);
        let splits = spec.rmatch_indices(':').map(|(at, _)| (&spec[..at], &spec[at + 1..]));
        let splits = splits.filter(|&(path, layer)| !path.is_empty() && !is_drive(path, layer));
        for (path, layer) in std::iter::once((spec, "")).chain(splits) {
            let Some(bytes) = read(path)? else { continue };
            let mut source = Self::new(spec, bytes);
            source.layer = (!layer.is_empty()).then(|| layer.into());
            if let Some((stem, _)) = split_extension(path).filter(|(_, extension)| extension == "shp") {
                for extension in COMPANIONS {
                    let found = match read(&format!("{stem}.{extension}"))? {
                        None => read(&format!("{stem}.{}", extension.to_uppercase()))?,
                        found => found,
                    };
                    source.companions.extend(found.map(|bytes| (extension.into(), bytes)));
                }
            }
            return Ok(source);
        }
        Err(Error::io(format!("cannot read {spec}: no such file")))
    }

    pub(super) fn decoded(&self) -> Result<Decoded<'_>> {
        let decoded = decode(&self.bytes);
        if decoded.text.contains('\0') {
            return Err(Error::syntax(
                "this is not text, nor a Shapefile, GeoPackage, zip or .xlsx workbook. \
                 UTF-16 needs its byte-order mark",
            ));
        }
        if decoded.text.trim().is_empty() {
            return Err(Error::syntax("the file is empty"));
        }
        Ok(decoded)
    }
}

/// A path without its extension, and the extension in lower case.
pub(super) fn split_extension(path: &str) -> Option<(&str, String)> {
    path.rsplit_once('.').map(|(stem, extension)| (stem, extension.to_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Opens `spec` among files that each hold their own name.
    fn open(spec: &str, files: &[&str]) -> (String, Option<String>, Vec<String>) {
        let source = Source::open(spec, |path| Ok(files.contains(&path).then(|| path.into()))).unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let companions = source.companions.into_iter().map(|(_, bytes)| text(bytes)).collect();
        (text(source.bytes), source.layer, companions)
    }

    #[test]
    fn a_colon_picks_a_layer_unless_it_is_part_of_the_name() {
        assert_eq!(open("a:b", &["a", "a:b"]), ("a:b".into(), None, vec![]));
        assert_eq!(open("a.xlsx:9:30", &["a.xlsx"]), ("a.xlsx".into(), Some("9:30".into()), vec![]));
        assert_eq!(
            open(r"C:\a.gpkg:b", &["C", r"C:\a.gpkg"]),
            (r"C:\a.gpkg".into(), Some("b".into()), vec![])
        );
        assert!(Source::open(r"C:\a.gpkg", |path| Ok((path == "C").then(Vec::new))).is_err());
    }

    #[test]
    fn a_shapefile_brings_its_companions_in_either_case() {
        assert_eq!(
            open("v.2/a.SHP", &["v.2/a.SHP", "v.2/a.DBF", "v.2/a.prj", "b.cpg"]).2,
            ["v.2/a.DBF", "v.2/a.prj"]
        );
    }
}
