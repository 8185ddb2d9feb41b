//! Messages that refer to an option without knowing how the user writes it.
//!
//! The same option is a flag on the command line, a keyword in Python and a field in the browser. So a
//! message holds a [`Param`], and whoever shows it supplies the [`Spelling`]. A `Param` travels inside
//! ordinary `format!` strings, between two of the noncharacters that Unicode sets aside for such use.

use std::fmt;

use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize, Serializer};

const OPEN: char = '\u{fdd0}';
const CLOSE: char = '\u{fdd1}';

/// An option of some question. Format it only into text that becomes a [`Message`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Param {
    Add,
    Allowed,
    Assign,
    Assignments,
    AtLeast,
    Box,
    Candidates,
    CandidatesColumns,
    Certificate,
    Close,
    Cost,
    Costs,
    CostsColumns,
    Count,
    Crs,
    Curve,
    Data,
    Decay,
    Demand,
    DemandColumns,
    For,
    Gap,
    Goal,
    Huff,
    MaxDistance,
    Merge,
    MergeOwners,
    Metric,
    MinDistance,
    Mode,
    Objective,
    Owner,
    Points,
    PublicUrl,
    RanksOnly,
    Region,
    Resume,
    Rival,
    Roads,
    Search,
    Share,
    Sites,
    SitesColumns,
    SkipBadRows,
    SkipUnreachable,
    Time,
    Weight,
    Within,
    XColumn,
    YColumn,
}

/// How a front end writes an option, alone or with a value.
pub type Spelling = fn(Param, Option<&str>) -> String;

impl Param {
    /// Its key in a JSON request, such as `min_distance`.
    pub fn key(self) -> String {
        serde_json::json!(self).as_str().expect("a unit variant is written as a string").into()
    }

    /// The option set to a value, for formatting into a message.
    pub fn with(self, value: impl fmt::Display) -> String {
        format!("{OPEN}{}={value}{CLOSE}", self.key())
    }

    /// The spelling where no front end has given one: the key, in backticks.
    pub fn as_key(self, value: Option<&str>) -> String {
        format!("`{}`{}", self.key(), value.map_or(String::new(), |value| format!(" {value}")))
    }
}

impl fmt::Display for Param {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{OPEN}{}{CLOSE}", self.key())
    }
}

/// Text for a person. Displaying or serializing it spells any options that are left as their keys.
///
/// ```
/// use partita_core::{Message, Param};
/// let message = Message::from(format!("{} must be positive", Param::MinDistance));
/// assert_eq!(message.to_string(), "`min_distance` must be positive");
/// assert_eq!(message.spelled(|param, _| param.key() + "=").to_string(), "min_distance= must be positive");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(String);

impl Message {
    /// The message with its options written out.
    pub fn spelled(&self, spelling: Spelling) -> Self {
        let spell = |piece: &str| {
            let (option, rest) = piece.split_once(CLOSE)?;
            let (key, value) =
                option.split_once('=').map_or((option, None), |(key, value)| (key, Some(value)));
            let param: Result<Param, serde::de::value::Error> = Param::deserialize(key.into_deserializer());
            Some(spelling(param.ok()?, value) + rest)
        };
        // The first piece comes before any option, and a stray mark in a user's text begins none.
        let pieces = self.0.split(OPEN).enumerate();
        Self(
            pieces
                .map(|(index, piece)| spell(piece).filter(|_| index > 0).unwrap_or_else(|| piece.into()))
                .collect(),
        )
    }

    /// Puts a place, such as a file name or a key, before the message.
    pub fn within(&self, place: impl fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.spelled(Param::as_key).0)
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_keep_their_values_and_stray_marks_stay_text() {
        let message =
            Message::from(format!("{} near {OPEN}x{CLOSE}", Param::Add.with("1,2,a=b"))).within(Param::For);
        let spelled = message.spelled(|param, value| format!("<{} {value:?}>", param.key()));
        assert_eq!(spelled.to_string(), format!(r#"<for None>: <add Some("1,2,a=b")> near x{CLOSE}"#));
    }
}
