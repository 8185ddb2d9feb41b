//! The XML of a sheet, put into a sound workbook, since a zip's checksums would turn away any change to one.
#![no_main]

use std::io::{Cursor, Write};

use partita_maps::{CostColumns, Source, Survey, matrix};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const WORKBOOK: &[u8] = include_bytes!("../../crates/cli/tests/layers/titled.xlsx");
const SHEET: &str = "xl/worksheets/sheet1.xml";

fn workbook(sheet: &[u8]) -> zip::result::ZipResult<Vec<u8>> {
    let mut model = ZipArchive::new(Cursor::new(WORKBOOK))?;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..model.len() {
        let file = model.by_index_raw(index)?;
        if file.name()? != SHEET && !file.name()?.contains("theme") {
            zip.raw_copy_file(file)?;
        }
    }
    zip.start_file(SHEET, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
    zip.write_all(sheet)?;
    Ok(zip.finish()?.into_inner())
}

libfuzzer_sys::fuzz_target!(|sheet: &[u8]| {
    let source = Source::new("given.xlsx", workbook(sheet).expect("the model is sound"));
    if Survey::of(&source).is_ok_and(|survey| survey.taken_costs.cost.is_some()) {
        let _ = matrix::read(&source, &CostColumns::default());
    }
});
