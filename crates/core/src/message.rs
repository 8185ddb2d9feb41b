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
/// Between the marks, it tells a [`Rule`] from an option of the same name.
const RULES: &str = "rules.";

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
    Dimension,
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
    Prove,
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
    /// Written by a [`Rule`] itself.
    #[serde(skip)]
    Rule(Rule),
}

/// A key of a game's rules, or one of their named values. A front end that takes rules as JSON spells
/// it [as its key](Param::as_key). Format it only into text that becomes a [`Message`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    Budget,
    Dependence,
    Dimension,
    Geodesic,
    Handicap,
    Manhattan,
    Margin,
    MaxBoundaries,
    MinDistance,
    MinGap,
    MoveSeconds,
    MovesEach,
    Opening,
    Pebbles,
    Players,
    Points,
    Rounds,
    Seconds,
}

impl Rule {
    /// The rule set to a value, for formatting into a message.
    pub fn with(self, value: impl fmt::Display) -> String {
        Param::Rule(self).with(value)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Param::Rule(*self).fmt(out)
    }
}

/// How a front end writes an option, alone or with a value.
pub type Spelling = fn(Param, Option<&str>) -> String;

impl Param {
    /// Its key in a JSON request, such as `min_distance`.
    pub fn key(self) -> String {
        let name =
            if let Self::Rule(rule) = self { serde_json::json!(rule) } else { serde_json::json!(self) };
        name.as_str().expect("a unit variant is written as a string").into()
    }

    /// Its name between the marks.
    fn path(self) -> String {
        if let Self::Rule(_) = self { format!("{RULES}{}", self.key()) } else { self.key() }
    }

    fn from_path(path: &str) -> Result<Self, serde::de::value::Error> {
        match path.strip_prefix(RULES) {
            Some(key) => Rule::deserialize(key.into_deserializer()).map(Self::Rule),
            None => Self::deserialize(path.into_deserializer()),
        }
    }

    /// The option set to a value, for formatting into a message.
    pub fn with(self, value: impl fmt::Display) -> String {
        format!("{OPEN}{}={value}{CLOSE}", self.path())
    }

    /// The spelling where no front end has given one: the key, in backticks.
    pub fn as_key(self, value: Option<&str>) -> String {
        match (self, value) {
            (_, None) => format!("`{}`", self.key()),
            (Self::Rule(_), Some(value)) => format!(r#""{}": "{value}""#, self.key()),
            (_, Some(value)) => format!("`{}` {value}", self.key()),
        }
    }
}

impl fmt::Display for Param {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{OPEN}{}{CLOSE}", self.path())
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
            Some(spelling(Param::from_path(key).ok()?, value) + rest)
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

    #[test]
    fn a_rule_is_told_from_an_option_of_the_same_name() {
        let (rule, option) = (Rule::MinDistance, Param::MinDistance);
        let message = Message::from(format!("{rule} {option} {}", Rule::Dependence.with("off")));
        assert_eq!(message.to_string(), r#"`min_distance` `min_distance` "dependence": "off""#);
        let spelled = message.spelled(|param, _| format!("{param:?}"));
        assert_eq!(spelled.to_string(), "Rule(MinDistance) MinDistance Rule(Dependence)");
    }
}
