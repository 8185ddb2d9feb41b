//! The words and numbers of moves and messages.

use itertools::Itertools;
use partita_geometry::{Rational, number};

use crate::{Error, Result};

/// A move's first word in lower case, and the rest.
pub fn split(text: &str) -> (String, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_lowercase(), rest.trim())
}

/// Reads exactly `count` numbers for the move `word`. A comma may follow a number, and brackets may
/// surround them all; a comma inside one could be a decimal mark or a separator, and is refused.
pub fn numbers(word: &str, text: &str, count: usize) -> Result<Vec<Rational>> {
    let parts =
        || text.trim_matches(['(', ')', '[', ']']).split_whitespace().map(|part| part.trim_end_matches(','));
    if let Some(part) = parts().find(|part| part.contains(',')) {
        let part = excerpt(part);
        return Err(Error::syntax(format!(
            "`{part}` is ambiguous: use a decimal point, and spaces between numbers"
        )));
    }
    let found = parts().count();
    if found != count {
        let message = format!("`{word}` takes {} in this game, not {found}", counted(count, "number"));
        return Err(Error::unusable("dimension", message));
    }
    parts().map(|part| Ok(number::parse(part)?)).collect()
}

/// Numbers as a move writes them.
pub fn spaced(numbers: &[Rational]) -> String {
    numbers.iter().map(number::format).join(" ")
}

/// "1 line" or "3 lines".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A measure for a person: at most `digits` significant digits, and no trailing zeros.
pub fn short(value: f64, digits: usize) -> String {
    let value: f64 = format!("{value:.*e}", digits.saturating_sub(1)).parse().unwrap_or(value);
    if value == 0.0 || (1e-5..1e15).contains(&value.abs()) {
        (value + 0.0).to_string()
    } else {
        format!("{value:e}")
    }
}

/// A user's text, cut short and with control characters escaped, to quote in a message.
pub fn excerpt(text: &str) -> String {
    let shown = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    let start: String = text.chars().take(60).map(shown).collect();
    if text.chars().nth(60).is_some() { start + "…" } else { start }
}

/// A user's text for a CSV cell. A leading apostrophe keeps a spreadsheet from running it as a formula.
pub fn inert(text: &str) -> String {
    let runs = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if runs && text.parse::<f64>().is_err() { format!("'{text}") } else { text.into() }
}

/// The candidate most like `word`, ignoring case.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = excerpt(word).to_lowercase();
    let likeness = |candidate: &str| strsim::jaro_winkler(&word, &candidate.to_lowercase());
    candidates.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for text in ["0.5 1/3", "(0.5, 1/3)", "0.5,\t1/3"] {
            assert_eq!(spaced(&numbers("point", text, 2).unwrap()), "0.5 1/3");
        }
        assert!(numbers("point", "0,5 1", 2).unwrap_err().message.contains("ambiguous"));
        assert_eq!(numbers("point", "1 2 3", 2).unwrap_err().kind, "dimension");
    }

    #[test]
    fn measures_are_short() {
        assert_eq!(
            [0.254_843, 1200.0, 1.5e-20, -0.0].map(|x| short(x, 4)),
            ["0.2548", "1200", "1.5e-20", "0"]
        );
    }
}
