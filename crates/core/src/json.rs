//! Reading JSON with errors that name the key, the line and the cause.

use serde::Deserialize;
use serde_json::error::Category;

use crate::error::{Error, Result};
use crate::text::nearest;

/// Reads one JSON object. To choose a type by a key, read a struct of that key alone first, then
/// read the text again: exact numbers do not survive a `serde_json::Value`.
pub fn read<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    // serde would read a list as a struct's fields in order.
    if text.trim_start_matches('\u{feff}').trim_start().starts_with('[') {
        return Err(Error::invalid("this is a list; expected a JSON object"));
    }
    read_any(text)
}

/// Reads one JSON document, which need not be an object.
pub fn read_any<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(Error::syntax("there is nothing to read; expected a JSON object"));
    }
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = T::deserialize(&mut reader).map_err(|error| explain(&error, path_to_error::<T>(text)))?;
    reader.end().map_err(|error| explain(&error, None))?;
    Ok(value)
}

/// The key at which reading fails. Tracking it is slow, so it waits for a failure.
fn path_to_error<'a, T: Deserialize<'a>>(text: &'a str) -> Option<String> {
    let error =
        serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text)).err()?;
    error.path().iter().next().map(|_| error.path().to_string())
}

fn explain(error: &serde_json::Error, path: Option<String>) -> Error {
    let place = format!("line {} column {}", error.line(), error.column());
    let cause = error.to_string();
    let cause = cause.strip_suffix(&format!(" at {place}")).unwrap_or(&cause);
    let cause: String = suggest(cause).chars().filter(|c| !c.is_control()).take(400).collect();
    match (error.classify(), path) {
        (Category::Data, Some(path)) => {
            Error::invalid(format!("{} ({place}): {cause}", crate::text::excerpt(&path)))
        }
        (Category::Data, None) => Error::invalid(format!("{place}: {cause}")),
        (Category::Eof, _) => Error::syntax(format!("{place}: the JSON ends too early ({cause})")),
        _ => Error::syntax(format!("{place}: this is not valid JSON ({cause})")),
    }
}

/// serde's message, with JSON's words for Rust's.
fn plain(cause: &str) -> String {
    let cause = match cause.rsplit_once(", expected ") {
        Some((found, "u8" | "u16" | "u32" | "u64" | "usize")) if found.starts_with("invalid type") => {
            format!("{found}, expected a whole number with no point or quotes")
        }
        _ => cause.into(),
    };
    cause.replace("missing field", "missing key").replace("duplicate field", "repeated key")
}

/// Rewrites serde's "unknown field `x`, expected one of `a`, `b`" to lead with the nearest name.
fn suggest(cause: &str) -> String {
    let noun = match cause {
        _ if cause.starts_with("unknown field") => "key",
        _ if cause.starts_with("unknown variant") => "value",
        _ => return plain(cause),
    };
    let names: Vec<&str> = cause.split('`').skip(1).step_by(2).collect();
    let suggestion = names.split_first().and_then(|(given, known)| {
        let best = nearest(given, known.iter().copied())?;
        Some(format!(
            "unknown {noun} `{given}`; did you mean `{best}`? The {noun}s here are {}",
            known.join(", ")
        ))
    });
    suggestion.unwrap_or_else(|| cause.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        #[serde(default)]
        dimension: Vec<f64>,
        #[serde(default)]
        players: u8,
    }

    #[test]
    fn errors_name_the_place_and_the_nearest_key() {
        let message = |text| read::<Sample>(text).unwrap_err().to_string();
        assert!(message(r#"{"dimention": []}"#).contains("did you mean `dimension`?"));
        assert!(message("{\n\"dimension\": [1, \"x\"]}").starts_with("dimension[1] (line 2"));
        assert!(message(r#"{"players": 2.0}"#).contains("expected a whole number"));
        assert!(message("{} x").contains("not valid JSON"));
        let sample: Sample = read("\u{feff}{\"players\": 2,\r\n\"dimension\": [1]}").unwrap();
        assert_eq!((sample.players, sample.dimension.len()), (2, 1));
    }
}
