//! The tables in use, each loaded when its first visitor comes.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use partita_core::Result;

use super::runner::{Handle, Reporter, Runner, Slot};
use super::{Published, Table};
use crate::appetite::appetite;
use crate::identity::MAX_ID;
use crate::lanes::{Lane, Share, Time};
use crate::positions::Positions;
use crate::quota::{Limits, Quota, SMALL};
use crate::records;
use crate::reply::not_found;
use crate::store::Store;
use crate::sync::lock;

/// Both are charged to whoever opened the table.
const OPEN: Limits =
    Limits { what: "open games", visitor: 200, address: 1000, all: 5000, local: 5000, least: 1, modest: 0 };
const BYTES: Limits = Limits {
    what: "large open games",
    visitor: 8 << 20,
    address: 32 << 20,
    all: 64 << 20,
    local: 1 << 30,
    least: SMALL,
    modest: 1 << 20,
};

/// A slot is locked while its table loads or closes, so no game runs twice.
pub struct Tables {
    slots: Mutex<HashMap<String, Weak<Slot>>>,
    open: Arc<Quota>,
    bytes: Arc<Quota>,
    store: Arc<Store>,
    positions: Arc<Positions>,
    reporter: Reporter,
}

impl Tables {
    pub fn new(store: Arc<Store>, positions: Arc<Positions>, reporter: Reporter) -> Self {
        Self {
            slots: Mutex::default(),
            open: Quota::new(OPEN),
            bytes: Quota::new(BYTES),
            store,
            positions,
            reporter,
        }
    }

    /// Connects to a game if it is in use. One that loads later reads all that has been stored by now.
    pub async fn running(&self, id: &str) -> Option<Handle> {
        self.slot(id).lock().await.clone().filter(Handle::is_running)
    }

    /// Connects to a game, loading it if need be.
    pub async fn open(&self, id: String, share: &Share) -> Result<Handle> {
        if id.len() > MAX_ID {
            return Err(not_found("game"));
        }
        let running = |place: &Option<Handle>| place.clone().filter(Handle::is_running);
        let slot = self.slot(&id);
        if let Some(handle) = running(&*slot.lock().await) {
            return Ok(handle);
        }
        let mut turn = share.turn(Lane::Drawing).await?;
        let mut place = slot.lock().await;
        if let Some(handle) = running(&place) {
            return Ok(handle);
        }
        let (count, store) = (self.open.take(share.client, 1)?, Arc::clone(&self.store));
        let asker = share.clone();
        let load = move |budget: &_| {
            let stored = store.game(&id)?;
            let record = records::read(&stored.record)?;
            let _memory = asker.reserve(appetite(record.rules.get(), &record.moves), budget)?;
            let (published, row) = Published::of(Table::restore(&stored, budget)?);
            Ok((published, (row.steps != stored.steps || row.record != stored.record).then_some(row)))
        };
        let (published, amended) = turn.run(Time::Unlimited, load).await?;
        drop(turn);
        if let Some(row) = amended {
            self.store.amend(row).await?;
        }
        let bytes = self.bytes.take(share.client, published.bytes())?;
        let (store, positions) = (Arc::clone(&self.store), Arc::clone(&self.positions));
        let (runner, handle) =
            Runner::new(published, share.clone(), bytes, store, positions, Arc::clone(&self.reporter));
        let slot = Arc::clone(&slot);
        tokio::spawn(async move { (runner.run(&slot).await, count) });
        Ok(place.insert(handle).clone())
    }

    fn slot(&self, id: &str) -> Arc<Slot> {
        let mut slots = lock(&self.slots);
        if let Some(slot) = slots.get(id).and_then(Weak::upgrade) {
            return slot;
        }
        // Before the map grows, it is rid of the tables that have closed.
        if slots.len() == slots.capacity() {
            slots.retain(|_, slot| slot.strong_count() > 0);
        }
        let slot = Arc::default();
        slots.insert(id.into(), Arc::downgrade(&slot));
        slot
    }
}
