//! A file's cells as values to write out again.
//!
//! What we write has decimal points. So `1.200` from a file with decimal commas cannot be copied as it
//! stands, or it would be read back as 1.2.

use serde_json::Value;

use super::numbers::{Style, is_doubtful};
use super::{Form, Layer};
use crate::Format;

/// What a column holds.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Text,
    /// Only numbers as JSON writes them, and blanks.
    Plain,
    /// Numbers in a file with decimal commas, perhaps among words.
    Continental(Style),
    /// Values such as `1.200` that nothing in the file settles.
    Ambiguous,
}

impl Kind {
    pub fn of(layer: &Layer, column: usize) -> Self {
        let style = layer.style(column);
        // `192.168.100.200` alone proves a decimal comma, and is no number.
        let needs_style = || layer.table.column(column).any(|text| is_doubtful(text) || text.contains(','));
        match layer.form {
            Form::Features => Self::Text,
            _ if style.is_ambiguous() => Self::Ambiguous,
            _ if style.mark == Some(',') && needs_style() => Self::Continental(style),
            _ if layer.table.is_numeric(column) => Self::Plain,
            _ => Self::Text,
        }
    }

    pub fn value(self, layer: &Layer, row: usize, column: usize, format: Format) -> Value {
        let text = layer.table.cell(row, column);
        let json = |text: &str| serde_json::from_str(text).ok();
        let value = match self {
            Self::Plain | Self::Continental(_) if text.is_empty() => Some(Value::Null),
            _ if layer.table.is_literal(row, column) => json(text).or(text.is_empty().then_some(Value::Null)),
            Self::Plain => json(text),
            Self::Continental(style) => style.parse(text).ok().and_then(|value| json(&value.to_string())),
            // The apostrophe keeps it from being taken for either number.
            Self::Ambiguous if format == Format::Csv && is_doubtful(text) => Some(format!("'{text}").into()),
            _ => None,
        };
        value.unwrap_or_else(|| text.into())
    }
}
