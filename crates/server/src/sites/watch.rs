//! The searches that pages are waiting for, so that a page can see how its own stands, and stop it.
//!
//! A page makes up a ticket for each search. A ticket holds only for its client, and only while the request
//! for the answer is open.

use std::collections::HashMap;
use std::sync::Mutex;

use partita_core::{Budget, Cancel, Progress, Status};
use serde::Serialize;
use ts_rs::TS;

use crate::client::Client;
use crate::sync::lock;

type Key = (Client, u64);

#[derive(Default)]
pub struct Watches(Mutex<HashMap<Key, Watch>>);

#[derive(Clone, Default)]
pub struct Watch {
    progress: Progress,
    stop: Cancel,
}

/// Its ticket holds until it is dropped.
pub struct Entry<'a> {
    watches: &'a Watches,
    key: Key,
    pub watch: Watch,
}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct MapProgress {
    text: String,
    /// The share of this stage that is done, if that is known.
    done: Option<f64>,
}

impl Watches {
    pub fn open(&self, client: Client, ticket: u64) -> Entry<'_> {
        let (key, watch) = ((client, ticket), Watch::default());
        lock(&self.0).insert(key, watch.clone());
        Entry { watches: self, key, watch }
    }

    pub fn find(&self, client: Client, ticket: u64) -> Option<Watch> {
        lock(&self.0).get(&(client, ticket)).cloned()
    }
}

impl Drop for Entry<'_> {
    fn drop(&mut self) {
        lock(&self.watches.0).remove(&self.key);
    }
}

impl Watch {
    /// The same budget, which also reports here and ends at [`Watch::stop`].
    pub fn over(&self, budget: &Budget) -> Budget {
        budget.clone().with_progress(&self.progress).with_cancel(&self.stop)
    }

    pub fn stop(&self) {
        self.stop.cancel();
    }

    pub fn progress(&self) -> MapProgress {
        let status = self.progress.status().unwrap_or(Status::Stage("Waiting for a turn"));
        let done = match status {
            Status::Steps { done, total, .. } if total > 0 => Some(done as f64 / total as f64),
            _ => None,
        };
        MapProgress { text: status.to_string(), done }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_serves_its_own_client_while_the_search_is_awaited() {
        let (watches, [owner, other]) =
            (Watches::default(), [1, 2].map(|cookie| Client::numbered(1, cookie)));
        let entry = watches.open(owner, 7);
        let budget = entry.watch.over(&Budget::new(0));
        budget.report(Status::Steps { stage: "Counting", done: 1, total: 4 });
        assert!(watches.find(other, 7).is_none() && !budget.is_interrupted());
        let found = watches.find(owner, 7).unwrap();
        assert_eq!((found.progress().text.as_str(), found.progress().done), ("Counting: 1 of 4", Some(0.25)));
        found.stop();
        assert!(budget.is_interrupted());
        drop(entry);
        assert!(watches.find(owner, 7).is_none());
    }
}
