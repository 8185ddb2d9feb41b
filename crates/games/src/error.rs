//! The error that every front end shows: a stable kind, and a message for a person.

use partita_geometry::number::NumberError;
use serde::Serialize;

pub type Result<T> = std::result::Result<T, Error>;

/// How an input failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Understood and wrong, such as an illegal move or a false certificate. Exit status 1.
    Wrong,
    /// Unreadable, past a limit, or asking the impossible. Exit status 2.
    Unusable,
}

/// A piece at fault in an illegal move. Pieces count from 0 in the order they came onto the board,
/// and the piece being placed has the next free number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Culprit {
    Point(usize),
    Boundary(usize),
    /// Where these boundaries meet.
    Vertex(Vec<usize>),
}

/// Its message says what was wrong, where, and what to try.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    #[serde(skip)]
    pub fault: Fault,
    pub kind: &'static str,
    pub message: String,
    /// The move of a record that failed, from 1.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub at_move: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub culprits: Vec<Culprit>,
}

impl Error {
    /// The input was understood and is wrong.
    pub fn wrong(kind: &'static str, message: impl Into<String>) -> Self {
        Self { fault: Fault::Wrong, kind, message: message.into(), at_move: None, culprits: Vec::new() }
    }

    /// The input could not be used. The usual kinds are `syntax` (unreadable), `invalid` (readable,
    /// but not allowed), `limit`, `impossible` and `io`.
    pub fn unusable(kind: &'static str, message: impl Into<String>) -> Self {
        Self { fault: Fault::Unusable, ..Self::wrong(kind, message) }
    }

    pub fn syntax(message: impl Into<String>) -> Self {
        Self::unusable("syntax", message)
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::unusable("invalid", message)
    }

    pub fn limit(message: impl Into<String>) -> Self {
        Self::unusable("limit", message)
    }

    pub fn impossible(message: impl Into<String>) -> Self {
        Self::unusable("impossible", message)
    }

    /// A move was offered after the end of the game.
    pub fn game_over() -> Self {
        Self::wrong("game_over", "the game is over, so no more moves can be played")
    }

    pub fn blaming(self, culprits: impl IntoIterator<Item = Culprit>) -> Self {
        Self { culprits: culprits.into_iter().collect(), ..self }
    }

    /// Puts a place, such as a file name or a key, before the message.
    pub fn within(self, place: impl std::fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Names the move of a record that failed, from 1.
    pub fn in_move(self, number: usize) -> Self {
        Self { at_move: Some(number), ..self.within(format_args!("move {number}")) }
    }
}

impl From<NumberError> for Error {
    fn from(error: NumberError) -> Self {
        match error {
            NumberError::Exponent(_) | NumberError::Length(_) => Self::limit(error.to_string()),
            NumberError::Malformed(_) | NumberError::DivisionByZero(_) => Self::syntax(error.to_string()),
        }
    }
}
