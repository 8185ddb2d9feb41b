//! How long work stands, for whoever watches it from another thread.

use std::fmt;
use std::sync::{Arc, Mutex};

use crate::text::short;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// A stage of unknown length, such as "Reading the files".
    Stage(&'static str),
    /// A stage with so many of its steps done.
    Steps { stage: &'static str, done: usize, total: usize },
    /// A search with the value of its best answer so far, and a bound that no answer beats.
    Search { value: f64, bound: f64 },
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Stage(stage) => out.write_str(stage),
            Self::Steps { stage, done, total } => write!(out, "{stage}: {done} of {total}"),
            Self::Search { value, bound } => match (100.0 * (bound - value) / value).abs() {
                gap if gap.is_finite() => write!(out, "Searching: within {}% of the best", short(gap, 2)),
                _ => out.write_str("Searching"),
            },
        }
    }
}

/// The latest [`Status`] of the work under any budget that holds a copy of it.
///
/// ```
/// use partita_core::{Budget, Progress, Status};
/// let progress = Progress::default();
/// Budget::new(0).with_progress(&progress).report(Status::Search { value: 200.0, bound: 203.0 });
/// assert_eq!(progress.status().unwrap().to_string(), "Searching: within 1.5% of the best");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Mutex<Option<Status>>>);

impl Progress {
    pub fn status(&self) -> Option<Status> {
        *self.0.lock().expect("nothing panics while it holds the lock")
    }

    pub(crate) fn set(&self, status: Status) {
        *self.0.lock().expect("nothing panics while it holds the lock") = Some(status);
    }
}
