//! The file that holds a game: its rules and its moves.

use std::fmt;

use partita_core::{Error, ErrorKind, Result, json};
use partita_geometry::Number;
use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The newest version of the format, which is the one written.
pub const VERSION: u64 = 1;
/// The most moves in a game.
pub const MAX_MOVES: usize = 3_000_000;

/// A game of partita. Its rules and moves replay to the same position everywhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a record, which is a JSON object")]
#[schemars(rename = "Record")]
pub struct Record<R> {
    /// The version of this format.
    #[schemars(range(min = 1, max = VERSION))]
    pub partita: u64,
    pub rules: R,
    /// The players, by seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    #[serde(default)]
    #[schemars(length(max = MAX_MOVES))]
    pub moves: Vec<Entry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub end: Option<End>,
}

impl<R> Record<R> {
    pub(crate) fn map_rules<S>(self, convert: impl FnOnce(R) -> S) -> Record<S> {
        let Self { partita, rules, names, clock, moves, end } = self;
        Record { partita, rules: convert(rules), names, clock, moves, end }
    }
}

/// Each player's time for the whole game, and what is added after each of their moves, in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    pub seconds: Number,
    #[serde(default)]
    pub increment: Number,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Resign,
    Forfeit,
    Time,
    /// The game grew too long for whoever ran it. The scores stand.
    Limit,
}

/// An end other than by the last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct End {
    pub reason: Reason,
    /// Who loses by it. Nobody at a `limit`, or when the time that ran out is the whole game's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
    /// Milliseconds since the game began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ms: Option<u64>,
}

/// A move with its time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Timed {
    pub play: String,
    /// Milliseconds since the game began.
    #[serde(default)]
    pub ms: Option<u64>,
}

/// A move in a record: its text alone, or its text and its time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry(pub Timed);

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        if self.0.ms.is_some() { self.0.serialize(serializer) } else { self.0.play.serialize(serializer) }
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        struct Either;

        impl<'de> de::Visitor<'de> for Either {
            type Value = Timed;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str(r#"a move: a string, or {"play": …, "ms": …}"#)
            }

            fn visit_str<E: de::Error>(self, play: &str) -> std::result::Result<Timed, E> {
                Ok(Timed { play: play.into(), ms: None })
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> std::result::Result<Timed, A::Error> {
                Timed::deserialize(MapAccessDeserializer::new(map))
            }
        }

        deserializer.deserialize_any(Either).map(Self)
    }
}

impl JsonSchema for Entry {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Move".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "oneOf": [{ "type": "string" }, generator.subschema_for::<Timed>()] })
    }
}

/// Whether a JSON text is a record rather than a position or rules.
pub fn is_record(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        partita: Option<IgnoredAny>,
        rules: Option<IgnoredAny>,
    }
    json::read::<Keys>(text).is_ok_and(|keys| keys.partita.is_some() || keys.rules.is_some())
}

/// Refuses a format that this version cannot read, before anything else in it can confuse.
pub(crate) fn check_version(text: &str) -> Result<()> {
    #[derive(Deserialize)]
    #[serde(expecting = "a record, which is a JSON object")]
    struct Versioned {
        partita: Option<u64>,
    }
    match json::read::<Versioned>(text)?.partita {
        Some(1..=VERSION) => Ok(()),
        Some(0) | None => {
            Err(Error::invalid(r#"this is not a record: it lacks "partita": 1 beside `rules` and `moves`"#))
        }
        Some(newer) => Err(Error::unusable(
            ErrorKind::Version,
            format!(
                "this record has format {newer}, and this partita reads up to {VERSION}; upgrade partita"
            ),
        )),
    }
}
