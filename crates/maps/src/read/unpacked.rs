//! How large a compressed file says that it is, for a front end that must find room before it reads one.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::{Source, osm};

const ZIP: &[u8] = b"PK\x03\x04";

impl Source {
    /// Its bytes, and those that it unpacks to if it is a zip, a workbook or an extract. The count may stop once it
    /// is past `most`. Of a damaged file it counts what can be found, since reading it will fail.
    ///
    /// ```
    /// assert_eq!(partita_maps::Source::new("shops.csv", "x,y").unpacked_size(100), 3);
    /// ```
    pub fn unpacked_size(&self, most: usize) -> usize {
        let stated = match &self.bytes {
            _ if osm::is_extract(self) => osm::unpacked_size(self),
            bytes if bytes.starts_with(ZIP) => of_zip(bytes, most.min(super::source::MAX_BYTES) as u64),
            _ => 0,
        };
        usize::try_from(stated).unwrap_or(usize::MAX).max(self.bytes.len())
    }
}

/// A workbook in a zip is unpacked twice, so a member that is a zip itself adds its own members.
fn of_zip(bytes: &[u8], most: u64) -> u64 {
    let Ok(mut zip) = ZipArchive::new(Cursor::new(bytes)) else { return 0 };
    let sizes = (0..zip.len()).filter_map(|index| Some(zip.by_index_raw(index).ok()?.size()));
    let outer = sizes.fold(0, u64::saturating_add);
    let members = if outer > most { 0 } else { zip.len() };
    let inner = |index| {
        let member = zip.by_index(index).ok()?;
        let (size, mut bytes) = (member.size(), vec![0; ZIP.len()]);
        let mut member = member.take(size);
        member.read_exact(&mut bytes).ok().filter(|()| bytes == ZIP)?;
        member.read_to_end(&mut bytes).ok()?;
        Some(of_zip(&bytes, 0))
    };

    (0..members).filter_map(inner).fold(outer, u64::saturating_add)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;

    fn zipped(bytes: &[u8]) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file("a.csv", SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
        zip.finish().unwrap().into_inner()
    }

    #[test]
    fn a_zip_counts_its_members_and_theirs() {
        let once = zipped(&[b'x'; 100_000]);
        let size = |bytes: &[u8]| Source::new("a.zip", bytes).unpacked_size(usize::MAX);
        assert_eq!([size(&once), size(&zipped(&once))], [100_000, 100_000 + once.len()]);
        assert_eq!(size(&once[..40]), 40);
    }
}
