//! The rooms in use, each loaded when its first visitor comes.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use partita_core::{ErrorKind, Result};
use tokio::sync::{mpsc, watch};

use super::events::Event;
use super::runner::{Handle, Runner};
use crate::client::Client;
use crate::identity::{Hash, MAX_ID};
use crate::lanes::{Lanes, Share};
use crate::quota::{Limits, Quota};
use crate::reply::not_found;
use crate::store::Store;
use crate::sync::lock;
use crate::table::{Reporter, Tables};

/// They are charged to whoever opened the room.
const OPEN: Limits =
    Limits { what: "open rooms", visitor: 20, address: 100, all: 500, local: 500, least: 1, modest: 0 };

/// A room is listed before it reads the database, so it misses no report.
#[derive(Clone, Default)]
pub struct Directory(Arc<Mutex<HashMap<String, Handle>>>);

impl Directory {
    pub fn reporter(&self) -> Reporter {
        let directory = self.clone();
        Arc::new(move |room, report| {
            if let Some(room) = lock(&directory.0).get(room) {
                room.notify(Event::Reported(Box::new(report)));
            }
        })
    }

    /// Takes a room off the list if nobody else has a handle to it and nothing has been asked of it.
    fn retire(&self, id: &str, is_unused: impl FnOnce() -> bool) -> bool {
        let mut rooms = lock(&self.0);
        is_unused() && rooms.remove(id).is_some()
    }
}

pub struct Rooms {
    directory: Directory,
    open: Arc<Quota>,
    store: Arc<Store>,
    tables: Arc<Tables>,
    lanes: Arc<Lanes>,
}

impl Rooms {
    pub fn new(directory: Directory, store: Arc<Store>, tables: Arc<Tables>, lanes: Arc<Lanes>) -> Self {
        Self { directory, open: Quota::new(OPEN), store, tables, lanes }
    }

    /// Connects to a room. If it cannot be loaded, the first request says why.
    pub fn open(&self, id: &str, opener: &Share) -> Result<Handle> {
        if id.len() > MAX_ID {
            return Err(not_found("room"));
        }
        let mut rooms = lock(&self.directory.0);
        if let Some(handle) = rooms.get(id).filter(|handle| !handle.requests.is_closed()) {
            return Ok(handle.clone());
        }
        let count = self.open.take(opener.client, 1)?;
        let ((requests, mut queue), (changes, watcher)) = (mpsc::unbounded_channel(), watch::channel(()));
        let handle = Handle { requests, changes: watcher };
        rooms.insert(id.into(), handle.clone());
        let share = self.lanes.share(Client::named(opener.client.address, &Hash::of(id)));
        let (store, tables) = (Arc::clone(&self.store), Arc::clone(&self.tables));
        let (id, opener, directory) = (id.to_owned(), opener.clone(), self.directory.clone());
        tokio::spawn(async move {
            let serve = async {
                let mut runner = Runner::load(id.clone(), store, tables, &opener, share).await?;
                loop {
                    runner.run(&mut queue, &changes).await?;
                    if directory.retire(&id, || changes.receiver_count() == 1 && queue.is_empty()) {
                        return Result::Ok(());
                    }
                }
            };
            if let Err(error) = serve.await {
                if !matches!(error.kind, ErrorKind::NotFound | ErrorKind::Busy) {
                    eprintln!("error in a room: {error}");
                }
                directory.retire(&id, || true);
                // Those who hold a handle already are told the cause, whenever they ask.
                drop(changes);
                while let Some(request) = queue.recv().await {
                    request.refuse(error.clone());
                }
            }
            drop(count);
        });
        Ok(handle)
    }
}
