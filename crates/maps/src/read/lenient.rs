//! What programs write where JSON and GeoJSON allow no such thing, made into what they meant.

use std::borrow::Cow;

use serde_json::Value;

/// The text with `null` for each bare `NaN` or `Infinity`, which Python writes, and without the record
/// separators of RFC 8142.
pub fn strict(text: &str) -> Cow<'_, str> {
    const WORDS: [&str; 3] = ["NaN", "Infinity", "-Infinity"];
    let text: Cow<str> =
        if text.contains('\u{1e}') { text.replace('\u{1e}', " ").into() } else { text.into() };
    if !WORDS[..2].iter().any(|word| text.contains(word)) {
        return text;
    }
    let mut mended = String::with_capacity(text.len());
    let mut copied = 0;
    let mut in_string = false;
    let mut is_escaped = false;
    for (at, byte) in text.bytes().enumerate() {
        if in_string {
            in_string = is_escaped || byte != b'"';
            is_escaped = !is_escaped && byte == b'\\';
        } else if byte == b'"' {
            in_string = true;
        } else if at >= copied
            && let Some(word) = WORDS.iter().find(|word| text.as_bytes()[at..].starts_with(word.as_bytes()))
        {
            mended.extend([&text[copied..at], "null"]);
            copied = at + word.len();
        }
    }
    (mended + &text[copied..]).into()
}

/// Makes numbers of a geometry's coordinates that are strings, and drops all after x and y, which may be null.
pub fn mend_positions(value: &mut Value) {
    match value {
        Value::Object(members) => {
            let inner =
                members.iter_mut().filter(|(key, _)| ["coordinates", "geometries"].contains(&key.as_str()));
            inner.for_each(|(_, member)| mend_positions(member));
        }
        Value::Array(items) => {
            if items.first().is_some_and(|first| first.is_number() || first.is_string()) {
                items.truncate(2);
            }
            items.iter_mut().for_each(mend_positions);
        }
        Value::String(text) => {
            if let Some(number) = text.trim().parse().ok().and_then(serde_json::Number::from_f64) {
                *value = number.into();
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_words_outside_strings_become_null() {
        let text = r#"{"NaN": NaN, "a\"NaN\\": [-Infinity, Infinity, "é NaN"]}"#;
        assert_eq!(strict(text), r#"{"NaN": null, "a\"NaN\\": [null, null, "é NaN"]}"#);
    }
}
