//! Reading layers as people have them.
//!
//! Every format becomes a [`Layer`]: a table of text with a place for each row, still in the file's own
//! coordinates. A row that cannot be used is kept with its fault, so that the caller can report it
//! by line or skip it. A file's format is told by its content, never by its name.

mod archive;
pub(crate) mod columns;
mod dbf;
mod degrees;
mod delimited;
mod esri;
mod features;
mod format;
mod geopackage;
mod header;
mod kind;
mod kml;
mod layer;
mod lenient;
mod locate;
pub mod matrix;
pub(crate) mod numbers;
pub mod osm;
mod quotes;
mod rings;
mod roles;
mod shapefile;
mod shapes;
mod source;
mod table;
mod unpacked;
mod workbook;

use partita_core::Result;

use columns::Axes;
use format::Format;
pub(crate) use kind::Kind;
pub(crate) use layer::{Form, Layer, Place};
pub use roles::{Columns, CostColumns};
pub(crate) use shapes::TANGLED;
pub use source::Source;
use table::Table;

/// The fault of a line among sites or demand.
pub(crate) const LINE: &str = "a line, which is neither a point nor an area";

impl Source {
    /// The names of a file's layers, sheets or folders.
    pub(crate) fn layers(&self) -> Result<Vec<String>> {
        let layers = || {
            let is_archive = Format::of(self)? == Format::Archive;
            let members = if is_archive { archive::layers(self)? } else { Vec::new() };
            if members.len() > 1 {
                return Ok(members);
            }
            let (source, format) = format::unpacked(self)?;
            match format {
                Format::Geopackage => geopackage::layers(&source),
                Format::Workbook => workbook::Workbook::open(&source.bytes)?.layers(),
                Format::Text => Some(source.decoded()?.text)
                    .filter(|text| kml::is_markup(text))
                    .map_or(Ok(Vec::new()), |text| kml::layers(&text)),
                Format::Shapefile | Format::Archive => Ok(Vec::new()),
            }
        };
        layers().map_err(|error| error.within(&self.name))
    }
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '\u{1e}'])
}

impl Layer {
    /// Reads points or areas with their columns. A line is a bad row.
    pub fn read(source: &Source, wanted: &Axes) -> Result<Self> {
        let mut layer = Self::read_any(source, wanted)?;
        for place in &mut layer.places {
            if let Place::Lines(_) = place {
                *place = Place::Bad(LINE.into());
            }
        }
        Ok(layer)
    }

    /// Reads shapes of any kind, lines among them, and perhaps none of their columns.
    pub(crate) fn read_shapes(source: &Source) -> Result<Self> {
        Self::read_any(source, &Axes { shapes_first: true, ..Axes::default() })
    }

    /// Reads shapes of any kind with their columns.
    pub(crate) fn read_any(source: &Source, wanted: &Axes) -> Result<Self> {
        let mut layer = Self::of_format(source, wanted).map_err(|error| error.within(&source.name))?;
        if layer.form == Form::Features {
            layer.place_by_own_columns(wanted).map_err(|error| error.within(&source.name))?;
        }
        for place in
            layer.places.iter_mut().filter(|place| !wanted.optional && matches!(place, Place::Nowhere))
        {
            *place = Place::Bad("no coordinates".into());
        }
        Ok(Self { name: source.name.clone(), ..layer })
    }

    fn of_format(source: &Source, wanted: &Axes) -> Result<Self> {
        let (source, format) = format::unpacked(source)?;
        let with_columns = !wanted.shapes_first;
        match format {
            Format::Geopackage => geopackage::read(&source, wanted),
            Format::Workbook => workbook::read(&source, wanted),
            Format::Shapefile => {
                format::refuse_layer(&source).and_then(|()| shapefile::read(&source, with_columns))
            }
            Format::Text | Format::Archive => {
                let decoded = source.decoded()?;
                let text = &decoded.text;
                let mut layer = if kml::is_markup(text) {
                    kml::read(text, source.layer.as_deref())
                } else {
                    format::refuse_layer(&source)?;
                    if is_json(text) {
                        features::read(text, with_columns)
                    } else {
                        delimited::read(text, wanted)
                    }
                }?;
                layer.notes.extend(decoded.doubt().filter(|_| with_columns));
                Ok(layer)
            }
        }
    }
}

#[cfg(test)]
mod tests;
