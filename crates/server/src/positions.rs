//! The positions of the records that browsers send, remembered so that a pointer's every step does
//! not replay a game. A record that is new is replayed from the longest start of it that is known.
//!
//! No move is judged twice while its position is remembered or its game is stored.

use std::sync::Arc;

use partita_app::game::{History, RecordPrefix, Step};
use partita_core::{Budget, Error, Result, json};
use partita_games::AnyPlaythrough;
use partita_games::record::Entry;

use crate::appetite::appetite;
use crate::cache::Cache;
use crate::footprint::footprint;
use crate::lanes::{Reservation, Share};
use crate::records::{self, AnyRecord, Digest};
use crate::store::Store;

const REMEMBERED_BYTES: usize = 64 << 20;
/// The most memory that a new record from another machine may be expected to take.
const MAX_APPETITE: usize = 200 << 20;

pub struct Positions {
    cache: Cache<Digest, AnyPlaythrough>,
    store: Arc<Store>,
}

/// What need not be worked out again for a record.
#[derive(Default)]
pub struct Known {
    /// How many of its first moves are legal.
    pub legal: usize,
    /// Its first steps.
    pub steps: Vec<Step>,
}

impl Known {
    /// For a record that the server has accepted.
    pub fn accepted(steps: Vec<Step>) -> Self {
        Self { legal: usize::MAX, steps }
    }
}

pub fn check_time(budget: &Budget) -> Result<()> {
    let refusal =
        |_| Error::limit("this record takes too long to replay on the server; use `partita replay`");
    budget.check().map_err(refusal)
}

/// The game before the moves of a record.
pub fn start(rules: &str) -> Result<AnyPlaythrough> {
    AnyPlaythrough::from_rules(rules).map_err(|error| error.within("rules"))
}

/// Plays a record's next move, of which the first `legal` need no judging.
fn replay_move(
    so_far: &mut AnyPlaythrough,
    Entry(entry): &Entry,
    legal: usize,
    budget: &Budget,
) -> Result<()> {
    check_time(budget)?;
    let number = so_far.played() + 1;
    let replay = if number <= legal { AnyPlaythrough::redo_text } else { AnyPlaythrough::play_text };
    replay(so_far, &entry.play, entry.ms).map_err(|error| error.in_move(number))
}

/// A whole record played through.
pub fn history(record: &AnyRecord, known: Known, budget: &Budget) -> Result<History> {
    let (mut so_far, Known { legal, mut steps }) = (start(record.rules.get())?, known);
    so_far.name(record.names.clone())?;
    so_far.set_clock(record.clock.clone())?;
    steps.truncate(record.moves.len());
    for (entry, number) in record.moves.iter().zip(1..) {
        let seat = so_far.turn().ok_or_else(|| Error::game_over().in_move(number))?;
        replay_move(&mut so_far, entry, legal, budget)?;
        steps.extend((steps.len() < number).then(|| Step { seat, scores: so_far.scores() }));
    }
    record.end.map_or(Ok(()), |end| so_far.end(end))?;
    Ok(History { so_far, steps })
}

impl Positions {
    pub fn new(store: Arc<Store>) -> Self {
        Self { cache: Cache::new(REMEMBERED_BYTES), store }
    }

    /// Waits for the memory that working on a record takes.
    pub fn reserve(&self, record: &AnyRecord, share: &Share, budget: &Budget) -> Result<Reservation> {
        let bytes = appetite(record.rules.get(), &record.moves);
        let is_stored = || self.store.has_game(&records::digest(record.rules.get(), &record.moves));
        if bytes > MAX_APPETITE && !share.client.is_local() && !is_stored()? {
            return Err(Error::limit(format!(
                "this game would take about {} MiB, and the server's limit is {}; serve it on your own machine",
                bytes >> 20,
                MAX_APPETITE >> 20
            )));
        }
        share.reserve(bytes, budget)
    }

    /// Works on the position that a browser names.
    pub fn with<T>(
        &self,
        source: &RecordPrefix,
        share: &Share,
        budget: &Budget,
        work: impl FnOnce(&AnyPlaythrough) -> Result<T>,
    ) -> Result<T> {
        let record = records::read(&source.record)?;
        let _memory = self.reserve(&record, share, budget)?;
        let position = self.get(&record, source.at, budget)?;
        check_time(budget)?;
        work(&position)
    }

    /// The position after the first `at` moves of a record, or after all. It has no early end, and its
    /// names mean nothing, since neither changes the board.
    fn get(&self, record: &AnyRecord, at: Option<usize>, budget: &Budget) -> Result<Arc<AnyPlaythrough>> {
        let digests = records::digests(record.rules.get(), &record.moves);
        let at = at.unwrap_or(usize::MAX).min(record.moves.len());
        let keep = |position: AnyPlaythrough| {
            let (digest, bytes) = (digests[position.played()], footprint(&position));
            self.cache.keep(digest, position, bytes)
        };
        let nearest = match self.latest(&digests[..=at]) {
            Some(position) => position,
            None => keep(start(record.rules.get())?),
        };
        if nearest.played() == at {
            return Ok(nearest);
        }
        let legal = match self.store.has_game(&digests[record.moves.len()])? {
            true => at,
            false => self.latest(&digests[at..]).map_or(0, |later| later.played()),
        };
        let mut position = Arc::unwrap_or_clone(nearest);
        for entry in &record.moves[position.played()..at] {
            replay_move(&mut position, entry, legal, budget)?;
        }
        check_time(budget)?;
        Ok(keep(position))
    }

    /// Remembers a position that a table has reached, which its players are about to draw.
    pub fn offer(&self, digest: Digest, position: &Arc<AnyPlaythrough>, bytes: usize) {
        if position.record().end.is_none() {
            self.cache.keep(digest, Arc::clone(position), bytes);
        }
    }

    pub fn known(&self, record: &AnyRecord) -> Result<Known> {
        let digests = records::digests(record.rules.get(), &record.moves);
        Ok(match self.store.steps_of(&digests[record.moves.len()])? {
            Some(steps) => Known::accepted(json::read_any(&steps)?),
            None => {
                Known { legal: self.latest(&digests).map_or(0, |position| position.played()), steps: vec![] }
            }
        })
    }

    fn latest(&self, digests: &[Digest]) -> Option<Arc<AnyPlaythrough>> {
        digests.iter().rev().find_map(|digest| self.cache.get(digest))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::Table;

    /// Its boundaries are parallel, which only judging it would notice.
    const ILLEGAL: &str =
        r#"{"partita":1,"rules":{"game":"regions"},"moves":["boundary 1 0 0","boundary 1 0 1","point 5 5"]}"#;

    #[test]
    fn only_what_is_stored_goes_unjudged_even_from_the_first_version() {
        let (folder, budget) = (tempfile::tempdir().unwrap(), &Budget::new(0));
        let path = folder.path().join("games.db");
        let old = rusqlite::Connection::open(&path).unwrap();
        old.execute_batch(include_str!("store/0001.sql")).unwrap();
        old.execute_batch("PRAGMA application_id = 0x50525441; PRAGMA user_version = 1").unwrap();
        let seating = r#"{"seats": [], "seed": 0, "revision": 3}"#;
        for (id, record) in [("old", ILLEGAL), ("unreadable", "?")] {
            old.execute("INSERT INTO games VALUES (?, ?, ?, '', NULL, 1, 0)", [id, record, seating]).unwrap();
        }
        let store = Arc::new(Store::open(&path).unwrap());
        assert_eq!(Table::restore(&store.game("old").unwrap(), budget).unwrap().steps[2].scores, [1.0, 0.0]);
        let replays = |record: &str| {
            let (positions, read) = (Positions::new(Arc::clone(&store)), records::read(record).unwrap());
            let reviewed = history(&read, positions.known(&read).unwrap(), budget);
            [reviewed.is_ok(), positions.get(&read, Some(2), budget).is_ok()]
        };
        assert_eq!([ILLEGAL, &ILLEGAL.replace("5 5", "5 6")].map(replays), [[true; 2], [false; 2]]);
    }
}
