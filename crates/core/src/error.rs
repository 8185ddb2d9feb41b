//! The error that every front end shows: a stable kind, and a message for a person.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::message::{Message, Spelling};

pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong. Its name in snake case is the `kind` in JSON, which never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorKind {
    // Input that cannot be used.
    /// Unreadable.
    Syntax,
    /// Readable, but not allowed.
    Invalid,
    Limit,
    Impossible,
    Dimension,
    Version,
    Usage,
    Repeated,
    MissingCell,
    NoSuchCell,
    NotPlanar,
    // Illegal moves, and other claims that are understood and wrong.
    PointOnBoundary,
    Parallel,
    Concurrent,
    Dependent,
    TooManyBoundaries,
    TooClose,
    Pass,
    Occupied,
    OffBoard,
    TooManyPoints,
    EmptyCell,
    OverBudget,
    NoSuchLine,
    OutOfTurn,
    OutOfTime,
    TimeOrder,
    GameOver,
    FalseCertificate,
    Bot,
    // Actions that a game on the server does not allow now.
    Stale,
    Waiting,
    Takeback,
    Rematch,
    // Failures of the surroundings.
    Io,
    Stopped,
    Refused,
    NotFound,
    Forbidden,
    TooLarge,
    Rate,
    Busy,
    Storage,
    Internal,
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}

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
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Error {
    #[serde(skip)]
    pub fault: Fault,
    pub kind: ErrorKind,
    pub message: Message,
    /// The move of a record that failed, from 1.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub at_move: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub culprits: Vec<Culprit>,
}

impl Error {
    /// The input was understood and is wrong.
    pub fn wrong(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self { fault: Fault::Wrong, kind, message: message.into(), at_move: None, culprits: Vec::new() }
    }

    /// The input could not be used.
    pub fn unusable(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self { fault: Fault::Unusable, ..Self::wrong(kind, message) }
    }

    pub fn syntax(message: impl Into<Message>) -> Self {
        Self::unusable(ErrorKind::Syntax, message)
    }

    pub fn invalid(message: impl Into<Message>) -> Self {
        Self::unusable(ErrorKind::Invalid, message)
    }

    pub fn limit(message: impl Into<Message>) -> Self {
        Self::unusable(ErrorKind::Limit, message)
    }

    pub fn impossible(message: impl Into<Message>) -> Self {
        Self::unusable(ErrorKind::Impossible, message)
    }

    pub fn io(message: impl Into<Message>) -> Self {
        Self::unusable(ErrorKind::Io, message)
    }

    pub fn cannot_write(path: &Path, cause: impl fmt::Display) -> Self {
        Self::io(format!("cannot write {}: {cause}", path.display()))
    }

    /// A move was offered after the end of the game.
    pub fn game_over() -> Self {
        Self::wrong(ErrorKind::GameOver, "the game is over, so no more moves can be played")
    }

    pub fn blaming(self, culprits: impl IntoIterator<Item = Culprit>) -> Self {
        Self { culprits: culprits.into_iter().collect(), ..self }
    }

    /// Puts a place, such as a file name or a key, before the message.
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self { message: self.message.within(place), ..self }
    }

    /// The error with its options written as a front end writes them.
    pub fn spelled(self, spelling: Spelling) -> Self {
        Self { message: self.message.spelled(spelling), ..self }
    }

    /// Names the move of a record that failed, from 1.
    pub fn in_move(self, number: usize) -> Self {
        Self { at_move: Some(number), ..self.within(format_args!("move {number}")) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(out)
    }
}

impl std::error::Error for Error {}
