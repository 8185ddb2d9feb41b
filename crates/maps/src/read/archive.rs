//! A layer inside a zip: a Shapefile with its companions, the KML of a KMZ, or any other file that is read.
//!
//! Nothing is unpacked past the size that the zip states for it, and those sizes are checked first.

use std::io::{self, Cursor, Read, Write};

use itertools::Itertools;
use partita_core::text::excerpt;
use partita_core::{Error, Result, decode};
use zip::ZipArchive;

use super::format::pick;
use super::source::{COMPANIONS, MAX_BYTES, split_extension};
use super::{Source, columns};

/// The extensions of layers. A table counts only in a zip that has no file of the first kind.
const LAYERS: [&[&str]; 2] = [&["shp", "gpkg", "geojson", "kml"], &["csv", "tsv", "xlsx", "json"]];

struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    paths: Vec<String>,
}

/// A file of the zip that could be a layer.
struct Member {
    index: usize,
    /// Its name alone, or its whole path if another has the same name.
    name: String,
    is_table: bool,
}

impl<'a> Archive<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self> {
        let damaged =
            |cause| Error::syntax(format!("this zip or workbook is damaged or cut short ({cause})"));
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let paths =
            zip.file_names().map(|path| Ok(path?.replace('\\', "/"))).collect::<zip::result::ZipResult<_>>();
        Ok(Self { paths: paths.map_err(damaged)?, zip })
    }

    fn members(&mut self) -> Vec<Member> {
        let member = |(index, path): (usize, &String)| {
            let (stem, extension) = split_extension(path.rsplit('/').next()?)?;
            let kind = LAYERS.iter().position(|kind| kind.contains(&extension.as_str()))?;
            // macOS adds a hidden twin of each file.
            (!stem.starts_with('.')).then(|| Member { index, name: stem.into(), is_table: kind == 1 })
        };
        let mut members: Vec<Member> = self.paths.iter().enumerate().filter_map(member).collect();
        // GDAL's KMZ has a file for each layer, and a `doc.kml` that only links to them.
        if members.len() > 1
            && let Some(index) = self.paths.iter().position(|path| path == "doc.kml")
            && self.has_no_placemark(index)
        {
            members.retain(|member| member.index != index);
        }
        let counts = members.iter().map(|member| member.name.clone()).counts();
        for member in members.iter_mut().filter(|member| counts[&member.name] > 1) {
            member.name = self.paths[member.index].clone();
        }
        members
    }

    fn has_no_placemark(&mut self, index: usize) -> bool {
        let bytes = self.check_size([index]).and_then(|()| self.bytes(index));
        bytes.is_ok_and(|bytes| !decode(&bytes).text.contains("Placemark"))
    }

    /// Refuses files that would together pass the limit.
    fn check_size(&mut self, indices: impl IntoIterator<Item = usize>) -> Result<()> {
        let sizes = indices.into_iter().filter_map(|index| Some(self.zip.by_index_raw(index).ok()?.size()));
        match sizes.fold(0, u64::saturating_add) > MAX_BYTES as u64 {
            true => Err(Error::limit("it unpacks to over 1 GiB")),
            false => Ok(()),
        }
    }

    fn unpack(&mut self, index: usize, out: &mut impl Write) -> Result<()> {
        let failed = |cause: &dyn std::fmt::Display| {
            Error::syntax(format!("`{}` in it cannot be unpacked ({cause})", excerpt(&self.paths[index])))
        };
        let file = self.zip.by_index(index).map_err(|cause| failed(&cause))?;
        let size = file.size();
        match io::copy(&mut file.take(size.saturating_add(1)), out).map_err(|cause| failed(&cause))? == size {
            true => Ok(()),
            false => Err(failed(&"it is not of the size that the zip states")),
        }
    }

    fn bytes(&mut self, index: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.unpack(index, &mut bytes).map(|()| bytes)
    }
}

pub fn is_workbook(bytes: &[u8]) -> Result<bool> {
    let paths = Archive::open(bytes)?.paths;
    let has = |wanted: &str| paths.iter().any(|path| path.eq_ignore_ascii_case(wanted));
    if has("xl/workbook.bin") || has("mimetype") && has("content.xml") {
        return Err(Error::syntax("this kind of workbook is not read. Save it as .xlsx or as CSV"));
    }
    Ok(has("xl/workbook.xml"))
}

/// Makes sure that a zip unpacks within the limit, for a library that will not.
pub fn check(bytes: &[u8]) -> Result<()> {
    let mut archive = Archive::open(bytes)?;
    archive.check_size(0..archive.paths.len())?;
    (0..archive.paths.len()).try_for_each(|index| archive.unpack(index, &mut io::sink()))
}

/// The layers that a zip offers when none is named.
fn foremost(mut members: Vec<Member>) -> Vec<Member> {
    if members.iter().any(|member| !member.is_table) {
        members.retain(|member| !member.is_table);
    }
    members
}

fn names(members: &[Member]) -> Vec<String> {
    members.iter().map(|member| member.name.clone()).collect()
}

pub fn layers(source: &Source) -> Result<Vec<String>> {
    Ok(names(&foremost(Archive::open(&source.bytes)?.members())))
}

/// The file that is meant. In a zip of one file, a layer's name may also be of a layer within that.
pub fn member(source: &Source) -> Result<Source> {
    let mut archive = Archive::open(&source.bytes)?;
    let all = archive.members();
    if all.is_empty() {
        let contents = if archive.paths.is_empty() {
            "It is empty".into()
        } else {
            format!("It holds {}", columns::quoted_list(&archive.paths))
        };
        return Err(Error::invalid(format!(
            "this zip has no Shapefile, GeoPackage, GeoJSON, KML, CSV or workbook. {contents}"
        )));
    }
    let wanted = source.layer.as_deref();
    let by_name = wanted.and_then(|wanted| {
        let is_file = |member: &Member| archive.paths[member.index].rsplit('/').next() == Some(wanted);
        columns::named(&names(&all), wanted).or_else(|| all.iter().position(is_file))
    });
    let (index, layer) = match by_name {
        Some(found) => (all[found].index, None),
        None => {
            let members = foremost(all);
            let is_shapefile = |member: &Member| archive.paths[member.index].to_lowercase().ends_with(".shp");
            let inner = wanted.filter(|_| matches!(&members[..], [only] if !is_shapefile(only)));
            (members[pick(&names(&members), wanted.filter(|_| inner.is_none()), "layer")?].index, inner)
        }
    };
    let name = archive.paths[index].clone();
    let companion = |wanted: &'static str| {
        let (stem, _) = split_extension(&name).filter(|(_, extension)| extension == "shp")?;
        let path = format!("{stem}.{wanted}");
        Some((wanted, archive.paths.iter().position(|other| other.eq_ignore_ascii_case(&path))?))
    };
    let companions: Vec<(&str, usize)> = COMPANIONS.into_iter().filter_map(companion).collect();
    archive.check_size(companions.iter().map(|companion| companion.1).chain([index]))?;
    let unpack = |(extension, index): (&str, usize)| Ok((extension.into(), archive.bytes(index)?));
    let companions = companions.into_iter().map(unpack).collect::<Result<_>>()?;
    Ok(Source { name, bytes: archive.bytes(index)?, layer: layer.map(String::from), companions })
}
