//! The cells of a file's rows, kept after its places have been read, to name the rows and to write them out again.

use std::sync::OnceLock;

use partita_core::text::excerpt;
use partita_core::{Param, Result};
use serde_json::Value;

use crate::read::{Kind, Layer, columns};
use crate::{Columns, Format};

/// The columns that say what a row is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Labels {
    pub id: Option<usize>,
    pub name: Option<usize>,
    pub owner: Option<usize>,
    pub size: Option<usize>,
}

impl Labels {
    /// Those that `own` names for this file under the option `param`, or else the usual ones. Owners are left out.
    pub fn of(layer: &Layer, own: &Columns, param: Param) -> Result<Self> {
        let choose = |given: &Option<String>, usual| {
            columns::choose(&layer.table.columns, given.as_deref(), param, usual)
                .map_err(|error| error.within(&layer.name))
        };
        let id = choose(&own.id, columns::ID)?;
        Ok(Self {
            id,
            name: choose(&own.name, columns::NAME)?.or(id.filter(|_| own.id.is_some())),
            owner: None,
            size: choose(&own.size, &[])?,
        })
    }

    /// What a matrix calls a row: its id, else its name, else its number from 1.
    pub fn key(&self, layer: &Layer, row: usize) -> String {
        self.id
            .or(self.name)
            .map_or_else(|| (row + 1).to_string(), |column| layer.table.cell(row, column).trim().into())
    }
}

#[derive(Debug, Default)]
pub(super) struct Attributes {
    /// Without its places.
    pub layer: Layer,
    pub labels: Labels,
    /// What each column holds, once they are to be written.
    kinds: OnceLock<Vec<Kind>>,
}

impl Attributes {
    pub fn new(layer: Layer, labels: Labels) -> Self {
        Self { layer: Layer { places: Vec::new(), ..layer }, labels, kinds: OnceLock::new() }
    }

    pub fn columns(&self) -> &[String] {
        &self.layer.table.columns
    }

    /// A cell, which is empty if there is no such column.
    pub fn text(&self, row: usize, column: Option<usize>) -> &str {
        column.map_or("", |column| self.layer.table.cell(row, column))
    }

    /// A row's name, else its id. It may be empty.
    pub fn name(&self, row: usize) -> &str {
        let name = self.text(row, self.labels.name);
        if name.is_empty() { self.text(row, self.labels.id) } else { name }
    }

    /// A row in a message: "`Quay` (line 7)", or without a name "line 7".
    pub fn describe(&self, row: usize) -> String {
        match self.name(row) {
            "" => self.layer.locate(row),
            name => format!("`{}` ({})", excerpt(name), self.layer.locate(row)),
        }
    }

    pub fn value(&self, row: usize, column: usize, format: Format) -> Value {
        let Labels { name, owner, .. } = self.labels;
        let kind = |column| match [name, owner].contains(&Some(column)) {
            true => Kind::Text,
            false => Kind::of(&self.layer, column),
        };
        let kinds = self.kinds.get_or_init(|| (0..self.columns().len()).map(kind).collect());
        kinds[column].value(&self.layer, row, column, format)
    }
}
