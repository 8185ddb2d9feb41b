//! Reading layers as people have them.
//!
//! Every format becomes a [`Layer`]: a table of text with a place for each row, still in the file's own
//! coordinates. A row that cannot be used is kept with its fault, so that the caller can report it
//! by line or skip it. A file's format is told by its content, never by its name.

pub(crate) mod columns;
mod degrees;
mod delimited;
mod features;
mod header;
mod kind;
mod layer;
mod locate;
pub mod matrix;
pub(crate) mod numbers;
pub mod osm;
mod quotes;
mod roles;
mod shapes;
mod source;
mod table;

use partita_core::Result;

use columns::Axes;
pub(crate) use kind::Kind;
pub(crate) use layer::{Form, Layer, Place};
pub use roles::{Columns, CostColumns};
pub(crate) use shapes::TANGLED;
pub use source::Source;
use table::Table;

/// The fault of a line among sites or demand.
pub(crate) const LINE: &str = "a line, which is neither a point nor an area";

impl Source {
    /// The columns of a table whose header names no coordinates, if it has room for them.
    pub(crate) fn likely_header(&self) -> Option<Vec<String>> {
        let text = self.decoded().ok()?.text;
        let columns = (!is_json(&text)).then(|| header::likely_columns(&delimited::splits(&text)));
        columns.filter(|columns| columns.len() > 1)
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
        let decoded = source.decoded()?;
        let text = &decoded.text;
        let mut layer = if is_json(text) {
            features::read(text, !wanted.shapes_first)
        } else {
            delimited::read(text, wanted)
        }?;
        layer.notes.extend(decoded.doubt().filter(|_| !wanted.shapes_first));
        Ok(layer)
    }
}
