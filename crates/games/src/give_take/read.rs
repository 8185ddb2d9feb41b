//! Reading arrangements and positions from whatever holds one.
//!
//! An arrangement is plain text with a row to a line, or JSON: a list of rows, an object with
//! `hyperplanes`, a rules object, a record, or an answer that partita printed.

use partita_core::{Budget, Error, Result, json};
use partita_geometry::Hyperplane;
use partita_geometry::arrangement::Arrangement;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::{Distribution, GiveTake, Position, PositionFile, Rules, text_rows};
use crate::{Game, Playthrough};

/// The keys that tell the kinds of JSON object apart.
#[derive(Deserialize)]
struct Kind<'a> {
    rules: Option<IgnoredAny>,
    #[serde(borrow)]
    position: Option<&'a RawValue>,
    game: Option<IgnoredAny>,
    /// Only partita's own answers have it, and their other keys need no checking.
    version: Option<IgnoredAny>,
    /// The same goes for the `position` that `replay` prints.
    rounds_left: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    hyperplanes: Vec<Hyperplane>,
    /// Needed only where there are no hyperplanes to show it.
    dimension: Option<usize>,
    pebbles: Option<Distribution>,
    named: Option<usize>,
}

#[derive(Deserialize)]
struct Printed {
    hyperplanes: Vec<Hyperplane>,
    pebbles: Option<Distribution>,
    named: Option<usize>,
    placed: Option<bool>,
}

enum Source {
    Game(GiveTake),
    Rules(Rules),
    Plain(Written),
}

fn source(text: &str) -> Result<Source> {
    let plain =
        |hyperplanes| Source::Plain(Written { hyperplanes, dimension: None, pebbles: None, named: None });
    let start = text.trim_start_matches('\u{feff}').trim_start();
    if start.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['[', ']'])) {
        return json::read_any(text).map(plain);
    }
    if !start.starts_with('{') {
        return text_rows::read(text).map(plain);
    }
    match json::read::<Kind<'_>>(text)? {
        Kind { position: Some(position), .. } => printed(position.get()),
        Kind { rules: Some(_), .. } => Ok(Source::Game(Playthrough::<GiveTake>::read(text)?.game().clone())),
        Kind { game: Some(_), .. } => json::read(text).map(Source::Rules),
        Kind { version: Some(_), .. } | Kind { rounds_left: Some(_), .. } => printed(text),
        Kind { .. } => json::read(text).map(Source::Plain),
    }
}

fn printed(text: &str) -> Result<Source> {
    let Printed { hyperplanes, pebbles, named, placed } = json::read(text)?;
    let pebbles = pebbles.filter(|_| placed != Some(false));
    Ok(Source::Plain(Written { hyperplanes, dimension: None, pebbles, named }))
}

/// The arrangement in a file's text. It may repeat hyperplanes.
pub fn arrangement(text: &str) -> Result<Arrangement> {
    match source(text)? {
        Source::Game(game) => Ok(game.board().arrangement().clone()),
        Source::Plain(Written { hyperplanes, dimension: Some(dimension), .. }) => {
            Ok(Arrangement::in_dimension(dimension, hyperplanes)?)
        }
        Source::Rules(Rules { hyperplanes, .. }) | Source::Plain(Written { hyperplanes, .. }) => {
            Ok(Arrangement::new(hyperplanes)?)
        }
    }
}

/// The position in a file's text, or at the end of a record.
pub fn position(text: &str, budget: &Budget) -> Result<Position> {
    match source(text)? {
        Source::Game(game) => game.current(),
        Source::Rules(rules) => GiveTake::start(rules)?.current(),
        Source::Plain(Written { hyperplanes, dimension, pebbles: Some(pebbles), named }) => {
            if let Some(dimension) = dimension {
                Arrangement::in_dimension(dimension, hyperplanes.clone())?;
            }
            PositionFile { hyperplanes, pebbles, named }.position(budget)
        }
        Source::Plain(_) => Err(Error::invalid(
            "a position needs `pebbles` beside its `hyperplanes`; the answer of `give-take pebbles` is one to start from",
        )),
    }
}
